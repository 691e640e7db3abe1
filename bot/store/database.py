"""Connecting to SQLite or PostgreSQL, and noticing when it fails and when it is back."""

import asyncio
import logging
import sqlite3
import time
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping, Sequence
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import cache
from pathlib import Path
from typing import Any, cast

from sqlalchemy import AsyncAdaptedQueuePool, Executable, Row, Table, event, exc
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from bot.store import migrations, postgres, sqlite_driver
from bot.store.safe_errors import database_cause
from bot.store.urls import async_url

log = logging.getLogger(__name__)

_PATIENCE = 10
"""Seconds to wait for a connection, a lock or an answer from a server."""
_PATIENCE_AT_START = 600
"""Another process may be migrating."""
_PATIENCE_TO_PURGE = 0.05
"""Every write waits behind a purge, so a purge hardly waits for another program's read."""
_PURGE_AGAIN = 10.0
_FAULTS_OF_A_STATEMENT = ("22", "23", "42")
"""PostgreSQL's classes for bad data, broken constraints and bad SQL."""


class DatabaseUnusable(Exception):
    """One line for the host, without the URL, which may hold a password."""


class DatabaseDown(DatabaseUnusable):
    """It is full, locked or out of reach, and may come back."""

    in_doubt = False
    """A server was lost during the commit, which may or may not have taken effect."""


