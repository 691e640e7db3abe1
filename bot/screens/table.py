"""The messages that every game's table has: its board, sheets and confirmations."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from discord import ButtonStyle

from bot.screens import clocks
from bot.screens.common import review_buttons
from bot.screens.contract import GameScreens, Scene, scene_of
from bot.screens.lobby import lobby_screen
from bot.screens.rankings import daily, stakes
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_IN_A_ROW, MOST_ROWS, Button, Link, Row, Screen, Select
from bot.screens.text import CONTENT_LIMIT, last_lines, listed, plain
from bot.store.tables import PRIVATE, TableRow
from bot.tables.table import Closure, Status, Table
from engine.core.contract import Seat

_LESSONS_AT_ONCE = 1
_FIT_A_PHONE = 3
"""How many short buttons fit one row without wrapping."""


def board(table: Table, screens: GameScreens, now: float = 0, menu: str = "") -> Screen:
    """The table's one message, from lobby to final position. A daily's seed stays sealed without `now`."""
    if table.match is None:
        return Screen(_closed(table.closure)) if table.closure else lobby_screen(table, screens)
    scene, chosen = scene_of(table, None, menu), {p.text_boards for p in table.players if p.user_id}
    if chosen == {True}:
        return _framed(table, screens, scene, screens.boards.text_board(scene), now)
    screen = screens.boards.board(scene)
    if True in chosen:  # One board serves a player who reads it and a player who looks at it.
        screen = replace(screens.boards.text_board(scene), picture=screen.picture)
    return replace(
        _framed(table, screens, scene, screen, now),
        text_board=lambda: _framed(table, screens, scene, screens.boards.text_board(scene), now),
    )


def _framed(table: Table, screens: GameScreens, scene: Scene[Any, Any], screen: Screen, now: float) -> Screen:
    """A game's board, with what every table says around it."""
    match = table.require_match()
    if screen.embed is not None:
        stakes.stamp(screen.embed, table)
    notice = _closed(table.closure) if table.closure else ""
    if not notice and match.undone and match.last_seat is not None:
        notice = f"↩️ {plain(table.players[match.last_seat].name)} took an action back."
    taught = (
        [screens.teacher.coach(scene)]
        if table.teaching.guided
        else _unlearned(table, screens.teacher.lessons(scene)).values()
    )
    lessons = (f"🎓 {line}" for line in taught if line)
    lines = (screen.content, notice, *clocks.notices(table), *lessons, *stakes.notices(table))
    content = "\n".join(line for line in lines if line).splitlines()
    return replace(
        screen,
        content=last_lines(content, len(content), CONTENT_LIMIT),
        rows=_daily_rows(table, screen.rows, now) if table.venue.is_private else screen.rows,
    )


def _daily_rows(table: Table, rows: Sequence[Row], now: float) -> list[Row]:
    """A daily has no options to set, and no second try."""
    if table.status is not Status.OVER:
        return [
            row
            for row in rows
            if not (isinstance(row, Select) and row.options[0].ref.verb is Verb.SET_OPTIONS)
        ]
    menus = [row for row in rows if isinstance(row, Select)]
    return [
        [*daily.ending_buttons(table), *([] if table.is_sealed(now) else review_buttons(table.id))],
        *menus,
    ]


def new_lessons(table: Table, screens: GameScreens) -> dict[str, str]:
    """Those that the board teaches now. The rest wait until their mechanic next comes up."""
    return _unlearned(table, screens.teacher.lessons(scene_of(table, None)))


def _unlearned(table: Table, lessons: Mapping[str, str]) -> dict[str, str]:
    return dict(
        [(key, line) for key, line in lessons.items() if key not in table.teaching.learned][:_LESSONS_AT_ONCE]
    )


def sheet(table: Table, screens: GameScreens, seat: Seat, *, in_dm: bool, menu: str = "") -> Screen:
    """It always says which table it belongs to, because a player may sit at several."""
    scene = scene_of(table, seat, menu)
    others = [name for other, name in enumerate(scene.names) if other != seat]
    heading = whereabouts(table) + (f", with {listed(others)}" if others else "")
    if table.teaching.guided and (advice := screens.teacher.coach(scene)):
        heading += f"\n🎓 {advice}"
    screen = replace(screens.boards.sheet(scene), content=heading)
    if in_dm and table.guild_id is not None:
        return replace(screen, rows=_with_last(screen.rows, Link("Go to the board", channel_url(table))))
    return (
        screen
        if in_dm
        else replace(screen, rows=_with_last(screen.rows, Button("Hide", Ref(Verb.HIDE, table.id))))
    )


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


def ending(table: Table, screens: GameScreens) -> Screen | None:
    match = table.require_match()
    return screens.review.ending(
        scene_of(table, None), [match.view(seat) for seat in range(len(table.players))]
    )


def thread_offer(table: Table) -> Screen:
    taken = "This channel already has a table, and there is room for only one."
    if not table.lobby.offers_thread:
        return Screen(f"{taken} `/board` shows it. For another game, use a different channel or thread.")
    button = Button("Play in a new thread", Ref(Verb.THREAD, table.id), ButtonStyle.primary)
    return Screen(f"{taken} `/board` shows it, or I can open a thread for a new one.", rows=[[button]])


def text_page(table: Table, screens: GameScreens, *, is_chosen: bool) -> Screen:
    """A private copy for reading, with the switch for text boards. The board itself has the controls."""
    label, wanted = ("Bring my pictures back", "off") if is_chosen else ("Always use text boards", "on")
    switch = Button(label, Ref(Verb.TEXT_BOARDS, table.id, argument=wanted))
    return replace(screens.boards.text_board(scene_of(table, None)), rows=[[switch]])


def offer_to_move(tables: Sequence[Table]) -> Screen:
    buttons = [
        Button(f"Move table {table.id} here", Ref(Verb.MOVE_HERE, table.id), ButtonStyle.primary)
        for table in tables[:MOST_IN_A_ROW]
    ]
    return Screen(
        "Your game is paused because I can no longer post in its channel. It can go on in this one.",
        rows=[buttons],
    )


def confirmation(question: str, label: str, ref: Ref) -> Screen:
    cancel = Button("Cancel", Ref(Verb.CANCEL, ref.table_id))
    return Screen(question, rows=[[Button(label, ref, ButtonStyle.danger), cancel]])


def whereabouts(table: Table | TableRow) -> str:
    if table.channel_id == PRIVATE:
        return f"Table {table.id} in `/daily`"
    return f"Table {table.id} in {f'<#{table.channel_id}>' if table.guild_id else 'our DMs'}"


def channel_url(table: Table) -> str:
    return f"https://discord.com/channels/{table.guild_id or '@me'}/{table.channel_id}"


def _closed(closure: Closure) -> str:
    cause = f"{plain(closure.by)} {closure.reason}" if closure.by else closure.reason
    return f"This table is closed with no result: {cause}. `/play` opens a new one."
