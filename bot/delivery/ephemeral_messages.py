"""Keeps a player's ephemeral sheet or hint in hand, for as long as Discord lets us edit it.

This is a comfort held in memory only. After a restart a sheet's buttons still work, and a click refreshes it.
"""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

import discord
from cachetools import TTLCache

from bot.delivery import errors, payloads
from bot.delivery.uploads import Uploads
from bot.screens.screen import Screen

_TOKEN_LIFE = 14 * 60.0
_MOST_OPEN = 500
"""Each holds a whole interaction."""
_UPDATES = (
    discord.InteractionResponseType.message_update,
    discord.InteractionResponseType.deferred_message_update,
)


@dataclass
class _Tracked:
    interaction: discord.Interaction
    message_id: int
    digest: str
    is_follow_up: bool
    """The original response is then the message that was clicked, as it is after a pick from a menu."""

    async def edit(self, screen: Screen) -> None:
        if self.is_follow_up:
            await self.interaction.followup.edit_message(self.message_id, **payloads.for_editing(screen))
        else:
            await self.interaction.edit_original_response(**payloads.for_editing(screen))

    async def delete(self) -> None:
        if self.is_follow_up:
            await self.interaction.followup.delete_message(self.message_id)
        else:
            await self.interaction.delete_original_response()


class EphemeralMessages:
    def __init__(self, uploads: Uploads, clock: Callable[[], float]) -> None:
        self._uploads = uploads
        self._open: TTLCache[tuple[int, int], _Tracked] = TTLCache(_MOST_OPEN, _TOKEN_LIFE, clock)
        """By table and user."""

    async def track(
        self, table_id: int, interaction: discord.Interaction, message_id: int, screen: Screen
    ) -> None:
        """Follow the message that the interaction showed, and take down the player's previous one."""
        previous = self._open.get((table_id, interaction.user.id))
        clicked = interaction.message
        is_follow_up = interaction.response.type in _UPDATES and bool(clicked and clicked.id != message_id)
        self._open[table_id, interaction.user.id] = _Tracked(
            interaction, message_id, screen.digest, is_follow_up
        )
        if previous and previous.message_id != message_id:
            with suppress(*errors.FAILURES):
                await previous.delete()

    def is_open(self, table_id: int, user_id: int) -> bool:
        return (table_id, user_id) in self._open

    def is_in_dm(self, table_id: int, user_id: int) -> bool:
        tracked = self._open.get((table_id, user_id))
        return tracked is not None and tracked.interaction.guild_id is None

    async def refresh(self, table_id: int, user_id: int, screen: Screen) -> None:
        tracked = self._open.get((table_id, user_id))
        if tracked is None or tracked.digest == screen.digest:
            return
        tracked.digest = screen.digest
        try:
            await self._uploads.send(tracked.interaction.channel_id or 0, screen, tracked.edit)
        except errors.FAILURES:
            self._open.pop((table_id, user_id), None)
