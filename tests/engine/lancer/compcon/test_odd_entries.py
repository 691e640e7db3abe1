"""One odd entry never costs a pack or a pilot, and no ordinary way of saving one changes what it means."""

import json
import unicodedata

import pytest

from engine.core.dice import SeededDice
from engine.files.uploads import BadFile
from engine.lancer.compcon import read_lcp, read_pilot, with_pack
from engine.lancer.compcon.entries import MOST_WARNINGS
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.packs import CONTENT_PACKS
from engine.lancer.vocabulary import Kind
from tests.support.compcon import (
    CLASS,
    EVEREST,
    FEATURES,
    FRAME,
    MANIFEST,
    PACK,
    SYSTEM,
    WEAPON,
    build,
    encoded,
    gear,
    lcp,
    lcp_file,
    mount,
    pilot,
    saved_mech,
    saved_pilot,
    zipped,
)

ODD = {"id": "odd", "name": "Oddity"}


def odd_frame(**stats):
    return FRAME | ODD | {"stats": FRAME["stats"] | stats}


@pytest.mark.parametrize(
    ("stat", "written", "used"),
    [("stress", 0, 1), ("hp", 5000, 999), ("speed", 2.5, 3), ("size", 0.25, 0.5), ("size", "big", 1)],
)
def test_an_odd_statistic_becomes_the_nearest_that_will_do(stat, written, used):
    pack = lcp(frames=[odd_frame(**{stat: written}), FRAME])
    assert (getattr(pack.frames["odd"].stats, stat), len(pack.frames)) == (used, 2)
    [warning] = pack.warnings
    assert warning.startswith(f"frames.json, Oddity, stats.{stat}: ")
    assert warning.endswith(f"so {used} is used.")
    assert warning in CONTENT_PACKS.warnings(pack)


def test_a_statistic_that_is_no_number_costs_a_frame_only_if_it_cannot_do_without():
    assert lcp(frames=[odd_frame(armor="N/A")]).frames["odd"].stats.armor == 0
    assert not lcp(frames=[odd_frame(hp="N/A")]).frames


@pytest.mark.parametrize(
    ("kind", "sound", "odd", "said"),
    [
        ("frames", FRAME, FRAME | ODD | {"stats": None}, "Oddity, stats: this is missing"),
        ("weapons", WEAPON, {"mount": "Main"}, "entry 1, name: this is missing"),
        ("weapons", WEAPON, WEAPON | ODD | {"tags": [{}] * 501}, "Oddity, tags: .* at most 500"),
        ("systems", SYSTEM, SYSTEM | {"id": "odd", "name": {"en": "Horn"}}, "name: this should be text"),
        ("talents", {"name": "Tinker"}, {"id": "odd"}, "odd, name: this is missing"),
    ],
)
def test_an_entry_that_cannot_be_read_is_left_out_and_named(kind, sound, odd, said):
    pack = lcp(**{kind: [odd, sound]})
    assert getattr(pack, kind) == getattr(lcp(**{kind: [sound]}), kind)
    assert len(pack.warnings) == 1
    with pytest.raises(BadFile, match=said):
        read_lcp("odd.lcp", zipped({"lcp_manifest.json": MANIFEST, f"{kind}.json": [odd]}))
    assert pack.warnings[0].endswith("That entry is left out.")


@pytest.mark.parametrize("kind", ["npc_classes", "npc_features", "npc_templates"])
def test_an_npcs_entry_that_cannot_be_read_is_left_out_with_one_warning_for_all_tiers(kind):
    pack = lcp(**{kind: [{"id": "odd"}, *PACK[kind]]})
    assert (pack.tiers, len(pack.warnings)) == (lcp().tiers, 1)


@pytest.mark.parametrize("fields", [{"sp": "two"}, {"tags": 7}, {"damage": [3, *WEAPON["damage"]]}])
def test_a_field_of_the_wrong_type_is_ignored_with_a_warning(fields):
    pack = lcp(weapons=[WEAPON | fields])
    assert pack.weapons["sy__mw_rivet_cannon"].weapon == lcp().weapons["sy__mw_rivet_cannon"].weapon
    assert [each.startswith("weapons.json, Rivet Cannon, ") for each in pack.warnings] == [True]


