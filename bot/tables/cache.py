"""The tables that were parsed or saved most recently.

The row is read every time, and a table here is used only if it came from the very same one. So the shelf
saves parsing, and can never be out of date, whatever another process does.
"""

from collections.abc import Mapping
from dataclasses import replace

from cachetools import LRUCache

from bot.store.tables import TableRow
from bot.tables.saving import from_row
from bot.tables.table import Table
from engine.core.contract import AnyGame

_MOST_TABLES = 256
_MOST_CHARACTERS = 3_000_000


class Shelf:
    def __init__(self, games: Mapping[str, AnyGame]) -> None:
        self._games = games
        self._recent: LRUCache[int, tuple[TableRow, Table]] = LRUCache(_MOST_CHARACTERS, _size)

    def read(self, row: TableRow) -> Table:
        known = self._recent.get(row.id)
        if known and _contents(known[0]) == _contents(row):
            return known[1]
        return self.keep(row, from_row(row, self._games))

    def keep(self, row: TableRow, table: Table) -> Table:
        table = replace(table, new_moves=()) if table.new_moves else table
        self._recent[row.id] = row, table
        return table


def _contents(row: TableRow) -> tuple[object, ...]:
    return (
        row.version,
        row.game,
        row.status,
        row.guild_id,
        row.channel_id,
        row.report,
        row.setup,
        row.snapshot,
    )


def _size(entry: tuple[TableRow, Table]) -> int:
    characters = len(entry[0].setup) + len(entry[0].snapshot or "")
    return min(max(characters, _MOST_CHARACTERS // _MOST_TABLES), _MOST_CHARACTERS)
