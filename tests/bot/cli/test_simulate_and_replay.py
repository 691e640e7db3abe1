import json
import lzma
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from engine.core.records import seed_hash

SCRIPTED = {
    "game": "ultra-warrior",
    "options": {"scenario": 1},
    "rolls": [2, 5],
    "actions": [
        {"seat": 0, "action": {"type": "shield", "warrior": "Lance", "amount": 12}},
        {"seat": 1, "action": {"type": "shield", "warrior": "Metlank", "amount": 0}},
        {"seat": 1, "action": {"type": "move", "hex": "1502"}},
    ],
}


def gamewarden(line):
    return CliRunner().invoke(app, line.split())


def figures(line):
    result = gamewarden(f"{line} --json")
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout)


def fails(line, cause):
    result = gamewarden(line)
    assert (result.exit_code, result.output.count("\n")) == (1, 1)
    assert cause in result.stderr


def saved(record, encoding="utf-8"):
    Path("record.json").write_text(json.dumps(record), encoding=encoding)
    return "replay record.json"


def test_simulate_counts_wins_per_side_and_repeats_with_its_seed():
    line = "simulate ultra-warrior --games 4 --seed 7 --players random,normal --set scenario=3"
    first, second = figures(line), figures(line)
    assert (first["games"], first["wins"], first["draws"]) == (4, [0, 4], 0)
    assert first | {"seconds": 0} == second | {"seconds": 0}
    duels = "simulate ultra-warrior --games 2 --seed"
    assert figures(f"{duels} 7")["actions"] != figures(f"{duels} 8")["actions"]
    assert "Side 2 wins (normal)" in gamewarden(line).stdout


def test_simulate_counts_a_team_once_and_a_solo_defeat_as_a_loss():
    assert figures("simulate ultra-warrior --games 2 --players easy,random,easy,random --set scenario=5")[
        "wins"
    ] == [2, 0]
    solo = figures("simulate ultra-warrior --games 2 --players random --set scenario=6")
    assert figures("simulate vorpal --games 3 --players random --clicks")["median_clicks"] >= 5
    assert (solo["wins"], solo["draws"], solo["losses"]) == ([0], 0, 2)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("chess", "no game called 'chess'"),
        ("ultra-warrior --players normal,expert", "no player 'expert'"),
        ("ultra-warrior --players normal", "takes 2 players"),
        ("ultra-warrior --set scenario=9", "scenario: Input should be less than or equal to 8"),
        ("ultra-warrior --clicks", "for solo games"),
        ("warp-lancer --set ship=bath", "ship: choose from anvil"),
        ("ultra-warrior --set map=2", "the keys of ultra-warrior are: scenario"),
    ],
)
def test_simulate_names_a_bad_argument(arguments, cause):
    fails(f"simulate {arguments}", cause)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_replay_plays_scripted_rolls_and_prints_events_and_final_views(encoding):
    line = saved(SCRIPTED, encoding)
    report = figures(line)
    assert report["events"][-1] == {
        "audience": None,
        "type": "moved",
        "warrior": "Metlank",
        "hex": "1502",
        "teleported": False,
    }
    assert (
        report["views"]["public"]["sheets"],
        report["views"]["seats"][0]["sheets"]["Lance"]["shield"],
    ) == ({}, [12, [0]])
    for printed in ("Initiative: Lance 2, Metlank 5", "Metlank moves to 1502", "Energy 138/150"):
        assert printed in gamewarden(line).stdout


def test_replay_refuses_a_record_in_an_old_code_page():
    Path("old.json").write_bytes('{"game": "vorpal", "seed": "Café", "actions": []}'.encode("cp1252"))
    fails("replay old.json", "old.json: save this file as UTF-8")


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"rolls": [2]}, "action 2: the game needs more than the 1 scripted rolls"),
        ({"rolls": [5, 2]}, "action 3: It is Lance's impulse"),
        ({"seed": "x"}, 'either "seed" or "rolls"'),
        ({"format": 2}, "format"),
        ({"later_seeds": [{"after_actions": 1, "seed": "x"}]}, 'needs a "seed"'),
        ({"seats": 5}, "takes 2 players"),
        ({"options": {"scenario": 0}}, "options.scenario"),
        ({"actions": [{"seat": 4, "action": {"type": "resign"}}]}, "no seat 4"),
        ({"actions": [{"seat": 0, "action": {"type": "dance"}}]}, "action 1"),
        ({"events": []}, "event 1 is not what"),
    ],
)
def test_replay_names_the_fault_in_a_record(change, cause):
    fails(saved(SCRIPTED | change), cause)


def test_replay_names_the_fault_in_a_file():
    fails("replay missing.json", "No such file")
    for content, cause in (
        (b"[" * 100_000, "Invalid JSON"),
        (b"\x80\x81\x82\x83", "UTF-8"),
        (b" " * 105_000_000, "100 MiB"),
    ):
        Path("bad.json").write_bytes(content)
        fails("replay bad.json", cause)


def test_a_record_from_older_rules_stays_readable_through_its_stored_events():
    figures("simulate ultra-warrior --games 1 --records kept")
    record = json.loads(Path("kept/ultra-warrior-1.json").read_text(encoding="utf-8"))
    assert figures(saved(record))["replayed"]
    report = figures(saved(record | {"rules_version": 0, "actions": record["actions"][:5]}))
    assert (report["replayed"], report["events"]) == (False, record["events"])


def vorpal_record():
    figures("simulate vorpal --games 1 --records kept")
    return json.loads(Path("kept/vorpal-1.json").read_text(encoding="utf-8"))


def test_the_dice_of_a_record_are_still_checked_when_its_options_no_longer_exist():
    record = vorpal_record() | {"rules_version": 0, "options": {"torches": 3}}
    line = saved(record)
    report, said = figures(line), gamewarden(line).stderr
    assert (report["replayed"], report["verified"], report["dice_verified"]) == (False, False, True)
    assert f"its {sum(map(len, record['draws']))} logged draws follow from the seed" in said
    assert "Not checked: that its actions were legal" in said
    fails(f"{line} --hash {record['seed_hash']}", "logged draws follow from the seed")
    record["draws"][0][0][3] += 1
    fails(saved(record), "draw 1 of the set-up does not follow from the seed")


def test_an_outdated_record_with_no_draws_says_that_its_dice_were_not_checked():
    record = vorpal_record() | {"rules_version": 0, "options": {"torches": 3}, "draws": None}
    moves = len(record["actions"]) + 1
    assert not figures(saved(record))["dice_verified"]
    assert f"Not checked: the dice of {moves} of its {moves} moves" in gamewarden(saved(record)).stderr


def test_a_verified_record_names_every_seed_that_gave_its_dice():
    record = vorpal_record()
    later = {"after_actions": len(record["actions"]), "seed": "second"}
    said = gamewarden(saved(record | {"later_seeds": [later]})).stdout.splitlines()[-1]
    assert said.startswith("Verified")
    assert record["seed_hash"] in said
    assert (
        f"after action {len(record['actions'])} from a later seed, whose hash is {seed_hash('second')}"
        in said
    )


def test_a_compressed_record_replays_and_one_that_is_cut_short_is_named(tmp_path):
    record = Path(__file__).parents[2] / "fixtures" / "vorpal" / "record-victory.json"
    packed, file = lzma.compress(record.read_bytes()), tmp_path / "record.json.xz"
    file.write_bytes(packed)
    assert CliRunner().invoke(app, ["replay", str(file)]).exit_code == 0
    file.write_bytes(packed[:-20])
    assert "not a whole .xz file" in CliRunner().invoke(app, ["replay", str(file)]).output
