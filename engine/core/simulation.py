"""Whole games: between computer players, or played over again from a record."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from pydantic import BaseModel

from engine.core.contract import AnyGame, BaseEvent, ViewT
from engine.core.match import Match, Move
from engine.core.records import Record, RecordError, play_back


class Moment(NamedTuple, Generic[ViewT]):
    """A finished game after one of its moves, with nothing secret any more."""

    views: Sequence[ViewT]
    """By seat."""
    events: Sequence[BaseEvent]


def relive(game: AnyGame, record: Record) -> list[Moment[Any]]:
    """Empty if the rules have changed so that the record no longer plays out as it did."""
    try:
        return [
            Moment([step.match.view(seat) for seat in range(step.seats)], step.events)
            for step in play_back(game, record)
        ]
    except RecordError:
        return []


def play_out(
    game: AnyGame, options: BaseModel, levels: Sequence[str], seed: str
) -> Iterator[tuple[Match, Move]]:
    """Every move of one game, each with the match that it led to. `levels` has one entry per seat."""
    match, move = Match.start(game, options, len(levels), seed)
    yield match, move
    while waiting := match.waiting_on:
        seat = min(waiting)
        match, move = match.act(seat, match.think(seat, levels[seat]))
        yield match, move


def count_clicks(steps: Sequence[tuple[Match, Move]]) -> int:
    """The clicks that a solo game takes, if a shortcut is pressed wherever it would do just what was done."""
    game = steps[0][0].game
    views = [match.view(0) for match, _ in steps]

    def covered(shortcut: Callable[[Any, Any], BaseModel | None], start: int) -> int:
        now = start
        while now + 1 < len(steps) and (action := shortcut(views[start], views[now])) is not None:
            if action != steps[now + 1][1].action:
                return 0
            now += 1
        return now - start

    clicks = position = 0
    while position + 1 < len(steps):
        position += max([1, *(covered(shortcut, position) for shortcut in game.shortcuts.values())])
        clicks += 1
    return clicks
