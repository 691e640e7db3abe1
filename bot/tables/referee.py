"""The only place where a table changes: lock, load, apply the request, play on, and commit."""

import asyncio
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from typing import Protocol

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import metrics
from bot.runtime.locks import Locks
from bot.runtime.pauses import with_pauses
from bot.store.tables import ExtraWrite, VersionConflict
from bot.tables import clocks, fixtures, standing_orders, turns
from bot.tables.attaching import Attacher, with_attachments
from bot.tables.computers import Computers
from bot.tables.repeat_limits import RepeatLimits
from bot.tables.requests import Request
from bot.tables.requests.time import TimeRanOut
from bot.tables.supplements import SupplementCheck
from bot.tables.table import Refusal, Status, Table
from bot.tables.tables import Tables
from engine.core.frozen import replace

_ATTEMPTS = 5


class EndingListener(Protocol):
    async def table_ended(self, connection: AsyncConnection, table: Table, now: float) -> None:
        """Called inside the transaction that ends the table, so that what it writes happens exactly once."""


class Referee:
    def __init__(
        self,
        tables: Tables,
        computers: Computers,
        repeat_limits: RepeatLimits,
        supplements: SupplementCheck,
        listeners: Sequence[EndingListener],
        clock: Callable[[], float],
        attacher: Attacher | None = None,
    ) -> None:
        self._tables = tables
        self._computers = computers
        self._repeat_limits = repeat_limits
        self._supplements = supplements
        self._listeners = listeners
        self._clock = clock
        self._attacher = attacher
        self._table_locks = Locks()
        self._guild_locks = Locks()

    async def submit(self, seen: Table, request: Request) -> Table:
        """The table as it was committed, with the moves that this made. `seen` is any version of it."""
        async with self._table_locks.of(seen.id):
            before = await self._tables.newest(seen)
            for _ in range(_ATTEMPTS):
                now = self._clock()
                change = TimeRanOut() if clocks.venue_has_closed(before, now) else request
                table = await with_pauses(change.apply, before, now)
                if table is before:
                    return before
                with suppress(VersionConflict):
                    return await self._commit(before, await self._play_on(before, table))
                before = await self._tables.get(seen.id)  # Another process wrote first.
        raise Refusal("The table is very busy, and your action was not taken. Try again.")

    async def create(self, table: Table, *also: ExtraWrite) -> Table:
        """Store a new table, as a lobby or already started. Raises `ClaimTaken` if its venue is in use."""
        return await self._commit(None, await self._play_on(None, table), also)

    async def _play_on(self, before: Table | None, table: Table) -> Table:
        """Until a person is needed. It is all one commit, so no restart finds a computer in mid-thought."""
        if self._attacher:
            table = await with_attachments(self._attacher, before, table)
        while not table.timing.recess:
            moves = len(table.new_moves)
            table = await with_pauses(standing_orders.follow, table)
            if len(table.new_moves) == moves:
                computer = turns.computer_to_move(table) or standing_orders.left_to_computer(table)
                if computer is None:
                    break
                table = await self._computers.move(table, *computer, self._clock())
            await asyncio.sleep(0)  # A long run of moves must not hold up other tables.
        return await self._computers.think_ahead(table)

    async def _commit(self, before: Table | None, table: Table, also: Sequence[ExtraWrite] = ()) -> Table:
        if before and before.match and len(table.players) > len(before.players):
            await self._supplements.require_allowed(before, table)
        if (before and before.match) or table.guild_id is None:
            return await self._save(before, table, also)
        await self._supplements.require_allowed(before, table)
        # One at a time, or games that start together would each miss the others.
        async with self._guild_locks.of(table.guild_id):
            return await self._save(before, await self._repeat_limits.judge(table, self._clock()), also)

    async def _save(self, before: Table | None, table: Table, also: Sequence[ExtraWrite]) -> Table:
        now = self._clock()
        table = fixtures.count_time(before, table, now)
        if table.status is Status.OVER and not (before and before.status is Status.OVER):
            also = [*also, partial(self._announce_ending, table, now)]
        saved = await self._tables.save(before, table, now, also)
        metrics.MOVES.labels(table.game.name).inc(len(table.new_moves))
        return saved

    async def _announce_ending(
        self, table: Table, now: float, connection: AsyncConnection, table_id: int
    ) -> None:
        for listener in self._listeners:
            await listener.table_ended(connection, replace(table, id=table_id), now)
