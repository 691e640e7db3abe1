"""`/leaderboard` and `/profile` through the real client."""

import pytest

from tests.support.league import DAY, HOUR, board, duel, lines, play_out, says, score, solo
from tests.support.world import labels, refusal, said_privately, text


async def test_a_duel_shows_its_change_of_rating_and_is_provisional_for_five_games(world):
    ending = text(await duel(world, world.one, world.two)).splitlines()
    assert "One: 🥇 **1st of 2** · provisional rating **1138** (+138)" in ending
    assert "Two: No win yet · provisional rating **927** (-73)" in ending
    assert lines(await board(world.two, game="ultra-warrior")) == [
        "🥇 **One** · **1138** provisional rating · 1 won, 0 lost",
        "`–` **Two** · **927** provisional rating · 0 won, 1 lost",
    ]
    for provisional in (True, True, True, False):
        seats = [(world.one.id, 0, "win"), (world.two.id, 1, "loss")]
        await score(world.parts, world.guild.id, "ultra-warrior", "rated", seats)
        assert ("provisional" in lines(await board(world.two, game="ultra-warrior"))[0]) == provisional


@pytest.mark.parametrize(
    ("command", "options", "seats", "winners"),
    [
        ("ultra-warrior", {"scenario": 5}, 4, 2),
        ("ultra-warrior", {"scenario": 7}, 3, 1),
        ("lancer", {"mission": "duel"}, 2, 1),
    ],
    ids=["teams", "free-for-all", "lancer"],
)
async def test_every_kind_of_contest_between_people_is_rated(world, command, options, seats, winners):
    await world.one.slash(f"play {command}", **options)
    for number in range(1, seats):
        await world.person(f"Guest {number}").press(world.board(), "Join")
    assert "Ranked: between people" in text(world.board())
    await world.one.press(world.board(), "Start")
    await play_out(world, "normal")
    shown = await board(world.one, game=command)
    assert "Between people" in shown.embeds[0].title
    assert [line.startswith("🥇") for line in lines(shown)] == [True] * winners + [False] * (seats - winners)


async def test_vorpal_adds_up_the_points_carried_out_of_the_last_ten_runs(world, seed):
    seed("run 12")
    await world.one.slash("play vorpal")
    points = (await play_out(world)).match.state.run.points
    assert lines(await board(world.one, game="vorpal")) == [
        f"🥇 **One** · **{points:,}** points in 1 run · 1 won, 0 lost"
    ]
    for _ in range(9):
        await solo(world, world.one, "vorpal", "runs", "loss")
    await solo(world, world.one, "vorpal", "runs", "win", {"points": 2000})
    assert lines(await board(world.one, game="vorpal")) == [
        "🥇 **One** · **2,000** points in last 10 runs · 2 won, 9 lost"
    ]


async def test_warp_lancer_ranks_each_length_by_win_rate_and_then_hull(world):
    for person, hulls in ((world.one, [30]), (world.two, [1, 2]), (world.onlooker, [9, 9])):
        for hull in hulls:
            await solo(world, person, "warp-lancer", "half", "win", {"hull": hull})
    await world.one.slash("play warp-lancer", run="full")
    await world.one.confirm("Resign", "resign")
    half = await board(world.one, game="warp-lancer")
    assert lines(half) == [
        "🥇 **Onlooker** · **2** wins in 2 runs · 18 hull left in all",
        "🥈 **Two** · **2** wins in 2 runs · 3 hull left in all",
        "🥉 **One** · **1** win in 1 run · 30 hull left",
    ]
    full = (await world.one.press(half, "Warp-Lancer · Full")).response.message
    assert lines(full) == ["`–` **One** · **0** wins in 1 run"]


