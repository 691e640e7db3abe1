"""Knockouts and round robins, through the real client."""

from tests.support import league
from tests.support.league import DAY, HOUR
from tests.support.night import (
    beat,
    begin,
    card,
    channel_without_threads,
    draw,
    last_pinged,
    private_channel,
    running,
    stored,
    trophies,
)
from tests.support.world import answer, labels, refusal, said_privately, text


async def correct(person, match, label):
    """Returns the question that it asked."""
    asked = answer(await person.confirm(label, "tournament correct", match=match)).message
    await person.press(asked, "Correct it")
    return asked.content


async def test_a_whole_knockout_with_byes_starts_each_game_once_through_restarts(world):
    assert "no tournaments" in said_privately(await world.one.slash("tournament list"))
    people = await begin(world, 5, name="Winter *Cup*")
    assert set(await running(world)) == {(4, 5), (2, 3)}
    assert "Seed1** has a bye" in said_privately(await world.one.press(card(world), "Quarter-finals"))
    assert "v *to be decided*" in said_privately(await people[1].press(card(world), "My game"))
    for winner, loser in ((5, 4), (2, 3), (5, 1), (5, 2)):
        await world.restart()
        await beat(world, people, winner, loser)
    await world.restart()
    assert len(world.channel.threads) == len(world.sql("SELECT id FROM tables")) == 4
    shown, announced = world.public()
    assert "**Seed5** won" in text(shown)
    assert f"<@{people[5].id}> wins" in announced.content
    assert last_pinged(world) == {people[5].id}
    assert "🏆 **Winter \\*Cup\\*** · Ultra-Warrior · 5 players" in await league.says(people[5], "profile")
    assert "Trophies" not in await league.says(people[2], "profile")
    assert world.sql("SELECT settled FROM tournaments") == [(1,)]


async def test_a_whole_round_robin_counts_a_draw_as_half(world):
    people = await begin(world, 3, format="round-robin")
    await beat(world, people, 3, 2)
    await draw(world, people, 1, 3)
    await beat(world, people, 2, 1)
    assert await trophies(world) == [3]
    assert "Seed3 · **1½** points" in text(card(world))


async def test_a_round_robin_names_the_tie_break_between_those_who_are_level(world):
    people = await begin(world, 4, format="round-robin")
    for winner, loser in ((1, 4), (3, 2), (1, 3), (2, 4), (2, 1), (4, 3)):
        await beat(world, people, winner, loser)
    for shown in (text(card(world)), said_privately(await world.one.press(card(world), "The whole table"))):
        first, second = (line for line in shown.splitlines() if "**2** points" in line)
        assert ("Seed2" in first, first.endswith("ahead on head-to-head results")) == (True, True)
        assert "ahead" not in second


async def test_tables_tells_each_entrant_their_own_part_in_a_tournament(world):
    async def told(person):
        return said_privately(await person.slash("tables")).rpartition("3 players · ")[2].splitlines()[0]

    people = await begin(world, 3)
    assert await told(people[1]) == "your next opponent is still to be decided"
    assert await told(people[2]) == "you are playing Seed3"
    await beat(world, people, 2, 3)
    assert await told(people[3]) == "you have played your last match"
    assert await told(world.one) == "under way"


async def test_seeds_go_by_rating_and_a_tournament_can_start_by_itself(world):
    await league.duel(world, world.two, world.one)
    await world.one.slash("tournament create", game="ultra-warrior", starts_in="1 hour")
    for person in (world.one, world.onlooker, world.two):
        await person.slash("tournament join")
    assert "organiser" in refusal(await world.two.slash("tournament start"))
    await world.restart()
    await world.env.advance_time(HOUR + 1)
    assert [each.name for each in (await stored(world)).entrants] == ["Two", "Onlooker", "One"]
    assert "closed" in refusal(await world.person("Late").slash("tournament join"))


