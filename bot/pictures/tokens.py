"""The pieces on a map: a silhouette on its side's plate, with a letter and a health bar."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures import lettering
from bot.pictures.cache import Sprite, kept
from bot.pictures.canvas import Box, Canvas, painted
from bot.pictures.framing import Scale
from bot.pictures.shapes import Shape
from bot.pictures.swatch import Swatch
from bot.pictures.terrain import outline
from bot.pictures.themes import BLACK, GOLD, GREEN, ORANGE, WHITE, Colour, light, mix
from engine.core.hexes import Hex

ROUND = "M-44 0a44 44 0 1 0 88 0a44 44 0 1 0-88 0Z"
SQUARE = "M-32-43H32Q43-43 43-32V32Q43 43 32 43H-32Q-43 43-43 32V-32Q-43-43-32-43Z"
DIAMOND = "M-8-45H8L45-8V8L8 45H-8L-45 8V-8Z"
TRIANGLE = "M-45-42H45V-26L8 45H-8L-45-26Z"
_MASTER = 88
SMALLEST_FIGURE = 48
"""A smaller token has room only for its letter."""


@dataclass(frozen=True)
class Figure:
    """SVG in a box of 100. Its label must be its own, because that is all that its `repr` shows."""

    label: str
    svg: str = field(repr=False)


def silhouette(label: str, half: str, lights: str = "", front: str = "", dark: str = "") -> Figure:
    """From paths: the right `half` of a body, its `dark` parts and `lights`, and what is in `front`."""
    side = f'<path d="{half}"/>'
    details = f'<path d="{dark or "M0 0"}" fill="{BLACK}"/><path d="{lights or "M0 0"}" fill="{GOLD}"/>'
    body, details = (f'{svg}<g transform="scale(-1 1)">{svg}</g>' for svg in (side, details))
    held = f'<path d="{front}" stroke="{BLACK}" stroke-width="6" paint-order="stroke"/>' if front else ""
    outlined = (
        f'<g stroke="{BLACK}" stroke-width="6">{body}</g><g stroke="{WHITE}" stroke-width=".6">{body}</g>'
    )
    return Figure(label, f'<g fill="{WHITE}">{outlined}{details}{held}</g>')


class Token(NamedTuple):
    spaces: tuple[Hex, ...]
    figure: Figure
    colour: Colour
    plate: str = ""
    """An outline, which tells the sides apart without their colours. An object has none."""
    letter: str = ""
    label: str = ""
    """It goes beside the token, where there is room."""
    health: tuple[int, int] | None = None
    active: bool = False
    hollow: bool = False
    small: bool = False


def draw(canvas: Canvas, token: Token, box: Box) -> None:
    """Nothing is drawn outside the box, so tokens whose boxes are apart never cover each other."""
    size, has_figure = box.width, box.width >= SMALLEST_FIGURE or not token.letter
    plate = token.plate if len(token.spaces) == 1 else ""
    figure = token.figure if has_figure else None
    canvas.stamp(
        _face(figure, plate, token.colour, token.active, token.hollow, size, canvas.swatch), *box.centre
    )
    bar = Box(box.x + 2, box.bottom - 10, size - 4, 10)
    if not has_figure:
        canvas.text(
            token.letter, box.centre_x, box.centre_y - 3, weight="Black", align="centre", width=size - 6
        )
    elif token.letter:
        width = min(size - 18, lettering.width_of(token.letter, weight="Black") + 6)
        tag = Box(box.right - width, box.bottom - 26, width, 26)
        canvas.paste(_tag(token.letter, width, token.active, canvas.swatch), tag.x, tag.y)
        bar = bar._replace(width=size - width)
    if token.health:
        now, most = token.health
        canvas.fill(bar, BLACK)
        left = -(-(bar.width - 4) * max(0, min(now, most)) // most)
        canvas.fill(Box(bar.x + 2, bar.y + 2, left, 6), GREEN if 2 * now > most else ORANGE)


@kept
def _tag(letter: str, width: int, active: bool, swatch: Swatch) -> Sprite:
    fill, ink = (GOLD, BLACK) if active else (BLACK, WHITE)
    picture = Image.new("RGBA", (width, 26))
    ImageDraw.Draw(picture).rounded_rectangle((0, 0, width - 1, 25), 6, fill)
    letters = lettering.coverage(lettering.fit(letter, weight="Black", width=width - 2))
    picture.paste(ink, ((width - letters.width) // 2, 13 - letters.height // 2), letters)
    return swatch.sprite(picture, swatch.index(BLACK))


@kept
def _face(
    figure: Figure | None, plate: str, colour: Colour, active: bool, hollow: bool, size: int, swatch: Swatch
) -> Sprite:
    svg = figure.svg if figure else ""
    if hollow:
        svg = f'<g opacity=".5">{svg}</g>'
    if plate:
        ring = f'<path d="{plate}" fill="none" stroke="{GOLD}" stroke-width="8"/>' if active else ""
        svg = _plate(plate, colour, active, hollow, 5) + ring + f'<g transform="scale(.9)">{svg}</g>'
    return swatch.sprite(_sized(svg, size), swatch.index(BLACK))


def _sized(svg: str, size: int) -> Image.Image:
    """A token changes size as its neighbours come and go, and shrinking is far quicker than drawing."""
    if size > _MASTER:
        return Shape(svg).painted(size)
    return painted(Shape(svg), _MASTER).image.resize((size, size), Image.Resampling.HAMMING)


def _plate(path: str, colour: Colour, active: bool, hollow: bool, line: float) -> str:
    """The fill comes last, so a path of several hexes has one outline."""
    dashes = f'stroke-dasharray="{line * 2} {line * 3}"' if hollow else ""
    return (
        f'<path d="{path}" stroke="{BLACK}" stroke-width="{line * 2.4}"/>'
        f'<path d="{path}" stroke="{GOLD if active else light(colour)}"'
        f' stroke-width="{line * 1.5}" {dashes}/>'
        f'<path d="{path}" fill="{mix(colour, BLACK, 0.8) if hollow else colour}"/>'
    )


def draw_base(canvas: Canvas, token: Token, scale: Scale, x: int, y: int) -> None:
    """One plate under all the hexes of a large token, whose first hex is at that point."""
    first_x, first_y = scale.centre(token.spaces[0])
    offsets = tuple((x - first_x, y - first_y) for x, y in map(scale.centre, token.spaces))
    canvas.stamp(_base(offsets, scale, token.colour, token.active, token.hollow, canvas.swatch), x, y)


@kept
def _base(
    offsets: tuple[tuple[int, int], ...],
    scale: Scale,
    colour: Colour,
    active: bool,
    hollow: bool,
    swatch: Swatch,
) -> Sprite:
    path = "".join(outline(scale, -0.4, x, y) for x, y in offsets)
    width = 2 * (max(abs(x) for x, _ in offsets) + scale.radius + 6)
    height = 2 * (max(abs(y) for _, y in offsets) + scale.half_row + 6)
    shape = Shape(_plate(path, colour, active, hollow, 4), width, height)
    return swatch.sprite(shape.painted(width), swatch.index(BLACK))


@kept
def marker(figure: Figure, size: int, swatch: Swatch) -> Sprite:
    return swatch.sprite(Shape(figure.svg).painted(size), 0)
