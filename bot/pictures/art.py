"""Small drawings described as shapes. The unit is a hex's radius, and (0, 0) is its centre."""

import math
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.lettering import font
from bot.pictures.palette import Colour, to_palette

Point = tuple[float, float]
_OVERSAMPLING = 4


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour | None
    outline: Colour | None = None
    width: float = 0.07


class Stroke(NamedTuple):
    points: tuple[Point, ...]
    colour: Colour
    width: float = 0.07


class Letters(NamedTuple):
    text: str
    colour: Colour
    size: float
    at: Point = (0, 0)


Shape = Polygon | Stroke | Letters


@dataclass(frozen=True, eq=False)
class Art:
    """Make each one once: it is cached by identity, and known to the legend by its label."""

    label: str
    shapes: tuple[Shape, ...] = field(repr=False)
    key: str = field(default="", kw_only=True)
    """Tells apart those that have no label."""


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image

    def stamp(self, canvas: Image.Image, x: int, y: int) -> None:
        canvas.paste(self.image, (x - self.image.width // 2, y - self.image.height // 2), self.mask)


def regular(sides: int, radius: float, at: Point = (0, 0), turn: float = 0) -> tuple[Point, ...]:
    """A regular polygon with a corner to the right, before `turn` degrees clockwise."""
    angles = (math.radians(turn + 360 * corner / sides) for corner in range(sides))
    return tuple((at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)) for angle in angles)


def circle(radius: float, at: Point = (0, 0)) -> tuple[Point, ...]:
    return regular(40, radius, at)


def paint(shapes: tuple[Shape, ...], radius: int) -> Image.Image:
    """The shapes with smooth edges, on a transparent square."""
    below = next((number for number, shape in enumerate(shapes) if isinstance(shape, Letters)), 0)
    picture = _backing(shapes[:below], radius).copy() if below else _sheet(radius)
    return _drawn(picture, shapes[below:], radius).reduce(_OVERSAMPLING)


@lru_cache(maxsize=16)
def _backing(shapes: tuple[Shape, ...], radius: int) -> Image.Image:
    """What lies under the letters. Dozens of tokens share it, and it takes most of their time."""
    return _drawn(_sheet(radius), shapes, radius)


def _sheet(radius: int) -> Image.Image:
    return Image.new("RGBA", ((2 * radius + 2) * _OVERSAMPLING,) * 2)


def _drawn(picture: Image.Image, shapes: tuple[Shape, ...], radius: int) -> Image.Image:
    pen, unit = ImageDraw.Draw(picture), radius * _OVERSAMPLING

    def place(*points: Point) -> list[Point]:
        return [(picture.width / 2 + x * unit, picture.height / 2 + y * unit) for x, y in points]

    for shape in shapes:
        match shape:
            case Polygon(points, fill, outline, width):
                if fill:
                    pen.polygon(place(*points), fill.value)
                if outline:
                    pen.line(place(*points, *points[:2]), outline.value, round(width * unit), "curve")
            case Stroke(points, colour, width):
                pen.line(place(*points), colour.value, round(width * unit), "curve")
            case Letters(text, colour, size, at):
                pen.text(place(at)[0], text, colour.value, font(round(size * unit)), "mm")
    return picture


@lru_cache(maxsize=160)
def painted(art: Art, radius: int) -> Image.Image:
    return paint(art.shapes, radius)


def blend(picture: Image.Image, art: Art, radius: int, x: float, y: float) -> None:
    """Onto an RGB picture, where edges stay smooth. A `Sprite` is for a palette image."""
    image = painted(art, radius)
    picture.paste(image, (round(x - image.width / 2), round(y - image.height / 2)), image)


@lru_cache(maxsize=384)
def sprite(art: Art, radius: int) -> Sprite:
    picture = paint(art.shapes, radius)
    return Sprite(to_palette(picture), picture.getchannel("A").point([0] * 128 + [255] * 128, "1"))
