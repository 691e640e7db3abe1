"""The rules of building a mech, the ready-made mechs, and random ones."""

from collections import Counter

import pytest

from engine.core.contract import IllegalAction
from engine.core.dice import SeededDice, Stream
from engine.core.ranking import Unranked
from engine.lancer.content import refitting
from engine.lancer.content.assembly import assemble, parts_of
from engine.lancer.content.builds import Build, Held
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.legality import budgets, fault_in
from engine.lancer.content.mounts import bare_mounts
from engine.lancer.content.supplements import official
from engine.lancer.game import LANCER
from engine.lancer.options import Options, tier_of
from engine.lancer.rules.mission import line_up
from tests.support.random_builds import random_build

EVEREST = "mf_standard_pattern_i_everest"
UNCLE = {"level": 6, "licences": {"mf_raleigh": 3, "mf_sherman": 3}}


def build(*weapons, **fields):
    """`weapons` has a list for each of its first mounts."""
    bare = Build(**{"name": "Test", "frame": EVEREST, "skills": (2, 0, 0, 0)} | fields)
    known = bare.model_copy(
        update={"core_bonuses": [key for key in bare.core_bonuses if key in official().core_bonuses]}
    )
    mounts = [each.model_dump() for each in bare_mounts(known)]
    for mounted, held in zip(mounts, weapons, strict=False):
        mounted["weapons"] = held
    return Build(**bare.model_dump() | {"mounts": fields.get("mounts", mounts)})


def modded(weapon, mod):
    return [{"id": weapon, "mod": mod}]


def kinds(found):
    return [mounted.mount for mounted in found.mounts]


def arms(found):
    return [[held.id for held in mounted.weapons] for mounted in found.mounts]


