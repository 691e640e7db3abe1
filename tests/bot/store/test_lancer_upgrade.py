"""Migration 0012: stored LANCER fights, lobbies and hangars, from before abilities."""

import asyncio
import json
from dataclasses import replace

import pytest

from bot.store.migrations.lancer_abilities import frozen
from bot.store.migrations.lancer_abilities.builds import new_build
from bot.store.migrations.lancer_abilities.contents import with_new_items
from bot.store.migrations.lancer_abilities.fights import new_fight
from engine.core import snapshots
from engine.core.choices import flatten
from engine.core.contract import IllegalAction
from engine.core.match import Match
from engine.lancer import actions as act
from engine.lancer.compcon import read_pilot
from engine.lancer.content.assembly import assemble
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.items import Item
from engine.lancer.content.supplements import official
from engine.lancer.game import LANCER
from engine.lancer.rules.shaping import as_fitted
from tests.support.compcon import FRAME, encoded, lcp
from tests.support.old_lancer import FILES, FOLDER, RELEASES, every_release, upgraded_tables
from tests.support.stored import fill, sql, sqlite_from

LAST, MAIN = RELEASES["0005"], RELEASES["0011"]
GAME_MASTER = 2
HANGARS = "SELECT name, content FROM belongings"


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    return sqlite_from(LAST.dump, tmp_path_factory.mktemp("upgraded") / "old.db")


@pytest.fixture(scope="module")
def tables(upgraded):
    return asyncio.run(upgraded_tables(f"sqlite:///{upgraded}", LAST))


@pytest.fixture(scope="module")
def hangar(upgraded, tables):
    return {name: Build.model_validate_json(text) for name, text in sql(upgraded, HANGARS)}


def old_fight(name):
    """The snapshot and the content, as schema 0011 held them."""
    path = sqlite_from(MAIN.dump)
    [(setup, snapshot)] = sql(
        path, f"SELECT setup, snapshot FROM tables WHERE id = {MAIN.tables[name]['id']}"
    )
    key = json.loads(setup)["bookkeeping"]["content_hash"]
    return json.loads(snapshot), json.loads(
        sql(path, f"SELECT text FROM contents WHERE hash = '{key}'")[0][0]
    )


def loaded(snapshot, content):
    snapshot, content = new_fight(snapshot, content)
    return snapshots.load(LANCER, json.dumps(snapshot), LANCER.content_type.model_validate(content))


def do(match, action, *rolls):
    """With those dice, if any are given."""
    match = replace(match, chance=rolls, counters={}) if rolls else match
    after, move = match.act(min(match.waiting_on), action)
    return after, move.events


def fired(match, unit, slot):
    view = match.view(0)
    return as_fitted(view, view.unit(unit), view.in_slot(view.unit(unit), slot)).item


@every_release
def test_every_table_opens_at_its_question_with_its_dice_on_either_database(database_url, old):
    fill(database_url, old.dump)
    before = dict(sql(database_url, "SELECT id, snapshot FROM tables WHERE snapshot IS NOT NULL"))
    tables = asyncio.run(upgraded_tables(database_url, old))
    for name, table in tables.items():
        if name == "lobby":
            continue
        saved, match = json.loads(before[table.id]), table.match
        field, was = match.state.field, saved["state"]["field"]
        assert (match.chance, match.counters, field.asked) == (
            saved["chance"],
            saved["counters"],
            was["asked"],
        )
        assert (field.prompt and field.prompt.question) == (was["prompt"] and was["prompt"]["question"])
        for unit in field.mechs():
            assert [gear.item for gear in match.state.kits[unit.id]] == [
                gear["item"] for gear in saved["state"]["kits"][unit.id]
            ]
    unused = "SELECT hash FROM contents WHERE hash NOT IN (SELECT hash FROM table_contents)"
    assert sql(database_url, unused) == []
    assert [Build.model_validate_json(text).format for _, text in sql(database_url, HANGARS)] == [2, 2, 2]


