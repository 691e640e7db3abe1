"""Reactions that gear gives and the table applies. Only the player can see their triggers."""

from collections.abc import Iterator

from engine.core.contract import IllegalAction, Seat
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.play import Play
from engine.lancer.rules import readiness, systems
from engine.lancer.rules.damage import take_heat
from engine.lancer.situation import Situation
from engine.lancer.vocabulary import Cost


def reactions_of(situation: Situation, seat: Seat) -> Iterator[act.React]:
    for unit in situation.field.present():
        for slot, _, item in situation.working(unit) if unit.seat == seat else ():
            uses = (number for number, use in enumerate(item.uses) if use.cost is Cost.REACTION)
            yield from (act.React(unit=unit.id, gear=slot, use=number) for number in uses)


def react(play: Play, seat: Seat, action: act.React) -> None:
    if action not in reactions_of(play, seat):
        raise IllegalAction("You have no such reaction.")
    unit = play.unit(action.unit)
    if play.field.turn is None or play.field.prompt:
        raise IllegalAction("A reaction comes during someone's turn, once any open question is answered.")
    fitted = play.in_slot(unit, action.gear)
    use = fitted.item.uses[action.use]
    systems.require_ready(play, unit, action.gear, use)
    if not readiness.can_react(play, unit):
        raise IllegalAction("You have reacted this turn already, or something stops you from reacting.")
    readiness.spend_reaction(play, unit)
    play.tell(ev.Did(unit=unit.id, deed=action.type, detail=systems.name_of(fitted, use)))
    take_heat(play, unit, systems.spend(play, unit, fitted, use))
