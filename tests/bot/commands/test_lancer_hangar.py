"""Choosing, building and keeping mechs."""

from bot.store.player_saves import PlayerSaveStore
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.frames import LONGEST_NAME
from tests.support.world import controls, labels, refusal, said_privately, text


def shown(person):
    return [message for message in person.sees() if message.flags.ephemeral and message.components][-1]


def pictured(message):
    return message.attachments[0].description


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
    assert "Took off Shotgun and Heavy Machine Gun. The Main mount is now empty." in text(shown(one))
    swap = ("Take off", "Fit Type-I", "Fit Jump")
    assert "cost 7 SP, and this mech has 6" in refusal(await pick_systems(one, *swap, "Fit Turret"))
    await pick_systems(one, *swap)
    await one.press(shown(one), "Next")
    await one.press(shown(one), "Mobility")
    await one.press(shown(one), "Done")
    await world.restart()
    await one.slash("play lancer")
    assert r"\*\*Rust\*\* Bucket" in text(world.board())
    await one.press(world.board(), "Start")
    state = (await world.table()).match.state
    carried = [state.field.content.items[gear.item].name for gear in state.kits["A"]]
    # The Superheavy took the Shotgun's mount.
    assert carried[:5] == [
        "Tactical Knife",
        "Pistol",
        "Cyclone Pulse Rifle",
        "Jump Jets",
        "Type-I Flight System",
    ]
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
    assert f"from 1 to {LONGEST_NAME}" in refusal(await name_a_mech(world.one, "x" * (LONGEST_NAME + 1)))
    assert "already have" in refusal(await name_a_mech(world.one, "Vanguard"))
    await world.one.slash("lancer hangar")
    form = await world.one.press(shown(world.one), "Build a new mech")
    for number in range(MOST_MECHS):
        build = armoury().builds[0].model_copy(update={"name": f"Mech {number}"})
        await PlayerSaveStore(world.services.database).choose(
            world.one.id, "lancer", build.name, build.model_dump_json()
        )
    assert "holds 50" in refusal(await world.one.fill(form, "One more"))
    await world.one.slash("lancer hangar")
    assert "holds 50" in text(shown(world.one))
    assert not any(label.startswith("Build") for label in labels(shown(world.one)))


async def test_scrapping_asks_first_and_removes_only_that_mech(world):
    one = world.one
    for name in ("First", "Second"):
        await name_a_mech(one, name)
    for label in ("Done", "Scrap", "Keep it"):
        await one.press(shown(one), label)
    assert "Second" in labels(shown(one))
    await one.press(shown(one), "Scrap")
    assert "You would then fly **First**" in text(shown(one))
    await one.press(shown(one), "Scrap it")
    assert {"First", "Second"} & set(labels(shown(one))) == {"First"}


async def test_a_stored_mech_opens_after_the_armoury_changes_and_is_checked_when_chosen(world, monkeypatch):
    one, items = world.one, armoury().items
    await name_a_mech(one, "Old Faithful")
    gone, dear = armoury().builds[0].mounts[0][0], armoury().builds[0].systems[0]
    monkeypatch.delitem(items, gone)
    monkeypatch.setitem(items, dear, items[dear].model_copy(update={"sp": 99}))
    await one.slash("lancer hangar")
    assert items[dear].name in pictured(shown(one))
    await one.press(shown(one), "Old Faithful")
    assert f"no longer fits was taken off: {items[dear].name}." in text(shown(one))
    assert items[dear].name not in pictured(shown(one))


async def test_a_member_who_chose_text_boards_gets_the_hangar_and_builder_in_words(world):
    await world.one.slash("text-boards")
    await world.one.slash("lancer hangar")
    hangar = shown(world.one)
    await name_a_mech(world.one, "Plain")
    for message in (hangar, shown(world.one)):
        assert not message.attachments
        assert all(said in text(message) for said in ("HP 16", "Assault Rifle", "Custom Paint Job"))


async def test_taking_off_one_system_leaves_the_others_and_the_last_can_go_too(world):
    one = world.one
    await name_a_mech(one, "Bare")
    for _ in range(4):
        await one.press(shown(one), "Next")
    await one.press(shown(one), "Take off Personalizations")
    await one.press(shown(one), "Fit Manipulators")
    assert text(shown(one)).startswith("Fitted Manipulators.\n")
    assert sum(label.startswith("Take off") for label in labels(shown(one))) == 4
    await pick_systems(one, "Take off")
    assert "6 of 6 SP free" in text(shown(one))


async def test_taking_off_the_last_weapon_asks_first(world):
    one = world.one
    await name_a_mech(one, "Dove")
    for label in ("Next", "Empty", "Empty", "Empty", "Empty"):
        await one.press(shown(one), label)
    assert "Leave it unarmed?" in text(shown(one))
    await one.press(shown(one), "Keep it")
    assert "Heavy Machine Gun" in pictured(shown(one))
    for label in ("Empty", "Take it off"):
        await one.press(shown(one), label)
    assert "Heavy Machine Gun" not in pictured(shown(one))


async def test_a_sheet_leads_to_its_details_and_to_a_players_other_mechs(world):
    one = world.one
    await one.slash("play lancer", mechs=2)
    await one.press(world.board(), "Start")
    await one.slash("sheet")
    sheet = shown(one)
    other = next(label for label in labels(sheet) if label[-2:] in (" A", " B"))
    await one.press(sheet, other)
    assert f"The sheet of {other}" in pictured(shown(one))
    said = said_privately(await one.press(shown(one), "Details"))
    assert (other in said, "Tech Attack" in said, "Hardsuit" in said) == (True, True, True)
