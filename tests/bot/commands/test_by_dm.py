"""Playing by post: a whole duel in the DMs, and where each player is called."""

import re

import pytest

from tests.support.duel import Commander, a_step, reach_first_impulse, start_duel, who_is_up
from tests.support.world import answer, controls, labels, refusal, said_privately, text

HOUR, DAY = 3600, 86400


def sent_to(world, person):
    """Every DM that was ever posted to them, as it was sent."""
    return [r.json for r in world.requests("POST", f"{person.member.user.dm_channel.id}/messages")]


def links(message):
    return [control["url"] for control in controls(message) if "url" in control]


async def test_a_rated_duel_is_played_from_start_to_rematch_in_the_dms_through_a_restart(world, seed):
    seed("by post")
    await start_duel(world)
    people = {person.id: person for person in (world.one, world.two)}
    commanders = {
        world.one.id: Commander(world.one, "Close to 2", shields=("Shield 12", "Shield 20")),
        world.two.id: Commander(world.two, shields=("Shield 6", "Shield 30")),
    }
    assert [len(sent_to(world, person)) for person in people.values()] == [1, 1]
    presses = hand_overs = 0
    while (before := await world.table()).status == "playing":
        mover = before.players[min(before.timing.awaited)].user_id
        other = next(person for user_id, person in people.items() if user_id != mover)
        seat, counts = before.seat_of(other.id), {p.id: len(sent_to(world, p)) for p in people.values()}
        assert people[mover].dms[-1].attachments, "the sheet has the map"
        assert await commanders[mover].step()
        if (presses := presses + 1) == 5:
            await world.restart(down_for=HOUR)
        after = await world.table()
        if after.status == "playing":
            was, now = before.timing.awaited.get(seat), after.timing.awaited.get(seat)
            is_handed_over = now is not None and (was is None or was.prompt != now.prompt)
            hand_overs += is_handed_over
            assert len(sent_to(world, other)) - counts[other.id] == is_handed_over
            assert len(sent_to(world, people[mover])) == counts[mover]
            assert len(other.dms) == 1
            theirs = after.match.view(after.seat_of(mover)).sheets
            for shown in (other.dms[-1], world.board()):
                assert not any(re.search(rf"{name}\*\* · Energy", text(shown)) for name in theirs)
    assert (presses > 5, hand_overs > 2) == (True, True)
    assert world.pings() == []

    endings = [person.dms[-1] for person in people.values()]
    assert sorted(re.search(r"You (won|lost)", ending.content)[1] for ending in endings) == ["lost", "won"]
    assert sorted(re.search(r"rating \*\*(\d+)", ending.content)[1] for ending in endings) == ["1138", "927"]
    assert links(endings[0]) == [world.board().jump_url]

    assert "I have asked" in said_privately(await world.one.press(world.one.dms[-1], "Rematch"))
    assert "One would like a rematch" in text(world.two.dms[-1])
    await world.env.advance_time(20 * HOUR)
    assert "has begun" in said_privately(await world.two.press(world.two.dms[-1], "Rematch"))
    assert "Table 2 · Ranked" in text(world.board())
    for person in people.values():
        assert "Shield 0" in labels(person.dms[-1])
        assert f"Table 2 in <#{world.channel.id}>" in person.dms[-1].content
        assert world.board().jump_url in person.dms[-1].content
    assert sorted((await world.table()).people.values()) == ["One", "Two"]


