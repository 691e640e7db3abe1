"""Legal actions, offered in stages where a flat list would be too long."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Generic, TypeAlias, TypeVar, cast

from engine.core.dice import Stream

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


@dataclass(frozen=True)
class Menu(Generic[T_co]):
    """A stage whose choices are worked out only when it is opened. It may turn out empty."""

    name: str
    open: Callable[[], Sequence["T_co | Menu[T_co]"]]


Choice: TypeAlias = T | Menu[T]


def flatten(choices: Sequence[Choice[T]]) -> Iterator[T]:
    for choice in choices:
        if isinstance(choice, Menu):
            yield from flatten(cast("Menu[T]", choice).open())
        else:
            yield choice


def pick_evenly(choices: Sequence[Choice[T]], stream: Stream) -> T | None:
    """One action, picked evenly at each stage among the choices that lead to any."""
    left = list(choices)
    while left:
        choice = left.pop(stream.roll(len(left)) - 1)
        if not isinstance(choice, Menu):
            return choice
        if (action := pick_evenly(choice.open(), stream)) is not None:
            return cast("T", action)
    return None
