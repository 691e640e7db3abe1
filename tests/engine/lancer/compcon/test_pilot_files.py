import json

import pytest

from engine.files.uploads import MOST_UPLOADED, BadFile
from engine.lancer.compcon import read_pilot
from engine.lancer.compcon.formulas import by_level
from engine.lancer.content.frames import Build, Mount
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.rules.mission import line_up
from tests.support.compcon import (
    EVEREST,
    FRAME,
    SYSTEM,
    WEAPON,
    build,
    encoded,
    gear,
    lcp,
    mount,
    pilot,
    saved_mech,
    saved_pilot,
)

CRAB, CANNON = "sy__mf_tin_crab", "sy__mw_rivet_cannon"
VETERAN = saved_pilot(
    saved_mech("mf_drake", mount("mw_assault_rifle"), name="Café", systems=["ms_personalizations"]),
    level=5,
    mechSkills=[2, 2, 1, 2],
    core_bonuses=["cb_sloped_plating"],
)


def stats(*mechs, **fields):
    return pilot(*mechs, **fields).report()["mechs"][0]


def with_bonuses(*groups):
    return saved_mech(
        systems=[{"id": f"s{n}", "data": {"name": f"S{n}", "bonuses": [g]}} for n, g in enumerate(groups)]
    )


def test_statistics_come_from_the_frame_the_skills_and_the_bonuses_and_not_from_the_files_leftovers():
    found = read_pilot("pilot.json", encoded(VETERAN)).report()["mechs"][0]
    expected = {
        "hp": 17,
        "evasion": 8,
        "heat_cap": 7,
        "edef": 7,
        "speed": 4,
        "armor": 4,
        "repair_cap": 6,
        "save": 13,
    }
    assert {stat: found[stat] for stat in expected} == expected


@pytest.mark.parametrize(("frame", "size"), [("mf_goblin", 1), (EVEREST, 2), ("mf_barbarossa", 3)])
def test_a_size_bonus_goes_one_step_and_stops_at_three(frame, size):
    assert stats(saved_mech(frame), core_bonuses=["cb_fomorian_frame"])["size"] == size


@pytest.mark.parametrize(
    ("bonuses", "hp"),
    [
        ([{"val": "{grit} * 2 + {ll} / 2"}], 12 + 6),
        ([{"val": 3, "replace": True}, {"val": 1}], 3 + 2 + 1),
        ([{"val": 2, "overwrite": True}, {"val": 5, "overwrite": True}, {"val": 1}], 12 + 5),
        ([{"val": -99}], 1),
    ],
)
def test_a_bonus_may_scale_replace_or_overwrite(bonuses, hp):
    assert stats(with_bonuses(*({"id": "hp"} | each for each in bonuses)), level=3)["hp"] == hp


@pytest.mark.parametrize(
    "written", ["__import__('os')", "9**9**9", "1/0", "1/({ll}-3)", "(" * 99, "()", "1e9", [1]]
)
def test_a_bonus_that_is_not_plain_arithmetic_is_left_to_the_table(written):
    assert by_level(written) is None
    assert gear(build(with_bonuses({"id": "hp", "val": written})))["S0"].manual


def test_nothing_personal_is_kept():
    mech = saved_mech(EVEREST, mount({"id": "mw_pistol", "flavorName": "Secret"}), fields={"notes": "Secret"})
    found = pilot(mech, reserves=[{"id": "reserve_custom", "type": "Resource", "name": "Secret"}])
    assert "secret" not in (found.mechs[0].build.model_dump_json() + json.dumps(found.report())).lower()


def test_an_unspent_reserve_adds_its_bonus():
    spares = {"name": "Spares", "type": "Mech", "bonuses": [{"id": "repcap", "val": 2}]}
    assert stats(saved_mech(), reserves=[spares, spares | {"used": True}])["repair_cap"] == 7


def test_unknown_gear_is_named_with_its_packs_and_the_rest_imports():
    mech = saved_mech(
        EVEREST, mount("mw_Odd", {"id": "mw_pistol", "mod": {"id": "wm_odd"}}), systems=["ms_odd"]
    )
    brews = [{"LcpName": "Oddments"}, "Old Tin @ 1.0.7", {"LcpName": "Scrapyard"}]
    found = pilot(
        mech,
        packs=[lcp()],
        brews=brews,
        talents=[{"id": "t_odd"}],
        loadout={"armor": [{"id": "pg_odd"}, None]},
    )
    assert (found.unknown, found.unknown_pilot_gear) == (("ms_odd", "mw_Odd", "t_odd", "wm_odd"), ("pg_odd",))
    assert found.needs == ("Oddments", "Old Tin")
    assert "Pistol" in gear(found.mechs[0].build)


