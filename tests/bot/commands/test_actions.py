import pytest

from tests.support.duel import a_hex, a_step, reach_first_impulse, start_duel, who_is_up
from tests.support.world import labels, refusal, said_privately, text


async def test_a_double_click_counts_once_and_shows_the_current_board(world):
    await world.one.slash("play ultra-warrior", scenario=1, opponent="easy")
    await world.one.slash("uw shield", amount=0)
    before = world.board()
    await world.one.press(before, "Wait")
    moves, current = (await world.table()).match.moves, text(world.board())
    await world.one.press_as_it_was(before, "Wait")
    assert ((await world.table()).match.moves, text(world.board())) == (moves, current)
    assert world.board().components[0].to_dict() != before.components[0].to_dict()


async def test_a_double_click_on_a_shield_does_not_set_the_next_warriors(world):
    await start_duel(world, scenario=2)
    before = world.two.dms[-1]
    await world.two.press(before, "Shield 6")
    await world.two.press_as_it_was(before, "Shield 6")
    assert "Set Soral's shield" in text(world.two.dms[-1])


async def test_the_board_right_after_an_action_shows_it_and_replaces_the_old_one(world):
    await reach_first_impulse(world)
    step = a_hex(world)
    await who_is_up(world)[0].slash("uw move", to=step)
    posted = (await world.onlooker.slash("board")).response
    assert f"moves to {step}" in text(posted)
    assert [message.id for message in world.public()] == [posted.id]
    assert "Around Lance" in said_privately(await world.onlooker.slash("board", form="text"))
    assert (await world.onlooker.press(world.board(), "Full map")).response.attachments


async def test_only_the_player_who_is_up_can_act(world):
    await reach_first_impulse(world)
    _, idle = who_is_up(world)
    assert "not your turn" in refusal(await idle.press(world.board(), "Wait"))
    assert "'s impulse" in refusal(await idle.slash("uw wait"))
    for attempt in (
        world.onlooker.press(world.board(), "Wait"),
        world.onlooker.press(world.board(), "My sheet"),
        world.onlooker.slash("sheet"),
    ):
        assert "not playing" in refusal(await attempt)
    assert (
        await idle.suggestions("uw move", "to") == await world.onlooker.suggestions("uw fire", "weapon") == {}
    )


async def test_an_illegal_action_costs_nothing_and_says_why_and_what_is_possible(world):
    await reach_first_impulse(world)
    before = await world.table()
    said = refusal(await who_is_up(world)[0].slash("uw fire", weapon="frost"))
    assert "28 hexes away, and your Frost Bolt reaches 15" in said
    assert a_hex(world) in said.partition("Open to you now: Move to")[2]
    assert await world.table() == before


async def test_the_sheet_shows_a_secret_choice_at_any_time_and_the_channel_only_the_lock(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=37)
    assert "Shield **37**" in said_privately(await world.one.slash("sheet"))
    assert "Shield **37**" in text(world.one.dms[-1])
    assert text(world.board()).count("🔒 locked in") == 1
    assert "**37**" not in "".join(map(text, (*world.two.sees(), *world.two.dms)))


async def test_a_form_from_before_a_restart_works_and_bad_numbers_are_refused(world):
    await start_duel(world)
    for typed, why in (("lots", "whole number"), ("151", "which is 150")):
        form = await world.one.press(world.one.dms[-1], "Other")
        assert why in refusal(await world.one.fill(form, typed, in_dm=True))
    form = await world.one.press(world.one.dms[-1], "Other")
    await world.restart()
    await world.one.fill(form, " 17 ", in_dm=True)
    assert "Shield **17**" in text(world.one.dms[-1])


async def test_an_open_ephemeral_sheet_follows_the_game_and_is_never_doubled(world):
    await start_duel(world)
    await world.one.slash("sheet")
    await world.one.press(world.board(), "My sheet")
    await world.one.press(world.one.dms[-1], "Shield 12")
    [sheet] = [message for message in world.one.sees() if message.flags.ephemeral]
    assert "Shield **12**" in text(sheet)


