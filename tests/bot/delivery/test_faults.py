"""Each of Discord's errors, on each kind of request. None may wedge the table or be retried for ever."""

import asyncio
from contextlib import contextmanager

import discord
import pytest
from simcord.backend.models import Overwrite

from bot.scheduling.scheduler import RETRY_DELAYS, Scheduler
from tests.support.duel import reach_first_impulse, start_duel, who_is_up
from tests.support.world import text

ERRORS = [
    *((403, code) for code in (50007, 50278, 50001, 50013, 160005)),
    *((400, code) for code in (40003, 40060, 50083, 30046)),
    *((404, code) for code in (10062, 10015, 10008)),
    (401, 50027),
    (401, 0),
    (429, 0),
    (503, 0),
]


def deny(world, **permissions):
    denied = discord.Permissions(**permissions).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.env.backend.bot_user.id, 1, 0, denied))


@contextmanager
def sends_unheard(monkeypatch):
    send = discord.PartialMessageable.send

    async def send_and_fail(*args, **kwargs):
        await send(*args, **kwargs)
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", send_and_fail)
        yield


def notices(messages):
    return [message.content for message in messages if "I cannot post" in message.content]


@pytest.mark.parametrize(("status", "code"), ERRORS)
async def test_play_goes_on_after_an_error_on_every_request_and_retries_stop(world, status, code):
    await start_duel(world, choose=["Clock: none"])
    for path in ("/channels/*", "/interactions/*", "/webhooks/*"):
        world.env.inject_error("*", path, status=status, code=code, times=None)
    await world.one.member.slash(world.channel, "uw shield", amount=0)
    await world.env.advance_time(3600)
    requests = len(world.env.http_requests)
    await world.env.advance_time(86400)
    assert len(world.env.http_requests) == requests
    world.env.backend.faults.clear()
    await world.two.slash("uw shield", amount=0)
    assert "is up" in text(world.board())
    assert sum(bool(message.embeds) for message in world.public()) == 1


async def test_dms_that_are_opened_too_fast_are_sent_later(world):
    world.env.inject_error("POST", "/users/@me/channels", status=400, code=40003, times=2)
    await start_duel(world)
    assert not world.one.dms
    await world.env.advance_time(RETRY_DELAYS[0] + 1)
    assert [len(world.one.dms), len(world.two.dms)] == [1, 1]


async def test_a_send_that_worked_unheard_is_not_repeated_once_its_nonce_has_lapsed(world, monkeypatch):
    await world.call_in_the_channel()
    await reach_first_impulse(world)
    with sends_unheard(monkeypatch):
        await world.env.advance_time(21)
    await world.restart(down_for=3600)
    await world.env.advance_time(1)
    assert len(world.pings()) == 1
    await who_is_up(world)[0].press(world.board(), "Wait")
    assert world.pings() == []


async def test_a_sheet_that_was_sent_unheard_replaces_the_old_one_though_its_call_has_passed(
    world, monkeypatch
):
    await reach_first_impulse(world)
    person, _ = who_is_up(world)
    with sends_unheard(monkeypatch):
        await world.env.advance_time(21)
    _, unheard = person.dms
    await person.press(world.board(), "Wait")
    assert [message.id for message in person.dms] == [unheard.id]


async def test_a_clock_fires_on_time_though_a_message_is_waiting_for_a_retry(world):
    await start_duel(world, choose=["Clock: live"])
    world.env.inject_error("POST", f"/channels/{world.channel.id}/messages", status=503, times=None)
    await world.env.advance_time(91)
    assert "miss 1 of 3" in text(world.board())


async def test_a_lost_permission_is_named_once_to_players_the_channel_and_whoever_can_grant_it(world):
    office = world.guild.create_text_channel("moderators")
    world.env.backend.edit_guild(world.guild.id, {"system_channel_id": office.id})
    manager = world.person("Manager", manage_roles=True)
    await world.call_in_the_channel()
    await start_duel(world)
    deny(world, send_messages=True)
    await world.env.advance_time(3600)
    for told in (world.one.dms, world.two.dms, office.history()):
        [notice] = notices(told)
        assert f"<#{world.channel.id}>: I need **Send Messages**" in notice
    assert (notices(world.onlooker.dms), notices(manager.dms)) == ([], [])
    for _ in range(2):
        await world.onlooker.slash("help", office)
        await manager.slash("help", office)
        await world.one.slash("sheet")
    assert [len(notices(person.sees(office))) for person in (world.onlooker, manager)] == [1, 2]
    assert len(notices(world.public())) == 1


async def test_what_was_owed_is_sent_as_soon_as_the_permission_is_granted(world):
    await world.call_in_the_channel()
    await start_duel(world)
    deny(world, send_messages=True)
    await world.env.advance_time(3600)
    world.env.backend.delete_overwrite(world.channel.id, world.env.backend.bot_user.id)
    await world.env.advance_time(1)
    assert len(world.pings()) == 2
    await world.one.slash("sheet")
    assert notices(world.public()) == []


