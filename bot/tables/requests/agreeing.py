"""Requests about offers, such as a draw, and about aborts."""

from dataclasses import dataclass

from bot.tables import agreements, notifying, turns
from bot.tables.table import Offer, Proposal, Refusal, Table
from engine.core.frozen import replace


def _standing_offer(table: Table, number: int) -> Offer:
    if table.offer is None or table.offer.number != number:
        raise Refusal("That offer no longer stands.")
    return table.offer


@dataclass(frozen=True)
class Propose:
    user_id: int
    proposal: Proposal
    in_dm: bool
    number: int | None = None
    """The offer that a button accepts."""

    def apply(self, table: Table, now: float) -> Table:
        seat = table.require_own_seat(self.user_id)
        if self.number is not None:
            _standing_offer(table, self.number)
        after = agreements.propose(table, seat, self.proposal, now)
        return table if after is table else notifying.note_press(after, seat, now, in_dm=self.in_dm)


@dataclass(frozen=True)
class Decline:
    """Or withdraw it."""

    user_id: int
    number: int

    def apply(self, table: Table, now: float) -> Table:
        seat = table.require_own_seat(self.user_id)
        offer = _standing_offer(table, self.number)
        if seat not in (*offer.agreed, *agreements.still_to_agree(table)):
            raise Refusal("You are out of this game, so that is for the others to decide.")
        return replace(table, offer=None)


@dataclass(frozen=True)
class AbortAlone:
    user_id: int
    in_dm: bool

    def apply(self, table: Table, now: float) -> Table:
        seat = table.require_own_seat(self.user_id)
        table.require_live_match()
        if not agreements.may_abort_alone(table, seat):
            raise Refusal("The game has moved on since I asked. `/abort` now asks the others to agree.")
        return turns.close(notifying.note_press(table, seat, now, in_dm=self.in_dm), agreements.CALLED_OFF)
