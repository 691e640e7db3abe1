"""Keeps to the rate limit of each kind of request in each channel, in place of discord.py's own buckets.

Those cannot serve a window of minutes, such as that for making threads: they either sleep through it, or
refuse every request in it though most are left. They are also all searched whenever one is made, which at
10,000 channels costs milliseconds a request.
"""

import asyncio
import time
from math import inf
from typing import Any

import aiohttp
import discord

LONGEST_WAIT = 10.0
"""Seconds. A longer wait raises `RateLimited`, because whoever waits may be holding a table's lock."""
_SECONDS_BETWEEN_SWEEPS = 10


async def wait_or_raise(seconds: float) -> None:
    if seconds > LONGEST_WAIT:
        raise discord.RateLimited(seconds)
    if seconds > 0:
        await asyncio.sleep(seconds)


class Bucket:
    """Its requests go one at a time, so the last answer always tells whether another may follow.

    discord.py enters it for each request, calls `update` with the answer, and logs `remaining`.
    """

    def __init__(self) -> None:
        self.remaining = 1
        self._spent_until = -inf
        self._lock = asyncio.Lock()

    @property
    def is_idle(self) -> bool:
        return not self._lock.locked() and self._spent_until <= time.monotonic()

    async def __aenter__(self) -> None:
        await self._lock.acquire()
        try:
            await wait_or_raise(self._spent_until - time.monotonic())
        except BaseException:
            self._lock.release()
            raise

    async def __aexit__(self, *_: object) -> None:
        self._lock.release()

    def update(self, response: aiohttp.ClientResponse, **_: object) -> None:
        self.remaining = int(response.headers["X-RateLimit-Remaining"])
        if not self.remaining:
            self._spent_until = time.monotonic() + float(response.headers.get("X-RateLimit-Reset-After", 0))


def replace_buckets(client: discord.Client) -> None:
    """This relies on two private names in discord.py, `get_ratelimit` and `_buckets`."""
    buckets: dict[str, Any] = client.http._buckets  # It files a bucket here again once it learns its name.
    swept_at = -inf

    def bucket_for(key: str) -> Any:
        nonlocal swept_at
        if time.monotonic() - swept_at >= _SECONDS_BETWEEN_SWEEPS:
            swept_at = time.monotonic()
            for idle in [name for name, bucket in buckets.items() if bucket.is_idle]:
                del buckets[idle]
        if key not in buckets:
            buckets[key] = Bucket()
        return buckets[key]

    client.http.get_ratelimit = bucket_for  # type: ignore[method-assign]
