"""`/daily` through the real client."""

import json

import discord
import pytest

from bot import app
from bot.store import guilds
from engine.core.records import seed_hash
from tests.support.league import DAY, HOUR, board, lines, play_out, says, solo
from tests.support.world import controls, labels, refusal, said_privately, text


async def begin(person, game="vorpal", channel=None):
    answer = (await person.slash("daily", channel, game=game)).response
    assert answer.ephemeral
    return answer.message


async def newest(world):
    return await world.parts.load(world.sql("SELECT max(id) FROM tables")[0][0])


async def give_up(person):
    await begin(person)
    return (await person.confirm("Resign", "resign")).response.message


@pytest.mark.parametrize("game", ["vorpal", "warp-lancer"])
async def test_a_server_shares_one_deal_of_its_own_and_nothing_of_a_run_is_public(world, game):
    elsewhere = world.env.create_guild("Elsewhere")
    states = []
    for person, channel in (
        (world.one, None),
        (world.two, None),
        (world.person("X", elsewhere), elsewhere.create_text_channel("a")),
    ):
        shown = await begin(person, game, channel)
        assert not any(":set:" in str(control) for control in controls(shown))
        states.append((await newest(world)).match.state)
    assert states[0] == states[1] != states[2]
    assert "no game in this channel" in refusal(await world.onlooker.slash("board"))
    assert (world.public(), world.one.dms) == ([], [])


async def test_a_daily_is_played_by_buttons_and_commands_beside_a_public_game_and_across_a_restart(world):
    await world.two.slash("play vorpal")
    public = text(world.board())
    shown = await begin(world.one, "warp-lancer")
    await world.restart()
    assert (await world.one.press(shown, "Launch")).response.ephemeral
    assert "Launch" not in labels(await begin(world.one, "warp-lancer"))
    assert "Ship and orders" in labels(
        (
            await world.one.press((await world.one.slash("daily")).response.message, "Continue")
        ).response.message
    )
    await begin(world.one)
    for command in ("vorpal round", "vorpal discard", "vorpal deeper"):
        assert (await world.one.slash(command)).response.ephemeral
    assert (await newest(world)).match.moves > 1
    assert "more than one daily" in refusal(await world.one.slash("resign"))
    assert [text(message) for message in world.public()] == [public]


async def test_the_days_board_and_the_shared_line_spoil_nothing_and_count_on_no_other_board(world):
    await give_up(world.two)
    await begin(world.one)
    run = (await play_out(world)).match.state.run
    await world.one.press((await world.one.slash("daily")).response.message, "Share")
    [shared] = world.public()
    assert shared.content.startswith("**One** · Daily Vorpal, 1 January 2026 · ")
    assert shared.content.endswith("1st of 2 so far")
    day = said_privately(await world.onlooker.press(shared, "Try today's"))
    assert "**Two** · 💀 lost" in day
    pictured = shared.attachments[0].description
    assert not any(card.name in shared.content + pictured + day for card in run.deck.cards)
    overall = await board(world.one, period="all time")
    assert "Nobody has finished" in text(overall)
    assert len(lines((await world.one.press(overall, "Vorpal · Daily")).response.message)) == 2


async def test_neither_asking_again_nor_deleting_data_nor_a_new_time_zone_gives_a_second_attempt(world):
    admin = world.person("Admin", manage_guild=True)
    await world.env.advance_time(12 * HOUR)
    assert [button.label for button in (await give_up(admin)).components[0].children] == [
        "Share",
        "Today's board",
    ]
    assert "had today's attempt" in refusal(await admin.slash("daily", game="vorpal"))
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):
        await admin.slash("settings", time_zone=zone)
        assert "had today's attempt" in refusal(await admin.slash("daily", game="vorpal"))
    await admin.press(
        (await admin.confirm("Delete my data", "privacy")).response.message, "Delete everything"
    )
    assert world.sql("SELECT count(*) FROM tables") == [(0,)]
    assert "had today's attempt" in refusal(await admin.slash("daily", game="vorpal"))
    await world.env.advance_time(12 * HOUR)  # In Pago Pago it is still 1 January, which has been played.
    assert "2 January" in await says(admin, "daily")


