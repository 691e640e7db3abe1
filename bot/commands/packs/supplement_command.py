"""`/pack supplement`."""

from collections.abc import Mapping
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from bot.commands.access import require_manager
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.screens import packs as screens
from bot.store import supplements
from bot.store.database import Database
from bot.tables.table import Refusal
from engine.core.contract import AnyGame


def add_supplement_command(
    handlers: Handlers, group: app_commands.Group, database: Database, games: Mapping[str, AnyGame]
) -> None:
    owners = {name: game for game in games.values() for name in game.supplements}
    titles = {name: game.supplements[name] for name, game in owners.items()}

    @handlers.command("supplement", "Turn an official LANCER supplement off or on", group)
    @app_commands.describe(book="Leave it out to see them all", turn="Whether its gear may be used here")
    @app_commands.choices(book=[Choice(name=title, value=name) for name, title in titles.items()])
    async def supplement(
        reply: Reply, book: str | None = None, turn: Literal["on", "off"] | None = None
    ) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        if turn and not book:
            raise Refusal(f"Give the `book` to turn {turn}.")
        if turn and book:
            await supplements.turn(database, guild_id, owners[book].name, book, on=turn == "on")
        off: set[str] = set()
        for game in {game.name for game in owners.values()}:
            off |= await supplements.turned_off(database, guild_id, game)
        await reply.privately(screens.supplements(titles, off))
