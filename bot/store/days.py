"""Each server's latest day of the daily challenge, and the attempts made on it."""

from collections.abc import Callable
from dataclasses import asdict, dataclass, field

from sqlalchemy import delete, insert, select, update
from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import attempts, days


class AlreadyAttempted(Exception):
    """The member has had their one attempt."""


@dataclass(frozen=True)
class Day:
    guild_id: int
    date: str
    ends_at: float
    secret: str = field(repr=False)


async def latest(database: Database, guild_id: int) -> Day | None:
    async with database.transaction() as connection:
        return await read(connection, guild_id)


async def read(connection: AsyncConnection, guild_id: int) -> Day | None:
    row = (await connection.execute(select(days).where(days.c.guild_id == guild_id))).first()
    return Day(**row._asdict()) if row else None


async def begin(database: Database, connection: AsyncConnection, day: Day) -> None:
    await connection.execute(database.upsert(days, asdict(day)))
    await connection.execute(delete(attempts).where(attempts.c.guild_id == day.guild_id))


async def spend_attempt(connection: AsyncConnection, guild_id: int, token: str) -> None:
    try:
        await connection.execute(insert(attempts).values(guild_id=guild_id, token=token))
    except IntegrityError:
        raise AlreadyAttempted from None


async def renew_secrets(database: Database, new_secret: Callable[[], str]) -> None:
    """Every server's day is dealt again."""
    async with database.transaction() as connection:
        for guild_id in (await connection.scalars(select(days.c.guild_id))).all():
            await connection.execute(
                update(days).where(days.c.guild_id == guild_id).values(secret=new_secret())
            )
