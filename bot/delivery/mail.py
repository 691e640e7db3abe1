"""Sending, editing and deleting one of a table's messages, and remembering that it was done."""

import hashlib
from contextlib import suppress
from dataclasses import replace

import discord

from bot.delivery import errors, payloads
from bot.delivery.plan import Wanted
from bot.store.posts import Post, PostStore
from bot.tables.table import Table

DM_RETRY_AFTER = 3600.0
"""Refused DMs count towards Discord's ban on addresses that make many invalid requests."""


class Mail:
    def __init__(self, client: discord.Client, posts: PostStore) -> None:
        self._client = client
        self.posts = posts

    async def bring_up_to_date(
        self, table: Table, slot: str, wanted: Wanted, post: Post | None, now: float
    ) -> None:
        moved = post is not None and wanted.user_id is None and post.channel_id != table.channel_id
        if (
            post
            and not moved
            and (post.page == wanted.page or not wanted.send)
            and await self._edit(post, wanted)
        ):
            return
        if not wanted.send:
            return
        if wanted.user_id is None:
            await self._send(table, slot, wanted, post, table.channel_id)
        elif not await self.posts.dms_closed(wanted.user_id, now):
            try:
                direct = await self._client.create_dm(discord.Object(wanted.user_id))
                await self._send(table, slot, wanted, post, direct.id)
            except discord.HTTPException as error:
                if error.code not in errors.DMS_CLOSED:
                    raise
                await self.posts.close_dms(wanted.user_id, now + DM_RETRY_AFTER)

    async def replace(self, old: Post | None, new: Post) -> None:
        await self.posts.put(new)
        if old and old.message_id != new.message_id:
            with suppress(discord.HTTPException):  # Left up, its buttons only show the current screen.
                await self._message(old).delete()

    async def verified(self, post: Post) -> Post:
        """The post, marked out of date if its message cannot be found."""
        try:
            await self._message(post).fetch()
        except discord.HTTPException:
            return replace(post, digest="")
        return post

    async def remove(self, post: Post) -> None:
        with suppress(discord.NotFound):
            await self._message(post).delete()
        await self.posts.drop(post)

    async def _edit(self, post: Post, wanted: Wanted) -> bool:
        """False if the message has to be sent again."""
        if post.digest != wanted.screen.digest:
            try:
                await self._message(post).edit(**payloads.for_editing(wanted.screen))
            except discord.HTTPException as error:
                if error.code in errors.NEEDS_NEW_MESSAGE:
                    return False
                raise
            await self.posts.put(replace(post, digest=wanted.screen.digest))
        return True

    async def _send(self, table: Table, slot: str, wanted: Wanted, old: Post | None, channel_id: int) -> None:
        # With the same nonce, Discord drops a repeat of a send whose success we never heard of.
        identity = (table.id, channel_id, slot, wanted.page, old and old.message_id)
        nonce = hashlib.sha256(repr(identity).encode()).hexdigest()[:24]
        channel = self._client.get_partial_messageable(channel_id)
        message = await channel.send(**payloads.for_sending(wanted.screen), nonce=nonce)
        await self.replace(
            old, Post(table.id, slot, channel_id, message.id, wanted.page, wanted.screen.digest)
        )

    def _message(self, post: Post) -> discord.PartialMessage:
        """By id, because this process may not have the channel cached."""
        return self._client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)