def test_each_old_action_keeps_its_place_and_what_was_manual_stays_manual():
    _, content = old_fight("turn")
    for key, new in with_new_items(content)["items"].items():
        old, item = content["items"][key], Item.model_validate(new)
        actions = item.abilities[: len(old["uses"])]
        assert [(a.name, a.action) for a in actions] == [(use["name"], use["cost"]) for use in old["uses"]]
        assert [a.manual for a in actions] == [use["effect"]["type"] == "manual" for use in old["uses"]]
        assert item.manual == old["manual"]


@pytest.mark.parametrize("knack", frozen("abilities")["knacks"])
def test_every_knack_becomes_abilities_that_the_engine_reads(knack):
    old = {"name": "Gadget", "slot": "system", "knacks": [knack]}
    assert Item.model_validate(with_new_items({"items": {"gadget": old}})["items"]["gadget"]).has_rules


@pytest.mark.parametrize("name", ["core_book", "supplements"])
def test_every_id_that_an_import_is_given_is_in_the_catalogue(name):
    book = frozen(name)
    assert book["frames"].keys() <= official().frames.keys()
    for kind in book.keys() - {"frames"}:
        assert {entry["id"] for entry in book[kind].values()} <= getattr(official(), kind).keys()


def test_mines_smoke_deployables_core_power_and_a_shield_become_lasting_effects(tables):
    field = tables["turn"].match.state.field
    assert [(mine.name, mine.armed) for mine in field.mines] == [
        ("Pattern-B HEX Charges", True),
        ("Pattern-A Smoke Charges", True),
    ]
    assert field.ground("soft cover")
    assert {
        key: [(e.name, e.other) for e in unit.effects] for key, unit in field.units.items() if unit.effects
    } == {
        "A": [("Core power", None), ("Projected Shield", "B")],
        "B": [("Core power", None)],
        "C1": [("Cover", None)],
        "T1": [("Turret", None)],
    }


def test_the_shield_and_the_smoke_end_when_they_were_going_to_and_core_power_stays(tables):
    def left(match):
        field = match.state.field
        return [each.name for each in field.units["A"].effects], bool(field.ground("soft cover"))

    match = tables["turn"].match
    turns = match.state.field.units["A"].turns
    while match.state.field.units["A"].turns == turns:
        assert left(match) == (["Core power", "Projected Shield"], True)
        match, _ = do(match, LANCER.fallback(match.view(min(match.waiting_on))))
    assert left(match) == (["Core power"], True)
    assert left(do(match, act.EndTurn())[0]) == (["Core power"], False)


def test_an_old_mine_goes_off_under_whoever_comes_next_to_it(tables):
    match = tables["turn"].match
    mine = match.state.field.mines[0]
    for start, goal in ((a, b) for b in mine.hex.ring(1) for a in b.ring(1) if a.distance(mine.hex) == 2):
        try:
            placed, _ = match.act(GAME_MASTER, act.Place(target="A", hex=start))
            _, events = do(placed, act.Move(hex=goal))
            break
        except IllegalAction:
            continue
    assert [e.amount for e in events if e.type == "damage rolled"] == ["2d6"]
    assert ("A", "agility") in [(e.unit, e.skill) for e in events if e.type == "checked"]


def test_the_free_boost_stays_spent_until_it_is_undone(tables):
    def quick_actions_after_a_boost(match):
        boost = next(a for a in flatten(LANCER.choices(match.view(0))) if a.type == "boost")
        return do(match, boost)[0].state.field.turn.quick

    match = tables["turn"].match
    assert quick_actions_after_a_boost(match.undo(0)) == 0
    with pytest.raises(IllegalAction, match="no actions left"):
        do(match, act.Boost(hex=match.state.field.units["A"].at.neighbours()[0]))


def test_a_game_masters_old_edits_can_be_taken_back(tables):
    match = tables["turn"].match
    for _ in range(3):
        match, _ = match.act(GAME_MASTER, act.Revert())
    units = match.state.field.units
    assert [(units[key].hp, [e.name for e in units[key].effects]) for key in ("C1", "C2")] == [
        (10, ["Cover"])
    ] * 2
    assert units["B"].effects == ()


