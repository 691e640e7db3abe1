"""How long ago an interaction was made. Its id holds Discord's time, and the host's clock may differ."""

from collections.abc import Callable

import discord

DOUBTFUL = 2.0
"""From this age on, Discord may already have shown the interaction as failed. It allows three seconds."""
_SETTLED_AFTER = 60.0


class InteractionAges:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._clock_ahead_by = 0.0
        self._last_young_at: float | None = None

    def of(self, interaction: discord.Interaction) -> float:
        now = self._clock()
        age = now - interaction.created_at.timestamp() - self._clock_ahead_by
        if age < 0:  # Nothing arrives before it was made.
            self._clock_ahead_by += age
        if age < DOUBTFUL:
            self._last_young_at = now
        return max(0, age)

    def note_answered(self, age: float) -> None:
        """Discord took an answer at a doubtful age. If none has looked young lately, the clock is ahead."""
        if self._last_young_at is None or abs(self._clock() - self._last_young_at) > _SETTLED_AFTER:
            self._clock_ahead_by += age
