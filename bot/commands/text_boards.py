"""Playing without pictures: choosing text boards, and `/look`."""

from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.autocomplete import choices_matching
from bot.commands.table_lookup import WHICH_TABLE, TableLookup
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, Tell
from bot.runtime.pauses import with_pauses
from bot.scheduling.scheduler import Scheduler
from bot.screens.contract import GameScreens, Scene, scene_of
from bot.screens.refs import Verb
from bot.screens.screen import Screen
from bot.screens.table import text_page
from bot.store import preferences
from bot.store.database import Database, DatabaseDown
from bot.tables.referee import Referee
from bot.tables.requests.play import ChooseTextBoards
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Table
from bot.tables.tables import Tables

_CHOSEN = {
    True: "Your boards are now text, in every game. `/look` describes any part of a map.",
    False: "Your boards now have pictures, in every game.",
}


def add_text_board_commands(
    handlers: Handlers,
    database: Database,
    tables: Tables,
    referee: Referee,
    scheduler: Scheduler,
    screens: Mapping[str, GameScreens],
) -> None:
    async def choose(user_id: int, wanted: bool, *, apart_from: int = 0) -> None:
        await preferences.choose(database, user_id, text_boards=wanted)
        for row in await tables.live_with(user_id):
            if row.id != apart_from:
                with suppress(Refusal, UnreadableTable):
                    await referee.submit(await tables.read(row), ChooseTextBoards(user_id, wanted))
                    scheduler.wake(row.id)

    @handlers.command("text-boards", "Use text in place of pictures")
    @app_commands.describe(on="False brings the pictures back")
    async def command(reply: Reply, on: bool = True) -> None:
        await choose(reply.user_id, on)
        await reply.privately(Screen(_CHOSEN[on]))

    async def on_click(click: Click) -> Intent | None:
        """The board's menu only shows the page with the switch, so that a slip changes nothing."""
        table, reply = click.table, click.reply
        if not click.ref.argument:
            is_chosen = (await preferences.of(database, click.user_id)).text_boards
            await reply.privately(
                await with_pauses(text_page, table, screens[table.game.name], is_chosen=is_chosen)
            )
            return None
        wanted = click.ref.argument == "on"
        await choose(click.user_id, wanted, apart_from=table.id)
        return Intent(table, ChooseTextBoards(click.user_id, wanted), Tell(_CHOSEN[wanted]))

    handlers.on_verb(Verb.TEXT_BOARDS, on_click)


def add_look_command(handlers: Handlers, lookup: TableLookup, screens: Mapping[str, GameScreens]) -> None:
    def scene_for(table: Table, user_id: int) -> Scene[Any, Any]:
        """The answer is private, so a player sees what their seat may."""
        return scene_of(table, table.seat_of(user_id))

    async def suggest(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        try:
            table = await lookup.find(interaction, interaction.namespace.table)
            sights = await with_pauses(
                screens[table.game.name].boards.sights, scene_for(table, interaction.user.id)
            )
        except (Refusal, UnreadableTable, DatabaseDown):
            return []
        return choices_matching(dict(sights), typed)

    @handlers.command("look", "Describe a hex, a unit or a card")
    @app_commands.describe(at="Leave it out for what is around you", table=WHICH_TABLE)
    @app_commands.autocomplete(at=suggest, table=lookup.completer())
    async def look(reply: Reply, at: Range[str, 1, 100] | None = None, table: str | None = None) -> None:
        found = await lookup.find(reply.interaction, table)
        boards, scene = screens[found.game.name].boards, scene_for(found, reply.user_id)
        await reply.privately(await with_pauses(boards.look, scene, at or ""))
