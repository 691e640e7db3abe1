"""What falls due for a whole server: naming a season's winners, and deleting its data after a removal.

Both are worked out from the stored server alone, so a restart loses neither.
"""

import logging
from collections.abc import Callable, Collection
from typing import Any

import discord

from bot.delivery import errors
from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.sender import MessageSender
from bot.rankings import calendar, seasons
from bot.runtime.timers import Timers
from bot.screens.rankings.boards import Catalogue, winners_screen
from bot.store import guilds, personal
from bot.store.database import Database, DatabaseDown
from bot.store.guilds import Guild
from bot.store.shards import Shards
from bot.store.standings import StandingStore
from bot.tables.clocks import DAY, HOUR

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY
_KEEPS_TRYING_FOR = DAY
_DATABASE_RETRY = 60.0


class GuildJobs:
    def __init__(
        self,
        client: discord.Client,
        sender: MessageSender,
        blocked: BlockedChannels,
        database: Database,
        catalogue: Catalogue,
        clock: Callable[[], float],
    ) -> None:
        self._client = client
        self._sender = sender
        self._blocked = blocked
        self._database = database
        self._catalogue = catalogue
        self._clock = clock
        self._timers = Timers(clock)

    async def take_stock(self, present: Callable[[], Collection[int]], shards: Shards) -> None:
        """On connecting. The bot may have been removed from a server, or added back, while it was down."""
        try:
            await self._compare(present(), shards)
        except DatabaseDown:
            self._timers.set(0, self._clock() + _DATABASE_RETRY, lambda: self.take_stock(present, shards))

    async def _compare(self, present: Collection[int], shards: Shards) -> None:
        known = {guild.guild_id: guild for guild in await guilds.every(self._database, shards)}
        for guild_id in {*known, *present}:
            guild = known.get(guild_id)
            if guild and (guild.removed_at is None) == (guild_id in present):
                self._watch(guild)
            else:
                await (self.joined if guild_id in present else self.removed)(guild_id)

    async def joined(self, guild_id: int) -> None:
        await self.change(guild_id, removed_at=None)

    async def removed(self, guild_id: int) -> None:
        await self.change(guild_id, removed_at=self._clock())

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        channels = (await guilds.get(self._database, guild_id)).channels or []
        if channel_id in channels:
            await self.change(guild_id, channels=[other for other in channels if other != channel_id])

    async def change(self, guild_id: int, **values: Any) -> Guild:
        await guilds.put(self._database, guild_id, **values)
        guild = await guilds.get(self._database, guild_id)
        self._watch(guild)
        return guild

    async def stop(self) -> None:
        await self._timers.stop()

    def _is_ahead(self, guild: Guild) -> bool:
        """Whether it waits for the end of a season that has not begun, since the host's clock was wrong."""
        season = guild.season_to_announce
        return season is not None and not calendar.has_begun(f"{season}-01", self._clock())

    def _watch(self, guild: Guild) -> None:
        if self._is_ahead(guild):
            self._wake_at(guild.guild_id, 0)
        elif (due_at := _due_at(guild)) is None:
            self._timers.cancel(guild.guild_id)
        else:
            self._wake_at(guild.guild_id, due_at)

    def _wake_at(self, guild_id: int, at: float) -> None:
        self._timers.set(guild_id, at, lambda: self._attend(guild_id))

    async def _attend(self, guild_id: int) -> None:
        try:
            guild = await guilds.get(self._database, guild_id)
            due_at = _due_at(guild)
            if self._is_ahead(guild):
                await self.change(guild_id, season_to_announce=seasons.current(guild, self._clock()))
            elif due_at is None or self._clock() < due_at:
                self._watch(guild)
            elif guild.removed_at is not None and await self._is_member(guild_id):
                await self.joined(guild_id)
            elif guild.removed_at is not None:
                await personal.erase_guild(self._database, guild_id)
            else:
                await self._announce(guild)
                await self.change(guild_id, season_to_announce=seasons.current(guild, self._clock()))
        except Exception:
            log.exception("Could not attend to server %d", guild_id)
            self._wake_at(guild_id, self._clock() + HOUR)

    async def _is_member(self, guild_id: int) -> bool:
        """Only Discord's own word that the bot is not there allows erasing. Any other failure is raised."""
        if self._client.get_guild(guild_id):
            return True
        try:
            await self._client.fetch_guild(guild_id, with_counts=False)
        except discord.HTTPException as error:
            if error.code in (errors.SERVER_GONE, errors.NO_ACCESS):
                return False
            raise
        return True

    async def _announce(self, guild: Guild) -> None:
        season, standings = guild.season_to_announce or "", StandingStore(self._database)
        pages = {
            listing: await standings.page(listing.board(guild.guild_id), season, 0, 0)
            for listing in self._catalogue.listings.values()
            if not listing.is_daily
        }
        if screen := winners_screen(self._catalogue, season, pages):
            channel_id = guild.winners_channel_id or 0
            try:
                await self._sender.post(channel_id, screen, season)
            except errors.FAILURES as error:
                if errors.code(error) in errors.NOT_ALLOWED:
                    await self._blocked.report(guild.guild_id, channel_id, errors.code(error))
                elif errors.may_pass(error) and self._clock() < (_due_at(guild) or 0) + _KEEPS_TRYING_FOR:
                    raise
                log.warning(
                    "The winners of server %d are not posted: %s", guild.guild_id, errors.describe(error)
                )


def _due_at(guild: Guild) -> float | None:
    if guild.removed_at is not None:
        return guild.removed_at + KEPT_AFTER_REMOVAL
    return seasons.ends(guild, guild.season_to_announce) if guild.season_to_announce else None