async def test_a_locked_thread_is_named_with_who_can_unlock_it(world):
    await start_duel(world)
    world.env.inject_error("*", f"/channels/{world.channel.id}/*", status=403, code=160005, times=None)
    await world.one.press(world.one.dms[-1], "Shield 0")
    assert "**Manage Threads** can unlock it" in notices(world.two.dms)[0]


async def test_a_player_cannot_run_up_refusals_until_discord_bans_the_bot(world):
    await start_duel(world)
    world.env.inject_error("*", f"/channels/{world.channel.id}/*", status=403, code=50001, times=None)
    await world.one.slash("uw shield", amount=0)
    for _ in range(30):
        await world.one.slash("sheet")
    assert len(world.requests("PATCH", str(world.board().id))) == 5


async def test_a_lock_that_is_gone_is_not_named_afterwards(world):
    await start_duel(world)
    world.env.inject_error("PATCH", f"/channels/{world.channel.id}/*", status=403, code=160005)
    for person in (world.one, world.two):
        await person.press(person.dms[0], "Shield 0")
    await world.one.slash("sheet")
    assert notices(world.public()) == []


async def test_an_old_board_that_could_not_be_deleted_goes_later(world):
    await world.one.slash("play vorpal")
    world.env.inject_error("DELETE", "/channels/*", status=503)
    await world.one.slash("board")
    assert len(world.public()) == 2
    await world.one.press(world.board(), "Piles")
    assert len(world.public()) == 1


async def test_a_board_that_a_command_brought_down_just_before_a_crash_replaces_the_old_one(
    world, monkeypatch
):
    await world.one.slash("play vorpal")
    with monkeypatch.context() as crashed:
        crashed.setattr(Scheduler, "deliver", lambda *_: asyncio.sleep(0))
        await world.one.slash("vorpal round")
    newest = world.board()
    await world.restart()
    await world.env.advance_time(1)
    assert [message.id for message in world.public()] == [newest.id]


async def test_channels_that_keep_the_bot_waiting_hold_up_no_other_tables_timer(world, monkeypatch):
    send = discord.PartialMessageable.send

    async def hang_elsewhere(channel, *args, **kwargs):
        await asyncio.sleep(0 if channel.id == world.channel.id else 600)
        return await send(channel, *args, **kwargs)

    await world.call_in_the_channel()
    for number in range(9):
        await start_duel(world, channel=world.guild.create_text_channel(f"slow-{number}"))
    await start_duel(world)
    with monkeypatch.context() as patch:
        patch.setattr(discord.PartialMessageable, "send", hang_elsewhere)
        await world.env.advance_time(23)
    assert len(world.pings()) == 2
    await world.env.advance_time(601)


async def test_a_board_that_was_never_noted_is_found_though_the_game_has_moved_on(world, monkeypatch):
    with monkeypatch.context() as crashed:
        crashed.setattr(Scheduler, "deliver", lambda *_: asyncio.sleep(0))
        await world.one.slash("play vorpal")
        first = world.board()
        world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
        await world.one.member.click(first, label="One round")
    await world.restart()
    await world.env.advance_time(1)
    assert [(message.id, text(message) == text(first)) for message in world.public()] == [(first.id, False)]


async def test_a_board_is_put_right_after_a_crash_though_its_noted_digest_is_the_wanted_one(world):
    await world.one.slash("play vorpal")
    wanted = text(world.board())
    world.env.backend.get_message(
        world.channel.id, world.board().id
    ).content = "An answer that was never noted"
    world.sql("UPDATE tables SET due_at = updated_at")
    await world.restart()
    await world.env.advance_time(1)
    assert text(world.board()) == wanted


async def test_an_ending_that_was_sent_unheard_is_not_taken_for_the_board(world, monkeypatch):
    await start_duel(world)
    with sends_unheard(monkeypatch):
        await world.one.confirm("Resign", "resign")
    up = [(message.id, text(message)) for message in world.public()]
    await world.restart()
    await world.env.advance_time(1)
    assert len(up) == 2
    assert [(message.id, text(message)) for message in world.public()] == up


async def test_an_ending_is_not_taken_for_the_board_though_neither_was_noted(world):
    await start_duel(world)
    await world.one.confirm("Resign", "resign")
    up = [(message.id, text(message)) for message in world.public()]
    world.sql("DELETE FROM posts WHERE slot IN ('board', 'ending')")
    world.sql("UPDATE tables SET due_at = updated_at")
    await world.restart()
    await world.env.advance_time(1)
    assert [(message.id, text(message)) for message in world.public()] == up
