"""How long the bot has been down in all, so that no clock counts that time.

A crash leaves no note of when it came, so the bot notes now and then that it is alive. Whatever follows
the last note counts as downtime, which errs on the players' side.
"""

import logging
from collections.abc import Callable
from contextlib import suppress
from math import inf

from pydantic import ValidationError

from bot.store.database import Database
from bot.store.notes import read_note, write_note
from bot.tables.alarms import Alarms
from engine.core.model import Model

log = logging.getLogger(__name__)

_NOTE = "uptime"
_BUSY_BEAT = 5.0
"""While tables are being played, the notes ride along with them and no timer rings."""
_SHORTEST_BEAT = 15.0
_BEATS_TO_A_DEADLINE = 10
"""So a crash gives a player at most a tenth more time, and a quiet bot hardly writes."""


class _Pulse(Model):
    alive_at: float
    downtime: float


class Uptime:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self.downtime = 0.0
        self._database = database
        self._clock = clock
        self._alarms = Alarms(clock)
        self._deadlines: dict[int, float] = {}
        self._last_beat, self._next_beat = -inf, inf

    async def start(self) -> None:
        with suppress(ValidationError):  # There is no note before the first start.
            pulse = _Pulse.model_validate_json(await read_note(self._database, _NOTE) or "")
            self.downtime = pulse.downtime + max(0, self._clock() - pulse.alive_at)
        await self._beat()

    async def stop(self) -> None:
        await self._alarms.stop()
        if self._last_beat > -inf:
            await self._beat()

    async def watch(self, table_id: int, deadline: float | None) -> None:
        """Beat often enough for the next time that matters to a table."""
        self._deadlines[table_id] = deadline or 0
        if self._clock() - self._last_beat >= _BUSY_BEAT:
            await self._beat()
        if deadline:
            self._beat_before(deadline)

    def _beat_before(self, deadline: float) -> None:
        at = self._last_beat + max(_SHORTEST_BEAT, (deadline - self._clock()) / _BEATS_TO_A_DEADLINE)
        if at < self._next_beat:
            self._next_beat = at
            self._alarms.set(0, at, self._beat)

    async def _beat(self) -> None:
        now = self._clock()
        self._last_beat, self._next_beat = now, inf
        self._alarms.cancel(0)
        self._deadlines = {table_id: at for table_id, at in self._deadlines.items() if at > now}
        if self._deadlines:
            self._beat_before(min(self._deadlines.values()))
        try:
            await write_note(
                self._database, _NOTE, _Pulse(alive_at=now, downtime=self.downtime).model_dump_json()
            )
        except Exception:
            log.exception("Could not note that the bot is alive")
