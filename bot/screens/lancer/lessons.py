"""A line on each control, for the first time that it matters. The most pressing comes first."""

from collections.abc import Iterator

from bot.screens.lancer import costs
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.menu_entries import best_entries
from engine.lancer import actions as act
from engine.lancer.choices import actor, each_legal, reach
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.statuses import has
from engine.lancer.vocabulary import Kind, Status

_STABILIZE = {
    Status.EXPOSED: "Exposed doubles damage. **Stabilize**, in the top menu, ends it.",
    Status.BURN: "Burn hurts each turn. **Stabilize**, in the top menu, ends it.",
    Status.DANGER_ZONE: "Too much heat costs Stress. **Stabilize**, in the top menu, cools.",
}


def lessons(scene: LancerScene) -> Iterator[tuple[str, str]]:
    view, field, turn = scene.view, scene.view.field, scene.view.field.turn
    if turn is None or field.prompt or scene.menu or (unit := actor(view)).kind is not Kind.MECH:
        return
    if unused := costs.unused_follow_up(view, unit):
        if unused == costs.SHOT:
            yield "follow", "**Fire** your next weapon now: it is free until you do anything else."
        return
    if is_legal(view, unit, act.Stand()):
        yield Status.PRONE, "Prone makes you easy to hit. **Stand up** takes your move."
    can_move = bool(reach(view, unit, boost=False))
    if is_legal(view, unit, act.Stabilize()):
        yield from ((status, line) for status, line in _STABILIZE.items() if has(view, unit, status))
    if can_move and turn.opening:
        yield "turn", "**Move** and act in any order. If in doubt, press the blue button."
    if best_entries(view, unit, each_legal(view, unit, "barrage"), enough=1):
        yield "attack", "Under **Attack**, a Skirmish fires one weapon and a Barrage two."
    if not (turn.quick or turn.extra) and is_legal(view, unit, act.Overcharge()):
        yield "overcharge", "**Overcharge** buys one more quick action with heat."
    if can_move:
        yield "cover", "**Move** to a shield on the map for cover from the nearest enemy."
