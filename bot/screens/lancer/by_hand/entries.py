"""The controls on a board or a panel that lead to applying an effect by hand."""

from operator import attrgetter

from bot.screens.lancer.by_hand.drafts import OPEN, Draft
from bot.screens.lancer.by_hand.sources import Source, does_nothing
from bot.screens.lancer.labels import MANUAL, LancerScene
from bot.screens.refs import Ref
from bot.screens.screen import Option
from bot.screens.text import clip
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.choices import actor
from engine.lancer.units import Unit

TITLE = "Apply by hand"
_MOST_OFFERS = 2
_IS_MANUAL = attrgetter("manual")


def ref_for(scene: LancerScene, action: act.Action) -> Ref:
    """An action that would do nothing by itself opens its page instead."""
    if isinstance(action, act.Activate) and does_nothing(scene.view, unit := actor(scene.view), action):
        return Draft(Source.of(unit.id, action)).ref(scene.table_id, OPEN)
    return scene.act(action)


def on_the_board(scene: LancerScene) -> list[Option]:
    """The board is everyone's, so it goes only by the players' gear, which is public."""
    view, field = scene.view, scene.view.field
    units = (unit for unit in field.units.values() if unit.seat != field.house and not unit.fate)
    if field.master is None and not any(view.working_with(unit, _IS_MANUAL) for unit in units):
        return []
    return [Option(TITLE, Draft().ref(scene.table_id, OPEN), "What a manual item does, at any time", MANUAL)]


def on_the_panel(scene: LancerScene) -> Option:
    return Option(
        TITLE, Draft().ref(scene.table_id, OPEN), "Saves, pushes, counters and timed effects", MANUAL
    )


def the_rest(scene: LancerScene, unit: Unit) -> list[Option]:
    """For each manual item that the unit has used in this turn, until an effect is applied for it."""
    slots = {item.name: slot for slot, _, item in scene.view.working_with(unit, _IS_MANUAL)}
    waiting, applied = dict[str, int](), set[str]()
    for event in reversed(scene.events) if slots else ():
        if isinstance(event, ev.TurnBegan):
            break
        if isinstance(event, ev.Edited) and isinstance(event.tool, act.ByHand) and event.tool.unit == unit.id:
            applied.add(event.source)
        elif isinstance(event, ev.Did) and (event.unit, event.deed) == (unit.id, "manual"):
            waiting |= {event.detail: slots[event.detail]} if event.detail in slots.keys() - applied else {}
    return [
        Option(
            clip(f"Apply the rest of {name}", 99) + "…",
            Draft(Source(unit.id, slot)).ref(scene.table_id, OPEN),
            clip(scene.view.in_slot(unit, slot).item.text, 100) or None,
            MANUAL,
        )
        for name, slot in list(waiting.items())[:_MOST_OFFERS]
    ]
