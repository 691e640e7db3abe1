"""The hexes of a Line, a Cone, a Blast and a Burst."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache

from engine.core.hexes import Hex
from engine.core.lines import Offset
from engine.lancer.content.weapons import Area, Shape
from engine.lancer.units import gap


@dataclass(frozen=True)
class Pattern:
    """It is asked about one hex at a time, because a large one has many more hexes than the map."""

    area: Area
    source: tuple[Hex, ...]
    aim: Hex

    @cached_property
    def _bearing(self) -> Offset:
        return _offset(self.source[0], self.aim)

    def __contains__(self, spot: Hex) -> bool:
        shape, size = self.area.shape, self.area.size
        if shape is Shape.BLAST:
            return self.aim.distance(spot) <= size
        if shape is Shape.BURST:
            return 0 < gap(self.source, (spot,)) <= size
        (origin,) = self.source
        distance = origin.distance(spot)
        if not 0 < distance <= size:
            return False
        nearest = _by_bearing(self._bearing, distance)
        return _offset(origin, spot) in (nearest if shape is Shape.CONE else nearest[:1])


def covered(area: Area, source: tuple[Hex, ...], aim: Hex) -> Pattern:
    """`source` is the user's spaces or, for a Burst, the spaces that it surrounds."""
    is_pointed = area.shape in (Shape.LINE, Shape.CONE)
    return Pattern(area, (min(source, key=aim.distance),) if is_pointed else source, aim)


def ray(start: Hex, through: Hex, length: int) -> Iterator[Hex]:
    """A straight line of hexes that leaves `start`, nearest first."""
    aim = _offset(start, through)
    return (start.shifted(*_by_bearing(aim, distance)[0]) for distance in range(1, length + 1))


def opposite(start: Hex, spot: Hex) -> Hex:
    """As far from `start`, on its other side."""
    return start.shifted(*_offset(spot, start))


def across(viewer: Hex, centre: Hex, length: int) -> list[Hex]:
    """A straight line through the centre, as nearly square to the viewer's line of sight as hexes allow."""

    def skew(end: Hex) -> int:
        return abs(viewer.distance(end) - viewer.distance(opposite(centre, end))) + (
            viewer in (end, opposite(centre, end))
        )

    end = min(centre.neighbours(), key=skew)
    return [centre, *ray(centre, end, length // 2), *ray(centre, opposite(centre, end), (length - 1) // 2)]


def _offset(start: Hex, end: Hex) -> Offset:
    return end.column - start.column, end.depth - start.depth


@lru_cache(maxsize=64)
def _ring(distance: int) -> tuple[Offset, ...]:
    centre = Hex(1, 0)
    return tuple(sorted(_offset(centre, spot) for spot in centre.ring(distance)))


@lru_cache(maxsize=2048)
def _by_bearing(aim: Offset, distance: int) -> tuple[Offset, ...]:
    """The hexes at a distance that are nearest in bearing to the aim: as many as that distance.

    Of two that are equally near, the one with the lower number comes first. Dividing whole numbers
    rounds correctly, so equal bearings give equal floats.
    """
    columns, half_rows = aim

    def off_course(offset: Offset) -> float:
        across, down = offset
        along = 3 * across * columns + down * half_rows
        return -along * abs(along) / (3 * across * across + down * down)

    return tuple(sorted(_ring(distance), key=off_course)[:distance])
