"""The game master's panel, through the real client."""

import re

import pytest

from bot.screens.lancer.labels import height
from bot.screens.lancer.panel import proposal
from bot.tables.clocks import DAY
from engine.lancer.vocabulary import Side, Status
from tests.support import npc_exports
from tests.support.compcon import FEATURES, encoded
from tests.support.gm_presses import enemy_turns, play_on, start_with_a_master
from tests.support.world import answer, labels, refusal, said_privately, text


@pytest.fixture
async def gm(world):
    """It is the enemy's first turn."""
    await start_with_a_master(world, "panel", mission="recon")
    await world.one.slash("lancer reactions", setting="brace/never")
    await world.one.slash("lancer reactions", setting="overwatch/never")
    await world.one.press(world.board(), "End turn")
    return world.two


async def field(world):
    return (await world.table()).match.state.field


def name_of(unit):
    return f"{unit.name} {unit.id}"


async def test_one_press_plays_each_enemy_turn_across_a_restart_and_no_secret_leaks(world, gm):
    table = await world.table()
    state, proposal = table.match.state, table.orders_of(1).proposal
    panel, units = gm.dms[-1], state.field.units
    assert f"Proposed for {name_of(units[proposal.unit])}" in text(panel)
    assert all(f"{unit.hp}/{unit.stats.hp}" in text(panel) for unit in state.field.present())
    await world.restart()
    assert "game master" in refusal(await world.one.slash("lancer gm say", text="Mine"))
    presses = await play_on(world, lambda table: table.match.state.field.round == 2)
    assert presses == len(state.field.characters(Side.ENEMY))
    state = (await world.table()).match.state
    hidden = {
        state.field.content.items[gear.item].name
        for kit in state.kits.values()
        for gear in kit
        if not gear.known
    }
    hidden -= {
        state.field.content.items[gear.item].name for kit in state.kits.values() for gear in kit if gear.known
    }
    await world.one.slash("catch-up")
    await world.one.slash("sheet")
    seen = "\n".join(
        text(message) + str(message.components) for message in (*world.one.sees(), *world.one.dms)
    )
    assert hidden
    assert [secret for secret in (*hidden, "Proposed", "true zone is") if secret in seen] == []
    assert len(gm.dms) == 1


async def test_a_press_plays_nothing_once_an_edit_has_changed_the_fight(world, gm):
    old = gm.dms[-1]
    await gm.slash("lancer gm place", unit="A", at="0901")
    turns = enemy_turns(world)
    assert "nothing was played" in refusal(await gm.press_as_it_was(old, "Play it"))
    assert enemy_turns(world) == turns


async def test_a_changed_turn_keeps_its_own_controls_and_undo_says_what_it_takes_back(world, gm):
    last = (await field(world)).characters(Side.ENEMY)[-1]
    await gm.press(gm.dms[-1], "Change")
    await gm.press(gm.dms[-1], name_of(last))
    assert f"Proposed for {name_of(last)}" in text(gm.dms[-1])
    spot = (await world.table()).orders_of(1).proposal.steps[0].action.hex
    await gm.slash("lancer move", to=str(spot))
    assert f"Undo takes back this: it moves to {spot}." in text(gm.dms[-1])
    await gm.press(gm.dms[-1], "Play the proposal")
    assert (await field(world)).units[last.id].turns_left == last.turns_left - 1


async def test_the_bot_runs_what_it_is_handed_until_that_is_taken_back(world, gm):
    first = (await field(world)).units[(await world.table()).orders_of(1).proposal.unit]
    await gm.press(gm.dms[-1], name_of(first))
    await gm.press(gm.dms[-1], "Hand it to the bot")
    assert (await field(world)).units[first.id].turns == 1
    await gm.press(gm.dms[-1], "Take every unit back")
    await gm.press(gm.dms[-1], "Hand this round")
    await world.one.press(world.board(), "End turn")
    assert ((await field(world)).round, (await field(world)).awaited) == (2, 1)
    await gm.press(gm.dms[-1], "Hand the whole side")
    await world.restart()
    assert ((await field(world)).round, (await field(world)).awaited) == (3, 0)
    await gm.press(gm.dms[-1], "Take the enemy back")
    await world.one.press(world.board(), "End turn")
    assert labels(gm.dms[-1])[0] == "Play it"


