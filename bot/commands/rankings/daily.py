"""`/daily`."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from discord import app_commands
from discord.app_commands import Choice
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.commands.access import require_game_channel, require_guild
from bot.commands.opening import TableOpener
from bot.commands.places import require_membership
from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.interactions.handlers import Click, Handlers
from bot.interactions.intents import Intent, ShowBoard
from bot.interactions.limits import Limit, UserLimits
from bot.rankings import daily
from bot.rankings.report import Report
from bot.runtime.pauses import with_pauses
from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.rankings import daily as screens
from bot.screens.rankings.catalogue import Catalogue
from bot.screens.screen import Screen
from bot.screens.table import board
from bot.screens.text import timestamp
from bot.store import guilds
from bot.store.database import Database
from bot.store.days import AlreadyAttempted, Day, spend_attempt
from bot.store.results import ResultStore
from bot.store.standings import StandingStore
from bot.store.tables import ClaimTaken
from bot.tables import lobby
from bot.tables.referee import Referee
from bot.tables.requests.time import TimeRanOut
from bot.tables.table import Refusal, Status, Table
from bot.tables.tables import Tables
from bot.tables.venues import DailyRun
from engine.core.contract import AnyGame
from engine.core.dice import SeededDice, Stream


class DailyCommand:
    def __init__(
        self,
        database: Database,
        tables: Tables,
        referee: Referee,
        opener: TableOpener,
        limits: UserLimits,
        games: Mapping[str, AnyGame],
        catalogue: Catalogue,
        clock: Callable[[], float],
    ) -> None:
        self._database = database
        self._results = ResultStore(database)
        self._standings = StandingStore(database)
        self._tables = tables
        self._referee = referee
        self._opener = opener
        self._limits = limits
        self._games = games
        self._catalogue = catalogue
        self._clock = clock

    def register(self, handlers: Handlers) -> None:
        choices = [
            Choice(name=self._catalogue.full_titles[game], value=game) for game in self._catalogue.dailies
        ]

        @handlers.command("daily", "Today's deal, the same for the whole server")
        @app_commands.describe(game="Play it now, or leave out for the day's board")
        @app_commands.choices(game=choices)
        async def command(reply: Reply, game: str | None = None) -> Intent | None:
            if game:
                return await self._play(reply, game)
            await self._show_day(reply)
            return None

        handlers.on_feature(screens.TODAY, lambda click: self._show_day(click.reply))
        handlers.on_feature(screens.PLAY, lambda click: self._play(click.reply, click.ref.argument))
        handlers.on_feature(screens.SHOW, _show_run)
        handlers.on_feature(screens.SHARE, self._share)

    async def _today(self, reply: Reply) -> Day:
        guild_id = require_guild(reply.interaction, "Dailies")
        return await daily.today(self._database, guild_id, self._clock(), lobby.new_seed)

    async def _runs(self, day: Day, user_id: int, game: str) -> tuple[Table | None, Table | None]:
        """Today's, and the last one before it, which is ended here if its day is over, as a streak needs.

        A run that was begun under a wrong date may outlast its real day. It stands in for today's until it is
        finished, so that it is neither lost nor left open beside another.
        """
        runs = {}
        for found in await self._tables.last_private_runs(day.guild_id, user_id, game, most=2):
            table = await self._referee.submit(found, TimeRanOut())
            is_todays = table.venue.period == day.date
            if not (
                is_todays and table.bookkeeping.restored_from
            ):  # A restore closed it, and dealt the day again.
                runs[is_todays or table.status is Status.PLAYING] = table
        return runs.get(True), runs.get(False)

    async def _show_day(self, reply: Reply) -> None:
        await reply.privately(await self._day_screen(reply))

    async def _day_screen(self, reply: Reply) -> Screen:
        day, dailies = await self._today(reply), self._catalogue.dailies
        runs = {game: await self._runs(day, reply.user_id, game) for game in dailies}
        streaks = await daily.streaks(self._standings, day.guild_id, reply.user_id, day.date)
        challenges = [
            screens.Challenge(
                listing,
                await self._standings.page(listing.board(day.guild_id), day.date, 0, reply.user_id),
                streaks.get(game, 0),
                *runs[game],
                is_spent=runs[game][0] is not None or await self._is_spent(day, reply.user_id, game),
            )
            for game, listing in dailies.items()
        ]
        return screens.daily_screen(self._catalogue, day, challenges, await self._obstacle(reply, day))

    async def _obstacle(self, reply: Reply, day: Day) -> str:
        try:
            await self._require_a_place_to_play(reply, day)
        except Refusal as refusal:
            return str(refusal)
        return ""

    async def _require_a_place_to_play(self, reply: Reply, day: Day) -> None:
        guild = await guilds.get(self._database, day.guild_id)
        if not (
            guild.posts_all and reply.channel_id == guild.league_channel_id
        ):  # Its Play buttons must work.
            require_game_channel(reply.interaction, guild)
        await require_membership(reply.interaction)

    async def _is_spent(self, day: Day, user_id: int, game: str) -> bool:
        if await self._results.has_attempted(day.guild_id, daily.attempt_token(day, game, user_id)):
            return True
        return await self._results.has_played(day.guild_id, user_id, game, day.date)

    async def _play(self, reply: Reply, game: str) -> Intent:
        """Begin the caller's one attempt, or bring back the one that is under way."""
        if game not in self._catalogue.dailies:
            raise Refusal(UNKNOWN_CONTROL)
        day = await self._today(reply)
        table, _ = await self._runs(day, reply.user_id, game)
        # A wrong clock can make a date begin twice, and the second time its tokens are new.
        if table is None and not await self._results.has_played(day.guild_id, reply.user_id, game, day.date):
            try:
                table = await self._begin(reply, day, self._games[game])
            except (ClaimTaken, AlreadyAttempted):
                table, _ = await self._runs(day, reply.user_id, game)
        if table is None or table.status is not Status.PLAYING:
            raise Refusal(
                f"You have had today's attempt. Try again {timestamp(day.ends_at)}, or see `/daily`."
            )
        return Intent(table, None, ShowBoard())

    async def _begin(self, reply: Reply, day: Day, game: AnyGame) -> Table:
        async def use_up_the_attempt(connection: AsyncConnection, _table_id: int) -> None:
            await spend_attempt(connection, day.guild_id, daily.attempt_token(day, game.name, reply.user_id))

        await self._require_a_place_to_play(reply, day)
        self._limits.count(Limit.GAMES, reply.user_id)
        seed = daily.seed(day, game.name)
        draft = await self._opener.draft(reply, game, game.daily(Stream(SeededDice(seed), "options")))
        draft = replace(draft, venue=DailyRun(day.guild_id, day.date, day.ends_at))
        return await self._referee.create(lobby.start(draft, reply.user_id, seed), use_up_the_attempt)

    async def _share(self, click: Click) -> None:
        table = click.table
        table.require_seat(click.user_id)
        listing, date = self._catalogue.dailies[table.game.name], table.venue.period or ""
        page = await self._standings.page(listing.board(table.guild_id or 0), date, 0, click.user_id)
        if page.own is None or listing.ladder is None:
            raise Refusal("That run has no result to share.")
        screen = screens.share_screen(
            self._catalogue.titles[listing.game], listing.ladder, date, page.own, page.members
        )
        stored = await self._results.report(table.id)
        report = Report.model_validate_json(stored) if stored else Report()
        shared = report.model_copy(update={"shared": True})
        if report.shared or not await self._results.swap_report(table.id, stored, shared.model_dump_json()):
            raise Refusal("You have shared that run already.")
        try:
            await click.reply.update(await self._once_shared(click))
            await click.reply.publicly(screen)
        except errors.FAILURES:
            await self._results.swap_report(table.id, shared.model_dump_json(), stored)
            raise

    async def _once_shared(self, click: Click) -> Screen:
        """The clicked screen again, now without the button, which could only refuse."""
        if click.ref.argument == screens.FROM_THE_DAY:
            return await self._day_screen(click.reply)
        table = await self._tables.get(click.table.id)
        return await with_pauses(board, table, self._catalogue.screens[table.game.name], self._clock())


async def _show_run(click: Click) -> Intent:
    """Its day may have ended a moment ago."""
    click.table.require_seat(click.user_id)
    return Intent(click.table, TimeRanOut(), ShowBoard())
