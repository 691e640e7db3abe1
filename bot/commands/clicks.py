"""Every button, menu and form, routed by its ref. The clicker's right to act is checked each time."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

import discord
from pydantic import BaseModel, ValidationError

from bot.commands import closing, moving, opening, reviewing
from bot.interactions.responder import Desk
from bot.commands.table_lookup import require_own_button
from bot.commands.hints import give_hint
from bot.commands.submit import Order, Shortcut, carry_out
from bot.delivery.reply import Reply, clicked_refs
from bot.screens.contract import UNKNOWN_CONTROL, Scene, scene_of
from bot.screens.refs import Ref, Verb, unpack
from bot.screens.rulebook import topic_screen
from bot.screens.screen import Screen
from bot.screens.table import whereabouts
from bot.tables import absence, lobby, turns
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Status, Table
from engine.core.match import action_adapter

_MOVES = (Verb.ACT, Verb.ANSWER, Verb.SHORTCUT, Verb.CONFIRM, Verb.ORDERS)


async def handle_click(desk: Desk, interaction: discord.Interaction) -> None:
    data: dict[str, Any] = dict(interaction.data or {})
    async with desk.answering(interaction) as reply:
        refs = clicked_refs(interaction)
        if not refs:
            raise Refusal(UNKNOWN_CONTROL)
        try:
            await _route(desk, reply, refs, _typed_text(data))
        except turns.Stale as stale:
            await _show(desk, reply, refs[0], stale.table)


async def _route(desk: Desk, reply: Reply, refs: list[Ref], typed: str) -> None:
    """There are several refs only when several actions were picked from one menu."""
    ref, interaction = refs[0], reply.interaction
    if ref.table_id and ref.verb not in _MOVES:  # A move is checked under its lock, which saves a read.
        with suppress(UnreadableTable):
            require_own_button(await desk.referee.load(ref.table_id), interaction)
    if edit := _lobby_edit(reply, ref):
        await desk.show_board(reply, await desk.referee.change(ref.table_id, edit), in_place=True)
        return
    match ref.verb:
        case verb if verb in _MOVES:
            table = await desk.referee.change(
                ref.table_id, lambda table: _play(desk, table, reply, refs, typed)
            )
            await _show(desk, reply, ref, table)
        case Verb.MENU | Verb.UNDO:
            table = await desk.referee.change(ref.table_id, lambda table: _steer(table, reply.user_id, ref))
            await _show(desk, reply, ref, table)
        case Verb.FEATURE:
            aside = desk.asides.get(ref.argument.partition("/")[0])
            if aside is None:
                raise Refusal(UNKNOWN_CONTROL)
            await feature_ref(
                reply, [pick._replace(argument=pick.argument.partition("/")[2]) for pick in refs], typed
            )
        case Verb.STAND_IN:
            await desk.referee.change(
                ref.table_id, lambda table: absence.allow_stand_ins(table, reply.user_id)
            )
            await desk.tell(
                reply, ref.table_id, "The computer will take the seat of anyone who would forfeit."
            )
        case Verb.JOIN:
            await opening.join(desk, reply, ref.table_id)
        case Verb.THREAD:
            await moving.move_to_thread(desk, reply, ref.table_id)
        case Verb.MOVE_HERE:
            await moving.move_here(desk, reply, ref.table_id)
        case Verb.RESIGN:
            await closing.resign(desk, reply, ref.table_id)
        case Verb.END:
            await closing.end(desk, reply, ref.table_id)
        case Verb.CANCEL:
            await reply.update(Screen("Cancelled. Nothing has changed."))
        case _:
            await _look(desk, reply, ref, await desk.referee.load(ref.table_id))


def _lobby_edit(reply: Reply, ref: Ref) -> Callable[[Table], Table] | None:
    user_id = reply.user_id
    edits: dict[Verb, Callable[[Table], Table]] = {
        Verb.PRESIDE: lambda table: lobby.preside(table, opening.person(reply.interaction)),
        Verb.LEAVE: lambda table: lobby.leave(table, user_id),
        Verb.ADD_COMPUTER: lambda table: lobby.add_computer(table, user_id),
        Verb.SET_COMPUTERS: lambda table: lobby.set_computers(table, user_id, ref.argument),
        Verb.ROTATE_SEATS: lambda table: lobby.rotate_seats(table, user_id),
        Verb.SET_OPTIONS: lambda table: lobby.set_options(table, user_id, unpack(ref.argument)),
        Verb.SET_CLOCK: lambda table: lobby.set_clock(table, user_id, ref.argument),
        Verb.SET_STAND_INS: lambda table: lobby.set_stand_ins(table, user_id, bool(ref.argument)),
        Verb.START: lambda table: lobby.start(table, user_id),
    }
    edit = edits.get(ref.verb)
    if edit is None:
        return None

    def checked(table: Table) -> Table:
        is_open = (
            lobby.is_open_to_options(table) if ref.verb is Verb.SET_OPTIONS else table.status is Status.LOBBY
        )
        if not is_open or ref.prompt not in ("", str(table.version)):
            raise turns.Stale(table)
        return edit(table)

    return checked


def _steer(table: Table, user_id: int, ref: Ref) -> Table:
    turns.require_prompt(table, user_id, ref.prompt)
    return turns.undo(table, user_id) if ref.verb is Verb.UNDO else replace(table, menu=ref.argument)


def _play(desk: Desk, table: Table, reply: Reply, refs: list[Ref], typed: str) -> Table:
    ref = refs[0]
    require_own_button(table, reply.interaction)

    def order(scene: Scene[Any, Any]) -> Order:
        if ref.verb is Verb.SHORTCUT:
            return Shortcut(ref.argument)
        if ref.verb is Verb.CONFIRM and (name := unpack(ref.argument).get("shortcut")):
            return Shortcut(name)
        if ref.verb is Verb.ORDERS:
            return desk.screens_of(table).revise(scene, ref.argument, typed)
        if ref.verb is Verb.ANSWER:
            answer: BaseModel = desk.screens_of(table).answer(scene, ref.argument, typed)
            return answer
        try:
            actions = [action_adapter(table.game).validate_python(unpack(pick.argument)) for pick in refs]
        except ValidationError:
            raise Refusal(UNKNOWN_CONTROL) from None
        return actions if len(actions) > 1 else actions[0]

    if ref.verb is Verb.ORDERS and not ref.prompt and table.status is Status.PLAYING:
        seat = table.require_seat(reply.user_id)
    else:
        seat = turns.require_prompt(table, reply.user_id, ref.prompt)
    return carry_out(table, desk.screens_of(table), seat, order, confirmed=ref.verb is Verb.CONFIRM)


async def _show(desk: Desk, reply: Reply, ref: Ref, table: Table) -> None:
    if ref.verb is Verb.CONFIRM:  # It sits on a private question, which must not turn into a board.
        await desk.tell(
            reply, table.id, "Done." if table.new_moves else "The game has moved on since I asked."
        )
    elif reply.is_on_a_question:  # It held the button of a form, and has done its work.
        try:
            await reply.dismiss()
        finally:
            await desk.courier.deliver(table.id)
    elif ref.on_sheet:
        await desk.show_sheet(reply, table, in_place=True)
    else:
        await desk.show_board(reply, table, in_place=True)


async def _look(desk: Desk, reply: Reply, ref: Ref, table: Table) -> None:
    """The clicks that leave the table as it is."""
    screens = desk.screens_of(table)
    match ref.verb:
        case Verb.ASK:
            scene = scene_of(table, turns.require_prompt(table, reply.user_id, ref.prompt))
            await reply.ask(screens.form(scene, ref.argument), ref._replace(verb=Verb.ANSWER))
        case Verb.ASK_ORDERS:
            table.require_live_match()
            scene = scene_of(table, table.require_seat(reply.user_id))
            await reply.ask(screens.form(scene, ref.argument), ref._replace(verb=Verb.ORDERS))
        case Verb.FILM:
            await reviewing.show_film(desk, reply, table)
        case Verb.HINT:
            await give_hint(desk, reply, table, confirmed=bool(ref.argument))
        case Verb.AGAIN:
            await opening.play_again(desk, reply, table)
        case Verb.BOARD:
            if table.channel_id != reply.interaction.channel_id and not table.daily:
                raise Refusal(f"The board is elsewhere: {whereabouts(table)}.")
            await desk.show_board(reply, table)
        case Verb.SHEET:
            await desk.show_sheet(reply, table)
        case Verb.PAGE:
            await reply.privately(screens.page(scene_of(table, None), ref.argument))
        case Verb.HELP:
            await reply.privately(topic_screen(screens.title, screens.topics()[0]))
        case Verb.RECORD:
            await reviewing.send_record(desk, reply, table)
        case Verb.STEP:
            await reviewing.show_step(desk, reply, table, ref)


def _typed_text(data: dict[str, Any]) -> str:
    """The text in a submitted form's one box."""
    return "".join(str(part.get("component", {}).get("value", "")) for part in data.get("components", []))
