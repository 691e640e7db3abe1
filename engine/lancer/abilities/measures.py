"""The numbers that an ability can read from the fight."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from engine.core.hexes import Hex
from engine.lancer.content.abilities.ability import Counter
from engine.lancer.content.abilities.conditions import (
    Measure,
    UnitTest,
)
from engine.lancer.terrain import FAR
from engine.lancer.units import Unit

if TYPE_CHECKING:
    from engine.lancer.abilities.scope import Scope
    from engine.lancer.situation import Situation

Spaces = tuple[Hex, ...]
_TRACKS = {"hp_left": "hp", "structure_left": "structure", "stress_left": "stress"}


def distance(these: Spaces, those: Spaces) -> int:
    """Between any two sets of hexes. What is not on the map is out of every reach."""
    if not these or not those:
        return FAR * FAR
    return min([one.distance(other) for one in these for other in those])


def counter_of(situation: Situation, unit: Unit, name: str) -> Counter | None:
    """A later rank of a talent may declare it again."""
    items = situation.field.content.items
    for gear in reversed(situation.loadouts.get(unit.id, ())):
        if name in (counters := items[gear.item].counters):
            return counters[name]
    return None


def count_of(situation: Situation, unit: Unit, name: str) -> int:
    if name in (counts := dict(unit.counters)):
        return counts[name]
    counter = counter_of(situation, unit, name)
    return counter.start if counter else 0


def measured(scope: Scope, measure: Measure) -> int:
    situation, unit, of = scope.situation, scope.unit(measure.who), measure.of
    match of:
        case "number":
            return scope.facts.number
        case "range":
            return scope.facts.attack.weapon.reach if scope.facts.attack else 0
        case "total" | "margin":
            attack = scope.facts.attack
            return attack.total - attack.defence * (of == "margin") if attack else 0
        case "count":
            return active.count if (active := scope.active) else 0
        case "units":
            return len(scope.select(measure.units or UnitTest()))
        case "distance":
            return distance(scope.spaces(measure.who), scope.spaces(measure.to))
        case "charges":
            return (fitted.gear.charges or 0) if (fitted := scope.fitted) else 0
    if unit is None:
        return 0
    if of == "structure_lost":
        return unit.stats.structure - unit.structure
    if measure.units:
        return math.ceil(sum(getattr(each.stats, of, 0) for each in scope.select(measure.units)))
    if of == "nhps":
        return sum(each.item.tags.is_nhp for each in situation.working(unit))
    if of == "counter":
        return count_of(situation, unit, measure.name)
    return int(getattr(unit.stats, of) if hasattr(unit.stats, of) else getattr(unit, _TRACKS.get(of, of)))
