"""Each server's settings, and its members' last display names."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import bindparam, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store.database import Database
from bot.store.schema import guilds, members
from bot.store.shards import Shards

_ADD_TO_GAMES = (
    update(guilds)
    .where(guilds.c.guild_id == bindparam("guild"))
    .values(games=guilds.c.games + bindparam("more"))
    .returning(guilds)
)


@dataclass(frozen=True)
class Guild:
    guild_id: int
    zone: str = "UTC"
    clock: str | None = None
    channels: list[int] | None = None
    """Where games may start. None or empty is anywhere."""
    options: dict[str, dict[str, str]] | None = None
    """The server's defaults, by game and option, and what `editions` and `supplements` keep."""
    league_channel_id: int | None = None
    season_to_announce: str | None = None
    removed_at: float | None = None
    games: int = 0
    backlog: bool = False
    secret: str | None = field(default=None, repr=False)
    season: str | None = None
    season_ends_at: float | None = None
    posts_all: bool = False
    champion_role_id: int | None = None


async def get(database: Database, guild_id: int) -> Guild:
    rows = await database.rows(select(guilds).where(guilds.c.guild_id == guild_id))
    return Guild(**rows[0]._asdict()) if rows else Guild(guild_id)


async def every(database: Database, shards: Shards) -> list[Guild]:
    query = select(guilds).where(shards.cover_column(guilds.c.guild_id))
    return [Guild(**row._asdict()) for row in await database.rows(query)]


async def with_backlog(database: Database) -> list[int]:
    return [row.guild_id for row in await database.rows(select(guilds.c.guild_id).where(guilds.c.backlog))]


async def lock(database: Database, connection: AsyncConnection, guild_id: int) -> Guild:
    """Writing the row, and making it if need be, holds off other writers until the transaction ends."""
    return await _add_to_games(database, connection, guild_id, 0)


async def count_a_game(database: Database, connection: AsyncConnection, guild_id: int) -> Guild:
    """It locks the server too. Its `games` is then the new game's serial number."""
    return await _add_to_games(database, connection, guild_id, 1)


async def _add_to_games(database: Database, connection: AsyncConnection, guild_id: int, games: int) -> Guild:
    found = await connection.execute(_ADD_TO_GAMES, {"guild": guild_id, "more": games})
    if (row := found.first()) is None:
        await connection.execute(database.insert_if_new(guilds), {"guild_id": guild_id})
        row = (await connection.execute(_ADD_TO_GAMES, {"guild": guild_id, "more": games})).one()
    return Guild(**row._asdict())


async def change(connection: AsyncConnection, guild_id: int, **values: Any) -> None:
    await connection.execute(update(guilds).where(guilds.c.guild_id == guild_id).values(values))


async def put(database: Database, guild_id: int, **values: Any) -> None:
    await database.write(database.upsert(guilds, {"guild_id": guild_id, **values}))


async def note_name(database: Database, guild_id: int, user_id: int, name: str) -> None:
    await database.write(database.upsert(members, {"guild_id": guild_id, "user_id": user_id, "name": name}))


async def names(database: Database, guild_id: int, user_ids: Iterable[int]) -> dict[int, str]:
    query = select(members).where(members.c.guild_id == guild_id, members.c.user_id.in_(list(user_ids)))
    return {row.user_id: row.name for row in await database.rows(query)}
