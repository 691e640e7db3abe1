"""How long each shard has been unable to take actions in all, so that no clock counts that time.

A shard is down while its process is, while it is cut off from the gateway, and while the database is. A crash
leaves no note of when it came, so the bot notes now and then that it is alive. Whatever follows the last note
counts as downtime, which errs on the players' side.

A jump of the host's clock is no time that anyone had to play in, so it counts too.

A server's downtime is the sum over every shard that it has ever been on, so the number of shards can change.
"""

import time
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from math import inf

from pydantic import ValidationError

from bot.runtime.timers import Timers
from bot.store.database import Database, DatabaseDown
from bot.store.notes import read_notes, write_notes
from bot.store.shards import Shards, shard_of
from engine.core.model import Model

_NOTE = "uptime"
_BUSY_BEAT = 5.0
"""While tables are being played, the notes ride along with them and no timer rings."""
_SHORTEST_BEAT = 15.0
_BEATS_TO_A_DEADLINE = 10
"""So a crash gives a player at most a tenth more time, and a quiet bot hardly writes."""
_FROZEN = 5.0
"""A timer that rings this late means that the whole process stood still."""
_JUMP = 2.0
"""When the clock gains or loses this much against the machine's steady timer, it has been set."""


class _Pulse(Model):
    alive_at: float
    downtime: float
    shard: int = 0
    of: int = 1


class Uptime:
    def __init__(
        self,
        database: Database,
        clock: Callable[[], float],
        shards: Shards,
        steady: Callable[[], float] | None = None,
    ) -> None:
        self.watchers: list[Callable[[], None]] = []
        """Called when the clock has jumped."""
        self.started_earlier_than_it_stopped = False
        self._steady = steady or (lambda: time.monotonic())
        self._clock_offset: float | None = None
        self._database = database
        self._clock = clock
        self._shards = shards
        self._timers = Timers(clock)
        self._totals: dict[int, dict[int, float]] = defaultdict(dict)
        """By the number of shards, and the shard."""
        self._offline: set[int] = set()
        self._paused_at: dict[int, float] = {}
        self._resumed_at: dict[int, float] = {}
        self._stopping = False
        self._deadlines: dict[int, float] = {}
        self._last_beat, self._next_beat = -inf, inf

    def downtime(self, guild_id: int | None) -> float:
        past = sum(totals.get(shard_of(guild_id, count), 0) for count, totals in self._totals.items())
        return past + self._pause_so_far(self._shards.of(guild_id))

    def back_at(self, guild_id: int | None) -> float:
        """When its latest downtime ended. That is not known of another process's shard."""
        return (
            self._clock()
            if self.is_paused(guild_id)
            else self._resumed_at.get(self._shards.of(guild_id), inf)
        )

    def is_paused(self, guild_id: int | None) -> bool:
        return self._shards.of(guild_id) in self._paused_at

    @property
    def offline(self) -> list[int]:
        return sorted(self._offline)

    async def start(self) -> None:
        """Every shard is offline until it is said to have connected."""
        pulses, now, count = await self.listen(), self._clock(), self._shards.total
        for shard in self._shards.own:
            own = next((pulse for pulse in pulses if (pulse.shard, pulse.of) == (shard, count)), None)
            last = max((pulse.alive_at for pulse in pulses if pulse is own or pulse.of != count), default=now)
            self._totals[count][shard] = (own.downtime if own else 0) + max(0, now - last)
            self.started_earlier_than_it_stopped |= last > now + _JUMP
        self._clock_offset = self._clock() - self._steady()
        self._offline = set(self._shards.own)
        self._database.watchers.append(self._take_note)
        self._take_note()
        await self._beat()

    async def listen(self) -> list[_Pulse]:
        """Learn the downtime of other processes' shards, and of shards that are no more."""
        pulses = []
        for text in (await read_notes(self._database, _NOTE)).values():
            with suppress(ValidationError):
                pulses.append(_Pulse.model_validate_json(text))
        for pulse in pulses:
            if pulse.of != self._shards.total or pulse.shard not in self._shards.own:
                self._totals[pulse.of][pulse.shard] = pulse.downtime
        return pulses

    def pause_for_good(self) -> None:
        """The process is stopping, and takes no more actions."""
        self._stopping = True
        self._take_note()

    async def stop(self) -> None:
        await self._timers.stop()
        if self._last_beat > -inf:
            await self._beat()
            self._last_beat = -inf

    def set_online(self, shard: int, *, online: bool) -> None:
        (self._offline.discard if online else self._offline.add)(shard)
        self._take_note()

    async def watch(self, table_id: int, deadline: float | None) -> None:
        """Beat often enough for the next time that matters to a table."""
        self._deadlines[table_id] = deadline or 0
        if self._clock() - self._last_beat >= _BUSY_BEAT:
            await self._beat()
        if deadline:
            self._beat_by(
                self._last_beat + max(_SHORTEST_BEAT, (deadline - self._clock()) / _BEATS_TO_A_DEADLINE)
            )

    def allow_for_a_jump(self) -> None:
        """Call it before anything that may look at a deadline."""
        if self._clock_offset is None:
            return
        offset = self._clock() - self._steady()
        jump, self._clock_offset = offset - self._clock_offset, offset
        if abs(jump) < _JUMP:
            return
        for shard in self._shards.own:
            self._totals[self._shards.total][shard] += max(0, jump)
            self._resumed_at[shard] = self._clock()
        self._paused_at = {shard: at + jump for shard, at in self._paused_at.items()}
        self._deadlines = {table_id: at + jump for table_id, at in self._deadlines.items()}
        self._last_beat, self._next_beat = self._last_beat + jump, self._next_beat + jump
        for watcher in self.watchers:
            watcher()

    def _pause_so_far(self, shard: int) -> float:
        return max(0, self._clock() - self._paused_at[shard]) if shard in self._paused_at else 0

    def _take_note(self) -> None:
        """Begin or end each shard's pause."""
        for shard in self._shards.own:
            if self._database.trouble or self._stopping or shard in self._offline:
                self._paused_at.setdefault(shard, self._clock())
            elif shard in self._paused_at:
                self._totals[self._shards.total][shard] += self._pause_so_far(shard)
                del self._paused_at[shard]
                self._resumed_at[shard] = self._clock()

    def _beat_by(self, at: float) -> None:
        if at < self._next_beat:
            self._next_beat = at
            self._timers.set(0, at, self._ring)

    async def _ring(self) -> None:
        self.allow_for_a_jump()
        now = self._clock()
        if now > self._next_beat + _FROZEN:
            for shard in self._shards.own:
                self._paused_at[shard] = min(self._last_beat, self._paused_at.get(shard, inf))
            self._take_note()
        await self._beat()

    async def _beat(self) -> None:
        now, count = self._clock(), self._shards.total
        self._last_beat, self._next_beat = now, inf
        self._timers.cancel(0)
        self._deadlines = {table_id: at for table_id, at in self._deadlines.items() if at > now}
        if self._deadlines:
            self._beat_by(
                now + max(_SHORTEST_BEAT, (min(self._deadlines.values()) - now) / _BEATS_TO_A_DEADLINE)
            )
        notes = {}
        for shard in self._shards.own:
            downtime = self._totals[count].get(shard, 0) + self._pause_so_far(shard)
            pulse = _Pulse(alive_at=now, downtime=downtime, shard=shard, of=count)
            notes[_NOTE if count == 1 else f"{_NOTE}:{shard}/{count}"] = pulse.model_dump_json(
                exclude_defaults=True
            )
        with suppress(DatabaseDown):
            await write_notes(self._database, notes)
