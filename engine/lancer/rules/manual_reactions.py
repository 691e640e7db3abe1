"""Reactions that gear gives and the table applies. Only the player can see their triggers."""

from collections.abc import Iterator

from engine.core.contract import IllegalAction, Seat
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, lack_of
from engine.lancer.abilities.paying import pay
from engine.lancer.abilities.scope import Scope
from engine.lancer.play import Play
from engine.lancer.rules import readiness, systems
from engine.lancer.rules.damage import take_heat
from engine.lancer.situation import Situation
from engine.lancer.vocabulary import Cost


def reactions_of(situation: Situation, seat: Seat) -> Iterator[tuple[act.React, Hook]]:
    for unit in situation.field.present():
        for action, hook in systems.actions_of(situation, unit) if unit.seat == seat else ():
            if hook.ability.action is Cost.REACTION and action.effect is None:
                yield act.React(unit=unit.id, gear=action.gear, use=action.use), hook


def check_react(situation: Situation, seat: Seat, action: act.React) -> Hook:
    hook = dict(reactions_of(situation, seat)).get(action)
    if hook is None:
        raise IllegalAction("You have no such reaction.")
    unit, facts = situation.unit(action.unit), Facts(action.unit, action.unit)
    if situation.field.turn is None or situation.field.prompt:
        raise IllegalAction("A reaction comes during someone's turn, once any open question is answered.")
    if lack := lack_of(Scope(situation, hook.source, facts), hook.ability):
        raise IllegalAction(f"{hook.source.name} {lack}.")
    if not readiness.can_react(situation, unit):
        raise IllegalAction("You have reacted this turn already, or something stops you from reacting.")
    return hook


def react(play: Play, seat: Seat, action: act.React) -> None:
    hook = check_react(play, seat, action)
    unit, facts = play.unit(action.unit), Facts(action.unit, action.unit)
    readiness.spend_reaction(play, unit)
    play.tell(ev.Did(unit=unit.id, deed=action.type, detail=systems.name_of(play, hook)))
    take_heat(play, unit, pay(play, hook.source, hook.ability, facts))
