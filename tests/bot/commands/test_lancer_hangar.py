"""Choosing, building and keeping mechs."""

from bot.screens.text import plain
from bot.store.player_saves import PlayerSaveStore
from engine.lancer.compcon.pilots import MOST_MECHS
from engine.lancer.content.builds import LONGEST_NAME
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.supplements import official
from tests.support.world import controls, labels, refusal, said_privately, text


def shown(person):
    return [message for message in person.sees() if message.flags.ephemeral and message.components][-1]


def pictured(message):
    return message.attachments[0].description


async def name_a_mech(person, name):
    await person.slash("lancer hangar")
    return await person.fill(await person.press(shown(person), "Build a new mech"), name)


async def tick(person, *names):
    chosen = [control for control in controls(shown(person)) if control["label"].startswith(names)]
    return await person.member.select(
        shown(person), [c["value"] for c in chosen], custom_id=chosen[0]["menu"]
    )


async def press(person, *names):
    for name in names:
        await person.press(shown(person), name)


async def flown(world):
    await world.one.slash("play lancer")
    await world.one.press(world.board(), "Start")
    state = (await world.table()).match.state
    return state.field, state.kits["A"]


async def test_a_mech_is_built_step_by_step_and_flown_in_a_later_game_after_a_restart(world):
    one = world.one
    await name_a_mech(one, "**Rust** Bucket")
    await press(one, "Next", "Next")
    assert "gives 2 skill points, and that takes 4" in refusal(await one.press(shown(one), "Agility 2"))
    await tick(one, "Agility 2", "Hull 0")
    await press(one, "Next", "Next", "Shotgun", "Next", "Tactical Knife", "Next", "Cyclone Pulse Rifle")
    assert "Took off Tactical Knife, Pistol and Heavy Machine Gun. The Flex mount is now empty." in text(
        shown(one)
    )
    await press(one, "Next")
    swap = ("Take off", "Fit Type-I", "Fit Jump")
    assert "7 SP, and this mech has 6" in refusal(await tick(one, *swap, "Fit Turret"))
    await tick(one, *swap)
    await press(one, "Next", "Mobility", "Overview", "Done")
    await world.restart()
    field, kit = await flown(world)
    carried = [field.content.items[gear.item].name for gear in kit]
    assert carried[:4] == ["Shotgun", "Cyclone Pulse Rifle", "Jump Jets", "Type-I Flight System"]
    assert (field.units["A"].name, field.units["A"].stats.speed, field.units["a"].stats.speed) == (
        "**Rust** Bucket",
        5,
        5,
    )


async def test_a_licensed_mech_is_built_with_talents_a_core_bonus_and_a_mod(world):
    one = world.one
    await name_a_mech(one, "Lance")
    await press(one, "Level 3", "Nelson I", "Nelson II", "Nelson III", "Next", "Nelson (IPS-N)")
    assert "Took off the Everest frame and Heavy Machine Gun." in text(shown(one))
    await press(one, "Next", "Hull 5", "Next", "Duelist I", "Duelist II", "Next", "Auto-Stabilizing")
    assert "Put Auto-Stabilizing Hardpoints on a mount" in text(shown(one))
    await press(one, "Next", "War Pike", "Fit Thermal Charge", "Put Auto-Stabilizing")
    field, kit = await flown(world)
    serving = {gear.item: kit[gear.serves[0]].item for gear in kit if gear.serves}
    assert serving == dict.fromkeys(("wm_thermal_charge", "cb_auto_stabilizing_hardpoints"), "mw_war_pike")
    assert {"t_duelist.1", "t_duelist.2", "mf_nelson_momentum"} <= {gear.item for gear in kit}
    assert field.units["A"].stats.hp == 8 + 2 + 10 + 2


async def test_a_pick_that_takes_much_off_names_it_all_and_asks_first(world):
    one = world.one
    await one.slash("lancer hangar")
    await press(one, "Bulwark")
    await name_a_mech(one, "Mine")
    await press(one, "Level 0")
    assert all(name in text(shown(one)) for name in ("Drake frame", "Assault Cannon", "Heavy Gunner III"))
    await press(one, "Keep it")
    assert "Level 3 Drake" in text(shown(one))
    await press(one, "Level 0", "Take them off")
    assert "Level 0 Everest" in text(shown(one))


