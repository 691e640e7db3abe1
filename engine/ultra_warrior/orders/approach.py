"""Closing on an enemy, and never past the order's range."""

from dataclasses import dataclass
from typing import Self

from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.ultra_warrior.computer.tactics import Plan, Tactics
from engine.ultra_warrior.orders.order import Order
from engine.ultra_warrior.targeting import obstacle, targets


@dataclass(frozen=True)
class Approach:
    tactics: Tactics
    """His own, set to avoid every hex that is too near."""
    spot: Hex
    """Where the enemy is."""
    stops_at: int

    @classmethod
    def of(cls, tactics: Tactics, order: Order, target: str, reach: int) -> Self:
        """With no range he closes until his weapon has a line of fire, which it has from the next hex."""
        field, me = tactics.field, tactics.me
        hostile = targets(field, me)
        # An order to fight the nearest enemy would turn on any other that he came too near.
        kept_from = [hostile[target]] if target in (order.target, field.carrier) else hostile.values()
        nearest = 1 if order.range is None else order.range
        # An enemy may walk up to him. He then gives no ground, and takes none.
        too_near = (
            each for spot in kept_from for each in spot.within(min(nearest, me.hex.distance(spot)) - 1)
        )
        stops_at = reach if order.range is None else order.range
        return cls(replace(tactics, avoids=frozenset(too_near)), hostile[target], stops_at)

    def escape_harm(self) -> Plan:
        return self.tactics.escape_harm(self._to_a_shot)

    def step(self) -> Plan:
        """Towards a hex at the range that has a line of fire, or else any at the range. None once there."""
        route = self.tactics.route(self._to_a_shot) or self.tactics.route(self._to_the_range)
        return self.tactics.follow(route, route.steps[-1].distance) if route and route.steps else None

    def _to_the_range(self, here: Hex) -> int:
        return max(0, here.distance(self.spot) - self.stops_at)

    def _to_a_shot(self, here: Hex) -> int:
        return self._to_the_range(here) or int(obstacle(self.tactics.field, here, self.spot) is not None)
