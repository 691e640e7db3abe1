"""Finished games, one row per seat, and their totals."""

from collections import Counter
from dataclasses import dataclass, field

from sqlalchemy import func, select

from bot.store import schema
from bot.store.database import Database


@dataclass(frozen=True)
class ResultRow:
    seat: int
    guild_id: int | None
    game: str
    options: str
    user_id: int | None
    computer: str | None
    side: int
    opposition: str
    verdict: str
    ending: str
    scores: str
    ended_at: float


@dataclass
class Totals:
    user_id: int
    name: str
    games: Counter[tuple[str, str]] = field(default_factory=Counter)
    """How many, by opposition and verdict."""


class ResultStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def totals(self, guild_id: int, game: str | None) -> list[Totals]:
        """Each member's results in one server, for one game or for all."""
        results, members = schema.results.c, schema.members.c
        groups = (members.user_id, members.name, results.opposition, results.verdict)
        query = (
            select(*groups, func.count().label("games"))
            .where(results.guild_id == guild_id, members.guild_id == guild_id)
            .where(members.user_id == results.user_id)
            .group_by(*groups)
        )
        found: dict[int, Totals] = {}
        for row in await self._database.rows(query.where(results.game == game) if game else query):
            totals = found.setdefault(row.user_id, Totals(row.user_id, row.name))
            totals.games[row.opposition, row.verdict] = row.games
        return list(found.values())
