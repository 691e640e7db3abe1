"""Whole games between computer players."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

from pydantic import BaseModel

from engine.core.contract import AnyGame
from engine.core.match import Match, Move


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
