"""The camera: which part of a map to show, and how large.

A map is seen at a slant, as on a table, so hexes are wider than high and a wide picture holds more rows.
"""

from collections.abc import Sequence
from typing import NamedTuple

from bot.pictures.canvas import Box
from engine.core.hexes import Hex


class Scale(NamedTuple):
    """In whole pixels, so that every hex of a kind is the same sprite."""

    column: int
    half_row: int

    @property
    def row(self) -> int:
        return 2 * self.half_row

    @property
    def radius(self) -> int:
        return self.column * 2 // 3

    @property
    def holds_tokens(self) -> bool:
        """Further out, a token that could be read would hide the hexes around it."""
        return self.column >= STANDARD.column

    def centre(self, spot: Hex) -> tuple[int, int]:
        return self.radius + (spot.column - 1) * self.column, (spot.depth - 1) * self.half_row

    def extent(self, size: Hex) -> tuple[int, int]:
        return (size.column - 1) * self.column + 2 * self.radius, (2 * size.row + 1) * self.half_row


STANDARD = Scale(44, 19)
CLOSE = Scale(54, 23)
SCALES = (Scale(84, 36), Scale(66, 28), CLOSE, STANDARD, Scale(36, 15), Scale(30, 12), Scale(26, 9))
WINDOW = Box(40, 36, 760, 514)
"""Where the map goes. The rulers are above it and to its left."""


class Pane(NamedTuple):
    """A `box` of the picture, which shows the map from the point (`left`, `top`) on."""

    scale: Scale
    box: Box
    left: int
    top: int

    def place(self, spot: Hex) -> tuple[int, int]:
        """From the corner of the box."""
        (column, row), ((across, down), _, left, top) = spot, self
        return across * 2 // 3 + (column - 1) * across - left, (2 * row - column % 2) * down - top

    def shows(self, spot: Hex) -> bool:
        x, y = self.place(spot)
        return 0 <= x < self.box.width and 0 <= y < self.box.height

    @property
    def columns(self) -> range:
        """Those that reach into the box, whether or not the map has them."""
        return range(self.left // self.scale.column, (self.left + self.box.width) // self.scale.column + 2)

    @property
    def rows(self) -> range:
        return range(self.top // self.scale.row, (self.top + self.box.height) // self.scale.row + 2)


def whole(size: Hex) -> Pane:
    """The picture grows to hold the map."""
    width, height = STANDARD.extent(size)
    box = WINDOW._replace(width=max(width, WINDOW.width), height=height)
    return Pane(STANDARD, box, (width - box.width) // 2, 0)


def frame(size: Hex, essential: Sequence[Hex], wanted: Sequence[Hex] = ()) -> Pane:
    """As close as shows every `essential` hex with its neighbours, and the `wanted` if tokens stay large."""
    everything = _corners([*essential, *wanted])
    least = _corners(essential) if wanted else everything
    choices = [(everything, scale) for scale in SCALES if scale.holds_tokens] + [(least, s) for s in SCALES]
    for (first, shallowest, last, deepest), scale in choices:
        width, height = scale.extent(size)
        left, right = max(0, (first - 2) * scale.column), min(width, last * scale.column + 2 * scale.radius)
        top, bottom = max(0, (shallowest - 4) * scale.half_row), min(height, (deepest + 2) * scale.half_row)
        if right - left <= WINDOW.width + 4 and bottom - top <= WINDOW.height:
            break
    return Pane(
        scale, WINDOW, _start(left, right, WINDOW.width, width), _start(top, bottom, WINDOW.height, height)
    )


def close_up(size: Hex, spot: Hex, box: Box) -> Pane:
    (x, y), (width, height) = CLOSE.centre(spot), CLOSE.extent(size)
    return Pane(CLOSE, box, _start(x, x, box.width, width), _start(y, y, box.height, height))


def _corners(spots: Sequence[Hex]) -> tuple[int, int, int, int]:
    columns, depths = [spot.column for spot in spots], [spot.depth for spot in spots]
    return min(columns), min(depths), max(columns), max(depths)


def _start(low: int, high: int, window: int, extent: int) -> int:
    """Centred on what must be seen, then slid back onto the map."""
    if extent <= window + 4:
        return (extent - window) // 2
    return max(0, min((low + high - window) // 2, extent - window))
