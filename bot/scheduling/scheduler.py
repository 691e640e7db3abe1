"""When the courier visits a table unasked: at its next change, to retry, and when something has recovered."""

from collections.abc import Callable, Coroutine
from contextlib import suppress
from functools import partial
from typing import Any

from bot.store.database import DatabaseDown
from bot.runtime.timers import Timers
from bot.tables.referee import Referee

RETRY_DELAYS = (10.0, 30.0, 120.0, 600.0)
_POLL = 0.5
"""How often a process looks for tables that another has changed."""
_WHILE_PAUSED = 10.0
"""A paused clock's deadline keeps moving, and would otherwise be chased without rest."""
_AFTER_RECOVERY = 2.0
"""Time for the action that found the database back to give its own answer."""
_PROBE = 10.0
_RECOVERY, _RELAY, _JUMP = range(3)


class Rounds:
    def __init__(self, referee: Referee, visit: Callable[[int, int], Coroutine[Any, Any, None]]) -> None:
        """`visit` takes a table's id, and the number of failed attempts so far."""
        self.unsure: set[int] = set()
        """The tables whose last delivery may have been cut short."""
        self._referee = referee
        self._visit = visit
        self._tables = Timers(referee.clock)
        self._chores = Timers(referee.clock)
        referee.uptime.on_jump = lambda: self._chores.set(_JUMP, 0, self._visit_all)

    async def start(self) -> None:
        self._referee.store.database.watchers.append(self._database_changed)
        await self._sweep()
        if self._referee.shards.are_shared:
            await self._relay()

    async def stop(self) -> None:
        await self._chores.stop()
        await self._tables.stop()

    def wake(self, table_id: int, at: float = 0, attempt: int = 0) -> None:
        self._tables.set(table_id, at, partial(self._visit, table_id, attempt))

    def cancel(self, table_id: int) -> None:
        self._tables.cancel(table_id)

    def follow_up(
        self, table_id: int, due_at: float | None, attempt: int, wait: float | None, *, paused: bool = False
    ) -> None:
        """After a visit. `wait` is None if nothing is left to retry."""
        now = self._referee.clock()
        (self.unsure.discard if wait is None else self.unsure.add)(table_id)
        if due_at is not None and paused:
            due_at = max(due_at, now + _WHILE_PAUSED)
        if table_id in self._tables:
            return
        if wait is not None and attempt < len(RETRY_DELAYS):
            retry_at = now + max(wait, RETRY_DELAYS[attempt])
            self.wake(table_id, min(retry_at, due_at or retry_at), attempt + 1)
        elif due_at is not None:
            self.wake(table_id, due_at)

    def _database_changed(self) -> None:
        if self._referee.store.database.trouble:
            self._chores.set(_RECOVERY, self._referee.clock() + _PROBE, self._probe)
        else:
            self._chores.set(_RECOVERY, self._referee.clock() + _AFTER_RECOVERY, self._sweep_again)

    async def _probe(self) -> None:
        try:
            await self._referee.store.probe()
        except DatabaseDown:
            self._database_changed()

    async def _sweep(self) -> None:
        now = self._referee.clock()
        for table_id, due_at in (await self._referee.store.due(self._referee.shards)).items():
            if due_at <= now:
                self.unsure.add(table_id)
            if table_id not in self._tables or due_at <= now:
                self.wake(table_id, due_at)
            await self._referee.uptime.watch(table_id, due_at)

    async def _visit_all(self) -> None:
        """After the host's clock has jumped, the times that are stored and shown are all out."""
        with suppress(DatabaseDown):
            for table_id in await self._referee.store.due(self._referee.shards):
                self.wake(table_id)

    async def _sweep_again(self) -> None:
        with suppress(DatabaseDown):  # It has gone again, and will call when it is back.
            await self._sweep()

    async def _relay(self) -> None:
        referee = self._referee
        try:
            with suppress(DatabaseDown):
                await referee.uptime.listen()
                for table_id in await referee.store.take_over(referee.shards, referee.clock()):
                    self.wake(table_id)
        finally:
            self._chores.set(_RELAY, referee.clock() + _POLL, self._relay)
