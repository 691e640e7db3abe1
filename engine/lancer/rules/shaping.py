"""An attack as abilities change it: its weapon, its tags, and every modifier that has a say in it."""

from collections.abc import Iterator
from dataclasses import fields
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer.abilities.attack_conditions import fits, is_this_weapon
from engine.lancer.abilities.facts import Attack, Change, Facts, Source, Style, weapon_attack
from engine.lancer.abilities.hooks import VARIANT, Hook, affects, applies, is_for_another_weapon, lack_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.modifiers import AttackChanges, Dealt
from engine.lancer.content.items import Item
from engine.lancer.content.weapons import Damage, Shape, Tags, Weapon, WeaponType
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, Situation
from engine.lancer.units import Unit
from engine.lancer.values import cached_by_identity
from engine.lancer.vocabulary import Harm, Status

PHYSICAL = (Harm.KINETIC, Harm.ENERGY, Harm.EXPLOSIVE)
AT_ONCE, WITH_COVER, AFTER_THE_ROLL = range(3)
_NO_CHANGES = AttackChanges()
_OTHER_FIELDS = attrgetter(*(each.name for each in fields(Attack) if each.name not in ("weapon", "tags")))
_OF_THE_WEAPON = frozenset(
    {
        "profile",
        "becomes",
        "also",
        "tags",
        "not_ordnance",
        "range",
        "starts",
        "threat",
        "least_threat",
        "area",
        "damage",
        "extra",
        "deals",
    }
)


class Shaped(NamedTuple):
    attack: Attack
    hooks: tuple[Hook, ...] = ()
    """The modifiers that apply, which are not yet among the attack's own changes."""
    found: tuple[Change, ...] = ()
    """What they change."""

    @property
    def changes(self) -> tuple[Change, ...]:
        return self.attack.changes + self.found

    def ignores(self, what: str) -> bool:
        changes = self.attack.changes + self.found
        return bool(changes) and any(what in change.changes.ignores for change in changes)

    def fixed(self) -> Attack:
        """With all that applies made its own, for when the modifiers have been used up."""
        if self.attack.settled and not self.found:
            return self.attack
        return replace(self.attack, changes=self.changes, settled=True)


def facts_of(unit: Unit, attack: Attack, target: Unit | None) -> Facts:
    return Facts(unit.id, target.id, (), attack, target.hex) if target else Facts(unit.id, None, (), attack)


def shape(situation: Situation, unit: Unit, attack: Attack, target: Unit | None) -> Shaped:
    """Before the roll. With no target, only what holds against anyone applies."""
    if attack.bare:
        attack = replace(attack, weapon=attack.bare[0], tags=attack.bare[1], bare=None)
    if not attack.settled:
        lock = bool(target and target.side is not unit.side and has(situation, target, Status.LOCK_ON))
        if attack.lock != (lock := lock and not attack.keep_lock):
            attack = replace(attack, lock=lock)
    if attack.changes or attack.settled:
        for change in attack.changes:
            scope = Scope(situation, change.source, facts_of(unit, attack, target))
            attack = _refitted(scope, attack, change.changes)
        return further(situation, unit, Shaped(attack), target, AT_ONCE)
    # The aim, the odds, the damage and the worth of a place all start from the same plain attack.
    # The answer holds on to everything that is named by its id, so that no other object can take that id.
    key = "shape", id(unit), id(target), id(attack.weapon), id(attack.tags), _OTHER_FIELDS(attack)
    shaped, _ = situation.remembered(
        key, lambda: (further(situation, unit, Shaped(attack), target, AT_ONCE), (unit, target, attack))
    )
    return shaped


def further(situation: Situation, unit: Unit, shaped: Shaped, target: Unit | None, stage: int) -> Shaped:
    """With the modifiers of one stage. Each sees the attack as those before it have left it."""
    if shaped.attack.settled and stage != AFTER_THE_ROLL:
        return shaped
    attack, hooks, found = shaped
    facts = None
    for subject, question in ((unit, "attacks"), (target, "defence")) if target else ((unit, "attacks"),):
        for hook in situation.hooks.of(subject.id, question):
            if hook.stage != stage or is_for_another_weapon(situation, hook, unit, attack.slot):
                continue
            if facts is None:
                seen = replace(attack, changes=attack.changes + found) if found else attack
                facts = facts_of(unit, seen, target)
            source = hook.source
            if affects(situation, hook, subject, facts) and not (
                source.active and _has_a_twin(source, found)
            ):
                changes = getattr(hook.ability, question)
                attack = _refitted(Scope(situation, source, facts), attack, changes)
                hooks, found, facts = (*hooks, hook), (*found, Change(source, changes)), None
    return shaped if found is shaped.found else Shaped(attack, hooks, found)


