import re

import pytest

from bot.screens.roll import roll_screen
from engine.core.dice import ScriptedDice, SeededDice
from engine.core.notation import roll
from tests.support.limits import check_screen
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
    ("dice", "limit"),
    [("1d1!", "at least 2 sides"), ("999999999d6", "200 dice"), ("(" * 900, "200 characters")],
)
async def test_a_bad_roll_is_refused_privately(world, dice, limit):
    assert limit in refusal(await world.one.slash("roll", dice=dice))
    assert world.public() == []


@pytest.mark.parametrize(
    ("dice", "rolls", "title", "working"),
    [
        ("1d20+5 adv stealth", [3, 9], "14", "*stealth*\n**2d20kh1** (~~3~~, 9) + **5**"),
        ("2*(d8[fire]-1)", [4], "6", "**2** × ( **1d8** (4) fire − **1** )"),
        ("2d6ro1!", [1, 6, 2, 3], "11", "**2d6ro1!** (1→6! 2, 3)"),
        ("3d10>7", [7, 8, 1], "1 success", "**3d10≥8** (7, **8**, 1)"),
        ("3dF", [1, 2, 3], "0", "**3dF** (−, 0, +)"),
        ("2x d6 # *a*", [4, 5], "4, 5", "*\\*a\\**\n**1d6** (4) = **4**\n**1d6** (5) = **5**"),
    ],
)
def test_a_roll_shows_how_it_was_understood_and_every_die(dice, rolls, title, working):
    embed = roll_screen(roll(dice, ScriptedDice(rolls))).embed
    assert (embed.title, embed.description) == (f"🎲 {title}", working)


@pytest.mark.parametrize(
    "dice", ["20x 10d1000ro>1*-10000", "20x d2[" + "*" * 190 + "]", "20x 10d2>1!*1000000"]
)
def test_the_longest_rolls_fit_and_keep_every_total(dice):
    rolls = roll(dice, SeededDice("seed"))
    screen = roll_screen(rolls)
    check_screen(screen)
    assert list(map(int, re.findall(r"-?\d+", screen.embed.title))) == [rolled.total for rolled in rolls]


async def test_a_roll_may_be_typed_in_full_width_and_its_label_stays_text(world):
    rolled = (await world.one.slash("roll", dice="３ｄ１＋２ ＃ ＠everyone")).response
    assert rolled.embeds[0].title == "🎲 5"
    assert "everyone" in text(rolled)
    assert "@everyone" not in text(rolled)
