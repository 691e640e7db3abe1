"""The one interface between a game's rules and everything else."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from enum import StrEnum
from types import MappingProxyType
from typing import Any, Generic, Literal, NamedTuple, Self, TypeVar

from pydantic import BaseModel, Field

from engine.core.achievements import Achievement
from engine.core.choices import Choice
from engine.core.dice import Dice, Stream
from engine.core.model import Model
from engine.core.ranking import Ladder, Lineup, Placing, Unranked

Seat = int
PromptId = str
"""Names one decision of one seat. It is public, and never comes up twice for that seat."""


class IllegalAction(Exception):
    """A refused action. Its text is for the acting player alone, so it may cite their secrets."""


class BaseEvent(Model):
    """A fact, told to everyone or to the one seat in `audience`."""

    audience: Seat | None = None


class Resign(Model):
    """Every game accepts this from a seat that is still playing, at any time. It is never in `choices`."""

    type: Literal["resign"] = "resign"


RESIGNED = "resigned"
"""The `ending` that a solo game gives to a run that was given up. Such a run earns no contest's trophy."""


class Verdict(StrEnum):
    WIN = "win"
    LOSS = "loss"
    DRAW = "draw"


class Standing(Model):
    """How a game ended for one seat. `scores` holds whatever else the game ranks by."""

    side: int
    verdict: Verdict
    scores: dict[str, int] = Field(default_factory=dict)


class Outcome(Model):
    ending: str
    standings: tuple[Standing, ...]
    ranked: bool = True


class Seating(NamedTuple):
    """How many may play, and whether their seats are drawn by lot."""

    fewest: int
    most: int
    drawn: bool = False
    house: bool = False
    """The last of the seats is the opposition, which the computer plays unless a game master takes it."""

    @property
    def of_players(self) -> "Seating":
        """Without the house's seat."""
        return Seating(self.fewest - self.house, self.most - self.house, self.drawn)

    def admits(self, players: int) -> bool:
        return self.fewest <= players <= self.most

    def __str__(self) -> str:
        if self.fewest == self.most:
            return "1 player" if self.most == 1 else f"{self.most} players"
        return f"{self.fewest} to {self.most} players"


class Orders(Model, ABC):
    """What a player has told the game to do for them. Every field has a default, which does nothing."""

    @abstractmethod
    def follow(self, view: Any) -> tuple[BaseModel | None, Self]:
        """The awaited seat's action, or None to ask the player, and the orders as they then stand."""

    @abstractmethod
    def lapsed(self) -> Self:
        """Only the personal settings, which outlast the game itself."""

    def unattended(self, view: Any) -> tuple[Self, str]:
        """The orders once their player's time has run out, and what they will do, to follow the word "I"."""
        return self, "carried on with your order"

    def leaves_to_computer(self, view: Any) -> bool:
        """Whether the computer takes the awaited seat's decision, when `follow` has no action."""
        return False

    def left_to_computer(self) -> Self:
        """The orders of an absent game master, who keeps the seat."""
        return self

    def think_ahead(self, view: Any) -> Self:
        """The orders with what is proposed to the awaited seat."""
        return self


OptionsT = TypeVar("OptionsT", bound=BaseModel)
StateT = TypeVar("StateT", bound=BaseModel)
ActionT = TypeVar("ActionT", bound=BaseModel)
EventT = TypeVar("EventT", bound=BaseEvent)
ViewT = TypeVar("ViewT")


class Step(NamedTuple, Generic[StateT, EventT]):
    state: StateT
    events: Sequence[EventT]
    revealed: bool = False
    """The step showed something that was hidden, so it cannot be undone."""


