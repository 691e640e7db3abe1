"""The achievements that each game proved. Every proof is kept, so that voiding one leaves the others."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import delete, func, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import achievements

_c = achievements.c


class Proof(NamedTuple):
    user_id: int
    guild_id: int
    game: str
    key: str
    table_id: int
    public_at: float


async def held(
    connection: AsyncConnection, guild_id: int, game: str, user_ids: Collection[int]
) -> set[tuple[int, str]]:
    """Each member and key."""
    query = select(_c.user_id, _c.key).where(
        _c.user_id.in_(user_ids), _c.guild_id == guild_id, _c.game == game
    )
    return {(user_id, key) for user_id, key in await connection.execute(query.distinct())}


async def add(database: Database, connection: AsyncConnection, proofs: Sequence[Proof]) -> None:
    if proofs:
        await connection.execute(database.insert_if_new(achievements), [each._asdict() for each in proofs])


async def void(connection: AsyncConnection, table_id: int) -> None:
    await connection.execute(delete(achievements).where(_c.table_id == table_id))


async def public(database: Database, guild_id: int, user_id: int, now: float) -> list[tuple[str, str]]:
    """The game and key of those that anyone may see by now, newest first."""
    query = (
        select(_c.game, _c.key)
        .where(_c.user_id == user_id, _c.guild_id == guild_id, _c.public_at <= now)
        .group_by(_c.game, _c.key)
        .order_by(func.min(_c.public_at).desc(), _c.game, _c.key)
    )
    return [(row.game, row.key) for row in await database.rows(query)]
