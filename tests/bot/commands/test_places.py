"""Kinds of channel and of install, and what is said before a game starts in them."""

import discord
import pytest
from simcord.backend.models import Overwrite

from tests.support.duel import start_duel
from tests.support.world import labels, refusal, said_privately, text


def refuse_access(world, channel):
    world.env.inject_error("*", f"/channels/{channel.id}/*", status=403, code=50001, times=None)


async def new_thread(world, kind):
    thread = world.env.backend.create_thread(world.channel.id, "thread", world.one.id, type=kind.value)
    await world.env.settle()
    return type(world.channel)(world.env, world.guild, thread)


@pytest.mark.parametrize(("command", "options"), [("play vorpal", {}), ("daily", {"game": "vorpal"})])
async def test_an_install_without_the_bot_scope_gets_the_invite_and_no_game(
    world, monkeypatch, command, options
):
    monkeypatch.setattr(world.env.bot, "get_guild", lambda _: None)
    refuse_access(world, world.channel)
    said = refusal(await world.one.slash(command, **options))
    assert all(words in said for words in ("not added as a member", "scope=bot"))
    assert world.sql("SELECT id FROM tables") == []


async def test_a_private_thread_needs_the_bot_to_be_mentioned_first(world):
    thread = await new_thread(world, discord.ChannelType.private_thread)
    refuse_access(world, thread)
    assert "Mention <@" in refusal(await world.one.slash("play vorpal", thread))
    world.env.backend.faults.clear()
    await world.one.slash("play vorpal", thread)
    assert world.sql("SELECT channel_id FROM tables") == [(thread.id,)]


async def test_a_voice_channels_chat_takes_connect(world):
    voice = world.guild.create_voice_channel("voice")
    denied = discord.Permissions(connect=True).value
    world.env.backend.set_overwrite(voice.id, Overwrite(world.env.backend.bot_user.id, 1, 0, denied))
    await world.env.settle()
    assert "**Connect**" in refusal(await world.one.slash("play vorpal", voice))


@pytest.mark.parametrize(("parent", "kind"), [("text", 11), ("news", 10)])
async def test_a_new_thread_suits_its_channel_stays_open_a_week_and_has_the_players_in_it(
    world, parent, kind
):
    create = world.env.backend.create_thread  # SimCord cannot store an announcement channel's thread.
    world.env.backend.create_thread = lambda *arguments, **options: create(
        *arguments, **options | {"type": 11}
    )
    channel = getattr(world.guild, f"create_{parent}_channel")("parent")
    await world.env.settle()
    await world.one.slash("play ultra-warrior", channel)
    await world.two.press(world.board(channel), "Join")
    await world.one.press(world.board(channel), "Move to a thread")
    [made] = world.requests("POST", "/threads")
    assert (made.json["type"], made.json["auto_archive_duration"]) == (kind, 7 * 24 * 60)
    assert all(world.requests("PUT", f"/thread-members/{person.id}") for person in (world.one, world.two))


async def test_no_thread_is_offered_where_the_bot_may_not_open_one(world):
    denied = discord.Permissions(create_public_threads=True).value
    world.env.backend.set_overwrite(world.channel.id, Overwrite(world.env.backend.bot_user.id, 1, 0, denied))
    await world.env.settle()
    await world.one.slash("play ultra-warrior")
    assert "Move to a thread" not in labels(world.board())
    assert labels((await world.two.slash("play vorpal")).response.message) == []


async def test_a_wait_for_the_next_thread_is_named(world, monkeypatch):
    async def limited(*_, **__):
        raise discord.RateLimited(200)

    monkeypatch.setattr(discord.TextChannel, "create_thread", limited)
    await world.one.slash("play ultra-warrior")
    assert "another thread here <t:" in refusal(await world.one.press(world.board(), "Move to a thread"))


async def test_a_command_that_this_version_lacks_is_answered(world):
    world.env.bot.tree.remove_command("roll")
    assert "has changed" in refusal(await world.one.slash("roll", dice="d6"))
    assert [type(error) for error in world.env.errors] == [discord.app_commands.CommandNotFound]
    world.env._errors.clear()


async def test_board_asks_which_of_two_dailies_is_meant_and_shows_the_one_named(world):
    for game in ("vorpal", "warp-lancer"):
        await world.one.slash("daily", game=game)
    assert "more than one daily" in refusal(await world.one.slash("board"))
    assert "Table 2" in said_privately(await world.one.slash("board", table="2"))


async def test_board_does_not_move_a_table_that_is_named_from_another_channel(world):
    await start_duel(world)
    other = world.guild.create_text_channel("other")
    assert "elsewhere" in refusal(await world.one.slash("board", other, table="1"))
    assert "Waiting" in text(world.board())
