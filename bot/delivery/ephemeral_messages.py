"""Keeps a player's ephemeral sheet or hint in hand, for as long as Discord lets us edit it.

This is a comfort held in memory only. After a restart the sheet's buttons still work, and a click
refreshes it.
"""

from collections import OrderedDict
from contextlib import suppress
from dataclasses import dataclass

import discord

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
    expires: float


class EphemeralMessages:
    def __init__(self, uploads: Uploads) -> None:
        self._uploads = uploads
        self._open: OrderedDict[tuple[int, int], _Tracked] = OrderedDict()

    async def track(
        self, table_id: int, interaction: discord.Interaction, message_id: int, screen: Screen, now: float
    ) -> None:
        """Follow the interaction's original response, and take down the player's previous one."""
        if (
            interaction.response.type in _UPDATES
            and interaction.message
            and interaction.message.id != message_id
        ):
            return  # It went out as a follow-up, so the original response is the message that was clicked.
        while self._open and (
            len(self._open) >= _MOST_OPEN or next(iter(self._open.values())).expires <= now
        ):
            self._open.popitem(last=False)
        previous = self._open.pop((table_id, interaction.user.id), None)
        self._open[table_id, interaction.user.id] = _Tracked(
            interaction, message_id, screen.digest, now + _TOKEN_LIFE
        )
        if previous and previous.message_id != message_id:
            with suppress(*errors.FAILURES):
                await previous.interaction.delete_original_response()

    def is_open(self, table_id: int, user_id: int, now: float) -> bool:
        tracked = self._open.get((table_id, user_id))
        return tracked is not None and tracked.expires > now

    async def refresh(self, table_id: int, user_id: int, screen: Screen) -> None:
        tracked = self._open[table_id, user_id]
        if tracked.digest != screen.digest:
            interaction, tracked.digest = tracked.interaction, screen.digest
            try:
                await self._uploads.send(
                    interaction.channel_id or 0,
                    screen,
                    lambda shown: interaction.edit_original_response(**payloads.for_editing(shown)),
                )
            except errors.FAILURES:
                tracked.expires = 0