async def test_the_day_turns_at_midnight_in_the_servers_zone_and_a_missed_day_ends_a_streak(world):
    await world.person("Admin", manage_guild=True).slash("settings", time_zone="Asia/Kolkata")
    await give_up(world.one)
    first = (await newest(world)).match.chance
    await world.env.advance_time(18.5 * HOUR - 60)
    assert "had today's attempt" in refusal(await world.one.slash("daily", game="vorpal"))
    await world.env.advance_time(61)
    assert "Your streak: 1 day" in await says(world.one, "daily")
    await give_up(world.one)
    assert (await newest(world)).match.chance != first
    assert "🔥 2 days" in await says(world.one, "daily")
    assert "Daily streak: 2 days" in await says(world.one, "profile")
    await world.env.advance_time(2 * DAY)
    await give_up(world.one)
    assert "Your streak: 1 day" in await says(world.one, "daily")


async def test_a_dailys_seed_and_record_are_sealed_everywhere_until_its_day_is_over(world):
    async def exported():
        [file] = (await world.one.confirm("Export", "privacy")).response.attachments
        return (await file.read()).decode()

    ending = await give_up(world.one)
    table = await newest(world)
    small_print = await world.one.small_print(ending)
    assert seed_hash(table.match.chance) in small_print
    assert table.match.chance not in text(ending) + small_print + await exported()
    assert "sealed" in json.loads(await exported())["games"][0]["withheld"]
    await world.env.advance_time(DAY)
    shown = (await world.one.confirm("Last Vorpal run", "daily")).response.message
    assert table.match.chance in await world.one.small_print(shown)
    assert table.match.chance in await exported()
    assert (await world.one.press(shown, "Download")).response.attachments


async def test_a_run_left_unfinished_is_lost_when_the_day_ends_even_if_a_click_beats_the_timer(world):
    await begin(world.two)
    shown = await begin(world.one, "warp-lancer")
    await world.env.advance_time(DAY - 60)
    world.services.scheduler._timers.cancel(2)
    await world.env.advance_time(61)
    await world.one.press(shown, "Launch")
    assert world.sql("SELECT ending, period FROM results") == [("resigned", "2026-01-01")] * 2
    assert world.public() == []


def set_clock_wrong(monkeypatch, world, by):
    monkeypatch.setattr(app, "_now", lambda: discord.utils.utcnow().timestamp() + by)
    return world.restart()


@pytest.mark.parametrize("days", [365, 2, -20])
async def test_a_daily_under_a_wrong_date_blocks_nobody_and_gives_nobody_a_second_attempt(
    world, monkeypatch, days
):
    await give_up(world.two)
    await set_clock_wrong(monkeypatch, world, days * DAY)
    await give_up(world.one)
    await set_clock_wrong(monkeypatch, world, 0)
    assert "1 January 2026" in await says(world.one, "daily")
    await give_up(world.one)
    assert "had today's attempt" in refusal(await world.two.slash("daily", game="vorpal"))
    await world.env.advance_time(DAY)
    await give_up(world.one)
    assert "Daily streak: 2 days" in await says(world.one, "profile")


async def test_runs_under_several_wrong_dates_do_not_hide_that_todays_was_played(world, monkeypatch):
    for days in (0, 100, 200):
        await set_clock_wrong(monkeypatch, world, days * DAY)
        await give_up(world.one)
    await set_clock_wrong(monkeypatch, world, 0)
    assert "had today's attempt" in refusal(await world.one.slash("daily", game="vorpal"))


async def test_a_run_begun_under_a_wrong_date_is_brought_back_before_todays(world, monkeypatch):
    await set_clock_wrong(monkeypatch, world, 365 * DAY)
    await begin(world.one)
    await set_clock_wrong(monkeypatch, world, 0)
    for _ in range(2):
        await give_up(world.one)
    assert world.sql("SELECT period FROM results ORDER BY table_id") == [("2027-01-01",), ("2026-01-01",)]


async def test_moving_the_zone_east_before_anyone_has_opened_the_day_breaks_no_streak(world):
    await give_up(world.one)
    await world.env.advance_time(DAY + 20 * HOUR)  # In Tokyo it is 3 January already.
    await world.person("Admin", manage_guild=True).slash("settings", time_zone="Asia/Tokyo")
    await give_up(world.one)
    await world.env.advance_time(5 * HOUR)
    await give_up(world.one)
    assert "Your streak: 3 days" in await says(world.one, "daily")


