"""Every write to the standings. Each holds its server's lock, so that games count in one order."""

import asyncio
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rankings import overall, pairs, periods, seasons
from bot.rankings.calendar import ALL_TIME
from bot.rankings.ledger import Ledger
from bot.rankings.report import NewAchievement, NewPlace, RatingChange, Report
from bot.rankings.tally import Tally
from bot.store import achievements, guilds, results, standings
from bot.store.achievements import Proof
from bot.store.database import Database
from bot.store.results import ResultRow, by_table
from bot.store.standings import Board, StandingRow
from bot.store.tables import write_report
from engine.core.contract import AnyGame
from engine.core.ranking import DAILY, Ladder, Measure, find_ladder

_GAMES_AT_A_STRETCH = 100
_ROWS_AT_A_STRETCH = 500


class Scorer:
    def __init__(self, database: Database, games: Mapping[str, AnyGame]) -> None:
        self._database = database
        self._games = games

    async def record(
        self, connection: AsyncConnection, game: Sequence[ResultRow], proofs: Sequence[Proof] = ()
    ) -> None:
        """Store a game's results and count them, inside the transaction that ends it."""
        first = game[0]
        if first.guild_id is not None:
            guild = await guilds.count_a_game(self._database, connection, first.guild_id)
            period = first.period or seasons.current(guild, first.ended_at)
            game = [replace(result, serial=guild.games, period=period) for result in game]
            if ranked := [result for result in game if result.ladder]:
                report = await self._count(connection, ranked)
                new = await self._award(connection, ranked, proofs)
                report = report.model_copy(update={"achievements": new})
                await write_report(connection, first.table_id, report.model_dump_json())
                ratings = {change.seat: change.all_time[1] for change in report.changes}
                game = [replace(result, rating=ratings.get(result.seat)) for result in game]
        await results.add(connection, game)

    async def void(self, connection: AsyncConnection, guild_id: int, table_id: int) -> bool:
        """False if it was void already."""
        await guilds.lock(self._database, connection, guild_id)
        voided = await results.void(connection, guild_id, table_id)
        for board in {_board(result) for result in voided if result.ladder}:
            await self._recount(connection, board)
            changed = _scoring(board, periods.counted(self._ladder(board), voided[0]))
            await overall.rebuild(self._database, connection, guild_id, changed)
        if voided:
            await achievements.void(connection, table_id)
            await write_report(connection, table_id, Report(voided=True).model_dump_json())
            await results.owe_delivery(connection, table_id, voided[0].ended_at)
        return bool(voided)

    async def reset(self, guild_id: int, season: str) -> bool:
        """Its games stay on the all-time boards, so that no loss is erased. False if it had none.

        The month's table of dailies stays too, since it adds up days that stand.
        """
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, guild_id)
            await results.leave_season(connection, guild_id, season)
            return await standings.clear_period(connection, guild_id, season, but=DAILY)

    async def remove_member(self, connection: AsyncConnection, user_id: int) -> None:
        """From every board, as their data is deleted. The others' places and points close up."""
        for guild_id in await standings.servers_of(connection, user_id):
            await guilds.lock(self._database, connection, guild_id)
            for board, left in (await standings.remove_member(connection, guild_id, user_id)).items():
                await standings.count_members(connection, board, left)
                scoring = _scoring(board, left)
                changed = await overall.recount_rivals(connection, board, scoring)
                await overall.update(self._database, connection, guild_id, scoring, changed)

    async def clear_backlog(self) -> None:
        """After an upgrade that has changed how results count."""
        for guild_id in await guilds.with_backlog(self._database):
            async with self._database.transaction() as connection:
                await guilds.lock(self._database, connection, guild_id)
                await self._recount_all(connection, guild_id)
                await self._note_latest_meetings(connection, guild_id)
                await guilds.change(connection, guild_id, backlog=False)

    async def _count(self, connection: AsyncConnection, game: Sequence[ResultRow]) -> Report:
        first, board = game[0], _board(game[0])
        ladder, people = self._ladder(board), _people(game)
        stored = await standings.read(connection, board, periods.read(ladder, first), people.values())
        ledger = Ledger(ladder, stored)

        def ratings(period: str) -> dict[int, int]:
            return {seat: ledger.tally(period, user_id).rating for seat, user_id in people.items()}

        season = first.period or ALL_TIME
        season_before, all_time_before = ratings(season), ratings(ALL_TIME)
        ledger.add(game)
        rows = [ledger.row(*key) for key in ledger.changed()]
        await self._store(connection, board, stored, rows)
        seats = {user_id: seat for seat, user_id in people.items()}
        places = [
            await _new_place(connection, board, row, seats[row.user_id], ledger.tally(season, row.user_id))
            for row in rows
            if row.period == season
        ]
        changes = []
        if ladder.measure is Measure.RATING:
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
        return Report(changes=tuple(changes), places=tuple(places))

    async def _store(
        self,
        connection: AsyncConnection,
        board: Board,
        old: Sequence[StandingRow],
        new: Sequence[StandingRow],
    ) -> None:
        """One game's rows, with all that follows from them."""
        await standings.replace(self._database, connection, board, new)
        known = {(row.period, row.user_id) for row in old}
        joined = [row.period for row in new if (row.period, row.user_id) not in known]
        await standings.note_joins(connection, board, joined)
        players, scoring = {row.user_id for row in new}, _scoring(board, (row.period for row in new))
        passed = await overall.recount_rivals(connection, board, scoring, len(players))
        await overall.update(self._database, connection, board.guild_id, scoring, players | passed)

    async def _award(
        self, connection: AsyncConnection, game: Sequence[ResultRow], proofs: Sequence[Proof]
    ) -> tuple[NewAchievement, ...]:
        if not proofs:
            return ()
        seats = {user_id: seat for seat, user_id in _people(game).items()}
        held = await achievements.held(connection, proofs[0].guild_id, proofs[0].game, list(seats))
        await achievements.add(self._database, connection, proofs)
        new = (proof for proof in proofs if (proof.user_id, proof.key) not in held)
        return tuple(NewAchievement(seat=seats[proof.user_id], key=proof.key) for proof in new)

    async def _recount_all(self, connection: AsyncConnection, guild_id: int) -> None:
        await standings.clear_server(connection, guild_id)
        scoring: set[str] = set()
        for name, key in await results.ladders_used(connection, guild_id):
            if name in self._games and find_ladder(self._games[name].ladders, key):
                scoring.update(await self._recount(connection, Board(guild_id, name, key)))
        await overall.rebuild(self._database, connection, guild_id, scoring)

    async def _note_latest_meetings(self, connection: AsyncConnection, guild_id: int) -> None:
        for game in by_table(await results.latest_rated(connection, guild_id, pairs.KEPT_FOR)):
            people = _people(game).values()
            await pairs.note(self._database, connection, _board(game[0]), game[0].table_id, people)

    async def _recount(self, connection: AsyncConnection, board: Board) -> list[str]:
        """Returns its periods that have league points. The overall board is left to the caller."""
        ladder = self._ladder(board)
        ledger, corrected = Ledger(ladder), {}
        for number, game in enumerate(by_table(await results.counted_on(connection, *board)), 1):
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
        keys = ledger.changed()
        for start in range(0, len(keys), _ROWS_AT_A_STRETCH):
            rows = [ledger.row(*key) for key in keys[start : start + _ROWS_AT_A_STRETCH]]
            await standings.write(connection, board, rows)
        counted = {period for period, _ in keys}
        await standings.count_members(connection, board, counted)
        await overall.recount_rivals(connection, board, _scoring(board, counted))
        await results.correct_ratings(connection, corrected)
        return _scoring(board, counted)

    def _ladder(self, board: Board) -> Ladder:
        ladder = find_ladder(self._games[board.game].ladders, board.ladder)
        assert ladder, "a game places its results only on its own ladders"
        return ladder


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


def _scoring(board: Board, among: Iterable[str]) -> list[str]:
    """The periods in which it feeds the overall board."""
    return sorted(
        {period for period in among if board.game and periods.has_league_points(board.ladder, period)}
    )
