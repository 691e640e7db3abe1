import pytest
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from tests.loopback.process import Bot
from tests.loopback.server import serve_discord


@pytest.fixture
async def discord():
    async with serve_discord() as served:
        yield served


@pytest.fixture
def aimed(discord, monkeypatch):
    """A client in the test's own process talks to the stand-in."""
    monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{discord.port}/api/v10")
    monkeypatch.setattr(DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))


@pytest.fixture
def channel(discord):
    return discord.new_channel(discord.new_guild())


@pytest.fixture
async def bot(discord, channel, tmp_path):
    """The real process, on a SQLite file, in a server that has the `channel`."""
    async with Bot(discord, tmp_path) as running:
        yield running
