"""The d20: Accuracy and Difficulty, checks, saves and contests."""

from functools import lru_cache
from typing import NamedTuple

from engine.core.dice import Dice
from engine.core.frozen import replace
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook
from engine.lancer.abilities.paying import use_up
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.modifiers import CheckChanges
from engine.lancer.play import Play
from engine.lancer.rules.statuses import clear, has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Skill, Status

CHECK_TARGET = 10
_MOST_DICE = 40


def roll(dice: Dice, bonus: int, accuracy: int, d20: int | None = None) -> ev.Roll:
    d20, accuracy = d20 or dice.roll(20), max(-_MOST_DICE, min(accuracy, _MOST_DICE))
    return ev.Roll(
        d20=d20, bonus=bonus, accuracy=accuracy, d6s=tuple(dice.roll() for _ in range(abs(accuracy)))
    )


@lru_cache(maxsize=512)
def chance(needed: int, accuracy: int, d20: int | None = None) -> float:
    """That d20, with the highest of the d6s added or taken off, reaches `needed`."""

    def reaches(number: int) -> float:
        return min(20, max(0, 21 - number)) / 20 if d20 is None else float(d20 >= number)

    if accuracy == 0:
        return reaches(needed)
    count, sign = abs(accuracy), 1 if accuracy > 0 else -1
    highest = {face: (face**count - (face - 1) ** count) / 6**count for face in range(1, 7)}
    return sum(share * reaches(needed - sign * face) for face, share in highest.items())


def _changes(situation: Situation, unit: Unit, facts: Facts) -> list[tuple[Hook, Scope, CheckChanges]]:
    hooks = situation.answers(unit, "checks", facts)
    return [(h, Scope(situation, h.source, facts), h.ability.checks) for h in hooks if h.ability.checks]


def skill_causes(situation: Situation, unit: Unit, facts: Facts) -> dict[str, int]:
    """Accuracy by its cause."""
    causes = {
        "Impaired": -has(situation, unit, Status.IMPAIRED),
        "Bolstered": 2 * has(situation, unit, Status.BOLSTERED),
    }
    for hook, scope, changes in _changes(situation, unit, facts):
        causes[hook.source.name] = scope.value(changes.accuracy)
    return {cause: amount for cause, amount in causes.items() if amount}


def skill_accuracy(situation: Situation, unit: Unit, skill: Skill) -> int:
    return sum(skill_causes(situation, unit, Facts(unit.id, about=(skill, "check"))).values())


def pass_chance(
    situation: Situation, unit: Unit, skill: Skill, facts: Facts, needed: int, accuracy: int = 0
) -> float:
    """Of the check or the save that has those facts."""
    if _cannot_roll(situation, unit, skill):
        return 0
    found = _changes(situation, unit, facts)
    if result := next((changes.result for *_, changes in found if changes.result), None):
        return float(result == "pass")
    accuracy += sum(skill_causes(situation, unit, facts).values())
    once = chance(needed - _bonus(unit, skill, found), accuracy)
    return 1 - (1 - once) ** 2 if any(changes.roll for *_, changes in found) else once


def _cannot_roll(situation: Situation, unit: Unit, skill: Skill) -> bool:
    is_physical = skill in (Skill.HULL, Skill.AGILITY)
    return not unit.is_character or (is_physical and has(situation, unit, Status.STUNNED))


def _bonus(unit: Unit, skill: Skill, found: list[tuple[Hook, Scope, CheckChanges]]) -> int:
    lent = [scope.value(changes.bonus) for _, scope, changes in found if changes.bonus is not None]
    return max([unit.stats.skill(skill), *lent])


def check(
    play: Play,
    unit: Unit,
    skill: Skill,
    purpose: str,
    needed: int = CHECK_TARGET,
    accuracy: int = 0,
    *,
    by: Unit | None = None,
    about: tuple[str, ...] = (),
) -> ev.Checked:
    """A save is a check against the Save Target of the one whom it is `by`."""
    facts = Facts(unit.id, by.id if by else None, (skill, "save" if by else "check", purpose, *about))
    rolled, causes, result = _roll_skill(play, unit, skill, facts, accuracy, needed)
    passed = result == "pass" if result else rolled is not None and rolled.total >= needed
    told = ev.Checked(
        unit=unit.id, skill=skill, purpose=purpose, roll=rolled, needed=needed, passed=passed, causes=causes
    )
    play.tell(told)
    play.announce("checked", replace(facts, about=(*facts.about, "passed" if passed else "failed")))
    return told


def contest(play: Play, unit: Unit, skill: Skill, other: Unit, against: Skill, purpose: str) -> bool:
    """Whoever starts it wins a tie."""
    return bool(contest_result(play, unit, skill, other, against, purpose, draws=False))


def contest_result(
    play: Play, unit: Unit, skill: Skill, other: Unit, against: Skill, purpose: str, *, draws: bool
) -> bool | None:
    """Whether it won, or None for a draw."""
    ours, _, our_fate = _roll_skill(play, unit, skill, Facts(unit.id, other.id, (skill, "contest", purpose)))
    facts = Facts(other.id, unit.id, (against, "contest", purpose))
    theirs, _, their_fate = _roll_skill(play, other, against, facts)
    won = ours is not None and (theirs is None or ours.total >= theirs.total)
    is_drawn = bool(draws and ours and theirs and ours.total == theirs.total)
    if our_fate or their_fate:
        won, is_drawn = our_fate == "pass" if our_fate else their_fate == "fail", False
    won &= not is_drawn
    play.tell(ev.Contested(unit=unit.id, other=other.id, purpose=purpose, rolls=(ours, theirs), won=won))
    return None if is_drawn else won


class _Rolled(NamedTuple):
    roll: ev.Roll | None
    """None is an automatic failure."""
    causes: ev.Causes = ()
    result: str | None = None
    """What an ability makes of it, whatever the dice show."""


def _roll_skill(
    play: Play, unit: Unit, skill: Skill, facts: Facts, accuracy: int = 0, needed: int | None = None
) -> _Rolled:
    if _cannot_roll(play, unit, skill):
        return _Rolled(None)
    causes, found = skill_causes(play, unit, facts), _changes(play, unit, facts)
    accuracy += sum(causes.values())
    bonus = _bonus(unit, skill, found)
    clear(play, unit, Status.BOLSTERED)
    d20 = next((scope.value(changes.d20) for _, scope, changes in found if changes.d20 is not None), None)
    rolled = roll(play.dice, bonus, accuracy, d20)
    used = [hook for hook, _, changes in found if not changes.roll]
    again = next((hook for hook, _, changes in found if changes.roll), None)
    if again and needed is not None and rolled.total < needed:
        rolled, used = roll(play.dice, bonus, accuracy), [*used, again]
    named = {hook.source.name: 0 for hook in used} | causes
    use_up(play, used, facts)
    return _Rolled(rolled, tuple(named.items()), next((c.result for _, _, c in found if c.result), None))
