"""Two real processes on one database. The duel is on shard 1, and every DM goes to shard 0."""

import asyncio
import json
from contextlib import AsyncExitStack

import pytest
from sqlalchemy import select, update

from bot.store import schema
from bot.store.database import Database
from tests.loopback import shapes
from tests.loopback.duel import Duel
from tests.loopback.process import Bot
from tests.loopback.server import until


@pytest.fixture
def channel(discord):
    discord.new_guild(shard=0, of=2)
    return discord.new_channel(discord.new_guild(shard=1, of=2))


@pytest.fixture
async def database(database_url):
    yield (opened := Database(database_url))
    await opened.close()


@pytest.fixture
async def bots(discord, channel, database_url, tmp_path):
    """They start together on an empty database, so both try to migrate it."""
    pair = [Bot(discord, tmp_path, database_url=database_url, shard_count=2, shard_ids=n) for n in range(2)]
    async with AsyncExitStack() as stack:
        await asyncio.gather(*map(stack.enter_async_context, pair))
        yield pair
    assert [bot.log for bot in pair if " ERROR " in bot.log] == []


async def test_a_duel_is_played_to_its_end_across_two_processes(discord, channel, bots, database):
    duel, stale = await Duel(discord, channel).start(), set()
    await asyncio.gather(*(duel.shield(person, 6) for person in duel.people))
    await duel.board_says("is up")
    assert discord.rest.requests["send"] <= 3, "a sheet each, and one more if the impulse was handed over"
    for person in duel.people:
        await (await discord.slash(person, channel, "uw order", order="close 4")).answer()

    def next_press():
        for person in duel.people:
            for sheet in duel.sheets(person):
                for label, ref, _ in shapes.controls(sheet):
                    if (
                        label.startswith(("Advance until", "Carry on", "Shield 0"))
                        and (person, ref) not in stale
                    ):
                        return person, sheet, label, ref
        return "🏆" in shapes.text(duel.board) or "Rematch" in str(duel.board)

    while (press := await until(next_press)) is not True:
        person, sheet, label, ref = press
        stale.add((person, ref))
        await duel.press(person, sheet, label)
        await asyncio.sleep(0.11)
    await until(lambda: any("Game over" in shapes.text(shown) for shown in channel.public()))
    assert len(await database.rows(select(schema.results))) == 2
    await until(lambda: all("You " in duel.sheets(person)[-1]["content"] for person in duel.people))
    assert [len(duel.sheets(person)) for person in duel.people] == [2, 2]
    assert discord.rest.requests["sync"] == 1
    assert [row.removed_at for row in await database.rows(select(schema.guilds))] == [None, None]


async def test_what_came_by_dm_while_a_tables_process_was_down_is_shown_and_its_clock_fires_once(
    discord, channel, bots, database
):
    duel = await Duel(discord, channel).start("Clock: live")
    await bots[1].kill()
    assert "6" in shapes.text(await (await duel.shield(duel.people[0], 6)).answer())
    await bots[1].start()
    await duel.board_says("locked in")

    [row] = await database.rows(select(schema.tables))
    setup = json.loads(row.setup)
    for wait in setup["timing"]["awaited"].values():
        wait["since"] -= 3600
    await database.write(update(schema.tables).values(setup=json.dumps(setup), version=row.version + 1))
    await (await discord.slash(duel.people[0], discord.dms(duel.people[0]), "sheet")).answer()
    await duel.board_says("miss 1 of 3")
    assert (await database.rows(select(schema.tables.c.version)))[0].version == row.version + 2
