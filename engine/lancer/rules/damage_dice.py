"""An attack's damage dice: criticals, Overkill, bonus damage and Reliable."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.lancer import events as ev
from engine.lancer.abilities.facts import Attack
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Outcome, Parts
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.weapons import Damage
from engine.lancer.play import Play
from engine.lancer.rules.shaping import PHYSICAL, dealt, facts_of, usual_kind
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm

_MOST_GROWTH = 20


class Portion(NamedTuple):
    """One roll's worth of an attack's damage."""

    damage: Damage
    bonus_from: str = ""


def portions(situation: Situation, unit: Unit, attack: Attack, target: Unit | None) -> list[Portion]:
    """The weapon's own damage, and then any bonus damage."""
    found = [Portion(part) for part in attack.weapon.damage]
    giving = [change for change in attack.changes if change.changes.bonus]
    if not (found and giving and attack.bonus):
        return found
    changes = [each.changes for each in attack.changes]
    if any(each.no_bonus for each in changes):
        return found
    turned = next((each.bonus_deals for each in changes if each.bonus_deals), None)
    for change in giving:
        scope = Scope(situation, change.source, facts_of(unit, attack, target))
        for part in dealt(scope, change.changes.bonus, usual_kind(attack)):
            damage = Damage(kind=turned, amount=part.amount) if turned and part.kind in PHYSICAL else part
            found.append(Portion(damage, change.source.name))
    return found


class Pool:
    """Each portion is rolled once for all targets. A critical rolls twice the dice, and keeps the best."""

    def __init__(self, play: Play, unit: Unit, outcomes: Sequence[Outcome]) -> None:
        self._play, self._unit, self._is_shared = play, unit, len(outcomes) > 1
        self._critical = any(_rolls_twice(outcome.attack) for outcome in outcomes)
        self._faces: dict[tuple[int, str, str], tuple[int, ...]] = {}
        self.heat = 0

    def parts(self, outcome: Outcome) -> Parts:
        attack, parts = outcome.attack, []
        rule = next((each.changes.dice for each in attack.changes if each.changes.dice), None)
        found = (
            portions(self._play, self._unit, attack, self._play.unit(outcome.target)) if attack.hit else []
        )
        grown = self.heat
        for number, portion in enumerate(found):
            total = self._total(number, portion, attack, rule)
            parts.append(
                (portion.damage.kind, halved(total) if portion.bonus_from and self._is_shared else total)
            )
            if rule == "growing" and number == len(found) - 1 and grown < min(self.heat, _MOST_GROWTH):
                more = Damage(kind=usual_kind(attack), amount=f"{self.heat - grown}d6")
                found.append(Portion(more, attack.name))
                grown = self.heat
        if any(change.changes.half for change in attack.changes):
            parts = [(kind, halved(amount)) for kind, amount in parts]
        return _at_least(tuple(parts), attack.weapon.damage, attack.tags.reliable)

    def _total(self, number: int, portion: Portion, attack: Attack, rule: str | None) -> int:
        amount = portion.damage.amount
        count, sides, flat = formula(amount)
        if rule in ("highest", "average"):
            return flat + (count * sides if rule == "highest" else halved(count * (sides + 1)))
        key = (0 if portion.bonus_from and rule != "growing" else number, amount, portion.bonus_from)
        if key not in self._faces:
            heat = self.heat
            faces = tuple(self._die(sides, attack) for _ in range(count * (1 + self._critical)))
            self._faces[key] = faces
            if faces or portion.bonus_from:
                self._play.tell(
                    ev.DamageRolled(
                        unit=self._unit.id,
                        kind=portion.damage.kind,
                        amount=amount,
                        faces=faces,
                        rerolled=self.heat - heat,
                        source=portion.bonus_from,
                    )
                )
        faces = self._faces[key]
        return sum((sorted(faces, reverse=True) if _rolls_twice(attack) else faces)[:count]) + flat

    def _die(self, sides: int, attack: Attack) -> int:
        while (face := self._play.dice.roll(sides)) == 1 and attack.tags.overkill:
            self.heat += 1
        return face


def _rolls_twice(attack: Attack) -> bool:
    return attack.critical and not any(change.changes.plain_critical for change in attack.changes)


def _at_least(parts: Parts, sources: tuple[Damage, ...], reliable: int) -> Parts:
    if not sources or sum(amount for kind, amount in parts if kind is not Harm.HEAT) >= reliable:
        return parts
    return ((sources[0].kind, reliable), *(part for part in parts if part[0] is Harm.HEAT))
