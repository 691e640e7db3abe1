"""What the subcommands share."""

import logging
from typing import Annotated, NoReturn

import discord
import typer

from bot.games import GAMES, Kit

JsonFlag = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def fail(message: str) -> NoReturn:
    typer.echo(f"Error: {message}", err=True)
    raise typer.Exit(1)


def kit_named(name: str) -> Kit:
    if name not in GAMES:
        fail(f"there is no game called {name!r}; choose from {', '.join(GAMES)}")
    return GAMES[name]


def start_logging(level: int) -> None:
    """Never below INFO: at DEBUG, discord.py and the database drivers log whole payloads."""
    logging.basicConfig(level=level, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
