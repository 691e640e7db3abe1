import pytest

from engine.lancer import actions as act
from engine.lancer.state import Question
from engine.lancer.vocabulary import Habit, Status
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


def grappling(ruleset="reference", ours=1, theirs=1, **fields):
    t = Hangar(
        mech(size=ours, at="0506", **fields),
        foe(weapon(), at="0505" if theirs <= 1 else "0504", size=theirs),
        ruleset=ruleset,
    )
    return t.do(act.Grapple(target="1"), 10)


@pytest.mark.parametrize(("push", "end"), [(True, "0507"), (False, "0506")])
def test_ram_knocks_prone_and_may_push_1(push, end):
    t = Hangar(mech(), foe(at="0506")).do(act.Ram(target="1", push=push), 10)
    assert (t.has("1", Status.PRONE), t["1"].hex, t["1"].hp) == (True, H(end), 30)


def test_ram_needs_an_adjacent_target_that_is_no_larger():
    Hangar(mech(), foe(at="0506", size=2)).refuses(act.Ram(target="1"), "larger")
    Hangar(mech(), foe(at="0507")).refuses(act.Ram(target="1"), "reaches 1")


def test_an_improvised_attack_is_a_full_action_for_1d6():
    t = Hangar(mech(), foe(at="0506")).do(act.Improvise(target="1"), 10, 5)
    assert (t["1"].hp, t.field.turn.quick) == (25, 0)


@pytest.mark.parametrize(("tier", "damage"), [(1, 3), (2, 4), (3, 6)])
def test_an_enemy_brawls_by_its_tier_and_its_ram_does_not_push(tier, damage):
    t = Hangar(mech(), foe(at="0506", grit=tier), first="1").do(act.Improvise(target="A"), 8 - tier)
    assert t["A"].hp == 10 - damage
    assert t.turn_of("1").do(act.Grapple(target="A"), 8 - tier).has("A", Status.GRAPPLED)
    t.do(act.Ram(target="A"), 8 - tier)
    assert (t.has("A", Status.PRONE), t["A"].hex) == (True, H("0505"))


def test_only_core_grapples_a_larger_target():
    Hangar(mech(), foe(at="0506", size=2)).refuses(act.Grapple(target="1"), "larger")
    t = grappling("core", theirs=2)
    assert (t.has("A", Status.IMMOBILIZED), t.has("1", Status.IMMOBILIZED)) == (True, False)
    assert t.end().do(move("0501"))["A"].gap(t["1"]) == 1


def test_under_reference_equals_both_stay_put():
    grappling().refuses(move("0508"), "Immobilized").end().refuses(move("0503"), "Immobilized")


@pytest.mark.parametrize("ruleset", RULESETS)
def test_the_larger_drags_the_smaller(ruleset):
    t = grappling(ruleset, ours=2).do(move("0510"))
    assert (t["1"].hex, t.has("1", Status.GRAPPLED)) == (H("0509"), True)


def test_under_core_a_hull_contest_decides_which_equal_moves():
    grappling("core").end(9, 10).refuses(move("0503"), "Immobilized")
    assert grappling("core").end(10, 10).do(move("0502"))["A"].hex == H("0503")


def test_only_under_core_do_grapplers_lose_boost_and_reactions():
    grappling(ours=2).do(boost("0510"))
    grappling("core", ours=2).refuses(boost("0510"), "Grappled")
    for ruleset, asked in (("reference", Question.BRACE), ("core", None)):
        assert grappling(ruleset, ours=2, brace=Habit.ASK).end().do(shoot("A"), 15, 1).asked is asked


def test_the_attacker_lets_go_for_free():
    t = grappling().refuses(act.Escape(), "Nobody is holding").do(act.Release())
    assert (t.has("1", Status.GRAPPLED), t.field.turn.quick) == (False, 1)


@pytest.mark.parametrize(("d20", "held"), [(12, False), (11, True)])
def test_the_defender_escapes_by_a_quick_hull_contest(d20, held):
    t = grappling(hull=2).end().do(act.Escape(), d20, 10)
    assert (t.has("1", Status.GRAPPLED), t.field.turn.quick) == (held, 1)


def test_a_grapple_ends_when_adjacency_breaks():
    assert not grappling().do(act.Ram(target="1"), 10).has("A", Status.GRAPPLED)
