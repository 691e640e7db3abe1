"""Asking which table a command in a DM means, and carrying the command out once that is known."""

from collections.abc import Callable
from typing import NamedTuple

import discord
from cachetools import TTLCache

from bot.delivery.reply import Reply
from bot.interactions.intents import Handler, Intent
from bot.screens.screen import Screen
from bot.tables.table import Refusal

CHOSEN_TABLE = "table"
"""The key in an interaction's `extras` under which the answer is put."""
_HELD_FOR = 180.0
_MOST_HELD = 500


class WhichTable(Refusal):
    def __init__(self, question: Screen) -> None:
        super().__init__(question.content)
        self.question = question


class _Command(NamedTuple):
    interaction: discord.Interaction
    read: Handler


class HeldCommands:
    """A command's options may be secret, so they wait in memory and not in the menu's refs."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self._held: TTLCache[int, _Command] = TTLCache(_MOST_HELD, _HELD_FOR, clock)

    async def read(self, reply: Reply, read: Handler) -> Intent | None:
        try:
            return await read(reply)
        except WhichTable as asked:
            self._held[reply.interaction.id] = _Command(reply.interaction, read)
            await reply.privately(asked.question)
            return None

    def release(self, command_id: int, reply: Reply, table_id: int) -> Handler | None:
        """The command, now aimed at that table. None if it has expired, or has been carried out already."""
        command = self._held.pop(command_id, None)
        if command is None or command.interaction.user.id != reply.user_id:
            return None
        command.interaction.extras[CHOSEN_TABLE] = reply.interaction.extras[CHOSEN_TABLE] = str(table_id)
        return command.read
