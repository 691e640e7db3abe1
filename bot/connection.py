"""Keeping each shard connected to Discord's gateway.

discord.py's own loop asks a dead resume address for ever, waits up to 17 minutes between tries, and fails if
its first connection is refused. This one uses the same sockets.
"""

import asyncio
import logging
import time
from contextlib import suppress
from math import inf
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket, ReconnectWebSocket

log = logging.getLogger(__name__)

_FAILURES = (ReconnectWebSocket, discord.ConnectionClosed, aiohttp.ClientError, OSError)
_CLOSED_FOR_GOOD = frozenset({4004, 4010, 4011, 4012, 4013, 4014})
"""Discord rejects the token, the shards, the API's version or the intents."""
_PATIENCE = 30.0
_RESUME_TRIES = 3
_RETRY_DELAYS = (1.0, 1.0, 2.0, 4.0, 8.0, 15.0, 30.0, 60.0)
"""From the start of one try to the start of the next, by the number of failures in a row."""
_BETWEEN_IDENTIFIES = 5.0
"""Discord's rule, for all of a bot's shards together."""
_SUSTAINABLE_GAP = 100.0
"""An identify this often spends 864 of the day's 1,000."""
_SPARE_IDENTIFIES = 20


class ReconnectingClient(discord.Client):
    """It may be combined with `AutoShardedClient`, which must then be given its `shard_ids`."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self._shard_tasks: list[asyncio.Task[None]] = []

    async def connect(self, *, reconnect: bool = True) -> None:
        """It always reconnects, until the client is closed or Discord rejects it with `ConnectionClosed`."""
        shard_ids: list[int | None] = [None]
        if isinstance(self, discord.AutoShardedClient) and self.shard_ids:
            self._connection.shard_ids = self.shard_ids  # `on_ready` waits for these.
            shard_ids = [*self.shard_ids]
        identifies = _Identifies(self)
        self._shard_tasks = [asyncio.create_task(_Shard(self, one, identifies).run()) for one in shard_ids]
        try:
            ended, _ = await asyncio.wait(self._shard_tasks, return_when=asyncio.FIRST_COMPLETED)
        finally:
            await self._disconnect()
        for task in ended:
            if not task.cancelled():
                task.result()

    async def close(self) -> None:
        await self._disconnect()
        await super().close()

    async def _disconnect(self) -> None:
        for task in self._shard_tasks:
            if not task.cancelling():
                task.cancel()
        await asyncio.gather(*self._shard_tasks, return_exceptions=True)


class _Identifies:
    """Opens new sessions. Discord allows a bot 1,000 a day, and then resets its token."""

    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self._lock = asyncio.Lock()
        self._last = -inf

    async def open(self, shard_id: int | None) -> DiscordWebSocket:
        async with self._lock:
            await asyncio.sleep(max(0, self._last + _BETWEEN_IDENTIFIES - time.monotonic()))
            if seconds := await self._seconds_until_more():
                log.error("Few of today's connections to Discord are left. Waiting %.0f s for more", seconds)
                await asyncio.sleep(seconds)
            async with asyncio.timeout(_PATIENCE):  # `initial` leaves out discord.py's own pause.
                socket = await DiscordWebSocket.from_client(self._client, shard_id=shard_id, initial=True)
            self._last = time.monotonic()
            return socket

    async def _seconds_until_more(self) -> float:
        """Discord's own count covers other processes, and a crash loop. It is 0 while enough are left."""
        with suppress(discord.DiscordException, aiohttp.ClientError, OSError, KeyError, TypeError):
            async with asyncio.timeout(_PATIENCE):
                limit = (await self._client.http.get_bot_gateway())[2]
            if limit["remaining"] <= _SPARE_IDENTIFIES:
                return limit["reset_after"] / 1000
        return 0


class _Shard:
    def __init__(self, client: discord.Client, shard_id: int | None, identifies: _Identifies) -> None:
        self._client = client
        self._id = shard_id
        self._identifies = identifies
        self._socket: DiscordWebSocket | None = None
        self._failures = 0
        self._identified_at = -inf
        self._identify_gap = 0.0

    async def run(self) -> None:
        while True:
            began = time.monotonic()
            try:
                await self._listen()
            except _FAILURES as error:
                self._client.dispatch("disconnect")
                if self._id is not None:
                    self._client.dispatch("shard_disconnect", self._id)
                if isinstance(error, discord.ConnectionClosed) and error.code in _CLOSED_FOR_GOOD:
                    raise
                if self._failures:
                    log.warning(
                        "Shard %d could not connect, and will try again: %s", self._id or 0, _why(error)
                    )
            delay = _RETRY_DELAYS[min(self._failures, len(_RETRY_DELAYS) - 1)]
            await asyncio.sleep(max(0, began + delay - time.monotonic()))

    async def _listen(self) -> None:
        """It ends only by raising. A try counts as a failure until an event has come by it."""
        old = self._socket
        may_resume = self._failures < _RESUME_TRIES
        self._failures += 1
        socket = await (self._resume(old) if old and old.session_id and may_resume else self._identify())
        self._client.ws = self._socket = socket
        try:
            seen = socket.sequence
            while socket.sequence == seen:
                await socket.poll_event()
            self._failures = 0
            while True:
                await socket.poll_event()
        except asyncio.CancelledError:
            await socket.close(code=1000)  # This ends the session, so the bot shows as offline at once.
            raise
        finally:
            await socket.close()

    async def _resume(self, old: DiscordWebSocket) -> DiscordWebSocket:
        async with asyncio.timeout(_PATIENCE):
            return await DiscordWebSocket.from_client(
                self._client,
                shard_id=self._id,
                resume=True,
                gateway=old.gateway,
                session=old.session_id,
                sequence=old.sequence,
            )

    async def _identify(self) -> DiscordWebSocket:
        """At the main address. Each session that does not last doubles the wait for the next."""
        await asyncio.sleep(max(0, self._identified_at + self._identify_gap - time.monotonic()))
        socket = await self._identifies.open(self._id)
        longest = _SUSTAINABLE_GAP * (self._client.shard_count or 1)
        lasted = time.monotonic() - self._identified_at > 10 * longest
        self._identify_gap = _BETWEEN_IDENTIFIES if lasted else min(2 * self._identify_gap, longest)
        self._identified_at = time.monotonic()
        return socket


def _why(error: Exception) -> str:
    if isinstance(error, aiohttp.ClientResponseError):
        return f"the gateway answered with status {error.status}"
    if isinstance(error, ReconnectWebSocket | discord.ConnectionClosed):
        return "the gateway hung up"
    return str(error) or "it timed out"
