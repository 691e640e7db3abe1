"""The built-in supplements that each server has turned off. They are kept among the server's options."""

from bot.store import guilds
from bot.store.database import Database


async def turned_off(database: Database, guild_id: int, game: str) -> set[str]:
    guild = await guilds.get(database, guild_id)
    return set((guild.options or {}).get(_key(game), {}))


async def turn(database: Database, guild_id: int, game: str, name: str, *, on: bool) -> None:
    async with database.transaction() as connection:
        options = (await guilds.lock(database, connection, guild_id)).options or {}
        off = options.get(_key(game), {}) | {name: "off"}
        if on:
            del off[name]
        await guilds.change(connection, guild_id, options=options | {_key(game): off})


def _key(game: str) -> str:
    return f"{game} supplements"
