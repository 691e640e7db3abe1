"""`gamewarden run`."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord
import typer

from bot.app import INVITE_PERMISSIONS, Gamewarden, create_bot
from bot.cli.common import fail, start_logging
from bot.cli.demo import demo
from bot.settings import SettingsError, load_settings
from bot.store.database import DatabaseUnusable

_NO_TOKEN = """\
DISCORD_TOKEN is not set. To put Gamewarden on Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, and run this again.
Meanwhile, here is the demo.
"""


def run() -> None:
    """Run the bot. With no DISCORD_TOKEN, say how to get one and start the demo."""
    try:
        settings = load_settings()
    except SettingsError as error:
        fail(str(error))
    if settings.discord_token is None:
        typer.echo(_NO_TOKEN)
        demo()
        return
    start_logging(logging.INFO)
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(create_bot(settings), settings.discord_token.get_secret_value()))
    except discord.LoginFailure:
        fail("DISCORD_TOKEN: Discord rejected it. Reset the token on your application's Bot page.")
    except DatabaseUnusable as error:
        fail(f"GAMEWARDEN_DATABASE_URL: {error}")
    except (aiohttp.ClientError, discord.HTTPException) as error:
        fail(f"cannot reach Discord: {' '.join(str(error).split())[:200]}")


def _stop_on_sigterm() -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no signal handlers.
        asyncio.get_running_loop().add_signal_handler(signal.SIGTERM, task.cancel)


async def _serve(bot: Gamewarden, token: str) -> None:
    _stop_on_sigterm()
    async with bot:
        await bot.login(token)
        assert bot.application_id is not None
        invite = discord.utils.oauth_url(bot.application_id, permissions=INVITE_PERMISSIONS)
        typer.echo(f"Invite Gamewarden to a server: {invite}")
        await bot.connect()