async def test_a_run_is_shared_once_and_a_share_that_discord_refused_can_be_tried_again(world):
    ending = await give_up(world.one)
    world.env.inject_error("POST", "/interactions/*/callback", status=500)
    await world.one.press(ending, "Share")
    assert world.public() == []
    await world.one.press(ending, "Share")
    await world.restart()
    assert "shared that run already" in refusal(await world.one.press_as_it_was(ending, "Share"))
    assert len(world.public()) == 1
    assert "Share Vorpal" not in labels((await world.one.slash("daily")).response.message)


async def test_the_days_losers_are_ordered_by_how_far_they_got_and_shown_where_they_fell(world):
    runs = {
        "Won": ("win", {"sector": 4, "boss_damage": 42, "hull": 1}),
        "Fought": ("loss", {"sector": 4, "boss_damage": 9, "hull": 0}),
        "Quit": ("loss", {"sector": 4, "boss_damage": 0, "hull": 26}),
        "Late": ("loss", {"sector": 3, "beacon": 8, "hull": 0}),
        "Early": ("loss", {"sector": 3, "beacon": 2, "hull": 20}),
    }
    for name, (verdict, scores) in runs.items():
        await solo(world, world.person(name), "warp-lancer", "daily", verdict, scores, period="2026-01-01")
    shown = (await world.one.press(await board(world.one), "Warp-Lancer · Daily")).response.message
    assert lines(shown)[:5] == [
        "🥇 **Won** · 🏆 won · **1** hull left",
        "`2` **Fought** · 💀 lost · **Headquarters** · **9** damage to the bosses",
        "`3` **Quit** · 💀 lost · **Headquarters**",
        "`4` **Late** · 💀 lost · sector **3** · beacon **8**",
        "`5` **Early** · 💀 lost · sector **3** · beacon **2**",
    ]
    assert "The rest follow, by sector, then beacon, then damage to the bosses." in text(shown)


async def offered(person, channel=None):
    shown = labels((await person.slash("daily", channel)).response.message)
    return [label for label in shown if label != "The month's table"]


async def test_play_is_not_offered_once_the_attempt_is_spent_even_if_its_table_was_deleted(world):
    assert await offered(world.one) == ["Play Vorpal", "Play Warp-Lancer"]
    await give_up(world.one)
    question = (await world.one.confirm("Delete my data", "privacy")).response.message
    await world.one.press(question, "Delete everything")
    assert await offered(world.one) == ["Play Warp-Lancer"]
    assert "You have had today's attempt" in await says(world.one, "daily")


async def test_where_no_game_may_start_the_day_names_the_right_channel_and_still_continues_a_run(world):
    await begin(world.one)
    games = world.guild.create_text_channel("games")
    async with world.parts.database.transaction() as connection:
        await guilds.change(connection, world.guild.id, channels=[games.id])
    assert await offered(world.one) == ["Continue Vorpal"]
    assert f"games start in <#{games.id}>" in await says(world.one, "daily")
    assert await offered(world.one, games) == ["Continue Vorpal", "Play Warp-Lancer"]


@pytest.mark.parametrize("from_the_day", [False, True])
async def test_share_leaves_the_screen_once_it_is_pressed_and_posts_a_picture(world, from_the_day):
    ending = await give_up(world.one)
    assert "The day's board\n🏁 **First to finish**" in text(ending)
    shown = (await world.one.slash("daily")).response.message if from_the_day else ending
    after = (await world.one.press(shown, "Share")).response.message
    assert (after.id, after.embeds[0].title) == (shown.id, shown.embeds[0].title)
    assert not any(label.startswith("Share") for label in labels(after))
    [shared] = world.public()
    assert shared.attachments[0].description.startswith("One lost")


async def test_a_voided_run_offers_neither_share_nor_play(world):
    await give_up(world.one)
    await world.person("Mod", manage_messages=True).confirm("Void", "void", table=1)
    assert await offered(world.one) == ["Play Warp-Lancer"]
