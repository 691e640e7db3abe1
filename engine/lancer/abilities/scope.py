"""Reading an ability's roles, places, numbers and conditions against the fight."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Any, NamedTuple

from engine.core.hexes import Hex
from engine.lancer.abilities.attack_conditions import fits
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.measures import Spaces, distance, measured
from engine.lancer.abilities.place_conditions import OF_SPACES, Tested
from engine.lancer.abilities.unit_conditions import OF_UNITS, has_yours, is_on_side
from engine.lancer.content.abilities.conditions import (
    Comparison,
    Condition,
    Number,
    Place,
    Role,
    UnitTest,
    Who,
)
from engine.lancer.content.amounts import Formula, formula
from engine.lancer.content.items import Slot
from engine.lancer.patterns import ray
from engine.lancer.units import TERRAIN, Active, Unit, footprint
from engine.lancer.vocabulary import Kind, Status

if TYPE_CHECKING:
    from engine.lancer.situation import Fitted, Situation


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

    @property
    def fitted(self) -> Fitted | None:
        """The ability's item, unless the onlooker does not know of it."""
        you, slot = self.you, self.source.slot
        is_known = slot is not None and slot < len(self.situation.loadouts.get(you.id, ()))
        return self.situation.in_slot(you, slot or 0) if is_known else None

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
            if name in OF_UNITS and wanted not in (None, ()) and not OF_UNITS[name](self, unit, wanted):
                return False
        return self.lies(unit.spaces, test, unit)

    def lies(self, spaces: Spaces, test: UnitTest, unit: Unit | None = None) -> bool:
        """The part of a test that measures, which a hex can pass too."""
        for name in test.model_fields_set & OF_SPACES.keys():
            wanted = getattr(test, name)
            if wanted not in (None, ()) and not OF_SPACES[name](self, Tested(spaces, test, unit), wanted):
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
            and is_on_side(self, unit, "allied")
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
        value = -(-measured(self, number) * number.times // number.over) + number.plus
        value = max(-999, min(value, 999 if number.most is None else number.most))
        return Formula(max(0, min(value, 99)), number.sides, 0) if number.sides else Formula(0, 0, value)

    def value(self, number: Number) -> int:
        """Dice count as their mean."""
        return number if isinstance(number, int) else int(self.formula(number).mean)


def _trail(unit: Unit | None, start: Hex | None) -> Spaces:
    if unit is None or unit.hex is None or start is None:
        return ()
    passed = (start, *ray(start, unit.hex, start.distance(unit.hex)))
    return tuple(
        sorted({each for spot in passed for each in footprint(spot, unit.stats.size)} - {*unit.spaces})
    )


def _is_standing(scope: Scope, names: tuple[str, ...]) -> bool:
    field = scope.situation.field
    return any(area.name in names and area.source == scope.source.you for area in field.areas) or any(
        has_yours(scope, unit, names) for unit in field.units.values()
    )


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
    "ready": lambda scope, _: (fitted := scope.fitted) and not fitted.fault,
    "mine": lambda scope, test: any(scope.lies(mine.hexes, test) for mine in scope.situation.field.mines),
    "standing": _is_standing,
    "ruleset": lambda scope, name: scope.situation.field.terms.ruleset == name,
    "any": lambda scope, conditions: any(map(scope.holds, conditions)),
    "all": lambda scope, conditions: all(map(scope.holds, conditions)),
    "unless": lambda scope, condition: not scope.holds(condition),
}
