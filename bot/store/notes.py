"""Small named values that the bot keeps about itself."""

from collections.abc import Mapping

from sqlalchemy import delete, select

from bot.store.database import Database
from bot.store.schema import notes

BACKUP_TAKEN_AT = "backup_taken_at"
"""Only a backup has this note, so a bot that finds it knows that its database was restored."""


async def read_notes(database: Database, prefix: str) -> dict[str, str]:
    rows = await database.rows(select(notes).where(notes.c.name.startswith(prefix)))
    return {row.name: row.value for row in rows}


async def write_notes(database: Database, values: Mapping[str, str]) -> None:
    async with database.transaction() as connection:
        rows = [{"name": name, "value": value} for name, value in values.items()]
        await connection.execute(database.upsert_whole(notes), rows)


async def delete_note(database: Database, name: str) -> None:
    await database.write(delete(notes).where(notes.c.name == name))
