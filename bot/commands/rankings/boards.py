"""`/leaderboard`."""

from typing import Literal

import discord
from discord import app_commands
from discord.app_commands import Choice

from bot.commands.access import require_guild
from bot.interactions.responder import Desk
from bot.delivery.reply import Reply
from bot.rankings import calendar, daily, seasons
from bot.rankings.calendar import ALL_TIME
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.rankings.boards import FEATURE, Catalogue, Listing, board_screen
from bot.screens.refs import Ref
from bot.store import guilds
from bot.tables import lobby
from bot.tables.table import Refusal


def add_leaderboard_command(tree: app_commands.CommandTree, desk: Desk, catalogue: Catalogue) -> None:
    @tree.command(description="This server's rankings")
    @app_commands.describe(
        game="One game, or leave it out for the overall board", period="This month's season, or all time"
    )
    @app_commands.choices(
        game=[Choice(name=screens.title, value=name) for name, screens in desk.screens.items()]
    )
    async def leaderboard(
        interaction: discord.Interaction,
        game: str | None = None,
        period: Literal["season", "all time"] = "season",
    ) -> None:
        async with desk.answering(interaction) as reply:
            guild_id = require_guild(interaction, "Leaderboards")
            listings = catalogue.of_game(game) if game else [catalogue.overall]
            periods = await _periods(desk, guild_id, listings[0])
            when = periods[0] if period == "season" else ALL_TIME
            for listing in [*listings, listings[0]]:  # The first that has anyone on it, or else the main one.
                page = await desk.standings.page(listing.board(guild_id), when, 0, reply.user_id)
                if page.lines:
                    break
            await reply.publicly(board_screen(catalogue, listing, when, periods, page, reply.user_id))

    async def on_click(reply: Reply, refs: list[Ref], text: str) -> None:
        """Anyone else gets a copy of their own, with their own place on it."""
        guild_id = require_guild(reply.interaction, "Leaderboards")
        key, when, number, owner = refs[0].argument.split("/")
        listing = catalogue.listings.get(key)
        if listing is None:
            raise Refusal(UNKNOWN_CONTROL)
        periods = await _periods(desk, guild_id, listing)
        when = when or periods[0]
        page = await desk.standings.page(listing.board(guild_id), when, int(number), reply.user_id)
        screen = board_screen(catalogue, listing, when, periods, page, reply.user_id)
        await (reply.update if int(owner) == reply.user_id else reply.privately)(screen)

    desk.asides[FEATURE] = on_click


async def _periods(desk: Desk, guild_id: int, listing: Listing) -> list[str]:
    """Those that a board offers, the current one first."""
    now = desk.referee.clock()
    if listing.is_daily:
        date = (await daily.today(desk.database, guild_id, now, lobby.new_seed)).date
        return [date, calendar.days_after(date, -1)]
    season = seasons.current(await guilds.get(desk.database, guild_id), now)
    return [season, ALL_TIME, calendar.season_before(season)]
