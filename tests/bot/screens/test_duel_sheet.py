"""A warrior's private control sheet."""

import re
from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.commands.ultra_warrior import suggestions
from bot.screens import sheets
from bot.tables import standing_orders, turns
from bot.tables.table import Player, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.orders.order import Order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.scenarios import Options
from engine.ultra_warrior.state import Track
from tests.support.arena import HIT, Arena, H, duel, fire
from tests.support.duel_scenes import GAME, SCREENS, arriving, buttons, ending_of, said, scene
from tests.support.limits import check_screen


@pytest.mark.parametrize(("darts", "amount", "asks"), [(0, 150, True), (0, 149, False), (1, 150, False)])
def test_a_shield_that_would_leave_him_unarmed_asks_first(darts, amount, asks):
    arena = Arena()
    arena["Lance"].darts = darts
    shield = act.SetShield(warrior="Lance", amount=amount)
    assert bool(SCREENS.controls.caution(scene(arena, 0), shield)) is asks


@pytest.mark.parametrize("gap", range(1, 27))
@pytest.mark.parametrize("energy", [150, 20])
def test_the_coach_names_the_blue_shield_and_the_threat_that_the_sheet_shows(gap, energy):
    own = scene(Arena(Lance="1001", Metlank=f"10{1 + gap:02}").write("Lance", energy=energy), 0)
    coach, sheet = SCREENS.teacher.coach(own), SCREENS.boards.sheet(own)
    [blue] = [button.label for button in buttons(sheet) if button.style is ButtonStyle.primary]
    assert f"press **{blue}**" in coach
    assert re.findall(r"about (\d+)", coach) == re.findall(r"about (\d+)", said(sheet))


def test_a_sheet_shows_the_values_now_keeps_its_history_apart_and_tells_its_owner_what_a_hit_did():
    arena = duel(Metlank=6).do(fire("frost", "Metlank"), HIT)
    sheet = said(SCREENS.boards.sheet(scene(arena, 1)))
    for line in (
        "⬛ Energy **144**/150",
        "⬛ EC Suit **26**/30",
        "🟥 Life **6**/6",
        "Shield **0**",
        "Darts **6**",
    ):
        assert line in sheet
    assert "~~" not in sheet
    history = said(SCREENS.boards.sheet(replace(scene(arena, 1), menu="history")))
    assert "Energy **144**, was ~~150~~" in history
    assert "Shield **0**, was ~~6~~ ~~0~~" in history
    in_words = said(SCREENS.boards.sheet(replace(scene(arena, 1), words_only=True)))
    assert ("Energy **144** of 150" in in_words, "⬛" in in_words) == (True, False)
    assert "shield absorbs 6 and his suit takes 4" in sheet
    assert "absorbs" not in said(SCREENS.boards.board(scene(arena))) + said(
        SCREENS.boards.sheet(scene(arena, 0))
    )


def test_there_is_nowhere_to_land_when_nobody_is_teleporting():
    assert suggestions.landings(scene(Arena(6).shields(), 0).view) == {}


@pytest.mark.parametrize(("scenario", "safe"), [(1, True), (3, False), (4, True), (6, False)])
def test_the_sheet_says_when_no_shield_is_needed(scenario, safe):
    assert ("Nobody can hit you" in said(SCREENS.boards.sheet(scene(Arena(scenario), 0)))) == safe


def test_a_destroyed_suit_heads_its_owners_sheet():
    arena = duel().write("Metlank", suit=2).do(fire("disk", "Metlank"), HIT)
    assert said(SCREENS.boards.sheet(scene(arena, 1))).startswith("⚠️ **Metlank's suit is destroyed.**")


def test_the_alien_picker_says_that_a_ceptel_is_useless():
    assert "**Ceptel**: 12 Life Levels: useless" in said(SCREENS.boards.sheet(scene(Arena(8), 0)))


def test_the_longest_game_still_fits_and_keeps_the_final_values():
    arena = Arena(5, seats=4)
    for sheet in arena.state.sheets.values():
        sheet.energy = sheet.shield = sheet.suit = Track(123, tuple(range(100, 400)))
    ending = ending_of(arena)
    check_screen(ending, draw=True)
    assert said(ending).count("**123**") == 8
    check_screen(SCREENS.boards.sheet(replace(scene(arena, 0), menu="history")))


def test_the_sheet_asks_for_golbar_and_initiative_never_names_the_dead():
    arena = arriving()
    sheet = SCREENS.boards.sheet(scene(arena, 1))
    assert "Choose where Golbar arrives" in said(sheet)
    arena.do(act.Arrive(hex=sheet.rows[0].options[0].label)).wait_out_the_turn()
    log = SCREENS.boards.narrate(scene(arena.shields(first=1)))
    assert log[-1] == "🎲 Initiative: Lance 1, Two 6. Two goes first."


@pytest.mark.parametrize("first", [None, "barrier"])
def test_the_fullest_sheet_fits_discords_limits(first):
    """Two warriors with two enemies, on the longest order, in a DM."""
    options = Options(scenario=5)
    match, _ = Match.start(GAME, options, 2, "a")
    players = (Player(name="One", user_id=1), Player.of_level("easy"))
    table = Table(GAME, options, Channel(1, 1), players, Status.PLAYING, id=999_999_999, match=match)
    orders, order = (
        StandingOrders(),
        Order(task="close", weapon="electron", range=15, target="Xorco", first=first),
    )
    for name in match.view(0).sheets:
        orders = orders.give(match.view(0), name, order)
    table = standing_orders.give(table, 0, orders)
    while table.match.state.field.turn < 4:
        check_screen(sheets.in_dm(table, SCREENS, 0, now=0))
        if (after := standing_orders.follow(table)).new_moves != table.new_moves:
            table = after
            continue
        check_screen(sheets.in_dm(after, SCREENS, 0, now=0))
        seat = min(after.match.waiting_on)
        table = turns.act(after, seat, after.match.think(seat, "easy"))


def test_water_that_he_can_boil_dry_is_not_called_certain_death():
    pool = duel().lay("water", "1010", *map(str, H("1010").neighbours())).write("Lance", energy=4)
    assert "Boil your hex dry, or drown" in said(SCREENS.boards.sheet(scene(pool, 0)))
    assert "where he drowns" in SCREENS.controls.caution(scene(pool, 0), act.Wait()).question
    assert pool.do(fire("heat", "1010"))["Lance"].active


def test_a_sheet_with_no_suit_offers_no_darts_that_cost_energy():
    arena = duel().write("Metlank", suit=2).do(fire("disk", "Metlank"), HIT)
    chart = arena.field.chart.model_dump()
    chart["dart"]["energy"] = 1
    table = FireTable.model_validate(chart)
    arena.field.scenario = arena.field.scenario.model_copy(update={"fire_table": table})
    assert "He can only move." in said(SCREENS.boards.sheet(scene(arena, 1)))