def test_a_mech_needs_its_frames_pack_only_to_be_imported():
    mech = saved_mech(CRAB, mount(CANNON))
    alone, other = pilot(mech, saved_mech()).mechs
    assert (alone.build, alone.unknown, other.unknown) == (None, (CRAB, CANNON), ())
    kept = build(mech, packs=[lcp()]).model_dump_json()
    options = Options.model_validate_json(LANCER.outfit(Options(), [kept]).model_dump_json())
    assert gear(line_up(options, 2)[0][1])["Rivet Cannon"].tags.knockback == 2
    assert (LANCER.is_custom(options), LANCER.is_custom(Options())) == (True, False)


def test_version_3_carries_its_own_data_and_an_installed_frame_comes_first():
    core_bonus = {
        "id": "cb_bolts",
        "name": "Bolts",
        "effect": "More.",
        "bonuses": [{"id": "evasion", "val": 1}],
    }
    mech = saved_mech(
        CRAB,
        mount(
            {"id": CANNON, "data": WEAPON},
            bonus_effects=[{"id": "cb_auto_stabilizing_hardpoints", "name": "A"}],
        ),
        systems=[{"id": "horn", "data": SYSTEM}],
        fields={"frameData": FRAME | {"stats": FRAME["stats"] | {"hp": 20}}},
    )
    data = saved_pilot(
        saved_mech(name="Spare"),
        mech,
        itemType="pilot",
        favorite_mech="Biscuit",
        core_bonuses=[core_bonus, {"id": "cb_auto_stabilizing_hardpoints"}],
        talents=[
            {
                "id": "t_tin",
                "rank": 1,
                "data": {"name": "Tinker", "ranks": [{"name": "One", "description": "x"}]},
            }
        ],
        loadouts=[{}, {"armor": [{"id": "pg_heavy_hardsuit"}]}],
        active_index=1,
    )
    file = encoded({"EXPORT_TYPE": "Save Pilot", "data": data})
    found = read_pilot("v3.json", file)
    crab = found.mechs[1]
    assert (found.unknown, crab.active, crab.report()["hp"], crab.report()["evasion"]) == ((), True, 21, 8)
    assert gear(crab.build)["Rivet Cannon"].tags.accurate == 1
    assert {"Fog Horn", "Tinker 1", "Bolts", "Boil"} <= set(crab.report()["manual"])
    assert crab.build.imported.items[crab.build.pilot_gear[0]].name == "Heavy Hardsuit"
    assert read_pilot("v3.json", file, [lcp()]).mechs[1].report()["hp"] == 13
    assert read_pilot("v3.json", encoded({"EXPORT_TYPE": "Save Pilot", "data": json.dumps(data)})) == found


def test_the_slots_say_what_a_mount_holds_and_a_locked_one_holds_nothing():
    retrofitted = mount(slots=[{"weapon": {"id": "mw_mortar"}}, {"weapon": {"id": "mw_pistol"}}])
    found = build(
        saved_mech(EVEREST, retrofitted, mount("mw_shotgun", lock=True), mount("mw_pistol", "mw_pistol"))
    )
    assert [len(held) for held in found.mounts] == [2, 0, 2]
    assert found.imported.frame.mounts[0] is Mount.MAIN_AUX


@pytest.mark.parametrize(
    ("key", "bonus", "on_three_mounts"),
    [
        ("improved_armament", "cb_improved_armament", False),
        ("superheavy_mounting", "cb_superheavy_mounting", False),
        ("integratedWeapon", "cb_integrated_weapon", True),
    ],
)
def test_a_bonus_mount_counts_only_with_its_core_bonus(key, bonus, on_three_mounts):
    def has_it(frame, bonuses):
        return "Pistol" in gear(build(saved_mech(frame, **{key: mount("mw_pistol")}), core_bonuses=bonuses))

    assert (has_it("mf_goblin", [bonus]), has_it("mf_goblin", [])) == (True, False)
    assert has_it(EVEREST, [bonus]) == on_three_mounts


def test_integrated_gear_is_restored_from_the_frame_and_the_highest_rank_and_cannot_be_destroyed():
    found = build(saved_mech("mf_raleigh"), talents=[{"id": "t_engineer", "rank": 2}])
    weapons = [found.imported.items[key] for held in found.mounts for key in held]
    assert [weapon.tags.indestructible for weapon in weapons] == [True, True]
    assert weapons[1].name.endswith("II")


