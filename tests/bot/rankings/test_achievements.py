"""Which games earn achievements, and where they are shown."""

from dataclasses import replace

import pytest

from bot.games import RULES
from bot.rankings import achievements
from bot.screens.rankings import stakes
from bot.store.results import AGREED, ResultRow
from tests.support.league import DAY, duel, play_out, says
from tests.support.world import answer, said_privately, text

LASERBLASTER = "🔫 **Snicker-Snack**"
BEAT_HARD = ResultRow(1, 0, 1, "ultra-warrior", 5, None, 0, "", "win", "escaped", "{}", 0, "computer", "hard")


async def winning_run(world, seed):
    seed("run 12")
    await world.one.slash("play vorpal")
    return await play_out(world)


def test_every_game_has_its_own_few_with_keys_that_differ():
    for game in RULES.values():
        assert 7 <= len({each.key for each in game.achievements}) == len(game.achievements)


@pytest.mark.parametrize(
    "change",
    [
        {"ladder": None},
        {"ladder": "computer@Ours"},
        {"conceded": True},
        {"voided": True},
        {"ending": AGREED},
        {"user_id": None},
        {"user_id": -4},
        {"grade": "easy"},
        {"ladder": "rated", "ending": "forfeit"},
    ],
    ids=str,
)
def test_only_a_ranked_unaided_game_against_real_opposition_earns_any(change):
    game = RULES["ultra-warrior"]
    assert [proof.key for proof in achievements.proofs(game, [BEAT_HARD], None, None)] == [
        "hard",
        "energizer",
    ]
    assert achievements.in_reach(game, replace(BEAT_HARD, **change)) == []


async def test_one_is_shown_at_the_ending_that_first_earns_it_and_stays_on_the_profile(world, seed):
    table = await winning_run(world, seed)
    assert f"{LASERBLASTER} · Carry the Laserblaster out, in hand" in text(world.board())
    place, first, *_ = stakes.for_seat(table, 0)
    assert place.startswith("This season: 🥇 **1st of 1**")
    assert first.startswith(f"New achievement: {LASERBLASTER}")
    await winning_run(world, seed)
    assert "achievement" not in text(world.board())
    profile = (await world.two.slash("profile", member=world.one.member)).response.message
    assert LASERBLASTER in text(profile)
    listed = answer(await world.two.press(profile, "All achievements")).message
    assert f"{LASERBLASTER} ✅" in text(listed)
    assert "🔒 **The Hard Way**" in text(listed)
    assert "**One** has 0 of 8" in said_privately(await world.two.press(listed, "LANCER"))


async def test_it_goes_only_when_every_game_that_proved_it_is_voided(world, seed):
    moderator = world.person("Mod", manage_messages=True)
    tables = [await winning_run(world, seed) for _ in range(2)]
    for table, stays in zip(tables, (True, False), strict=True):
        await moderator.confirm("Void", "void", table=table.id)
        assert (LASERBLASTER in await says(world.one, "profile")) == stays


async def test_a_hinted_win_and_a_resignation_by_the_other_side_earn_none(world, seed):
    seed("run 12")
    await world.one.slash("play vorpal")
    await world.one.confirm("Take the hint", "vorpal hint")
    await play_out(world)
    await duel(world, world.one, world.two)
    assert world.sql("SELECT * FROM achievements") == []


async def test_a_dailys_is_told_to_its_player_and_kept_off_the_profile_until_the_day_ends(world, monkeypatch):
    monkeypatch.setattr("bot.rankings.daily.seed", lambda day, game: "run 12")
    await world.one.slash("daily", game="vorpal")
    assert LASERBLASTER in "".join(stakes.for_seat(await play_out(world), 0))
    profile = (await world.one.slash("profile")).response.message
    assert "Achievements · 0 of" in text(profile)
    assert "✅" not in said_privately(await world.two.press(profile, "All achievements"))
    await world.env.advance_time(DAY)
    assert LASERBLASTER in await says(world.one, "profile")


@pytest.mark.parametrize("snapshot_is_whole", [True, False])
async def test_an_upgrade_awards_what_a_stored_game_proves(world, seed, snapshot_is_whole):
    await winning_run(world, seed)
    earned = {key for (key,) in world.sql("SELECT key FROM achievements")}
    world.sql("DELETE FROM achievements")
    world.sql("UPDATE guilds SET backlog = true")
    world.sql("""UPDATE results SET scores = '{"points": 4000}'""")
    if not snapshot_is_whole:
        world.sql("UPDATE tables SET snapshot = '{', due_at = NULL")
    await world.restart()
    found = {key for (key,) in world.sql("SELECT key FROM achievements")}
    assert found == {"hoard"} | (earned if snapshot_is_whole else set())
