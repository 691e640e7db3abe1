"""Reading the first page of many of a server's boards at once."""

from collections.abc import Iterable

from bot.rankings import periods
from bot.screens.rankings.boards import NOBODY
from bot.screens.rankings.catalogue import Catalogue, Listing
from bot.screens.rankings.hall import winners_screen
from bot.screens.screen import Screen
from bot.store.database import Database
from bot.store.standings import Page, StandingStore


class LeaguePages:
    """Each page comes under its listing as that is measured in the period."""

    def __init__(self, database: Database, built_in: Catalogue) -> None:
        self._standings = StandingStore(database)
        self._built_in = built_in

    async def catalogue(self, guild_id: int) -> Catalogue:
        return self._built_in.of_server(await self._standings.boards(guild_id))

    async def first(self, guild_id: int, listing: Listing, period: str) -> Page:
        return await self._standings.page(listing.board(guild_id), period, 0, NOBODY)

    async def of(self, guild_id: int, listings: Iterable[Listing], period: str) -> dict[Listing, Page]:
        return {listing.during(period): await self.first(guild_id, listing, period) for listing in listings}

    async def records(self, guild_id: int) -> dict[Listing, Page]:
        in_use = await self._standings.boards(guild_id)
        found: dict[Listing, Page] = {}
        for listing in self._built_in.of_server(in_use).listings.values():
            if listing.ladder and not listing.is_daily and listing.board(guild_id) in in_use:
                found |= await self.of(guild_id, [listing], periods.of_records(listing.ladder))
        return found

    async def winners(self, guild_id: int, season: str) -> Screen | None:
        catalogue = await self.catalogue(guild_id)
        return winners_screen(catalogue, season, await self.of(guild_id, catalogue.listings.values(), season))
