"""`/encounter`, through the real client."""

import json
import logging
import random

import pytest
from pydantic import ValidationError

from bot.commands.lancer.encounter.library import refusal_of
from bot.screens.lancer.encounter import edits, forms, pages
from bot.screens.lancer.encounter.draft import Draft, Place, unpacked
from bot.screens.lancer.encounter.picture import encounter_picture
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Select
from bot.store.documents import Document
from bot.tables.table import Refusal, Status
from engine.core.playback import replay
from engine.core.records import read_record
from engine.lancer import estimate
from engine.lancer.content.encounters import Encounter
from engine.lancer.content.missions import Sitrep
from engine.lancer.content.npcs import Npc
from engine.lancer.game import LANCER
from engine.lancer.preparing.editing import first_draft
from tests.support import npc_exports
from tests.support.encounters import FILE, SECRETS, Editing, editing, imported
from tests.support.limits import check_screen
from tests.support.world import answer, controls, labels, refusal, said_privately, text


def stored(world):
    rows = world.sql("SELECT content FROM documents WHERE kind = 'encounter' ORDER BY name")
    return [Encounter.model_validate_json(row[0]) for row in rows]


async def in_words(*people):
    """Pictures are drawn by another process, which is slow to start."""
    for person in people:
        await person.slash("text-boards", on=True)


def all_shown_to(person):
    messages = [*person.sees(), *person.dms]
    return "\n".join(
        f"{text(m)} {controls(m)} {[file.description for file in m.attachments]}" for m in messages
    )


async def test_a_first_encounter_is_running_after_one_command_and_two_presses(world):
    edit = await editing(world.one)
    first_picture = await edit.message.attachments[0].read()
    await edit.press("Let the bot run it")
    await world.one.press(world.board(), "Start")
    table = await world.table()
    assert table.status is Status.PLAYING
    assert table.match.state.field.fight.title == "New encounter"
    assert "Unranked" in text(world.board())
    await edit.press("Enemies and allies", "Colossus")
    assert await edit.message.attachments[0].read() != first_picture


async def test_a_fight_with_a_wave_and_a_custom_victory_is_prepared_and_run_through_restarts(world):
    master, player = world.one, world.two
    await in_words(master)
    edit = await editing(master, title="Toll *Bridge*", map="range")
    await edit.press("Enemies and allies", "Dealt enemies", "Remove", "Rampart", "Back")
    await edit.press("Waves", "Add a wave", "Wraith", "When and where", "Arrives: North")
    await world.restart()
    await edit.type("Words", "Engines howl.")
    await edit.press(
        "Back", "Back", "Back", "Victory and defeat", "Win: survive", "For 2 rounds", "Done", "Back"
    )
    assert "Survive 2 rounds" in text(edit.message)
    assert "1 enemy from the North in round 2" in text(edit.message)
    await edit.press("Run it")
    await world.restart()
    await player.press(world.board(), "Join")
    await master.press(world.board(), "Start")
    assert (await world.table()).players[-1].user_id == master.id
    assert "Win:** survive 2 rounds" in text(world.board())
    assert "Toll \\*Bridge\\*" in text(world.board())
    await player.slash("lancer end")
    await world.restart()
    await master.slash("lancer end")
    assert "Engines howl." in text(world.board())
    assert "Wraith 2" in text(world.board())
    for person, command, options in [
        (player, "end", {}),
        (master, "next", {"target": "1"}),
        *[(master, "end", {})] * 2,
    ]:
        await person.slash(f"lancer {command}", **options)
    assert "The party managed to survive 2 rounds." in text(world.board())
    [record] = answer(await player.press(world.board(), "Download the record")).message.attachments
    assert replay(LANCER, read_record((await record.read()).decode())).match.outcome.ending == "objective-met"
    assert "Round 1" in said_privately(await player.press(world.board(), "Step through"))


