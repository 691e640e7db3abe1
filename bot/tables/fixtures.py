"""What a tournament asks of one of its duels: a result, and by a deadline."""

from contextlib import suppress
from dataclasses import dataclass

from bot.tables import clocks, results, turns
from bot.tables.absence import EVERYONE_ABSENT
from bot.tables.table import Closure, Status, Table
from bot.tables.timing import PauseCause
from engine.core.contract import IllegalAction, Resign, Seat, Verdict
from engine.core.frozen import replace

_LEVEL = Closure(reason="its deadline passed, and both players had taken equally long", drawn=True)
_OUT_OF_REACH = Closure(reason="its deadline passed while I could not reach its channel")
_LOST = (PauseCause.CHANNEL_DELETED, PauseCause.NO_ACCESS, PauseCause.SERVER_AWAY, PauseCause.OUTAGE)


def count_time(before: Table | None, table: Table, now: float) -> Table:
    """At each change, the time since the last is charged to whoever was awaited."""
    if before is None or table.fixture is None or table.fixture.deadline is None:
        return table
    return replace(table, fixture=replace(table.fixture, time_taken=time_taken(before, now)))


def time_taken(table: Table, now: float) -> dict[Seat, float]:
    taken = dict(table.fixture.time_taken) if table.fixture else {}
    for seat in clocks.deadlines(table):  # No clock runs in a pause.
        taken[seat] = taken.get(seat, 0) + max(0, now - table.timing.active_at)
    return taken


def slower(table: Table, now: float) -> Seat | None:
    """Whoever has kept the duel waiting longer, by a second or more."""
    taken = time_taken(table, now)
    lead = taken.get(0, 0) - taken.get(1, 0)
    return None if abs(lead) < 1 else int(lead < 0)


def no_shows(table: Table, now: float) -> list[Seat]:
    """Those who have been asked for a move, and have never made one."""
    asked = [seat for seat, seconds in time_taken(table, now).items() if seconds >= 1]
    return sorted(table.timing.yet_to_play.intersection(asked))


def winner(table: Table) -> Seat | None:
    """Of a duel that is over. Someone whose seat passed to the computer has lost, whatever it did there."""
    replaced = [seat for seat, player in enumerate(table.players) if player.replaces]
    if len(replaced) == 1:
        return 1 - replaced[0]
    return next((seat for seat in (0, 1) if results.verdict_of(table, seat) is Verdict.WIN), None)


@dataclass(frozen=True)
class DeadlinePassed:
    def apply(self, table: Table, now: float) -> Table:
        if table.status is not Status.PLAYING:
            return table
        if table.pause_cause in _LOST:
            return turns.close(table, _OUT_OF_REACH)
        absent = no_shows(table, now)
        if len(absent) > 1:
            return turns.close(table, EVERYONE_ABSENT)
        loser = absent[0] if absent else slower(table, now)
        if loser is None:
            return turns.close(table, _LEVEL)
        return Forfeit(loser).apply(table, now).with_timing(misses={loser: clocks.MISSES_TO_FORFEIT})


@dataclass(frozen=True)
class Forfeit:
    seat: Seat

    def apply(self, table: Table, now: float) -> Table:
        if table.status is Status.PLAYING:
            with suppress(IllegalAction):
                return turns.act_for(table.with_timing(recess=None), self.seat, Resign())
        return table
