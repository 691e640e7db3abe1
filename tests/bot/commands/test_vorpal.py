"""Whole runs of the built-in deck through the real client."""

import re

from tests.support.world import labels, refusal, said_privately, text


async def play(person, board, *preferences):
    """Press the first of these buttons that is on offer, until none is."""
    while label := next(
        (want for want in preferences for has in labels(board()) if has.startswith(want)), None
    ):
        await person.press(board(), label)


def on_leaderboard(world):
    return world.sql("SELECT guild_id IS NOT NULL, ending, verdict FROM results")


async def test_a_win_by_following_the_hint_takes_one_message_and_is_ranked_as_a_loss(world, seed):
    seed("run 12")
    await world.one.slash("play vorpal")
    while "Hint" in labels(world.board()):
        advice = re.search(r"\*\*(\w+)", await world.one.hint(world.board()))[1]
        await world.one.press(world.board(), advice)
    [message] = world.public()
    assert "The universe is saved" in text(message)
    assert world.one.dms == []
    assert sum(message.flags.ephemeral for message in world.one.sees()) == 1
    assert "Victory Pile" in said_privately(await world.one.slash("sheet"))
    assert "**0** points in 1 run · 0 won, 1 lost" in text(
        (await world.one.slash("leaderboard", game="vorpal")).response
    )


async def test_a_death_in_a_dm_counts_for_no_server_and_offers_another_run(world, seed):
    seed("run 0")
    await world.one.slash_in_dm("play vorpal")
    await play(world.one, lambda: world.one.dms[0], "Fight to the end", "Equip", "Go deeper")
    assert "You are slain" in text(world.one.dms[0])
    assert on_leaderboard(world) == [(False, "slain", "loss")]
    await world.one.press(world.one.dms[0], "Play again")
    assert "already have a game" in refusal(await world.one.press(world.one.dms[0], "Play again"))
    assert "Hint" in labels(world.one.dms[1])


async def test_a_card_loses_the_game_by_slash_commands_across_restarts(world, seed):
    seed("run 2")
    world.restart_after_each_step = True
    await world.one.slash("play vorpal")
    commands = {"Fight to the end": "fight", "Equip": "equip", "Go deeper": "deeper"}
    while command := commands.get(
        next((label for label in labels(world.board()) if label in commands), None)
    ):
        answer = (await world.one.slash(f"vorpal {command}")).response
        if answer.ephemeral:
            await world.one.press(answer.message, "Fight anyway")
    [message] = world.public()
    assert "Time is up" in text(message)
    assert on_leaderboard(world) == [(True, "doomed", "loss")]


async def test_a_fifth_escape_asks_first_and_loses(world, seed):
    seed("run 15")
    await world.one.slash("play vorpal")
    await play(world.one, world.board, *(f"Run ({left} left)" for left in range(1, 5)), "Equip")
    question = (await world.one.press(world.board(), "Run (and lose)")).response
    assert (question.ephemeral, on_leaderboard(world)) == (True, [])
    await world.one.press(question.message, "Run and lose")
    assert "fled once too often" in text(world.board())
    assert on_leaderboard(world) == [(True, "routed", "loss")]


async def test_leaving_short_asks_first_and_an_old_question_cannot_end_a_later_game(world, seed):
    seed("run 0")
    await world.one.slash("play vorpal", ask=True)
    old = (await world.one.slash("vorpal leave")).response.message
    await world.one.press(world.board(), "Go deeper")
    await world.one.press(old, "Leave and lose")
    assert on_leaderboard(world) == []
    await play(world.one, world.board, "Fight to the end", "Equip")
    await world.one.press((await world.one.press(world.board(), "Leave")).response.message, "Leave and lose")
    assert "Zargothax wins" in text(world.board())
    assert on_leaderboard(world) == [(True, "left-short", "loss")]


async def test_a_run_is_its_players_alone_and_nothing_drawn_or_rolled_is_undone(world, seed):
    seed("run 15")
    await world.one.slash("play vorpal")
    for label in ("Fight to the end", "Hint"):
        assert "not playing" in refusal(await world.two.press(world.board(), label))
    assert "You can `/vorpal fight` or `/vorpal run`" in refusal(await world.one.slash("vorpal leave"))
    assert "The game in this channel is vorpal" in refusal(await world.one.slash("uw wait"))
    for command in ("vorpal round", "vorpal run"):
        await world.one.slash(command)
        assert "rolled dice or revealed" in refusal(await world.one.slash("undo"))
    assert "monsters you fled (1)" in said_privately(await world.one.slash("sheet"))


async def test_a_command_from_a_dm_shows_the_new_card_there_and_on_the_board(world, seed):
    seed("run 15")
    await world.one.slash("play vorpal")
    shown = said_privately(await world.one.slash_in_dm("vorpal run"))
    assert "You run from" in shown
    assert world.board().embeds[0].title in shown


async def test_the_rules_of_the_game_in_the_channel_come_first(world):
    await world.one.slash("play vorpal")
    for query, title in (("doom", "Monster abilities"), ("weapon", "Equipment")):
        assert said_privately(await world.one.slash("rules", topic=query)).startswith(title)


async def test_a_double_click_fights_one_monster(world, seed):
    seed("run 15")
    await world.one.slash("play vorpal")
    before = world.board()
    await world.one.press(before, "Fight to the end")
    moves = (await world.table()).match.moves
    await world.one.press_as_it_was(before, "Fight to the end")
    assert (await world.table()).match.moves == moves


async def test_a_second_player_is_offered_a_thread_and_a_solo_player_is_never_pinged(world):
    await world.one.slash("play vorpal")
    await world.two.press((await world.two.slash("play vorpal")).response.message, "Play in a new thread")
    await world.env.advance_time(60)
    assert "Table 2 · Two" in text(world.board(world.channel.threads[0]))
    assert len(world.public()) == 1


async def test_a_whole_run_can_be_played_on_text_boards(world, seed):
    seed("run 0")
    await world.one.slash("text-boards")
    await world.one.slash("play vorpal")
    assert "Health **20** of 20" in text(world.board())
    await play(world.one, world.board, "Fight to the end", "Equip", "Go deeper")
    assert "Final score: 0" in text(world.board())
    assert world.board().attachments == []


async def test_look_reads_out_the_table_or_any_card(world, seed):
    seed("run 15")
    await world.one.slash("play vorpal")
    assert "Health **20** of 20" in said_privately(await world.one.slash("look"))
    [first, *_] = (await world.one.suggestions("look", "at")).values()
    assert "Where: in front of you" in said_privately(await world.one.slash("look", at=first))
    assert "Fight 2d6+4" in said_privately(await world.one.slash("look", at="nessie"))
    assert "cannot tell which card" in refusal(await world.one.slash("look", at="zzz"))


async def test_the_lesson_is_unranked_and_its_hints_are_free(world):
    await world.one.press((await world.one.slash("help")).response.message, "Learn Vorpal")
    assert "🎓" in world.board().content
    assert "Unranked" in text(world.board())
    assert said_privately(await world.one.press(world.board(), "Hint")).startswith("💡")
