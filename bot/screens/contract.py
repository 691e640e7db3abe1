"""What a game's screens are given, and what they must provide."""

from abc import ABC, abstractmethod
from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass
from types import MappingProxyType
from typing import Any, Generic, NamedTuple, TypeVar
from urllib.parse import urlencode

from pydantic import BaseModel

from bot.screens.refs import Ref, Verb, pack
from bot.screens.rulebook import Topic
from bot.screens.screen import Form, Picture, Screen
from bot.screens.text import plain
from bot.tables import clocks, ranking
from bot.tables.table import Refusal, Status, Table
from engine.core.contract import Orders, PromptId, Seat
from engine.core.frozen import cached, replace
from engine.core.playback import Moment

ViewT = TypeVar("ViewT")
EventT = TypeVar("EventT")
OptionsT = TypeVar("OptionsT")
ActionT = TypeVar("ActionT", bound=BaseModel)

UNKNOWN_CONTROL = "I no longer know that control. `/board` shows the current ones."


@dataclass(frozen=True)
class Scene(Generic[ViewT, EventT]):
    """A table as one seat may see it, or as the channel may when `seat` is None."""

    table_id: int
    seat: Seat | None
    view: ViewT
    events: Sequence[EventT]
    names: Sequence[str]
    """The players by seat, already safe to put in Markdown."""
    waiting_on: Mapping[Seat, PromptId]
    over: bool
    fresh: int = 0
    """How many of the public events came from the last press."""
    computers: frozenset[Seat] = frozenset()
    menu: str = ""
    """The stage of a choice that the controls show. It is not stored, so any change closes it."""
    can_undo: bool = False
    """Whether a seat that is awaited can take back its last action."""
    deadline: float | None = None
    """When silence will answer the open prompt, in seconds since the Unix epoch."""
    orders: Orders | None = None
    """The seat's own standing orders."""
    hints: bool = False
    hint_concedes: bool = False
    """Whether a hint would make the game a loss for someone who is awaited."""
    keeps_secrets: bool = False
    """It has ended with something still unrevealed, so it has no rematch and no record to download."""
    words_only: bool = False
    """The seat's player has chosen text boards, so a sheet must say all that its picture would."""
    whole: bool = False
    """The sheet is read far from the board, so it needs the board's picture, news and controls too."""
    unseen: int = 0
    """How many of the public events have come since just before the seat's last press."""
    drawn: bool = False
    """Whether the players agreed to a draw, of which the game's own state knows nothing."""
    guided: bool = False
    custom: bool = False
    """Whether the content is from a pack."""
    timed_out: frozenset[Seat] = frozenset()
    """The seats whose resignation was the clock's doing."""
    moves: int = 0
    """How many the game has had, for a control that answers no prompt and must still work only once."""

    def ref(self, verb: Verb, argument: str = "") -> Ref:
        return Ref(verb, self.table_id, argument=argument)

    def act(self, action: BaseModel) -> Ref:
        return self._prompted(Verb.ACT, pack(action))

    def option(self, name: str, value: str) -> Ref:
        return self.ref(Verb.SET_OPTIONS, urlencode({name: value}))

    def shortcut(self, name: str) -> Ref:
        return self._prompted(Verb.SHORTCUT, name)

    def ask(self, form: str) -> Ref:
        return self._prompted(Verb.ASK, form)

    def open(self, menu: str) -> Ref:
        return self._prompted(Verb.MENU, menu)

    def order(self, argument: str, *, once: bool = False) -> Ref:
        """With `once` it also answers the open prompt, which a double click must not do twice."""
        if once:
            return self._prompted(Verb.ORDERS, argument)
        return Ref(Verb.ORDERS, self.table_id, argument=argument, on_sheet=True)

    def undo(self) -> Ref:
        return self._prompted(Verb.UNDO, "")

    def _prompted(self, verb: Verb, argument: str) -> Ref:
        """On the board, it answers the prompt of the one seat that is up."""
        seat = min(self.waiting_on) if self.seat is None else self.seat
        return Ref(verb, self.table_id, self.waiting_on[seat], argument, on_sheet=self.seat is not None)


def scene_of(table: Table, seat: Seat | None, menu: str = "", *, whole: bool = False) -> Scene[Any, Any]:
    match, public = table.require_match(), _public_scene(table)
    if seat is None:
        return replace(public, view=match.view(None), menu=menu, whole=whole)
    press, is_all_public = table.timing.presses.get(seat), len(public.events) == len(match.recent)
    return replace(
        public,
        seat=seat,
        view=match.view(seat),
        events=public.events if is_all_public else match.events_for(seat),
        menu=menu,
        deadline=clocks.deadlines(table).get(seat),
        orders=table.orders_of(seat),
        words_only=table.players[seat].acting.text_boards,
        whole=whole,
        unseen=press.events if press else 0,
    )


