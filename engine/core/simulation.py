"""Whole games: between computer players, or played over again from a record."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, Generic, NamedTuple

from pydantic import BaseModel, ValidationError

from engine.core.contract import AnyGame, BaseEvent, IllegalAction, ViewT
from engine.core.match import Match, Move, action_adapter
from engine.core.records import Record


class Moment(NamedTuple, Generic[ViewT]):
    """A finished game after one of its moves, with nothing secret any more."""

    views: Sequence[ViewT]
    """By seat."""
    events: Sequence[BaseEvent]


def relive(game: AnyGame, record: Record) -> list[Moment[Any]]:
    """Empty if the rules have changed so that the record no longer plays out as it did."""
    seats = record.seats or 1
    try:
        options = game.options_type.model_validate(record.options)
        steps = [Match.start(game, options, seats, record.rolls or str(record.seed))]
        for played in record.actions:
            steps.append(steps[-1][0].act(played.seat, action_adapter(game).validate_python(played.action)))
    except (IllegalAction, ValidationError):
        return []
    if record.events != [event.model_dump(mode="json") for _, move in steps for event in move.events]:
        return []
    return [Moment([match.view(seat) for seat in range(seats)], move.events) for match, move in steps]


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
