"""Options and content are stored once, by hash, for as long as a table refers to them."""

from sqlalchemy import func, select

from bot.store import personal, schema
from bot.tables import turns
from bot.tables.requests.lobby import SetOptions
from bot.tables.table import Player, Table
from bot.tables.venues import Channel
from engine.core.contract import Resign
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.vorpal.game import VORPAL
from tests.support.parts import Parts, at_once


def run_of(user_id, guild_id=1):
    return at_once(VORPAL, VORPAL.options_type(), guild_id, user_id, (Player(name="One", user_id=user_id),))


async def stored(database):
    return (await database.rows(select(func.count()).select_from(schema.contents)))[0][0]


async def test_many_tables_share_one_copy_that_no_row_or_move_repeats(database):
    parts = Parts(database)
    tables = [await parts.open(run_of(user_id)) for user_id in range(1, 6)]
    await parts.change(tables[0].id, lambda table: turns.act(table, 0, table.match.think(0, "normal")))
    row = await parts.store.get(tables[0].id)
    assert await stored(database) == 2  # The options, and the deck.
    assert not any(
        card.name in row.setup + row.snapshot for card in VORPAL.content(tables[0].match.state).cards
    )
    assert (await Parts(database).load(tables[1].id)).match.state == tables[1].match.state


async def test_content_goes_with_the_last_table_that_refers_to_it(database):
    parts = Parts(database)
    await parts.open(run_of(1))
    await parts.open(run_of(2, guild_id=2))
    await personal.erase_person(database, 1, -1, lambda row: None)
    assert await stored(database) == 2
    await personal.erase_guild(database, 2)
    assert await stored(database) == 0


async def test_options_that_a_lobby_has_given_up_are_not_kept(database):
    parts, players = Parts(database), (Player(name="One", user_id=1),)
    table = await parts.open(Table(ULTRA_WARRIOR, ULTRA_WARRIOR.options_type(), Channel(1, 1), players))
    for scenario in "234":
        table = await parts.referee.submit(table, SetOptions(1, {"scenario": scenario}))
    assert (await stored(database), (await Parts(database).load(table.id)).options.scenario) == (1, 4)


async def test_a_listener_hears_of_each_ending_once_and_inside_its_transaction(database):
    class Listener:
        heard = ()

        async def table_ended(self, connection, table, now):
            self.heard += (table.id, await connection.scalar(select(schema.tables.c.status)))

    parts = Parts(database, listeners=[listener := Listener()])
    table = await parts.open(run_of(1))
    await parts.change(table.id, lambda table: turns.act(table, 0, Resign()))
    await parts.change(table.id, lambda table: table.with_bookkeeping(last_command=1))
    assert listener.heard == (table.id, "over")
