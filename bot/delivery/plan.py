"""The messages that a table should have up right now. It depends on the stored table and the time alone."""

import hashlib
from typing import NamedTuple

from bot.screens import table as table_screens
from bot.screens.clocks import channel_deleted, ping
from bot.screens.contract import GameScreens, scene_of
from bot.screens.screen import Screen
from bot.tables import clocks
from bot.tables.table import Status, Table
from bot.tables.timing import PauseCause

BOARD, ENDING, SHEET, PING = "board", "ending", "sheet", "ping"
"""The kinds of slot. A slot names one message of a table, such as `sheet:1`."""
PING_AFTER = 20.0


class Wanted(NamedTuple):
    screen: Screen
    page: str = ""
    """The message is edited for as long as this stays the same. Otherwise a new one replaces it."""
    user_id: int | None = None
    """Set for a DM. Otherwise it goes to the table's channel."""
    send: bool = True
    """False if it is only worth updating where it is already up."""
    lasts: bool = False
    """It is edited as the game goes on, so a copy that was sent unheard may show an earlier state."""
    unlike: Screen | None = None
    """Another of the table's messages, which must not be taken for such a copy."""
    noted_as: str = ""
    """In place of the screen's digest, for a message that is known to be right without building it."""

    @property
    def digest(self) -> str:
        return self.noted_as or self.screen.digest


def has_messages(table: Table) -> bool:
    return table.status is not Status.OFFERED and not table.venue.is_private


def plan(
    table: Table, screens: GameScreens, now: float, board: Screen | None = None, *, with_ending: bool = True
) -> dict[str, Wanted]:
    """By slot, in the order of sending. Passing the `board` saves building it again."""
    if not has_messages(table):
        return {}
    has_ended = table.match is not None and table.status is Status.OVER
    ending = table_screens.ending(table, screens) if has_ended and with_ending else None
    wanted = {BOARD: Wanted(board or table_screens.board(table, screens), lasts=True, unlike=ending)}
    if ending:
        wanted[ENDING] = Wanted(ending, noted_as=ending_digest(table))
    return wanted | _dms(table, screens) | _pings(table, screens, now) if table.match else wanted


def ending_digest(table: Table) -> str:
    """Only a name in an ending can ever change, when its player deletes their data."""
    return hashlib.sha256(repr([player.name for player in table.players]).encode()).hexdigest()[:32]


def next_change(table: Table, now: float) -> float | None:
    """When the plan will next differ though nobody acts."""
    pings = [at for seat in table.timing.awaited for at in _ping_times(table, seat) if at > now]
    return min(filter(None, (*pings, clocks.next_deadline(table))), default=None)


def _dms(table: Table, screens: GameScreens) -> dict[str, Wanted]:
    wanted = {}
    for seat, player in enumerate(table.players):
        if player.user_id and (page := screens.boards.sheet_page(scene_of(table, seat))):
            sheet = table_screens.sheet(table, screens, seat, in_dm=True)
            is_awaited = seat in table.timing.awaited
            # The house's seat can pass to another person, whose sheet must not be an edit of the last one's.
            page += f" after {len(table.bookkeeping.past_masters)}" * bool(table.bookkeeping.past_masters)
            wanted[f"{SHEET}:{seat}"] = Wanted(sheet, page, player.user_id, send=is_awaited, lasts=True)
        if player.user_id and table.pause_cause is PauseCause.CHANNEL_DELETED:
            wanted[f"{SHEET}:{seat}:notice"] = Wanted(channel_deleted(table, screens), "", player.user_id)
    return wanted


def _pings(table: Table, screens: GameScreens, now: float) -> dict[str, Wanted]:
    wanted = {}
    for seat, wait in table.timing.awaited.items():
        if due := [at for at in _ping_times(table, seat) if at <= now]:
            reminder = clocks.reminders(table).get(seat) in due
            # The page leaves out downtime, or every restart would ping everyone again.
            page = f"{wait.since - table.timing.downtime:.0f} {wait.prompt}{' reminder' * reminder}"
            wanted[f"{PING}:{seat}"] = Wanted(ping(table, screens, seat, reminder=reminder), page)
    return wanted


def _ping_times(table: Table, seat: int) -> list[float]:
    """A lone player keeps nobody waiting, and hears only that the game is about to be given up."""
    if table.pause_cause or not has_messages(table):
        return []
    first = None if len(table.people) == 1 else table.timing.awaited[seat].since + PING_AFTER
    return [at for at in (first, clocks.reminders(table).get(seat)) if at is not None]
