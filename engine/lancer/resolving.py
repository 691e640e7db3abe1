"""Which rule resolves each task of the agenda."""

from engine.lancer import agenda
from engine.lancer.abilities import asking, unit_steps
from engine.lancer.play import Play
from engine.lancer.rules import (
    attacks,
    flight,
    hazards,
    heat,
    movement,
    overshield,
    reactions,
    structure,
    turns,
)
from engine.lancer.state import Prompt, Question


def resolve(play: Play, task: agenda.Task) -> None:
    unit = play.unit(task.unit)
    match task:
        case agenda.Close():
            turns.close(play, unit, unit.side if task.side is None else task.side)
        case agenda.Run():
            asking.run_on(play, task)
        case agenda.Offer():
            asking.offer(play, task)
        case agenda.Announce():
            play.announce(task.moment, task.facts)
        case agenda.Expire():
            turns.pass_time(play, unit, at_start=False)
        case agenda.Strike():
            attacks.advance(play, unit, task)
        case agenda.Finish():
            pass
        case _ if unit.fate:
            pass
        case agenda.Walk() | agenda.Shove() | agenda.FollowThrough() if not unit.is_present:
            pass
        case agenda.Notice():
            reactions.notice(play, unit, task)
        case agenda.Tick():
            turns.tick(play, unit, task)
        case agenda.Provoke():
            reactions.provoke(play, unit, play.unit(task.mover))
        case agenda.Walk():
            movement.walk(play, unit, task)
        case agenda.Shove():
            hazards.slide(play, unit, task)
        case agenda.Breach(track="structure"):
            structure.breach(play, unit, task)
        case agenda.Breach():
            heat.breach(play, unit, task)
        case agenda.Drop():
            flight.drop(play, unit, task)
        case agenda.OfferBrace():
            reactions.offer_brace(play, unit)
        case agenda.Blow():
            attacks.land(play, unit, task)
        case agenda.Recoil():
            attacks.recoil(play, unit, task)
        case agenda.FollowThrough():
            reactions.follow_through(play, unit, task)
        case agenda.Saving():
            unit_steps.roll_save(play, unit, task)
        case agenda.Melt():
            hazards.melt_down(play, unit)
        case agenda.Wound():
            structure.wound(play, unit, overshield.absorb(play, unit, task.amount))
        case agenda.Trauma():
            structure.trauma(play, unit, task)
        case agenda.OfferPrepared():
            play.field.prompt = Prompt(
                question=Question.PREPARED, seat=unit.seat, unit=unit.id, other=task.other
            )
