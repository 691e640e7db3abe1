import pytest

from engine.core.dice import ScriptedDice
from engine.lancer.content.assembly import assemble
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.parts import core
from engine.lancer.content.weapons import Tags
from engine.lancer.play import Play
from engine.lancer.rules.deployment import new_gear
from tests.support.hangar import (
    Hangar,
    foe,
    mech,
    system,
)

EVEREST = "mf_standard_pattern_i_everest"
WEAPONS = """
anti_materiel_rifle     |heavy     |range 20         |2d6 kinetic    |accurate, ap, loading, ordnance
assault_rifle           |main      |range 10         |1d6 kinetic    |reliable 2
charged_blade           |main      |threat 1         |1d3+3 energy   |ap
cyclone_pulse_rifle     |superheavy|range 15         |3d6+3 kinetic  |accurate, loading, reliable 5
heavy_charged_blade     |heavy     |threat 1         |1d6+3 energy   |ap
heavy_machine_gun       |heavy     |range 8          |2d6+4 kinetic  |inaccurate
heavy_melee_weapon      |heavy     |threat 1         |2d6+1 kinetic   |
howitzer                |heavy     |range 20, blast 2|2d6 explosive  |arcing, inaccurate, loading, ordnance
missile_rack            |auxiliary |range 10, blast 1|1d3+1 explosive|loading
mortar                  |main      |range 15, blast 1|1d6+1 explosive|arcing, inaccurate
nexus_hunter_killer     |main      |range 10         |1d6 kinetic    |smart
nexus_light             |auxiliary |range 10         |1d3 kinetic    |smart
pistol                  |auxiliary |range 5, threat 3|1d3 kinetic    |reliable 1
segment_knife           |auxiliary |threat 1         |1d3+1 energy   |overkill
rocket_propelled_grenade|main      |range 10, blast 2|1d6+1 explosive|loading, ordnance
shotgun                 |main      |range 5, threat 3|1d6 kinetic     |
tactical_knife          |auxiliary |threat 1         |1d3+1 kinetic  |thrown 3
tactical_melee_weapon   |main      |threat 1         |1d6+2 kinetic   |
thermal_lance           |heavy     |line 10          |1d6+3 energy   |heat_self 2
thermal_pistol          |auxiliary |line 5           |2 energy        |
thermal_rifle           |main      |range 5          |1d3+2 energy   |ap
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in WEAPONS.strip().splitlines()]


def numbers(cell):
    return {words[0]: int([*words, 1][1]) for part in cell.split(",") if (words := part.split())}


def build(**fields):
    plain = {"name": "Test", "frame": EVEREST, "skills": (2, 0, 0, 0)}
    return Build(**plain | fields)


@pytest.mark.parametrize(("key", "size", "reach", "damage", "tags"), ROWS, ids=[row[0] for row in ROWS])
def test_a_gms_weapon_has_its_printed_profile(key, size, reach, damage, tags):
    item, reach = armoury().items[f"mw_{key}"], numbers(reach)
    profile, area = item.weapon, item.weapon.area
    assert (profile.size, profile.melee, item.sp) == (size, list(reach) == ["threat"], 0)
    found = {"range": profile.range, "threat": profile.threat} | ({area.shape: area.size} if area else {})
    assert found == {"range": 0, "threat": 1} | reach
    assert [f"{part.amount} {part.kind}" for part in profile.damage] == [damage]
    assert item.tags == Tags(**numbers(tags))


def test_there_are_21_gms_weapons():
    assert sum(part.source == "GMS" for part in core().weapons.values()) == len(ROWS) == 21


def test_the_gms_systems_have_their_printed_sp():
    costs = {
        1: "personalizations custom_paint_job eva_module manipulators expanded_compartment",
        2: "pattern_b_hex_charges pattern_a_smoke_charges pattern_a_jericho_deployable_cover turret_drones "
        "type_3_projected_shield stable_structure rapid_burst_jump_jet_system comp_con_class_assistant_unit",
        3: "type_i_flight_system",
    }
    found = {key[3:]: item.sp for key, item in core().systems.items() if item.source == "GMS"}
    assert found == {key: sp for sp, keys in costs.items() for key in keys.split()}


def test_the_everest_has_its_printed_statistics():
    frame = armoury().frames[EVEREST]
    printed = numbers(
        "size 1, armor 0, hp 10, evasion 8, e_defense 8, heat_cap 6, repair_cap 5, sensors 10, "
        "tech_attack 0, save 10, speed 4, sp 6, structure 4, stress 4"
    )
    assert {name: getattr(frame.stats, name) for name in printed} == printed
    assert frame.mounts == ("main", "flex", "heavy")


def test_statistics_follow_from_grit_and_skills():
    stats = assemble(build(level=11, skills=(3, 5, 2, 3))).stats
    derived = numbers(
        "grit 6, hp 22, repair_cap 6, evasion 13, speed 6, e_defense 10, tech_attack 2, sp 13, "
        "heat_cap 9, limited 1, save 16"
    )
    assert {name: getattr(stats, name) for name in derived} == derived


@pytest.mark.parametrize(("uses", "rolls", "charges"), [("3", [], 5), ("1d6+2", [4], 8)])
def test_engineering_adds_limited_uses_even_to_rolled_ones(uses, rolls, charges):
    t = Hangar(mech(limited=2), foe())
    t.field.content.items["Gadget"] = system(limited=uses)
    assert new_gear(Play(t.state, ScriptedDice(rolls)), t["A"], "Gadget").charges == charges


@pytest.mark.parametrize(
    ("suit", "printed"),
    [
        ("light", (3, 0, 10, 10, 4)),
        ("assault", (3, 1, 8, 8, 4)),
        ("heavy", (3, 2, 6, 8, 3)),
        ("mobility", (0, 0, 10, 10, 5)),
        ("stealth", (0, 0, 8, 8, 4)),
    ],
)
def test_a_pilot_has_6_hp_plus_grit_and_a_hardsuits_numbers(suit, printed):
    stats = assemble(build(level=3, pilot_gear=[f"pg_{suit}_hardsuit"])).pilot_stats
    assert (stats.hp - 8, stats.armor, stats.evasion, stats.e_defense, stats.speed) == printed
    assert (stats.size, stats.grit, stats.hull) == (0.5, 2, 2)


@pytest.mark.parametrize(
    ("key", "reach", "damage", "tags"),
    [
        ("light_a_c", 0, "1", "sidearm"),
        ("medium_a_c", 0, "2", ""),
        ("heavy_a_c", 0, "3", "inaccurate"),
        ("light_signature", 3, "1", "sidearm"),
        ("medium_signature", 5, "2", ""),
        ("heavy_signature", 10, "4", "ordnance, loading"),
    ],
)
def test_a_pilot_weapon_has_its_printed_profile(key, reach, damage, tags):
    item = armoury().items[f"pg_{key}"]
    assert (item.weapon.range, item.weapon.damage[0].amount, item.tags) == (
        reach,
        damage,
        Tags(**numbers(tags)),
    )
