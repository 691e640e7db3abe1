"""`gamewarden demo`: the real bot in SimCord's browser preview."""

import asyncio
import itertools
import logging
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager, suppress
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

import discord
import typer

from bot.app import create_bot
from bot.cli.common import fail, start_logging
from bot.cli.demo_page import page_corrected
from bot.settings import Settings

if TYPE_CHECKING:
    import simcord
    from simcord.preview import Preview

_WELCOME = """\
The demo is at {url}
Press a game's button there, or type /play. "Viewing as" switches between two players.
Nothing is saved. Ctrl+C stops it."""
_PATIENCE = 8
"""Seconds that an answer may take. SimCord waits for any timer within them, and a retry comes after 10."""


class Demo(NamedTuple):
    env: "simcord.Env"
    channel: "simcord.ChannelHandle"
    players: list["simcord.MemberActor"]
    preview: "Preview"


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


@contextmanager
def _long_timers_not_awaited() -> Iterator[None]:
    """SimCord holds back an answer for any timer that is about to ring, however long ago it was set.

    While a clock runs, the bot has one every 15 seconds, so half of all presses would wait for it.
    """
    import simcord.env

    module: Any = simcord.env
    is_parked = module._callback_is_parked

    def is_long_or_parked(state: Any, timer: Any, deadline: float) -> bool:
        is_long = timer.when is not None and timer.when - state.virtual_time > _PATIENCE
        return bool(is_long or is_parked(state, timer, deadline))

    module._callback_is_parked = is_long_or_parked
    try:
        yield
    finally:
        module._callback_is_parked = is_parked


@asynccontextmanager
async def open_demo(folder: Path, port: int | None = None) -> AsyncIterator[Demo]:
    """One channel with two players, in which `/help` has been asked for, and the page that shows it."""
    import simcord

    bot = create_bot(Settings.model_construct(database_url=f"sqlite:///{folder / 'demo.db'}"))
    bot.limits.are_on = False
    env = simcord.Env(bot, check_errors=False, settle_timeout=_PATIENCE)
    env.backend.advance_clock(time.time() - env.now().timestamp())  # It starts on a fixed date.
    try:
        await env.start()
        with env.time_context(), page_corrected(), _long_timers_not_awaited():
            env.backend.bot_user.name = "Gamewarden"
            clear_picks_at_each_edit(env.backend)
            guild = env.create_guild("Gamewarden demo")
            # The page shows one channel, and the bot offers no thread that it may not create.
            no_threads = discord.PermissionOverwrite(create_public_threads=False)
            channel = guild.create_text_channel(
                "games", topic="Type /help to see the games", overwrites={guild.default_role: no_threads}
            )
            moderator = guild.create_role("Moderator", permissions=discord.Permissions(manage_guild=True))
            players = [
                guild.add_member(env.create_user("Player One"), roles=[moderator]),
                guild.add_member(env.create_user("Player Two")),
            ]
            await players[0].slash(channel, "help")
            async with env.preview(channel, viewers=players, layout="channel", port=port) as preview:
                yield Demo(env, channel, players, preview)
    finally:
        await env.shutdown()
        await bot.release()


async def _serve(folder: Path, port: int, browser: bool) -> None:
    import simcord

    try:
        async with open_demo(folder, port or None) as opened:
            typer.echo(_WELCOME.format(url=opened.preview.url))
            if browser:
                await asyncio.to_thread(webbrowser.open, opened.preview.url)
            await opened.preview.wait_closed()
    except simcord.SetupError as error:
        fail(f"the demo cannot start: {error}")
