"""Which messages the bot has up for each table, and who cannot be sent any. No text is stored."""

from dataclasses import dataclass

from sqlalchemy import delete, select

from bot.store import schema
from bot.store.database import Database

_posts = schema.posts


@dataclass(frozen=True)
class Post:
    table_id: int
    slot: str
    channel_id: int
    message_id: int
    page: str
    """A message is edited for as long as its page stays the same, then replaced."""
    digest: str


class PostStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, table_id: int) -> dict[str, Post]:
        rows = await self._database.rows(select(_posts).where(_posts.c.table_id == table_id))
        return {row.slot: Post(**row._asdict()) for row in rows}

    async def put(self, post: Post) -> None:
        await self._database.write(self._database.upsert(_posts, vars(post)))

    async def drop(self, post: Post) -> None:
        await self._database.write(
            delete(_posts).where(_posts.c.table_id == post.table_id, _posts.c.slot == post.slot)
        )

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
