"""A player can see what a hit may do to their mech, what it did, and why the fight ended."""

from functools import partial

import pytest

from bot.screens.lancer import art, goals, labels
from bot.screens.lancer.recap import summary
from bot.screens.text import percent
from engine.lancer import actions as act
from engine.lancer.content.enemies import Template
from engine.lancer.content.missions import Challenge
from engine.lancer.content.parts import core
from engine.lancer.state import Question
from engine.lancer.vocabulary import Ending, Habit, Status
from tests.support.hangar import Hangar, foe, hurt, mech, move, shoot, trait, weapon
from tests.support.lancer_scenes import SCREENS, action_of, blue, board, said, scene
from tests.support.limits import check_screen
from tests.support.rolls import every_roll

PAINT = "ms_custom_paint_job"
GUNS = tuple(weapon(amount, name=f"Gun {amount}") for amount in (5, 2, 7))


def hit_for(amount, *gear, hp=10, structure=4, **fields):
    fight = Hangar(mech(*gear, brace=Habit.ASK, **fields), foe(weapon(amount)), first="1")
    fight["A"].hp, fight["A"].structure = hp, structure
    return fight.do(shoot("A"), 15)


def alike_for_structure(faces, sides, has_paint):
    """Two Structure rolls and a Hull check come out in too many ways to play every one.

    At Hull 0, a d20 below 10 fails and one above 15 passes, whatever a Difficulty die shows. That die keeps
    all its faces. Before it, nothing tells a 2 from a 3, and only a paint job tells a 5 from a 6.
    """
    if sides == 20:
        return {9: 9, **dict.fromkeys(range(10, 16), 1), 16: 5}
    if max(faces, default=0) > 6:
        return {}
    return {1: 1, 2: 2, 4: 1} | ({5: 1, 6: 1} if has_paint else {5: 2})


@pytest.mark.parametrize(
    ("amount", "gear", "structure"),
    [
        (10, GUNS, 4),
        (10, GUNS, 3),
        (10, (), 3),
        (10, (*GUNS, PAINT), 3),
        (10, GUNS, 2),
        (10, (PAINT,), 1),
        (20, GUNS[:1], 4),
    ],
)
def test_a_brace_gives_the_chance_of_a_wreck_that_every_roll_adds_up_to(amount, gear, structure):
    fight = hit_for(amount, *gear, structure=structure)
    rolls = every_roll(fight, act.Decline(), partial(alike_for_structure, has_paint=PAINT in gear))
    wrecked = sum(share for state, share in rolls if state.field.units["A"].fate)
    assert (f": {percent(wrecked)} to be wrecked and lose**" if wrecked else "Structure**.") in said(fight)


def test_a_brace_is_blue_exactly_when_it_lowers_the_risk():
    saved, unsaved = (hit_for(7, *GUNS, hp=hp, structure=3) for hp in (5, 1))
    assert (blue(saved).label, blue(unsaved).label) == ("Brace: take 4", "Take 7")
    assert "to be wrecked and lose**. A Brace makes it 4 damage, at the same cost." in said(unsaved)


def test_a_brace_states_its_whole_price():
    fight = hit_for(4, weapon()).give("A", Status.HIDDEN)
    assert "1 quick action, no move. It ends Hidden." in said(fight)
    fight.do(act.Brace()).turn_of("A")
    assert "No move · 1 quick action" in said(fight)
    assert not fight.refuses(act.Overcharge(), "After a Brace").has("A", Status.HIDDEN)


@pytest.mark.parametrize(
    ("structure", "rolls", "ending", "recap"),
    [
        (3, (1, 1), "two 1s for lost Structure: a **Crushing Hit**", "to a **Crushing Hit**"),
        (3, (1, 4, 2), "**Direct Hit**, and failed its Hull check", "to a **Direct Hit**"),
        (2, (1, 4, 4), "**Direct Hit**, which wrecks a mech with 1 Structure", "to a **Direct Hit**"),
        (1, (), "A A lost its last Structure.", "**loses its last Structure**"),
    ],
)
def test_the_ending_and_the_recap_say_what_wrecked_the_mech(structure, rolls, ending, recap):
    fight = hit_for(10, *GUNS, structure=structure).do(act.Decline(), *rolls)
    assert ending in said(fight).splitlines()[0]
    assert all(recap in " ".join(summary(scene(fight), room)) for room in (1, 9))


