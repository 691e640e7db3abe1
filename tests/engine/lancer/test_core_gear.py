"""The core book's catalogue, and the rules that its gear adds."""

import itertools
from typing import get_args

import pytest

from engine.core.content import read_toml
from engine.core.simulation import play_out
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.parts import Catalogue, Kind, core
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.rules.movement import allowance
from engine.lancer.rules.rolls import skill_accuracy
from engine.lancer.vocabulary import Habit, Skill, Status
from scripts.lancer_catalogue import counts, totals
from tests.support.compcon import build, mount, saved_mech
from tests.support.hangar import (
    H,
    Hangar,
    boost,
    foe,
    hurt,
    inflict,
    mech,
    move,
    save,
    shoot,
    system,
    weapon,
)


def part(key):
    return next(core().parts(kind)[key] for kind in get_args(Kind) if key in core().parts(kind)).as_item()


def manual(cost, **tags):
    return system(cost=cost, ability={"manual": True}, **tags).model_copy(update={"manual": True})


def left(t):
    return [event.detail for event in t.told(ev.Did) if event.deed == "manual"]


def test_the_catalogue_has_the_whole_core_book():
    expected = {"frames": 29, "weapons": 85, "systems": 124, "mods": 8, "core_bonuses": 30, "talents": 29}
    assert {kind: len(getattr(core(), kind)) for kind in expected} == expected


def test_an_item_counts_as_automated_only_with_a_passing_case():
    proved, story = core().weapons["mw_pistol"], core().pilot_gear["pg_prosocollar"]
    systems = {"unproved": proved, "partly": proved.model_copy(update={"manual": True}), "story": story}
    found = totals(counts(Catalogue(weapons={"mw_pistol": proved}, systems=systems)))
    assert found == {"all": 4, "automated": 1, "narrative": 1, "manual": 2}


def test_the_catalogue_holds_no_prose():
    assert "'text'" not in repr(read_toml("lancer", "catalogue.toml"))


def test_no_part_is_silently_without_effect():
    """The exceptions change how a mech is built, or are only an AI."""
    parts = {key: part for kind in get_args(Kind) for key, part in core().parts(kind).items()}
    idle = {key for key, part in parts.items() if not (part.manual or part.narrative or part.has_rules)}
    assert idle == {
        "cb_improved_armament",
        "cb_mount_retrofitting",
        "ms_comp_con_class_assistant_unit",
        "ms_technophile_1",
    }


@pytest.mark.parametrize("number", range(29))
def test_every_frame_takes_the_field_with_its_share_of_all_the_gear(number):
    def share(kind):
        return list(getattr(core(), kind))[number::29]

    saved = saved_mech(share("frames")[0], *map(mount, share("weapons")), systems=share("systems"))
    talents = [{"id": key, "rank": 3} for key in share("talents")]
    kept = build(
        saved, talents=talents, core_bonuses=share("core_bonuses"), loadout={"gear": share("pilot_gear")}
    )
    assert not kept.missing
    steps = play_out(LANCER, Options(builds=(kept,)), ["random", "random"], "frames")
    (first, _), *_ = itertools.islice(steps, 30)
    assert first.state.field.units["A"].hex


def test_a_manual_use_spends_its_action_its_charge_and_its_heat_and_is_announced():
    t = Hangar(mech(manual("full", limited=2, heat_dice="1d3+1")), foe()).do(act.Activate(gear=0), 2)
    assert (t.field.turn.quick, t.gear("A").charges, t["A"].heat, left(t)) == (0, 1, 3, ["Gadget"])


def test_a_weapon_with_a_manual_effect_says_so_and_no_other_does():
    t = Hangar(mech(weapon(), weapon(name="Odd").model_copy(update={"manual": True})), foe())
    assert left(t.do(act.Barrage(weapon=0, target="1"), 1)) == []
    assert left(t.do(act.Fire(weapon=1, target="1"), 1)) == ["Odd"]


def test_an_invade_option_rolls_deals_its_heat_and_counts_as_invade():
    option = system(ability={"manual": True, "counts_as": "invade"}).model_copy(update={"manual": True})
    t = Hangar(mech(option), foe()).do(act.Activate(gear=0, target="1"), 15)
    assert (t["1"].heat, t.has("1", Status.SLOWED), left(t)) == (2, False, ["Gadget"])
    t.refuses(act.Invade(target="1"), "already")


def test_a_manual_reaction_is_called_by_its_owner_once_in_anyones_turn():
    t, call = Hangar(mech(manual("reaction", limited=3)), foe()), act.React(unit="A", gear=0)
    t.refuses(act.Activate(gear=0), "is a reaction").turn_of("1").refuses(call, "no such reaction")
    assert t.do(call, seat=0).gear("A").charges == 2
    t.refuses(call, "reacted this turn", seat=0)


