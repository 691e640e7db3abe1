"""A match as JSON, from which it resumes without replaying anything.

The game's content never changes, so it is left out, and whoever stores the match keeps that apart.
"""

import dataclasses
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import BaseModel, ValidationError
from pydantic_core import to_json

from engine.core.contract import AnyGame, PromptId, Seat
from engine.core.match import Chance, Checkpoint, Match, SpentSeed
from engine.core.model import Model, explain

S = TypeVar("S")
E = TypeVar("E")

_SAVED = [field.name for field in dataclasses.fields(Match) if field.name != "game"]


class UnreadableSnapshot(Exception):
    """Its text names the field at fault and none of the saved values."""


class _Checkpoint(Model, Generic[S, E]):
    state: S
    moves: int
    recent: tuple[E, ...]
    fresh: int


class _Snapshot(Model, Generic[S, E]):
    format: Literal[2]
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
    spent_seeds: tuple[SpentSeed, ...] = ()


@cache
def _snapshot_type(game: AnyGame) -> type[_Snapshot[Any, Any]]:
    return _Snapshot[game.state_type, game.event_type]  # type: ignore[name-defined]


def save(match: Match) -> str:
    fields = {name: getattr(match, name) for name in _SAVED}
    if match.checkpoint:
        fields["checkpoint"] = match.checkpoint._asdict()
    return to_json({"format": 2} | fields, context=match.game.content(match.state)).decode()


def load(game: AnyGame, text: str, content: BaseModel) -> Match:
    try:
        snapshot = _snapshot_type(game).model_validate_json(text, context=content)
    except ValidationError as error:
        raise UnreadableSnapshot(explain(error)) from None
    fields = {name: getattr(snapshot, name) for name in _SAVED}
    if saved := snapshot.checkpoint:
        fields["checkpoint"] = Checkpoint(saved.state, saved.moves, saved.recent, saved.fresh)
    return Match(game, **fields)
