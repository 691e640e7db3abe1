"""What a condition can ask about where a unit or a hex is."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.lines import first_blocker
from engine.lancer.abilities.measures import Spaces, distance
from engine.lancer.content.abilities.conditions import (
    Number,
    Place,
    UnitTest,
)
from engine.lancer.content.weapons import LARGEST_AREA, Area, Shape
from engine.lancer.patterns import covered, opposite
from engine.lancer.rules.statuses import brawling_size
from engine.lancer.terrain import FAR
from engine.lancer.units import Unit, footprint
from engine.lancer.vocabulary import Cover

if TYPE_CHECKING:
    from engine.lancer.abilities.scope import Scope


class Tested(NamedTuple):
    spaces: Spaces
    test: UnitTest
    unit: Unit | None


def _away(scope: Scope, it: Tested) -> int:
    origin, other = scope.spaces(it.test.of), _measured_from(scope, it.test.of)
    flat = FAR * FAR if scope.situation.field.parts(origin, it.spaces) else distance(origin, it.spaces)
    return max(flat, it.unit.rise(other)) if it.unit and other else flat


def _reach(scope: Scope, it: Tested, number: Number) -> int:
    """Between you and an ally, a distance of 1 is whatever counts as adjacent for you."""
    most, you = scope.value(number), scope.you
    if most != 1 or it.unit is None or not scope.situation.hooks.of(you.id, "adds adjacency"):
        return most
    pair = (it.unit, _measured_from(scope, it.test.of))
    is_yours = any(each and each.id == you.id for each in pair)
    are_allies = all(each and each.side is you.side and each.is_character for each in pair)
    return scope.situation.adjacency(you) if is_yours and are_allies else 1


def _is_within(scope: Scope, it: Tested, number: Number) -> bool:
    wider = scope.widening(it.test.of) if scope.value(number) == 1 else 0
    return _away(scope, it) <= _reach(scope, it, number) + wider


def _is_in_soft_cover(scope: Scope, it: Tested) -> bool:
    return not (it.unit and it.unit.altitude > 1) and not scope.situation.landscape.soft.isdisjoint(it.spaces)


def _is_seen(scope: Scope, it: Tested) -> bool:
    other = _measured_from(scope, it.test.of)
    if it.unit and other and other.hex:
        return scope.situation.sees(other, it.unit)
    return scope.situation.landscape.sees(scope.spaces(it.test.of), it.spaces)


def _is_too_high(scope: Scope, it: Tested, place: Place, most: int) -> bool:
    """Or too low. What is measured from a hex reaches any height."""
    other = _measured_from(scope, place)
    return bool(it.unit and other and it.unit.rise(other) > most)


def _is_inside(scope: Scope, it: Tested) -> bool:
    active = scope.source.active
    if active is None or not scope.covers(it.spaces):
        return False
    field = scope.situation.field
    return bool(active.hexes) or not (
        _is_too_high(scope, it, "bearer", scope.burst) or field.parts(scope.spaces("bearer"), it.spaces)
    )


def _is_covered(scope: Scope, it: Tested) -> bool:
    origin, size = scope.spaces(it.test.of), it.unit.stats.size if it.unit else 1
    return scope.situation.landscape.cover(origin, it.spaces, size) is not Cover.NONE


def _measured_from(scope: Scope, place: Place) -> Unit | None:
    if place == "here":
        return scope.here or scope.unit("bearer")
    match place:
        case "hex" | "marked" | "area" | "trail":
            return None
    return scope.unit(place)


def _is_sized(scope: Scope, it: Tested, sizes: tuple[str, ...]) -> bool:
    other = _measured_from(scope, it.test.of)
    if other is None:
        return False
    if it.unit is None or it.unit.is_terrain:
        size = max((scope.situation.terrain.heights.get(spot, 0) for spot in it.spaces), default=0)
    elif "knockback" in scope.facts.about and it.unit.id == scope.facts.actor:
        size = brawling_size(scope.situation, it.unit, other, "knockback")
    else:
        size = it.unit.stats.size
    more = size - other.stats.size
    return ("larger" if more > 0 else "smaller" if more < 0 else "equal") in sizes


def _is_higher(scope: Scope, it: Tested) -> bool:
    other = _measured_from(scope, it.test.of)
    return bool(it.unit and other and it.unit.height > other.height)


def _was_inside(scope: Scope, it: Tested) -> bool:
    return bool(it.unit and scope.facts.hex and scope.covers(footprint(scope.facts.hex, it.unit.stats.size)))


def _is_behind(scope: Scope, it: Tested) -> bool:
    lines = [(one, other) for one in scope.spaces(it.test.of) for other in it.spaces]
    return bool(lines) and all(
        scope.covers(ends) or first_blocker(*ends, lambda spot: scope.covers((spot,))) for ends in lines
    )


def _in_pattern(shape: Shape) -> Callable[[Scope, Tested, Number], bool]:
    def is_caught(scope: Scope, it: Tested, number: Number) -> bool:
        size, origin = min(scope.value(number), LARGEST_AREA), scope.spaces(it.test.of)
        size += scope.widening(it.test.of) if shape in (Shape.BURST, Shape.BLAST) else 0
        away = distance(origin, it.spaces)
        if away > size + it.test.margin or (shape is not Shape.BLAST and set(origin).issuperset(it.spaces)):
            return False
        is_under = it.test.downward and not _is_higher(scope, it)
        if not is_under and _is_too_high(scope, it, it.test.of, size + it.test.margin):
            return False
        if shape in (Shape.LINE, Shape.CONE):
            aim = next((spot for spot in scope.spaces(it.test.toward) if spot not in origin), None)
            if aim is None or size < 1:
                return False
            aim = opposite(origin[0], aim) if it.test.backward else aim
            near = [each for spot in it.spaces for each in spot.within(it.test.margin)]
            if not any(map(covered(Area(shape=shape, size=size), origin, aim).__contains__, near)):
                return False
        return it.test.piercing or _is_seen(scope, it)

    return is_caught


OF_SPACES: dict[str, Callable[[Scope, Tested, Any], object]] = {
    "within": _is_within,
    "beyond": lambda scope, it, least: _away(scope, it) > _reach(scope, it, least),
    "seen": lambda scope, it, wanted: _is_seen(scope, it) == wanted,
    "covered": lambda scope, it, wanted: _is_covered(scope, it) == wanted,
    "in_soft_cover": lambda scope, it, wanted: _is_in_soft_cover(scope, it) == wanted,
    "size": _is_sized,
    "higher": lambda scope, it, wanted: _is_higher(scope, it) == wanted,
    "inside": lambda scope, it, wanted: _is_inside(scope, it) == wanted,
    "wholly_inside": lambda scope, it, wanted: all(scope.covers((spot,)) for spot in it.spaces) == wanted,
    "behind": lambda scope, it, wanted: _is_behind(scope, it) == wanted,
    "was_inside": lambda scope, it, wanted: _was_inside(scope, it) == wanted,
    **{shape.value: _in_pattern(shape) for shape in Shape},
}
