"""The abilities in a fight, indexed by the questions that they answer and the moments that they wait for."""

from __future__ import annotations

from bisect import insort
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import count
from typing import TYPE_CHECKING, NamedTuple

from engine.core.pausing import may_pause
from engine.lancer.abilities.attack_conditions import is_this_weapon, serves
from engine.lancer.abilities.facts import NO_ITEM, Facts, Source
from engine.lancer.abilities.measures import count_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.ability import SUFFERED, Ability
from engine.lancer.content.by_hand import BY_HAND
from engine.lancer.content.catalogue import Content
from engine.lancer.content.items import Item, Slot
from engine.lancer.state import Battlefield, Loadouts
from engine.lancer.units import Active, Gear, Unit, Usage
from engine.lancer.values import cached_by_identity
from engine.lancer.vocabulary import Kind, Reaction, UnitId

if TYPE_CHECKING:
    from engine.lancer.situation import Situation

ACTION, VARIANT = "action", "variant"
MOST_WRITTEN = 12
_ASKED_BETWEEN_PAUSES = 8
_BLANK = Ability.model_construct()


class Hook(NamedTuple):
    source: Source
    ability: Ability
    own_weapon: bool = False
    """Among its bearer's attacks, it is about one weapon's only."""
    stage: int = 0
    written: bool = False
    """It is from an abilities file."""


Index = dict[str, list[Hook]]
"""Fights share its lists, so one is replaced and never changed."""


class Hooks:
    def __init__(self, field: Battlefield, loadouts: Loadouts) -> None:
        may_pause()
        self.own: dict[UnitId, Index] = {}
        self.shared: Index = {}
        """Those that can be about anyone."""
        self._asked = 0
        for unit in field.units.values():
            if unit.fate:
                continue
            loadout, is_left = loadouts.get(unit.id, ()), _is_left(field, unit)
            self.own[unit.id], shared, lasting = _of_unit(
                field.content, unit.id, loadout, unit.effects, is_left
            )
            for key, hooks in shared.items():
                self.shared[key] = self.shared.get(key, _NONE) + hooks
            if lasting:
                _file(lasting, {}, self.shared)
        for area in field.areas:
            _file(hooks_of(field.content, area, None), self.shared, self.shared)
        _thin(self.shared)

    def of(self, unit: UnitId | None, key: str) -> list[Hook]:
        self._asked += 1
        if not self._asked % _ASKED_BETWEEN_PAUSES:
            may_pause()  # Every rule, menu and plan keeps coming by here.
        own = self.own.get(unit or "", _NOTHING).get(key, _NONE)
        return own + self.shared[key] if key in self.shared else own

    def is_answered(self, key: str) -> bool:
        """For anyone."""
        return key in self.shared or any(key in own for own in self.own.values())


_NONE: list[Hook] = []
_NOTHING: Index = {}


def _is_left(field: Battlefield, unit: Unit) -> bool:
    """By its pilot."""
    return (
        unit.kind is Kind.MECH and field.round > 0 and field.units[unit.partner or unit.id].aboard != unit.id
    )


@cached_by_identity(128)
def _of_unit(
    content: Content, unit: UnitId, loadout: tuple[Gear, ...], effects: tuple[Active, ...], is_left: bool
) -> tuple[Index, Index, list[Hook]]:
    """Its own, those of its gear that can be about anyone, and its effects' if any of those can.

    One click looks at the same fight half a dozen times, and few units change in between.
    """
    items, working = _Same(content.items), tuple([None if gear.destroyed else gear.item for gear in loadout])
    own, shared = _of_gear(items, unit, working, True)
    is_loose = any(gear.cascading for gear in loadout) and "can hold back a cascade" not in own
    is_left = is_left or any(content.item(each.item).effects[each.name].handed_over for each in effects)
    if (is_left or is_loose) and "can use talents without a pilot" not in own:
        own, shared = _of_gear(items, unit, working, False)
    if not effects:
        return own, shared, []
    lasting = [hook for active in effects for hook in hooks_of(content, active, unit)]
    own, anyones = own.copy(), Index()
    _file(lasting, own, anyones)
    _thin(own)
    return own, shared, lasting if anyones else []


class _Same:
    """A cache's key for something that cannot be hashed, and never changes."""

    def __init__(self, items: dict[str, Item]) -> None:
        self.items = items

    def __hash__(self) -> int:
        return id(self.items)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and other.items is self.items


