"""Running tournaments. Each visit works out all that is owed from what is stored, so a restart loses nothing.

Only the process with the server's shard visits. Another, such as the one that takes a game's last move by
DM, marks the tournament as changed, and the first looks for that mark.
"""

from collections.abc import Callable
from functools import partial

import discord
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.delivery import errors
from bot.delivery.channel_posts import ChannelPosts
from bot.rankings.calendar import ALL_TIME
from bot.rankings.tally import Tally
from bot.scheduling.duels import NoRoom
from bot.scheduling.tournament_games import TournamentGames
from bot.scheduling.visits import Visits
from bot.screens.night import announcements
from bot.screens.night.catalogue import Offers
from bot.screens.night.tournament import card
from bot.screens.screen import Screen
from bot.store import standings
from bot.store.database import Database
from bot.store.shards import Shards
from bot.store.standings import Board
from bot.store.tournaments import Format, Phase, Tournament, TournamentStore, change_by_table
from bot.tables.table import Refusal, Table
from bot.tables.uptime import Uptime
from bot.tournaments import contest, corrections, progress
from bot.tournaments.matches import State
from engine.core.ranking import Measure

GONE = "That tournament no longer exists. `/tournament list` shows this server's."
_ALL, _CHANGED = 0, 1
"""In place of a tournament's id, for the visits that look for tournaments to visit."""
_POLL = 2.0
_GAMES_AT_A_STRETCH = 8
"""Then the message is brought up to date, and a stop can get in."""
_WHILE_DOWN, _WHILE_STUCK = 10.0, 600.0
_LAST_CALL = 1 / 6
"""A contest's stragglers are called when this much of its time is left."""


