import asyncio
from types import SimpleNamespace

import discord
import pytest

from bot.scheduling.scheduler import RETRY_DELAYS, Scheduler
from tests.support.duel import a_step, reach_first_impulse, start_duel, who_is_up
from tests.support.world import labels, said_privately, text


def pings(world):
    return [[user.id for user in message.mentions] for message in world.pings()]


async def test_a_player_awaited_for_20_seconds_gets_one_ping_that_goes_when_he_acts(world):
    await world.call_in_the_channel()
    await start_duel(world, choose=["Clock: none"])
    await world.env.advance_time(10)
    await world.one.slash("uw shield", amount=0)
    await world.env.advance_time(9)
    assert pings(world) == []
    await world.env.advance_time(1.5)
    assert pings(world) == [[world.two.id]]
    await world.env.advance_time(86400)
    assert pings(world) == [[world.two.id]]
    await world.two.slash("uw shield", amount=0)
    assert pings(world) == []


async def test_a_player_whose_only_rival_is_the_computer_is_not_pinged(world):
    await world.one.slash("play ultra-warrior", opponent="easy")
    await world.env.advance_time(3600)
    assert (await world.table()).timing.awaited
    assert pings(world) == []


async def test_a_ping_survives_a_restart_and_is_not_repeated_by_one(world):
    await world.call_in_the_channel()
    await reach_first_impulse(world)
    for _ in range(2):
        await world.restart()
        await world.env.advance_time(21)
        assert pings(world) == [[who_is_up(world)[0].id]]
    await who_is_up(world)[0].press(world.board(), "Wait")
    assert pings(world) == []


async def test_a_player_at_the_board_has_one_sheet_that_follows_the_game(world):
    await reach_first_impulse(world)
    [first] = world.one.dms
    for _ in range(12):
        await who_is_up(world)[0].press(world.board(), "Wait")
    [second] = world.one.dms
    assert (second.id, "Turn 2" in text(second), "Shield 0" in labels(second)) == (first.id, True, True)


async def test_a_click_is_answered_by_one_edit_through_the_interaction(world):
    await reach_first_impulse(world)
    before = len(world.env.http_requests)
    await who_is_up(world)[0].press(world.board(), a_step(world))
    assert [request.path.rpartition("/")[2] for request in world.env.http_requests[before:]] == ["callback"]


async def test_one_players_closed_dms_do_not_hold_up_the_other(world):
    world.close_dms(world.one)
    await start_duel(world)
    await world.two.press(world.two.dms[-1], "Shield 6")
    await world.one.press((await world.one.slash("sheet")).response.message, "Shield 12")
    assert "is up" in text(world.board())
    assert ["DMs are closed" in text(message) for message in world.public()] == [False, True]


async def delete_board(world):
    await world.person("Moderator", manage_messages=True).member.delete(world.board())


async def test_a_deleted_board_is_posted_again_by_the_next_action_or_ping(world):
    await world.call_in_the_channel()
    await start_duel(world)
    await delete_board(world)
    await world.one.press(world.one.dms[-1], "Shield 0")
    assert "locked in" in text(world.board())
    await delete_board(world)
    await world.env.advance_time(21)
    assert "locked in" in text(world.board())


@pytest.mark.parametrize("code", [50083, 30046])
async def test_a_board_that_cannot_be_edited_is_posted_again(world, code):
    """An archived thread, and a message edited too often."""
    await start_duel(world)
    old = world.board()
    world.env.inject_error("*", f"/channels/*/messages/{old.id}", status=400, code=code, times=None)
    await world.one.press(world.one.dms[-1], "Shield 0")
    assert world.board().id != old.id
    assert "locked in" in text(world.board())


