import json

import pytest

from engine.core.dice import SeededDice
from engine.core.simulation import play_out
from engine.files.uploads import BadFile
from engine.lancer import actions as act
from engine.lancer.compcon import Lcp, read_lcp, with_pack
from engine.lancer.compcon.entries import Entry
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.packs import CONTENT_PACKS
from engine.lancer.vocabulary import Cost, Kind
from tests.support.compcon import (
    FEATURES,
    FRAME,
    MANIFEST,
    PACK,
    SYSTEM,
    TEMPLATE,
    WEAPON,
    lcp,
    lcp_file,
    zipped,
)


def weapon(**fields):
    return lcp(weapons=[WEAPON | fields]).weapons["sy__mw_rivet_cannon"]


def test_a_pack_is_counted_and_survives_being_stored():
    pack = lcp()
    counted = {
        "frames": 1,
        "weapons": 1,
        "systems": 1,
        "npc_classes": 1,
        "npc_templates": 1,
        "npc_features": 3,
    }
    assert {kind: number for kind, number in pack.counts().items() if number} == counted
    assert Lcp.model_validate_json(pack.model_dump_json()) == pack


def test_a_missing_id_is_made_as_compcon_makes_it():
    pack = lcp(weapons=[WEAPON | {"name": "Mk-2 Saw/Drill (Heavy!)"}, WEAPON | {"id": "Own"}, {}])
    assert list(pack.weapons) == ["sy__mw_mk_2_saw_drill_heavy", "own"]
    assert list(lcp(lcp_manifest=MANIFEST | {"item_prefix": None}).frames) == ["mf_tin_crab"]


def test_names_that_make_the_same_id_are_all_kept():
    pack = lcp(weapons=[WEAPON | {"name": name} for name in ("大砲", "小銃")])
    assert [each.name for each in pack.weapons.values()] == ["大砲", "小銃"]


def test_a_folder_litter_encodings_and_letter_case_change_nothing():
    loud = {key.upper(): value for key, value in WEAPON.items()} | {
        "DAMAGE": [{"type": "KINETIC", "val": "2D6 + 1"}],
        "MOUNT": "heavy",
        "NAME": "<b>Rivet</b>&nbsp;Cannon",
        "id": "sy__mw_rivet_cannon",
        "aptitude": {},
    }
    files = {
        f"Pack/{name.title()}.JSON": json.dumps(v).encode("utf-16")
        for name, v in (PACK | {"weapons": [loud]}).items()
    }
    litter = {"__MACOSX/Pack/._frames.json": b"\0\5", "Pack/.DS_Store": b"\0", "Pack/old/frames.json": b"{"}
    assert read_lcp("a.lcp", zipped(files | litter)) == lcp()
    assert read_lcp("a.lcp", zipped(files | {"README.txt": b"Hello"})) == lcp()


def test_version_3s_bundles_give_the_same_pack():
    stats = {"hp": [10, 12, 14], "evasion": [8, 9, 10], "heatcap": 6, "speed": [4, 4, 5], "size": 1}
    torch = FEATURES[0] | {
        "damage": [{"type": "Energy", "val": [4, 6, 8]}],
        "origin": "npcc_welder",
        "base": True,
    }
    bonuses = [{"id": "armor", "val": 1}, {"id": "evasion", "val": 5, "replace": True}]
    files = {
        "lcp_manifest.json": MANIFEST,
        "license_crab.json": [WEAPON, FRAME, SYSTEM],
        "npcc_welder.json": [
            torch,
            {"id": "npcc_welder", "name": "WELDER", "role": "striker", "stats": stats},
        ],
        "npc_extra.json": [FEATURES[1] | {"origin": "npcc_welder"}],
        "npct_rusty.json": [
            {"id": "npct_rusty", "name": "RUSTY", "template": True},
            {"id": "npcf_rust", "name": "RUST", "type": "Trait", "base": True, "bonuses": bonuses},
        ],
    }
    assert read_lcp("v3.lcp", zipped(files)) == lcp()


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({"on_hit": {"detail": "It <i>sticks</i>."}}, "It sticks."),
        ({"damage": [{"type": "Kinetic", "val": "???"}]}, "Damage ???"),
        ({"damage": [{"type": "Kinetic", "val": "9999d9999"}]}, "Damage 9999d9999"),
        ({"damage": [{"type": "variable", "val": 3}]}, "varies"),
        ({"range": [{"type": "Range", "val": "N/A"}]}, "2d6+1 kinetic"),
        ({"range": [{"type": "Cone", "val": 3}, {"type": "Line", "val": 9}]}, "Or Line 9"),
        ({"tags": [{"id": "tg_limited", "val": "∞"}, {}]}, "Limited ∞"),
        ({"mount": "Colossal"}, "Fired as Main, for Colossal"),
        ({"tags": [{"id": "tg_sticky"}]}, "Sticky"),
        ({"bonuses": [{"id": "core_power", "val": 1}]}, "Core Power 1"),
    ],
)
def test_what_the_bot_cannot_apply_is_marked_manual_and_said(fields, said):
    assert not weapon().manual
    assert weapon(**fields).manual
    assert said in weapon(**fields).text


def test_a_cone_may_start_within_a_range():
    found = weapon(range=[{"type": "Cone", "val": 3}, {"type": "Range", "val": 9}])
    assert (found.weapon.range, found.weapon.area.size, found.manual) == (9, 3, False)


def test_tags_may_be_dice_or_stand_for_damage():
    tags = [
        {"id": "tg_limited", "val": "1D6 + 2"},
        {"id": "tg_heat_self", "val": "1d3"},
        {"id": "TG_BURN", "val": 2},
    ]
    found = weapon(tags=tags, mount="Ship-class")
    assert (found.tags.limited, found.tags.heat_dice, found.weapon.damage[1].kind) == ("1d6+2", "1d3", "burn")
    assert (found.weapon.size, found.manual) == ("superheavy", False)


