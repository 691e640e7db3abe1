"""The one path of every change: lock, load, apply it, let orders and computers play on, commit."""

import asyncio
import logging
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from pydantic import BaseModel
from sqlalchemy.ext.asyncio import AsyncConnection

from bot import metrics
from bot.rankings.report import Report
from bot.rankings.scorer import Scorer
from bot.store.database import DatabaseDown
from bot.store.shards import WHOLE, Shards
from bot.store.tables import HANDED_OVER, ClaimTaken, Commit, TableRow, TableStore, VersionConflict
from bot.tables import absence, clocks, lobby, standing, turns
from bot.tables.repeat_limits import Admission
from bot.runtime.locks import Locks
from bot.tables.results import results_of
from bot.tables.saving import UnreadableTable, to_commit
from bot.tables.cache import Shelf
from bot.tables.table import Closure, Refusal, Status, Table, channel_claim
from bot.tables.uptime import Uptime
from bot.runtime.workers import WorkerFailed, Workers
from engine.core.contract import AnyGame, Seat
from engine.core.match import RANDOM, Match, think_apart
from engine.core.records import Entry, Record, make_record
from engine.core.simulation import Moment, relive

log = logging.getLogger(__name__)

_ATTEMPTS = 5


class NoSuchTable(Refusal):
    """It expired unstarted, was deleted with its player's or its server's data, or was lost in a restore."""

    def __init__(self) -> None:
        super().__init__("That table no longer exists. Start a new one with `/play`.")


