"""Straight lines between hex centres, in exact integer arithmetic.

Stretching the plane keeps lines straight, so a hex is drawn here with its centre at
(3 * column, depth) and its corners on whole numbers.
"""

from array import array
from collections import defaultdict
from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import TypeVar

from engine.core.hexes import Hex

_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))

Offset = tuple[int, int]
T = TypeVar("T", bound=tuple[object, ...])


def first_blocker(start: Hex, end: Hex, blocks: Callable[[Hex], bool]) -> Hex | None:
    """The nearest hex strictly between two others that stops the line.

    A hex stops it when the line crosses its interior. Along a hexside both hexes must block, and
    the lower-numbered one is named. Touching a corner never counts.
    """
    for crossing in _crossings(end.column - start.column, end.depth - start.depth):
        for columns, half_rows in crossing:
            if not blocks(start.shifted(columns, half_rows)):
                break
        else:
            return start.shifted(*crossing[0])
    return None


def touched(start: Hex, end: Hex) -> tuple[Hex, ...]:
    """Every hex strictly between two others that the line crosses or runs along."""
    crossings = _crossings(end.column - start.column, end.depth - start.depth)
    return tuple(start.shifted(*offset) for crossing in crossings for offset in crossing)


class Marked:
    """Some hexes, to look for along many lines. It is several times quicker than trying all of `touched`."""

    def __init__(self, hexes: Iterable[Hex]) -> None:
        self._numbered = {_number(spot.column, spot.depth): spot for spot in hexes}

    def between(self, start: Hex, end: Hex) -> list[Hex]:
        found, column, depth = self._numbered, start.column, start.depth
        origin, steps = _number(column, depth), _numbered_line(end.column - column, end.depth - depth)
        return [found[origin + step] for step in steps if origin + step in found]


def sees_a_corner(start: Hex, end: Hex, blockers: Iterable[Hex]) -> bool:
    """Whether a line from one centre reaches just inside a corner of another hex, touching no blocker.

    The plane is drawn ten times as large, to stop a tenth short.
    """
    (column, _), depth = start, start.depth
    columns, half_rows = end.column - column, end.depth - depth
    offsets = [(spot.column - column, spot.depth - depth) for spot in blockers if spot not in (start, end)]
    # No such line strays by more than half a hex from the one between the centres.
    width = 2 * _half_width(columns, half_rows)
    near = [(x, y) for x, y in offsets if abs(3 * (columns * y - half_rows * x)) <= width]
    for x, y in _CORNERS:
        corner = 30 * columns + 9 * x, 10 * half_rows + 9 * y
        if not any(_meets(corner, offset) for offset in near):
            return True
    return False


def _number(column: int, depth: int) -> int:
    """A hex's number and an offset's add up to the number of the hex at that offset."""
    return 1024 * column + depth


@lru_cache(maxsize=1024)
def _numbered_line(columns: int, half_rows: int) -> "array[int]":
    return array(
        "i", [_number(*offset) for crossing in _crossings(columns, half_rows) for offset in crossing]
    )


@lru_cache(maxsize=4096)
def _shared(part: T) -> T:
    """One object for each offset or crossing, or cached lines would hold thousands of copies."""
    return part


def _meets(end: Offset, offset: Offset) -> bool:
    """A segment misses a hex only if some axis separates them: its own normal, or that of a hexside."""
    for a, b in ((-end[1], end[0]), (0, 1), (1, 1), (1, -1)):
        centre, radius = 30 * offset[0] * a + 10 * offset[1] * b, 10 * max(2 * abs(a), abs(a) + abs(b))
        reach = a * end[0] + b * end[1]
        if centre - radius > max(0, reach) or centre + radius < min(0, reach):
            return False
    return True


@lru_cache(maxsize=4096)
def _crossings(columns: int, half_rows: int) -> tuple[tuple[Offset, ...], ...]:
    """What the line to an offset passes, nearest first: single hexes, and pairs that share a hexside."""
    length = _along(columns, half_rows, (columns, half_rows))
    width = _half_width(columns, half_rows)
    crossed: dict[object, list[Offset]] = defaultdict(list)
    for column in range(min(0, columns) - 1, max(0, columns) + 2):
        for depth in _depths_near(columns, half_rows, column):
            aside = abs(3 * (columns * depth - half_rows * column))
            if aside > width or (column + depth) % 2:
                continue
            if not 0 < _along(columns, half_rows, (column, depth)) < length:
                continue
            if aside < width:
                crossed[column, depth].append((column, depth))
                continue
            corners = [(3 * column + x, depth + y) for x, y in _CORNERS]
            hexside = frozenset((x, y) for x, y in corners if 3 * columns * y == half_rows * x)
            if len(hexside) == 2:
                crossed[hexside].append((column, depth))
    ordered = sorted(crossed.values(), key=lambda crossing: _along(columns, half_rows, crossing[0]))
    return tuple(_shared(tuple(crossing)) for crossing in ordered)


def _half_width(columns: int, half_rows: int) -> int:
    """How far a hex reaches to either side of a line in that direction, as a cross product."""
    return max(2 * abs(half_rows), 3 * abs(columns) + abs(half_rows))


def _depths_near(columns: int, half_rows: int, column: int) -> range:
    """All at which a hex of that column could touch the line, and a few more."""
    least, most = min(0, half_rows), max(0, half_rows)
    if columns:
        ends = [half_rows * (column + side) // columns for side in (-1, 1)]
        least, most = max(least, min(ends)), min(most, max(ends) + 1)
    return range(least - 1, most + 2)


def _along(columns: int, half_rows: int, offset: Offset) -> int:
    """A dot product in true proportions: a column is as long as the root of three half rows."""
    return 3 * columns * offset[0] + half_rows * offset[1]
