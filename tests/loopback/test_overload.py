"""A bot that has more to do than it can. These tests hold its work up and count, and time nothing."""

import asyncio
import sqlite3
from contextlib import closing

import aiohttp
from prometheus_client.parser import text_string_to_metric_families

from bot.interactions.gate import BUSY, MOST_UNANSWERED
from tests.loopback.crowd import Player
from tests.loopback.faulty_launcher import HOLD
from tests.loopback.process import Bot
from tests.loopback.rest import MESSAGE
from tests.loopback.server import until
from tests.loopback.stock import positions, stock
from tests.support.postgres import free_port

FAULTY = "tests.loopback.faulty_launcher"
SHARE = MOST_UNANSWERED // 2
TOO_MANY = SHARE + 20


async def test_past_its_share_a_server_is_told_at_once_and_unharmed_while_another_gets_in(discord, tmp_path):
    discord.rest.limits.rates.clear()
    url, game = f"sqlite:///{tmp_path}/flood.db", next(positions("warp-lancer"))
    *flooders, quiet = everyone = await stock(discord, url, [game] * (TOO_MANY + 1), per_server=TOO_MANY)

    def moved():
        with closing(sqlite3.connect(tmp_path / "flood.db")) as database:
            return {
                channel for (channel,) in database.execute("SELECT channel_id FROM tables WHERE version > 1")
            }

    async def press(player):
        return await discord.press(player.user_id, player.place.public()[0], "Launch")

    async with Bot(discord, tmp_path, FAULTY, database_url=url):
        await until(lambda: all(player.place.public() for player in everyone))
        (tmp_path / HOLD).touch()
        flood, other = [await press(player) for player in flooders], await press(quiet)
        await asyncio.gather(*(exchange.acknowledged.wait() for exchange in (*flood, other)))

        # The work is still held up, so these answers waited for none of it.
        refused = [exchange for exchange in (*flood, other) if exchange.shown]
        assert [(one.kind, one.shown[0]["content"]) for one in refused] == [(MESSAGE, f"🚫 {BUSY}")] * 20
        assert other not in refused
        assert moved() == set()

        (tmp_path / HOLD).unlink()
        await asyncio.gather(*(exchange.answer() for exchange in (*flood, other)))
        assert moved() == {one.place.id for one in (*flood, other) if one not in refused}

        again = await press(next(player for player in flooders if player.place is refused[0].place))
        await again.answer()
        assert again.place.id in moved()


async def test_a_running_bot_shows_a_slow_callback_in_its_metrics(discord, channel, tmp_path):
    port = free_port()
    async with Bot(discord, tmp_path, FAULTY, monitor_port=port), aiohttp.ClientSession() as web:

        async def over_50_ms():
            async with web.get(f"http://127.0.0.1:{port}/metrics") as response:
                families = {one.name: one for one in text_string_to_metric_families(await response.text())}
            samples = families["gamewarden_slow_callback_seconds"].samples
            buckets = {sample.labels.get("le"): sample.value for sample in samples}
            return buckets["+Inf"] - buckets["0.05"]

        before = await over_50_ms()
        await Player(discord, "vorpal", channel).begin()
        assert await over_50_ms() > before
