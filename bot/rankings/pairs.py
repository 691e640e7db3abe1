"""Telling that two people have met before, without storing who they are."""

import hmac
import secrets
from collections.abc import Iterable
from itertools import combinations

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.store import guilds, meetings
from bot.store.database import Database
from bot.store.standings import Board
from engine.core.ranking import base_of

KEPT_FOR = 30 * 86400.0
"""Seconds from the end of a game. No limit on rated games may look further back."""


def tokens(secret: str, board: Board, people: Iterable[int]) -> set[str]:
    """One for each pair, the same on that board and all its editions. Deleted players have none."""
    pairs = combinations(sorted({user_id for user_id in people if user_id > 0}), 2)
    texts = (f"{board.game}:{base_of(board.ladder)}:{one}:{other}" for one, other in pairs)
    return {hmac.digest(secret.encode(), text.encode(), "sha256").hex() for text in texts}


async def note(
    database: Database, connection: AsyncConnection, board: Board, table_id: int, people: Iterable[int]
) -> None:
    secret = (await guilds.lock(database, connection, board.guild_id)).secret
    if secret is None:
        secret = secrets.token_hex()
        await guilds.change(connection, board.guild_id, secret=secret)
    await meetings.add(connection, table_id, tokens(secret, board, people))