def test_a_list_of_one_needs_no_brackets():
    pack = lcp(frames=[FRAME | {"mounts": "Heavy"}])
    assert (pack.frames["sy__mf_tin_crab"].mounts, pack.warnings) == (("heavy",), ())


def test_a_file_that_is_not_json_is_left_out_and_its_line_is_named():
    pack = lcp(weapons=b'[\n{"name": "Gun" "sp": 1}]', sitreps=b"[{")
    assert (pack.weapons, pack.frames) == ({}, lcp().frames)
    [warning] = pack.warnings
    assert warning.startswith("weapons.json, line 2")
    assert warning.endswith("That file is left out.")


def test_warnings_are_counted_past_a_limit():
    warnings = lcp(
        weapons=[WEAPON | {"name": f"Gun {n}", "sp": "x"} for n in range(MOST_WARNINGS + 5)]
    ).warnings
    assert warnings[MOST_WARNINGS:] == ("There are 5 more odd values.",)


def test_a_manifest_may_say_nothing_and_a_pack_may_come_inside_another_zip():
    assert lcp(lcp_manifest={}).name == "scrapyard"
    assert read_lcp("shop.zip", zipped({"a.lcp": lcp_file(), "book.pdf": b"%PDF"})) == lcp()
    with pytest.raises(BadFile, match="several packs"):
        read_lcp("shop.zip", zipped({"a.lcp": lcp_file(), "b.lcp": lcp_file()}))


@pytest.mark.parametrize("stat", ["activations", "hp"])
def test_a_class_that_cannot_act_or_be_hurt_is_never_dealt(stat):
    scenery = CLASS | ODD | {"stats": CLASS["stats"] | {stat: [0, 0, 0]}}
    options = with_pack(Options(party=5), lcp(npc_classes=[scenery, CLASS], npc_templates=None))
    for seed in "abc":
        units = LANCER.start(options, 2, SeededDice(seed)).state.field.units.values()
        assert {unit.name.split()[-1] for unit in units if unit.kind is Kind.NPC} == {"Welder"}


def test_an_npcs_weapon_with_an_absurd_bonus_is_manual():
    items = lcp(npc_features=[FEATURES[0] | {"attack_bonus": [-9999] * 3}, *FEATURES[1:]]).tiers[0].items
    assert (items["pack npcf_torch"].manual, items.keys()) == (True, lcp().tiers[0].items.keys())


@pytest.mark.parametrize(
    ("fields", "level", "skills", "place"),
    [
        ({"level": 13}, 12, (0, 0, 0, 0), "level"),
        ({"level": None, "mechSkills": [3, 2, 0, 0]}, 3, (3, 2, 0, 0), "level"),
        ({"mechSkills": [7, 0, 0, 1]}, 0, (6, 0, 0, 1), "mechSkills.hull"),
        ({"mechSkills": [1, "lots", 0, 1]}, 0, (1, 0, 0, 1), "mechSkills.agility"),
        ({"mechSkills": [1, 1]}, 0, (1, 1, 0, 0), "mechSkills"),
        ({"talents": [{"rank": 1}]}, 0, (0, 0, 0, 0), "talents[0].id"),
    ],
)
def test_a_pilots_odd_value_is_adjusted_and_named(fields, level, skills, place):
    found = pilot(saved_mech(), **fields)
    assert (found.builds[0].level, found.builds[0].skills) == (level, skills)
    assert [each.startswith(f"pilot.json, {place}: ") for each in found.report()["warnings"]] == [True]


def test_an_odd_item_costs_only_itself_and_an_odd_mech_too():
    systems = [7, {"uses": 1}, {"id": "horn", "data": SYSTEM | {"name": None}}, "ms_eva_module"]
    found = pilot(saved_mech(None, name="Wreck"), saved_mech(systems=systems))
    assert [(each.name, each.systems, each.missing) for each in found.builds] == [
        ("Biscuit", ("ms_eva_module",), ("horn",))
    ]
    assert len(found.warnings) == 4
    assert found.warnings[0] == "pilot.json, Wreck, frame: this is missing. That entry is left out."


