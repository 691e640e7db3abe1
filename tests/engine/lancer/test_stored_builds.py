"""What was legal when it was chosen still loads, whatever becomes of the armoury."""

import pytest

from engine.core import playback, records, snapshots
from engine.core.contract import Resign
from engine.core.match import Match
from engine.lancer.content.assembly import assemble
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury, missions
from engine.lancer.content.legality import fault_in
from engine.lancer.content.parts import Catalogue
from engine.lancer.content.refitting import made_legal
from engine.lancer.content.supplements import official
from engine.lancer.game import LANCER
from engine.lancer.options import Options

BUILD = armoury().builds[0]
SYSTEM, WEAPON = BUILD.systems[0], BUILD.mounts[0].weapons[0].id


def raise_a_price(patch):
    patch.setitem(official().systems, SYSTEM, official().systems[SYSTEM].model_copy(update={"sp": 2}))


def drop_a_weapon(patch):
    patch.delitem(official().weapons, WEAPON)


def drop_a_mount(patch):
    frame = official().frames[BUILD.frame]
    patch.setitem(official().frames, BUILD.frame, frame.model_copy(update={"mounts": frame.mounts[1:]}))


EDITS = pytest.mark.parametrize("edit", [raise_a_price, drop_a_weapon, drop_a_mount])


@EDITS
def test_a_saved_fight_and_a_lobby_outlive_an_edit_to_the_armoury(edit, monkeypatch):
    options = Options(builds=(BUILD,))
    match, _ = Match.start(LANCER, options, 2, "seed")
    stored, saved = options.model_dump_json(), snapshots.save(match)
    content = LANCER.content(match.state).model_dump_json()
    edit(monkeypatch)
    assert fault_in(BUILD)
    assert Options.model_validate_json(stored) == options
    assert (
        snapshots.load(LANCER, saved, LANCER.content_type.model_validate_json(content)).state == match.state
    )
    lobby = LANCER.outfit(Options(), [BUILD.model_dump_json()])
    assert Match.start(LANCER, lobby, 2, "seed")[0].state.field.units["A"].name == BUILD.name


def test_a_record_replays_after_its_build_has_become_illegal(monkeypatch):
    options = Options(builds=(BUILD,))
    match, opening = Match.start(LANCER, options, 2, "seed")
    match, move = match.act(0, Resign())
    log = [records.Entry.of(opening), records.Entry.of(move)]
    record = records.with_moves(records.make_record(match, options, 2, LANCER.rules_version), log)
    raise_a_price(monkeypatch)
    assert playback.replay(LANCER, record).match.outcome == match.outcome


@EDITS
def test_a_build_that_is_chosen_again_keeps_all_that_still_fits(edit, monkeypatch):
    edit(monkeypatch)
    legal = made_legal(BUILD)
    assert fault_in(legal) is None
    assert (legal.systems[:3], legal.mounts[-1], legal.pilot_gear) == (
        BUILD.systems[:3],
        BUILD.mounts[-1],
        BUILD.pilot_gear,
    )


def test_a_legal_build_is_left_as_it_is():
    assert all(made_legal(build) == build for build in armoury().builds)


def test_a_build_of_nothing_that_is_known_still_loads_and_flies_and_says_what_it_lacks():
    lost = {"frame": "mf_x", "talents": {"t_x": 1}, "systems": ["ms_x"], "core_bonuses": ["cb_x"]}
    build = Build.model_validate(BUILD.model_dump() | lost)
    assert set(assemble(build).missing) == {"mf_x", "t_x", "ms_x", "cb_x"}
    assert (
        Match.start(LANCER, Options(builds=(build,)), 2, "seed")[0].state.field.units["A"].name == BUILD.name
    )
    assert fault_in(made_legal(build)) is None


def test_homebrew_gives_way_to_the_catalogue_once_that_has_its_id():
    homebrew = Catalogue(systems={SYSTEM: {"name": "Old", "slot": "system", "manual": True}})
    assert assemble(BUILD.model_copy(update={"homebrew": homebrew})).items == assemble(BUILD).items


def test_no_mission_that_a_stored_table_may_name_is_removed():
    released = "training skirmish control escort extraction gauntlet holdout recon operation duel"
    assert set(released.split()) <= set(missions())
