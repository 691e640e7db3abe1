"""Which interactions get in. Turning one away reads no table, and changes nothing."""

import asyncio
from contextlib import suppress
from functools import partial
from typing import Any

import discord

from bot import metrics
from bot.delivery import errors
from bot.delivery.reply import Reply, defer
from bot.delivery.uploads import Uploads
from bot.interactions.ages import DOUBTFUL, InteractionAges
from bot.interactions.capacity import Capacity
from bot.interactions.limits import Limit, UserLimits
from bot.screens.screen import Screen
from bot.tables.table import Refusal
from bot.tables.uptime import Uptime

MOST_UNANSWERED = 64
"""These wait for the processor or the database. It is few enough for each to wait about a second."""
MOST_IN_HAND = 1024
"""Most of these wait for Discord. It bounds the memory that they hold."""
BUSY = "I am very busy, so that was not done and nothing has changed. Try again in a moment."
_RESTARTING = "I am restarting, so that was not done. Your game is saved: try again in a moment."


class InteractionGate:
    def __init__(self, limits: UserLimits, ages: InteractionAges, uploads: Uploads, uptime: Uptime) -> None:
        self._limits = limits
        self._ages = ages
        self._uploads = uploads
        self._uptime = uptime
        self._unanswered = Capacity(MOST_UNANSWERED)
        self._in_hand = Capacity(MOST_IN_HAND)
        self._tasks: set[asyncio.Task[Any]] = set()
        self._is_closed = False

    async def admit(self, interaction: discord.Interaction) -> Reply | None:
        """The means to answer a command or click, or None if it has been turned away.

        Call it from the task that will handle the interaction, which holds a place until it ends.
        """
        if refusal := self._why_not(interaction, Limit.ACTIONS):
            await self.refuse(interaction, f"🚫 {refusal}")
            return None
        server, age = self._hold_a_place(interaction), self._ages.of(interaction)
        if age >= DOUBTFUL and not await self._can_still_be_answered(interaction, age):
            return None
        self._uptime.allow_for_a_jump()
        self._unanswered.take(server)
        return Reply(interaction, self._uploads, age, partial(self._unanswered.release, server))

    async def admit_autocomplete(self, interaction: discord.Interaction) -> bool:
        if self._why_not(interaction, Limit.SUGGESTIONS):
            await self.refuse(interaction, "")
            return False
        self._unanswered.take(server := self._hold_a_place(interaction))
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: self._unanswered.release(server))
        return True

    async def refuse(self, interaction: discord.Interaction, text: str) -> None:
        if task := asyncio.current_task():
            task.add_done_callback(lambda _: _let_go_of(interaction))
        with suppress(*errors.FAILURES):
            if interaction.type is discord.InteractionType.autocomplete:
                await interaction.response.autocomplete([])
            else:
                await Reply(interaction, self._uploads, self._ages.of(interaction), lambda: None).privately(
                    Screen(text)
                )

    async def close(self) -> None:
        """Let nobody else in, and wait for those who are."""
        self._is_closed = True
        await asyncio.gather(*self._tasks - {asyncio.current_task()}, return_exceptions=True)

    def _why_not(self, interaction: discord.Interaction, limit: Limit) -> str:
        server = _server_of(interaction)
        if not (self._unanswered.has_room_for(server) and self._in_hand.has_room_for(server)):
            metrics.INTERACTIONS.labels("busy").inc()
            return BUSY
        try:
            if self._is_closed:
                raise Refusal(_RESTARTING)
            self._limits.count(limit, interaction.user.id)
        except Refusal as refusal:
            metrics.INTERACTIONS.labels("turned_away").inc()
            return str(refusal)
        return ""

    def _hold_a_place(self, interaction: discord.Interaction) -> int:
        server, task = _server_of(interaction), asyncio.current_task()
        if task:
            self._in_hand.take(server)
            self._tasks.add(task)
            task.add_done_callback(partial(self._give_up_place, server))
            task.add_done_callback(lambda _: _let_go_of(interaction))
        return server

    def _give_up_place(self, server: int, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        self._in_hand.release(server)

    async def _can_still_be_answered(self, interaction: discord.Interaction, age: float) -> bool:
        """A resume replays commands that Discord has shown as failed, and that have been typed again since.

        The host's clock may be wrong, so Discord has the last word: it refuses a deferral that is too late.
        """
        try:
            await defer(interaction)
        except errors.FAILURES:
            metrics.INTERACTIONS.labels("too_old").inc()
            return False
        self._ages.note_answered(age)
        return True


def _let_go_of(interaction: discord.Interaction) -> None:
    """It and its response refer to each other, so both would stay in memory until a full collection.

    The clicked message goes too, since an interaction may be kept for editing its answer.
    """
    interaction.message = None
    with suppress(AttributeError):  # discord.py makes the response when it is first asked for.
        del interaction._cs_response  # type: ignore[attr-defined]


def _server_of(interaction: discord.Interaction) -> int:
    """Each person's DMs count as a server."""
    return interaction.guild_id or interaction.user.id
