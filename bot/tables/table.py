"""A table: a game, the place where it is played, and who plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Any

from pydantic import BaseModel

from bot.rankings.report import Report
from bot.tables.timing import Clock, PauseCause, Timing
from bot.tables.venues import Venue
from engine.core.contract import AnyGame, Orders, Seat, Seating
from engine.core.frozen import cached, replace
from engine.core.match import Match, Move
from engine.core.model import Model


class Refusal(Exception):
    """Its text is shown, privately, to whoever asked."""


class Status(StrEnum):
    OFFERED = "offered"
    """Asked for in a channel that was taken. It waits for a thread, and holds nothing."""
    LOBBY = "lobby"
    PLAYING = "playing"
    OVER = "over"


class Notify(StrEnum):
    """Where someone hears that a game waits for them."""

    DM = "dm"
    CHANNEL = "channel"


class Player(Model):
    """A person, or a computer of some level."""

    name: str
    user_id: int | None = None
    computer: str | None = None
    brings: str | None = None
    """What they keep from game to game and have chosen for this one, in the game's own format."""
    orders: str | None = None
    """Their secret standing orders, in the game's own format."""
    replaces: int | None = None
    """The absent person whose seat this computer took over. The game is still their loss."""
    conceded: bool = False
    """The game counts as their loss, however it ends: they took a hint, say."""
    text_boards: bool = False
    notify: Notify | None = None
    """None leaves it to the table's clock."""
    dms_closed: bool = False
    """It was at this table that the bot found that out, so the channel says so."""
    borrower: "Player | None" = None
    """The friend or the computer that plays the seat for now. Its result is still its owner's."""
    lent_for_them: bool = False
    """Someone else made that loan, so the owner is told of it."""

    @property
    def acting(self) -> "Player":
        """Whoever takes the seat's decisions."""
        return self.borrower or self

    @property
    def people(self) -> set[int]:
        """The seat's owner and its borrower."""
        return {user_id for user_id in (self.user_id, self.acting.user_id) if user_id}

    @property
    def person(self) -> int | None:
        """Whose result the seat's is."""
        return self.user_id or self.replaces

    @classmethod
    def of_level(cls, level: str) -> "Player":
        return cls(name=f"{level.title()} computer", computer=level)


class Closure(Model):
    """Why a table ended before its game's own rules ended it."""

    reason: str
    by: str | None = None
    by_id: int | None = None
    drawn: bool = False
    """Otherwise there is no result."""


class Proposal(StrEnum):
    DRAW = "draw"
    ABORT = "abort"
    PAUSE = "pause"
    LIVE_CLOCK = "live"
    SLOW_CLOCK = "slow"
    NO_CLOCK = "none"


CLOCK_PROPOSALS = {clock: Proposal(clock.value) for clock in Clock}


class Offer(Model):
    """A proposal that waits for the other players."""

    proposal: Proposal
    number: int
    """Its buttons carry this, so that they cannot answer a later offer."""
    agreed: tuple[Seat, ...]
    """The first of them made it."""


@dataclass(frozen=True)
class LobbyState:
    """What matters only until the game starts."""

    quick_start: bool = False
    """It starts as soon as it has a place, with no lobby."""
    master: Player | None = None
    """The person who will take the house's seat."""
    invited: tuple[int | None, ...] = ()
    """In a rematch, the people of last time by seat. None stands for a computer."""
    invited_by_dm: tuple[int, ...] = ()
    rematch_of: int = 0
    """The id of the finished table."""
    offers_thread: bool = True
    """Whether the bot could open a thread where the table was asked for."""
    stays_open: bool = False
    """For days, and not just an hour."""
    joined: tuple[int, ...] = ()
    """Everyone who has joined since it opened. They stay here if they leave, so that they are news once."""
    joined_at: float = 0


@dataclass(frozen=True)
class Teaching:
    guided: bool = False
    """A first game with a coach. It leaves no result."""
    learned: frozenset[str] = frozenset()
    """The lessons that a solo player has been shown, here or in earlier games."""


@dataclass(frozen=True)
class Fixture:
    """A game that the bot started for its players, from a challenge or a tournament."""

    title: str
    """It may hold a user's text."""
    tournament_id: int = 0
    deadline: float | None = None
    """Less the bot's total downtime, so that it moves on as clocks do. `Table.deadline` is the true time."""
    time_taken: Mapping[Seat, float] = field(default_factory=dict)
    """How many seconds the game has waited for each seat."""
    refitted: frozenset[Seat] = frozenset()
    """The seats whose players could not bring what they had chosen."""


@dataclass(frozen=True)
class Bookkeeping:
    """What the bot must remember about a table, and no player sees."""

    opened_by: int = 0
    """The id of the interaction that opened it. Ids rise with time, so its messages have higher ones."""
    rules_version: int = 0
    last_command: int = 0
    """The id of the last slash command that acted here. A button needs none, since it names its prompt."""
    past_masters: tuple[int, ...] = ()
    """The people who have left the house's seat. Nothing else ties them to the game."""
    latecomers: int = 0
    """How many seats were added after the start. They come after the house's."""
    offered_at: Mapping[Seat, int] = field(default_factory=dict)
    """How long the log was when each seat last made an offer."""
    restored_from: float = 0
    """When the backup was taken from which it was last restored."""
    options_hash: str = ""
    content_hash: str | None = None
    """These two name its options and its game's content, as last saved, in the store of contents."""


