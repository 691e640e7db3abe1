"""One game in progress: its state, its dice, what just happened, and what can be undone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from typing import Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from engine.core.choices import pick_evenly
from engine.core.contract import AnyGame, BaseEvent, IllegalAction, Outcome, PromptId, Resign, Seat
from engine.core.dice import Dice, Draw, ScriptedDice, SeededDice, Stream
from engine.core.frozen import cached, replace

RANDOM = "random"
KEPT_WITHDRAWN = 32
"""An undo goes back one press, so the game has left older prompts behind for good."""

Chance = str | tuple[int, ...]
"""A secret seed, or a list of scripted rolls."""


class Move(NamedTuple):
    """One entry of the log. The first has no seat or action: it holds the events of setting up."""

    seat: Seat | None
    action: BaseModel | None
    events: Sequence[BaseEvent]
    draws: Sequence[Draw]


class SpentSeed(NamedTuple):
    """A seed that was replaced in mid-game, and how many actions had been taken by then."""

    seed: str
    actions: int


class Checkpoint(NamedTuple):
    state: Any
    moves: int
    recent: tuple[BaseEvent, ...]
    fresh: int


@dataclass(frozen=True)
class Match:
    game: AnyGame
    state: Any
    chance: Chance
    counters: Mapping[str, int]
    moves: int = 1
    """The length of the log."""
    recent: tuple[BaseEvent, ...] = ()
    """The latest events, for its screens."""
    fresh: int = 0
    """How many public events the last press produced."""
    last_seat: Seat | None = None
    checkpoint: Checkpoint | None = None
    undone: bool = False
    """Whether the last thing that `last_seat` did was to undo."""
    withdrawn: Mapping[PromptId, int] = field(default_factory=dict)
    """How often an undo took each prompt away. It comes back under a new id, so old buttons stay stale."""
    spent_seeds: tuple[SpentSeed, ...] = ()

    @classmethod
    def start(cls, game: AnyGame, options: BaseModel, seats: int, chance: Chance) -> tuple["Match", Move]:
        seating = game.seating(options)
        if not seating.admits(seats):
            raise IllegalAction(f"This game takes {seating}, not {seats}.")
        dice = _dice(chance, {})
        step = game.start(options, seats, dice)
        match = cls(
            game,
            step.state,
            chance,
            dice.counters,
            recent=keep_latest((), step.events, game.recent_events),
            fresh=_public(step.events),
        )
        return match, Move(None, None, step.events, dice.draws)

    def act(self, seat: Seat, action: BaseModel, *, same_press: bool = False) -> tuple["Match", Move]:
        """With `same_press` it joins the action before it, and the two are shown and undone as one."""
        dice = _dice(self.chance, self.counters)
        step = self.game.apply(self.state, seat, action, dice)
        if step.revealed or dice.counters != self.counters or isinstance(action, Resign):
            checkpoint = None
        elif same_press:
            checkpoint = self.checkpoint
        else:
            checkpoint = Checkpoint(self.state, self.moves, self.recent, self.fresh)
        match = Match(
            game=self.game,
            state=step.state,
            chance=self.chance,
            counters=dice.counters,
            moves=self.moves + 1,
            recent=keep_latest(self.recent, step.events, self.game.recent_events),
            fresh=self.fresh * same_press + _public(step.events),
            last_seat=seat,
            checkpoint=checkpoint,
            withdrawn=self.withdrawn,
            spent_seeds=self.spent_seeds,
        )
        return match, Move(seat, action, step.events, dice.draws)

    def undo(self, seat: Seat) -> "Match":
        """Take back an action that rolled nothing and revealed nothing, if nobody has acted since."""
        if self.outcome:
            raise IllegalAction("The game is over.")
        if self.undone or self.last_seat is None:
            raise IllegalAction("There is nothing to take back.")
        if self.last_seat != seat:  # Before the next check, which would show that someone rolled in private.
            raise IllegalAction("Someone else acted last, so there is nothing of yours to take back.")
        if self.checkpoint is None:
            raise IllegalAction(
                "Your last action rolled dice or revealed something, or was taken for you "
                "or as game master, so it stands."
            )
        earlier = self.game.waiting_on(self.checkpoint.state)
        opened = set(self.game.waiting_on(self.state).values()) - set(earlier.values())
        counts = [(prompt, count) for prompt, count in self.withdrawn.items() if prompt not in opened]
        counts += [(prompt, self.withdrawn.get(prompt, 0) + 1) for prompt in sorted(opened)]
        withdrawn = dict(counts[-KEPT_WITHDRAWN:])
        return replace(self, **self.checkpoint._asdict(), checkpoint=None, undone=True, withdrawn=withdrawn)

    def with_new_seed(self, seed: str) -> "Match":
        """For when the old one may be known. Nothing from before can be undone."""
        spent = SpentSeed(str(self.chance), self.moves - 1)
        return replace(self, chance=seed, checkpoint=None, spent_seeds=(*self.spent_seeds, spent))

    def think(self, seat: Seat, level: str) -> BaseModel:
        """A computer's action, from the seat's view and a stream of this decision's own."""
        return (computers(self.game).get(level) or self.game.plans[level])(self.view(seat), self.stream(seat))

    def stream(self, seat: Seat) -> Stream:
        prompt = self.game.waiting_on(self.state)[seat]
        return Stream(SeededDice(str(self.chance)), f"computer:{seat}:{prompt}")

    def view(self, seat: Seat | None) -> Any:
        return self.game.view(self.state, seat)

    def events_for(self, seat: Seat | None) -> list[BaseEvent]:
        return [event for event in self.recent if event.audience in (None, seat)]

    @property
    @cached
    def waiting_on(self) -> Mapping[Seat, PromptId]:
        prompts = self.game.waiting_on(self.state)
        return {seat: f"{p}~{self.withdrawn[p]}" if p in self.withdrawn else p for seat, p in prompts.items()}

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


def think_apart(game: type[AnyGame], level: str, view: Any, stream: Stream) -> BaseModel:
    """`Match.think` for another process, which is sent no more than the seat may know."""
    action: BaseModel = game.computers[level](view, stream)
    return action


@cache
def action_adapter(game: AnyGame) -> TypeAdapter[BaseModel]:
    return TypeAdapter(game.action_type)


def keep_latest(earlier: Sequence[BaseEvent], new: Sequence[BaseEvent], most: int) -> tuple[BaseEvent, ...]:
    """Each audience is trimmed apart, or the length of the public tail would count the private events."""
    events = [*earlier, *new]
    audiences = [event.audience for event in events]
    for audience in {event.audience for event in new}:
        for _ in range(audiences.count(audience) - most):
            oldest = audiences.index(audience)
            del events[oldest], audiences[oldest]
    return tuple(events)


def _dice(chance: Chance, counters: Mapping[str, int]) -> Dice:
    return SeededDice(chance, counters) if isinstance(chance, str) else ScriptedDice(chance, counters)


def _public(events: Sequence[BaseEvent]) -> int:
    return [event.audience for event in events].count(None)
