"""10,000 live games, a quarter of each kind, and 100 clicks a second for a minute, on a fixed schedule.

Each game stands at a different moment of seeded play. One Ultra-Warrior opponent in ten is `hard`, and the
others are `normal`. Memory is the peak of the bot and its workers together, from the start, when it owes all
10,000 boards. The stand-in's rate limits are off.
"""

import asyncio
import gc
import itertools
import time
from dataclasses import replace

from bot.games import GAMES
from bot.tables.table import Player
from tests.benchmarks._rig import cpu_seconds, rig, watching_memory
from tests.benchmarks._traffic import Traffic, summary
from tests.loopback.stock import positions, stock

LIVE, RATE, SECONDS = 10_000, 100, 60


def tables(count):
    each = [itertools.islice(positions(name), count // len(GAMES)) for name in GAMES]
    for number, four in enumerate(zip(*each, strict=True)):
        for table, log in four:
            if number % 10 == 0 and "hard" in table.game.slow_computers:
                table = replace(
                    table, players=tuple(p if p.user_id else Player.of_level("hard") for p in table.players)
                )
            yield table, log


async def run(live, seconds):
    async with rig() as real:
        traffic = Traffic(await stock(real.discord, real.url, tables(live)))
        launched = time.perf_counter()
        async with real.bot, watching_memory(real.bot) as sizes:
            await real.caught_up()
            gc.freeze()  # The stand-in's own pauses would be charged to the bot.
            earlier = len(real.slow_callbacks())
            began, before, cpu = time.perf_counter(), real.commits(), cpu_seconds(real.bot)
            figures = summary(await traffic.run(RATE, seconds))
            cpu_share = (cpu_seconds(real.bot) - cpu) / (time.perf_counter() - began)
            await real.fell_idle()
            slow = real.slow_callbacks()
            assert slow, "No slow callback was logged, even while catching up, so the watch must be off."
            blocked_ms, blocked_by = max(slow[earlier:], default=(0, ""))
            return figures | {
                "errors": figures["errors"] + real.errors(),
                "rss_mb": round(max(sizes)),
                "cpu_share": round(cpu_share, 2),
                "blocked_ms": blocked_ms,
                "blocked_by": blocked_by,
                "blocked_since_start_ms": max(slow)[0],
                "games": live,
                "commits": real.commits() - before,
                "catch_up_seconds": round(began - launched),
            }


def measure(small=False):
    return asyncio.run(run(800, 5) if small else run(LIVE, SECONDS))
