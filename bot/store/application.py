"""Which Discord application a database belongs to. Another one is in none of its servers."""

from collections.abc import Mapping

from sqlalchemy import delete

from bot.store.database import Database
from bot.store.notes import read_notes, write_notes
from bot.store.schema import dm_channels

_NOTE = "application"
COMMANDS_NOTE = "commands:"
"""Each application that has registered its commands from this database has such a note."""


async def owners(database: Database) -> list[int]:
    return owners_in(await read_notes(database, ""))


def owners_in(notes: Mapping[str, str]) -> list[int]:
    """Empty for a new database. Before its owner was noted, any application that used it may claim it."""
    if _NOTE in notes:
        return [int(notes[_NOTE])]
    return [int(name.removeprefix(COMMANDS_NOTE)) for name in notes if name.startswith(COMMANDS_NOTE)]


async def set_owner(database: Database, application_id: int) -> None:
    if await owners(database) != [application_id]:  # Another application has other DM channels.
        await database.write(delete(dm_channels))
    await write_notes(database, {_NOTE: str(application_id)})
