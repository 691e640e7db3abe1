"""`/void` and `/reset-season`. Both ask first, and are then announced in the channel."""

import discord
from discord import app_commands
from discord.app_commands import Range

from bot.commands.access import MODERATING, is_moderator, require_guild
from bot.interactions.responder import Desk
from bot.delivery.reply import Reply
from bot.rankings import seasons
from bot.screens.rankings.boards import Catalogue
from bot.screens.rankings.words import period_name
from bot.screens.refs import Ref, feature_ref
from bot.screens.screen import Screen
from bot.screens.table import confirmation
from bot.screens.text import listed, plain
from bot.store import guilds
from bot.tables import anonymise
from bot.tables.table import Refusal

_VOID, _RESET = "void", "reset-season"
_FOR_MODERATORS = app_commands.default_permissions(manage_messages=True)
"""Discord asks for every permission that is listed, so this names only the one that most moderators have."""
_IN_SERVERS = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


def add_moderation_commands(tree: app_commands.CommandTree, desk: Desk, catalogue: Catalogue) -> None:
    @tree.command(name=_VOID, description="Moderators: strike a finished game from the rankings, in public")
    @_FOR_MODERATORS
    @_IN_SERVERS
    @app_commands.describe(table="Its number, from the foot of its board or from /profile")
    async def ask_to_void(interaction: discord.Interaction, table: Range[int, 1, 999_999_999]) -> None:
        async with desk.answering(interaction) as reply:
            game = await _voidable(desk, catalogue, reply, table)
            question = f"Void {game}? It will count for nothing, and I will say so in this channel."
            await reply.privately(confirmation(question, "Void the game", feature_ref(_VOID, table_id=table)))

    async def void(reply: Reply, refs: list[Ref], text: str) -> None:
        game = await _voidable(desk, catalogue, reply, refs[0].table_id)
        if not await desk.referee.scorer.void(_moderated(reply), refs[0].table_id):
            raise Refusal("That game is void already.")
        try:
            await _announce(reply, f"voided {game}. The boards have been worked out again without it.")
        finally:
            await desk.courier.deliver(refs[0].table_id)

    @tree.command(name=_RESET, description="Moderators: start this month's boards again, in public")
    @_FOR_MODERATORS
    @_IN_SERVERS
    async def ask_to_reset(interaction: discord.Interaction) -> None:
        async with desk.answering(interaction) as reply:
            season = await _season(desk, reply)
            question = (
                f"Empty every board of {period_name(season)}? The all-time boards keep its games. "
                "This cannot be undone, and I will say so in this channel."
            )
            await reply.privately(confirmation(question, "Reset the season", feature_ref(_RESET, season)))

    async def reset(reply: Reply, refs: list[Ref], text: str) -> None:
        season = await _season(desk, reply)
        if season != refs[0].argument:
            raise Refusal("That season has ended since I asked, so it stands.")
        if not await desk.referee.scorer.reset(_moderated(reply), season):
            raise Refusal("This season's boards are empty already.")
        await _announce(
            reply,
            f"reset the season of {period_name(season)}. The all-time boards stand.",
        )

    desk.asides.update({_VOID: void, _RESET: reset})


def _moderated(reply: Reply) -> int:
    guild_id = require_guild(reply.interaction, "Rankings")
    if not is_moderator(reply.interaction):
        raise Refusal(f"Only a moderator can do that: {MODERATING}.")
    return guild_id


async def _season(desk: Desk, reply: Reply) -> str:
    return seasons.current(await guilds.get(desk.database, _moderated(reply)), desk.referee.clock())


async def _voidable(desk: Desk, catalogue: Catalogue, reply: Reply, table_id: int) -> str:
    """The game, in words. Another server's table gets the same answer as one that does not exist."""
    guild_id = _moderated(reply)
    results = [result for result in await desk.results.of_table(table_id) if result.guild_id == guild_id]
    if not results:
        raise Refusal(f"This server has no finished game at table {table_id}. `/end` closes a running one.")
    people = [result.user_id for result in results if result.user_id]
    if reply.user_id in people:
        raise Refusal("You played in that game, so another moderator has to void it.")
    if results[0].voided:
        raise Refusal("That game is void already.")
    names = await guilds.names(desk.database, guild_id, people)
    players = listed([plain(names.get(user_id, anonymise.NAME)) for user_id in people])
    return f"table {table_id} ({catalogue.titles.get(results[0].game, results[0].game)}: {players})"


async def _announce(reply: Reply, deed: str) -> None:
    await reply.update(Screen("Done."))
    await reply.publicly(Screen(f"⚖️ **{plain(reply.interaction.user.display_name)}** {deed}"))