class Tournaments:
    def __init__(
        self,
        client: discord.Client,
        database: Database,
        games: TournamentGames,
        posts: ChannelPosts,
        offers: Offers,
        uptime: Uptime,
        shards: Shards,
        clock: Callable[[], float],
    ) -> None:
        self._client = client
        self._database = database
        self._store = TournamentStore(database)
        self._games = games
        self._posts = posts
        self._offers = offers
        self._uptime = uptime
        self._shards = shards
        self._clock = clock
        self._visits = Visits("tournament", self._attend, clock)
        self._queued: dict[int, int] = {}
        """The channel that each waits for, where the bot may make no threads."""

    async def take_stock(self) -> None:
        self._visits.wake(_ALL)
        if self._shards.are_shared:
            self._visits.wake(_CHANGED)

    async def stop(self) -> None:
        await self._visits.stop()

    def wake(self, tournament: Tournament) -> None:
        if self._shards.cover(tournament.guild_id):
            self._visits.wake(tournament.id)

    def table_ended(self, table: Table) -> None:
        """Its commit is still open and holds the tournament's row, so the visit waits for it."""
        if table.tournament_id and self._shards.cover(table.guild_id):
            self._visits.wake(table.tournament_id)
        for tournament_id, channel_id in self._queued.items():
            if channel_id == table.channel_id:
                self._visits.wake(tournament_id)

    async def channel_deleted(self, channel_id: int) -> None:
        for tournament_id in await self._store.live_in(channel_id):
            self._visits.wake(tournament_id)

    async def change(self, tournament_id: int, edit: Callable[[Tournament], Tournament]) -> Tournament:
        """`edit` may raise `Refusal`."""
        changed = await self._store.change(tournament_id, lambda stored: self._up_to_date(edit(stored)))
        if changed is None:
            raise Refusal(GONE)
        self.wake(changed)
        return changed

    async def ratings(self, tournament: Tournament) -> dict[int, int]:
        """Each entrant's all-time rating in its game, if they have one."""
        ladders = self._offers.games[tournament.game].ladders
        ladder = next((each for each in ladders if each.measure is Measure.RATING), None)
        if ladder is None:
            return {}
        board = Board(tournament.guild_id, tournament.game, ladder.key)
        async with self._database.transaction() as connection:
            rows = await standings.read(
                connection, board, [ALL_TIME], (e.user_id for e in tournament.entrants)
            )
        return {row.user_id: Tally.model_validate_json(row.tally).rating for row in rows}

    async def link(self, guild_id: int, channel_id: int, tournament_id: int) -> str:
        return await self._posts.link(guild_id, channel_id, _slot(tournament_id))

    async def announce(self, tournament: Tournament, screen: Screen, interaction_id: int) -> None:
        slot = f"{_slot(tournament.id)}:ruling"
        await self._posts.post_once(
            tournament.guild_id, tournament.channel_id, slot, str(interaction_id), screen
        )

    async def forget(self, user_id: int) -> None:
        """Just before their data is deleted."""
        for tournament_id in await self._store.live_with(user_id):
            await self.change(tournament_id, partial(progress.leave, user_id=user_id))

    async def void(self, connection: AsyncConnection, table_id: int) -> str:
        """In the commit that voids a table. Returns what that means for its tournament, if it has one."""
        changed = await change_by_table(
            connection, table_id, lambda stored: self._up_to_date(corrections.void(stored, table_id))
        )
        if changed is None:
            return ""
        self.wake(changed)  # The commit holds the tournament's row, so the visit waits for it.
        return announcements.voided(changed, table_id)

    def _up_to_date(self, tournament: Tournament) -> Tournament:
        return progress.bring_up_to_date(tournament, self._offers.ladder_of(tournament), self._clock())

    async def _attend(self, tournament_id: int) -> float | None:
        if tournament_id in (_ALL, _CHANGED):
            for each in await self._store.unsettled(self._shards, only_changed=tournament_id == _CHANGED):
                self._visits.wake(each)
            return self._clock() + _POLL if tournament_id == _CHANGED else None
        self._queued.pop(tournament_id, None)
        tournament = await self._store.change(tournament_id, self._up_to_date, visiting=True)
        if tournament is None:
            return None
        server = self._client.get_guild(tournament.guild_id)
        if server is None or server.unavailable:
            return self._clock() + _WHILE_STUCK
        if await self._keep_time(tournament):
            self.wake(tournament)
            return None
        try:
            if tournament.is_live and not self._client.get_channel(tournament.channel_id):
                await self._client.fetch_channel(tournament.channel_id)  # It may only be an archived thread.
            await self._start_and_show(tournament)
        except discord.NotFound as error:
            if error.code != errors.CHANNEL_GONE:
                raise
            if tournament.is_live:
                reason = "its channel was deleted"
                await self.change(tournament_id, partial(progress.cancel, reason=reason, now=self._clock()))
        if not tournament.is_live:
            await self._store.settle(tournament_id)
        return None

    async def _keep_time(self, tournament: Tournament) -> bool:
        """Whether that changed anything. If not, it sees to the next visit."""
        now, is_paused = self._clock(), self._uptime.is_paused(tournament.guild_id)
        if tournament.status == Phase.SIGN_UP and tournament.ends_at <= now:
            ratings = await self.ratings(tournament)
            await self.change(tournament.id, partial(progress.end_sign_up, ratings=ratings, now=now))
            return True
        if await self._games.stop_those_that_are_due(tournament):
            return True
        times = [*self._games.deadlines(tournament).values()]
        if tournament.is_live:
            times += [at for at in (tournament.ends_at, _last_call(tournament)) if at > now]
        if times:  # While the bot is cut off its deadlines keep moving, and would be chased without rest.
            self._visits.come_back_by(tournament.id, max(min(times), now + _WHILE_DOWN * is_paused))
        return False

    async def _start_and_show(self, tournament: Tournament) -> None:
        """Neither holds up the other: Discord may refuse new threads for minutes, or refuse the message."""
        ready = [match for match in progress.matches(tournament) if match.state is State.READY]
        try:
            await self._show(tournament)
        finally:
            for match in ready[:_GAMES_AT_A_STRETCH] if tournament.status == Phase.RUNNING else ():
                try:
                    await self._games.start(tournament, match)
                except NoRoom:
                    self._queued[tournament.id] = tournament.channel_id
                    self._visits.come_back_by(tournament.id, self._clock() + _WHILE_STUCK)
                    break
                self.wake(tournament)

    async def _show(self, tournament: Tournament) -> None:
        """The start gets a new message, since sign-up may have been days ago."""
        place, slot = (tournament.guild_id, tournament.channel_id), _slot(tournament.id)
        subject = "play" if tournament.size else "sign-up"
        await self._posts.keep_current(*place, slot, subject, card(tournament, self._offers))
        news = None
        if tournament.status == Phase.FINISHED:
            winners = progress.winners(tournament, self._offers.ladder_of(tournament))
            news = f"won by {winners}", announcements.won(tournament)
        elif tournament.status == Phase.CANCELLED and tournament.entrants:
            news = "cancelled", announcements.cancelled(tournament)
        elif tournament.status == Phase.RUNNING and _last_call(tournament):
            is_late = self._clock() >= _last_call(tournament)
            called = contest.still_to_finish(tournament)
            news = "last call" if is_late else "open", announcements.call(tournament, called, is_late=is_late)
        if news:
            await self._posts.post_once(*place, f"{slot}:news", *news)


def _last_call(tournament: Tournament) -> float:
    """0 for what has none."""
    is_open = (tournament.format, tournament.status) == (Format.CONTEST, Phase.RUNNING)
    return tournament.ends_at - tournament.allowance * _LAST_CALL if is_open else 0


def _slot(tournament_id: int) -> str:
    return f"tournament:{tournament_id}"
