"""A server's settings as they change, and deleting its data after a removal.

What is due is worked out from the stored server alone, so a restart loses nothing.
"""

import logging
from collections.abc import Callable, Collection
from typing import Any

import discord

from bot.delivery import errors
from bot.runtime.timers import Timers
from bot.scheduling.league import League
from bot.store import guilds, personal
from bot.store.database import Database, DatabaseDown
from bot.store.guilds import Guild
from bot.store.shards import Shards
from bot.tables.clocks import DAY, HOUR

log = logging.getLogger(__name__)

KEPT_AFTER_REMOVAL = 30 * DAY
NO_LEAGUE_CHANNEL = {"league_channel_id": None, "season_to_announce": None, "posts_all": False}
_DATABASE_RETRY = 60.0


class GuildJobs:
    def __init__(
        self, client: discord.Client, database: Database, league: League, clock: Callable[[], float]
    ) -> None:
        self._client = client
        self._database = database
        self._league = league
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
                self._league.watch(guild)
            else:
                await (self.joined if guild_id in present else self.removed)(guild_id)

    async def joined(self, guild_id: int) -> None:
        await self.change(guild_id, removed_at=None)

    async def removed(self, guild_id: int) -> None:
        await self.change(guild_id, removed_at=self._clock())

    async def channel_deleted(self, guild_id: int, channel_id: int) -> None:
        guild = await guilds.get(self._database, guild_id)
        if channel_id == guild.league_channel_id:
            await self.change(guild_id, **NO_LEAGUE_CHANNEL)
        channels = guild.channels or []
        if channel_id in channels:
            await self.change(guild_id, channels=[other for other in channels if other != channel_id])

    async def change(self, guild_id: int, **values: Any) -> Guild:
        await guilds.put(self._database, guild_id, **values)
        guild = await guilds.get(self._database, guild_id)
        self._watch(guild)
        self._league.watch(guild)
        return guild

    async def stop(self) -> None:
        await self._timers.stop()

    def _watch(self, guild: Guild) -> None:
        if guild.removed_at is None:
            self._timers.cancel(guild.guild_id)
        else:
            self._wake_at(guild.guild_id, guild.removed_at + KEPT_AFTER_REMOVAL)

    def _wake_at(self, guild_id: int, at: float) -> None:
        self._timers.set(guild_id, at, lambda: self._attend(guild_id))

    async def _attend(self, guild_id: int) -> None:
        try:
            guild = await guilds.get(self._database, guild_id)
            if guild.removed_at is None or self._clock() < guild.removed_at + KEPT_AFTER_REMOVAL:
                self._watch(guild)
            elif await self._is_member(guild_id):
                await self.joined(guild_id)
            else:
                await personal.erase_guild(self._database, guild_id)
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
