"""A player's private sheet, with what every table says around it."""

from collections.abc import Sequence

from bot.screens import clocks, offers, pauses
from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_IN_A_ROW, MOST_ROWS, Button, Link, Row, Screen, Select
from bot.screens.table import board_url, heading
from bot.tables import notifying
from bot.tables.table import Table
from engine.core.contract import Seat
from engine.core.frozen import replace

_FIT_A_PHONE = 3
"""How many short buttons fit one row without wrapping."""


def in_dm(
    table: Table, screens: GameScreens, seat: Seat, now: float, board_id: int | None = None, menu: str = ""
) -> Screen:
    """The one that stays in the player's DMs. Its link is in its heading, where it costs no row."""
    whole = notifying.needs_the_whole_board(table, seat, now)
    link = f" · [Board](<{board_url(table, board_id)}>)" if table.guild_id else ""
    return _framed(table, screens, seat, now, menu, link, whole=whole)


def ephemeral(
    table: Table, screens: GameScreens, seat: Seat, now: float, *, asked_in_dm: bool, menu: str = ""
) -> Screen:
    whole = asked_in_dm and table.guild_id is not None
    screen = _framed(table, screens, seat, now, menu, "", whole=whole)
    if whole:
        return screen
    return replace(screen, rows=_with_last(screen.rows, Button("Hide", Ref(Verb.HIDE, table.id))))


def _framed(
    table: Table, screens: GameScreens, seat: Seat, now: float, menu: str, link: str, *, whole: bool
) -> Screen:
    scene = scene_of(table, seat, menu, whole=whole)
    advice = screens.teacher.coach(scene) if table.teaching.guided else ""
    lines = (
        heading(table, seat) + link,
        "🔔 This is still waiting for you." if link and notifying.is_called_back(table, seat, now) else "",
        *pauses.notices(table),
        *clocks.own_notices(table, seat, now),
        offers.in_words(table, seat) if whole else "",
        advice and f"🎓 {advice}",
    )
    sheet, content = screens.boards.sheet(scene), "\n".join(filter(None, lines))

    def framed(screen: Screen) -> Screen:
        return replace(screen, content=content, rows=pauses.rows(table, screen.rows, on_sheet=True))

    in_words = sheet.text_board
    return replace(framed(sheet), text_board=in_words and (lambda: framed(in_words())))


def _with_last(rows: Sequence[Row], button: Button | Link) -> list[Row]:
    """In the last row of buttons that has room, or else in a row of its own if the message has one left."""
    for number, row in reversed(list(enumerate(rows))):
        if not isinstance(row, Select) and len(row) < _FIT_A_PHONE:
            return [*rows[:number], [*row, button], *rows[number + 1 :]]
    if len(rows) < MOST_ROWS:
        return [*rows, [button]]
    last = rows[-1]
    return (
        list(rows)
        if isinstance(last, Select) or len(last) == MOST_IN_A_ROW
        else [*rows[:-1], [*last, button]]
    )
