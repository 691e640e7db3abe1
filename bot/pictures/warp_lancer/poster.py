"""The ship's portrait, for the launch and for the ending."""

from typing import NamedTuple

from bot.pictures import widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import Colour, light
from bot.pictures.warp_lancer.frame import INNER, MARGIN
from bot.pictures.warp_lancer.ships import THEME, Craft, silhouette


class Poster(NamedTuple):
    craft: Craft
    colour: Colour
    headline: str
    lines: tuple[str, ...]
    figures: tuple[tuple[str, str], ...]
    """Each with its caption."""
    emblem: str = ""
    wrecked: bool = False

    @property
    def height(self) -> int:
        return 356

    def draw(self, canvas: Canvas, box: Box) -> None:
        card = Box(MARGIN, box.y, INNER, 256)
        canvas.panel(card, THEME.tint(self.colour, 0.12), self.colour, 20)
        art = Box(card.x + 10, card.y + 10, 360, card.height - 20)
        widgets.rays(canvas, art, self.colour)
        canvas.shape(silhouette(self.craft), *art.centre, 320, faded=self.wrecked)
        if self.wrecked:
            canvas.icon(self.emblem, *art.centre, 140)
        elif self.emblem:
            canvas.icon(self.emblem, art.right - 44, art.y + 44, 72)
        words = Box(art.right + 12, card.y + 16, card.right - art.right - 24, 108)
        canvas.paragraph(self.headline, words, 44, light(self.colour), weight="Black")
        for number, line in enumerate(self.lines):
            y = words.bottom + 24 + 36 * number
            canvas.text(line, words.centre_x, y, weight="Medium", align="centre", width=words.width)
        strip = Box(MARGIN, card.bottom + 8, INNER, 90)
        for (figure, caption), cell in zip(self.figures, strip.columns(len(self.figures), 8), strict=True):
            canvas.panel(cell, radius=14)
            x, width = cell.centre_x, cell.width - 12
            canvas.text(figure, x, cell.y + 30, 40, weight="Black", align="centre", width=width)
            canvas.text(caption, x, cell.y + 68, colour=THEME.muted, align="centre", width=width)