@pytest.mark.parametrize(
    "wrap",
    [
        lambda saved: [saved],
        lambda saved: {"EXPORT_TYPE": "Pilot Group", "data": json.dumps({"pilotData": [saved]})},
    ],
)
def test_a_list_or_a_group_of_one_pilot_is_that_pilot(wrap):
    assert read_pilot("pilot.json", encoded(wrap(saved_pilot(saved_mech())))) == pilot(saved_mech())


def test_decomposed_accents_change_no_name():
    name = "Éléonore à la Crème Brûlée Éternellement"
    saved = unicodedata.normalize("NFD", name)
    [mech] = pilot(saved_mech(name=saved), favorite_mech=saved).mechs
    assert (mech.name, mech.active) == (name, True)


def test_a_deleted_mech_stays_deleted_and_a_mech_may_call_itself_active():
    mechs = saved_mech(name="Gone", fields={"isDeleted": True}), saved_mech(name="Spare")
    found = pilot(*mechs, saved_mech(fields={"active": True}))
    assert [each.name for each in found.builds] == ["Biscuit", "Spare"]


def test_special_equipment_brings_its_data_even_in_version_2():
    special = {"MechWeapons": ["mw_pistol", WEAPON | {"id": "Prize"}]}
    found = build(saved_mech(EVEREST, mount("Prize")), special_equipment=special)
    assert (gear(found)["Rivet Cannon"].weapon.range, found.missing) == (8, ())


def test_compcons_stand_in_for_lost_gear_is_missing_and_is_not_fitted():
    lost = {"id": "missing_mechsystem", "data": SYSTEM}
    found = build(saved_mech(systems=[lost]))
    assert (found.systems, found.missing) == ((), ("missing_mechsystem",))


def test_a_weapons_own_edits_are_named_as_not_imported():
    edited = {"id": "mw_pistol", "customRange": [{"type": "Range", "val": 50}]}
    [warning] = pilot(saved_mech(EVEREST, mount(edited))).warnings
    assert "mw_pistol, customRange" in warning


@pytest.mark.parametrize(
    ("brews", "needs"), [([], "GMS Crisis Catalog"), (["GMS CRISIS CATALOG @ 2"], "GMS CRISIS CATALOG")]
)
def test_a_well_known_pack_is_named_once_whether_or_not_the_file_lists_it(brews, needs):
    assert pilot(saved_mech(systems=["GMSC_systems_odd"]), brews=brews).needs == (needs,)


def test_a_manifest_that_is_not_valid_json_costs_the_pack_only_its_name():
    pack = lcp(lcp_manifest=b'{"name": A}')
    assert (pack.name, list(pack.frames)) == ("scrapyard", ["mf_tin_crab"])
    [warning] = pack.warnings
    assert warning.startswith("lcp_manifest.json, line 1")
    assert "not valid JSON" in warning


def test_a_comma_before_a_closing_bracket_is_ignored_except_within_text():
    typed = (
        b'[{"id": "mw_a", "name": "A", "effect": "Say \\",}\\" or ,].", "tags": [ {"id": "tg_ap"},\r\n],},]'
    )
    clean = [{"id": "mw_a", "name": "A", "effect": 'Say ",}" or ,].', "tags": [{"id": "tg_ap"}]}]
    pack = lcp(weapons=typed, lcp_manifest=b'{"name": "A",}')
    assert (pack.name, pack.weapons) == ("A", lcp(weapons=clean).weapons)
    assert [warning.split(":")[0] for warning in pack.warnings] == ["lcp_manifest.json", "weapons.json"]


def test_an_entry_with_data_but_no_name_is_named_after_its_id():
    nameless = {key: value for key, value in FRAME.items() if key != "name"} | {"id": "mf_tin_hat"}
    pack = lcp(frames=[nameless, {"id": "mf_empty"}])
    assert {key: frame.name for key, frame in pack.frames.items()} == {"mf_tin_hat": "Tin Hat"}
    assert "frames.json, mf_tin_hat, name: this is missing, so its id is used." in pack.warnings
