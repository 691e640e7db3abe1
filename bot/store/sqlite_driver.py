"""aiosqlite, with one trip to its thread for each statement.

By itself it makes four: to open a cursor, to execute, to fetch and to close. Each wakes the event loop, and
together they cost more than the queries do. Only executing and fetching can block, so they share one trip.
"""

import sqlite3
from collections.abc import Iterable
from typing import Any, Self

import aiosqlite


class _Cursor(aiosqlite.Cursor):
    _rows: Iterable[sqlite3.Row] = ()

    async def execute(self, sql: str, parameters: Iterable[Any] | None = None) -> Self:
        self._rows = await self._execute(
            lambda: self._cursor.execute(sql, tuple(parameters or ())).fetchall()
        )  # type: ignore[no-untyped-call]
        return self

    async def fetchall(self) -> Iterable[sqlite3.Row]:
        rows, self._rows = self._rows, ()
        return rows

    async def close(self) -> None:
        """Every row has been fetched, so the statement holds nothing."""


class _Connection(aiosqlite.Connection):
    def cursor(self) -> Any:
        return _Cursor(self, self._conn.cursor())

    async def rollback(self) -> None:
        """The pool rolls back after every use, and there is seldom anything to undo."""
        if self.in_transaction:
            await super().rollback()


def connect(path: str, **options: Any) -> aiosqlite.Connection:
    options["check_same_thread"] = False  # A cursor is opened outside the connection's thread.
    connection = _Connection(lambda: sqlite3.connect(path, **options), 64)
    connection._thread.daemon = True  # A connection that was left open must not keep the process alive.
    return connection
