"""LANCER through the real client."""

import itertools
from copy import deepcopy

import pytest

from engine.core.choices import flatten
from engine.core.hexes import Hex
from engine.core.match import computers
from engine.core.simulation import play_out
from engine.lancer.actions import Brace
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.state import Question
from engine.lancer.vocabulary import Habit, Status
from tests.support import cockpit
from tests.support.world import answer, labels, refusal, said_privately, text


async def launch(world, *others, **options):
    await world.one.slash("play lancer", **options)
    for person in others:
        await person.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    if "Who goes next?" in text(world.board()) and not options:
        await world.one.press(world.board(), "Vanguard")


async def field(world):
    return (await world.table()).match.state.field


async def face_to_face(world):
    """The first enemy stands two hexes from mech A, in the open."""
    state = deepcopy((await world.table()).match.state)
    state.field.units["A"].hex, state.field.units["1"].hex = Hex(2, 1), Hex(4, 1)
    await world.arrange(state)


def first_seed(options, seats, wanted):
    """One whose game between `normal` players has the wanted matches, whatever the balance is today."""
    for seed in map(str, range(40)):
        if wanted([match for match, _ in play_out(LANCER, options, ["normal"] * seats, seed)]):
            return seed
    raise AssertionError("no such game")


def asks(match, question):
    return match.state.field.prompt is not None and match.state.field.prompt.question is question


async def play_until(world, people, done):
    while not done(match := (await world.table()).match):
        (seat,) = match.waiting_on
        view, action = match.view(seat), match.think(seat, "normal")
        if not await cockpit.by_clicks(people[seat], view, action):
            await cockpit.by_command(people[seat], view, action)
    return match


async def test_two_players_finish_the_operation_with_a_restart_while_a_brace_is_pending(world, seed):
    seed(
        first_seed(
            Options(mission="operation"), 3, lambda game: game[-1].outcome.standings[0].verdict == "win"
        )
    )
    await launch(world, world.two, mission="operation")
    people = [world.one, world.two]
    pending = await play_until(world, people, lambda match: asks(match, Question.BRACE))
    await world.restart()
    assert (await world.table()).match == pending
    assert "Brace?" in text(world.board())
    await play_until(world, people, lambda match: asks(match, Question.REST))
    assert "Resting" in text(world.board())
    await play_until(world, people, lambda match: match.outcome)
    assert "fight 3 of 3" in text(world.board())
    assert "Mission accomplished" in text(world.board())
    standings = text((await world.one.slash("leaderboard", game="lancer")).response)
    assert "One" in standings
    assert "Two" in standings


@pytest.fixture
async def bracing(world, seed):
    options = Options(mission="skirmish")
    seed(first_seed(options, 2, lambda game: any(asks(match, Question.BRACE) for match in game)))
    await launch(world, mission="skirmish")
    return await play_until(world, [world.one], lambda match: asks(match, Question.BRACE))


async def test_silence_declines_a_brace_after_a_minute_even_across_a_restart(world, bracing):
    assert "Silence declines" in text(world.board())
    await world.env.advance_time(40)
    await world.restart()
    assert (await world.table()).match == bracing
    await world.env.advance_time(55)
    after = (await world.table()).match
    assert after.moves > bracing.moves
    assert not after.state.field.units["A"].marked(Status.BRACED)


async def test_the_training_fight_is_unranked_with_free_hints_and_no_reaction_timer(world, seed):
    seed(first_seed(Options(), 2, lambda game: any(asks(match, Question.BRACE) for match in game)))
    await launch(world, difficulty="standard")
    assert "Unranked" in text(world.board())
    assert "loss" not in said_privately(await world.one.press(world.board(), "Hint"))
    pending = await play_until(world, [world.one], lambda match: asks(match, Question.BRACE))
    assert "Silence" not in text(world.board())
    await world.env.advance_time(3600)
    assert (await world.table()).match == pending


async def test_a_brace_is_answered_by_its_owner_alone_and_a_habit_answers_it_too(world, bracing):
    assert "not playing" in refusal(await world.onlooker.press(world.board(), "Brace"))
    await world.one.press(world.board(), "Always Brace")
    mech = (await field(world)).units["A"]
    assert (mech.brace, mech.marked(Status.BRACED)) == (Habit.ALWAYS, True)
    sheet = answer(await world.one.press(world.board(), "My mech")).message
    await world.one.press(sheet, "Brace: never")
    assert (await field(world)).units["A"].brace is Habit.NEVER


async def test_a_usual_turn_takes_at_most_six_clicks(world):
    await launch(world, world.two)
    await face_to_face(world)
    for reaction in ("brace", "overwatch"):
        await world.one.slash("lancer reactions", setting=f"{reaction}/never")
    began = world.steps
    for label in ("Next to", "Lock On", "Lock On →", "Skirmish:", "End turn"):
        if label != "Lock On →" or "Back" in labels(world.board()):  # One target needs no second menu.
            await world.one.press(world.board(), label)
    assert world.steps - began <= 6
    assert (await field(world)).turn.unit != "A"
    assert "🟥 **" in world.board().embeds[0].description  # The enemy's turn arrived as a recap.


