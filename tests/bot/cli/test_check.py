import importlib
import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.runtime.workers import Limits
from tests.support import compcon, cookbook
from tests.support.packs import CHASE, DECK, FIRE_TABLE, SET, SHEET, changed


def run(*arguments, **files):
    for name, text in files.items():
        Path(name.replace("_", ".")).write_text(text, encoding="utf-8")
    return CliRunner().invoke(app, list(arguments))


@pytest.mark.parametrize(
    ("text", "kind", "counts"),
    [
        (DECK, "vorpal-deck", {"cards": 55, "monsters": 33}),
        (SET, "warp-lancer-set", {"ships": 4, "loot_cards": 32}),
        (CHASE, "ultra-warrior-scenario", {"warriors": 3, "sides": 2}),
        (FIRE_TABLE, "ultra-warrior-scenario", {"fire_tables": 1}),
    ],
    ids=["deck", "set", "scenario", "fire table"],
)
def test_check_says_what_a_good_file_holds(text, kind, counts):
    result = run("check", "a.toml", "--json", a_toml=text)
    report = json.loads(result.stdout)
    assert (result.exit_code, report["kind"], report["warnings"]) == (0, kind, [])
    assert report["counts"].items() >= counts.items()


def test_check_warns_of_a_deck_that_nobody_can_win():
    result = run("check", "a.csv", a_csv=changed(SHEET, "1992", "5"))
    assert result.exit_code == 0
    assert result.stdout.splitlines() == [
        '"a" is a Vorpal deck with 3 cards, 1 monster, 1 item, 1 exit.',
        "Warning: Nobody can win: the cards total 1005 points, and a win takes 1992.",
    ]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("check bad.csv", 'bad.csv, row 2 "Café Ogre", health: this should be a whole number.'),
        ("check nowhere.toml", "cannot read nowhere.toml: No such file"),
        ("check .", "cannot read ."),
        ("simulate --pack bad.csv", "bad.csv, row 2"),
        ("simulate vorpal --pack set.toml", "set.toml is for warp-lancer, not vorpal"),
        ("simulate --pack set.toml --set ship=anvil", "--set ship: choose from mule,"),
        ("simulate --pack set.toml --pack set.toml", "is played with one pack at a time"),
        ("simulate", "name a game or give --pack"),
    ],
)
def test_a_bad_file_gets_one_line_and_status_1(arguments, cause):
    result = run(
        *arguments.split(), bad_csv=changed(SHEET, ",3,", ",x,"), set_toml=changed(SET, ".anvil", ".mule")
    )
    assert (result.exit_code, result.stdout, result.stderr.count("\n")) == (1, "", 1)
    assert cause in result.stderr


def test_check_holds_a_file_to_the_bots_limit_on_time(monkeypatch):
    monkeypatch.setattr(importlib.import_module("bot.cli.check"), "UPLOAD_LIMITS", Limits(seconds=0.01))
    result = run("check", "a.toml", a_toml=SET)
    assert result.exit_code == 1
    assert result.stderr == "Error: a.toml: this is too much to read: it takes more than 0.01 seconds.\n"


def test_simulate_tells_an_easy_pack_from_a_hard_one_and_its_records_replay_without_the_file():
    def wins(sheet):
        arguments = ("simulate", "vorpal", "--pack", "a.csv", "--games", "20", "--records", ".", "--json")
        return json.loads(run(*arguments, a_csv=sheet).stdout)["wins"]

    assert wins(changed(SHEET, "2d6+1", "1d6")) == [20]
    assert wins(changed(changed(SHEET, "2d6+1", "6d6+9"), "damage=2", "damage=20"))[0] < 12
    Path("a.csv").unlink()
    assert json.loads(run("replay", "vorpal-1.json", "--json").stdout)["replayed"]


def test_simulate_plays_a_numbered_scenario_by_a_packs_fire_table_and_its_records_replay():
    def wins(table):
        arguments = ("simulate", "--pack", "a.toml", "--set", "scenario=6", "--games", "5", "--records", ".")
        return json.loads(run(*arguments, "--json", a_toml=table).stdout)["wins"]

    assert wins(FIRE_TABLE) == [5]
    assert wins(changed(FIRE_TABLE, "energy = 3\ndamage = 6", "energy = 99\ndamage = 99")) == [0]
    assert json.loads(run("replay", "ultra-warrior-1.json", "--json").stdout)["replayed"]


def test_a_content_pack_is_counted_fielded_and_lends_its_gear_to_a_pilot():
    Path("a.lcp").write_bytes(compcon.lcp_file())
    report = json.loads(run("check", "a.lcp", "--json").stdout)
    assert (report["kind"], report["counts"]["frames"], report["counts"]["npc_classes"]) == ("lcp", 1, 1)
    assert run("simulate", "lancer", "--pack", "a.lcp", "--games", "1", "--records", ".").exit_code == 0
    assert json.loads(Path("lancer-1.json").read_bytes())["options"]["forces"]["pack"] == "Scrapyard"

    [frame] = compcon.lcp().frames
    pilot = json.dumps(compcon.saved_pilot(compcon.saved_mech(frame)))
    assert f"Unknown: {frame}" in run("check", "p.json", p_json=pilot).stdout
    report = json.loads(run("check", "p.json", "--pack", "a.lcp", "--json").stdout)
    assert (report["kind"], report["unknown"], report["mechs"][0]["playable"]) == ("pilot", [], True)


def test_check_plays_the_cases_of_an_abilities_file_and_fails_with_them():
    good, pack = cookbook.FILES["abilities.toml"], cookbook.kiln(abilities_toml=None)
    for written, status, passed in ((good, 0, 2), (good.replace(b"1.burn = 4", b"1.burn = 5"), 1, 1)):
        Path("abilities.toml").write_bytes(written)
        Path("kiln.lcp").write_bytes(pack)
        result = run("check", "abilities.toml", "--pack", "kiln.lcp", "--json")
        report = json.loads(result.stdout)
        assert (result.exit_code, report["passed"], len(report["failures"])) == (status, passed, status)
