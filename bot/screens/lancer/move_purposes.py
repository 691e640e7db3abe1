"""What a hex is good for, so that a move can be chosen by its purpose."""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from bot.screens.lancer.labels import label
from bot.screens.text import joined
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.computer.objectives import known_zone
from engine.lancer.computer.positions import PositionScorer
from engine.lancer.rules.movement import can_haul
from engine.lancer.rules.reactions import watchers
from engine.lancer.rules.routes import Route
from engine.lancer.situation import View
from engine.lancer.targeting import nearest_foes
from engine.lancer.terrain import FAR, travel_from
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.vocabulary import Cover, Gait, Status

Step = act.Move | act.Boost
_FOES_NAMED = 3
_NEAR = 5


class Spot(NamedTuple):
    action: Step
    purpose: str
    detail: str


def foes_of(view: View, unit: Unit) -> list[Unit]:
    """Nearest first."""
    return sorted(nearest_foes(view, unit), key=unit.gap)


def _nearest(foes: list[Unit], spaces: tuple[Hex, ...]) -> Unit | None:
    return min(foes, key=lambda foe: gap(spaces, foe.spaces), default=None)


def cover_at(view: View, unit: Unit, spot: Hex, foes: list[Unit]) -> Cover:
    """From the nearest enemy. Being out of its sight is as good as hard cover."""
    spaces = footprint(spot, unit.stats.size)
    nearest = _nearest(foes, spaces)
    if nearest is None:
        return Cover.NONE
    if not view.landscape.sees(nearest.spaces, spaces):
        return Cover.HARD
    return view.landscape.cover(nearest.spaces, spaces, unit.stats.size)


def threatened(view: View, foes: list[Unit]) -> set[Hex]:
    """Where starting a move provokes an Overwatch, as far as their gear is known."""
    found: set[Hex] = set()
    for foe in (foe for foe in foes if foe.is_machine and not foe.marked(Status.HIDDEN)):
        threat = max((item.weapon.threat for *_, item in watchers(view, foe) if item.weapon), default=1)
        spaces = foe.spaces
        among = foe.at.within(threat + 1) if threat <= _NEAR else view.terrain.open - found
        found.update(spot for spot in among if gap(spaces, (spot,)) <= threat)
    return found & view.terrain.open


def useful_spots(view: View, unit: Unit, ways: Mapping[Step, Route], most: int) -> list[Spot]:
    by_hex = {step.hex: step for step in ways}
    turn, foes = view.field.turn, foes_of(view, unit)
    if not by_hex or turn is None:
        return []
    shots = turn.quick + turn.extra - isinstance(next(iter(ways)), act.Boost)
    scorer = PositionScorer(view, unit, shots=max(0, min(2, shots)), caution=0.3)
    worth = {
        spot: scorer.worth(spot) - 3 * ways[step].risky - 0.01 * ways[step].cost
        for spot, step in by_hex.items()
    }
    ranked = sorted(by_hex, key=lambda spot: -worth[spot])
    found: dict[Hex, str] = {}
    for purpose, spot in _purposes(view, unit, ranked, foes):
        if spot and (spot != ranked[0] or spot not in found):
            found.setdefault(spot, purpose)
    if ranked[0] not in found:
        found = {ranked[0]: "Best firing position" if shots > 0 else "Best position"} | found
    chosen = sorted(list(found)[:most], key=lambda spot: -worth[spot])
    return [Spot(by_hex[s], found[s], describe(view, unit, by_hex[s], ways[by_hex[s]], foes)) for s in chosen]


def _purposes(
    view: View, unit: Unit, ranked: list[Hex], foes: list[Unit]
) -> Iterator[tuple[str, Hex | None]]:
    field, fight, size = view.field, view.field.fight, unit.stats.size

    def towards(name: str, goals: frozenset[Hex], arrived: str) -> tuple[str, Hex | None]:
        steps = travel_from(view.terrain, goals)
        spot = min(ranked, key=lambda spot: steps.get(spot, FAR))
        is_closer = steps.get(spot, FAR) < steps.get(unit.at, FAR)
        return f"{arrived if spot in goals else 'Towards'} {name}", spot if is_closer else None

    if (objective := field.objective) and objective.is_present:
        yield towards("the objective", frozenset(objective.at.neighbours()), "Next to")
    open_zones = [
        zone
        for number, zone in enumerate(fight.zones)
        if known_zone(field) in (None, number) and dict(field.surveyed).get(number, True)
    ]
    for zone in sorted(open_zones, key=lambda zone: min(map(unit.at.distance, zone.hexes)))[:3]:
        if unit.at not in zone.hexes and (objective is None or can_haul(view, unit)):
            yield towards(f"zone {zone.name}" if fight.zones[1:] else f"the {zone.name}", zone.hexes, "Into")
    in_view = {spot: cover_at(view, unit, spot, foes) for spot in ranked if _sees_any(view, spot, foes)}
    for level in (Cover.HARD, Cover.SOFT):
        if covered := next((spot for spot, cover in in_view.items() if cover is level), None):
            near = _nearest(foes, (covered,))
            where = "near" if near and gap((covered,), near.spaces) <= _NEAR else "from"
            yield f"{level.name.title()} cover {where} {near and label(field, near.id)}", covered
    for foe in foes[:_FOES_NAMED]:
        beside = frozenset(near for space in foe.spaces for near in space.neighbours())
        purpose, spot = towards(label(field, foe.id), beside, "Next to")
        if foe is foes[0] or spot in beside:
            yield purpose, spot
    if foes:
        yield "Out of sight", next((spot for spot in ranked if spot not in in_view), None)
        yield (
            "Fall back",
            max(ranked, key=lambda spot: min(gap(footprint(spot, size), foe.spaces) for foe in foes)),
        )
    for number, challenge in enumerate(fight.challenges):
        if number not in field.passed and challenge.hex.distance(unit.at) > 1:
            yield (
                f"Skill Check: {challenge.name}",
                next((spot for spot in ranked if spot.distance(challenge.hex) <= 1), None),
            )


def _sees_any(view: View, spot: Hex, foes: list[Unit]) -> bool:
    return any(view.landscape.sees((spot,), foe.spaces) for foe in foes)


def relation_to_enemy(view: View, unit: Unit, spot: Hex, foes: list[Unit]) -> str:
    """How a hex stands to the nearest enemy."""
    spaces = footprint(spot, unit.stats.size)
    nearest = _nearest(foes, spaces)
    if nearest is None:
        return ""
    cover = cover_at(view, unit, spot, foes)
    shelter = f"{cover.name.lower()} cover" if cover else "no cover"
    return joined(
        f"{gap(spaces, nearest.spaces)} from {label(view.field, nearest.id)}",
        shelter if view.landscape.sees(nearest.spaces, spaces) else "unseen by it",
    )


def describe(view: View, unit: Unit, step: Step, route: Route, foes: list[Unit]) -> str:
    return joined(
        {Gait.WALK: "", Gait.FLY: "flying", Gait.JUMP: "a jump"}[step.gait],
        relation_to_enemy(view, unit, step.hex, foes),
        "⚠️ hazard on the way" if route.risky else "",
        "brings the objective" if isinstance(step, act.Move) and step.haul else "",
    )
