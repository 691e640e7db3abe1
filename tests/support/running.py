"""A database as a running bot holds it, without the rest of the bot."""

import asyncio
from contextlib import asynccontextmanager

from bot.store.database import Database
from bot.store.lifecycle import DatabaseLifecycle
from bot.store.shards import WHOLE


@asynccontextmanager
async def running(url, shards=WHOLE, *, backup_days=7):
    database = Database(url)
    lifecycle = DatabaseLifecycle(database, shards, backup_days, lambda: asyncio.sleep(0))
    try:
        await lifecycle.open()
        yield database
    finally:
        await lifecycle.close()
