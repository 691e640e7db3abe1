import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.vocabulary import Status
from tests.support.hangar import (
    H,
    Hangar,
    boost,
    foe,
    inflict,
    mech,
    move,
    save,
    shoot,
    teleporter,
    weapon,
)


def test_impaired_adds_difficulty_to_attacks_and_checks():
    t = Hangar(mech(weapon()), foe(), ground={"0505": "!"}).give("A", Status.IMPAIRED)
    assert t.do(shoot(), 12, 3).attack.roll.total == 9
    assert t.end(12, 3).told(ev.Checked)[0].roll.total == 9


@pytest.mark.parametrize("action", [move("0506"), shoot(), act.Overcharge(), act.Stabilize()])
def test_the_stunned_neither_move_nor_act(action):
    Hangar(mech(weapon()), foe()).give("A", Status.STUNNED).refuses(action, "Stunned")


@pytest.mark.parametrize(("evasion", "capped"), [(12, 5), (3, 3)])
def test_stunned_caps_evasion_at_5(evasion, capped):
    assert (
        Hangar(mech(weapon()), foe(evasion=evasion)).give("1", Status.STUNNED).do(shoot(), 1).attack.defence
        == capped
    )


@pytest.mark.parametrize(
    ("skill", "rolls"), [("hull", ()), ("agility", ()), ("systems", (10,)), ("engineering", (10,))]
)
def test_the_stunned_fail_hull_and_agility_saves_without_a_roll(skill, rolls):
    t = Hangar(mech(weapon(on_hit=save(skill, inflict("slowed")))), foe()).give("1", Status.STUNNED)
    assert t.do(shoot(), 15, *rolls).has("1", Status.SLOWED) == (not rolls)


def test_the_slowed_have_only_their_standard_move():
    t = Hangar(mech(teleporter(3)), foe()).give("A", Status.SLOWED)
    t.refuses(boost("0504"), "Slowed").refuses(act.Activate(gear=0, hex="0504"), "Slowed").do(move("0501"))


def test_the_immobilized_cannot_move_but_can_be_pushed():
    t = Hangar(mech(), foe(weapon(tags={"knockback": 1}))).give("A", Status.IMMOBILIZED)
    t.refuses(move("0504"), "Immobilized").refuses(boost("0504"), "Immobilized")
    assert t.end().do(shoot("A"), 15)["A"].hex == H("0504")


def test_the_jammed_can_only_brawl():
    t = Hangar(mech(weapon()), foe(at="0506")).give("A", Status.JAMMED)
    t.refuses(shoot(), "Jammed").refuses(act.Scan(target="1"), "Jammed")
    t.do(act.Ram(target="1"), 1).do(act.Grapple(target="1"), 1).turn_of("A").do(act.Improvise(target="1"), 1)


def test_the_jammed_gain_nothing_from_tech():
    Hangar(mech(), mech(key="B", at="0504"), foe()).give("B", Status.JAMMED).refuses(
        act.Bolster(target="B"), "benefit"
    )


def test_prone_is_easier_to_hit():
    assert Hangar(mech(weapon()), foe()).give("1", Status.PRONE).do(shoot(), 6, 4).attack.hit


def test_the_prone_are_slowed_and_crawl_at_half_speed():
    t = Hangar(mech(), foe()).give("A", Status.PRONE)
    t.refuses(boost("0504"), "Slowed").refuses(move("0502"), "cannot reach").do(move("0503"))


def test_standing_takes_the_whole_standard_move_and_is_barred_by_immobilized():
    t = Hangar(mech(), foe()).give("A", Status.PRONE).do(act.Stand())
    t.refuses(move("0504"), "no movement").do(boost("0501"))
    Hangar(mech(), foe()).give("A", Status.PRONE).do(move("0504")).refuses(act.Stand(), "whole")
    Hangar(mech(), foe()).give("A", Status.PRONE, Status.IMMOBILIZED).refuses(act.Stand(), "Immobilized")


@pytest.mark.parametrize("attack", [shoot(), act.Invade(target="1")])
@pytest.mark.parametrize(("rolls", "hit"), [((1,), False), ((2, 15), True)])
def test_half_of_all_attacks_miss_the_invisible_before_the_roll(attack, rolls, hit):
    assert Hangar(mech(weapon()), foe()).give("1", Status.INVISIBLE).do(attack, *rolls).attack.hit == hit


def test_engaged_hinders_ranged_attacks_at_anyone_and_no_others():
    t = Hangar(mech(weapon()), foe(), foe(key="2", at="0504"))
    assert t.has("2", Status.ENGAGED)
    assert t.do(shoot(), 10, 1).attack.roll.accuracy == -1
    assert t.do(act.Invade(target="1"), 10).attack.roll.accuracy == 0
    assert t.turn_of("A").do(act.Ram(target="2"), 1).attack.roll.accuracy == 0


def test_a_condition_gained_on_ones_own_turn_lasts_through_the_following_one():
    t = Hangar(mech(heat=6), foe()).do(act.Overcharge(), 6).turn_of("A")
    assert t.has("A", Status.IMPAIRED)
    assert not t.end().has("A", Status.IMPAIRED)


@pytest.mark.parametrize("status", ["immobilized", "impaired", "jammed", "shredded", "slowed", "stunned"])
def test_a_condition_ends_with_its_victims_next_turn_and_nobody_elses(status):
    t = Hangar(mech(weapon(on_hit=inflict(status))), foe(), foe(key="2", at="0910")).do(shoot(), 15)
    assert t.turn_of("2").turn_of("1").has("1", Status(status))
    assert not t.end().has("1", Status(status))


@pytest.mark.parametrize("status", ["prone", "lock on", "exposed"])
def test_some_marks_outlast_any_number_of_turns(status):
    t = Hangar(mech(weapon(on_hit=inflict(status))), foe()).do(shoot(), 15)
    assert t.turn_of("A").turn_of("A").has("1", Status(status))
