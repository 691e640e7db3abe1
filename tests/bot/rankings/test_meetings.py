"""A pair's limit on rated games outlasts a deletion of data, and what is kept for it does not."""

from sqlalchemy import select

from bot.scheduling.meeting_expiry import MeetingExpiry
from bot.store.schema import meetings
from bot.tables import lobby
from bot.tables.table import Player, Table
from bot.tables.venues import Channel
from engine.ultra_warrior.game import ULTRA_WARRIOR
from tests.support.league import DAY, duel, score
from tests.support.parts import Parts
from tests.support.stored import RULES
from tests.support.world import text


async def delete_data(person):
    question = (await person.confirm("Delete my data", "privacy")).response.message
    await person.press(question, "Delete everything")


async def test_deleting_data_between_games_does_not_reset_the_limit(world):
    rated = []
    for leaver in (world.two, world.one, world.two, world.two, world.one):
        rated.append("This season" in text(await duel(world, world.one, world.two)))
        await delete_data(leaver)
    assert rated == [True, True, True, False, False]
    assert "This season" in text(await duel(world, world.onlooker, world.two))
    await world.env.advance_time(DAY + 1)
    assert "This season" in text(await duel(world, world.one, world.two))


async def test_deleting_data_in_mid_game_hides_it_neither_while_it_runs_nor_afterwards(world):
    async def lobby_says():
        await world.one.slash("play ultra-warrior", channel := world.guild.create_text_channel("next"))
        await world.two.press(world.board(channel), "Join")
        return text(world.board(channel))

    for _ in range(2):
        await duel(world, world.one, world.two)
    await world.one.slash("play ultra-warrior", scenario=7)
    for person in (world.two, world.onlooker):
        await person.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    await world.two.slash("uw shield", amount=0)
    await delete_data(world.two)
    assert (await world.table()).status == "playing"
    assert "3 rated games in 24 hours" in await lobby_says()
    await world.onlooker.confirm("Resign", "resign")
    assert (await world.table()).status == "over"
    assert "3 rated games in 24 hours" in await lobby_says()


async def test_a_game_that_was_voided_or_closed_is_no_meeting(world):
    moderator = world.person("Mod", manage_messages=True)
    for _ in range(3):
        await duel(world, world.one, world.two)
    await moderator.confirm("Void", "void", table=1)
    await world.one.slash("play ultra-warrior")
    await world.two.press(world.board(), "Join")
    await world.two.press(world.board(), "Start")
    await moderator.confirm("End", "end")
    assert "This season" in text(await duel(world, world.one, world.two))
    assert "This season" not in text(await duel(world, world.one, world.two))


async def test_a_pairs_token_differs_by_server_and_goes_30_days_after_its_game_ends(database):
    now = 0
    parts = Parts(database, RULES, lambda: now)
    for guild_id in (1, 2):
        await score(parts, guild_id, "ultra-warrior", "rated", [(1, 0, "win"), (2, 1, "loss")])
    pair = Player(name="One", user_id=1), Player(name="Two", user_id=2)
    table = await parts.open(Table(ULTRA_WARRIOR, ULTRA_WARRIOR.options_type(), Channel(3, 1), pair))
    await parts.change(table.id, lambda table: lobby.start(table, 1, "seed"))
    expiry = MeetingExpiry(database, lambda: now)
    now = 30 * DAY - 1
    await expiry.run()
    assert len(await database.rows(select(meetings.c.token).distinct())) == 3
    now = 30 * DAY
    await expiry.run()
    await expiry.stop()
    assert await database.rows(select(meetings.c.table_id)) == [(table.id,)]


async def test_a_running_bot_deletes_the_tokens_though_nobody_plays(world):
    await duel(world, world.one, world.two)
    await world.env.advance_time(30 * DAY - 60)
    assert world.sql("SELECT count(*) FROM meetings") == [(1,)]
    await world.env.advance_time(DAY + 60)
    assert world.sql("SELECT count(*) FROM meetings") == [(0,)]
