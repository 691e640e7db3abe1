"""The pairs of people in recent rated games, as tokens. They outlast a member's other data."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import delete, exists, func, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import meetings, results, tables

_OF_THE_TABLE = results.c.table_id == meetings.c.table_id


class Meeting(NamedTuple):
    token: str
    table_id: int
    ended_at: float | None
    """None unless the game has a result that counts."""


async def find(database: Database, tokens: Collection[str]) -> list[Meeting]:
    counts = _OF_THE_TABLE & results.c.ladder.is_not(None) & ~results.c.voided
    ended_at = select(func.max(results.c.ended_at)).where(counts).scalar_subquery()
    query = select(meetings.c.token, meetings.c.table_id, ended_at).where(meetings.c.token.in_(tokens))
    return [Meeting._make(row) for row in await database.rows(query)]


async def add(connection: AsyncConnection, table_id: int, tokens: Collection[str]) -> None:
    known = await connection.scalars(select(meetings.c.token).where(meetings.c.table_id == table_id))
    if new := sorted(set(tokens) - set(known)):
        await connection.execute(insert(meetings), [{"table_id": table_id, "token": token} for token in new])


async def clear(connection: AsyncConnection, table_id: int) -> None:
    await connection.execute(delete(meetings).where(meetings.c.table_id == table_id))


async def delete_ended_before(database: Database, time: float) -> None:
    """And those of tables that were closed with no result."""
    live = exists().where(tables.c.id == meetings.c.table_id, tables.c.claim.is_not(None))
    recent = exists().where(_OF_THE_TABLE, results.c.ended_at > time)
    await database.write(delete(meetings).where(~live, ~recent))
