"""The time to read a board, and to count a game, with ten times the results and ten times the members."""

import asyncio
import random
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path

from bot.games import GAMES
from bot.rankings.scorer import Scorer
from bot.store import guilds
from bot.store.database import Database
from bot.store.results import ResultRow
from bot.store.standings import Board, StandingStore

FULL, SMALL = ((100_000, 500), (1_000_000, 5_000)), ((2_000, 30), (4_000, 60))
"""The numbers of results and of members in each database."""
GUILD, SEASON, ROUNDS = 1, "2026-01", 60
RULES = {name: plugin.rules for name, plugin in GAMES.items()}
LADDERS = [(name, each) for name, game in RULES.items() for each in game.ladders if each.key != "daily"]
BOARDS = [Board(GUILD), *(Board(GUILD, name, ladder.key) for name, ladder in LADDERS)]


def measure(small=False):
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), SMALL if small else FULL))


async def _measure(folder, sizes):
    databases = [await _filled(folder / f"{results}.db", results, members) for results, members in sizes]
    reading, counting, luck = [[], []], [[], []], random.Random(2)
    for number in range(ROUNDS):  # By turns, so that a busy machine slows both alike.
        for which, (database, (_, members)) in enumerate(zip(databases, sizes, strict=True)):
            reading[which].append(await _read_every_board(database, number, luck.randint(1, members)))
            counting[which].append(await _count_a_duel(database, luck.sample(range(1, members + 1), 2)))
    for database in databases:
        await database.close()
    read, counted = ([statistics.median(times) for times in each] for each in (reading, counting))
    return {
        "members": sizes[0][1],
        "members_grown": sizes[1][1],
        **{f"ms_at_{results}": round(ms, 2) for (results, _), ms in zip(sizes, read, strict=True)},
        "growth": round(read[1] / read[0], 2),
        **{f"ending_ms_at_{results}": round(ms, 2) for (results, _), ms in zip(sizes, counted, strict=True)},
        "ending_growth": round(counted[1] / counted[0], 2),
    }


async def _read_every_board(database, number, caller):
    """The caller may be anywhere on them."""
    start = time.perf_counter()
    for board in BOARDS:
        page = await StandingStore(database).page(board, ("all", SEASON)[number % 2], number % 5, caller)
        assert page.lines
    return (time.perf_counter() - start) / len(BOARDS) * 1000


async def _count_a_duel(database, players):
    """Without the commit, whose time is the disk's."""
    async with database.transaction() as connection:
        inserted = await connection.exec_driver_sql(
            """INSERT INTO tables (id, version, game, channel_id, status, setup, updated_at)
            SELECT max(table_id) + 1, 1, '', 1, 'over', '{}', 0 FROM results"""
        )
        shared = {
            "table_id": inserted.lastrowid,
            "guild_id": GUILD,
            "game": "ultra-warrior",
            "ladder": "rated",
        }
        shared |= {
            "computer": None,
            "opposition": "",
            "ending": "",
            "scores": "{}",
            "ended_at": 0,
            "period": SEASON,
        }
        game = [
            ResultRow(seat=seat, side=seat, user_id=players[seat], verdict=verdict, **shared)
            for seat, verdict in enumerate(("win", "loss"))
        ]
        start = time.perf_counter()
        await Scorer(database, RULES).record(connection, game)
        return (time.perf_counter() - start) * 1000


async def _filled(path, size, members):
    """The results are written in bulk, and the bot's own recount makes the standings from them."""
    database = Database(f"sqlite:///{path}")
    await database.migrate()
    with closing(sqlite3.connect(path)) as connection, connection:
        connection.executemany(
            "INSERT INTO members VALUES (?, ?, ?)", [(GUILD, n + 1, f"Member {n}") for n in range(members)]
        )
        connection.executemany(
            f"""INSERT INTO results (table_id, serial, seat, side, game, ladder, user_id, verdict,
            scores, grade, feat, guild_id, period, opposition, ending, ended_at)
            VALUES (?1, ?1, ?2, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, {GUILD}, '{SEASON}', '', '', ?1)""",
            _results(size, members),
        )
    async with database.transaction() as connection:
        await guilds.lock(database, connection, GUILD)
        await Scorer(database, RULES)._recount_all(connection, GUILD)
    return database


def _results(size, members):
    luck, written = random.Random(1), 0
    while written < size:
        game, ladder = luck.choice(LADDERS)
        verdicts = luck.sample(["win", "loss"], 2 if ladder.measure == "rating" else 1)
        scores = "{" + ", ".join(f'"{score.key}": {luck.randrange(1, 3000)}' for score in ladder.scores) + "}"
        grade, feat = luck.choice(ladder.grades or [""]), str(luck.randrange(9))
        for seat, user_id in enumerate(luck.sample(range(1, members + 1), len(verdicts))):
            yield written + 1, seat, game, ladder.key, user_id, verdicts[seat], scores, grade, feat
        written += len(verdicts)
