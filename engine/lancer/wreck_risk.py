"""The chance that a loss of HP wrecks a mech, by its last Structure or by the Structure table."""

from functools import cache

from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import listeners
from engine.lancer.content.abilities.steps import Alter, Chance
from engine.lancer.rules.rolls import CHECK_TARGET, chance, skill_accuracy
from engine.lancer.rules.statuses import has
from engine.lancer.rules.structure import sacrifices
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Skill, Status


def points_lost(unit: Unit, loss: int) -> int:
    """Of Structure, unless a paint job or the table has the last word."""
    return 0 if loss < unit.hp else min(1 + (loss - unit.hp) // unit.stats.hp, unit.structure)


def reprieve_chance(situation: Situation, unit: Unit) -> float:
    """That a trigger, such as a paint job's, prevents the next loss of Structure."""
    lost = 1.0
    for hook in listeners(situation, "losing structure", Facts(unit.id, unit.id)):
        for step in hook.ability.do:
            if isinstance(step, Chance) and any(isinstance(s, Alter) and s.prevent for s in step.passed):
                lost *= (step.least - 1) / step.sides
    return 1 - lost


def wreck_chance(situation: Situation, unit: Unit, loss: int) -> float:
    """It supposes that gear given up to System Trauma has no bearing on the rest of the same hit."""
    last = unit.structure - points_lost(unit, loss)
    if last == unit.structure:
        return 0
    unsaved = 1 - reprieve_chance(situation, unit)
    needed, accuracy = (
        CHECK_TARGET - unit.stats.skill(Skill.HULL),
        skill_accuracy(situation, unit, Skill.HULL),
    )
    impairs = not (has(situation, unit, Status.IMPAIRED) or situation.is_immune(unit, Status.IMPAIRED))
    stuns = not situation.is_immune(unit, Status.STUNNED)

    @cache
    def survives(structure: int, gear: int, impaired: bool, stunned: bool) -> float:
        """An earlier roll of the same hit can make the Hull check harder, or fail it outright."""
        if structure == last:
            return 1
        if not (left := structure - 1):
            return 1 - unsaved
        dice = unit.stats.structure - left
        glancing, no_1, one_1 = (2 / 6) ** dice, (5 / 6) ** dice, dice * 5 ** (dice - 1) / 6**dice
        holds = (0 if stunned else chance(needed, accuracy - impaired)) if left == 2 else left > 2
        direct_hit = holds * survives(left, gear, impaired, stunned or stuns)
        trauma = survives(left, gear - 1, impaired, stunned) if gear else direct_hit
        rolled = (
            glancing * survives(left, gear, impairs, stunned)
            + (no_1 - glancing) * trauma
            + one_1 * direct_hit
        )
        return 1 - unsaved + unsaved * float(rolled)

    gear = sum(len(sacrifices(situation, unit, weapons)) for weapons in (True, False))
    return round(1 - survives(unit.structure, gear, False, has(situation, unit, Status.STUNNED)), 9)
