"""What a condition can ask about a unit itself."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING, Any

from engine.lancer.abilities.attack_conditions import fits
from engine.lancer.abilities.facts import Facts, Source, weapon_attack
from engine.lancer.content.abilities.conditions import (
    AttackTest,
    Role,
    UnitTest,
)
from engine.lancer.rules.statuses import has
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Status

if TYPE_CHECKING:
    from engine.lancer.abilities.scope import Scope

_STATUSES = {status.value: status for status in Status}
_INSIDE = UnitTest(inside=True)


def _has(scope: Scope, unit: Unit, names: Iterable[str]) -> bool:
    situation = scope.situation
    for name in names:
        if name in _STATUSES:
            if has(situation, unit, _STATUSES[name]):
                return True
        elif name in [each.name for each in unit.effects] or situation.carries(unit, name):
            return True
    return False


def has_yours(scope: Scope, unit: Unit, names: tuple[str, ...]) -> bool:
    return any(each.name in names and each.source == scope.source.you for each in unit.effects)


def is_on_side(scope: Scope, unit: Unit, side: str) -> bool:
    if unit.is_terrain:
        return False
    if side == "hostile":
        return unit.side is not scope.you.side and unit.is_character
    return unit.side is scope.you.side and (side == "own" or unit.id != scope.source.you)


def _is_of_kind(scope: Scope, unit: Unit, kinds: tuple[str, ...]) -> bool:
    broad = ("machine",) * unit.is_machine + ("character" if unit.is_character else "object",)
    return unit.kind in kinds or any(kind in kinds for kind in broad)


def _is_one_of(scope: Scope, unit: Unit, roles: tuple[Role, ...]) -> bool:
    return any((found := scope.unit(role)) and found.id == unit.id for role in roles)


def _is_acting(scope: Scope, unit: Unit) -> bool:
    turn = scope.situation.field.turn
    return turn is not None and turn.unit == unit.id


def _is_opening(scope: Scope, unit: Unit) -> bool:
    turn = scope.situation.field.turn
    return turn is not None and turn.unit == unit.id and turn.opening


def _is_cascading(scope: Scope, unit: Unit) -> bool:
    return any(each.gear.cascading for each in scope.situation.working(unit))


def _is_in_yours(scope: Scope, unit: Unit, names: tuple[str, ...]) -> bool:
    field = scope.situation.field
    auras = [(each.id, a) for each in field.present() for a in each.effects if field.lasting(a).burst]
    for bearer, active in [*auras, *((None, area) for area in field.areas)]:
        words = {active.name}.union(*(each.keywords for each in field.item(active.item).abilities))
        if active.source == scope.source.you and not words.isdisjoint(names):
            source = Source(active.source, active.item, active.name, bearer=bearer, active=active)
            if scope._replace(source=source, here=None).passes(unit, _INSIDE):
                return True
    return False


def _is_armed(scope: Scope, unit: Unit, test: AttackTest) -> bool:
    return any(
        fits(scope, test, weapon_attack(slot, item.name, item.weapon, item.tags))
        for slot, _, item in scope.situation.weapons(unit)
        if item.weapon
    )


def _is_unloaded(scope: Scope, unit: Unit) -> bool:
    return any(each.is_unloaded for each in scope.situation.working(unit))


def _fits_on(scope: Scope, unit: Unit, role: Role) -> bool:
    host = scope.unit(role)
    friends = scope.situation.field.characters(unit.side)
    load = [each for each in friends if each is unit or (host and each.riding == host.id)]
    return host is not None and sum(each.stats.size for each in load) < host.stats.size


def _is_crewed(scope: Scope, unit: Unit) -> bool:
    pilot = scope.situation.field.units.get(unit.driver or unit.partner or "")
    return pilot is not None and pilot.aboard == unit.id


def _is_short_of(scope: Scope, unit: Unit, track: str) -> bool:
    if track in ("weapon", "system"):
        return any(each.gear.destroyed and each.item.slot == track for each in scope.situation.fitted(unit))
    if track == "core":
        return any(each.item.core and not each.gear.ready for each in scope.situation.fitted(unit))
    if track != "charges":
        return bool(getattr(unit, track) < getattr(unit.stats, track))
    return any(each.charges_short(unit) for each in scope.situation.fitted(unit))


def _is_invulnerable(scope: Scope, unit: Unit) -> bool:
    found = scope.situation.answers(unit, "damage", Facts(scope.source.you, unit.id))
    return any(hook.ability.damage and "damage" in hook.ability.damage.immune for hook in found)


def _has_near(scope: Scope, unit: Unit, test: UnitTest) -> bool:
    """One `near` inside another would cost too much, so the inner one finds nobody."""
    return scope.here is None and any(other.id != unit.id for other in scope._replace(here=unit).select(test))


OF_UNITS: dict[str, Callable[[Scope, Unit, Any], object]] = {
    "side": is_on_side,
    "same": _is_one_of,
    "besides": lambda scope, unit, roles: not _is_one_of(scope, unit, roles),
    "kind": _is_of_kind,
    "has": _has,
    "lacks": lambda scope, unit, names: not _has(scope, unit, names),
    "has_yours": has_yours,
    "lacks_yours": lambda scope, unit, names: not has_yours(scope, unit, names),
    "did": lambda scope, unit, deeds: any(deed in unit.deeds for deed in deeds),
    "did_not": lambda scope, unit, deeds: not any(deed in unit.deeds for deed in deeds),
    "yours": lambda scope, unit, wanted: (unit.is_deployed and unit.partner == scope.source.you) == wanted,
    "acting": lambda scope, unit, wanted: _is_acting(scope, unit) == wanted,
    "waiting": lambda scope, unit, wanted: (unit.turns_left > 0) == wanted,
    "opening": lambda scope, unit, wanted: _is_opening(scope, unit) == wanted,
    "cascading": lambda scope, unit, wanted: _is_cascading(scope, unit) == wanted,
    "terrain": lambda scope, unit, wanted: unit.is_terrain == wanted,
    "in_yours": _is_in_yours,
    "flying": lambda scope, unit, wanted: (unit.altitude > 0) == wanted,
    "unloaded": lambda scope, unit, wanted: _is_unloaded(scope, unit) == wanted,
    "short_of": lambda scope, unit, tracks: any(_is_short_of(scope, unit, track) for track in tracks),
    "wrecked": lambda scope, unit, wanted: (unit.fate is Fate.WRECKED) == wanted,
    "crewed": lambda scope, unit, wanted: _is_crewed(scope, unit) == wanted,
    "can": lambda scope, unit, permits: any(scope.situation.can(unit, permit) for permit in permits),
    "least_size": lambda scope, unit, size: unit.stats.size >= size,
    "armed_with": _is_armed,
    "invulnerable": lambda scope, unit, wanted: _is_invulnerable(scope, unit) == wanted,
    "holding": lambda scope, unit, role: (other := scope.unit(role)) and other.id in unit.held,
    "held_by": lambda scope, unit, role: (other := scope.unit(role)) and unit.id in other.held,
    "riding": lambda scope, unit, role: (other := scope.unit(role)) and unit.riding == other.id,
    "fits_on": _fits_on,
    "near": _has_near,
    "not_near": lambda scope, unit, test: not _has_near(scope, unit, test),
}
