"""The records of finished games."""

from collections.abc import Callable

from bot.store.tables import TableStore
from bot.tables.table import Refusal, Status, Table
from engine.core.records import Entry, Record, make_record


class Records:
    def __init__(self, store: TableStore, clock: Callable[[], float]) -> None:
        self._store = store
        self._clock = clock

    async def log(self, table: Table) -> list[str]:
        """Each move as an `Entry` in JSON. The log holds every secret, so it is sealed until the game ends."""
        if table.status is not Status.OVER:
            raise Refusal("The record is sealed until the game ends.")
        if table.is_sealed(self._clock()):
            raise Refusal(f"A daily's record is sealed until its day ends, <t:{table.venue.ends_at:.0f}:R>.")
        return await self._store.log(table.id)

    async def of(self, table: Table) -> Record:
        log = [Entry.model_validate_json(entry) for entry in await self.log(table)]
        rules_version = table.bookkeeping.rules_version
        return make_record(table.require_match(), table.options, len(table.players), log, rules_version)
