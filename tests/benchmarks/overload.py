"""For a minute, twice the clicks a second that the same run found the bot could hold.

The games are those of `load`. After that minute the flood comes again, with nine tenths of it from one large
server, while a quiet one plays on. The stand-in's rate limits are off. Like Discord, it refuses a first
response that takes over three seconds.
"""

import asyncio
import gc
import time
from typing import NamedTuple

from tests.benchmarks import load
from tests.benchmarks._rig import rig, watching_memory
from tests.benchmarks._traffic import DEADLINE, Traffic, summary
from tests.loopback.stock import stock

FIRST_RATE, GROWTH = 50, 1.5
HELD_WITHIN_MS = 1000
"""A bot that is slower than this is falling behind, and only the shortness of a trial hides it."""
LARGE_SERVERS_SHARE = 0.9
QUIET_GAMES, QUIET_RATE = 100, 5


class Size(NamedTuple):
    games: int
    trial_seconds: int
    halvings: int
    flood_seconds: int


FULL, SMALL = Size(load.LIVE, 8, 3, 60), Size(1200, 2, 1, 6)


async def highest_rate(holds, halvings):
    """It raises the rate until one fails, and then narrows the gap."""
    held, rate = 0, FIRST_RATE
    while await holds(rate):
        held, rate = rate, round(rate * GROWTH)
    failed = rate
    for _ in range(halvings):
        rate = (held + failed) // 2
        held, failed = (rate, failed) if await holds(rate) else (held, rate)
    assert held, f"The bot cannot hold even {failed} clicks a second."
    return held


async def run(size):
    async with rig() as real:
        tables, large = load.tables(size.games), size.games // 5
        in_one_server = await stock(real.discord, real.url, (next(tables) for _ in range(large)), large)
        quiet = await stock(real.discord, real.url, (next(tables) for _ in range(QUIET_GAMES)), QUIET_GAMES)
        everyone_else = Traffic(await stock(real.discord, real.url, tables))

        async def holds(rate):
            """A rate gets a second chance, because one that is found too low would flatter `goodput`."""
            for _ in range(2):
                found = summary(await everyone_else.run(rate, size.trial_seconds))
                await real.fell_idle()
                if not found["late"] and not found["busy"] and found["p99_ms"] <= HELD_WITHIN_MS:
                    return True
            return False

        async with real.bot, watching_memory(real.bot) as sizes:
            await real.caught_up()
            gc.freeze()  # The stand-in's own pauses would be charged to the bot.
            real.discord.deadline = DEADLINE
            held = await highest_rate(holds, size.halvings)

            began, before = time.perf_counter(), real.commits()
            answers = await everyone_else.offer(2 * held, size.flood_seconds)
            moves_a_second = (real.commits() - before) / (time.perf_counter() - began)
            figures = summary(await answers)
            await real.fell_idle()

            rates = {
                "large_server": (Traffic(in_one_server), 2 * held * LARGE_SERVERS_SHARE),
                "other_servers": (everyone_else, 2 * held * (1 - LARGE_SERVERS_SHARE)),
                "quiet_server": (Traffic(quiet), QUIET_RATE),
            }
            clicks = await asyncio.gather(
                *(traffic.run(rate, size.flood_seconds / 3) for traffic, rate in rates.values())
            )
            return figures | {
                "errors": figures["errors"] + real.errors(),
                "rss_mb": round(max(sizes)),
                "goodput": round(moves_a_second / held, 2),
                "held_per_second": held,
                **dict(zip(rates, map(summary, clicks), strict=True)),
            }


def measure(small=False):
    return asyncio.run(run(SMALL if small else FULL))
