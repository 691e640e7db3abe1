"""All that a running bot does to its database as it starts and as it stops."""

import asyncio
import logging
import time
from collections.abc import Callable, Coroutine
from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.store import postgres
from bot.store.backups import IN_USE, NOT_IN_USE, back_up_before_upgrade
from bot.store.database import Database, DatabaseDown, DatabaseUnusable
from bot.store.migrations import known_revisions
from bot.store.shard_locks import FileLocks, ServerLocks, running_on_file
from bot.store.shards import Shards
from bot.store.urls import async_url, describe, sqlite_file

log = logging.getLogger(__name__)

_DAY = 86400


def upgrade_backup_of(database: Path) -> Path:
    """Its name does not begin like the database's, so it stays when a host moves `gamewarden.db*` aside."""
    return database.with_name(f"before-upgrade-{database.name}")


class DatabaseLifecycle:
    def __init__(
        self,
        database: Database,
        shards: Shards,
        upgrade_backup_days: int,
        stop_bot: Callable[[], Coroutine[Any, Any, None]],
    ) -> None:
        """`stop_bot` is for when another process has taken over these shards."""
        self._database, self._days, self._stop_bot = database, upgrade_backup_days, stop_bot
        self._file = sqlite_file(database.url)
        self._locks = (
            FileLocks(self._file, shards) if self._file else ServerLocks(database.url, shards, self._give_way)
        )
        self._is_open = False
        self._expiry: asyncio.TimerHandle | None = None
        self._stopping: asyncio.Task[None] | None = None

    async def open(self) -> None:
        """The locks come first, so that a second start of a newer version migrates nothing."""
        await self._locks.take()
        revision = await self._database.migrate(self._back_up)
        self._is_open = True
        self._log_opening(revision)
        if self._file:
            if revision not in (None, known_revisions()[0]):
                await self._vacuum()
            async with self._database.transaction() as connection:
                await connection.exec_driver_sql(IN_USE)
            # This puts that mark in the file itself, and finishes any deletion that a crash cut short.
            await self._database.purge_deleted()
            self._expire(upgrade_backup_of(self._file))

    async def close(self) -> None:
        if self._expiry:
            self._expiry.cancel()
        was_open, self._is_open = self._is_open, False
        await self._locks.release()
        if was_open and self._file:
            with suppress(DatabaseDown):
                async with self._database.transaction() as connection:
                    if not running_on_file(self._file):
                        await connection.exec_driver_sql(NOT_IN_USE)
        await self._database.close()

    def _give_way(self) -> None:
        self._stopping = asyncio.create_task(self._stop_bot())

    def _log_opening(self, revision: str | None) -> None:
        place, newest = describe(self._database.url), known_revisions()[0]
        if revision is None:
            log.warning("Started a new, empty database: %s", place)
        elif revision == newest:
            log.info("Opened %s", place)
        else:
            log.info("Opened %s, and upgraded it from schema %s to %s", place, revision, newest)
        if not self._file and postgres.lacks_channel_binding(async_url(self._database.url)):
            log.warning(
                "The driver has no channel binding. To be sure of the server, "
                "put sslmode=verify-full and sslrootcert=system in the database's URL"
            )

    async def _back_up(self) -> None:
        if not (self._file and self._days):
            return
        path = upgrade_backup_of(self._file)
        try:
            await asyncio.to_thread(back_up_before_upgrade, self._file, path)
        except DatabaseUnusable as error:
            raise DatabaseUnusable(f"it was not upgraded, because the backup failed: {error}") from None
        log.info("Saved the database as it was before this upgrade in %s, for %d days", path, self._days)

    async def _vacuum(self) -> None:
        """An earlier version may have left deleted rows in the file's free space."""
        try:
            await self._database.vacuum()
        except DatabaseDown as error:
            log.warning("The database's free space was not cleared: %s", error)

    def _expire(self, backup: Path) -> None:
        with suppress(FileNotFoundError):
            age = max(0, time.time() - backup.stat().st_mtime)
            self._expiry = asyncio.get_running_loop().call_later(self._days * _DAY - age, _delete, backup)


def _delete(backup: Path) -> None:
    try:
        backup.unlink(missing_ok=True)
    except OSError as error:
        log.error("Cannot delete %s, whose time is up: %s", backup, error.strerror)
    else:
        log.info("Deleted %s, whose time was up", backup)
