"""10,000 live games, a quarter of each kind, and 100 clicks a second for a minute, on a fixed schedule.

Each game stands at a different moment of seeded play. One Ultra-Warrior opponent in ten is `hard`, and the
others are `normal`. Memory is the peak of the bot and its workers together, from the start, when it owes all
10,000 boards. The stand-in's rate limits are off.
"""

import asyncio
import itertools
import random
import statistics
import time
from dataclasses import replace

from bot.games import GAMES
from bot.tables.table import Player
from tests.benchmarks._rig import cpu_seconds, rig, rss_mb
from tests.loopback.stock import positions, stock

LIVE, RATE, SECONDS = 10_000, 100, 60
DEADLINE = 3.0
FAILURES = ("⚠️ Something went", "⚠️ My database", "⚠️ I cannot", "⚠️ Discord", "🚫 The table is very busy")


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
        idle = await stock(real.discord, real.url, tables(live))
        peak, exchanges, waits, luck = 0.0, [], [], random.Random(0)

        async def watch_memory():
            nonlocal peak
            while True:
                peak = max(peak, rss_mb(real.bot))
                await asyncio.sleep(0.25)

        async def click(due):
            while True:
                player = idle.pop(luck.randrange(len(idle)))
                if exchange := await player.move():
                    break
            exchanges.append((exchange.acknowledged_at - due, exchange.shown[0]["content"]))
            waits.append(time.perf_counter() - due)
            idle.append(player)

        launched = time.perf_counter()
        async with real.bot:
            watcher = asyncio.create_task(watch_memory())
            await real.caught_up()
            began, before, cpu = time.perf_counter(), real.commits(), cpu_seconds(real.bot)
            clicks = []
            for number in range(RATE * seconds):
                await asyncio.sleep(began + number / RATE - time.perf_counter())
                clicks.append(asyncio.create_task(click(began + number / RATE)))
            unanswered = sum(map(bool, await asyncio.gather(*clicks, return_exceptions=True)))
            watcher.cancel()
            return {
                "late": unanswered + sum(first > DEADLINE for first, _ in exchanges),
                "errors": real.errors() + sum(said.startswith(FAILURES) for _, said in exchanges),
                "rss_mb": round(peak),
                "p50_ms": round(statistics.median(waits) * 1000),
                "p99_ms": round(statistics.quantiles(waits, n=100)[98] * 1000),
                "slowest_ms": round(max(waits) * 1000),
                "games": live,
                "clicks": len(clicks),
                "commits": real.commits() - before,
                "cpu_share": round((cpu_seconds(real.bot) - cpu) / (time.perf_counter() - began), 2),
                "catch_up_seconds": round(began - launched),
            }


def measure(live=LIVE, seconds=SECONDS):
    return asyncio.run(run(live, seconds))
