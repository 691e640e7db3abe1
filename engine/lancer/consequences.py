"""What a choice will cost, worked out beforehand by the rules that then apply it."""

from itertools import islice
from typing import NamedTuple

from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.items import Tags
from engine.lancer.rules import reactions
from engine.lancer.rules.damage import damage_taken
from engine.lancer.situation import Situation
from engine.lancer.state import Prompt
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind


class Hit(NamedTuple):
    loss: int
    burn: int
    heat: int
    structure: int
    """The points that the loss takes, unless a paint job or the table has the last word."""


class Watchers(NamedTuple):
    known: list[Unit]
    suspected: list[Unit]
    """They are adjacent, so any weapon that has not been seen yet would reach."""


def hit_of(situation: Situation, prompt: Prompt, *, braced: bool) -> Hit:
    """The one that a Brace is being asked about."""
    unit, loss = situation.unit(prompt.unit), prompt.loss[braced]

    def after(kind: Harm, amount: int) -> int:
        bare, chosen = (damage_taken(situation, unit, ((kind, 2),), braced=b) for b in (False, braced))
        return amount if bare == chosen else halved(amount)

    points = 0 if loss < unit.hp else 1 + (loss - unit.hp) // unit.stats.hp
    return Hit(
        loss, after(Harm.BURN, prompt.burn), after(Harm.HEAT, prompt.heat), min(points, unit.structure)
    )


def overheats(situation: Situation, unit: Unit, heat: int) -> bool:
    taken = damage_taken(situation, unit, ((Harm.HEAT, heat),)).heat if heat else 0
    return unit.heat + taken > unit.stats.heat_cap


def chance_to_overheat(situation: Situation, unit: Unit, amount: str) -> float:
    """The amount has at most one die, as an Overcharge's does."""
    dice, sides, flat = formula(amount)
    faces = range(1, sides + 1) if dice else [0]
    return sum(overheats(situation, unit, face + flat) for face in faces) / len(faces)


def self_heat_range(tags: Tags) -> tuple[int, int]:
    dice, sides, flat = formula(tags.heat_dice or "0")
    return tags.heat_self + flat + dice, tags.heat_self + flat + dice * sides


def watchers_of(situation: Situation, unit: Unit) -> Watchers:
    """Who may take an Overwatch if it starts to move, whichever way it goes. Two known ones are enough."""
    foes = situation.field.characters(unit.side.other)
    near = sorted(((unit.gap(foe), foe) for foe in foes), key=lambda pair: pair[0])
    known = (foe for _, foe in near if reactions.threatens(situation, foe, unit))
    unseen = (foe for distance, foe in near if distance <= 1 and foe.kind is Kind.NPC and not foe.scanned)
    return Watchers(
        list(islice(known, 2)), [foe for foe in unseen if reactions.may_overwatch(situation, foe)]
    )