async def test_a_sheet_can_be_hidden_and_one_in_a_dm_leads_to_the_board(world):
    await start_duel(world)
    await world.one.press((await world.one.slash("sheet")).response.message, "Hide")
    assert [message for message in world.one.sees() if message.flags.ephemeral] == []
    assert f"[Board](<{world.board().jump_url}>)" in world.one.dms[-1].content


async def test_a_label_or_free_text_works_in_place_of_an_autocomplete_choice(world):
    await reach_first_impulse(world)
    first, second = who_is_up(world)
    spot, label = next(iter((await first.suggestions("uw move", "to")).items()))
    assert f"moves to {spot}" in said_privately(await first.slash("uw move", to=label))
    assert "Did you mean Frost Bolt" in refusal(await second.slash("uw fire", weapon="frots bolt"))
    assert "Did you mean Metlank" in refusal(await second.slash("uw fire", weapon="heat", target="Metlunk"))
    assert "cannot tell which direction" in refusal(await second.slash("uw move", to="@everyone"))
    weapon = (await second.suggestions("uw fire", "weapon", "hea"))["heat"]
    target = next(iter((await second.suggestions("uw fire", "target", "1", weapon=weapon)).values()))
    assert "Heat Blast" in said_privately(await second.slash("uw fire", weapon=weapon, target=target))


@pytest.mark.parametrize(
    ("command", "answer"),
    [
        ("wait", "waits"),
        ("load", "loads a dart"),
        ("smoke", "making Smoke"),
        ("barrier", "raising a Barrier"),
        ("unload", "No dart is loaded"),
        ("pickup", "no Energizer"),
        ("drop", "no Energizer"),
        ("exit", "no Energizer"),
    ],
)
async def test_each_plain_command_reaches_its_rule(world, command, answer):
    await reach_first_impulse(world)
    assert answer in said_privately(await who_is_up(world)[0].slash(f"uw {command}"))


async def test_any_hex_can_be_fired_at_from_the_board(world):
    await reach_first_impulse(world)
    person, step = who_is_up(world)[0], a_hex(world)
    await person.fill(await person.press(world.board(), "Fire at…"), f"heat {step}")
    assert f"{step} turns to **Lava**" in text(world.board())


async def test_undo_takes_back_a_move_in_public_and_in_the_log_but_never_a_roll(world):
    await reach_first_impulse(world)
    assert "rolled dice" in refusal(await world.two.slash("undo"))
    person, before = who_is_up(world)[0], world.sql("SELECT * FROM moves")
    await person.press(world.board(), a_step(world))
    await person.slash("undo")
    assert "took an action back" in world.board().content
    assert (who_is_up(world)[0], world.sql("SELECT * FROM moves")) == (person, before)


async def test_resigning_asks_first_and_counts_as_a_loss_once(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=0)
    await world.one.press((await world.one.slash("resign")).response.message, "Cancel")
    assert (await world.table()).status == "playing"
    question = (await world.one.slash("resign")).response.message
    await world.one.press(question, "Resign")
    assert "over" in refusal(await world.one.press_as_it_was(question, "Resign"))
    assert "🏆 **Two" in text(world.board())
    assert sorted(world.sql("SELECT verdict, user_id FROM results")) == [
        ("loss", world.one.id),
        ("win", world.two.id),
    ]
    assert "Shield 0" not in labels(world.two.dms[0])


async def test_only_a_moderator_ends_a_table_and_nobody_scores(world):
    await start_duel(world)
    assert "Only a moderator" in refusal(await world.one.slash("end"))
    moderator = world.person("Moderator", manage_messages=True)
    await moderator.press((await moderator.slash("end")).response.message, "End the table")
    assert "Moderator ended it" in world.board().content
    assert "EC Suit" in text(world.public()[1])
    assert world.sql("SELECT * FROM results") == []
    assert not (await world.one.slash("play ultra-warrior")).response.ephemeral


@pytest.mark.parametrize("command", ["board", "sheet", "undo", "resign", "end", "uw wait"])
async def test_with_no_game_a_command_says_how_to_start_one(world, command):
    assert "`/play`" in refusal(await world.one.slash(command))
