"""What a worker process does with a record. It travels as JSON, which is far quicker to send than objects."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cache
from itertools import groupby
from typing import Any

from engine.core.contract import AnyGame
from engine.core.playback import Moment, Replay, history, play_back, step_of
from engine.core.records import Entry, Record, RecordError, with_moves


def with_log(record: str, log: Sequence[str]) -> str:
    """The whole record, from one that has no moves yet and the entries of its log."""
    whole = with_moves(
        Record.model_validate_json(record), [Entry.model_validate_json(entry) for entry in log]
    )
    return whole.model_dump_json(exclude_none=True)


def try_step(game: type[AnyGame], record: str, step: int) -> Replay | None:
    """None if the record no longer plays out as it did."""
    try:
        return step_of(_rules(game), Record.model_validate_json(record), step)
    except RecordError:
        return None


def chapters(game: type[AnyGame], record: str, name: Callable[[Any], str]) -> dict[int, str]:
    """The first step of each run of positions that `name` calls the same, as far as the record plays."""
    found: dict[int, str] = {}
    with suppress(RecordError):
        played = play_back(_rules(game), Record.model_validate_json(record))
        names = enumerate(name(step.match.view(None)) for step in played)
        for chapter, steps in groupby(names, key=lambda numbered: numbered[1]):
            found[next(steps)[0]] = chapter
    return found


def try_film(
    game: type[AnyGame], record: str, draw: Callable[[Sequence[Moment[Any]]], bytes | None]
) -> bytes | None:
    """None if the record no longer plays out as it did."""
    try:
        moments = history(_rules(game), Record.model_validate_json(record))
    except RecordError:
        return None
    return draw(moments)


@cache
def _rules(game: type[AnyGame]) -> AnyGame:
    """One for each game, because adapters are cached by it."""
    return game()
