"""The buttons, menus and forms of a game in progress. The clicker's right to act is checked each time."""

from collections.abc import Callable, Mapping
from typing import Any

from pydantic import BaseModel, ValidationError

from bot.commands.submit import read_play
from bot.delivery.delivery import Delivery
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Answer, Dismiss, Intent, ShowBoard, ShowSheet, Tell
from bot.runtime.pauses import with_pauses
from bot.scheduling.scheduler import Scheduler
from bot.screens import sheets
from bot.screens import table as table_screens
from bot.screens.contract import UNKNOWN_CONTROL, GameScreens, Scene, scene_of
from bot.screens.refs import Verb, unpack
from bot.screens.screen import Screen
from bot.tables import turns
from bot.tables.requests.play import AllowStandIns, Order, Shortcut, Undo
from bot.tables.table import Refusal, Status
from bot.tables.tables import Tables
from engine.core.match import action_adapter


class MoveClicks:
    def __init__(
        self,
        screens: Mapping[str, GameScreens],
        tables: Tables,
        delivery: Delivery,
        scheduler: Scheduler,
        clock: Callable[[], float],
    ) -> None:
        self._screens = screens
        self._tables = tables
        self._delivery = delivery
        self._scheduler = scheduler
        self._clock = clock

    def register(self, handlers: Handlers) -> None:
        for verb in (Verb.ACT, Verb.ANSWER, Verb.SHORTCUT, Verb.CONFIRM, Verb.ORDERS):
            handlers.on_verb(verb, self._play)
        handlers.on_verb(Verb.MENU, self._open_menu)
        handlers.on_verb(Verb.ASK, self._open_form)
        handlers.on_verb(Verb.ASK_ORDERS, self._open_orders_form)
        handlers.on_verb(Verb.UNDO, _undo)
        handlers.on_verb(Verb.STAND_IN, _allow_stand_ins)

    async def _play(self, click: Click) -> Intent | None:
        table, ref, screens = click.table, click.ref, self._screens[click.table.game.name]
        works_at_any_time = ref.verb is Verb.ORDERS and not ref.prompt and table.status is Status.PLAYING
        if not works_at_any_time:
            if not turns.is_open(table, ref.prompt):
                return _outdated(click)
            turns.require_turn(table, click.user_id, ref.prompt)
        play = await with_pauses(
            read_play,
            table,
            screens,
            click.user_id,
            lambda scene: _order(click, screens, scene),
            ref.prompt or None,
            confirmed=ref.verb is Verb.CONFIRM,
            in_dm=click.reply.is_in_dm,
        )
        if isinstance(play, Screen):
            await click.reply.privately(play)
            return None
        return Intent(table, play, _answer(click))

    async def _open_menu(self, click: Click) -> Intent | None:
        """Only the clicked message changes, and nothing is stored."""
        table, ref, screens = click.table, click.ref, self._screens[click.table.game.name]
        if ref.on_sheet and not ref.prompt and table.status is Status.PLAYING:  # It opens at any time.
            seat = table.require_seat(click.user_id)
        elif turns.is_open(table, ref.prompt):
            seat = turns.require_turn(table, click.user_id, ref.prompt)
        else:
            return _outdated(click)
        if not ref.on_sheet:
            await click.reply.update(
                await with_pauses(table_screens.board, table, screens, menu=ref.argument)
            )
        elif click.reply.is_on_a_dm:
            await click.reply.update(await self._delivery.sheet_in_dm(table, seat, ref.argument))
        elif click.reply.is_private_message:
            in_dm, now = click.reply.is_in_dm, self._clock()
            await click.reply.update(
                await with_pauses(
                    sheets.ephemeral, table, screens, seat, now, asked_in_dm=in_dm, menu=ref.argument
                )
            )
        else:
            return _outdated(click)
        if self._tables.is_outdated(table):  # That edit may have landed on top of a later move's.
            self._delivery.doubt(table.id)
            self._scheduler.wake(table.id)
        return None

    async def _open_form(self, click: Click) -> Intent | None:
        table, ref = click.table, click.ref
        if not turns.is_open(table, ref.prompt):
            return _outdated(click)
        scene = scene_of(table, turns.require_turn(table, click.user_id, ref.prompt))
        await click.reply.ask(
            self._screens[table.game.name].controls.form(scene, ref.argument), ref._replace(verb=Verb.ANSWER)
        )
        return None

    async def _open_orders_form(self, click: Click) -> None:
        table, ref = click.table, click.ref
        table.require_live_match()
        scene = scene_of(table, table.require_seat(click.user_id))
        await click.reply.ask(
            self._screens[table.game.name].controls.form(scene, ref.argument), ref._replace(verb=Verb.ORDERS)
        )


async def _undo(click: Click) -> Intent:
    if not turns.is_open(click.table, click.ref.prompt):
        return _outdated(click)
    turns.require_turn(click.table, click.user_id, click.ref.prompt)
    return Intent(click.table, Undo(click.user_id, click.ref.prompt), _answer(click))


async def _allow_stand_ins(click: Click) -> Intent:
    told = Tell("The computer will take the seat of anyone who would forfeit.")
    return Intent(click.table, AllowStandIns(click.user_id), told)


def _order(click: Click, screens: GameScreens, scene: Scene[Any, Any]) -> Order:
    ref = click.ref
    if ref.verb is Verb.SHORTCUT:
        return Shortcut(ref.argument)
    if ref.verb is Verb.CONFIRM and (name := unpack(ref.argument).get("shortcut")):
        return Shortcut(name)
    if ref.verb is Verb.ORDERS:
        return screens.controls.revise(scene, ref.argument, click.typed)
    if ref.verb is Verb.ANSWER:
        typed: BaseModel = screens.controls.answer(scene, ref.argument, click.typed)
        return typed
    try:
        actions = [
            action_adapter(click.table.game).validate_python(unpack(pick.argument)) for pick in click.refs
        ]
    except ValidationError:
        raise Refusal(UNKNOWN_CONTROL) from None
    return actions if len(actions) > 1 else actions[0]


def _answer(click: Click) -> Answer:
    """The clicked board or sheet is brought up to date. A private question must not turn into either."""
    if click.ref.verb is Verb.CONFIRM:
        return Tell("Done.")
    if click.reply.is_on_a_question:  # It held the button of a form, and has done its work.
        return Dismiss()
    return ShowSheet(in_place=True) if click.ref.on_sheet else ShowBoard(in_place=True)


def _outdated(click: Click) -> Intent:
    """The decision that the control was for has passed, as it has for the second of a double click."""
    is_a_question = click.ref.verb is Verb.CONFIRM or click.reply.is_on_a_question
    return Intent(
        click.table, None, Tell("The game has moved on since I asked.") if is_a_question else _answer(click)
    )
