import pytest

from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.missions import Challenge
from engine.lancer.vocabulary import Fate, Habit, Status
from tests.support.hangar import (
    H,
    Hangar,
    bonus_damage,
    boost,
    cloak,
    foe,
    hack,
    hurt,
    inflict,
    mech,
    move,
    save,
    shoot,
    system,
    teleporter,
    trait,
    weapon,
)

HEX, SMOKE = "ms_pattern_b_hex_charges", "ms_pattern_a_smoke_charges"
WALL = {f"{column:02}07": "#" for column in range(1, 13)}


def use(slot=0, **how):
    return act.Activate(gear=slot, **how)


def test_initiative_is_one_free_quick_action_a_fight():
    t = (
        Hangar(mech("everest_initiative", weapon()), foe())
        .do(act.Disengage())
        .do(use())
        .do(shoot(slot=1), 10)
    )
    t.turn_of("A").refuses(use(), "next fight")


def test_core_power_adds_accuracy_to_every_roll_and_a_free_boost_each_turn():
    t = Hangar(mech("everest_core", weapon()), foe(), ground={"0504": "!"}).do(use()).turn_of("A")
    assert t.do(shoot(slot=1), 6, 4).attack.hit
    assert t.do(boost("0504"), 6, 4).told(ev.Checked)[0].passed
    assert t.do(boost("0503")).field.turn.quick == 0
    t.turn_of("A").refuses(use(), "full repair")


def test_personalizations_add_2_hp():
    assert Hangar(mech("ms_personalizations"), foe())["A"].hp == 12


def test_a_paint_job_cancels_structure_damage_on_a_6_once():
    t = Hangar(mech("ms_custom_paint_job"), foe()).edit(hurt("A", 10), 5, 6).edit(hurt("A", 15), 6)
    assert (t["A"].hp, t["A"].structure) == (1, 3)
    assert t.edit(hurt("A", 1), 6, 6)["A"].structure == 2


def test_a_hex_grenade_is_1d6_in_blast_1_within_5_and_a_save_halves_it():
    t = Hangar(mech(HEX, save=12), foe(), foe(key="2", at="0511"), foe(key="3", at="0512"))
    t.refuses(use(hex="0511"), "reaches 5").do(use(hex="0510"), 5, 11, 12)
    assert ([t[key].hp for key in "123"], t.gear("A").charges) == ([25, 27, 30], 2)


def mined(**settings):
    return Hangar(mech(HEX), foe(), **settings).do(use(use=1, hex="0506")).do(move("0502"))


def test_a_mine_arms_as_the_turn_ends_and_fires_when_anyone_comes_next_to_it():
    Hangar(mech(HEX), foe()).do(use(use=1, hex="0506")).do(move("0605"))
    t = mined().end().do(move("0507"), 3, 4, 1)
    assert (t["1"].hp, t.field.mines) == (23, [])
    assert mined().turn_of("A").do(move("0505"), 3, 4, 10)["A"].hp == 6


def test_a_mine_is_laid_adjacent_and_not_beside_another():
    t = Hangar(mech(HEX), foe()).refuses(use(use=1, hex="0507"), "reaches 1").do(use(use=1, hex="0506"))
    t.turn_of("A").refuses(use(use=1, hex="0605"), "next to another")


@pytest.mark.parametrize(("d20", "blasts"), [(10, 0), (9, 1)])
def test_a_systems_check_disarms_a_mine_or_sets_it_off(d20, blasts):
    t = mined().end().do(move("0508")).do(act.Disarm(hex="0506"), d20)
    assert (t.field.mines, len(t.told(ev.Did))) == ([], blasts)


def test_a_smoke_grenade_is_soft_cover_in_blast_2_until_the_next_turn_ends():
    t = Hangar(mech(SMOKE), foe(weapon())).do(use(hex="0505"))
    assert len(t.field.areas[0].hexes) == 19
    assert t.end().do(shoot("A"), 1, 1).attack.roll.accuracy == -1
    assert t.end().field.areas
    assert not t.end().field.areas


def test_a_smoke_mine_is_burst_3_and_only_allies_set_it_off():
    t = Hangar(mech(SMOKE), foe()).do(use(use=1, hex="0506")).end().do(move("0507"))
    assert not t.field.ground("soft cover")
    assert len(t.end().do(move("0605")).field.areas[0].hexes) == 37


