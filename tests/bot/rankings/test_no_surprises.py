"""A player is told what a game counts for before it is too late to matter."""

from tests.support.league import duel, play_out
from tests.support.world import labels, said_privately, text


async def test_a_rematch_past_the_pairs_limit_says_so_before_the_rival_joins(world):
    for _ in range(3):
        await duel(world, world.one, world.two)
    await world.one.press(world.public()[-1], "Rematch")
    assert "Unranked, because the same two people have had 3" in text(world.board())


async def test_a_rematch_after_a_lesson_waits_in_a_lobby_that_says_it_is_ranked(world):
    await world.one.slash("uw learn")
    await play_out(world)
    await world.one.press(world.public()[-1], "Rematch")
    assert "Start" in labels(world.board())
    assert "Ranked: " in text(world.board())


async def test_playing_again_after_a_solo_lesson_asks_before_it_starts_a_ranked_game(world):
    await world.one.confirm("Learn Vorpal", "help")
    await play_out(world)
    asked = await world.one.press(world.board(), "Play again")
    assert "is ranked" in said_privately(asked)
    assert (await world.table()).id == 1
    await world.one.press(asked.response.message, "Play ranked")
    assert "Table 2 · One · Ranked" in text(world.board())


async def test_ending_a_table_names_whoever_will_still_lose(world):
    moderator = world.person("Mod", manage_messages=True)
    await world.one.slash("play vorpal")
    assert "Nobody wins or loses" in said_privately(await moderator.slash("end"))
    await world.one.hint(world.board())
    assert "still counts as a loss for One" in said_privately(await moderator.slash("end"))


async def test_resigning_says_whether_the_loss_is_ranked(world):
    await world.one.slash("play vorpal")
    assert "a ranked loss" in said_privately(await world.one.slash("resign"))
    await world.two.slash_in_dm("play vorpal")
    assert "unranked" in said_privately(await world.two.slash_in_dm("resign"))
