"""AIs at the controls, and pilots in other people's mechs."""

import pytest

from engine.core.contract import Resign
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.items import Item
from engine.lancer.vocabulary import Kind, Status
from tests.support.hangar import H, Hangar, foe, hack, hurt, inflict, mech, move, shoot, trait, weapon

NHP = trait("NHP", tags={"ai": True})
TALENT = Item(name="Keen", slot="talent", abilities={"attacks": {"edge": 3}})


def cascading(*gear, others=()):
    return Hangar(mech(NHP, *gear), *others, foe()).edit(hurt("A", 10), 6, 1)


@pytest.mark.parametrize(("face", "loose"), [(1, True), (2, False)])
def test_an_nhp_cascades_on_a_1_with_a_structure_or_an_overheat_check(face, loose):
    assert Hangar(mech(NHP), foe()).edit(hurt("A", 10), 6, face).gear("A").cascading == loose
    assert Hangar(mech(NHP), foe()).edit(hurt("A", 7, "heat"), 6, face).gear("A").cascading == loose


@pytest.mark.parametrize("gear", [["ms_comp_con_class_assistant_unit"], [NHP, trait(can="prevent cascade")]])
def test_some_ais_never_cascade(gear):
    assert not Hangar(mech(*gear), foe()).edit(hurt("A", 10), 6).told(ev.NumberRolled)


def test_in_cascade_the_pilot_can_only_shut_down_which_ends_it():
    t = cascading(weapon()).refuses(shoot(slot=1), "cascade").refuses(move("0504"), "cascade")
    assert not t.do(act.ShutDown()).gear("A").cascading


def test_an_nhp_in_cascade_attacks_the_nearest_character_of_either_side():
    t = cascading(weapon(), others=[mech(key="B", at="0503")]).end(15, 1, 1, 1)
    assert (t.attack.target, t["B"].hp, t["A"].hex) == ("B", 6, H("0504"))


def test_an_ability_lets_a_second_ai_hold_the_first_back():
    gear = NHP, trait("Other", tags={"ai": True}), trait("Shaping", can="hold back a cascade")
    t = Hangar(mech(*gear), foe()).edit(hurt("A", 10), 6, 1, 2)
    assert t.do(move("0504"))["A"].hex == H("0504")


def test_an_ai_that_is_handed_the_controls_closes_in_and_fights_in_melee():
    t = Hangar(mech(trait(can="be flown by its ai"), weapon(), weapon(name="Axe", melee=True)), foe())
    t.refuses(shoot(slot=1), "has the controls").end(15, 1)
    assert ([each.weapon for each in t.told(ev.Attacked)], t["A"].hex) == (["Axe", "Ram"], H("0509"))


def test_an_ai_flies_an_empty_mech_without_its_pilots_talents():
    t = Hangar(mech(weapon(), NHP, TALENT), foe())
    assert t.do(shoot(), 1).attack.roll.bonus == 3
    t.turn_of("A").do(act.Dismount(hex="0504")).turn_of("A")
    assert t.do(shoot(), 1).attack.roll.bonus == 0


def borrowed():
    t = Hangar(mech(weapon(), TALENT), mech(key="B", at="0503", seat=1), foe())
    t.do(act.Dismount(hex="0506")).turn_of("B").do(act.Dismount(hex="0504"))
    return t.turn_of("b").do(act.Mount(target="A"))


def test_a_pilot_flies_an_allys_empty_mech_impaired_slowed_and_without_its_talents():
    t = borrowed().turn_of("A")
    assert (t.field.awaited, t.has("A", Status.IMPAIRED), t.has("A", Status.SLOWED)) == (1, True, True)
    assert t.do(shoot(), 1, 1).attack.roll.bonus == 0
    t.turn_of("a").refuses(act.Mount(target="A"), "Someone else")
    assert (t.turn_of("A").do(act.Dismount(hex="0504"))["A"].seat, t.acting) == (0, "b")


@pytest.mark.parametrize(("seat", "left"), [(0, {"B", "b"}), (1, {"A", "a"})])
def test_resigning_takes_only_your_own_mech_and_pilot_out_of_a_loan(seat, left):
    t = borrowed().do(Resign(), seat=seat)
    assert {unit.id for unit in t.field.present() if unit.kind is not Kind.NPC} == left


def test_a_systems_quick_tech_can_be_either_half_of_a_full_tech():
    t = Hangar(mech(hack(inflict("jammed"))), foe()).do(act.Activate(gear=0, target="1", full=True), 1)
    assert t.do(act.Activate(gear=0, target="1"), 15).has("1", Status.JAMMED)
    t.refuses(act.LockOn(target="1"), "no actions left")
    t.turn_of("A").do(act.LockOn(target="1", full=True)).do(act.Activate(gear=0, target="1"), 1, 1)


def test_an_nhp_in_cascade_has_no_talents():
    assert cascading(weapon(), TALENT).end(1, 1, 1, 1).told(ev.Attacked)[0].roll.bonus == 0
