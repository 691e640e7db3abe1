"""A table: a game, the place where it is played, and who plays."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum

from pydantic import BaseModel

from bot.rankings.report import Report
from engine.core.contract import AnyGame, Orders, PromptId, Seat, Seating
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


class Clock(StrEnum):
    LIVE = "live"
    SLOW = "slow"
    NONE = "none"


DEFAULT_CLOCK = Clock.SLOW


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

    @property
    def person(self) -> int | None:
        """Whose result the seat's is."""
        return self.user_id or self.replaces

    @classmethod
    def of_level(cls, level: str) -> "Player":
        return cls(name=f"{level.title()} computer", computer=level)


class Awaited(Model):
    prompt: PromptId
    since: float
    patience: float | None = None
    """Seconds until silence is taken as the answer, whatever the clock."""


class Closure(Model):
    """Why a table ended without a result."""

    reason: str
    by: str | None = None
    by_id: int | None = None


class PauseCause(StrEnum):
    """Why the players cannot be shown the board."""

    OUTAGE = "outage"
    SERVER_AWAY = "server away"
    """The server is unavailable, or the bot has been removed from it."""
    NO_ACCESS = "no access"
    CHANNEL_DELETED = "channel deleted"


class Pause(Model):
    cause: PauseCause
    since: float


class Daily(Model):
    """The day whose challenge a table is. Its seed is everyone's, so its record is sealed until then."""

    date: str
    ends_at: float


@dataclass(frozen=True)
class Table:
    game: AnyGame
    options: BaseModel
    guild_id: int | None
    channel_id: int
    players: tuple[Player, ...]
    """In seat order once the game has started."""
    status: Status = Status.LOBBY
    id: int = 0
    version: int = 0
    quick_start: bool = False
    """It starts as soon as it has a place, with no lobby."""
    rules_version: int = 0
    match: Match | None = None
    awaited: Mapping[Seat, Awaited] = field(default_factory=dict)
    answered: Awaited | None = None
    """The wait that the last press ended, which an undo brings back."""
    closure: Closure | None = None
    learned: frozenset[str] = frozenset()
    """The lessons that a solo player has been shown, here or in earlier games."""
    master: Player | None = None
    """In a lobby, the person who will take the house's seat."""
    past_masters: tuple[int, ...] = ()
    """The people who have left the house's seat. Nothing else ties them to the game."""
    menu: str = ""
    """The stage of a choice that the controls show. Any move closes it."""
    clock: Clock = DEFAULT_CLOCK
    stand_ins: bool = False
    """Whether the computer takes over from someone who would forfeit on time."""
    misses: Mapping[Seat, int] = field(default_factory=dict)
    """How many decisions in a row each seat has let its time run out on."""
    yet_to_play: frozenset[Seat] = frozenset()
    """The seats that have not made a move of their own, and so have not shown that they are there."""
    pause: Pause | None = None
    active_at: float = 0
    downtime: float = 0
    """The bot's total downtime that this table's times already allow for."""
    invited: tuple[int | None, ...] = ()
    """In a rematch, the people of last time by seat. None stands for a computer."""
    guided: bool = False
    """A first game with a coach. It leaves no result."""
    daily: Daily | None = None
    """It is then private: it has no channel, and its board is shown to its player alone."""
    unranked: str = ""
    """Why it counts on no board, where that does not follow from its options and seats."""
    last_command: int = 0
    """The id of the last slash command that acted here. A button needs none, since it names its prompt."""
    opened_by: int = 0
    """The id of the interaction that opened it. Ids rise with time, so its messages have higher ones."""
    restored_from: float = 0
    """When the backup was taken from which it was last restored."""
    report: Report | None = None
    new_moves: tuple[Move, ...] = ()
    """The moves made since it was loaded."""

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
        return len(self.players) - 1 if self.match and self.game.seating(self.options).house else None

    @property
    def people(self) -> dict[int, str]:
        present = (*self.players, self.master)
        return {player.user_id: player.name for player in present if player and player.user_id is not None}

    @property
    def allows_hints(self) -> bool:
        people = sum(bool(player.person) for player in self.players)
        return people == 1 or not self.game.rated(self.options) or self.game.is_custom(self.options)

    @property
    def has_lost_its_channel(self) -> bool:
        lost = (PauseCause.NO_ACCESS, PauseCause.CHANNEL_DELETED)
        return self.status is Status.PLAYING and self.pause is not None and self.pause.cause in lost

    def is_sealed(self, now: float) -> bool:
        """Whether its seed and record are still secret."""
        return self.status is not Status.OVER or (self.daily is not None and now < self.daily.ends_at)

    def orders_of(self, seat: Seat) -> Orders | None:
        """None in a game that has no standing orders."""
        kind = self.game.orders_type
        return kind.model_validate_json(self.players[seat].orders or "{}") if kind else None

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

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

    def require_live_match(self) -> Match:
        if self.status is Status.OVER:
            raise Refusal("This game is over. Start another with `/play`.")
        return self.require_match()


def channel_claim(channel_id: int) -> str:
    return f"channel:{channel_id}"