async def test_a_common_tool_takes_two_presses_and_its_undo_names_it(world, gm):
    panel = gm.dms[-1].id
    await gm.press(gm.dms[-1], "Vanguard A")
    page = gm.dms[-1]
    await gm.press(page, "Give Prone")
    assert "*Prone*" in text(gm.dms[-1])
    assert "moved on" in refusal(await gm.press_as_it_was(page, "Deal 3 kinetic"))
    await gm.slash("lancer gm say", text="@everyone The **mast** falls.")
    assert r"The \*\*mast\*\* falls." in text(world.board())
    assert "@everyone" not in text(world.board())
    await gm.press(gm.dms[-1], "Undo the last edit")
    assert "gives Prone to Vanguard A" in text(gm.dms[-1])
    await gm.press(gm.dms[-1], "Take it back")
    assert not (await field(world)).units["A"].marked(Status.PRONE)
    assert gm.dms[-1].id == panel


async def test_the_panels_forms_add_an_enemy_and_narrate(world, gm):
    before = len((await field(world)).characters(Side.ENEMY))
    await gm.press(gm.dms[-1], "Add an enemy")
    await gm.press(gm.dms[-1], "Trooper")
    await gm.fill(await gm.press(gm.dms[-1], "Grunt"), "", in_dm=True)
    assert len((await field(world)).characters(Side.ENEMY)) == before + 1
    await gm.fill(await gm.press(gm.dms[-1], "Narrate"), "Sirens.", in_dm=True)
    await gm.press(gm.dms[-1], "Hand this round")
    assert "Sirens." in text(world.board())
    assert "Sirens." in said_privately(await world.one.press(world.board(), "Log"))


async def test_an_absent_game_master_is_told_that_the_bot_runs_the_enemy_and_keeps_the_seat(world, gm):
    await world.env.advance_time(DAY + 1)
    assert "played the turn that I had proposed" in text(gm.dms[-1])
    await world.parts.change(1, lambda table: table.with_timing(misses={1: 2}))
    await world.restart()
    await world.env.advance_time(1.2 * DAY)
    assert any("You are still the game master" in text(message) for message in gm.dms)
    assert "Two is away, so I run the enemy" in text(world.board())
    assert ((await field(world)).master, (await field(world)).awaited) == (1, 0)
    await gm.press((await gm.slash("sheet")).response.message, "Take the enemy back")
    assert "is away" not in text(world.board())


async def test_an_attack_menu_calls_an_applied_effect_what_the_log_does(world):
    await start_with_a_master(world, "panel")
    await world.two.slash(
        "lancer gm place", unit="1", at=str((await field(world)).units["A"].at.neighbours()[0])
    )
    await world.two.slash("lancer apply accuracy", target="A", amount=1)
    menus = str(world.board().components)
    menus += str(
        [
            option.description
            for row in world.board().components
            for menu in row.children
            for option in getattr(menu, "options", ())
        ]
    )
    assert ("By hand +1" in menus, "Next roll" in menus) == (True, False)


