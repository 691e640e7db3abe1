"""aiosqlite, with as few trips to its thread as can be. A trip costs more than most statements do.

By itself it makes four for each statement: to open a cursor, to execute, to fetch and to close. Only
executing and fetching can block, so they share one trip. A brief statement, which reads or writes a few
rows by their keys, makes none. It can wait for no lock, because in WAL mode a read takes none, and a
transaction has its own before its first statement.
"""

import sqlite3
from collections.abc import Callable, Iterable
from typing import Any, Self

import aiosqlite


class _Cursor(aiosqlite.Cursor):
    _conn: "Connection"
    _rows: Iterable[sqlite3.Row] = ()

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        self._rows = await self._run(lambda: self._cursor.execute(sql, tuple(parameters or ())).fetchall())
        return self

    async def executemany(self, sql: str, parameters: Iterable[Iterable[Any]]) -> Self:
        await self._run(lambda: self._cursor.executemany(sql, map(tuple, parameters)))
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        rows, self._rows = self._rows, ()
        return rows

    async def close(self) -> None:
        """Every row has been fetched, so the statement holds nothing."""

    async def _run(self, statement: Callable[[], Any]) -> Any:
        if self._conn.is_brief:
            return statement()
        return await self._execute(statement)  # type: ignore[no-untyped-call]


class Connection(aiosqlite.Connection):
    is_brief = False
    """Whether its statements run on the event loop. A commit waits for the disk, and so never does."""

    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())

    def begin_if_free(self, patience: float) -> bool:
        """Takes the write lock if that needs no wait. `patience` is the usual wait, which is put back."""
        self._conn.execute("PRAGMA busy_timeout=0")
        try:
            self._conn.execute("BEGIN IMMEDIATE")
        except sqlite3.Error:
            return False
        finally:
            self._conn.execute(f"PRAGMA busy_timeout={patience * 1000:.0f}")
        return True

    async def rollback(self) -> None:
        """The pool rolls back after every use, and there is seldom anything to undo."""
        if self.in_transaction:
            await super().rollback()


def connect(path: str, **options: Any) -> aiosqlite.Connection:
    options["check_same_thread"] = (
        False  # The event loop's thread uses it too, though never at the same time.
    )
    connection = Connection(lambda: sqlite3.connect(path, **options), 64)
    connection._thread.daemon = True  # A connection that was left open must not keep the process alive.
    return connection