@dataclass(frozen=True)
class Table:
    game: AnyGame
    options: BaseModel
    venue: Venue
    players: tuple[Player, ...]
    """In seat order once the game has started."""
    status: Status = Status.LOBBY
    id: int = 0
    version: int = 0
    match: Match | None = None
    lobby: LobbyState = field(default_factory=LobbyState)
    timing: Timing = field(default_factory=Timing)
    teaching: Teaching = field(default_factory=Teaching)
    bookkeeping: Bookkeeping = field(default_factory=Bookkeeping)
    unranked: str = ""
    """Why it counts on no board, where that does not follow from its options and seats."""
    edition: str = ""
    """The name that it is ranked under, if its pack was the server's edition when it opened."""
    casual: bool = False
    """Its players chose not to have it ranked."""
    fixture: Fixture | None = None
    closure: Closure | None = None
    offer: Offer | None = None
    report: Report | None = None
    new_moves: tuple[Move, ...] = ()
    """The moves made since it was loaded."""

    def with_lobby(self, **changes: Any) -> "Table":
        return replace(self, lobby=replace(self.lobby, **changes))

    def with_timing(self, **changes: Any) -> "Table":
        return replace(self, timing=replace(self.timing, **changes))

    def with_bookkeeping(self, **changes: Any) -> "Table":
        return replace(self, bookkeeping=replace(self.bookkeeping, **changes))

    def with_player(self, seat: Seat, **changes: Any) -> "Table":
        changed = self.players[seat].model_copy(update=changes)
        return replace(self, players=(*self.players[:seat], changed, *self.players[seat + 1 :]))

    @property
    def guild_id(self) -> int | None:
        return self.venue.guild_id

    @property
    def channel_id(self) -> int:
        return self.venue.channel_id

    @property
    def seating(self) -> Seating:
        return self.game.seating(self.options).of_players

    @property
    def outfitted(self) -> BaseModel:
        """The options. In a lobby, as they will be with what the players bring."""
        brought = [player.brings for player in self.players]
        options: BaseModel = self.options if self.match else self.game.outfit(self.options, brought)
        return options

    @property
    def house_seat(self) -> Seat | None:
        last = len(self.players) - 1 - self.bookkeeping.latecomers
        return last if self.match and self.game.seating(self.options).house else None

    @property
    @cached
    def people(self) -> Mapping[int, str]:
        present = (*self.players, *(player.borrower for player in self.players), self.lobby.master)
        return {player.user_id: player.name for player in present if player and player.user_id is not None}

    @property
    def tournament_id(self) -> int:
        return self.fixture.tournament_id if self.fixture else 0

    @property
    def deadline(self) -> float | None:
        """When its tournament ends it, however the game stands and whether or not it is paused."""
        if self.fixture is None or self.fixture.deadline is None:
            return None
        return self.fixture.deadline + self.timing.downtime

    @property
    def allows_hints(self) -> bool:
        if self.tournament_id:
            return False
        people = sum(bool(player.person) for player in self.players)
        return (
            people == 1
            or not self.game.rated(self.options)
            or (self.game.is_custom(self.options) and not self.edition)
        )

    @property
    def pause_cause(self) -> PauseCause | None:
        pause = self.timing.pause
        return pause.cause if pause and self.status is Status.PLAYING else None

    @property
    def keeps_secrets(self) -> bool:
        return self.match is not None and self.game.keeps_secrets(self.match.state)

    def is_sealed(self, now: float) -> bool:
        """Whether its seed and record are still secret."""
        return self.status is not Status.OVER or now < (self.venue.ends_at or 0)

    def orders_of(self, seat: Seat) -> Orders | None:
        """None in a game that has no standing orders."""
        kind = self.game.orders_type
        return kind.model_validate_json(self.players[seat].orders or "{}") if kind else None

    def own_seat(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def seat_of(self, user_id: int) -> Seat | None:
        """The one that their presses are for: a borrowed seat while it is awaited, or else their own."""
        own = self.own_seat(user_id)
        borrowed = [
            n
            for n, each in enumerate(self.players)
            if each.borrower and user_id in each.people - {each.user_id}
        ]
        if not borrowed:
            return own
        awaited = (seat for seat in borrowed if seat in self.require_match().waiting_on)
        return next(awaited, borrowed[0] if own is None else own)

    def require_own_seat(self, user_id: int) -> Seat:
        """For what a borrower must not do in the lender's name, such as resigning."""
        self.require_seat(user_id)
        if (seat := self.own_seat(user_id)) is None:
            raise Refusal("You have only borrowed a seat, so that is for its owner. `/lend` gives it back.")
        return seat

    def require_seat(self, user_id: int) -> Seat:
        seat = self.seat_of(user_id)
        if seat is None:
            hint = "Press **Join** first." if self.status is Status.LOBBY else "Start your own with `/play`."
            raise Refusal(f"You are not playing at this table. {hint}")
        return seat

    def require_match(self) -> Match:
        if self.match is None:
            raise Refusal("This table is closed." if self.closure else "The game has not started yet.")
        return self.match

    def require_unpaused(self) -> None:
        if self.timing.recess and self.status is Status.PLAYING:
            raise Refusal("This game is paused. `/resume` goes on with it.")

    def require_live_match(self) -> Match:
        if self.status is Status.OVER:
            raise Refusal("This game is over. Start another with `/play`.")
        return self.require_match()
