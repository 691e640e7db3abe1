import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.vocabulary import Fate, Status
from tests.support.hangar import (
    Hangar,
    foe,
    mech,
    move,
    shoot,
    weapon,
)


def heated(amount, *rolls, left=4, ruleset="reference", **fields):
    t = Hangar(
        mech(**fields), mech(key="B", at="1005"), foe(weapon(amount, "heat")), first="1", ruleset=ruleset
    )
    t["A"].stress = left
    return t.do(shoot("A"), 15, *rolls)


@pytest.mark.parametrize(("heat", "danger"), [(3, False), (4, True)])
def test_the_danger_zone_is_half_the_cap_or_more(heat, danger):
    assert heated(heat, heat_cap=7).has("A", Status.DANGER_ZONE) == danger


@pytest.mark.parametrize(
    ("amount", "rolls", "heat", "stress"), [(8, (), 8, 4), (9, (6,), 1, 3), (17, (6, 6, 6), 1, 2)]
)
def test_only_heat_above_the_cap_overheats_and_the_excess_carries_over(amount, rolls, heat, stress):
    unit = heated(amount, *rolls, heat_cap=8)["A"]
    assert (unit.heat, unit.stress) == (heat, stress)


@pytest.mark.parametrize("face", range(1, 7))
def test_a_first_overheat_impairs_on_5_or_6_and_otherwise_exposes(face):
    t = heated(7, face)
    assert [mark.status for mark in t["A"].marks] == [Status.IMPAIRED if face >= 5 else Status.EXPOSED]
    assert t.turn_of("A").end().has("A", Status.EXPOSED) == (face < 5)


def test_with_2_stress_left_a_passed_engineering_check_only_exposes():
    t = heated(7, 1, 6, 8, left=3, engineering=2)
    assert (t.has("A", Status.EXPOSED), t["A"].meltdown) == (True, None)


def test_a_failed_check_counts_down_1d6_turns_at_their_start():
    t = heated(7, 1, 6, 9, 2, left=3).turn_of("A").end()
    assert t["A"].fate is None
    t.turn_of("1").end().do(act.Nominate(target="A"))
    assert t["A"].fate is Fate.VAPORIZED


@pytest.mark.parametrize(("left", "rolls"), [(2, (1, 6, 6)), (3, (1, 1)), (1, ())])
def test_a_1_at_1_stress_two_1s_or_0_stress_melt_down_at_the_end_of_the_next_turn(left, rolls):
    t = heated(7, *rolls, left=left).turn_of("A").refuses(act.Avert(), "Nothing can stop").end()
    assert (t["A"].fate, t["a"].fate, t["A"].hex) == (Fate.VAPORIZED, Fate.KILLED, None)


@pytest.mark.parametrize(
    ("ruleset", "rolls", "averted"),
    [("reference", (2, 2), True), ("reference", (1, 6), False), ("core", (8,), True), ("core", (7,), False)],
)
def test_a_full_action_rerolls_the_table_or_under_core_retries_the_check(ruleset, rolls, averted):
    t = heated(7, 1, 6, 1, 6, left=3, ruleset=ruleset, engineering=2).turn_of("A").do(act.Avert(), *rolls)
    assert (t["A"].meltdown is None, t.field.turn.quick) == (averted, 0)


def test_an_enemy_with_1_stress_is_only_exposed_and_held_at_its_cap():
    t = Hangar(mech(weapon(9, "heat")), foe()).do(shoot(), 15)
    assert (t["1"].heat, t["1"].stress, t["1"].meltdown, t.has("1", Status.EXPOSED)) == (6, 1, None, True)


def test_self_destruct_is_burst_2_for_4d6_which_an_agility_save_halves():
    t = Hangar(mech(), foe(at="0507"), foe(key="2", at="0503"), foe(key="3", at="0508"))
    t.do(act.SelfDestruct()).turn_of("A").end(1, 2, 4, 6, 9, 10)
    assert [t[key].hp for key in "123"] == [17, 23, 30]


