import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path
from subprocess import PIPE

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import text

from bot.store import migrations
from bot.store.database import Database, DatabaseUnusable
from bot.store.schema import metadata
from tests.support.stored import RELEASED, play_every_game_to_its_end, sqlite_from


@pytest.fixture
async def database(database_url):
    """Not migrated yet."""
    opened = Database(database_url)
    yield opened
    await opened.close()


async def test_the_migrations_build_exactly_the_schema_and_can_run_twice(database):
    await database.migrate()
    await database.migrate()
    async with database.transaction() as connection:
        assert (
            await connection.run_sync(
                lambda sync: compare_metadata(MigrationContext.configure(sync), metadata)
            )
            == []
        )


@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
async def test_sqlite_is_durable(database):
    pragmas = [
        (await database.rows(text(f"PRAGMA {name}")))[0][0] for name in ("journal_mode", "synchronous")
    ]
    assert pragmas == ["wal", 2]


async def test_a_database_from_a_newer_version_is_refused(database):
    await database.migrate()
    await database.write(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(DatabaseUnusable, match="newer Gamewarden"):
        await database.migrate()


@pytest.mark.parametrize("dump", RELEASED, ids=lambda path: path.stem)
def test_a_released_database_opens_and_its_games_play_to_the_end(dump):
    play_every_game_to_its_end(f"sqlite:///{sqlite_from(dump)}")


def test_each_migration_is_named_for_its_revision_and_the_newest_has_a_checked_in_database():
    scripts = ScriptDirectory(str(Path(migrations.__file__).parent))
    assert [script.revision for script in scripts.walk_revisions()] == migrations.known_revisions()
    assert migrations.known_revisions()[0] in {dump.stem.split("-")[1] for dump in RELEASED}


async def test_a_new_sqlite_file_is_for_its_owner_alone(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/new.db")
    await database.migrate()
    await database.close()
    assert (tmp_path / "new.db").stat().st_mode & 0o777 == 0o600


async def test_several_processes_may_migrate_at_once(database_url):
    migrate = f"asyncio.run(store.Database({database_url!r}).migrate())"
    script = f"import asyncio, bot.store.database as store; print(); input(); {migrate}"
    starts = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", script, stdin=PIPE, stdout=PIPE)
        for _ in range(3)
    ]
    for process in starts:
        await process.stdout.readline()
    await asyncio.gather(*(process.communicate(b"\n") for process in starts))
    assert [process.returncode for process in starts] == [0, 0, 0]


async def test_a_brief_transaction_waits_for_another_programs_lock_off_the_event_loop(tmp_path):
    database = Database(f"sqlite:///{tmp_path}/locked.db")
    await database.migrate()

    async def write():
        async with database.transaction(brief=True) as connection:
            await connection.execute(text("INSERT INTO dm_channels (user_id, channel_id) VALUES (1, 2)"))

    with closing(sqlite3.connect(tmp_path / "locked.db")) as other:
        other.execute("BEGIN IMMEDIATE")
        writing = asyncio.create_task(write())
        assert not (await asyncio.wait([writing], timeout=0.2))[0]
        assert await database.rows(text("SELECT user_id FROM dm_channels"), brief=True) == []
    await writing
    assert await database.rows(text("SELECT user_id FROM dm_channels"), brief=True) == [(1,)]
    await database.close()
