"""`gamewarden simulate lancer --pilot`."""

import json
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from tests.support import cookbook
from tests.support.compcon import EVEREST, encoded, lcp_file, mount, saved_mech, saved_pilot

CRAB = saved_mech("sy__mf_tin_crab", mount("sy__mw_rivet_cannon"), name="Crab")
ARMED = saved_mech(EVEREST, mount("mw_assault_rifle"), name="Armed")


@pytest.fixture(autouse=True)
def pilots(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    files = {
        "active": saved_pilot(saved_mech(), ARMED, level=5, state={"active_mech_id": "Armed"}),
        "first": saved_pilot(CRAB, saved_mech(name="Spare"), level=7),
        "crab": saved_pilot(CRAB),
        "none": saved_pilot(),
    }
    for name, content in files.items():
        Path(f"{name}.json").write_bytes(encoded(content))


def simulate(line):
    return CliRunner().invoke(app, f"simulate {line} --games 1 --json --records .".split())


def options():
    return json.loads(Path("lancer-1.json").read_bytes())["options"]


def test_pilots_fly_their_active_or_first_playable_mech_in_a_skirmish_at_their_tier():
    figures = json.loads(simulate("lancer --pilot active.json --pilot first.json --set rounds=2").stdout)
    assert [(build["name"], build["level"]) for build in options()["builds"]] == [("Armed", 5), ("Spare", 7)]
    assert (options()["mission"], options()["tier"], len(figures["players"])) == ("skirmish", 2, 3)
    assert figures["abilities"]["Core power"] >= 1


def test_settings_override_the_defaults_and_a_pack_lends_its_gear():
    Path("gear.lcp").write_bytes(lcp_file(npc_classes=None))
    assert simulate("--pack gear.lcp --pilot crab.json --set tier=3 --set mission=control").exit_code == 0
    assert (options()["mission"], options()["tier"], options()["builds"][0]["name"]) == ("control", 3, "Crab")


def test_an_abilities_file_attaches_to_the_gear_of_another_pack():
    Path("kiln.lcp").write_bytes(cookbook.kiln(abilities_toml=None))
    for name in ("abilities.toml", "pilot.json"):
        Path(name).write_bytes(cookbook.FILES[name])
    assert simulate("--pack kiln.lcp --pack abilities.toml --pilot pilot.json --set rounds=1").exit_code == 0
    assert options()["builds"][0]["homebrew"]["traits"]["mf_kiln_hot_blood"]["written"]


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("lancer --pilot none.json", "it has no mech"),
        ("lancer --pilot crab.json", "its frame is unknown: sy__mf_tin_crab"),
        ("lancer --pilot gone.json", "cannot read gone.json"),
        ("vorpal --pilot active.json", "--pilot is for lancer"),
        ("lancer" + " --pilot active.json" * 6, "at most 5 pilots"),
        ("lancer --pilot active.json --pilot first.json --players easy,easy", "at least 3 seats"),
    ],
)
def test_a_pilot_that_cannot_fly_is_refused_with_the_cause(line, cause):
    result = simulate(line)
    assert (result.exit_code, cause in result.stderr) == (1, True)
