"""What every autocomplete list is made of."""

from collections.abc import Callable, Coroutine
from typing import Any

import discord
from discord.app_commands import Choice

from bot.screens.matching import fold
from bot.screens.reading_order import line_in_order

MOST_CHOICES = 25

Labels = dict[str, str]
"""By value."""
Completer = Callable[[discord.Interaction, str], Coroutine[Any, Any, list[Choice[str]]]]


def choices_matching(labels: Labels, typed: str) -> list[Choice[str]]:
    """Those that start with the typed text come first."""
    wanted = fold(typed)
    found = [value for value, label in labels.items() if wanted in fold(label)]
    found.sort(key=lambda value: not fold(labels[value]).startswith(wanted))
    return [Choice(name=line_in_order(labels[value]), value=value) for value in found[:MOST_CHOICES]]
