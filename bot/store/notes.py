"""Small named values that the bot keeps about itself."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import notes


async def read_note(database: Database, name: str) -> str | None:
    rows = await database.rows(select(notes.c.value).where(notes.c.name == name))
    return rows[0].value if rows else None


async def write_note(database: Database, name: str, value: str) -> None:
    await database.write(database.upsert(notes, {"name": name, "value": value}))
