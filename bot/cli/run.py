"""`gamewarden run`."""

import asyncio
import gc
import logging
import signal
import sqlite3
from contextlib import suppress

import discord
import typer

from bot.app import create_bot
from bot.cli.common import BAD_SETTING_STATUS, fail, settings_or_fail, start_logging
from bot.cli.demo import demo
from bot.client import Gamewarden
from bot.commands.places import INVITE_PERMISSIONS
from bot.delivery import errors
from bot.games import GAMES
from bot.runtime.slow_callbacks import watch_for_slow_callbacks
from bot.screens.warming import warm_up
from bot.settings import SettingsError
from bot.store.database import DatabaseUnusable
from bot.store.migrations import NEWER

log = logging.getLogger(__name__)

_NO_TOKEN = """\
DISCORD_TOKEN is not set. To put Gamewarden on Discord:
  1. Create an application at https://discord.com/developers/applications
  2. On its Bot page, press Reset Token and copy the token.
  3. Put DISCORD_TOKEN=<the token> in a file called .env here, and run this again.
Meanwhile, here is the demo.
"""
_BAD_TOKEN = "DISCORD_TOKEN: Discord rejected it. Reset the token on your application's Bot page."
_CLOSED = {
    4004: _BAD_TOKEN,
    4010: "GAMEWARDEN_SHARD_COUNT: Discord rejected it. `gamewarden doctor` gives the number that it wants.",
    4011: "GAMEWARDEN_SHARD_COUNT: Discord wants more shards. `gamewarden doctor` says how many.",
}
_WRONG_FILE = (sqlite3.SQLITE_CANTOPEN, sqlite3.SQLITE_NOTADB)
_WRONG_SERVER = ("28", "3D", "42501")
"""PostgreSQL's codes for a rejected login, an unknown database, and a role without the rights."""
_COLLECTION_THRESHOLDS = (3000, 0, 2000)
"""Nearly all garbage is as young as the click that made it, so small collections come often and are quick.
Every second one takes in what the last left, so that little piles up for it. A full one walks every cache,
which holds up the bot, so it comes only after 4,000 small ones."""


def run() -> None:
    """Run the bot. With no DISCORD_TOKEN, say how to get one and start the demo."""
    settings = settings_or_fail(BAD_SETTING_STATUS)
    if settings.discord_token is None:
        typer.echo(_NO_TOKEN)
        demo()
        return
    start_logging(logging.INFO, settings)
    logging.getLogger("discord.client").setLevel(logging.WARNING)
    try:
        with suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(create_bot(settings), settings.discord_token.get_secret_value()))
    except discord.LoginFailure:
        fail(_BAD_TOKEN, BAD_SETTING_STATUS)
    except SettingsError as error:
        if isinstance(error.__context__, OSError):  # A port that is taken may soon be free.
            fail(str(error))
        fail(str(error), BAD_SETTING_STATUS)
    except discord.ConnectionClosed as error:
        fail(
            _CLOSED.get(error.code, f"Discord closed the gateway with code {error.code}"), BAD_SETTING_STATUS
        )
    except DatabaseUnusable as error:
        fail(f"GAMEWARDEN_DATABASE_URL: {error}", BAD_SETTING_STATUS if _is_the_wrong_database(error) else 1)
    except errors.FAILURES as error:
        fail(f"cannot reach Discord: {' '.join(str(error).split())[:200]}")


def _is_the_wrong_database(error: DatabaseUnusable) -> bool:
    """As against one that is locked, full, starting up or out of reach. In doubt, it is worth another try."""
    cause = getattr(error.__context__, "orig", error.__context__)  # SQLAlchemy wraps the driver's error.
    return (
        str(error) == NEWER
        or getattr(cause, "sqlite_errorcode", None) in _WRONG_FILE
        or str(getattr(cause, "sqlstate", "")).startswith(_WRONG_SERVER)
    )


def _stop_on_sigterm() -> None:
    task = asyncio.current_task()
    assert task is not None
    with suppress(NotImplementedError):  # Windows has no signal handlers.
        asyncio.get_running_loop().add_signal_handler(
            signal.SIGTERM, lambda: task.cancelling() or task.cancel()
        )


async def _serve(bot: Gamewarden, token: str) -> None:
    _stop_on_sigterm()
    async with bot:
        await bot.login(token)
        assert bot.application_id is not None
        invite = discord.utils.oauth_url(bot.application_id, permissions=INVITE_PERMISSIONS)
        typer.echo(f"Invite Gamewarden to a server: {invite}")
        for plugin in GAMES.values():
            warm_up(plugin.rules, plugin.screens)
        _tune_the_collector()
        connection = asyncio.create_task(bot.connect())
        try:  # The gateway stays up while the bot finishes, so that latecomers are told why they must wait.
            with watch_for_slow_callbacks():  # Until now nobody could be kept waiting.
                await asyncio.shield(connection)
        except asyncio.CancelledError:
            log.info("Stopping, once what is in flight is finished")
        finally:
            await bot.close()
            connection.cancel()


def _tune_the_collector() -> None:
    """By default, the collector would keep walking the code and content that stay for good."""
    gc.collect()
    gc.freeze()
    gc.set_threshold(*_COLLECTION_THRESHOLDS)
