"""The picture of an ending: the winners, over a chart of what each warrior's sheet hid."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures import tokens, widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.themes import GOLD, GREEN, SKY, WHITE, Colour
from bot.pictures.tokens import Token
from bot.screens.ultra_warrior import art

_MARGIN, _BANNER, _CARD, _KEY = 12, 250, 216, 42
_PORTRAIT = 190


class Panel(NamedTuple):
    title: str
    values: tuple[tuple[int | None, ...], ...]
    """For each fighter, for each turn."""
    bars: bool = False


class Fighter(NamedTuple):
    token: Token
    name: str
    species: str
    fate: str
    won: bool


@dataclass(frozen=True)
class Poster:
    headline: str
    caption: str
    fighters: tuple[Fighter, ...]
    panels: tuple[Panel, ...]
    """Energy first and the suit last, each with a value for the start and for every turn."""
    note: str = ""

    def png(self) -> bytes:
        keys = ["The bars show each secret sheet, turn by turn", *filter(None, [self.note])]
        foot = _BANNER + 2 * _MARGIN + _CARD * len(self.fighters)
        canvas = Canvas(art.THEME, foot + _KEY * len(keys))
        self._banner(canvas, Box(_MARGIN, _MARGIN, WIDTH - 2 * _MARGIN, _BANNER))
        order = sorted(range(len(self.fighters)), key=lambda number: not self.fighters[number].won)
        for place, number in enumerate(order):
            top = _BANNER + 2 * _MARGIN + place * _CARD
            self._card(canvas, Box(_MARGIN, top, WIDTH - 2 * _MARGIN, _CARD - _MARGIN), number)
        for number, key in enumerate(keys):
            canvas.text(key, WIDTH // 2, foot + 14 + number * _KEY, colour=canvas.theme.muted, align="centre")
        return canvas.png()

    def _banner(self, canvas: Canvas, box: Box) -> None:
        winner = next((fighter.token for fighter in self.fighters if fighter.won), None)
        stage = box._replace(width=_BANNER)
        canvas.panel(box, canvas.theme.well)
        widgets.rays(canvas, stage, GOLD if winner else SKY)
        if winner:
            tokens.draw(canvas, winner, Box.around(*stage.centre, _PORTRAIT, _PORTRAIT))
        else:
            canvas.icon("⚔️", *stage.centre, 150)
        width = box.width - stage.width - 40
        x = stage.right + 20 + width // 2
        canvas.icon("🏆" if winner else "🏁", x, box.y + 56, 72)
        colour = GOLD if winner else WHITE
        canvas.text(self.headline, x, box.y + 140, 64, colour, weight="Black", align="centre", width=width)
        canvas.text(self.caption, x, box.y + 206, 32, canvas.theme.muted, align="centre", width=width)

    def _card(self, canvas: Canvas, box: Box, number: int) -> None:
        fighter, muted = self.fighters[number], canvas.theme.muted
        canvas.panel(box, edge=GOLD if fighter.won else None)
        tokens.draw(canvas, fighter.token, Box(box.x + 14, box.y + 10, 56, 56))
        x, y, right = box.x + 84, box.y + 38, box.right - 18
        right -= canvas.text(fighter.fate, right, y, 30, GOLD if fighter.won else muted, align="right") + 16
        canvas.text(fighter.name + fighter.species, x, y, 36, weight="Black", width=right - x)
        charts = Box(box.x + 18, box.y + 76, box.width - 36, box.height - 92).columns(len(self.panels), 26)
        for panel, place in zip(self.panels, charts, strict=True):
            values = panel.values[number]
            known = [value for value in values if value is not None]
            most = max((value or 0 for series in panel.values for value in series), default=0)
            if panel.bars:
                _chart(canvas, place, "Top shield", max(known, default=0), values[1:], most, SKY)
            elif panel is self.panels[0]:
                _chart(canvas, place, "Energy left", known[-1], values, most, GOLD)
            else:
                _chart(canvas, place, "Suit left", known[-1], values, most, GREEN)


def _chart(
    canvas: Canvas,
    box: Box,
    label: str,
    figure: int,
    values: tuple[int | None, ...],
    most: int,
    colour: Colour,
) -> None:
    """A figure over a bar for each turn. A turn with no note has no bar."""
    taken = canvas.text(str(figure), box.right, box.y + 14, 36, colour, weight="Black", align="right")
    canvas.text(label, box.x, box.y + 16, colour=canvas.theme.muted, width=box.width - taken - 8)
    top, pitch = box.y + 42, box.width / len(values)
    for column, value in enumerate(values):
        if value is not None:
            x, width = box.x + round(column * pitch), max(2, round(pitch) - (4 if pitch > 12 else 1))
            height = -(-(box.bottom - top) * value // max(1, most))
            canvas.fill(Box(x, top, width, box.bottom - top), canvas.theme.well)
            canvas.fill(Box(x, box.bottom - height, width, height), colour)
