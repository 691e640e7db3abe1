"""SIGKILL at random moments while 24 games are played, on SQLite and on PostgreSQL."""

import asyncio
import tempfile

from tests.loopback.crashing import crash
from tests.support import postgres

KILLS_EACH, LANES = 100, 4


async def on_both(folder, server, kills):
    urls = {"sqlite": f"sqlite:///{folder}/crash.db", "postgresql": server}
    runs = await asyncio.gather(*(crash(url, folder, kills, name, LANES) for name, url in urls.items()))
    return {key: sum(run[key] for run in runs) for key in runs[0]} | dict(zip(urls, runs, strict=True))


def measure(small=False):
    with tempfile.TemporaryDirectory() as folder, postgres.server() as server:
        return asyncio.run(on_both(folder, server, 5 if small else KILLS_EACH))
