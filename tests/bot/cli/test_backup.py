import asyncio
import os
import re
import resource
import stat
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.store import backups, copying
from tests.loopback.process import ROOT, Bot
from tests.loopback.server import serve_discord
from tests.support.postgres import fresh_database
from tests.support.stored import (
    RELEASED,
    WITH_EVERYTHING,
    contents,
    fill,
    gamewarden,
    play_every_game_to_its_end,
    reported,
    sql,
    sqlite_from,
)

ANOTHER_TABLE = """INSERT INTO tables (version, game, channel_id, status, setup, updated_at)
VALUES (1, 'vorpal', 1, 'over', '', 0.1) RETURNING id"""


def backed_up(where):
    """Its rows, without the note that marks a backup."""
    rows = contents(where)
    [mark] = [note for note in rows["notes"] if note[0] == "backup_taken_at"]
    return rows | {"notes": rows["notes"] - {mark}}


@pytest.fixture
def folder():
    Path("backups").mkdir()
    return Path("backups")


@pytest.fixture
def another_url(database_url):
    """A second empty database of the same kind."""
    if database_url.startswith("sqlite"):
        yield "sqlite:///restored.db"
    else:
        with fresh_database() as url:
            yield url


def test_a_restored_backup_has_every_row_and_the_next_id_and_its_games_play_on(database_url, another_url):
    fill(database_url)
    sql(database_url, "INSERT INTO guilds (guild_id, channels, backlog) VALUES (1, '[2, 3]', true)")
    [(last,)] = sql(database_url, ANOTHER_TABLE)
    sql(database_url, f"DELETE FROM tables WHERE id = {last}")
    reported(database_url, "backup", "saved.db")
    reported(another_url, "copy", "saved.db")
    assert backed_up(another_url) == backed_up("saved.db") == contents(database_url)
    assert sql(another_url, ANOTHER_TABLE) == [(last + 1,)]
    sql(another_url, "DELETE FROM tables WHERE setup = ''")
    play_every_game_to_its_end(another_url)


def test_a_backup_is_one_private_dated_file_and_leaves_an_old_schema_as_it_is(database_url, folder):
    fill(database_url, RELEASED[0])
    before = contents(database_url)
    report = reported(database_url, "backup", folder)
    [file] = folder.iterdir()
    assert re.fullmatch(r"gamewarden-\d{8}-\d{6}\.db", file.name)
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    assert (report["file"], report["bytes"]) == (str(file), file.stat().st_size)
    assert report["rows"]["moves"] == len(before["moves"])
    assert backed_up(file) == contents(database_url) == before


async def test_a_backup_of_a_bot_at_work_has_every_game_that_was_confirmed_and_each_one_whole(
    database_url, tmp_path
):
    async with serve_discord() as discord:
        guild = discord.new_guild()
        places, confirmed = [discord.new_channel(guild) for _ in range(400)], []

        async def start_games():
            for user_id, place in enumerate(places, 1):
                await (await discord.slash(user_id, place, "play vorpal")).answer()
                confirmed.append(place.id)
                if len(confirmed) == 3:
                    under_way.set()

        under_way = asyncio.Event()
        async with Bot(discord, tmp_path, database_url=database_url):
            playing = asyncio.create_task(start_games())
            await asyncio.wait_for(under_way.wait(), 90)
            before = set(confirmed)
            await asyncio.to_thread(reported, database_url, "backup", "saved.db")
            playing.cancel()
    assert {channel for (channel,) in sql("saved.db", "SELECT channel_id FROM tables")} >= before
    assert set(sql("saved.db", "SELECT table_id FROM seats")) == set(sql("saved.db", "SELECT id FROM tables"))
    assert sql("saved.db", "PRAGMA foreign_key_check") == []


def test_a_backup_of_postgresql_is_of_one_moment(postgres_url, monkeypatch):
    fill(postgres_url)
    before, batches = contents(postgres_url), copying.batches

    def write_first(*arguments):
        [(table_id,)] = sql(postgres_url, ANOTHER_TABLE)
        sql(postgres_url, f"INSERT INTO moves VALUES ({table_id}, 0, '')")
        return batches(*arguments)

    monkeypatch.setattr(copying, "batches", write_first)
    reported(postgres_url, "backup", "saved.db")
    assert backed_up("saved.db") == before != contents(postgres_url)