@pytest.mark.parametrize(("is_spent", "shots"), [(True, 0), (False, 1)])
def test_a_turret_fires_once_a_round_across_the_upgrade(is_spent, shots):
    snapshot, content = old_fight("follow-up")
    units = snapshot["state"]["field"]["units"]
    units["T1"]["spent"] *= is_spent
    units["A"]["reacted_in"] = -1
    _, events = do(loaded(snapshot, content), act.Fire(weapon=0, target="2"), 19, *[2] * 9)
    assert sum(e.type == "used" and e.name == "Turret" for e in events) == shots


@pytest.mark.parametrize(("spent", "dice"), [(["overpower"], ["1d6+2"]), ([], ["1d6+2", "1d6"])])
def test_overpower_caliber_comes_once_a_round_across_the_upgrade(spent, dice):
    snapshot, content = old_fight("limit")
    snapshot["state"]["field"]["units"]["A"]["spent"] = spent
    snapshot["state"]["field"]["turn"]["extra"] = 1
    _, events = do(loaded(snapshot, content), act.Skirmish(weapon=0, target="2"), 15, *[2] * 9)
    assert [e.amount for e in events if e.type == "damage rolled"] == dice


@pytest.mark.parametrize(("answer", "loss"), [(act.Brace(), 3), (act.Decline(), 6)])
def test_a_hit_that_waited_for_a_brace_lands_and_does_what_it_does_once(tables, answer, loss):
    before = tables["brace"].match
    after, events = do(before, answer, 1)
    was, now = (match.state.field.units["A"] for match in (before, after))
    assert (was.hp - now.hp, now.marked("slowed")) == (loss, True)
    assert [e.skill for e in events if e.type == "checked"] == ["hull"]
    assert now.gap(after.state.field.units["2"]) < was.gap(before.state.field.units["2"])


def test_a_weapon_still_switches_between_its_profiles_and_a_twin_switches_alone():
    snapshot, content = old_fight("follow-up")
    kit = snapshot["state"]["kits"]["B"]
    kit.append(kit[0])
    match, twin = loaded(snapshot, content), len(kit) - 1
    kinds = []
    for gear, use in ((0, 0), (twin, 0), (0, 1)):
        match, _ = do(match, act.Activate(gear=gear, use=use))
        kinds.append([fired(match, "B", slot).weapon.damage[0].kind for slot in (0, twin)])
    assert kinds == [["energy", "kinetic"], ["energy", "energy"], ["kinetic", "energy"]]


def test_a_packs_enemies_keep_their_tech_attack(tables):
    forces = tables["lobby"].options.forces
    [static] = forces.tiers[1].items["pack npcf_static"].abilities
    assert static.do[0].profile.weapon.bonus == 3
    assert "pack npcc_welder" in tables["pack"].match.state.field.content.classes


@pytest.mark.parametrize(
    "untidy",
    [{"license_level": "II"}, {"license_id": ["a"]}, {"source": {"id": "a"}}, {"allowed_types": "Melee"}],
)
def test_a_stored_pack_still_opens_if_a_field_that_was_never_read_is_untidy(untidy):
    pack = lcp(frames=[FRAME | untidy], mods=[{"name": "Spout"} | untidy])
    assert [each.name for each in (*pack.frames.values(), *pack.mods.values())] == ["Tin Crab", "Spout"]


def test_only_a_game_that_has_started_goes_on_raising_its_imports(tables):
    assert [tables[name].options.raise_imports for name in ("finished", "lobby")] == [True, False]


def fresh(number):
    return read_pilot("pilot.json", encoded(FILES["pilots"][number]), [lcp(**FILES["pack"])]).mechs[0].build


def in_a_fight(build):
    """The mech's statistics, and each weapon as it fires."""
    match, _ = Match.start(LANCER, LANCER.options_type(builds=(build,)), 2, "seed")
    items = [fired(match, "A", slot) for slot in range(len(match.state.kits["A"]))]
    numbers = [(i.name, i.weapon.range, i.weapon.threat, i.weapon.damage, i.tags) for i in items if i.weapon]
    return match.state.field.units["A"].stats, numbers


