"""Finding the callbacks that hold up the event loop, during which nobody else can be answered.

It counts processor time, so a callback is not blamed for a machine that is busy with something else.
asyncio's debug mode counts wall time, and slows every callback and every new task.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from time import perf_counter, thread_time

from bot import metrics

log = logging.getLogger(__name__)

_SLOW = 0.005
_WORTH_A_WARNING = 0.25
_READING_LASTS = 0.001
"""Reading the processor's clock takes a system call, so one reading serves all the callbacks that begin
within this long. A slow callback is overstated by at most as much."""


@contextmanager
def watch_for_slow_callbacks() -> Iterator[None]:
    """For a process with one event loop, which must be asyncio's own."""
    run = asyncio.Handle._run  # asyncio has no public hook around a callback.
    read_at, used = perf_counter(), thread_time()

    def run_and_time(handle: asyncio.Handle) -> None:
        nonlocal read_at, used
        began = perf_counter()
        if began - read_at > _READING_LASTS:
            read_at, used = began, thread_time()
        callback = handle._callback  # type: ignore[attr-defined]  # A handle that is cancelled forgets it.
        run(handle)
        if perf_counter() - began >= _SLOW and (seconds := thread_time() - used) >= _SLOW:
            _report(callback, seconds)

    asyncio.Handle._run = run_and_time  # type: ignore[method-assign, assignment]
    try:
        yield
    finally:
        asyncio.Handle._run = run  # type: ignore[method-assign]


def _report(callback: object, seconds: float) -> None:
    metrics.SLOW_CALLBACK_SECONDS.observe(seconds)
    level = logging.WARNING if seconds >= _WORTH_A_WARNING else logging.DEBUG
    if log.isEnabledFor(level):
        log.log(level, "The event loop was held for %d ms by %s", round(seconds * 1000), _name(callback))


def _name(callback: object) -> str:
    """Only the names of functions, since their arguments can hold a player's secrets.

    A task is named by the calls that it has now stopped in, outermost first.
    """
    task = getattr(callback, "__self__", None)
    step: object = task.get_coro() if isinstance(task, asyncio.Task) else callback
    names = []
    while name := getattr(step, "__qualname__", None):
        names.append(name)
        step = getattr(step, "cr_await", None)
    return " > ".join(names) or type(callback).__name__
