"""`/void` and `/reset-season`. Both ask first, and are then announced in the channel."""

from collections.abc import Callable

from discord import app_commands
from discord.app_commands import Range

from bot.commands.access import MODERATING, is_moderator, require_guild
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.rankings import seasons
from bot.rankings.scorer import Scorer
from bot.scheduling.league import League
from bot.scheduling.scheduler import Scheduler
from bot.scheduling.tournaments import Tournaments
from bot.screens.rankings.catalogue import Catalogue
from bot.screens.rankings.words import period_name
from bot.screens.refs import feature_ref
from bot.screens.screen import Screen
from bot.screens.table import confirmation
from bot.screens.text import listed, plain
from bot.store import guilds
from bot.store.database import Database
from bot.store.results import ResultStore
from bot.tables import anonymise
from bot.tables.table import Refusal

_VOID, _RESET = "void", "reset-season"
_FOR_MODERATORS = app_commands.default_permissions(manage_messages=True)
"""Discord asks for every permission that is listed, so this names only the one that most moderators have."""
_IN_SERVERS = app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)


def add_moderation_commands(
    handlers: Handlers,
    database: Database,
    scorer: Scorer,
    scheduler: Scheduler,
    league: League,
    tournaments: Tournaments,
    catalogue: Catalogue,
    clock: Callable[[], float],
) -> None:
    @handlers.command(_VOID, "Strike a game from the rankings, in public")
    @_FOR_MODERATORS
    @_IN_SERVERS
    @app_commands.describe(table="Its number, from its board or from /profile")
    async def ask_to_void(reply: Reply, table: Range[int, 1, 999_999_999]) -> None:
        game = await _voidable(database, catalogue, reply, table)
        question = f"Void {game}? It will count for nothing, and I will say so in this channel."
        await reply.privately(confirmation(question, "Void the game", feature_ref(_VOID, table_id=table)))

    async def void(click: Click) -> None:
        reply = click.reply
        game = await _voidable(database, catalogue, reply, click.ref.table_id)
        async with database.transaction() as connection:
            if not await scorer.void(connection, _moderated(reply), click.ref.table_id):
                raise Refusal("That game is void already.")
            also = await tournaments.void(connection, click.ref.table_id)
        scheduler.wake(click.ref.table_id)  # Its board says so too.
        league.boards_changed(reply.interaction.guild_id)
        await _announce(
            reply, f"voided {game}. The boards have been worked out again without it. {also}".strip()
        )

    @handlers.command(_RESET, "Start this month's boards again, in public")
    @_FOR_MODERATORS
    @_IN_SERVERS
    async def ask_to_reset(reply: Reply) -> None:
        season = await _season(database, reply, clock())
        question = (
            f"Empty every board of {period_name(season)}? The all-time boards keep its games, "
            "and dailies and achievements stand. "
            "This cannot be undone, and I will say so in this channel."
        )
        await reply.privately(confirmation(question, "Reset the season", feature_ref(_RESET, season)))

    async def reset(click: Click) -> None:
        reply = click.reply
        season = await _season(database, reply, clock())
        if season != click.ref.argument:
            raise Refusal("That season has ended since I asked, so it stands.")
        if not await scorer.reset(_moderated(reply), season):
            raise Refusal("This season's boards are empty already.")
        league.boards_changed(reply.interaction.guild_id)
        await _announce(
            reply,
            f"reset the season of {period_name(season)}. The all-time boards stand.",
        )

    handlers.on_feature(_VOID, void)
    handlers.on_feature(_RESET, reset)


def _moderated(reply: Reply) -> int:
    guild_id = require_guild(reply.interaction, "Rankings")
    if not is_moderator(reply.interaction):
        raise Refusal(f"Only a moderator can do that: {MODERATING}.")
    return guild_id


async def _season(database: Database, reply: Reply, now: float) -> str:
    return seasons.current(await guilds.get(database, _moderated(reply)), now)


async def _voidable(database: Database, catalogue: Catalogue, reply: Reply, table_id: int) -> str:
    """The game, in words. Another server's table gets the same answer as one that does not exist."""
    guild_id = _moderated(reply)
    results = [
        result for result in await ResultStore(database).of_table(table_id) if result.guild_id == guild_id
    ]
    if not results:
        raise Refusal(f"This server has no finished game at table {table_id}. `/end` closes a running one.")
    people = [result.user_id for result in results if result.user_id]
    if reply.user_id in people:
        raise Refusal("You played in that game, so another moderator has to void it.")
    if results[0].voided:
        raise Refusal("That game is void already.")
    names = await guilds.names(database, guild_id, people)
    players = listed([plain(names.get(user_id, anonymise.NAME)) for user_id in people])
    return f"table {table_id} ({catalogue.titles.get(results[0].game, results[0].game)}: {players})"


async def _announce(reply: Reply, deed: str) -> None:
    await reply.update(Screen("Done."))
    await reply.publicly(Screen(f"⚖️ **{plain(reply.interaction.user.display_name)}** {deed}"))
