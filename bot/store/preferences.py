"""What each person has chosen for themselves, in every server."""

from typing import Any, NamedTuple

from sqlalchemy import delete, select, update

from bot.store.database import Database
from bot.store.schema import closed_dms, preferences

_c = preferences.c


class Preferences(NamedTuple):
    text_boards: bool = False
    notify: str | None = None


async def of(database: Database, user_id: int) -> Preferences:
    rows = await database.rows(select(_c.text_boards, _c.notify).where(_c.user_id == user_id))
    return Preferences._make(rows[0]) if rows else Preferences()


async def choose(database: Database, user_id: int, **changes: Any) -> None:
    async with database.transaction() as connection:
        await connection.execute(
            database.insert_if_new(preferences), {"user_id": user_id, "text_boards": False}
        )
        await connection.execute(update(preferences).where(_c.user_id == user_id).values(changes))


async def try_dms_again(database: Database, user_id: int) -> None:
    await database.write(delete(closed_dms).where(closed_dms.c.user_id == user_id))
