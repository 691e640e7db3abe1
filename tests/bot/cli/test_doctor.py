"""The only Discord here is the stand-in on 127.0.0.1."""

import asyncio
import json
import os
import shutil
import socket
from pathlib import Path

import pytest
from discord.http import Route
from sqlalchemy import make_url

from bot.cli.checkup import application
from bot.store.database import Database
from tests.loopback.rest import TOKEN
from tests.loopback.server import serve_discord
from tests.support.packs import SHEET
from tests.support.stored import (
    RELEASED,
    WITH_EVERYTHING,
    contents,
    fill,
    gamewarden,
    sql,
    sqlite_from,
    table_names,
)

SQLITE = "sqlite:///bot.db"


@pytest.fixture
async def discord(monkeypatch):
    async with serve_discord(rate_limits=False) as stand_in:
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{stand_in.port}/api/v10")
        yield stand_in


@pytest.fixture
def doctor(discord):
    """Gives the findings of one check, each as `status: message fix`."""

    async def examine(check, url=SQLITE, **environment):
        environment = {"DISCORD_TOKEN": TOKEN} | environment
        result = await asyncio.to_thread(gamewarden, url, "doctor", "--json", **environment)
        report = json.loads(result.stdout)
        troubles = [each for each in report["findings"] if each["status"] in ("warning", "problem")]
        healthy = all(each["status"] == "warning" for each in troubles)
        assert (report["ok"], result.exit_code) == (healthy, 0 if healthy else 1)
        assert all(each["fix"] for each in troubles)
        assert not any(secret in result.output for secret in (TOKEN, "hunter2", "test-seed"))
        found = [each for each in report["findings"] if check in (each["check"], "all")]
        return "\n".join(f"{each['status']}: {each['message']} {each['fix'] or ''}" for each in found)

    return examine


@pytest.fixture
async def used(database_url):
    """Each kind of database, with games in it and the current schema."""
    await asyncio.to_thread(fill, database_url)
    database = Database(database_url)
    await database.migrate()
    await database.close()
    return database_url


async def test_a_healthy_installation_passes_unchanged_and_spends_no_identify(doctor, discord, used, caplog):
    sql(used, "UPDATE notes SET name = 'commands:77' WHERE name LIKE 'commands:%'")  # The stand-in's id.
    before = contents(used)
    said = await doctor("all", used)
    assert "problem:" not in said
    assert "permissions=309238811648" in said
    assert "has the current schema" in said
    assert f"{len(before['tables'])} of {len(before['tables'])} load" in said
    assert contents(used) == before
    assert not discord.gateway.sessions
    assert not caplog.get_records("call")


def test_the_text_says_what_is_wrong_and_what_to_do():
    result = gamewarden(SQLITE, "doctor")
    assert result.exit_code == 1
    assert "problem  token     DISCORD_TOKEN is not set.\n" in result.stdout
    assert "Reset Token" in result.stdout
    assert result.stdout.endswith("\n1 problem.\n")


async def test_a_bad_setting_is_named_and_the_rest_waits(doctor):
    said = await doctor("all", "mysql://me:hunter2@127.0.0.1/db")
    assert said.startswith("problem: GAMEWARDEN_DATABASE_URL: the URL must start")
    assert said.count("skipped:") == 4


@pytest.mark.parametrize(
    ("name", "status", "fix"),
    [
        ("GAMEWARDEN_DATABSE_URL", "problem", "Rename it GAMEWARDEN_DATABASE_URL."),
        ("GAMEWARDN_PACKS_FOLDER", "problem", "Rename it GAMEWARDEN_PACKS_FOLDER."),
        ("DISCORD_TOKN", "warning", "Rename it DISCORD_TOKEN,"),
        ("DATABASE_URL", "warning", "Rename it GAMEWARDEN_DATABASE_URL,"),
        ("GAMEWARDEN_COLOUR", "problem", "Remove it"),
    ],
)
async def test_a_misspelt_name_is_caught(doctor, name, status, fix):
    await asyncio.to_thread(Path(".env").write_text, f"{name}=hunter2\nPOSTGRES_PASSWORD=hunter2\n")
    assert f"{status}: {name} is not a setting. {fix}" in (said := await doctor("settings"))
    assert "POSTGRES" not in said


