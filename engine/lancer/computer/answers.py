"""How the computer answers a question."""

from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.choices import answers, repairs
from engine.lancer.computer.ability_worth import appraisal, of_option
from engine.lancer.computer.conduct import conduct_of
from engine.lancer.computer.outlook import might
from engine.lancer.computer.tactics import worthy_uses
from engine.lancer.content.amounts import formula
from engine.lancer.rules import reactions, structure
from engine.lancer.rules.systems import hook_of
from engine.lancer.rules.turns import waiting
from engine.lancer.situation import Fitted, View
from engine.lancer.state import Asking, Prompt, Question
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Cost, Fate, Habit

_A_TURN = 6
_A_LATE_STRUCTURE = 20
_BENEFIT_OF_THE_DOUBT = 0.25
_MOST_OPTIONS = 48
"""Of more hexes than this, only some are weighed."""


def answer(view: View, prompt: Prompt) -> act.Action:
    unit = view.unit(prompt.unit)
    match prompt.question:
        case Question.NOMINATE:
            return act.Nominate(
                target=min(waiting(view, unit.side), key=lambda other: _urgency(view, other)).id
            )
        case Question.BRACE if _of_bracing(view, unit, prompt) > 0:
            return act.Brace()
        case Question.OVERWATCH if (
            slot := reactions.best_overwatch(view, unit, view.unit(prompt.other))
        ) is not None:
            return act.Skirmish(weapon=slot, target=prompt.other)
        case Question.PREPARED:
            offered = answers(view, prompt)
            return next((use for use in offered if field_of(use, "target") == prompt.other), act.Decline())
        case Question.ABILITY if asking := prompt.asking:
            return _best_option(view, unit, asking)
        case Question.TRAUMA:
            groups = structure.sacrifices(view, unit, prompt.weapons)
            return act.Sacrifice(gear=min(groups, key=lambda slot: _usefulness(groups[slot])))
        case Question.RULING:
            return act.Allow()
        case Question.REST:
            return suggested_repair(view, unit) or act.Ready()
    return act.Decline()


def _of_bracing(view: View, unit: Unit, prompt: Prompt) -> float:
    """What it saves and sets off, less the turn that it costs."""
    bare, braced = prompt.loss
    kept = (_A_LATE_STRUCTURE if unit.structure <= 2 else 1) * (braced < unit.hp <= bare)
    facts = Facts(unit.id, prompt.other or unit.id, ("brace", "reaction"))
    set_off = appraisal().of_moment(view, unit, "acted", facts)
    lost = max(_A_TURN, might(view, unit)) / (1 + view.added(unit, "braced actions"))
    return 0.5 * (bare - braced) + kept + set_off - lost


def _best_option(view: View, unit: Unit, asking: Asking) -> act.Action:
    """The ability may be an enemy's, and then the least that it gains is the best."""

    def gain(number: int) -> float:
        option = asking.options[number]
        run = asking.runs[option.run]
        sign = 1 if view.unit(run.source.you).side is unit.side else -1
        # What cannot be weighed is taken if that is its usual setting.
        is_usual = run.moment and ability_of(view.field, run.source).habit is Habit.ALWAYS
        return sign * of_option(view, asking, option) + _BENEFIT_OF_THE_DOUBT * bool(is_usual)

    stride = 1 + len(asking.options) // _MOST_OPTIONS
    gains = {n: gain(n) for n, option in enumerate(asking.options) if not (option.hex and n % stride)}
    best = max(gains, key=gains.__getitem__)
    return act.Choose(option=best) if gains[best] > 0 or not asking.may_decline else act.Decline()


def at_a_rest(view: View, unit: Unit) -> act.Action:
    """Gear that costs no repairs is used before them, and any other after."""
    worthy = list(worthy_uses(view, unit, Cost.REST, core=False))
    free = (use for use in worthy if not (cost := hook_of(view, unit, use).ability.cost) or not cost.repairs)
    return next(free, None) or suggested_repair(view, unit) or next(iter(worthy), None) or act.Ready()


def _urgency(view: View, unit: Unit) -> tuple[bool, bool, int, int]:
    """Whoever is nearest the enemy goes first, and those with a turn to spare before the rest."""
    foes = view.field.characters(unit.side.other) if unit.is_present else []
    nearest = min((unit.gap(foe) for foe in foes), default=0)
    return not unit.is_machine, not conduct_of(unit).leads, -unit.turns_left, nearest


def _usefulness(group: list[Fitted]) -> float:
    weapons = [fitted.item.weapon for fitted in group if fitted.item.weapon]
    return sum(formula(part.amount).mean for weapon in weapons for part in weapon.damage) + group[0].item.sp


def suggested_repair(view: View, unit: Unit) -> act.Repair | None:
    def is_wanted(repair: act.Repair) -> bool:
        if repair.what == "gear":
            return view.in_slot(unit, repair.gear or 0).item.weapon is not None
        if repair.what == "wreck":
            return view.unit(view.unit(repair.target).partner).fate is not Fate.KILLED
        return {"hp": 3 * unit.hp < 2 * unit.stats.hp, "stress": unit.stress <= 2}.get(repair.what, True)

    return next(filter(is_wanted, repairs(view, unit)), None)