def test_the_map_shows_the_mech_that_a_question_is_about():
    fight = hit_for(7, *GUNS, hp=5)
    assert board(fight).picture.drawing.strip.hp == (5, 10)
    drawing = board(fight.do(act.Decline(), 3, 1)).picture.drawing
    assert (fight.asked, drawing.strip.hp, drawing.strip.structure) == (Question.TRAUMA, (10, 10), (3, 4))
    assert [token.letter for token in drawing.tokens if token.active] == ["A"]


def test_system_trauma_says_how_much_of_the_hit_is_still_to_come():
    fight = hit_for(7, *GUNS, hp=5).do(act.Decline(), 3, 1)
    assert "Then it takes the hit's last **2**." in said(fight)
    assert fight.do(action_of(blue(fight)))["A"].hp == 8


def test_the_map_does_not_show_which_enemy_a_game_master_is_asked_about():
    fight = Hangar(mech(), foe(weapon(), at="0506", overwatch=Habit.ASK)).do(move("0503"))
    assert fight.asked is Question.OVERWATCH
    assert board(fight).picture.drawing.strip.name == "A A"


def test_a_question_about_harm_is_seen_from_close_by():
    fight = Hangar(mech(brace=Habit.ASK), foe(weapon()), foe(key="2", at="1220"), first="1")
    far = board(fight).picture.drawing.panes()[0]
    near = board(fight.do(shoot("A"), 15)).picture.drawing.panes()[0]
    assert near.scale.column > far.scale.column
    assert all(near.shows(fight[key].at) for key in "A1")


def test_a_shot_does_not_cover_a_skill_check():
    check = Challenge(name="Cache", hex="0507", skill="systems", reward="intel")
    drawing = board(Hangar(mech(weapon()), foe(), challenges=(check,)).do(shoot(), 15)).picture.drawing
    assert [token.spaces for token in drawing.tokens if token.figure is art.CHECK] == [(check.hex,)]


def test_system_trauma_says_what_the_blue_buttons_system_does():
    fight = hit_for(12, "ms_personalizations", "ms_pattern_b_hex_charges", hp=12).do(act.Decline(), 3, 6)
    assert blue(fight).label == "Lose Personalizations"
    assert "🔹 Personalizations · Your mech has +2 HP" in said(fight)


def test_system_trauma_has_a_blue_button_for_the_weakest_mount():
    fight = hit_for(10, *GUNS).do(act.Decline(), 3, 1)
    check_screen(board(fight))
    assert blue(fight).label == "Lose Gun 2"
    assert fight.do(action_of(blue(fight))).gear("A", 1).destroyed


@pytest.mark.parametrize("room", [1, 3, 4, 9])
def test_a_recap_never_cuts_harm_to_a_players_mech_or_what_prevented_it(room):
    foes = (
        foe(weapon(7, name="Cannon")),
        foe(weapon(4), key="2", at="0610"),
        foe(weapon(), key="3", at="0710"),
    )
    fight = Hangar(mech(PAINT), *foes).turn_of("1").do(shoot("A"), 15).turn_of("2").do(shoot("A"), 15, 6)
    lines = summary(scene(fight.turn_of("3").do(move("0708")).do(shoot("A"), 1).end()), room)
    told = " ".join(lines)
    assert told.index("7") < told.index("4") < told.index("left on **1 HP** by Custom Paint Job")
    assert labels.height(lines) <= max(room, 3)


def test_a_cut_recap_gives_each_of_several_mechs_its_totals():
    fight = Hangar(mech(), mech(key="B", at="0605"), foe(weapon(12)), first="1").do(shoot("A"), 15, 6)
    fight.edit(hurt("B", 4)).do(move("0509"))
    assert summary(scene(fight), 1)[0].startswith("… A **−12** HP, **−1** Structure. B **−4** HP.")


def test_a_cut_recap_still_says_which_enemy_fell():
    fight = Hangar(mech(weapon(30)), foe(), foe(key="2", at="0910")).do(shoot(), 15)
    assert summary(scene(fight.do(act.LockOn(target="2")).do(move("0504"))), 2)[0] == (
        "… 1 1 **fell**. See **Log**."
    )