def test_jericho_is_two_hard_covers_with_evasion_5_and_10_hp():
    t = Hangar(mech("ms_pattern_a_jericho_deployable_cover"), foe(weapon(10))).do(use(hex="0506"))
    assert t["C2"].gap(t["C1"]) == 1
    assert t.end().do(shoot("A"), 1, 1, 1).attack.roll.accuracy == -2
    assert t.turn_of("1").do(shoot("C1"), 5)["C1"].fate is Fate.DESTROYED
    assert t.turn_of("1").do(shoot("A"), 1).attack.roll.accuracy == 0


def turreted():
    t = Hangar(mech("ms_turret_drones", weapon()), mech(weapon(), key="B", at="0705"), foe())
    return t.do(use(hex="0404"))


def test_a_turret_is_a_small_drone_that_adds_3_when_an_ally_hits():
    t = turreted()
    assert (t["T1"].hp, t["T1"].stats.evasion, t["T1"].stats.size) == (5, 10, 0.5)
    assert t.do(shoot(slot=1), 15)["1"].hp == 26
    assert t.turn_of("B").do(shoot(), 15)["1"].hp == 19


def test_a_turret_is_ready_again_only_at_its_owners_turn():
    t = turreted().turn_of("A").turn_of("B").do(shoot(), 15)
    assert t.turn_of("B").do(shoot(), 15)["1"].hp == 19
    assert t.turn_of("A").turn_of("B").do(shoot(), 15)["1"].hp == 12


def test_a_turret_cannot_target_the_hidden():
    bomber = mech(weapon(area={"shape": "blast", "size": 1}), key="B", at="0705")
    t = Hangar(mech("ms_turret_drones"), bomber, foe(), ground={"0510": "*"}).give("1", Status.HIDDEN)
    assert t.do(use(hex="0404")).turn_of("B").do(shoot(None, hex="0509"), 15, 1)["1"].hp == 26


def test_a_projected_shield_hinders_weapons_both_ways_until_the_next_turn():
    t = Hangar(mech("ms_type_3_projected_shield", weapon()), foe(weapon())).do(use(target="1"))
    assert (t["A"].heat, t.do(shoot(slot=1), 1, 1, 1).attack.roll.accuracy) == (1, -2)
    assert t.end().do(shoot("A"), 1, 1, 1).attack.roll.accuracy == -2
    assert t.do(act.Invade(target="A"), 1).attack.roll.accuracy == 0
    assert t.end().do(shoot(slot=1), 1).attack.roll.accuracy == 0


@pytest.mark.parametrize(
    ("effect", "d6s"),
    [(inflict("prone"), (1,)), ({"type": "push", "spaces": 1}, (1,)), (inflict("slowed"), ())],
)
def test_stable_structure_helps_saves_against_prone_and_knockback(effect, d6s):
    t = Hangar(mech("ms_stable_structure"), foe(weapon(on_hit=save("hull", effect))), first="1")
    assert t.do(shoot("A"), 15, 9, *d6s).told(ev.Checked)[0].passed == bool(d6s)


def test_jump_jets_fly_on_a_boost_alone():
    t = Hangar(mech("ms_rapid_burst_jump_jet_system"), foe(at="0520"), ground=WALL)
    assert (
        t.refuses(move("0509", gait="fly"), "cannot fly").do(boost("0509", gait="fly")).end()["A"].heat == 0
    )


def test_a_flight_system_costs_size_plus_1_heat_for_a_turn_of_flying():
    t = Hangar(mech("ms_type_i_flight_system"), foe(at="0520"), ground=WALL)
    assert t.do(move("0509", gait="fly")).do(boost("0513", gait="fly")).end()["A"].heat == 2
    assert t.end().do(move("0512")).end()["A"].heat == 2


def test_an_eva_module_flies_unslowed_in_water():
    t = Hangar(mech("ms_eva_module"), foe(), ground={"0505": "~"}).do(boost("0503", gait="fly"))
    t.refuses(move("0502", gait="fly"), "cannot fly")


def test_with_a_comp_con_unit_an_empty_mech_takes_turns_but_cannot_boot_up():
    t = Hangar(mech("ms_comp_con_class_assistant_unit"), foe()).do(act.Dismount(hex="0504")).turn_of("A")
    t.do(act.ShutDown()).turn_of("A").refuses(act.BootUp(), "pilot inside")


