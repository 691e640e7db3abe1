"""Sending, editing and deleting one of a table's messages, and remembering that it was done."""

import hashlib
from contextlib import suppress

import discord

from bot.delivery import errors, payloads, strays
from bot.delivery.plan import BOARD, Wanted
from bot.delivery.uploads import Uploads
from bot.screens.screen import Screen
from bot.store.posts import Post, PostStore
from bot.tables.table import Table

DM_RETRY_AFTER = 3600.0
"""Refused DMs count towards Discord's ban on addresses that make many invalid requests."""


class Mail:
    def __init__(self, client: discord.Client, posts: PostStore, uploads: Uploads) -> None:
        self._uploads = uploads
        self._client = client
        self.posts = posts

    async def bring_up_to_date(
        self, table: Table, slot: str, wanted: Wanted, post: Post | None, now: float, *, unsure: bool
    ) -> None:
        """`unsure` means that an earlier send may have worked without our hearing of it."""
        if post and _can_stay(table, wanted, post):
            # A command's answer may have brought the board down.
            if (
                unsure
                and slot == BOARD
                and (stray := await self._stray(table, slot, wanted, post, post.channel_id))
            ):
                old, post = post, post._replace(message_id=stray.id)
                await self.replace(old, post)
            if await self._edit(post, wanted):
                return
        if not wanted.send:
            return
        if wanted.user_id is None:
            await self._send(table, slot, wanted, post, table.channel_id, unsure)
        elif not await self.posts.dms_closed(wanted.user_id, now):
            try:
                await self._send(table, slot, wanted, post, await self._dms_of(wanted.user_id), unsure)
            except discord.HTTPException as error:
                await self._note_if_closed(error, wanted.user_id, now)

    async def post(self, channel_id: int, screen: Screen, identity: object) -> discord.Message:
        """For a few minutes, Discord drops a repeat that has the same identity."""
        nonce = hashlib.sha256(repr((channel_id, identity)).encode()).hexdigest()[:24]
        channel = self._client.get_partial_messageable(channel_id)
        return await self._uploads.send(
            channel_id, screen, lambda shown: channel.send(**payloads.for_sending(shown), nonce=nonce)
        )

    async def direct(self, user_id: int, screen: Screen, identity: object, now: float) -> None:
        if not await self.posts.dms_closed(user_id, now):
            try:
                await self.post(await self._dms_of(user_id), screen, identity)
            except discord.HTTPException as error:
                await self._note_if_closed(error, user_id, now)

    async def replace(self, old: Post | None, new: Post) -> None:
        """The old message stays on record under a spare slot, which no plan wants, until it is deleted."""
        if old is None or old.message_id == new.message_id:
            await self.posts.put(new)
            return
        spare = old._replace(slot=f"{old.slot}:{old.message_id}")
        await self.posts.put(new, spare)
        with suppress(*errors.FAILURES):
            await self.remove(spare)

    async def verified(self, post: Post) -> Post:
        """The post, marked out of date if its message cannot be found."""
        try:
            await self._message(post).fetch()
        except errors.FAILURES:
            return post._replace(digest="")
        return post

    async def remove(self, post: Post) -> None:
        try:
            await self._message(post).delete()
        except discord.HTTPException as error:
            if errors.may_pass(error) and error.code not in errors.NOT_ALLOWED:
                raise
        await self.posts.drop(post)

    async def _edit(self, post: Post, wanted: Wanted) -> bool:
        """False if the message has to be sent again."""
        if post.digest != wanted.screen.digest:
            try:
                await self._uploads.send(
                    post.channel_id,
                    wanted.screen,
                    lambda shown: self._message(post).edit(**payloads.for_editing(shown)),
                )
            except discord.HTTPException as error:
                if error.code in errors.NEEDS_NEW_MESSAGE:
                    return False
                raise
            await self.posts.put(post._replace(digest=wanted.screen.digest))
        return True

    async def _send(
        self, table: Table, slot: str, wanted: Wanted, old: Post | None, channel_id: int, unsure: bool
    ) -> None:
        stray = await self._stray(table, slot, wanted, old, channel_id) if unsure else None
        identity = (table.id, slot, wanted.page, old and old.message_id)
        message = stray or await self.post(channel_id, wanted.screen, identity)
        # To a repeat, Discord gives back the earlier message, which may show an earlier state.
        is_current = not unsure or (not stray and strays.shows(message, wanted.screen))
        digest = wanted.screen.digest if is_current else ""
        new = Post(table.id, slot, channel_id, message.id, wanted.page, digest)
        await self.replace(old, new)
        await self._edit(new, wanted)

    async def _stray(
        self, table: Table, slot: str, wanted: Wanted, old: Post | None, channel_id: int
    ) -> discord.Message | None:
        def is_it(message: discord.Message) -> bool:
            """The game may have moved on since a board or a sheet was sent."""
            if wanted.unlike and strays.shows(message, wanted.unlike):
                return False
            return strays.shows(message, wanted.screen) or (
                wanted.lasts and strays.is_of_table(message, table.id, sheet=slot != BOARD)
            )

        known = {post.message_id for post in (await self.posts.of(table.id)).values()}
        return await strays.find(
            self._client, channel_id, max(table.opened_by, old.message_id if old else 0), known, is_it
        )

    async def _dms_of(self, user_id: int) -> int:
        channel_id = await self.posts.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self.posts.note_dm_channel(user_id, channel_id)
        return channel_id

    async def _note_if_closed(self, error: discord.HTTPException, user_id: int, now: float) -> None:
        if error.code not in errors.DMS_CLOSED:
            raise error
        await self.posts.close_dms(user_id, now + DM_RETRY_AFTER)

    def _message(self, post: Post) -> discord.PartialMessage:
        """By id, because this process may not have the channel cached."""
        return self._client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)


def is_up_to_date(table: Table, wanted: Wanted | None, post: Post | None) -> bool:
    if post is None:
        return wanted is None or not wanted.send
    return wanted is not None and _can_stay(table, wanted, post) and post.digest == wanted.screen.digest


def _can_stay(table: Table, wanted: Wanted, post: Post) -> bool:
    moved = wanted.user_id is None and post.channel_id != table.channel_id
    return not moved and (post.page == wanted.page or not wanted.send)
