"""Choosing, building and keeping mechs."""

from bot.store.player_saves import PlayerSaveStore
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content.catalogue import armoury
from tests.support.world import controls, labels, refusal, text


def shown(person):
    return [message for message in person.sees() if message.flags.ephemeral and message.components][-1]


async def name_a_mech(person, name):
    await person.slash("lancer hangar")
    return await person.fill(await person.press(shown(person), "Build a new mech"), name)


async def pick_systems(person, *names):
    chosen = [control for control in controls(shown(person)) if control["label"].startswith(names)]
    return await person.member.select(
        shown(person), [c["value"] for c in chosen], custom_id=chosen[0]["menu"]
    )


async def test_a_mech_is_built_step_by_step_and_flown_in_a_later_game_after_a_restart(world):
    one = world.one
    await name_a_mech(one, "**Rust** Bucket")
    for label in ("Agility 2", "Shotgun", "Tactical Knife", "Next", "Cyclone Pulse Rifle"):
        await one.press(shown(one), label)
    assert "cost 7 SP, and this mech has 6" in refusal(await pick_systems(one, "Type-I", "Jump", "Turret"))
    await pick_systems(one, "Type-I", "Jump")
    await one.press(shown(one), "Mobility")
    await one.press(shown(one), "Done")
    await world.restart()
    await one.slash("play lancer")
    assert r"\*\*Rust\*\* Bucket" in text(world.board())
    await one.press(world.board(), "Start")
    state = (await world.table()).match.state
    carried = [state.field.content.items[gear.item].name for gear in state.kits["A"]]
    # The Superheavy took the Shotgun's mount.
    assert carried[:4] == ["Tactical Knife", "Cyclone Pulse Rifle", "Jump Jets", "Type-I Flight System"]
    assert (state.field.units["A"].stats.speed, state.field.units["a"].stats.speed) == (5, 5)


async def test_a_mech_chosen_in_the_lobby_is_that_players_alone(world):
    await world.one.slash("play lancer")
    await world.two.press(world.board(), "Join")
    await world.two.press(world.board(), "My mech")
    await world.two.press(shown(world.two), "Vanguard")
    assert "One: 🔵 **Cleaver A**\n• Two: 🔵 **Vanguard B**" in text(world.board())
    await world.one.press(world.board(), "Start")
    assert [mech.name for mech in (await world.table()).match.state.field.mechs()] == ["Cleaver", "Vanguard"]


async def test_names_are_checked_and_a_full_hangar_names_its_limit(world):
    assert "from 1 to 20" in refusal(await name_a_mech(world.one, "x" * 21))
    assert "already have" in refusal(await name_a_mech(world.one, "Vanguard"))
    for number in range(MOST_MECHS):
        build = armoury().builds[0].model_copy(update={"name": f"Mech {number}"})
        await PlayerSaveStore(world.services.database).choose(
            world.one.id, "lancer", build.name, build.model_dump_json()
        )
    assert "holds 50" in refusal(await name_a_mech(world.one, "One more"))


async def test_scrapping_asks_first_and_removes_only_that_mech(world):
    one = world.one
    for name in ("First", "Second"):
        await name_a_mech(one, name)
    for label in ("Done", "Scrap", "Keep it"):
        await one.press(shown(one), label)
    assert "Second" in labels(shown(one))
    for label in ("Scrap", "Scrap it"):
        await one.press(shown(one), label)
    assert {"First", "Second"} & set(labels(shown(one))) == {"First"}


async def test_a_stored_mech_opens_after_the_armoury_changes_and_is_checked_when_chosen(world, monkeypatch):
    one, items = world.one, armoury().items
    await name_a_mech(one, "Old Faithful")
    gone, dear = armoury().builds[0].mounts[0][0], armoury().builds[0].systems[0]
    monkeypatch.delitem(items, gone)
    monkeypatch.setitem(items, dear, items[dear].model_copy(update={"sp": 99}))
    await one.slash("lancer hangar")
    assert items[dear].name in text(shown(one))
    await one.press(shown(one), "Old Faithful")
    assert "no longer fits was taken off" in text(shown(one))
    assert items[dear].name not in text(shown(one))
