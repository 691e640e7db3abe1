"""Visits each table when its time comes: at a ping, at a deadline, and to try a failed delivery again.

It is the only thing that runs a clock, and it does so by submitting requests like anyone else. A table is
visited only by the process that has its shard, so each clock fires once.
"""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from bot.delivery.blocked_channels import BlockedChannels
from bot.delivery.delivery import Delivered, Delivery, Shown
from bot.delivery.plan import BOARD, DM, next_change
from bot.runtime.timers import Timers
from bot.store import preferences
from bot.store.database import Database, DatabaseDown
from bot.store.shards import Shards
from bot.store.tables import HANDED_OVER, TableStore
from bot.tables import clocks
from bot.tables.referee import Referee
from bot.tables.requests.play import ChooseNotifications
from bot.tables.requests.time import NoteChannel, TimeRanOut
from bot.tables.saving import UnreadableTable
from bot.tables.table import Notify, Status, Table
from bot.tables.tables import NoSuchTable, Tables
from bot.tables.timing import Clock, PauseCause
from bot.tables.uptime import Uptime

log = logging.getLogger(__name__)

RETRY_DELAYS = (10.0, 30.0, 120.0, 600.0)
_WHILE_DOWN = 10.0
"""While a shard is down its deadlines keep moving, and would otherwise be chased without rest."""
_MAY_PASS = (PauseCause.OUTAGE, PauseCause.NO_ACCESS)


