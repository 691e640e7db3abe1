"""LANCER tables from before abilities, through the real client: their buttons, endings and records."""

import json
import re
from pathlib import Path

import pytest
from typer.testing import CliRunner

from bot.cli import app
from bot.screens.refs import Ref, Verb, unpack
from bot.tables import turns
from engine.core.match import action_adapter
from engine.core.records import seed_hash
from engine.lancer.game import LANCER
from tests.support.old_lancer import FOLDER, RELEASES, every_release
from tests.support.stored import check_record, sqlite_from, text_of
from tests.support.world import controls, labels, text

FIGHTS = [name for name in RELEASES["0005"].tables if name not in ("lobby", "finished")]


def write_database(world, old, stored):
    """The dump with that table alone, under the ids that this simulation has."""
    ids = {each["channel"]: each["id"] for each in old.tables.values()}
    ids |= {old.guild: world.guild.id, stored["channel"]: world.channel.id}
    ids |= {was: now.id for was, now in zip(old.people, (world.one, world.two, world.onlooker), strict=True)}
    dump = re.sub(r"\d{19}", lambda was: str(ids.get(int(was[0]), was[0])), text_of(old.dump))
    # Its messages are not in this simulation, whose own have lower ids than the command that opened it.
    dump = re.sub(r'"opened_by":\d+', '"opened_by":0', dump)
    dump += f"PRAGMA foreign_keys = ON; DELETE FROM tables WHERE id != {stored['id']}; DELETE FROM posts;"
    Path("renumbered.sql").write_text(dump, encoding="utf-8")
    for file in world.database.parent.glob(f"{world.database.name}*"):
        file.unlink()
    sqlite_from(Path("renumbered.sql"), world.database)


async def open_room(world, old, name):
    """Returns the controls that the table had up."""
    await world.env.bot.release()
    write_database(world, old, old.tables[name])
    await world.restart()
    return old.tables[name]["controls"]


async def showing(world, components):
    """A message of the bot's, with those controls."""
    await world.one.slash("board")
    world.env.backend.get_message(world.channel.id, world.board().id).components = components
    return world.board()


def actions_on(message):
    for control in controls(message):
        ref = Ref.parse(control.get("value", control.get("custom_id", "")))
        if ref and ref.verb is Verb.ACT and not control.get("disabled"):
            yield control, action_adapter(LANCER).validate_python(unpack(ref.argument))


def play_out(table):
    while waiting := table.match.waiting_on:
        table = turns.act(table, min(waiting), table.match.think(min(waiting), "normal"))
    return table


@every_release
@pytest.mark.parametrize("name", FIGHTS)
async def test_a_fight_goes_on_from_its_question_by_its_old_buttons_and_ends(world, old, name):
    message = await showing(world, await open_room(world, old, name))
    before = await world.table()
    [seat] = before.match.waiting_on
    offered = list(actions_on(message))
    for _, action in offered:
        before.match.act(seat, action)
    mover = next(p for p in (world.one, world.two, world.onlooker) if before.seat_of(p.id) == seat)
    control, action = offered[0]
    answer = (await mover.use(message, control)).response
    if (await world.table()).match.moves == before.match.moves:  # It has asked whether they are sure.
        await mover.use(answer.message, controls(answer.message)[0])
    table = await world.parts.change(before.id, play_out)
    record = await world.parts.record(table)
    assert record.actions[before.match.moves - 1].action == action.model_dump(mode="json")
    assert table.match.outcome
    check_record(table, record)


@every_release
async def test_a_lobby_starts_by_its_old_button_with_the_mechs_and_the_pack_that_it_had(world, old):
    await world.one.press(await showing(world, await open_room(world, old, "lobby")), "Start")
    field = (await world.table()).match.state.field
    assert [mech.name for mech in field.mechs()] == ["Biscuit", "Crab"]
    assert any("Welder" in unit.name for unit in field.units.values())
    assert not field.content.items["t_crack_shot.1"].manual


@every_release
async def test_a_hangar_shows_its_mechs(world, old):
    await open_room(world, old, "lobby")
    for person, name in ((world.one, "Biscuit"), (world.two, "Crab"), (world.onlooker, "Switchboard")):
        assert name in text((await person.slash("lancer hangar")).response.message)


async def old_ending(world, old):
    components = await open_room(world, old, "finished")
    message = (await world.one.slash("help")).response.message
    world.env.backend.get_message(world.channel.id, message.id).components = components
    return world.one.sees()[-1]


@every_release
async def test_step_through_tells_a_game_that_no_longer_replays_from_its_stored_events(world, old):
    page = (await world.one.press(await old_ending(world, old), "Step through")).response.message
    told = [text(page)]
    assert ("Steps 0 to 4" in told[0], "The rules have changed" in told[0], "Back" in labels(page)) == (
        1,
        1,
        0,
    )
    while "Next" in labels(page):
        await world.one.press(page, "Next")
        told.append(text(page := world.one.sees()[-1]))
    events = json.loads(text_of(old.record))["events"]
    assert all(event["weapon"] in "".join(told) for event in events if event["type"] == "attacked")
    assert len(told) == -(-(await world.table()).match.moves // 5)
    await world.one.press(page, "Back")
    assert text(world.one.sees()[-1]) == told[-2]


@every_release
async def test_an_old_endings_other_buttons_work_and_its_record_has_all_that_it_had(world, old):
    ending = await old_ending(world, old)
    for label in set(labels(ending)) - {"Play again", "Step through", "Download the record"}:
        assert not text((await world.one.press(ending, label)).response.message).startswith("🚫")
    await world.one.press(ending, "Download")
    message = world.one.sees()[-1]
    assert "older rules" in text(message)
    now, then = json.loads(await message.attachments[0].read()), json.loads(text_of(old.record))
    kept = ("rules_version", "seed", "seed_hash", "actions", "actions_hash", "events", "draws")
    assert [now.get(name) for name in kept] == [then.get(name) for name in kept]
    await world.one.press(ending, "Play again")
    assert (await world.table()).lobby.rematch_of == old.tables["finished"]["id"]


def replayed(path):
    result = CliRunner().invoke(app, ["replay", str(path), "--json"])
    assert result.exit_code == 0, result.output
    return json.loads(result.stdout), result.stderr


@pytest.mark.parametrize(("schema", "has_draws"), [("0005", False), ("0011", True)])
def test_an_old_record_opens_whole_and_says_what_was_checked(schema, has_draws):
    path = RELEASES[schema].record
    (report, said), record = replayed(path), json.loads(text_of(path))
    assert (report["events"], report["replayed"], report["dice_verified"]) == (
        record["events"],
        False,
        has_draws,
    )
    assert f"it has rules {record['rules_version']}, and" in said
    assert seed_hash(record["seed"]) in said
    assert ("logged draws follow" in said, "Not checked: the dice" in said) == (has_draws, not has_draws)
    assert "Not checked: that its actions were legal" in said


@pytest.mark.parametrize("path", sorted(FOLDER.glob("records/*.json")), ids=lambda path: path.stem)
def test_a_record_of_the_first_rules_still_gives_every_event(path):
    events = json.loads(text_of(path))["events"]
    assert [event["type"] for event in replayed(path)[0]["events"]] == [event["type"] for event in events]
