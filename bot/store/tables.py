"""Saving and finding tables."""

import asyncio
import secrets
from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, bindparam, delete, exists, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import contents, schema
from bot.store.batches import Batches
from bot.store.database import Database
from bot.store.shards import WHOLE, Shards
from bot.store.writer import Write, Writer

PRIVATE = 0
"""The channel of a table that has none, and is shown to its one player alone."""
HANDED_OVER = 0.0
"""The `due_at` of a table that was changed by a process other than the one that looks after it."""

_PROBE_BYTES = 16_000
_tables = schema.tables
_BY_IDS = select(_tables).where(_tables.c.id.in_(bindparam("ids", expanding=True)))
_REPORT = update(_tables).where(_tables.c.id == bindparam("table"))
_INSERT = insert(_tables).returning(_tables.c.id)
_UPDATE = (
    update(_tables)
    .where(_tables.c.id == bindparam("loaded_id"), _tables.c.version == bindparam("loaded"))
    .returning(_tables.c.id)
)


ExtraWrite = Callable[[AsyncConnection, int], Awaitable[None]]
"""Something else to write in a table's transaction, given the table's id."""


class ClaimTaken(Exception):
    """Another live table holds the same claim."""


class VersionConflict(Exception):
    """Another process changed the table since it was loaded."""


@dataclass(frozen=True)
class TableRow:
    """Its fields are in the order of the columns."""

    id: int
    version: int
    """The version that was loaded, or 0 for a table that is not stored yet."""
    game: str
    guild_id: int | None
    channel_id: int
    claim: str | None
    status: str
    setup: str
    snapshot: str | None
    updated_at: float
    due_at: float | None
    report: str | None = None


@dataclass(frozen=True)
class Commit:
    """Everything that one change writes, in one transaction."""

    row: TableRow
    people: Mapping[int, str] | None = None
    """The names of those seated, by user id, if they changed."""
    log: Mapping[int, str] = field(default_factory=dict)
    cut_log_to: int | None = None
    contents: Mapping[str, str] | None = None
    """All that the table refers to, as texts by hash, if that changed."""
    also: Sequence[ExtraWrite] = ()
    is_routine: bool = False
    """The table stays where it is, with the same status and people, so its commit can be shared."""


