"""The same game again, for the people of a finished table."""

from bot.tables import lobby, notifying, ranking
from bot.tables.table import Player, Table
from engine.core.frozen import replace


def invite(finished: Table, opened: Table) -> Table:
    """`opened` seats only whoever asked. Computers come back at once, and people when they agree."""
    seats = [player for seat, player in enumerate(finished.players) if seat != finished.house_seat]
    computers = [Player.of_level(p.computer) for p in seats if p.computer and not p.replaces]
    # Someone who has deleted their data has a negative id, and cannot be asked back.
    invited = tuple(player.person for player in seats if (player.person or 0) >= 0)
    asker = opened.players[0]
    by_dm = tuple(
        person
        for seat, player in enumerate(finished.players)
        if (person := player.person)
        and person in invited
        and person != asker.user_id
        and notifying.by_dm(finished, seat)
    )
    table = replace(opened, players=(asker, *computers), casual=finished.casual)
    table = table.with_lobby(invited=invited, invited_by_dm=by_dm, rematch_of=finished.id)
    table = table.with_timing(clock=finished.timing.clock, stand_ins=finished.timing.stand_ins)
    if _was_master(finished, asker):
        table = replace(table, players=tuple(computers)).with_lobby(master=asker)
    alone = len(finished.people) == 1 and not missing(table) and table.seating.admits(len(table.players))
    # If that changes whether it is ranked, as it does after a lesson, a lobby says so first.
    as_before = ranking.is_ranked(table) == ranking.is_ranked(finished)
    return _in_order(table).with_lobby(quick_start=alone and as_before)


def accept(table: Table, finished: Table, player: Player, *, in_dm: bool) -> Table:
    """A DM has no **Start**, so the last to come back from one starts the game, in the old seats."""
    if player.user_id in table.people:
        return table
    table = settle((lobby.preside if _was_master(finished, player) else lobby.join)(table, player))
    if in_dm and table.match is None and not missing(table) and table.seating.admits(len(table.players)):
        return lobby.start(_in_order(table), min(table.people))
    return table


def settle(table: Table) -> Table:
    """After someone joins. A rematch starts by itself once there is nobody and nothing to wait for."""
    seating = table.seating
    settled = (
        table.lobby.invited and not missing(table) and seating.drawn and len(table.players) == seating.most
    )
    return lobby.start(table, min(table.people)) if settled else table


def missing(table: Table) -> list[int]:
    return [user_id for user_id in table.lobby.invited if user_id and user_id not in table.people]


def took_part(finished: Table, user_id: int) -> bool:
    return any(user_id in (player.user_id, player.replaces) for player in finished.players)


def _was_master(finished: Table, player: Player) -> bool:
    return finished.house_seat is not None and finished.players[finished.house_seat].user_id == player.user_id


def _in_order(table: Table) -> Table:
    """The seats of last time, for games that do not draw them."""
    left, seated = list(table.players), []
    for user_id in table.lobby.invited:
        if player := next((player for player in left if player.user_id == user_id), None):
            left.remove(player)
            seated.append(player)
    return replace(table, players=(*seated, *left))
