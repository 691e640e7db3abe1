"""After an upgrade, awarding the achievements that the stored games prove."""

from collections.abc import Mapping, Sequence
from contextlib import suppress

from bot.rankings import achievements
from bot.store import achievements as stored
from bot.store import guilds
from bot.store.achievements import Proof
from bot.store.database import Database
from bot.store.results import ResultRow, ResultStore, by_table
from bot.tables.saving import UnreadableTable
from bot.tables.tables import NoSuchTable, Tables
from engine.core.contract import AnyGame

_TABLES_AT_A_STRETCH = 200


async def award_old_games(database: Database, tables: Tables, games: Mapping[str, AnyGame]) -> None:
    """It must come before the backlog is cleared. If it is cut short, doing it again awards nothing twice."""
    for guild_id in await guilds.with_backlog(database):
        last = 0
        while results := await ResultStore(database).after(guild_id, last, _TABLES_AT_A_STRETCH):
            proofs = []
            for game in by_table(results):
                if game[0].game in games:
                    proofs += await _proofs(tables, games[game[0].game], game)
            async with database.transaction() as connection:
                await stored.add(database, connection, proofs)
            last = results[-1].table_id


async def _proofs(tables: Tables, game: AnyGame, results: Sequence[ResultRow]) -> list[Proof]:
    if not any(achievements.in_reach(game, result) for result in results):
        return []
    with suppress(UnreadableTable, NoSuchTable):
        table = await tables.get(results[0].table_id)
        return achievements.proofs(game, results, table.match and table.match.state, table.venue.ends_at)
    return achievements.proofs(game, results, None, None)
