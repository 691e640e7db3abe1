"""Each server's edition of each game. They are kept among the server's options."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from bot.store import guilds
from bot.store.database import Database
from bot.store.guilds import Guild


class Choice(NamedTuple):
    pack: str
    """The name of the pack that `/play` uses, or nothing."""
    boards: Mapping[str, str]
    """For each file that has been the edition, by its digest, the name that its games are ranked under."""


async def get(database: Database, guild_id: int, game: str) -> Choice:
    return _choice(await guilds.get(database, guild_id), game)


async def change(database: Database, guild_id: int, game: str, changed: Callable[[Choice], Choice]) -> Choice:
    """The server is locked meanwhile, so that two files cannot be given one name by accident."""
    async with database.transaction() as connection:
        guild = await guilds.lock(database, connection, guild_id)
        choice = changed(_choice(guild, game))
        stored = {f"{game} edition": {"pack": choice.pack}, f"{game} boards": dict(choice.boards)}
        await guilds.change(connection, guild_id, options=(guild.options or {}) | stored)
    return choice


def _choice(guild: Guild, game: str) -> Choice:
    options = guild.options or {}
    return Choice(options.get(f"{game} edition", {}).get("pack", ""), options.get(f"{game} boards", {}))
