"""What a start and a stop do to the database: the log's line, the backup before an upgrade, and its marks."""

import asyncio
import logging
import os
import shutil
import sqlite3
import time
from pathlib import Path

import pytest
from sqlalchemy import make_url

from bot.store import backups, lifecycle
from bot.store.database import DatabaseUnusable
from bot.store.notes import write_notes
from tests.loopback.server import until
from tests.support.running import running
from tests.support.stored import RELEASED, contents, gamewarden, play_every_game_to_its_end, sql, sqlite_from
from tests.support.world import open_world

URL, BACKUP, DAY = "sqlite:///old.db", Path("before-upgrade-old.db"), 86400


@pytest.fixture
def old():
    return sqlite_from(RELEASED[0])


def start_and_stop(url=URL, **options):
    async def run():
        async with running(url, **options):
            await asyncio.sleep(0.01)

    asyncio.run(run())


def make_older(days):
    os.utime(BACKUP, (time.time() - days * DAY,) * 2)


def test_a_start_says_which_database_it_opened_and_whether_it_is_new(database_url, caplog):
    caplog.set_level(logging.INFO, lifecycle.__name__)
    start_and_stop(database_url)
    start_and_stop(database_url)
    first, second = (record.message for record in caplog.records if record.name == lifecycle.__name__)
    assert (first.startswith("Started a new, empty database"), second.startswith("Opened")) == (True, True)
    url = make_url(database_url)
    assert all(url.database in line and str(url.password) not in line for line in (first, second))


def test_a_folder_that_is_not_there_is_refused_and_not_made():
    with pytest.raises(DatabaseUnusable, match="cannot open the database"):
        start_and_stop("sqlite:///dta/games.db")
    assert list(Path().iterdir()) == []


def test_an_upgrade_first_saves_the_database_as_it_was_and_that_can_be_restored(old):
    before = contents(old)
    start_and_stop()
    saved = contents(BACKUP)
    assert {name for name, _ in saved["notes"] - before["notes"]} == {"backup_taken_at"}
    assert saved | {"notes": saved["notes"] & before["notes"]} == before != contents(old)
    assert BACKUP.stat().st_mode & 0o777 == 0o600
    backups.copy_in(BACKUP, "sqlite:///restored.db")
    play_every_game_to_its_end("sqlite:///restored.db")


def test_only_the_latest_upgrades_backup_is_kept(old):
    BACKUP.write_text("from an earlier upgrade")
    Path(f".{BACKUP}.abc.partial").write_text("from a crash")
    start_and_stop()
    assert [path.name for path in Path().glob("*before*")] == [BACKUP.name]
    assert contents(BACKUP)["alembic_version"] == {("0001",)}


def test_a_start_with_nothing_to_upgrade_makes_no_backup():
    start_and_stop()
    start_and_stop()
    assert not BACKUP.exists()


def test_a_host_can_do_without_the_backup(old):
    start_and_stop(backup_days=0)
    assert not list(Path().glob("*before*"))


def test_nothing_is_upgraded_if_the_backup_fails(old):
    before = contents(old)
    BACKUP.mkdir()
    with pytest.raises(DatabaseUnusable, match="not upgraded, because the backup failed"):
        start_and_stop()
    assert contents(old) == before


@pytest.mark.parametrize(("days", "kept"), [(6.9, True), (7.1, False)])
def test_a_start_deletes_the_backup_once_it_is_a_week_old(old, days, kept):
    start_and_stop()
    make_older(days)
    start_and_stop()
    assert BACKUP.exists() == kept


async def test_a_bot_that_keeps_running_deletes_the_backup_after_a_week(old, monkeypatch):
    monkeypatch.setattr(time, "time", lambda: 0)
    async with open_world(old) as world:
        await world.env.advance_time(6.9 * DAY)
        assert await asyncio.to_thread(BACKUP.exists)
        await world.env.advance_time(0.2 * DAY)
        await until(lambda: not BACKUP.exists())


def test_an_upgrade_clears_what_an_earlier_version_left_in_free_space(old):
    with sqlite3.connect(old) as connection:
        connection.execute("PRAGMA secure_delete=OFF")
        connection.execute("INSERT INTO notes VALUES ('gone', ?)", ["forget me" * 50_000])
        connection.commit()
        connection.execute("DELETE FROM notes WHERE name = 'gone'")
    connection.close()
    assert b"forget me" in old.read_bytes()
    start_and_stop()
    assert b"forget me" not in old.read_bytes() + BACKUP.read_bytes()


async def test_a_file_that_was_copied_by_hand_while_in_use_is_taken_only_with_its_log(database_url):
    async with running(URL) as database:
        await write_notes(database, {"last": "words"})
        shutil.copy("old.db", "alone.db")
        shutil.copy("old.db-wal", "log")
    refused = await asyncio.to_thread(gamewarden, database_url, "copy", "alone.db")
    assert (refused.exit_code, "alone.db-wal" in refused.stderr) == (1, True)
    shutil.move("log", "alone.db-wal")
    await asyncio.to_thread(backups.copy_in, Path("alone.db"), database_url)
    assert sql(database_url, "SELECT * FROM notes") == [("last", "words")]


async def test_a_stopped_bots_file_and_a_running_bots_backup_need_no_log():
    async with running(URL):
        backups.back_up(URL, Path("saved.db"))
    for name, is_backup in (("old.db", False), ("saved.db", True)):
        backups.copy_in(Path(name), f"sqlite:///copy-of-{name}")
        assert ("backup_taken_at" in dict(contents(f"copy-of-{name}")["notes"])) == is_backup
