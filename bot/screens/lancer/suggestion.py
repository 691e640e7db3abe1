"""A turn's blue button: the first entry of a menu that has no catch, in the order of a usual turn."""

from typing import NamedTuple

from bot.screens.lancer import costs
from bot.screens.lancer.menu_entries import MenuEntry
from bot.screens.lancer.turn_menus import NUMBERED, shots, spots
from engine.lancer import actions as act
from engine.lancer.rules.action_table import is_legal
from engine.lancer.situation import View
from engine.lancer.units import Unit

_WORTH_A_MOVE = 0.5
"""In HP, by the measure that ranks the spots."""


class Suggestion(NamedTuple):
    action: act.Action
    label: str
    meaning: str = ""
    """What is too long for a button. The board says it."""


def suggestion(view: View, unit: Unit) -> Suggestion | None:
    """None when nothing beats ending the turn."""
    if costs.unused_follow_up(view, unit):
        return _shot(shots(view, unit, "fire"), "Fire again")
    for action, label in ((act.BootUp(), "Boot Up"), (act.Stand(), "Stand up")):
        if is_legal(view, unit, action):
            return Suggestion(action, label)
    turn = view.field.turn
    has_moved = turn is not None and turn.moved > 0
    return (
        (None if has_moved else _step(view, unit, boost=False))
        or _attack(view, unit)
        or _step(view, unit, boost=True)
    )


def _attack(view: View, unit: Unit) -> Suggestion | None:
    """A Barrage is worth its price only with a second weapon to fire, or with one too heavy to Skirmish."""
    barrages, skirmishes = shots(view, unit, "barrage"), shots(view, unit, "skirmish")
    armed = {
        each.action.weapon for each in barrages if isinstance(each.action, act.Shot) and not each.warnings
    }
    barrage = _shot(barrages, "Barrage") if len(armed) > 1 or not skirmishes else None
    return barrage or _shot(skirmishes, "Skirmish") or _shot(shots(view, unit, "fight"), "Fight")


def _shot(entries: list[MenuEntry], label: str) -> Suggestion | None:
    return next((Suggestion(each.action, label, each.label) for each in entries if not each.warnings), None)


def _step(view: View, unit: Unit, *, boost: bool) -> Suggestion | None:
    for number, spot in enumerate(spots(view, unit, boost=boost)[:NUMBERED]):
        if spot.gain > _WORTH_A_MOVE:
            label = "Boost" if boost else f"Go to {chr(ord('①') + number)}"
            return Suggestion(spot.action, label, f"{spot.purpose} ({spot.action.hex})")
    return None
