"""Trying, in one real channel, each kind of request that a game makes. No gateway session is opened."""

import asyncio
from collections.abc import Awaitable
from dataclasses import replace
from typing import TypeVar

import discord

from bot.cli.checkup import refusals
from bot.cli.checkup.findings import Finding, ok, problem, skipped
from bot.cli.checkup.samples import sample_board
from bot.delivery import errors, payloads
from bot.delivery.rate_limits import keep_to_rate_limits
from bot.games import GAMES
from bot.screens.screen import Screen

T = TypeVar("T")
Chat = discord.TextChannel | discord.Thread | discord.VoiceChannel | discord.StageChannel

PATIENCE = 60
"""Seconds for one step, which leaves time for discord.py's own retries."""
_NOTICE = "This is a test by `gamewarden doctor`. It belongs to no game, and will be deleted in a moment."
_THREAD_NAME = "Gamewarden doctor's test"


async def check_channel(token: str, channel_id: int) -> list[Finding]:
    async with discord.Client(
        intents=discord.Intents(guilds=True), allowed_mentions=discord.AllowedMentions.none()
    ) as client:
        keep_to_rate_limits(client)
        test = _ChannelTest(client)
        await test.run(token, channel_id)
    return test.findings


class _ChannelTest:
    def __init__(self, client: discord.Client) -> None:
        self.findings: list[Finding] = []
        self._client = client
        self._granted: discord.Permissions | None = None
        self._posted: dict[str, discord.Message] = {}
        """By what the findings call them."""

    async def run(self, token: str, channel_id: int) -> None:
        channel = await self._step(
            f"Find channel {channel_id}", self._find(token, channel_id), "view_channel"
        )
        if channel is None:
            return
        if not isinstance(channel, Chat):
            fix = "Give the id of a server's text or voice channel, or of a thread or forum post."
            self.findings.append(problem("A game cannot be played in that kind of channel.", fix))
            return
        self._granted = await self._step(
            f"Read the bot's permissions in #{channel.name}", self._rights(channel)
        )
        try:
            for plugin in GAMES.values():
                await self._post_and_edit(
                    channel, f"the {plugin.screens.about.title} board", sample_board(plugin)
                )
            await self._read_history(channel)
            await self._try_a_thread(channel)
        finally:  # Also when the host presses Ctrl+C.
            await self._delete_posted()

    async def _step(self, name: str, request: Awaitable[T], *needed: str) -> T | None:
        """None if it failed. `needed` names the permissions that it takes."""
        try:
            async with asyncio.timeout(PATIENCE):
                answer = await request
        except errors.FAILURES as error:
            self.findings.append(refusals.explain(name, error, needed, self._granted))
            return None
        self.findings.append(ok(f"{name}."))
        return answer

    async def _find(self, token: str, channel_id: int) -> object:
        await self._client.login(token)
        try:
            return await self._client.fetch_channel(channel_id)
        except discord.InvalidData:  # It is of a kind that discord.py does not know.
            return discord.Object(channel_id)

    async def _rights(self, channel: Chat) -> discord.Permissions:
        guild = await self._client.fetch_guild(channel.guild.id)
        assert self._client.user
        member = await guild.fetch_member(self._client.user.id)
        governing = await guild.fetch_channel(
            channel.parent_id if isinstance(channel, discord.Thread) else channel.id
        )
        assert not isinstance(governing, discord.Thread)
        # A text channel's own method also takes away whatever depends on a permission that is missing.
        return discord.abc.GuildChannel.permissions_for(governing, member)

    async def _post_and_edit(self, channel: Chat, name: str, board: Screen) -> None:
        needed = [*_needed_to_send(channel), "embed_links", *(["attach_files"] if board.picture else [])]
        parts = "its picture and controls" if board.picture else "its controls"
        sending = channel.send(**payloads.for_sending(replace(board, content=_NOTICE)))
        if message := await self._step(f"Post {name} with {parts}", sending, *needed):
            self._posted[name] = message
            edited = payloads.for_editing(replace(board, content=f"{_NOTICE} It has been edited."))
            await self._step(f"Edit {name}", message.edit(**edited), *needed)

    async def _read_history(self, channel: Chat) -> None:
        """After a crash, the bot looks there for a board that it may have posted."""

        async def read() -> set[int]:
            return {message.id async for message in channel.history()}

        step, boards = "Read the channel's history", {message.id for message in self._posted.values()}
        if not boards:
            self.findings.append(skipped(f"{step}: there is no board to look for."))
            return
        found = await self._step(step, read(), "read_message_history")
        if found is not None and not found & boards:
            self.findings[-1] = refusals.unreadable_history(step)

    async def _try_a_thread(self, channel: Chat) -> None:
        if not isinstance(channel, discord.TextChannel):
            self.findings.append(skipped("Make a thread: this kind of channel has none."))
            return
        kind = discord.ChannelType.news_thread if channel.is_news() else discord.ChannelType.public_thread
        making = channel.create_thread(name=_THREAD_NAME, type=kind, auto_archive_duration=10080)
        thread = await self._step("Make a thread", making, "create_public_threads")
        if thread is None:
            return
        try:
            if message := await self._step(
                "Post in the thread", thread.send(_NOTICE), *_needed_to_send(thread)
            ):
                await self._step("Delete the thread's message", message.delete(), "view_channel")
        finally:
            if await self._step("Archive the thread", thread.edit(archived=True), "view_channel"):
                self.findings[-1] = ok(
                    "Archive the thread. It is not deleted, because that takes Manage Threads, which the bot "
                    f'does not ask for. A moderator can delete "{_THREAD_NAME}".'
                )

    async def _delete_posted(self) -> None:
        for name, message in self._posted.items():
            await self._step(f"Delete {name}", message.delete(), "view_channel")


def _needed_to_send(channel: Chat) -> list[str]:
    if isinstance(channel, discord.Thread):
        return ["send_messages_in_threads"]
    return ["send_messages"] if isinstance(channel, discord.TextChannel) else ["connect", "send_messages"]