def test_self_destruct_can_be_set_for_a_later_turn():
    t = Hangar(mech(), foe()).do(act.SelfDestruct(turns=2)).turn_of("A").turn_of("A")
    assert t.end()["A"].fate is Fate.VAPORIZED


def test_an_empty_mech_still_melts_down_and_its_ejected_pilot_lives():
    t = (
        Hangar(mech(), mech(key="B", at="1005"), foe(at="0520"))
        .do(act.SelfDestruct())
        .do(act.Eject(hex="0511"))
    )
    t.turn_of("a").turn_of("a")
    assert (t["A"].fate, t["a"].fate) == (Fate.VAPORIZED, None)


def test_stabilize_cools_and_reloads():
    t = Hangar(mech(weapon(tags={"loading": True}), heat=5), foe()).give("A", Status.EXPOSED)
    t.do(shoot(), 1).turn_of("A").do(act.Stabilize())
    assert (t["A"].heat, t["A"].marks, t.gear("A").ready, t["A"].repairs) == (0, (), True, 5)


def test_stabilize_spends_a_repair_for_all_hp_and_clears_burn():
    t = Hangar(mech(heat=5, repairs=1), foe())
    t["A"].hp, t["A"].burn = 1, 3
    t.do(act.Stabilize(main="repair", also="burn"))
    assert (t["A"].hp, t["A"].heat, t["A"].repairs, t.told(ev.Burning)[0].burn) == (10, 5, 0, 0)
    t.turn_of("A").refuses(act.Stabilize(main="repair"), "no repairs")


def test_stabilize_clears_a_condition_and_never_a_status():
    t = Hangar(mech(), foe()).give("A", Status.JAMMED, Status.PRONE)
    t.refuses(act.Stabilize(also="clear", clear="prone"), "never a status")
    assert not t.do(act.Stabilize(also="clear", clear="jammed")).has("A", Status.JAMMED)


def test_stabilize_clears_any_allys_condition_but_under_core_only_an_adjacent_ones():
    def arranged(at, ruleset):
        return Hangar(mech(), mech(key="B", at=at), foe(), ruleset=ruleset).give("B", Status.SLOWED)

    help_b = act.Stabilize(also="clear", clear="slowed", ally="B")
    assert arranged("0501", "reference").do(help_b)["B"].marks == ()
    assert arranged("0504", "core").do(help_b)["B"].marks == ()
    arranged("0503", "core").refuses(help_b, "adjacent")


def test_an_enemys_stabilize_never_heals():
    t = Hangar(mech(), foe(heat=4), first="1").refuses(act.Stabilize(main="repair"), "only cools")
    assert t.do(act.Stabilize())["1"].heat == 0


def test_under_core_a_mech_can_neither_reload_nor_prepare_to():
    t = Hangar(mech(weapon(tags={"loading": True})), foe(), ruleset="core").do(shoot(), 1)
    t.refuses(act.Reload(), "Stabilizing").refuses(
        act.Prepare(action="reload", trigger="acts"), "Stabilizing"
    )


def test_shut_down_cools_ends_tech_and_stuns_until_boot_up():
    t = Hangar(mech(), foe(), first="1").do(act.Invade(target="A"), 15).do(act.LockOn(target="A"))
    t.give("A", Status.EXPOSED).end().do(act.ShutDown())
    assert (t["A"].heat, [mark.status for mark in t["A"].marks]) == (0, [Status.SHUT_DOWN])
    t.end().refuses(act.Invade(target="A"), "immune").turn_of("A").refuses(move("0506"), "Shut Down")
    assert t.has("A", Status.STUNNED)
    assert t.do(act.BootUp()).do(move("0506")).field.turn.quick == 0


def test_a_mech_that_is_stunned_by_something_else_cannot_boot_up():
    Hangar(mech(), foe()).give("A", Status.SHUT_DOWN, Status.STUNNED).refuses(act.BootUp(), "Stunned")
