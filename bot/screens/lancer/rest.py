"""The Rest between two fights: what the suggested repairs will cost, and what was spent."""

from collections import Counter
from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens.lancer.labels import LancerScene, name, repairs
from bot.screens.screen import Button, Option, Row, Select
from bot.screens.text import listed
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.computer.players import REPAIR_AS_SUGGESTED
from engine.lancer.computer.repair_plan import repair_plan
from engine.lancer.rules.repair import REBUILD, price
from engine.lancer.situation import View
from engine.lancer.units import Unit

_TRACKS = ("hp", "structure", "stress")
_MOST_RECEIPTS = 2
"""More would not fit a phone, so a larger party gets one line of totals."""


def question(view: View, unit: Unit) -> str:
    left = f"{name(view.field, unit.id)} has {repairs(view, unit)} left for the whole mission."
    plan = repair_plan(view, unit)
    if not plan:
        return left
    spent = sum(cost for _, cost in plan)
    bill = _itemised(view, unit, [done for done, _ in plan], [cost for _, cost in plan])
    return f"{left} **Suggested:** {bill}, which leaves {view.repairs_of(unit) - spent}."


def rows(scene: LancerScene, unit: Unit, options: Sequence[Option], *, has_gear: bool = False) -> list[Row]:
    spent = sum(cost for _, cost in repair_plan(scene.view, unit))
    buttons = [
        Button("Ready", scene.act(act.Ready()), ButtonStyle.secondary if spent else ButtonStyle.primary)
    ]
    if spent:
        label = f"Repair as suggested ({spent}), then Ready"
        buttons.insert(0, Button(label, scene.shortcut(REPAIR_AS_SUGGESTED), ButtonStyle.primary))
    return [
        *(
            [Select("Spend repairs or use gear…" if has_gear else "Spend repairs…", options)]
            if options
            else []
        ),
        buttons,
    ]


def receipts(scene: LancerScene) -> list[str]:
    """What the last Rest cost each mech. The next fight starts at once, so they stay until a person acts."""
    view, by_mech = scene.view, dict[str, list[ev.Did]]()
    for event in reversed(scene.events):
        if isinstance(event, ev.Did) and event.deed == "repair":
            by_mech.setdefault(event.unit, []).insert(0, event)
        elif isinstance(event, ev.Rested) or _is_a_persons_action(scene, event):
            break
    spenders = [(view, view.unit(key), done) for key, done in reversed(by_mech.items())]
    if len(spenders) > _MOST_RECEIPTS:
        return [f"🛠️ Repairs spent: {listed([_total(*each) for each in spenders])}. **Log** lists them."]
    return [_receipt(*each) for each in spenders]


def _is_a_persons_action(scene: LancerScene, event: ev.Event) -> bool:
    if not isinstance(event, ev.Moved | ev.Did):
        return False
    unit, field = scene.view.field.units.get(event.unit), scene.view.field
    return unit is not None and unit.seat != field.house and unit.seat not in scene.computers


def _receipt(view: View, unit: Unit, done: Sequence[ev.Did]) -> str:
    bill = _itemised(view, unit, done, [_cost(view, unit, each) for each in done])
    return f"🛠️ {name(view.field, unit.id)} spent repairs on {bill}, and has {unit.repairs} left."


def _total(view: View, unit: Unit, done: Sequence[ev.Did]) -> str:
    costs = [_cost(view, unit, each) for each in done]
    parts = ["a rebuild"] * (0 in costs) + [str(sum(costs))] * any(costs)
    return f"{' plus '.join(parts)} by {name(view.field, unit.id)}"


def _cost(view: View, unit: Unit, done: ev.Did) -> int:
    """0 for a mech's own wreck, because the log does not say how much of that the others had given."""
    if done.target:
        return int(done.target != unit.id)
    what = done.detail if done.detail in _TRACKS else "gear"
    return price(view, unit, act.Repair.model_validate({"what": what}))


def _itemised(view: View, unit: Unit, done: Sequence[ev.Did], costs: Sequence[int]) -> str:
    """Each thing that is repaired, with its cost in brackets."""
    times, totals = Counter[str](), Counter[str]()
    for each, cost in zip(done, costs, strict=True):
        what = each.detail
        if each.target:
            what = (
                "its own wreck" if each.target == unit.id else f"the wreck of {name(view.field, each.target)}"
            )
        times[what] += 1
        totals[what] += cost
    words = {
        "hp": "full HP",
        **{track: f"{times[track]} {track.title()}" for track in ("structure", "stress")},
    }
    return listed(
        [f"{words.get(what, what)} ({totals[what] or f'a rebuild takes {REBUILD}'})" for what in times]
    )
