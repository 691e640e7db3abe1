"""The messages that a table should have up right now. It depends on the stored table and the time alone."""

from typing import NamedTuple

from bot.screens import table as table_screens
from bot.screens.contract import AnyScreens, scene_of
from bot.screens.screen import Screen
from bot.tables.table import Status, Table

BOARD = "board"
PING_AFTER = 20.0


class Wanted(NamedTuple):
    screen: Screen
    page: str = ""
    user_id: int | None = None
    """Set for a DM. Otherwise it goes to the table's channel."""
    send: bool = True
    """False if it is only worth updating where it is already up."""


def plan(table: Table, screens: AnyScreens, now: float) -> dict[str, Wanted]:
    """By slot, in the order of sending."""
    if table.status is Status.OFFERED:
        return {}
    wanted = {BOARD: Wanted(table_screens.board(table, screens))}
    if table.match is None:
        return wanted
    if table.status is Status.OVER and (ending := table_screens.ending(table, screens)):
        wanted["ending"] = Wanted(ending)
    for seat, player in enumerate(table.players):
        if player.user_id and (page := screens.sheet_page(scene_of(table, seat))):
            sheet = table_screens.sheet(table, screens, seat, in_dm=True)
            wanted[f"sheet:{seat}"] = Wanted(sheet, page, player.user_id, send=seat in table.awaited)
    for seat, due in _ping_times(table).items():
        if due <= now:
            wanted[f"ping:{seat}"] = Wanted(
                table_screens.ping(table, screens, seat), f"{due:.3f} {table.awaited[seat].prompt}"
            )
    return wanted


def next_change(table: Table, now: float) -> float | None:
    """When the plan will next differ though nobody acts."""
    return min((due for due in _ping_times(table).values() if due > now), default=None)


def _ping_times(table: Table) -> dict[int, float]:
    """A solo player keeps nobody waiting."""
    alone = len(table.players) == 1 or (table.house_seat is not None and len(table.people) == 1)
    awaited = {} if alone else table.awaited
    return {seat: wait.since + PING_AFTER for seat, wait in awaited.items()}