async def test_the_environment_is_checked_for_our_names_alone(doctor):
    said = await doctor("settings", GAMEWARDEN_SHARDS_COUNT="2", DATABASE_URL="hunter2")
    assert "Rename it GAMEWARDEN_SHARD_COUNT" in said
    assert "DATABASE_URL" not in said


@pytest.mark.parametrize(("mode", "warned"), [(0o644, True), (0o600, False)])
async def test_a_token_that_everyone_can_read_gets_a_warning(doctor, mode, warned):
    await asyncio.to_thread(Path(".env").write_text, f"DISCORD_TOKEN={TOKEN}")
    await asyncio.to_thread(Path(".env").chmod, mode)
    assert ("chmod 600" in await doctor("settings")) == warned


async def test_a_rejected_token_is_told_from_a_discord_that_cannot_be_reached(doctor, discord, monkeypatch):
    assert "problem: Discord rejected" in await doctor("token", DISCORD_TOKEN="hunter2")
    discord.fail("GET", "/users/@me", status=503)
    assert "token is unchecked: it answered with status 503" in await doctor("token")
    discord.fail("GET", "/users/@me", status=200)
    assert "token is unchecked: something else answered" in await doctor("token")
    discord.fail("GET", "/users/@me", until=asyncio.Event())
    monkeypatch.setattr(application, "PATIENCE", 0.05)
    assert "token is unchecked: it gave no usable answer" in await doctor("token")
    monkeypatch.setattr(application, "PATIENCE", 90)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setattr(Route, "BASE", f"http://127.0.0.1:{deaf.getsockname()[1]}")
        assert "token is unchecked: Cannot connect" in await doctor("token")


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ({"interactions_endpoint_url": "http://127.0.0.1/"}, "has an Interactions Endpoint URL"),
        ({"bot_require_code_grant": True}, "requires an OAuth2 code grant"),
    ],
)
async def test_a_portal_setting_that_would_break_the_bot_is_a_problem(doctor, discord, setting, words):
    discord.rest.application |= setting
    assert f"problem: The application {words}" in await doctor("token")


@pytest.mark.parametrize(("left", "status"), [(990, "ok"), (300, "warning"), (1, "problem")])
async def test_too_few_shards_or_identifies_are_reported(doctor, discord, left, status):
    discord.rest.shards, discord.rest.start_limit["remaining"] = 3, left
    said = await doctor("token", GAMEWARDEN_SHARD_COUNT="2")
    assert "warning: Shards: 2 set, and Discord recommends 3. Set GAMEWARDEN_SHARD_COUNT=3" in said
    assert f"{status}: {left} of the day's 1,000" in said


@pytest.mark.parametrize(
    ("notes", "is_anothers"),
    [
        ({"application": "77", "commands:55": "x"}, False),
        ({"application": "55", "commands:77": "x"}, True),
        ({"commands:55": "x", "commands:77": "x"}, False),
        ({"commands:55": "x"}, True),
    ],
)
async def test_another_applications_database_is_a_problem(doctor, used, notes, is_anothers):
    sql(used, "DELETE FROM notes")
    for name, value in notes.items():
        sql(used, f"INSERT INTO notes (name, value) VALUES ('{name}', '{value}')")
    mismatch = "problem: It belongs to application 55, and DISCORD_TOKEN is for application 77."
    assert (mismatch in await doctor("database", used)) == is_anothers


async def test_a_new_database_is_fine_and_is_not_made(doctor, database_url, tmp_path):
    assert "is new" in await doctor("database", database_url)
    assert os.listdir(tmp_path) == table_names(database_url) == []  # noqa: PTH208


async def test_an_older_schema_is_named_but_not_migrated_and_a_newer_is_a_problem(doctor, database_url):
    await asyncio.to_thread(fill, database_url, RELEASED[0])
    before = contents(database_url)
    said = await doctor("all", database_url)
    assert "schema 0001, which the next start will upgrade" in said
    assert "None was read. That takes a sound database with the current schema." in said
    assert contents(database_url) == before
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert "from a newer Gamewarden" in await doctor("database", database_url)


