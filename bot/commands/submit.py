"""Reading a player's press or command into a request to play."""

from collections.abc import Callable
from typing import Any
from urllib.parse import urlencode

from pydantic import BaseModel

from bot.interactions.failures import refusal_of_a_move
from bot.screens.contract import GameScreens, Scene, scene_of
from bot.screens.refs import Ref, Verb, pack
from bot.screens.screen import Screen
from bot.screens.table import confirmation, new_lessons
from bot.tables.requests.play import Order, Play, Shortcut
from bot.tables.table import Refusal, Table
from engine.core.contract import IllegalAction, Orders, PromptId

ReadOrder = Callable[[Scene[Any, Any]], Order | Screen]
"""Makes sense of what was pressed or typed, given only what the player may see. A screen asks for more."""


def read_play(
    table: Table,
    screens: GameScreens,
    user_id: int,
    read_order: ReadOrder,
    prompt: PromptId | None,
    *,
    command_id: int = 0,
    confirmed: bool = False,
    in_dm: bool = False,
) -> Play | Screen:
    """The request, or else a question that the player must answer first."""
    seat = table.require_seat(user_id)
    table.require_live_match()
    scene = scene_of(table, seat)
    try:
        order = read_order(scene)
    except (Refusal, IllegalAction) as error:
        raise refusal_of_a_move(error, table, screens, user_id) from None
    if isinstance(order, Screen):
        return order
    may_need_a_question = not confirmed and seat in scene.waiting_on and not isinstance(order, Orders | list)
    if may_need_a_question and (question := _question(table, screens, scene, order, scene.waiting_on[seat])):
        return question
    lessons = frozenset(new_lessons(table, screens))
    return Play(user_id, order, prompt, table.players[seat].orders, lessons, command_id, in_dm)


def _question(
    table: Table, screens: GameScreens, scene: Scene[Any, Any], order: Order, prompt: str
) -> Screen | None:
    """For an action that throws the game away, or a shortcut that starts with one."""
    action: Order | None = order
    if isinstance(order, Shortcut):
        shortcut = table.game.shortcuts.get(order.name)
        action = shortcut and shortcut(scene.view, scene.view)
    if not (isinstance(action, BaseModel) and (caution := screens.controls.caution(scene, action))):
        return None
    argument = urlencode({"shortcut": order.name}) if isinstance(order, Shortcut) else pack(action)
    return confirmation(caution.question, caution.label, Ref(Verb.CONFIRM, table.id, prompt, argument))
