"""One game's packs, and the files that its players bring."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, TypeVar

import discord
from pydantic import BaseModel

from bot.commands.attachments import Attachments
from bot.commands.packs.library import Library
from bot.delivery.reply import Reply
from bot.screens.screen import Picture
from bot.store.packs import PackRow
from bot.tables.table import Refusal

T = TypeVar("T")
M = TypeVar("M", bound=BaseModel)


class GameFiles:
    def __init__(self, game: str, attachments: Attachments, library: Library) -> None:
        self._game = game
        self._attachments = attachments
        self._library = library

    async def packs(self, reply: Reply) -> list[PackRow]:
        """This game's, that the server can play."""
        return await self._library.offered(reply.guild_id, self._game)

    async def pack(self, reply: Reply, row: PackRow) -> Any:
        return (await self._library.load(reply.guild_id, row)).pack

    async def attached(self, guild_id: int | None, options: M) -> M:
        """With what that server's packs attach to them, or refused if that is too much."""
        return await self._library.attached(guild_id, self._game, options)

    async def as_played(self, reply: Reply, options: M) -> M:
        """With what this server's packs attach to them. A game that starts will say if that is too much."""
        with suppress(Refusal):
            return await self.attached(reply.guild_id, options)
        return options

    async def drawn(self, reply: Reply, picture: Picture) -> Picture:
        """In a worker, for a map that nothing has drawn yet."""
        return await self._library.drawn(reply.guild_id, picture)

    async def read_upload(
        self, reply: Reply, attachment: discord.Attachment, read: Callable[..., T | str]
    ) -> T:
        """`read` runs in a worker. It takes the file and the server's packs, and gives text for a fault."""
        async with self._attachments.uploaded(reply, attachment) as upload:
            return await self._library.read_with_packs(reply.guild_id, self._game, read, upload)
