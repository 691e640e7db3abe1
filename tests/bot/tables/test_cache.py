from dataclasses import replace

from bot.tables.cache import TableCache
from bot.tables.saving import to_commit
from tests.loopback.stock import opened

TABLE = opened("vorpal", "seed")
ROW = replace(to_commit(None, TABLE, 0, 0).commit.row, id=1, version=1)


def read(cache, row):
    """What the cache had for the row, which is then parsed and offered to it."""
    found = cache.table_of(row)
    cache.keep(row, TABLE)
    return found


def test_a_table_is_kept_from_its_second_read_and_only_for_the_same_row():
    cache = TableCache()
    assert [read(cache, ROW) for _ in range(3)] == [None, None, TABLE]
    assert cache.table_of(replace(ROW, report="{}")) is None


def test_tables_that_are_read_in_turn_by_the_thousand_are_not_kept_but_their_versions_are():
    cache, rows = TableCache(), [replace(ROW, id=number) for number in range(1000)]
    for row in rows * 2:
        read(cache, row)
    assert {(cache.newest(row.id), cache.newest_version(row.id)) for row in rows} == {(None, 1)}
