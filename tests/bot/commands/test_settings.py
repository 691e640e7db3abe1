"""`/settings` through the real client."""

import pytest

from tests.support.world import refusal, said_privately, text


@pytest.fixture
def admin(world):
    return world.person("Admin", manage_guild=True)


async def test_settings_take_manage_server_at_every_click(world, admin):
    panel = (await admin.slash("settings")).response.message
    assert "settings" not in world.one.member.available_commands(world.channel)
    for role in list(world.env.backend.get_member(world.guild.id, admin.id).role_ids):
        world.env.backend.remove_member_role(world.guild.id, admin.id, role)
    assert "Manage Server" in refusal(await admin.press(panel, "Clock: live"))


async def test_games_start_only_in_the_allowed_channels(world, admin):
    games = world.guild.create_text_channel("games")
    assert "not on the list" in refusal(await admin.slash("settings", disallow_channel=games))
    panel = (await admin.slash("settings", allow_channel=games)).response.message
    for name, options in (("play vorpal", {}), ("play lancer", {}), ("daily", {"game": "vorpal"})):
        assert f"games start in <#{games.id}>" in refusal(await world.one.slash(name, **options))
    await world.one.slash("play vorpal", games)
    await world.two.confirm("Play in a new thread", "play vorpal", games)
    await world.two.confirm("Resign", "resign", games.threads[0])
    assert not (await world.two.slash("play vorpal", games.threads[0])).response.ephemeral
    await admin.press(panel, "Allow every channel")
    assert not (await world.onlooker.slash("play vorpal")).response.ephemeral


@pytest.mark.parametrize(
    ("given", "rules"), [({}, "Core rules"), ({"ruleset": "reference"}, "Reference rules")]
)
async def test_a_new_table_has_the_servers_clock_and_ruleset_unless_told_otherwise(
    world, admin, given, rules
):
    await admin.confirm("Clock: live", "settings")
    await admin.confirm("LANCER · Rules: core", "settings")
    await world.one.slash("play lancer", **given)
    assert "Live: 90 seconds" in text(world.board())
    assert rules in text(world.board())


async def test_a_time_zone_is_understood_or_refused_with_the_nearest(world, admin):
    assert "America/New\\_York" in said_privately(await admin.slash("settings", time_zone="new york"))
    assert "Europe/Paris" in refusal(await admin.slash("settings", time_zone="Europe/Parsi"))
    assert "cannot tell" in refusal(await admin.slash("settings", time_zone="../" * 999))
    assert "Asia/Tokyo" in await admin.suggestions("settings", "time_zone", "tok")
