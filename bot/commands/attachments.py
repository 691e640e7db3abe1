"""Files that come with a command."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

import discord

from bot.interactions.responder import Desk
from bot.interactions.gate import Limit
from bot.delivery import errors
from bot.delivery.reply import Reply
from bot.screens.text import plain
from bot.tables.table import Refusal
from engine.core.packs import File
from engine.core.uploads import BadFile, check_size


@asynccontextmanager
async def uploaded(desk: Desk, reply: Reply, attachment: discord.Attachment) -> AsyncIterator[File]:
    """The member can send no other file until the block ends."""
    desk.door.count(Limit.UPLOADS, reply.user_id)
    with desk.packs.reader.one_upload(reply.user_id):
        await reply.promise()
        yield await _download(attachment)


async def _download(attachment: discord.Attachment) -> File:
    try:
        check_size(attachment.filename, attachment.size)
        return File(attachment.filename, await attachment.read())
    except BadFile as fault:
        raise Refusal(plain(str(fault))) from None
    except errors.FAILURES:
        raise Refusal("Discord would not give me that file. Please send it again.") from None
