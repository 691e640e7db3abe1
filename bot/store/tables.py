"""Saving and finding tables."""

from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass, field

from sqlalchemy import ColumnElement, delete, func, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import schema
from bot.store.database import Database
from bot.store.days import spend_attempt

PRIVATE = 0
"""The channel of a table that has none, and is shown to its one player alone."""

_tables = schema.tables


class ClaimTaken(Exception):
    """Another live table holds the same claim."""


class VersionConflict(Exception):
    """Another process changed the table since it was loaded."""


@dataclass(frozen=True)
class TableRow:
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
    attempt: str | None = None
    """The token of the daily attempt that a new table uses up."""
    finish: Callable[[AsyncConnection, int], Awaitable[None]] | None = None
    """Records the results, given the table's id."""


class TableStore:
    def __init__(self, database: Database) -> None:
        self.database = database

    async def commit(self, commit: Commit) -> int:
        """Returns the table's id."""
        async with self.database.transaction() as connection:
            table_id = await _write_row(connection, commit.row)
            if commit.people is not None:
                await self._write_people(connection, table_id, commit.row.guild_id, commit.people)
            if commit.cut_log_to is not None:
                undone = (schema.moves.c.table_id == table_id) & (schema.moves.c.number >= commit.cut_log_to)
                await connection.execute(delete(schema.moves).where(undone))
            if commit.log:
                log = [{"table_id": table_id, "number": n, "entry": entry} for n, entry in commit.log.items()]
                await connection.execute(insert(schema.moves), log)
            if commit.attempt:
                await spend_attempt(connection, commit.row.guild_id or 0, commit.attempt)
            if commit.finish:
                await commit.finish(connection, table_id)
        return table_id

    async def get(self, table_id: int) -> TableRow | None:
        return next(iter(await self._find(_tables.c.id == table_id)), None)

    async def holding(self, claim: str) -> TableRow | None:
        return next(iter(await self._find(_tables.c.claim == claim)), None)

    async def last_played_in(self, channel_id: int) -> TableRow | None:
        return await self._newest_played(_tables.c.channel_id == channel_id)

    async def last_with(self, user_id: int, game: str) -> TableRow | None:
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        return await self._newest_played(_tables.c.id.in_(seated) & (_tables.c.game == game))

    async def last_private(self, guild_id: int, user_id: int, game: str, most: int) -> list[TableRow]:
        """Oldest first."""
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        kind = (_tables.c.guild_id == guild_id) & (_tables.c.game == game) & (_tables.c.channel_id == PRIVATE)
        newest = select(_tables.c.id).where(_tables.c.id.in_(seated), kind).order_by(_tables.c.id.desc())
        return await self._find(_tables.c.id.in_(newest.limit(most).correlate(None)))

    async def live_with(self, user_id: int) -> list[TableRow]:
        seated = select(schema.seats.c.table_id).where(schema.seats.c.user_id == user_id)
        return await self._find(_tables.c.id.in_(seated) & _tables.c.claim.is_not(None))

    async def log(self, table_id: int) -> list[str]:
        moves = schema.moves.c
        query = select(moves.entry).where(moves.table_id == table_id).order_by(moves.number)
        return [row.entry for row in await self.database.rows(query)]

    async def due(self) -> dict[int, float]:
        """A live table always has something to come. One saved before there were clocks is due now."""
        owed = _tables.c.due_at.is_not(None) | _tables.c.claim.is_not(None)
        query = select(_tables.c.id, _tables.c.due_at).where(owed)
        return {row.id: row.due_at or 0 for row in await self.database.rows(query)}

    async def set_due(self, table_id: int, version: int, due_at: float | None) -> None:
        """Does nothing if the table has changed since, because that change owes messages of its own."""
        unchanged = (_tables.c.id == table_id) & (_tables.c.version == version)
        await self.database.write(update(_tables).where(unchanged).values(due_at=due_at))

    async def _newest_played(self, condition: ColumnElement[bool]) -> TableRow | None:
        newest = (
            select(func.max(_tables.c.id)).where(condition, _tables.c.snapshot.is_not(None)).correlate(None)
        )
        return next(iter(await self._find(_tables.c.id == newest.scalar_subquery())), None)

    async def _find(self, condition: ColumnElement[bool]) -> list[TableRow]:
        rows = await self.database.rows(select(_tables).where(condition).order_by(_tables.c.id))
        return [TableRow(**row._asdict()) for row in rows]

    async def _write_people(
        self, connection: AsyncConnection, table_id: int, guild_id: int | None, people: Mapping[int, str]
    ) -> None:
        await connection.execute(delete(schema.seats).where(schema.seats.c.table_id == table_id))
        for user_id, name in people.items():
            await connection.execute(insert(schema.seats).values(table_id=table_id, user_id=user_id))
            if guild_id is not None:
                member = {"guild_id": guild_id, "user_id": user_id, "name": name}
                await connection.execute(self.database.upsert(schema.members, member))


async def write_report(connection: AsyncConnection, table_id: int, report: str) -> None:
    await connection.execute(update(_tables).where(_tables.c.id == table_id).values(report=report))


async def _write_row(connection: AsyncConnection, row: TableRow) -> int:
    values = vars(row) | {"version": row.version + 1}
    del values["id"], values["report"]
    loaded = (_tables.c.id == row.id) & (_tables.c.version == row.version)
    statement = update(_tables).where(loaded) if row.version else insert(_tables)
    try:
        table_id: int | None = await connection.scalar(statement.returning(_tables.c.id), values)
    except IntegrityError:
        raise ClaimTaken from None
    if table_id is None:
        raise VersionConflict
    return table_id
