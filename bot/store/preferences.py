"""What each person has chosen for themselves, in every server."""

from sqlalchemy import select

from bot.store.database import Database
from bot.store.schema import preferences


async def wants_text_boards(database: Database, user_id: int) -> bool:
    rows = await database.rows(select(preferences.c.text_boards).where(preferences.c.user_id == user_id))
    return bool(rows and rows[0].text_boards)


async def choose_text_boards(database: Database, user_id: int, wanted: bool) -> None:
    await database.write(database.upsert(preferences, {"user_id": user_id, "text_boards": wanted}))
