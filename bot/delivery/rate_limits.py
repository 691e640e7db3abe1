"""What is done about an answer of 429, before discord.py sleeps on it and asks again."""

import time
from math import inf

import aiohttp
import discord

from bot.delivery.buckets import LONGEST_WAIT, replace_buckets, wait_or_raise

_TOO_MANY_EDITS = 30046
_REQUESTS_A_SECOND = 45
"""A little under Discord's 50, since requests do not arrive as evenly as they leave."""
_SECONDS_OF_PACING = 60


def keep_to_rate_limits(client: discord.Client, share: float = 1) -> None:
    """Call it before logging in. `share` is this process's part of the bot, whose global limit is one."""
    replace_buckets(client)
    pace, trace = _Pace(_REQUESTS_A_SECOND * share), aiohttp.TraceConfig()

    async def before(_session: object, _context: object, sent: aiohttp.TraceRequestStartParams) -> None:
        if "Authorization" in sent.headers:  # Answers to interactions have none, and are exempt.
            await pace.take_turn()

    async def after(_session: object, _context: object, ended: aiohttp.TraceRequestEndParams) -> None:
        response = ended.response
        if response.status != 429 or response.content_type != "application/json":
            return
        body = await response.json()
        if body.get("code") == _TOO_MANY_EDITS:  # Asking again would not help, but a new message will.
            raise discord.HTTPException(response, body)
        seconds = body.get("retry_after", 0)
        if body.get("global"):
            pace.slow_down(seconds)
        if seconds > LONGEST_WAIT:
            raise discord.RateLimited(seconds)

    trace.on_request_start.append(before)
    trace.on_request_end.append(after)
    client.http.http_trace = trace


class _Pace:
    """Spaces requests out once the global limit has been met, as Discord bans an address for many refusals.

    Until then nothing waits, because Discord gives some bots a higher limit.
    """

    def __init__(self, requests_a_second: float) -> None:
        self._interval = 1 / requests_a_second
        self._next_turn = self._until = -inf

    def slow_down(self, retry_after: float) -> None:
        self._next_turn = max(self._next_turn, time.monotonic() + retry_after)
        self._until = self._next_turn + _SECONDS_OF_PACING

    async def take_turn(self) -> None:
        now = time.monotonic()
        if now < self._until:
            wait = max(0, self._next_turn - now)
            if wait <= LONGEST_WAIT:
                self._next_turn = now + wait + self._interval
            await wait_or_raise(wait)
