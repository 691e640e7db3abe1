"""What takes real sockets to show: discord.py's own retries, nonces, the gateway, and a flood."""

import asyncio
import itertools
import signal
import sqlite3
from contextlib import closing
from math import inf

import aiohttp
import pytest

from tests.loopback import shapes
from tests.loopback.crowd import Player
from tests.loopback.duel import Duel
from tests.loopback.process import Bot
from tests.loopback.rest import TOKEN
from tests.loopback.server import until
from tests.loopback.stock import positions, stock
from tests.support.postgres import free_port


@pytest.mark.parametrize(("status", "after_success"), [(429, False), (502, True)])
async def test_a_request_that_is_retried_posts_once(discord, channel, bot, status, after_success):
    faults = [
        discord.fail("POST", path, status, after_success=after_success)
        for path in ("/interactions/*", "/channels/*/messages")
    ]
    duel = await Duel(discord, channel).start()
    for person in duel.people:
        await duel.shield(person, 6)
    await duel.board_says("is up")
    assert [fault.hits for fault in faults] == [1, 1]
    # A hand-over's new sheet goes up just before the old one comes down.
    await until(lambda: [len(duel.sheets(person)) for person in duel.people] == [1, 1])
    assert len(channel.public()) == 1
    assert " ERROR " not in bot.log
    assert [secret for secret in (TOKEN, *discord.exchanges) if secret in bot.log] == []


