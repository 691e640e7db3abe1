import pytest

from engine.core.contract import Resign, Verdict
from engine.lancer import actions as act
from engine.lancer.game import LANCER
from engine.lancer.state import Question
from engine.lancer.vocabulary import Fate, Side, Status
from tests.support.hangar import (
    Hangar,
    foe,
    hurt,
    mech,
    shoot,
    weapon,
)


def won(*gear, others=(), prepare=None, **settings):
    """The first of three fights has just been won. Slot 0 is a gun that won it."""
    t = Hangar(mech(weapon(30, name="Winner"), *gear), *others, foe(), fights=3, **settings)
    if prepare:
        prepare(t)
    return t.do(shoot(), 15, *[50] * (settings.get("difficulty") == "easy"))


def battered(t):
    t.do(act.Activate(gear=1)).do(act.Activate(gear=2)).do(act.Activate(gear=3, hex="0501")).do(
        act.Overcharge()
    )
    unit = t["A"]
    unit.hp, unit.structure, unit.stress, unit.burn, unit.overshield = 3, 2, 3, 2, 4
    unit.repairs, t["a"].hp, unit.effects = 4, 1, ()
    t.give("A", Status.EXPOSED, Status.SLOWED)


KIT = ("everest_core", "everest_initiative", "ms_pattern_a_smoke_charges")


def test_a_rest_clears_heat_statuses_and_conditions_and_heals_half_a_pilot():
    t = won(*KIT, prepare=battered)
    assert (t.asked, t["A"].heat, t["A"].burn, t["A"].overshield, t["A"].marks, t["a"].hp) == (
        Question.REST,
        0,
        0,
        0,
        (),
        4,
    )


def test_damage_repairs_charges_core_power_and_overcharge_carry_into_the_next_fight():
    t = won(*KIT, prepare=battered).do(act.Ready(), 50)
    unit = t["A"]
    assert (t.field.stage, t.field.round, t.acting) == (1, 1, "A")
    assert (unit.hp, unit.structure, unit.stress, unit.repairs, t.gear("A", 3).charges) == (3, 2, 3, 4, 2)
    t.refuses(act.Activate(gear=1), "full repair").do(act.Activate(gear=2))
    assert t.do(act.Overcharge(), 3)["A"].heat == 3


def test_on_easy_the_respite_is_a_full_repair():
    t = won(*KIT, prepare=battered, difficulty="easy")
    unit = t["A"]
    assert (unit.hp, unit.structure, unit.stress, unit.repairs, unit.overcharges, t["a"].hp) == (
        10,
        4,
        4,
        5,
        0,
        6,
    )
    assert (t.field.stage, t.gear("A", 1).ready, t.gear("A", 3).charges) == (1, True, 3)


@pytest.mark.parametrize(
    ("gear", "what", "value", "cost"),
    [
        ((), "hp", 10, 1),
        ((), "structure", 3, 2),
        ((), "stress", 4, 2),
        (("everest_replaceable_parts",), "structure", 3, 1),
    ],
)
def test_each_repair_has_its_price(gear, what, value, cost):
    unit = won(*KIT, *gear, prepare=battered).do(act.Repair(what=what))["A"]
    assert (getattr(unit, what), unit.repairs) == (value, 4 - cost)


def test_a_repair_needs_damage_and_enough_repairs():
    won().refuses(act.Repair(what="hp"), "needs no repair")
    t = won(*KIT, prepare=battered).do(act.Repair(what="structure")).do(act.Repair(what="hp"))
    t.refuses(act.Repair(what="stress"), "more repairs")


def test_one_repair_mends_a_destroyed_system():
    t = won("ms_personalizations", prepare=lambda t: t.edit(hurt("A", 12), 3, 6)).do(
        act.Repair(what="gear", gear=1)
    )
    assert (t.gear("A", 1).destroyed, t["A"].stats.hp, t["A"].repairs) == (False, 12, 4)


def with_a_wreck(repairs=1, **settings):
    ally = mech("mw_pistol", key="B", at="0905", seat=1, repairs=repairs)
    return won(others=[ally], prepare=lambda t: t.edit(hurt("B", 20), 3, 1, 1, 1), **settings)


def test_four_pooled_repairs_rebuild_a_wreck_whose_gear_stays_broken():
    rebuild = act.Repair(what="wreck", target="B")
    t = with_a_wreck().do(rebuild).do(act.Ready()).do(rebuild).do(rebuild)
    assert t["B"].fate is Fate.WRECKED
    t.do(rebuild).do(act.Ready(), 50)
    assert (t["B"].hp, t["B"].structure, t["B"].stress, t["A"].repairs) == (10, 1, 1, 2)
    assert (t["B"].is_present, t["b"].aboard, t.gear("B").destroyed) == (True, "B", True)


def test_a_pilot_whose_mech_is_still_a_wreck_fights_on_foot():
    t = with_a_wreck().do(act.Ready()).do(act.Ready(), 50)
    assert (t["B"].hex, t["b"].is_present) == (None, True)


def test_a_full_repair_prints_a_lost_mech_anew():
    t = with_a_wreck(difficulty="easy")
    assert (t["B"].is_present, t["B"].structure, t.gear("B").destroyed) == (True, 4, False)


def test_a_vaporized_mech_has_no_repairs_to_give():
    ally = mech(key="B", at="0905", seat=1)

    def melt(t):
        t.turn_of("B").do(act.SelfDestruct()).turn_of("B").turn_of("A")

    assert won(others=[ally], prepare=melt).field.resting == ("A",)


def test_a_rest_wakes_the_down_and_out_and_only_a_full_repair_resets_eject():
    def bail(t):
        t.turn_of("B").do(act.Eject(hex="0903")).edit(hurt("b", 6), 3).turn_of("A")

    t = won(others=[mech(key="B", at="0905")], prepare=bail)
    assert (t["b"].hp, t["b"].marks, t["B"].ejected) == (3, (), True)
    assert not t.edit(act.FullRepair(target="B"))["B"].ejected


def test_the_operation_is_won_with_its_last_fight_and_lost_with_any():
    t = won()
    for _ in range(2):
        assert LANCER.outcome(t.state) is None
        enemy = t.do(act.Ready(), 50).field.characters(Side.ENEMY)[0]
        t.edit(act.Remove(target=enemy.id)).do(act.Allow())
    assert LANCER.outcome(t.state).standings[0].verdict is Verdict.WIN
    t = won().do(act.Ready(), 50).edit(act.Remove(target="A")).do(act.Allow())
    assert LANCER.outcome(t.state).standings[0].verdict is Verdict.LOSS


def test_resigning_during_a_rest_passes_it_on():
    assert with_a_wreck().do(Resign(), seat=1).field.prompt.unit == "A"


def test_an_edit_made_in_a_rest_cannot_be_taken_back_in_the_next_fight():
    t = with_a_wreck().edit(act.FullRepair(target="B")).do(act.Ready()).do(act.Ready(), 50)
    t.refuses(act.Revert(), "no edit", seat=t.house)
