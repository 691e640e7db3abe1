"""Where and when each player hears from a table. It depends on the table and the time alone."""

from bot.tables.table import Notify, Player, Status, Table
from bot.tables.timing import PING_AFTER, Clock, Press
from engine.core.contract import Seat
from engine.core.frozen import replace

_STILL_WATCHING = 120.0
"""For this long after a press in the channel, its player is taken to be watching the board."""
_CALL_THE_SIDE = 60.0
_AFTER_OWN_PRESS = 600.0
"""A decision that follows a press in a DM is already on the screen, and a new DM would take it away."""


def by_dm(table: Table, seat: Seat) -> bool:
    """A lent seat's calls go to its borrower, and its ending to its owner."""
    player = table.players[seat]
    return prefers_dms(table, player.acting if table.status is Status.PLAYING else player)


def prefers_dms(table: Table, player: Player) -> bool:
    """A table that is itself in a DM counts as a channel."""
    usual = Notify.CHANNEL if table.timing.clock is Clock.LIVE else Notify.DM
    return table.guild_id is not None and (player.notify or usual) is Notify.DM


def note_press(table: Table, seat: Seat, now: float, *, in_dm: bool) -> Table:
    return table.with_timing(presses={**table.timing.presses, seat: Press(now, in_dm, table.version)})


def grace(table: Table, seat: Seat, now: float) -> float:
    """For a decision that has just opened."""
    press = table.timing.presses.get(seat)
    if not by_dm(table, seat):
        return PING_AFTER
    if press and press.in_dm:
        return _AFTER_OWN_PRESS if press.version == table.version else 0
    return PING_AFTER if press and now < press.at + _STILL_WATCHING else 0


def first_notice(table: Table, seat: Seat) -> float | None:
    """Of the seat's open decision. A lone player keeps nobody waiting, and gets none."""
    wait = table.timing.awaited.get(seat)
    return wait.since + wait.grace if wait and len(table.people) > 1 else None


def call_to_the_others(table: Table, seat: Seat) -> float | None:
    """When the others who may take the seat's decision hear of it. On a live clock they are watching."""
    wait = table.timing.awaited[seat]
    return wait.since + _CALL_THE_SIDE if wait.others and table.timing.clock is not Clock.LIVE else None


def is_called_back(table: Table, seat: Seat, now: float) -> bool:
    """Whether the seat is being sent a decision that its player saw, and left."""
    wait, notice = table.timing.awaited.get(seat), first_notice(table, seat)
    return bool(wait and notice and wait.grace == _AFTER_OWN_PRESS and notice <= now and by_dm(table, seat))


def needs_the_whole_board(table: Table, seat: Seat, now: float) -> bool:
    """Whether the sheet in the seat's DMs must stand in for the board.

    While its player is at the board it does not, or every move would cost an upload to each DM.
    """
    press, notice = table.timing.presses.get(seat), first_notice(table, seat)
    is_called = by_dm(table, seat) and notice is not None and notice <= now
    return table.guild_id is not None and (press is None or press.in_dm or is_called)


def keep_up(table: Table) -> Table:
    """After any change, and before the clocks are wound."""
    if not table.new_moves and table.status is not Status.OVER:
        return table
    news = sum(event.audience is None for move in table.new_moves for event in move.events)
    presses = {
        seat: replace(press, events=press.events + news) for seat, press in table.timing.presses.items()
    }
    has_just_ended = table.status is Status.OVER and table.timing.awaited
    to_tell = frozenset(_hearing_of_the_end(table)) if has_just_ended else table.timing.to_tell
    missed = {seat: count + news for seat, count in table.timing.missed.items()}
    return table.with_timing(presses=presses, missed=missed, to_tell=to_tell)


def _hearing_of_the_end(table: Table) -> list[Seat]:
    """Whoever has just ended it at the board sees that, and needs a DM only for its Rematch button."""
    seats = []
    for seat, player in enumerate(table.players):
        press = table.timing.presses.get(seat)
        saw_it = press and press.version == table.version and not (press.in_dm and table.guild_id)
        if player.person and (not saw_it or (by_dm(table, seat) and len(table.people) > 1)):
            seats.append(seat)
    return seats
