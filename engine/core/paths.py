"""Cheapest routes across a hex map."""

import heapq
from collections.abc import Callable
from typing import NamedTuple

from engine.core.hexes import Hex


class Route(NamedTuple):
    steps: list[Hex]
    """The hexes to enter, in order. Empty when the start is already a goal."""
    cost: int


def cheapest_route(
    start: Hex, remaining: Callable[[Hex], int], entry_cost: Callable[[Hex], int | None]
) -> Route | None:
    """A* search. `remaining` is 0 on a goal and never overestimates; `entry_cost` is None where closed."""
    spent = {start: 0}
    came_from: dict[Hex, Hex] = {}
    frontier = [(0, remaining(start), start)]
    while frontier:
        _, left, here = heapq.heappop(frontier)
        if left == 0:
            cost, steps = spent[here], []
            while here != start:
                steps.append(here)
                here = came_from[here]
            return Route(steps[::-1], cost)
        for there in here.neighbours():
            if there in spent and spent[there] <= spent[here] + 1:
                continue  # No step costs less than 1.
            price = entry_cost(there)
            if price is None:
                continue
            total = spent[here] + price
            if there not in spent or total < spent[there]:
                spent[there], came_from[there] = total, here
                left = remaining(there)
                heapq.heappush(frontier, (total + left, left, there))
    return None
