"""Dice that depend on a secret seed and a counter, and on nothing else."""

import hmac
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from typing import Annotated, NamedTuple, TypeVar

from pydantic import Field

T = TypeVar("T")

PUBLIC = "public"
SHUFFLE = "shuffle"
_SPAN = 1 << 64


class Draw(NamedTuple):
    """One number taken from a seed, with all that is needed to check it without the game's rules."""

    stream: str
    counter: Annotated[int, Field(ge=0)]
    """The stream's counter before the draw."""
    sides: Annotated[int, Field(ge=1, le=_SPAN)]
    result: int


class Dice(ABC):
    """Named streams of rolls. Rolling on one stream never shifts another."""

    def __init__(self, counters: Mapping[str, int] | None = None) -> None:
        self.counters = dict(counters or {})
        self.draws: list[Draw] = []
        """What these dice have taken from a seed. Scripted dice have no seed, and so no draws."""

    @abstractmethod
    def roll(self, sides: int = 6, stream: str = PUBLIC) -> int: ...

    def roll_several(self, count: int, sides: int = 6) -> tuple[int, ...]:
        return tuple([self.roll(sides) for _ in range(count)])

    def roll_privately(self, seat: int, sides: int = 6) -> int:
        return self.roll(sides, f"seat:{seat}")

    def shuffled(self, items: Sequence[T], stream: str = SHUFFLE) -> list[T]:
        left = list(items)
        return [left.pop(self.roll(len(left), stream) - 1) for _ in items]

    def _count(self, stream: str) -> int:
        count = self.counters.get(stream, 0)
        self.counters[stream] = count + 1
        return count


class SeededDice(Dice):
    """Each roll comes from the HMAC-SHA256 of its stream's name and counter, with the seed as the key."""

    def __init__(self, seed: str, counters: Mapping[str, int] | None = None) -> None:
        super().__init__(counters)
        self._key = seed.encode()

    def roll(self, sides: int = 6, stream: str = PUBLIC) -> int:
        counter = self.counters.get(stream, 0)
        while True:
            digest = hmac.digest(self._key, f"{stream}:{self._count(stream)}".encode(), "sha256")
            number = int.from_bytes(digest[:8], "big")
            if number < _SPAN - _SPAN % sides:  # The remainder would favour the low faces.
                result = number % sides + 1
                self.draws.append(Draw(stream, counter, sides, result))
                return result


class ScriptError(Exception):
    """The scripted rolls do not fit the game."""


class ScriptedDice(Dice):
    """Gives listed rolls in order, whatever the stream. A shuffle changes nothing."""

    def __init__(self, rolls: Sequence[int], counters: Mapping[str, int] | None = None) -> None:
        super().__init__(counters)
        self._rolls = rolls

    def roll(self, sides: int = 6, stream: str = PUBLIC) -> int:
        index = self._count("script")
        if index >= len(self._rolls):
            raise ScriptError(f"the game needs more than the {len(self._rolls)} scripted rolls")
        roll = self._rolls[index]
        if not 1 <= roll <= sides:
            raise ScriptError(f"scripted roll {index + 1} is {roll}, which a d{sides} cannot show")
        return roll

    def shuffled(self, items: Sequence[T], stream: str = SHUFFLE) -> list[T]:
        return list(items)


class Stream(NamedTuple):
    """One stream of some dice: all the chance that a computer player gets."""

    dice: Dice
    name: str

    def roll(self, sides: int) -> int:
        return self.dice.roll(sides, self.name)

    def pick(self, items: Sequence[T]) -> T:
        return items[self.roll(len(items)) - 1]
