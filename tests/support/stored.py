"""Databases as releases left them, and ways to look into either kind."""

import asyncio
import json
import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

from typer.testing import CliRunner

from bot.cli import app
from bot.games import GAMES
from bot.store.backups import copy_in
from bot.store.database import Database
from bot.store.results import ResultStore
from bot.tables import turns
from engine.core.dice_check import check_draws
from engine.core.playback import replay
from tests.support import postgres
from tests.support.parts import Parts

RELEASED = sorted((Path(__file__).parents[1] / "fixtures").glob("database-*.sql"))
WITH_EVERYTHING = next(dump for dump in RELEASED if dump.stem == "database-0004")
"""It has a pack, an imported mech and notes, as well as every game."""
RULES = {name: plugin.rules for name, plugin in GAMES.items()}


def text_of(path):
    return (lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()).decode()


def sqlite_from(dump, name="old.db"):
    with closing(sqlite3.connect(name)) as connection:
        connection.executescript(text_of(dump))
        connection.execute("PRAGMA journal_mode=WAL")
    return Path(name)


def fill(url, dump=WITH_EVERYTHING):
    """An empty database of either kind gets a release's schema and games."""
    copy_in(sqlite_from(dump, "filling.db"), url)


def sql(where, statement):
    """In a file, or at a URL."""
    if str(where).startswith("postgres"):
        return postgres.sql(where, statement)
    with closing(sqlite3.connect(str(where).removeprefix("sqlite:///"))) as connection, connection:
        return connection.execute(statement).fetchall()


def table_names(where):
    if str(where).startswith("postgres"):
        query = "SELECT tablename FROM pg_tables WHERE schemaname = 'public'"
    else:
        query = "SELECT name FROM sqlite_master WHERE type = 'table' AND name != 'sqlite_sequence'"
    return [name for (name,) in sql(where, query)]


def contents(where):
    """Every row, in a form that is the same on both kinds."""
    return {name: set(sql(where, f"SELECT * FROM {name}")) for name in table_names(where)}


def gamewarden(url, *arguments, **environment):
    return CliRunner().invoke(
        app,
        list(map(str, arguments)),
        env={"GAMEWARDEN_DATABASE_URL": url} | environment,
        catch_exceptions=False,
    )


def reported(url, *arguments):
    result = gamewarden(url, *arguments, "--json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def check_record(table, record):
    """Under other rules it need not replay, but it has every action, and its dice follow from its seed."""
    assert len(record.actions) == table.match.moves - 1
    if record.rules_version == table.game.rules_version:
        assert replay(table.game, record).match.outcome == table.match.outcome
    else:
        assert check_draws(record).unlogged_moves < table.match.moves


def play_every_game_to_its_end(url):
    """It migrates the database first, as the bot would."""
    live = [table_id for (table_id,) in sql(url, "SELECT id FROM tables WHERE status = 'playing'")]
    assert live
    asyncio.run(_play_out(Database(url), live))


async def _play_out(database, live):
    def play_on(table):
        while waiting := table.match.waiting_on:
            table = turns.act(table, min(waiting), table.match.think(min(waiting), "normal"))
        return table

    parts = Parts(database, RULES, lambda: 0)
    try:
        await database.migrate()
        finished = [await parts.change(table_id, play_on) for table_id in live]
        parts.clock = lambda: float("inf")  # Any daily's record is then unsealed.
        for table in finished:
            check_record(table, await parts.record(table))
            assert len(await ResultStore(database).of_table(table.id)) == len(table.players)
    finally:
        await parts.workers.stop()
        await database.close()
