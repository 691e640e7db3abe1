"""A match as JSON, from which it resumes without replaying anything.

The game's content comes first, on a line of its own, so that a load can recognise it without parsing it.
Older saves have no such line, and hold the content inside each state.
"""

import json
from functools import cache
from typing import Any, Generic, Literal, TypeVar

from pydantic import ValidationError

from engine.core.contract import AnyGame, PromptId, Seat
from engine.core.match import Chance, Checkpoint, Match, SpentSeed
from engine.core.model import Model, explain
from engine.core.recent import Recent
from engine.core.sharing import text_of

S = TypeVar("S")
E = TypeVar("E")

_OPENING, _BREAK = '{"content":', ",\n"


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
    spent_seeds: tuple[SpentSeed, ...] = ()


@cache
def _snapshot_type(game: AnyGame) -> type[_Snapshot[Any, Any]]:
    return _Snapshot[game.state_type, game.event_type]  # type: ignore[name-defined]


def save(match: Match) -> str:
    fields = {name: value for name, value in vars(match).items() if name != "game"}
    fields["recent"] = match.recent.events
    if checkpoint := match.checkpoint:
        fields["checkpoint"] = checkpoint._asdict() | {"recent": checkpoint.recent.events}
    content = match.game.content(match.state)
    rest = _snapshot_type(match.game)(format=1, **fields).model_dump_json(context=content)
    return f"{_OPENING}{text_of(content)}{_BREAK}{rest[1:]}"


def load(game: AnyGame, text: str) -> Match:
    content, rest = _split(text)
    try:
        snapshot = _snapshot_type(game).model_validate_json(rest, context=content)
    except ValidationError as error:
        raise UnreadableSnapshot(explain(error)) from None
    fields = {name: value for name, value in snapshot if name != "format"}
    fields["recent"] = Recent.of(snapshot.recent)
    if saved := snapshot.checkpoint:
        fields["checkpoint"] = Checkpoint(saved.state, saved.moves, Recent.of(saved.recent), saved.fresh)
    return Match(game, **fields)


def _split(text: str) -> tuple[str | None, str]:
    """The content, and everything else."""
    line, found, rest = text.partition(_BREAK)
    if found and line.startswith(_OPENING):
        return line.removeprefix(_OPENING), "{" + rest
    try:  # Some tool may have laid the JSON out afresh.
        fields = json.loads(text)
        return json.dumps(fields.pop("content")), json.dumps(fields)
    except (ValueError, LookupError, TypeError, AttributeError):
        return None, text
