"""The end of a run, as an album cover: how it ended, the score, and the monsters that were slain."""

from typing import NamedTuple

from bot.pictures import widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import GOLD, VORPAL, Colour, light
from bot.pictures.vorpal.cards import PORTRAIT_ICON

_STAGE = Box(16, 16, 768, 400)
_ACROSS = 11
_MOST_TROPHIES = 3 * _ACROSS
_PITCH = 68
_DIGIT = 62


class Poster(NamedTuple):
    headline: str
    icon: str
    colour: Colour
    points: int
    caption: str
    """What became of the points."""
    gear: tuple[str, ...]
    figures: tuple[tuple[int, str], ...]
    trophies: tuple[str, ...]
    """The icons of the slain, mightiest first."""

    def png(self) -> bytes:
        trophies = self.trophies[:_MOST_TROPHIES]
        rows = -(-len(trophies) // _ACROSS)
        wall = Box(16, 548, 768, rows * _PITCH + 20)
        canvas = Canvas(VORPAL, wall.bottom + 16 if rows else wall.y)
        canvas.part(_STAGE, _stage, self.colour)
        canvas.text(self.headline, 400, 104, 56, weight="Black", align="centre", width=720)
        canvas.icon(self.icon, 172, 274, PORTRAIT_ICON)
        digits = str(self.points)  # One at a time, or every score would be a large new sprite.
        for place, digit in enumerate(digits):
            x = 548 + (2 * place + 1 - len(digits)) * _DIGIT // 2
            canvas.text(digit, x, 222, 108, GOLD, weight="Black", align="centre")
        canvas.text(self.caption, 548, 296, 32, align="centre", width=430)
        for number, icon in enumerate(self.gear):
            canvas.icon(icon, 548 + 80 * number - 40 * (len(self.gear) - 1), 360, 60)
        for box, (value, label) in zip(Box(16, 432, 768, 100).columns(3), self.figures, strict=True):
            canvas.panel(box)
            canvas.text(str(value), box.centre_x, box.y + 34, 44, weight="Black", align="centre")
            canvas.text(label, box.centre_x, box.y + 76, colour=VORPAL.muted, align="centre")
        if rows:
            canvas.panel(wall, VORPAL.well)
        for number, icon in enumerate(trophies):
            row, column = divmod(number, _ACROSS)
            across = min(_ACROSS, len(trophies) - row * _ACROSS)
            x = wall.centre_x + (2 * column + 1 - across) * _PITCH // 2
            canvas.icon(icon, x, wall.y + 10 + row * _PITCH + _PITCH // 2, 60)
        return canvas.png()


def _stage(canvas: Canvas, colour: Colour) -> None:
    canvas.panel(canvas.box, VORPAL.tint(colour, 0.12), colour, radius=24, line=5)
    widgets.rays(canvas, Box(20, 136, 272, 244), colour)
    title = "QUEST FOR THE VORPAL LASERBLASTER"
    canvas.text(title, canvas.box.centre_x, 36, colour=light(colour), align="centre")
