"""Playing without pictures."""

import pytest

from bot.games import GAMES
from tests.support.duel import start_duel
from tests.support.world import controls, labels, refusal, said_privately, text


async def begin(world, game):
    await world.one.slash(f"play {game}", **({"opponent": "easy"} if game == "ultra-warrior" else {}))
    if "Start" in labels(world.board()):
        await world.one.press(world.board(), "Start")


def buttons(message):
    return [control["custom_id"] for control in controls(message) if "menu" not in control]


@pytest.mark.parametrize("game", GAMES)
async def test_a_text_board_has_no_picture_and_every_button(world, game):
    await begin(world, game)
    drawn = world.board()
    assert drawn.embeds[0].image.url
    await world.one.switch_text_boards(drawn)
    assert not world.board().embeds[0].image.url
    assert not world.board().attachments
    assert set(buttons(drawn)) <= set(buttons(world.board()))
    await world.one.switch_text_boards(world.board())
    assert text(world.board()) == text(drawn)
    assert world.board().embeds[0].image.url


async def test_the_choice_reaches_running_games_and_later_ones_and_outlasts_a_restart(world):
    other = world.guild.create_text_channel("other")
    await world.one.slash("play vorpal")
    assert "now text" in said_privately(await world.one.slash("text-boards", other))
    await world.env.advance_time(1)
    assert not world.board().attachments
    await world.restart()
    await world.one.slash("play warp-lancer", other)
    assert not world.board(other).attachments


async def test_a_shared_board_keeps_its_picture_for_the_player_who_did_not_choose_text(world):
    await start_duel(world)
    short = text(world.board())
    await world.one.switch_text_boards(world.board())
    assert world.board().attachments
    assert len(text(world.board())) > len(short)
    await world.two.switch_text_boards(world.board())
    assert not world.board().attachments


async def test_an_onlooker_who_chooses_text_does_not_change_the_players_board(world):
    await world.one.slash("play vorpal")
    before = text(world.board())
    assert "now text" in said_privately(await world.onlooker.switch_text_boards(world.board()))
    assert (text(world.board()), bool(world.board().attachments)) == (before, True)


async def test_deleting_your_data_forgets_the_choice(world):
    await world.one.slash("text-boards")
    assert world.sql("SELECT count(*) FROM preferences") == [(1,)]
    asked = await world.one.confirm("Delete my data", "privacy")
    assert "keep your name" in said_privately(asked)
    await world.one.press(asked.response.message, "Delete everything")
    assert world.sql("SELECT count(*) FROM preferences") == [(0,)]


@pytest.mark.parametrize("game", GAMES)
async def test_look_describes_in_private_whatever_it_suggests(world, game):
    await begin(world, game)
    assert not said_privately(await world.one.slash("look")).startswith("🚫")
    for sight in list(await world.one.suggestions("look", "at"))[:3]:
        assert not said_privately(await world.one.slash("look", at=sight)).startswith("🚫")


async def test_look_needs_a_game(world):
    assert "`/play`" in refusal(await world.one.slash("look"))
