"""`gamewarden demo`: the real bot in SimCord's browser preview."""

import asyncio
import itertools
import logging
import tempfile
import webbrowser
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated, Any

import discord
import typer

from bot.app import create_bot
from bot.cli.common import fail, start_logging
from bot.settings import Settings

_WELCOME = """\
The demo is at {url}
Type /play in the message box. "Viewing as" switches between two players.
The page shows one channel and no DMs, so use the My sheet button. Nothing is saved. Ctrl+C stops it."""


def demo(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port on 127.0.0.1; 0 picks a free one.")
    ] = 0,
    browser: Annotated[bool, typer.Option(help="Open the page in a browser.")] = True,
) -> None:
    """Play in a browser, with no Discord account or token."""
    if not find_spec("simcord"):
        fail('the demo needs the demo extra: in the project folder, pip install ".[demo]"')
    start_logging(logging.ERROR)
    with tempfile.TemporaryDirectory(prefix="gamewarden-") as folder, suppress(KeyboardInterrupt):
        asyncio.run(_serve(Path(folder), port, browser))


def clear_picks_at_each_edit(backend: Any) -> None:
    """As Discord does. SimCord's page keeps a pick for as long as its menu has the same `id`."""
    edit, numbers = backend.edit_message, itertools.count(1)

    def edit_and_renumber(*arguments: Any, **options: Any) -> Any:
        message = edit(*arguments, **options)
        for row in message.components:
            for control in row["components"]:
                if "options" in control:
                    control["id"] = next(numbers)
        return message

    backend.edit_message = edit_and_renumber


async def _serve(folder: Path, port: int, browser: bool) -> None:
    import simcord

    bot = create_bot(Settings.model_construct(database_url=f"sqlite:///{folder / 'demo.db'}"))
    bot.limits.are_on = False
    try:
        async with simcord.run(bot, check_errors=False) as env:
            env.backend.bot_user.name = "Gamewarden"
            clear_picks_at_each_edit(env.backend)
            guild = env.create_guild("Gamewarden demo")
            channel = guild.create_text_channel("games", topic="Type /play or /help")
            moderator = guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
            players = [
                guild.add_member(env.create_user("Player One"), roles=[moderator]),
                guild.add_member(env.create_user("Player Two")),
            ]
            await players[0].slash(channel, "help")
            async with env.preview(channel, viewers=players, layout="channel", port=port or None) as preview:
                typer.echo(_WELCOME.format(url=preview.url))
                if browser:
                    await asyncio.to_thread(webbrowser.open, preview.url)
                await preview.wait_closed()
    except simcord.SetupError as error:
        fail(f"the demo cannot start: {error}")
    finally:
        await bot.release()