async def test_scenario_6_ranks_the_fewest_impulses_and_then_suit(world):
    await world.one.slash("play ultra-warrior", scenario=6, opponent="easy")
    scores = (await play_out(world, "normal")).match.outcome.standings[0].scores
    await solo(world, world.one, "ultra-warrior", "tower", "win", {"impulses": 99, "suit": 30})
    await solo(world, world.two, "ultra-warrior", "tower", "win", scores | {"suit": scores["suit"] + 1})
    await solo(world, world.onlooker, "ultra-warrior", "tower", "loss")
    first, second, third = lines(await board(world.one, game="ultra-warrior"))
    assert first.startswith("🥇 **Two**")
    assert (
        second == f"🥈 **One** · **{scores['impulses']}** impulses to win · **{scores['suit']}** suit left"
        " · 2 won, 0 lost"
    )
    assert third == "`–` **Onlooker** · 0 won, 1 lost"


async def test_a_mission_counts_once_for_its_hardest_clear(world):
    for grade in ("easy", "hard", "standard", "hard"):
        await solo(world, world.one, "lancer", "missions", "win", grade=grade, feat="recon")
    for feat, verdict in (("recon", "win"), ("escort", "win"), ("holdout", "loss")):
        await solo(world, world.two, "lancer", "missions", verdict, grade="standard", feat=feat)
    assert lines(await board(world.one, game="lancer")) == [
        "🥇 **Two** · **4** stars · cleared 2 on standard",
        "🥈 **One** · **3** stars · cleared 1 on hard",
    ]


async def test_one_win_against_a_stronger_computer_beats_many_against_a_weaker(world):
    for person, grade, verdict in [
        *[(world.one, "easy", "win")] * 3,
        (world.two, "hard", "win"),
        (world.two, "easy", "loss"),
    ]:
        await solo(world, person, "ultra-warrior", "computer", verdict, grade=grade)
    assert lines(await board(world.one, game="ultra-warrior")) == [
        "🥇 **Two** · **Hard** computer beaten · 1 won, 0 lost on hard · 0 won, 1 lost on easy",
        "🥈 **One** · **Easy** computer beaten · 3 won, 0 lost on easy",
    ]


async def test_overall_adds_the_best_board_in_each_game_and_explains_itself(world):
    await solo(world, world.one, "vorpal", "runs", "win", {"points": 3000})
    await solo(world, world.two, "vorpal", "runs", "win", {"points": 2250})
    for length in ("half", "full"):
        await solo(world, world.two, "warp-lancer", length, "win", {"hull": 1})
    await solo(world, world.onlooker, "lancer", "missions", "loss", grade="easy")
    await solo(world, world.onlooker, "ultra-warrior", "computer", "win", grade="random")
    shown = await board(world.two)
    assert lines(shown) == [
        "🥇 **Two** · **32** league points",
        "🥈 **One** · **22** league points",
        "`–` **Onlooker** · **0** league points",
        "*Your league points: Vorpal 15, Warp-Lancer 17*",
    ]
    assert (
        "how well you do on your best board, not counting dailies, and 10% more"
        in shown.embeds[0].footer.text
    )