def test_a_backup_says_when_it_was_taken_and_its_source_does_not(database_url, monkeypatch):
    fill(database_url)
    monkeypatch.setattr(time, "time", lambda: 1234.5)
    reported(database_url, "backup", "saved.db")
    assert ("backup_taken_at", "1234") in contents("saved.db")["notes"]
    assert "backup_taken_at" not in dict(contents(database_url)["notes"])


def test_a_name_with_no_ending_means_a_folder_and_never_becomes_a_file():
    result = gamewarden(f"sqlite:///{sqlite_from(RELEASED[0])}", "backup", "backups")
    assert (result.exit_code, "no folder at backups" in result.stderr) == (1, True)
    assert not Path("backups").exists()


def test_a_backup_holds_nothing_that_was_deleted():
    old = sqlite_from(WITH_EVERYTHING)
    sql(old, "INSERT INTO notes VALUES ('gone', 'forget me')")
    sql(old, "DELETE FROM notes WHERE name = 'gone'")
    reported(f"sqlite:///{old}", "backup", "saved.db")
    assert b"forget me" not in Path("saved.db").read_bytes()


@pytest.mark.parametrize("name", ["saved.db", "saved.db-wal"])
def test_nothing_is_overwritten_and_no_stale_log_is_adopted(database_url, folder, name):
    fill(database_url)
    (folder / name).write_text("precious")
    result = gamewarden(database_url, "backup", folder / "saved.db")
    assert (result.exit_code, str(folder / name) in result.stderr) == (1, True)
    assert {path.name: path.read_text() for path in folder.iterdir()} == {name: "precious"}


def test_a_file_that_appears_during_the_backup_is_not_overwritten(folder, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda _: (folder / "saved.db").write_text("precious"))
    result = gamewarden(f"sqlite:///{sqlite_from(RELEASED[0])}", "backup", folder / "saved.db")
    assert "already exists" in result.stderr
    assert [path.read_text() for path in folder.iterdir()] == ["precious"]


def test_a_file_system_without_links_takes_a_backup(folder, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(os, "link", refuse)
    old = sqlite_from(RELEASED[0])
    reported(f"sqlite:///{old}", "backup", folder)
    assert [backed_up(path) for path in folder.iterdir()] == [contents(old)]


def test_a_backup_that_comes_out_damaged_leaves_no_file(database_url, folder, monkeypatch):
    fill(database_url)
    verified = backups._verified

    def damage_first(path):
        with path.open("r+b") as file:
            file.seek(-4096, os.SEEK_END)
            file.write(b"\xff" * 4096)
        return verified(path)

    monkeypatch.setattr(backups, "_verified", damage_first)
    result = gamewarden(database_url, "backup", folder)
    assert result.exit_code == 1
    assert re.search("damaged|malformed", result.stderr)
    assert list(folder.iterdir()) == []


def test_a_backup_that_runs_out_of_room_leaves_no_file(database_url, folder):
    fill(database_url)
    done = subprocess.run(
        [sys.executable, "-B", "-c", "from bot.cli import app; app()", "backup", folder],
        env=os.environ | {"GAMEWARDEN_DATABASE_URL": database_url, "PYTHONPATH": str(ROOT)},
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000)),
        capture_output=True,
        text=True,
    )
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "disk" in done.stderr
    assert list(folder.iterdir()) == []


def test_a_database_that_was_never_used_is_neither_backed_up_nor_made(database_url, tmp_path):
    result = gamewarden(database_url, "backup")
    assert result.exit_code == 1
    assert re.search("there is no file|never used", result.stderr)
    assert list(tmp_path.iterdir()) == []


def test_a_missing_folder_is_named(database_url):
    fill(database_url)
    assert "nowhere/saved.db: No such file" in gamewarden(database_url, "backup", "nowhere/saved.db").stderr
    assert "no folder at nowhere/" in gamewarden(database_url, "backup", "nowhere/").stderr