def test_each_profile_of_a_weapon_is_a_way_to_fire_it_with_its_own_tags():
    t = Hangar(mech(part("mw_siege_cannon")), foe())
    assert (t.do(act.Barrage(weapon=0, target="1", using="0.0"), 1)["A"].heat, t.gear("A").ready) == (2, True)
    assert (t.turn_of("A").do(act.Barrage(weapon=0, target="1"), 1)["A"].heat, t.gear("A").ready) == (
        6,
        False,
    )
    assert t.turn_of("A").do(act.Reload()).gear("A").ready


def test_switching_a_system_off_costs_no_heat():
    t = Hangar(mech(part("ms_hardlight_defense_system")), foe())
    assert t.do(act.Activate(gear=0)).turn_of("A").do(act.Activate(gear=0, use=1))["A"].heat == 2


def test_overpower_adds_its_die_to_the_first_hit_of_a_round():
    t = Hangar(
        mech(
            weapon(
                abilities={
                    "limit": "round",
                    "when": {"attack": {"hit": True}},
                    "attacks": {"bonus": {"amount": "1d6"}},
                }
            ),
            "everest_initiative",
        ),
        foe(),
    )
    assert t.do(shoot(), 10, 5)["1"].hp == 21
    assert t.do(act.Activate(gear=1)).do(shoot(), 10)["1"].hp == 17
    assert t.turn_of("A").do(shoot(), 10, 1)["1"].hp == 12


def test_an_integrated_weapon_follows_another_once_a_turn():
    extra, follow = (
        weapon(name="Extra", size="auxiliary", abilities={"can": "follow any weapon"}),
        act.Fire(weapon=1, target="1"),
    )
    t = Hangar(mech(weapon(), extra, "everest_initiative"), foe()).do(shoot(), 1).do(follow, 1)
    t.do(act.Activate(gear=2)).do(shoot(), 1).refuses(follow, "can follow")


@pytest.mark.parametrize(("face", "ready"), [(19, False), (20, True)])
def test_universal_compatibility_restores_the_mech_and_a_20_keeps_core_power(face, ready):
    t = Hangar(mech("everest_core", part("cb_universal_compatibility"), heat=4), foe()).edit(hurt("A", 5))
    t.do(act.Activate(gear=0), face)
    assert (t["A"].hp, t["A"].heat, t.gear("A").ready) == (10, 0, ready)


@pytest.mark.parametrize(("size", "moved"), [(0.5, False), (1, True)])
def test_a_heavy_frame_is_neither_pushed_nor_toppled_by_anything_smaller(size, moved):
    ram = weapon(0, tags={"knockback": 1}, on_hit=inflict("prone"))
    t = Hangar(mech(part("mf_drake_heavy_frame")), foe(ram, size=size), first="1").do(shoot("A"), 15)
    assert (t["A"].hex != H("0505"), t.has("A", Status.PRONE)) == (moved, moved)


@pytest.mark.parametrize(("at", "accuracy"), [("0506", -2), ("0504", 0), ("0508", 0)])
def test_a_guardian_is_hard_cover_only_next_to_an_ally_and_in_the_way(at, accuracy):
    t = Hangar(mech(), mech(part("mf_drake_guardian"), key="B", at=at), foe(weapon()), first="1")
    assert t.do(shoot("A"), 1, *[1] * -accuracy).attack.roll.accuracy == accuracy


def test_gear_gives_accuracy_to_its_own_kind_of_roll():
    t = Hangar(
        mech(
            part("mf_goblin_liturgicode"),
            part("mf_goblin_fragile"),
            weapon(abilities={"attacks": {"edge": 1}}),
        ),
        foe(),
    )
    assert [skill_accuracy(t.situation, t["A"], skill) for skill in Skill] == [-1, 0, 0, 0]
    assert t.do(act.Invade(target="1"), 1, 1).attack.roll.accuracy == 1
    assert t.do(shoot(slot=2), 1).attack.roll.total == 2


def test_sentinel_adds_accuracy_to_an_overwatch():
    watcher = mech(weapon(threat=5), part("mf_tortuga_sentinel"), overwatch=Habit.ALWAYS)
    assert Hangar(watcher, foe(), first="1").do(move("0511"), 1, 1).attack.roll.accuracy == 1


def test_a_harlequin_cloak_works_on_its_own_turn_alone():
    t = Hangar(mech(part("mf_dusk_wing_harlequin_cloak")), foe(weapon(threat=5), overwatch=Habit.ALWAYS))
    assert t.do(move("0504"), 1).attack.roll is None
    assert t.turn_of("1").do(shoot("A"), 1).attack.roll


