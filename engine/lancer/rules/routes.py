"""Where a move can end, and by which way."""

import heapq
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.lancer.content.amounts import halved
from engine.lancer.rules.space import fits, free_hexes
from engine.lancer.rules.statuses import engages, grapple_partner
from engine.lancer.sight import Sight
from engine.lancer.terms import Gait, Kind, Status
from engine.lancer.units import Unit, footprint


class Route(NamedTuple):
    steps: tuple[Hex, ...]
    cost: int
    stops: bool = False
    """It ends Engaged by someone at least as large, which forfeits the rest of the move."""
    risky: bool = False
    """It meets dangerous terrain or a mine."""


def routes(sight: Sight, unit: Unit, allowance: int, gait: Gait) -> dict[Hex, Route]:
    """A walk goes round dangerous terrain and known mines whenever the allowance lets it."""
    course = _Course(sight, unit)
    if gait is Gait.WALK:
        found = course.walks(allowance, careful=True)
        if any(route.risky for route in found.values()):
            found = course.walks(allowance, careful=False) | found
    else:
        found = course.leaps(halved(allowance) if gait is Gait.JUMP else allowance, gait)
    free, size = free_hexes(sight.field, unit), unit.stats.size
    return {spot: route for spot, route in found.items() if spot != unit.hex and fits(free, spot, size)}


class _Course:
    """The map as one mover meets it, by the hex of its anchor."""

    def __init__(self, sight: Sight, unit: Unit) -> None:
        field, terrain, size = sight.field, sight.terrain, unit.stats.size
        self.start, self.size, self.map = unit.at, size, terrain.at
        self.prone = unit.marked(Status.PRONE)
        held = grapple_partner(field, unit)
        others = [other for other in field.present() if other is not unit and other is not held]
        larger = [other for other in others if other.stats.size >= size and other.id != unit.riding]
        self.blocked = {spot for spot, height in terrain.heights.items() if height >= size}
        self.stopping: set[Hex] = set()
        for other in larger:
            if not other.is_character or (other.side is not unit.side and other.kind is not Kind.PILOT):
                self.blocked.update(other.spaces)
            if engages(unit, other) and unit.gap(other) > 1:
                self.stopping.update(near for space in other.spaces for near in space.neighbours())
        if field.turn and field.turn.unit == unit.id and field.turn.disengaged:
            self.stopping.clear()
        self.slow = (
            frozenset() if sight.has_knack(unit, "long stride") else terrain.difficult | sight.lay.wrecks
        )
        # The bot's enemies do not notice the party's mines, or no mine would ever go off.
        mines = [
            mine.hex
            for mine in field.mines
            if mine.armed
            and mine.effect.payload
            and (unit.kind is not Kind.NPC or field.units[mine.owner].side is unit.side)
        ]
        self.mined = {spot for mine in mines for spot in mine.within(1)}
        self.risky = self.mined | terrain.dangerous

    def walks(self, allowance: int, *, careful: bool) -> dict[Hex, Route]:
        best = {self.start: Route((), 0)}
        frontier = [(0, self.start)]
        while frontier:
            cost, here = heapq.heappop(frontier)
            route = best[here]
            if cost > route.cost or cost == allowance or route.stops or (careful and route.risky):
                continue
            for there in here.neighbours():
                known = best.get(there)
                if known and known.cost <= cost + 1:
                    continue
                spaces = footprint(there, self.size)
                if not self.blocked.isdisjoint(spaces) or any(space not in self.map for space in spaces):
                    continue
                total = cost + 1 + (self.prone or not self.slow.isdisjoint(spaces))
                if total <= allowance and (known is None or total < known.cost):
                    risky = route.risky or not self.risky.isdisjoint(spaces)
                    best[there] = Route(
                        (*route.steps, there), total, not self.stopping.isdisjoint(spaces), risky
                    )
                    heapq.heappush(frontier, (total, there))
        return best

    def leaps(self, allowance: int, gait: Gait) -> dict[Hex, Route]:
        """Straight, and clear of the ground. A jump cannot pass an obstacle."""
        found = {}
        for spot in self.start.within(allowance):
            spaces = footprint(spot, self.size)
            if gait is Gait.FLY or first_blocker(self.start, spot, self.blocked.__contains__) is None:
                stops, risky = not self.stopping.isdisjoint(spaces), not self.risky.isdisjoint(spaces)
                found[spot] = Route((spot,), self.start.distance(spot), stops, risky)
        return found
