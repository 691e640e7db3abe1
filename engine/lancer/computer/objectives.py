"""Where the sitrep wants a unit to be. It never uses Recon's true zone, or moves would give it away."""

from typing import NamedTuple

from engine.core.hexes import Hex
from engine.lancer.content.enemies import Role
from engine.lancer.content.missions import Sitrep, Zone
from engine.lancer.rules.movement import can_haul
from engine.lancer.rules.sitreps import inside
from engine.lancer.situation import Situation
from engine.lancer.state import Battlefield
from engine.lancer.terrain import FAR, travel_from
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Side

_KEEP_THEIR_DISTANCE = (Role.ARTILLERY, Role.HACKER, Role.SUPPORT)


class Goal(NamedTuple):
    steps: dict[Hex, int]
    pull: float
    """What a step nearer is worth, in HP."""

    def worth(self, spot: Hex) -> float:
        steps = self.steps.get(spot, FAR)
        return self.pull * (2 * (steps == 0) - steps)


def goal_of(situation: Situation, unit: Unit) -> Goal | None:
    field, sitrep = situation.field, situation.field.fight.sitrep
    if sitrep is Sitrep.BASIC or not unit.is_machine:
        return None
    if sitrep in (Sitrep.ESCORT, Sitrep.EXTRACTION):
        return _round_the_objective(situation, unit)
    if sitrep is Sitrep.HOLDOUT and unit.side is Side.PARTY:
        return None
    zone = _zone_for(field, unit)
    steps = travel_from(situation.terrain, zone.hexes)
    spare_rounds = field.last_round - field.round - steps.get(unit.at, 0) / max(1, unit.stats.speed)
    surveying = sitrep is Sitrep.RECON and unit.side is Side.PARTY and known_zone(field) is None
    if spare_rounds < 1.5:
        return Goal(steps, 4)
    if sitrep is Sitrep.CONTROL or surveying:
        return Goal(steps, 1.2)
    return None if unit.role in _KEEP_THEIR_DISTANCE else Goal(steps, 0.3)


def known_zone(field: Battlefield) -> int | None:
    """Recon's true zone, once the surveys have shown it."""
    results = dict(field.surveyed)
    left = [number for number in range(len(field.fight.zones)) if results.get(number, True)]
    return next((number for number in left if results.get(number) or (results and len(left) == 1)), None)


def _zone_for(field: Battlefield, unit: Unit) -> Zone:
    """The nearest that no ally has in hand."""
    zones = field.fight.zones
    if field.fight.sitrep is Sitrep.RECON and (known := known_zone(field)) is not None:
        return zones[known]

    def trouble(zone: Zone) -> float:
        allies = [other for other in inside(field, zone, unit.side) if other is not unit]
        is_here = not zone.hexes.isdisjoint(unit.spaces)
        covered = any(other.id < unit.id for other in allies) if is_here else bool(allies)
        return min(unit.at.distance(spot) for spot in zone.hexes) + 7 * covered

    return min((zone for number, zone in enumerate(zones) if number not in dict(field.surveyed)), key=trouble)


def _round_the_objective(situation: Situation, unit: Unit) -> Goal | None:
    field, objective = situation.field, situation.field.objective
    if objective is None or not objective.is_present or unit.role in _KEEP_THEIR_DISTANCE:
        return None
    if unit.side is Side.PARTY and can_haul(situation, unit):
        return Goal(travel_from(situation.terrain, field.fight.zones[0].hexes), 3)
    beside = frozenset(objective.at.neighbours())
    machines = [other for other in field.characters(unit.side) if other.is_machine]
    is_nearest = min(machines, key=objective.gap) is unit
    return Goal(
        travel_from(situation.terrain, beside), (2.5 if unit.side is Side.PARTY else 1) if is_nearest else 0.2
    )
