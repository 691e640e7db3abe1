"""Where a move can end, and by which way."""

import heapq
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.lancer.content.amounts import halved
from engine.lancer.rules.space import fits, free_hexes
from engine.lancer.rules.statuses import engages, grapple_partner
from engine.lancer.situation import Situation
from engine.lancer.units import Unit, footprint
from engine.lancer.vocabulary import Gait, Kind, Status


class Route(NamedTuple):
    steps: tuple[Hex, ...]
    cost: int
    stops: bool = False
    """It ends Engaged by someone at least as large, which forfeits the rest of the move."""
    risky: bool = False
    """It meets dangerous terrain or a mine."""


def routes(situation: Situation, unit: Unit, allowance: int, gait: Gait) -> dict[Hex, Route]:
    free, size = free_hexes(situation.field, unit), unit.stats.size
    found = _RouteFinder(situation, unit).ways(allowance, gait)
    return {spot: route for spot, route in found.items() if spot != unit.hex and fits(free, spot, size)}


def route_to(situation: Situation, unit: Unit, allowance: int, gait: Gait, goal: Hex) -> Route | None:
    """The one that `routes` gives for a hex with room, found without searching everywhere else."""
    return _RouteFinder(situation, unit).ways(allowance, gait, goal).get(goal)


class _RouteFinder:
    """The map as one mover meets it, by the hex of its anchor."""

    def __init__(self, situation: Situation, unit: Unit) -> None:
        field, terrain, size = situation.field, situation.terrain, unit.stats.size
        self.start, self.size, self.map = unit.at, size, terrain.hexes
        self.corners = terrain.corners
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
            frozenset()
            if situation.has_knack(unit, "long stride")
            else terrain.difficult | situation.landscape.wrecks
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

    def ways(self, allowance: int, gait: Gait, goal: Hex | None = None) -> dict[Hex, Route]:
        """A walk goes round dangerous terrain and known mines whenever the allowance lets it."""
        if gait is not Gait.WALK:
            return self._leaps(halved(allowance) if gait is Gait.JUMP else allowance, gait)
        found = self._walks(allowance, goal, careful=True)
        if goal not in found and any(route.risky for route in found.values()):
            found = self._walks(allowance, goal, careful=False) | found
        return found

    def _walks(self, allowance: int, goal: Hex | None, *, careful: bool) -> dict[Hex, Route]:
        """A hex costs the same from every side, so the first way found into it is the cheapest."""
        best = {self.start: Route((), 0)}
        frontier = [(0, self.start)]
        while frontier and goal not in best:
            cost, here = heapq.heappop(frontier)
            route = best[here]
            if cost == allowance or route.stops or (careful and route.risky):
                continue
            for there in here.neighbours():
                if there in best or (goal and cost + there.distance(goal) >= allowance):
                    continue
                spaces = footprint(there, self.size)
                if not self.blocked.isdisjoint(spaces) or not self.map.issuperset(spaces):
                    continue
                total = cost + 1 + (self.prone or not self.slow.isdisjoint(spaces))
                if total <= allowance:
                    risky = route.risky or not self.risky.isdisjoint(spaces)
                    best[there] = Route(
                        (*route.steps, there), total, not self.stopping.isdisjoint(spaces), risky
                    )
                    heapq.heappush(frontier, (total, there))
        return best

    def _leaps(self, allowance: int, gait: Gait) -> dict[Hex, Route]:
        """Straight, and clear of the ground. A jump cannot pass an obstacle."""
        found = {}
        farthest = max(map(self.start.distance, self.corners)) + 1
        for spot in filter(self.map.__contains__, self.start.within(min(allowance, farthest))):
            spaces = footprint(spot, self.size)
            if gait is Gait.FLY or first_blocker(self.start, spot, self.blocked.__contains__) is None:
                stops, risky = not self.stopping.isdisjoint(spaces), not self.risky.isdisjoint(spaces)
                found[spot] = Route((spot,), self.start.distance(spot), stops, risky)
        return found