def _has_a_twin(source: Source, found: tuple[Change, ...]) -> bool:
    """Two drones' fields of one kind do not add up."""
    return any(each.source.item == source.item and each.source.key == source.key for each in found)


def gunner(situation: Situation, unit: Unit, shaped: Shaped) -> Unit:
    """The attacker, or a stand-in for it where the attack comes from."""
    for change in shaped.changes:
        role = change.changes.origin
        if role and (post := Scope(situation, change.source, Facts()).unit(role)) and post.hex:
            stats = unit.stats.model_copy(update={"size": 1})
            return replace(unit, hex=post.spaces[0], level=post.level, altitude=post.altitude, stats=stats)
    return unit


def on_a_hit(
    situation: Situation, unit: Unit, attack: Attack, target: Unit | None, *, critical: bool = False
) -> Attack:
    """The attack as it would be if it hit, for telling beforehand what it will deal."""
    attack = shape(situation, unit, attack, target).fixed()
    if not situation.hooks.of(unit.id, "attacks"):
        return attack
    return further(
        situation, unit, Shaped(replace(attack, hit=True, critical=critical)), target, AFTER_THE_ROLL
    ).fixed()


def dealt(scope: Scope, parts: tuple[Dealt, ...], usual: Harm) -> list[Damage]:
    return [_damage(part.kind or usual, scope.formula(part.amount).written) for part in parts]


@lru_cache(maxsize=256)
def _damage(kind: Harm, amount: str) -> Damage:
    return Damage(kind=kind, amount=amount)


def usual_kind(attack: Attack) -> Harm:
    first = attack.weapon.damage[0].kind if attack.weapon.damage else Harm.KINETIC
    return first if first in PHYSICAL else Harm.ENERGY


def _refits(changes: AttackChanges) -> bool:
    return not _OF_THE_WEAPON.isdisjoint(changes.model_fields_set)


def _refitted(scope: Scope, attack: Attack, changes: AttackChanges) -> Attack:
    if not _refits(changes):
        return attack
    weapon, tags = _rebuilt(
        attack.weapon,
        attack.tags,
        changes,
        scope.value(changes.range),
        scope.value(changes.threat),
        *dealt(scope, changes.damage + changes.extra, usual_kind(attack)),
    )
    style = attack.style
    if changes.profile or changes.becomes is WeaponType.MELEE:
        style = Style.MELEE if weapon.melee else Style.RANGED
    bare = attack.bare or (attack.weapon, attack.tags)
    return replace(attack, style=style, weapon=weapon, tags=tags, bare=bare)


@cached_by_identity(512)
def _rebuilt(
    weapon: Weapon, tags: Tags, changes: AttackChanges, farther: int, threat: int, *parts: Damage
) -> tuple[Weapon, Tags]:
    """After the changes come their numbers as they are now: Range, Threat, damage, and any extra damage."""
    if changes.profile:
        weapon, tags = changes.profile.weapon, changes.profile.tags
    if changes.not_ordnance:
        tags = tags.model_copy(update={"ordnance": False})
    if changes.becomes is WeaponType.MELEE:
        weapon = weapon.model_copy(update={"melee": True, "types": (), "range": 0})
    elif changes.becomes:
        weapon = weapon.model_copy(update={"types": (changes.becomes,)})
    if changes.also and changes.also not in weapon.types:
        weapon = weapon.model_copy(update={"types": (*weapon.types, changes.also)})
    damage = parts if changes.damage else weapon.damage + parts
    if changes.deals:
        damage = tuple(_damage(changes.deals, d.amount) if d.kind in PHYSICAL else d for d in damage)
    # A pattern is never enlarged, and has a range only if it had one before.
    starts_here = changes.area and changes.area.shape is not Shape.BLAST
    numbers = {
        "range": 0 if starts_here else weapon.range and max(1, weapon.range + farther + changes.starts),
        "threat": max(1, weapon.threat + threat, changes.least_threat),
        "area": changes.area or weapon.area,
        "damage": damage,
    }
    return weapon.model_copy(update=numbers), tags.plus(changes.tags) if changes.tags else tags


