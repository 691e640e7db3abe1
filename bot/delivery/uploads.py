"""Going on without pictures in the channels where Discord takes no files from the bot."""

from collections.abc import Awaitable, Callable
from typing import TypeVar

import discord
from cachetools import TTLCache

from bot.delivery import errors
from bot.runtime.pauses import with_pauses
from bot.screens.pictureless import without_picture
from bot.screens.screen import Screen

T = TypeVar("T")

_TRIED_AGAIN_AFTER = 3600.0
_MOST_CHANNELS = 100_000


class Uploads:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._refused: TTLCache[int, int] = TTLCache(_MOST_CHANNELS, _TRIED_AGAIN_AFTER, clock)
        """Discord's error code, by channel."""

    def note_permission(self, channel_id: int, *, may_attach: bool) -> None:
        """Every interaction in a server says whether the bot has Attach Files there."""
        if not may_attach:
            self._refused[channel_id] = errors.MISSING_PERMISSION
        elif self._refused.get(channel_id) == errors.MISSING_PERMISSION:
            del self._refused[channel_id]

    async def send(self, channel_id: int, screen: Screen, request: Callable[[Screen], Awaitable[T]]) -> T:
        """Make the request with the screen, or with its text form if its picture is refused."""
        if screen.picture is None:
            return await request(screen)
        if channel_id in self._refused:
            return await request(await with_pauses(without_picture, screen))
        await with_pauses(lambda: screen.png)  # The screen keeps it for the request.
        try:
            return await request(screen)
        except discord.HTTPException as error:
            if error.code not in errors.NO_UPLOADS:
                raise
            code = error.code
        answer = await request(await with_pauses(without_picture, screen))
        self._refused[channel_id] = code
        return answer
