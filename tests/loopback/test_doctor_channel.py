"""`gamewarden doctor --channel`, on the stand-in."""

import asyncio
import json
import signal
from math import inf

import pytest

from bot.games import GAMES
from bot.screens.refs import Ref
from tests.loopback import shapes
from tests.loopback.crowd import Player
from tests.loopback.process import Bot
from tests.loopback.rest import TOKEN
from tests.loopback.server import until
from tests.support.stored import contents, gamewarden

URL = "sqlite:///gamewarden.db"


@pytest.fixture
def doctor(aimed):
    """Gives the channel's findings of one status, each as `message fix`."""

    async def examine(channel, status="problem", token=TOKEN):
        arguments = ("doctor", "--channel", str(getattr(channel, "id", channel)), "--json")
        result = await asyncio.to_thread(gamewarden, URL, *arguments, DISCORD_TOKEN=token)
        findings = json.loads(result.stdout)["findings"]
        problems = [each for each in findings if each["status"] == "problem"]
        assert result.exit_code == bool(problems)
        assert all(each["fix"] for each in problems)
        assert TOKEN not in result.output
        found = [each for each in findings if (each["check"], each["status"]) == ("channel", status)]
        return [f"{each['message']} {each['fix'] or ''}".strip() for each in found]

    return examine


@pytest.mark.parametrize(("kind", "thread_kind"), [(shapes.TEXT, 11), (shapes.ANNOUNCEMENTS, 10)])
async def test_a_healthy_channel_takes_every_step_and_is_left_empty(discord, doctor, kind, thread_kind):
    channel = discord.new_channel(discord.new_guild(), type=kind)
    steps = await doctor(channel, "ok")
    for plugin in GAMES.values():
        assert [step.split()[0] for step in steps if f"the {plugin.screens.about.title} board" in step] == [
            "Post",
            "Edit",
            "Delete",
        ]
    assert any("not deleted, because that takes Manage Threads" in step for step in steps)
    [thread] = discord.threads(channel)
    assert (thread.type, thread.archived, thread.messages, channel.messages) == (thread_kind, True, {}, {})
    assert not discord.gateway.identifies
    assert not discord.rest.limits.refusals


@pytest.mark.parametrize(
    ("permission", "words", "steps"),
    [
        ("send_messages", "The bot lacks Send Messages.", ["Post"] * len(GAMES)),
        ("embed_links", "The bot lacks Embed Links.", ["Post"] * len(GAMES)),
        ("read_message_history", "without Read Message History", ["Read"]),
        ("create_public_threads", "The bot lacks Create Public Threads.", ["Make"]),
        ("send_messages_in_threads", "The bot lacks Send Messages in Threads.", ["Post"]),
        ("view_channel", "give it View Channel", ["Find"]),
    ],
)
async def test_a_missing_permission_is_named_at_each_step_that_takes_it(
    discord, channel, doctor, permission, words, steps
):
    channel.deny(permission)
    refused = await doctor(channel)
    assert [line.split()[0] for line in refused] == steps
    assert all(words in line for line in refused)
    assert not channel.messages
    assert all(thread.archived for thread in discord.threads(channel))


@pytest.mark.parametrize("words", ["The bot lacks Attach Files.", "error 400001"])
async def test_where_files_are_refused_only_the_boards_with_pictures_fail(discord, channel, doctor, words):
    if "Attach" in words:
        channel.deny("attach_files")
    else:
        discord.rest.uploads_limited.add(channel.guild_id)
    refused = await doctor(channel)
    assert any(line.startswith("Post the LANCER board") for line in refused)
    assert all("with its picture" in line and words in line for line in refused)


async def test_a_voice_channels_chat_takes_connect_and_has_no_threads(discord, doctor):
    voice = discord.new_channel(discord.new_guild(), type=shapes.VOICE)
    assert await doctor(voice, "skipped") == ["Make a thread: this kind of channel has none."]
    voice.deny("connect")
    discord.rest.limits.forget()
    assert ["The bot lacks Connect." in line for line in await doctor(voice)] == [True] * len(GAMES)


