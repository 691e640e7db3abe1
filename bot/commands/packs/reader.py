"""The queue of files that wait to be read."""

import asyncio
import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import TypeVar, TypeVarTuple
from weakref import WeakValueDictionary

from bot.tables.table import Refusal
from bot.runtime.workers import Limits, OverLimit, WorkerFailed, Workers
from engine.core.uploads import BadFile

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

log = logging.getLogger(__name__)
log.addHandler(logging.NullHandler())  # `gamewarden check` sets up no logging, and answers in one line.


class FileReader:
    """Files queue apart from the computers' thinking, so that no upload holds up a table."""

    def __init__(self) -> None:
        self.workers = Workers(most=1)
        self._turns: WeakValueDictionary[int | None, asyncio.Lock] = WeakValueDictionary()
        self._uploaders: set[int] = set()

    @contextmanager
    def one_upload(self, user_id: int) -> Iterator[None]:
        """Or a member of many servers could fill the queue, and the bot's memory with the files in it."""
        if user_id in self._uploaders:
            raise Refusal("I am still reading your last file. Send this one when that is answered.")
        self._uploaders.add(user_id)
        try:
            yield
        finally:
            self._uploaders.remove(user_id)

    async def run(
        self, guild_id: int | None, name: str, limits: Limits, job: Callable[[*Ts], T | str], *arguments: *Ts
    ) -> T | str:
        """The job's answer, or one line on what is wrong with the file of that name.

        Servers take turns: each has at most one job in the worker's queue, and so have all DMs together.
        """
        try:
            async with self._turns.setdefault(guild_id, asyncio.Lock()):
                return await self.workers.run_within(limits, job, *arguments)
        except OverLimit as error:
            return str(BadFile(name, f"this is too much to read: {error}."))
        except WorkerFailed:
            log.exception("A file could not be read")
            return str(BadFile(name, "the process that was reading this failed. It may be too large."))