@pytest.mark.parametrize(
    ("found", "reason"),
    [
        (build(skills=(2, 1, 0, 0)), "Level 0 gives 2 skill points, and that takes 3."),
        (build(licences={"mf_drake": 1}), "gives 0 licence ranks"),
        (build(level=4, licences={"mf_drake": 4}), "three ranks"),
        (build(level=1, licences={EVEREST: 1}), "no licence called"),
        (
            build(level=1, frame="mf_drake", licences={"mf_drake": 1}),
            "Drake frame takes its licence at rank II.",
        ),
        (build(talents={"t_ace": 2}), "three different talents"),
        (
            build(level=1, talents={"t_ace": 2, "t_brutal": 1, "t_hacker": 1, "t_leader": 1}),
            "gives 4 talent ranks",
        ),
        (build(level=9, talents={"t_ace": 4}), "Ace has 3 ranks"),
        (build(level=2, core_bonuses=["cb_overpower_caliber"]), "level 2 has none"),
        (build(level=6, core_bonuses=["cb_overpower_caliber"] * 2), "already have"),
        (
            build(level=3, licences={"mf_drake": 2, "mf_hydra": 1}, core_bonuses=["cb_gyges_frame"]),
            "need 3 and have 2",
        ),
        (build(**UNCLE, core_bonuses=["cb_gyges_frame", "cb_sloped_plating"]), "need 6 and have 3"),
        (build(mounts=[{"mount": "main"}]), "Main, Flex, Heavy"),
        (build(["mw_howitzer"]), "A Main mount cannot take Howitzer."),
        (build(["mw_pistol", "mw_pistol"]), "Main mount"),
        (build([], ["mw_shotgun", "mw_pistol"]), "Flex mount"),
        (build(["mw_pistol"], ["mw_pistol"], ["mw_cyclone_pulse_rifle"]), "second mount"),
        (build(["pg_light_a_c"]), "no weapon called"),
        (build(["mw_assault_cannon"]), "Assault Cannon takes the Drake licence at rank I."),
        (build(["mw_raleigh_integrated"], **UNCLE), "only with its own frame"),
        (build([{"id": "mw_pistol", "damage": "energy"}]), "cannot be made to deal energy"),
        (build(modded("mw_mortar", "wm_stabilizer_mod")), "Monarch licence at rank II"),
        (
            build(modded("mw_pistol", "wm_stabilizer_mod"), level=2, licences={"mf_monarch": 2}),
            "Cannon or Launcher",
        ),
        (
            build([], [], modded("mw_tachyon_lance", "wm_uncle_class_comp_con"), **UNCLE),
            "on a Superheavy weapon",
        ),
        (
            build(
                [],
                [],
                modded("mw_gravity_gun", "wm_phase_ready_mod"),
                level=4,
                licences={"mf_iskander": 2, "mf_napoleon": 2},
            ),
            "takes no mod",
        ),
        (build(*[modded("mw_pistol", "wm_uncle_class_comp_con")] * 2, **UNCLE), "Unique"),
        (
            build(modded("mw_pistol", "wm_uncle_class_comp_con"), systems=["ms_asura_class_nhp"], **UNCLE),
            "one AI",
        ),
        (build(systems=["ms_manipulators"] * 2), "Unique"),
        (build(systems=["everest_core"]), "no system called"),
        (build(systems=["ms_technophile_1"]), "only with its own frame or talent"),
        (build(systems=["ms_type_i_flight_system", "ms_turret_drones", "ms_stable_structure"]), "7 SP"),
        (
            build(*[["mw_smartgun"]] * 3, systems=["ms_turret_drones"], level=1, licences={"mf_pegasus": 1}),
            "8 SP",
        ),
        (build(pilot_gear=["pg_light_hardsuit", "pg_heavy_hardsuit"]), "one hardsuit"),
        (build(pilot_gear=["pg_light_a_c"] * 3), "two weapons"),
        (build(pilot_gear=["pg_patch"] * 4), "three pieces"),
        (build(pilot_gear=["mw_howitzer"]), "no pilot gear called"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_an_illegal_build_is_refused_with_the_reason_and_can_be_mended(found, reason):
    assert reason in fault_in(found).reason
    assert fault_in(refitting.made_legal(found)) is None


def test_ranks_in_different_licences_of_one_manufacturer_count_together_for_a_core_bonus():
    licences = {"mf_drake": 1, "mf_vlad": 1, "mf_nelson": 1}
    assert fault_in(build(level=3, licences=licences, core_bonuses=["cb_gyges_frame"])) is None


@pytest.mark.parametrize(
    ("frame", "mounts"), [("mf_tortuga", ["main", "heavy", "flex"]), (EVEREST, ["main", "flex", "heavy"])]
)
def test_improved_armament_adds_a_flex_mount_to_a_frame_with_fewer_than_three(frame, mounts):
    bare = build(level=3, frame=frame, licences={"mf_tortuga": 2})
    assert kinds(refitting.with_core_bonuses(bare, ["cb_improved_armament"])) == mounts


def test_a_mount_goes_with_its_core_bonus_and_its_weapon_moves_if_it_can():
    fields = {"level": 3, "frame": "mf_tortuga", "licences": {"mf_tortuga": 2}}
    armed = build(["mw_mortar"], [], ["mw_shotgun"], core_bonuses=["cb_improved_armament"], **fields)
    assert arms(refitting.with_core_bonuses(armed, [])) == [["mw_mortar"], ["mw_shotgun"]]


def test_mount_retrofitting_makes_one_mount_main_aux_until_it_is_moved():
    found = refitting.with_mount_bonus(
        build(["mw_mortar"], level=3, core_bonuses=["cb_mount_retrofitting"]), "cb_mount_retrofitting", 0
    )
    found = refitting.with_weapon(found, 0, 1, Held(id="mw_pistol"))
    assert (kinds(found), arms(found)[0]) == (["main/aux", "flex", "heavy"], ["mw_mortar", "mw_pistol"])
    moved = refitting.with_mount_bonus(found, "cb_mount_retrofitting", 2)
    assert (kinds(moved), arms(moved)[0]) == (["main", "flex", "main/aux"], ["mw_mortar"])


def test_integrated_weapon_adds_a_mount_for_one_plain_auxiliary_that_braces_nothing():
    bonuses = ["cb_integrated_weapon", "cb_overpower_caliber"]
    found = refitting.with_weapon(build(core_bonuses=bonuses, **UNCLE), 3, 0, Held(id="mw_pistol"))
    assert (kinds(found)[3], assemble(found).loadout[0].part.tags.indestructible) == ("integrated", True)
    for held in (Held(id="mw_shotgun"), Held(id="mw_pistol", mod="wm_uncle_class_comp_con")):
        with pytest.raises(IllegalAction, match=r"(?i)an integrated"):
            refitting.with_weapon(found, 3, 0, held)
    with pytest.raises(IllegalAction, match="no core bonus"):
        refitting.with_mount_bonus(found, bonuses[1], 3)
    assert fault_in(build(["mw_pistol"], ["mw_pistol"], ["mw_tachyon_lance"], core_bonuses=bonuses, **UNCLE))


def test_the_lesson_of_shaping_makes_room_for_a_second_ai_and_no_third():
    ais = ["ms_osiris_class_nhp", "ms_sisyphus_class_nhp", "ms_comp_con_class_assistant_unit"]
    bare = build(
        level=6, licences={"mf_goblin": 3, "mf_pegasus": 3}, core_bonuses=["cb_the_lesson_of_shaping"]
    )
    two = refitting.with_systems(bare, ais[:2])
    with pytest.raises(IllegalAction, match="2 AIs"):
        refitting.with_systems(bare, ais)
    assert refitting.with_core_bonuses(two, []).systems == (ais[0],)


def test_a_superheavy_empties_the_least_mount_and_then_keeps_it_empty():
    found = build(["mw_shotgun"], ["mw_pistol"])
    found = refitting.with_weapon(found, 2, 0, Held(id="mw_cyclone_pulse_rifle"))
    assert arms(found) == [["mw_shotgun"], [], ["mw_cyclone_pulse_rifle"]]
    with pytest.raises(IllegalAction, match="second mount"):
        refitting.with_weapon(found, 1, 0, Held(id="mw_pistol"))


def test_a_new_frame_takes_each_weapon_that_it_has_a_mount_for():
    found = build(
        ["mw_shotgun"], ["mw_pistol", "mw_pistol"], ["mw_howitzer"], level=2, licences={"mf_nelson": 2}
    )
    assert arms(refitting.with_frame(found, "mf_nelson")) == [["mw_shotgun"], ["mw_pistol", "mw_pistol"]]


def test_a_signature_weapon_deals_the_kind_of_damage_that_its_pilot_chose():
    assembly = assemble(build(pilot_gear=[{"id": "pg_light_signature", "damage": "energy"}]))
    assert assembly.items[assembly.pilot_gear[0].key].weapon.damage[0].kind == "energy"


def test_every_ready_made_mech_is_legal_at_its_own_level_and_any_higher():
    assert not any(fault_in(one.promoted(level)) for one in armoury().builds for level in (0, 5, 12))


def test_each_manufacturer_has_a_finished_ready_made_mech_at_levels_3_6_and_9():
    licensed = [one for one in armoury().builds if one.level]
    found = Counter((one.level, official().frames[one.frame].source) for one in licensed)
    assert found == {(level, maker): 1 for level in (3, 6, 9) for maker in ("IPS-N", "SSC", "HORUS", "HA")}
    assert not any(budget.left for one in licensed for budget in budgets(one).values())
    assert [one.name for one in armoury().builds[:5]] == [
        "Vanguard",
        "Cleaver",
        "Longshot",
        "Switchboard",
        "Thunderhead",
    ]


@pytest.mark.parametrize(
    ("tier", "brought", "level"), [(1, None, 0), (1, 1, 0), (1, 4, 3), (2, None, 6), (3, 0, 9)]
)
def test_an_empty_seat_gets_a_ready_made_mech_of_the_tier_and_near_the_others_level(tier, brought, level):
    own = None if brought is None else build(level=brought)
    spares = [one for _, one in line_up(Options(tier=tier, party=4, builds=(own,)), 2)[1:]]
    assert ({one.level for one in spares}, len({one.name for one in spares}), tier_of(level)) == (
        {level},
        3,
        tier,
    )


def test_random_builds_are_legal_and_finished_and_reach_the_whole_catalogue():
    stream, seen = Stream(SeededDice("builds"), "builds"), set()
    on_offer = {key for key, part in official().by_id().items() if not part.fitting.exotic}
    for level in [*range(13), *[12] * 2000]:
        found = random_build(level, stream)
        assert fault_in(found) is None
        assert not any(budget.left for budget in budgets(found).values())
        parts = parts_of(found)
        seen |= {piece.id for piece in (*parts.loadout, *parts.pilot_gear)}
        if seen == on_offer:
            break
    assert seen == on_offer


@pytest.mark.parametrize(("level", "tier", "is_ranked"), [(4, 1, True), (5, 1, False), (5, 2, True)])
def test_a_mech_above_the_tier_makes_a_mission_unranked(level, tier, is_ranked):
    options = Options(mission="skirmish", tier=tier, builds=(build(level=level),))
    assert isinstance(LANCER.placing(options, [None]), Unranked) != is_ranked