async def test_impulses_are_taken_by_hand_in_the_dm_which_tells_what_happened_since(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.press(person.dms[-1], "Shield 0")
    first, second = who_is_up(world)
    for person in (first, second, first):
        assert "Time runs out" in text(person.dms[-1])
        await person.press(person.dms[-1], "Wait" if person is second else a_step(world))
    news = [line for line in text(second.dms[-1]).splitlines() if line.startswith("`")]
    assert [re.search(r"`(\d)` \w+ (waits|moves)", line).groups() for line in news] == [
        ("1", "waits"),
        ("2", "moves"),
    ]
    assert "Waiting for" in text(first.dms[-1])
    assert "Time runs out" not in text(first.dms[-1])


async def test_a_player_who_leaves_the_board_is_called_by_one_dm_with_the_map(world):
    await reach_first_impulse(world)
    person, _ = who_is_up(world)
    assert not person.dms[-1].attachments
    await world.env.advance_time(19)
    assert len(sent_to(world, person)) == 1
    await world.env.advance_time(2)
    await world.restart()
    await world.env.advance_time(HOUR)
    assert (len(sent_to(world, person)), len(person.dms), world.pings()) == (2, 1, [])
    assert (bool(person.dms[-1].attachments), "Wait" in labels(person.dms[-1])) == (True, True)


async def test_a_decision_that_follows_a_press_in_the_dm_is_called_only_if_it_is_left(world):
    await start_duel(world)
    for person in (world.one, world.two):
        await person.press(person.dms[-1], "Advance until contact")
    await world.env.advance_time(590)
    assert len(sent_to(world, world.two)) == 1
    await world.env.advance_time(11)
    assert len(sent_to(world, world.two)) == 2


@pytest.mark.parametrize("game", ["ultra-warrior", "lancer"])
@pytest.mark.parametrize("where", ["dm", "channel"])
async def test_the_call_the_reminder_and_the_forfeit_warning_come_where_the_player_chose(world, game, where):
    for person in (world.one, world.two):
        await person.slash("notifications", where=where)
    await world.one.slash(f"play {game}", **({"mission": "duel"} if game == "lancer" else {}))
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    table = await world.table()
    person = {each.id: each for each in (world.one, world.two)}[
        table.players[min(table.timing.awaited)].user_id
    ]

    def calls():
        if where == "dm":
            return [sent["content"] for sent in sent_to(world, person)]
        posted = [r.json["content"] for r in world.requests("POST", f"{world.channel.id}/messages")]
        return [content for content in posted if content.startswith(f"<@{person.id}>")]

    await world.env.advance_time(21)
    assert len(calls()) == 1
    await world.env.advance_time(20 * HOUR)
    assert (len(calls()), "Your time runs out" in calls()[-1]) == (2, True)
    if where == "dm":
        assert world.pings() == []
        assert world.board().jump_url in person.dms[-1].content + "".join(links(person.dms[-1]))
    else:
        assert all(sent["flags"] & 4096 for sent in sent_to(world, person)), "a sheet makes no sound"
        [ping] = [each for each in world.pings() if person.id in [user.id for user in each.mentions]]
        assert links(ping) == [world.board().jump_url]
        assert answer(await person.press(ping, "My sheet")).message.embeds


async def test_the_warning_of_a_forfeit_comes_by_dm_and_the_other_player_can_still_ask_for_a_stand_in(world):
    await start_duel(world)
    await world.one.slash("uw order", order="hold")
    await world.one.slash("uw shield", amount=0)
    for _ in range(2):
        await world.env.advance_time(DAY + 1)
    assert "and then you forfeit" in sent_to(world, world.two)[-1]["content"]
    assert "will take the seat" in said_privately(
        await world.one.press(world.public()[-1], "Let the computer")
    )


async def test_a_live_clock_starts_in_the_channel_and_a_choice_applies_to_running_games(world):
    await start_duel(world, choose=["Clock: live"])
    await world.env.advance_time(21)
    assert len(world.pings()) == 2
    shown = (await world.two.slash("notifications")).response.message
    await world.two.press(shown, "By DM")
    await world.env.advance_time(1)
    assert [ping.mentions[0].id for ping in world.pings()] == [world.one.id]
    assert len(sent_to(world, world.two)) == 2


async def test_someone_whose_dms_are_closed_is_told_once_and_then_pinged(world):
    world.close_dms(world.one)
    other = world.guild.create_text_channel("other")
    await start_duel(world)
    await world.restart()
    await start_duel(world, channel=other)
    await world.env.advance_time(21)
    said = [text(message) for channel in (None, other) for message in world.public(channel)]
    assert sum("Your DMs are closed" in each for each in said) == 1
    assert sum(each.startswith(f"<@{world.one.id}> set your shield") for each in said) == 2
    assert not any("see your DM" in each for each in said)


async def test_on_a_live_clock_the_ending_is_one_ping_with_the_result_and_rematch(world):
    await start_duel(world, choose=["Clock: live"])
    await world.one.slash("uw shield", amount=0)
    await world.one.confirm("Resign", "resign")
    await world.restart()
    [ping] = world.pings()
    assert [user.id for user in ping.mentions] == [world.two.id]
    assert ("You won" in ping.content, "**1138**" in ping.content) == (True, True)
    await world.two.press(ping, "Rematch")
    assert (await world.table()).status == "lobby"


async def test_a_lone_player_hears_of_an_ending_that_the_clock_made(world):
    await world.one.slash("play vorpal")
    for _ in range(2):
        await world.env.advance_time(7 * DAY + 1)
    assert "You lost** at Vorpal, because your time ran out" in world.one.dms[-1].content


async def test_board_and_commands_work_in_a_dm(world):
    await start_duel(world)
    shown = (await world.one.slash_in_dm("board")).response.message
    assert (bool(shown.attachments), "Shield 6" in labels(shown)) == (True, True)
    await world.one.press(shown, "Shield 6")
    await world.two.slash_in_dm("uw shield", amount=0)
    person, _ = who_is_up(world)
    moved = (await person.slash_in_dm("uw wait")).response.message
    assert (bool(moved.attachments), "waits" in text(moved)) == (True, True)


async def test_board_in_a_dm_shows_a_copy_of_a_game_that_is_played_on_its_board(world):
    await world.one.slash("play vorpal")
    shown = (await world.one.slash_in_dm("board")).response.message
    assert (bool(shown.attachments), labels(shown)) == (True, ["Go to the board"])


async def test_with_several_tables_the_bot_asks_which_and_then_carries_the_command_out_once(world):
    other = world.guild.create_text_channel("other")
    await start_duel(world)
    await world.one.slash("play ultra-warrior", other, opponent="easy")
    question = (await world.one.slash_in_dm("uw shield", amount=17)).response.message
    assert {(each["label"], each["description"]) for each in controls(question)} == {
        ("Table 1 · with Two", "Test Guild · #arena · ultra-warrior"),
        ("Table 2 · with Easy computer", "Test Guild · #other · ultra-warrior"),
    }
    assert "17" not in "".join(each["value"].rpartition("/")[0] for each in controls(question))
    await world.one.press(question, "Table 1")
    assert "no longer open" in refusal(await world.one.press_as_it_was(question, "Table 2"))
    assert world.sql("SELECT table_id FROM moves WHERE entry LIKE '%\"amount\":17%'") == [(1,)]


async def test_a_question_that_a_restart_has_lost_does_nothing(world):
    await start_duel(world)
    await world.one.slash("play ultra-warrior", world.guild.create_text_channel("other"), opponent="easy")
    question = (await world.one.slash_in_dm("uw advance")).response.message
    await world.restart()
    assert "Send the command again" in refusal(await world.one.press(question, "Table 1"))


async def finished_duel(world):
    await start_duel(world)
    await world.one.slash("uw shield", amount=0)
    await world.one.confirm("Resign", "resign")


async def test_a_rematch_from_a_dm_needs_a_free_channel_and_a_member(world):
    await finished_duel(world)
    await world.onlooker.slash("play vorpal")
    assert "Another game is going on" in refusal(await world.one.press(world.one.dms[-1], "Rematch"))
    world.env.backend.remove_member(world.guild.id, world.two.id)
    assert "no longer play there" in refusal(await world.two.press(world.two.dms[-1], "Rematch"))


async def test_deleting_ones_data_sends_the_opponent_nothing_again_and_leaves_no_id(world):
    await finished_duel(world)
    await world.one.press(world.one.dms[-1], "Rematch")
    before = len(sent_to(world, world.one))
    page = (await world.two.slash("privacy")).response.message
    await world.two.press(answer(await world.two.press(page, "Delete")).message, "Delete")
    await world.deliver(1)
    assert len(sent_to(world, world.one)) == before
    stored = repr([world.sql(f"SELECT * FROM {name}") for name in ("posts", "tables", "preferences")])
    assert str(world.two.id) not in stored
    assert str(world.two.member.user.dm_channel.id) not in stored


async def start_mech_duel(world):
    """Returns whoever is up, and the other."""
    await world.one.slash("play lancer", mission="duel")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    table = await world.table()
    return sorted((world.one, world.two), key=lambda each: table.seat_of(each.id) not in table.timing.awaited)


async def test_a_turn_can_be_ended_from_a_dm_and_a_call_after_a_miss_still_has_its_deadline(world):
    first, second = await start_mech_duel(world)
    assert "Round" in said_privately(await first.slash_in_dm("lancer end"))
    await world.env.advance_time(DAY + 1)
    await first.slash_in_dm("lancer end")
    assert "You missed your last decision, so I ended your turn.\n⏰ Time runs out" in second.dms[-1].content


async def test_while_a_forfeit_is_held_back_the_other_player_is_called_without_delay(world):
    absent, other = await start_mech_duel(world)
    await world.env.advance_time(DAY + 1)
    await other.slash("lancer end")
    for _ in range(
        3
    ):  # The absent player's second miss, the other's first, and then the one that is held back.
        await world.env.advance_time(DAY + 1)
    await other.slash("lancer end")
    await world.env.advance_time(DAY + 1)
    assert dict(world.sql("SELECT user_id, verdict FROM results")) == {absent.id: "loss", other.id: "win"}