async def test_a_long_rate_limit_in_one_channel_holds_up_nothing_else_at_its_table(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    limit = discord.fail("PATCH", f"/channels/{channel.id}/*", 429, retry_after=3600)
    await duel.shield(duel.people[0], 6)
    await until(lambda: limit.hits)
    await duel.shield(duel.people[1], 6)
    await duel.board_says("is up")


async def test_a_click_during_a_dropped_gateway_counts_once_it_resumes(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    await discord.gateway.drop()
    await (await duel.shield(duel.people[0], 6)).answer()
    await duel.board_says("locked in")
    assert discord.gateway.identifies == 1


async def test_a_reset_token_stops_the_bot_for_good_with_one_clear_line(discord, bot):
    await discord.gateway.drop(4004)
    assert await bot.finish() == 78
    assert bot.log.splitlines()[-1].startswith("Error: DISCORD_TOKEN: Discord rejected it")


@pytest.mark.parametrize("shards", [1, 2])
async def test_a_refused_first_connection_is_tried_again_with_no_traceback(
    discord, channel, tmp_path, shards
):
    discord.gateway.refusing = True
    discord.fail("GET", "/gateway/bot", 503)
    bot = Bot(discord, tmp_path, shard_count=shards)
    await bot.launch("run")
    try:
        await until(lambda: "status 503" in bot.log or bot.process.returncode is not None)
        discord.gateway.refusing = False
        await until(lambda: len(discord.gateway.sessions) == shards or bot.process.returncode is not None)
        await Player(discord, "vorpal", channel).begin()
        assert await bot.kill(signal.SIGTERM) == 0
        assert "Traceback" not in bot.log
    finally:
        await bot.kill()


async def test_a_crash_loop_waits_rather_than_use_up_the_days_connections(discord, tmp_path):
    discord.rest.start_limit["remaining"] = 5
    bot = Bot(discord, tmp_path)
    await bot.launch("run")
    try:
        await until(lambda: "Waiting 86400 s" in bot.log or discord.gateway.identifies)
        assert discord.gateway.identifies == 0
    finally:
        await bot.kill()


@pytest.mark.parametrize("retry_after", [3, 45])
async def test_a_board_too_old_to_edit_is_replaced_at_once(discord, channel, bot, retry_after):
    duel = await Duel(discord, channel).start()
    old = f"/channels/{channel.id}/messages/{duel.board['id']}"
    refusal = discord.fail("PATCH", old, 429, 30046, times=inf, retry_after=retry_after)
    await duel.shield(duel.people[0], 6)
    await duel.board_says("locked in")
    assert refusal.hits == 1


async def test_two_who_press_rematch_together_get_one_game(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    await (await duel.shield(duel.people[0], 0)).answer()
    asked = await (await discord.slash(duel.people[0], channel, "resign")).answer()
    await duel.press(duel.people[0], asked, "Resign")
    await duel.board_says("rating")
    await until(lambda: "Game over" in shapes.text(channel.public()[-1]))
    presses = [await discord.press(person, duel.board, "Rematch") for person in duel.people]
    await asyncio.gather(*(press.acknowledged.wait() for press in presses))
    await until(lambda: "Set your shield" in shapes.text(channel.public()[-1]))
    assert "Table 2 " in shapes.text(channel.public()[-1])


async def test_one_player_after_another_gets_a_thread(discord, channel, bot):
    await Player(discord, "vorpal", channel).begin()
    for person in (discord.new_id() for _ in range(3)):
        offer = await (await discord.slash(person, channel, "play vorpal")).answer()
        said = await (await discord.press(person, offer, "Play in a new thread")).answer()
        assert said["content"] == f"Your table is in <#{discord.threads(channel)[-1].id}>."
    await until(lambda: all(thread.public() for thread in discord.threads(channel)))
    assert len(discord.threads(channel)) == 3


async def test_a_backlog_past_the_global_limit_is_delivered_whole(discord, tmp_path):
    url = f"sqlite:///{tmp_path}/backlog.db"
    players = await stock(discord, url, itertools.islice(positions("vorpal"), 80))
    async with Bot(discord, tmp_path, database_url=url) as bot:
        await until(lambda: all(player.place.public() for player in players))
    assert {len(player.place.public()) for player in players} == {1}
    assert " ERROR " not in bot.log


async def test_a_flood_is_told_to_slow_down_while_another_player_is_served(discord, channel, bot):
    flooder, other = (
        Player(discord, "vorpal", channel),
        Player(discord, "vorpal", discord.new_channel(channel.guild_id)),
    )
    for player in (flooder, other):
        await player.begin()
    flood = [await discord.press(flooder.user_id, channel.public()[0], "One round") for _ in range(200)]
    assert (await other.move()).shown[0] is other.place.public()[0]
    answers = await asyncio.gather(*(exchange.answer() for exchange in flood))
    assert sum("Slow down" in answer["content"] for answer in answers) > 100


async def test_health_and_metrics_follow_the_gateway_and_the_games(discord, channel, tmp_path):
    port = free_port()
    async with (
        Bot(discord, tmp_path, monitor_port=port),
        aiohttp.ClientSession(f"http://127.0.0.1:{port}") as web,
    ):

        async def get(path):
            async with web.get(path) as response:
                return response.status, await response.text()

        player = Player(discord, "vorpal", channel)
        await player.begin()
        assert await get("/health") == (200, "ok\n")
        metrics = (await get("/metrics"))[1]
        assert 'gamewarden_live_tables{game="vorpal"} 1.0' in metrics
        assert "gamewarden_answer_seconds_count 1.0" in metrics
        assert str(player.user_id) not in metrics
        discord.gateway.refusing = True
        await discord.gateway.drop()
        await until(lambda: discord.gateway.refusals)
        assert await get("/health") == (503, "shard 0 is not connected\n")
        assert 'gamewarden_shard_up{shard="0"} 0.0' in (await get("/metrics"))[1]


async def test_a_command_that_reaches_two_processes_acts_once(discord, channel, bot, tmp_path):
    """As when a process has lost its lock."""
    player = Player(discord, "vorpal", channel)
    await player.begin()
    (tmp_path / ".gamewarden.db.shard-0-of-1.lock").unlink()
    async with Bot(discord, tmp_path) as twin:
        await (await discord.slash(player.user_id, channel, "vorpal round")).answer()
        assert [await one.kill(signal.SIGTERM) for one in (bot, twin)] == [0, 0]
    with closing(sqlite3.connect(tmp_path / "gamewarden.db")) as database:
        assert database.execute("SELECT count(*) FROM moves").fetchone() == (2,)


async def test_a_slow_edit_that_lands_after_a_later_answer_is_put_right(discord, channel, bot):
    duel = await Duel(discord, channel).start()
    one, two = duel.people
    await (await duel.shield(one, 6)).answer()
    await duel.board_says("locked in")
    slow = discord.fail("PATCH", f"/channels/{channel.id}/*", until=asyncio.Event())
    await (await duel.shield(two, 6)).answer()
    await until(lambda: slow.hits)
    wait = next(data for label, _, data in shapes.controls(slow.held) if label == "Wait")
    up = one if f"({shapes.user(one)['username']}) is up" in shapes.text(slow.held | {"content": ""}) else two
    assert await (await discord.click(up, duel.board, wait)).answer() is duel.board
    latest, edits = shapes.text(duel.board), discord.rest.requests["edit"]
    slow.until.set()
    await until(lambda: discord.rest.requests["edit"] > edits)
    assert await bot.kill(signal.SIGTERM) == 0
    assert shapes.text(duel.board) == latest
