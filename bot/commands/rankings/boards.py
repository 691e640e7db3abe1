"""`/leaderboard`."""

from collections.abc import Callable
from typing import Literal

from discord import app_commands
from discord.app_commands import Choice

from bot.commands.access import require_guild
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.rankings import calendar, daily, seasons
from bot.rankings.calendar import ALL_TIME
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.rankings.boards import FEATURE, Catalogue, Listing, board_screen
from bot.store import guilds
from bot.store.database import Database
from bot.store.standings import StandingStore
from bot.tables import lobby
from bot.tables.table import Refusal


def add_leaderboard_command(
    handlers: Handlers, database: Database, catalogue: Catalogue, clock: Callable[[], float]
) -> None:
    standings = StandingStore(database)

    @handlers.command("leaderboard", "This server's rankings")
    @app_commands.describe(
        game="One game, or leave out for the overall board", period="This month's season, or all time"
    )
    @app_commands.choices(
        game=[Choice(name=title, value=name) for name, title in catalogue.full_titles.items()]
    )
    async def leaderboard(
        reply: Reply,
        game: str | None = None,
        period: Literal["season", "all time"] = "season",
    ) -> None:
        guild_id = require_guild(reply.interaction, "Leaderboards")
        listings = catalogue.of_game(game) if game else [catalogue.overall]
        periods = await _periods(database, guild_id, listings[0], clock())
        when = periods[0] if period == "season" else ALL_TIME
        for listing in [*listings, listings[0]]:  # The first that has anyone on it, or else the main one.
            page = await standings.page(listing.board(guild_id), when, 0, reply.user_id)
            if page.lines:
                break
        await reply.publicly(board_screen(catalogue, listing, when, periods, page, reply.user_id))

    async def on_click(click: Click) -> None:
        """Anyone else gets a copy of their own, with their own place on it."""
        reply = click.reply
        guild_id = require_guild(reply.interaction, "Leaderboards")
        key, when, number, owner = click.ref.argument.split("/")
        listing = catalogue.listings.get(key)
        if listing is None:
            raise Refusal(UNKNOWN_CONTROL)
        periods = await _periods(database, guild_id, listing, clock())
        when = when or periods[0]
        page = await standings.page(listing.board(guild_id), when, int(number), reply.user_id)
        screen = board_screen(catalogue, listing, when, periods, page, reply.user_id)
        await (reply.update if int(owner) == reply.user_id else reply.privately)(screen)

    handlers.on_feature(FEATURE, on_click)


async def _periods(database: Database, guild_id: int, listing: Listing, now: float) -> list[str]:
    """Those that a board offers, the current one first."""
    if listing.is_daily:
        date = (await daily.today(database, guild_id, now, lobby.new_seed)).date
        return [date, calendar.days_after(date, -1)]
    season = seasons.current(await guilds.get(database, guild_id), now)
    return [season, ALL_TIME, calendar.season_before(season)]