def attack_with(situation: Situation, unit: Unit, slot: int, using: str | None = None) -> Attack:
    """A weapon's, with the variants that were chosen. It is not shaped yet."""
    item = situation.in_slot(unit, slot).item
    if item.weapon is None:
        raise IllegalAction(f"{item.name} is not a weapon.")
    attack = weapon_attack(slot, item.name, item.weapon, item.tags)
    if not using:
        return attack
    chosen = chosen_variants(situation, unit, using)
    return replace(attack, changes=tuple(Change(h.source, h.ability.attacks or _NO_CHANGES) for h in chosen))


def as_fitted(situation: Situation, unit: Unit, fitted: Fitted, using: str | None = None) -> Fitted:
    """A weapon, with the reach, the damage and the tags that it has now."""
    if fitted.item.weapon is None or not (using or _may_be_refitted(situation, unit, fitted.slot)):
        return fitted

    def work() -> Fitted:
        attack = shape(situation, unit, attack_with(situation, unit, fitted.slot, using), None).attack
        if attack.bare is None:
            return fitted
        return Fitted(fitted.slot, fitted.gear, _rearmed(fitted.item, attack.weapon, attack.tags))

    return situation.remembered(("as fitted", unit.id, fitted.slot, using), work)


def _may_be_refitted(situation: Situation, unit: Unit, slot: int) -> bool:
    """Most modifiers change only the roll, or belong to another weapon."""
    return any(
        hook.stage == AT_ONCE
        and not is_for_another_weapon(situation, hook, unit, slot)
        and _refits(hook.ability.attacks or _NO_CHANGES)
        for hook in situation.hooks.of(unit.id, "attacks")
    )


@cached_by_identity(256)
def _rearmed(item: Item, weapon: Weapon, tags: Tags) -> Item:
    return item.model_copy(update={"weapon": weapon, "tags": tags})


def armament(situation: Situation, unit: Unit) -> list[Fitted]:
    """Its working weapons, as they are now."""
    return situation.remembered(
        ("armament", unit.id), lambda: [as_fitted(situation, unit, each) for each in situation.weapons(unit)]
    )


def may_threaten(situation: Situation, unit: Unit, distance: int) -> bool:
    """False if it plainly has no weapon with so long a Threat, which spares working out its `armament`."""
    modifiers = (hook.ability.attacks or _NO_CHANGES for hook in situation.hooks.of(unit.id, "attacks"))
    return (
        distance <= 1
        or any(item.weapon and distance <= item.weapon.threat for *_, item in situation.weapons(unit))
        or any(each.threat or each.least_threat or each.profile for each in modifiers)
    )


def code_of(source: Source) -> str:
    """How a shot names a variant."""
    return f"{source.slot}.{source.use}"


def _variants(situation: Situation, unit: Unit) -> list[Hook]:
    return [hook for hook in situation.hooks.of(unit.id, VARIANT) if not hook.source.active]


def chosen_variants(situation: Situation, unit: Unit, using: str | None) -> list[Hook]:
    if not using:
        return []
    known = {code_of(hook.source): hook for hook in _variants(situation, unit)}
    codes = using.split("-")
    if not known.keys() >= set(codes):
        raise IllegalAction("You have no such variant of an attack.")
    if len({known[code].source.slot for code in codes}) < len(codes):
        raise IllegalAction("An attack takes only one variant from each item.")
    return [known[code] for code in codes]


def require_variants(
    situation: Situation, unit: Unit, using: str | None, attack: Attack, target: Unit | None
) -> None:
    for hook in chosen_variants(situation, unit, using):
        scope = Scope(situation, hook.source, facts_of(unit, attack, target))
        if not applies(scope, hook):
            lack = lack_of(scope, hook.ability) or "does not apply to that attack"
            raise IllegalAction(f"{hook.source.name} {lack}.")


def variants_of(situation: Situation, unit: Unit, slot: int) -> Iterator[str]:
    """Those that may suit the weapon. What they ask of a target is checked as the shot is aimed."""
    for hook in _variants(situation, unit):
        attack, when = attack_with(situation, unit, slot), hook.ability.when
        if (item := as_fitted(situation, unit, situation.in_slot(unit, slot)).item).weapon:
            attack = weapon_attack(slot, item.name, item.weapon, item.tags)
        scope = Scope(situation, hook.source, Facts(unit.id, attack=attack))
        if hook.own_weapon and not is_this_weapon(scope, attack):
            continue
        if when and when.attack and not fits(scope, when.attack.model_copy(update={"lock": None}), attack):
            continue
        if when and when.you and not scope.passes(unit, when.you):
            continue
        if lack_of(scope, hook.ability) is None:
            yield code_of(hook.source)
