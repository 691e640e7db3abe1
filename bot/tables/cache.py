"""The tables and contents that were parsed or saved most recently.

A table here is used for a row only if it came from the very same one. So the cache saves parsing, and can
never be out of date, whatever another process does. A content never changes.

A table is kept only once it has been read twice in a short while. On a busy day nearly all would be pushed
out before their next click, and until then they would only take memory and the garbage collector's time.
"""

from dataclasses import dataclass

from cachetools import LRUCache
from pydantic import BaseModel

from bot.store.tables import TableRow
from bot.tables.table import Table

_MOST_TABLES = 256
_MOST_VERSIONS = 4096
"""More than there can be commands and clicks in hand."""
_MOST_CONTENT = 2_000_000
"""In characters of text. Parsed, a character takes up to about twelve bytes."""
_LEAST_CONTENT = 1000


@dataclass
class _Recent:
    reads: int = 0
    parsed_from: tuple[object, ...] = ()
    table: Table | None = None


class TableCache:
    def __init__(self) -> None:
        self._tables: LRUCache[int, _Recent] = LRUCache(_MOST_TABLES)
        self._versions: LRUCache[int, int] = LRUCache(_MOST_VERSIONS)
        self._contents: LRUCache[tuple[type[BaseModel], str], tuple[BaseModel, int]] = LRUCache(
            _MOST_CONTENT, lambda entry: min(max(entry[1], _LEAST_CONTENT), _MOST_CONTENT)
        )

    def table_of(self, row: TableRow) -> Table | None:
        """Ask once for each read."""
        recent = self._tables.setdefault(row.id, _Recent())
        recent.reads += 1
        return recent.table if recent.parsed_from == _what_is_parsed(row) else None

    def keep(self, row: TableRow, table: Table) -> None:
        """A read that was overtaken by a commit is not kept."""
        if row.version >= self.newest_version(row.id):
            self._versions[row.id] = row.version
            if (recent := self._tables.get(row.id)) and recent.reads > 1:
                recent.parsed_from, recent.table = _what_is_parsed(row), table

    def newest_version(self, table_id: int) -> int:
        """As far as this process has seen."""
        return self._versions.get(table_id, 0)

    def newest(self, table_id: int) -> Table | None:
        recent = self._tables.get(table_id)
        return recent.table if recent else None

    def content(self, kind: type[BaseModel], content_hash: str) -> BaseModel | None:
        known = self._contents.get((kind, content_hash))
        return known[0] if known else None

    def keep_content(self, content: BaseModel, content_hash: str, characters: int) -> None:
        self._contents[type(content), content_hash] = content, characters


def _what_is_parsed(row: TableRow) -> tuple[object, ...]:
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
