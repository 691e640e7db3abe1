"""Clicks that come on a fixed schedule, however far behind the bot is, as they do from real people."""

import asyncio
import random
import statistics
import time
from contextlib import suppress
from math import inf
from typing import NamedTuple

from bot.interactions.gate import BUSY

DEADLINE = 3.0
"""Discord shows a click as failed unless its first response comes by then."""
_GIVEN_UP_AFTER = 15.0
_FAILURES = ("⚠️ Something went", "⚠️ My database", "⚠️ I cannot", "⚠️ Discord", "🚫 The table is very busy")


class Click(NamedTuple):
    """Its times are in seconds from when it was due, so any delay in sending it counts too."""

    sent: float
    first_response: float = inf
    answer: float = _GIVEN_UP_AFTER
    said: str = ""

    @property
    def is_late(self):
        return self.first_response > DEADLINE

    @property
    def is_busy(self):
        return BUSY in self.said

    @property
    def has_failed(self):
        return self.said.startswith(_FAILURES)


class Traffic:
    """Each click is a random move by a random one of the players who are not waiting for an answer."""

    def __init__(self, players):
        self._idle, self._luck = list(players), random.Random(0)

    async def offer(self, rate, seconds):
        """Returns when the last click has been sent, with something to await for all the answers."""
        began, clicks = time.perf_counter(), []
        for number in range(round(rate * seconds)):
            due = began + number / rate
            if (wait := due - time.perf_counter()) > 0:
                await asyncio.sleep(wait)
            clicks.append(asyncio.create_task(self._click(due)))
        return asyncio.gather(*clicks)

    async def run(self, rate, seconds):
        return await (await self.offer(rate, seconds))

    async def _click(self, due):
        sent = time.perf_counter() - due
        with suppress(TimeoutError):
            async with asyncio.timeout(_GIVEN_UP_AFTER):
                while True:
                    assert self._idle, "Every game has ended, or is waiting for an answer."
                    player = self._idle.pop(self._luck.randrange(len(self._idle)))
                    if exchange := await player.move():
                        break
            self._idle.append(player)
            said = exchange.shown[0]["content"]
            return Click(sent, exchange.acknowledged_at - due, time.perf_counter() - due, said)
        return Click(sent)


def summary(clicks):
    """The percentiles leave out the clicks that were turned away, whose quick answers would flatter them."""
    waits = sorted(click.answer for click in clicks if not click.is_busy) or [0]
    return {
        "clicks": len(clicks),
        "late": sum(click.is_late for click in clicks),
        "busy": sum(click.is_busy for click in clicks),
        "errors": sum(click.has_failed for click in clicks),
        "p50_ms": round(statistics.median(waits) * 1000),
        "p99_ms": round(waits[len(waits) * 99 // 100] * 1000),
        "slowest_ms": round(waits[-1] * 1000),
        "sent_behind_ms": round(max(click.sent for click in clicks) * 1000),
    }
