"""Reading an ability's roles, places, numbers and conditions against the fight."""

from __future__ import annotations

import itertools
import math
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.lancer.abilities.facts import Attack, Facts, Source, Style, weapon_attack
from engine.lancer.content.abilities.ability import Counter
from engine.lancer.content.abilities.conditions import (
    AttackTest,
    Comparison,
    Condition,
    Measure,
    Number,
    Place,
    Role,
    UnitTest,
    Who,
)
from engine.lancer.content.amounts import Formula, formula
from engine.lancer.content.items import Slot, id_in
from engine.lancer.content.weapons import LARGEST_AREA, Area, Shape, WeaponType
from engine.lancer.patterns import covered, opposite, ray
from engine.lancer.rules.statuses import brawling_size, has
from engine.lancer.terrain import FAR
from engine.lancer.units import TERRAIN, Active, Unit, footprint, weapon_usage
from engine.lancer.vocabulary import Cover, Fate, Kind, Status

if TYPE_CHECKING:
    from engine.lancer.situation import Situation

Spaces = tuple[Hex, ...]
_STATUSES = {status.value: status for status in Status}
_INSIDE = UnitTest(inside=True)
_TRACKS = {"hp_left": "hp", "structure_left": "structure", "stress_left": "stress"}


class Scope(NamedTuple):
    situation: Situation
    source: Source
    facts: Facts
    here: Unit | None = None
    """In a `near` test, the unit being tested."""

    @property
    def you(self) -> Unit:
        return self.situation.field.units[self.source.you]

    @property
    def active(self) -> Active | None:
        """The lasting effect as it is now or, once it has ended, as it was."""
        old, field = self.source.active, self.situation.field
        if old is None:
            return None
        among = field.units[self.source.bearer].effects if self.source.bearer else field.areas
        return next((each for each in among if each.id == old.id), old)

    def unit(self, role: Role) -> Unit | None:
        if role == "other":
            key = self.source.active.other if self.source.active else None
        elif role == "pilot":
            key = self.you.partner
        else:
            key = getattr(self.source if role in ("you", "bearer") else self.facts, role)
        return self.situation.field.find(key)

    def spaces(self, place: Place) -> Spaces:
        """Empty if there is no such place."""
        active, facts = self.source.active, self.facts
        match place:
            case "hex":
                return (facts.hex,) if facts.hex else ()
            case "marked":
                return (active.marked,) if active and active.marked else ()
            case "area":
                return active.hexes if active and active.hexes else self.spaces("here")
            case "trail":
                return _trail(self.unit("actor"), facts.hex)
            case "here":
                unit = self.here or self.unit("bearer")
                return (unit and unit.spaces) or ((active.hex,) if active and active.hex else ())
        unit = self.unit(place)
        # Whoever has just been destroyed still has a place, for what goes off around it.
        return (unit and unit.spaces) or (self.spaces("hex") if unit and place == "target" else ())

    def covers(self, spaces: Spaces) -> bool:
        """Whether any of them is in the lasting effect's area."""
        active = self.source.active
        if active is None or active.hexes:
            return active is not None and not set(spaces).isdisjoint(active.hexes)
        return distance(self.spaces("bearer"), spaces) <= self.burst

    @property
    def burst(self) -> int:
        """Of the lasting effect, around its bearer."""
        size = self.situation.field.lasting(self.source.active).burst if self.source.active else 0
        return size and size + self.widening("here")

    def widening(self, centre: Place) -> int:
        """How much farther the Bursts, Blasts and adjacency of a deployed unit reach from it."""
        if self.source.active is None or self.here or centre not in ("here", "bearer"):
            return 0
        bearer = self.unit("bearer")
        return self.situation.added(bearer, "area size") if bearer and bearer.is_deployed else 0

    def holds(self, condition: Condition | None) -> bool:
        if condition is None:
            return True
        for name in condition.model_fields_set:
            wanted = getattr(condition, name)
            if wanted and not _CONDITIONS[name](self, wanted):
                return False
        return True

    def passes(self, unit: Unit | None, test: UnitTest) -> bool:
        if unit is None:
            return False
        for name in test.model_fields_set:
            wanted = getattr(test, name)
            if name in _OF_UNITS and wanted not in (None, ()) and not _OF_UNITS[name](self, unit, wanted):
                return False
        return self.lies(unit.spaces, test, unit)

    def lies(self, spaces: Spaces, test: UnitTest, unit: Unit | None = None) -> bool:
        """The part of a test that measures, which a hex can pass too."""
        for name in test.model_fields_set & _OF_SPACES.keys():
            wanted = getattr(test, name)
            if wanted not in (None, ()) and not _OF_SPACES[name](self, _Tested(spaces, test, unit), wanted):
                return False
        return True

    def select(self, who: Who, *about: str) -> list[Unit]:
        """Those who are still in the fight, and can be affected."""
        situation = self.situation
        if isinstance(who, str):
            found = [unit] if (unit := self.unit(who)) and not unit.fate else []
        else:
            field = situation.field
            anyone = bool(who.kind) or who.is_pattern
            everyone = field.present() if field.round else (m for m in field.mechs() if not m.fate)
            wrecks = (unit for unit in field.units.values() if unit.hex and unit.fate) if who.wrecked else ()
            everyone = itertools.chain(everyone, wrecks, self.terrain(who))
            found = [unit for unit in everyone if (anyone or unit.is_character) and self.passes(unit, who)]
        return [unit for unit in found if self._can_affect(unit, about)]

    def _can_affect(self, unit: Unit, about: tuple[str, ...]) -> bool:
        situation, source = self.situation, self.source
        is_own = source.bearer is not None and unit.id in (source.you, source.bearer)
        if is_own or (unit.flat and unit.partner == source.you):
            return True
        attack = self.facts.attack if self.facts.actor == source.you else None
        return self.you.can_touch(unit) and not (
            situation.answers(unit, "cannot be affected", Facts(source.you, unit.id, about, attack), stage=2)
            or self.is_withheld_from(unit)
            or (source.tech and (unit.kind is Kind.PILOT or unit.marked(Status.SHUT_DOWN)))
            or (source.tech and situation.can(unit, "ignore tech"))
            or (source.bearer == source.you and situation.cannot(self.you, "affect others"))
        )

    def is_withheld_from(self, unit: Unit) -> bool:
        """Whether this is an ally's system or trait, and the unit cannot be helped by those."""
        situation = self.situation
        return bool(
            situation.hooks.of(unit.id, "cannot be helped")
            and _is_on_side(self, unit, "allied")
            and situation.field.item(self.source.item).slot in (Slot.SYSTEM, Slot.TRAIT)
            and situation.cannot(unit, "be helped")
        )

    def terrain(self, test: UnitTest) -> Iterator[Unit]:
        """The walls and barriers that it may mean. Only a test that asks for objects means any."""
        if "object" in test.kind and self.situation.field.round:
            near = (spot for spot in self.situation.terrain.heights if self.lies((spot,), test))
            yield from filter(None, (self.situation.field.find(f"{TERRAIN}{spot}") for spot in near))

    def formula(self, number: Number) -> Formula:
        if isinstance(number, int):
            return Formula(0, 0, number)
        if isinstance(number, str):
            return formula(number)
        value = -(-_measured(self, number) * number.times // number.over) + number.plus
        value = max(-999, min(value, 999 if number.most is None else number.most))
        return Formula(max(0, min(value, 99)), number.sides, 0) if number.sides else Formula(0, 0, value)

    def value(self, number: Number) -> int:
        """Dice count as their mean."""
        return number if isinstance(number, int) else int(self.formula(number).mean)


def distance(these: Spaces, those: Spaces) -> int:
    """Between any two sets of hexes. What is not on the map is out of every reach."""
    if not these or not those:
        return FAR * FAR
    return min(one.distance(other) for one in these for other in those)


def _trail(unit: Unit | None, start: Hex | None) -> Spaces:
    if unit is None or unit.hex is None or start is None:
        return ()
    passed = (start, *ray(start, unit.hex, start.distance(unit.hex)))
    return tuple(
        sorted({each for spot in passed for each in footprint(spot, unit.stats.size)} - {*unit.spaces})
    )


def counter_of(situation: Situation, unit: Unit, name: str) -> Counter | None:
    """A later rank of a talent may declare it again."""
    found = [each.item.counters[name] for each in situation.fitted(unit) if name in each.item.counters]
    return found[-1] if found else None


def count_of(situation: Situation, unit: Unit, name: str) -> int:
    counter = counter_of(situation, unit, name)
    return dict(unit.counters).get(name, counter.start if counter else 0)


def _measured(scope: Scope, measure: Measure) -> int:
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
            return next(
                (g.charges or 0 for s, g, _ in situation.fitted(scope.you) if s == scope.source.slot), 0
            )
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


def _has(scope: Scope, unit: Unit, names: Iterable[str]) -> bool:
    situation = scope.situation
    return any(
        has(situation, unit, _STATUSES[name])
        if name in _STATUSES
        else any(each.name == name for each in unit.effects)
        or any(each.item.name == name for each in situation.working(unit))
        for name in names
    )


def _has_yours(scope: Scope, unit: Unit, names: tuple[str, ...]) -> bool:
    return any(each.name in names and each.source == scope.source.you for each in unit.effects)


def _is_standing(scope: Scope, names: tuple[str, ...]) -> bool:
    field = scope.situation.field
    return any(area.name in names and area.source == scope.source.you for area in field.areas) or any(
        _has_yours(scope, unit, names) for unit in field.units.values()
    )


def _is_on_side(scope: Scope, unit: Unit, side: str) -> bool:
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
            if Scope(scope.situation, source, scope.facts).passes(unit, _INSIDE):
                return True
    return False


def _is_armed(scope: Scope, unit: Unit, test: AttackTest) -> bool:
    return any(
        fits(scope, test, weapon_attack(slot, item.name, item.weapon, item.tags))
        for slot, _, item in scope.situation.working(unit)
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
    if track != "charges":
        return bool(getattr(unit, track) < getattr(unit.stats, track))
    return any(each.charges_short(unit) for each in scope.situation.fitted(unit))


def _is_invulnerable(scope: Scope, unit: Unit) -> bool:
    found = scope.situation.answers(unit, "damage", Facts(scope.source.you, unit.id))
    return any(hook.ability.damage and "damage" in hook.ability.damage.immune for hook in found)


def _has_near(scope: Scope, unit: Unit, test: UnitTest) -> bool:
    """One `near` inside another would cost too much, so the inner one finds nobody."""
    return scope.here is None and any(other.id != unit.id for other in scope._replace(here=unit).select(test))


_OF_UNITS: dict[str, Callable[[Scope, Unit, Any], object]] = {
    "side": _is_on_side,
    "same": _is_one_of,
    "besides": lambda scope, unit, roles: not _is_one_of(scope, unit, roles),
    "kind": _is_of_kind,
    "has": _has,
    "lacks": lambda scope, unit, names: not _has(scope, unit, names),
    "has_yours": _has_yours,
    "lacks_yours": lambda scope, unit, names: not _has_yours(scope, unit, names),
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


class _Tested(NamedTuple):
    spaces: Spaces
    test: UnitTest
    unit: Unit | None


def _away(scope: Scope, it: _Tested) -> int:
    origin, other = scope.spaces(it.test.of), _measured_from(scope, it.test.of)
    flat = FAR * FAR if scope.situation.field.parts(origin, it.spaces) else distance(origin, it.spaces)
    return max(flat, it.unit.rise(other)) if it.unit and other else flat


def _reach(scope: Scope, it: _Tested, number: Number) -> int:
    """Between you and an ally, a distance of 1 is whatever counts as adjacent for you."""
    most, you = scope.value(number), scope.you
    if most != 1 or it.unit is None or not scope.situation.hooks.of(you.id, "adds adjacency"):
        return most
    pair = (it.unit, _measured_from(scope, it.test.of))
    is_yours = any(each and each.id == you.id for each in pair)
    are_allies = all(each and each.side is you.side and each.is_character for each in pair)
    return scope.situation.adjacency(you) if is_yours and are_allies else 1


def _is_within(scope: Scope, it: _Tested, number: Number) -> bool:
    wider = scope.widening(it.test.of) if scope.value(number) == 1 else 0
    return _away(scope, it) <= _reach(scope, it, number) + wider


def _is_in_soft_cover(scope: Scope, it: _Tested) -> bool:
    return not (it.unit and it.unit.altitude > 1) and not scope.situation.landscape.soft.isdisjoint(it.spaces)


def _is_seen(scope: Scope, it: _Tested) -> bool:
    other = _measured_from(scope, it.test.of)
    if it.unit and other and other.hex:
        return scope.situation.sees(other, it.unit)
    return scope.situation.landscape.sees(scope.spaces(it.test.of), it.spaces)


def _is_too_high(scope: Scope, it: _Tested, place: Place, most: int) -> bool:
    """Or too low. What is measured from a hex reaches any height."""
    other = _measured_from(scope, place)
    return bool(it.unit and other and it.unit.rise(other) > most)


def _is_inside(scope: Scope, it: _Tested) -> bool:
    active = scope.source.active
    if active is None or not scope.covers(it.spaces):
        return False
    field = scope.situation.field
    return bool(active.hexes) or not (
        _is_too_high(scope, it, "bearer", scope.burst) or field.parts(scope.spaces("bearer"), it.spaces)
    )


def _is_covered(scope: Scope, it: _Tested) -> bool:
    origin, size = scope.spaces(it.test.of), it.unit.stats.size if it.unit else 1
    return scope.situation.landscape.cover(origin, it.spaces, size) is not Cover.NONE


def _measured_from(scope: Scope, place: Place) -> Unit | None:
    if place == "here":
        return scope.here or scope.unit("bearer")
    match place:
        case "hex" | "marked" | "area" | "trail":
            return None
    return scope.unit(place)


def _is_sized(scope: Scope, it: _Tested, sizes: tuple[str, ...]) -> bool:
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


def _is_higher(scope: Scope, it: _Tested) -> bool:
    other = _measured_from(scope, it.test.of)
    return bool(it.unit and other and it.unit.height > other.height)


def _was_inside(scope: Scope, it: _Tested) -> bool:
    return bool(it.unit and scope.facts.hex and scope.covers(footprint(scope.facts.hex, it.unit.stats.size)))


def _is_behind(scope: Scope, it: _Tested) -> bool:
    lines = [(one, other) for one in scope.spaces(it.test.of) for other in it.spaces]
    return bool(lines) and all(
        scope.covers(ends) or first_blocker(*ends, lambda spot: scope.covers((spot,))) for ends in lines
    )


def _in_pattern(shape: Shape) -> Callable[[Scope, _Tested, Number], bool]:
    def is_caught(scope: Scope, it: _Tested, number: Number) -> bool:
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


_OF_SPACES: dict[str, Callable[[Scope, _Tested, Any], object]] = {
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


def is_this_weapon(scope: Scope, attack: Attack) -> bool:
    source = scope.source
    if attack.slot is None or source.slot is None or scope.facts.actor not in (None, source.you):
        return False
    gear = scope.situation.loadouts[source.you]
    return attack.slot == source.slot or (source.slot < len(gear) and attack.slot in gear[source.slot].serves)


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


def _compares(scope: Scope, comparison: Comparison) -> bool:
    value, least, most = scope.value(comparison.value), comparison.least, comparison.most
    return (least is None or value >= scope.value(least)) and (most is None or value <= scope.value(most))


def _of_role(role: Role) -> Callable[[Scope, UnitTest], bool]:
    return lambda scope, test: scope.passes(scope.unit(role), test)


_CONDITIONS: dict[str, Callable[[Scope, Any], object]] = {
    "you": _of_role("you"),
    "bearer": _of_role("bearer"),
    "actor": _of_role("actor"),
    "target": _of_role("target"),
    "other": _of_role("other"),
    "hex": lambda scope, test: scope.lies(scope.spaces("hex"), test),
    "attack": lambda scope, test: fits(scope, test, scope.facts.attack),
    "about": lambda scope, words: any(word in scope.facts.about for word in words),
    "not_about": lambda scope, words: not any(word in scope.facts.about for word in words),
    "compare": lambda scope, comparisons: all(_compares(scope, each) for each in comparisons),
    "someone": lambda scope, test: scope.select(test),
    "nobody": lambda scope, test: not scope.select(test),
    "ready": lambda scope, _: any(
        f.slot == scope.source.slot and not f.fault for f in scope.situation.fitted(scope.you)
    ),
    "mine": lambda scope, test: any(scope.lies(mine.hexes, test) for mine in scope.situation.field.mines),
    "standing": _is_standing,
    "ruleset": lambda scope, name: scope.situation.field.terms.ruleset == name,
    "any": lambda scope, conditions: any(map(scope.holds, conditions)),
    "all": lambda scope, conditions: all(map(scope.holds, conditions)),
    "unless": lambda scope, condition: not scope.holds(condition),
}