def test_carapace_adaptation_doubles_soft_cover():
    t = Hangar(mech(part("mf_metalmark_carapace_adaptation")), foe(weapon()), first="1", ground={"0505": "*"})
    assert t.do(shoot("A"), 1, 1, 1).attack.roll.accuracy == -2


def test_immunity_stops_a_condition_or_burn():
    t = Hangar(
        mech(part("cb_superior_by_design"), part("mf_genghis_insulated")), foe(weapon(3, "burn")), first="1"
    )
    t.do(shoot("A"), 15).do(act.Invade(target="A"), 15)
    assert (t["A"].burn, t["A"].heat, t.has("A", Status.IMPAIRED)) == (0, 2, False)


@pytest.mark.parametrize(("face", "impaired"), [(19, False), (20, True)])
def test_a_critical_effect_needs_a_critical(face, impaired):
    t = Hangar(
        mech(
            weapon(abilities={"on": "hit", "when": {"attack": {"critical": True}}, "do": inflict("impaired")})
        ),
        foe(),
    ).do(shoot(), face)
    assert t.has("1", Status.IMPAIRED) == impaired


def test_dismemberment_shreds_whoever_it_immobilizes():
    t = Hangar(mech(weapon(on_hit=inflict("immobilized")), part("mf_vlad_dismemberment")), foe())
    assert t.do(shoot(), 10).has("1", Status.SHREDDED)


def test_prophetic_scanners_shred_once_a_round():
    t = Hangar(mech(part("mf_swallowtail_prophetic_scanners")), foe(), foe(key="2", at="0610"))
    t.do(act.LockOn(target="1", full=True)).do(act.LockOn(target="2"))
    assert [t.has(key, Status.SHREDDED) for key in "12"] == [True, False]


@pytest.mark.parametrize(("face", "hit"), [(2, False), (3, True)])
def test_a_low_roll_against_a_gorgon_misses_and_stuns(face, hit):
    t = Hangar(mech(part("mf_gorgon_metastatic_paralysis")), foe(weapon(bonus=9)), first="1").do(
        shoot("A"), face
    )
    assert (t.attack.hit, t.has("1", Status.STUNNED)) == (hit, not hit)


def test_shielded_magazines_fire_ranged_weapons_while_jammed():
    t = Hangar(mech(weapon(), weapon(name="Axe", melee=True), part("mf_raleigh_shielded_magazines")), foe())
    t.give("A", Status.JAMMED).refuses(shoot(slot=1), "Jammed").do(shoot(), 1)


def test_heavy_shielding_leaves_one_damage_after_a_save():
    blast = save("hull", to={"blast": 1, "of": "hex"}, damage={"amount": 8})
    bomber = foe(system(blast, ability={"aim": {"at": "hex", "range": 5}}))
    t = Hangar(mech(part("mf_napoleon_heavy_shielding")), bomber, first="1")
    assert t.do(act.Activate(gear=0, hex="0505"), 20)["A"].hp == 9


def test_a_skeleton_key_sets_off_no_mine():
    t = Hangar(mech("ms_pattern_b_hex_charges", part("mf_iskander_skeleton_key")), foe())
    assert t.do(act.Activate(gear=0, use=1, hex="0504")).turn_of("A").do(move("0504")).field.mines


def test_movement_gear_lengthens_a_boost_crosses_rubble_and_flies_for_one_heat():
    loadout = map(part, ("cb_integrated_nerveweave", "ms_bulwark_mods", "cb_all_theater_movement_suite"))
    t = Hangar(mech(*loadout), foe(at="1120"), ground={f"05{row:02}": "^" for row in range(6, 10)})
    assert allowance(t.situation, t["A"], boost=True) == 6
    assert t.do(move("0509")).do(boost("0515", gait="fly")).end()["A"].heat == 1


def test_an_emergency_vent_clears_heat_when_structure_is_lost():
    t = Hangar(mech(part("mf_genghis_emergency_vent"), heat=4), foe())
    assert (t.edit(hurt("A", 9))["A"].heat, t.edit(hurt("A", 1), 6)["A"].heat) == (4, 0)


@pytest.mark.parametrize(("key", "hp"), [("mf_drake_slow", 5), ("mf_balor_self_perpetuating", 10)])
def test_self_repair_restores_hp_in_a_rest(key, hp):
    t = Hangar(mech(part(key)), foe(), fights=2).edit(hurt("A", 5)).edit(hurt("1", 30)).do(act.Allow())
    assert t["A"].hp == hp


def test_a_lasting_cloak_outlasts_the_next_turn():
    t = Hangar(mech(part("mf_metalmark_core_power")), foe()).do(act.Activate(gear=0))
    assert t.turn_of("A").turn_of("A").has("A", Status.INVISIBLE)
