import pytest

from engine.lancer.vocabulary import Status
from tests.support.hangar import (
    Hangar,
    foe,
    mech,
    shoot,
    trait,
    weapon,
)


def struck(gun, *gear, marks=(), **fields):
    return Hangar(mech(gun), foe(*gear, **fields)).give("1", *marks).do(shoot(), 15)["1"]


def test_exposed_doubles_then_armor_subtracts_then_resistance_halves():
    assert (
        struck(weapon(5, "energy"), trait(damage={"resists": ["energy"]}), marks=[Status.EXPOSED], armor=2).hp
        == 26
    )


def test_resistance_rounds_up_and_does_not_stack():
    assert (
        struck(
            weapon(5), trait(damage={"resists": ["kinetic"]}), trait("More", damage={"resists": ["kinetic"]})
        ).hp
        == 27
    )


def test_ap_ignores_armor():
    assert struck(weapon(5, tags={"ap": True}), armor=3).hp == 25


def test_shredded_loses_armor_and_resistance():
    assert (
        struck(weapon(5), trait(damage={"resists": ["kinetic"]}), marks=[Status.SHREDDED], armor=3).hp == 25
    )


def test_burn_and_heat_are_neither_doubled_nor_stopped_by_armor():
    assert struck(weapon(3, "burn"), marks=[Status.EXPOSED], armor=2).burn == 3
    assert struck(weapon(3, "heat"), marks=[Status.EXPOSED], armor=2).heat == 3


def test_armor_is_spent_once_and_on_unresisted_damage_first():
    mixed = weapon(damage=[{"kind": "kinetic", "amount": 4}, {"kind": "energy", "amount": 4}])
    assert struck(mixed, trait(damage={"resists": ["kinetic"]}), armor=2).hp == 26


def test_overshield_absorbs_first():
    target = struck(weapon(5), overshield=3)
    assert (target.overshield, target.hp) == (0, 28)


def test_without_a_heat_cap_heat_is_energy_damage():
    assert struck(weapon(3, "heat"), heat_cap=0).hp == 27


@pytest.mark.parametrize(("save", "left"), [(9, 5), (10, 4), (12, 2), (20, 0)])
def test_reference_burn_strikes_as_a_turn_starts_and_a_save_reduces_it(save, left):
    t = Hangar(mech(weapon(5, "burn")), foe(armor=2)).do(shoot(), 15)
    assert t["1"].hp == 30
    t.end(save)
    assert (t["1"].hp, t["1"].burn) == (25, left)


@pytest.mark.parametrize(("check", "hp", "left"), [(7, 20, 5), (8, 25, 0)])
def test_core_burn_strikes_at_once_and_again_unless_a_check_ends_it(check, hp, left):
    t = Hangar(mech(weapon(5, "burn")), foe(armor=2, engineering=2), ruleset="core").do(shoot(), 15)
    assert t.end()["1"].hp == 25
    t.end(check)
    assert (t["1"].hp, t["1"].burn) == (hp, left)
