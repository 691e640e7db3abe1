"""The queue of files that wait to be read."""

import asyncio
import logging
from collections.abc import Callable
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.runtime.workers import Limits, OverLimit, WorkerFailed, Workers
from engine.files.uploads import BadFile

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # `gamewarden check` sets up no logging, and answers in one line.


class FileReader:
    """Files queue apart from the computers' thinking, so that no upload holds up a table."""

    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()

    async def run(
        self, guild_id: int | None, name: str, limits: Limits, job: Callable[[*Ts], T | str], *arguments: *Ts
    ) -> T | str:
        """The job's answer, or one line on what is wrong with the file of that name.

        Servers take turns: each has at most one job in the worker's queue, and so have all DMs together.
        """
        try:
            async with self._turns.setdefault(guild_id, asyncio.Lock()):
                return await self._workers.run_within(limits, job, *arguments)
        except OverLimit as error:
            return str(BadFile(name, f"this is too much to read: {error}."))
        except WorkerFailed:
            log.exception("A file could not be read")
            return str(BadFile(name, "the process that was reading this failed. It may be too large."))
