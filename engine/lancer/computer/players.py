"""The computer's levels, and the shortcuts that play as it would."""

from collections.abc import Callable, Mapping
from functools import partial

from engine.core.dice import Stream
from engine.lancer import actions as act
from engine.lancer.choices import actor
from engine.lancer.computer.answers import answer, at_a_rest
from engine.lancer.computer.moves import USUAL_CAUTION
from engine.lancer.computer.turns import Style, TurnPlan
from engine.lancer.content.catalogue import Content
from engine.lancer.rules.action_table import is_legal
from engine.lancer.situation import View
from engine.lancer.state import Question
from engine.lancer.values import cached_by_identity

__all__ = ["COMPUTERS", "REPAIR_AS_SUGGESTED", "SHORTCUTS", "answer", "repair_as_suggested"]


def _choose(style: Style, view: View, stream: Stream) -> act.Action:
    field, unit = view.field, actor(view)
    if field.prompt:
        return at_a_rest(view, unit) if field.prompt.question is Question.REST else answer(view, field.prompt)
    assert field.turn
    action = TurnPlan(style, view, unit, field.turn).next_action()
    # A written ability can forbid an action in a way that no plan foresees, and the fight has to go on.
    if isinstance(action, act.UnitAction) and _has_written_items(field.content):
        return action if is_legal(view, unit, action) else act.EndTurn()
    return action


@cached_by_identity(32)
def _has_written_items(content: Content) -> bool:
    return any(item.written for item in content.items.values())


def repair_as_suggested(pressed: View, now: View) -> act.Action | None:
    prompt, first = now.field.prompt, pressed.field.prompt
    is_same_rest = (
        prompt and first and prompt.question is first.question is Question.REST and prompt.unit == first.unit
    )
    return answer(now, prompt) if prompt and is_same_rest and now.field.stage == pressed.field.stage else None


REPAIR_AS_SUGGESTED = "repair"
SHORTCUTS: Mapping[str, Callable[[View, View], act.Action | None]] = {
    REPAIR_AS_SUGGESTED: repair_as_suggested
}
COMPUTERS: Mapping[str, Callable[[View, Stream], act.Action]] = {
    "easy": partial(_choose, Style(caution=0, pushes_its_mech=False, keeps_moving=False)),
    "normal": partial(_choose, Style(caution=USUAL_CAUTION, pushes_its_mech=True, keeps_moving=False)),
    "hard": partial(_choose, Style(caution=0.5, pushes_its_mech=True, keeps_moving=True)),
}
