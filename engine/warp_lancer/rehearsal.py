"""What a shortcut would do, found by playing it on a copy of what is face up."""

from typing import NamedTuple

from engine.core.dice import ScriptedDice
from engine.warp_lancer.decisions import decide
from engine.warp_lancer.events import Event
from engine.warp_lancer.play import Play
from engine.warp_lancer.shortcuts import SHORTCUTS
from engine.warp_lancer.state import Decks, State, View


class Rehearsal(NamedTuple):
    after: View
    events: list[Event]


def rehearse(view: View, shortcut: str) -> Rehearsal:
    """It must roll no dice. The decks are empty, so a store's bonus draws no Loot here."""
    state, events = State(run=view, decks=Decks(beacons=(), loot=())), list[Event]()
    while action := SHORTCUTS[shortcut](view, state.run):
        play = Play(state, ScriptedDice([]))
        decide(play, action)
        state, told, _ = play.step()
        state.decks.loot_discards = ()
        events += told
    return Rehearsal(state.run, events)