class Referee:
    def __init__(
        self,
        store: TableStore,
        games: Mapping[str, AnyGame],
        clock: Callable[[], float],
        shards: Shards = WHOLE,
    ) -> None:
        self.store = store
        self.clock = clock
        self.shards = shards
        self.uptime = Uptime(store.database, clock, shards)
        self.workers = Workers()
        self.scorer = Scorer(store.database, games)
        self.games = games
        self._shelf = Shelf(games)
        self._locks = Locks()
        self._admission = Admission(store, self.read)
        self._guild_locks = Locks()

    async def open(self, table: Table) -> Table:
        """Store a new table. If its channel is taken, it comes back as `Status.OFFERED`."""
        self.uptime.allow_for_a_jump()
        try:
            return await self._commit(None, lobby.move_to(table, min(table.people), table.channel_id))
        except ClaimTaken:
            return await self._commit(None, replace(table, status=Status.OFFERED))

    async def open_daily(self, table: Table, seed: str, attempt: str) -> Table:
        """Raises `ClaimTaken` or `AlreadyAttempted` if the player has begun this one before."""
        return await self._commit(None, lobby.start(table, min(table.people), seed), attempt)

    async def change(self, table_id: int, edit: Callable[[Table], Table]) -> Table:
        """`edit` must be pure: it runs again if another process wrote first."""
        self.uptime.allow_for_a_jump()
        async with self._locks.of(table_id):
            for _ in range(_ATTEMPTS):
                before = await self.load(table_id)
                with suppress(VersionConflict):
                    if clocks.day_is_over(before, self.clock()):  # Its seed is out, so no move may count.
                        return await self._commit(before, absence.run_out(before, self.clock()))
                    return await self._commit(before, edit(before))
        raise Refusal("The table is very busy, and your action was not taken. Try again.")

    async def catch_up(self, table_id: int) -> Table:
        """The table, after acting for anyone whose time has run out. That is for its own shard to do."""
        table = await self.load(table_id)
        if not self.shards.cover(table.guild_id):
            return table
        if clocks.needs_winding(table, self.clock()):
            return await self.change(table_id, lambda loaded: loaded)
        if clocks.is_due(table, self.clock()) and table.status is Status.OFFERED:
            await self.store.delete(table.id, table.version)  # It was never played, so nothing is kept.
            return await self.load(table_id)
        if clocks.is_due(table, self.clock()):
            return await self.change(table_id, lambda loaded: absence.run_out(loaded, self.clock()))
        return table

    async def close(self, table_id: int, closure: Closure) -> None:
        """End a table with no result. One that will not load gives up its channel, and is kept as it is."""
        try:
            await self.change(table_id, lambda table: turns.close(table, closure))
        except UnreadableTable as error:
            await self.store.commit(Commit(replace(error.row, claim=None, status=Status.OVER, due_at=None)))

    async def load(self, table_id: int) -> Table:
        row = await self.store.get(table_id)
        if row is None:
            raise NoSuchTable
        return self.read(row)

    def read(self, row: TableRow) -> Table:
        return self._excused(self._shelf.read(row))

    async def in_channel(self, channel_id: int) -> TableRow | None:
        return await self.store.holding(channel_claim(channel_id))

    async def last_game(self, user_id: int, game: str) -> Table | None:
        row = await self.store.last_with(user_id, game)
        with suppress(UnreadableTable):
            return self.read(row) if row else None
        return None

    async def think(self, match: Match, seat: Seat, level: str) -> BaseModel:
        if level not in match.game.slow_computers:
            return match.think(seat, level)
        think = partial(think_apart, type(match.game), level, match.view(seat), match.stream(seat))
        with suppress(WorkerFailed):  # A worker that was killed must not cost the computer its move.
            return await self.workers.run(think)
        return await self.workers.run(think)

    async def record(self, table: Table) -> Record:
        """A record holds the seed and every secret, so it is sealed until the game ends."""
        if table.status is not Status.OVER:
            raise Refusal("The record is sealed until the game ends.")
        if table.daily and table.is_sealed(self.clock()):
            raise Refusal(f"A daily's record is sealed until its day ends, <t:{table.daily.ends_at:.0f}:R>.")
        log = [Entry.model_validate_json(entry) for entry in await self.store.log(table.id)]
        return make_record(table.require_match(), table.options, len(table.players), log, table.rules_version)

    async def history(self, table: Table) -> list[Moment[Any]]:
        return relive(table.game, await self.record(table))

    def _excused(self, table: Table) -> Table:
        return clocks.excuse(table, self.uptime.downtime(table.guild_id), self.uptime.back_at(table.guild_id))

    async def _play_on(self, table: Table) -> Table:
        """Until a person is needed. It is all one commit, so no restart finds a computer in mid-thought."""
        while True:
            moves = len(table.new_moves)
            table = standing.follow(table)
            if computer := turns.computer_to_move(table):
                table = await self._move_computer(table, *computer)
            if len(table.new_moves) == moves:
                return table
            await asyncio.sleep(0)  # A long run of moves must not hold up other tables.

    async def _move_computer(self, table: Table, seat: Seat, level: str) -> Table:
        """A fault in a computer must not wedge the table, nor show a refusal that cites its secrets."""
        match = table.require_match()
        try:
            return turns.act(table, seat, await self.think(match, seat, level))
        except Exception as error:
            log.error("The %s computer failed at table %d: %s", level, table.id, type(error).__name__)
            return turns.act(table, seat, table.game.fallback(match.view(seat)) or match.think(seat, RANDOM))

    async def _commit(self, before: Table | None, table: Table, attempt: str | None = None) -> Table:
        table = await self._play_on(table)
        if (before and before.match) or table.guild_id is None:
            return await self._write(before, table, attempt)
        # One at a time, or games that start together would each miss the others.
        async with self._guild_locks.of(table.guild_id):
            return await self._write(before, await self._admission.judge(table, self.clock()), attempt)

    async def _write(self, before: Table | None, table: Table, attempt: str | None) -> Table:
        now = self.clock()
        table = clocks.wind(self._excused(table), now)
        ends = table.status is Status.OVER and not (before and before.status is Status.OVER)

        async def finish(connection: AsyncConnection, table_id: int) -> None:
            if results := results_of(replace(table, id=table_id), now):
                await self.scorer.record(connection, results)

        commit = to_commit(before, table, now, now if self.shards.cover(table.guild_id) else HANDED_OVER)
        table_id = await self.store.commit(replace(commit, attempt=attempt, finish=finish if ends else None))
        metrics.MOVES.labels(table.game.name).inc(len(table.new_moves))
        report = await self._report(table_id) if ends else table.report
        table = replace(table, id=table_id, version=table.version + 1, report=report)
        text = report.model_dump_json() if report else None
        self._shelf.keep(replace(commit.row, id=table_id, version=table.version, report=text), table)
        return table

    async def _report(self, table_id: int) -> Report | None:
        """The change is saved by now, so a failure here must not look like a refusal."""
        with suppress(DatabaseDown):
            row = await self.store.get(table_id)
            return Report.model_validate_json(row.report) if row and row.report else None
        return None
