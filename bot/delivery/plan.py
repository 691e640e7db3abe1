"""The messages that a table should have up right now. It depends on the stored table and the time alone."""

from typing import NamedTuple

from bot.screens import table as table_screens
from bot.screens.clocks import channel_deleted, ping
from bot.screens.contract import AnyScreens, scene_of
from bot.screens.screen import Screen
from bot.tables import clocks
from bot.tables.table import Closure, Status, Table
from bot.tables.timing import Clock, PauseCause

BOARD, ENDING = "board", "ending"
CHANNEL_DELETED = Closure(reason="its channel was deleted")
PING_AFTER = 20.0
_WHILE_PAUSED = 600.0
"""How often the bot tries a channel again for players who are waiting for their clock."""


class Wanted(NamedTuple):
    screen: Screen
    page: str = ""
    user_id: int | None = None
    """Set for a DM. Otherwise it goes to the table's channel."""
    send: bool = True
    """False if it is only worth updating where it is already up."""
    lasts: bool = False
    """It is edited as the game goes on, so a copy that was sent unheard may show an earlier state."""
    unlike: Screen | None = None
    """Another of the table's messages, which must not be taken for such a copy."""


def plan(table: Table, screens: AnyScreens, now: float, board: Screen | None = None) -> dict[str, Wanted]:
    """By slot, in the order of sending. Passing the `board` saves building it again."""
    if table.status is Status.OFFERED or table.daily:
        return {}
    ending = table_screens.ending(table, screens) if table.match and table.status is Status.OVER else None
    wanted = {BOARD: Wanted(board or table_screens.board(table, screens), lasts=True, unlike=ending)}
    if table.match is None:
        return wanted
    if ending:
        wanted[ENDING] = Wanted(ending)
    for seat, player in enumerate(table.players):
        if player.user_id and (page := screens.sheet_page(scene_of(table, seat))):
            sheet = table_screens.sheet(table, screens, seat, in_dm=True)
            wanted[f"sheet:{seat}"] = Wanted(
                sheet, page, player.user_id, send=seat in table.timing.awaited, lasts=True
            )
        if player.user_id and table.has_lost_its_channel and is_channel_deleted(table):
            wanted[f"sheet:{seat}:notice"] = Wanted(channel_deleted(table, screens), "", player.user_id)
    reminders = clocks.reminders(table)
    for seat, wait in table.timing.awaited.items():
        if due := [at for at in _ping_times(table, seat) if at <= now]:
            reminder = reminders.get(seat) in due
            # The page leaves out downtime, or every restart would ping everyone again.
            page = f"{wait.since - table.timing.downtime:.0f} {wait.prompt}{' reminder' * reminder}"
            wanted[f"ping:{seat}"] = Wanted(ping(table, screens, seat, reminder=reminder), page)
    return wanted


def next_change(table: Table, now: float) -> float | None:
    """When the plan will next differ though nobody acts."""
    if table.timing.pause and table.status is Status.PLAYING:
        may_pass = table.timing.pause.cause in (PauseCause.OUTAGE, PauseCause.NO_ACCESS)
        return (
            now + _WHILE_PAUSED
            if may_pass and clocks.running(table) is not Clock.NONE
            else clocks.expiry(table)
        )
    pings = [at for seat in table.timing.awaited for at in _ping_times(table, seat) if at > now]
    return min(filter(None, (*pings, clocks.next_deadline(table))), default=None)


def is_channel_deleted(table: Table) -> bool:
    return table.closure == CHANNEL_DELETED or bool(
        table.timing.pause and table.timing.pause.cause is PauseCause.CHANNEL_DELETED
    )


def _ping_times(table: Table, seat: int) -> list[float]:
    """A solo player keeps nobody waiting, and hears only that the game is about to be given up."""
    alone = len(table.players) == 1 or (table.house_seat is not None and len(table.people) == 1)
    first = None if alone else table.timing.awaited[seat].since + PING_AFTER
    return [at for at in (first, clocks.reminders(table).get(seat)) if at is not None]
