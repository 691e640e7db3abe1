"""Which messages the bot has up for each table, and who cannot be sent any. No text is stored."""

from collections.abc import Sequence
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import bindparam, select

from bot.store import schema
from bot.store.batches import Batches
from bot.store.database import Database
from bot.store.writer import Write, Writer

_MOST_TABLES = 2000
_posts = schema.posts
_OF_TABLES = select(_posts).where(_posts.c.table_id.in_(bindparam("ids", expanding=True)))


class Post(NamedTuple):
    table_id: int
    slot: str
    channel_id: int
    message_id: int
    page: str
    """A message is edited for as long as its page stays the same, then replaced."""
    digest: str


class PostStore:
    """Only the process that has a table's shard changes its posts, so it can keep them in memory too."""

    def __init__(self, database: Database, writer: Writer) -> None:
        self._database = database
        self._writer = writer
        self._reads = Batches(self._of_each)
        self._recent: LRUCache[int, dict[str, Post]] = LRUCache(_MOST_TABLES)

    async def of(self, table_id: int) -> dict[str, Post]:
        """By slot."""
        if (posts := self._recent.get(table_id)) is None:
            digests = self._writer.digests_put_off(table_id)
            posts = self._recent[table_id] = {
                slot: post._replace(digest=digests.get(post.message_id, post.digest))
                for slot, post in (await self._reads.submit(table_id)).items()
            }
        return dict(posts)

    def forget(self, table_id: int) -> None:
        """For when the database has been changed by something else."""
        self._recent.pop(table_id, None)

    async def put(self, *posts: Post) -> None:
        """All of one table."""
        await self._writer.write(Write(posts[0].table_id, posts=[post._asdict() for post in posts]))
        self._recent.get(posts[0].table_id, {}).update({post.slot: post for post in posts})

    async def mark(self, table_id: int, message_id: int, digest: str) -> None:
        """For a process without the table's shard. Does nothing if the message has been replaced."""
        await self._writer.write(Write(table_id, digests={message_id: digest}))

    def note_digest(self, post: Post) -> None:
        """With no commit of its own."""
        self._writer.put_off(Write(post.table_id, digests={post.message_id: post.digest}))
        self._recent.get(post.table_id, {})[post.slot] = post

    async def drop(self, post: Post) -> None:
        await self._writer.write(Write(post.table_id, dropped=post.slot))
        self._recent.get(post.table_id, {}).pop(post.slot, None)

    async def dm_channel(self, user_id: int) -> int | None:
        known = schema.dm_channels.c
        rows = await self._database.rows(select(known.channel_id).where(known.user_id == user_id))
        return rows[0].channel_id if rows else None

    async def note_dm_channel(self, user_id: int, channel_id: int) -> None:
        row = {"user_id": user_id, "channel_id": channel_id}
        await self._database.write(self._database.upsert(schema.dm_channels, row))

    async def dms_closed(self, user_id: int, now: float) -> bool:
        closed = schema.closed_dms.c
        return bool(
            await self._database.rows(
                select(closed.until).where(closed.user_id == user_id, closed.until > now)
            )
        )

    async def close_dms(self, user_id: int, until: float) -> None:
        await self._database.write(
            self._database.upsert(schema.closed_dms, {"user_id": user_id, "until": until})
        )

    async def _of_each(self, table_ids: Sequence[int]) -> list[dict[str, Post]]:
        found: dict[int, dict[str, Post]] = {table_id: {} for table_id in table_ids}
        for row in await self._database.rows(_OF_TABLES, {"ids": table_ids}, brief=True):
            found[row.table_id][row.slot] = Post._make(row)
        return [dict(found[table_id]) for table_id in table_ids]
