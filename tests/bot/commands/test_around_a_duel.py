"""Hints, the guided duel, the chart, the replay and the rematch."""

import io
import re

import pytest
from PIL import Image

from bot.games import GAMES
from bot.screens import table as table_screens
from bot.screens.contract import scene_of
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.simulation import play_out
from engine.ultra_warrior.scenarios import SCENARIOS, Options
from tests.support.duel import Commander, fight_on_orders, start_duel
from tests.support.world import labels, refusal, said_privately, text

GAME, SCREENS, *_ = GAMES["ultra-warrior"]


async def resign(person):
    await person.press((await person.slash("resign")).response.message, "Resign")


async def test_a_hint_against_the_computer_can_be_followed(world):
    await world.one.slash("play ultra-warrior", opponent="easy")
    assert "shield to **0**" in await world.one.hint(world.one.dms[-1])
    await world.one.slash("uw shield", amount=0)
    step = re.search(r"\*\*(.+?)\*\*", said_privately(await world.one.press(world.board(), "Hint")))[1]
    await world.one.press(world.board(), step)
    assert "not playing" in refusal(await world.two.slash("uw hint"))


@pytest.mark.parametrize(("scenario", "rated"), [(1, True), (3, False)])
async def test_people_get_hints_only_in_an_unrated_scenario(world, scenario, rated):
    await start_duel(world, scenario)
    assert ("Hint" not in labels(world.one.dms[-1])) == rated
    assert ("no hints in a rated game" in said_privately(await world.one.slash("uw hint"))) == rated


@pytest.mark.parametrize("number", SCENARIOS)
def test_any_legal_action_can_be_put_as_a_hint(number):
    options = Options(scenario=number)
    seats = GAME.seating(options).fewest
    players = (Player(name="P", user_id=1),) * seats
    for level in ("random", "normal"):
        before = None
        for match, move in play_out(GAME, options, [level] * seats, "hints"):
            if before:
                table = Table(GAME, options, Channel(1, 1), players, Status.PLAYING, match=before)
                assert "**" in SCREENS.teacher.hint(scene_of(table, move.seat), move.action)
            before = match


@pytest.mark.parametrize("dice", "abcd")
async def test_the_guided_duel_is_finished_by_pressing_only_what_the_coach_names(world, seed, dice):
    seed(dice)
    await world.one.slash("uw learn")
    assert "Press **My sheet**" in world.board().content
    await world.one.press(world.board(), "My sheet")
    clicks = 1
    while "Rematch" not in labels(world.board()):
        [sheet] = [message for message in world.one.sees() if message.flags.ephemeral]
        await world.one.press(sheet, re.search(r"[Pp]ress \*\*(.+?)\*\*", sheet.content)[1])
        clicks += 1
    assert clicks <= 25
    assert "That is the game" in world.board().content
    assert world.sql("SELECT * FROM results") == []
    await world.one.press(world.board(), "Rematch")
    assert ("🎓" in text(world.board()), "Easy computer" in text(world.board())) == (False, True)


@pytest.mark.parametrize("starter", SCREENS.about.starters)
def test_a_starter_is_a_duel_against_a_computer_that_exists(starter):
    assert starter.opponent in GAME.computers
    assert GAME.seating(Options(**starter.options)).most == 2


async def test_every_description_of_a_command_fits_a_phone(world):
    tree = world.env.bot.tree
    commands = [*tree.get_command("uw").commands, tree.get_command("play").get_command("ultra-warrior")]
    texts = [each.description for command in commands for each in (command, *command.parameters)]
    assert [each for each in texts if len(each) > 45] == []


@pytest.mark.parametrize("way", ["Rematch", "Join"])
async def test_a_rematch_keeps_the_settings_and_starts_once_both_have_agreed(world, way):
    await start_duel(world, scenario=4, choose=["Clock: live"])
    await resign(world.one)
    finished = world.board()
    assert "for those who played" in refusal(await world.onlooker.press(finished, "Rematch"))
    await world.two.press(finished, "Rematch")
    assert [user.id for user in world.board().mentions] == [world.one.id]
    assert "already have a game" in refusal(await world.two.press(finished, "Rematch"))
    await world.restart()
    await world.one.press(finished if way == "Rematch" else world.board(), way)
    table = await world.table()
    assert (table.id, table.status, table.options.scenario, table.timing.clock) == (2, "playing", 4, "live")
    assert "Set your shield" in text(world.board())


async def test_a_rematch_against_the_computer_keeps_the_sides(world):
    await world.one.slash("play ultra-warrior", scenario=3)
    for label in ("Add computer", "Swap sides", "Start"):
        await world.one.press(world.board(), label)
    await resign(world.one)
    await world.one.press(world.board(), "Rematch")
    table = await world.table()
    assert (table.id, table.status, table.seat_of(world.one.id)) == (2, "playing", 1)


async def test_the_ending_charts_the_sheets_and_offers_an_animated_replay(world):
    await start_duel(world)
    await fight_on_orders(world, Commander(world.one), Commander(world.two, shields=["Shield 12"]))
    table, ending = await world.table(), world.public()[1]
    assert Image.open(io.BytesIO(await ending.attachments[0].read())).width == 800

    chart = table_screens.ending(table, SCREENS).picture.drawing
    energy, shields, suits = (panel.values[table.seat_of(world.one.id)] for panel in chart.panels)
    [sheet] = table.match.view(table.seat_of(world.one.id)).sheets.values()
    assert (energy[:3], energy[-1]) == ((150, 150, energy[2]), sheet.energy.now)
    assert energy[2] <= 144
    assert (shields[:4], suits[0], suits[-1]) == ((None, 0, 6, 20), 30, sheet.suit.now)

    await world.restart()
    [file] = (await world.onlooker.press(ending, "Watch the replay")).response.attachments
    film = Image.open(io.BytesIO(await file.read()))
    assert (film.format, film.n_frames > 6 * (table.match.state.field.turn - 1)) == ("GIF", True)
    assert file.size < 10 * 1024 * 1024


async def test_a_game_that_no_longer_replays_still_ends_with_its_sheets_and_chart(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=7)
    world.sql("""UPDATE moves SET entry = replace(entry, '"amount":7', '"amount":700')""")
    await resign(world.one)
    ending = world.public()[1]
    assert ("EC Suit" in text(ending), len(ending.attachments)) == (True, 1)
    assert "older rules" in refusal(await world.one.press(ending, "Watch the replay"))


async def test_the_replay_is_sealed_until_the_game_ends(world):
    await start_duel(world)
    stored = world.env.backend.get_message(world.channel.id, world.board().id)
    stored.components[0]["components"][0]["custom_id"] = "gw:b:film:1::"
    assert "sealed" in refusal(await world.two.press(world.board(), "My sheet"))