@pytest.mark.parametrize(("gear", "d6s"), [(["ms_manipulators"], ()), ([], (1,))])
def test_manipulators_take_the_difficulty_off_fine_work(gear, d6s):
    lock = Challenge(name="Lock", hex="0506", skill="systems", reward="plating", fiddly=True)
    t = Hangar(mech(*gear), foe(), challenges=[lock]).do(act.SkillCheck(challenge=0), 10, *d6s)
    assert t.told(ev.Checked)[0].passed == bool(gear)


def test_an_expanded_compartment_carries_one_passenger():
    others = mech("ms_expanded_compartment", key="B", at="0507"), mech(key="C", at="0706")
    t = (
        Hangar(mech(), *others, foe(at="0520"))
        .do(act.Dismount(hex="0506"))
        .turn_of("C")
        .do(act.Dismount(hex="0606"))
    )
    t.turn_of("a").do(act.Mount(target="B")).refuses(move("0506"), "passenger")
    t.turn_of("c").refuses(act.Mount(target="B"), "already has").refuses(act.Mount(target="A"), "reaches 1")
    assert t.turn_of("B").do(move("0511")).turn_of("a").do(act.Dismount(hex="0512"))["a"].hex == H("0512")


def enemy_with(*gear, at="0510", **settings):
    return Hangar(mech(), foe(*gear, at=at), foe(key="2", at="0910"), first="1", **settings)


@pytest.mark.parametrize(("d20", "hp", "prone"), [(9, 7, True), (10, 8, False)])
def test_a_save_halves_a_shockwave_and_stops_the_rest(d20, hp, prone):
    wave = save("hull", inflict("prone"), to={"burst": 1}, damage={"amount": 3})
    t = enemy_with(system(wave), at="0506").do(use(), d20)
    assert (t["A"].hp, t.has("A", Status.PRONE), t["1"].hp) == (hp, prone, 30)


def test_a_hack_is_a_tech_attack_whose_conditions_shut_down_ends():
    t = enemy_with(hack(inflict("jammed"))).do(use(target="A"), 8)
    assert t.has("A", Status.JAMMED)
    assert not t.turn_of("A").do(act.ShutDown()).has("A", Status.JAMMED)


def test_mending_stops_at_full_hp_and_overshield_keeps_the_highest():
    mending = (
        {"type": "restore", "to": "target", "what": w, "amount": n} for w, n in (("hp", 5), ("overshield", 4))
    )
    t = enemy_with(system(*mending, ability={"aim": {}}))
    t["2"].hp, t["2"].overshield = 27, 3
    t.do(use(target="2"))
    assert (t["2"].hp, t["2"].overshield) == (30, 4)


def test_a_cloak_lasts_until_the_users_next_turn_starts():
    t = enemy_with(cloak()).do(use()).turn_of("A")
    assert (t.has("1", Status.INVISIBLE), t.turn_of("1").has("1", Status.INVISIBLE)) == (True, False)


def test_a_teleport_ignores_walls_and_overwatch():
    t = Hangar(
        mech(weapon(), overwatch=Habit.ASK),
        foe(teleporter(4), at="0506"),
        first="1",
        ground=WALL,
    )
    assert t.refuses(use(hex="0511"), "reaches 4").do(use(hex="0510"))["1"].hex == H("0510")


def test_a_pull_ends_next_to_the_puller():
    assert enemy_with(weapon(on_hit={"type": "push", "spaces": 9, "pull": True})).do(shoot("A"), 15)[
        "A"
    ].hex == H("0509")


def test_hovering_ignores_the_ground_and_prone():
    t = enemy_with(trait(can="hover"), ground={"0506": "!"}).do(move("0506", gait="fly")).turn_of("A")
    assert not t.do(act.Ram(target="1", push=False), 15).has("1", Status.PRONE)


@pytest.mark.parametrize(("heat", "hp"), [(2, 6), (3, 4)])
def test_bonus_damage_waits_for_its_status(heat, hp):
    t = enemy_with(weapon(), bonus_damage(2, "danger zone"))
    t["1"].heat = heat
    assert t.do(shoot("A"), 15)["A"].hp == hp


def test_bonus_damage_is_never_burn():
    t = enemy_with(weapon(2, "burn"), bonus_damage(3, "exposed")).give("1", Status.EXPOSED)
    t.do(shoot("A"), 15)
    assert (t["A"].burn, t["A"].hp) == (2, 7)
