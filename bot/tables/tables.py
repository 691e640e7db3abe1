"""Finding, loading and saving tables. Every table that it gives out has its clocks allowed for downtime."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from pydantic import BaseModel

from bot.rankings.report import Report
from bot.runtime.pauses import with_pauses
from bot.store.database import DatabaseDown
from bot.store.shards import Shards
from bot.store.tables import HANDED_OVER, Commit, ExtraWrite, TableRow, TableStore
from bot.tables import clocks, saving
from bot.tables.cache import TableCache
from bot.tables.saving import UnreadableTable
from bot.tables.table import Refusal, Status, Table
from bot.tables.uptime import Uptime
from bot.tables.venues import channel_claim
from engine.core.contract import AnyGame
from engine.core.frozen import replace


class NoSuchTable(Refusal):
    """It expired unstarted, was deleted with its player's or its server's data, or was lost in a restore."""

    def __init__(self) -> None:
        super().__init__("That table no longer exists. Start a new one with `/play`.")


class Tables:
    def __init__(
        self, store: TableStore, games: Mapping[str, AnyGame], uptime: Uptime, shards: Shards
    ) -> None:
        self._store = store
        self._games = games
        self._uptime = uptime
        self._shards = shards
        self._cache = TableCache()

    async def get(self, table_id: int) -> Table:
        row = await self._store.get(table_id)
        if row is None:
            raise NoSuchTable
        return await self.read(row)

    async def read(self, row: TableRow) -> Table:
        table = self._cache.table_of(row)
        if table is None:
            game, setup = saving.read_setup(row, self._games)
            options = await self._content(row, game.options_type, setup.bookkeeping.options_hash)
            content_hash = setup.bookkeeping.content_hash
            content = await self._content(row, game.content_type, content_hash) if content_hash else None
            table = saving.from_row(row, game, setup, options, content)
            self._cache.keep(row, table)
        return self._excused(table)

    async def read_without_game(self, row: TableRow) -> Table:
        """Its seats, options and clocks, for a list. It has no match, so it must never be saved."""
        game, setup = saving.read_setup(row, self._games)
        options = await self._content(row, game.options_type, setup.bookkeeping.options_hash)
        return self._excused(saving.from_row(replace(row, snapshot=None), game, setup, options, None))

    def is_outdated(self, table: Table) -> bool:
        """Whether this process has seen a later version."""
        return self._cache.newest_version(table.id) > table.version

    async def newest(self, seen: Table) -> Table:
        """The table as this process last saw it, which takes no read unless it has left the cache."""
        if not self.is_outdated(seen):
            return self._excused(replace(seen, new_moves=()) if seen.new_moves else seen)
        known = self._cache.newest(seen.id)
        return self._excused(known) if known else await self.get(seen.id)

    async def in_channel(self, channel_id: int) -> TableRow | None:
        return await self._store.holding(channel_claim(channel_id))

    async def last_in_channel(self, channel_id: int) -> TableRow | None:
        return await self._store.last_played_in(channel_id)

    async def live_with(self, user_id: int) -> list[TableRow]:
        return await self._store.live_with(user_id)

    async def last_game(self, user_id: int, game: str) -> Table | None:
        row = await self._store.last_with(user_id, game)
        with suppress(UnreadableTable):
            return await self.read(row) if row else None
        return None

    async def last_private_runs(self, guild_id: int, user_id: int, game: str, most: int) -> list[Table]:
        """Oldest first."""
        runs = []
        for row in await self._store.last_private(guild_id, user_id, game, most):
            with suppress(UnreadableTable):
                runs.append(await self.read(row))
        return runs

    async def save(
        self, before: Table | None, table: Table, now: float, also: Sequence[ExtraWrite] = ()
    ) -> Table:
        """It also marks that messages are owed. Raises `VersionConflict` or `ClaimTaken`."""
        due_at = now if self._shards.cover(table.guild_id) else HANDED_OVER
        wound = clocks.wind(self._excused(table), now)
        commit, table = await with_pauses(saving.to_commit, before, wound, now, due_at)
        table_id = await self._store.commit(replace(commit, also=also) if also else commit)
        table = replace(table, id=table_id, version=table.version + 1)
        report = table.report.model_dump_json() if table.report else None
        row = replace(commit.row, id=table_id, version=table.version, report=report)
        self._cache.keep(row, replace(table, new_moves=()))
        return (
            await self._with_report(table)
            if also and table.status is Status.OVER and table.guild_id is not None
            else table
        )

    async def close_unreadable(self, row: TableRow) -> None:
        """It gives up its channel, and is otherwise kept as it is."""
        await self._store.commit(Commit(replace(row, claim=None, status=Status.OVER, due_at=None)))

    async def _with_report(self, table: Table) -> Table:
        """What its result did to its players' ratings. It is saved by now, so this must not fail."""
        with suppress(DatabaseDown):
            if (row := await self._store.get(table.id)) and row.report:
                return replace(table, report=Report.model_validate_json(row.report))
        return table

    async def _content(self, row: TableRow, kind: type[BaseModel], content_hash: str) -> BaseModel:
        content = self._cache.content(kind, content_hash)
        if content is None:
            text = await self._store.content(content_hash)
            content = saving.read_content(row, kind, text)
            self._cache.keep_content(content, content_hash, len(text or ""))
        return content

    def _excused(self, table: Table) -> Table:
        downtime = self._uptime.downtime(table.guild_id)
        if downtime <= table.timing.downtime:
            return table
        return clocks.excuse(table, downtime, self._uptime.back_at(table.guild_id))
