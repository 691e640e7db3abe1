"""`/scenario`, through the real client."""

import json
import random

import pytest

from bot.commands.ultra_warrior import designer
from bot.screens.ultra_warrior.designer import edits, pages
from bot.screens.ultra_warrior.designer.design import Design, Saved
from bot.tables.table import Refusal, Status
from engine.core.dice import SeededDice, Stream
from engine.core.hexes import Hex
from engine.ultra_warrior.design.revising import BadChange
from engine.ultra_warrior.packs import scenario_file
from engine.ultra_warrior.scenarios import scenario
from tests.support.encounters import Editing
from tests.support.limits import check_screen
from tests.support.packs import CHASE, DECK, FIRE_TABLE, changed, read
from tests.support.world import answer, labels, refusal, said_privately, text


async def begin(person, **options):
    return Editing(person, await person.slash("scenario new", **options))


def kept(world):
    return [Saved.model_validate_json(row[0]).scenario for row in world.sql("SELECT content FROM belongings")]


async def test_a_scenario_is_designed_in_one_message_through_a_restart_then_shared_and_played(world):
    design = await begin(world.one)
    await design.press("Add a warrior on Ruby's side", "Velthron", "Start: north-west")
    await design.type("Energy", "60")
    await design.type("Name", "Mordred")
    first_picture = await design.message.attachments[0].read()
    await world.restart()
    await design.press("Done", "Terrain", "Brush: Water")
    await design.type("Paint", "0101 - 0302, 1414+1")
    assert "Hexes: 12 Water." in text(design.message)
    assert await design.message.attachments[0].read() != first_picture
    assert "Mordred starts in 0101" in design.message.attachments[0].description
    await design.press("Done", "How to win", "Destroy the suit", "Done", "Handicap", "Azure's side at 50%")
    await design.press("Done", "Rename, share")
    await design.type("Rename", "@everyone *Ambush*")
    assert len(world.one.sees()) == 1
    [made] = kept(world)
    assert (made.title, made.suit_loss_defeats, made.force("Azure").energy) == (
        "@everyone *Ambush*",
        True,
        75,
    )
    assert (made.forces[2].species, made.forces[2].energy) == ("velthron", 60)
    assert (made.ground.at(Hex(1, 1)), made.ground.at(Hex(2, 2))) == ("clear", "water")

    [file] = answer(await design.press("Share file")).attachments
    upload = (file.filename, await file.read())
    assert read(*upload) == made
    theirs = Editing(world.two, await world.two.slash("scenario import", file=upload))
    await theirs.press("Play")
    assert "Handicap:** 50% energy and suit for Azure" in text(world.board())
    assert "Unranked" in text(world.board())
    await world.one.press(world.board(), "Join")
    await world.two.press(world.board(), "Start")
    table = await world.table()
    assert (table.status, table.match.state.field.scenario) == (Status.PLAYING, made)
    assert not any(player.brings for player in table.players)


async def test_a_built_in_scenario_is_changed_undone_and_played_against_the_computer(world):
    design = await begin(world.one, start=4)
    await design.press("Terrain", "Open ground", "Undo")
    assert "Undo" not in labels(design.message)
    await design.press("Done", "Play the computer")
    table = await world.table()
    assert table.match.state.field.scenario == scenario(4)
    assert {player.computer for player in table.players} == {None, "normal"}
    assert "Unranked" in text(world.board())


@pytest.mark.parametrize(
    ("page", "mistakes"),
    [
        (
            "Azure",
            {
                ("Energy", "lots"): "from 0 to 999",
                ("Suit", "0"): "from 1 to 200",
                ("Hex", "2929"): "off the map",
                ("Hex", "1401"): "Another warrior starts in 1401",
                ("Name", "ruby"): "has this name",
                ("Name", "x" * 17): "at most 16",
            },
        ),
        ("Terrain", {("Paint", "lake"): "I cannot read", ("Paint", "0101-3030"): "off the map"}),
        ("Rename, share", {("Rename", "x" * 61): "at most 60", ("Rename", "\u200b"): "empty"}),
    ],
)
async def test_a_bad_answer_is_refused_with_its_cause_and_changes_nothing(world, page, mistakes):
    design = await begin(world.one)
    await design.press(page)
    before = kept(world)
    for (control, typed), cause in mistakes.items():
        assert cause in refusal(await design.type(control, typed))
    assert kept(world) == before


