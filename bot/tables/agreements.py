"""What people agree on in mid-game: a draw, an abort, a pause or a new clock. Also an early resignation."""

from bot.tables import clocks, ranking, turns
from bot.tables.table import Closure, Offer, Proposal, Refusal, Status, Table
from bot.tables.timing import Clock
from engine.core import contract
from engine.core.contract import Seat, Standing, Verdict
from engine.core.frozen import replace
from engine.core.ranking import Measure, Placing

_AGREED = {
    Proposal.DRAW: Closure(reason="the players agreed to it", drawn=True),
    Proposal.ABORT: Closure(reason="the players agreed to call it off"),
}
CALLED_OFF = Closure(reason="a player called it off before their first move")


def standings_if_drawn(table: Table) -> dict[Seat, Standing]:
    state = table.require_match().state
    return {seat: table.game.standing_if_drawn(state, seat) for seat in range(len(table.players))}


def may_abort_alone(table: Table, seat: Seat) -> bool:
    """A decision that the clock took counts as their first, or they could abort in place of a forfeit."""
    timing = table.timing
    is_untouched = not table.tournament_id and seat in timing.yet_to_play and not timing.misses.get(seat)
    return is_untouched and len(table.people) > 1 and seat != table.house_seat and not _anyone_has_lost(table)


def resigning_aborts(table: Table, seat: Seat) -> bool:
    """Nobody gains a rating from an opponent who never played."""
    placing = ranking.placing(table)
    is_rated = isinstance(placing, Placing) and placing.ladder.measure is Measure.RATING
    return is_rated and table.status is Status.PLAYING and may_abort_alone(table, seat)


def resign(table: Table, seat: Seat) -> Table:
    if resigning_aborts(table, seat):
        return turns.close(table, CALLED_OFF)
    return turns.act(table, seat, contract.Resign())


def propose(table: Table, seat: Seat, proposal: Proposal, now: float) -> Table:
    """Offer it, or accept it if someone else has."""
    _require_a_say(table, seat, proposal)
    offer, moves = table.offer, table.require_match().moves
    if offer is None or offer.proposal is not proposal:
        if table.bookkeeping.offered_at.get(seat) == moves:
            raise Refusal("You have only just made an offer. You can make another after the next move.")
        table = table.with_bookkeeping(offered_at={**table.bookkeeping.offered_at, seat: moves})
        offer = Offer(proposal=proposal, number=table.version, agreed=())
    elif seat in offer.agreed:
        return table
    table = replace(table, offer=offer.model_copy(update={"agreed": (*offer.agreed, seat)}))
    if still_to_agree(table):
        return table
    if proposal in _AGREED:
        return turns.close(table, _AGREED[proposal])
    proposer = offer.agreed[0] if offer.agreed else seat
    table = table.with_bookkeeping(offered_at={})  # An offer that everyone wanted pestered nobody.
    if proposal is Proposal.PAUSE:
        return clocks.begin_recess(table, proposer, now)
    return clocks.change(table, Clock(proposal.value), proposer, now)


def is_needed(table: Table) -> bool:
    """Whether a pause or a new clock takes everyone. A game master is nobody's opponent."""
    sides = [side for seat, side in sides_in_play(table).items() if seat != table.house_seat]
    return len(sides) > 1 and (len(set(sides)) > 1 or ranking.is_ranked(table))


def still_away(table: Table) -> list[Seat]:
    """Those for whom a paused game waits, now that someone has asked to resume it."""
    recess = table.timing.recess
    if not (recess and recess.back and table.status is Status.PLAYING and is_needed(table)):
        return []
    return [seat for seat in sides_in_play(table) if seat not in recess.back]


def who_may_unrank(table: Table) -> list[Seat]:
    """Whoever has nothing left to lose cannot make the game unranked for those who have."""
    standings = standings_if_drawn(table)
    playing = [
        n for n, each in enumerate(table.players) if each.user_id and standings[n].verdict is Verdict.DRAW
    ]
    return [seat for seat in playing if ranking.at_stake(table, seat)] or playing


def require_right_to_unrank(table: Table, seat: Seat) -> None:
    table.require_live_match()
    if table.tournament_id:
        raise Refusal("A tournament's game is between its own players alone.")
    if seat not in who_may_unrank(table):
        raise Refusal("This game is already a loss for you, so that is for the other players to decide.")


def still_to_agree(table: Table) -> list[Seat]:
    if table.offer is None or table.status is not Status.PLAYING:
        return []
    return [seat for seat in sides_in_play(table) if seat not in table.offer.agreed]


def _require_a_say(table: Table, seat: Seat, proposal: Proposal) -> None:
    table.require_live_match()
    sides = sides_in_play(table)
    if seat not in sides:
        raise Refusal("You are out of this game, so that is for the others to agree.")
    if len(sides) < 2:
        raise Refusal("That is for games between people. To end this one, use `/resign`.")
    if proposal is Proposal.ABORT and table.tournament_id:
        raise Refusal("A tournament's game must have a result. You can `/resign`, or offer a `/draw`.")
    are_opponents = len(set(sides.values())) > 1
    if proposal is Proposal.DRAW and not are_opponents:
        raise Refusal("You are all on one side, so there is nobody to draw with.")
    if proposal is Proposal.DRAW and table.timing.yet_to_play & sides.keys():
        instead = "" if table.tournament_id else " Until then, use `/abort`."
        raise Refusal(f"A draw can be agreed once everyone has made a move.{instead}")
    if proposal is Proposal.ABORT and ranking.is_ranked(table):
        if not are_opponents:
            raise Refusal("A side cannot call off its own ranked game once it is under way. Use `/resign`.")
        if _anyone_has_lost(table):
            raise Refusal("Someone has already lost this ranked game, so it must have a result. Try `/draw`.")


def sides_in_play(table: Table) -> dict[Seat, int]:
    """By seat, for the people who have not lost yet, and have not lent their seat."""
    return {
        seat: standing.side
        for seat, standing in standings_if_drawn(table).items()
        if table.players[seat].user_id
        and not table.players[seat].borrower
        and standing.verdict is Verdict.DRAW
    }


def _anyone_has_lost(table: Table) -> bool:
    return any(standing.verdict is Verdict.LOSS for standing in standings_if_drawn(table).values())
