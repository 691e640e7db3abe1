"""A whole game as a file: how it was set up, its dice, and every action."""

import hashlib
import json
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, ValidationError, model_validator

from engine.core.contract import AnyGame, BaseEvent, IllegalAction, Seat
from engine.core.dice import ScriptError
from engine.core.match import Match, Move, action_adapter
from engine.core.model import Model, explain

Json = dict[str, Any]


class RecordError(Exception):
    """A record that cannot be replayed, and why."""


class Entry(Model):
    """A `Move` as plain JSON, which stays readable whatever becomes of the rules."""

    seat: Seat | None
    action: Json | None
    events: list[Json] = Field(default_factory=list)

    @classmethod
    def of(cls, move: Move) -> Self:
        action = None if move.action is None else move.action.model_dump(mode="json")
        return cls(seat=move.seat, action=action, events=_dump(move.events))


class Played(Model):
    seat: Seat = Field(ge=0)
    action: Json


class LaterSeed(Model):
    """A game that was restored from a backup takes its dice from a new seed."""

    after_actions: int = Field(ge=0)
    seed: str


class Record(Model):
    format: Literal[1] = 1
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

    @model_validator(mode="after")
    def _has_one_source_of_dice(self) -> Self:
        if (self.seed is None) == (self.rolls is None):
            raise ValueError('a record needs either "seed" or "rolls"')
        return self


class Replay(NamedTuple):
    match: Match
    seats: int
    events: list[BaseEvent]


def content_hash(match: Match) -> str:
    return hashlib.sha256(match.game.content(match.state).model_dump_json().encode()).hexdigest()


def seed_hash(seed: str) -> str:
    return hashlib.sha256(seed.encode()).hexdigest()


def _actions_hash(actions: Sequence[Played]) -> str:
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
    return Record(
        game=match.game.name,
        rules_version=rules,
        content_hash=content_hash(match),
        options=options.model_dump(mode="json"),
        seats=seats,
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
    return record.model_copy(
        update={"actions": actions, "actions_hash": _actions_hash(actions), "events": events}
    )


class Outdated(RecordError):
    """The record was made under other rules or content, and no longer plays out the same."""


def play_back(game: AnyGame, record: Record) -> Iterator[Replay]:
    """The game after its set-up and after each action, with the events of that step alone.

    Raises `RecordError` at the first step that is illegal, or does not cause the recorded events.
    """
    match, move, seats = _start(game, record)
    current = record.rules_version in (None, game.rules_version)
    current &= record.content_hash in (None, content_hash(match))
    failure = RecordError if current else Outdated
    new_seeds = {later.after_actions: later.seed for later in record.later_seeds or ()}
    told = 0
    for number in range(len(record.actions) + 1):
        if record.events is not None:
            for event in _dump(move.events):
                told += 1
                if [event] != record.events[told - 1 : told]:
                    raise failure(f"event {told} is not what these actions and dice produce")
        yield Replay(match, seats, list(move.events))
        if number in new_seeds:
            match = match.with_new_seed(new_seeds[number])
        if number < len(record.actions):
            try:
                match, move = _act(match, record.actions[number], seats)
            except (IllegalAction, ScriptError) as error:
                raise failure(f"action {number + 1}: {error}") from None
    if record.events is not None and told < len(record.events):
        raise failure(f"event {told + 1} is not what these actions and dice produce")


def replay(game: AnyGame, record: Record) -> Replay:
    """Play the whole record again, and check all that it states."""
    if record.seed_hash is not None and record.seed_hash != seed_hash(str(record.seed)):
        raise RecordError("the seed does not match its hash")
    events: list[BaseEvent] = []
    for step in play_back(game, record):
        events += step.events
    if record.events is not None and record.actions_hash not in (None, _actions_hash(record.actions)):
        raise RecordError("the actions do not match their checksum")
    return step._replace(events=events)


def step_of(game: AnyGame, record: Record, step: int) -> Replay:
    """The game after that many actions, with the events of the last one alone."""
    return next(islice(play_back(game, record), step, None))


def _act(match: Match, played: Played, seats: int) -> tuple[Match, Move]:
    if played.seat >= seats:
        raise IllegalAction(f"there is no seat {played.seat}")
    try:
        return match.act(played.seat, action_adapter(match.game).validate_python(played.action))
    except ValidationError as error:
        raise IllegalAction(explain(error)) from None


def _start(game: AnyGame, record: Record) -> tuple[Match, Move, int]:
    try:
        options = game.options_type.model_validate(record.options)
        seats = game.seating(options).fewest if record.seats is None else record.seats
        chance = str(record.seed) if record.rolls is None else record.rolls
        return *Match.start(game, options, seats, chance), seats
    except ValidationError as error:
        raise RecordError(f"options.{explain(error)}") from None
    except (IllegalAction, ScriptError) as error:
        raise RecordError(str(error)) from None


def _dump(events: Iterable[BaseEvent]) -> list[Json]:
    return [event.model_dump(mode="json") for event in events]
