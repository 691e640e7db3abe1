"""What a player asks for with one press or command, and carrying it out."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple
from urllib.parse import urlencode

from pydantic import BaseModel

from bot.screens.contract import AnyScreens, Scene, scene_of
from bot.screens.refs import Ref, Verb, pack
from bot.screens.screen import Screen
from bot.screens.table import confirmation, new_lessons
from bot.screens.text import plain
from bot.tables import standing, turns
from bot.tables.table import Refusal, Table
from engine.core.contract import IllegalAction, Orders, Seat


class Shortcut(NamedTuple):
    name: str


Order = BaseModel | Shortcut | list[BaseModel]
"""The model is an action, or else new standing `Orders`."""
MakeOrder = Callable[[Scene[Any, Any]], Order]


class Unconfirmed(Exception):
    """Nothing was done, because the player must answer this question first."""

    def __init__(self, question: Screen) -> None:
        self.question = question


def carry_out(
    table: Table, screens: AnyScreens, seat: Seat, make_order: MakeOrder, *, confirmed: bool = False
) -> Table:
    """A refusal goes on to say what is possible."""
    table.require_live_match()
    scene = scene_of(table, seat)
    table = replace(table, learned=table.learned | set(new_lessons(table, screens)))
    try:
        order = make_order(scene)
        if isinstance(order, Orders):
            return standing.give_in_person(table, seat, order)
        if isinstance(order, list):
            return turns.act_together(table, seat, order)
        if not confirmed and seat in scene.waiting_on:
            _ask_first(table, screens, scene, order, scene.waiting_on[seat])
        if isinstance(order, Shortcut):
            return turns.take_shortcut(table, seat, order.name)
        return turns.act(table, seat, order)
    except (Refusal, IllegalAction) as refusal:
        # The rules name cards and know nothing of Markdown, and a pack's names are a user's text.
        is_raw = isinstance(refusal, IllegalAction) and table.game.is_custom(table.options)
        reason = plain(str(refusal)) if is_raw else str(refusal)
        raise Refusal(f"{reason}\n{screens.possible(scene)}".strip()) from None


def _ask_first(
    table: Table, screens: AnyScreens, scene: Scene[Any, Any], order: BaseModel | Shortcut, prompt: str
) -> None:
    """Stop to confirm an action that throws the game away, or a shortcut that starts with one."""
    if isinstance(order, Shortcut):
        shortcut = table.game.shortcuts.get(order.name)
        action, argument = shortcut and shortcut(scene.view, scene.view), urlencode({"shortcut": order.name})
    else:
        action, argument = order, pack(order)
    if action and (caution := screens.caution(scene, action)):
        ref = Ref(Verb.CONFIRM, table.id, prompt, argument)
        raise Unconfirmed(confirmation(caution.question, caution.label, ref))
