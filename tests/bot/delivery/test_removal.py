"""A database belongs to one application, and a server's data goes only once the bot has really left."""

from types import SimpleNamespace

import pytest

from bot.app import _claim_database
from bot.settings import SettingsError
from bot.tables.clocks import DAY


async def mark_as_removed(world):
    await world.one.slash("play vorpal")
    await world.one.confirm("Resign", "resign")
    await world.server_goes()


async def test_a_server_that_was_wrongly_marked_as_left_is_kept(world):
    await mark_as_removed(world)
    await world.env.advance_time(31 * DAY)
    assert (len(world.sql("SELECT * FROM results")), world.sql("SELECT removed_at FROM guilds")) == (
        1,
        [(None,)],
    )


async def test_nothing_is_erased_until_discord_itself_says_that_the_bot_has_left(world):
    await mark_as_removed(world)
    world.errors_expected = True
    world.env.inject_error("GET", f"/guilds/{world.guild.id}", status=503, times=None)
    await world.env.advance_time(30 * DAY + 7200)
    assert len(world.sql("SELECT * FROM results")) == 1
    world.env.backend.faults.clear()
    world.env.inject_error("GET", f"/guilds/{world.guild.id}", status=404, code=10004, times=None)
    await world.env.advance_time(3600)
    assert world.sql("SELECT * FROM results") == []


async def start_as(world, application_id, /, **settings):
    client = SimpleNamespace(application_id=application_id)
    await _claim_database(world.services.database, client, world.settings.model_copy(update=settings))


@pytest.mark.parametrize("noted", [True, False], ids=["its owner is noted", "only its commands are"])
async def test_another_applications_token_is_refused_with_the_way_out(world, noted):
    if not noted:
        world.sql("DELETE FROM notes WHERE name = 'application'")
    with pytest.raises(SettingsError, match=f"belongs to application {world.env.bot.application_id}.*_ID=77"):
        await start_as(world, 77)


async def test_a_host_can_move_a_database_to_another_application_on_purpose(world):
    await start_as(world, 77, application_id=77)
    assert world.sql("SELECT value FROM notes WHERE name = 'application'") == [("77",)]


async def test_a_season_that_a_wrong_clock_put_in_the_future_gives_way_to_the_real_one(world):
    await world.person("Admin", manage_guild=True).slash("settings", winners_channel=world.channel)
    real = world.sql("SELECT season_to_announce FROM guilds")
    world.sql("UPDATE guilds SET season_to_announce = '2040-05'")
    await world.restart()
    await world.env.advance_time(1)
    assert world.sql("SELECT season_to_announce FROM guilds") == real
