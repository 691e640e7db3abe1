import pytest

from engine.core.contract import Resign
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.game import LANCER
from engine.lancer.rules.statuses import all_of
from engine.lancer.state import Question
from engine.lancer.vocabulary import Ending, Fate, Habit, Status
from tests.support.hangar import (
    H,
    Hangar,
    foe,
    hurt,
    inflict,
    mech,
    move,
    shoot,
    weapon,
)


def table(*gear, enemy=None, **settings):
    ours = mech(*gear, brace=Habit.ASK, overwatch=Habit.ASK), mech(key="B", at="0905", seat=1)
    return Hangar(*ours, enemy or foe(weapon()), foe(key="2", at="0520"), **settings)


def test_only_the_one_game_master_edits_and_the_game_is_then_unranked():
    t = table().refuses(hurt("1", 1), "Only the game master").do(act.Claim(), seat=2)
    t.refuses(act.Claim(), "has a game master", seat=0).do(act.StepDown(), seat=2).do(Resign(), seat=2)
    assert not LANCER.outcome(t.state).ranked


@pytest.mark.parametrize(
    ("tool", "rolls"),
    [
        (hurt("A", 4), ()),
        (hurt("A", 14), (3, 1)),
        (hurt("A", 20), (6, 1, 1)),
        (hurt("A", 9, "heat"), (3,)),
        (hurt("A", 2, "burn"), ()),
        (hurt("1", 30), ()),
        (act.SetTrack(target="A", track="structure", value=1), ()),
        (act.SetTrack(target="1", track="heat", value=6), ()),
        (act.SetStatus(target="1", status="stunned"), ()),
        (act.Place(target="A", hex="0101"), ()),
        (act.Remove(target="B"), ()),
    ],
)
def test_an_edit_and_its_correction_are_both_public_and_cancel_out(tool, rolls):
    t = table("mw_pistol", "mw_shotgun", first="2")
    before = t.field.units, t.state.kits
    assert t.edit(tool, *rolls).told(ev.Edited)[0].tool == tool
    assert t.field.units != before[0]
    assert t.edit(act.Revert()).told(ev.Edited)[0].tool is None
    assert (t.field.units, t.state.kits) == before
    assert all(event.audience is None for event in t.history)


def test_a_spawned_enemy_takes_a_turn_and_can_be_taken_back():
    t = table().edit(act.Spawn(enemy="dummy", template="elite", hex="0101"))
    assert (t["3"].structure, t["3"].stress, t["3"].turns_left) == (2, 2, 2)
    assert not t.edit(act.Revert())["3"].is_present


@pytest.mark.parametrize(
    ("tool", "reason"),
    [
        (act.Spawn(enemy="nonesuch", hex="0101"), "classes are"),
        (act.Spawn(enemy="dummy", hex="0505"), "no room"),
        (act.Place(target="A", hex="4040"), "off the map"),
        (act.Place(target="a", hex="0101"), "not on the map"),
        (act.SetTrack(target="A", track="hp", value=11), "1 to 10"),
        (act.SetStatus(target="A", status="engaged"), "follows from"),
        (act.SetStatus(target="A", status="down and out"), "Only a pilot"),
        (act.SetStatus(target="a", status="shut down"), "Only a mech"),
        (hurt("Z", 1), "no such unit"),
        (act.Revert(), "no edit"),
    ],
)
def test_an_impossible_edit_is_refused(tool, reason):
    table().do(act.Claim(), seat=2).refuses(tool, reason, seat=2)


def test_a_newcomer_shares_the_houses_habit():
    t = table().do(act.SetHabit(reaction="overwatch", habit="ask"), seat=2)
    assert t.edit(act.Spawn(enemy="dummy", hex="0101"))["3"].overwatch is Habit.ASK


def test_a_correction_keeps_the_damage_and_conditions_that_came_after():
    t = table(weapon(on_hit=inflict("slowed"), name="Own")).edit(hurt("1", 5))
    t.edit(act.SetStatus(target="1", status="shredded")).do(shoot(), 15).edit(act.Revert()).edit(act.Revert())
    assert (t["1"].hp, [mark.status for mark in t["1"].marks]) == (26, [Status.SLOWED])


def test_a_correction_gives_back_structure_under_later_damage():
    t = table(first="1").edit(hurt("A", 12), 6).do(shoot("A"), 15).do(act.Decline()).edit(act.Revert())
    assert (t["A"].structure, t["A"].hp) == (4, 6)


def test_a_correction_does_not_reload_what_was_fired_since():
    t = table(weapon(name="Own", tags={"loading": True}), "ms_manipulators").edit(hurt("A", 10), 3, 6)
    t.do(shoot(), 1).edit(act.Revert())
    assert (t.gear("A", 0).ready, t.gear("A", 1).destroyed) == (False, False)


def test_a_condition_that_is_brought_back_late_still_ends():
    t = table().do(act.Invade(target="1"), 15).edit(act.SetStatus(target="1", status="slowed", on=False))
    t.turn_of("1").end().edit(act.Revert())
    assert not t.turn_of("1").end().has("1", Status.SLOWED)


