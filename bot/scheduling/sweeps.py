"""Finding the tables that the scheduler must visit: at start-up, after trouble, and from other processes."""

from collections.abc import Callable
from contextlib import suppress

from bot.delivery.delivery import Delivery
from bot.runtime.timers import Timers
from bot.scheduling.scheduler import Scheduler
from bot.store.database import Database, DatabaseDown
from bot.store.shards import Shards
from bot.store.tables import TableStore
from bot.tables.uptime import Uptime

_POLL = 0.5
"""How often a process looks for tables that another has changed."""
_AFTER_RECOVERY = 2.0
"""Time for the action that found the database back to give its own answer."""
_PROBE = 10.0
_RECOVERY, _HANDOVER, _JUMP = range(3)


class Sweeps:
    def __init__(
        self,
        database: Database,
        store: TableStore,
        scheduler: Scheduler,
        delivery: Delivery,
        uptime: Uptime,
        shards: Shards,
        clock: Callable[[], float],
    ) -> None:
        self._database = database
        self._store = store
        self._scheduler = scheduler
        self._delivery = delivery
        self._uptime = uptime
        self._shards = shards
        self._clock = clock
        self._timers = Timers(clock)

    async def start(self) -> None:
        self._database.watchers.append(self._database_changed)
        self._uptime.watchers.append(lambda: self._timers.set(_JUMP, 0, self._wake_all))
        await self._schedule_all()
        if self._uptime.started_earlier_than_it_stopped:
            await self._wake_all()
        if self._shards.are_shared:
            await self._take_over()

    async def stop(self) -> None:
        await self._timers.stop()

    async def _schedule_all(self) -> None:
        now = self._clock()
        for table_id, due_at in (await self._store.due(self._shards)).items():
            if due_at <= now:
                self._delivery.doubt(table_id)
            self._scheduler.visit_at(table_id, due_at)
            await self._uptime.watch(table_id, due_at)

    async def _wake_all(self) -> None:
        """After the host's clock has jumped, the times that are stored and shown are all out."""
        with suppress(DatabaseDown):
            for table_id in await self._store.due(self._shards):
                self._scheduler.wake(table_id)

    def _database_changed(self) -> None:
        if self._database.trouble:
            self._timers.set(_RECOVERY, self._clock() + _PROBE, self._probe)
        else:
            self._timers.set(_RECOVERY, self._clock() + _AFTER_RECOVERY, self._recover)

    async def _probe(self) -> None:
        try:
            await self._store.probe()
        except DatabaseDown:
            self._database_changed()

    async def _recover(self) -> None:
        with suppress(DatabaseDown):  # It has gone again, and will call when it is back.
            await self._schedule_all()

    async def _take_over(self) -> None:
        try:
            with suppress(DatabaseDown):
                await self._uptime.listen()
                for table_id in await self._store.take_over(self._shards, self._clock()):
                    self._delivery.doubt(
                        table_id
                    )  # The other process's answer has edited one of its messages.
                    self._scheduler.wake(table_id)
        finally:
            self._timers.set(_HANDOVER, self._clock() + _POLL, self._take_over)
