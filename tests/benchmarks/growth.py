"""How a click's cost and the process's memory grow. Each figure is the large case over the small one.

games: the median Vorpal click with 20,000 games stored, over that with 2,000. One stored game in ten is live.
history: the median click at action 2,000 of a game, over that at action 200, in the worse of LANCER and
    Warp-Lancer. No built-in game lasts that long, so both are drawn out by changing a standing order.
memory: resident memory after 20,000 clicks, over that after 2,000, with 200 games of all four kinds in play.

The stand-in's rate limits are off.
"""

import asyncio
import itertools
import statistics
import time
from collections import deque
from dataclasses import replace

from bot.screens.refs import Ref, Verb, pack
from bot.tables import turns
from bot.tables.table import Closure
from engine.core.records import Entry
from engine.lancer.actions import SetHabit
from engine.warp_lancer.actions import SetOrders
from tests.benchmarks._rig import rig, rss_mb
from tests.loopback.crowd import OPENINGS, Player
from tests.loopback.stock import positions, stock

STORED, SHORT, CLICKS, TIMES = 2_000, 200, 2_000, 10
SAMPLES = 400
FILLERS = {
    "lancer": [SetHabit(reaction="brace", habit=habit) for habit in ("never", "ask")],
    "warp-lancer": [SetOrders(hull_alarm=alarm) for alarm in (1, 2)],
}


async def by_turns(small, large):
    """Each is called for one click at a time, and returns whether it made one."""
    took = {small: [], large: []}
    while min(map(len, took.values())) < SAMPLES:
        for click, times in took.items():
            began = time.perf_counter()
            if await click():
                times.append(time.perf_counter() - began)
            await asyncio.sleep(0.006)  # For what follows the answer, and to stay under the flood limit.
    return [round(statistics.median(times) * 1000, 2) for times in took.values()]


def in_rotation(players):
    rotation = itertools.cycle(players)
    return lambda: next(rotation).move()


async def games():
    def stored(count):
        for number, (table, log) in enumerate(itertools.islice(positions("vorpal"), count)):
            yield turns.close(table, Closure(reason="it is old")) if number % 10 else table, log

    async with rig() as small, rig() as large:
        few = await stock(small.discord, small.url, stored(STORED))
        many = await stock(large.discord, large.url, stored(STORED * TIMES))
        async with small.bot, large.bot:
            await small.caught_up()
            await large.caught_up()
            return await by_turns(in_rotation(few[::10]), in_rotation(many[:STORED:10]))


def drawn_out(name, length):
    table, log = next((table, log) for table, log in positions(name) if len(log) > SHORT // 4)
    seat = table.require_seat(1)
    for action in itertools.islice(itertools.cycle(FILLERS[name]), length - len(log)):
        table = turns.act(table, seat, action)
    log = log + [Entry.of(move).model_dump_json() for move in table.new_moves]
    return replace(table, new_moves=()), log


async def history(name):
    def fillers(players):
        turns = zip(itertools.cycle(players), itertools.count(), strict=False)

        async def click():
            player, number = next(turns)
            shown, ref, _ = player.choose()
            action = pack(FILLERS[name][number // len(players) % 2])
            data = {"component_type": 2, "custom_id": str(Ref(Verb.ACT, ref.table_id, ref.prompt, action))}
            assert await (await player.discord.click(player.user_id, shown, data)).answer() is shown
            return True

        return click

    async with rig() as real:
        short, long = [
            await stock(real.discord, real.url, [drawn_out(name, length)] * 20)
            for length in (SHORT, SHORT * TIMES)
        ]
        async with real.bot:
            await real.caught_up()
            before = real.commits()
            medians = await by_turns(fillers(short), fillers(long))
            assert real.commits() - before == 2 * SAMPLES
            return medians


async def memory():
    async with rig() as real:
        discord, clicks, sizes = real.discord, 0, []
        guild_id = discord.new_guild()
        players = deque(Player(discord, name, discord.new_channel(guild_id)) for name in list(OPENINGS) * 50)

        async def lane(goal):
            nonlocal clicks
            while clicks < goal:
                player = players.popleft()
                if await player.move():
                    clicks += 1
                elif player.is_finished or not player.place.public():
                    player.place.messages.clear()
                    player = Player(discord, player.game, player.place)
                    await player.begin()
                players.append(player)
                await asyncio.sleep(0)

        async with real.bot:
            for goal in (CLICKS, CLICKS * TIMES):
                await asyncio.gather(*(lane(goal) for _ in range(10)))
                sizes.append(round(rss_mb(real.bot), 1))
            assert not real.errors(), real.bot.log
        return sizes


def measure():
    pairs = {"games_ms": asyncio.run(games()), "memory_mb": asyncio.run(memory())}
    pairs |= {f"{name}_ms": asyncio.run(history(name)) for name in FILLERS}
    ratios = {key: round(large / small, 2) for key, (small, large) in pairs.items()}
    worst = max(ratios[f"{name}_ms"] for name in FILLERS)
    return {"games": ratios["games_ms"], "history": worst, "memory": ratios["memory_mb"]} | pairs
