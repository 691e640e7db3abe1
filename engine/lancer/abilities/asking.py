"""Hearing a moment's triggers, and the one question that any ability asks."""

from engine.core.contract import IllegalAction, Seat
from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.abilities import options, running
from engine.lancer.abilities.effect_steps import rolled
from engine.lancer.abilities.facts import Source
from engine.lancer.abilities.hooks import ability_of, lack_of
from engine.lancer.abilities.paying import pay, reactor
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import go_on
from engine.lancer.agenda import Finish, Offer, Recoil, Run, Strike
from engine.lancer.content.abilities.conditions import MOST
from engine.lancer.content.abilities.steps import MoveStep
from engine.lancer.content.abilities.turn_steps import Alter
from engine.lancer.play import Play
from engine.lancer.rules.readiness import can_react
from engine.lancer.situation import Situation
from engine.lancer.state import Asking, Option, Prompt, Question
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Habit, Kind, Status

MOST_STEPS = 600
"""That abilities may take between two of a turn's actions. No chain of real ones comes near it."""
MOST_WRITTEN_STEPS, MOST_WRITTEN_EVENTS = 100, 120
"""For those from an abilities file. One step can harm many units, so what they have caused is counted too."""
_LAST_WORDS = ("ends", "destroyed")


def habit_of(situation: Situation, run: Run) -> Habit | None:
    """None for a trigger that cannot be declined. An enemy's are all taken, so that asking tells nothing."""
    usual, unit = ability_of(situation.field, run.source).habit, _asked(situation, run)
    if usual is None:
        return None
    return Habit.ALWAYS if unit.kind is Kind.NPC else dict(unit.habits).get(run.source.name, usual)


def optional_triggers(situation: Situation, seat: Seat) -> dict[str, Habit]:
    """Each that the seat may be asked about, with its setting. An ally's item can give it one."""
    field, found = situation.field, {}
    own = [
        unit for unit in field.units.values() if unit.seat == seat and unit.kind in (Kind.MECH, Kind.PILOT)
    ]
    for unit in own:
        items = [fitted.item for fitted in situation.fitted(unit)]
        lists = [(item.name, item.abilities) for item in items]
        lists += [(name, effect.abilities) for item in items for name, effect in item.effects.items()]
        lists += [(active.name, field.lasting(active).abilities) for active in unit.effects]
        for name, ability in ((name, each) for name, abilities in lists for each in abilities if each.habit):
            found[ability.name or name] = dict(unit.habits).get(
                ability.name or name, ability.habit or Habit.ASK
            )
    return found


def _asked(situation: Situation, run: Run) -> Unit:
    scope = Scope(situation, run.source, run.facts)
    return options.chooser(scope, next(iter(run.steps), None)) or reactor(scope)


def _is_open(play: Play, run: Run) -> bool:
    """Much may have happened since its moment."""
    scope, ability = Scope(play, run.source, run.facts), ability_of(play.field, run.source)
    active, bearer = run.source.active, scope.unit("bearer")
    if _is_cut_short(play, run.source) or _shifts_again(play, run):
        return False
    if run.moment not in _LAST_WORDS:
        among = bearer.effects if bearer else play.field.areas
        if (bearer and bearer.fate) or (active and all(each.id != active.id for each in among)):
            return False
    unit = reactor(scope)
    is_reaction = ability.reaction or (ability.cost and ability.cost.overwatch)
    if is_reaction and not can_react(play, unit, uncounted=ability.uncounted):
        return False
    habit = habit_of(play, run)
    # A reaction would give a Hidden unit away, so it is never taken from hiding without asking.
    is_hiding = (
        ability.reaction and habit is not Habit.ASK and unit.marked(Status.HIDDEN) and habit is not None
    )
    return lack_of(scope, ability) is None and habit is not Habit.NEVER and not is_hiding


def _shifts_again(play: Play, run: Run) -> bool:
    """Only the first shift of a roll counts, so a second would be paid for and do nothing."""
    step = next(iter(run.steps), None)
    if not (isinstance(step, Alter) and step.shift):
        return False
    strike = next((task for task in play.agenda if isinstance(task, Strike)), None)
    return bool(strike and strike.current and strike.current.shift)


