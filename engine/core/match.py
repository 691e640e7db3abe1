"""One game in progress: its state, its dice, what just happened, and what can be undone."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from engine.core.choices import pick_evenly
from engine.core.contract import AnyGame, BaseEvent, IllegalAction, Outcome, PromptId, Resign, Seat
from engine.core.dice import Dice, ScriptedDice, SeededDice, Stream

RANDOM = "random"
RECENT_EVENTS = 32

Chance = str | tuple[int, ...]
"""A secret seed, or a list of scripted rolls."""


class Move(NamedTuple):
    """One entry of the log. The first has no seat or action: it holds the events of setting up."""

    seat: Seat | None
    action: BaseModel | None
    events: Sequence[BaseEvent]


@dataclass(frozen=True)
class Checkpoint:
    seat: Seat
    state: Any
    recent: tuple[BaseEvent, ...]


@dataclass(frozen=True)
class Match:
    game: AnyGame
    state: Any
    chance: Chance
    counters: Mapping[str, int]
    moves: int = 1
    """The length of the log."""
    recent: tuple[BaseEvent, ...] = ()
    checkpoint: Checkpoint | None = None
    undone_by: Seat | None = None

    @classmethod
    def start(cls, game: AnyGame, options: BaseModel, seats: int, chance: Chance) -> tuple["Match", Move]:
        seating = game.seating(options)
        if not seating.fewest <= seats <= seating.most:
            raise IllegalAction(f"This game takes {seating}, not {seats}.")
        dice = _dice(chance, {})
        step = game.start(options, seats, dice)
        match = cls(game, step.state, chance, dice.counters, recent=_latest(step.events))
        return match, Move(None, None, step.events)

    def act(self, seat: Seat, action: BaseModel) -> tuple["Match", Move]:
        dice = _dice(self.chance, self.counters)
        step = self.game.apply(self.state, seat, action, dice)
        final = step.revealed or dice.counters != self.counters or isinstance(action, Resign)
        checkpoint = None if final else Checkpoint(seat, self.state, self.recent)
        recent = _latest((*self.recent, *step.events))
        match = Match(self.game, step.state, self.chance, dice.counters, self.moves + 1, recent, checkpoint)
        return match, Move(seat, action, step.events)

    def undo(self, seat: Seat) -> "Match":
        """Take back an action that rolled nothing and revealed nothing, if nobody has acted since."""
        if self.outcome:
            raise IllegalAction("The game is over.")
        if self.undone_by is not None or self.moves == 1:
            raise IllegalAction("There is nothing to take back.")
        if self.checkpoint is None:
            raise IllegalAction("The last action rolled dice or revealed something, so it stands.")
        if self.checkpoint.seat != seat:
            raise IllegalAction("Someone else acted last, so your action stands.")
        state, recent = self.checkpoint.state, self.checkpoint.recent
        return replace(
            self, state=state, recent=recent, moves=self.moves - 1, checkpoint=None, undone_by=seat
        )

    def think(self, seat: Seat, level: str) -> BaseModel:
        """A computer's action, from the seat's view and a stream of this decision's own."""
        stream = Stream(SeededDice(str(self.chance)), f"computer:{seat}:{self.waiting_on[seat]}")
        return computers(self.game)[level](self.view(seat), stream)

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def events_for(self, seat: Seat | None) -> list[BaseEvent]:
        return [event for event in self.recent if event.audience in (None, seat)]

    @property
    def waiting_on(self) -> Mapping[Seat, PromptId]:
        return self.game.waiting_on(self.state)

    @property
    def outcome(self) -> Outcome | None:
        return self.game.outcome(self.state)


@cache
def computers(game: AnyGame) -> Mapping[str, Callable[[Any, Stream], BaseModel]]:
    """Every computer player of a game, weakest first."""

    def play_randomly(view: Any, stream: Stream) -> BaseModel:
        action = pick_evenly(game.choices(view), stream)
        assert isinstance(action, BaseModel), "a game must offer a choice to a seat that it waits on"
        return action

    return {RANDOM: play_randomly, **game.computers}


@cache
def action_adapter(game: AnyGame) -> TypeAdapter[BaseModel]:
    return TypeAdapter(game.action_type)


def _dice(chance: Chance, counters: Mapping[str, int]) -> Dice:
    return SeededDice(chance, counters) if isinstance(chance, str) else ScriptedDice(chance, counters)


def _latest(events: Sequence[BaseEvent]) -> tuple[BaseEvent, ...]:
    """Each audience is trimmed apart, or the length of the public tail would count the private events."""
    kept = []
    counts: Counter[Seat | None] = Counter()
    for event in reversed(events):
        counts[event.audience] += 1
        if counts[event.audience] <= RECENT_EVENTS:
            kept.append(event)
    return tuple(kept[::-1])