async def test_a_menu_that_is_too_long_has_further_pages(world):
    one = world.one
    await one.slash("lancer hangar")
    await press(one, "Legion")
    await name_a_mech(one, "Mine")
    await press(one, "Overview", "Systems")
    first = labels(shown(one))
    await press(one, "More…")
    assert len({label for label in (*first, *labels(shown(one))) if label.startswith(("Fit", "Take"))}) > 25


async def test_details_tell_of_each_item_in_full(world):
    await world.one.slash("lancer hangar")
    await press(world.one, "Details", "Personalizations")
    assert official().systems["ms_personalizations"].text in text(shown(world.one))


async def test_a_players_mech_stays_theirs_when_a_ready_made_one_takes_its_name(world):
    build = armoury().builds[0].model_copy(update={"name": armoury().builds[-1].name, "role": ""})
    await PlayerSaveStore(world.services.database).choose(
        world.one.id, "lancer", build.name, build.model_dump_json()
    )
    await world.one.slash("lancer hangar")
    await press(world.one, "Refit")
    assert "Everest" in pictured(shown(world.one))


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
    for label in ("Overview", "Done", "Scrap", "Keep it"):
        await one.press(shown(one), label)
    assert "Second" in labels(shown(one))
    await one.press(shown(one), "Scrap")
    assert "You would then fly **First**" in text(shown(one))
    await one.press(shown(one), "Scrap it")
    assert {"First", "Second"} & set(labels(shown(one))) == {"First"}


async def test_a_stored_mech_opens_after_the_armoury_changes_and_is_checked_when_chosen(world, monkeypatch):
    one, systems = world.one, official().systems
    await name_a_mech(one, "Old Faithful")
    gone, dear = armoury().builds[0].mounts[0].weapons[0].id, armoury().builds[0].systems[-1]
    monkeypatch.delitem(official().weapons, gone)
    monkeypatch.setitem(systems, dear, systems[dear].model_copy(update={"sp": 99}))
    await one.slash("lancer hangar")
    assert (systems[dear].name in pictured(shown(one)), "1 item left behind" in text(shown(one))) == (
        True,
        True,
    )
    await one.press(shown(one), "Old Faithful")
    assert f"no longer fits was taken off: {systems[dear].name} and {plain(gone)}." in text(shown(one))
    assert systems[dear].name not in pictured(shown(one))


async def test_a_member_who_chose_text_boards_gets_the_hangar_and_builder_in_words(world):
    await world.one.slash("text-boards")
    await world.one.slash("lancer hangar")
    hangar = shown(world.one)
    await name_a_mech(world.one, "Plain")
    await press(world.one, "Overview")
    for message in (hangar, shown(world.one)):
        assert not message.attachments
        assert all(said in text(message) for said in ("HP 16", "Assault Rifle", "Custom Paint Job"))


async def test_taking_off_one_system_leaves_the_others_and_the_last_can_go_too(world):
    one = world.one
    await name_a_mech(one, "Bare")
    await press(one, "Overview", "Systems")
    await one.press(shown(one), "Take off Personalizations")
    await one.press(shown(one), "Fit Manipulators")
    assert shown(one).content == "Added Manipulators."
    assert sum(label.startswith("Take off") for label in labels(shown(one))) == 4
    await tick(one, "Take off")
    assert "**6** of 6 SP free" in text(shown(one))


async def test_taking_off_the_last_weapon_asks_first(world):
    one = world.one
    await name_a_mech(one, "Dove")
    await press(one, "Overview", "Mount 1", "Empty", "Next", "Empty", "Empty", "Next", "Empty")
    assert "Leave it unarmed?" in text(shown(one))
    await one.press(shown(one), "Keep it")
    assert "**Heavy Machine Gun**" in text(shown(one))
    for label in ("Empty", "Take it off", "Overview"):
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


async def test_a_lobby_says_that_a_mech_above_its_tier_makes_it_unranked(world):
    await world.one.slash("lancer hangar")
    await press(world.one, "Citadel")
    await world.one.slash("play lancer", mission="skirmish")
    assert "a mech's level is above its tier" in text(world.board())
