"""LANCER as two releases before abilities stored it: a table at each kind of question, a lobby and hangars.

One and Two fly the imports in `pilots.json`. The third person is the game master, or flies a ready-made mech.
"""

import json
from pathlib import Path
from typing import NamedTuple

import pytest

from bot.store.database import Database
from tests.support.parts import Parts
from tests.support.stored import text_of

FOLDER = Path(__file__).parents[1] / "fixtures" / "lancer" / "before-abilities"
FILES = json.loads((FOLDER / "pilots.json").read_text(encoding="utf-8"))


class Release(NamedTuple):
    dump: Path
    record: Path
    """Of its finished table, as it was downloaded then."""
    guild: int
    people: list
    tables: dict
    """By name: the id, the channel, and the controls that were up."""


def release(schema):
    folder = FOLDER / schema
    index = json.loads(text_of(folder / "tables.json.xz"))
    return Release(folder / "database.sql.xz", folder / "record.json.xz", **index)


RELEASES = {schema: release(schema) for schema in ("0005", "0011")}
every_release = pytest.mark.parametrize("old", RELEASES.values(), ids=RELEASES)


async def upgraded_tables(url, old, names=None):
    database = Database(url)
    try:
        await database.migrate()
        parts = Parts(database)
        return {name: await parts.load(old.tables[name]["id"]) for name in names or old.tables}
    finally:
        await database.close()
