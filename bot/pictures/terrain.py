"""The numbered hexes of a map. A map is drawn once per scale, and changed hexes are stamped over it."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.art import Art, Polygon, Shape, Sprite, font, paint, regular
from bot.pictures.palette import Colour, to_palette
from engine.core.hexes import Hex


@dataclass(frozen=True, eq=False)
class Tile(Art):
    """A kind of terrain. Its pattern keeps clear of the top, where the number goes in `ink`."""

    ink: Colour = field(default=Colour.NIGHT, repr=False)

    @classmethod
    def make(cls, label: str, fill: Colour, edge: Colour, ink: Colour, *pattern: Shape) -> "Tile":
        return cls(label, (Polygon(regular(6, 1), fill, edge, 0.05), *pattern), ink)


@dataclass(frozen=True, eq=False)
class Layout:
    """A map as it starts, row by row. Like `Art`, it is cached by identity."""

    name: str
    rows: tuple[tuple[Tile, ...], ...] = field(repr=False)

    @property
    def size(self) -> Hex:
        return Hex(len(self.rows[0]), len(self.rows))


class Scale(NamedTuple):
    """Whole-pixel hexes. The radius is even, so that columns fall on pixels too."""

    radius: int
    number_size: int = 0

    @property
    def column_width(self) -> int:
        return self.radius * 3 // 2

    @property
    def half_height(self) -> int:
        return int(self.radius * 0.8667)

    def centre(self, spot: Hex) -> tuple[int, int]:
        return self.radius + (spot.column - 1) * self.column_width, (spot.depth - 1) * self.half_height

    def extent(self, size: Hex) -> tuple[int, int]:
        return size.column * self.column_width + self.radius // 2, (2 * size.row + 1) * self.half_height


@lru_cache(maxsize=16)
def backdrop(layout: Layout, scale: Scale) -> Image.Image:
    picture = Image.new("RGB", scale.extent(layout.size), Colour.NIGHT.value)
    for row, tiles in enumerate(layout.rows, 1):
        for column, tile in enumerate(tiles, 1):
            x, y = scale.centre(Hex(column, row))
            art = _numbered(tile, Hex(column, row), scale)
            picture.paste(art, (x - art.width // 2, y - art.height // 2), art)
    return to_palette(picture)


@lru_cache(maxsize=1024)
def patch(tile: Tile, spot: Hex, scale: Scale) -> Sprite:
    return Sprite.of(_numbered(tile, spot, scale))


def _numbered(tile: Tile, spot: Hex, scale: Scale) -> Image.Image:
    art = _painted(tile, scale.radius).copy()
    if scale.number_size:
        at = (art.width / 2, art.height / 2 - 0.32 * scale.radius)
        ImageDraw.Draw(art).text(at, str(spot), tile.ink.value, font(scale.number_size, "Medium"), "mm")
    return art


@lru_cache(maxsize=128)
def _painted(tile: Tile, radius: int) -> Image.Image:
    return paint(tile.shapes, radius)
