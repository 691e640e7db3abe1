import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.enemies import Template
from engine.lancer.state import Question
from tests.support.hangar import (
    Hangar,
    boost,
    cloak,
    foe,
    mech,
    move,
    shoot,
    trait,
    weapon,
)


def test_a_turn_has_two_quick_actions():
    t = Hangar(mech(), foe()).do(act.Scan(target="1")).do(act.LockOn(target="1"))
    t.refuses(boost("0506"), "no actions left")


def test_a_full_action_takes_the_place_of_both_quick_ones():
    Hangar(mech(), foe()).do(act.Disengage()).refuses(act.Scan(target="1"), "no actions left")
    Hangar(mech(), foe()).do(act.Scan(target="1")).refuses(act.Disengage(), "full action")


def test_no_action_is_taken_twice():
    Hangar(mech(weapon(), "mw_shotgun"), foe()).do(shoot(), 1).refuses(shoot(slot=1), "already done")
    Hangar(mech(), foe()).do(act.Scan(target="1")).refuses(act.Scan(target="1"), "already done")


def test_activate_repeats_only_with_another_system():
    t = Hangar(mech(cloak(), cloak(name="Other")), foe())
    t.do(act.Activate(gear=0)).refuses(act.Activate(gear=0), "already done").do(act.Activate(gear=1))


def test_the_standard_move_splits_around_actions():
    t = Hangar(mech(), foe()).do(move("0504")).do(act.Scan(target="1")).do(move("0507"))
    t.refuses(move("0508"), "no movement left")


def test_overcharge_gives_one_more_quick_action_that_may_be_a_repeat():
    t = Hangar(mech(weapon()), foe()).do(shoot(), 10).do(act.Scan(target="1"))
    t.do(act.Overcharge()).do(shoot(), 10)
    assert t["1"].hp == 22
    t.refuses(act.Overcharge(), "already done").refuses(act.LockOn(target="1"), "no actions left")


@pytest.mark.parametrize(("steps", "heats"), [(0, [1, 3, 6, 10, 10]), (-1, [1, 3, 6, 6, 6])])
def test_overcharge_heat_escalates(steps, heats):
    t = Hangar(mech(trait(adds={"overcharge steps": steps}), heat_cap=99), foe())
    for rolls, heat in zip([(), (3,), (6,), (6,), (6,)], heats, strict=True):
        assert t.do(act.Overcharge(), *rolls).told(ev.Heated)[0].amount == heat
        t.turn_of("A")


def test_a_protocol_comes_before_anything_else():
    Hangar(mech("everest_core"), foe()).do(move("0506")).refuses(act.Activate(gear=0), "very start")
    t = Hangar(mech("everest_core", "ms_type_3_projected_shield"), foe()).do(act.Activate(gear=0))
    t.do(act.Activate(gear=1, target="1")).refuses(act.Activate(gear=1, target="1"), "already done")


def test_nobody_acts_out_of_turn():
    Hangar(mech(), foe()).refuses(act.EndTurn(), "not your turn", seat=1).refuses(
        act.Brace(), "Nobody is asking"
    )


def test_an_enemy_cannot_overcharge():
    Hangar(mech(), foe(), first="1").refuses(act.Overcharge(), "An enemy cannot")


def order(t, turns):
    for _ in range(turns):
        t.do(t.choices()[0]) if t.asked else None
        yield t.acting
        t.end()


def test_a_player_opens_and_the_side_that_runs_out_lets_the_other_finish():
    t = Hangar(mech(), foe(), foe(key="2", at="0512"), foe(key="3", at="0514"), first=None)
    assert "".join(order(t, 8)) == "A123A123"


def test_alternation_carries_across_rounds():
    t = Hangar(mech(), mech(key="B", at="0705"), foe(), first=None)
    assert "".join(order(t, 6)) == "A1B1AB"


def test_an_elite_takes_two_turns_a_round():
    assert "".join(order(Hangar(mech(), foe(template=Template.ELITE)), 6)) == "A11A11"


def test_the_last_player_to_act_nominates_the_next():
    t = Hangar(mech(), mech(key="B", at="0705", seat=1), mech(key="C", at="0905", seat=2), foe(), first="B")
    t.end().end()
    assert (t.asked, t.field.awaited) == (Question.NOMINATE, 1)
    assert t.refuses(act.Nominate(target="B"), "no turn left").do(act.Nominate(target="C")).acting == "C"