async def test_sign_up_lapses_with_too_few_players(world):
    await world.one.slash("tournament create", game="lancer", starts_in="10 minutes")
    for person in (world.one, world.two):
        await person.press(card(world), "Join")
    await world.two.press(card(world), "Leave")
    assert "at least 2" in refusal(await world.one.press(card(world), "Start"))
    await world.env.advance_time(601)
    assert "fewer than 2 players" in text(card(world))


async def test_bad_options_and_too_many_tournaments_are_refused(world):
    async def create(**options):
        return await world.one.slash("tournament create", **options)

    assert "score contest" in refusal(await create(game="vorpal", format="knockout"))
    assert "for duels" in refusal(await create(game="vorpal", clock="slow"))
    assert "solo game" in refusal(await create(game="lancer", deals=2))
    for name in ("Red", "Green", "Blue"):
        await create(game="lancer", name=name)
    assert "limit" in refusal(await create(game="lancer"))
    assert "Say which" in refusal(await world.two.slash("tournament join"))
    assert "**Green**" in said_privately(await world.two.slash("tournament join", tournament="gree"))
    assert "open to join" in said_privately(await world.two.slash("tables"))


async def test_a_tournament_in_a_channel_that_you_cannot_see_is_not_offered(world):
    await world.one.slash("tournament create", private_channel(world, world.one), game="lancer", name="Staff")
    assert "Staff" in said_privately(await world.one.slash("tournament list"))
    for command in ("tournament list", "tournament show", "tournament join", "tables"):
        assert "Staff" not in said_privately(await world.two.slash(command))
    assert not await world.two.suggestions("tournament show", "tournament")


async def test_a_drawn_knockout_game_is_played_again_once_and_cannot_be_aborted(world):
    people = await begin(world, 2)
    thread = (await running(world))[1, 2]
    assert "must have a result" in refusal(await people[2].slash("abort", thread))
    assert "its clock" in refusal(await people[2].slash("clock", thread))
    await draw(world, people, 1, 2)
    assert "Decider" in (await running(world))[1, 2].name
    await draw(world, people, 1, 2)
    assert await trophies(world) == [1]


async def test_an_uneven_scenario_is_played_from_both_sides_and_a_tie_on_even_ground(world):
    people, seen = await begin(world, 2, scenario="3"), []
    for winner, loser in ((1, 2), (2, 1), (2, 1)):
        table = await world.table((await running(world))[1, 2])
        seen.append((table.options.scenario, table.players[0].name))
        assert not table.allows_hints
        await beat(world, people, winner, loser)
    assert seen[:2] == [(3, "Seed1"), (3, "Seed2")]
    assert seen[2][0] == 1
    assert await trophies(world) == [2]


async def test_a_no_show_loses_and_two_no_shows_give_the_next_rival_a_bye(world):
    people = await begin(world, 4, clock="slow", deadline="1 hour")
    await people[3].slash("uw shield", (await running(world))[2, 3], amount=0)
    await world.env.advance_time(HOUR + 1)
    told = said_privately(await world.one.press(card(world), "Semi-finals"))
    assert "Seed1 and Seed4 were both absent" in told
    assert "**Seed3** beat Seed2, who did not play" in told
    assert await trophies(world) == [3]


async def test_a_final_that_both_miss_on_a_live_clock_has_no_winner(world):
    await begin(world, 2)
    for _ in range(8):
        await world.env.advance_time(91)
    assert "no winner" in world.public()[-1].content


async def test_at_the_deadline_the_slower_player_loses_even_in_a_pause_and_downtime_does_not_count(world):
    people = await begin(world, 2, clock="slow", deadline="1 day")
    thread = (await running(world))[1, 2]
    await people[2].slash("uw shield", thread, amount=0)
    await world.env.advance_time(HOUR)
    await people[1].slash("uw shield", thread, amount=0)
    assert "So far that is Seed1" in world.board(thread).content
    assert "deadline" in said_privately(await people[1].slash("pause", thread))
    await people[1].confirm("Offer a pause", "pause", thread)
    await people[2].slash("pause", thread)
    table = await world.table(thread)
    assert table.timing.recess.until == table.deadline
    await world.services.tournaments.stop()
    await world.restart(down_for=2 * DAY)
    assert await running(world)
    await world.env.advance_time(DAY)
    assert await trophies(world) == [2]


