"""Requests for a table that has not started."""

from collections.abc import Mapping
from dataclasses import dataclass

from pydantic import ValidationError

from bot.tables import lobby, rematch
from bot.tables.table import Player, Refusal, Table
from bot.tables.timing import Clock
from engine.core.frozen import replace
from engine.core.match import Match, computers
from engine.core.model import explain


@dataclass(frozen=True)
class Join:
    player: Player

    def apply(self, table: Table, now: float) -> Table:
        return lobby.note_arrival(rematch.settle(lobby.join(table, self.player)), self.player, now)


@dataclass(frozen=True)
class AcceptRematch:
    player: Player
    finished: Table
    in_dm: bool = False

    def apply(self, table: Table, now: float) -> Table:
        return rematch.accept(table, self.finished, self.player, in_dm=self.in_dm)


@dataclass(frozen=True)
class Leave:
    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        return lobby.leave(table, self.user_id)


@dataclass(frozen=True)
class Preside:
    player: Player

    def apply(self, table: Table, now: float) -> Table:
        after = lobby.preside(table, self.player)
        return after if self.player.user_id in table.people else lobby.note_arrival(after, self.player, now)


@dataclass(frozen=True)
class Bring:
    """Choose what to take into this game, of what the player keeps from game to game."""

    user_id: int
    saved: str

    def apply(self, table: Table, now: float) -> Table:
        lobby.require_seated(table, self.user_id)
        players = (
            player.model_copy(update={"brings": self.saved}) if player.user_id == self.user_id else player
            for player in table.players
        )
        return replace(table, players=tuple(players))


@dataclass(frozen=True)
class AddComputer:
    user_id: int
    version: int
    """Of the lobby that was clicked, so that a double click adds one."""

    def apply(self, table: Table, now: float) -> Table:
        if table.version != self.version:
            return table
        lobby.require_seated(table, self.user_id)
        level = next((player.computer for player in table.players if player.computer), lobby.DEFAULT_LEVEL)
        return lobby.join(table, Player.of_level(level))


@dataclass(frozen=True)
class SetComputers:
    user_id: int
    level: str
    """For every computer. With none, they are removed."""

    def apply(self, table: Table, now: float) -> Table:
        lobby.require_seated(table, self.user_id)
        if self.level and self.level not in computers(table.game):
            raise Refusal(f"The computer's levels are {', '.join(computers(table.game))}.")
        kept = (player for player in table.players if self.level or not player.computer)
        return replace(table, players=tuple(Player.of_level(self.level) if p.computer else p for p in kept))


@dataclass(frozen=True)
class RotateSeats:
    user_id: int
    version: int
    """Of the lobby that was clicked, so that a double click swaps once."""

    def apply(self, table: Table, now: float) -> Table:
        if table.version != self.version:
            return table
        lobby.require_seated(table, self.user_id)
        return replace(table, players=table.players[1:] + table.players[:1])


@dataclass(frozen=True)
class SetOptions:
    """A solo game that has just begun is set up again, with the same seed so that nothing is rerolled."""

    user_id: int
    changes: Mapping[str, str]

    def apply(self, table: Table, now: float) -> Table:
        if not lobby.is_master(table, self.user_id):
            table.require_seat(self.user_id)
        if not lobby.is_open_to_options(table):
            raise Refusal("The game has already started.")
        try:
            options = table.game.options_type.model_validate(table.options.model_dump() | dict(self.changes))
        except ValidationError as error:
            raise Refusal(explain(error)) from None
        if not table.game.is_custom(options):
            table = replace(table, edition="")
        if table.match is None:
            return replace(table, options=options)
        match, opening = Match.start(table.game, options, 1, table.match.chance)
        return replace(table, options=options, match=match, new_moves=(opening,))


@dataclass(frozen=True)
class SetClock:
    user_id: int
    clock: Clock

    def apply(self, table: Table, now: float) -> Table:
        lobby.require_seated(table, self.user_id)
        return table.with_timing(clock=self.clock)


@dataclass(frozen=True)
class SetStandIns:
    user_id: int
    allowed: bool

    def apply(self, table: Table, now: float) -> Table:
        lobby.require_seated(table, self.user_id)
        return table.with_timing(stand_ins=self.allowed)


@dataclass(frozen=True)
class KeepOpen:
    user_id: int
    for_days: bool

    def apply(self, table: Table, now: float) -> Table:
        lobby.require_seated(table, self.user_id)
        return table.with_lobby(stays_open=self.for_days)


@dataclass(frozen=True)
class MoveToThread:
    user_id: int
    from_channel_id: int
    thread_id: int

    def apply(self, table: Table, now: float) -> Table:
        self.check(table, self.user_id, self.from_channel_id)
        return lobby.move_to(table, self.user_id, self.thread_id)

    @staticmethod
    def check(table: Table, user_id: int, from_channel_id: int) -> None:
        """Also for before the thread is made."""
        if table.channel_id != from_channel_id:
            raise Refusal(f"That table has already moved to <#{table.channel_id}>.")
        lobby.require_movable(table, user_id)


@dataclass(frozen=True)
class Start:
    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        return lobby.start(table, self.user_id)