def test_mods_and_bonuses_change_only_the_weapons_that_they_cover():
    modded = {"id": "mw_mortar", "mod": {"id": "wm_stabilizer_mod"}}
    caliber = mount("mw_pistol", "mw_tactical_knife", bonus_effects=["cb_overpower_caliber"])
    bonuses = ["cb_neurolink_targeting", "cb_gyges_frame", "cb_overpower_caliber"]
    found = gear(
        build(saved_mech(EVEREST, mount(modded), caliber, mount("mw_thermal_lance")), core_bonuses=bonuses)
    )
    mortar, pistol, knife = (
        found["Mortar + Stabilizer Mod"],
        found["Pistol"].weapon,
        found["Tactical Knife"].weapon,
    )
    assert (mortar.weapon.range, mortar.tags.ordnance, mortar.manual) == (15 + 3 + 5, True, False)
    assert (pistol.range, pistol.threat, pistol.overpower) == (8, 3, "1d6")
    assert (knife.range, knife.threat, knife.overpower) == (0, 2, None)
    assert (found["Thermal Lance"].weapon.range, found["Thermal Lance"].weapon.area.size) == (0, 10)


def test_the_active_loadout_the_chosen_profile_and_the_chosen_damage_are_read():
    cannon = {"id": "mw_siege_cannon", "selectedProfile": 1, "customDamageType": "Energy"}
    mech = saved_mech(
        fields={"active_loadout_index": 1, "loadouts": [{"systems": ["ms_x"]}, {"mounts": [mount(cannon)]}]}
    )
    weapon = gear(build(mech))["Siege Cannon, Direct Fire Mode"].weapon
    assert (weapon.range, weapon.area, weapon.damage[0].kind) == (20, None, "energy")


def test_two_players_weapons_of_one_id_do_not_share_a_key():
    plain, longer = (
        build(saved_mech(EVEREST, mount("mw_pistol")), core_bonuses=bonuses)
        for bonuses in ([], ["cb_neurolink_targeting"])
    )
    assert plain.mounts != longer.mounts


def test_a_higher_tier_promotes_a_mech_whose_skills_are_full():
    assert build(saved_mech(), mechSkills=[6, 6, 6, 6]).promoted(9).skills == (6, 6, 6, 6)


def test_a_build_that_lacks_its_own_data_is_refused():
    broken = build(saved_mech()).model_dump() | {"systems": ["gone"]}
    with pytest.raises(ValueError, match="lacks the data of gone"):
        Options(builds=(Build.model_validate(broken),))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_encoding_line_ends_letter_case_and_unknown_keys_change_nothing(encoding):
    written = json.dumps(VETERAN | {"new": [{"key": 1}]}, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    written = (
        written.replace("mf_drake", "MF_Drake")
        .replace("mechSkills", "MECHSKILLS")
        .replace("mw_ass", "MW_ASS")
    )
    assert read_pilot("pilot.json", written.encode(encoding)) == read_pilot("pilot.json", encoded(VETERAN))


@pytest.mark.parametrize(
    ("file", "said"),
    [
        (b'{"callsign": ', "pilot.json, line 1, column 14: this is not valid JSON"),
        ([], "not a COMP/CON pilot"),
        ({"EXPORT_TYPE": "Pilot Group", "data": "{}"}, "a group of pilots"),
        (saved_pilot(level=None, mechSkills=[3, 0, 0, 0]), "level: this is missing"),
        (saved_pilot(level=13), "pilot.json, level: .* 0 to 12"),
        (saved_pilot(mechSkills=[0, "lots", 0, 0]), "mechSkills.agility: .* 0 to 6"),
        (saved_pilot(saved_mech(None)), "pilot.json, Biscuit, frame: this is missing"),
        (
            saved_pilot(saved_mech(systems=[7])),
            r"Biscuit, loadouts\[0\].systems\[0\]: this should be an object",
        ),
        (saved_pilot(saved_mech(systems=["ms_eva_module"] * 81)), "at most 80"),
        (saved_pilot(*[saved_mech()] * 51), "at most 50 mechs"),
        (b"[" * 65 + b"]" * 65, "64 levels"),
        (b"[" * 100_000, "64 levels"),
        (b" " * (MOST_UPLOADED + 1), "8 MB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_its_place_or_its_limit(file, said):
    with pytest.raises(BadFile, match=said):
        read_pilot("pilot.json", encoded(file))


def test_a_content_pack_given_as_a_pilot_is_pointed_to_its_own_command():
    with pytest.raises(BadFile, match="/pack add"):
        read_pilot("gear.lcp", b"PK\x03\x04")
