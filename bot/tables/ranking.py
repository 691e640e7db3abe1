"""Whether a table is ranked, and the ways of losing that its game's own rules know nothing about."""

from bot.tables.table import Status, Table
from engine.core.contract import Seat
from engine.core.frozen import cached, replace
from engine.core.ranking import Placing, Unranked

MASTERED = "it has had a game master"


@cached
def placing(table: Table) -> Placing | Unranked:
    """The board that the game counts on. In a lobby, open seats are taken to be for people."""
    if table.lobby.master:
        return Unranked("it has a game master")
    outcome = table.match.outcome if table.match else None
    house = table.house_seat
    if (outcome and not outcome.ranked) or (house is not None and table.players[house].user_id):
        return Unranked(MASTERED)
    return Unranked(table.unranked) if table.unranked else natural_placing(table)


def natural_placing(table: Table) -> Placing | Unranked:
    """By its options and seats alone."""
    if table.teaching.guided:
        return Unranked("it is a lesson")
    if table.casual:
        return Unranked("it is part of a score contest" if table.venue.is_private else "it is a casual game")
    if table.guild_id is None:
        return Unranked("a game in a DM counts for no server")
    if table.game.is_custom(table.outfitted) and not table.edition:
        return Unranked("it uses custom content")
    if table.venue.ladder:
        return Placing(next(ladder for ladder in table.game.ladders if ladder.key == table.venue.ladder))
    house, seating = table.house_seat, table.seating
    seats = [player for seat, player in enumerate(table.players) if seat != house]
    lineup = [None if player.person else player.computer for player in seats]
    lineup += [None] * (seating.fewest - len(lineup))
    found = table.game.placing(table.outfitted, lineup[: seating.most])
    if table.edition and isinstance(found, Placing):
        return found._replace(ladder=found.ladder.of_edition(table.edition))
    return found


def is_ranked(table: Table) -> bool:
    return isinstance(placing(table), Placing)


def at_stake(table: Table, seat: Seat) -> bool:
    """Whether conceding would cost the seat anything."""
    return table.status is Status.PLAYING and is_ranked(table) and not table.players[seat].conceded


def concede(table: Table, seat: Seat) -> Table:
    """The game goes on, but is the seat's loss however it ends. In an unranked game it changes nothing."""
    return table.with_player(seat, conceded=True) if at_stake(table, seat) else table


def bring_in_master(table: Table, seat: Seat) -> Table:
    """Whoever does that to a ranked game takes the loss that it might have saved them from."""
    return replace(concede(table, seat), unranked=table.unranked or MASTERED)
