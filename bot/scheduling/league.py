"""When the bot attends to a server's league: as a day or a season turns, and soon after its boards change.

Each visit works out all that is owed from what is stored, so a restart loses nothing and repeats nothing.
"""

import logging
from collections.abc import Callable
from math import inf

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.delivery import errors
from bot.delivery.blocked_channels import BlockedChannels
from bot.rankings import calendar, seasons
from bot.runtime.locks import Locks
from bot.runtime.timers import Timers
from bot.scheduling.champion_role import ChampionRole
from bot.scheduling.league_channel import LeagueChannel
from bot.store import guilds
from bot.store.database import Database
from bot.store.guilds import Guild
from bot.store.shards import Shards
from bot.store.standings import Board, StandingStore
from bot.tables.clocks import DAY, HOUR
from bot.tables.table import Table

log = logging.getLogger(__name__)

AFTER_A_CHANGE = 60.0
"""All the games that end within this share one edit of the leaderboard."""
_WITH_OTHER_PROCESSES = 900.0
"""A game played by DM ends in the process with shard 0, of which the server's own hears nothing."""
_WINNERS_TRIED_FOR = DAY


class League:
    """It is one of the referee's listeners for endings."""

    def __init__(
        self,
        database: Database,
        channel: LeagueChannel,
        role: ChampionRole,
        blocked: BlockedChannels,
        shards: Shards,
        clock: Callable[[], float],
    ) -> None:
        self._database = database
        self._channel = channel
        self._role = role
        self._blocked = blocked
        self._shards = shards
        self._clock = clock
        self._timers = Timers(clock)
        self._locks = Locks()
        self._due: dict[int, float] = {}
        """By server, for those with a league. One that is being attended to has no time yet."""
        self._resting: set[int] = set()
        """Those whose last visit failed. Games do not hurry the next, since Discord counts refusals."""

    def watch(self, guild: Guild) -> None:
        """On connecting, and when its settings change. A league that has just been stopped is tidied away."""
        if guild.league_channel_id or guild.champion_role_id or guild.guild_id in self._due:
            self._wake_by(guild.guild_id, self._clock())

    def boards_changed(self, guild_id: int | None) -> None:
        if guild_id is not None and guild_id in self._due and guild_id not in self._resting:
            self._wake_by(guild_id, self._clock() + AFTER_A_CHANGE)

    async def table_ended(self, connection: AsyncConnection, table: Table, now: float) -> None:
        self.boards_changed(table.guild_id)

    async def forget(self, user_id: int) -> None:
        """Just before their data is deleted. The leaderboards that name them are edited afterwards."""
        await self._role.take_all_from(user_id)
        for guild_id in await StandingStore(self._database).servers(user_id):
            self.boards_changed(guild_id)

    async def stop(self) -> None:
        await self._timers.stop()

    def _wake_by(self, guild_id: int, at: float) -> None:
        if at < self._due.get(guild_id, inf):
            self._due[guild_id] = at
            self._timers.set(guild_id, at, lambda: self._visit(guild_id))

    async def _visit(self, guild_id: int) -> None:
        async with self._locks.of(guild_id):
            self._due[guild_id] = inf
            self._resting.discard(guild_id)
            try:
                next_at = await self._attend(await guilds.get(self._database, guild_id))
            except Exception:
                log.exception("Could not attend to the league of server %d", guild_id)
                next_at = self._rest(guild_id)
            if next_at is not None:
                self._wake_by(guild_id, next_at)
            elif guild_id not in self._timers:
                del self._due[guild_id]

    async def _attend(self, guild: Guild) -> float | None:
        """Returns when to come back, if the server has a league."""
        if guild.removed_at is not None:
            return None
        season = seasons.current(guild, self._clock())
        times = [seasons.ends(guild, season)]
        try:
            times.append(await self._post(guild, season))
        except errors.FAILURES as error:
            log.warning(
                "Could not post in the league channel of server %d: %s",
                guild.guild_id,
                errors.describe(error),
            )
            if errors.code(error) in errors.NOT_ALLOWED and guild.league_channel_id:
                await self._blocked.report(guild.guild_id, guild.league_channel_id, errors.code(error))
            times.append(self._rest(guild.guild_id))
        try:
            await self._role.pass_on(guild, await self._champions(guild, calendar.season_before(season)))
        except errors.FAILURES as error:
            log.warning(
                "Could not pass on the champion's role of server %d: %s",
                guild.guild_id,
                errors.describe(error),
            )
            times.append(self._rest(guild.guild_id))
        if self._shards.are_shared and guild.posts_all:
            times.append(self._clock() + _WITH_OTHER_PROCESSES)
        has_work = guild.league_channel_id or guild.champion_role_id or guild.guild_id in self._resting
        return min(times) if has_work else None

    async def _post(self, guild: Guild, season: str) -> float:
        owed = guild.season_to_announce
        if owed and owed != season:
            # It is later than this season if the host's clock was wrong.
            if owed < season:
                await self._announce(guild, owed)
            await guilds.put(self._database, guild.guild_id, season_to_announce=season)
        if guild.league_channel_id and guild.posts_all:
            return await self._channel.bring_up_to_date(guild, guild.league_channel_id)
        await self._channel.close(guild.guild_id)
        return inf

    async def _announce(self, guild: Guild, season: str) -> None:
        try:
            await self._channel.announce_winners(guild, season)
        except errors.FAILURES as error:
            if errors.may_pass(error) and self._clock() < seasons.ends(guild, season) + _WINNERS_TRIED_FOR:
                raise
            log.warning("The winners of server %d are not posted: %s", guild.guild_id, errors.describe(error))

    async def _champions(self, guild: Guild, season: str) -> list[int]:
        if not guild.champion_role_id:
            return []
        page = await StandingStore(self._database).page(Board(guild.guild_id), season, 0, 0)
        return [line.user_id for line in page.lines if line.place == 1 and line.merit > 0]

    def _rest(self, guild_id: int) -> float:
        self._resting.add(guild_id)
        return self._clock() + HOUR
