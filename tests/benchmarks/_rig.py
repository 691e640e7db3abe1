"""What the benchmarks of the real process share.

They measure the bot's own speed, so the stand-in's rate limits are switched off.
"""

import asyncio
import re
import sqlite3
import tempfile
import time
from contextlib import asynccontextmanager, closing, suppress
from pathlib import Path

import psutil

from tests.loopback.process import Bot
from tests.loopback.server import serve_discord

_QUIET_SECONDS = 0.1


class Rig:
    """A stand-in Discord, a SQLite file, and a bot for them that is not started yet."""

    def __init__(self, discord, folder):
        self.discord, self.folder = discord, folder
        self.url = f"sqlite:///{folder}/bench.db"
        self.bot = Bot(discord, folder, database_url=self.url)
        self.bot.environment["LOOPBACK_LOG_SLOW_CALLBACKS"] = "1"

    def number(self, query):
        with closing(sqlite3.connect(Path(self.folder, "bench.db"))) as connection:
            return connection.execute(query).fetchone()[0]

    def commits(self):
        """Each change to a table raises its version by one."""
        return self.number("SELECT sum(version) FROM tables")

    async def caught_up(self):
        """For a start. After a click, the bot puts off noting that nothing more is due."""
        while self.number(f"SELECT EXISTS (SELECT 1 FROM tables WHERE due_at <= {time.time()})"):
            assert self.bot.process.returncode is None, self.bot.log
            await asyncio.sleep(0.02)

    async def fell_idle(self):
        """Waits for the bot to stop working, and returns when that was.

        It is idle once it has made no request, used no processor and waited for none for a while.
        """
        last, since = None, time.perf_counter()
        while time.perf_counter() - since < _QUIET_SECONDS:
            work = cpu_seconds(self.bot), self.discord.rest.requests.total()
            if work != last or _is_runnable(self.bot):
                last, since = work, time.perf_counter()
            await asyncio.sleep(0.005)
        return since

    def slow_callbacks(self):
        """The milliseconds and the name of each callback so far that took 5 ms or more of processor time."""
        return [(int(ms), name) for ms, name in re.findall(r"was held for (\d+) ms by (.*)", self.bot.log)]

    def errors(self):
        return self.bot.log.count(" ERROR ")


@asynccontextmanager
async def rig():
    with tempfile.TemporaryDirectory() as folder:
        async with serve_discord(rate_limits=False) as discord:
            yield Rig(discord, folder)


def cpu_seconds(bot):
    return sum(psutil.Process(bot.process.pid).cpu_times()[:2])


def _is_runnable(bot):
    threads = psutil.Process(bot.process.pid).threads()
    with suppress(psutil.NoSuchProcess):
        return any(psutil.Process(thread.id).status() != psutil.STATUS_SLEEPING for thread in threads)
    return True


def rss_mb(bot):
    """With its workers."""
    process, total = psutil.Process(bot.process.pid), 0
    for one in (process, *process.children()):
        with suppress(psutil.NoSuchProcess):
            total += one.memory_info().rss
    return total / 1e6


@asynccontextmanager
async def watching_memory(bot):
    """Gives a list that gains `rss_mb` four times a second."""
    sizes = []

    async def watch():
        while True:
            sizes.append(rss_mb(bot))
            await asyncio.sleep(0.25)

    watcher = asyncio.create_task(watch())
    try:
        yield sizes
    finally:
        watcher.cancel()
