"""Opening a database as it is, for the host's tools. Nothing here creates or migrates one."""

import json
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from sqlalchemy import Connection, NullPool, create_engine
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import postgres
from bot.store.database import DatabaseUnusable
from bot.store.safe_errors import database_cause
from bot.store.urls import async_url

_PATIENCE = 10


def beside(path: Path, ending: str) -> Path:
    """SQLite keeps its latest commits in the `-wal` file beside a database."""
    return path.with_name(path.name + ending)


@contextmanager
def explained(doing: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise DatabaseUnusable(f"{doing}: {error.strerror or str(error) or 'it timed out'}") from None
    except json.JSONDecodeError:
        raise DatabaseUnusable(f"{doing}: it holds broken JSON") from None
    except Exception as error:
        if cause := database_cause(error):
            raise DatabaseUnusable(f"{doing}: {cause}") from None
        if isinstance(error, SQLAlchemyError):
            raise DatabaseUnusable(f"{doing}: {type(error).__name__}") from None
        raise


@contextmanager
def open_file(path: Path, *, to_write: bool = False) -> Iterator[Connection]:
    """A file that exists. Each statement is its own transaction, until the caller sends BEGIN."""
    if not path.is_file():
        raise DatabaseUnusable(f"there is no file at {path}")
    # The last writer to close folds a log into the file, and a mere reader leaves an empty log behind.
    # So each is used where it changes nothing.
    mode = "ro" if beside(path.resolve(), "-wal").exists() and not to_write else "rw"
    uri = f"{path.resolve().as_uri()}?mode={mode}"
    engine = create_engine(
        "sqlite://",
        creator=lambda: sqlite3.connect(uri, timeout=_PATIENCE, isolation_level=None, uri=True),
        poolclass=NullPool,
        hide_parameters=True,
    )
    with engine.connect() as connection:
        yield connection


@asynccontextmanager
async def open_server(url: str) -> AsyncIterator[AsyncConnection]:
    """One transaction, which sees one moment of the database, and is rolled back unless it is committed."""
    engine = postgres.create_engine(async_url(url), poolclass=NullPool, isolation_level="REPEATABLE READ")
    with explained("cannot connect to PostgreSQL"):
        connection = await engine.connect()
    try:
        yield connection
    finally:
        await connection.close()


def damage_in(connection: Connection) -> str | None:
    """The first fault that SQLite finds in its file."""
    found: str = connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
    return None if found == "ok" else found.splitlines()[-1]
