"""Locks by which running processes know of each other. The system or the server frees those of a dead one."""

import asyncio
import glob
import logging
import re
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from filelock import BaseFileLock, FileLock, Timeout
from sqlalchemy import Connection, NullPool, text
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import postgres
from bot.store.database import DatabaseUnusable
from bot.store.offline import explained
from bot.store.shards import Shards
from bot.store.urls import async_url

log = logging.getLogger(__name__)

_RENEWAL = 10.0
_EXPIRY = 30.0
"""Seconds without a renewal after which PostgreSQL takes a process to be dead."""
_FILE_NAME = re.compile(r".*\.shard-(\d+)-of-(\d+)\.lock")
_LOCK_CLASS = int.from_bytes(b"gwsh")
_PER_COUNT = 1 << 16
_TAKE = text(f"SELECT pg_try_advisory_xact_lock({_LOCK_CLASS}, :key)")
_HELD = text(
    f"SELECT objid FROM pg_locks WHERE locktype = 'advisory' AND classid = {_LOCK_CLASS} AND objsubid = 2 "
    "AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
)


class Shard(NamedTuple):
    total: int
    number: int


class ShardsInUse(DatabaseUnusable):
    """Another process is running."""


class FileLocks:
    """For SQLite. Two clients in one process share their locks, since only another process is a rival."""

    def __init__(self, database: Path, shards: Shards) -> None:
        self._database, self._shards = database.resolve(), shards
        self._held: list[BaseFileLock] = []

    async def take(self) -> None:
        if not self._database.parent.is_dir():
            return  # Opening the database will fail. A lock would make the folder, and so hide the slip.
        try:
            with explained(f"cannot open the database: no lock can be made in {self._database.parent}"):
                for number in self._shards.own:
                    name = f"{_lock_prefix(self._database)}{number}-of-{self._shards.total}.lock"
                    lock = _file_lock(self._database.with_name(name))
                    try:
                        lock.acquire(timeout=0.5)  # Another process may only be looking.
                    except Timeout:
                        raise _same_shard(number) from None
                    self._held.append(lock)
                _require_same_count(self._shards, running_on_file(self._database, in_this_process=False))
        except ShardsInUse:
            await self.release()
            raise

    async def release(self) -> None:
        while self._held:
            self._held.pop().release()


class ServerLocks:
    """For PostgreSQL. They belong to a transaction that stays open, which a pooler keeps on one session."""

    def __init__(self, url: str, shards: Shards, on_lost: Callable[[], None]) -> None:
        self._engine = postgres.create_engine(
            async_url(url), command_timeout=_RENEWAL, poolclass=NullPool, isolation_level="READ COMMITTED"
        )
        self._shards, self._on_lost = shards, on_lost
        self._connection: AsyncConnection | None = None
        self._renewing: asyncio.Task[None] | None = None

    async def take(self) -> None:
        try:
            await self._lock()
        except ShardsInUse as error:
            raise ShardsInUse(f"{error}. If its machine has died, wait {_EXPIRY:.0f} seconds") from None
        self._renewing = asyncio.create_task(self._keep_renewing())

    async def release(self) -> None:
        if self._renewing:
            self._renewing.cancel()
            await asyncio.wait([self._renewing])
        await self._unlock()

    async def _lock(self) -> None:
        try:
            with explained("cannot reach the database"):
                self._connection = await self._engine.connect()
                await self._renew(self._connection)
                for number in self._shards.own:
                    key = self._shards.total * _PER_COUNT + number
                    if not await self._connection.scalar(_TAKE, {"key": key}):
                        raise _same_shard(number)
                _require_same_count(self._shards, await self._connection.run_sync(running_on_server))
                await self._renew(self._connection)
        except DatabaseUnusable:
            await self._unlock()
            raise

    async def _renew(self, connection: AsyncConnection) -> None:
        """Unlike a query, this leaves no snapshot open, which would hold up the server's vacuuming."""
        await connection.exec_driver_sql(postgres.end_if_abandoned(_EXPIRY))

    async def _unlock(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            with suppress(Exception):  # It is often broken already, and the driver's errors share no base.
                await connection.close()

    async def _keep_renewing(self) -> None:
        """After an outage it locks again. Until the old locks expire, their holder may be ourselves."""
        refused_for = 0.0
        while refused_for <= _EXPIRY + _RENEWAL:
            await asyncio.sleep(_RENEWAL)
            try:
                await (self._renew(self._connection) if self._connection else self._lock())
            except ShardsInUse:
                refused_for += _RENEWAL
                continue
            except Exception:
                await self._unlock()
            refused_for = 0
        log.error("Another process took these shards while the database was out of reach, so this one stops")
        self._on_lost()


def running_on_file(database: Path, *, in_this_process: bool = True) -> list[Shard]:
    database, found = database.resolve(), []
    for path in database.parent.glob(glob.escape(_lock_prefix(database)) + "*"):
        if name := _FILE_NAME.fullmatch(path.name):
            lock = _file_lock(path)
            if in_this_process if lock.is_locked else _is_held_elsewhere(lock):
                found.append(Shard(int(name[2]), int(name[1])))
    return found


def running_on_server(connection: Connection) -> list[Shard]:
    return [Shard(*divmod(key, _PER_COUNT)) for key in connection.scalars(_HELD)]


def _lock_prefix(database: Path) -> str:
    """The files are hidden so that they stay when a host moves `gamewarden.db*` aside to restore a backup."""
    return f".{database.name}.shard-"


def _file_lock(path: Path) -> BaseFileLock:
    return FileLock(path, is_singleton=True, thread_local=False)


def _is_held_elsewhere(lock: BaseFileLock) -> bool:
    try:
        with lock.acquire(timeout=0):
            return False
    except Timeout:
        return True


def _same_shard(number: int) -> ShardsInUse:
    return ShardsInUse(
        f"another Gamewarden is already running shard {number} on this database; stop it first"
    )


def _require_same_count(shards: Shards, running: Iterable[Shard]) -> None:
    """With two counts, some servers would belong to both processes."""
    for other in running:
        if other.total != shards.total:
            raise ShardsInUse(
                f"another Gamewarden is running on this database with GAMEWARDEN_SHARD_COUNT={other.total}, "
                f"and this one has {shards.total}; stop them all before changing the count"
            )
