"""The time to read the boards at 1,000,000 results, over the time at 100,000 for the same members."""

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
from bot.store.database import Database
from bot.store.standings import Board, StandingStore

FULL, SMALL = ((100_000, 1_000_000), 500), ((5_000, 10_000), 30)
"""The two numbers of results, and the number of members."""
GUILD, SEASON, ROUNDS = 1, "2026-01", 30
RULES = {name: plugin.rules for name, plugin in GAMES.items()}
LADDERS = [(name, each) for name, game in RULES.items() for each in game.ladders if each.key != "daily"]
BOARDS = [Board(GUILD, "", ""), *(Board(GUILD, name, ladder.key) for name, ladder in LADDERS)]


def measure(small=False):
    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(_measure(Path(folder), *(SMALL if small else FULL)))


async def _measure(folder, sizes, members):
    databases = [await _filled(folder / f"{size}.db", size, members) for size in sizes]
    times = [[], []]
    for number in range(ROUNDS):  # By turns, so that a busy machine slows both alike.
        for database, taken in zip(databases, times, strict=True):
            start = time.perf_counter()
            for board in BOARDS:
                page = await StandingStore(database).page(
                    board, ("all", SEASON)[number % 2], number % 5, number + 1
                )
                assert page.own
            taken.append((time.perf_counter() - start) / len(BOARDS) * 1000)
    for database in databases:
        await database.close()
    small, large = map(statistics.median, times)
    return {
        "members": members,
        f"ms_at_{sizes[0]}": round(small, 2),
        f"ms_at_{sizes[1]}": round(large, 2),
        "growth": round(large / small, 2),
    }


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
    await Scorer(database, RULES).recount(GUILD)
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