class Scheduler:
    def __init__(
        self,
        database: Database,
        store: TableStore,
        tables: Tables,
        referee: Referee,
        delivery: Delivery,
        blocked: BlockedChannels,
        uptime: Uptime,
        shards: Shards,
        clock: Callable[[], float],
    ) -> None:
        self._database = database
        self._store = store
        self._tables = tables
        self._referee = referee
        self._delivery = delivery
        self._blocked = blocked
        self._uptime = uptime
        self._shards = shards
        self._clock = clock
        self._timers = Timers(clock)
        self._woken: set[int] = set()
        """The tables that are about to be visited, whatever a delivery in hand finds."""

    async def deliver(self, committed: Table, shown: Shown | None = None) -> None:
        """Send what a commit owes, and see to the table's next visit. It never raises."""
        with self._failures_noted(committed.id, attempt=0):
            if not self._database.trouble:  # What was sent could not be remembered.
                await self._follow_up(await self._delivery.deliver(committed, shown), attempt=0)
                if committed.pause_cause in _MAY_PASS:  # Someone is playing, so the trouble may be over.
                    self.wake(committed.id)

    def wake(self, table_id: int) -> None:
        """Visit the table at once."""
        self._woken.add(table_id)
        self._timers.set(table_id, 0, self._visit, table_id, 0)

    def visit_at(self, table_id: int, at: float, attempt: int = 0) -> None:
        if table_id not in self._woken:
            self._timers.set(table_id, at, self._visit, table_id, attempt)

    async def stop(self) -> None:
        await self._timers.stop()

    async def _visit(self, table_id: int, attempt: int) -> None:
        self._woken.discard(table_id)
        with self._failures_noted(table_id, attempt):
            self._uptime.allow_for_a_jump()
            if not self._database.trouble:
                table = await self._tables.get(table_id)
                if self._shards.cover(table.guild_id):
                    table = await self._keep_time(table)
                await self._follow_up(await self._delivery.deliver(table), attempt)

    async def _keep_time(self, table: Table) -> Table:
        is_due = clocks.is_due(table, self._clock())
        if is_due and table.status is Status.OFFERED:  # It was never played, so nothing is kept.
            await self._store.delete(table.id, table.version)
            return await self._tables.get(table.id)
        # No clock starts again, and none runs out, unless the players can be shown the board.
        if clocks.can_pause(table) and (
            is_due or table.pause_cause or self._blocked.is_server_away(table.guild_id)
        ):
            table = await self._check_the_channel(table)
        if clocks.is_due(table, self._clock()) or clocks.needs_winding(table, self._clock()):
            table = await self._referee.submit(table, TimeRanOut())
        return table

    async def _check_the_channel(self, table: Table) -> Table:
        failure = await self._delivery.try_the_board(table)
        return await self._referee.submit(
            table, NoteChannel(table.channel_id, failure.cause if failure else None)
        )

    async def _follow_up(self, delivered: Delivered, attempt: int) -> None:
        table = delivered.table
        if not self._shards.cover(table.guild_id):
            await self._store.set_due(table.id, None, HANDED_OVER)
            return
        if BOARD in delivered.failures:
            table = await self._referee.submit(
                table, NoteChannel(table.channel_id, delivered.failures[BOARD].cause)
            )
        elif clocks.can_pause(table) and any(not slot.startswith(DM) for slot in delivered.failures):
            table = await self._check_the_channel(table)
        for user_id in delivered.closed_dms:
            table = await self._call_in_the_channel(table, user_id)
        if table.version != delivered.table.version and table.pause_cause not in _MAY_PASS:
            self.wake(table.id)  # That change owes messages of its own.
        waits = [
            failure.retry_after for failure in delivered.failures.values() if failure.retry_after is not None
        ]
        retry_after = max(waits, default=0 if table.pause_cause in _MAY_PASS else None)
        now = self._clock()
        due_at = next_change(table, now)
        self._plan_next_visit(table, due_at, attempt, retry_after)
        if delivered.was_answered:
            self._store.set_due_later(table.id, table.version, due_at)
        else:  # When the retries run out, the table stays due: the next restart or action takes it up.
            await self._store.set_due(table.id, table.version, due_at if retry_after is None else now)
        await self._uptime.watch(table.id, due_at)

    async def _call_in_the_channel(self, table: Table, user_id: int) -> Table:
        """For someone whose DMs are closed. It becomes their choice everywhere, so they are told once."""
        present = filter(None, (*table.players, table.lobby.master))
        if (
            not any(p.person == user_id and p.notify is not Notify.CHANNEL for p in present)
            or not table.guild_id
        ):
            return table
        is_news = (await preferences.of(self._database, user_id)).notify != Notify.CHANNEL
        table = await self._referee.submit(table, ChooseNotifications(user_id, Notify.CHANNEL, is_news))
        await preferences.choose(self._database, user_id, notify=Notify.CHANNEL.value)
        return table

    def _plan_next_visit(
        self, table: Table, due_at: float | None, attempt: int, retry_after: float | None
    ) -> None:
        now = self._clock()
        if due_at is not None and self._uptime.is_paused(table.guild_id):
            due_at = max(due_at, now + _WHILE_DOWN)
        # Players who are waiting for their clock to start again are worth trying for without end.
        is_awaited = table.pause_cause in _MAY_PASS and clocks.running(table) is not Clock.NONE
        if retry_after is not None and (attempt < len(RETRY_DELAYS) or is_awaited):
            retry_at = now + max(retry_after, RETRY_DELAYS[min(attempt, len(RETRY_DELAYS) - 1)])
            self.visit_at(table.id, min(retry_at, due_at or retry_at), attempt + 1)
        elif due_at is not None:
            self.visit_at(table.id, due_at)
        elif table.id not in self._woken:
            self._timers.cancel(table.id)

    @contextmanager
    def _failures_noted(self, table_id: int, attempt: int) -> Iterator[None]:
        try:
            with suppress(NoSuchTable):
                yield
        except UnreadableTable as error:
            log.error("%s", error)
        except DatabaseDown:
            log.warning("Table %d will be delivered when the database is back", table_id)
        except Exception:
            log.exception("Delivery failed at table %d", table_id)
            self._delivery.doubt(table_id)
            if attempt < len(RETRY_DELAYS):
                self.visit_at(table_id, self._clock() + RETRY_DELAYS[attempt], attempt + 1)
