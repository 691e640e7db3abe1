"""Filling a database with games in mid-play, faster than by clicking."""

import itertools
import time
from dataclasses import replace

from bot.games import GAMES
from bot.store.database import Database
from bot.store.tables import TableStore
from bot.store.writer import Writer
from bot.tables import clocks, lobby, turns
from bot.tables.saving import to_commit
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.records import Entry
from engine.lancer.content.catalogue import armoury
from tests.loopback import crowd


def opened(name, seed, brings=None, **options):
    """One person, against `normal` where there is an opponent."""
    game = GAMES[name].rules
    person = Player(name="Player", user_id=1, brings=brings)
    table = Table(game, game.options_type(**options), Channel(1, 1), (person,))
    rivals = [Player.of_level("normal")] * (table.seating.fewest - 1)
    return lobby.start(replace(table, players=(*table.players, *rivals)), 1, seed)


def played_out(table):
    """Each moment at which the person is to move, with the log so far."""
    log = []
    while table.status is Status.PLAYING:
        log = log + [Entry.of(move).model_dump_json() for move in table.new_moves]
        table, computer = replace(table, new_moves=()), turns.computer_to_move(table)
        if not computer:
            yield table, log
        seat = computer[0] if computer else min(table.match.waiting_on)
        table = turns.act(table, seat, table.match.think(seat, "normal"))


def positions(name):
    """The moments of one seeded game after another, without end. LANCER's mechs are of level 6."""
    mechs = itertools.cycle(build for build in armoury().builds if build.level == 6)
    for number in itertools.count():
        options = {"tier": 2, "brings": next(mechs).model_dump_json()} if name == "lancer" else {}
        yield from played_out(opened(name, f"stock-{number}", **options))


async def stock(discord, url, tables, per_server=10, *, text_boards=False):
    """Stores each table and its log for a new person in a new channel, and returns those people.

    No board is up yet, so the bot owes them all when it starts.
    """
    database, players, guild_id = Database(url), [], None
    await database.migrate()
    store = TableStore(database, Writer(database))
    for number, (table, log) in enumerate(tables):
        guild_id = guild_id if number % per_server else discord.new_guild()
        player, now = crowd.Player(discord, table.game.name, discord.new_channel(guild_id)), time.time()
        person = {"user_id": player.user_id, "text_boards": text_boards}
        seated = [p if p.computer else p.model_copy(update=person) for p in table.players]
        table = replace(table, venue=Channel(guild_id, player.place.id), players=tuple(seated))
        commit = to_commit(None, clocks.wind(table, now), now, now).commit
        await store.commit(replace(commit, log=dict(enumerate(log))))
        players.append(player)
    await database.close()
    return players
