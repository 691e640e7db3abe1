"""Which of the enemy's manual features a game master should look at now.

A feature's words only decide when it is shown. The game master says whether it applies, and what it does.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import lack_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.rules import systems
from engine.lancer.situation import Fitted, View
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Cost, Kind, UnitId

_TURNS_RECALLED = 2
"""The turn under way and the one before it, since one press can play a whole turn."""


class Occasion(IntEnum):
    """The most pressing comes first."""

    USED = 0
    DESTROYED = 1
    STRUCTURE = 2
    ATTACKED = 3
    ALLY_ATTACKED = 4
    ATTACKS = 5
    ENEMY_MOVES = 6
    ENEMY_ACTS = 7
    ITS_TURN = 8


class Reminder(NamedTuple):
    occasion: Occasion
    unit: UnitId
    slot: int


_SUFFERS = (
    r"(takes?|suffers?) (\w+ )?damage|is (hit|attacked|damaged|targeted)|attacks? (against|hits|targets)"
)
_ALLY = r"\ball(y|ies|ied)\b"
_BEARS_ON_THE_ROLL = r"accuracy|difficulty|\bacc\b"
"""Such a weapon is shown before it fires, since afterwards is too late."""
_CUES = {
    Occasion.DESTROYED: r"(is|are|be) destroyed|upon destruction",
    Occasion.STRUCTURE: r"structure (damage|check)|loses? (\w+ )?structure|\b0 hp",
    Occasion.ATTACKED: rf"{_SUFFERS}|resistan|immun|strikes|damages|invisible|cover",
    Occasion.ATTACKS: r"on (a )?(critical )?hit|\bhits?\b|deals|attacks|accuracy|\bacc\b",
    Occasion.ALLY_ATTACKED: rf"{_ALLY}.*(attack|damage|hit)|(attack|damage|hit).*{_ALLY}",
    Occasion.ENEMY_MOVES: r"(enemy|hostile|target|a character)[^.]*\b(moves|to move|enters)",
}


@lru_cache(maxsize=1024)
def occasions_of(said: str, *, is_reaction: bool) -> frozenset[Occasion]:
    """A reaction that names no known occasion is shown whenever an enemy acts, so that none is missed."""
    cue = said.lower().partition("effect: ")[0] if is_reaction else said.lower()
    found = {occasion for occasion, words in _CUES.items() if re.search(words, cue)}
    if not is_reaction:
        return frozenset({*found, Occasion.ITS_TURN})
    if not re.search(_CUES[Occasion.ATTACKS], re.sub(_SUFFERS, "", cue)):
        found.discard(Occasion.ATTACKS)  # "An attack hits it" is not about its own attacks.
    if re.match(rf"(trigger: )?an? {_ALLY}", cue) and Occasion.ALLY_ATTACKED in found:
        found.discard(Occasion.ATTACKED)
    return frozenset(found if found - {Occasion.ATTACKS} else {*found, Occasion.ENEMY_ACTS})


def reminders(view: View, events: Sequence[ev.Event], acting: UnitId | None = None) -> list[Reminder]:
    """For the seat that runs the enemy. `acting` is whose turn it is, or is about to be."""
    own = [unit for unit in view.field.units.values() if unit.kind is Kind.NPC and unit.seat == view.seat]
    recent, found = _recent(events), list[Reminder]()
    for unit in own:
        for fitted in (each for each in view.working(unit) if each.item.manual):
            since = _since_applied(recent, unit, fitted)
            happened = {each for event in since for each in _occasions_in(view, event, unit, fitted)}
            if unit.id == acting and len(since) == len(recent):
                happened.add(Occasion.ITS_TURN)
            if due := happened & _waits_for(view, unit, fitted):
                found.append(Reminder(min(due), unit.id, fitted.slot))
    return sorted(found)


def _recent(events: Sequence[ev.Event]) -> Sequence[ev.Event]:
    turns = 0
    for place in range(len(events) - 1, -1, -1):
        turns += isinstance(events[place], ev.TurnBegan)
        if turns == _TURNS_RECALLED or isinstance(events[place], ev.FightBegan):
            return events[place:]
    return events


def _since_applied(events: Sequence[ev.Event], unit: Unit, fitted: Fitted) -> Sequence[ev.Event]:
    for place in range(len(events) - 1, -1, -1):
        tool = event.tool if isinstance(event := events[place], ev.Edited) else None
        if isinstance(tool, act.ByHand) and (tool.unit, tool.gear) == (unit.id, fitted.slot):
            return events[place + 1 :]
    return events


def _waits_for(view: View, unit: Unit, fitted: Fitted) -> frozenset[Occasion]:
    item = fitted.item
    if unit.fate:
        return occasions_of(item.text, is_reaction=False) & {Occasion.DESTROYED}
    uses = [hook for use, hook in systems.actions_of(view, unit) if use.gear == fitted.slot]
    ready = [
        hook.ability.action
        for hook in uses
        if not lack_of(Scope(view, hook.source, Facts(unit.id, unit.id)), hook.ability)
    ]
    found = {Occasion.USED}
    if Cost.REACTION in ready:
        found |= occasions_of(item.text, is_reaction=True)
    if any(cost is not Cost.REACTION for cost in ready):
        found.add(Occasion.ITS_TURN)
    if not (uses or item.weapon):
        found |= occasions_of(item.text, is_reaction=False)
    if item.weapon and re.search(_BEARS_ON_THE_ROLL, item.text.lower()):
        found.add(Occasion.ITS_TURN)
    return frozenset(found)


def _occasions_in(view: View, event: ev.Event, unit: Unit, fitted: Fitted) -> Iterator[Occasion]:
    subject = view.field.units.get(field_of(event, "unit"))
    if subject is None:
        return
    is_own, is_hostile = subject.id == unit.id, subject.side is not unit.side
    match event:
        case ev.Did(deed="manual") if is_own and event.detail == fitted.item.name:
            yield Occasion.USED
        case ev.Fell() if is_own:
            yield Occasion.DESTROYED
        case ev.TableRolled(track="structure") if is_own:
            yield Occasion.STRUCTURE
        case ev.Damaged() if not is_hostile:
            yield Occasion.ATTACKED if is_own else Occasion.ALLY_ATTACKED
        case ev.Attacked() if is_own:
            yield Occasion.ATTACKS
        case ev.Attacked() if is_hostile:
            yield Occasion.ATTACKED if event.target == unit.id else Occasion.ALLY_ATTACKED
        case ev.Moved() if is_hostile:
            yield Occasion.ENEMY_MOVES
    if is_hostile and isinstance(event, ev.Attacked | ev.Moved | ev.Did):
        yield Occasion.ENEMY_ACTS
