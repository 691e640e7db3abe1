"""Requests that people and computers make in a game in progress."""

from dataclasses import dataclass
from typing import NamedTuple

from pydantic import BaseModel

from bot.tables import agreements, clocks, notifying, ranking, standing_orders, turns
from bot.tables.table import Closure, Notify, Refusal, Table
from bot.tables.timing import PauseCause
from bot.tables.venues import Channel
from engine.core.contract import Orders, PromptId, Seat
from engine.core.frozen import replace


class Shortcut(NamedTuple):
    name: str


Order = BaseModel | Shortcut | list[BaseModel]
"""What one press or command asks for. The model is an action, or else new standing `Orders`."""


class Repeat(Exception):
    """Another process got the same command, as when an old one is still stopping, and answers it."""


@dataclass(frozen=True)
class Play:
    """A player's order, with what it was read against. It is dropped if that has changed since."""

    user_id: int
    order: Order
    prompt: PromptId | None = None
    """The decision that it answers, if it answers one."""
    orders_before: str | None = None
    """The standing orders that new ones were worked out from."""
    lessons: frozenset[str] = frozenset()
    """Those that the board was teaching."""
    command_id: int = 0
    """The slash command that it came from. A dropped click is not refused, but gets the current screen."""
    in_dm: bool = False

    def apply(self, table: Table, now: float) -> Table:
        if self.command_id and self.command_id == table.bookkeeping.last_command:
            raise Repeat
        if self._is_overtaken(table):
            if self.command_id:
                raise Refusal("The game moved on just as you sent that, so it was not done.")
            return table
        if self.command_id:
            table = table.with_bookkeeping(last_command=self.command_id)
        if self.lessons:
            table = replace(
                table, teaching=replace(table.teaching, learned=table.teaching.learned | self.lessons)
            )
        seat = table.require_seat(self.user_id)
        return self._carry_out(notifying.note_press(table, seat, now, in_dm=self.in_dm), seat)

    def _is_overtaken(self, table: Table) -> bool:
        if self.prompt is not None and not turns.is_open(table, self.prompt):
            return True
        seat = table.require_seat(self.user_id)
        return isinstance(self.order, Orders) and table.players[seat].orders != self.orders_before

    def _carry_out(self, table: Table, seat: Seat) -> Table:
        table.require_live_match()
        match self.order:
            case Orders():
                return standing_orders.give_in_person(table, seat, self.order)
            case Shortcut(name):
                return turns.take_shortcut(table, seat, name)
            case list():
                return turns.act_together(table, seat, self.order)
        return turns.act(table, seat, self.order)


@dataclass(frozen=True)
class ComputerMove:
    seat: Seat
    action: BaseModel

    def apply(self, table: Table, now: float) -> Table:
        return turns.act_for(table, self.seat, self.action)


@dataclass(frozen=True)
class Undo:
    """The clock goes back too, or acting and undoing would put off a deadline for ever."""

    user_id: int
    prompt: PromptId | None = None
    """What the board was waiting for, if a button was pressed."""

    def apply(self, table: Table, now: float) -> Table:
        if self.prompt is not None and not turns.is_open(table, self.prompt):
            return table
        match, seat = table.require_live_match(), table.require_seat(self.user_id)
        table.require_unpaused()
        undone, answered = replace(table, match=match.undo(seat)), table.timing.answered
        return undone.with_timing(awaited={**table.timing.awaited, seat: answered}) if answered else undone


@dataclass(frozen=True)
class Resign:
    user_id: int
    in_dm: bool = False
    expects_no_result: bool = False
    """It was asked for before the player's first move, when resigning a rated game only calls it off."""

    def apply(self, table: Table, now: float) -> Table:
        seat = table.require_own_seat(self.user_id)
        table.require_live_match()
        if self.expects_no_result and not agreements.resigning_aborts(table, seat):
            raise Refusal(
                "The game has moved on since I asked, and resigning is now a loss. Nothing was done."
            )
        return agreements.resign(notifying.note_press(table, seat, now, in_dm=self.in_dm), seat)


@dataclass(frozen=True)
class Concede:
    """The price of a hint in a ranked game."""

    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        table.require_live_match()
        return ranking.concede(table, table.require_seat(self.user_id))


@dataclass(frozen=True)
class ChooseTextBoards:
    user_id: int
    wanted: bool

    def apply(self, table: Table, now: float) -> Table:
        table = _with_borrower(table, self.user_id, text_boards=self.wanted)
        seat = table.own_seat(self.user_id)
        if seat is None or table.players[seat].text_boards == self.wanted:
            return table
        return table.with_player(seat, text_boards=self.wanted)


@dataclass(frozen=True)
class ChooseNotifications:
    user_id: int
    where: Notify | None
    dms_closed: bool = False
    """The bot chose the channel for them, and the table is to say why."""

    def apply(self, table: Table, now: float) -> Table:
        changes = {"notify": self.where, "dms_closed": self.dms_closed}
        if (master := table.lobby.master) and master.user_id == self.user_id:
            return table.with_lobby(master=master.model_copy(update=changes))
        table = _with_borrower(table, self.user_id, notify=self.where)
        seat = next(
            (seat for seat, player in enumerate(table.players) if player.person == self.user_id), None
        )
        if seat is None or table.players[seat].notify is self.where:
            return table
        return table.with_player(seat, **changes)


def _with_borrower(table: Table, user_id: int, **changes: object) -> Table:
    """A person's choices hold in the seats that they have borrowed too."""
    for seat, player in enumerate(table.players):
        if (
            (old := player.borrower)
            and old.user_id == user_id
            and (new := old.model_copy(update=changes)) != old
        ):
            table = table.with_player(seat, borrower=new)
    return table


@dataclass(frozen=True)
class AllowStandIns:
    """Anyone who is still there may ask for it, once somebody else has missed a decision."""

    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        table.require_live_match()
        if table.timing.misses.get(table.require_seat(self.user_id)):
            raise Refusal("That is for the others to choose. Take your turn, and your misses are forgotten.")
        return table.with_timing(stand_ins=True)


@dataclass(frozen=True)
class MoveGame:
    """Take a game out of a channel that the bot has lost."""

    user_id: int
    to: Channel

    def apply(self, table: Table, now: float) -> Table:
        table.require_seat(self.user_id)
        if not has_lost_its_channel(table) or table.guild_id != self.to.guild_id:
            raise Refusal(f"That game does not need moving. It is in <#{table.channel_id}>.")
        return replace(clocks.resume(table, now), venue=self.to)


def has_lost_its_channel(table: Table) -> bool:
    return table.pause_cause in (PauseCause.NO_ACCESS, PauseCause.CHANNEL_DELETED)


@dataclass(frozen=True)
class Close:
    """End a table with no result."""

    closure: Closure

    def apply(self, table: Table, now: float) -> Table:
        return turns.close(table, self.closure)
