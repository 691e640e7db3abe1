"""Which interactions get in: none that floods, is too old to answer, or comes while the bot is stopping."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from enum import Enum
from math import ceil
from typing import Any

import discord

from bot import metrics
from bot.delivery import errors
from bot.interactions.ages import DOUBTFUL, InteractionAges
from bot.delivery.reply import Reply, defer
from bot.delivery.uploads import Uploads
from bot.screens.screen import Screen
from bot.runtime.rate_limit import RateLimit
from bot.tables.table import Refusal

_RESTARTING = "I am restarting, so that was not done. Your game is saved: try again in a moment."


class Limit(Enum):
    """What one user may ask for: how many, in how many seconds, and in what words."""

    ACTIONS = 10, 1, "actions a second"
    SUGGESTIONS = 10, 1, "suggestions a second"
    GAMES = 10, 60, "new games a minute"
    UPLOADS = 10, 60, "uploads a minute"
    DOWNLOADS = 10, 60, "replays or exports a minute"


class Door:
    def __init__(self, clock: Callable[[], float], uploads: Uploads) -> None:
        self.has_limits = True
        """False where the clock stands still, as in the demo."""
        self._allowances = {limit: RateLimit(*limit.value[:2], clock) for limit in Limit}
        self._inside: set[asyncio.Task[Any]] = set()
        self._closed = False
        self._ages = InteractionAges(clock)
        self._uploads = uploads

    async def admit(self, interaction: discord.Interaction) -> bool:
        """Call it from the task that will handle the interaction, which `close` then waits for."""
        suggests = interaction.type is discord.InteractionType.autocomplete
        try:
            if self._closed:
                raise Refusal(_RESTARTING)
            self.count(Limit.SUGGESTIONS if suggests else Limit.ACTIONS, interaction.user.id)
        except Refusal as refusal:
            metrics.INTERACTIONS.labels("turned_away").inc()
            with suppress(*errors.FAILURES):
                if suggests:
                    await interaction.response.autocomplete([])
                else:
                    await self.reply_to(interaction).privately(Screen(f"🚫 {refusal}"))
            return False
        if task := asyncio.current_task():
            self._inside.add(task)
            task.add_done_callback(self._inside.discard)
        return suggests or await self._can_be_answered(interaction)

    def reply_to(self, interaction: discord.Interaction) -> Reply:
        return Reply(interaction, self._uploads, self._ages.of(interaction))

    async def _can_be_answered(self, interaction: discord.Interaction) -> bool:
        """A resume replays commands that Discord has shown as failed, and that have been typed again since.

        The host's clock may be wrong, so Discord has the last word: it refuses a deferral that is too late.
        """
        age = self._ages.of(interaction)
        if age < DOUBTFUL:
            return True
        try:
            await defer(interaction)
        except errors.FAILURES:
            metrics.INTERACTIONS.labels("too_old").inc()
            return False
        self._ages.note_answered(age)
        return True

    def count(self, limit: Limit, user_id: int) -> None:
        """A refused attempt is not counted, so the wait that it names is true."""
        allowance = self._allowances[limit]
        if self.has_limits and (wait := ceil(allowance.wait(user_id))):
            raise Refusal(
                f"Slow down: the limit is {allowance.most} {limit.value[2]}, so that was not done. "
                f"Try again in {wait} second{'s' * (wait > 1)}."
            )
        allowance.use(user_id)

    async def close(self) -> None:
        self._closed = True
        await asyncio.gather(*self._inside - {asyncio.current_task()}, return_exceptions=True)
