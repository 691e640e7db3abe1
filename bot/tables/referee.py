"""The one path of every change: lock the table, load it, apply the change, let computers reply, commit."""

import asyncio
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace

from bot.store.tables import ClaimTaken, Commit, TableRow, TableStore, VersionConflict
from bot.tables import lobby, turns
from bot.tables.locks import TableLocks
from bot.tables.saving import UnreadableTable, from_row, to_commit
from bot.tables.table import Awaited, Closure, Refusal, Status, Table, channel_claim
from engine.core.contract import AnyGame
from engine.core.records import Entry, Record, make_record

_ATTEMPTS = 5


class Referee:
    def __init__(self, store: TableStore, games: Mapping[str, AnyGame], clock: Callable[[], float]) -> None:
        self.store = store
        self.clock = clock
        self._games = games
        self._locks = TableLocks()

    async def open(self, table: Table) -> Table:
        """Store a new table. If its channel is taken, it comes back as `Status.OFFERED`."""
        try:
            return await self._commit(None, lobby.move_to(table, min(table.people), table.channel_id))
        except ClaimTaken:
            return await self._commit(None, replace(table, status=Status.OFFERED))

    async def change(self, table_id: int, edit: Callable[[Table], Table]) -> Table:
        """`edit` must be pure: it runs again if another process wrote first."""
        async with self._locks.of(table_id):
            for _ in range(_ATTEMPTS):
                before = await self.load(table_id)
                with suppress(VersionConflict):
                    return await self._commit(before, edit(before))
        raise Refusal("The table is very busy, and your action was not taken. Try again.")

    async def close(self, table_id: int, closure: Closure) -> None:
        """End a table with no result. One that will not load gives up its channel, and is kept as it is."""
        try:
            await self.change(table_id, lambda table: turns.close(table, closure))
        except UnreadableTable as error:
            await self.store.commit(Commit(replace(error.row, claim=None, status=Status.OVER, due_at=None)))

    async def load(self, table_id: int) -> Table:
        row = await self.store.get(table_id)
        if row is None:
            raise Refusal("That table no longer exists. Start a new one with `/play`.")
        return self.read(row)

    def read(self, row: TableRow) -> Table:
        return from_row(row, self._games)

    async def in_channel(self, channel_id: int) -> TableRow | None:
        return await self.store.holding(channel_claim(channel_id))

    async def learned_by(self, user_id: int, game: str) -> frozenset[str]:
        row = await self.store.last_with(user_id, game)
        with suppress(UnreadableTable):
            return self.read(row).learned if row else frozenset()
        return frozenset()

    async def record(self, table: Table) -> Record:
        """A record holds the seed and every secret, so it is sealed until the game ends."""
        if table.status is not Status.OVER:
            raise Refusal("The record is sealed until the game ends.")
        log = [Entry.model_validate_json(entry) for entry in await self.store.log(table.id)]
        return make_record(table.require_match(), table.options, len(table.players), log, table.rules_version)

    async def _commit(self, before: Table | None, table: Table) -> Table:
        while computer := turns.computer_to_move(table):
            table = turns.act(table, computer[0], table.require_match().think(*computer))
            await asyncio.sleep(0)  # A long run of computer moves must not hold up other tables.
        now = self.clock()
        table = _note_who_is_awaited(table, now)
        table_id = await self.store.commit(to_commit(before, table, now))
        return replace(table, id=table_id, version=table.version + 1)


def _note_who_is_awaited(table: Table, now: float) -> Table:
    waiting = table.match.waiting_on if table.match and table.status is Status.PLAYING else {}
    awaited = {seat: Awaited(prompt=prompt, since=now) for seat, prompt in waiting.items()}
    still = {seat: wait for seat, wait in table.awaited.items() if waiting.get(seat) == wait.prompt}
    return replace(table, awaited=awaited | still)
