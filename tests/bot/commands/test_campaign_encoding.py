"""Reading and writing a campaign, which can be too large for the event loop."""

import threading

from bot.commands.lancer.campaign.encoding import CampaignEncoding
from engine.lancer.campaign.state import Campaign
from tests.support.campaign_world import card, page, story_of


async def test_a_campaign_is_converted_once_for_each_version_and_never_on_the_event_loop(world, monkeypatch):
    await story_of(world)
    await world.restart()
    calls = []

    def note(name):
        convert = getattr(Campaign, name)

        def noted(value):
            calls.append((name, threading.current_thread() is threading.main_thread()))
            return convert(value)

        monkeypatch.setattr(Campaign, name, noted)

    note("model_validate_json")
    note("model_dump_json")
    await page(world.one, "More")
    await world.two.press(card(world), "Join")
    await page(world.two, "My pilot")
    assert calls == [("model_validate_json", False), ("model_dump_json", False)]


async def test_a_write_that_was_never_committed_is_not_read_back():
    encoding, stored = CampaignEncoding(), Campaign(name="Stored")
    await encoding.write("id", stored.changed(name="Lost"))
    assert await encoding.read("id", stored.model_dump_json()) == stored
