"""Timers by key. They live in memory only: whatever they are for must also be stored."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, TypeVarTuple

_Args = TypeVarTuple("_Args")
_Running = Coroutine[Any, Any, None]

_AT_ONCE = 8
"""So that the backlog after an outage holds up no click, and is never all in memory."""
_LONGEST_TURN = 0.5
"""Work that takes longer is waiting for something, and goes on without holding up the rest."""


class Timers:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._timers: dict[int, asyncio.TimerHandle] = {}
        self._rung: dict[int, Callable[[], _Running]] = {}
        """Waiting for a turn, oldest first."""
        self._tasks: set[asyncio.Task[None]] = set()
        self._turns: dict[asyncio.Task[None], asyncio.TimerHandle] = {}
        self._stopped = False

    def __contains__(self, key: int) -> bool:
        return key in self._timers or key in self._rung

    def set(self, key: int, at: float, work: Callable[[*_Args], _Running], *args: *_Args) -> None:
        """Every live table has one, so it holds the arguments and no closure."""
        self.cancel(key)
        if not self._stopped:
            self._timers[key] = asyncio.get_running_loop().call_later(
                at - self._clock(), self._ring, key, work, *args
            )

    def cancel(self, key: int) -> None:
        self._rung.pop(key, None)
        if timer := self._timers.pop(key, None):
            timer.cancel()

    async def stop(self) -> None:
        """Work that has begun is finished."""
        self._stopped = True
        for key in [*self._timers, *self._rung]:
            self.cancel(key)
        await asyncio.gather(*self._tasks, return_exceptions=True)

    def _ring(self, key: int, work: Callable[[*_Args], _Running], *args: *_Args) -> None:
        del self._timers[key]
        self._rung[key] = partial(work, *args)
        self._start_next()

    def _start_next(self) -> None:
        if self._rung and len(self._turns) < _AT_ONCE:
            task = asyncio.create_task(self._rung.pop(next(iter(self._rung)))())
            self._tasks.add(task)
            self._turns[task] = asyncio.get_running_loop().call_later(_LONGEST_TURN, self._end_turn, task)
            task.add_done_callback(self._tasks.discard)
            task.add_done_callback(self._end_turn)

    def _end_turn(self, task: asyncio.Task[None]) -> None:
        if timer := self._turns.pop(task, None):
            timer.cancel()
            self._start_next()
