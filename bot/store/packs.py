"""Each server's packs, kept as the files that were uploaded."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, delete, func, insert, select

from bot.store import guilds
from bot.store.database import Database
from bot.store.schema import packs


class PackRow(NamedTuple):
    name: str
    game: str
    filename: str
    summary: str
    digest: str


class TooManyPacks(Exception):
    """Nothing was stored."""


class PackStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def of(self, guild_id: int) -> list[PackRow]:
        query = select(*(packs.c[name] for name in PackRow._fields)).where(packs.c.guild_id == guild_id)
        return [PackRow._make(row) for row in await self._database.rows(query.order_by(packs.c.key))]

    async def content(self, guild_id: int, row: PackRow) -> bytes | None:
        """None if the pack has been changed or removed since it was listed."""
        query = select(packs.c.content).where(_named(guild_id, row.name), packs.c.digest == row.digest)
        return next((found.content for found in await self._database.rows(query)), None)

    async def put(self, guild_id: int, row: PackRow, content: bytes, most: int) -> None:
        """In place of any with that name. It is counted in the same transaction, so two cannot slip past."""
        values = row._asdict() | {"guild_id": guild_id, "key": row.name.casefold(), "content": content}
        async with self._database.transaction() as connection:
            await guilds.lock(self._database, connection, guild_id)
            await connection.execute(delete(packs).where(_named(guild_id, row.name)))
            await connection.execute(insert(packs).values(values))
            count = await connection.scalar(select(func.count()).where(packs.c.guild_id == guild_id))
            if (count or 0) > most:
                raise TooManyPacks

    async def remove(self, guild_id: int, row: PackRow) -> None:
        await self._database.write(delete(packs).where(_named(guild_id, row.name)))
        await self._database.purge_deleted()


def _named(guild_id: int, name: str) -> ColumnElement[bool]:
    return (packs.c.guild_id == guild_id) & (packs.c.key == name.casefold())
