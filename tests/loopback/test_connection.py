"""The gateway's faults, met by a bare client in this process, with its waits cut short."""

import asyncio
import itertools
import time
from collections import Counter

import pytest
from discord import AutoShardedClient, ConnectionClosed, Intents

from bot import connection
from bot.connection import ReconnectingClient
from tests.loopback.gateway import HANG_UP, REFUSE
from tests.loopback.rest import TOKEN
from tests.loopback.server import PATIENCE, until


class Plain(ReconnectingClient):
    def __init__(self, **sharding):
        super().__init__(intents=Intents(guilds=True), guild_ready_timeout=0.05, **sharding)
        self.events = Counter()

    def dispatch(self, event, /, *details):
        self.events[event] += 1
        super().dispatch(event, *details)


class Sharded(Plain, AutoShardedClient):
    pass


@pytest.fixture(params=[1, 2], ids=["plain", "sharded"])
def shards(request):
    return request.param


@pytest.fixture
async def client(discord, aimed, shards, monkeypatch):
    """Logged in, and not yet connected."""
    discord.rest.limits.rates.clear()
    monkeypatch.setattr(connection, "_RETRY_DELAYS", (0.01,))
    monkeypatch.setattr(connection, "_BETWEEN_IDENTIFIES", 0.01)
    async with Plain() if shards == 1 else Sharded(shard_count=shards, shard_ids=[0, 1]) as client:
        await client.login(TOKEN)
        yield client


async def connected(client):
    task = asyncio.create_task(client.connect())
    await until(lambda: client.is_ready() or task.done())
    assert not task.done()
    return task


async def test_a_dropped_connection_resumes_and_spends_no_identify(discord, client, shards):
    await connected(client)
    for drops in range(1, 6):
        await discord.gateway.drop()
        await until(lambda: client.events["resumed"] == drops * shards)  # noqa: B023
    assert discord.gateway.identifies == shards
    assert client.events["disconnect"] == 5 * shards
    assert client.events["shard_disconnect"] == (0 if shards == 1 else 5 * shards)


@pytest.mark.parametrize("fault", [REFUSE, HANG_UP])
async def test_a_dead_resume_address_ends_in_a_new_session_at_the_main_one(discord, client, shards, fault):
    await connected(client)
    discord.gateway.resume_address_fault = fault
    await discord.gateway.drop()
    await until(lambda: client.events["connect"] == 2 * shards)
    assert (discord.gateway.refusals, discord.gateway.identifies) == (3 * shards, 2 * shards)


async def test_a_session_that_discord_has_forgotten_is_replaced(discord, client, shards):
    await connected(client)
    for session in discord.gateway.sessions:
        session.name = "forgotten"
    await discord.gateway.drop()
    await until(lambda: client.events["connect"] == 2 * shards)
    assert discord.gateway.resumes == 0


async def test_a_long_outage_spends_no_identify_until_it_ends(discord, client, shards):
    discord.gateway.refusing = True
    task = asyncio.create_task(client.connect())
    await until(lambda: discord.gateway.refusals > 30 or task.done())
    discord.gateway.refusing = False
    await until(lambda: client.is_ready() or task.done())
    assert (task.done(), discord.gateway.identifies) == (False, shards)


@pytest.mark.parametrize("shards", [1])
async def test_sessions_that_never_last_are_opened_ever_more_slowly(discord, client, monkeypatch):
    times, open_one = [], connection._Identifies.open

    async def timed(*arguments):
        times.append(time.monotonic())
        return await open_one(*arguments)

    monkeypatch.setattr(connection._Identifies, "open", timed)
    discord.gateway.forgetful = True
    task = asyncio.create_task(client.connect())
    await until(lambda: len(times) >= 8 or task.done())
    gaps = [later - earlier for earlier, later in itertools.pairwise(times[:8])]
    assert [gap >= 0.01 * 2**number for number, gap in enumerate(gaps)] == [True] * 7


async def test_the_days_last_identifies_are_never_spent(discord, client, caplog):
    discord.gateway.forgetful = True
    discord.rest.start_limit["remaining"] = 23
    task = asyncio.create_task(client.connect())
    await until(lambda: "Waiting 86400 s" in caplog.text or task.done())
    assert (task.done(), discord.gateway.identifies) == (False, 3)


@pytest.mark.parametrize("code", [4004, 4011])
async def test_a_rejection_of_one_shard_ends_them_all_and_is_raised(discord, client, shards, code):
    task = await connected(client)
    await discord.gateway.sessions[-1].socket.close(code=code)
    with pytest.raises(ConnectionClosed) as raised:
        await asyncio.wait_for(task, PATIENCE)
    await until(lambda: all(session.socket.closed for session in discord.gateway.sessions))
    assert (raised.value.code, discord.gateway.identifies) == (code, shards)


async def test_closing_the_client_ends_its_sessions_and_its_connecting(discord, client, shards):
    task = await connected(client)
    await client.close()
    await asyncio.wait_for(task, PATIENCE)
    await until(lambda: all(session.socket.close_code for session in discord.gateway.sessions))
    assert [session.socket.close_code for session in discord.gateway.sessions] == [1000] * shards
