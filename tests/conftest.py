import itertools
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.tables import lobby
from tests.support.world import open_world

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def _isolated(monkeypatch, tmp_path):
    """No test sees the developer's token or .env, and every game's seed is fixed."""
    for name in list(os.environ):
        if name == "DISCORD_TOKEN" or name.startswith("GAMEWARDEN_"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    seeds = itertools.count()
    monkeypatch.setattr(lobby, "new_seed", lambda: f"test-seed-{next(seeds)}")


@pytest.fixture
def seed(monkeypatch):
    """Call it to choose the seed of the games that follow."""
    return lambda value: monkeypatch.setattr(lobby, "new_seed", lambda: value)


@pytest.fixture
async def world(tmp_path, caplog):
    """The real client on SimCord. The bot catches its exceptions, so a logged error fails the test."""
    async with open_world(tmp_path / "test.db") as opened:
        yield opened
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert opened.errors_expected or not errors, errors[0].getMessage()
