"""The commands and buttons that work the same at every table."""

from collections.abc import Callable, Mapping
from typing import Literal

from discord import app_commands

from bot.commands.table_lookup import WHICH_TABLE, TableLookup
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard, ShowSheet, Tell
from bot.screens.about_table import about_table
from bot.screens.contract import GameScreens, scene_of
from bot.screens.refs import Verb
from bot.screens.table import offer_to_move, text_page, whereabouts
from bot.tables.requests.play import Undo
from bot.tables.table import Refusal, Table


def add_table_commands(
    handlers: Handlers, lookup: TableLookup, screens: Mapping[str, GameScreens], clock: Callable[[], float]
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
            return _bring_down(reply, found)
        game = screens[found.game.name]
        is_chosen = any(player.text_boards for player in found.players if player.user_id == reply.user_id)
        await reply.privately(
            text_page(found, game, is_chosen=is_chosen)
            if form == "text"
            else game.boards.page(scene_of(found, None), form)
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

    async def board_button(click: Click) -> Intent:
        return _bring_down(click.reply, click.table)

    async def sheet_button(click: Click) -> Intent:
        return _show_sheet(click.reply, click.table)

    async def page_button(click: Click) -> None:
        page = screens[click.table.game.name].boards.page(scene_of(click.table, None), click.ref.argument)
        await click.reply.privately(page)

    async def about_button(click: Click) -> None:
        await click.reply.privately(about_table(click.table, clock()))

    async def hide_button(click: Click) -> None:
        if click.reply.is_private_message:
            await click.reply.dismiss()

    handlers.on_verb(Verb.ABOUT, about_button)
    handlers.on_verb(Verb.HIDE, hide_button)
    handlers.on_verb(Verb.BOARD, board_button)
    handlers.on_verb(Verb.SHEET, sheet_button)
    handlers.on_verb(Verb.PAGE, page_button)


def _bring_down(reply: Reply, table: Table) -> Intent:
    if table.channel_id != reply.channel_id and not table.venue.is_private:
        raise Refusal(f"The board is elsewhere: {whereabouts(table)}.")
    return Intent(table, None, ShowBoard())


def _show_sheet(reply: Reply, table: Table) -> Intent:
    table.require_seat(reply.user_id)
    return Intent(table, None, ShowSheet())