async def test_no_wave_reaches_a_player_before_the_end_and_the_notes_never_do(world, caplog):
    caplog.set_level(logging.DEBUG, "bot")
    master, player = world.one, world.two
    await in_words(master, player)
    await imported(master)
    await master.slash("encounter play", name="Toll Bridge", game_master="bot")
    await player.press(world.board(), "Join")
    await master.press(world.board(), "Leave")
    seen = [all_shown_to(player)]
    await player.press(world.board(), "Start")
    for label in ("Intel", "Log", "Whole map", "My mech"):
        await player.press(world.board(), label)
    await player.slash("look", at="1002")
    await player.slash("lancer gm claim")
    for command, option in (("lancer gm add", "enemy"), ("look", "at"), ("encounter edit", "name")):
        seen.append(str(await player.suggestions(command, option)))
    assert "Trooper" in seen[1]
    for command in ("preview", "export", "copy", "play"):
        assert "no encounters" in refusal(await player.slash(f"encounter {command}", name="Toll Bridge"))
    privacy = (await player.slash("privacy")).response.message
    seen.append((await answer(await player.press(privacy, "Export")).message.attachments[0].read()).decode())
    everything = "\n".join([*seen, all_shown_to(player), caplog.text])
    assert "Warden" in everything
    assert [secret for secret in SECRETS if secret in everything] == []
    await player.confirm("Resign", "resign")
    table = await world.table()
    assert table.status is Status.OVER
    steps = await player.press(world.board(), "Step through")
    exported = answer(await player.press((await player.slash("privacy")).response.message, "Export"))
    afterwards = (
        said_privately(steps) + text(world.board()) + (await exported.message.attachments[0].read()).decode()
    )
    assert "is not given out" in afterwards
    assert [secret for secret in SECRETS if secret in afterwards] == []
    assert {"Download the record", "Play again"}.isdisjoint(labels(world.board()))
    assert not any("her brother" in row[0] for row in world.sql("SELECT text FROM contents"))


async def test_a_rematch_is_refused_while_a_wave_is_unrevealed(world):
    await imported(world.one)
    await world.one.slash("encounter play", name="Toll Bridge", game_master="bot")
    await world.one.press(world.board(), "Start")
    await world.one.confirm("Resign", "resign")
    board = world.board()
    steps = next(control for control in controls(board) if control["label"] == "Step through")
    again = steps | {"custom_id": str(Ref(Verb.AGAIN, (await world.table()).id)), "label": "Rematch"}
    world.env.backend.get_message(board.channel.id, board.id).components = [
        {"type": 1, "components": [again]}
    ]
    assert "never revealed" in refusal(await world.one.press(world.board(), "Rematch"))
    assert len(world.sql("SELECT id FROM tables")) == 1


async def test_only_the_owner_and_named_editors_reach_it_and_only_the_owner_shares_or_deletes(world):
    owner, friend = world.one, world.two
    await in_words(owner, friend)
    await imported(owner)
    await owner.slash("encounter share", name="Toll Bridge", member=friend.member)
    theirs = await editing(friend, "list")
    await theirs.press("Toll Bridge", "Title, briefing", "Tier 2")
    assert stored(world)[0].tier == 2
    assert "her brother" in text(theirs.message)
    assert "Only its owner" in refusal(await friend.slash("encounter delete", name="Toll Bridge"))
    shared = await friend.slash("encounter share", name="Toll Bridge", member=world.onlooker.member)
    assert "Only its owner" in refusal(shared)
    await owner.slash("encounter share", name="Toll Bridge", member=friend.member, remove=True)
    assert "is not shared with you" in refusal(await theirs.press("Tier 3"))
    await (await editing(owner, "delete", name="toll")).press("Delete")
    assert stored(world) == []


async def test_an_edit_from_an_old_page_changes_nothing_and_hands_back_what_was_typed(world):
    await in_words(world.one)
    first = await imported(world.one)
    second = await editing(world.one, "edit", name="Toll Bridge")
    await first.press("Title, briefing")
    form = await first.press("Notes")
    await second.press("Title, briefing")
    await second.type("Notes", "The newer notes.")
    result = await world.one.fill(form, "A page of older notes.")
    assert stored(world)[0].notes == "The newer notes."
    assert "so I did nothing" in text(first.message)
    assert "A page of older notes." in text(result.followups[0])


