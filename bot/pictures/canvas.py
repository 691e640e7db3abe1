"""The surface that every picture is drawn on. The package's docstring shows its use."""

from collections.abc import Callable, Hashable, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple, TypeVarTuple

from PIL import Image, ImageDraw

from bot.pictures import lettering, shapes
from bot.pictures.cache import Sprite, kept
from bot.pictures.lettering import SMALLEST, Line, Weight
from bot.pictures.png import Rows
from bot.pictures.shapes import Shape
from bot.pictures.swatch import Swatch, swatch_of
from bot.pictures.themes import WHITE, Colour, Theme

WIDTH = 800
Align = Literal["left", "centre", "right"]
Point = tuple[float, float]
_Args = TypeVarTuple("_Args")
_HALVES_LEFT = {"left": 0, "centre": 1, "right": 2}
_OVERSAMPLING = 4
_SMALL_PANEL = 12_000
"""Up to this many pixels a panel is one sprite. A larger one is four corners, so that it takes no memory."""


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    @classmethod
    def around(cls, x: int, y: int, width: int, height: int) -> "Box":
        return cls(x - width // 2, y - height // 2, width, height)

    @property
    def right(self) -> int:
        return self.x + self.width

    @property
    def bottom(self) -> int:
        return self.y + self.height

    @property
    def centre_x(self) -> int:
        return self.x + self.width // 2

    @property
    def centre_y(self) -> int:
        return self.y + self.height // 2

    @property
    def centre(self) -> tuple[int, int]:
        return self.centre_x, self.centre_y

    def inset(self, across: int, down: int | None = None) -> "Box":
        down = across if down is None else down
        return Box(self.x + across, self.y + down, self.width - 2 * across, self.height - 2 * down)

    def columns(self, count: int, gap: int = 12) -> list["Box"]:
        pitch = (self.width + gap) // max(1, count)
        return [Box(self.x + n * pitch, self.y, pitch - gap, self.height) for n in range(count)]

    def rows(self, count: int, gap: int = 12) -> list["Box"]:
        pitch = (self.height + gap) // max(1, count)
        return [Box(self.x, self.y + n * pitch, self.width, pitch - gap) for n in range(count)]


class Canvas:
    def __init__(self, theme: Theme, height: int, width: int = WIDTH, *, rows: Rows | None = None) -> None:
        self.theme = theme
        self.swatch = swatch_of(theme)
        self.box = Box(0, 0, width, height)
        self._rows = rows or Rows.blank(width, height, self.swatch.index(theme.back))
        self.image = self._rows.image(width, height)
        """Its values are indexes into the swatch."""
        # `Image.paste` spends three times as long on its arguments as on a small sprite's pixels.
        self._pixels: Any = self.image.im

    def png(self) -> bytes:
        return self._rows.png(self.swatch.rgb)

    def window(self, box: Box) -> "Canvas":
        """A canvas that draws on that part of this one, and nowhere else."""
        return Canvas(self.theme, box.height, box.width, rows=self._rows.starting_at(box.x, box.y))

    def fill(self, box: Box, colour: Colour) -> None:
        x, y, width, height = box
        self._pixels.paste(self.swatch.index(colour), (x, y, x + width, y + height))

    def panel(
        self,
        box: Box,
        fill: Colour | None = None,
        edge: Colour | None = None,
        radius: int = 16,
        line: int = 3,
    ) -> None:
        """A rounded rectangle, in the theme's panel colour unless told. Its edge is `line` thick."""
        x, y, width, height = box
        if width <= 0 or height <= 0:
            return
        fill, radius = fill or self.theme.panel, min(radius, width // 2, height // 2)
        look = (radius, fill, edge, line, self.swatch, self.behind(x + width // 2, y + height // 2))
        if width * height <= _SMALL_PANEL:
            self.paste(_panel(width, height, *look), x, y)
            return
        bend = max(radius, line)
        for strip in (Box(x + bend, y, width - 2 * bend, height), Box(x, y + bend, width, height - 2 * bend)):
            self.fill(strip, edge or fill)
        if edge:
            self.fill(box.inset(bend, line), fill)
            self.fill(box.inset(line, bend), fill)
        for right, low in ((0, 0), (1, 0), (0, 1), (1, 1)):
            left, top = x + right * (width - bend), y + low * (height - bend)
            self.paste(_corner(right, low, bend, *look), left, top)

    def disc(
        self, x: int, y: int, size: int, fill: Colour, edge: Colour | None = None, line: int = 3
    ) -> None:
        self.paste(
            _panel(size, size, size // 2, fill, edge, line, self.swatch, self.behind(x, y)),
            x - size // 2,
            y - size // 2,
        )

    def line(self, points: Sequence[Point], colour: Colour, width: int = 4) -> None:
        """Not smoothed, which a phone's scaling hides. It costs little, wherever its ends are."""
        self._pen.line(points, self.swatch.index(colour), width)

    def polygon(self, points: Sequence[Point], colour: Colour) -> None:
        """Not smoothed either. Use `shape` for anything that repeats."""
        self._pen.polygon(points, self.swatch.index(colour))

    def text(
        self,
        text: str,
        x: int,
        y: int,
        size: int = SMALLEST,
        colour: Colour = WHITE,
        *,
        weight: Weight = "Bold",
        align: Align = "left",
        width: int | None = None,
    ) -> int:
        """One line, made to fit `width`. Returns how wide it is, which is 0 if it cannot be drawn."""
        line = lettering.fit(text, size, weight, width)
        if line.text:
            x -= line.width * _HALVES_LEFT[align] // 2
            sprite = _line(line, colour, self.swatch, self.behind(x + line.width // 2, y))
            self.paste(sprite, x - lettering.margin(line.size), y - sprite.height // 2)
        return line.width

    def paragraph(
        self,
        text: str,
        box: Box,
        size: int = SMALLEST,
        colour: Colour = WHITE,
        *,
        weight: Weight = "Medium",
        align: Align = "centre",
    ) -> int:
        """As many lines as fit, 1.2 sizes apart and in the middle of the height. Returns their number."""
        pitch = size * 6 // 5
        lines = lettering.wrap(text, box.width, max(1, box.height // pitch), size, weight)
        x = box.x + box.width * _HALVES_LEFT[align] // 2
        top = box.centre_y - (len(lines) - 1) * pitch // 2
        for number, line in enumerate(lines):
            self.text(
                line, x, top + number * pitch, size, colour, weight=weight, align=align, width=box.width
            )
        return len(lines)

    def icon(
        self, emoji: str, x: int, y: int, size: int, *, faded: bool = False, fallback: str = shapes.UNKNOWN
    ) -> None:
        """Any emoji. The fallback stands in for one that Twemoji lacks, such as a server's own."""
        if code := shapes.emoji_code(emoji) or shapes.emoji_code(fallback):
            self.stamp(_icon(code, size, faded, self.swatch, self.behind(x, y)), x, y)

    def shape(self, shape: Shape, x: int, y: int, width: int, *, faded: bool = False) -> None:
        self.stamp(_shape(shape, width, faded, self.swatch, self.behind(x, y)), x, y)

    def part(self, box: Box, draw: Callable[["Canvas", *_Args], None], *args: *_Args) -> None:
        """Caches what `draw(canvas, *args)` puts on a canvas the size of the box.

        `draw` must be a module's function, and the arguments hashable. The part is opaque, and starts
        out in the colour at the box's top left corner.
        """
        x, y, width, height = box
        self.paste(_part(draw, args, width, height, self.theme, self.behind(x, y)), x, y)

    @cached_property
    def _pen(self) -> ImageDraw.ImageDraw:
        return ImageDraw.Draw(self.image)

    def behind(self, x: int, y: int) -> int:
        """The index of the colour there, or of the background outside the canvas."""
        if 0 <= x < self.box.width and 0 <= y < self.box.height:
            return int(self._pixels.getpixel((x, y)))
        return 0

    def paste(self, sprite: Sprite, left: int, top: int) -> None:
        corners = left, top, left + sprite.width, top + sprite.height
        self._pixels.paste(sprite.pixels, corners, *sprite.mask_pixels)

    def stamp(self, sprite: Sprite, x: int, y: int) -> None:
        self.paste(sprite, x - sprite.width // 2, y - sprite.height // 2)


@kept
def _panel(
    width: int,
    height: int,
    radius: int,
    fill: Colour,
    edge: Colour | None,
    line: int,
    swatch: Swatch,
    behind: int,
) -> Sprite:
    large = Image.new("RGBA", (width * _OVERSAMPLING, height * _OVERSAMPLING))
    corners = (0, 0, large.width - 1, large.height - 1)
    ImageDraw.Draw(large).rounded_rectangle(corners, radius * _OVERSAMPLING, fill, edge, line * _OVERSAMPLING)
    return swatch.sprite(large.reduce(_OVERSAMPLING), behind)


@kept
def _corner(
    right: int,
    low: int,
    bend: int,
    radius: int,
    fill: Colour,
    edge: Colour | None,
    line: int,
    swatch: Swatch,
    behind: int,
) -> Sprite:
    side = 2 * bend + 2
    whole = _panel(side, side, radius, fill, edge, line, swatch, behind)
    left, top = right * (side - bend), low * (side - bend)
    corners = (left, top, left + bend, top + bend)
    return Sprite(*(image.crop(corners) for image in whole.images))


@kept
def _line(line: Line, colour: Colour, swatch: Swatch, behind: int) -> Sprite:
    return swatch.inked(lettering.coverage(line), colour, behind)


@kept
def _icon(code: str, size: int, faded: bool, swatch: Swatch, behind: int) -> Sprite:
    picture = shapes.painted_emoji(code, size)
    return swatch.sprite(shapes.faded(picture) if faded else picture, behind)


@kept
def _shape(shape: Shape, width: int, faded: bool, swatch: Swatch, behind: int) -> Sprite:
    picture = painted(shape, width).image
    return swatch.sprite(shapes.faded(picture) if faded else picture, behind)


@kept
def painted(shape: Shape, width: int) -> Sprite:
    """Kept in full colour too, since a token stands on many backgrounds."""
    return Sprite(shape.painted(width))


@kept
def _part(
    draw: Callable[..., None], args: tuple[Hashable, ...], width: int, height: int, theme: Theme, behind: int
) -> Sprite:
    canvas = Canvas(theme, height, width)
    canvas.image.paste(behind, (0, 0, width, height))
    draw(canvas, *args)
    return Sprite(canvas.image)
