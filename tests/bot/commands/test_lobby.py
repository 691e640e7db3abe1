import discord
import pytest

from engine.lancer.content.catalogue import missions
from tests.support.duel import start_duel
from tests.support.world import answer, labels, refusal, said_privately, text


async def test_a_lobby_shows_the_briefing_and_starts_only_with_enough_players(world):
    await world.one.slash("play ultra-warrior")
    assert {"Join", "Leave", "Add computer", "Start"} <= set(labels(world.board()))
    assert "To win:" in text(world.board())
    assert "takes 2 players" in refusal(await world.one.press(world.board(), "Start"))
    assert "already have a seat" in refusal(await world.one.press(world.board(), "Join"))
    await world.two.press(world.board(), "Join")
    assert "full" in refusal(await world.onlooker.press(world.board(), "Join"))
    for label in ("Start", "Leave", "2. "):
        assert "not playing" in refusal(await world.onlooker.press(world.board(), label))


@pytest.mark.parametrize("number", range(1, 9))
async def test_every_scenario_can_be_picked_filled_with_computers_and_started(world, number):
    await world.one.slash("play ultra-warrior")
    await world.one.press(world.board(), f"{number}. ")
    while "Add computer" in labels(world.board()):
        await world.one.press(world.board(), "Add computer")
    await world.one.press(world.board(), "Start")
    table = await world.table()
    assert (table.options.scenario, len(table.players)) == (number, table.seating.most)
    assert "Waiting for One." in text(world.board())


async def test_computers_can_be_levelled_removed_or_replaced_by_a_person(world):
    await world.one.slash("play ultra-warrior", scenario=3)
    await world.one.press(world.board(), "Add computer")
    await world.one.press(world.board(), "Computer: easy")
    await world.one.press(world.board(), "Swap sides")
    assert "• Easy computer: Lance\n• One: Aramas and Golbar" in text(world.board())
    await world.one.press(world.board(), "Remove the computer")
    await world.one.press(world.board(), "Add computer")
    await world.two.press(world.board(), "Join")
    assert [player.name for player in (await world.table()).players] == ["One", "Two"]


async def test_a_double_click_adds_one_computer(world):
    await world.one.slash("play ultra-warrior", scenario=7)
    before = world.board()
    await world.one.press(before, "Add computer")
    await world.one.press_as_it_was(before, "Add computer")
    assert len((await world.table()).players) == 2


async def test_a_smaller_scenario_unseats_nobody(world):
    await world.one.slash("play ultra-warrior")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "6. ")
    assert "Someone has to leave" in refusal(await world.one.press(world.board(), "Start"))


async def test_the_last_person_to_leave_frees_the_channel(world):
    await world.one.slash("play ultra-warrior")
    await world.one.press(world.board(), "Leave")
    assert "everyone left" in text(world.public()[0])
    assert not (await world.two.slash("play ultra-warrior")).response.ephemeral


async def test_a_busy_channel_offers_a_thread_that_outlives_a_restart(world):
    await start_duel(world)
    offer = (await world.onlooker.slash("play ultra-warrior", scenario=4, opponent="easy")).response
    assert offer.ephemeral
    await world.restart()
    before = offer.message
    await world.onlooker.press(before, "Play in a new thread")
    assert "already moved" in refusal(await world.onlooker.press_as_it_was(before, "Play in a new thread"))
    [thread] = world.channel.threads
    assert "Island of Ice" in text(world.board(thread))
    await world.onlooker.slash("uw shield", thread, amount=0)
    assert "is up" in text(world.board(thread))
    assert "Waiting for" in text(world.board())


async def test_a_lobby_can_move_to_a_thread(world):
    await world.one.slash("play ultra-warrior")
    await world.one.press(world.board(), "Move to a thread")
    assert world.public() == []
    assert "Join" in labels(world.board(world.channel.threads[0]))


async def test_a_missing_permission_is_named_and_no_table_is_opened(world):
    no_embeds = {world.guild.default_role: discord.PermissionOverwrite(embed_links=False)}
    channel = world.guild.create_text_channel("plain", overwrites=no_embeds)
    assert "**Embed Links**" in refusal(await world.one.slash("play ultra-warrior", channel))
    assert world.sql("SELECT * FROM tables") == []


async def test_a_player_at_two_tables_is_never_left_to_guess(world):
    other = world.guild.create_text_channel("annexe")
    await start_duel(world)
    await start_duel(world, 4, other)
    assert [dm.content.partition(" · ")[0] for dm in world.one.dms] == [
        f"Table 1 in <#{world.channel.id}>, with Two",
        f"Table 2 in <#{other.id}>, with Two",
    ]
    assert "Which table" in said_privately(await world.one.slash_in_dm("uw shield", amount=9))
    label = (await world.one.suggestions("uw shield", "table", "annexe"))["2"]
    assert "Table 2 in" in said_privately(await world.one.slash_in_dm("uw shield", amount=9, table=label))
    assert ("locked in" in text(world.board(other)), "locked in" in text(world.board())) == (True, False)
    assert "not in one" in refusal(await world.onlooker.slash("sheet", table="2"))


async def test_a_lobby_saves_height_with_one_heading_and_short_buttons_on_its_first_row(world):
    await world.one.slash("play lancer")
    lobby = world.board()
    assert [field.name for field in lobby.embeds[0].fields] == ["Seats (1 to 5 players)"]
    assert "Unranked, because" in text(lobby)
    assert [[button.label for button in row.children] for row in lobby.components[-2:]] == [
        ["Join", "Leave", "Start", "My mech"],
        ["Add computer", "Be the game master"],
    ]
    assert len(lobby.components) == 4
    assert {"How to play", "Move to a thread"} <= set(labels(lobby))


async def test_every_mission_shows_its_map_to_whoever_opens_its_lobby(world):
    for mission in missions():
        await world.one.slash("play lancer", mission=mission)
        assert world.board().attachments, mission
        assert "See the map" not in labels(world.board())
        await world.one.press(world.board(), "Leave")


async def test_a_crowded_lobby_keeps_its_map_in_the_menu_and_drops_the_buttons_that_are_spent(world):
    await world.one.slash("play lancer", mission="escort")
    assert "misses in a row" not in text(world.board())
    await world.two.press(world.board(), "Be the game master")
    for _ in range(4):
        await world.one.press(world.board(), "Add computer")
    lobby = world.board()
    assert (lobby.attachments, len(lobby.components)) == ([], 4)
    assert "• Two: 🎭 **Game master**" in text(lobby)
    assert "misses in a row" in text(lobby)
    shown = answer(await world.onlooker.press(lobby, "See the map"))
    assert shown.ephemeral
    assert shown.message.attachments[0].description
    await world.one.press(world.board(), "Start")
    assert "no longer open" in refusal(await world.onlooker.press_as_it_was(lobby, "See the map"))
