"""Straight lines between hex centres, in exact integer arithmetic.

Stretching the plane keeps lines straight, so a hex is drawn here with its centre at
(3 * column, depth) and its corners on whole numbers.
"""

from collections import defaultdict
from collections.abc import Callable
from functools import cache

from engine.core.hexes import Hex

_CORNERS = ((2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1))

Offset = tuple[int, int]


def first_blocker(start: Hex, end: Hex, blocks: Callable[[Hex], bool]) -> Hex | None:
    """The nearest hex strictly between two others that stops the line.

    A hex stops it when the line crosses its interior. Along a hexside both hexes must block, and
    the lower-numbered one is named. Touching a corner never counts.
    """
    for crossing in _crossings(end.column - start.column, end.depth - start.depth):
        for offset in crossing:
            if not blocks(start.shifted(*offset)):
                break
        else:
            return start.shifted(*crossing[0])
    return None


@cache
def _crossings(columns: int, half_rows: int) -> tuple[tuple[Offset, ...], ...]:
    """What the line to an offset passes, nearest first: single hexes, and pairs that share a hexside."""
    length = _along(columns, half_rows, (columns, half_rows))
    crossed: dict[frozenset[Offset], list[Offset]] = defaultdict(list)
    for column in range(min(0, columns) - 1, max(0, columns) + 2):
        for depth in range(min(0, half_rows) - 1, max(0, half_rows) + 2):
            if (column + depth) % 2 or not 0 < _along(columns, half_rows, (column, depth)) < length:
                continue
            corners = [(3 * column + x, depth + y) for x, y in _CORNERS]
            sides = [3 * columns * y - half_rows * x for x, y in corners]
            if min(sides) < 0 < max(sides):
                crossed[frozenset(corners)].append((column, depth))
            elif sides.count(0) == 2:
                hexside = frozenset(corner for corner, side in zip(corners, sides, strict=True) if not side)
                crossed[hexside].append((column, depth))
    ordered = sorted(crossed.values(), key=lambda crossing: _along(columns, half_rows, crossing[0]))
    return tuple(tuple(crossing) for crossing in ordered)


def _along(columns: int, half_rows: int, offset: Offset) -> int:
    """A dot product in true proportions: a column is as long as the root of three half rows."""
    return 3 * columns * offset[0] + half_rows * offset[1]
