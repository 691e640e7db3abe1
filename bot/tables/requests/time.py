"""Requests that the scheduler makes."""

from dataclasses import dataclass

from bot.tables import absence, clocks, turns
from bot.tables.table import Closure, Status, Table
from bot.tables.timing import PauseCause
from engine.core.frozen import replace

CHANNEL_DELETED = Closure(reason="its channel was deleted")


@dataclass(frozen=True)
class TimeRanOut:
    def apply(self, table: Table, now: float) -> Table:
        if clocks.needs_winding(table, now):
            return replace(table)  # Saving it sets its times afresh.
        return absence.run_out(table, now)


@dataclass(frozen=True)
class NoteChannel:
    """What has been found out about a table's channel. With no trouble there, its clock runs."""

    channel_id: int
    trouble: PauseCause | None

    def apply(self, table: Table, now: float) -> Table:
        if (
            table.channel_id != self.channel_id
            or table.status is Status.OVER
            or table.pause_cause is self.trouble
        ):
            return table
        if self.trouble is None:
            return clocks.resume(table, now)
        if clocks.can_pause(
            table
        ):  # A game waits, so that deleting its channel neither loses nor escapes it.
            return clocks.pause(table, self.trouble, now)
        return turns.close(table, CHANNEL_DELETED) if self.trouble is PauseCause.CHANNEL_DELETED else table