async def test_equals_share_a_place_pages_turn_and_the_callers_place_is_always_shown(world):
    for number in range(22):
        await solo(
            world, world.person(f"P{number:02}"), "vorpal", "runs", "win", {"points": 3000 - number // 2 * 10}
        )
    await solo(world, world.one, "vorpal", "runs", "loss")
    first = await board(world.one, game="vorpal")
    assert [line.split()[0] for line in lines(first)] == [
        "🥇",
        "🥇",
        "🥉",
        "🥉",
        "`5`",
        "`5`",
        "`7`",
        "`7`",
        "`9`",
        "`9`",
        "⋯",
        "`–`",
    ]
    assert "Previous" not in labels(first)
    theirs = await world.two.press(first, "Next")
    assert "You have no place" in said_privately(theirs)
    assert "Page 1 of 3" in text(world.public()[-1])
    await world.restart()
    for _ in range(2):
        await world.one.press(world.public()[-1], "Next")
    [last] = world.public()
    assert [line.split()[1] for line in lines(last)] == ["**P20**", "**P21**", "**One**"]
    assert "Next" not in labels(last)


async def test_a_member_who_left_keeps_their_place_under_their_last_name(world):
    await duel(world, world.two, world.one)
    world.guild.remove_member(world.two.member)
    assert lines(await board(world.one))[0].startswith("🥇 **Two**")
    assert "**Two** · 0 won, 1 lost" in await says(world.one, "profile")


async def test_one_server_never_sees_anothers_and_a_dm_counts_for_none(world):
    await duel(world, world.one, world.two)
    elsewhere = world.env.create_guild("Elsewhere")
    channel = elsewhere.create_text_channel("a")
    visitor = type(world.one)(world, elsewhere.add_member(world.one.member.user))
    await world.one.slash_in_dm("play vorpal")
    assert "a game in a DM counts for no server" in await world.one.small_print(world.one.dms[-1])
    await play_out(world)
    assert "Nobody has finished" in text(await board(visitor, channel))
    assert "No finished games" in text((await visitor.slash("profile", channel)).response)
    assert "Nobody has finished" in text(await board(world.one, game="vorpal"))
    for command in ("leaderboard", "profile", "daily"):
        assert "belong to servers" in refusal(await world.one.slash_in_dm(command))


async def test_the_season_turns_at_midnight_in_the_servers_zone_and_its_winners_are_posted_once(world):
    hall = world.guild.create_text_channel("hall")
    await world.person("Admin", manage_guild=True).slash("settings", time_zone="tokyo", winners_channel=hall)
    await world.env.advance_time(31 * DAY - 9 * HOUR - 60)  # It is 23:59 on 31 January in Tokyo.
    await duel(world, world.one, world.two)
    assert world.public(hall) == []
    await world.restart(down_for=120)
    await world.restart()
    assert "all time" in text(await duel(world, world.two, world.one))
    [winners] = world.public(hall)
    assert "The winners of January 2026\n### Overall\n🥇 **One**" in text(winners)
    february = await board(world.one, game="ultra-warrior")
    assert "February 2026" in february.embeds[0].title
    assert lines(february)[0] == "🥇 **Two** · **1138** provisional rating · 1 won, 0 lost"
    assert lines((await world.one.press(february, "January")).response.message)[0].startswith("🥇 **One**")
    assert "1 won, 1 lost" in text(await board(world.one, game="ultra-warrior", period="all time"))


async def test_a_profile_has_records_streaks_rivals_recent_games_and_a_chart(world):
    for loser in (world.two, world.two, world.onlooker):
        await duel(world, world.one, loser)
    shown = (await world.onlooker.slash("profile", member=world.one.member)).response
    for part in (
        "Ultra-Warrior · 3 won, 0 lost\n🥇 Between people",
        "1st of 3 all time · 1st of 3 this season",
        "3 won, 0 lost · 3 wins in a row",
        "Head to head\n**Onlooker** · 1 won, 0 lost\n**Two** · 2 won, 0 lost",
        "Recent games\n🟢 Won · Ultra-Warrior · table 3",
    ):
        assert part in text(shown)
    assert (await shown.attachments[0].read()).startswith(b"\x89PNG")


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("**x**", r"\*\*x\*\*"),
        ("[a](https://example.com)", r"\[a\](https\://example.com)"),
    ],
)
async def test_a_name_stays_text_and_pings_nobody(world, name, shown):
    named = world.person(name, manage_guild=True, manage_messages=True)
    await named.slash("settings", winners_channel=world.channel)
    await duel(world, named, world.one)
    await board(world.one)
    for person in (named, world.one):
        await person.slash("profile")
    await named.slash("daily", game="vorpal")
    await named.press((await named.confirm("Resign", "resign")).response.message, "Share")
    await world.person("Mod", manage_messages=True).slash("void", table=1)
    await world.env.advance_time(31 * DAY)
    await duel(world, named, world.one)
    await named.confirm("Reset", "reset-season")
    assert len(world.public()) == 10
    for message in (*world.public(), *world.one.dms):
        assert shown in text(message)
        assert name not in text(message)
        assert not message.mention_everyone
