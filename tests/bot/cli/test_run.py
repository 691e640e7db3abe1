"""Starting up. The only Discord here is a stand-in on 127.0.0.1."""

import asyncio
import importlib
import json
import socket
from pathlib import Path

import discord
import pytest
from aiohttp import ClientSession, web
from aiohttp.test_utils import TestServer
from sqlalchemy import make_url
from typer.testing import CliRunner

from bot.app import Gamewarden
from bot.cli import app
from bot.settings import SettingsError, load_settings
from tests.support.stored import sql

TOKEN = "not.a.real-token"
USER = {"id": "77", "username": "bot", "discriminator": "0", "avatar": None}
APPLICATION = {
    "id": "77",
    "name": "bot",
    "description": "",
    "icon": None,
    "bot_public": True,
    "bot_require_code_grant": False,
    "owner": USER,
    "verify_key": "",
}


@pytest.fixture
async def run(monkeypatch):
    async def answer(request):
        good = request.headers["Authorization"] == f"Bot {TOKEN}"
        body = {"/users/@me": USER, "/oauth2/applications/@me": APPLICATION}.get(
            request.path.removeprefix("/api/v10"), []
        )
        return web.Response(
            body=json.dumps(body).encode(), status=200 if good else 401, content_type="application/json"
        )

    stand_in = web.Application()
    stand_in.router.add_route("*", "/{path:.*}", answer)
    async with TestServer(stand_in, host="127.0.0.1") as server:
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://127.0.0.1:{server.port}/api/v10")
        monkeypatch.setattr(Gamewarden, "connect", lambda _: asyncio.sleep(0))
        monkeypatch.setattr(importlib.import_module("bot.cli.run"), "_stop_on_sigterm", lambda: None)
        yield lambda **env: asyncio.to_thread(CliRunner().invoke, app, ["run"], env=env)


async def test_with_a_token_it_makes_its_database_and_prints_the_invite_link(run):
    result = await run(DISCORD_TOKEN=TOKEN)
    assert result.exit_code == 0
    assert "client_id=77" in result.stdout
    assert "permissions=309238811648" in result.stdout
    assert await asyncio.to_thread(Path("gamewarden.db").exists)


@pytest.mark.parametrize(
    ("env", "line"),
    [
        ({"DISCORD_TOKEN": "hunter2"}, "DISCORD_TOKEN: Discord rejected it"),
        ({"DISCORD_TOKEN": "Bot hunter2"}, "DISCORD_TOKEN: a token is one word"),
        ({"GAMEWARDEN_DATABASE_URL": "hunter2"}, "GAMEWARDEN_DATABASE_URL: this is not a database URL"),
        (
            {"GAMEWARDEN_DATABASE_URL": "mysql://a:hunter2@127.0.0.1/b"},
            "GAMEWARDEN_DATABASE_URL: the URL must start",
        ),
        (
            {"GAMEWARDEN_DATABASE_URL": "postgresql://a:hunter2@x@127.0.0.1/b"},
            "GAMEWARDEN_DATABASE_URL: write the @ in the password as %40",
        ),
        ({"GAMEWARDEN_SHARD_COUNT": "0"}, "GAMEWARDEN_SHARD_COUNT: Input should be greater"),
        ({"GAMEWARDEN_SHARD_IDS": "3-1"}, "GAMEWARDEN_SHARD_IDS: list shards by number"),
        (
            {"GAMEWARDEN_SHARD_COUNT": "2", "GAMEWARDEN_SHARD_IDS": "0, 2"},
            "GAMEWARDEN_SHARD_IDS: GAMEWARDEN_SHARD_COUNT is 2, so the highest shard is 1",
        ),
        ({"GAMEWARDEN_DATABASE_URL": "sqlite:///no/such/folder.db"}, "GAMEWARDEN_DATABASE_URL: cannot open"),
    ],
)
async def test_a_bad_setting_exits_for_good_with_one_line_that_does_not_repeat_it(run, env, line):
    result = await run(**{"DISCORD_TOKEN": TOKEN} | env)
    assert (result.exit_code, result.output.count("\n")) == (78, 1)
    assert line in result.output
    assert "hunter2" not in result.output


async def test_a_setting_that_is_refused_after_logging_in_exits_for_good(run, monkeypatch):
    async def refuse(_bot):
        raise SettingsError("DISCORD_TOKEN: it is another application's")

    monkeypatch.setattr(Gamewarden, "setup_hook", refuse)
    assert (await run(DISCORD_TOKEN=TOKEN)).exit_code == 78


async def test_a_database_from_a_newer_version_exits_for_good(run, database_url):
    settings = {"DISCORD_TOKEN": TOKEN, "GAMEWARDEN_DATABASE_URL": database_url}
    assert (await run(**settings)).exit_code == 0
    sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    assert (await run(**settings)).exit_code == 78


@pytest.mark.parametrize("mistake", [{"password": "hunter2"}, {"database": "misspelt"}])
async def test_a_login_that_postgresql_rejects_exits_for_good(run, postgres_url, mistake):
    url = make_url(postgres_url).set(**mistake).render_as_string(hide_password=False)
    assert (await run(DISCORD_TOKEN=TOKEN, GAMEWARDEN_DATABASE_URL=url)).exit_code == 78


async def test_a_fault_that_may_pass_exits_with_the_status_that_gets_a_restart(run, monkeypatch):
    async def exits(**settings):
        result = await run(DISCORD_TOKEN=TOKEN, **settings)
        return result.exit_code, result.output.split(":")[1].strip()

    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = str(taken.getsockname()[1])
        assert await exits(GAMEWARDEN_MONITOR_PORT=port) == (1, "GAMEWARDEN_MONITOR_PORT")
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        url = f"postgresql://me@{address}/db"
        assert await exits(GAMEWARDEN_DATABASE_URL=url) == (1, "GAMEWARDEN_DATABASE_URL")
        monkeypatch.setattr(discord.http.Route, "BASE", f"http://{address}")
        assert await exits() == (1, "cannot reach Discord")


async def test_with_no_token_it_says_how_to_get_one_and_serves_the_demo(run, monkeypatch):
    pages = []

    async def visit(preview):
        async with ClientSession() as session, session.get(preview.url) as response:
            pages.append((response.url.host, response.status))

    monkeypatch.setattr("webbrowser.open", lambda url: True)
    monkeypatch.setattr("simcord.preview.Preview.wait_closed", visit)
    result = await run()
    assert (result.exit_code, pages) == (0, [("127.0.0.1", 200)])
    assert "Reset Token" in result.stdout


def test_settings_come_from_a_dotenv_file_as_windows_saves_it():
    Path(".env").write_bytes(
        b'\xef\xbb\xbfDISCORD_TOKEN="abc"\r\nGAMEWARDEN_DATABASE_URL=sqlite:///x.db\r\nOTHER=1\r\n'
    )
    settings = load_settings()
    assert (settings.discord_token.get_secret_value(), settings.database_url) == ("abc", "sqlite:///x.db")
    assert "abc" not in repr(settings)
