"""Long calculations, done in other processes. In a thread they would still hold the interpreter lock.

A worker keeps nothing, ends when its pipe closes, and ends itself when a job overruns. So unlike the workers
of `ProcessPoolExecutor`, loky or Pebble, it cannot stay behind for good when the bot is killed.
"""

import asyncio
import logging
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from queue import Empty, LifoQueue
from typing import IO, Any, NamedTuple, TypeVar, TypeVarTuple, cast

from bot.runtime import worker_process

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

_MOST = max(1, min(4, (os.cpu_count() or 1) - 1))
"""One core is left to the event loop."""
_LONGEST_LINE = 1000
_PIPE_FAULTS = (OSError, EOFError, pickle.UnpicklingError)

stderr_log = logging.getLogger(f"{__name__}.stderr")
"""Each line that a worker prints. It may quote anything, so it is shown only where logging is set up."""
stderr_log.addHandler(logging.NullHandler())


class Limits(NamedTuple):
    seconds: float = 120
    """Of processor time. On Windows, by the clock."""
    megabytes: int = 1500
    """For the whole process. Only Linux enforces it."""


class WorkerFailed(Exception):
    """The job raised an exception, or its process died."""


class OverLimit(WorkerFailed):
    """The job was stopped at one of its limits."""


class Workers:
    """Processes start only when there is work for them."""

    def __init__(self, most: int = _MOST) -> None:
        self._threads = ThreadPoolExecutor(most, "worker")
        self._idle: LifoQueue[_Worker] = LifoQueue()

    async def run(self, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        """The function must be pure, and it and its arguments must pickle. It is tried only once."""
        return await self.run_within(Limits(), function, *arguments)

    async def run_within(self, limits: Limits, function: Callable[[*Ts], T], *arguments: *Ts) -> T:
        job = pickle.dumps((function, arguments))
        answer = await asyncio.get_running_loop().run_in_executor(self._threads, self._ask, job, limits)
        return cast("T", answer)

    async def stop(self) -> None:
        await asyncio.to_thread(self._threads.shutdown)
        while not self._idle.empty():
            self._idle.get().end()

    def _ask(self, job: bytes, limits: Limits) -> Any:
        worker, began = self._idle_worker() or _Worker(), time.monotonic()
        try:
            succeeded, answer = worker.ask((*limits, job))
        except _PIPE_FAULTS:
            raise _why_it_ended(worker.end(), limits, time.monotonic() - began) from None
        self._idle.put(worker)
        if not succeeded:
            raise WorkerFailed(answer)
        return answer

    def _idle_worker(self) -> "_Worker | None":
        """It is asked for a sign of life, so that no job fails because a worker died while idle."""
        with suppress(Empty):
            while worker := self._idle.get_nowait():
                with suppress(*_PIPE_FAULTS):
                    worker.ask(None)
                    return worker
                worker.end()
        return None


class _Worker:
    def __init__(self) -> None:
        """In a session of its own, so that Ctrl+C reaches the bot alone and work in hand is finished."""
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", worker_process.__name__],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            env=os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, sys.path))},
            start_new_session=True,
        )
        self._listener = threading.Thread(target=_log_lines, args=[self._process.stderr], daemon=True)
        self._listener.start()

    def ask(self, request: tuple[float, float, bytes] | None) -> Any:
        assert self._process.stdin
        assert self._process.stdout
        pickle.dump(request, self._process.stdin)
        self._process.stdin.flush()
        return pickle.load(self._process.stdout)

    def end(self) -> int:
        """Its exit status."""
        with suppress(OSError), self._process:
            self._process.kill()
            self._listener.join()
        return self._process.wait()


def _log_lines(stream: IO[bytes]) -> None:
    while line := stream.readline(_LONGEST_LINE):
        if text := line.decode(errors="replace").rstrip():
            stderr_log.warning(text)


def _why_it_ended(status: int, limits: Limits, waited: float) -> WorkerFailed:
    if status == worker_process.OUT_OF_MEMORY:
        return OverLimit(f"it takes more than {limits.megabytes:,} MB of memory")
    if waited >= limits.seconds * worker_process.PATIENCE or (
        sys.platform != "win32" and status == -signal.SIGPROF
    ):
        return OverLimit(f"it takes more than {limits.seconds:g} seconds")
    return WorkerFailed(f"its process ended with status {status}")
