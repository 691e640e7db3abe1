"""A database into a file, and a file into a database. The file is always SQLite, so it is also a database."""

import asyncio
import glob
import os
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Insert, insert, select

from bot.store.copying import Copied, require_revision, row_counts, transfer
from bot.store.database import DatabaseUnusable
from bot.store.migrations import POSTGRES_LOCK, revision_of
from bot.store.notes import BACKUP_TAKEN_AT
from bot.store.offline import beside, damage_in, explained, open_file, open_server
from bot.store.schema import notes
from bot.store.shard_locks import running_on_file, running_on_server
from bot.store.urls import sqlite_file

IN_USE, NOT_IN_USE = "PRAGMA user_version = 1", "PRAGMA user_version = 0"
"""A file that is marked as in use is whole only together with its log."""
_STOP_FIRST = "a bot is running on {}; stop every process of it first"


def back_up(url: str, path: Path) -> Copied:
    """One moment of the database, which the bot may go on writing to."""
    source = sqlite_file(url)
    if source is None:
        return asyncio.run(_server_to_file(url, path))
    return _file_to_file(source, path, is_backup=True)


def back_up_before_upgrade(source: Path, path: Path) -> None:
    """It replaces the one from the last upgrade, once it is whole."""
    with explained(f"cannot write {path}"):
        for leftover in path.parent.glob(f".{glob.escape(path.name)}.*.partial*"):  # A crash can leave one.
            leftover.unlink()
    _file_to_file(source, path, is_backup=True, replace=True)


def copy_in(path: Path, url: str) -> Copied:
    """Into an empty database. It gets everything or nothing."""
    target = sqlite_file(url)
    for file in filter(None, (path, target)):
        with explained(f"cannot tell whether a bot is running on {file}"):
            if running_on_file(file):
                raise DatabaseUnusable(_STOP_FIRST.format(file))
    _require_its_log(path)
    is_backup = _is_an_unmarked_backup(path)
    if target:
        return _file_to_file(path, target, is_backup=is_backup)
    return asyncio.run(_file_to_server(path, url, is_backup=is_backup))


def _is_an_unmarked_backup(path: Path) -> bool:
    """Up to schema 0005 a backup had no note. Unlike a database that a bot has used, it keeps no log."""
    with explained(f"cannot read {path}"), open_file(path) as connection:
        keeps_a_log = connection.exec_driver_sql("PRAGMA journal_mode").scalar_one() == "wal"
        if keeps_a_log or not "" < (revision_of(connection) or "") <= "0005":
            return False
        return connection.scalar(select(notes.c.value).where(notes.c.name == BACKUP_TAKEN_AT)) is None


def _require_its_log(path: Path) -> None:
    log = beside(path.resolve(), "-wal")
    if log.exists():
        return
    with explained(f"cannot read {path}"), open_file(path) as connection:
        if connection.exec_driver_sql("PRAGMA user_version").scalar_one():
            raise DatabaseUnusable(
                f"{path} was in use when it was copied, and its latest moves are in a log that is missing. "
                f"Put the log beside it as {log.name}, or use a file from `gamewarden backup`"
            )


def _file_to_file(source: Path, path: Path, *, is_backup: bool = False, replace: bool = False) -> Copied:
    with explained(f"cannot copy {source} to {path}"), open_file(source) as connection:
        require_revision(connection)
        with _new_file(path, replace=replace) as draft:
            # Unlike a copy of the pages, this leaves out what has been deleted.
            connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
            _mark(draft, is_backup=is_backup)
            return Copied(_verified(draft))


async def _server_to_file(url: str, path: Path) -> Copied:
    with explained(f"cannot copy the database to {path}"), _new_file(path) as draft:
        async with open_server(url) as source:
            with open_file(draft, to_write=True) as target:
                target.exec_driver_sql("BEGIN")
                await source.run_sync(transfer, target)
                target.commit()
        _mark(draft, is_backup=True)
        return Copied(_verified(draft))


async def _file_to_server(path: Path, url: str, *, is_backup: bool) -> Copied:
    with explained(f"cannot copy {path} to PostgreSQL"), open_file(path) as source:
        source.exec_driver_sql("BEGIN")
        if damage := damage_in(source):
            raise DatabaseUnusable(f"{path} is damaged: {damage}")
        async with open_server(url) as target:
            await target.exec_driver_sql(POSTGRES_LOCK)  # A bot that starts meanwhile waits for the copy.
            if await target.run_sync(running_on_server):
                raise DatabaseUnusable(_STOP_FIRST.format("that database"))
            copied = await target.run_sync(lambda connection: transfer(source, connection))
            if is_backup:
                await target.execute(_backup_note())
            await target.commit()
    return copied


def _mark(draft: Path, *, is_backup: bool) -> None:
    with open_file(draft, to_write=True) as connection:
        connection.exec_driver_sql(NOT_IN_USE)
        if is_backup:
            connection.execute(_backup_note().prefix_with("OR REPLACE"))


def _backup_note() -> Insert:
    return insert(notes).values(name=BACKUP_TAKEN_AT, value=str(int(time.time())))


def _verified(path: Path) -> dict[str, int]:
    with open_file(path) as connection:
        if damage := damage_in(connection):
            raise DatabaseUnusable(f"the copy came out damaged: {damage}")
        return row_counts(connection)


@contextmanager
def _new_file(path: Path, *, replace: bool = False) -> Iterator[Path]:
    """An empty file that only its owner can read. It takes its name once it is whole and on the disk."""
    if not replace:
        _require_free(path)
    handle, name = tempfile.mkstemp(prefix=f".{path.name}.", suffix=".partial", dir=path.parent)
    draft = Path(name)
    try:
        with os.fdopen(handle, "rb+") as file:
            yield draft
            os.fsync(file)
        if replace:
            draft.replace(path)
        else:
            _name_without_replacing(draft, path)
    finally:
        for leftover in (draft, beside(draft, "-journal")):
            leftover.unlink(missing_ok=True)
    with suppress(OSError):  # Windows cannot open a folder.
        folder = os.open(path.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)


def _name_without_replacing(draft: Path, path: Path) -> None:
    try:
        os.link(draft, path)  # Unlike a rename, it never replaces a file.
    except OSError:  # Some file systems have no links.
        _require_free(path)
        draft.rename(path)


def _require_free(path: Path) -> None:
    if os.path.lexists(path):
        raise DatabaseUnusable(
            f"{path} already exists, and is never overwritten; move it or name another file"
        )
    for ending in ("-wal", "-journal"):  # SQLite would apply it to the new file.
        if (log := beside(path, ending)).exists():
            raise DatabaseUnusable(f"{log} is part of an earlier database; move it to where that one is")
