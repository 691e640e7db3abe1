"""Best-ever boards, past seasons, the month of dailies, the hall of fame, titles and editions."""

import json

import pytest

from bot.screens.screen import MOST_OPTIONS
from engine.core.ranking import RATED
from tests.support.league import DAY, board, lines, says, score, solo
from tests.support.world import answer, controls, labels, said_privately, text


async def run(world, person, points, **shared):
    verdict = "win" if points else "loss"
    return await solo(
        world, person, "vorpal", shared.pop("ladder", "runs"), verdict, {"points": points}, **shared
    )


async def pick(person, message, label):
    return (await person.press(message, label)).response.message


async def test_a_best_run_and_a_peak_rating_outlast_any_losses(world):
    one, two = world.one, world.two
    for points in (4900, *[0] * 10):
        await run(world, one, points)
    for verdicts in (("win", "loss"), *[("loss", "win")] * 3):
        seats = [(one.id, 0, verdicts[0]), (two.id, 1, verdicts[1])]
        await score(world.parts, world.guild.id, "ultra-warrior", "rated", seats, {two.id: "Two"})
    all_time = await board(one, game="vorpal", period="all time")
    assert "**0** points in last 10 runs" in text(all_time)
    assert lines(await pick(one, all_time, "Best ever")) == ["🥇 **One** · **4,900** points · 1 won, 10 lost"]
    peaks = await board(one, game="ultra-warrior", period="best ever")
    assert lines(peaks)[1] == "🥈 **One** · **1138** peak rating · 1 won, 3 lost"
    assert (await pick(one, peaks, "LANCER · Missions")).embeds[0].title.endswith("All time")


async def test_every_past_season_can_be_reached_and_has_its_champion(world):
    seasons = [f"{year}-{month:02}" for year in (2023, 2024, 2025) for month in range(1, 13)]
    for season in seasons:
        await run(world, world.two if season == "2023-01" else world.one, 3000, period=season)
    shown = await board(world.one)
    while "January 2023" not in labels(shown):
        shown = await pick(world.one, shown, labels(shown)[-1])
    assert lines(await pick(world.one, shown, "January 2023"))[0].startswith("🥇 **Two**")
    hall = (await world.one.slash("hall-of-fame")).response.message
    assert "👑 December 2025 · **One**" in text(hall)
    assert "Most titles: One 35, Two 1" in text(hall)
    while "Next" in labels(hall):
        hall = await pick(world.one, hall, "Next")
    assert "January 2023 · **Two**" in text(hall)
    assert "Points carried out*\n**Two**" in said_privately(await world.two.press(hall, "January 2023"))
    profile = await says(world.one, "profile")
    assert "👑 **League champion**: December 2025, November 2025, October 2025 and 32 more" in profile


async def test_a_title_waits_for_the_end_of_its_season_and_follows_a_void(world):
    world.errors_expected = True  # The voided table has no board to redraw.
    best = await run(world, world.one, 4000)
    await run(world, world.two, 3000)
    assert "The first is crowned when this month ends" in await says(world.one, "hall-of-fame")
    assert "Titles" not in await says(world.one, "profile")
    await world.env.advance_time(31 * DAY)
    assert "🏆 Vorpal · Points carried out: January 2026" in await says(world.one, "profile")
    await world.person("Mod", manage_messages=True).confirm("Void", "void", table=best)
    hall = await says(world.one, "hall-of-fame")
    assert ("One" in hall, "January 2026 · **Two**" in hall, "**Two** · **3,000** points" in hall) == (
        False,
        True,
        True,
    )


async def test_a_reset_takes_the_seasons_points_and_leaves_records_and_dailies(world):
    await run(world, world.one, 4000)
    await run(world, world.one, 2000, ladder="daily", period="2026-01-01")
    await world.person("Mod", manage_messages=True).confirm("Reset", "reset-season")
    assert "Nobody has finished" in text(await board(world.one))
    assert "**4,000** points" in await says(world.one, "hall-of-fame")
    day = (await world.one.slash("daily")).response.message
    assert "**1** win in 1 day" in said_privately(await world.one.press(day, "The month's table"))


async def test_dailies_add_up_by_wins_then_score_then_days_played(world):
    quitter = world.person("Quitter")
    days = {world.one: [2000, 2000], world.two: [0, 5000], world.onlooker: [5000], quitter: [0, 0]}
    for person, scores in days.items():
        for day, points in enumerate(scores, 1):
            await run(world, person, points, ladder="daily", period=f"2026-01-{day:02}")
    day = (await world.one.slash("daily")).response.message
    assert lines(answer(await world.one.press(day, "The month's table")).message) == [
        "🥇 **One** · **2** wins in 2 days · 4,000 points in all",
        "🥈 **Two** · **1** win in 2 days · 5,000 points in all",
        "🥉 **Onlooker** · **1** win in 1 day · 5,000 points in all",
        "`–` **Quitter** · **0** wins in 2 days",
    ]
    assert "Nobody has finished" in text(await board(world.one))


async def test_deleting_your_data_takes_you_out_of_the_hall_and_the_export_has_it_all(world):
    await run(world, world.one, 4000, period="2025-12")
    await run(world, world.two, 3000, period="2025-12")
    page = (await world.one.slash("privacy")).response.message
    exported = json.loads(await answer(await world.one.press(page, "Export")).message.attachments[0].read())
    assert {"best", "all", "2025-12"} == {row["period"] for row in exported["standings"]}
    assert {"achievements", "headlines", "role_holders"} <= exported.keys()
    await world.one.press(await pick(world.one, page, "Delete my data"), "Delete everything")
    hall = await says(world.two, "hall-of-fame")
    assert ("One" in hall, "December 2025 · **Two**" in hall) == (False, True)


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("1983 Print", "1983 Print"),
        ("**a/b:@everyone**", r"\*\*a/b\:@" "\u200b" r"everyone\*\*"),
        ("版" * 40, "版" * 40),
    ],
)
async def test_an_editions_board_counts_lists_scores_and_voids_like_its_base(world, name, shown):
    one, two, key = world.one, world.two, RATED.of_edition(name).key
    seats, names = [(one.id, 0, "win"), (two.id, 1, "loss")], {one.id: "One", two.id: "Two"}
    table = await score(world.parts, world.guild.id, "ultra-warrior", key, seats, names)
    await world.parts.recount(world.guild.id)
    edition = await board(one, game="ultra-warrior")
    assert f"Between people · {shown} · January" in edition.embeds[0].title
    assert lines(edition)[0].startswith("🥇 **One** · **1138**")
    overall = await pick(one, edition, "Overall")
    assert lines(overall)[0] == "🥇 **One** · **11** league points"
    assert "1138" in text(await pick(one, overall, f"Ultra-Warrior · Between people · {name}"))
    for command in ("profile", "hall-of-fame"):
        assert f"Between people · {shown}" in await says(one, command)
    await world.parts.void(world.guild.id, table)
    emptied = await board(one)
    assert "Nobody has finished" in text(emptied)
    assert not any(name in label for label in labels(emptied))


async def test_many_editions_still_fit_every_screen(world):
    for number in range(30):
        await run(world, world.one, 3000, ladder=f"runs@{number:*>40}", period="2025-12")
    assert sum(control["menu"].endswith("0") for control in controls(await board(world.one))) == MOST_OPTIONS
    assert "…and more" in await says(world.one, "profile")
    hall = (await world.one.slash("hall-of-fame")).response.message
    assert "…and more" in said_privately(await world.one.press(hall, "December 2025"))
