"""Looking a database over without changing it."""

import os
import shutil
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import Connection, inspect, select, text

from bot.store.copying import batches
from bot.store.migrations import known_revisions, revision_of
from bot.store.offline import beside, damage_in, explained, open_file, open_server
from bot.store.schema import contents, metadata, table_contents, tables
from bot.store.tables import TableRow
from bot.store.urls import sqlite_file

Visitor = Callable[[TableRow, Mapping[str, str]], None]
"""It is given a table, and the contents that it refers to, by hash."""


@dataclass
class Condition:
    place: str
    revision: str | None = None
    """None if the bot has not made its schema yet."""
    unwritable: str | None = None
    damage: str | None = None
    encoding: str = "UTF8"
    size: int = 0
    free: int | None = None
    """Bytes on its disk, which a server does not tell."""
    tables_visited: bool = False


async def look_over(url: str, visit: Visitor) -> Condition:
    """Each stored table is passed to `visit`, unless the database is damaged or has another schema."""
    if path := sqlite_file(url):
        with explained(f"cannot read {path}"):
            return _file(path, visit)
    with explained("cannot read the database"):
        async with open_server(url) as connection:
            return await connection.run_sync(_server, visit)


def _file(path: Path, visit: Visitor) -> Condition:
    path = path.resolve()
    found = Condition(f"SQLite at {path}", free=shutil.disk_usage(path.parent).free)
    needed = (path.parent, path, beside(path, "-wal"), beside(path, "-shm"))
    if barred := [each for each in needed if each.exists() and not os.access(each, os.W_OK)]:
        found.unwritable = f"this user may not write to {barred[0]}"
    if path.exists():
        found.size = path.stat().st_size
        with open_file(path) as connection:
            connection.exec_driver_sql("BEGIN")
            found.damage = damage_in(connection)
            _contents(connection, found, visit)
    return found


def _server(connection: Connection, visit: Visitor) -> Condition:
    def ask(question: str, **values: str) -> str:
        return str(connection.scalar(text(question), values))

    found = Condition(f"PostgreSQL {ask('SHOW server_version').split()[0]}")
    found.encoding = ask("SHOW server_encoding")
    _contents(connection, found, visit)
    barred = [
        f"this role may not {right} in `{name}`"
        for name in sorted(metadata.tables.keys() & inspect(connection).get_table_names())
        for right in ("SELECT", "INSERT", "UPDATE", "DELETE")
        if ask("SELECT has_table_privilege(:name, :right)", name=name, right=right) != "True"
    ]
    may_create = ask("SELECT has_schema_privilege(current_schema(), 'CREATE')") == "True"
    if found.revision != known_revisions()[0] and not may_create:
        barred.append("this role may not create tables")
    if ask("SHOW transaction_read_only") == "on":
        barred.append("it is read-only, as a replica would be")
    found.unwritable = barred[-1] if barred else None
    return found


def _contents(connection: Connection, found: Condition, visit: Visitor) -> None:
    if found.damage:
        return
    found.revision = revision_of(connection)
    if found.revision not in known_revisions():
        return
    expected = metadata.tables.keys() if found.revision == known_revisions()[0] else {"tables"}
    if missing := sorted(set(expected) - set(inspect(connection).get_table_names())):
        found.damage = f"`{missing[0]}` is missing"
        return
    if found.revision != known_revisions()[0]:
        return
    for batch in batches(connection, tables):
        for row in batch:
            theirs = select(contents).join(table_contents).where(table_contents.c.table_id == row.id)
            visit(TableRow(**row._asdict()), {each.hash: each.text for each in connection.execute(theirs)})
    found.tables_visited = True
