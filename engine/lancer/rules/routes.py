"""Where a move can end, and by which way."""

import heapq
from collections.abc import Container, Iterable, Iterator
from typing import NamedTuple

from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.lasting import everywhere
from engine.lancer.content.amounts import halved
from engine.lancer.patterns import ray
from engine.lancer.rules.hazards import would_trip
from engine.lancer.rules.space import (
    anchor_of,
    fits,
    free_hexes,
    is_within,
    may_teleport,
    room_for,
    tethers_of,
    walled_off,
)
from engine.lancer.rules.statuses import engages, grapple_partners
from engine.lancer.situation import Situation
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.vocabulary import Gait, Kind, Status


class Route(NamedTuple):
    steps: tuple[Hex, ...]
    cost: int
    stops: bool = False
    """It ends Engaged by someone at least as large, which forfeits the rest of the move."""
    risky: bool = False
    """It meets dangerous terrain or a mine."""


def routes(
    situation: Situation,
    unit: Unit,
    allowance: int,
    gait: Gait,
    needless: Container[Hex] = (),
    *,
    altitude: int | None = None,
    unhindered: bool = False,
) -> dict[Hex, Route]:
    """No jump or flight is traced to a `needless` hex. Nobody stops an `unhindered` move by engaging it."""
    free, size = room_for(situation, unit), unit.stats.size
    if gait is Gait.WALK:
        finder = _RouteFinder(situation, unit, gait, altitude, unhindered=unhindered)
        found = {spot: route for spot, route in finder.walks(allowance).items() if fits(free, spot, size)}
    else:
        spots = _in_range(situation, unit, _leap_range(situation, unit, allowance, gait))[1:]
        if not (spots := [spot for spot in spots if spot not in needless and fits(free, spot, size)]):
            return {}
        finder = _RouteFinder(situation, unit, gait, altitude, unhindered=unhindered)
        found = finder.leaps(allowance, gait, spots)
    found.pop(unit.at, None)
    if not finder.is_held:
        return found
    return {spot: route for spot, route in found.items() if finder.allows(spot, route, allowance, gait)}


def route_to(
    situation: Situation, unit: Unit, allowance: int, gait: Gait, goal: Hex, altitude: int | None = None
) -> Route | None:
    """The one that `routes` gives for a hex with room, found without searching everywhere else."""
    finder = _RouteFinder(situation, unit, gait, altitude)
    found = finder.walks(allowance, goal) if gait is Gait.WALK else finder.leaps(allowance, gait, [goal])
    return route if (route := found.get(goal)) and finder.allows(goal, route, allowance, gait) else None


def dash(situation: Situation, unit: Unit, allowance: int, goal: Hex) -> tuple[Hex, ...]:
    """The straight walk to a hex, over any ground. It is empty if anything would stop it short."""
    finder, size, length = _RouteFinder(situation, unit, Gait.WALK), unit.stats.size, unit.at.distance(goal)
    if not 0 < length <= allowance or not fits(free_hexes(situation.field, unit), goal, size):
        return ()
    steps = tuple(ray(unit.at, goal, length))
    passed = {space for step in steps[:-1] for space in footprint(step, size)}
    is_clear = passed <= finder.map and passed.isdisjoint(finder.blocked | finder.stopping)
    return steps if is_clear and finder.allows(goal, Route(steps, length), allowance, Gait.WALK) else ()


def _leap_range(situation: Situation, unit: Unit, allowance: int, gait: Gait) -> int:
    return halved(allowance) if gait is Gait.JUMP and not situation.can(unit, "jump far") else allowance


def _in_range(situation: Situation, unit: Unit, most: int) -> list[Hex]:
    """Nearest first, from its own hex."""
    farthest = max(map(unit.at.distance, situation.terrain.corners)) + 1
    return unit.at.within(min(most, farthest))


def _hazards(situation: Situation, unit: Unit) -> Iterator[Hex]:
    """The bot's enemies do not notice the party's mines, or no mine would ever go off."""
    field = situation.field
    for bearer, active in everywhere(field):
        lasting, is_own = field.lasting(active), field.units[active.source].side is unit.side
        if lasting.hazard not in ("all", "own" if is_own else "hostile") or bearer is unit:
            continue
        if not lasting.mine:
            yield from active.hexes
            yield from (
                near for spot in (bearer.spaces if bearer else ()) for near in spot.within(lasting.burst)
            )
        elif (is_own or unit.kind is not Kind.NPC) and would_trip(situation, unit, active):
            yield from active.hexes[0].within(1)


