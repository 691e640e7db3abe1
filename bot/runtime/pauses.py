"""Calculations that are too short for a worker, but can be too long for one turn of the event loop.

One runs in a greenlet, which is a call stack that can be left and taken up again on the same thread. It is
left only where the calculation calls `may_pause`, so unlike a thread it needs no locks.
"""

import asyncio
from collections.abc import Callable
from time import perf_counter
from typing import ParamSpec, TypeVar

from greenlet import getcurrent, greenlet

from engine.core.pausing import PAUSE

P = ParamSpec("P")
T = TypeVar("T")

_LONGEST_STRETCH = 0.01


async def with_pauses(work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> T:
    """Gives what `work` gives, and lets the event loop serve others after each 10 ms of it."""

    def pause() -> None:
        if perf_counter() - began > _LONGEST_STRETCH:
            loop.switch()

    def run() -> T:
        PAUSE.set(pause)  # A greenlet has a context of its own, so no other code sees this.
        return work(*args, **kwargs)

    loop, job, began = getcurrent(), greenlet(run), perf_counter()
    result: T = job.switch()
    while not job.dead:
        await asyncio.sleep(0)
        began = perf_counter()
        result = job.switch()
    if perf_counter() - began > _LONGEST_STRETCH / 2:
        await asyncio.sleep(0)  # Or the caller's next calculation would add to this one's last stretch.
    return result
