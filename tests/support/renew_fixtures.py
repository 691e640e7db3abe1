"""Writes the fixtures that follow LANCER's current rules: a record of each ending, and a database."""

import asyncio
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from bot.store.database import Database
from bot.store.migrations import known_revisions
from bot.tables import lobby, turns
from bot.tables.table import Player, Table
from bot.tables.venues import Channel
from engine.core.choices import flatten
from engine.core.contract import Resign
from engine.core.match import Match
from engine.core.records import Entry, make_record, with_moves
from engine.lancer.actions import Shot
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.vocabulary import Ending
from tests.support.parts import Parts
from tests.support.stored import RELEASED, sql, sqlite_from

FIXTURES = Path(__file__).parents[1] / "fixtures"
NOW = 1767225600.0
SET_UPS = {
    Ending.CLEARED: Options(),
    Ending.DEFEATED: Options(mission="operation", difficulty="hard"),
    Ending.OBJECTIVE_DESTROYED: Options(mission="escort"),
    Ending.OBJECTIVE_FAILED: Options(mission="recon", rounds=2),
    Ending.OBJECTIVE_MET: Options(mission="extraction", difficulty="easy"),
    Ending.RESIGNED: Options(),
    Ending.ROUTED: Options(mission="skirmish", ruleset="core"),
    Ending.TIED: Options(mission="duel", rounds=1),
}


def next_action(match, seat, ending):
    """The computer's, but for the two endings that it would never bring about."""
    if seat == 0 and ending is Ending.RESIGNED and match.moves > 5:
        return Resign()
    if seat == 0 and ending is Ending.OBJECTIVE_DESTROYED:
        for action in flatten(LANCER.choices(match.view(seat))):
            if isinstance(action, Shot) and action.target == "O":
                return action
    return match.think(seat, "normal")


def record_of(ending):
    options = SET_UPS[ending]
    for number in range(200):
        match, move = Match.start(LANCER, options, 2, f"fixture {number}")
        log = [Entry.of(move)]
        while waiting := match.waiting_on:
            match, move = match.act(min(waiting), next_action(match, min(waiting), ending))
            log.append(Entry.of(move))
        if match.outcome.ending == ending:
            return with_moves(make_record(match, options, 2, LANCER.rules_version), log)
    raise SystemExit(f"No game ended as {ending}.")


async def add_a_fight(path):
    """At tier 2, where the ready-made mechs have talents."""

    def play(table):
        table = lobby.start(table, user_id, "fixture")
        while table.match.moves < 12:
            seat = min(table.match.waiting_on)
            table = turns.act(table, seat, table.match.think(seat, "normal"))
        return table

    [(guild_id, user_id)] = sql(path, "SELECT guild_id, min(user_id) FROM members")
    database = Database(f"sqlite:///{path}")
    parts = Parts(database, clock=lambda: NOW)
    try:
        await database.migrate()
        players = (Player(name="One", user_id=user_id),)
        channel = Channel(guild_id, guild_id + 1000 + int(known_revisions()[0]))
        table = Table(LANCER, Options(mission="skirmish", tier=2), channel, players)
        await parts.change((await parts.open(table)).id, play)
    finally:
        await parts.workers.stop()
        await database.close()


def newest_database():
    """That of the schema before it, upgraded, with one more fight."""
    target = FIXTURES / f"database-{known_revisions()[0]}.sql"
    with tempfile.TemporaryDirectory() as folder:
        path = sqlite_from(max(dump for dump in RELEASED if dump.stem < target.stem), Path(folder, "new.db"))
        asyncio.run(add_a_fight(path))
        with closing(sqlite3.connect(path)) as connection:
            target.write_text("".join(f"{line}\n" for line in connection.iterdump()), encoding="utf-8")


if __name__ == "__main__":
    for ending in Ending:
        text = record_of(ending).model_dump_json(exclude_none=True)
        (FIXTURES / "lancer" / f"record-{ending}.json").write_text(f"{text}\n", encoding="utf-8")
    newest_database()