@cached
def _public_scene(table: Table) -> Scene[Any, Any]:
    """It has no view, which can hold much that is worth keeping only while one screen is built."""
    match, over = table.require_match(), table.status is Status.OVER
    players = [player if over else player.acting for player in table.players]
    return Scene(
        table_id=table.id,
        seat=None,
        view=None,
        events=match.events_for(None),
        names=[plain(player.name) for player in players],
        waiting_on={} if over else match.waiting_on,
        over=over,
        fresh=match.fresh,
        computers=frozenset(seat for seat, player in enumerate(players) if player.computer),
        can_undo=match.checkpoint is not None and match.last_seat in match.waiting_on,
        deadline=min(clocks.deadlines(table).values(), default=None),
        hints=table.allows_hints,
        hint_concedes=any(ranking.at_stake(table, awaited) for awaited in table.timing.awaited),
        keeps_secrets=over and table.keeps_secrets,
        drawn=table.closure is not None and table.closure.drawn,
        guided=table.teaching.guided,
        custom=table.game.is_custom(table.options),
        timed_out=clocks.timed_out(table),
        moves=match.moves,
    )


class Setting(NamedTuple):
    """One value that the lobby offers for an option."""

    value: str
    label: str
    description: str


class Briefing(NamedTuple):
    title: str
    text: str
    seats: Sequence[str]
    """What each seat plays, for the number of players asked about."""
    settings: Mapping[str, Sequence[Setting]]
    picture: Picture | None = None
    buttons: Sequence[tuple[str, str]] = ()
    """The game's own buttons: a label, and the argument of a `Verb.FEATURE` ref."""


class Starter(NamedTuple):
    """A game that one press opens from `/help`, with a newcomer in mind."""

    label: str
    options: Mapping[str, Any] = {}
    opponent: str | None = None
    guided: bool = False
    """A lesson: it is unranked, and its hints are free."""


class Duel(NamedTuple):
    """A set-up for two people, which challenges and tournaments offer. It is even if the game rates it."""

    key: str
    """Stored with them, so it never changes."""
    label: str
    options: Mapping[str, Any]


class Caution(NamedTuple):
    question: str
    label: str
    """The button that goes ahead."""


class About(ABC, Generic[OptionsT]):
    """A game before it starts: its name, its rules, its lobby and its packs."""

    title: str
    short_title = ""
    """For leaderboards, if the title is long."""
    pitch: str
    """One line for `/help`."""
    notice = ""
    """What the game's licence requires `/help` to say."""
    starters: Sequence[Starter] = ()
    other_starters: Sequence[tuple[str, Ref]] = ()
    """Further buttons for `/help`, each a label and the ref of a feature that starts something."""
    if_unplayable = ""
    """What `/pack add` says of a pack that `can_play` turns down."""
    packs_change_topics = False
    """Whether `/rules` has to look for the pack in use, and ask `topics_with`."""
    server_options: Mapping[str, Sequence[Setting]] = MappingProxyType({})
    """The options whose default a server may choose, each with the game's own default first.

    The server's choice applies unless `/play` is given the option, under the same name.
    """

    @abstractmethod
    def topics(self) -> Sequence[Topic]:
        """The rules for `/rules`. The first topic is the one-screen introduction."""

    def duels(self) -> Sequence[Duel]:
        """The first is the default, and must be even: it also breaks ties in the others."""
        return ()

    def entries(self) -> Sequence[Topic]:
        """A catalogue that `/rules` finds by name, and does not list among the topics."""
        return ()

    def topics_with(self, options: OptionsT) -> Sequence[Topic]:
        """The same topics, with the numbers of a pack."""
        return self.topics()

    def briefing(self, options: OptionsT, seats: int) -> Briefing:
        return Briefing(self.title, self.pitch, seats=["Player"] * seats, settings={})

    def preview(self, pack: Any) -> Picture | None:
        """A picture of a pack that has just been added. Its drawing must pickle."""
        return None

    def can_play(self, contents: str) -> bool:
        """Whether `/play` should offer a pack, by its stored summary, such as "2 frames, 1 NPC class".

        Autocomplete has no time to read the files.
        """
        return True


