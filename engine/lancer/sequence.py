"""Running on from one decision to the next."""

from engine.lancer import agenda
from engine.lancer.choices import prepared_uses
from engine.lancer.play import Play
from engine.lancer.rules import (
    attacks,
    brawling,
    mission,
    movement,
    reactions,
    sitreps,
    stealth,
    structure,
    turns,
    weapons,
)
from engine.lancer.rules.readiness import can_act, can_react
from engine.lancer.state import Prompt, Question
from engine.lancer.units import Unit

_ABOUT_THE_FALLEN = (Question.REST, Question.NOMINATE, Question.VERDICT)


def proceed(play: Play) -> None:
    while True:
        field, prompt = play.field, play.field.prompt
        if field.result:
            if not mission.has_another_fight(field):
                return
            mission.break_off(play)
        elif prompt:
            if prompt.question in _ABOUT_THE_FALLEN or not any(
                field.units[about].fate for about in (prompt.unit, prompt.other) if about
            ):
                return
            field.prompt = None  # A game master or a resignation took away one of those concerned.
        elif play.agenda:
            _resolve(play, play.next_task())
        elif not field.round:
            mission.go_on_resting(play)
        elif _awaits_an_action(play):
            return


def _awaits_an_action(play: Play) -> bool:
    field = play.field
    brawling.break_grapples(play)
    stealth.expose_the_uncovered(play)
    if end := sitreps.sudden_end(play):
        sitreps.end_fight(play, *end)
    elif field.turn is None:
        turns.next_turn(play)
    elif not can_act(play, unit := field.units[field.turn.unit]):
        turns.end_turn(play)
    else:
        weapons.retrieve(play, unit)
        return True
    return False


def _resolve(play: Play, task: agenda.Task) -> None:
    unit = play.field.units[task.unit]
    match task:
        case agenda.Close():
            turns.close(play, unit)
        case _ if unit.fate:
            pass
        case agenda.Notice():
            reactions.notice(play, unit, task)
        case agenda.Tick():
            turns.tick(play, unit, task)
        case agenda.Provoke():
            reactions.provoke(play, unit, play.unit(task.mover))
        case agenda.Walk():
            movement.walk(play, unit, task)
        case agenda.Threaten():
            reactions.threaten(play, unit)
        case agenda.Blow():
            attacks.land(play, unit, task)
        case agenda.Recoil():
            attacks.recoil(play, unit, task)
        case agenda.FollowThrough():
            reactions.follow_through(play, unit, task)
        case agenda.Wound():
            structure.wound(play, unit, task.amount)
        case agenda.Trauma():
            structure.trauma(play, unit, task)
        case agenda.Spring():
            _spring(play, unit, task)


def _spring(play: Play, unit: Unit, task: agenda.Spring) -> None:
    """It is offered only if the prepared action has some use now."""
    if can_react(play, unit, prepared=True):
        play.field.prompt = Prompt(question=Question.PREPARED, seat=unit.seat, unit=unit.id, other=task.other)
        if not prepared_uses(play, unit):
            play.field.prompt = None
