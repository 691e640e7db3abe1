"""Regular polygons, and a named marker made of them."""

import math
from typing import NamedTuple

from bot.pictures.palette import Colour

Point = tuple[float, float]


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour | None
    outline: Colour | None = None


class Art(NamedTuple):
    label: str
    shapes: tuple[Polygon, ...]


def regular(sides: int, radius: float, at: Point = (0, 0), turn: float = 0) -> tuple[Point, ...]:
    """A regular polygon with a corner to the right, before `turn` degrees clockwise."""
    angles = (math.radians(turn + 360 * corner / sides) for corner in range(sides))
    return tuple((at[0] + radius * math.cos(angle), at[1] + radius * math.sin(angle)) for angle in angles)
