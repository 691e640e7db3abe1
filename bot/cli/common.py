"""What the subcommands share."""

import logging
from pathlib import Path
from typing import Annotated, NoReturn

import discord
import typer

from bot.commands.packs.library import read_within_limit
from bot.games import GAMES, Kit
from engine.core.packs import File

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


def kit_named(name: str) -> Kit:
    if name not in GAMES:
        fail(f"there is no game called {name!r}; choose from {', '.join(GAMES)}")
    return GAMES[name]


def file_at(path: Path) -> File:
    try:
        return File(path.name, read_within_limit(path))
    except OSError as error:
        fail(f"cannot read {path}: {error.strerror}")


def start_logging(level: int) -> None:
    """Never below INFO: at DEBUG, discord.py and the database drivers log whole payloads."""
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