class Boards(ABC, Generic[ViewT, EventT]):
    """A game in progress, as the channel and each seat may see it."""

    can_play_by_dm = False
    """Whether a sheet with `Scene.whole` has all that the board has."""

    @abstractmethod
    def board(self, scene: Scene[ViewT, EventT]) -> Screen:
        """Its embed must be a new one, because the table adds to it."""

    @abstractmethod
    def page(self, scene: Scene[ViewT, EventT], name: str) -> Screen:
        """A private page with more than the board has room for. Every game has "full"."""

    def text_board(self, scene: Scene[ViewT, EventT]) -> Screen:
        """The board with all its controls, and words for all that its picture shows."""
        return replace(self.board(scene), picture=None)

    def look(self, scene: Scene[ViewT, EventT], typed: str) -> Screen:
        """For `/look`: a hex, a unit or a card in words. With nothing typed, the seat's surroundings."""
        return replace(self.text_board(scene), rows=())

    def sights(self, scene: Scene[ViewT, EventT]) -> Mapping[str, str]:
        """What `/look` suggests: labels, by the text that `look` is then given."""
        return {}

    @abstractmethod
    def sheet(self, scene: Scene[ViewT, EventT]) -> Screen: ...

    @abstractmethod
    def narrate(self, scene: Scene[ViewT, EventT]) -> list[str]:
        """The scene's events, as lines."""

    def has_secrets(self, view: ViewT) -> bool:
        """Whether the view's seat has any, in which case its sheet is sent by DM."""
        return False

    def wanted(self, scene: Scene[ViewT, EventT], seat: Seat) -> str:
        """What the game is waiting for from a seat, in words that the channel may read."""
        return "it is your turn."

    def catch_up(self, scene: Scene[ViewT, EventT]) -> list[str]:
        """A short account of the seat's `unseen` events, in words that the channel may read."""
        return []

    def warm_up(self) -> None:
        """Called before the bot connects, to draw slow parts that an opening board may not have."""
        return


class Controls(ABC, Generic[ViewT, ActionT, EventT]):
    """Making sense of what a player presses and types. The defaults suit a game with no forms."""

    @abstractmethod
    def possible(self, scene: Scene[ViewT, EventT]) -> str:
        """A sentence on what the seat can do now, to follow a refusal."""

    def caution(self, scene: Scene[ViewT, EventT], action: ActionT) -> Caution | None:
        """What to ask before an action that throws the game away."""
        return None

    def revise(self, scene: Scene[ViewT, EventT], argument: str, text: str) -> Orders:
        """The seat's standing orders after a click, or after a form that was filled in with `text`."""
        raise Refusal(UNKNOWN_CONTROL)

    def describe_orders(self, scene: Scene[ViewT, EventT]) -> str:
        return ""

    def form(self, scene: Scene[ViewT, EventT], name: str) -> Form:
        raise Refusal(UNKNOWN_CONTROL)

    def answer(self, scene: Scene[ViewT, EventT], name: str, text: str) -> ActionT:
        """The action that a filled-in form asks for. Raises `Refusal` if it cannot be read."""
        raise Refusal(UNKNOWN_CONTROL)


class Teacher(Generic[ViewT, ActionT, EventT]):
    """Helping a player to learn."""

    def coach(self, scene: Scene[ViewT, EventT]) -> str:
        """In a guided game, what to notice and press now."""
        return ""

    def lessons(self, scene: Scene[ViewT, EventT]) -> Mapping[str, str]:
        """A line for each mechanic on the board now, by a lasting key. A player is shown each line once."""
        return {}

    def next_lesson(self, scene: Scene[ViewT, EventT], learned: Container[str]) -> dict[str, str]:
        """The first that is new, if any is. The rest wait until their mechanic next comes up."""
        return dict([(key, line) for key, line in self.lessons(scene).items() if key not in learned][:1])

    def hint(self, scene: Scene[ViewT, EventT], action: ActionT) -> str:
        """The best computer player's action, as advice."""
        raise Refusal("This game has no hints.")


class Review(Generic[ViewT, EventT]):
    """A finished game, looked back on."""

    def ending(self, scene: Scene[ViewT, EventT], unsealed: Sequence[ViewT]) -> Screen | None:
        """A message for when the game is over, given every seat's view. None if the board says it all."""
        return None

    def chapter(self, view: ViewT) -> str:
        """Where in the game a position is, such as "Turn 3", for the list that Step through jumps by."""
        return ""

    def film(self, history: Sequence[Moment[ViewT]]) -> bytes | None:
        """The whole game as an animated GIF. It is drawn in another process."""
        return None


class GameScreens(NamedTuple):
    about: About[Any]
    boards: Boards[Any, Any]
    controls: Controls[Any, Any, Any]
    teacher: Teacher[Any, Any, Any] = Teacher()
    review: Review[Any, Any] = Review()
