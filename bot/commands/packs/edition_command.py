"""`/pack edition`."""

from collections.abc import Mapping

import discord
from discord import app_commands
from discord.app_commands import Choice, Range

from bot.commands.access import require_manager
from bot.commands.autocomplete import choices_matching
from bot.commands.packs import choosing
from bot.commands.packs.editions import LONGEST_NAME, Editions
from bot.commands.packs.library import Library
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.screens import packs as screens
from bot.screens.contract import GameScreens
from bot.screens.text import joined
from bot.tables.table import Refusal
from engine.files.packs import AnyFormat


def add_edition_command(
    handlers: Handlers,
    group: app_commands.Group,
    library: Library,
    editions: Editions,
    formats: Mapping[str, AnyFormat],
    screens_by_game: Mapping[str, GameScreens],
) -> None:
    titles = {
        game: screens_by_game[game].about.short_title or screens_by_game[game].about.title
        for game, format_ in formats.items()
        if format_.can_be_an_edition
    }

    @handlers.command("edition", "Make a pack this server's default, with its own boards", group)
    @app_commands.describe(
        game="Which game",
        pack="Leave it out to see the edition now",
        boards="The name to rank it under. An earlier one carries those boards on",
    )
    @app_commands.choices(game=[Choice(name=title, value=game) for game, title in titles.items()])
    async def edition(
        reply: Reply, game: str, pack: str | None = None, boards: Range[str, 1, LONGEST_NAME] | None = None
    ) -> None:
        guild_id = require_manager(reply.interaction, "Packs")
        current = await editions.of(guild_id, game)
        row = current and current.row
        if pack:
            row = choosing.picked(await library.offered(guild_id, game), pack)
        if row is None and boards:
            raise Refusal("The built-in game has its own boards. Give a `pack` to rank under that name.")
        if row is None:
            if current:
                await editions.clear(guild_id, game)
            await reply.privately(screens.no_edition(game, titles[game], current and current.name))
            return
        earlier = await editions.names(guild_id, game)
        if pack or boards:
            await choosing.options_with(library, guild_id, row, {})  # It must be playable as it is.
            current = await editions.choose(guild_id, row, boards)
        assert current is not None
        carries_on = bool(pack or boards) and current.name in earlier
        await reply.privately(screens.edition(row, titles[game], current.name, carries_on=carries_on))

    def game_of(interaction: discord.Interaction) -> str | None:
        game: str = interaction.namespace.game
        return game if interaction.permissions.manage_guild and game in titles else None

    @edition.autocomplete("pack")
    async def packs(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        game = game_of(interaction)
        if game is None:
            return []
        rows = await library.offered(interaction.guild_id, game)
        built_in = {choosing.BUILT_IN: joined(choosing.BUILT_IN_NAME, "no edition")}
        return choices_matching(built_in | choosing.labels(rows), typed)

    @edition.autocomplete("boards")
    async def earlier_boards(interaction: discord.Interaction, typed: str) -> list[Choice[str]]:
        game = game_of(interaction)
        names = await editions.names(interaction.guild_id or 0, game) if game else []
        return choices_matching({name: name for name in names}, typed)
