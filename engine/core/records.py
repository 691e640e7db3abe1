"""A whole game as a file: how it was set up, its dice, and every action."""

import hashlib
import json
from collections.abc import Iterable, Sequence
from functools import cache
from typing import Any, Final, Literal, Self

from pydantic import BaseModel, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import to_json

from engine.core.contract import AnyGame, BaseEvent, Seat
from engine.core.dice import Draw
from engine.core.match import Match, Move
from engine.core.model import Model, explain
from engine.core.pausing import may_pause

FORMAT: Final = 1

Json = dict[str, Any]

HASH_SHOWN = 16
"""How many characters of its seed's hash a board shows."""


class RecordError(Exception):
    """A record that cannot be read or replayed, and why."""


class Entry(Model):
    """A `Move` as plain JSON, which stays readable whatever becomes of the rules."""

    seat: Seat | None
    action: Json | None
    events: list[Json] = Field(default_factory=list)
    draws: tuple[Draw, ...] | None = None
    """None for a move that an earlier release logged without them."""

    @classmethod
    def of(cls, move: Move) -> Self:
        action = None if move.action is None else move.action.model_dump(mode="json")
        return cls(seat=move.seat, action=action, events=dump_events(move.events), draws=tuple(move.draws))


def entry_text(move: Move) -> str:
    """The JSON of `Entry.of(move)`, written without building it."""
    return to_json(move._asdict()).decode()


class Played(Model):
    seat: Seat = Field(ge=0)
    action: Json


class LaterSeed(Model):
    """A game that was restored from a backup takes its dice from a new seed."""

    after_actions: int = Field(ge=0)
    seed: str


class _Format(BaseModel):
    format: int = FORMAT


class Record(Model):
    format: Literal[1] = FORMAT
    game: str
    rules_version: int | None = None
    content_hash: str | None = None
    options: Json = Field(default_factory=dict)
    seats: int | None = None
    seed: str | int | None = None
    seed_hash: str | None = None
    """What the board showed from the start."""
    later_seeds: tuple[LaterSeed, ...] | None = None
    rolls: tuple[int, ...] | None = None
    actions: list[Played]
    actions_hash: str | None = None
    """A checksum, because two different actions can cause the same events."""
    events: list[Json] | None = None
    draws: list[tuple[Draw, ...] | None] | None = None
    """Those of the set-up, and then those of each action, as each `Entry` has them."""

    @model_validator(mode="after")
    def _has_one_source_of_dice(self) -> Self:
        if (self.seed is None) == (self.rolls is None):
            raise ValueError('a record needs either "seed" or "rolls"')
        if self.later_seeds and self.seed is None:
            raise ValueError('"later_seeds" needs a "seed" to follow')
        return self


def read_record(text: str) -> Record:
    """The format is read first, because it says what all the other fields mean."""
    try:
        if (found := _Format.model_validate_json(text).format) > FORMAT:
            raise RecordError(f"it has format {found}, from a newer Gamewarden; upgrade this one")
        return Record.model_validate_json(text)
    except ValidationError as error:
        raise RecordError(explain(error)) from None


def content_hash(match: Match) -> str:
    return hashlib.sha256(match.game.content(match.state).model_dump_json().encode()).hexdigest()


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def actions_hash(actions: Sequence[Played]) -> str:
    listed = [[played.seat, played.action] for played in actions]
    return hashlib.sha256(json.dumps(listed, sort_keys=True).encode()).hexdigest()


def make_record(match: Match, options: BaseModel, seats: int, rules: int) -> Record:
    """All but what the log holds. `rules` is the rules version that the match started under."""
    seeds = (
        [*(spent.seed for spent in match.spent_seeds), match.chance] if isinstance(match.chance, str) else []
    )
    later = [
        LaterSeed(after_actions=spent.actions, seed=seed)
        for spent, seed in zip(match.spent_seeds, seeds[1:], strict=True)
    ]
    latecomers = match.game.latecomers(match.state)
    played = None if latecomers else content_hash(match)  # What they brought has changed it.
    may_pause()
    return Record(
        game=match.game.name,
        rules_version=rules,
        content_hash=played,
        options=options.model_dump(mode="json"),
        seats=seats - latecomers,
        seed=seeds[0] if seeds else None,
        seed_hash=seed_hash(seeds[0]) if seeds else None,
        later_seeds=tuple(later) or None,
        rolls=None if isinstance(match.chance, str) else match.chance,
        actions=[],
    )


def with_moves(record: Record, log: Sequence[Entry]) -> Record:
    actions = [
        Played(seat=entry.seat, action=entry.action)
        for entry in log
        if entry.seat is not None and entry.action is not None
    ]
    events = [event for entry in log for event in entry.events]
    draws = [entry.draws for entry in log]
    has_draws = record.seed is not None and any(each is not None for each in draws)
    return record.model_copy(
        update={
            "actions": actions,
            "actions_hash": actions_hash(actions),
            "events": events,
            "draws": draws if has_draws else None,
        }
    )


def dump_events(events: Iterable[BaseEvent]) -> list[Json]:
    return [event.model_dump(mode="json") for event in events]


@cache
def events_adapter(game: AnyGame) -> TypeAdapter[list[BaseEvent]]:
    """For reading stored events. A game only ever adds to its events, so those of older rules still fit."""
    return TypeAdapter(list[game.event_type])  # type: ignore[name-defined]
