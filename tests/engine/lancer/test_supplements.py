"""The supplements in the built-in catalogue: importing their gear, and building with it."""

import pytest

from engine.lancer.content import refitting
from engine.lancer.content.assembly import assemble, supplements_in
from engine.lancer.content.builds import Build, Held
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.legality import fault_in
from engine.lancer.content.mounts import remounted
from engine.lancer.content.parts import core
from engine.lancer.content.supplements import TITLES, official, supplement, title_of
from tests.support.compcon import EVEREST, FRAME, lcp, mount, pilot, saved_mech

RANGER = "mf_swallowtail_alt_swallowtail_ranger_variant"


def built(frame=EVEREST, weapon=None, **fields):
    bare = remounted(Build(name="Test", frame=frame, skills=(0, 0, 0, 0), level=6, **fields))
    first = bare.mounts[0].model_copy(update={"weapons": (weapon,) if weapon else ()})
    return bare.model_copy(update={"mounts": (first, *bare.mounts[1:])})


def test_no_two_books_share_an_id_and_each_thing_knows_its_book():
    books = core(), *map(supplement, TITLES)
    assert len(official().by_id()) == sum(len(book.by_id()) for book in books)
    assert len(official().frames) == sum(len(book.frames) for book in books)
    assert {title_of(key) for key in ("mf_lich", "mw_unraveler", "t_spaceborn")} == {"The Long Rim"}
    assert title_of(EVEREST) == ""


def test_a_supplements_frame_flies_with_no_pack_and_its_pack_is_never_asked_for():
    found = pilot(
        saved_mech("mf_sagarmatha", mount("mw_odd")), brews=["Lancer Wallflower Data @ 2", "Odd @ 1"]
    )
    [build] = found.builds
    assert (assemble(build).frame.name, build.homebrew, found.needs) == ("Sagarmatha", None, ("Odd",))


def test_a_pack_that_holds_a_supplement_changes_nothing():
    pack = lcp(frames=[FRAME | {"id": "mf_caliban"}], systems=[{"id": "ms_spike_charges", "name": "Spikes"}])
    mech = saved_mech("mf_caliban", systems=["ms_spike_charges"])
    assert pilot(mech, packs=[pack]).builds == pilot(mech).builds


def test_gear_that_was_stored_as_homebrew_gives_way_to_ours_and_comes_once():
    key = "mw_caliban_integrated"
    homebrew = {"weapons": {key: {"name": "Flayer", "slot": "weapon", "manual": True}}}
    loadout = assemble(built("mf_caliban", integrated=[key], homebrew=homebrew)).loadout
    assert [piece.part.manual for piece in loadout if piece.id == key] == [False]


def test_a_variant_frame_comes_with_its_parents_licence_and_has_none_of_its_own():
    assert fault_in(built(RANGER, licences={"mf_swallowtail": 2})) is None
    assert "the Swallowtail licence at rank II" in fault_in(built(RANGER)).reason
    assert "no licence called" in fault_in(built(RANGER, licences={RANGER: 2})).reason


def test_all_of_a_manufacturers_gear_has_a_licence_and_each_rank_gives_some():
    gear = [part for part in official().by_id().values() if part.licence_rank]
    licences = [key for key, frame in official().frames.items() if frame.has_a_licence]
    assert {(part.licence, part.licence_rank) for part in gear} == {
        (key, rank) for key in licences for rank in (1, 2, 3)
    }


@pytest.mark.parametrize(
    "fields",
    [
        {"weapon": Held(id="mw_xc_br_battle_rifle")},
        {"systems": ["ms_quickfoam_charges"]},
        {"core_bonuses": ["cb_order_of_leander"]},
        {"pilot_gear": ["ms_madrigal_railgun"]},
    ],
)
def test_exotic_gear_cannot_be_built_with(fields):
    assert "is exotic gear" in fault_in(built(**fields)).reason


def test_bounder_does_not_go_on_a_pattern_weapon():
    pistol = Held(id="mw_thermal_pistol", mod="mw_bounder_class_comp_con")
    assert "does not go on a Line weapon" in fault_in(built(weapon=pistol)).reason


def test_a_weapon_on_the_superheavy_mount_takes_up_the_heavy_one():
    build = built("mf_tortuga", licences={"mf_tortuga": 2}, core_bonuses=["cb_superheavy_mounting"])
    build = refitting.with_weapon(build, 1, 0, Held(id="mw_howitzer"))
    build = refitting.with_weapon(build, 2, 0, Held(id="mw_tempest_charged_blade"))
    assert [len(mounted.weapons) for mounted in build.mounts] == [0, 0, 1]


def test_a_mech_draws_on_the_books_of_its_frame_gear_and_talents():
    build = built("mf_sagarmatha", Held(id="mw_unraveler"), talents={"t_sysop": 1})
    assert supplements_in(build) == {"wallflower": "Sagarmatha", "long_rim": "Unraveler", "osr": "Sysop"}


def test_ready_made_mechs_need_no_supplement_so_every_server_can_field_them():
    assert not any(map(supplements_in, armoury().builds))