@pytest.mark.parametrize("while_offline", [False, True])
async def test_a_game_whose_channel_is_deleted_waits_to_be_moved_and_then_ends_cleanly(world, while_offline):
    await start_duel(world)
    if while_offline:
        world.env.inject_error("*", f"/channels/{world.channel.id}/*", status=404, code=10003, times=None)
        await world.one.press(world.one.dms[-1], "Shield 0")
    else:
        world.env.backend.delete_channel(world.channel.id)
    await world.env.advance_time(1)
    assert "was deleted" in text(world.two.dms[-1])
    await world.env.advance_time(14 * 86400)
    assert world.sql("SELECT status, claim, due_at FROM tables") == [("over", None, None)]
    assert world.sql("SELECT * FROM results") == []
    assert "called off" in text(world.two.dms[-1])


async def test_an_edit_lost_to_an_outage_is_made_later(world):
    await start_duel(world)
    world.env.inject_error("PATCH", f"/channels/{world.channel.id}/messages/*", status=503)
    await world.one.press(world.one.dms[-1], "Shield 0")
    assert "locked in" not in text(world.board())
    await world.env.advance_time(RETRY_DELAYS[0] + 1)
    assert "locked in" in text(world.board())


async def test_retries_stop_and_each_reuses_its_nonce(world):
    world.env.inject_error(
        "POST", f"/channels/{world.one.member.user.dm_channel.id}/messages", status=503, times=None
    )
    await start_duel(world, choose=["Clock: none"])
    await world.env.advance_time(86400)
    sends = world.requests("POST", f"{world.one.member.user.dm_channel.id}/messages")
    assert len(sends) == 1 + len(RETRY_DELAYS)
    assert len({send.json["nonce"] for send in sends}) == 1


@pytest.mark.parametrize("remedy", ["restart", "/board"])
async def test_the_final_sheets_outlast_an_outage_longer_than_the_retries(world, remedy):
    await start_duel(world)
    world.env.inject_error(
        "POST", f"/channels/{world.channel.id}/messages", status=503, times=1 + len(RETRY_DELAYS)
    )
    await world.one.press((await world.one.slash("resign")).response.message, "Resign")
    await world.env.advance_time(86400)
    assert len(world.public()) == 1
    await (world.restart() if remedy == "restart" else world.two.slash("board"))
    await world.env.advance_time(1)
    assert "EC Suit" in text(world.public()[1])


async def test_an_answer_that_was_retried_after_it_succeeded_posts_once(world, monkeypatch):
    send = discord.InteractionResponse.send_message

    async def send_twice(response, *args, **kwargs):
        await send(response, *args, **kwargs)
        raise discord.HTTPException(SimpleNamespace(status=400, reason="Bad Request"), {"code": 40060})

    monkeypatch.setattr(discord.InteractionResponse, "send_message", send_twice)
    await world.one.slash("play ultra-warrior")
    assert len(world.public()) == 1


async def test_messages_owed_at_a_crash_are_sent_after_the_restart(world, monkeypatch):
    await start_duel(world)
    with monkeypatch.context() as crashed:
        crashed.setattr(Scheduler, "deliver", lambda *_: asyncio.sleep(0))
        await world.one.slash("uw shield", amount=0)
    assert "locked in" not in text(world.board())
    await world.restart()
    await world.env.advance_time(1)
    assert "locked in" in text(world.board())


async def test_an_action_stands_and_is_delivered_though_its_interaction_expired(world):
    await start_duel(world)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.one.member.slash(world.channel, "uw shield", amount=0)
    assert "locked in" in text(world.board())


async def test_a_slow_answer_is_deferred_in_time(world, monkeypatch):
    store = world.services.store
    commit = store.commit

    async def slow_commit(change):
        await asyncio.sleep(60)
        return await commit(change)

    await start_duel(world)
    monkeypatch.setattr(store, "commit", slow_commit)
    monkeypatch.setattr("bot.delivery.reply.PATIENCE", 0.01)
    result = await world.one.slash("uw shield", amount=5)
    assert result.deferred
    await world.env.advance_time(61)
    assert "set to 5" in said_privately(result)


async def test_a_players_dm_channel_is_opened_once_and_for_all(world):
    await start_duel(world)
    await world.restart()
    await start_duel(world, channel=world.guild.create_text_channel("second"))
    assert (len(world.one.dms), len(world.requests("POST", "/users/@me/channels"))) == (2, 2)
