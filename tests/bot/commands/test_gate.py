import pytest

from tests.support.duel import start_duel
from tests.support.world import refusal, said_privately, text


@pytest.fixture(autouse=True)
def _limits(world):
    world.env.bot.limits.are_on = True


async def test_the_eleventh_action_in_a_second_is_refused_for_that_user_alone(world):
    await start_duel(world)
    await world.env.advance_time(1)
    for _ in range(5):
        await world.one.slash("sheet")
        await world.one.press(world.board(), "My sheet")
    for attempt in (world.one.slash("uw shield", amount=6), world.one.press(world.one.dms[-1], "Shield 6")):
        assert "Slow down: the limit is 10 actions a second" in refusal(await attempt)
    assert "locked in" not in text(world.board())
    assert "set to 6" in said_privately(await world.two.slash("uw shield", amount=6))
    await world.env.advance_time(1)
    assert "set to 6" in said_privately(await world.one.slash("uw shield", amount=6))


async def test_ten_actions_a_second_can_go_on_for_ever(world):
    for _ in range(40):
        assert "🚫" not in text((await world.one.slash("roll", dice="d6")).response)
        await world.env.advance_time(0.101)


async def test_the_eleventh_new_game_in_a_minute_is_refused_with_the_wait(world):
    for number in range(10):
        await world.one.slash("play vorpal", world.guild.create_text_channel(f"room-{number}"))
        await world.env.advance_time(2)
    assert "10 new games a minute, so that was not done. Try again in 40 seconds" in refusal(
        await world.one.slash("play vorpal")
    )
    assert world.sql("SELECT count(*) FROM tables") == [(10,)]
    await world.env.advance_time(40)
    await world.one.slash("play vorpal")
    assert world.sql("SELECT count(*) FROM tables") == [(11,)]


async def test_the_eleventh_upload_in_a_minute_is_refused_before_it_is_downloaded(world):
    manager = world.person("Manager", manage_guild=True)
    for _ in range(5):
        for command in ("pack add", "lancer import"):
            assert "Slow down" not in said_privately(await manager.slash(command, file=("x.toml", b"=")))
            await world.env.advance_time(1)
    answer = await manager.slash("pack add", file=("x.toml", b"="))
    assert ("10 uploads a minute" in refusal(answer), answer.deferred) == (True, False)


async def test_typing_fast_costs_suggestions_and_no_actions(world):
    await start_duel(world)
    found = [await world.one.suggestions("sheet", "table") for _ in range(11)]
    assert [bool(choices) for choices in found] == [True] * 10 + [False]
    assert "set to 6" in said_privately(await world.one.slash("uw shield", amount=6))
