"""The hexes that a unit is offered to move or Boost to, and the way to each."""

from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.rules import action_table, movement
from engine.lancer.rules.routes import Route, routes
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Gait, Side

_GROUNDED, _ALOFT = (Gait.TELEPORT, Gait.WALK, Gait.JUMP, Gait.FLY), (Gait.TELEPORT, Gait.FLY, Gait.WALK)
_A_MOVE, _A_BOOST = act.Move(hex=Hex(0, 0)), act.Boost(hex=Hex(0, 0))


class Way(NamedTuple):
    gait: Gait
    route: Route


def reach(situation: Situation, unit: Unit, *, boost: bool) -> Mapping[Hex, Way]:
    """Where it can move or Boost to now, on its own turn."""
    return situation.remembered(("reach", unit.id, boost), lambda: _reach(situation, unit, boost))


def _reach(situation: Situation, unit: Unit, boost: bool) -> Mapping[Hex, Way]:
    is_able = action_table.passes(action_table.require_able, situation, unit, _A_BOOST if boost else _A_MOVE)
    return destinations(situation, unit, boost=boost) if is_able else {}


def step_to(situation: Situation, unit: Unit, way: Way, *, boost: bool) -> act.Move | act.Boost:
    spot, gait = way.route.steps[-1], way.gait
    if boost:
        return act.Boost(hex=spot, gait=gait)
    return act.Move(hex=spot, gait=gait, haul=unit.side is Side.PARTY and movement.can_haul(situation, unit))


def destinations(situation: Situation, unit: Unit, *, boost: bool) -> Mapping[Hex, Way]:
    """One way to each hex: on foot, unless a jump or flight alone gets there, or gets there safely.

    Whatever hovers or is in the air already flies, and whatever can teleport does.
    """
    return situation.remembered(("destinations", unit.id, boost), lambda: _ways(situation, unit, boost))


def _ways(situation: Situation, unit: Unit, boost: bool) -> dict[Hex, Way]:
    found: dict[Hex, Way] = {}
    allowance = movement.allowance(situation, unit, boost=boost)
    is_aloft = unit.altitude or situation.can(unit, "hover")
    gaits = _ALOFT if is_aloft else _GROUNDED
    if not action_table.passes(partial(movement.require_free_to_move, boost=boost), situation, unit):
        return found
    for gait in gaits if unit.altitude <= allowance else [Gait.FLY]:  # Any other gait comes down first.
        if action_table.passes(partial(movement.require_gait, boost=boost), situation, unit, gait):
            if gait is Gait.WALK:
                # Until the unit has moved, a Boost has the same walks as its standard move.
                search = partial(routes, situation, unit, allowance, gait)
                more = situation.remembered(("walks", unit.id, allowance), search)
            else:
                safe = {spot for spot, way in found.items() if not way.route.risky}
                altitude = movement.altitude_after(situation, unit, act.Move(hex=unit.at, gait=gait))
                more = routes(situation, unit, allowance, gait, needless=safe, altitude=altitude)
            for spot, route in more.items():
                if spot not in found or (found[spot].route.risky and not route.risky):
                    found[spot] = Way(gait, route)
    return found
