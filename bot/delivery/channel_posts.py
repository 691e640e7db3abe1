"""Posting each message of a league, a challenge or a tournament once, however the bot is stopped.

A post is stored before it is sent, and its message's id afterwards. One that is found with no id may or may
not have reached Discord, so the channel is searched for it before it is sent again.
"""

from collections.abc import Callable
from contextlib import suppress

import discord

from bot.delivery import errors, payloads, unnoted_messages
from bot.delivery.sender import MessageSender
from bot.delivery.uploads import Uploads
from bot.screens.screen import Button, Screen, Select
from bot.screens.text import link_to
from bot.store.channel_posts import ChannelPost, ChannelPostStore
from engine.core.frozen import replace


class ChannelPosts:
    def __init__(
        self,
        client: discord.Client,
        sender: MessageSender,
        uploads: Uploads,
        store: ChannelPostStore,
        clock: Callable[[], float],
    ) -> None:
        self._client = client
        self._sender = sender
        self._uploads = uploads
        self._store = store
        self._clock = clock

    async def post_once(
        self, guild_id: int, channel_id: int, slot: str, subject: str, screen: Screen
    ) -> None:
        """Nothing is sent if the slot's latest post has that subject, in whichever channel."""
        post = await self._store.post(guild_id, slot)
        if not (post and post.subject == subject and post.message_id):
            await self._send(self._new(guild_id, channel_id, slot, subject), post, screen)

    async def keep_current(
        self, guild_id: int, channel_id: int, slot: str, subject: str, screen: Screen
    ) -> None:
        """One message for each subject, which is edited as it changes. The last subject's is deleted."""
        post = await self._store.post(guild_id, slot)
        if post and (post.subject, post.channel_id) != (subject, channel_id):
            await self.take_down(guild_id, slot)
            post = None
        if post is None or post.message_id is None:
            post = await self._send(self._new(guild_id, channel_id, slot, subject), post, screen)
        if post.digest != screen.digest and not await self._edit(post, screen):
            await self._send(self._new(guild_id, channel_id, slot, subject), None, screen)

    async def take_down(self, guild_id: int, slot: str) -> None:
        if post := await self._store.post(guild_id, slot):
            if post.message_id:
                with suppress(discord.NotFound, discord.Forbidden):
                    await self._message(post).delete()
            await self._store.drop_post(post)

    async def forget(self, guild_id: int, slot: str) -> None:
        """The message stays up, and is never touched again."""
        if post := await self._store.post(guild_id, slot):
            await self._store.drop_post(post)

    async def latest(self, guild_id: int, slot: str) -> ChannelPost | None:
        return await self._store.post(guild_id, slot)

    async def link(self, guild_id: int, channel_id: int, slot: str) -> str:
        """To the channel, until the message has been posted."""
        post = await self._store.post(guild_id, slot)
        return link_to(guild_id, channel_id, post.message_id if post else None)

    def _new(self, guild_id: int, channel_id: int, slot: str, subject: str) -> ChannelPost:
        return ChannelPost(guild_id, slot, subject, channel_id, None, "", self._clock())

    async def _send(self, new: ChannelPost, earlier: ChannelPost | None, screen: Screen) -> ChannelPost:
        is_repeat = earlier is not None and earlier[:4] == new[:4]
        post = earlier if earlier and is_repeat else new
        marked = _marked(screen, post)
        if not is_repeat:
            await self._store.put_post(post)
        elif found := await unnoted_messages.find(
            self._client, post.channel_id, 0, (), lambda message: unnoted_messages.shows(message, marked)
        ):
            post = post._replace(message_id=found.id)
        if post.message_id is None:
            message = await self._sender.post(
                post.channel_id, marked, (post.slot, post.subject, post.posted_at)
            )
            # To a repeat, Discord may give back the earlier message, which may show an earlier state.
            post = post._replace(message_id=message.id, digest="" if is_repeat else screen.digest)
        await self._store.put_post(post)
        return post

    async def _edit(self, post: ChannelPost, screen: Screen) -> bool:
        """False if the message has to be sent again."""
        try:
            await self._uploads.send(
                post.channel_id,
                _marked(screen, post),
                lambda shown: self._message(post).edit(**payloads.for_editing(shown)),
            )
        except discord.HTTPException as error:
            if error.code not in errors.NEEDS_NEW_MESSAGE:
                raise
            await self.take_down(post.guild_id, post.slot)
            return False
        await self._store.put_post(post._replace(digest=screen.digest))
        return True

    def _message(self, post: ChannelPost) -> discord.PartialMessage:
        return self._client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id or 0)


def _marked(screen: Screen, post: ChannelPost) -> Screen:
    """Its buttons' ids say when it was first tried, which tells it from every other message."""
    mark = f"{post.posted_at:.0f}"
    rows = [
        row
        if isinstance(row, Select)
        else [
            each._replace(ref=each.ref._replace(prompt=mark)) if isinstance(each, Button) else each
            for each in row
        ]
        for row in screen.rows
    ]
    return replace(screen, rows=rows)