def test_a_recap_tells_two_misses_at_one_target_together():
    fight = Hangar(mech(weapon(), weapon()), foe()).do(act.Barrage(weapon=0, target="1"), 1)
    first = fight.events
    fight.do(act.Fire(weapon=1, target="1"), 1).events[:0] = first
    assert "misses 1 1 twice." in " ".join(summary(scene(fight), 9))


def test_a_recap_leaves_out_an_effect_that_came_and_went():
    chaff = core().talents["t_skirmisher"].ranks[0].as_item()
    fight = Hangar(mech(weapon(), chaff), foe(), first="1").turn_of("A")
    assert "Chaff" in " ".join(summary(scene(fight), 9))
    assert "Chaff" not in " ".join(summary(scene(fight.do(shoot(), 15)), 9))


def test_a_recap_cuts_counters_before_the_attack_that_turned_them():
    count = {"type": "count", "counter": "Patience Die", "add": 1}
    tally = trait("Tally", counters={"Patience Die": {"start": 0}}, on="hit", quiet=True, do=count)
    shown = scene(Hangar(mech(weapon(), tally), foe()).do(shoot(), 15))
    assert "Patience Die" in summary(shown, 9)[0]
    assert summary(shown, 1) == ["🔵 **A A** hits 1 1 for **4**."]


def test_the_goal_counts_no_enemies_while_a_question_follows_the_last_ones_fall():
    step = trait("Step", on="attacked", habit="ask", do={"type": "move", "spaces": 1})
    assert "**Win:** no enemy is left\n" in said(Hangar(mech(weapon(30), step), foe()).do(shoot(), 15))


def test_a_recap_says_what_overshield_stopped():
    fight = hit_for(4, overshield=3).do(act.Decline())
    assert "for **1** after Overshield stops 3" in said(fight)


def test_a_mech_wrecked_in_its_own_turn_is_still_news_after_the_enemys():
    fight = Hangar(mech(), mech(key="B", at="0101"), foe(weapon(10), at="0506", overwatch=Habit.ALWAYS))
    fight["A"].structure = 1
    assert "**is wrecked**" in said(fight.do(move("0503"), 15, 1).do(move("0507")).turn_of("B"))


def test_the_goal_names_the_enemies_whose_fall_wins_and_the_ending_counts_those_that_ran():
    fight = Hangar(mech(weapon(30)), foe(), foe(key="2", at="0910", template=Template.GRUNT))
    assert "**Win:** destroy 1 1. Grunts then run\n" in said(fight)
    assert "outlast the grunts, who will run in round 2" in said(fight.do(shoot(), 15))
    assert fight.turn_of("A").field.result.ending is Ending.ROUTED
    assert "Down, 1 ran: 1 of 2" in board(fight).picture.alt_text


def test_the_goal_gives_reserves_a_sentence_of_their_own():
    fight = Hangar(mech(), foe())
    fight.field.reserves = 1
    assert goals.to_win(scene(fight).view) == "destroy 1 enemy. 1 more is on the way"


def test_a_stunned_turn_has_end_turn_as_its_blue_button():
    fight = hit_for(10, *GUNS).do(act.Decline(), 1).turn_of("A")
    assert "No move or actions · *Stunned*" in said(fight)
    assert blue(fight).label == "End turn"
    assert "Press **End turn**" in SCREENS.teacher.coach(scene(fight))


def test_the_coach_gives_new_lessons_each_round_and_explains_the_board():
    check = Challenge(name="Cache", hex="0707", skill="systems", reward="intel")
    fight, rounds = Hangar(mech(*GUNS), foe(hp=99), challenges=(check,)), []
    for _ in range(6):
        opening = SCREENS.teacher.coach(scene(fight))
        rounds.append({opening, SCREENS.teacher.coach(scene(fight.do(act.Disengage())))} - {""})
        fight.turn_of("A")
    assert sum(map(len, rounds)) == len(set().union(*rounds))
    told = " ".join(set().union(*rounds))
    assert all(word in told for word in ("blue button", "Structure", "on mounts", "yellow ?", "A shield"))
