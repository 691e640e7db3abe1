"""What a worker process does with a record. It travels as JSON, which is far quicker to send than objects."""

from collections.abc import Callable, Sequence
from functools import cache
from itertools import groupby
from typing import Any

from engine.core.contract import AnyGame
from engine.core.playback import Moment, Replay, history, is_of_other_rules_and_content, play_back, step_of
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


def chapters(game: type[AnyGame], record: str, name: Callable[[Any], str]) -> dict[int, str] | None:
    """The first step of each run of positions that `name` calls the same.

    None if the record no longer plays out to its end. Its early boards could then be wrong as well.
    """
    rules, played = _rules(game), Record.model_validate_json(record)
    try:
        if is_of_other_rules_and_content(rules, played):
            return None
        names = enumerate(name(step.match.view(None)) for step in play_back(rules, played))
        return {next(steps)[0]: chapter for chapter, steps in groupby(names, key=lambda named: named[1])}
    except RecordError:
        return None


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
