"""The menu in which a mech that can stay in the air takes off, climbs or lands."""

from collections.abc import Iterator, Sequence

from bot.screens.lancer.entry import MenuEntry
from bot.screens.lancer.menu_entries import finished
from bot.screens.lancer.move_purposes import Spot
from engine.lancer import actions as act
from engine.lancer.rules import movement
from engine.lancer.rules.action_table import is_legal
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Gait

MENU = "flight"


def can_change_height(view: View, unit: Unit) -> bool:
    can_stay_up = unit.is_present and movement.flight_of(view, unit, "staying up", boost=False)
    return bool(unit.altitude or can_stay_up) and any(_heights(view, unit))


def entries(view: View, unit: Unit, spots: Sequence[Spot]) -> list[MenuEntry]:
    """Each height over its own hex. Then the usual spots, as a take-off or as a landing."""
    found = [
        MenuEntry(step, _title(unit, step.altitude or 0), f"Stay over {step.hex}")
        for step in _heights(view, unit)
    ]
    for spot in spots:
        step = act.Move(hex=spot.action.hex, gait=Gait.FLY, altitude=int(not unit.altitude))
        if is_legal(view, unit, step):
            found.append(
                MenuEntry(step, f"{'Land' if unit.altitude else 'Fly'}: {spot.purpose} ({step.hex})")
            )
    return [finished(view, unit, each) for each in found]


def _heights(view: View, unit: Unit) -> Iterator[act.Move]:
    steps = (act.Move(hex=unit.at, gait=Gait.FLY, altitude=height) for height in range(act.CEILING + 1))
    return (step for step in steps if is_legal(view, unit, step))


def _title(unit: Unit, height: int) -> str:
    return f"{'Climb' if height > unit.altitude else 'Descend'} to height {height}" if height else "Land"
