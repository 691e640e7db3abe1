"""The commands and buttons that work the same at every table."""

from collections.abc import Callable, Mapping
from typing import Literal

from discord import app_commands

from bot.commands.table_lookup import WHICH, WHICH_TABLE, TableLookup
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard, ShowSheet, Tell
from bot.interactions.which_table import HeldCommands
from bot.runtime.pauses import with_pauses
from bot.screens.about_table import about_table
from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Verb
from bot.screens.table import copy_of_board, offer_to_move, text_page, whereabouts
from bot.tables.requests.play import Undo
from bot.tables.table import Refusal, Table


def add_table_commands(
    handlers: Handlers,
    lookup: TableLookup,
    held: HeldCommands,
    screens: Mapping[str, GameScreens],
    clock: Callable[[], float],
) -> None:
    own_tables = lookup.completer()

    @handlers.command("board", "Post the board again, or see it as text")
    @app_commands.describe(form="Text and the full map are for you alone", table=WHICH_TABLE)
    @app_commands.autocomplete(table=own_tables)
    async def board(
        reply: Reply, form: Literal["picture", "text", "full"] = "picture", table: str | None = None
    ) -> Intent | None:
        if form == "picture" and table is None and (stranded := await lookup.stranded(reply.interaction)):
            await reply.privately(offer_to_move(stranded))
            return None
        found = await lookup.for_board(reply.interaction, table)
        if form == "picture":
            return await bring_down(reply, found)
        game = screens[found.game.name]
        is_chosen = any(player.text_boards for player in found.players if player.user_id == reply.user_id)
        await reply.privately(
            await with_pauses(text_page, found, game, is_chosen=is_chosen)
            if form == "text"
            else await with_pauses(game.boards.page, scene_of(found, None), form)
        )
        return None

    @handlers.command("sheet", "See what only you may see")
    @app_commands.describe(table=WHICH_TABLE)
    @app_commands.autocomplete(table=own_tables)
    async def sheet(reply: Reply, table: str | None = None) -> Intent:
        return _show_sheet(reply, await lookup.for_sheet(reply.interaction, table))

    @handlers.command("undo", "Take back a move that revealed nothing")
    @app_commands.describe(table=WHICH_TABLE)
    @app_commands.autocomplete(table=own_tables)
    async def undo(reply: Reply, table: str | None = None) -> Intent:
        return Intent(await lookup.find(reply.interaction, table), Undo(reply.user_id), Tell("Taken back."))

    async def bring_down(reply: Reply, table: Table) -> Intent | None:
        if table.channel_id == reply.channel_id or table.venue.is_private:
            return Intent(table, None, ShowBoard())
        if not reply.is_in_dm or table.match is None:
            raise Refusal(f"The board is elsewhere: {whereabouts(table)}.")
        game, seat = screens[table.game.name], table.require_seat(reply.user_id)
        if game.boards.can_play_by_dm:
            return Intent(table, None, ShowSheet())
        await reply.privately(await with_pauses(copy_of_board, table, game, seat))
        return None

    async def board_button(click: Click) -> Intent | None:
        return await bring_down(click.reply, click.table)

    async def which_menu(click: Click) -> Intent | None:
        command_id = int(click.ref.argument) if click.ref.argument.isdecimal() else 0
        if read := held.release(command_id, click.reply, click.table.id):
            return await read(click.reply)
        raise Refusal("That question is no longer open, and this pick did nothing. Send the command again.")

    async def sheet_button(click: Click) -> Intent:
        return _show_sheet(click.reply, click.table)

    async def page_button(click: Click) -> None:
        boards = screens[click.table.game.name].boards
        page = await with_pauses(boards.page, scene_of(click.table, None), click.ref.argument)
        await click.reply.privately(page)

    async def about_button(click: Click) -> None:
        await click.reply.privately(about_table(click.table, clock()))

    async def hide_button(click: Click) -> None:
        if click.reply.is_private_message:
            await click.reply.dismiss()

    handlers.on_feature(WHICH, which_menu)
    handlers.on_verb(Verb.ABOUT, about_button)
    handlers.on_verb(Verb.HIDE, hide_button)
    handlers.on_verb(Verb.BOARD, board_button)
    handlers.on_verb(Verb.SHEET, sheet_button)
    handlers.on_verb(Verb.PAGE, page_button)


def _show_sheet(reply: Reply, table: Table) -> Intent:
    table.require_seat(reply.user_id)
    return Intent(table, None, ShowSheet())
