"""The top of a leaderboard, and a season's winners."""

from dataclasses import dataclass
from itertools import takewhile
from typing import NamedTuple

from bot.pictures import widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.lettering import can_draw, width_of, wrap
from bot.pictures.rankings.honours import (
    MARGIN,
    METALS,
    THEME,
    WREATH,
    Figure,
    drawn_name,
    heading,
    medal,
    portrait,
)
from bot.pictures.themes import BLUE, GOLD, SKY

STEPS = 3
_STAGE = Box(MARGIN, 84, WIDTH - 2 * MARGIN, 460)
_STEP_HEIGHTS = {1: 196, 2: 172, 3: 148}
_STRIP, _PLAQUE, _GAP = 76, 132, 12


class Entry(NamedTuple):
    place: int | None
    name: str
    figure: Figure


class Champion(NamedTuple):
    game: str
    board: str
    """Its whole title, which is shown in place of the game's if it fits."""
    name: str
    sharing: int
    """How many others are first too."""
    figure: Figure


@dataclass(frozen=True)
class Podium:
    title: str
    period: str
    best: tuple[Entry, ...]
    """The first three, or fewer. Equals stand equally high."""
    own: Entry | None = None
    """Whoever asked, if they are not among those."""
    champions: tuple[Champion, ...] = ()

    def png(self) -> bytes:
        rows = -(-len(self.champions) // 2)
        below = (_STRIP + _GAP) * bool(self.own) + (_PLAQUE + _GAP) * rows
        canvas = Canvas(THEME, _STAGE.bottom + below + MARGIN)
        heading(canvas, _drawn_title(self.title), self.period)
        widgets.rays(canvas, _STAGE, BLUE)
        left, middle, right = _STAGE.inset(16, 0).columns(STEPS, gap=8)
        for number, column in enumerate((middle, left, right)):
            if number < len(self.best):
                _step(canvas, column, self.best[number])
            else:
                _open_step(canvas, column, number + 1)
        top = _STAGE.bottom + _GAP
        if self.own:
            _strip(canvas, Box(MARGIN, top, _STAGE.width, _STRIP), self.own)
        for number, champion in enumerate(self.champions):
            row = Box(MARGIN, top + number // 2 * (_PLAQUE + _GAP), _STAGE.width, _PLAQUE)
            is_alone = number == len(self.champions) - 1 and number % 2 == 0
            _plaque(canvas, row if is_alone else row.columns(2)[number % 2], champion)
        return canvas.png()


def _drawn_title(title: str) -> str:
    """An edition's name comes last, and may be in a script that stays in the text."""
    return " · ".join(takewhile(can_draw, title.split(" · ")))


def _block(column: Box, place: int) -> Box:
    height = _STEP_HEIGHTS[place]
    return Box(column.x, column.bottom - height - 16, column.width, height)


def _step(canvas: Canvas, column: Box, entry: Entry) -> None:
    place = entry.place or STEPS
    block, metal, x = _block(column, place), METALS[place], column.centre_x
    canvas.panel(block, THEME.tint(metal), metal, line=4)
    size, y = (120, block.y - 136) if place == 1 else (104, block.y - 126)
    if place == 1:
        canvas.shape(WREATH, x, y, 176)
    portrait(canvas, entry.name, x, y, size, metal)
    if place == 1:
        canvas.icon("👑", x, y - 64, 56)
    canvas.text(drawn_name(entry.name), x, block.y - 30, 32, align="centre", width=block.width)
    medal(canvas, place, x - size // 2 + 4, y + size // 2 - 16, 48)
    width = block.width - 20
    lines = wrap(entry.figure.unit, width, 2, weight="Medium")
    y = block.centre_y - 17 * len(lines)
    canvas.text(entry.figure.value, x, y, 56, metal, weight="Black", align="centre", width=width)
    for number, line in enumerate(lines):
        canvas.text(line, x, y + 46 + 32 * number, weight="Medium", align="centre", width=width)


def _open_step(canvas: Canvas, column: Box, place: int) -> None:
    block = _block(column, place)
    canvas.panel(block, THEME.back, THEME.edge)
    medal(canvas, place, block.centre_x, block.centre_y - 22)
    canvas.text("Open", block.centre_x, block.centre_y + 34, colour=THEME.muted, align="centre")


def _strip(canvas: Canvas, box: Box, entry: Entry) -> None:
    canvas.panel(box, edge=SKY)
    medal(canvas, entry.place, box.x + 44, box.centre_y)
    right, y = box.right - 20, box.centre_y
    right -= canvas.text(entry.figure.unit, right, y + 2, colour=THEME.muted, align="right", width=290) + 10
    right -= canvas.text(entry.figure.value, right, y, 36, weight="Black", align="right", width=170) + 16
    canvas.text(drawn_name(entry.name), box.x + 88, y, 32, width=right - box.x - 88)


def _plaque(canvas: Canvas, box: Box, champion: Champion) -> None:
    canvas.panel(box, edge=THEME.edge)
    x, width = box.x + 16, box.width - 32
    board = _drawn_title(champion.board)
    if width_of(board, weight="Medium") > width * 1.1:
        board = champion.game
    canvas.text(board, x, box.y + 26, colour=THEME.muted, weight="Medium", width=width)
    canvas.icon("🏆", x + 20, box.y + 66, 40)
    others = f"+{champion.sharing}" if champion.sharing else ""
    room = width - 52 - 60 * bool(others)
    taken = canvas.text(drawn_name(champion.name), x + 52, box.y + 66, 36, width=room)
    canvas.text(others, x + taken + 60, box.y + 68, colour=THEME.muted, width=52)
    canvas.text(" ".join(champion.figure), x, box.y + 106, colour=GOLD, weight="Medium", width=width)
