"""The longest that one callback holds the event loop, in processor time, on LANCER's worst content.

Five people fly the mechs of `tests.support.oversized` against its pack, on SimCord, in a process that starts
with cold caches. Each shape is played on the field as it is dealt, and then on a crowded one.
"""

import asyncio
import itertools
import tempfile
import time
from collections import defaultdict
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path
from unittest.mock import patch

from bot.cli.run import _tune_the_collector
from bot.games import GAMES
from bot.screens.warming import warm_up
from tests.support import oversized
from tests.support.world import labels, open_world

CASES = [("Blast", 2, 150), ("Cone", 1, 8), ("Burst", 3, 8), ("Line", 2, 8), (None, 1, 8)]
"""The weapons' shape, everyone's Size, and the pack's classes."""
ANSWERS = 6
_WANTED = ("Skirmish: Gun", "Best", "End turn", "Take", "Hold fire", "Keep waiting", "Lose", "Biscuit")
_COMPLETED = [
    ("lancer quick skirmish", "weapon"),
    ("lancer quick skirmish", "target"),
    ("lancer activate", "gear"),
    ("lancer move", "to"),
    ("lancer quick eject", "at"),
]


class Meter:
    """The longest callback of each stage."""

    def __init__(self):
        self.longest, self._stage = defaultdict(float), None

    @contextmanager
    def watching(self):
        run = asyncio.Handle._run

        def timed(handle):
            stage, start = self._stage, time.thread_time()
            run(handle)
            if stage and self._stage:
                self.longest[stage] = max(self.longest[stage], time.thread_time() - start)

        with patch.object(asyncio.Handle, "_run", timed):
            yield

    @asynccontextmanager
    async def stage(self, name):
        self._stage = name
        yield
        self._stage = None


def measure():
    meter, seeds = Meter(), (f"homebrew {number}" for number in itertools.count())
    warm_up(GAMES["lancer"].rules, GAMES["lancer"].screens)
    _tune_the_collector()
    with meter.watching(), patch("bot.tables.lobby.new_seed", seeds.__next__):
        for case in CASES:
            with tempfile.TemporaryDirectory() as folder:
                asyncio.run(_play(meter, Path(folder, "bench.db"), *case))
    figures = {f"{stage}_ms": round(seconds * 1000) for stage, seconds in meter.longest.items()}
    return figures | {"longest_ms": max(figures.values())}


async def _play(meter, database, shape, size, classes):
    pack = oversized.pack_file(shape, size=size, classes=classes, features=10 * classes)
    pilot = oversized.pilot_file(shape, size=size)
    async with open_world(database) as world:

        async def do(stage, step):
            """SimCord gives up after a few seconds, and a round of these enemies can take longer."""
            async with meter.stage(stage):
                while True:
                    with suppress(TimeoutError):
                        return await step
                    step = world.env.settle()

        one, admin = world.one, world.person("Admin", manage_guild=True)
        people = [one, world.two, *(world.person(f"Pilot {n}") for n in range(3))]
        for person in people:
            await do("import", person.slash("lancer import", file=("pilot.json", pilot)))
        await do("pack", admin.slash("pack add", file=("pack.lcp", pack)))
        await do("lobby", one.slash("play lancer", mission="skirmish", difficulty="hard", pack="Scrapyard"))
        for person in people[1:]:
            await do("lobby", person.press(world.board(), "Join"))
        await do("lobby", one.press(world.board(), "Start"))
        await _take_turns(do, world, people)
        await do(None, world.arrange(oversized.crowded((await world.table()).match.state)))
        await _take_turns(do, world, people)
        for person in people:
            await do("moves", person.confirm("Resign", "resign"))
        ending = next(m for m in reversed(world.public()) if "Download the record" in labels(m))
        await do("review", one.press(ending, "Download"))
        await do("review", one.press(ending, "Step through"))
        await do("review", one.press(next(m for m in reversed(one.sees()) if "Next" in labels(m)), "Next"))


async def _take_turns(do, world, people):
    for _ in range(ANSWERS):
        person = people[min((await world.table()).match.waiting_on)]
        if "End turn" in labels(world.board()):
            await _look_around(do, world, person)
        offered = labels(world.board())
        label = next((each for start in _WANTED for each in offered if each.startswith(start)), offered[0])
        await do("moves", person.press(world.board(), label))
        if "Fire" in labels(question := person.sees()[-1]):
            await do("moves", person.press(question, "Fire"))


async def _look_around(do, world, person):
    for command, option in _COMPLETED:
        await do("autocomplete", person.suggestions(command, option))
    await do("hint", person.press(world.board(), "Hint"))
    await do("menus", person.slash("sheet"))
    for label in ("Skirmish: all targets", "Gear and talents", "More"):
        if any(each.startswith(label) for each in labels(world.board())):
            await do("menus", person.press(world.board(), label))
            await do("menus", person.press(world.board(), "Back"))
