"""Every write to the standings. Each holds its server's lock, so that games count in one order."""

import asyncio
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import groupby

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rankings import pairs, seasons
from bot.rankings.calendar import ALL_TIME
from bot.rankings.ledger import Ledger, periods_read
from bot.rankings.report import NewPlace, RatingChange, Report
from bot.rankings.tally import Tally
from bot.store import guilds, results, standings
from bot.store.database import Database
from bot.store.results import ResultRow
from bot.store.standings import Board, StandingRow
from bot.store.tables import write_report
from engine.core.contract import AnyGame
from engine.core.ranking import DAILY, Ladder, Measure

_GAMES_AT_A_STRETCH = 200


class Scorer:
    def __init__(self, database: Database, games: Mapping[str, AnyGame]) -> None:
        self._database = database
        self._games = games

    async def record(self, connection: AsyncConnection, game: Sequence[ResultRow]) -> None:
        """Store a game's results and count them, inside the transaction that ends it."""
        first = game[0]
        if first.guild_id is not None:
            guild = await guilds.count_a_game(self._database, connection, first.guild_id)
            period = first.period or seasons.current(guild, first.ended_at)
            game = [replace(result, serial=guild.games, period=period) for result in game]
            if ranked := [result for result in game if result.ladder]:
                ratings = await self._count(connection, ranked)
                game = [replace(result, rating=ratings.get(result.seat)) for result in game]
        await results.add(connection, game)

    async def void(self, guild_id: int, table_id: int) -> bool:
        """False if it was void already."""
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, guild_id)
            voided = await results.void(connection, guild_id, table_id)
            for board in {_board(result) for result in voided if result.ladder}:
                await self._recount(connection, board)
            if voided:
                await write_report(connection, table_id, Report(voided=True).model_dump_json())
                await results.owe_delivery(connection, table_id, voided[0].ended_at)
        return bool(voided)

    async def reset(self, guild_id: int, season: str) -> bool:
        """Its games stay on the all-time boards, so that no loss is erased. False if it had none."""
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, guild_id)
            await results.leave_season(connection, guild_id, season)
            return await standings.clear_period(connection, guild_id, season)

    async def recount(self, guild_id: int) -> None:
        """Work out all of a server's standings afresh from its results."""
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, guild_id)
            await self._recount_all(connection, guild_id)

    async def clear_backlog(self) -> None:
        """After an upgrade that has changed how results count."""
        for guild_id in await guilds.with_backlog(self._database):
            async with self._database.transaction() as connection:
                await guilds.lock(self._database, connection, guild_id)
                await self._recount_all(connection, guild_id)
                await self._note_latest_meetings(connection, guild_id)
                await guilds.change(connection, guild_id, backlog=False)

    async def _count(self, connection: AsyncConnection, game: Sequence[ResultRow]) -> dict[int, int]:
        """Returns the new all-time ratings by seat, on a board that has them."""
        first, board = game[0], _board(game[0])
        ladder, people = self._ladder(board), _people(game)
        ledger = Ledger(ladder, await standings.read(connection, board, periods_read(first), people.values()))

        def ratings(period: str) -> dict[int, int]:
            return {seat: ledger.tally(period, user_id).rating for seat, user_id in people.items()}

        season = first.period or ALL_TIME
        season_before, all_time_before = ratings(season), ratings(ALL_TIME)
        ledger.add(game)
        rows = ledger.changes()
        await standings.replace(self._database, connection, board, rows)
        seats = {user_id: seat for seat, user_id in people.items()}
        places = [
            await _new_place(connection, board, row, seats[row.user_id], ledger.tally(season, row.user_id))
            for row in rows
            if row.period == season
        ]
        is_rated, changes = ladder.measure is Measure.RATING, []
        if is_rated:
            await pairs.note(self._database, connection, board, first.table_id, people.values())
            changes = [
                RatingChange(
                    seat=seat,
                    season=(season_before[seat], ratings(season)[seat]),
                    all_time=(all_time_before[seat], ratings(ALL_TIME)[seat]),
                    provisional=ledger.tally(season, user_id).provisional,
                )
                for seat, user_id in people.items()
            ]
        report = Report(changes=tuple(changes), places=tuple(places))
        await write_report(connection, first.table_id, report.model_dump_json())
        return ratings(ALL_TIME) if is_rated else {}

    async def _recount_all(self, connection: AsyncConnection, guild_id: int) -> None:
        for name, game in self._games.items():
            for ladder in game.ladders:
                await self._recount(connection, Board(guild_id, name, ladder.key))

    async def _note_latest_meetings(self, connection: AsyncConnection, guild_id: int) -> None:
        for game in _by_table(await results.latest_rated(connection, guild_id, pairs.KEPT_FOR)):
            people = _people(game).values()
            await pairs.note(self._database, connection, _board(game[0]), game[0].table_id, people)

    async def _recount(self, connection: AsyncConnection, board: Board) -> None:
        ladder = self._ladder(board)
        ledger, corrected = Ledger(ladder), {}
        for number, game in enumerate(_by_table(await results.counted_on(connection, *board)), 1):
            ledger.add(game)
            for result in game if ladder.measure is Measure.RATING else ():
                if (
                    result.user_id
                    and (rating := ledger.tally(ALL_TIME, result.user_id).rating) != result.rating
                ):
                    corrected[result.table_id, result.seat] = rating
            if number % _GAMES_AT_A_STRETCH == 0:
                await asyncio.sleep(0)  # Clicks must still be acknowledged in time.
        await standings.clear_board(connection, board)
        await standings.write(connection, board, ledger.changes())
        await results.correct_ratings(connection, corrected)

    def _ladder(self, board: Board) -> Ladder:
        return next(ladder for ladder in self._games[board.game].ladders if ladder.key == board.ladder)


async def _new_place(
    connection: AsyncConnection, board: Board, row: StandingRow, seat: int, tally: Tally
) -> NewPlace:
    if not tally.wins and board.ladder != DAILY:
        return NewPlace(seat=seat, tally=tally)
    place, members = await standings.place_of(connection, board, row)
    return NewPlace(seat=seat, tally=tally, place=place, members=members)


def _board(result: ResultRow) -> Board:
    return Board(result.guild_id or 0, result.game, result.ladder or "")


def _people(game: Sequence[ResultRow]) -> dict[int, int]:
    return {result.seat: result.user_id for result in game if result.user_id is not None}


def _by_table(rows: Sequence[ResultRow]) -> list[list[ResultRow]]:
    return [list(game) for _, game in groupby(rows, lambda result: result.table_id)]