async def test_a_database_out_of_reach_is_a_problem(doctor):
    assert "problem: Cannot read no/bot.db: No such file" in await doctor("database", "sqlite:///no/bot.db")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        url = f"postgresql://me:hunter2@127.0.0.1:{deaf.getsockname()[1]}/db"
        assert "problem: Cannot connect to PostgreSQL" in await doctor("database", url)
        assert "unknown option, colour" in await doctor("settings", f"{url}?colour=red")


async def test_a_postgresql_that_refuses_the_password_or_writes_is_a_problem(doctor, postgres_url):
    url = make_url(postgres_url)
    wrong = url.set(password="hunter2").render_as_string(False)
    assert "password authentication failed" in await doctor("database", wrong)
    sql(postgres_url, f"ALTER DATABASE {url.database} SET default_transaction_read_only = on")
    assert "problem: It cannot be written: it is read-only" in await doctor("database", postgres_url)


@pytest.mark.parametrize("database_url", ["postgresql"], indirect=True)
async def test_a_role_that_may_only_read_is_a_problem(doctor, used):
    sql(used, f"ALTER DATABASE {make_url(used).database} SET role = pg_read_all_data")
    assert "problem: It cannot be written: this role may not" in await doctor("database", used)


async def test_a_file_that_this_user_cannot_write_is_a_problem(doctor, monkeypatch):
    file = sqlite_from(WITH_EVERYTHING, "bot.db")
    monkeypatch.setattr(os, "access", lambda path, _mode: path.name != file.name)  # Root may write anything.
    assert "problem: It cannot be written" in await doctor("database")


@pytest.mark.parametrize(("free", "status"), [(5, "problem"), (100, "warning"), (900, "ok")])
async def test_a_disk_that_is_filling_is_reported(doctor, monkeypatch, free, status):
    usage = shutil.disk_usage(".")._replace(free=free * 10**6)
    monkeypatch.setattr(shutil, "disk_usage", lambda _: usage)
    assert f"{status}: Its disk has {free} MB free" in await doctor("database")


@pytest.mark.parametrize("start", [0, -4096])
async def test_a_damaged_file_is_a_problem(doctor, start):
    file = sqlite_from(WITH_EVERYTHING, "bot.db")
    with file.open("r+b") as opened:
        opened.seek(start, os.SEEK_END if start else os.SEEK_SET)
        opened.write(b"\xff" * 4096)
    said = await doctor("database")
    assert said.startswith("problem:")
    assert "restore a backup" in said


async def test_a_lost_part_of_the_schema_is_a_problem(doctor, used):
    sql(used, "DROP TABLE packs")
    assert "is damaged: `packs` is missing" in await doctor("database", used)


async def test_each_save_that_will_not_load_is_named_with_its_cause_and_no_value(doctor, used):
    for table_id, damage in enumerate(
        (
            "snapshot = substr(snapshot, 1, 90)",
            """snapshot = replace(snapshot, '"format":2', '"format":"hunter2"')""",
            "status = 'hunter2'",
            """snapshot = replace(snapshot, '"type":"', '"type":"hunter2')""",
            "game = 'chess', claim = NULL",
        ),
        1,
    ):
        sql(used, f"UPDATE tables SET {damage} WHERE id = {table_id}")
    said = await doctor("saves", used)
    assert "problem: Table 1 will not load: Invalid JSON" in said
    assert "problem: Table 2 will not load: format: Input should be 2" in said
    assert "problem: Table 3 will not load: ValueError" in said
    assert "problem: Table 4 will not load: " in said
    assert "warning: Table 5 will not load: this version has no game called chess" in said


async def test_a_pack_that_the_bot_would_leave_out_is_a_problem(doctor, tmp_path):
    for name, content in (("soup.csv", SHEET), ("broken.toml", "= no")):
        (tmp_path / name).write_text(content)
    said = await doctor("packs", GAMEWARDEN_PACKS_FOLDER=".")
    assert "problem: A pack is left out: broken.toml" in said
    assert "ok: 1 can be played" in said
