"""`/profile`."""

from collections import Counter

import discord
from discord import app_commands

from bot.commands.access import require_guild
from bot.interactions.responder import Desk
from bot.rankings import daily, seasons
from bot.rankings.calendar import ALL_TIME
from bot.screens.rankings.boards import Catalogue
from bot.screens.rankings.profile import CHARTED_GAMES, RECENT_GAMES, RIVALS, Profile, profile_screen
from bot.store import days, guilds


def add_profile_command(tree: app_commands.CommandTree, desk: Desk, catalogue: Catalogue) -> None:
    @tree.command(description="A member's records, streaks, rivals and rating chart")
    @app_commands.describe(member="You, if left out")
    async def profile(interaction: discord.Interaction, member: discord.User | None = None) -> None:
        async with desk.answering(interaction) as reply:
            guild_id, who = require_guild(interaction, "Profiles"), member or interaction.user
            found = await _gather(desk, guild_id, who.id, who.display_name, reply.user_id)
            await reply.publicly(profile_screen(catalogue, found))


async def _gather(desk: Desk, guild_id: int, user_id: int, name: str, caller: int) -> Profile:
    now, guild = desk.referee.clock(), await guilds.get(desk.database, guild_id)
    season = seasons.current(guild, now)
    date, _ = daily.date_and_end(await days.latest(desk.database, guild_id), guild.zone, now)
    verdicts = await desk.results.verdicts(guild_id, user_id)
    rated = {
        game: await desk.results.latest(guild_id, user_id, CHARTED_GAMES + 1, rated_in=game)
        for game in verdicts
        if game in desk.screens
    }
    return Profile(
        name=name,
        verdicts=verdicts,
        places=await desk.standings.places(guild_id, user_id, [ALL_TIME, season]),
        season=season,
        daily_streaks=await daily.streaks(desk.standings, guild_id, user_id, date),
        rivals=await _rivals(desk, guild_id, user_id, caller),
        recent=await desk.results.latest(guild_id, user_id, RECENT_GAMES),
        ratings={
            game: [result.rating or 0 for result in reversed(results)] for game, results in rated.items()
        },
    )


async def _rivals(desk: Desk, guild_id: int, user_id: int, caller: int) -> list[tuple[str, Counter[str]]]:
    """Whoever asked comes first, and then those met most often."""
    met = await desk.results.head_to_head(guild_id, user_id)
    rivals = sorted(met, key=lambda rival: (rival != caller, -met[rival].total(), rival))[:RIVALS]
    names = await guilds.names(desk.database, guild_id, rivals)
    return [(names[rival], met[rival]) for rival in rivals if rival in names]
