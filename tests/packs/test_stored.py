"""Packs that were stored under schema 0005, when the readers were less strict."""

import asyncio
import hashlib
import json
import sqlite3
from contextlib import closing

import pytest

from bot.games import PACK_FORMATS
from bot.store.backups import copy_in
from bot.store.database import Database
from bot.store.packs import PackStore
from engine.files.packs import try_pack
from tests.support import compcon
from tests.support.packs import CHASE, DECK, SET, SHEET, changed, read, zipped
from tests.support.stored import RELEASED, sqlite_from

SERVER = 2**60
HEADINGS = "kind,name,flavour\nexit,Door,\n"
SCENARIO = changed(CHASE, "Escape", "Évasion")
NOTES = {"notes": [0] * 700_000}
SYSTEMS = [compcon.SYSTEM | {"name": "Café Horn"}]

STORED = {
    "western.csv": ("vorpal", SHEET.encode("cp1252"), SHEET),
    "unmarked.txt": ("vorpal", SHEET.encode("utf-16-be"), SHEET),
    "sheet.zip": ("vorpal", zipped({"Mine/a.csv": SHEET.encode("cp1252"), "__MACOSX/a.csv": b"\xff"}), SHEET),
    "open.csv": (
        "vorpal",
        HEADINGS + 'rest,Inn,"Warm\nrest,Hut,Cold',
        HEADINGS + 'rest,Inn,"Warm rest,Hut,Cold"',
    ),
    "inches.csv": (
        "vorpal",
        HEADINGS + 'rest,Inn,"Warm\nrest,Hut,6"',
        HEADINGS + 'rest,Inn,"Warm rest,Hut,6"',
    ),
    "stray.csv": ("vorpal", 'A title\n\nType;Name\nexit;"Old" Door', "kind,name\nexit,Old Door"),
    "count.csv": ("vorpal", "kind,name,Count,qty\nexit,Door,500,few", "kind,name\nexit,Door"),
    "message.txt": ("vorpal", DECK, DECK),
    "my.own.deck": ("vorpal", SHEET, SHEET),
    "zipped.csv": ("vorpal", zipped({"a.csv": SHEET}), SHEET),
    "chase": ("ultra-warrior", CHASE, CHASE),
    "gear.json": ("lancer", compcon.lcp_file(), compcon.lcp_file()),
    "set.toml": ("warp-lancer", SET.encode("utf-32"), SET),
    "scenario.toml": ("ultra-warrior", SCENARIO.encode("cp1252", errors="ignore"), SCENARIO),
    "western.lcp": (
        "lancer",
        compcon.lcp_file(systems=json.dumps(SYSTEMS, ensure_ascii=False).encode("cp1252")),
        compcon.lcp_file(systems=SYSTEMS),
    ),
    "values.lcp": (
        "lancer",
        compcon.lcp_file(frames=[compcon.FRAME | NOTES], weapons=[compcon.WEAPON | NOTES], sitreps=[NOTES]),
        compcon.lcp_file(),
    ),
}
"""Each with its game, and a clean file of what it held."""
RENAMED = {
    "unmarked.txt": "unmarked.csv",
    "message.txt": "message.toml",
    "my.own.deck": "my.own.csv",
    "zipped.csv": "zipped.zip",
    "chase": "chase.toml",
    "gear.json": "gear.lcp",
}
UNCHANGED = {
    "clean.csv": ("vorpal", SHEET.encode("utf-8-sig")),
    "clean.lcp": ("lancer", compcon.lcp_file(frames=[compcon.FRAME | {"notes": "Ours"}])),
    "damaged.lcp": ("lancer", b"PK"),
}


def as_bytes(content):
    return content.encode() if isinstance(content, str) else content


@pytest.mark.parametrize("name", STORED)
def test_each_of_these_files_needs_the_migration(name):
    assert isinstance(try_pack(PACK_FORMATS, name, as_bytes(STORED[name][1])), str)


async def test_an_upgrade_leaves_every_stored_pack_holding_what_it_held(database_url):
    old = sqlite_from(next(dump for dump in RELEASED if dump.stem == "database-0005"))
    with closing(sqlite3.connect(old)) as connection, connection:
        for name, (game, content, *_) in (STORED | UNCHANGED).items():
            data = as_bytes(content)
            row = (SERVER, name, name, game, name, "", hashlib.sha256(data).hexdigest(), data)
            connection.execute("INSERT INTO packs VALUES (?, ?, ?, ?, ?, ?, ?, ?)", row)
    await asyncio.to_thread(copy_in, old, database_url)
    database = Database(database_url)
    await database.migrate()
    store = PackStore(database)
    files = {row: await store.content(SERVER, row) for row in await store.of(SERVER)}
    await database.close()

    assert {row.name for row in files} == {*STORED, *UNCHANGED}
    for row, content in files.items():
        assert row.digest == hashlib.sha256(content).hexdigest()
        assert row.filename == RENAMED.get(row.name, row.name)
        if row.name in STORED:
            clean_name = row.filename.replace(".zip", ".csv")
            assert read(row.filename, content) == read(clean_name, STORED[row.name][2]), row.name
        else:
            assert content == UNCHANGED[row.name][1]
