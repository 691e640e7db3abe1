"""What earlier and other games mean for a table that has yet to start: the limits on farming."""

from collections import Counter
from contextlib import suppress

from bot.rankings import pairs
from bot.store import guilds, meetings
from bot.store.database import Database
from bot.store.standings import Board
from bot.tables import ranking, rematch
from bot.tables.clocks import DAY
from bot.tables.saving import UnreadableTable
from bot.tables.table import Status, Table
from bot.tables.tables import Tables
from engine.core.frozen import replace
from engine.core.ranking import Measure, Placing, base_of

MOST_MEETINGS = {"24 hours": (3, DAY), "30 days": (15, pairs.KEPT_FOR)}
"""How many rated games any two people may have together, in each game."""
_ONE_AT_A_TIME = (Measure.AVERAGE, Measure.WIN_RATE)
"""Over the last few runs, a bad one could be left open while good ones were finished."""


class RepeatLimits:
    def __init__(self, database: Database, tables: Tables) -> None:
        self._database = database
        self._tables = tables

    async def judge(self, table: Table, now: float) -> Table:
        placing = ranking.natural_placing(table)
        reason = ""
        if isinstance(placing, Placing) and placing.ladder.measure is Measure.RATING:
            board = Board(table.guild_id or 0, table.game.name, placing.ladder.key)
            reason = await self._too_many_meetings(table, board, now)
            if table.id and table.match and not reason:
                await self._note_meetings(table, board)
        elif isinstance(placing, Placing) and placing.ladder.measure in _ONE_AT_A_TIME:
            others = [other for other, _ in await self._ranked_elsewhere(table) if not other.venue.is_private]
            reason = f"your ranked run at table {others[0].id} is still open" if others else ""
        mastered = table.house_seat is not None and table.players[table.house_seat].user_id
        return replace(table, unranked=ranking.MASTERED if mastered else reason)

    async def _too_many_meetings(self, table: Table, board: Board, now: float) -> str:
        """Games in progress count too, or they could all be started at once."""
        # A server has no secret until its first meeting is stored, and any will do until then.
        secret = (await guilds.get(self._database, board.guild_id)).secret or ""
        # A rematch starts when its last player joins, so its lobby has to say this beforehand.
        awaited = [] if table.match else rematch.missing(table)
        tokens = pairs.tokens(secret, board, [*table.people, *awaited])
        running = {
            other.id: pairs.tokens(secret, board, (player.person or 0 for player in other.players))
            for other, counts_on in await self._ranked_elsewhere(table)
            if base_of(counts_on.ladder.key) == base_of(board.ladder)
        }
        met = {(token, table_id): now for table_id, theirs in running.items() for token in theirs & tokens}
        for token, table_id, ended_at in await meetings.find(self._database, tokens):
            if (at := now if table_id in running else ended_at) is not None:
                met[token, table_id] = at
        for words, (most, span) in MOST_MEETINGS.items():
            times = Counter(token for (token, _), at in met.items() if at > now - span)
            if max(times.values(), default=0) >= most:
                return f"the same two people have had {most} rated games in {words}"
        return ""

    async def _note_meetings(self, table: Table, board: Board) -> None:
        """The result notes them too, but it cannot name someone who deletes their data in mid-game."""
        async with self._database.transaction() as connection:
            await meetings.clear(connection, table.id)  # An earlier start may have failed to commit.
            await pairs.note(self._database, connection, board, table.id, table.people)

    async def _ranked_elsewhere(self, table: Table) -> list[tuple[Table, Placing]]:
        """Its people's other games of this kind in this server."""
        rows = {row.id: row for user_id in table.people for row in await self._tables.live_with(user_id)}
        found = []
        for row in rows.values():
            if (row.guild_id, row.game, row.status) == (table.guild_id, table.game.name, Status.PLAYING):
                with suppress(UnreadableTable):
                    other = await self._tables.read(row)
                    if other.id != table.id and isinstance(placing := ranking.placing(other), Placing):
                        found.append((other, placing))
        return found
