"""Requests that change who plays a game in progress: loans of a seat, and latecomers."""

from dataclasses import dataclass

from bot.tables import agreements, loans, ranking, turns
from bot.tables.table import Player, Refusal, Table
from engine.core.frozen import replace

LATECOMER = "a latecomer joined it"
"""Why such a game is unranked."""


@dataclass(frozen=True)
class Lend:
    user_id: int
    seat: int
    borrower: Player
    moderates: bool = False

    def apply(self, table: Table, now: float) -> Table:
        loans.require_lendable(table, self.seat)
        if reason := loans.why_not_for(table, self.user_id, self.seat, moderates=self.moderates):
            raise Refusal(reason)
        is_own = table.own_seat(self.user_id) == self.seat
        return loans.lend(table, self.seat, self.borrower, is_own_choice=is_own)


@dataclass(frozen=True)
class EndLoan:
    """Its owner takes the seat back, or its borrower gives it back."""

    user_id: int
    seat: int

    def apply(self, table: Table, now: float) -> Table:
        table.require_live_match()
        player = table.players[self.seat]
        if self.user_id not in player.people:
            raise Refusal("That is for the player whose seat it is, or whoever has borrowed it.")
        if player.borrower is None:
            raise Refusal("That seat is no longer lent.")
        return loans.take_back(table, self.seat)


@dataclass(frozen=True)
class JoinLate:
    player: Player
    sponsor_id: int
    """Whoever agreed to it."""
    may_concede: bool = True
    """Whether the sponsor was told that it would be their loss."""

    def apply(self, table: Table, now: float) -> Table:
        seat = table.require_own_seat(self.sponsor_id)
        agreements.require_right_to_unrank(table, seat)
        if self.player.user_id in table.people:
            raise Refusal("You are already playing at this table. To join, give back any seat that you hold.")
        if joining_concedes(table) and not self.may_concede:
            raise Refusal("The game has moved on since that was agreed, so use `/join` to ask again.")
        table = ranking.concede(table, seat) if joining_concedes(table) else table
        table = replace(table, unranked=table.unranked or LATECOMER)
        if (spare := _spare_seat(table)) is not None:
            return turns.with_seat(table, spare, self.player.model_copy(update={"brings": None}))
        table = turns.act_for(table, seat, table.game.admission(self.player.brings))
        table = replace(table, players=(*table.players, self.player))
        return table.with_bookkeeping(latecomers=table.bookkeeping.latecomers + 1)


def joining_concedes(table: Table) -> bool:
    """Once someone has moved, making a game unranked could be a way out of losing it."""
    seats = {seat for seat, player in enumerate(table.players) if player.person}
    return ranking.is_ranked(table) and not (seats <= table.timing.yet_to_play and not table.timing.misses)


def _spare_seat(table: Table) -> int | None:
    """As in a lobby, a person who joins a full table takes a computer's place."""
    if table.house_seat is None or len(table.players) <= table.seating.most:
        return None
    seats = (seat for seat, player in enumerate(table.players) if not player.person)
    return next((seat for seat in seats if seat != table.house_seat), None)
