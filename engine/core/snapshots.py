"""A match as JSON, from which it resumes without replaying anything."""

from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import ValidationError

from engine.core.contract import AnyGame, PromptId, Seat
from engine.core.match import Chance, Checkpoint, Match
from engine.core.model import Model, explain

S = TypeVar("S")
E = TypeVar("E")


class UnreadableSnapshot(Exception):
    """Its text names the field at fault and none of the saved values."""


class _Checkpoint(Model, Generic[S, E]):
    state: S
    moves: int
    recent: tuple[E, ...]
    fresh: int


class _Snapshot(Model, Generic[S, E]):
    format: Literal[1]
    state: S
    chance: Chance
    counters: dict[str, int]
    moves: int
    recent: tuple[E, ...]
    fresh: int
    last_seat: Seat | None
    checkpoint: _Checkpoint[S, E] | None
    undone: bool
    withdrawn: dict[PromptId, int]


@cache
def _snapshot_type(game: AnyGame) -> type[_Snapshot[Any, Any]]:
    return _Snapshot[game.state_type, game.event_type]  # type: ignore[name-defined]


def save(match: Match) -> str:
    fields = {name: value for name, value in vars(match).items() if name != "game"}
    fields["checkpoint"] = match.checkpoint and vars(match.checkpoint)
    return _snapshot_type(match.game)(format=1, **fields).model_dump_json()


def load(game: AnyGame, text: str) -> Match:
    try:
        snapshot = _snapshot_type(game).model_validate_json(text)
    except ValidationError as error:
        raise UnreadableSnapshot(explain(error)) from None
    fields = {name: value for name, value in snapshot if name != "format"}
    fields["checkpoint"] = snapshot.checkpoint and Checkpoint(**dict(snapshot.checkpoint))
    return Match(game, **fields)
