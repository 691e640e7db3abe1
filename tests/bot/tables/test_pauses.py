"""No clock runs while the players cannot play."""

import discord
import pytest
from simcord.backend.models import Overwrite

import bot.app
from bot.tables.clocks import DAY, HOUR
from tests.support.duel import start_duel
from tests.support.world import answer, refusal, said_privately, text

LIVE = ["Clock: live"]


async def waiting_for_two(world, choose=LIVE):
    await start_duel(world, choose=choose)
    await world.one.slash("uw shield", amount=0)


async def misses(world):
    return sum((await world.table()).timing.misses.values())


@pytest.mark.parametrize(("status", "code"), [(503, 0), (403, 50001)])
async def test_the_clock_stands_still_while_the_board_is_out_of_reach_and_then_goes_on(world, status, code):
    await waiting_for_two(world)
    world.env.inject_error("*", "/channels/*", status=status, code=code, times=None)
    await world.env.advance_time(HOUR)
    assert await misses(world) == 0
    await world.restart()
    await world.env.advance_time(1)
    world.env.backend.faults.clear()
    await world.env.advance_time(10)
    assert "Time runs out" in text(world.board())
    await world.env.advance_time(68)
    assert await misses(world) == 0
    await world.env.advance_time(3)
    assert await misses(world) == 1


async def test_trouble_that_is_first_noticed_at_the_deadline_leaves_a_reminders_time(world):
    await waiting_for_two(world, choose=[])
    await world.env.advance_time(DAY - HOUR)
    world.env.inject_error("*", "/channels/*", status=503, times=None)
    await world.env.advance_time(HOUR + 5)
    world.env.backend.faults.clear()
    await world.env.advance_time(4 * HOUR - 60)
    assert await misses(world) == 0
    await world.env.advance_time(120)
    assert await misses(world) == 1


@pytest.mark.parametrize("unavailable", [True, False])
async def test_the_clock_stands_still_while_the_server_is_unavailable_or_has_removed_the_bot(
    world, unavailable
):
    await waiting_for_two(world)
    await world.env.advance_time(10)
    await world.server_goes(unavailable=unavailable)
    await world.env.advance_time(20 * DAY)
    await world.server_comes_back()
    await world.env.advance_time(79)
    assert await misses(world) == 0
    await world.env.advance_time(2)
    assert await misses(world) == 1


async def test_a_run_of_ones_own_is_not_lost_while_its_channel_is_out_of_reach(world):
    await world.one.slash("play vorpal")
    world.env.inject_error("*", "/channels/*", status=403, code=50001, times=None)
    await world.env.advance_time(40 * DAY)
    assert world.sql("SELECT status FROM tables") == [("playing",)]


@pytest.mark.parametrize("jump", [15 * DAY, -15 * DAY])
@pytest.mark.parametrize("while_stopped", [False, True])
async def test_a_jump_of_the_hosts_clock_costs_nobody_time_and_stops_no_clock(
    world, monkeypatch, jump, while_stopped
):
    shift = [0]
    monkeypatch.setattr(bot.app, "_now", lambda: discord.utils.utcnow().timestamp() + shift[0])
    await world.restart()
    await waiting_for_two(world)
    await world.env.advance_time(30)
    if while_stopped:
        await world.stand_still()
        world.services.uptime._last_beat = float("-inf")
    shift[0] = jump
    await (world.restart() if while_stopped else world.one.slash("board"))
    await world.env.advance_time(59)
    assert "ran out of time" not in text(world.board())
    await world.env.advance_time(33)  # At most, the decision gets its whole time again.
    assert "miss 1 of 3" in text(world.board())


async def delete_the_channel(world):
    other = world.guild.create_text_channel("other")
    world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(1)
    return other


async def test_deleting_the_channel_does_not_escape_a_rated_game(world):
    await waiting_for_two(world)
    other = await delete_the_channel(world)
    assert all(
        "type `/board` in a free channel" in person.dms[-1].content for person in (world.one, world.two)
    )
    await world.env.advance_time(DAY)
    assert "no game" in refusal(await world.onlooker.slash("board", other))
    await world.one.confirm("Move table", "board", other)
    assert not any("free channel" in message.content for message in world.two.dms)
    for _ in range(6):
        if "(One) is up" in text(world.board(other)):
            await world.one.press(world.board(other), "Wait")
        await world.env.advance_time(91)
    assert dict(world.sql("SELECT user_id, verdict FROM results WHERE ladder IS NOT NULL")) == {
        world.one.id: "win",
        world.two.id: "loss",
    }


async def test_a_game_cannot_be_moved_out_of_an_opponents_sight(world):
    await waiting_for_two(world)
    other = await delete_the_channel(world)
    hidden = discord.Permissions(view_channel=True).value
    world.env.backend.set_overwrite(other.id, Overwrite(world.two.id, 1, 0, hidden))
    offer = await world.one.slash("board", other)
    assert "Two may not be able to play here" in refusal(await world.one.press(answer(offer).message, "Move"))


async def test_a_game_that_nobody_moves_from_its_deleted_channel_ends_with_no_result(world):
    await waiting_for_two(world)
    await delete_the_channel(world)
    await world.env.advance_time(14 * DAY)
    assert (world.sql("SELECT status, claim FROM tables"), world.sql("SELECT * FROM results")) == (
        [("over", None)],
        [],
    )


async def test_someone_elses_deleting_the_channel_costs_a_lone_player_nothing(world):
    await world.one.slash("play vorpal")
    other = await delete_the_channel(world)
    assert "goes on here" in text((await world.one.confirm("Move table", "board", other)).response)
    await world.one.press(world.board(other), "One round")
    assert world.sql("SELECT * FROM results") == []


async def test_an_offered_table_that_nobody_starts_is_deleted_after_an_hour(world):
    await world.one.slash("play vorpal")
    offers = [await world.two.slash("play vorpal")]
    await world.env.advance_time(HOUR + 1)
    offers.append(await world.two.slash("play vorpal"))
    await world.restart()
    await world.env.advance_time(HOUR + 1)
    assert world.sql("SELECT id FROM tables") == [(1,)]
    assert "no longer exists" in said_privately(await world.two.press(offers[1].response.message, "Play in"))