@lru_cache(maxsize=1024)
def _of_gear(
    content: _Same, unit: UnitId, working: tuple[str | None, ...], talents: bool
) -> tuple[Index, Index]:
    own: Index = {}
    shared: Index = {}
    for slot, key in enumerate(working):
        if key is not None and (talents or content.items[key].slot is not Slot.TALENT):
            _file(_of_item(content.items[key], key, unit, slot), own, shared)
    return own, shared


def _of_item(item: Item, key: str, unit: UnitId, slot: int) -> Iterator[Hook]:
    for use, ability in enumerate(item.abilities):
        is_tech = ability.tech or ability.counts_as == "invade"
        source = Source(unit, key, ability.name or item.name, use, slot, unit, tech=is_tech)
        own_weapon = item.slot in (Slot.WEAPON, Slot.MOD) and not ability.any_weapon
        yield Hook(source, ability, own_weapon, _filing_of(ability).stage, item.written)


def hooks_of(content: Content, active: Active, bearer: UnitId | None) -> Iterator[Hook]:
    item = content.item(active.item)
    for use, ability in enumerate(item.effects[active.name].abilities):
        name, tech = ability.name or active.name, active.tech or ability.tech
        source = Source(active.source, active.item, name, use, active.slot, bearer, active, tech)
        yield Hook(source, ability, False, _filing_of(ability).stage, item.written)


class _Filing(NamedTuple):
    stage: int
    keys: list[tuple[str, bool]]
    """Each with whether it can be about anyone."""
    is_modifier: bool = False


@cached_by_identity(2048)
def _filing_of(ability: Ability) -> _Filing:
    stage = ability.when.stage if ability.when else 0
    if ability.action or ability.variant:
        return _Filing(stage, [(ACTION if ability.action else VARIANT, False)])
    if ability.on:
        overhears = ability.role == "anyone"
        return _Filing(stage, [(f"on {m}", overhears and m not in ("ends", "absorbs")) for m in ability.on])
    return _Filing(stage, [(question, bool(ability.affects)) for question in ability.questions], True)


def _file(hooks: Iterable[Hook], own: Index, shared: Index) -> None:
    for hook in hooks:
        _, keys, is_modifier = _filing_of(hook.ability)
        for key, is_shared in keys:
            index = shared if is_shared or (key == ACTION and hook.source.active) else own
            filed = index[key] = index.get(key, _NONE).copy()
            if is_modifier:
                insort(filed, hook, key=_rank)
            else:
                filed.append(hook)


def _thin(index: Index) -> None:
    """Lasting effects multiply an item's abilities, so only the first of those that were written count."""
    if index and max(map(len, index.values())) > MOST_WRITTEN:
        for key, hooks in index.items():
            index[key] = _first_written(hooks, MOST_WRITTEN * (4 if key == ACTION else 1))


def asked_within(hooks: list[Hook]) -> list[Hook]:
    """Those that answer a question which another modifier's condition asks. Their costs would multiply."""
    return _first_written([hook for hook in hooks if not (hook.written and hook.ability.when)], 1)


def _first_written(hooks: list[Hook], most: int) -> list[Hook]:
    place = count(1)
    return [hook for hook in hooks if not hook.written or next(place) <= most]


def _rank(hook: Hook) -> int:
    """What a weapon is, and then what it deals, are settled before other modifiers ask about them."""
    changes = hook.ability.attacks
    if changes and (changes.profile or changes.becomes or changes.also):
        return 0
    return 1 if changes and changes.deals else 2


def ability_of(field: Battlefield, source: Source) -> Ability:
    """It is blank for the steps of a plain Invade, and for those that are applied by hand."""
    if source.active:
        return field.lasting(source.active).abilities[source.use]
    if source.item in (NO_ITEM, BY_HAND):
        return _BLANK
    return field.content.items[source.item].abilities[source.use]


def affects(situation: Situation, hook: Hook, unit: Unit, facts: Facts) -> bool:
    """Whether a modifier that is filed for the unit, or for anyone, applies to it."""
    source, test = hook.source, hook.ability.affects
    scope = Scope(situation, source, facts)
    if test and not ((_is_on_the_map(scope) or _is_aboard(scope, unit)) and scope.passes(unit, test)):
        return False
    if source.you != unit.id and scope.is_withheld_from(unit):
        return False
    if test is None and source.bearer is None and not scope.covers(unit.spaces):
        return False
    if unit.id != source.bearer and not (hook.ability.intangible_too or scope.you.can_touch(unit)):
        return False
    return applies(scope, hook)