class Game(ABC, Generic[OptionsT, StateT, ActionT, EventT, ViewT]):
    name: str
    rules_version: int
    """Raised by any change that makes an old record replay differently."""
    options_type: type[OptionsT]
    state_type: type[StateT]
    content_type: type[BaseModel]
    action_type: Any
    event_type: Any
    """This and `action_type` are discriminated unions, which have no static type."""
    computers: Mapping[str, Callable[[ViewT, Stream], ActionT]]
    """The game's own computer players, weakest first. Every game also gets `random`."""
    slow_computers: frozenset[str] = frozenset()
    """Those that think for long enough to hold up other tables. Their views must pickle."""
    orders_type: type[Orders] | None = None
    plans: Mapping[str, Callable[[ViewT, Stream], ActionT]] = MappingProxyType({})
    """Scripted players to measure the computers against. Only `simulate` offers them."""
    shortcuts: Mapping[str, Callable[[ViewT, ViewT], ActionT | None]] = MappingProxyType({})
    """One click for several ordinary actions. Given the view when it was pressed and the view now, a
    shortcut returns its next action, or None to stop. It always stops."""
    ladders: Sequence[Ladder] = ()
    """Its leaderboards, the main one first. One with the key `DAILY` gives it a daily challenge."""
    supplements: Mapping[str, str] = MappingProxyType({})
    """The titles of the built-in books that a server may turn off, by their lasting names."""
    is_for_groups = False
    """Whether a latecomer may join a game in progress, and a player may lend their seat."""

    recent_events = 48
    """How many events of each audience a match keeps for its screens."""

    @abstractmethod
    def variants(self) -> Sequence[OptionsT]:
        """Options that between them reach all of the built-in content."""

    @abstractmethod
    def seating(self, options: OptionsT) -> Seating: ...

    @abstractmethod
    def start(self, options: OptionsT, seats: int, dice: Dice) -> Step[StateT, EventT]: ...

    @abstractmethod
    def apply(self, state: StateT, seat: Seat, action: ActionT, dice: Dice) -> Step[StateT, EventT]:
        """Leave `state` untouched and return the next one, or raise `IllegalAction`."""

    @abstractmethod
    def waiting_on(self, state: StateT) -> Mapping[Seat, PromptId]: ...

    @abstractmethod
    def view(self, state: StateT, seat: Seat | None) -> ViewT:
        """What a seat may know. `None` is the channel."""

    @abstractmethod
    def choices(self, view: ViewT) -> Sequence[Choice[ActionT]]: ...

    @abstractmethod
    def outcome(self, state: StateT) -> Outcome | None: ...

    @abstractmethod
    def content(self, state: StateT) -> BaseModel:
        """The scenario or cards that the state has carried since the start, in a `Shared` field.

        Only a latecomer changes it, by adding what they bring.
        """

    def outfit(self, options: OptionsT, brought: Sequence[str | None]) -> OptionsT:
        """The options with what each player brings from earlier games, by seat."""
        return options

    def supplements_in(self, brought: str) -> Mapping[str, str]:
        """For each supplement that what a player brings draws on, the name of one thing from it."""
        return {}

    def is_custom(self, options: OptionsT) -> bool:
        """Whether it uses content that a user brought, which is ranked only as a server's edition."""
        return False

    def rated(self, options: OptionsT) -> bool:
        """Whether it is a contest when people play it against each other. A contest has no hints."""
        return False

    def placing(self, options: OptionsT, lineup: Lineup) -> Placing | Unranked:
        """Which of `ladders` a game counts on. Of custom content, it is asked only about an edition."""
        return Unranked("this game has no leaderboard")

    def daily(self, luck: Stream) -> OptionsT:
        """The options of a day's challenge, which must be for one player."""
        return self.options_type()

    def keeps_secrets(self, state: StateT) -> bool:
        """Whether the options of this finished game hold something prepared that it never revealed."""
        return False

    def standing_if_drawn(self, state: StateT, seat: Seat) -> Standing:
        """For a draw by agreement. It is a loss for a seat that is already out of the game."""
        return Standing(side=0, verdict=Verdict.DRAW)

    def fallback_in_words(self, view: ViewT) -> str:
        """What `fallback` does, to follow the word "I". It is told to that seat alone."""
        return "made a safe move for you"

    def handover(self, view: ViewT, *, to_person: bool) -> ActionT | None:
        """What a seat submits when a person takes it from the computer, or leaves it to the computer."""
        return None

    def master(self, state: StateT) -> Seat | None:
        """The seat of the game master, if a person is one."""
        return None

    def admission(self, brought: str | None) -> ActionT:
        """What a seat submits to add a seat for a latecomer, after all the others."""
        raise IllegalAction("Nobody can join this game once it has begun.")

    def latecomers(self, state: StateT) -> int:
        """How many seats have been added since the start."""
        return 0

    def shared_with(self, view: ViewT) -> Sequence[Seat]:
        """The seats that the open decision concerns, if any of them may take it for the awaited seat."""
        return ()

    def patience(self, view: ViewT) -> float | None:
        """Seconds until silence answers the seat's prompt with `fallback`, on any clock and at no cost."""
        return None

    def fallback(self, view: ViewT) -> ActionT | None:
        """A safe action for an awaited seat whose time has run out."""
        return None

    achievements: Sequence[Achievement] = ()
    """The feats that a ranked game can earn."""


AnyGame = Game[Any, Any, Any, Any, Any]
