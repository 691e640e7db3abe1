"""The ground of a hex map. Open ground is one repeating pattern, and every other hex is stamped on it."""

from dataclasses import dataclass, field
from typing import NamedTuple

from PIL import Image

from bot.pictures.cache import Sprite, kept
from bot.pictures.canvas import Canvas
from bot.pictures.framing import WINDOW, Pane, Scale
from bot.pictures.shapes import Shape
from bot.pictures.swatch import swatch_of
from bot.pictures.themes import BLACK, WHITE, Colour, Theme, mix
from engine.core.hexes import Hex

_SOLID = [0] * 128 + [255] * 128
WASH = 0.3
"""How strongly a wash colours a hex."""
STRIPE = 0.08
"""How much paler the open ground of even rows is. Rows zigzag, and this ties a hex to its row's number."""


@dataclass(frozen=True)
class Tile:
    """A kind of terrain. Its label must be its own, because that is all that its `repr` shows."""

    label: str
    fill: Colour = field(repr=False)
    pattern: str = field(default="", repr=False)
    """SVG, in which the hex is 100 high and about 150 wide."""
    side: Colour | None = field(default=None, repr=False)
    """With this, it is a raised block."""


class Layout(NamedTuple):
    """A map as it starts. Each character of a row stands for one of the tiles, of which the first is open."""

    theme: Theme
    rows: tuple[str, ...]
    marks: str
    tiles: tuple[Tile, ...]

    def __repr__(self) -> str:
        return f"Layout({self.theme.back}, {self.rows})"

    @property
    def size(self) -> Hex:
        return Hex(len(self.rows[0]), len(self.rows))

    def at(self, spot: Hex) -> Tile:
        return self.tiles[self.marks.index(self.rows[spot.row - 1][spot.column - 1])]


def shades(open_ground: Colour, *washes: Colour) -> tuple[Colour, ...]:
    """The colours that open ground takes, for a theme's extras."""
    plain = (open_ground, mix(open_ground, WHITE, STRIPE))
    edges = (mix(colour, _edge(colour), share) for colour in plain for share in (0.5, 1))
    return (*plain, *edges, *(mix(colour, wash, WASH) for colour in plain for wash in washes))


def _edge(fill: Colour) -> Colour:
    """A dark hex needs a darker line than a pale one does."""
    return mix(fill, BLACK, 0.26 if max(bytes.fromhex(fill[1:])) > 0x60 else 0.7)


def draw_ground(canvas: Canvas, layout: Layout, pane: Pane) -> None:
    """A pane that holds its whole map is the same at every table, so only that kind is kept."""
    width, height = pane.scale.extent(layout.size)
    if pane.box == WINDOW and width <= WINDOW.width + 4 and height <= WINDOW.height:
        canvas.part(canvas.box, _ground, layout, pane)
    else:
        _ground(canvas, layout, pane)


def _ground(canvas: Canvas, layout: Layout, pane: Pane) -> None:
    theme, scale, (last_column, last_row) = layout.theme, pane.scale, layout.size
    pattern = _pattern(layout.tiles[0], scale, theme)
    for y in range(-(pane.top % pattern.height), pane.box.height, pattern.height):
        for x in range(-(pane.left % pattern.width), pane.box.width, pattern.width):
            canvas.paste(pattern, x, y)
    sprites: dict[str, Sprite] = {}
    tiles, open_ground = dict(zip(layout.marks, layout.tiles, strict=True)), layout.marks[0]
    columns = [(column, *pane.place(Hex(column, 0))) for column in pane.columns]
    for row in pane.rows:
        marks, down = layout.rows[row - 1] if 0 < row <= last_row else "", row * scale.row
        for column, x, y in columns:
            mark = marks[column - 1] if marks and 0 < column <= last_column else ""
            if mark != open_ground:
                if mark not in sprites:
                    sprites[mark] = (
                        hex_sprite(tiles[mark], None, False, scale, theme) if mark else _void(scale, theme)
                    )
                canvas.stamp(sprites[mark], x, y + down)


@kept
def _pattern(tile: Tile, scale: Scale, theme: Theme) -> Sprite:
    columns, rows = 6, 4
    canvas = Canvas(theme, rows * scale.row, columns * scale.column)
    for row in range(rows + 2):
        sprite = hex_sprite(tile, None, row % 2 == 0, scale, theme)
        for column in range(columns + 2):
            canvas.stamp(sprite, *scale.centre(Hex(column, row)))
    return Sprite(canvas.image)


@kept
def hex_sprite(tile: Tile, wash: Colour | None, striped: bool, scale: Scale, theme: Theme) -> Sprite:
    picture = _painted(tile, scale).image
    for colour, strength in ((WHITE if striped else None, STRIPE), (wash, WASH)):
        if colour:
            tinted = Image.blend(picture, Image.new("RGBA", picture.size, colour), strength)
            tinted.putalpha(picture.getchannel("A"))
            picture = tinted
    # Hexes meet edge to edge, so there is no background to smooth them against.
    return Sprite(swatch_of(theme).reduce(picture.convert("RGB")), picture.getchannel("A").point(_SOLID, "1"))


@kept
def _void(scale: Scale, theme: Theme) -> Sprite:
    """What covers the pattern beyond the edge of the map."""
    svg = f'<path d="{outline(scale, -0.5)}" fill="{theme.back}"/>'
    return swatch_of(theme).sprite(_in_pixels(svg, scale), 0)


@kept
def _painted(tile: Tile, scale: Scale) -> Sprite:
    path = outline(scale, 1 if scale.holds_tokens else 0.5)
    top = (
        f'<path d="{path}" fill="{tile.fill}" transform="translate(0 {-scale.row * 0.26})"/>'
        if tile.side
        else ""
    )
    svg = (
        f'<path d="{outline(scale, -0.5)}" fill="{_edge(tile.side or tile.fill)}"/>'
        f'<clipPath id="hex"><path d="{path}"/></clipPath><g clip-path="url(#hex)">'
        f'<rect x="-99" y="-99" width="198" height="198" fill="{tile.side or tile.fill}"/>{top}'
        f'<g transform="scale({scale.row / 100})">{tile.pattern}</g></g>'
    )
    return Sprite(_in_pixels(svg, scale))


def _in_pixels(svg: str, scale: Scale) -> Image.Image:
    width = 2 * scale.radius + 4
    return Shape(svg, width, scale.row + 2).painted(width)


def outline(scale: Scale, inset: float, x: float = 0, y: float = 0) -> str:
    """A hex as an SVG path, in pixels."""
    far, near, high = (
        scale.column * 2 / 3 - inset * 1.3,
        scale.column / 3 - inset * 0.5,
        scale.half_row - inset,
    )
    return f"M{x - far} {y}L{x - near} {y - high}H{x + near}L{x + far} {y}L{x + near} {y + high}H{x - near}Z"
