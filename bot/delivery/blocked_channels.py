"""Channels where the bot may not post, and telling someone who can put that right.

The players are told by DM, and the server in the channel where Discord itself writes to moderators. Answering
an interaction needs no permission, so the next answer in the channel says it there, and so does the next
to anybody who can grant it. Nobody else gets a DM, since only players have agreed to any.
"""

from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass, field

import discord

from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.delivery.sender import MessageSender
from bot.runtime.rate_limit import RateLimit
from bot.screens.screen import Screen
from bot.screens.text import listed

THREAD_IS_LOCKED = "the thread is locked. Someone with **Manage Threads** can unlock it"
_REFUSALS_A_MINUTE = 5
"""In one channel. Discord bans an address that is refused 10,000 times in 10 minutes."""
_NAMED_AGAIN_AFTER = 86400.0


@dataclass
class _Block:
    code: int
    notice: Screen
    since: float
    table_id: int | None
    told: set[int] = field(default_factory=set)
    """The ids of the channel, and of moderators."""


class BlockedChannels:
    def __init__(self, client: discord.Client, sender: MessageSender, clock: Callable[[], float]) -> None:
        self._client = client
        self._sender = sender
        self._clock = clock
        self._blocks: dict[int, dict[int, _Block]] = {}
        """By server and channel."""
        self._refusals = RateLimit(_REFUSALS_A_MINUTE, 60, clock)
        self._servers_away: set[int] = set()
        """Those that are unavailable, or have removed the bot."""

    def note_server(self, guild_id: int, *, away: bool) -> None:
        (self._servers_away.add if away else self._servers_away.discard)(guild_id)

    def is_server_away(self, guild_id: int | None) -> bool:
        return guild_id in self._servers_away

    def is_hopeless(self, channel_id: int) -> bool:
        return bool(self._blocks) and self._refusals.wait(channel_id) > 0

    def tables_in(self, guild_id: int) -> list[int]:
        return [found.table_id for found in self._blocks.get(guild_id, {}).values() if found.table_id]

    def clear(self, guild_id: int | None, channel_id: int) -> None:
        if (blocks := self._blocks.get(guild_id or 0)) and blocks.pop(channel_id, None) and not blocks:
            del self._blocks[guild_id or 0]

    def note_success(self, guild_id: int | None, channel_id: int) -> None:
        """An edit can work where a new message would not."""
        if self._blocks and not self._missing(channel_id):
            self.clear(guild_id, channel_id)

    async def report(
        self,
        guild_id: int,
        channel_id: int,
        code: int,
        table_id: int | None = None,
        people: Collection[int] = (),
    ) -> None:
        self._refusals.use(channel_id)
        now, blocks = self._clock(), self._blocks.setdefault(guild_id, {})
        notice, known = Screen(self._explain(guild_id, channel_id, code)), blocks.get(channel_id)
        if known and known.notice == notice and now - known.since < _NAMED_AGAIN_AFTER:
            known.table_id = table_id or known.table_id
            return
        blocks[channel_id] = _Block(code, notice, now, table_id)
        if staff_channel := self._staff_channel(guild_id, channel_id):
            with suppress(*errors.FAILURES):
                await self._sender.post(staff_channel, notice, notice.content)
        for user_id in people:
            with suppress(*errors.FAILURES):
                await self._sender.direct(user_id, notice, notice.content, now)

    async def mention(self, reply: Reply) -> None:
        """After an interaction has had its own answer."""
        interaction = reply.interaction
        for channel_id, block in list(self._blocks.get(interaction.guild_id or 0, {}).items()):
            is_old = self._clock() - block.since >= _NAMED_AGAIN_AFTER
            if is_old or block.notice.content != self._explain(
                interaction.guild_id or 0, channel_id, block.code
            ):
                self.clear(interaction.guild_id, channel_id)
            elif channel_id == interaction.channel_id and channel_id not in block.told:
                block.told |= {channel_id, reply.user_id}
                await reply.publicly(block.notice)
            elif interaction.permissions.manage_roles and reply.user_id not in block.told:
                block.told.add(reply.user_id)
                await reply.privately(block.notice)

    def _explain(self, guild_id: int, channel_id: int, code: int) -> str:
        channel = self._client.get_channel(channel_id)
        needed = needed_to_post(channel)
        if code == errors.THREAD_LOCKED:
            cause = THREAD_IS_LOCKED
        elif self._client.get_guild(guild_id) is None:
            cause = "I am no longer a member of that server. Someone with **Manage Server** can add me back"
        elif channel is None and code == errors.NO_ACCESS:  # Discord lists every channel but such threads.
            cause = "I am not in that thread, or cannot see its channel. Mentioning me there adds me"
        else:
            missing = self._missing(channel_id) or f"one of {lacking(discord.Permissions.none(), *needed)}"
            cause = f"I need {missing} there. Someone who can manage its permissions can grant that"
        return (
            f"⚠️ I cannot post in <#{channel_id}>: {cause}. Any game there is saved. If I cannot show its "
            "board, its clock is paused, and a player can move it by typing `/board` in another channel."
        )

    def _missing(self, channel_id: int) -> str:
        """As far as the cache can tell."""
        channel = self._client.get_channel(channel_id)
        if isinstance(channel, discord.abc.GuildChannel | discord.Thread):
            with suppress(discord.ClientException):
                return lacking(channel.permissions_for(channel.guild.me), *needed_to_post(channel))
        return ""

    def _staff_channel(self, guild_id: int, blocked: int) -> int | None:
        guild = self._client.get_guild(guild_id)
        for channel in (guild.public_updates_channel, guild.system_channel) if guild else ():
            if channel and channel.id != blocked and channel.permissions_for(channel.guild.me).send_messages:
                return channel.id
        return None


def needed_to_post(channel: object) -> tuple[str, ...]:
    """The permissions that depend on the kind of channel."""
    if isinstance(channel, discord.Thread):
        return ("send_messages_in_threads",)
    if isinstance(channel, discord.VoiceChannel | discord.StageChannel):
        return "connect", "send_messages"
    return ("send_messages",)


def lacking(granted: discord.Permissions, *needed: str) -> str:
    """The permissions that posting a board takes and the bot has not been given, in words."""
    names = ("view_channel", *needed, "embed_links")
    return listed([f"**{name.replace('_', ' ').title()}**" for name in names if not getattr(granted, name)])
