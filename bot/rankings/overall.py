"""Keeping the overall board, which is stored like any other, in step with the boards that it adds up."""

from collections.abc import Collection, Iterable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rankings import points
from bot.rankings.periods import has_league_points
from bot.store import standings
from bot.store.database import Database
from bot.store.standings import Board, StandingRow

_MEMBERS_AT_A_STRETCH = 200


async def recount_rivals(
    connection: AsyncConnection, board: Board, periods: Iterable[str], moved: int = 0
) -> set[int]:
    """After that many rows have moved, each of which may have pushed one out. Returns whose have changed."""
    changed = []
    for period in periods:
        top = await standings.top(connection, board, period, points.CONTENDERS + moved)
        changed += [new for old, new in zip(top, points.with_rivals(top), strict=True) if new != old]
    await standings.set_rivals(connection, board, changed)
    return {row.user_id for row in changed}


async def update(
    database: Database,
    connection: AsyncConnection,
    guild_id: int,
    periods: Collection[str],
    user_ids: Collection[int],
) -> None:
    if periods and user_ids:
        joined = await _add_up(database, connection, guild_id, periods, user_ids)
        await standings.note_joins(connection, Board(guild_id), joined)


async def rebuild(
    database: Database, connection: AsyncConnection, guild_id: int, periods: Collection[str]
) -> None:
    for period in periods:
        await standings.clear_overall(connection, guild_id, period)
        everyone = await standings.everyone_in(connection, guild_id, period)
        for start in range(0, len(everyone), _MEMBERS_AT_A_STRETCH):
            some = everyone[start : start + _MEMBERS_AT_A_STRETCH]
            await _add_up(database, connection, guild_id, [period], some)
    await standings.count_members(connection, Board(guild_id), periods)


def by_game(detail: str) -> dict[str, int]:
    """A member's points, from their line on the overall board."""
    return {game: int(number) for game, number in (part.split("=") for part in detail.split(","))}


async def _add_up(
    database: Database,
    connection: AsyncConnection,
    guild_id: int,
    periods: Collection[str],
    user_ids: Collection[int],
) -> list[str]:
    """Returns a period for each row that is new to the overall board."""
    best: dict[tuple[str, int], dict[str, int]] = {}
    listed = set()
    for period, user_id, game, ladder, strength, rivals in await standings.scorings(
        connection, guild_id, periods, user_ids
    ):
        if not game:
            listed.add((period, user_id))
        elif has_league_points(ladder, period):
            games = best.setdefault((period, user_id), {})
            games[game] = max(games.get(game, 0), points.points(strength, rivals))
    rows = []
    for (period, user_id), games in best.items():
        total, detail = sum(games.values()), ",".join(f"{game}={games[game]}" for game in sorted(games))
        rows.append(StandingRow(period, user_id, total, 0, total > 0, detail))
    await standings.replace(database, connection, Board(guild_id), rows)
    return [period for period, _ in best.keys() - listed]