async def test_a_withdrawal_resigns_the_running_game_and_a_member_who_has_left_is_withdrawn(world):
    people = await begin(world, 4)
    await people[1].confirm("Withdraw", "tournament leave")
    assert world.sql("SELECT verdict FROM results WHERE user_id = ?", people[1].id) == [("loss",)]
    world.guild.remove_member(people[4].member)
    await beat(world, people, 3, 2)
    assert await trophies(world) == [3]
    assert len(world.channel.threads) == 2


async def test_a_removed_player_is_out_with_no_ranked_loss(world):
    people = await begin(world, 2)
    await world.onlooker.confirm("Remove", "tournament remove", member=people[1].member)
    assert await trophies(world) == [2]
    assert not await running(world)
    assert not world.sql("SELECT * FROM results")


async def test_deleting_your_data_in_mid_tournament_leaves_no_trace_and_holds_nobody_up(world):
    people = await begin(world, 3)
    for person in (people[1], people[2], world.onlooker):
        asked = await person.confirm("Delete my", "privacy")
        await person.press(asked.response.message, "Delete every")
        for name in ("tables", "tournaments", "entrants", "organisers", "tournament_games", "league_posts"):
            assert str(person.id) not in repr(world.sql(f"SELECT * FROM {name}"))
    assert await trophies(world) == [3]
    assert "A deleted player" in said_privately(await world.one.press(card(world), "Final"))


async def test_a_correction_after_the_next_round_has_begun_closes_that_game_and_starts_the_right_one(world):
    people = await begin(world, 4)
    await beat(world, people, 1, 4)
    await beat(world, people, 2, 3)
    wrong = (await running(world))[1, 2]
    assert "organiser" in refusal(await people[4].slash("tournament correct", match="1.1"))
    assert "undoes 1 later game" in await correct(world.onlooker, "semi-finals: seed1", "Seed4 wins")
    assert set(await running(world)) == {(2, 4)}
    assert "no longer needs it" in world.board(wrong).content
    assert any("corrected" in message.content for message in world.public())
    await beat(world, people, 4, 2)
    assert await trophies(world) == [4]
    await correct(world.onlooker, "2.1", "Play it again")
    assert await trophies(world) == []
    await correct(world.onlooker, "2.1", "Play it again")
    await beat(world, people, 2, 4)
    assert await trophies(world) == [2]
    assert f"<@{people[2].id}> wins" in world.public()[-1].content
    await world.env.advance_time(8 * DAY)
    assert "stand" in refusal(await world.onlooker.slash("tournament correct", match="2.1"))


async def test_nobody_corrects_a_match_in_their_own_favour(world):
    await world.one.slash("tournament create", game="ultra-warrior")
    for person in (world.one, world.two):
        await person.slash("tournament join")
    await world.one.slash("tournament start")
    assert "own favour" in refusal(await world.one.confirm("One wins", "tournament correct", match="Final"))
    await correct(world.one, "Final", "Two wins")
    assert await trophies(world) == [2]


async def test_a_voided_or_ended_game_is_played_again_unless_the_bracket_has_moved_on(world):
    people, moderator = await begin(world, 4), world.person("Moderator", manage_messages=True)
    await moderator.confirm("End the table", "end", (await running(world))[1, 4])
    for _ in range(2):
        table = await world.table((await running(world))[1, 4])
        await beat(world, people, 1, 4)
        await moderator.confirm("Void", "void", table=table.id)
        assert "played again" in world.public()[-1].content
    table = await world.table((await running(world))[1, 4])
    await beat(world, people, 1, 4)
    await beat(world, people, 2, 3)
    await moderator.confirm("Void", "void", table=table.id)
    assert "stands there" in world.public()[-1].content
    assert set(await running(world)) == {(1, 2)}


