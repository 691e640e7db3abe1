"""A whole turn that the computer proposes to a game master.

The turn is tried out on a copy of the fight with dice that always show their middle face. So a proposal owes
nothing to the game's seed, and gives no roll away.
"""

from typing import Annotated

from pydantic import Field

from engine.core.dice import PUBLIC, Dice, Stream
from engine.core.frozen import replace
from engine.core.model import Model
from engine.lancer import actions as act
from engine.lancer.advancing import proceed
from engine.lancer.choices import actor
from engine.lancer.computer.players import COMPUTERS
from engine.lancer.decisions import decide
from engine.lancer.play import Play
from engine.lancer.rules import systems
from engine.lancer.rules.aiming import aim, volley_odds
from engine.lancer.situation import View, view_of
from engine.lancer.state import Question, State
from engine.lancer.vocabulary import Habit, UnitId

MOST_DECISIONS = 24
"""In the trial of one turn, counting the answers to any questions."""


class Planned(Model):
    action: Annotated[act.UnitAction, Field(discriminator="type")]
    gear: str = ""
    """The name of the weapon or the ability."""
    caught: tuple[UnitId, ...] = ()
    """Whom a shot reaches. This and `chance` are known only until the turn's first roll."""
    chance: float | None = None
    provokes: bool = False


class Proposal(Model):
    asked: int
    """The decision that it was made for."""
    unit: UnitId
    steps: tuple[Planned, ...] = ()
    recharging: tuple[int, ...] = ()
    """The slots of the gear that may recharge as the turn starts."""
    if_recharged: tuple[Planned, ...] | None = None
    """In place of `steps` if all of that gear does, and that makes a difference."""


class _MiddleDice(Dice):
    def __init__(self, *, recharges: bool) -> None:
        super().__init__()
        self._recharges = recharges

    def roll(self, sides: int = 6, stream: str = PUBLIC) -> int:
        self._count(stream)
        return sides // 2 + 1

    def roll_privately(self, seat: int, sides: int = 6) -> int:
        return sides if self._recharges else 1


def can_propose(view: View) -> bool:
    """Whether the house has a turn to start, or to go on with."""
    field = view.field
    is_a_turn = field.prompt is None or field.prompt.question is Question.NOMINATE
    return view.seat is not None and view.seat == field.house == field.awaited and is_a_turn


def next_up(view: View) -> UnitId:
    """Whom the open decision is about, or whom the computer would have go next."""
    prompt = view.field.prompt
    choice = _think(view) if prompt and prompt.question is Question.NOMINATE else None
    return choice.target if isinstance(choice, act.Nominate) else actor(view).id


def propose(view: View) -> Proposal:
    unit = next_up(view)
    proposal = Proposal(asked=view.field.asked, unit=unit, steps=_try_out(view, unit, recharges=False))
    spent = tuple(
        slot for slot, gear, item in view.working(view.unit(unit)) if item.tags.recharge and not gear.ready
    )
    if spent and view.field.prompt and (steps := _try_out(view, unit, recharges=True)) != proposal.steps:
        return proposal.model_copy(update={"recharging": spent, "if_recharged": steps})
    return proposal


def _try_out(view: View, unit: UnitId, *, recharges: bool) -> tuple[Planned, ...]:
    dice, state = _MiddleDice(recharges=recharges), _without_habits(view)
    if state.field.prompt:
        state = _after(state, act.Nominate(target=unit), dice)
    serial, steps = view.field.serial + bool(view.field.prompt), list[Planned]()
    for _ in range(MOST_DECISIONS):
        field = state.field
        if field.awaited is None or field.turn is None or field.serial != serial:
            break
        now, prompt = view_of(state, field.awaited), field.prompt
        if prompt and prompt.question in (Question.BRACE, Question.OVERWATCH, Question.PREPARED):
            action: act.Action = act.Decline()
            if steps and prompt.question is Question.OVERWATCH:
                steps[-1] = steps[-1].model_copy(update={"provokes": True})
        else:
            action = _think(now)
        if prompt is None:
            if not isinstance(action, act.UnitAction):
                break
            steps.append(_planned(now, action, is_certain=not dice.counters))
        state = _after(state, action, dice)
    return tuple(steps)


def _without_habits(view: View) -> State:
    """Whoever would Overwatch unasked is asked, so that the trial can decline for them."""
    units = {
        key: replace(unit, overwatch=Habit.ASK) if unit.overwatch is not Habit.NEVER else unit
        for key, unit in view.field.units.items()
    }
    field = replace(view.field, units=units)
    return State.model_construct(field=field, kits=view.loadouts, true_zone=view.true_zone)


def _think(view: View) -> act.Action:
    return COMPUTERS["normal"](view, Stream(_MiddleDice(recharges=False), PUBLIC))


def _after(state: State, action: act.Action, dice: Dice) -> State:
    play = Play(state, dice)
    decide(play, state.field.awaited or 0, action)
    proceed(play)
    return play.step().state


def _planned(view: View, action: act.UnitAction, *, is_certain: bool) -> Planned:
    unit = actor(view)
    if isinstance(action, act.Activate):
        return Planned(action=action, gear=systems.hook_of(view, unit, action).source.name)
    if not isinstance(action, act.Shot):
        return Planned(action=action)
    name = view.in_slot(unit, action.weapon).item.name
    if not is_certain:
        return Planned(action=action, gear=name)
    volley = aim(view, unit, action)
    caught = tuple(target.id for target in volley.targets if not target.is_terrain)
    chance = volley_odds(view, unit, volley)[caught[0]].chance if len(caught) == 1 else None
    return Planned(action=action, gear=name, caught=caught, chance=chance)
