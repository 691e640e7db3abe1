import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.state import Question
from engine.lancer.vocabulary import Fate, Habit, Status
from tests.support.hangar import (
    RULESETS,
    H,
    Hangar,
    boost,
    foe,
    mech,
    move,
    shoot,
    weapon,
)


def afoot(*carries, enemy=None, gear=(), **settings):
    """The pilot begins a turn at 0506."""
    t = Hangar(mech(*gear, carries=carries), enemy or foe(weapon()), **settings)
    return t.do(act.Dismount(hex="0506")).turn_of("a")


def test_dismounting_is_a_full_action_into_a_free_adjacent_space():
    t = Hangar(mech(), foe(at="0506")).refuses(act.Dismount(hex="0506"), "no room")
    t.refuses(act.Dismount(hex="0503"), "reaches 1").do(act.Dismount(hex="0504"))
    assert (t.acting, t.field.turn.quick) == ("a", 0)


def test_pilot_and_mech_share_one_turn():
    t = Hangar(mech(), foe()).do(move("0508")).do(act.Eject(hex="0502")).do(move("0501"))
    t.refuses(move("0502"), "no movement").do(boost("0502")).refuses(act.Hide(), "no actions")
    t.turn_of("a")
    assert [event.unit for event in t.told(ev.TurnBegan)] == ["1", "a"]


def test_eject_flies_6_once_and_leaves_the_mech_impaired():
    t = Hangar(mech(), foe(at="0520")).refuses(act.Eject(hex="0512"), "reaches 6").do(act.Eject(hex="0506"))
    t.turn_of("a").do(act.Mount(target="A")).turn_of("A").refuses(act.Eject(hex="0506"), "already ejected")
    assert t.has("A", Status.IMPAIRED)


@pytest.mark.parametrize("way", [act.Dismount, act.Eject])
def test_a_pilot_can_leave_a_stunned_mech(way):
    assert Hangar(mech(), foe()).give("A", Status.STUNNED).do(way(hex="0504")).acting == "a"


def test_mounting_is_a_full_action_from_an_adjacent_space_even_when_stunned():
    afoot().do(move("0507")).refuses(act.Mount(target="A"), "reaches 1")
    t = afoot().give("a", Status.STUNNED).do(act.Mount(target="A"))
    assert (t.acting, t["a"].hex, t.field.turn.quick) == ("A", None, 0)
    assert t.end().acting == "1"


@pytest.mark.parametrize(
    "action", [shoot(), act.Overcharge(), act.Scan(target="1"), act.Ram(target="1"), act.Stabilize()]
)
def test_a_pilot_has_none_of_a_mechs_actions(action):
    afoot("pg_medium_signature").refuses(action, "A pilot on foot")


@pytest.mark.parametrize(("gun", "left"), [("pg_medium_signature", 0), ("pg_light_signature", 1)])
def test_fight_is_a_full_action_or_a_quick_one_with_a_sidearm(gun, left):
    t = afoot(gun, enemy=foe(at="0509")).do(act.Fight(weapon=0, target="1"), 10)
    assert (t.attack.hit, t.field.turn.quick) == (True, left)


@pytest.mark.parametrize("ruleset", RULESETS)
def test_a_pilot_reloads_under_both_rulesets(ruleset):
    t = afoot("pg_heavy_signature", ruleset=ruleset).do(act.Fight(weapon=0, target="1"), 10)
    assert t.turn_of("a").do(act.Reload()).gear("a").ready


@pytest.mark.parametrize(("ruleset", "asked"), [("reference", Question.BRACE), ("core", None)])
def test_a_pilot_braces_only_under_reference(ruleset, asked):
    t = afoot(ruleset=ruleset)
    t["a"].brace = Habit.ASK
    assert t.end().do(shoot("a"), 15).asked is asked


def test_a_pilot_overwatches():
    t = afoot("pg_medium_a_c", enemy=foe(at="0507"))
    t["a"].overwatch = Habit.ALWAYS
    assert t.end().do(move("0509"), 10)["1"].hp == 28


def test_a_mech_engages_a_pilot_who_neither_engages_nor_blocks_it():
    t = afoot(enemy=foe(at="0507"))
    assert (t.has("a", Status.ENGAGED), t.has("1", Status.ENGAGED)) == (True, False)


def test_only_scan_and_lock_on_work_on_a_pilot():
    t = afoot().end().refuses(act.Invade(target="a"), "Only Scan")
    t.do(act.Scan(target="a")).do(act.LockOn(target="a"))


@pytest.mark.parametrize(
    ("face", "hp", "down", "fate"),
    [(6, 1, False, None), (5, 0, True, None), (2, 0, True, None), (1, 0, False, Fate.KILLED)],
)
def test_a_pilot_at_0_hp_rolls_a_d6(face, hp, down, fate):
    t = afoot(enemy=foe(weapon(6))).end().do(shoot("a"), 15, face)
    assert (t["a"].hp, t.has("a", Status.DOWN_AND_OUT), t["a"].fate) == (hp, down, fate)


def test_the_down_and_out_are_stunned_and_die_of_any_damage():
    t = (
        afoot(enemy=foe(weapon(6)), gear=["ms_comp_con_class_assistant_unit"])
        .turn_of("1")
        .do(shoot("a"), 15, 3)
    )
    assert t.turn_of("1").do(shoot("a"), 5)["a"].fate is Fate.KILLED


def riding(stunt="damage"):
    return afoot(enemy=foe(at="0507", hull=2)).do(act.Jockey(target="1", stunt=stunt), 12, 10)


@pytest.mark.parametrize(
    ("stunt", "hp", "heat", "marks"),
    [("damage", 26, 0, []), ("shred", 30, 2, []), ("distract", 30, 0, ["impaired", "slowed"])],
)
def test_a_jockey_who_wins_shares_the_space_and_picks_a_stunt(stunt, hp, heat, marks):
    t = riding(stunt)
    assert (t["a"].hex, t["1"].hp, t["1"].heat, [mark.status for mark in t["1"].marks]) == (
        H("0507"),
        hp,
        heat,
        marks,
    )


def test_a_jockey_who_loses_stays_on_the_ground():
    t = afoot(enemy=foe(at="0507", hull=2)).do(act.Jockey(target="1", stunt="damage"), 11, 10)
    assert (t["a"].hex, t["1"].hp) == (H("0506"), 30)


def test_an_immobilized_pilot_cannot_climb_on():
    afoot(enemy=foe(at="0507")).give("a", Status.IMMOBILIZED).refuses(
        act.Jockey(target="1", stunt="shred"), "Immobilized"
    )


def test_a_jockey_rides_along_and_needs_no_second_contest():
    t = riding().end().do(move("0510")).end().do(act.Jockey(target="1", stunt="damage"))
    assert (t["a"].hex, t["1"].hp) == (H("0510"), 22)


@pytest.mark.parametrize(("d20", "gap"), [(8, 1), (7, 0)])
def test_a_mech_throws_a_jockey_by_winning_the_contest(d20, gap):
    t = riding().end().do(act.Buck(), d20, 10)
    assert (t["a"].gap(t["1"]), t.field.turn.quick) == (gap, 0)


def test_a_full_repair_leaves_a_jockey_in_the_saddle():
    assert riding().edit(act.FullRepair(target="a"))["a"].riding == "1"


def test_a_pilot_searches_within_5():
    afoot(enemy=foe(at="0512")).give("1", Status.HIDDEN).refuses(act.Search(target="1"), "reaches 5")
