"""The messages that every game's table has: its board and confirmations."""

from collections.abc import Sequence
from functools import partial
from typing import Any

from discord import ButtonStyle

from bot.screens import clocks, fixtures, offers, pauses
from bot.screens.common import review_buttons
from bot.screens.contract import GameScreens, Scene, scene_of
from bot.screens.lobby import lobby_screen
from bot.screens.rankings import daily, stakes
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_IN_A_ROW, Button, Link, Row, Screen, Select
from bot.screens.text import CONTENT_LIMIT, last_lines, link_to, listed, plain
from bot.store.tables import PRIVATE, TableRow
from bot.tables.table import Closure, Status, Table
from bot.tables.venues import CONTEST_CLAIM
from engine.core.contract import Seat
from engine.core.frozen import replace


def board(table: Table, screens: GameScreens, now: float = 0, menu: str = "") -> Screen:
    """The table's one message, from lobby to final position. A daily's seed stays sealed without `now`."""
    if table.match is None:
        return Screen(closed(table.closure)) if table.closure else lobby_screen(table, screens)
    chosen = {player.acting.text_boards for player in table.players if player.acting.user_id}
    if chosen == {True}:
        return _text_board(table, screens, now, menu)
    scene = scene_of(table, None, menu)
    screen = screens.boards.board(scene)
    if True in chosen:  # One board serves a player who reads it and a player who looks at it.
        screen = replace(screens.boards.text_board(scene), picture=screen.picture)
    # It makes its own scene, so that all that this one has worked out is freed before the upload.
    in_words = partial(_text_board, table, screens, now, menu)
    return replace(_framed(table, screens, scene, screen, now), text_board=in_words)


def _text_board(table: Table, screens: GameScreens, now: float, menu: str) -> Screen:
    scene = scene_of(table, None, menu)
    return _framed(table, screens, scene, screens.boards.text_board(scene), now)


def _framed(table: Table, screens: GameScreens, scene: Scene[Any, Any], screen: Screen, now: float) -> Screen:
    """A game's board, with what every table says around it."""
    match = table.require_match()
    if screen.embed is not None:
        stakes.stamp(screen.embed, table)
    notice = closed(table.closure) if table.closure else ""
    if not notice and match.undone and match.last_seat is not None:
        notice = f"↩️ {plain(table.players[match.last_seat].name)} took an action back."
    taught = (
        [screens.teacher.coach(scene)]
        if table.teaching.guided
        else screens.teacher.next_lesson(scene, table.teaching.learned).values()
    )
    lessons = (f"🎓 {line}" for line in taught if line)
    lines = (
        screen.content,
        notice,
        *pauses.notices(table),
        *clocks.notices(table),
        offers.in_words(table),
        *lessons,
        *stakes.notices(table),
    )
    content = "\n".join(line for line in lines if line).splitlines()
    return replace(
        screen,
        content=last_lines(content, len(content), CONTENT_LIMIT),
        rows=_daily_rows(table, screen.rows, now)
        if table.venue.is_private
        else pauses.rows(table, screen.rows),
    )


def _daily_rows(table: Table, rows: Sequence[Row], now: float) -> list[Row]:
    """A daily has no options to set, and no second try."""
    if table.status is not Status.OVER:
        return [
            row
            for row in rows
            if not (isinstance(row, Select) and row.options[0].ref.verb is Verb.SET_OPTIONS)
        ]
    menus = [
        row._replace(options=[option for option in row.options if option.ref.verb is not Verb.RECORD])
        for row in rows
        if isinstance(row, Select)
    ]
    own = fixtures.buttons_after_a_run(table) if table.fixture else daily.ending_buttons(table)
    return [
        [*own, *([] if table.is_sealed(now) else review_buttons(table.id))],
        *menus,
    ]


def new_lessons(table: Table, screens: GameScreens) -> dict[str, str]:
    """Those that the board teaches now. The rest wait until their mechanic next comes up."""
    return screens.teacher.next_lesson(scene_of(table, None), table.teaching.learned)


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


def copy_of_board(table: Table, screens: GameScreens, seat: Seat) -> Screen:
    """To look at in a DM, for a game that is played on its board."""
    link = Link("Go to the board", board_url(table, None))
    return replace(board(table, screens), content=heading(table, seat), rows=[[link]], text_board=None)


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
        is_contest = table.fixture if isinstance(table, Table) else CONTEST_CLAIM in (table.claim or "")
        return f"Table {table.id} in `{'/tournament play' if is_contest else '/daily'}`"
    return f"Table {table.id} in {f'<#{table.channel_id}>' if table.guild_id else 'our DMs'}"


def board_url(table: Table, message_id: int | None) -> str:
    """The channel's, until the board has been posted."""
    return link_to(table.guild_id, table.channel_id, message_id)


def heading(table: Table, seat: Seat | None) -> str:
    """For a message that is read away from its table, by someone who may sit at several."""
    others = [plain(player.name) for other, player in enumerate(table.players) if other != seat]
    return whereabouts(table) + (f", with {listed(others)}" if others else "")


def closed(closure: Closure) -> str:
    if closure.drawn:
        return f"🤝 The game is a draw: {closure.reason}."
    cause = f"{plain(closure.by)} {closure.reason}" if closure.by else closure.reason
    return f"This table is closed with no result: {cause}. `/play` opens a new one."
