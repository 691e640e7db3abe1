"""The seed's hash, stepping through a game, and verifying its record."""

import hashlib
import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.games import GAMES
from tests.support.league import play_out
from tests.support.world import answer, controls, labels, said_privately, text


def verify(record, *flags):
    Path("record.json").write_text(json.dumps(record))
    return CliRunner().invoke(app, ["replay", "record.json", *flags])


async def finished(world, game):
    """The hash that the board showed at the start, and the message with the closing buttons."""
    await world.one.slash(f"play {game}", **({"opponent": "easy"} if game == "ultra-warrior" else {}))
    if "Start" in labels(world.board()):
        await world.one.press(world.board(), "Start")
    small_print = await world.two.small_print(world.board())
    assert (await world.table()).match.chance not in text(world.board()) + small_print
    noted = re.search(r"🔒 (\w{16})$", text(world.board()))[1]
    assert re.search(rf"`{noted}\w{{48}}`", small_print)
    await play_out(world, "normal")
    return noted, world.public()[-1]


async def download(world, ending):
    return json.loads(await answer(await world.two.press(ending, "Download")).attachments[0].read())


@pytest.mark.parametrize("game", GAMES)
async def test_the_seed_shown_at_the_end_has_the_first_hash_and_anyone_can_step_through_and_verify(
    world, game
):
    noted, ending = await finished(world, game)
    seed = re.search(r"🔑 Seed `(.+)`", await world.two.small_print(world.board()))[1]
    assert hashlib.sha256(seed.encode()).hexdigest().startswith(noted)
    record = await download(world, ending)
    assert json.loads(verify(record, "--json", "--hash", noted).stdout)["verified"]
    step, last = await world.two.press(ending, "Step through"), len(record["actions"])
    assert said_privately(step).startswith(f"**Step 0 of {last}**")
    for label, number in (("Next", 1), ("Last", last), ("Back", last - 1)):
        step = await world.two.press(step.response.message, label)
        assert said_privately(step).startswith(f"**Step {number} of {last}**")
    jumps = [control for control in controls(step.response.message) if "menu" in control]
    assert re.search(r"\w+ \d", jumps[-1]["label"]), "a jump names its turn, round or sector"
    step = await world.two.use(step.response.message, jumps[-1])
    assert said_privately(step).startswith(f"**{jumps[-1]['description']} of {last}**")


async def test_a_record_with_one_changed_roll_action_or_seed_fails_verification(world):
    noted, ending = await finished(world, "vorpal")
    honest = await download(world, ending)

    def changed(edit):
        record = json.loads(json.dumps(honest))
        edit(record)
        return record

    def reroll(record):
        dice = next(event for event in record["events"] if "dice" in event)["dice"]
        dice[0] = dice[0] % 6 + 1

    def run_instead(record):
        next(each for each in record["actions"] if each["action"]["type"] == "attack")["action"]["type"] = (
            "run"
        )

    assert "Verified" in verify(honest).stdout
    for edit, cause in (
        (reroll, "event"),
        (run_instead, "(action|event) "),
        (lambda record: record["actions"].pop(), "event"),
        (lambda record: record.update(seed="other"), "seed does not match"),
        (lambda record: record.update(actions_hash="0"), "checksum"),
    ):
        result = verify(changed(edit))
        assert (result.exit_code, bool(re.search(cause, result.stderr))) == (1, True)
    excused = changed(reroll) | {"rules_version": 0}
    assert json.loads(verify(excused, "--json").stdout)["verified"] is False
    for record, given in ((excused, noted), (honest | {"events": None}, noted), (honest, "0" * 64)):
        assert verify(record, "--hash", given).exit_code == 1
