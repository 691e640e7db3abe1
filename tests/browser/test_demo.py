"""The demo as a newcomer meets it."""

import asyncio
import logging
import random
import shutil
from datetime import UTC, datetime, timedelta
from importlib.util import find_spec

import pytest

from bot.cli.demo import open_demo
from bot.games import GAMES
from tests.support import simulated_time

MOVES = 4
needs_a_browser = pytest.mark.skipif(
    not (find_spec("playwright") and shutil.which("chromium")), reason="it needs Playwright and chromium"
)


@needs_a_browser
async def test_every_game_is_started_played_and_given_up_by_touch_at_360_px(tmp_path, caplog):
    from tests.support.phone import open_phone

    chance = random.Random(1)
    async with open_phone(tmp_path, 360, 740) as phone:
        for game in GAMES:
            left = MOVES
            while left:  # A run can be lost in fewer.
                await phone.start(game)
                assert (phone.game, phone.is_over) == (game, False)
                left -= await phone.play(left, chance)
            await phone.resign()
            assert phone.is_over
        await phone.send("uw learn")
        assert (phone.game, phone.is_over) == ("ultra-warrior", False)
    assert [record.getMessage() for record in caplog.records if record.levelno >= logging.ERROR] == []


@needs_a_browser
async def test_no_row_of_help_wraps_and_the_newest_boards_menu_opens_on_the_screen(tmp_path):
    from tests.support.phone import open_phone

    async with open_phone(tmp_path, 360, 740) as phone:
        await phone.send("help")
        shown = phone.messages()[-1]
        buttons = await phone.element(shown).locator(".component-button").all()
        assert len({(await button.bounding_box())["y"] for button in buttons}) == len(shown.components) - 1
        await phone.start("vorpal")
        menu = phone.element(phone.board()).locator(".select-trigger").last
        await phone.tap(menu)
        await phone.page.locator(".select-option:visible").first.wait_for()
        await phone.settled()
        assert await phone.page.locator(".select-option:visible").count() > 0
        assert 0 < (await menu.bounding_box())["y"] < 740


@needs_a_browser
async def test_the_first_buttons_and_the_controls_of_each_answer_are_in_sight_without_scrolling(tmp_path):
    from playwright.async_api import expect

    from tests.support.phone import open_phone

    async with open_phone(tmp_path, 390, 740) as phone:

        async def newest_controls_are_in_sight():
            message = phone.element(phone.messages()[-1])
            for control in await message.locator(".component-button, .select-trigger").all():
                await expect(control).to_be_in_viewport(ratio=0.99)

        await newest_controls_are_in_sight()
        await expect(phone.page.locator(".embed-title")).to_be_in_viewport()
        for command in ("uw learn", "help"):
            await phone.page.locator("#channel-timeline").evaluate("chat => { chat.scrollTop = 0; }")
            await phone.send(command)
            await newest_controls_are_in_sight()


async def test_an_answer_waits_for_a_short_timer_and_not_for_the_beat_of_a_clock(tmp_path, monkeypatch):
    async with open_demo(tmp_path) as demo:
        monkeypatch.setattr(simulated_time, "NEAR", 20)  # As outside the tests, both timers really run.
        rung = []
        with demo.env._bot_scope():
            for delay in (0.1, 15):
                asyncio.get_running_loop().call_later(delay, rung.append, delay)
        await demo.players[0].slash(demo.channel, "help")
        assert rung == [0.1]


async def test_the_demo_runs_on_todays_date_and_the_bot_may_open_no_thread(tmp_path):
    async with open_demo(tmp_path) as demo:
        now = demo.env.now()
        shown = (await demo.players[0].slash(demo.channel, "daily")).response.message
        channel = demo.env.bot.get_channel(demo.channel.id)
        allowed = channel.permissions_for(channel.guild.me)
    assert abs(now - datetime.now(UTC)) < timedelta(minutes=10)
    assert shown.embeds[0].title == f"Daily · {now.day} {now:%B %Y}"
    assert (allowed.create_public_threads, allowed.attach_files) == (False, True)
