"""An interaction that is too old to answer changes nothing, whatever the host's clock says."""

from datetime import UTC, datetime
from types import SimpleNamespace

import discord
import pytest

import bot.app
from bot.delivery.reply import PATIENCE
from bot.interactions.ages import InteractionAges
from tests.support.world import text


def made_at(time):
    return SimpleNamespace(created_at=datetime.fromtimestamp(time, UTC))


async def with_a_clock_that_is_out(world, monkeypatch, seconds):
    monkeypatch.setattr(bot.app, "_now", lambda: discord.utils.utcnow().timestamp() + seconds)
    await world.restart()


async def test_a_command_that_discord_has_given_up_on_is_not_carried_out(world, monkeypatch):
    await world.one.slash("play vorpal")
    before = world.sql("SELECT version, snapshot FROM tables")
    monkeypatch.setattr(InteractionAges, "of", lambda *_: 6)
    world.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await world.one.member.slash(world.channel, "vorpal round")
    assert world.sql("SELECT version, snapshot FROM tables") == before


@pytest.mark.parametrize("seconds", [2.5, 3600, -3600])
async def test_a_host_whose_clock_is_out_still_has_every_command_answered(world, monkeypatch, seconds):
    await with_a_clock_that_is_out(world, monkeypatch, seconds)
    await world.one.slash("play vorpal")
    before = text(world.board())
    assert not (await world.one.slash("vorpal round")).deferred
    assert text(world.board()) != before


def test_a_clock_that_is_behind_does_not_make_an_old_interaction_look_young():
    ages = InteractionAges(lambda: 1000)
    assert [ages.of(made_at(5000)), ages.of(made_at(4990))] == [0, 10]


def test_one_late_answer_among_prompt_ones_is_not_put_down_to_the_clock():
    ages = InteractionAges(lambda: 1000)
    ages.of(made_at(1000))
    ages.note_answered(ages.of(made_at(997.5)))
    assert ages.of(made_at(996)) == 4


def test_a_deferral_leaves_two_of_discords_three_seconds_for_an_upload():
    assert 3 - PATIENCE >= 2
