"""Stages made of cards: an event's table of results, and Loot on a shelf or in the hold."""

from typing import NamedTuple

from bot.pictures import dice, lettering, widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import GOLD, GREEN, WHITE, Colour, light
from bot.pictures.warp_lancer import frame
from bot.pictures.warp_lancer.frame import INNER, MARGIN
from bot.pictures.warp_lancer.ships import THEME, Craft, silhouette

CARDS_IN_A_ROW = 4
_ROW, _ART, _CARD, _EMPTY, _STRIP, _NOTE = 72, 184, 268, 176, 50, 80


class Result(NamedTuple):
    low: int
    high: int
    text: str
    colour: Colour
    note: str
    """Its chance before the roll, and whether it can be had after it."""
    open: bool = True


class Encounter(NamedTuple):
    name: str
    icon: str
    colour: Colour
    results: tuple[Result, ...]
    roll: int | None = None

    @property
    def height(self) -> int:
        return max(4, len(self.results)) * (_ROW + 4) + 16

    def draw(self, canvas: Canvas, box: Box) -> None:
        card = Box(MARGIN, box.y, INNER, box.height)
        canvas.panel(card, THEME.tint(self.colour, 0.12), self.colour, 20)
        art = Box(card.x + 10, card.y + 10, _ART, card.height - 20)
        _art(canvas, art, self.name, self.icon, self.colour, self.roll)
        table = Box(art.right + 8, art.y, card.right - art.right - 18, art.height)
        for result, row in zip(self.results, table.rows(len(self.results), gap=4), strict=True):
            _result(canvas, row, result)


def _art(canvas: Canvas, box: Box, name: str, icon: str, colour: Colour, roll: int | None) -> None:
    widgets.rays(canvas, box._replace(height=box.height - 84), colour)
    canvas.icon(icon, box.centre_x, box.y + (box.height - 84) // 2, 140)
    if roll:
        canvas.text("Rolled", box.x + 8, box.bottom - 40)
        dice.d6(canvas, box.right - 46, box.bottom - 40, roll, 68)
    else:
        canvas.paragraph(name, Box(box.x, box.bottom - 76, box.width, 72), weight="Bold")


def _result(canvas: Canvas, box: Box, result: Result) -> None:
    x, y = box.x, box.centre_y
    canvas.panel(box, THEME.tint(result.colour) if result.open else THEME.well, radius=12)
    if result.low == result.high:
        dice.d6(canvas, x + 56, y, result.low, 40, faded=not result.open)
    else:
        dice.d6(canvas, x + 27, y, result.low, 40, faded=not result.open)
        canvas.fill(Box(x + 51, y - 2, 10, 4), THEME.muted)
        dice.d6(canvas, x + 85, y, result.high, 40, faded=not result.open)
    if " " in result.note:
        taken = _NOTE
        canvas.paragraph(
            result.note, Box(box.right - taken - 8, box.y, taken, box.height), colour=THEME.muted
        )
    else:
        taken = canvas.text(result.note, box.right - 10, y, 32, align="right")
    words = Box(x + 116, box.y, box.width - 134 - taken, box.height)
    ink = light(result.colour) if result.open else THEME.muted
    canvas.paragraph(result.text, words, colour=ink, weight="Bold", align="left")


class Ware(NamedTuple):
    name: str
    icon: str
    colour: Colour
    does: str
    crystals: int
    fits: str
    """An augment takes no Crystals, and names its system in their place."""
    tag: str
    tag_icon: str = ""
    picked: bool = False
    affordable: bool = True


class Shelf(NamedTuple):
    """The ship is seen beside the cards if they leave room for it."""

    sector: int
    craft: Craft
    wares: tuple[Ware, ...]
    strip: tuple[tuple[str, str], ...] = ()
    """Below the cards: icons with a few words each."""

    @property
    def height(self) -> int:
        rows = -(-len(self.wares) // CARDS_IN_A_ROW)
        return (rows * (_CARD + 8) or _EMPTY) + _STRIP * bool(self.strip)

    def draw(self, canvas: Canvas, box: Box) -> None:
        count, area = len(self.wares), Box(MARGIN, box.y, INNER, _CARD)
        if count < CARDS_IN_A_ROW - 1:
            view = box._replace(height=_CARD if count else _EMPTY - 8)
            frame.sky(canvas, view, self.sector)
            area = Box(area.right - count * 256 + 8, box.y, count * 256 - 8, _CARD)
            canvas.shape(silhouette(self.craft), area.x // 2 + 4, view.centre_y, 320 if count == 1 else 250)
        for number, ware in enumerate(self.wares):
            row, column = divmod(number, CARDS_IN_A_ROW)
            place = area.columns(min(count, CARDS_IN_A_ROW), gap=8)[column]
            _ware(canvas, place._replace(y=box.y + row * (_CARD + 8)), ware)
        if self.strip:
            canvas.part(Box(MARGIN, box.bottom - _STRIP, INNER, _STRIP - 4), _strip, self.strip)


def _ware(canvas: Canvas, box: Box, ware: Ware) -> None:
    colour, top = ware.colour, box.y
    canvas.panel(box, THEME.tint(colour, 0.12), WHITE if ware.picked else colour, 18, 6 if ware.picked else 3)
    art = Box(box.x + 9, top + 9, box.width - 18, 104)
    widgets.rays(canvas, art, colour, 11)
    canvas.icon(ware.icon, min(box.centre_x - 26, box.right - 136), top + 48, 64)
    if ware.fits:
        is_whole = lettering.width_of(f"on {ware.fits}") <= art.width + 20
        host = ware.fits if is_whole else ware.fits.split()[-1]
        canvas.text(f"on {host}", box.centre_x, top + 96, align="centre", width=art.width - 8)
    frame.crystals(canvas, box.centre_x, top + 98, ware.crystals, ware.crystals, art.width)
    ink = GREEN if ware.picked else GOLD if ware.affordable else THEME.muted
    widgets.badge(canvas, ware.tag, art.right - 3, top + 34, ink, icon=ware.tag_icon, align="right")
    canvas.paragraph(ware.name, Box(art.x, top + 118, art.width, 68), weight="Bold")
    canvas.paragraph(ware.does, Box(art.x, top + 190, art.width, 68), colour=light(colour))


def _strip(canvas: Canvas, entries: tuple[tuple[str, str], ...]) -> None:
    for (icon, text), box in zip(entries, canvas.box.columns(len(entries), gap=8), strict=True):
        canvas.panel(box, radius=12)
        canvas.icon(icon, box.x + 24, box.centre_y, 30)
        canvas.text(text, box.x + 46, box.centre_y, width=box.width - 52)
