"""What members had prepared or arranged under schema 0018 opens, and goes on by its old buttons."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.support import campaign_world, night
from tests.support.encounters import SECRETS
from tests.support.gm_presses import press_blue
from tests.support.world import answer, said_privately, text

FIXTURES = Path(__file__).parents[2] / "fixtures"
OLD = json.loads((FIXTURES / "controls-0018-prepared.json").read_text(encoding="utf-8"))


@pytest.fixture
async def server(world):
    known = {"One": world.one, "Two": world.two, "Onlooker": world.onlooker}
    people = {name: known.get(name) or world.person(name) for name in OLD["people"]}
    rooms = {
        name: world.channel if name == "campaign" else world.guild.create_text_channel(name)
        for name in OLD["channels"]
    }
    stand_ins = {OLD["server"]: world.guild}
    stand_ins |= {OLD["people"][name]: person for name, person in people.items()}
    stand_ins |= {OLD["channels"][name]: room for name, room in rooms.items()}
    await world.env.advance_time(60)  # To after the moment of the dump.
    await world.stop_and_load(FIXTURES / "database-0018-prepared.sql", stand_ins)
    world.sql("DELETE FROM dm_channels")  # They are not in this simulation.
    await world.restart()

    async def press_old(person, room, label):
        """The message that had those controls is not in this simulation, so another carries them."""
        await person.slash("roll", rooms[room], dice="d6")
        carrier = world.public(rooms[room])[-1]
        world.env.backend.get_message(carrier.channel.id, carrier.id).components = OLD["controls"][room]
        return await person.press(world.public(rooms[room])[-1], label)

    return SimpleNamespace(people=people, rooms=rooms, press_old=press_old)


async def test_an_npc_can_be_changed(world, server):
    card = await world.one.press(answer(await world.one.slash("npc list")).message, "Sergeant Vey")
    assert "Tier 2" in said_privately(card)
    changed = said_privately(await world.one.press(answer(card).message, "Tier 3"))
    assert changed.startswith("Sergeant Vey")
    assert "Tier 3" in changed


async def test_an_encounter_is_whole_and_its_editor_can_play_it(world, server):
    editor, room = world.onlooker, world.guild.create_text_channel("free")
    file = campaign_world.downloaded(world, await editor.slash("encounter export", name="Toll Bridge"))
    assert all(secret in file for secret in SECRETS)
    await editor.slash("encounter play", room, name="Toll Bridge", game_master="bot")
    await editor.press(world.board(room), "Start")
    assert "Warden" in {unit.name for unit in (await world.table(room)).match.state.field.present()}


async def test_a_campaigns_fight_goes_on_and_is_counted_and_the_next_one_starts(world, server):
    before = await world.table()
    await server.press_old(world.two, "campaign", "Show the fight")
    await press_blue(world.two, world.board())
    assert (await world.table()).match.moves > before.match.moves
    await campaign_world.win(world, world.two)
    await world.two.press(world.board(), "Back to the campaign")
    assert [(each.title, each.won) for each in campaign_world.stored(world).flown] == [("Patrol", True)]
    for label in ("Next mission", "Start the fight"):
        await world.one.press(campaign_world.card(world), label)
    assert "Toll Bridge" in text(world.board())


async def test_a_challenge_can_be_accepted(world, server):
    assert "Your duel is in" in said_privately(await server.press_old(world.two, "challenge", "Accept"))
    [thread] = server.rooms["challenge"].threads
    assert set((await world.table(thread)).people) == {world.one.id, world.two.id}


async def test_a_knockout_goes_on_to_its_trophy(world, server):
    people = {seed: server.people[f"Seed{seed}"] for seed in range(1, 5)}
    assert "playing Seed3" in said_privately(await server.press_old(people[2], "knockout", "My game"))
    await night.beat(world, people, 2, 3)
    await night.beat(world, people, 4, 2)
    assert await night.trophies(world) == [4]


async def test_a_contest_deals_the_same_run_and_counts_the_one_that_was_finished(world, server):
    await server.press_old(world.two, "contest", "Play")
    runs = [
        await world.services.tables.get(id_)
        for (id_,) in world.sql("SELECT id FROM tables WHERE game = 'vorpal'")
    ]
    assert runs[0].match.chance == runs[1].match.chance
    await world.two.confirm("Resign", "resign", table=str(runs[1].id))
    assert f"<@{world.one.id}> wins" in world.public(server.rooms["contest"])[-1].content
