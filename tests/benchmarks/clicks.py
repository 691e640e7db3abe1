"""Moves committed and answered a second by the real process, as a share of an empty handler's clicks.

Both get the same boards' clicks, 50 at a time, in short stretches by turns, so that a noisy machine slows
both. Games begin at every stage and are replaced when they end, so endings and DMs are paid for.
The stand-in's rate limits are off.
"""

import asyncio
import copy
import itertools
import time
from collections import deque
from contextlib import AsyncExitStack
from typing import NamedTuple

from tests.benchmarks._rig import cpu_seconds, rig
from tests.loopback.process import Bot
from tests.loopback.server import serve_discord
from tests.loopback.stock import opened, played_out, positions, stock

AT_ONCE = 50
IN_PLAY = 150
"""Tables take turns, which keeps each player under the flood limit."""
STRETCHES, SECONDS = 5, 3.0


class Case(NamedTuple):
    game: str
    spares: int
    """New games for each stretch, to replace those that end."""
    text_boards: bool = False


CASES = {
    "cards": Case("vorpal", 300),
    "text": Case("vorpal", 300, text_boards=True),
    "map": Case("ultra-warrior", 40),
}


def tables_of(game, spares):
    """New games, and then those that are in play to begin with, at every stage."""
    for number in range(spares):
        table = opened(game, f"spare-{number}")
        yield next(played_out(table))
    yield from itertools.islice(positions(game), 0, IN_PLAY * 5, 5)


class Meter:
    """One process's stretches."""

    def __init__(self, bot, click, finish=None):
        self.bot, self.click, self.finish, self.seconds, self.clicks = bot, click, finish, 0, 0
        self.cpu_before = cpu_seconds(bot)

    async def stretch(self):
        began = time.perf_counter()

        async def lane():
            while time.perf_counter() - began < SECONDS:
                await self.click()
                self.clicks += 1

        await asyncio.gather(*(lane() for _ in range(AT_ONCE)))
        # What follows the last answers is part of their cost.
        self.seconds += (await self.finish() if self.finish else time.perf_counter()) - began

    def figures(self, done):
        cpu = cpu_seconds(self.bot) - self.cpu_before
        return {"per_second": round(done / self.seconds), "cpu_ms": round(cpu / done * 1000, 2)}


def playing(waiting):
    turns = deque(waiting.pop() for _ in range(IN_PLAY))

    async def click():
        player = turns.popleft()
        if not await player.move():
            player = waiting.pop() if player.is_finished else player
            await asyncio.sleep(0)
        turns.append(player)

    return click


def clicking(discord, players):
    """The clicks are chosen beforehand, so that the stand-in's own work does not lower the ceiling."""
    choices = itertools.cycle([(player.user_id, copy.deepcopy(player.choose())) for player in players])

    async def click():
        user_id, (shown, _, data) = next(choices)
        await (await discord.click(user_id, shown, data)).acknowledged.wait()

    return click


async def compare(case, stretches):
    async with rig() as real, AsyncExitStack() as stack:
        tables = tables_of(case.game, case.spares * stretches)
        players = await stock(real.discord, real.url, tables, text_boards=case.text_boards)
        await stack.enter_async_context(real.bot)
        await real.caught_up()
        meters = {}
        for name, settings in (("empty", {}), ("echo", {"echo": 1})):
            other = await stack.enter_async_context(serve_discord(rate_limits=False))
            other.guilds, other.places = real.discord.guilds, real.discord.places
            bot = Bot(other, real.folder, "tests.benchmarks._empty_bot", **settings)
            meters[name] = Meter(await stack.enter_async_context(bot), clicking(other, players[-IN_PLAY:]))
        ours, before = Meter(real.bot, playing(players), real.fell_idle), real.commits()
        for _ in range(stretches):
            for meter in (ours, *meters.values()):
                await meter.stretch()
        assert not real.errors(), real.bot.log
        moves = real.commits() - before
        return {
            "gamewarden": ours.figures(moves),
            **{name: meter.figures(meter.clicks) for name, meter in meters.items()},
            "moves": moves,
            "endings": real.number("SELECT count(*) FROM tables WHERE status = 'over'"),
        }


def measure(small=False):
    runs = {key: asyncio.run(compare(case, 1 if small else STRETCHES)) for key, case in CASES.items()}
    shares = {key: run["gamewarden"]["per_second"] / run["empty"]["per_second"] for key, run in runs.items()}
    return {key: round(share, 3) for key, share in shares.items()} | {
        f"{key}_detail": runs[key] for key in runs
    }
