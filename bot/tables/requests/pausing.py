"""Requests to pause a game, resume it and change its clock."""

from dataclasses import dataclass

from bot.tables import agreements, clocks, notifying, ranking
from bot.tables.table import CLOCK_PROPOSALS, Proposal, Refusal, Table
from bot.tables.timing import Clock
from engine.core.contract import Seat
from engine.core.frozen import replace


@dataclass(frozen=True)
class PauseGame:
    user_id: int
    in_dm: bool = False

    def apply(self, table: Table, now: float) -> Table:
        seat, moves = require_pausable(table, self.user_id), table.require_match().moves
        if agreements.is_needed(table):
            return _proposed(table, seat, Proposal.PAUSE, now, in_dm=self.in_dm)
        table = table.with_timing(paused_at={**table.timing.paused_at, seat: moves})
        return clocks.begin_recess(table, seat, now)


@dataclass(frozen=True)
class ResumeGame:
    """Where a pause took everyone's agreement, nobody can start the clock on an opponent who is away."""

    user_id: int

    def apply(self, table: Table, now: float) -> Table:
        seat, recess = _require_a_voice(table, self.user_id), table.timing.recess
        if recess is None:
            raise Refusal("This game is not paused.")
        recess = replace(
            recess, back=recess.back | {seat}, until=min(recess.until, now + clocks.RESUME_NOTICE)
        )
        table = table.with_timing(recess=recess)
        return table if agreements.still_away(table) else clocks.end_recess(table, now)


@dataclass(frozen=True)
class ChangeClock:
    user_id: int
    clock: Clock
    in_dm: bool = False

    def apply(self, table: Table, now: float) -> Table:
        seat = require_a_clock(table, self.user_id)
        if self.clock is table.timing.clock:
            raise Refusal("That is already this table's clock.")
        if agreements.is_needed(table):
            return _proposed(table, seat, CLOCK_PROPOSALS[self.clock], now, in_dm=self.in_dm)
        return clocks.change(table, self.clock, seat, now)


def require_pausable(table: Table, user_id: int) -> Seat:
    seat = _require_a_voice(table, user_id)
    if table.venue.ends_at:
        what = "A contest closes at one time" if table.fixture else "A daily run ends with its day"
        raise Refusal(f"{what} for everyone, so it cannot be paused.")
    if table.timing.recess:
        raise Refusal("This game is already paused. `/resume` goes on with it.")
    if table.timing.paused_at.get(seat) == table.require_match().moves:
        raise Refusal("You have already paused this game here. You can do so again after the next move.")
    return seat


def require_a_clock(table: Table, user_id: int) -> Seat:
    seat = _require_a_voice(table, user_id)
    if len(table.people) == 1:
        raise Refusal("You keep nobody waiting, so this game has no clock.")
    if table.tournament_id:
        raise Refusal("A tournament's games all have its clock. You can offer a `/pause`.")
    return seat


def _require_a_voice(table: Table, user_id: int) -> Seat:
    own = table.own_seat(user_id)
    seat = table.require_seat(user_id) if own is None else own
    table.require_live_match()
    has_stakes = ranking.is_ranked(table) or agreements.is_needed(table)
    if has_stakes and (sides := agreements.sides_in_play(table)) and seat not in sides:
        raise Refusal("That is for the players who are still playing their own seats.")
    return seat


def _proposed(table: Table, seat: Seat, proposal: Proposal, now: float, *, in_dm: bool) -> Table:
    after = agreements.propose(table, seat, proposal, now)
    return table if after is table else notifying.note_press(after, seat, now, in_dm=in_dm)
