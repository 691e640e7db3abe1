"""What is deleted is gone from SQLite's files too, and not only from its tables."""

import asyncio
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy import insert, text

from bot.store import database as store
from bot.store import schema
from bot.store.notes import write_notes
from bot.store.personal import erase_guild, erase_person
from tests.loopback.server import until
from tests.support.running import running

URL, NAME = "sqlite:///bot.db", "Forget Me Entirely"


def traces(of=NAME):
    return sum(
        path.read_bytes().count(str(of).encode()) for path in Path().glob("*.db*") if "-shm" not in path.name
    )


@pytest.fixture
async def database():
    async with running(URL) as opened:
        await opened.write(insert(schema.members).values(guild_id=1, user_id=2, name=NAME))
        assert traces()
        yield opened


async def test_nothing_of_a_player_is_left_when_they_are_told_that_it_is_deleted(world):
    await world.one.slash("play vorpal")
    assert traces(world.one.id)
    asked = await world.one.confirm("Delete my", "privacy")
    await world.one.press(asked.response.message, "Delete every")
    assert traces(world.one.id) == 0


async def test_nothing_of_an_erased_server_is_left(database):
    await erase_guild(database, 1)
    assert traces() == 0


async def test_deleted_rows_are_zeroed_even_where_sqlite_is_built_not_to(monkeypatch):
    connect = sqlite3.connect

    def connect_carelessly(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.execute("PRAGMA secure_delete=OFF")
        return connection

    monkeypatch.setattr(sqlite3, "connect", connect_carelessly)
    async with running(URL) as database:
        await database.write(insert(schema.members).values(guild_id=1, user_id=2, name=NAME * 5000))
        await erase_guild(database, 1)
        assert traces() == 0


async def test_the_bots_own_reads_do_not_keep_a_deletion_in_the_log(database):
    numbers = "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i + 1 FROM n WHERE i < 2e6)"
    slow = f"{numbers} SELECT max(i) FROM members, n"
    reading = asyncio.create_task(database.rows(text(slow)))
    await asyncio.sleep(0.02)
    await erase_person(database, 2, -1, lambda _: None)
    assert traces() == 0
    await reading


async def test_another_programs_read_delays_the_purge_and_holds_up_no_write(database, monkeypatch):
    monkeypatch.setattr(store, "_PURGE_AGAIN", 0.01)
    with closing(sqlite3.connect("bot.db")) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM members").fetchall()
        await erase_person(database, 2, -1, lambda _: None)
        await write_notes(database, {"play": "goes on"})
        assert traces()
    await until(lambda: traces() == 0)
    assert database.trouble is None


async def test_a_start_finishes_a_purge_that_a_crash_cut_short(database):
    await database.write(text("DELETE FROM members"))
    assert traces()
    async with running(URL):
        assert traces() == 0