def is_for_another_weapon(situation: Situation, hook: Hook, unit: Unit, slot: int | None) -> bool:
    """The commonest reason for a modifier not to apply to the unit's attack, and the quickest to find."""
    return hook.own_weapon and hook.source.you == unit.id and not serves(situation, hook.source, slot)


def listeners(situation: Situation, moment: str, facts: Facts) -> list[Hook]:
    """The actor's triggers come first, then the target's, and then everyone else's."""
    hooks, key, found = situation.hooks, f"on {moment}", []
    for role, party in (("actor", facts.actor), ("target", facts.target)):
        for hook in hooks.own.get(party or "", _NOTHING).get(key, _NONE):
            if (hook.ability.role or ("target" if moment in SUFFERED else "actor")) == role:
                found.append(hook)
    if key in hooks.shared:
        found += [
            hook for hook in hooks.shared[key] if _overhears(Scope(situation, hook.source, facts), hook)
        ]
    return found and [hook for hook in found if applies(Scope(situation, hook.source, facts), hook)]


def _overhears(scope: Scope, hook: Hook) -> bool:
    """Between the tangible and the intangible, a trigger can only keep count."""
    actor = scope.unit("actor")
    return _is_on_the_map(scope) and (hook.ability.quiet or actor is None or scope.you.can_touch(actor))


def _is_on_the_map(scope: Scope) -> bool:
    bearer = scope.unit("bearer")
    return bearer is None or bearer.hex is not None or not scope.situation.field.round


def _is_aboard(scope: Scope, unit: Unit) -> bool:
    bearer = scope.unit("bearer")
    return bearer is not None and bearer.aboard == unit.id


def applies(scope: Scope, hook: Hook) -> bool:
    source, ability, attack = hook.source, hook.ability, scope.facts.attack
    if attack and scope.facts.actor == source.you:
        if hook.own_weapon and not is_this_weapon(scope, attack):
            return False
        if (without := attack.weapon.without) and scope.situation.field.item(source.item).slot in without:
            return False
    return scope.holds(ability.when) and lack_of(scope, ability) is None and not _is_suspended(scope)


def _is_suspended(scope: Scope) -> bool:
    """What a tech action has put on a unit does nothing while that unit ignores tech."""
    active = scope.source.active
    bearer = scope.unit("bearer") if active and active.tech else None
    return bool(bearer and scope.situation.can(bearer, "ignore tech"))


def charges_of(source: Source, ability: Ability) -> int:
    return int(bool(ability.action) and not source.active) if ability.spends is None else ability.spends


def usage_of(scope: Scope, ability: Ability) -> Usage | None:
    if ability.limit is None:
        return None
    key, each = ability.shares or scope.source.key, ability.each
    if each is None:
        return Usage(key, ability.limit)
    unit, active = scope.unit(each), scope.source.active
    whose = unit.id if unit else active and active.id
    return Usage(
        f"{key}/{whose}", "table round" if ability.limit == "round" and each != "bearer" else ability.limit
    )


def lack_of(scope: Scope, ability: Ability) -> str | None:
    """Why it cannot be paid for now, as the end of a sentence that starts with its name."""
    situation, source, price = scope.situation, scope.source, ability.cost
    if (usage := usage_of(scope, ability)) and scope.you.used.count(usage) >= ability.times:
        return f"is used up for this {ability.limit}"
    if (charges := charges_of(source, ability)) and source.slot is not None:
        fitted = scope.fitted
        if fitted and fitted.fault:
            return fitted.fault
        if fitted and fitted.gear.charges is not None and fitted.gear.charges < charges:
            return f"takes {charges} charges"
    if price is None:
        return None
    you, turn = scope.you, situation.field.turn
    if price.repairs and price.repairs > situation.repairs_of(you):
        return f"takes {price.repairs} repairs"
    if price.counter and count_of(situation, you, price.counter) < price.amount:
        return f"takes {price.amount} of your {price.counter}"
    if price.quick and not (turn and turn.unit == you.id and turn.quick + turn.extra):
        return "takes a quick action"
    if price.overwatch and you.spent.count(Reaction.OVERWATCH) > situation.added(you, "overwatches"):
        return "takes your Overwatch"
    return None
