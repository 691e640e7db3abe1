"""What earlier and other games mean for a table that has yet to start: the limits on farming."""

from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import combinations

from bot.store.results import ResultStore
from bot.store.tables import TableRow, TableStore
from bot.tables import ranking
from bot.tables.clocks import DAY
from bot.tables.saving import UnreadableTable
from bot.tables.table import Status, Table
from engine.core.ranking import Measure, Placing

MOST_MEETINGS = {"24 hours": (3, DAY), "30 days": (15, 30 * DAY)}
"""How many rated games any two people may have together, in each game."""
_ONE_AT_A_TIME = (Measure.AVERAGE, Measure.WIN_RATE)
"""Over the last few runs, a bad one could be left open while good ones were finished."""


class Admission:
    def __init__(self, store: TableStore, read: Callable[[TableRow], Table]) -> None:
        self._store = store
        self._results = ResultStore(store.database)
        self._read = read

    async def judge(self, table: Table, now: float) -> Table:
        placing = ranking.natural_placing(table)
        reason = ""
        if isinstance(placing, Placing) and placing.ladder.measure is Measure.RATING:
            reason = await self._too_many_meetings(table, placing, now)
        elif isinstance(placing, Placing) and placing.ladder.measure in _ONE_AT_A_TIME:
            others = [other for other, _ in await self._ranked_elsewhere(table) if not other.daily]
            reason = f"your ranked run at table {others[0].id} is still open" if others else ""
        mastered = table.house_seat is not None and table.players[table.house_seat].user_id
        return replace(table, unranked=ranking.MASTERED if mastered else reason)

    async def _too_many_meetings(self, table: Table, placing: Placing, now: float) -> str:
        """Games in progress count too, or they could all be started at once."""
        longest = max(span for _, span in MOST_MEETINGS.values())
        met = await self._results.meetings(
            table.guild_id or 0, table.game.name, placing.ladder.key, list(table.people), now - longest
        )
        for other, counts_on in await self._ranked_elsewhere(table):
            shared = sorted(table.people.keys() & {player.person for player in other.players})
            met += [(*pair, now) for pair in combinations(shared, 2) if counts_on.ladder == placing.ladder]
        for words, (most, span) in MOST_MEETINGS.items():
            pairs = Counter((one, other) for one, other, at in met if at > now - span)
            if max(pairs.values(), default=0) >= most:
                return f"the same two people have had {most} rated games in {words}"
        return ""

    async def _ranked_elsewhere(self, table: Table) -> list[tuple[Table, Placing]]:
        """Its people's other games of this kind in this server."""
        rows = {row.id: row for user_id in table.people for row in await self._store.live_with(user_id)}
        found = []
        for row in rows.values():
            if (row.guild_id, row.game, row.status) == (table.guild_id, table.game.name, Status.PLAYING):
                with suppress(UnreadableTable):
                    other = self._read(row)
                    if other.id != table.id and isinstance(placing := ranking.placing(other), Placing):
                        found.append((other, placing))
        return found
