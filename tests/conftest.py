import itertools
import logging
import os

import pytest
from hypothesis import HealthCheck, settings

from bot.store.database import Database
from bot.tables import lobby
from tests.support import simulated_time
from tests.support.postgres import fresh_database, pgbouncer
from tests.support.world import open_world

settings.register_profile(
    "seeded", derandomize=True, database=None, deadline=None, suppress_health_check=[HealthCheck.too_slow]
)
settings.load_profile("seeded")
simulated_time.install()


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
def postgres_url():
    """An empty database on the server in TEST_POSTGRES_URL. The test is skipped if that is not set."""
    with fresh_database() as url:
        yield url


@pytest.fixture
def pooled_url(postgres_url):
    """An empty database behind PgBouncer in transaction mode."""
    with pgbouncer(postgres_url) as (url, _):
        yield url


@pytest.fixture(params=["sqlite", "postgresql"])
def database_url(request, tmp_path):
    """An empty database of each kind. A test may also ask for "pooled"."""
    if request.param == "sqlite":
        return f"sqlite:///{tmp_path}/test.db"
    return request.getfixturevalue("pooled_url" if request.param == "pooled" else "postgres_url")


@pytest.fixture
async def database(database_url):
    """Each kind of database, with the current schema."""
    opened = Database(database_url)
    await opened.migrate()
    yield opened
    await opened.close()


@pytest.fixture
async def world(tmp_path, caplog):
    """The real client on SimCord. The bot catches its exceptions, so a logged error fails the test."""
    async with open_world(tmp_path / "test.db") as opened:
        yield opened
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert opened.errors_expected or not errors, errors[0].getMessage()