async def test_a_roster_npc_joins_a_fight_that_has_begun_and_keeps_its_gear_secret(world, gm):
    await gm.slash("npc import", file=("npc.json", encoded(npc_exports.new_npc())))
    await gm.press(gm.dms[-1], "Add an enemy")
    roster = answer(await gm.press(gm.dms[-1], "My NPCs")).message
    await gm.fill(await gm.press(roster, "Sparks"), "", in_dm=True)
    await world.restart()
    match = (await world.table()).match
    sparks = match.state.field.characters(Side.ENEMY)[-1]
    gear = [match.state.field.content.items[each.item].name for each in match.state.kits[sparks.id]]
    assert (sparks.name, sparks.stats.grit) == ("Sparks", 2)
    assert name_of(sparks) in text(gm.dms[-1])
    assert f"adds {name_of(sparks)}" in text(world.board())
    await world.one.press(world.board(), "Log")
    await world.one.press(world.board(), "Intel")
    seen = "".join(map(text, world.one.sees())) + str(match.recent)
    assert gear
    assert [name for name in gear if name in seen] == []
    await gm.press(gm.dms[-1], "Add an enemy")
    await gm.fill(await gm.press(gm.dms[-1], "Sparks"), "", in_dm=True)
    assert [unit.name for unit in (await field(world)).present()].count("Sparks") == 2


async def test_a_units_page_gives_up_its_map_to_long_features(world, gm):
    wordy = [{"id": "npcf_saga", "data": FEATURES[1] | {"id": "npcf_saga", "effect": "It sings. " * 60}}]
    await gm.slash("npc import", file=("npc.json", encoded(npc_exports.new_npc(features=wordy))))
    await gm.press(gm.dms[-1], "Add an enemy")
    assert gm.dms[-1].attachments
    roster = answer(await gm.press(gm.dms[-1], "My NPCs")).message
    await gm.fill(await gm.press(roster, "Sparks"), "", in_dm=True)
    await gm.press(gm.dms[-1], "Sparks")
    assert "It sings." in text(gm.dms[-1])
    assert not gm.dms[-1].attachments


async def test_the_choice_of_an_enemy_can_be_undone_from_its_proposal(world, gm):
    await gm.press(gm.dms[-1], "Change")
    await gm.press(gm.dms[-1], name_of((await field(world)).characters(Side.ENEMY)[-1]))
    assert "Play it" in labels(gm.dms[-1])
    await gm.press(gm.dms[-1], "Undo the last step")
    assert (await field(world)).turn is None


async def test_the_table_is_told_who_runs_the_enemy_once_the_game_master_steps_down(world, gm):
    await gm.slash("lancer gm step-down")
    assert "The game master steps down, and I run the enemy." in said_privately(
        await world.one.press(world.board(), "Log")
    )


async def test_a_crowded_panel_fits_a_phone_with_every_units_hp_and_the_proposals_units_in_full(world):
    await start_with_a_master(world, "tall", mission="control", mechs=5, tier=2)
    panels = []

    def note_the_panel(table):
        if table.house_seat in table.match.waiting_on and (offered := table.orders_of(1).proposal):
            panel, field = world.two.dms[-1].embeds[0].description, table.match.state.field
            assert height(panel.splitlines()) <= 20
            for unit in (*field.characters(Side.ENEMY), *field.characters(Side.PARTY)):
                assert re.search(rf"\b{unit.id}\**:\s{unit.hp}/{unit.stats.hp}", panel)
            for unit in map(field.units.get, proposal.concerned(offered)):
                assert re.search(rf"{name_of(unit)}\**: {unit.hp}/{unit.stats.hp} ◆", panel)
            panels.append(panel)
        return len(panels) == 6

    await play_on(world, note_the_panel)
    assert len(panels) == 6
    assert any(re.search(r"🔵 \**[A-E]\**:", panel) for panel in panels)


async def test_the_plan_for_recharged_gear_is_not_numbered_on_from_the_first(world, gm):
    table = await world.table()
    view, offered = table.game.view(table.match.state, 1), table.orders_of(1).proposal
    both = offered.model_copy(update={"if_recharged": offered.steps[:1], "recharging": (0,)})
    *first, gap, other = proposal.lines(view, both)
    assert (first, gap) == (proposal.lines(view, offered), "")
    assert other.endswith(f"recharges**, then instead: {first[0].removeprefix('1. ')}")


async def test_a_line_never_breaks_between_burn_and_its_number(world, gm):
    await gm.slash("lancer gm set", unit="A", track="burn", value=3)
    assert "Burn\N{NO-BREAK SPACE}3" in text(gm.dms[-1])
