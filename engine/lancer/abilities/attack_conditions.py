"""What a condition can ask about an attack."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from engine.lancer.abilities.facts import Attack, Source, Style
from engine.lancer.content.abilities.conditions import (
    AttackTest,
)
from engine.lancer.content.items import id_in
from engine.lancer.content.weapons import WeaponType
from engine.lancer.units import weapon_usage
from engine.lancer.vocabulary import Kind

if TYPE_CHECKING:
    from engine.lancer.abilities.scope import Scope
    from engine.lancer.situation import Situation


def is_this_weapon(scope: Scope, attack: Attack) -> bool:
    return scope.facts.actor in (None, scope.source.you) and serves(
        scope.situation, scope.source, attack.slot
    )


def serves(situation: Situation, source: Source, slot: int | None) -> bool:
    """Whether its item is the weapon in that slot, or is fitted to it."""
    if slot is None or source.slot is None:
        return False
    gear = situation.loadouts[source.you]
    return slot == source.slot or (source.slot < len(gear) and slot in gear[source.slot].serves)


def fits(scope: Scope, test: AttackTest, attack: Attack | None) -> bool:
    if attack is None:
        return False
    for name in test.model_fields_set:
        wanted = getattr(test, name)
        if wanted not in (None, ()) and not _OF_ATTACKS[name](scope, attack, wanted):
            return False
    return True


def _types(attack: Attack) -> tuple[WeaponType, ...]:
    return (WeaponType.MELEE,) if attack.weapon.melee else attack.weapon.types


def _is_made_with(scope: Scope, attack: Attack, keys: tuple[str, ...]) -> bool:
    gear = scope.situation.loadouts.get(scope.facts.actor or scope.source.you, ())
    return attack.slot is not None and attack.slot < len(gear) and id_in(gear[attack.slot].item) in keys


def _is_empty(scope: Scope, attack: Attack) -> bool:
    gear = scope.situation.working(scope.unit("actor") or scope.you)
    return any(each.slot == attack.slot and each.is_unloaded for each in gear)


def _was_used(scope: Scope, attack: Attack, ways: tuple[str, ...]) -> bool:
    used = (scope.unit("actor") or scope.you).used
    return any(weapon_usage(way, attack.slot) in used for way in ways)


def _is_a_drones(scope: Scope, attack: Attack) -> bool:
    """The first change to an ability's attack is that ability's own."""
    if attack.way != "ability" or not attack.changes:
        return False
    effects = scope.situation.field.item(attack.changes[0].source.item).effects
    return any(each.body and each.body.kind is Kind.DRONE for each in effects.values())


def _is_reaction(scope: Scope) -> bool:
    turn = scope.situation.field.turn
    return turn is not None and scope.facts.actor not in (turn.unit, turn.shared_with)


_OF_ATTACKS: dict[str, Callable[[Scope, Attack, Any], object]] = {
    "style": lambda _, a, styles: a.style in styles or (a.style is Style.THROWN and "melee" in styles),
    "way": lambda _, a, ways: a.way in ways,
    "this": lambda scope, a, wanted: is_this_weapon(scope, a) == wanted,
    "weapon": lambda _, a, wanted: (a.slot is not None) == wanted,
    "item": _is_made_with,
    "unloaded": lambda scope, a, wanted: _is_empty(scope, a) == wanted,
    "fired": lambda scope, a, wanted: _was_used(scope, a, ("fired",)) == wanted,
    "reloaded_by": _was_used,
    "drone": lambda scope, a, wanted: _is_a_drones(scope, a) == wanted,
    "type": lambda _, a, types: a.slot is not None and any(each in types for each in _types(a)),
    "size": lambda _, a, sizes: a.slot is not None and a.weapon.size in sizes,
    "deals": lambda _, a, kinds: any(part.kind in kinds for part in a.weapon.damage),
    "tag": lambda _, a, tags: any(getattr(a.tags, tag, False) for tag in tags),
    "pattern": lambda _, a, wanted: (a.weapon.area is not None) == wanted,
    "using": lambda _, a, names: any(change.source.name in names for change in a.changes),
    "reaction": lambda scope, _, wanted: _is_reaction(scope) == wanted,
    "lock": lambda _, a, wanted: a.lock == wanted,
    "bonus": lambda _, a, wanted: (a.bonus and not any(c.changes.no_bonus for c in a.changes)) == wanted,
    "first": lambda _, a, wanted: a.first == wanted,
    "cover": lambda _, a, kinds: a.cover is not None and a.cover.name.lower() in kinds,
    "hit": lambda _, a, wanted: a.hit == wanted,
    "critical": lambda _, a, wanted: a.critical == wanted,
    "d20": lambda _, a, faces: a.d20 in faces,
    "invisible": lambda _, a, wanted: a.invisible == wanted,
}
