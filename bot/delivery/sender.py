"""Sending, editing and deleting one of a table's messages, and remembering that it was done."""

import hashlib
from collections.abc import Awaitable, Callable
from contextlib import suppress

import discord

from bot.delivery import errors, payloads, unnoted_messages
from bot.delivery.plan import BOARD, Wanted
from bot.delivery.quick_edit import edit_message
from bot.delivery.uploads import Uploads
from bot.screens.screen import Screen
from bot.store.posts import Post, PostStore
from bot.tables.table import Table

DM_RETRY_AFTER = 3600.0
"""Refused DMs count towards Discord's ban on addresses that make many invalid requests."""


class DmsClosed(Exception):
    """The person takes no DMs from the bot."""


class MessageSender:
    def __init__(self, client: discord.Client, posts: PostStore, uploads: Uploads) -> None:
        self._uploads = uploads
        self._client = client
        self._posts = posts

    async def bring_up_to_date(
        self, table: Table, slot: str, wanted: Wanted, post: Post | None, now: float, *, unsure: bool
    ) -> None:
        """`unsure` means that an earlier send may have worked without our hearing of it."""
        if post and _can_stay(table, wanted, post):
            # A command's answer may have brought the board down, or a call may have sent a new sheet.
            if (
                unsure
                and wanted.lasts
                and (unnoted := await self._find_unnoted(table, slot, wanted, post, post.channel_id))
            ):
                old, post = post, post._replace(message_id=unnoted.id)
                await self.replace(old, post)
            if await self._edit(post, wanted):
                return
        if not wanted.send:
            return
        if wanted.user_id is None:
            await self._send(table, slot, wanted, post, table.channel_id, unsure)
        elif not await self._by_dm(
            wanted.user_id, now, lambda dm: self._send(table, slot, wanted, post, dm, unsure)
        ):
            raise DmsClosed

    async def post(
        self, channel_id: int, screen: Screen, identity: object, *, silent: bool = False
    ) -> discord.Message:
        """For a few minutes, Discord drops a repeat that has the same identity."""
        nonce = hashlib.sha256(repr((channel_id, identity)).encode()).hexdigest()[:24]
        channel = self._client.get_partial_messageable(channel_id)
        return await self._uploads.send(
            channel_id,
            screen,
            lambda shown: channel.send(**payloads.for_sending(shown), nonce=nonce, silent=silent),
        )

    async def direct(self, user_id: int, screen: Screen, identity: object, now: float) -> None:
        await self._by_dm(user_id, now, lambda dm: self.post(dm, screen, identity))

    async def replace(self, old: Post | None, new: Post) -> None:
        """The old message stays on record under a spare slot, which no plan wants, until it is deleted."""
        if old is None or old.message_id == new.message_id:
            await self._posts.put(new)
            return
        spare = old._replace(slot=f"{old.slot}:{old.message_id}")
        await self._posts.put(new, spare)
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
        await self._posts.drop(post)

    async def _edit(self, post: Post, wanted: Wanted) -> bool:
        """False if the message has to be sent again."""
        if post.digest != wanted.digest:
            try:
                await self._uploads.send(
                    post.channel_id,
                    wanted.screen,
                    lambda shown: edit_message(
                        self._client, post.channel_id, post.message_id, payloads.for_editing(shown)
                    ),
                )
            except discord.HTTPException as error:
                if error.code in errors.NEEDS_NEW_MESSAGE:
                    return False
                raise
            edited = post._replace(digest=wanted.digest)
            if wanted.lasts:  # After a crash, boards and sheets are edited again whatever was noted.
                self._posts.note_digest(edited)
            else:
                await self._posts.put(edited)
        return True

    async def _send(
        self, table: Table, slot: str, wanted: Wanted, old: Post | None, channel_id: int, unsure: bool
    ) -> None:
        unnoted = await self._find_unnoted(table, slot, wanted, old, channel_id) if unsure else None
        identity = (table.id, slot, wanted.page, old and old.message_id)
        message = unnoted or await self.post(channel_id, wanted.screen, identity, silent=wanted.page is None)
        # To a repeat, Discord gives back the earlier message, which may show an earlier state.
        is_current = not unsure or (not unnoted and unnoted_messages.shows(message, wanted.screen))
        digest = wanted.digest if is_current else ""
        new = Post(table.id, slot, channel_id, message.id, wanted.page or "", digest)
        await self.replace(old, new)
        await self._edit(new, wanted)

    async def _find_unnoted(
        self, table: Table, slot: str, wanted: Wanted, old: Post | None, channel_id: int
    ) -> discord.Message | None:
        def is_it(message: discord.Message) -> bool:
            """The game may have moved on since a board or a sheet was sent."""
            if wanted.unlike and unnoted_messages.shows(message, wanted.unlike):
                return False
            return unnoted_messages.shows(message, wanted.screen) or (
                wanted.lasts and unnoted_messages.is_of_table(message, table.id, sheet=slot != BOARD)
            )

        known = {post.message_id for post in (await self._posts.of(table.id)).values()}
        return await unnoted_messages.find(
            self._client,
            channel_id,
            max(table.bookkeeping.opened_by, old.message_id if old else 0),
            known,
            is_it,
        )

    async def _dms_of(self, user_id: int) -> int:
        channel_id = await self._posts.dm_channel(user_id)
        if channel_id is None:
            channel_id = (await self._client.create_dm(discord.Object(user_id))).id
            await self._posts.note_dm_channel(user_id, channel_id)
        return channel_id

    async def _by_dm(self, user_id: int, now: float, send: Callable[[int], Awaitable[object]]) -> bool:
        """`send` is given the DM channel's id. False if the person's DMs are closed."""
        if await self._posts.dms_closed(user_id, now):
            return False
        try:
            await send(await self._dms_of(user_id))
        except discord.HTTPException as error:
            if error.code not in errors.DMS_CLOSED:
                raise
            await self._posts.close_dms(user_id, now + DM_RETRY_AFTER)
            return False
        return True

    def _message(self, post: Post) -> discord.PartialMessage:
        """By id, because this process may not have the channel cached."""
        return self._client.get_partial_messageable(post.channel_id).get_partial_message(post.message_id)


def is_up_to_date(table: Table, wanted: Wanted | None, post: Post | None) -> bool:
    if post is None:
        return wanted is None or not wanted.send
    return wanted is not None and _can_stay(table, wanted, post) and post.digest == wanted.digest


def _can_stay(table: Table, wanted: Wanted, post: Post) -> bool:
    moved = wanted.user_id is None and post.channel_id != table.channel_id
    return not moved and (wanted.page in (None, post.page) or not wanted.send)