def offer(play: Play, task: Offer) -> None:
    """Whatever needs no answer goes first. What is left for one player is one question."""
    found = [(run, options.options_of(play, run)) for run in task.runs if _is_open(play, run)]
    found = [(run, ways) for run, ways in found if ways or habit_of(play, run) is None]
    for run, ways in found:
        habit = habit_of(play, run)
        if habit is None or (habit is Habit.ALWAYS and len(ways) == 1):
            _begin(play, run, None if habit is None else ways[0])
            _offer_later(play, [other for other, _ in found if other is not run])
            return
    if found:
        unit = _asked(play, found[0][0])
        own = [(run, ways) for run, ways in found if _asked(play, run) is unit]
        ways = [way.model_copy(update={"run": n}) for n, (_, each) in enumerate(own) for way in each]
        _offer_later(play, [run for run, _ in found if _asked(play, run) is not unit])
        _ask(play, unit, Asking(runs=tuple(run for run, _ in own), options=tuple(ways), may_decline=True))


def _offer_later(play: Play, runs: list[Run]) -> None:
    if runs:
        play.then(Offer(unit=runs[0].unit, runs=tuple(runs)))


def _may_go_on(play: Play, source: Source) -> bool:
    """Counts one more link of the chain."""
    play.field.chain += 1
    return not _is_cut_short(play, source)


def _is_cut_short(play: Play, source: Source) -> bool:
    if not play.field.item(source.item).written:
        return play.field.chain > MOST_STEPS
    return play.field.chain > MOST_WRITTEN_STEPS or len(play.events) > MOST_WRITTEN_EVENTS


def _begin(play: Play, trigger: Run, option: Option | None) -> None:
    source, facts = trigger.source, trigger.facts
    ability, run = ability_of(play.field, source), trigger.model_copy(update={"moment": None})
    if not _may_go_on(play, source):
        return
    if not ability.quiet and trigger.moment != "ends":
        other = next((key for key in (facts.target, facts.actor) if key and key != source.you), None)
        play.tell(ev.Used(unit=source.you, name=source.name, target=other))
    heat = pay(play, source, ability, facts)
    if option:
        options.take_option(play, run, option)
    else:
        play.then(run)
    play.then(*[Recoil(unit=source.you, heat=heat, reveals=False)] * bool(heat))
    play.then(Finish(unit=source.you, key=source.key))


def run_on(play: Play, run: Run) -> None:
    if not _may_go_on(play, run.source) or not run.steps:
        return
    step, scope = run.steps[0], Scope(play, run.source, run.facts)
    if not isinstance(step, options.Asks):
        running.take_step(play, run)
        return
    if isinstance(step, MoveStep) and scope.formula(step.spaces).dice:
        step = step.model_copy(update={"spaces": min(rolled(play, scope, step.spaces), MOST)})
        run = run.model_copy(update={"steps": (step, *run.steps[1:])})
    ways, is_optional = options.options_of(play, run), options.may_decline(step)
    if len(ways) == 1 and not is_optional:
        options.take_option(play, run, ways[0])
    elif ways:
        _ask(play, _asked(play, run), Asking(runs=(run,), options=tuple(ways), may_decline=is_optional))
    else:
        go_on(play, scope, run.steps[1:])


def _ask(play: Play, unit: Unit, asking: Asking) -> None:
    if not play.may_ask or unit.seat in play.field.forfeited:
        answer(play, asking, None if asking.may_decline else 0)
        return
    for run in asking.runs:
        if not run.source.active:
            play.show(play.unit(run.source.you), run.source.slot)
    facts = asking.runs[0].facts
    other = next((key for key in (facts.actor, facts.target) if key and key != unit.id), None)
    play.field.prompt = Prompt(
        question=Question.ABILITY, seat=unit.seat, unit=unit.id, other=other, asking=asking
    )


def answer(play: Play, asking: Asking, number: int | None, spot: Hex | None = None) -> None:
    """None declines."""
    first = asking.runs[0]
    if number is None:
        if not asking.may_decline:
            raise IllegalAction(f"{first.source.name} needs one of its options.")
        if first.moment is None:
            go_on(play, Scope(play, first.source, first.facts), first.steps[1:])
        return
    if not 0 <= number < len(asking.options):
        raise IllegalAction("That is not one of the options.")
    option = asking.options[number]
    run = asking.runs[option.run]
    if spot:
        option = options.moved_to(play, run, option, spot)
    if run.moment is None:
        options.take_option(play, run, option)
    else:
        _begin(play, run, option)
        _offer_later(play, [other for other in asking.runs if other is not run])


def ask_again(play: Play, asking: Asking) -> None:
    """After an edit or a new habit, which may have changed its options."""
    play.field.prompt, first = None, asking.runs[0]
    play.agenda.insert(0, first if first.moment is None else Offer(unit=first.unit, runs=asking.runs))
