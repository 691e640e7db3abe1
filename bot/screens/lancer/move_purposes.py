"""What a hex is good for, so that a move can be chosen by its purpose."""

from collections.abc import Iterator
from typing import NamedTuple

from bot.screens.lancer import costs, prices
from bot.screens.lancer.labels import label
from bot.screens.lancer.surroundings import surroundings_of
from bot.screens.text import joined
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.computer.objectives import known_zone, needed_checks
from engine.lancer.computer.positions import PositionScorer
from engine.lancer.destinations import reach, step_to
from engine.lancer.rules.movement import can_haul
from engine.lancer.rules.routes import Route
from engine.lancer.situation import View
from engine.lancer.terrain import FAR, travel_from
from engine.lancer.units import Unit, gap
from engine.lancer.vocabulary import Cover, Gait, Kind

Step = act.Move | act.Boost
_FOES_NAMED = 3
_NEAR = 5


class Spot(NamedTuple):
    action: Step
    purpose: str
    detail: str
    gain: float
    """How much better it is than staying put, in HP. A spot with a warning has none."""


def useful_spots(view: View, unit: Unit, most: int, *, boost: bool) -> list[Spot]:
    turn, ways = view.field.turn, reach(view, unit, boost=boost)
    if not ways or turn is None:
        return []
    actions = turn.quick + turn.extra
    shots = max(0, min(2, actions - boost))
    scorer = view.remembered(
        ("scorer", unit.id), lambda: PositionScorer(view, unit, can_fire=actions > 0, caution=0.3)
    )
    worth = {
        spot: scorer.worth(spot, shots) - 3 * route.risky - 0.01 * route.cost
        for spot, (_, route) in ways.items()
    }
    ranked = sorted(ways, key=lambda spot: -worth[spot])
    found: dict[Hex, str] = {}
    for purpose, spot in _purposes(view, unit, ranked, boost):
        if spot:
            found.setdefault(spot, purpose)
    if ranked[0] not in found:
        found = {ranked[0]: "Best firing position" if shots else "Best position"} | found
    chosen = sorted(list(found)[:most], key=lambda spot: -worth[spot])
    staying, spots = scorer.worth(unit.at, min(2, actions)), []
    for spot in chosen:
        step, route = step_to(view, unit, ways[spot], boost=boost), ways[spot].route
        warned = warnings(view, unit, step, route)
        detail = joined(costs.flagged(warned), _arrival(view, unit, step, route))
        spots.append(Spot(step, found[spot], detail, 0 if warned else worth[spot] - staying))
    return spots


def _purposes(view: View, unit: Unit, ranked: list[Hex], boost: bool) -> Iterator[tuple[str, Hex | None]]:
    field, fight, around = view.field, view.field.fight, surroundings_of(view, unit)
    foes = around.foes

    def towards(name: str, goals: frozenset[Hex], arrived: str) -> tuple[str, Hex | None]:
        steps = travel_from(view.terrain, goals)
        away = [steps.get(spot, FAR) for spot in ranked]
        spot, is_closer = ranked[away.index(min(away))], min(away) < steps.get(unit.at, FAR)
        return f"{arrived if spot in goals else 'Towards'} {name}", spot if is_closer else None

    if (objective := field.objective) and objective.is_present:
        yield towards("the objective", frozenset(objective.at.neighbours()), "Next to")
    for check in (fight.challenges[number] for number in needed_checks(field) if unit.kind is not Kind.NPC):
        yield towards(check.name, frozenset(check.hex.within(1)), "Skill Check:")
    open_zones = [
        zone
        for number, zone in enumerate(fight.zones)
        if number not in fight.searched
        or (known_zone(field) in (None, number) and dict(field.surveyed).get(number, True))
    ]
    for zone in sorted(open_zones, key=lambda zone: min(map(unit.at.distance, zone.hexes)))[:3]:
        is_exit = objective is not None and objective.is_present and zone == fight.exit
        if unit.at not in zone.hexes and (not is_exit or (can_haul(view, unit) and not boost)):
            yield towards(f"zone {zone.name}" if fight.zones[1:] else f"the {zone.name}", zone.hexes, "Into")
    for level in (Cover.HARD, Cover.SOFT):
        if covered := next((s for s in ranked if around.cover(s) is level and around.sees_any(s)), None):
            near = min(foes, key=lambda foe: gap((covered,), foe.spaces))
            where = "near" if gap((covered,), near.spaces) <= _NEAR else "from"
            yield f"{level.name.title()} cover {where} {label(field, near.id)}", covered
    for foe in foes[:_FOES_NAMED]:
        beside = frozenset(near for space in foe.spaces for near in space.neighbours())
        if foe is foes[0] or not beside.isdisjoint(ranked):
            purpose, spot = towards(label(field, foe.id), beside, "Next to")
            yield purpose, spot if foe is foes[0] or spot in beside else None
    if foes:
        yield "Out of sight", next((spot for spot in ranked if not around.sees_any(spot)), None)
        distances = {spot: nearest.distance for spot in ranked if (nearest := around.nearest(spot))}
        yield "Fall back", max(distances, key=distances.__getitem__)
    for number, challenge in enumerate(fight.challenges):
        if number not in field.passed and challenge.hex.distance(unit.at) > 1:
            within = next((spot for spot in ranked if spot.distance(challenge.hex) <= 1), None)
            yield f"Skill Check: {challenge.name}", within


def warnings(view: View, unit: Unit, step: Step, route: Route) -> list[str]:
    return [*costs.warnings(view, unit, step), *["hazard on the way"] * route.risky]


def describe(view: View, unit: Unit, step: Step, route: Route) -> str:
    return joined(costs.flagged(warnings(view, unit, step, route)), _arrival(view, unit, step, route))


def _arrival(view: View, unit: Unit, step: Step, route: Route) -> str:
    return joined(
        prices.free_by(view, unit, step),
        "brings the objective" if isinstance(step, act.Move) and step.haul else "",
        {Gait.WALK: "", Gait.FLY: "flying", Gait.JUMP: "a jump", Gait.TELEPORT: "a teleport"}[step.gait],
        surroundings_of(view, unit).describe(step.hex),
        "ends your move" if route.stops and isinstance(step, act.Move) else "",
    )