@pytest.mark.parametrize(("number", "name"), [(0, "Biscuit"), (1, "Crab")])
def test_an_import_in_a_hangar_becomes_what_a_fresh_import_of_its_file_is(hangar, number, name):
    def parts(build):
        assembly = assemble(build)
        pieces = (*assembly.loadout, *assembly.pilot_gear)
        listed = [(p.part.name, p.mount, p.serves, p.part.manual, p.key in armoury().items) for p in pieces]
        return [each for each in listed if each[0] != "Weapon bonuses"], assembly.mounts, assembly.missing

    assert parts(hangar[name]) == parts(fresh(number))
    assert in_a_fight(hangar[name]) == in_a_fight(fresh(number))


def test_an_import_names_core_gear_by_id_and_keeps_its_owners_choices(hangar):
    biscuit, crab = hangar["Biscuit"], hangar["Crab"]
    assert biscuit.talents == {"t_crack_shot": 2, "t_engineer": 2}
    assert [held.mod for held in biscuit.mounts[1].weapons] == [None, "wm_nanocomposite_adaptation"]
    assert biscuit.pilot_gear[1].damage == "energy"
    assert [each.added_by for each in crab.mounts] == [
        None,
        None,
        "cb_improved_armament",
        "cb_integrated_weapon",
    ]
    [fast] = crab.homebrew.weapons[crab.mounts[0].weapons[0].id].abilities
    assert (fast.name, fast.variant, fast.attacks.profile.weapon.range) == ("Fast", True, 2)


def test_an_import_from_a_supplements_pack_gains_our_automation_and_has_nothing_twice():
    """Its texts are not the book's, so its Spike Charges pass for homebrew of the same name."""
    old = json.loads((FOLDER / "caliban.json").read_text(encoding="utf-8"))
    loadout = assemble(Build.model_validate(new_build(old))).loadout
    assert [piece.part.name for piece in loadout if piece.key not in armoury().items] == ["Spike Charges"]
    assert [piece.id for piece in loadout if piece.part.weapon] == ["mw_shotgun", "mw_caliban_integrated"]
    assert {"wm_supermassive_mod", "t_spaceborn.2", "ms_spaceborn_1"} <= {piece.id for piece in loadout}


def test_a_mech_that_was_built_in_the_hangar_is_the_same_mech(hangar):
    ready_made = next(build for build in armoury().builds if build.name == "Switchboard")
    old = hangar["Switchboard"]
    assert (old.mounts, old.systems, old.pilot_gear) == (
        ready_made.mounts,
        ready_made.systems,
        ready_made.pilot_gear,
    )


@pytest.mark.parametrize("damage", ["substr({0}, 1, 900)", "'[]'", "replace({0}, '\"kits\"', '\"kit\"')"])
def test_a_damaged_row_is_kept_as_it_was_and_holds_up_no_other(database_url, damage, caplog):
    fill(database_url, MAIN.dump)
    broken = MAIN.tables["brace"]["id"]
    sql(database_url, f"UPDATE tables SET snapshot = {damage.format('snapshot')} WHERE id = {broken}")
    sql(database_url, "UPDATE belongings SET content = substr(content, 1, 900) WHERE name = 'Crab'")
    its_rows = (
        f"SELECT setup, snapshot FROM tables WHERE id = {broken}",
        f"SELECT text FROM contents JOIN table_contents USING (hash) WHERE table_id = {broken} ORDER BY hash",
        f"{HANGARS} WHERE name = 'Crab'",
    )
    kept = [sql(database_url, query) for query in its_rows]
    assert asyncio.run(upgraded_tables(database_url, MAIN, ["turn"]))["turn"].match.waiting_on
    assert [sql(database_url, query) for query in its_rows] == kept
    assert f"Table {broken} could not be upgraded" in caplog.text
