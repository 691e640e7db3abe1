"""The writes of every click, which share commits: a move, a message's digest, and when a table is due.

A click's own answer puts its board right, and noting that is worth no commit of its own. Such notes are put
off, and go along with a later commit. Losing them costs one more edit of a board that was already right.
"""

import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import accumulate
from typing import Any, NamedTuple

from sqlalchemy import bindparam, delete, insert, select, update

from bot.store import schema
from bot.store.batches import Batches
from bot.store.database import Database, DatabaseDown

_tables = schema.tables
# In one order, so that two processes cannot deadlock.
_LOCK = (
    select(_tables.c.id, _tables.c.version)
    .where(_tables.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(_tables.c.id)
    .with_for_update()
)
_UPDATE = update(_tables).where(_tables.c.id == bindparam("table"))
_DROP = delete(schema.posts).where(
    schema.posts.c.table_id == bindparam("table"), schema.posts.c.slot == bindparam("name")
)
_DIGEST = update(schema.posts).where(
    schema.posts.c.table_id == bindparam("table"), schema.posts.c.message_id == bindparam("message")
)
_LOG = insert(schema.moves)
_MOST_PUT_OFF = 100
_LONGEST_PUT_OFF = 5.0


class Write(NamedTuple):
    table_id: int
    version: int | None = None
    """If given, `columns` and `moves` are written only while the table is still at this version."""
    columns: Mapping[str, Any] = {}
    moves: Sequence[Mapping[str, Any]] = ()
    posts: Sequence[Mapping[str, Any]] = ()
    dropped: str | None = None
    """The slot of a post to forget."""
    digests: Mapping[int, str] = {}
    """What messages that are already noted now show, by their ids."""


class Writer:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._batches = Batches(self._write_groups)
        self._put_off: dict[int, Write] = {}
        self._put_off_since = 0.0

    def put_off(self, write: Write) -> None:
        """For a table's `due_at` and digests. A later note of the same replaces an earlier one."""
        if not self._put_off:
            self._put_off_since = time.monotonic()
        earlier = self._put_off.get(write.table_id, write)
        digests = {**earlier.digests, **write.digests}
        self._put_off[write.table_id] = (write if write.columns else earlier)._replace(digests=digests)

    def digests_put_off(self, table_id: int) -> Mapping[int, str]:
        return self._put_off[table_id].digests if table_id in self._put_off else {}

    async def flush(self) -> None:
        if notes := self._take_all():
            with suppress(DatabaseDown):
                await self._batches.submit(notes)

    async def write(self, write: Write) -> bool:
        """Returns once it is on disk. False if the table is gone, or at another version."""
        is_time = (
            len(self._put_off) >= _MOST_PUT_OFF or time.monotonic() - self._put_off_since > _LONGEST_PUT_OFF
        )
        if is_time:
            earlier = self._take_all()
        elif (write.posts or write.dropped or not write.moves) and write.table_id in self._put_off:
            earlier = [self._put_off.pop(write.table_id)]  # It must not land after this one, and undo it.
        else:
            earlier = []
        return await self._batches.submit([*earlier, write])

    def _take_all(self) -> list[Write]:
        notes, self._put_off = list(self._put_off.values()), {}
        return notes

    async def _write_groups(self, groups: Sequence[Sequence[Write]]) -> list[bool]:
        """Whether the last write of each group was taken."""
        taken = await self._write([write for group in groups for write in group])
        return [taken[end - 1] for end in accumulate(map(len, groups))]

    async def _write(self, writes: Sequence[Write]) -> list[bool]:
        async with self._database.transaction(brief=True) as connection:
            found = await connection.execute(_LOCK, {"ids": [write.table_id for write in writes]})
            versions: dict[int, int] = {row.id: row.version for row in found}
            changes: dict[int, dict[str, Any]] = {}
            moves: list[Mapping[str, Any]] = []
            taken = []
            for write in writes:
                version = versions.get(write.table_id)
                taken.append(version is not None and write.version in (None, version))
                if taken[-1] and write.columns:
                    changes.setdefault(write.table_id, {"table": write.table_id}).update(write.columns)
                    versions[write.table_id] = write.columns.get("version", version)
                    moves += write.moves
            for shape in {frozenset(change) for change in changes.values()}:
                await connection.execute(_UPDATE, [row for row in changes.values() if row.keys() == shape])
            if moves:
                await connection.execute(_LOG, moves)
            if digests := [
                {"table": write.table_id, "message": message_id, "digest": digest}
                for write in writes
                for message_id, digest in write.digests.items()
            ]:
                await connection.execute(_DIGEST, digests)
            if posts := [post for write in writes if write.table_id in versions for post in write.posts]:
                await connection.execute(self._database.upsert_whole(schema.posts), posts)
            if dropped := [
                {"table": write.table_id, "name": write.dropped} for write in writes if write.dropped
            ]:
                await connection.execute(_DROP, dropped)
        return taken