async def test_a_move_can_be_undone_and_an_attack_cannot(world):
    await launch(world)
    await face_to_face(world)
    await world.one.fill(await world.one.press(world.board(), "Any hex"), "1 01")
    assert (await field(world)).units["A"].hex == Hex(1, 1)
    await world.one.press(world.board(), "Undo")
    assert (await field(world)).units["A"].hex == Hex(2, 1)
    await world.one.slash("lancer quick skirmish", weapon="assault", target="1")
    assert "against Evasion" in said_privately(await world.one.press(world.board(), "Log"))
    assert "Undo" not in labels(world.board())
    assert "rolled dice" in refusal(await world.one.slash("undo"))


async def test_a_refusal_names_its_cause_and_what_is_open(world):
    await launch(world, world.two)
    await face_to_face(world)
    before = (await world.table()).match
    for name, options, cause in [
        ("move", {"to": "9999"}, "off the map"),
        ("move", {"to": "north"}, "not a hex"),
        ("move", {"to": "1712"}, "cannot reach"),
        ("quick skirmish", {"weapon": "asault rifel", "target": "1"}, "Assault Rifle"),
        ("quick skirmish", {"weapon": "pistol", "target": "@everyone"}, "cannot tell"),
        ("quick ram", {"target": "1"}, "2 spaces away"),
        ("full attempt", {"what": "pry it open", "skill": "hull"}, "game master"),
    ]:
        said = refusal(await world.one.slash(f"lancer {name}", **options))
        assert cause in said
        assert "You can Move, Skirmish, Barrage, Boost" in said
    assert "not your turn" in refusal(await world.two.slash("lancer end"))
    assert (await world.table()).match == before


async def test_autocomplete_offers_legal_targets_with_their_chances_to_the_player_who_is_up(world):
    await launch(world, world.two)
    await face_to_face(world)
    targets = await world.one.suggestions("lancer quick skirmish", "target", weapon="Pistol")
    (chance,) = targets.values()
    assert chance.endswith("%")
    assert list(targets) == [f"{(await field(world)).units['1'].name} 1"]
    assert "Assault Rifle" in await world.one.suggestions("lancer full barrage", "weapon")
    assert "0101" in await world.one.suggestions("lancer move", "to", "0101")
    assert "Core power" in await world.one.suggestions("lancer activate", "gear")
    assert not await world.two.suggestions("lancer move", "to")
    assert not await world.onlooker.suggestions("lancer quick skirmish", "weapon")


async def test_every_kind_of_action_met_in_random_play_has_a_command_that_does_just_that(world):
    await launch(world, mechs=5, mission="recon")
    options, tried = Options(party=5, mission="recon"), set()
    games = (play_out(LANCER, options, ["random", "normal"], str(seed)) for seed in range(3))
    for match, _ in itertools.islice(itertools.chain(*games), 0, None, 3):
        view = match.view(0)
        for action in flatten(LANCER.choices(view)):
            if (kind := (action.type, getattr(action, "full", None))) not in tried:
                tried.add(kind)
                if (await world.table()).match.outcome:  # The last one tried ended the mission.
                    await launch(world, mechs=5, mission="recon")
                # The table keeps the events of the positions before, which may name other enemies.
                state = deepcopy(match.state)
                state.field.names = (await field(world)).names | state.field.names
                await world.arrange(state)
                await cockpit.by_command(world.one, view, action)
                logged = world.sql("SELECT entry FROM moves ORDER BY number DESC")
                assert any(f'"action":{action.model_dump_json()}' in entry for (entry,) in logged), action
    assert len(tried) >= 30


async def test_players_fight_each_other_with_no_hints_and_no_game_master(world):
    await launch(world, world.two, mission="duel")
    assert "Hint" not in labels(world.board())
    assert "no hints" in refusal(await world.one.slash("lancer hint"))
    assert "between players" in refusal(await world.onlooker.slash("lancer gm claim"))
    await play_until(world, [world.one, world.two], lambda match: match.state.field.round == 2)
    await cockpit.confirm(world.two, await world.two.slash("resign"))
    assert "One won" in text(world.board())
    assert world.sql("SELECT opposition FROM results") == [("people",), ("people",)]


async def test_help_carries_the_licence_notices(world):
    said = said_privately(await world.one.confirm("Credits", "help"))
    assert "is not an official Lancer product; it is a third party work" in said
    assert "Lancer is copyright Massif Press" in said


async def test_a_computers_illegal_action_is_logged_and_wedges_nothing(world, monkeypatch, caplog):
    await launch(world)
    world.errors_expected = True
    monkeypatch.setitem(computers(LANCER), "normal", lambda view, stream: Brace())
    await world.one.press(world.board(), "End turn")
    assert (await field(world)).round == 2
    assert "computer failed at table 1: IllegalAction" in caplog.text