class Database:
    def __init__(self, url: str) -> None:
        self.url = url
        self.trouble: str | None = None
        """Why it is down, from the first failure until `is_back`."""
        self.watchers: list[Callable[[], None]] = []
        """Called when it goes down, and when it is back."""
        self._url = async_url(url)
        self._is_sqlite = self._url.get_backend_name() == "sqlite"
        self._writer = self._engine(_PATIENCE)
        # With a connection of their own, SQLite's reads do not wait for a commit to reach the disk.
        self._reader = self._engine(_PATIENCE) if self._is_sqlite else self._writer
        # The pool lets whoever has just used a connection take it again, which would starve the rest.
        self._queues = {engine: asyncio.Lock() for engine in (self._writer, self._reader) if self._is_sqlite}
        self._kept_open: dict[AsyncEngine, AsyncConnection] = {}
        """SQLite's two, between uses that went well. Going through the pool costs as much as a query."""
        self._purging: asyncio.Task[None] | None = None

    @asynccontextmanager
    async def transaction(self, *, brief: bool = False) -> AsyncIterator[AsyncConnection]:
        """On SQLite it holds the write lock throughout, so that what it reads stays true.

        It is `brief` if it touches only a few rows, by their keys. SQLite then runs it on the event loop.
        """
        async with self._connection(self._writer) as connection:
            if not (brief and self._is_sqlite and _driver(connection).begin_if_free(_PATIENCE)):
                await self._begin(connection, _PATIENCE)
            set_brief(connection, brief)
            yield connection
            try:
                await connection.commit()
            except (exc.DBAPIError, OSError) as error:
                raise self._down(error, in_doubt=not self._is_sqlite) from None

    async def rows(
        self, query: Executable, values: Mapping[str, Any] | None = None, *, brief: bool = False
    ) -> Sequence[Row[Any]]:
        """Every action begins with a read, so trying twice hides a connection that died while idle."""
        async with self._connection(self._reader) as connection:
            set_brief(connection, brief)
            try:
                return (await connection.execute(query, values)).all()
            except exc.DBAPIError as error:
                if not error.connection_invalidated:
                    raise
        async with self._connection(self._reader) as connection:
            return (await connection.execute(query, values)).all()

    async def write(self, statement: Executable) -> None:
        async with self.transaction() as connection:
            await connection.execute(statement)

    def upsert(self, table: Table, values: Mapping[str, Any]) -> Executable:
        insert = sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)
        return insert.values(values).on_conflict_do_update(
            index_elements=list(table.primary_key), set_=values
        )

    def upsert_whole(self, table: Table) -> Executable:
        """To be executed with a list of whole rows."""
        return _upsert_whole(table, self._is_sqlite)

    def insert_if_new(self, table: Table) -> Executable:
        return (
            sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)
        ).on_conflict_do_nothing()

    def is_back(self) -> None:
        """For after a game has been written. A full disk may still take a small change to a row."""
        self._report(None)

    async def purge_deleted(self) -> None:
        """Leave no trace in SQLite's log of what has been deleted. The file itself is zeroed as rows go.

        While another program, such as a backup, is reading the old rows, it keeps trying in the background.
        """
        if self._is_sqlite and not await self._empty_log() and (not self._purging or self._purging.done()):
            self._purging = asyncio.create_task(self._keep_purging())

    async def vacuum(self) -> None:
        """Write SQLite's file afresh, without its free space."""
        async with self._connection(self._writer) as connection:
            await connection.exec_driver_sql("VACUUM")

    async def migrate(self, before_upgrade: Callable[[], Awaitable[None]] | None = None) -> str | None:
        """In one transaction, and one process at a time. Returns the revision that it found, if any."""
        patient = self._engine(_PATIENCE_AT_START)
        try:
            if self._is_sqlite:
                _prepare_file(Path(self._url.database or ""))
            async with patient.begin() as connection:
                await self._begin(connection, _PATIENCE_AT_START)
                if not self._is_sqlite:
                    await connection.exec_driver_sql(migrations.POSTGRES_LOCK)
                revision = await connection.run_sync(migrations.revision_of)
                if revision not in (None, *migrations.known_revisions()):
                    raise DatabaseUnusable(migrations.NEWER)
                if before_upgrade and revision in migrations.known_revisions()[1:]:
                    await before_upgrade()
                await connection.run_sync(migrations.upgrade)
            return revision
        except DatabaseUnusable:
            raise
        except OSError as error:
            raise DatabaseUnusable(f"cannot reach the database: {_cause(error)}") from None
        except Exception as error:  # The drivers' errors share no base class.
            raise DatabaseUnusable(f"cannot open the database: {_cause(error)}") from None
        finally:
            await patient.dispose()

    async def close(self) -> None:
        if self._purging:
            self._purging.cancel()
            await asyncio.wait([self._purging])
        while self._kept_open:
            await self._kept_open.popitem()[1].close()
        await self._reader.dispose()
        await self._writer.dispose()

    def _engine(self, patience: float) -> AsyncEngine:
        if not self._is_sqlite:
            return postgres.create_engine(self._url, command_timeout=patience)
        # SQLite has one writer at a time, and queueing for one connection beats polling for its lock.
        single = {"poolclass": AsyncAdaptedQueuePool, "pool_size": 1, "max_overflow": 0}
        # Parameters hold secret sheets, so they stay out of errors and logs.
        engine = create_async_engine(
            self._url,
            hide_parameters=True,
            connect_args={"timeout": patience, "async_creator_fn": sqlite_driver.connect},
            **single,
        )
        event.listen(engine.sync_engine, "connect", _configure_sqlite)
        return engine

    async def _begin(self, connection: AsyncConnection, patience: float) -> None:
        await connection.exec_driver_sql(
            "BEGIN IMMEDIATE" if self._is_sqlite else postgres.end_if_abandoned(3 * patience)
        )

    async def _empty_log(self) -> bool:
        """Our own reads are held back meanwhile, because any read would be in the way."""
        try:
            async with self._connection(self._writer) as connection, self._queues[self._reader]:
                await connection.exec_driver_sql(f"PRAGMA busy_timeout={_PATIENCE_TO_PURGE * 1000:.0f}")
                try:
                    return (
                        not (await connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")).one().busy
                    )
                finally:
                    await connection.exec_driver_sql(f"PRAGMA busy_timeout={_PATIENCE * 1000:.0f}")
        except DatabaseDown:
            return False

    async def _keep_purging(self) -> None:
        while True:
            await asyncio.sleep(_PURGE_AGAIN)
            if await self._empty_log():
                return

    @asynccontextmanager
    async def _connection(self, engine: AsyncEngine) -> AsyncIterator[AsyncConnection]:
        async with self._queues.get(engine) or nullcontext():
            try:
                connection = self._kept_open.pop(engine, None) or await engine.connect()
            except Exception as error:
                raise self._down(error) from None
            try:
                try:
                    set_brief(connection, False)
                    yield connection
                    if self._is_sqlite and not (connection.invalidated or _driver(connection).in_transaction):
                        self._kept_open[engine] = connection
                finally:
                    if engine not in self._kept_open:
                        await connection.close()
            except (exc.DBAPIError, OSError) as error:
                if _is_the_statements_fault(error):
                    raise
                raise self._down(error) from None

    def _down(self, error: Exception, *, in_doubt: bool = False) -> DatabaseDown:
        down = DatabaseDown(_cause(error))
        down.in_doubt = in_doubt
        self._report(str(down))
        return down

    def _report(self, trouble: str | None) -> None:
        changed, self.trouble = (trouble is None) != (self.trouble is None), trouble
        if changed:
            if trouble:
                log.error("The database is down, so actions are refused and clocks paused: %s", trouble)
            else:
                log.warning("The database is back")
            for watcher in self.watchers:
                watcher()


def set_brief(connection: AsyncConnection, brief: bool) -> None:
    """For the statements that follow, until the connection is given back."""
    if connection.dialect.name == "sqlite":
        _driver(connection).is_brief = brief


def _driver(connection: AsyncConnection) -> sqlite_driver.Connection:
    assert connection.sync_connection
    return cast("sqlite_driver.Connection", connection.sync_connection.connection.driver_connection)


@cache
def _upsert_whole(table: Table, is_sqlite: bool) -> Executable:
    insert = sqlite.insert(table) if is_sqlite else postgresql.insert(table)
    rest = {column.name: insert.excluded[column.name] for column in table.c if not column.primary_key}
    return insert.on_conflict_do_update(index_elements=list(table.primary_key), set_=rest)


def _is_the_statements_fault(error: Exception) -> bool:
    state = getattr(getattr(error, "orig", None), "sqlstate", None) or ""
    denied = state == "42501"
    return not denied and (
        isinstance(error, exc.IntegrityError | exc.DataError | exc.ProgrammingError)
        or state.startswith(_FAULTS_OF_A_STATEMENT)
    )


def _cause(error: Exception) -> str:
    quotes_no_row = isinstance(error, OSError | TypeError) and str(error)
    return database_cause(error) or quotes_no_row or type(error).__name__


def _prepare_file(path: Path) -> None:
    """SQLite does not wait for its lock when it switches to WAL, so processes that start together retry."""
    with suppress(OSError):  # It will hold secrets. If it cannot be made, SQLite says why.
        path.touch(mode=0o600, exist_ok=False)
    with closing(sqlite3.connect(path)) as connection:
        for attempts_left in reversed(range(100)):
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or not attempts_left:
                    raise
                time.sleep(0.05)


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