async def test_a_place_that_the_bot_cannot_use_gets_its_cause(discord, channel, doctor):
    discord.rest.limits.rates.clear()
    private = discord.new_thread(channel, shapes.PRIVATE_THREAD)
    for place, words in (
        (123, "Copy Channel ID"),
        (discord.new_channel(discord.new_guild(joined=False)), "Add the bot to that server"),
        (private, "@mention the bot"),
        (discord.new_thread(channel, locked=True, archived=True), "unlock the thread"),
        (
            discord.new_channel(channel.guild_id, type=shapes.FORUM),
            "cannot be played in that kind of channel",
        ),
        (discord.new_channel(channel.guild_id, type=99), "cannot be played in that kind of channel"),
        (discord.dms(5), "cannot be played in that kind of channel"),
    ):
        assert words in (await doctor(place))[0]
    private.members.add(shapes.BOT_ID)
    assert await doctor(private) == []


@pytest.mark.parametrize(
    ("fault", "step", "words"),
    [
        (("PATCH", "/channels/*/messages/*", 400, 50035), "Edit the", "error 50035 (Invalid Form Body)"),
        (("POST", "/channels/*/threads", 429), "Make a thread", "rate limit. Try again in 280 seconds"),
        (("DELETE", "/channels/*/messages/*", 503), "Delete the", "status 503"),
        (
            ("PATCH", "/channels/*[0-9]", 403, 50013),
            "Edit the",
            "Send Messages, Embed Links and Attach Files",
        ),
        (("GET", "/guilds/*", 503), "Read the bot's permissions", "status 503"),
    ],
)
async def test_one_refused_step_is_named_and_the_rest_go_on(discord, channel, doctor, fault, step, words):
    discord.fail(*fault, retry_after=280)
    [refused] = await doctor(channel)
    assert refused.startswith(step)
    assert words in refused
    assert not channel.messages


async def test_a_channel_is_not_tried_with_a_rejected_token(discord, channel, doctor):
    assert await doctor(channel, "skipped", token="wrong") == ["The token must be right first."]


async def test_a_channel_may_be_given_by_its_link_and_not_by_its_name(channel, doctor):
    link = f"https://discord.com/channels/{channel.guild_id}/{channel.id}"
    assert (await doctor(link, "ok"))[0] == f"Find channel {channel.id}."
    result = gamewarden(URL, "doctor", "--channel", "#games")
    assert (result.exit_code, "--channel takes a channel's id or link" in result.output) == (1, True)


async def test_an_interrupted_test_still_deletes_its_boards(discord, channel, tmp_path):
    held = discord.fail("POST", "/channels/*/threads", until=asyncio.Event())
    process = Bot(discord, tmp_path)
    await process.launch("doctor", "--channel", str(channel.id))
    await until(lambda: held.hits or process.process.returncode is not None)
    assert len(channel.messages) == len(GAMES)
    await process.kill(signal.SIGINT)
    assert not channel.messages


async def is_refused(exchange):
    """The refusal of a menu's pick may follow an edit that only clears the pick."""
    await until(lambda: any("no longer exists" in shapes.text(shown) for shown in exchange.shown))


async def test_beside_a_running_bot_no_sample_control_touches_a_game(discord, channel, bot, doctor):
    player = Player(discord, "vorpal", channel)
    await player.begin()
    board = channel.public()[0]
    shown = json.dumps(board)
    discord.fail("DELETE", f"/channels/{channel.id}/*", 503, times=inf)
    await doctor(channel)
    samples, before = channel.public()[1:], contents(URL)
    assert len(samples) == len(GAMES)
    for sample in samples:
        controls = shapes.controls(sample)
        assert {Ref.parse(ref).table_id for _, ref, _ in controls} == {0}
        for data in {Ref.parse(ref).verb: data for _, ref, data in controls}.values():
            await is_refused(await discord.click(player.user_id, sample, data))
            await asyncio.sleep(0.11)  # Under the flood limit.
    assert [contents(URL)[name] for name in ("tables", "moves")] == [before["tables"], before["moves"]]
    assert json.dumps(board) == shown
    assert " ERROR " not in bot.log
