"""`/profile`."""

from collections import Counter
from collections.abc import Callable

import discord
from discord import app_commands

from bot.commands.access import require_guild
from bot.delivery.reply import Reply
from bot.interactions.handlers import Handlers
from bot.rankings import daily, seasons
from bot.rankings.calendar import ALL_TIME
from bot.screens.rankings.boards import Catalogue
from bot.screens.rankings.profile import CHARTED_GAMES, RECENT_GAMES, RIVALS, Profile, profile_screen
from bot.store import days, guilds
from bot.store.database import Database
from bot.store.results import ResultStore
from bot.store.standings import StandingStore


def add_profile_command(
    handlers: Handlers, database: Database, catalogue: Catalogue, clock: Callable[[], float]
) -> None:
    @handlers.command("profile", "A member's places, streaks and rivals")
    @app_commands.describe(member="You, if left out")
    async def profile(reply: Reply, member: discord.User | None = None) -> None:
        guild_id, who = require_guild(reply.interaction, "Profiles"), member or reply.interaction.user
        found = await _gather(database, guild_id, who, reply.user_id, clock())
        await reply.publicly(profile_screen(catalogue, found))


async def _gather(
    database: Database, guild_id: int, who: discord.abc.User, caller: int, now: float
) -> Profile:
    results, standings, user_id = ResultStore(database), StandingStore(database), who.id
    guild = await guilds.get(database, guild_id)
    season = seasons.current(guild, now)
    date, _ = daily.date_and_end(await days.latest(database, guild_id), guild.zone, now)
    verdicts = await results.verdicts(guild_id, user_id)
    rated = {
        game: await results.latest(guild_id, user_id, CHARTED_GAMES + 1, rated_in=game) for game in verdicts
    }
    return Profile(
        name=who.display_name,
        verdicts=verdicts,
        places=await standings.places(guild_id, user_id, [ALL_TIME, season]),
        season=season,
        daily_streaks=await daily.streaks(standings, guild_id, user_id, date),
        rivals=await _rivals(database, guild_id, user_id, caller),
        recent=await results.latest(guild_id, user_id, RECENT_GAMES),
        ratings={game: [result.rating or 0 for result in reversed(latest)] for game, latest in rated.items()},
    )


async def _rivals(
    database: Database, guild_id: int, user_id: int, caller: int
) -> list[tuple[str, Counter[str]]]:
    """Whoever asked comes first, and then those met most often."""
    met = await ResultStore(database).head_to_head(guild_id, user_id)
    rivals = sorted(met, key=lambda rival: (rival != caller, -met[rival].total(), rival))[:RIVALS]
    names = await guilds.names(database, guild_id, rivals)
    return [(names[rival], met[rival]) for rival in rivals if rival in names]
