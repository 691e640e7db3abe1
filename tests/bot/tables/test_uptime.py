import pytest

from bot.store.database import Database
from bot.store.notes import write_notes
from bot.store.shards import WHOLE, Shards
from bot.tables import clocks
from bot.tables.table import Table
from bot.tables.timing import Awaited, Timing
from bot.tables.uptime import Uptime
from bot.tables.venues import Channel
from engine.vorpal.game import VORPAL
from tests.support.duel import start_duel
from tests.support.world import said_privately, text

EVEN, ODD = 2 << 22, 3 << 22


class Host:
    """Starts and stops processes' clocks on one database, at a time that the test sets."""

    def __init__(self, database):
        self.database, self.now = database, 1000.0

    async def start(self, shards, after=0):
        self.now += after
        uptime = Uptime(self.database, lambda: self.now, shards, steady=lambda: self.now)
        await uptime.start()
        for shard in shards.own:
            uptime.set_online(shard, online=True)
        return uptime


@pytest.fixture
async def host(database_url):
    database = Database(database_url)
    await database.migrate()
    yield Host(database)
    await database.close()


async def test_one_process_being_down_pauses_only_its_own_servers(host):
    zero, one = [await host.start(Shards(2, (shard,))) for shard in range(2)]
    await one.stop()
    one = await host.start(Shards(2, (1,)), after=500)
    await zero.listen()
    for uptime in (zero, one):
        assert [uptime.downtime(guild_id) for guild_id in (None, EVEN, ODD)] == [0, 0, 500]


async def test_downtime_carries_over_a_change_in_the_number_of_shards(host):
    await write_notes(host.database, {"uptime": '{"alive_at":1000.0,"downtime":7.0}'})
    for shards, total in ((Shards(2, (0, 1)), 107), (Shards(3, (0, 1, 2)), 207), (WHOLE, 307)):
        uptime = await host.start(shards, after=100)
        assert [uptime.downtime(EVEN), uptime.downtime(ODD)] == [total, total]
        host.now += 5000
        await uptime.stop()


async def test_no_clock_runs_while_the_gateway_is_down(world):
    await start_duel(world, choose=["Clock: live"])
    await world.env.advance_time(80)
    for event, seconds in (("disconnect", 600), ("resumed", 9)):
        with world.env._bot_scope():
            world.env.bot.dispatch(event)
        await world.env.advance_time(seconds)
        assert "ran out of time" not in text(world.board())
    await world.env.advance_time(11)
    assert "ran out of time" in text(world.board())


async def test_no_clock_runs_while_the_database_is_down_and_it_fires_afterwards_unasked(world):
    await start_duel(world, choose=["Clock: live"])
    await world.env.advance_time(80)
    world.errors_expected = True
    for name in ("tables", "notes"):
        world.sql(f"ALTER TABLE {name} RENAME TO lost_{name}")
    assert "that was not done" in said_privately(await world.one.slash("uw shield", amount=6))
    await world.env.advance_time(30)
    for name in ("tables", "notes"):
        world.sql(f"ALTER TABLE lost_{name} RENAME TO {name}")
    await world.env.advance_time(9)
    assert "ran out of time" not in text(world.board())
    await world.env.advance_time(14)
    assert "ran out of time" in text(world.board())


async def test_a_disk_that_takes_small_changes_and_no_moves_still_counts_as_down(world):
    await start_duel(world, choose=["Clock: live"])
    await world.env.advance_time(80)
    world.errors_expected = True
    world.sql("CREATE TRIGGER full BEFORE INSERT ON moves BEGIN SELECT * FROM nowhere; END")
    assert "that was not done" in said_privately(await world.one.slash("uw shield", amount=6))
    await world.one.slash("play vorpal", world.guild.create_text_channel("other"))
    await world.env.advance_time(30)
    world.sql("DROP TRIGGER full")
    await world.env.advance_time(5)
    assert "ran out of time" not in text(world.board())
    assert world.sql("SELECT id FROM tables") == [(1,)]


async def test_a_process_that_stood_still_counts_that_as_downtime(host):
    uptime = await host.start(WHOLE)
    await uptime.watch(1, host.now + 90)
    host.now += 100
    await uptime._ring()
    assert uptime.downtime(None) == 100
    await uptime.stop()


async def test_no_clock_runs_while_the_bot_is_stopping(host):
    uptime = await host.start(WHOLE)
    uptime.pause_for_good()
    host.now += 20
    uptime.set_online(0, online=True)
    host.now += 5
    assert uptime.downtime(None) == 25


def test_a_wait_that_began_during_an_outage_starts_when_that_ends():
    awaited = {0: Awaited(prompt="before", since=90), 1: Awaited(prompt="during", since=150)}
    table = Table(VORPAL, VORPAL.options_type(), Channel(1, 1), (), timing=Timing(awaited=awaited))
    assert [wait.since for wait in clocks.excuse(table, 100, back_at=200).timing.awaited.values()] == [
        190,
        200,
    ]
