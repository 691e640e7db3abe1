"""Terrain, line of sight and cover."""

from functools import cached_property, lru_cache

from engine.core.hexes import Hex
from engine.core.lines import Marked, first_blocker, sees_a_corner
from engine.lancer.content.missions import LEVELS, Ground
from engine.lancer.state import Battlefield
from engine.lancer.units import Unit, beside
from engine.lancer.vocabulary import Cover, Fate, Kind

HEIGHTS = {Ground.BARRIER: 1.0, Ground.WALL: 3.0}
FAR = 99
_UNKNOWN = 2
_GROUNDS = ("soft cover", "hard cover", "difficult", "opaque")
Spaces = tuple[Hex, ...]


class Terrain:
    """A map, apart from whatever stands on it."""

    def __init__(self, rows: tuple[str, ...]) -> None:
        self.at = {
            Hex(column, row): Ground(mark)
            for row, line in enumerate(rows, 1)
            for column, mark in enumerate(line, 1)
        }
        self.heights = {spot: HEIGHTS[ground] for spot, ground in self.at.items() if ground in HEIGHTS}
        self.levels = {spot: LEVELS[ground] for spot, ground in self.at.items() if ground in LEVELS}
        self.hexes = frozenset(self.at)
        self.corners = [Hex(column, row) for column in (1, len(rows[0])) for row in (1, len(rows))]
        self.open = self.hexes.difference(self.heights)
        self.walls, self.brush, self.difficult, self.dangerous, self.water = (
            frozenset(spot for spot, ground in self.at.items() if ground is kind)
            for kind in (Ground.WALL, Ground.BRUSH, Ground.DIFFICULT, Ground.DANGEROUS, Ground.WATER)
        )
        self._marked_walls = Marked(self.walls)
        self.numbers = {spot: number for number, spot in enumerate(self.at)}
        self._obstacles: dict[float, frozenset[Hex]] = {}
        self._sight = bytearray([_UNKNOWN]) * len(self.at) ** 2

    @cached_property
    def links(self) -> list[list[int]]:
        """By the numbers of the hexes, each one's open neighbours."""
        return [[self.numbers[near] for near in spot.neighbours() if near in self.open] for spot in self.at]

    def obstacles(self, size: float) -> frozenset[Hex]:
        """The walls and barriers that a unit of that Size cannot step over."""
        if size not in self._obstacles:
            self._obstacles[size] = frozenset(spot for spot, height in self.heights.items() if height >= size)
        return self._obstacles[size]

    def level(self, spaces: Spaces) -> int:
        """A large unit stands on the highest ground under it."""
        return max([self.levels.get(spot, 0) for spot in spaces], default=0) if self.levels else 0

    def in_sight(self, one: Hex, other: Hex) -> bool:
        """It remembers each answer, in a byte for each pair of hexes."""
        first, second = self.numbers.get(one), self.numbers.get(other)
        if first is None or second is None:
            return self._is_clear(one, other)
        pair = first * len(self.at) + second if first < second else second * len(self.at) + first
        if self._sight[pair] == _UNKNOWN:
            self._sight[pair] = self._is_clear(one, other)
        return bool(self._sight[pair])

    def _is_clear(self, one: Hex, other: Hex) -> bool:
        """From the centre of either to the centre or a corner of the other, so sight is always mutual."""
        eyes = 1 + max(self.levels.get(one, 0), self.levels.get(other, 0))
        if self.levels and first_blocker(one, other, lambda spot: self.levels.get(spot, 0) > eyes):
            return False
        crossed = [] if eyes > HEIGHTS[Ground.WALL] else self._marked_walls.between(one, other)
        if not crossed:
            return True
        left, right = sorted((one.column, other.column))
        top, bottom = sorted((one.row, other.row))
        near = [w for w in self.walls if left - 1 <= w[0] <= right + 1 and top - 1 <= w[1] <= bottom + 1]
        # Those on the line between the centres are the likeliest to hide a corner, so they are tried first.
        walls = list(dict.fromkeys([*crossed, *near]))
        return (
            first_blocker(one, other, self.walls.__contains__) is None
            or sees_a_corner(one, other, walls)
            or sees_a_corner(other, one, walls)
        )


def is_over_walls(unit: Unit) -> bool:
    """It flies high enough to see everyone, and to be seen."""
    return unit.altitude > 0 and unit.height >= HEIGHTS[Ground.WALL]


@lru_cache(maxsize=12)
def terrain_of(rows: tuple[str, ...]) -> Terrain:
    return Terrain(rows)