def test_a_packs_names_and_prose_hold_nothing_that_discord_acts_on():
    nasty = "**@everyone** <@1> [a](https://b.example) `c` ||d|| :e: _f_ ~~g~~ \\ \u202e\n# h · i"
    found = weapon(name=nasty, id="sy__mw_rivet_cannon", effect=nasty * 99)
    assert not set(found.name + found.text) & set("*@<>[]`|_~\\\n\u202e#·")
    assert "://" not in found.text
    assert len(found.name) <= 48
    assert len(found.text) <= 300


def test_an_npc_has_its_numbers_for_each_tier():
    first, _, third = lcp().tiers
    torch, mask = third.items["pack npcf_torch"], third.items["pack npcf_mask"]
    assert [tier.classes["pack npcc_welder"].stats.hp for tier in (first, third)] == [10, 14]
    assert (torch.weapon.bonus, torch.weapon.damage[0].amount, torch.weapon.size) == (3, "8", "heavy")
    assert (torch.tags.reliable, torch.tags.inaccurate, torch.manual) == (3, 1, False)
    assert (mask.abilities[0].action, mask.text, mask.manual) == (
        Cost.REACTION,
        "Trigger: A flash. Effect: It sees 3.",
        True,
    )


def test_a_feature_from_another_pack_is_listed_as_manual():
    tier = lcp(npc_features=FEATURES[:1]).tiers[0]
    assert tier.items["pack npcf_mask"].manual


def test_the_bot_fields_a_packs_classes_with_its_templates_but_not_those_that_break_the_budget():
    tough = {"id": "npcf_tough", "name": "Tough", "type": "Trait", "bonus": {"structure": 3}}
    giant = {"id": "npct_giant", "name": "Giant", "base_features": ["npcf_tough"]}
    pack = lcp(npc_templates=[TEMPLATE, giant], npc_features=[*FEATURES, tough])
    options = with_pack(Options(party=4), pack)
    dice = SeededDice("pack")
    state = LANCER.start(options, 2, dice).state
    enemies = {
        unit.name.removeprefix("Elite ").removeprefix("Grunt "): unit for unit in state.field.units.values()
    }
    assert {name for name, unit in enemies.items() if unit.kind is Kind.NPC} == {"Welder", "Rusty Welder"}
    assert (enemies["Rusty Welder"].stats.armor, enemies["Rusty Welder"].stats.evasion) == (1, 5)
    for action in (
        act.Claim(),
        act.Spawn(enemy=state.field.content.enemy_keys()["Giant Welder"], hex="0808"),
    ):
        state = LANCER.apply(state, 1, action, dice).state
    assert list(state.field.units.values())[-1].structure == 4
    assert LANCER.is_custom(options)


def test_stored_options_play_the_same_game_without_the_pack():
    options = with_pack(Options(tier=2, rounds=2), lcp())
    first, again = (
        [move.events for _, move in play_out(LANCER, each, ["normal", "normal"], "pack")]
        for each in (options, Options.model_validate_json(options.model_dump_json()))
    )
    assert first == again
    assert "Torch" in {getattr(event, "weapon", "") for events in first for event in events}


def test_whoever_adds_a_pack_is_told_how_many_npc_features_are_manual():
    [warning] = CONTENT_PACKS.warnings(lcp())
    assert warning.startswith("1 of its 3 NPC features")
    assert not CONTENT_PACKS.warnings(
        lcp(npc_features=[FEATURES[0], FEATURES[0] | {"id": "npcf_mask"}, FEATURES[2]])
    )


def test_a_pack_without_npcs_cannot_be_fielded():
    with pytest.raises(BadFile, match="no NPC classes"):
        with_pack(Options(), lcp(npc_classes=None))


@pytest.mark.parametrize(
    ("files", "said"),
    [
        ({"lcp_manifest": None}, "a zip with lcp_manifest.json"),
        ({"weapons": b"[" * 65 + b"]" * 65}, "weapons.json: .* 64 levels"),
        ({"npc_templates": [TEMPLATE] * 51}, "at most 50 npc templates"),
        ({"weapons": [WEAPON | {"tags": [{}] * 500}] * 200}, "at most 100,000 entries"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_fault_names_the_file_the_entry_and_the_field(files, said):
    with pytest.raises(BadFile, match=said):
        read_lcp("scrapyard.lcp", lcp_file(**files))


@pytest.mark.parametrize(
    ("template", "expected"), [("regular", (2, 2, 2)), ("elite", (3, 3, 3)), ("boss", (5, 5, 3))]
)
def test_an_elite_or_a_boss_adds_to_what_a_packs_template_gives(template, expected):
    scars = FEATURES[2] | {"bonus": {"structure": 1, "stress": 1, "activations": 1}}
    options, dice = with_pack(Options(), lcp(npc_features=[*FEATURES[:2], scars])), SeededDice("pack")
    state = LANCER.start(options, 2, dice).state
    enemy = state.field.content.enemy_keys()["Rusty Welder"]
    for action in (act.Claim(), act.Spawn(enemy=enemy, template=template, hex="0808")):
        state = LANCER.apply(state, 1, action, dice).state
    *_, added = state.field.units.values()
    assert (added.structure, added.stress, added.stats.activations) == expected


def test_an_entry_counts_once_towards_the_limit_however_often_it_is_read():
    """Stored packs are read again by each release, so reading more of their fields must not refuse them."""
    weapon = Entry("weapons.json").holding({"damage": [{"val": 1}]})
    for _ in range(3):
        weapon.each("damage")
        weapon.child("bonus")
    assert weapon.progress.entries == 2