async def test_terrain_is_painted_by_menu_or_by_typing_and_a_bad_change_is_refused_whole(world):
    await in_words(world.one)
    edit = await imported(world.one)
    await edit.press("Map", "Open ground", "Use this map", "Map", "Paint", "Paint ground 2 up")
    await edit.type("Type hexes", "0101, 0302 - 0403")
    await edit.press("Paint wall", "Column 17", "1713")
    assert "**Wall:** 1713" in text(edit.message)
    assert "2 up:** 0101, 0302, 0303, 0402, 0403" in text(edit.message)
    painted = stored(world)
    assert "Enemy 1\\: hex 1307 is a wall" in refusal(await edit.type("Type hexes", "1306-1308"))
    assert "0199 is off the map" in refusal(await edit.type("Type hexes", "0505 0199"))
    assert 'cannot read "five"' in refusal(await edit.type("Type hexes", "0505 five"))
    assert stored(world) == painted


async def test_an_export_is_imported_by_another_member_and_a_copy_gets_a_title_of_its_own(world):
    await in_words(world.one, world.two)
    await imported(world.one)
    [file] = (await world.one.slash("encounter export", name="Toll Bridge")).response.message.attachments
    await imported(world.two, (await file.read()).decode(), file.filename)
    await world.two.slash("encounter copy", name="Toll Bridge")
    original, theirs, copy = stored(world)
    assert theirs == original == copy.changed(title="Toll Bridge")
    assert copy.title == "Toll Bridge 2"
    faulty = await world.one.slash("encounter import", file=("a.toml", FILE.replace("= 8", "= 80").encode()))
    assert "a.toml, rounds" in refusal(faulty)


async def test_a_compcon_encounter_becomes_one_and_takes_from_the_roster_what_it_lacks(world):
    await in_words(world.one)
    old = json.dumps(npc_exports.old_encounter())
    assert "only by id" in text((await imported(world.one, old, "old.json")).message)
    await world.one.slash("npc import", file=("npc.json", json.dumps(npc_exports.old_npc()).encode()))
    await imported(world.one, old, "old.json")
    assert [each.has_enemies for each in stored(world)] == [False, True]
    lone = await world.one.slash(
        "encounter import", file=("a.json", json.dumps(npc_exports.old_npc()).encode())
    )
    assert "/npc import" in refusal(lone)


async def test_an_npc_of_the_roster_is_copied_in(world):
    await in_words(world.one)
    edit = await editing(world.one)
    npc = Npc(kind="jackal", name="Old Tooth", grade="veteran").model_dump_json()
    row = ("0123456789", world.guild.id, world.one.id, "npc", "Old Tooth", "Veteran Jackal", npc, 1)
    world.sql("INSERT INTO documents VALUES (?, ?, ?, ?, ?, ?, ?, ?)", *row)
    await edit.press("Enemies and allies", "Add an ally", "Old Tooth")
    assert "🔵 **Old Tooth** · Veteran Jackal" in text(edit.message)


async def test_an_estimate_is_of_the_lobby_or_of_the_named_members(world, monkeypatch):
    monkeypatch.setattr(estimate, "MOST_GAMES", 2)
    monkeypatch.setattr(estimate, "QUICK_SECONDS", 0)
    await in_words(world.one)
    await imported(world.one, FILE.replace("rounds = 8", "rounds = 3"))
    assert "no LANCER lobby" in refusal(await world.one.slash("encounter estimate", name="Toll"))
    await world.one.slash("encounter play", name="Toll")
    await world.two.press(world.board(), "Join")
    hangar = Editing(world.two, await world.two.press(world.board(), "My mech"))
    await hangar.press("Cleaver")
    quick = await world.one.slash("encounter estimate", name="Toll")
    assert "Too few fights to tell" in said_privately(quick)
    said = said_privately(await world.one.press(answer(quick).message, "Narrow it down"))
    assert "this channel's lobby" in said
    assert ": Cleaver." in said
    assert "of 2 fights" in said
    named = await world.one.slash("encounter estimate", name="Toll", player1=world.two.member, mechs=2)
    assert ": Cleaver and " in said_privately(named)


