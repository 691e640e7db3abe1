"""An imported mech in a fight, and in the hangar when a newer file comes."""

import pytest

from engine.core.dice import SeededDice
from engine.lancer.cases.format import Case
from engine.lancer.cases.running import failure_of
from engine.lancer.compcon.updates import arrivals
from engine.lancer.content.assembly import assemble, supplements_in
from engine.lancer.content.loaded_talents import loadable
from engine.lancer.options import Options
from engine.lancer.rules.mission import set_up
from tests.support.cases import items
from tests.support.compcon import EVEREST, FRAME, WEAPON, build, gear, lcp, mount, pilot, saved_mech

ADJUTANT = "ms_adjutant_class_compcon"


def talents(*keys):
    return [{"id": key, "rank": 1} for key in keys]


def ranks(found):
    return [piece.id for piece in assemble(found).loadout if piece.part.slot == "talent"]


def failure(found, script):
    """Of a case in which mech A carries all that the build has but its traits."""
    assembly = assemble(found)
    own = {piece.id: assembly.items[piece.key] for piece in assembly.loadout if piece.part.slot != "trait"}
    case = Case(item=tuple(own), name="Imported", script=script)
    return failure_of(case, items() | own)


def test_a_beginners_talents_are_applied():
    found = pilot(saved_mech(), talents=talents("t_crack_shot", "t_leader", "t_brutal"))
    assert (len(ranks(found.builds[0])), found.mechs[0].report()["manual"]) == (3, [])


def test_drone_commander_strengthens_an_imported_turret():
    found = build(saved_mech(systems=["ms_turret_drones"]), talents=talents("t_drone_commander"))
    deploy = {"do": "activate", "gear": "ms_turret_drones", "hex": "0504"}
    assert not failure(found, [deploy | {"expect": {"Turret": {"hp": 10}}}])


def test_a_saved_charge_is_not_kept():
    charged = [{"weapon": {"id": "mw_sherman_integrated", "selectedProfile": 3, "uses": 4}}]
    found = build(saved_mech("mf_sherman", integratedMounts=charged))
    assert found == build(saved_mech("mf_sherman"))


def test_a_supplements_mech_is_ours_whether_or_not_the_server_has_its_pack():
    key = "mw_bolt_nexus"
    pack = lcp(frames=[FRAME | {"id": "mf_sagarmatha"}], weapons=[WEAPON | {"id": key}])
    mech = saved_mech("mf_sagarmatha", mount(key))
    found = build(mech, packs=[pack])
    assert (found, found.homebrew, found.missing) == (build(mech), None, ())
    assert not any(item.manual for item in gear(found).values())


def test_the_books_reserves_are_stored_by_id_and_any_other_is_manual():
    saved = [
        {"id": "reserve_extra_repairs", "type": "Mech", "name": "Secret"},
        {"id": "reserve_extra_repairs", "type": "Mech"},
        {"id": "reserve_smart_ammo", "type": "Mech", "used": True},
        {"id": "reserve_custom", "type": "Tactical", "name": "Decoys", "description": "Fool them."},
        {"id": "reserve_high_mobility_pack", "type": "Mech"},
    ]
    [mech] = pilot(saved_mech(), reserves=saved).mechs
    assert mech.build.extras == (
        "reserve_extra_repairs",
        "reserve_extra_repairs",
        "reserve_4",
        "reserve_high_mobility_pack",
    )
    assert (mech.report()["repair_cap"], mech.report()["manual"]) == (9, ["Decoys"])
    assert set_up(Options(builds=(mech.build,)), 2, SeededDice("seed")).field.units["A"].stats.repair_cap == 9


@pytest.mark.parametrize("key", ["reserve_sp", "reserve_systems_reinforcement_hull"])
def test_a_reserve_that_only_compcon_lists_is_not_manual(key):
    saved = {"id": key, "type": "Mech", "name": "Extra", "description": "It helps."}
    [mech] = pilot(saved_mech(), reserves=[saved]).mechs
    assert (mech.build.extras, mech.report()["manual"]) == ((key,), [])


def test_an_adjutant_holds_the_next_rank_of_one_talent():
    trained = [{"id": "t_ace", "rank": 3}, *talents("t_brutal")]
    found = build(saved_mech(systems=[ADJUTANT]), talents=trained)
    assert [loadable(found).get(key) for key in ("t_ace", "t_brutal", "t_leader")] == [None, 2, 1]
    loaded = found.model_copy(update={"loaded_talent": "t_brutal"})
    assert ranks(loaded) == [*ranks(found), "t_brutal.2"]
    assert ranks(loaded.model_copy(update={"systems": ()})) == ranks(found)
    assert "long_rim" in supplements_in(found.model_copy(update={"loaded_talent": "t_spaceborn"}))


def test_a_loaded_rank_works_only_beside_a_working_adjutant():
    mech = saved_mech(EVEREST, mount("mw_assault_rifle"), systems=[ADJUTANT])
    found = build(mech).model_copy(update={"loaded_talent": "t_crack_shot"})
    steady = {"do": "activate", "gear": "t_crack_shot.1"}
    assert not failure(found, [steady | {"expect": {"A": {"has": "immobilized"}}}])
    [rank] = [item for item in gear(found).values() if item.slot == "talent"]
    alone = Case(
        item=("t_crack_shot.1", "mw_assault_rifle"), name="Alone", script=[steady | {"refused": True}]
    )
    assert not failure_of(alone, items() | {"t_crack_shot.1": rank})


def imported(name="Biscuit", frame=EVEREST, mech="m1", owner="p1", **fields):
    return build(saved_mech(frame, name=name, fields={"id": mech}, **fields), id=owner)


@pytest.mark.parametrize(
    ("newer", "name", "replaces"),
    [
        ({"name": "Crumb"}, "Crumb", True),
        ({"frame": "mf_drake", "mech": "m2"}, "Biscuit", True),
        ({"mech": "m2", "owner": "p2"}, "Biscuit", True),
        ({"frame": "mf_drake", "mech": "m2", "owner": "p2"}, "Biscuit 2", False),
        ({"name": "Crumb", "mech": "m2"}, "Crumb", False),
    ],
)
def test_a_newer_file_finds_a_mech_by_its_id_or_else_by_its_name(newer, name, replaces):
    [arrival] = arrivals([imported(**newer)], [imported()])
    assert (arrival.build.name, bool(arrival.replaces)) == (name, replaces)


def test_two_mechs_may_swap_names_and_one_that_was_built_here_is_never_replaced():
    own = [imported("Salt"), imported("Pepper", mech="m2")]
    placed = arrivals([imported("Pepper"), imported("Salt", mech="m2")], own)
    assert [(new.name, old.name) for new, old in placed] == [("Pepper", "Salt"), ("Salt", "Pepper")]
    [arrival] = arrivals([imported()], [imported().model_copy(update={"imported": False})])
    assert (arrival.build.name, arrival.replaces) == ("Biscuit 2", None)


def test_a_mech_that_had_to_take_a_number_is_found_again():
    [first] = arrivals([imported("Vanguard")], [])
    [again] = arrivals([imported("Vanguard", mech="m2", owner="p2")], [first.build])
    assert (again.build.name, again.replaces) == ("Vanguard 2", first.build)


def test_an_update_keeps_the_loaded_talent_while_the_mech_can_hold_it():
    old = imported(systems=[ADJUTANT]).model_copy(update={"loaded_talent": "t_ace"})
    kept = [arrivals([imported(systems=each)], [old])[0].build.loaded_talent for each in ([ADJUTANT], [])]
    assert kept == ["t_ace", ""]