class TableStore:
    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer
        self._reads = Batches(self._get_each)

    async def commit(self, commit: Commit) -> int:
        """Returns the table's id, once the change is on disk."""
        can_share = (
            commit.is_routine and commit.cut_log_to is None and commit.contents is None and not commit.also
        )
        table_id = await (self._commit_with_others if can_share else self._commit_alone)(commit)
        if commit.log:
            self._database.is_back()
        return table_id

    async def probe(self) -> None:
        """Write and take back as much as a move does, to learn whether the database is back."""
        filler = secrets.token_hex(_PROBE_BYTES)
        row = TableRow(-1, 1, "", None, PRIVATE, None, "", "", filler, 0, None)
        async with self._database.transaction() as connection:
            await connection.execute(insert(_tables), vars(row))
            await connection.execute(insert(schema.moves), {"table_id": row.id, "number": 0, "entry": filler})
            await connection.execute(delete(_tables).where(_tables.c.id == row.id))
        self._database.is_back()

    async def get(self, table_id: int) -> TableRow | None:
        return await self._reads.submit(table_id)

    async def holding(self, claim: str) -> TableRow | None:
        return next(iter(await self._find(_tables.c.claim == claim)), None)

    async def last_played_in(self, channel_id: int) -> TableRow | None:
        return await self._newest_played(_tables.c.channel_id == channel_id)

    async def last_with(self, user_id: int, game: str) -> TableRow | None:
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        return await self._newest_played(_tables.c.id.in_(seated) & (_tables.c.game == game))

    async def last_private(self, guild_id: int, user_id: int, game: str, most: int) -> list[TableRow]:
        """Their daily runs, oldest first."""
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        kind = (_tables.c.guild_id == guild_id) & (_tables.c.game == game) & (_tables.c.channel_id == PRIVATE)
        kind &= ~exists().where(schema.tournament_games.c.table_id == _tables.c.id)
        newest = select(_tables.c.id).where(_tables.c.id.in_(seated), kind).order_by(_tables.c.id.desc())
        return await self._find(_tables.c.id.in_(newest.limit(most).correlate(None)))

    async def live_with(self, user_id: int) -> list[TableRow]:
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        return await self._find(_tables.c.id.in_(seated) & _tables.c.claim.is_not(None))

    async def live_in(self, guild_id: int) -> list[int]:
        query = select(_tables.c.id).where(_tables.c.guild_id == guild_id, _tables.c.claim.is_not(None))
        return [row.id for row in await self._database.rows(query)]

    async def with_status(self, status: str) -> list[int]:
        query = select(_tables.c.id).where(_tables.c.status == status)
        return [row.id for row in await self._database.rows(query)]

    async def delete(self, table_id: int, version: int) -> None:
        """Does nothing if the table has changed since."""
        async with self._database.transaction() as connection:
            hashes = await contents.of_table(connection, table_id)
            await connection.execute(
                delete(_tables).where(_tables.c.id == table_id, _tables.c.version == version)
            )
            await contents.delete_unused(connection, hashes)

    async def content(self, content_hash: str) -> str | None:
        query = select(schema.contents.c.text).where(schema.contents.c.hash == content_hash)
        return next((row.text for row in await self._database.rows(query)), None)

    async def log(self, table_id: int) -> list[str]:
        moves = schema.moves.c
        query = select(moves.entry).where(moves.table_id == table_id).order_by(moves.number)
        return [row.entry for row in await self._database.rows(query)]

    async def count_live(self, shards: Shards) -> dict[str, int]:
        """By game."""
        live = _tables.c.claim.is_not(None) & shards.cover_column(_tables.c.guild_id)
        query = select(_tables.c.game, func.count()).where(live).group_by(_tables.c.game)
        return dict(map(tuple, await self._database.rows(query)))

    async def due(self, shards: Shards = WHOLE) -> dict[int, float]:
        """A live table with no time is paused, and is looked at now to see whether it still has to be."""
        found: dict[int, float] = {}
        for owed in (_tables.c.due_at >= 0, _tables.c.claim >= ""):  # Ranges, which the indexes can answer.
            query = select(_tables.c.id, _tables.c.due_at).where(
                owed, shards.cover_column(_tables.c.guild_id)
            )
            found |= {row.id: row.due_at or 0 for row in await self._database.rows(query)}
        return found

    async def set_due(self, table_id: int, version: int | None, due_at: float | None) -> None:
        """Does nothing if the table has changed since, because that owes messages of its own."""
        await self._writer.write(Write(table_id, version, {"due_at": due_at}))

    def set_due_later(self, table_id: int, version: int, due_at: float | None) -> None:
        """If that is lost in a crash, the table is still due, and is delivered once more."""
        self._writer.put_off(Write(table_id, version, {"due_at": due_at}))

    async def take_over(self, shards: Shards, now: float) -> list[int]:
        """The tables that other processes have handed to these shards. They stay due until delivered."""
        handed = (_tables.c.due_at == HANDED_OVER) & shards.cover_column(_tables.c.guild_id)
        table_ids = [row.id for row in await self._database.rows(select(_tables.c.id).where(handed))]
        await asyncio.gather(*(self.set_due(table_id, None, now) for table_id in table_ids))
        return table_ids

    async def _commit_alone(self, commit: Commit) -> int:
        async with self._database.transaction(brief=commit.contents is None) as connection:
            table_id = await _write_row(connection, commit.row)
            if commit.people is not None:
                await self._write_people(connection, table_id, commit.row.guild_id, commit.people)
            if commit.cut_log_to is not None:
                undone = (schema.moves.c.table_id == table_id) & (schema.moves.c.number >= commit.cut_log_to)
                await connection.execute(delete(schema.moves).where(undone))
            if commit.log:
                await connection.execute(insert(schema.moves), _entries(table_id, commit))
            if commit.contents is not None:
                await contents.refer(self._database, connection, table_id, commit.contents)
            for write in commit.also:
                await write(connection, table_id)
        return table_id

    async def _commit_with_others(self, commit: Commit) -> int:
        row = commit.row
        columns = {name: getattr(row, name) for name in ("setup", "snapshot", "updated_at", "due_at")}
        write = Write(row.id, row.version, columns | {"version": row.version + 1}, _entries(row.id, commit))
        if not await self._writer.write(write):
            raise VersionConflict
        return row.id

    async def _get_each(self, table_ids: Sequence[int]) -> list[TableRow | None]:
        rows = await self._database.rows(_BY_IDS, {"ids": table_ids}, brief=True)
        found = {row.id: _table_row(row) for row in rows}
        return [found.get(table_id) for table_id in table_ids]

    async def _newest_played(self, condition: ColumnElement[bool]) -> TableRow | None:
        newest = (
            select(func.max(_tables.c.id)).where(condition, _tables.c.snapshot.is_not(None)).correlate(None)
        )
        return next(iter(await self._find(_tables.c.id == newest.scalar_subquery())), None)

    async def _find(self, condition: ColumnElement[bool]) -> list[TableRow]:
        rows = await self._database.rows(select(_tables).where(condition).order_by(_tables.c.id))
        return list(map(_table_row, rows))

    async def _write_people(
        self, connection: AsyncConnection, table_id: int, guild_id: int | None, people: Mapping[int, str]
    ) -> None:
        await connection.execute(delete(schema.seats).where(schema.seats.c.table_id == table_id))
        for user_id, name in sorted(people.items()):  # In one order, so that two tables cannot deadlock.
            await connection.execute(insert(schema.seats).values(table_id=table_id, user_id=user_id))
            if guild_id is not None:
                member = {"guild_id": guild_id, "user_id": user_id, "name": name}
                await connection.execute(self._database.upsert(schema.members, member))


def _table_row(columns: Sequence[Any]) -> TableRow:
    return TableRow(*columns)


def _entries(table_id: int, commit: Commit) -> list[dict[str, object]]:
    return [{"table_id": table_id, "number": number, "entry": entry} for number, entry in commit.log.items()]


async def write_report(connection: AsyncConnection, table_id: int, report: str) -> None:
    await connection.execute(_REPORT, {"table": table_id, "report": report})


async def _write_row(connection: AsyncConnection, row: TableRow) -> int:
    values = vars(row) | {"version": row.version + 1}
    del values["id"], values["report"]
    statement, loaded = (
        (_UPDATE, {"loaded_id": row.id, "loaded": row.version}) if row.version else (_INSERT, {})
    )
    try:
        table_id: int | None = await connection.scalar(statement, values | loaded)
    except IntegrityError:
        raise ClaimTaken from None
    if table_id is None:
        raise VersionConflict
    return table_id