async def test_scenarios_are_their_owners_in_every_server_up_to_a_limit_until_deleted(world, monkeypatch):
    monkeypatch.setattr(designer, "MOST_DESIGNS", 2)
    first = await begin(world.one)
    second = await begin(world.one)
    assert "at most 25 scenarios" in refusal(await world.one.slash("scenario new"))
    assert labels((await world.one.slash_in_dm("scenario list")).response.message)[:2] == [
        "My scenario 2",
        "My scenario",
    ]
    assert "You have none yet" in said_privately(await world.two.slash("scenario list"))
    await second.press("All my scenarios")
    await world.one.press(second.message, "My scenario 2")
    await second.press("Rename, share", "Delete", "Keep it", "Delete", "Delete")
    assert [each.title for each in kept(world)] == ["My scenario"]
    other_view = Editing(world.one, await world.one.slash("scenario list"))
    await other_view.press("My scenario", "Rename, share", "Delete", "Delete", "From scratch")
    assert "has been deleted" in refusal(await first.press("Add a warrior"))


async def test_a_double_click_on_remove_takes_one_warrior(world):
    design = await begin(world.one, start=5)
    await design.press("Lance")
    shown = design.message
    await design.press("Remove")
    await world.one.press_as_it_was(shown, "Remove")
    assert [force.name for force in kept(world)[0].forces] == ["Riunité", "Xorco", "Gran"]


async def test_an_import_must_be_a_sound_scenario(world):
    for content, cause in [
        (DECK, "holds no Ultra-Warrior scenario"),
        (FIRE_TABLE, "holds no Ultra-Warrior scenario"),
        (changed(CHASE, "energy = 100", "energy = 1000"), "less than or equal to 999"),
    ]:
        assert cause in refusal(await world.one.slash("scenario import", file=("a.toml", content.encode())))
    assert kept(world) == []


async def test_privacy_exports_and_deletes_a_members_scenarios(world):
    await begin(world.one, start=4)
    assert "scenarios" in said_privately(await world.one.slash("privacy"))
    [file] = answer(await world.one.confirm("Export", "privacy")).attachments
    assert "Island of Ice" in json.dumps(json.loads(await file.read()))
    shown = Editing(world.one, await world.one.slash("privacy"))
    result = await shown.press("Delete my data")
    await world.one.press(
        answer(result).message if result.followups else world.one.sees()[-1], "Delete everything"
    )
    assert kept(world) == []


@pytest.mark.parametrize("start", range(9))
def test_any_run_of_presses_leaves_a_scenario_that_can_be_shared_on_pages_that_fit(start):
    rng, luck = random.Random(start), Stream(SeededDice("walk"), "s")
    design, page = Design("f" * 16, Saved(scenario=designer._starting_point(start))), ""
    for _ in range(120):
        screen = pages.page(design, page)
        check_screen(screen)
        assert len(screen.rows) <= 4
        controls = [control for row in screen.rows for control in getattr(row, "options", row)]
        _, _, _, verb, goes_to, *parts = rng.choice(controls).ref.argument.split("/")
        try:
            if verb == "pick":
                design = design.then(edits.picked(design.scenario, parts, luck))
            elif verb == "ask":
                typed = rng.choice(["0", "7", "30", "1414", "0101", "1414+9", "Kay", "W" * 16])
                design = design.then(edits.typed(design.scenario, parts, typed))
            page = goes_to
        except (BadChange, Refusal):
            continue
    assert read(*scenario_file(design.scenario)) == design.scenario
