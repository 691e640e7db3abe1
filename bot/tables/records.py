"""The records of finished games. Their cost grows with a game's length, so workers put them together."""

import lzma
from collections.abc import Callable, Sequence
from typing import Any

from cachetools import LRUCache

from bot.runtime.pauses import with_pauses
from bot.runtime.workers import Workers
from bot.store.tables import TableStore
from bot.tables.table import Refusal, Status, Table
from engine.core.contract import BaseEvent
from engine.core.frozen import replace
from engine.core.playback import Moment, Replay
from engine.core.record_jobs import chapters, try_film, try_step, with_log
from engine.core.records import Entry, events_adapter, make_record

_DAILY_IS_SEALED = "A daily's record is sealed until its day ends"
_HOLDS_SECRETS = (
    "This game's record is not given out, because it holds something that its game master prepared "
    "and the game never revealed. **Step through** still shows all that happened."
)


class Records:
    def __init__(
        self, store: TableStore, workers: Workers, film_workers: Workers, clock: Callable[[], float]
    ) -> None:
        """A film takes seconds to draw, so films queue apart."""
        self._store = store
        self._workers = workers
        self._film_workers = film_workers
        self._clock = clock
        self._chapters: LRUCache[int, dict[int, str] | None] = LRUCache(100)

    async def text(self, table: Table) -> str:
        """As JSON, for a person to keep."""
        if table.status is Status.OVER and table.keeps_secrets:
            raise Refusal(_HOLDS_SECRETS)
        return await self._whole(table)

    async def _whole(self, table: Table) -> str:
        self._require_unsealed(table)
        start = await with_pauses(
            make_record,
            table.require_match(),
            table.options,
            len(table.players),
            table.bookkeeping.rules_version,
        )
        return await self._workers.run(with_log, start.model_dump_json(), await self._store.log(table.id))

    async def compressed(self, record: bytes) -> bytes:
        return await self._film_workers.run(lzma.compress, record)

    async def step(self, table: Table, step: int) -> Replay | None:
        """The game after that many actions. None if it no longer plays out as it did."""
        played = await self._workers.run(try_step, type(table.game), await self._whole(table), step)
        return played and played._replace(match=replace(played.match, game=table.game))

    async def chapters(self, table: Table, name: Callable[[Any], str]) -> dict[int, str] | None:
        """By the step at which each begins, or None if the game no longer plays out as it did.

        They are kept, because each press of Next shows them again.
        """
        if table.id in self._chapters:
            return self._chapters[table.id]
        found = await self._workers.run(chapters, type(table.game), await self._whole(table), name)
        self._chapters[table.id] = found
        return found

    async def stored_events(self, table: Table, steps: range) -> list[BaseEvent]:
        """What those steps caused when they were played. This needs no rules."""
        self._require_unsealed(table)
        entries = map(Entry.model_validate_json, (await self._store.log(table.id))[steps.start : steps.stop])
        return events_adapter(table.game).validate_python([each for e in entries for each in e.events])

    async def film(self, table: Table, draw: Callable[[Sequence[Moment[Any]]], bytes | None]) -> bytes | None:
        return await self._film_workers.run(try_film, type(table.game), await self._whole(table), draw)

    def _require_unsealed(self, table: Table) -> None:
        """A record holds the seed and every secret."""
        if table.status is not Status.OVER:
            raise Refusal("The record is sealed until the game ends.")
        if table.is_sealed(self._clock()):
            whose = (
                "A contest's record is sealed until its closing time" if table.fixture else _DAILY_IS_SEALED
            )
            raise Refusal(f"{whose}, <t:{table.venue.ends_at:.0f}:R>.")
