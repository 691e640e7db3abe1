"""Which Discord application a database belongs to. Another one is in none of its servers."""

from sqlalchemy import delete

from bot.store.database import Database
from bot.store.notes import read_notes, write_notes
from bot.store.schema import dm_channels

_NOTE = "application"
COMMANDS_NOTE = "commands:"
"""Each application that has registered its commands from this database has such a note."""


async def owners(database: Database) -> list[int]:
    """Empty for a new database. Before its owner was noted, any application that used it may claim it."""
    if owner := (await read_notes(database, _NOTE)).get(_NOTE):
        return [int(owner)]
    return [int(name.removeprefix(COMMANDS_NOTE)) for name in await read_notes(database, COMMANDS_NOTE)]


async def set_owner(database: Database, application_id: int) -> None:
    if await owners(database) != [application_id]:  # Another application has other DM channels.
        await database.write(delete(dm_channels))
    await write_notes(database, {_NOTE: str(application_id)})
