"""Files that come with a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.interactions.limits import Limit, UserLimits
from bot.screens.text import plain
from bot.tables.table import Refusal
from engine.files.packs import File
from engine.files.uploads import BadFile, check_size


class Attachments:
    def __init__(self, limits: UserLimits) -> None:
        self._limits = limits
        self._uploaders: set[int] = set()

    @asynccontextmanager
    async def uploaded(self, reply: Reply, attachment: discord.Attachment) -> AsyncIterator[File]:
        """The member can send no other file until the block ends.

        Otherwise a member of many servers could fill the reader's queue, and the bot's memory with it.
        """
        self._limits.count(Limit.UPLOADS, reply.user_id)
        if reply.user_id in self._uploaders:
            raise Refusal("I am still reading your last file. Send this one when that is answered.")
        self._uploaders.add(reply.user_id)
        try:
            await reply.promise()
            yield await _download(attachment)
        finally:
            self._uploaders.remove(reply.user_id)


async def _download(attachment: discord.Attachment) -> File:
    try:
        check_size(attachment.filename, attachment.size)
        return File(attachment.filename, await attachment.read())
    except BadFile as fault:
        raise Refusal(plain(str(fault))) from None
    except errors.FAILURES:
        raise Refusal("Discord would not give me that file. Please send it again.") from None
