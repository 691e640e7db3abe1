"""What the subcommands share."""

import logging
from pathlib import Path
from typing import Annotated, NoReturn

import discord
import typer

from bot.cli.logs import log_safely
from bot.commands.packs.library import read_within_limit
from bot.games import GAMES, GamePlugin
from bot.settings import Settings, SettingsError, load_settings
from engine.files.packs import File

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
BAD_SETTING_STATUS = 78
"""EX_CONFIG. Starting again would not help, so the systemd unit does not."""


def fail(message: str, status: int = 1) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(status)


def settings_or_fail(status: int = 1) -> Settings:
    try:
        return load_settings()
    except SettingsError as error:
        fail(str(error), status)


def plugin_named(name: str) -> GamePlugin:
    if name not in GAMES:
        fail(f"there is no game called {name!r}; choose from {', '.join(GAMES)}")
    return GAMES[name]


def file_at(path: Path) -> File:
    try:
        return File(path.name, read_within_limit(path))
    except OSError as error:
        fail(f"cannot read {path}: {error.strerror}")


def start_logging(level: int, settings: Settings | None = None) -> None:
    """Never below INFO: at DEBUG, discord.py and the database drivers log whole payloads."""
    log_safely(max(level, logging.INFO), settings)
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def printable(line: str) -> str:
    """A name from a file must not steer the terminal."""
    return "".join(filter(str.isprintable, line))
