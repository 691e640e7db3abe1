import pytest

from engine.lancer import actions as act
from engine.lancer.rules.rolls import chance
from tests.support.hangar import (
    H,
    Hangar,
    bonus_damage,
    cloak,
    foe,
    inflict,
    mech,
    move,
    shoot,
    trait,
    weapon,
)


@pytest.mark.parametrize(("d20", "hp"), [(7, 30), (8, 26)])
def test_d20_plus_grit_hits_when_it_meets_evasion(d20, hp):
    assert Hangar(mech(weapon(bonus=None), grit=2), foe()).do(shoot(), d20)["1"].hp == hp


@pytest.mark.parametrize(
    ("tags", "d6s", "total"),
    [
        ({"accurate": 2}, (2, 5), 15),
        ({"inaccurate": 2}, (2, 5), 5),
        ({"accurate": 2, "inaccurate": 1}, (3,), 13),
        ({"accurate": 1, "inaccurate": 1}, (), 10),
    ],
)
def test_accuracy_and_difficulty_cancel_and_only_the_highest_die_counts(tags, d6s, total):
    assert Hangar(mech(weapon(tags=tags)), foe()).do(shoot(), 10, *d6s).attack.roll.total == total


def test_the_stated_chance_counts_the_rolls_that_hit():
    rolls = [d20 - max(a, b) for d20 in range(1, 21) for a in range(1, 7) for b in range(1, 7)]
    assert chance(8, -2) == pytest.approx(sum(total >= 8 for total in rolls) / len(rolls))


def test_a_total_of_20_rolls_double_the_dice_and_keeps_the_best():
    t = Hangar(mech(weapon("2d6+1", bonus=2)), foe()).do(shoot(), 18, 6, 5, 1, 2)
    assert (t.attack.critical, t["1"].hp) == (True, 18)


def test_natural_rolls_are_nothing_special_and_a_critical_must_hit():
    assert Hangar(mech(weapon(bonus=9)), foe()).do(shoot(), 1).attack.hit
    missed = Hangar(mech(weapon()), foe(evasion=21)).do(shoot(), 20).attack
    assert (missed.hit, missed.critical) == (False, False)


def test_a_tech_attack_is_never_critical():
    assert not Hangar(mech(), foe()).do(act.Invade(target="1"), 20).attack.critical


@pytest.mark.parametrize("permit", ["swim", "score criticals"])
def test_an_enemy_scores_criticals_only_by_a_feature(permit):
    t = Hangar(mech(), foe(weapon(), trait(can=permit)), first="1")
    assert t.do(shoot("A"), 20).attack.critical == (permit == "score criticals")


def test_overkill_rerolls_each_1_into_the_critical_pool_for_heat():
    t = Hangar(mech(weapon("2d6", tags={"overkill": True})), foe()).do(shoot(), 20, 1, 1, 3, 2, 1, 6, 4)
    assert (t["1"].hp, t["A"].heat) == (20, 3)


def test_heat_resistance_halves_self_heat_and_overkill():
    gun = weapon("1d6", tags={"overkill": True, "heat_self": 2})
    assert (
        Hangar(mech(gun, trait(damage={"resists": ["heat"]})), foe()).do(shoot(), 10, 1, 1, 3)["A"].heat == 2
    )


def test_an_enemys_weapon_heats_it_even_on_a_miss():
    assert Hangar(mech(), foe(weapon(tags={"heat_self": 2})), first="1").do(shoot("A"), 1)["1"].heat == 2


@pytest.mark.parametrize(
    ("rolls", "armor", "hp"), [((1,), 0, 28), ((10, 1), 0, 28), ((10, 5), 0, 25), ((1,), 1, 29)]
)
def test_reliable_is_a_floor_before_armor(rolls, armor, hp):
    assert Hangar(mech("mw_assault_rifle"), foe(armor=armor)).do(shoot(), *rolls)["1"].hp == hp


def test_a_reliable_miss_keeps_ap_and_loses_what_a_hit_does():
    gun = weapon(tags={"reliable": 3, "ap": True, "knockback": 1}, on_hit=inflict("prone"))
    t = Hangar(mech(gun), foe(armor=2)).do(shoot(), 1)
    assert (t["1"].hp, t["1"].hex, t["1"].marks) == (27, H("0510"), ())


def test_smart_attacks_e_defense():
    assert Hangar(mech(weapon(tags={"smart": True})), foe(evasion=15, e_defense=6)).do(shoot(), 6).attack.hit


def test_loading_fires_once_until_it_is_reloaded():
    t = Hangar(mech(weapon(tags={"loading": True})), foe()).do(shoot(), 1).turn_of("A")
    t.refuses(shoot(), "needs reloading").do(act.Reload()).do(shoot(), 1)


@pytest.mark.parametrize("before", [move("0504"), act.Scan(target="1")])
def test_ordnance_comes_before_any_move_or_action(before):
    Hangar(mech(weapon(tags={"ordnance": True})), foe()).do(before).refuses(shoot(), "Ordnance")


def test_ordnance_may_follow_a_protocol_and_never_hits_the_engaged():
    gun = weapon(tags={"ordnance": True})
    Hangar(mech(gun, "everest_core"), foe()).do(act.Activate(gear=1)).do(shoot(), 1, 1)
    Hangar(mech(gun), foe(at="0506")).refuses(shoot(), "Engaged with you")