async def test_a_void_reaches_the_rankings_and_the_tournament_together_or_not_at_all(world):
    people, moderator = await begin(world, 4), world.person("Moderator", manage_messages=True)
    table = await world.table((await running(world))[1, 4])
    await beat(world, people, 1, 4)
    world.errors_expected = True
    world.sql("CREATE TRIGGER crash BEFORE UPDATE ON tournament_games BEGIN SELECT RAISE(ABORT, 'no'); END")
    await moderator.confirm("Void", "void", table=table.id)
    assert world.sql("SELECT DISTINCT voided FROM results") == [(0,)]
    world.sql("DROP TRIGGER crash")
    await moderator.confirm("Void", "void", table=table.id)
    assert world.sql("SELECT DISTINCT voided FROM results") == [(1,)]
    assert (1, 4) in await running(world)


async def test_cancelling_closes_its_games_with_no_result(world):
    await begin(world, 4)
    await world.onlooker.confirm("Call it off", "tournament cancel")
    assert not await running(world)
    assert not world.sql("SELECT * FROM results")
    assert labels(card(world))[0] == "Rules"
    assert "called it off" in world.public()[-1].content


async def test_with_no_right_to_make_threads_games_take_the_channel_in_turn(world):
    channel = channel_without_threads(world)
    people = await begin(world, 4, channel, game="lancer")
    for winner, loser in ((1, 4), (2, 3), (2, 1)):
        assert [place.id for place in (await running(world)).values()] == [channel.id]
        await beat(world, people, winner, loser)
    assert await trophies(world) == [2]


async def test_a_game_whose_thread_is_deleted_costs_nobody_and_is_played_again_at_its_deadline(world):
    await begin(world, 2)
    world.env.backend.delete_channel((await running(world))[1, 2].id)
    await world.env.settle()
    await world.env.advance_time(HOUR + 1)
    assert (await running(world))[1, 2].id == world.channel.threads[0].id
    assert not world.sql("SELECT * FROM results")


async def test_a_thread_that_was_made_just_before_a_failure_is_used_and_not_made_again(world, monkeypatch):
    async def fail(*_):
        raise OSError

    with monkeypatch.context() as patched:
        patched.setattr(world.services.referee, "create", fail)
        await begin(world, 2)
    [thread] = world.channel.threads
    await world.restart()
    assert (await running(world))[1, 2].id == thread.id
    assert len(world.channel.threads) == 1


async def test_a_deleted_message_is_posted_again_and_a_deleted_channel_cancels_the_tournament(world):
    people = await begin(world, 4)
    world.env.backend.delete_message(world.channel.id, card(world).id)
    await beat(world, people, 1, 4)
    assert card(world)
    world.env.backend.delete_channel(world.channel.id)
    await world.env.settle()
    assert (await stored(world)).reason == "its channel was deleted"
    assert not await running(world)


async def test_a_game_whose_save_will_not_load_is_played_again_at_its_deadline(world):
    await begin(world, 2, clock="slow", deadline="1 hour")
    world.errors_expected = True
    world.sql("UPDATE tables SET snapshot = '{}'")
    await world.env.advance_time(HOUR + 1)
    assert [game.outcome for game in (await stored(world)).games] == ["struck", "playing"]


async def test_a_withdrawal_from_a_paused_game_is_still_a_loss(world):
    people = await begin(world, 2)
    thread = (await running(world))[1, 2]
    await people[1].confirm("Offer a pause", "pause", thread)
    await people[2].slash("pause", thread)
    await people[1].confirm("Withdraw", "tournament leave")
    assert world.sql("SELECT verdict FROM results WHERE user_id = ?", people[1].id) == [("loss",)]
