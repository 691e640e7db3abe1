"""Connecting to SQLite or PostgreSQL, and bringing the schema up to date."""

import sqlite3
from collections.abc import Mapping, Sequence
from contextlib import AbstractAsyncContextManager
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, AsyncAdaptedQueuePool, Connection, Executable, Row, Table, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

_DRIVERS = {
    "sqlite": "sqlite+aiosqlite",
    "postgresql": "postgresql+asyncpg",
    "postgres": "postgresql+asyncpg",
}


class DatabaseUnusable(Exception):
    """One line for the host, without the URL, which may hold a password."""


def async_url(text: str) -> URL:
    try:
        url = make_url(text)
    except (ArgumentError, ValueError):
        raise ValueError("this is not a database URL such as sqlite:///gamewarden.db") from None
    driver = _DRIVERS.get(url.get_backend_name())
    if driver is None:
        raise ValueError("the URL must start with sqlite:// or postgresql://")
    if driver.endswith("asyncpg") and not find_spec("asyncpg"):
        raise ValueError('PostgreSQL needs the postgres extra: pip install ".[postgres]"')
    return url.set(drivername=driver)


class Database:
    def __init__(self, url: str) -> None:
        parsed = async_url(url)
        self._is_sqlite = parsed.get_backend_name() == "sqlite"
        # SQLite has one writer at a time, and queueing for one connection beats polling for its lock.
        single = {"poolclass": AsyncAdaptedQueuePool, "pool_size": 1, "max_overflow": 0}
        # Parameters hold secret sheets, so they stay out of errors and logs.
        self._engine = create_async_engine(
            parsed, hide_parameters=True, **(single if self._is_sqlite else {})
        )
        if self._is_sqlite:
            event.listen(self._engine.sync_engine, "connect", _configure_sqlite)

    def transaction(self) -> AbstractAsyncContextManager[AsyncConnection]:
        return self._engine.begin()

    async def rows(self, query: Executable) -> Sequence[Row[Any]]:
        async with self._engine.connect() as connection:
            return (await connection.execute(query)).all()

    async def write(self, statement: Executable) -> None:
        async with self.transaction() as connection:
            await connection.execute(statement)

    def upsert(self, table: Table, values: Mapping[str, Any]) -> Executable:
        insert = sqlite.insert(table) if self._is_sqlite else postgresql.insert(table)
        return insert.values(values).on_conflict_do_update(
            index_elements=list(table.primary_key), set_=values
        )

    async def migrate(self) -> None:
        try:
            if self._is_sqlite:  # When aiosqlite fails to connect, its thread can print a traceback later.
                sqlite3.connect(self._engine.url.database or "").close()
            async with self.transaction() as connection:
                if self._is_sqlite:  # The driver would run schema changes outside a transaction.
                    await connection.exec_driver_sql("BEGIN IMMEDIATE")
                await connection.run_sync(_upgrade)
        except CommandError:
            raise DatabaseUnusable("the database was made by a newer Gamewarden; upgrade this one") from None
        except (DBAPIError, sqlite3.Error) as error:
            raise DatabaseUnusable(f"cannot open the database: {getattr(error, 'orig', error)}") from None
        except OSError as error:
            raise DatabaseUnusable(f"cannot reach the database: {error}") from None

    async def close(self) -> None:
        await self._engine.dispose()


def _configure_sqlite(connection: Any, _record: object) -> None:
    cursor = connection.cursor()
    for pragma in ("busy_timeout=10000", "journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()


def _upgrade(connection: Connection) -> None:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).with_name("migrations")).replace("%", "%%"))
    command.upgrade(config, "head")