def test_a_correction_does_not_bring_back_a_player_who_resigned():
    t = table().edit(act.Remove(target="B")).do(Resign(), seat=1).edit(act.Revert())
    assert t["B"].fate is Fate.WITHDRAWN


def test_taking_back_a_rebuilt_wreck_puts_its_pilot_out_again():
    t = table().edit(hurt("B", 20), 6, 1, 1).edit(act.FullRepair(target="B"))
    t.turn_of("b").do(act.Mount(target="B")).edit(act.Revert())
    assert (t["B"].fate, t["b"].aboard, t["b"].is_present) == (Fate.WRECKED, None, True)


def test_a_pilot_put_back_aboard_in_mid_move_goes_nowhere():
    t = table(enemy=foe(weapon(), at="0903", overwatch=Habit.ASK)).edit(hurt("B", 20), 6, 1, 1).turn_of("b")
    assert t.do(move("0704")).asked is Question.OVERWATCH
    t.edit(act.Revert())
    assert (t["b"].aboard, t["b"].hex, t.field.turn.unit) == ("B", None, "2")


def test_a_pilot_who_is_woken_has_1_hp():
    t = table().do(act.Dismount(hex="0504")).edit(hurt("a", 6), 3)
    assert t.edit(act.SetStatus(target="a", status="down and out", on=False))["a"].hp == 1


def test_an_edit_that_would_end_the_fight_is_confirmed_or_taken_back():
    t = Hangar(mech(), foe()).edit(hurt("1", 30))
    assert (t.asked, t.field.result) == (Question.VERDICT, None)
    assert t.do(act.Decline())["1"].hp == 30
    assert t.edit(hurt("1", 30)).do(act.Allow()).field.result.ending is Ending.CLEARED


def test_an_edit_is_not_blamed_for_an_end_that_an_attack_is_bringing():
    bomb = weapon(area={"shape": "blast", "size": 2})
    t = Hangar(foe(at="0507", hp=1), mech(bomb, brace=Habit.ASK)).do(shoot(), 15, 15)
    assert t.edit(act.SetTrack(target="A", track="heat", value=1)).asked is Question.BRACE


def test_an_edit_leaves_an_open_brace_and_its_buttons_alone():
    t = table(first="1").do(shoot("A"), 15)
    waiting = LANCER.waiting_on(t.state)
    assert LANCER.waiting_on(t.edit(act.Remove(target="1")).state) == waiting
    assert t.do(act.Brace())["A"].hp == 8


def test_a_mech_that_is_stunned_while_it_is_asked_cannot_brace():
    t = table(first="1").do(shoot("A"), 15).edit(act.SetStatus(target="A", status="stunned"))
    assert (t.asked, t["A"].hp) == (None, 6)


@pytest.mark.parametrize(
    "tool",
    [act.Place(target="A", hex="0101"), act.SetStatus(target="A", status="jammed"), act.Remove(target="A")],
)
def test_an_overwatch_that_an_edit_makes_impossible_is_dropped(tool):
    t = table("mw_shotgun", enemy=foe(at="0507"), first="1").do(move("0510")).edit(tool)
    assert (t.asked, t["1"].hex) == (None, H("0510"))


def test_a_trauma_whose_choices_an_edit_destroys_resolves_by_itself():
    t = table("mw_pistol", "mw_shotgun", "ms_manipulators", enemy=foe(weapon(10)), first="1")
    t.do(shoot("A"), 15).do(act.Decline(), 3, 1).edit(hurt("A", 20), 3, 3, 1, 3, 3, 3, 1)
    assert (t.asked, [gear.destroyed for gear in t.state.kits["A"]]) == (None, [True] * 3)


def test_a_question_put_back_by_a_correction_is_not_asked_of_one_who_resigned():
    t = Hangar(mech(), mech(key="B", at="0905", seat=1), foe(), first=None).edit(hurt("1", 30))
    assert t.do(Resign(), seat=0).do(act.Decline()).acting == "B"


ATTEMPT = act.Attempt(skill="hull", text="Force the door")


def test_a_game_master_rules_on_a_skill_check_which_costs_a_full_action_if_allowed():
    t = table().refuses(ATTEMPT, "Only a game master").do(act.Claim(), seat=2).do(ATTEMPT)
    assert (t.field.awaited, t.do(act.Decline()).field.turn.quick) == (2, 2)
    t.do(ATTEMPT).do(act.Allow(accuracy=1), 7, 3)
    assert (t.told(ev.Checked)[0].passed, t.field.turn.quick) == (True, 0)


def test_stepping_down_leaves_no_ruling_or_verdict_open():
    t = Hangar(mech(), foe()).do(act.Claim(), seat=1).do(ATTEMPT).edit(hurt("1", 30)).edit(act.StepDown())
    assert (t.asked, t.field.awaited, t["1"].hp) == (None, 0, 30)


