"""How a click's cost and the process's memory grow. Each figure is the large case over the small one.

games: the median Vorpal click with 20,000 games stored, over that with 2,000. One stored game in ten is live.
history: the median move after action 300 of a long game, over that around action 30 of the same games, in the
    worse of LANCER and Warp-Lancer.
memory: resident memory after 20,000 clicks, over that after 2,000, with 200 games of all four kinds in play.
    The long run measures only this, from 20,000 clicks to 200,000.

The stand-in's rate limits are off.
"""

import asyncio
import itertools
import statistics
import time
from collections import Counter, deque
from typing import NamedTuple

from bot.screens.refs import Verb
from bot.tables import turns
from bot.tables.table import Closure
from tests.benchmarks._rig import rig, rss_mb
from tests.loopback.crowd import OPENINGS, Player
from tests.loopback.stock import opened, played_out, positions, stock


class Size(NamedTuple):
    """Of the small cases."""

    stored: int
    clicks: int
    samples: int


FULL, SMALL, LONG_CLICKS = Size(2_000, 2_000, 400), Size(100, 200, 30), 20_000
TIMES = 10
EARLY, LATE = range(20, 41), 300
LONG_GAMES = {
    "lancer": {"mission": "control", "party": 5, "rounds": 30},
    "warp-lancer": {"run": "full"},
}
IN_PLAY = dict.fromkeys(OPENINGS, 20) | {"vorpal": 140}
"""Vorpal's clicks cost least, and its short games start and end the most tables."""
AT_ONCE = 50
"""Many clicks at once share their commits, which makes the run quicker."""


async def by_turns(few, many, samples):
    """The median click of each group of players, in milliseconds."""
    groups, took = [deque(few), deque(many)], [[], []]
    while min(map(len, took)) < samples:
        for players, times in zip(groups, took, strict=True):
            player, began = players.popleft(), time.perf_counter()
            if await player.move():
                times.append(time.perf_counter() - began)
                players.append(player)
            await asyncio.sleep(0.006)  # For what follows the answer, and to stay under the flood limit.
    return [round(statistics.median(times) * 1000, 2) for times in took]


async def games(size):
    def stored(count):
        for number, (table, log) in enumerate(itertools.islice(positions("vorpal"), count)):
            yield turns.close(table, Closure(reason="it is old")) if number % 10 else table, log

    async with rig() as small, rig() as large:
        few = await stock(small.discord, small.url, stored(size.stored))
        many = await stock(large.discord, large.url, stored(size.stored * TIMES))
        async with small.bot, large.bot:
            await small.caught_up()
            await large.caught_up()
            return await by_turns(few[::10], many[: size.stored : 10], size.samples)


def early_and_late(name, count):
    """Moments of the seeded games that last long enough, as many from late in each as from early."""
    early, late = [], []
    for number in range(1000):
        moments = list(played_out(opened(name, f"long-{number}", **LONG_GAMES[name])))
        firsts = [(table, log) for table, log in moments if len(log) in EARLY]
        lasts = [(table, log) for table, log in moments if len(log) >= LATE]
        early, late = early + firsts[: len(lasts)], late + lasts[: len(firsts)]
        if len(late) >= count:
            return early, late
    raise AssertionError(f"Too few games of {name} last for {LATE} actions.")


async def history(name, size):
    async with rig() as real:
        groups = [
            await stock(real.discord, real.url, each) for each in early_and_late(name, size.samples // 4)
        ]
        for player in itertools.chain(*groups):
            player.verbs = Verb.ACT, Verb.SHORTCUT, Verb.CONFIRM  # Opening a menu is no move.
        async with real.bot:
            await real.caught_up()
            before = real.commits()
            medians = await by_turns(*groups, size.samples)
            assert real.commits() - before >= 0.9 * 2 * size.samples, "Too few of the clicks were moves."
            return medians


async def memory(fewer_clicks):
    async with rig() as real:
        discord, clicks, sizes = real.discord, 0, []
        kinds = Counter(IN_PLAY).elements()
        players = deque(Player(discord, name, discord.new_channel(discord.new_guild())) for name in kinds)

        async def lane(goal):
            nonlocal clicks
            while clicks < goal:
                player = players.popleft()
                if exchange := await player.move():
                    clicks += not exchange.shown[0]["content"].startswith("🚫")
                elif player.is_finished or not player.place.public():
                    player.place.messages.clear()
                    discord.dms(player.user_id).messages.clear()
                    # A new channel, since the last game's ending may still be on its way to the old one.
                    player = Player(discord, player.game, discord.new_channel(player.place.guild_id))
                    await player.begin()
                players.append(player)
                await asyncio.sleep(0)

        async with real.bot:
            for goal in (fewer_clicks, fewer_clicks * TIMES):
                await asyncio.gather(*(lane(goal) for _ in range(AT_ONCE)))
                await real.fell_idle()
                sizes.append(round(rss_mb(real.bot), 1))
            assert not real.errors(), real.bot.log
        return sizes


def ratio(pair):
    return round(pair[1] / pair[0], 2)


def measure(small=False, long=False):
    size = SMALL if small else FULL
    memory_mb = asyncio.run(memory(LONG_CLICKS if long else size.clicks))
    figures = {"memory": ratio(memory_mb), "memory_mb": memory_mb}
    if long:
        return figures
    games_ms = asyncio.run(games(size))
    histories = {f"{name}_ms": asyncio.run(history(name, size)) for name in LONG_GAMES}
    ratios = {"games": ratio(games_ms), "history": max(map(ratio, histories.values()))}
    return ratios | figures | {"games_ms": games_ms} | histories
