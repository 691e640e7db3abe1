"""The d20: Accuracy and Difficulty, checks, saves and contests."""

from functools import lru_cache

from engine.core.dice import Dice
from engine.lancer import events as ev
from engine.lancer.play import Play
from engine.lancer.rules.statuses import clear, has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Skill, Status

CHECK_TARGET = 10


def roll(dice: Dice, bonus: int, accuracy: int) -> ev.Roll:
    d20 = dice.roll(20)
    return ev.Roll(
        d20=d20, bonus=bonus, accuracy=accuracy, d6s=tuple(dice.roll() for _ in range(abs(accuracy)))
    )


@lru_cache(maxsize=512)
def chance(needed: int, accuracy: int) -> float:
    """That d20, with the highest of the d6s added or taken off, reaches `needed`."""

    def reaches(number: int) -> float:
        return min(20, max(0, 21 - number)) / 20

    if accuracy == 0:
        return reaches(needed)
    count, sign = abs(accuracy), 1 if accuracy > 0 else -1
    highest = {face: (face**count - (face - 1) ** count) / 6**count for face in range(1, 7)}
    return sum(share * reaches(needed - sign * face) for face, share in highest.items())


def own_accuracy(situation: Situation, unit: Unit) -> int:
    """What applies to all of a character's attacks, checks and saves."""
    return unit.marked(Status.SURGING) - has(situation, unit, Status.IMPAIRED)


def skill_accuracy(situation: Situation, unit: Unit, skill: Skill) -> int:
    return (
        own_accuracy(situation, unit)
        + 2 * unit.marked(Status.BOLSTERED)
        + situation.gear_accuracy(unit, skill.value)
    )


def check(
    play: Play, unit: Unit, skill: Skill, purpose: str, needed: int = CHECK_TARGET, accuracy: int = 0
) -> ev.Checked:
    """A save is a check against the attacker's Save Target."""
    rolled = _roll_skill(play, unit, skill, accuracy)
    passed = rolled is not None and rolled.total >= needed
    result = ev.Checked(unit=unit.id, skill=skill, purpose=purpose, roll=rolled, needed=needed, passed=passed)
    play.tell(result)
    return result


def contest(play: Play, unit: Unit, skill: Skill, other: Unit, against: Skill, purpose: str) -> bool:
    """Whoever starts it wins a tie."""
    ours, theirs = _roll_skill(play, unit, skill), _roll_skill(play, other, against)
    won = ours is not None and (theirs is None or ours.total >= theirs.total)
    play.tell(ev.Contested(unit=unit.id, other=other.id, purpose=purpose, rolls=(ours, theirs), won=won))
    return won


def _roll_skill(play: Play, unit: Unit, skill: Skill, accuracy: int = 0) -> ev.Roll | None:
    """None is an automatic failure."""
    if not unit.is_character or (skill in (Skill.HULL, Skill.AGILITY) and has(play, unit, Status.STUNNED)):
        return None
    accuracy += skill_accuracy(play, unit, skill)
    clear(play, unit, Status.BOLSTERED)
    return roll(play.dice, unit.stats.skill(skill), accuracy)
