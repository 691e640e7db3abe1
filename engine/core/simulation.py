"""Whole games between computer players."""

from collections.abc import Iterator, Sequence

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
