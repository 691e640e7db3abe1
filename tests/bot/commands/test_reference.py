import re

import pytest

from tests.support.world import refusal, said_privately, text


async def test_help_names_only_commands_that_exist(world):
    named = set(re.findall(r"`/([a-z -]+)`", said_privately(await world.one.slash("help"))))
    assert "play ultra-warrior" in named
    admin = world.person("Admin", manage_guild=True, manage_messages=True)
    assert named <= set(admin.member.available_commands(world.channel))


@pytest.mark.parametrize(
    ("query", "title"),
    [
        ("shield", "Energy and shields"),
        ("how do darts work", "Implosion Darts"),
        ("MOPHEK", "Scenario 8"),
        ("barier", "Barrier and"),
        ("scenario 3", "Scenario 3"),
        ("Smoke · Ultra-Warrior", "Smoke"),
    ],
)
async def test_rules_are_searchable(world, query, title):
    assert said_privately(await world.one.slash("rules", topic=query)).startswith(title)


async def test_rules_list_their_topics_mark_house_rulings_and_refuse_nonsense(world):
    assert "Line of fire" in said_privately(await world.one.slash("rules"))
    assert "🏠 House rulings" in said_privately(await world.one.slash("rules", topic="line of fire"))
    assert "No rule mentions" in refusal(await world.one.slash("rules", topic="zzzz" * 1000))
    assert next(iter(await world.one.suggestions("rules", "topic", "laser t"))).startswith("Scenario 6")


async def test_a_roll_is_public_and_the_largest_keeps_every_die_and_its_total(world):
    for dice, count in (("4d6KH3 + 2", 3), ("200d1000", 200), ("200d1000kl1", 1)):
        rolled = (await world.one.slash("roll", dice=dice)).response
        kept = re.findall(r"\d+", re.sub(r"~~\d+~~", "", re.search(r"\((.*)\)", text(rolled))[1]))
        assert (rolled.ephemeral, len(kept)) == (False, count)
        assert rolled.embeds[0].title == f"🎲 {sum(map(int, kept)) + 2 * ('+' in dice)}"


@pytest.mark.parametrize(
    ("dice", "limit"), [("1d1!", "cannot read"), ("999999999d6", "200 dice"), ("(" * 900, "200 characters")]
)
async def test_a_bad_roll_is_refused_privately(world, dice, limit):
    assert limit in refusal(await world.one.slash("roll", dice=dice))
    assert world.public() == []
