import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.vocabulary import Status
from tests.support.hangar import (
    Hangar,
    foe,
    mech,
    move,
    shoot,
    weapon,
)


def test_invade_pits_tech_attack_against_e_defense_for_2_heat_impaired_and_slowed():
    t = Hangar(mech(tech_attack=2, grit=5), foe()).do(act.Invade(target="1"), 5)
    assert (t["1"].heat, t["1"].marks) == (0, ())
    t.turn_of("A").do(act.Invade(target="1"), 6)
    assert (t["1"].heat, {mark.status for mark in t["1"].marks}) == (2, {Status.IMPAIRED, Status.SLOWED})


def test_an_enemys_invade_does_not_slow():
    t = Hangar(mech(), foe(), first="1").do(act.Invade(target="A"), 8)
    assert (t["A"].heat, [mark.status for mark in t["A"].marks]) == (2, [Status.IMPAIRED])


def test_invading_an_ally_takes_no_roll_and_deals_no_heat():
    t = Hangar(mech(), mech(key="B", at="0504"), foe()).do(act.Invade(target="B"))
    assert (t["B"].heat, t.has("B", Status.SLOWED)) == (0, True)


@pytest.mark.parametrize("option", [act.Scan, act.LockOn, act.Invade])
def test_tech_needs_sensors_and_sight(option):
    Hangar(mech(), foe(at="0516")).refuses(option(target="1"), "reaches 10")
    wall = {f"{column:02}08": "#" for column in range(1, 13)}
    Hangar(mech(), foe(), ground=wall).refuses(option(target="1"), "line of sight")


def test_lock_on_is_consumed_for_1_accuracy_unless_it_is_kept():
    t = Hangar(mech(weapon()), foe()).do(act.LockOn(target="1")).do(shoot(keep_lock=True), 6)
    assert t.turn_of("A").do(shoot(), 6, 4).attack.hit
    assert not t.has("1", Status.LOCK_ON)


def test_bolster_gives_2_accuracy_to_one_check_and_does_not_stack():
    t = Hangar(mech(), mech(key="B", at="0504"), foe(), ground={"0503": "!"})
    t.do(act.Bolster(target="B", full=True)).do(act.Bolster(target="B")).turn_of("B").do(
        move("0503"), 5, 2, 5
    )
    assert (t.told(ev.Checked)[0].roll.total, t.has("B", Status.BOLSTERED)) == (10, False)


def test_bolster_lapses_with_its_targets_next_turn():
    t = Hangar(mech(), mech(key="B", at="0504"), foe()).do(act.Bolster(target="B")).turn_of("B")
    assert (t.has("B", Status.BOLSTERED), t.end().has("B", Status.BOLSTERED)) == (True, False)


def test_full_tech_is_two_options_that_may_be_the_same():
    t = Hangar(mech(), foe()).do(act.Invade(target="1", full=True), 10).do(act.Invade(target="1"), 10)
    assert t.refuses(act.Scan(target="1"), "no actions")["1"].heat == 4
