"""Calculations that are too short for a worker, but can be too long for one turn of the event loop.

One runs in a greenlet, which is a call stack that can be left and taken up again on the same thread. It is
left only where the calculation calls `may_pause`, so unlike a thread it needs no locks.
"""

import asyncio
from collections import deque
from collections.abc import Callable
from time import perf_counter
from typing import ParamSpec, TypeVar

from greenlet import getcurrent, greenlet

from engine.core.pausing import PAUSE

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_STRETCH = 0.01
_spare: deque[greenlet] = deque(maxlen=1)
"""Making a greenlet costs more than many of the calculations do, so the last one is used again."""


async def with_pauses(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Gives what `work` gives, and lets the event loop serve others after each 10 ms of it."""

    def pause() -> None:
        if perf_counter() - began > _LONGEST_STRETCH:
            loop.switch()

    def run() -> None:
        PAUSE.set(pause)  # A greenlet has a context of its own, so no other code sees this.
        results.append(work(*args, **kwargs))

    results: list[T] = []
    loop, began = getcurrent(), perf_counter()
    job = _idle_greenlet(loop)
    job.switch(run)
    while not results:
        await asyncio.sleep(0)
        began = perf_counter()
        job.switch()
    _spare.append(job)
    if perf_counter() - began > _LONGEST_STRETCH / 2:
        await asyncio.sleep(0)  # Or the caller's next calculation would add to this one's last stretch.
    return results[0]


def _idle_greenlet(loop: greenlet) -> greenlet:
    """It calls each function that it is switched to with, until one raises."""

    def serve() -> None:
        while True:
            loop.switch()()

    if _spare and (job := _spare.pop()).parent is loop:
        return job
    job = greenlet(serve)
    job.switch()
    return job
