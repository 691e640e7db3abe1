"""How a game names the feats that it honours, and what proves each."""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from engine.core.ranking import AGAINST_COMPUTER, RATED


class Finish(NamedTuple):
    """How a ranked game ended for one person, as its stored result has it."""

    won: bool
    ending: str
    ladder: str
    grade: str
    feat: str
    scores: Mapping[str, int]

    def beat(self, *levels: str) -> bool:
        return self.won and self.ladder == AGAINST_COMPUTER.key and self.grade in levels

    @property
    def won_a_contest(self) -> bool:
        """Against people, or against a computer that puts up a fight."""
        return (self.won and self.ladder == RATED.key) or self.beat("normal", "hard")


class Achievement(NamedTuple):
    key: str
    """It is stored, so it never changes."""
    emoji: str
    title: str
    text: str
    """What to do, as a sentence."""
    by_result: Callable[[Finish], bool]
    by_state: Callable[[Any, int], bool] | None = None
    """What the final state must show as well, given that and the seat."""