async def test_encounters_are_exported_and_erased_with_their_owners_data(world):
    await in_words(world.one)
    await imported(world.one)
    await world.one.slash("encounter share", name="Toll Bridge", member=world.two.member)
    privacy = (await world.one.slash("privacy")).response.message
    data = json.loads(await answer(await world.one.press(privacy, "Export")).message.attachments[0].read())
    assert "her brother" in data["documents"][0]["content"]
    await Editing(world.one, await world.one.slash("privacy")).press("Delete my data", "Delete everything")
    assert world.sql("SELECT * FROM documents") == world.sql("SELECT * FROM document_editors") == []


TYPED = ("", "Vault 0303 0505", "Open it 0606", "0507-0809", "14 10", "6", "1207", "*x* @everyone", "ש" * 40)
_ELSEWHERE = ("run", "play", "estimate", "export", "copy", "delete")


@pytest.mark.parametrize("seed", range(2))
def test_pressing_at_random_always_gives_a_page_that_discord_takes_or_a_refusal(seed):
    chance, document = random.Random(seed), Document("0123456789", 1, 1, "", "", "", version=1234)
    encounter, place, visited = first_draft("A", None, list(Sitrep)[seed], seed), Place(), set()
    for step in range(500):
        draft = Draft(document, encounter)
        try:
            page = pages.page_at(draft, place)
            check_screen(pages.screen_of(draft, place, page, None))
            if page.scene and step % 25 == 0:
                encounter_picture(page.scene)
            visited.add(place.page)
            row = chance.choice(page.rows)
            ref = chance.choice(row.options if isinstance(row, Select) else row).ref
            _, _, _, verb, path, *rest = (*ref.argument.split("/"), "", "")
            if verb == "go":
                place = Place(rest[0], unpacked(path))
            elif verb == "ask":
                typed = chance.choice(TYPED)[: forms.form_for(encounter, unpacked(path)).longest]
                encounter, place = edits.edited(encounter, "type", unpacked(path), [""], typed)
            elif verb and verb not in _ELSEWHERE:
                encounter, place = edits.edited(encounter, verb, unpacked(path), rest[:1], "")
        except ValidationError as error:
            refusal_of(error)
            place = Place()
        except Refusal:
            continue
    assert len(visited) >= 12


async def test_an_imported_encounter_offers_its_npcs_to_the_roster_once(world):
    await in_words(world.one)
    export = json.dumps(npc_exports.new_encounter({}, {}, {"actor": npc_exports.new_npc(name="Flux")}))
    edit = await imported(world.one, export, "yard.json")
    offer = controls(edit.message)[-1]
    assert offer["label"] == pages.KEEP_NPCS
    await world.restart()
    await world.one.use(edit.message, offer)
    assert "I put 2 NPCs on your roster" in text(edit.message)
    await edit.press(pages.KEEP_NPCS)
    assert "already has" in text(edit.message)
    assert world.sql("SELECT name FROM documents WHERE kind = 'npc' ORDER BY name") == [
        ("Flux",),
        ("Sparks",),
    ]
    assert "Sparks" in said_privately(await world.one.slash("npc edit", name="Sparks"))
    assert controls((await imported(world.one, export, "yard.json")).message)[-1]["label"] != pages.KEEP_NPCS


async def test_the_panel_shows_the_notes_and_waves_only_to_one_who_may_open_the_encounter(world):
    await in_words(world.one, world.two)
    edit = await imported(world.one, FILE, "a.toml")
    await edit.press("Run it")
    await world.two.press(world.board(), "Join")
    await world.one.press(world.board(), "Start")
    assert "Unranked" not in world.board().content
    panel = answer(await world.one.press(world.board(), "My mech, or the game master's panel")).message
    said = said_privately(await world.one.press(panel, "My notes and waves"))
    assert stored(world)[0].notes in said
    assert "Wave 1" in said
    world.sql("UPDATE documents SET user_id = ?", world.onlooker.id)
    assert "no encounter" in refusal(await world.one.press(panel, "My notes and waves"))
