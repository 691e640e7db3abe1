"""One process to a shard. The other process here is a real one."""

import asyncio
import os
import shutil
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import pytest

from bot.store import shard_locks
from bot.store.shard_locks import ServerLocks, ShardsInUse
from bot.store.shards import WHOLE, Shards
from tests.loopback.process import ROOT, Bot
from tests.loopback.server import PATIENCE, serve_discord, until
from tests.support.running import running
from tests.support.stored import RELEASED, gamewarden, sql, sqlite_from

every_kind = pytest.mark.parametrize("database_url", ["sqlite", "postgresql", "pooled"], indirect=True)
servers = pytest.mark.parametrize("database_url", ["postgresql", "pooled"], indirect=True)
HOLDERS = (
    "SELECT pid FROM pg_locks JOIN pg_database ON oid = database "
    "WHERE locktype = 'advisory' AND datname = current_database()"
)
OTHER = """
import asyncio
from bot.store.database import Database
from bot.store.lifecycle import DatabaseLifecycle
from bot.store.shards import Shards
async def main():
    lifecycle = DatabaseLifecycle(Database({url!r}), {shards!r}, 7, None)
    await lifecycle.open()
    print("open", flush=True)
    await asyncio.Event().wait()
asyncio.run(main())
"""


@asynccontextmanager
async def another_process(url, shards=WHOLE):
    process = await asyncio.create_subprocess_exec(
        *(sys.executable, "-c", OTHER.format(url=url, shards=shards)),
        env=os.environ | {"PYTHONPATH": str(ROOT)},
        stdout=PIPE,
    )
    try:
        assert await process.stdout.readline() == b"open\n"
        yield
    finally:
        process.kill()
        await process.wait()


async def refusal(url, shards=WHOLE):
    try:
        async with running(url, shards):
            return None
    except ShardsInUse as error:
        return str(error)


async def until_free(url, shards=WHOLE):
    async with asyncio.timeout(PATIENCE):
        while await refusal(url, shards):  # noqa: ASYNC110
            await asyncio.sleep(0.05)


async def copy(file, url):
    result = await asyncio.to_thread(gamewarden, url, "copy", file)
    return result.exit_code, result.stderr


@every_kind
async def test_a_process_keeps_its_shards_and_their_count_until_it_is_killed(database_url):
    async with another_process(database_url, Shards(4, (1, 2))):
        assert "already running shard 2" in await refusal(database_url, Shards(4, (0, 2)))
        assert "GAMEWARDEN_SHARD_COUNT=4, and this one has 1" in await refusal(database_url)
        assert await refusal(database_url, Shards(4, (0, 3))) is None
    await until_free(database_url, Shards(4, (0, 1, 2, 3)))
    assert await refusal(database_url) is None


async def test_a_second_bot_stops_with_the_cause_and_the_first_plays_on(database_url, tmp_path):
    async with serve_discord() as discord:
        channel = discord.new_channel(discord.new_guild())
        async with Bot(discord, tmp_path, database_url=database_url):
            second = Bot(discord, tmp_path, database_url=database_url)
            await second.launch("run")
            assert await second.finish() == 1
            assert "another Gamewarden is already running shard 0" in second.log
            assert len(discord.gateway.sessions) == 1
            await (await discord.slash(1, channel, "play vorpal")).answer()
    assert sql(database_url, "SELECT game FROM tables") == [("vorpal",)]


@every_kind
async def test_a_restore_under_a_running_bot_is_refused_even_with_its_files_moved_aside(database_url):
    saved = sqlite_from(RELEASED[0])
    async with another_process(database_url):
        aside = await asyncio.to_thread(lambda: list(Path().glob("test.db*")))
        for path in aside:
            shutil.move(path, f"aside-{path}")
        status, said = await copy(saved, database_url)
        assert (status, "a bot is running on" in said) == (1, True)
    if not aside:
        await until_free(database_url)
    assert await copy(saved, database_url) == (0, "")


async def test_a_running_bots_file_is_not_moved_since_its_later_moves_would_be_left_behind(database_url):
    async with another_process("sqlite:///live.db"):
        assert "a bot is running on live.db" in (await copy("live.db", database_url))[1]


async def test_a_file_stays_marked_as_in_use_while_any_process_has_it():
    async with another_process("sqlite:///live.db", Shards(2, (0,))):
        assert await refusal("sqlite:///live.db", Shards(2, (1,))) is None
        shutil.copy("live.db", "alone.db")
        assert sql("live.db", "PRAGMA user_version") == [(1,)]
    assert "a log that is missing" in (await copy("alone.db", "sqlite:///new.db"))[1]


@servers
async def test_the_server_frees_the_shards_of_a_machine_that_has_gone_silent(database_url, monkeypatch):
    await refusal(database_url)
    silent = ServerLocks(database_url, WHOLE, pytest.fail)
    await silent.take()
    silent._renewing.cancel()
    assert "If its machine has died, wait 30 seconds" in await refusal(database_url)
    with monkeypatch.context() as patch:
        patch.setattr(shard_locks, "_EXPIRY", 0.2)
        await silent._renew(silent._connection)
    await until_free(database_url)
    await silent.release()


async def test_the_locks_do_not_hold_up_the_servers_vacuuming(postgres_url):
    async with running(postgres_url):
        query = f"SELECT backend_xmin, backend_xid FROM pg_stat_activity WHERE pid IN ({HOLDERS})"
        assert sql(postgres_url, query) == [(None, None)]


@servers
async def test_the_locks_are_taken_again_after_their_connection_is_lost(
    database_url, postgres_url, monkeypatch
):
    monkeypatch.setattr(asyncio, "sleep", quickly)
    async with running(database_url):
        [(first,)] = sql(postgres_url, HOLDERS)
        sql(postgres_url, f"SELECT pg_terminate_backend({first})")
        async with asyncio.timeout(PATIENCE):
            while sql(postgres_url, HOLDERS) in ([], [(first,)]):  # noqa: ASYNC110
                await asyncio.sleep(0.01)
        assert "already running" in await refusal(database_url)


async def test_a_process_stops_if_another_took_its_shards_during_an_outage(postgres_url, monkeypatch):
    outage_is_over, lost = asyncio.Event(), []
    monkeypatch.setattr(asyncio, "sleep", lambda _: outage_is_over.wait())
    first = ServerLocks(postgres_url, WHOLE, lambda: lost.append(True))
    await first.take()
    sql(postgres_url, f"SELECT pg_terminate_backend(pid, 60000) FROM ({HOLDERS}) AS holders")
    async with another_process(postgres_url):
        monkeypatch.setattr(asyncio, "sleep", quickly)
        outage_is_over.set()
        await until(lambda: lost)
    await first.release()


def quickly(seconds, sleep=asyncio.sleep):
    return sleep(min(seconds, 0.02))