ENDS = {
    "crushed": lambda t: t.edit(hurt("A", 20), 6, 1, 1),
    "direct hit": lambda t: t.edit(hurt("A", 30), 6, 6, 6, 1, 6, 6),
    "no structure": lambda t: t.edit(hurt("A", 40), *[6] * 6),
    "burnt": lambda t: (
        t.edit(act.SetTrack(target="A", track="structure", value=1)).edit(hurt("A", 10, "burn")).turn_of("a")
    ),
    "melted": lambda t: t.do(act.SelfDestruct()).turn_of("A").end(),
    "removed": lambda t: t.edit(act.Remove(target="A")),
    "resigned": lambda t: t.do(Resign(), seat=0),
}


@pytest.mark.parametrize("way", ENDS)
def test_however_a_unit_is_destroyed_every_track_and_status_agrees(way):
    t = table().give("A", Status.LOCK_ON, Status.PRONE)
    t["A"].heat = 5
    unit = ENDS[way](t)["A"]
    assert (unit.hp, unit.structure, unit.stress, unit.heat, unit.burn, unit.turns_left) == (0,) * 6
    assert (unit.is_present, all_of(t.situation, unit), unit.meltdown, t["a"].aboard) == (
        False,
        [],
        None,
        None,
    )
    assert [event.unit for event in t.history if isinstance(event, ev.Fell)].count("A") == 1
    assert t.acting != "A"


def test_the_destroyed_neither_grapple_nor_engage():
    t = table(enemy=foe(at="0506")).do(act.Grapple(target="1"), 15).edit(hurt("1", 30))
    assert all_of(t.situation, t["A"]) == []


def awaiting_trauma():
    """The game master has left A with 1 HP, and a hit has then cost it Structure."""
    t = Hangar(mech("mw_pistol", "mw_shotgun"), foe(weapon()), first="1")
    t.edit(act.SetTrack(target="A", track="hp", value=1)).do(shoot("A"), 15, 3, 1)
    assert (t.asked, t["A"].structure) == (Question.TRAUMA, 3)
    return t


@pytest.mark.parametrize(
    "tool", [act.Revert(), act.SetTrack(target="A", track="structure", value=4), act.FullRepair(target="A")]
)
def test_structure_that_is_given_back_takes_its_system_trauma_with_it(tool):
    t = awaiting_trauma().edit(tool)
    assert (t.asked, t["A"].structure) == (None, 4)
    assert not any(gear.destroyed for gear in t.state.kits["A"])


def test_system_trauma_outlasts_an_edit_that_gives_no_structure_back():
    assert awaiting_trauma().edit(act.SetTrack(target="A", track="heat", value=1)).asked is Question.TRAUMA


def test_system_trauma_returns_when_the_edit_that_lifted_it_is_taken_back():
    t = awaiting_trauma().edit(act.SetTrack(target="A", track="structure", value=4)).edit(act.Revert())
    assert (t.asked, t["A"].structure) == (Question.TRAUMA, 3)


def test_system_trauma_outlasts_taking_back_a_later_edit_that_took_structure():
    t = awaiting_trauma().edit(act.SetTrack(target="A", track="structure", value=2)).edit(act.Revert())
    assert (t.asked, t["A"].structure) == (Question.TRAUMA, 3)


@pytest.mark.parametrize(
    ("track", "value", "damage", "rolls", "hp"),
    [("structure", 3, 10, (3, 3, 1), 10), ("hp", 1, 10, (3, 1), 10), ("hp", 1, 12, (3, 1), 8)],
)
def test_system_trauma_outlasts_taking_back_an_edit_if_the_hit_costs_structure_anyway(
    track, value, damage, rolls, hp
):
    t = Hangar(mech("mw_pistol", "mw_shotgun"), foe(weapon(damage)), first="1")
    t.edit(act.SetTrack(target="A", track=track, value=value)).do(shoot("A"), 15, *rolls).edit(act.Revert())
    assert (t.asked, t["A"].structure) == (Question.TRAUMA, 3)
    t.do(act.Sacrifice(gear=0))
    assert (t["A"].structure, t["A"].hp, t.gear("A").destroyed) == (3, hp, True)


def test_system_trauma_tells_of_the_damage_that_is_left_after_a_revert():
    t = Hangar(mech("mw_pistol", "mw_shotgun"), foe(weapon(12)), first="1")
    t.edit(act.SetTrack(target="A", track="hp", value=1)).do(shoot("A"), 15, 3, 1)
    assert t.field.prompt.loss == (11, 11)
    assert t.edit(act.Revert()).field.prompt.loss == (2, 2)


def test_a_brace_tells_of_the_damage_that_is_due_after_an_edit():
    t = Hangar(mech(brace=Habit.ASK), foe(weapon(8)), first="1").do(shoot("A"), 15)
    assert t.field.prompt.loss == (8, 4)
    assert t.edit(act.SetTrack(target="A", track="overshield", value=3)).field.prompt.loss == (5, 1)
