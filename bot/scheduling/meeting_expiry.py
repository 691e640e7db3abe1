"""Deleting the tokens of who met whom, once no limit needs them, whether or not anyone still plays."""

from collections.abc import Callable
from contextlib import suppress

from bot.rankings import pairs
from bot.runtime.timers import Timers
from bot.store import meetings
from bot.store.database import Database, DatabaseDown
from bot.tables.clocks import DAY


class MeetingExpiry:
    def __init__(self, database: Database, clock: Callable[[], float]) -> None:
        self._database = database
        self._clock = clock
        self._timers = Timers(clock)

    async def run(self) -> None:
        """Now, and then once a day."""
        self._timers.set(0, self._clock() + DAY, self.run)
        with suppress(DatabaseDown):
            await meetings.delete_ended_before(self._database, self._clock() - pairs.KEPT_FOR)

    async def stop(self) -> None:
        await self._timers.stop()
