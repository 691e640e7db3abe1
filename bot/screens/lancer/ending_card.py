"""The picture of a finished mission: its verdict, its figures, and the mechs that flew it."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures import widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.lettering import can_draw
from bot.pictures.shapes import Shape
from bot.pictures.themes import BLUE, GOLD, LANCER, RED, SKY
from bot.pictures.tokens import Figure

_MOST_PIPS = 4


class Tally(NamedTuple):
    figure: str
    caption: str


class Survivor(NamedTuple):
    letter: str
    name: str
    figure: Figure
    structure: int
    most: int


@dataclass(frozen=True)
class EndingCard:
    icon: str
    verdict: str
    mission: str
    won: bool | None
    tallies: tuple[Tally, ...]
    mechs: tuple[Survivor, ...]

    def png(self) -> bytes:
        canvas, colour = Canvas(LANCER, 640), {True: GOLD, False: RED, None: SKY}[self.won]
        widgets.rays(canvas, Box(16, 16, 768, 270), colour)
        canvas.icon(self.icon, 400, 100, 132)
        canvas.text(self.verdict.upper(), 400, 206, 56, weight="Black", align="centre", width=740)
        canvas.text(self.mission, 400, 256, 30, align="centre", width=740)
        for box, tally in zip(Box(16, 300, 768, 120).columns(len(self.tallies)), self.tallies, strict=True):
            canvas.panel(box)
            x, width = box.centre_x, box.width - 16
            canvas.text(tally.figure, x, box.y + 44, 52, colour, weight="Black", align="centre", width=width)
            canvas.text(tally.caption, x, box.y + 94, colour=LANCER.muted, align="centre", width=width)
        for box, mech in zip(Box(16, 434, 768, 190).columns(len(self.mechs), 8), self.mechs, strict=True):
            (_beside if len(self.mechs) <= 2 else _stacked)(canvas, box, mech)
        return canvas.png()


def _beside(canvas: Canvas, box: Box, mech: Survivor) -> None:
    _plinth(canvas, box, mech)
    left = max(box.x + 10, box.centre_x - 190)
    canvas.shape(Shape(mech.figure.svg), left + 80, box.centre_y, 156, faded=not mech.structure)
    canvas.text(_name(mech), left + 170, box.centre_y - 26, 40, weight="Black", width=box.right - left - 182)
    _structure(canvas, left + 232, box.centre_y + 30, mech)


def _stacked(canvas: Canvas, box: Box, mech: Survivor) -> None:
    _plinth(canvas, box, mech)
    canvas.shape(Shape(mech.figure.svg), box.centre_x, box.y + 60, 104, faded=not mech.structure)
    canvas.text(_name(mech), box.centre_x, box.y + 130, align="centre", width=box.width - 8)
    _structure(canvas, box.centre_x, box.y + 166, mech)


def _plinth(canvas: Canvas, box: Box, mech: Survivor) -> None:
    canvas.panel(box, LANCER.tint(BLUE, 0.35) if mech.structure else LANCER.well)


def _name(mech: Survivor) -> str:
    return mech.name if can_draw(mech.name) else f"Mech {mech.letter}"


def _structure(canvas: Canvas, x: int, y: int, mech: Survivor) -> None:
    if not mech.structure:
        canvas.text("Lost", x, y, colour=RED, align="centre")
    elif mech.most <= _MOST_PIPS:
        widgets.pips(canvas, x, y, mech.structure, mech.most, SKY, align="centre")
    else:
        canvas.text(f"{mech.structure} of {mech.most}", x, y, colour=SKY, align="centre")