@lru_cache(maxsize=64)
def travel_from(terrain: Terrain, goals: frozenset[Hex]) -> dict[Hex, int]:
    """How many steps each hex is from the nearest goal, round walls and barriers."""
    links, hexes = terrain.links, list(terrain.at)
    reached = [terrain.numbers[goal] for goal in goals if goal in terrain.open]
    steps = [-1] * len(hexes)
    for here in reached:
        steps[here] = 0
    for here in reached:  # It grows as it is read, nearest first.
        for there in links[here]:
            if steps[there] < 0:
                steps[there] = steps[here] + 1
                reached.append(there)
    return {hexes[number]: steps[number] for number in reached}


def landscape_of(field: Battlefield) -> "Landscape":
    obstacles = tuple(
        (unit.spaces, unit.stats.size, unit.fate is not None)
        for unit in field.units.values()
        if unit.fate is Fate.WRECKED or (unit.kind is Kind.COVER and not (unit.fate or unit.flat))
    )
    has_ground = field.begun and (field.areas or field.of_kind(Kind.COVER))
    grounds = tuple(field.ground(kind) for kind in _GROUNDS) if has_ground else ((),) * len(_GROUNDS)
    return _landscape(terrain_of(field.rows), obstacles, grounds, field.enclosures("sealed", "solid"))


@lru_cache(maxsize=16)
def _landscape(
    terrain: Terrain,
    obstacles: tuple[tuple[Spaces, float, bool], ...],
    grounds: tuple[Spaces, ...],
    enclosures: tuple[frozenset[Hex], ...],
) -> "Landscape":
    """It seldom changes from one action to the next."""
    soft, hard, difficult, opaque = grounds
    wrecks = {space for spaces, _, is_wreck in obstacles if is_wreck for space in spaces}
    heights = terrain.heights | {space: size for spaces, size, _ in obstacles for space in spaces}
    heights |= dict.fromkeys(hard, HEIGHTS[Ground.WALL])
    slow = terrain.difficult.union(wrecks, difficult)
    return Landscape(terrain, heights, terrain.brush.union(soft), wrecks, slow, frozenset(opaque), enclosures)


class Landscape:
    """The terrain as it is now, with wrecks, deployed cover, and areas such as smoke."""

    def __init__(
        self,
        terrain: Terrain,
        hard: dict[Hex, float],
        soft: frozenset[Hex],
        wrecks: set[Hex],
        slow: frozenset[Hex],
        opaque: frozenset[Hex],
        enclosures: tuple[frozenset[Hex], ...],
    ) -> None:
        self.terrain, self.hard, self.soft, self.wrecks, self.slow = terrain, hard, soft, wrecks, slow
        self._any, self._opaque, self._enclosures = Marked(soft.union(hard)), opaque, enclosures

    def sees(self, these: Spaces, those: Spaces) -> bool:
        opaque = self._opaque
        for one in these:
            for other in those:
                if self.terrain.in_sight(one, other) and not (
                    (opaque and first_blocker(one, other, opaque.__contains__))
                    or (self._enclosures and self._crosses_a_border(one, other))
                ):
                    return True
        return False

    def _crosses_a_border(self, one: Hex, other: Hex) -> bool:
        return any(
            (one in inside) != (other in inside)
            or (one not in inside and first_blocker(one, other, inside.__contains__))
            for inside in self._enclosures
        )

    def cover(self, attacker: Spaces, target: Spaces, size: float) -> Cover:
        """The best line counts, so one that is wholly clear flanks the target."""
        return _best_cover(self, attacker, target, size)

    def cover_along(self, start: Hex, end: Hex, target: Spaces, size: float) -> Cover:
        is_soft = end in self.soft
        for spot in self._any.between(start, end):
            height = self.hard.get(spot)
            if height is not None and spot not in target and spot in beside(target):
                if height >= size:
                    return Cover.HARD
                is_soft = True
            elif not is_soft:  # The attacker fires over or round its own cover.
                is_soft = height is None or spot not in start.neighbours()
        return Cover.SOFT if is_soft else Cover.NONE


@lru_cache(maxsize=4096)
def _best_cover(landscape: Landscape, attacker: Spaces, target: Spaces, size: float) -> Cover:
    """Each weapon, each menu and the map ask about the same lines, and two large units have 49 of them."""
    lines = []
    for one in attacker:
        for other in target:
            if not (cover := landscape.cover_along(one, other, target, size)):
                return cover
            lines.append(cover)
    return min(lines, default=Cover.HARD)
