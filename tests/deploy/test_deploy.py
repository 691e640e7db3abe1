"""What in deploy/ can run without Docker or systemd. `.ci/deploy` has their own tools check the files."""

import asyncio
import json
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from bot.cli.common import BAD_SETTING_STATUS
from bot.settings import Settings, load_settings
from tests.loopback.process import ROOT, Bot
from tests.loopback.server import PATIENCE, serve_discord
from tests.support.postgres import free_port

DOCKERFILE, UNIT, EXAMPLE = (
    (ROOT / "deploy" / name).read_text() for name in ("Dockerfile", "gamewarden.service", "env.example")
)


def start(*arguments, **environment):
    """The script, in front of a `gamewarden` that only says how it was called."""
    Path("gamewarden").write_text('#!/bin/sh\necho "called with $*"')
    Path("gamewarden").chmod(0o755)
    environment["PATH"] = os.pathsep.join((str(Path.cwd()), os.defpath))
    return subprocess.run(
        [ROOT / "deploy/start", *arguments], env=environment, capture_output=True, text=True
    )


@pytest.mark.parametrize("environment", [{}, {"DISCORD_TOKEN": ""}, {"DISCORD_TOKEN": " \r"}])
def test_a_service_with_no_token_stops_for_good_and_starts_no_demo(environment):
    done = start("run", **environment)
    assert (done.stdout, "DISCORD_TOKEN is not set" in done.stderr) == ("", True)
    assert f"\nRestartPreventExitStatus={done.returncode}\n" in UNIT


def test_a_service_runs_with_a_token_and_its_tools_need_none():
    assert start("run", DISCORD_TOKEN="token").stdout == "called with run\n"
    assert start("doctor", "--json").stdout == "called with doctor --json\n"


@pytest.mark.parametrize(
    "line",
    ["GAMEWARDEN_DATABASE_URL: a://hunter2", 'A="hunter2', "A= 'hunter2", "export A=hunter2", "hunter2"],
)
def test_a_line_that_systemd_would_skip_stops_the_service_for_good(line):
    Path("settings").write_text(f"# A comment\n{line}\nB=2\n")
    done = start("run", DISCORD_TOKEN="token", CREDENTIALS_DIRECTORY=".")
    assert (done.returncode, done.stdout) == (BAD_SETTING_STATUS, "")
    assert "Line 2 of" in done.stderr
    assert "hunter2" not in done.stderr
    assert "\nLoadCredential=settings:/etc/gamewarden.env\n" in UNIT


def test_every_line_of_the_template_is_accepted_by_the_service_and_by_the_bot():
    Path("packs").mkdir()
    filled = re.sub(r"^# (?=\w+=)", "", EXAMPLE, flags=re.MULTILINE) + "A=\"b c\"\r\nD = 'e'\n"
    for name in ("settings", ".env"):
        Path(name).write_text(filled)
    assert start("run", DISCORD_TOKEN="token", CREDENTIALS_DIRECTORY=".").stdout == "called with run\n"
    assert load_settings().shard_count == 2


def test_the_unit_stops_on_a_bad_setting_and_outlives_a_worker_that_is_killed_for_memory():
    assert {f"RestartPreventExitStatus={BAD_SETTING_STATUS}", "OOMPolicy=continue"} <= set(UNIT.splitlines())


def test_the_unit_cannot_restart_often_enough_to_lose_the_token():
    [wait] = re.findall(r"^RestartSec=(\d+)$", UNIT, re.MULTILINE)
    assert 86400 / int(wait) < 1000


def test_the_template_and_the_manual_name_every_setting_and_no_other():
    settings = {f"GAMEWARDEN_{name.upper()}" for name in Settings.model_fields.keys() - {"discord_token"}}
    for text in (EXAMPLE, (ROOT / "docs/settings.md").read_text()):
        assert set(re.findall(r"GAMEWARDEN_\w+", text)) == settings


async def test_the_images_health_check_passes_only_while_the_bot_is_up(tmp_path):
    [command] = re.findall(r"HEALTHCHECK .*\n +CMD (.*)", DOCKERFILE)
    port = free_port()

    async def check():
        environment = os.environ | {"GAMEWARDEN_MONITOR_PORT": str(port)}
        quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
        arguments = json.loads(command)[1:]
        return await (
            await asyncio.create_subprocess_exec(sys.executable, *arguments, env=environment, **quiet)
        ).wait()

    async with serve_discord() as discord, asyncio.timeout(PATIENCE):
        discord.new_channel(discord.new_guild())
        async with Bot(discord, tmp_path, monitor_port=port):
            while await check() != 0:
                pass
        assert await check() == 1
