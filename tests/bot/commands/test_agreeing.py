"""`/draw` and `/abort`. Neither is a way to climb, or to dodge a loss."""

import pytest

from tests.support import league
from tests.support.duel import a_step, reach_first_impulse, start_duel, who_is_up
from tests.support.world import labels, refusal, said_privately, text


def results(world):
    return world.sql("SELECT verdict, ending FROM results ORDER BY table_id, verdict")


async def test_a_draw_is_offered_by_dm_and_accepted_after_a_restart(world):
    await reach_first_impulse(world)
    assert "up to Two" in said_privately(await world.one.slash("draw"))
    assert "One offers a draw" in world.board().content
    await world.restart()
    offer = world.two.dms[-1]
    await world.two.press(offer, labels(offer)[0])
    assert results(world) == [("draw", "agreed")] * 2
    assert "A draw**: the players agreed" in text(world.board())
    assert all("You drew" in person.dms[-1].content for person in (world.one, world.two))
    assert offer.id not in [message.id for message in world.two.dms]


async def test_a_draw_with_a_stronger_player_moves_no_rating(world):
    await league.duel(world, world.one, world.two)
    before = world.sql("SELECT user_id, rating FROM results ORDER BY user_id")
    await reach_first_impulse(world)
    for person in (world.two, world.one):
        await person.slash("draw")
    assert world.sql("SELECT user_id, rating FROM results WHERE table_id = 2 ORDER BY user_id") == before


@pytest.mark.parametrize("how", ["Play on", "a move", "Withdraw it"])
async def test_an_offer_that_has_ended_is_taken_down_and_cannot_be_made_again_at_once(world, how):
    await world.call_in_the_channel()
    await reach_first_impulse(world)
    asked, asker = who_is_up(world)
    receipt = (await asker.slash("draw")).response.message
    [ping] = world.pings()
    assert "not playing" in refusal(await world.onlooker.press(ping, "Accept"))
    if how == "a move":
        await asked.press(world.board(), a_step(world))
    else:
        await (asked.press(ping, how) if how == "Play on" else asker.press(receipt, how))
        assert "only just made an offer" in refusal(await asker.slash("draw"))
    assert (world.pings(), "offers" in world.board().content) == ([], False)
    assert "up to" in said_privately(await asked.slash("draw"))
    assert results(world) == []


async def test_the_buttons_of_an_old_offer_do_not_answer_a_new_one(world):
    await reach_first_impulse(world)
    old = (await world.one.slash("draw")).response.message
    await world.two.slash("abort")
    assert "no longer stands" in refusal(await world.one.press(old, "Withdraw"))
    assert "Two offers to call the game off" in world.board().content


async def test_a_draw_needs_an_opponent_who_has_played(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=0)
    assert "once everyone has made a move" in refusal(await world.one.slash("draw"))
    other = world.guild.create_text_channel("other")
    await world.one.slash("play ultra-warrior", other, opponent="easy")
    for name in ("draw", "abort"):
        assert "between people" in refusal(await world.one.slash(name, other))


async def test_a_player_may_abort_alone_only_before_their_own_first_decision(world):
    await start_duel(world)
    stale = (await world.one.slash("abort")).response.message
    await world.one.slash("uw shield", amount=0)
    assert "moved on" in refusal(await world.one.press(stale, "Call it off"))
    await world.two.confirm("Call it off", "abort")
    assert (results(world), (await world.table()).status) == ([], "over")
    assert "no result" in world.one.dms[-1].content


async def test_a_later_abort_takes_everyone_and_leaves_no_result(world):
    await reach_first_impulse(world)
    await world.one.slash("abort")
    assert (await world.table()).status == "playing"
    assert "called off" in said_privately(await world.two.slash("abort"))
    assert (results(world), (await world.table()).status) == ([], "over")


async def test_someone_whose_time_has_run_out_cannot_abort_alone(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=0)
    await world.env.advance_time(86401)
    assert "up to One" in said_privately(await world.two.slash("abort"))
    assert "ranked loss" in said_privately(await world.two.slash("resign"))


async def test_resignations_before_any_move_give_the_winner_nothing(world):
    for _ in range(4):
        await start_duel(world)
        assert "· Ranked" in text(world.board())
        await world.two.confirm("Resign", "resign")
    assert world.sql("SELECT * FROM results") == world.sql("SELECT * FROM standings") == []


async def test_a_resignation_that_was_offered_as_free_is_not_taken_as_a_loss(world):
    await start_duel(world)
    question = (await world.one.slash("resign")).response.message
    await world.one.slash("uw shield", amount=0)
    assert "now a loss" in refusal(await world.one.press(question, "Resign"))


async def test_a_party_cannot_call_off_its_own_ranked_mission(world):
    await world.one.slash("play lancer", mission="control")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    await world.parts.change(1, lambda table: table.with_timing(yet_to_play=frozenset()))
    assert "cannot call off its own ranked game" in refusal(await world.one.slash("abort"))
    assert "nobody to draw with" in refusal(await world.one.slash("draw"))


async def test_a_player_who_is_out_keeps_the_loss_when_the_others_agree(world):
    await world.one.slash("play ultra-warrior", scenario=7)
    for person in (world.two, world.onlooker):
        await person.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    for person in (world.one, world.two, world.onlooker):
        await person.slash("uw shield", amount=0)
    await world.onlooker.confirm("Resign", "resign")
    assert "must have a result" in refusal(await world.one.slash("abort"))
    for person in (world.one, world.two):
        await person.slash("draw")
    assert results(world) == [("draw", "agreed"), ("draw", "agreed"), ("loss", "agreed")]


async def test_an_offer_ends_when_the_clock_or_an_order_moves_so_that_nobody_waits_for_the_dice(world):
    await reach_first_impulse(world)
    asked, asker = who_is_up(world)
    await asker.slash("draw")
    assert "You have offered a draw" in said_privately(await asker.slash_in_dm("board"))
    await world.env.advance_time(86401)
    assert "it is up to" in said_privately(await asked.slash("draw"))
    assert results(world) == []
