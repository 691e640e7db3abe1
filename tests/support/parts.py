"""The services that keep tables, built on a database with no Discord, at a time that the test sets."""

from dataclasses import dataclass, replace
from typing import Any

from bot.games import RULES
from bot.rankings.scorer import Scorer
from bot.runtime.workers import Workers
from bot.store import guilds
from bot.store.shards import WHOLE
from bot.store.tables import ClaimTaken, TableStore
from bot.store.writer import Writer
from bot.tables import lobby
from bot.tables.computers import Computers
from bot.tables.records import Records
from bot.tables.referee import Referee
from bot.tables.repeat_limits import RepeatLimits
from bot.tables.results import ResultRecorder
from bot.tables.supplements import SupplementCheck
from bot.tables.table import LobbyState, Status, Table
from bot.tables.tables import Tables
from bot.tables.uptime import Uptime
from bot.tables.venues import Channel
from engine.core.records import Record


@dataclass(frozen=True)
class Edit:
    """A request that does whatever a test likes."""

    edit: Any

    def apply(self, table, now):
        return self.edit(table)


class InProcess:
    """In place of workers, which take a second to start."""

    async def run(self, function, *arguments):
        return function(*arguments)


class Parts:
    def __init__(self, database, games=RULES, clock=lambda: 0, listeners=()):
        def now():
            return self.clock()

        self.database, self.clock, self.workers = database, clock, Workers()
        self.writer = Writer(database)
        self.store = TableStore(database, self.writer)
        self.tables = Tables(self.store, games, Uptime(database, now, WHOLE), WHOLE)
        self.scorer = Scorer(database, games)
        limits = RepeatLimits(database, self.tables)
        listeners = [ResultRecorder(self.scorer), *listeners]
        self.referee = Referee(
            self.tables, Computers(self.workers), limits, SupplementCheck(database), listeners, now
        )
        self.records = Records(self.store, InProcess(), InProcess(), now)

    async def open(self, table):
        try:
            return await self.referee.create(lobby.move_to(table, min(table.people), table.channel_id))
        except ClaimTaken:
            return await self.referee.create(replace(table, status=Status.OFFERED))

    async def load(self, table_id):
        return await self.tables.get(table_id)

    async def change(self, table_id, edit):
        return await self.referee.submit(await self.load(table_id), Edit(edit))

    async def void(self, guild_id, table_id):
        async with self.database.transaction() as connection:
            return await self.scorer.void(connection, guild_id, table_id)

    async def recount(self, guild_id):
        """As after an upgrade that has changed how results count."""
        async with self.database.transaction() as connection:
            await guilds.change(connection, guild_id, backlog=True)
        await self.scorer.clear_backlog()

    async def record(self, table):
        return Record.model_validate_json(await self.records.text(table))


def at_once(game, options, guild_id, channel_id, players):
    """A table that starts as soon as it is opened."""
    return Table(game, options, Channel(guild_id, channel_id), players, lobby=LobbyState(quick_start=True))
