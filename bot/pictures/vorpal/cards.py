"""A card, face up. It is drawn once, and only a monster's hearts are added to it."""

from typing import NamedTuple

from bot.pictures import lettering, widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import GOLD, RED, VORPAL, Colour, light

CARD = Box(16, 16, 376, 480)
_NAME = Box(16, 10, CARD.width - 32, 100)
_PORTRAIT = Box(16, 110, CARD.width - 32, 200)
_HEARTS = Box(CARD.x + 50, CARD.y + 314, 276, 46)
_LARGE_NAME = 36
PORTRAIT_ICON = 172


class Face(NamedTuple):
    kind: str
    """It stands in for a name that the fonts cannot draw."""
    name: str
    icon: str
    colour: Colour
    note: str = ""
    points: int | None = None
    health: int = 0
    """Only a monster has any."""
    defense: int = 0


class Wounds(NamedTuple):
    """What changes on a monster's card during a fight."""

    health: int
    lost: int
    fight: str


def draw_card(canvas: Canvas, face: Face, wounds: Wounds | None) -> None:
    canvas.part(CARD, _card, face, wounds.fight if wounds else "")
    if wounds:
        canvas.part(_HEARTS, _hearts, wounds.health, face.health, wounds.lost)


def _card(canvas: Canvas, face: Face, fight: str) -> None:
    middle, ink = canvas.box.centre_x, light(face.colour)
    canvas.panel(canvas.box, VORPAL.tint(face.colour, 0.12), face.colour, radius=24, line=5)
    name = face.name if lettering.can_draw(face.name) else face.kind
    is_short = len(lettering.wrap(name, _NAME.width, 3, _LARGE_NAME, "Black")) < 3
    canvas.paragraph(name, _NAME, _LARGE_NAME if is_short else lettering.SMALLEST, weight="Black")
    widgets.rays(canvas, _PORTRAIT, face.colour)
    canvas.icon(face.icon, middle, _PORTRAIT.centre_y, PORTRAIT_ICON)
    if face.points is not None:
        x, y = _PORTRAIT.right - 6, _PORTRAIT.bottom - 27
        widgets.badge(canvas, str(face.points), x, y, GOLD, icon="⭐", align="right")
    if not fight:
        canvas.text(face.kind.upper(), middle, 338, colour=ink, weight="Black", align="centre")
        canvas.paragraph(face.note, Box(16, 358, _NAME.width, 110), 30, weight="Bold")
        return
    for box, icon, score in (
        (Box(16, 364, 208, 54), "⚔️", fight),
        (Box(234, 364, 126, 54), "🛡️", face.defense),
    ):
        canvas.panel(box, VORPAL.well, radius=14)
        canvas.icon(icon, box.x + 32, box.centre_y, 40)
        x, room = box.centre_x + 24, box.width - 68
        canvas.text(str(score), x, box.centre_y, 36, weight="Black", align="centre", width=room)
    note, colour = (face.note, GOLD) if face.note else (face.kind.upper(), ink)
    canvas.text(note, middle, 446, colour=colour, align="centre", width=_NAME.width)


def _hearts(canvas: Canvas, left: int, most: int, lost: int) -> None:
    x, y = canvas.box.centre
    widgets.pips(canvas, x, y, left, most, RED, 46, outline=widgets.HEART, lost=lost, align="centre")