def test_a_thrown_weapon_meets_cover_and_lies_by_the_target_until_fetched():
    t = Hangar(mech("mw_tactical_knife"), foe(at="0508"), ground={"0508": "*"}).do(shoot(), 5, 1)
    assert (t.attack.roll.accuracy, t.gear("A").lying_at) == (-1, H("0507"))
    t.turn_of("A").refuses(shoot(), "lies at").do(move("0506"))
    assert t.gear("A").lying_at is None


def test_a_thrown_weapon_does_not_land_under_a_large_target():
    t = Hangar(mech("mw_tactical_knife", at="0513"), foe(size=2)).do(shoot(), 1)
    assert t.gear("A").lying_at not in t["1"].spaces


def test_threat_is_a_melee_weapons_reach():
    Hangar(mech(weapon(melee=True, threat=2)), foe(at="0507")).do(shoot(), 1)
    Hangar(mech(weapon(melee=True)), foe(at="0507")).refuses(shoot(), "reaches 1")


@pytest.mark.parametrize(
    ("ground", "how", "end"),
    [({}, {}, "0512"), ({"0512": "="}, {}, "0511"), ({}, {"no_knockback": True}, "0510")],
)
def test_knockback_is_optional_straight_and_stopped_by_obstacles(ground, how, end):
    t = Hangar(mech(weapon(tags={"knockback": 2})), foe(), ground=ground)
    assert t.do(shoot(**how), 10)["1"].hex == H(end)


def test_a_large_attacker_knocks_back_from_its_nearest_space():
    t = Hangar(mech(at="0406"), foe(weapon(melee=True, tags={"knockback": 2}), at="0505", size=2), first="1")
    assert t.do(shoot("A"), 10)["A"].hex == H("0207")


def test_limited_gear_runs_out():
    t = Hangar(mech(weapon(tags={"limited": 1})), foe()).do(shoot(), 1)
    t.turn_of("A").refuses(shoot(), "no charges")


def test_one_d6_recharges_every_item_whose_number_it_meets():
    t = Hangar(mech(), foe(weapon(tags={"recharge": 4}), cloak(recharge=5)), first="1")
    t.do(shoot("A"), 1).do(act.Activate(gear=1)).turn_of("1", 4)
    assert (t.gear("1", 0).ready, t.gear("1", 1).ready) == (True, False)


def test_an_archaic_weapon_cannot_harm_a_mech():
    assert Hangar(mech(weapon(tags={"archaic": True})), foe()).do(shoot(), 15)["1"].hp == 30


@pytest.mark.parametrize(("tag", "d6s"), [("arcing", (1, 1)), ("seeking", ())])
def test_arcing_and_seeking_need_no_sight_and_only_seeking_ignores_cover(tag, d6s):
    wall = {f"{column:02}09": "#" for column in range(1, 13)}
    t = Hangar(mech(weapon(tags={tag: True}), "mw_shotgun"), foe(), ground=wall)
    assert t.refuses(shoot(slot=1), "line of sight").do(shoot(), 15, *d6s).attack.hit


def test_a_skirmish_adds_one_other_auxiliary_of_its_mount_without_bonus_damage():
    rage = bonus_damage(3, "danger zone")
    t = Hangar(mech(("mw_pistol", "mw_pistol"), "mw_nexus_light", rage, heat=3), foe())
    assert t.do(shoot(), 10, 2)["1"].hp == 25
    t.refuses(act.Fire(weapon=0, target="1"), "can follow").refuses(
        act.Fire(weapon=2, target="1"), "can follow"
    )
    assert t.do(act.Fire(weapon=1, target="1"), 10, 2)["1"].hp == 23


def test_an_action_resolves_before_the_move_goes_on():
    t = Hangar(mech(("mw_pistol", "mw_pistol")), foe()).do(shoot(), 1).do(move("0506"))
    t.refuses(act.Fire(weapon=1, target="1"), "no attack to follow")


def test_a_barrage_fires_two_weapons_and_an_auxiliary_of_each_mount():
    t = Hangar(
        mech(("mw_shotgun", "mw_pistol"), ("mw_pistol", "mw_pistol"), weapon()),
        foe(),
        foe(key="2", at="0501"),
    )
    t.do(act.Barrage(weapon=0, target="1"), 1)
    for slot in (2, 1, 3):
        t.do(act.Fire(weapon=slot, target="2"), 1)
    assert t["2"].hp == 27
    t.refuses(act.Fire(weapon=4, target="1"), "can follow").refuses(act.Scan(target="1"), "no actions")


def test_a_superheavy_weapon_takes_a_whole_barrage():
    t = Hangar(mech("mw_cyclone_pulse_rifle", weapon()), foe()).refuses(shoot(), "Superheavy")
    t.do(act.Barrage(weapon=0, target="1"), 1, 1).refuses(act.Fire(weapon=1, target="1"), "can follow")


def test_a_pattern_rolls_for_each_target_spares_no_ally_and_halves_bonus_damage():
    rage = bonus_damage(3, "danger zone")
    bomb = weapon("1d6", area={"shape": "blast", "size": 1})
    t = Hangar(mech(bomb, rage, heat=3), mech(key="B", at="0509"), foe(), foe(key="2", at="0511"))
    t.do(shoot(None, hex="0510"), 10, 10, 9, 4)
    assert [t[key].hp for key in "B12"] == [4, 24, 30]


def test_nobody_targets_themselves_or_a_pilot_inside_a_mech():
    Hangar(mech(weapon()), foe()).refuses(shoot("A"), "yourself")
    Hangar(mech(), foe(weapon()), first="1").refuses(shoot("a"), "inside a mech")