def _engaging(situation: Situation, unit: Unit, altitude: int, other: Unit) -> Iterator[Hex]:
    """The hexes in which the other would Engage it, at the height that it would have there."""
    levels = situation.terrain.levels
    around = [near for space in other.spaces for near in space.neighbours()]
    for level in {levels.get(near, 0) for near in around} if levels else [0]:
        is_same = (level, altitude) == (unit.level, unit.altitude)
        if engages(unit if is_same else replace(unit, level=level, altitude=altitude), other):
            yield from [near for near in around if levels.get(near, 0) == level] if levels else around


class _RouteFinder:
    """The map as one mover meets it, by the hex of its anchor."""

    def __init__(
        self,
        situation: Situation,
        unit: Unit,
        gait: Gait,
        altitude: int | None = None,
        *,
        unhindered: bool = False,
    ) -> None:
        """`altitude` is where a flight ends, if not as high as it is now or 1 up."""
        field, terrain, size = situation.field, situation.terrain, unit.stats.size
        self.start, self.size, self.map = unit.at, size, terrain.hexes
        self.altitude = (max(1, unit.altitude) if altitude is None else altitude) * (gait is Gait.FLY)
        self.prone = unit.marked(Status.PRONE)
        moving = {unit.id, *(held.id for held in grapple_partners(field, unit))}
        others = [o for o in field.present() if o.id not in moving and not o.flat and unit.can_touch(o)]
        larger = [other for other in others if other.stats.size >= size and other.id != unit.riding]
        self.blocked = set(terrain.obstacles(size))
        self.stopping: set[Hex] = set()
        self.blocked.update(field.ground("obstruction"))
        firm = []
        if situation.hooks.is_answered("can stop any mover"):
            firm = [o for o in others if o.side is not unit.side and situation.can(o, "stop any mover")]
        for other in larger + firm:
            is_foe = (
                other.side is not unit.side
                and other.kind is not Kind.PILOT
                and other.altitude <= max(1, size)
            )
            facts = Facts(unit.id, other.id)
            if not other.is_character or (
                is_foe and not situation.can(unit, "pass through characters", facts)
            ):
                self.blocked.update(other.spaces)
            if (
                other.side is not unit.side
                and unit.gap(other) > 1
                and not situation.can(unit, "ignore engagement", facts)
            ):
                self.stopping.update(_engaging(situation, unit, self.altitude, other))
        is_disengaged = field.turn and field.turn.unit == unit.id and field.turn.disengaged
        if unhindered or is_disengaged or gait is Gait.TELEPORT:
            self.stopping.clear()
        if unit.is_intangible or situation.can(unit, "pass through obstacles"):
            self.blocked.clear()
        self.blocked.update(space for other in firm for space in other.spaces)
        self._situation, self._unit = situation, unit
        self.blocked.update(walled_off(field, unit))
        self.slow = (
            frozenset() if situation.can(unit, "ignore difficult terrain") else situation.landscape.slow
        )
        self.risky = terrain.dangerous.union(_hazards(situation, unit))
        self.terrain, self.levels, self.height = terrain, terrain.levels, unit.height
        self._climbs = bool(self.levels and situation.can(unit, "climb"))
        self._straight = situation.cannot(unit, "turn") is not None
        self._kept = [
            (anchor.spaces, sign)
            for ban, sign in (("approach", -1), ("retreat", 1), ("sidestep", 0))
            for hook in situation.answers(unit, f"cannot {ban}")
            if (anchor := anchor_of(situation, hook)).is_present and anchor.id != unit.id
        ]
        self._tethers = tethers_of(situation, unit)
        self._runway = free_hexes(field, unit) if situation.cannot(unit, "stop early") else None
        self.is_held = bool(self._kept or self._tethers) or self._runway is not None
        """Otherwise it `allows` every route."""

    def _could_go_on(self, spot: Hex, route: Route, allowance: int, gait: Gait) -> bool:
        """By one more space in the same direction, if an ability has it go as far as it can."""
        if self._runway is None or route.stops or spot == self.start:
            return False
        *_, ahead = ray(self.start, spot, self.start.distance(spot) + 1)
        is_slow = gait is Gait.WALK and (self.prone or not self.slow.isdisjoint(footprint(ahead, self.size)))
        has_movement = route.cost + is_slow < _leap_range(self._situation, self._unit, allowance, gait)
        return has_movement and fits(self._runway, ahead, self.size)

    def allows(self, spot: Hex, route: Route, allowance: int, gait: Gait) -> bool:
        """An ability may hold it to its full length, or near or far from someone."""
        here, there = footprint(self.start, self.size), footprint(spot, self.size)
        if self._could_go_on(spot, route, allowance, gait):
            return False
        if self._tethers and not is_within(self._tethers, self._unit, spot):
            return False
        return all(
            max(-1, min(gap(there, spaces) - gap(here, spaces), 1)) != barred for spaces, barred in self._kept
        )

    def walks(self, allowance: int, goal: Hex | None = None) -> dict[Hex, Route]:
        """A walk goes round dangerous terrain and known mines whenever the allowance lets it."""
        if self._straight:
            ends = [goal] if goal else _in_range(self._situation, self._unit, allowance)
            return {end: route for end in ends if (route := self._beeline(allowance, end))}
        found = self._search(allowance, goal, careful=True)
        if goal not in found and any(route.risky for route in found.values()):
            found = self._search(allowance, goal, careful=False) | found
        return found

    def _beeline(self, allowance: int, goal: Hex) -> Route | None:
        if goal == self.start or goal not in self.map:
            return None
        line = set(ray(self.start, goal, self.start.distance(goal)))
        return self._search(allowance, goal, careful=False, only=line).get(goal)

    def _search(
        self, allowance: int, goal: Hex | None, *, careful: bool, only: set[Hex] | None = None
    ) -> dict[Hex, Route]:
        """On level ground a hex costs the same from every side, so the first way into it is the best."""
        best, frontier = {self.start: Route((), 0)}, [(0, self.start)]
        passable, size, is_level = self.map - self.blocked, self.size, not self.levels
        while frontier and not (is_level and goal in best):
            cost, here = heapq.heappop(frontier)
            steps, least, stops, was_risky = best[here]
            if cost == allowance or cost > least or stops or (careful and was_risky):
                continue
            for there in only.intersection(here.neighbours()) if only else here.neighbours():
                if (is_level and there in best) or (goal and cost + there.distance(goal) >= allowance):
                    continue
                spaces = (there,) if size <= 1 else footprint(there, size)
                if not passable.issuperset(spaces):
                    continue
                total = cost + 1 + (self.prone or not self.slow.isdisjoint(spaces))
                if not is_level:
                    total += self._climb(footprint(here, size), spaces)
                if total <= allowance and (is_level or there not in best or total < best[there].cost):
                    risky = was_risky or not self.risky.isdisjoint(spaces)
                    best[there] = Route((*steps, there), total, not self.stopping.isdisjoint(spaces), risky)
                    if total < allowance:
                        heapq.heappush(frontier, (total, there))
        return best

    def _climb(self, here: tuple[Hex, ...], there: tuple[Hex, ...]) -> int:
        """Going up is at half speed, and so is going down where a drop would hurt."""
        rise = self.terrain.level(there) - self.terrain.level(here)
        return (abs(rise) if rise > 0 or rise <= -3 else 0) * (1 if self._climbs else 2) - (rise > 0)

    def leaps(self, allowance: int, gait: Gait, spots: Iterable[Hex]) -> dict[Hex, Route]:
        """Straight, and clear of the ground. A jump cannot pass an obstacle."""
        found, most = {}, _leap_range(self._situation, self._unit, allowance, gait)
        jumps_far = self._situation.can(self._unit, "jump far") is not None
        for spot in spots:
            if spot not in self.map or self.start.distance(spot) > most:
                continue
            if gait is Gait.TELEPORT and not may_teleport(self._situation, self._unit, spot):
                continue
            spaces = footprint(spot, self.size)
            rise = self.terrain.level(spaces) - self.height + self.altitude
            if rise > (max(1, self.size, halved(most) * jumps_far) if gait is Gait.JUMP else most):
                continue
            if gait is Gait.JUMP and rise <= -3:  # That would be a fall.
                continue
            if gait is Gait.FLY and -rise > most:
                continue
            if gait is not Gait.JUMP or first_blocker(self.start, spot, self.blocked.__contains__) is None:
                stops, risky = not self.stopping.isdisjoint(spaces), not self.risky.isdisjoint(spaces)
                found[spot] = Route((spot,), self.start.distance(spot), stops, risky)
        return found
