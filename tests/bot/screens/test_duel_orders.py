"""Standing orders, as the control sheet shows them."""

import re
from dataclasses import replace

import pytest

from bot.screens.screen import Select
from bot.screens.ultra_warrior.labels import DART_WARNING
from bot.screens.ultra_warrior.orders import _warning
from engine.ultra_warrior.orders.order import Order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from tests.support.arena import HIT, Arena, duel, fire
from tests.support.duel_scenes import SCREENS, said, scene
from tests.support.limits import check_screen


@pytest.mark.parametrize(
    ("energy", "order", "warned"),
    [
        (0, Order(task="close"), True),
        (9, Order(task="close"), False),
        (0, Order(task="go", hex="1012"), False),
    ],
)
def test_an_order_that_is_down_to_darts_warns_of_them_on_the_sheet(energy, order, warned):
    arena = duel()
    arena.write("Lance", energy=energy)
    own = replace(scene(arena, 0), orders=StandingOrders(given={"Lance": order}))
    assert (DART_WARNING in said(SCREENS.boards.sheet(own))) is warned


def orders_named(own):
    """No menu holds one as picked, since that could fall out of date."""
    screen = SCREENS.boards.sheet(own)
    check_screen(screen)
    assert not any(o.selected for row in screen.rows if isinstance(row, Select) for o in row.options)
    return re.findall(r"order:\*\* (.*)\.", said(screen))


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("manual", None),
        ("manual 3 heat", None),
        ("close 4", "Close to 4, fire the best weapon"),
        ("close 4 tower", "Close to 4, fire the best weapon at Tower"),
        ("objective 3", "Go for the objective"),
        ("objective 5 heat", "Objective. In a fight: Close to 5, fire Heat Blasts"),
        ("go 1412", "Go to 1412"),
    ],
)
def test_the_sheet_names_exactly_the_order_in_force(text, label):
    own = scene(Arena(6), 0)
    orders = SCREENS.controls.revise(own, "do=type", text)
    assert orders_named(replace(own, orders=orders)) == ([label] if label else [])


def test_each_order_in_the_menu_is_the_one_that_it_names():
    own = scene(Arena(6), 0)
    menu = SCREENS.boards.sheet(own).rows[0]
    given = [option for option in menu.options if "do=give" in option.ref.argument]
    for option in given[:-1]:
        assert orders_named(replace(own, orders=SCREENS.controls.revise(own, option.ref.argument, ""))) == [
            option.label
        ]
    assert (len(given) > 9, given[-1].label) == (True, "Manual: ask me at every impulse")


def test_an_order_is_not_shown_as_aimed_at_a_target_who_has_fallen():
    arena = Arena(2).write("Soral", suit=0)
    arena["Soral"].hex = arena["Lance"].hex
    orders = SCREENS.controls.revise(scene(arena, 0), "do=type", "close 4 soral")
    arena.shields().do(fire("frost", "Soral"), (*HIT, 6))
    own = replace(scene(arena, 0), orders=orders)
    assert orders_named(own) == ["Close to 4, fire the best weapon"]


@pytest.mark.parametrize(
    ("energy", "order", "reason"),
    [
        (50, Order(task="close", range=5, weapon="frost"), "no nearer"),
        (0, Order(task="close", range=8), "only darts"),
    ],
)
def test_the_sheet_says_why_an_order_waits_at_its_range(energy, order, reason):
    arena = duel().lay("forest", "1015").write("Lance", energy=energy)
    assert reason in said(
        SCREENS.boards.sheet(replace(scene(arena, 0), orders=StandingOrders(given={"Lance": order})))
    )


def test_the_sheet_says_why_an_order_for_heat_holds_its_fire_on_ice():
    arena = duel("1010", "1010").lay("ice", "1010")
    order = Order(task="hold", weapon="heat")
    assert "melt the Ice" in _warning(arena.field, arena["Lance"], arena.state.sheets["Lance"], order)
