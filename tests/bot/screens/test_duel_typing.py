"""What a player types into Ultra-Warrior's forms."""

from dataclasses import replace

import pytest

from bot.screens.matching import read_hex
from bot.screens.refs import Verb
from bot.screens.screen import Select
from bot.screens.ultra_warrior import parsing
from bot.tables.table import Refusal
from engine.ultra_warrior.orders.order import Order
from tests.support.arena import Arena, H, duel, fire, move
from tests.support.duel_scenes import SCREENS, arriving, scene
from tests.support.limits import check_screen


@pytest.mark.parametrize("text", ["0412", "412", "4,12", "04 12", " hex 0412 ", "0412 · north · Clear"])
def test_a_hex_may_be_typed_in_the_usual_ways(text):
    assert read_hex(text) == H("0412")


@pytest.mark.parametrize("text", ["heat 1412", "1412 Heat Blast", "fire heat at 14,12"])
def test_a_ground_shot_may_be_typed_in_either_order(text):
    assert parsing.read_ground_shot(text) == fire("heat", "1412")


@pytest.mark.parametrize("text", ["", "12.5", "ten", "9" * 40, "²"])
def test_a_shield_must_be_typed_as_a_whole_number(text):
    with pytest.raises(Refusal, match="whole number"):
        parsing.read_amount(text)


@pytest.mark.parametrize("digits", ["０１２３４５６７８９", "٠١٢٣٤٥٦٧٨٩", "०१२३४५६७८९"])
def test_numbers_and_hexes_may_be_typed_in_any_digits(digits):
    def other(text):
        return text.translate(str.maketrans("0123456789", digits))

    own = scene(duel(), 0)
    field = own.view.field
    assert parsing.read_step(field, other("1011")) == parsing.read_step(field, "ｓｏｕｔｈ") == move("1011")
    assert parsing.read_shot(field, "heat", other("14，12")) == fire("heat", "1412")
    assert SCREENS.controls.answer(own, "ground", other("ｈｅａｔ　1412")) == fire("heat", "1412")
    assert SCREENS.controls.answer(own, "teleport", other("1412")).hex == H("1412")
    assert SCREENS.controls.answer(own, "shield", other("＋12")).amount == 12
    assert SCREENS.controls.revise(own, "do=type", other("ｇｏ 1412")).of("Lance") == Order(
        task="go", hex="1412"
    )


@pytest.mark.parametrize(
    ("arena", "seat", "form"),
    [
        (duel(metlank="1028"), None, "Fire at…"),
        (arriving(), 1, "Another hex…"),
        (arriving(), None, "Another hex…"),
        (Arena(5), 0, "Type order…"),
        (duel(), 1, "Type order…"),
    ],
)
def test_a_form_opens_from_a_button_and_never_from_a_menu(arena, seat, form):
    screen = (SCREENS.boards.board if seat is None else SCREENS.boards.sheet)(
        replace(scene(arena, seat), hints=True)
    )
    check_screen(screen)
    asks = (Verb.ASK, Verb.ASK_ORDERS)
    assert not [
        o for row in screen.rows if isinstance(row, Select) for o in row.options if o.ref.verb in asks
    ]
    assert form in [
        b.label for row in screen.rows if not isinstance(row, Select) for b in row if b.ref.verb in asks
    ]


@pytest.mark.parametrize(
    ("argument", "text", "order"),
    [
        ("do=go&to=0", "1412", Order(task="go", hex="1412")),
        ("do=order&to=0", "hold 3", Order(task="hold", range=3)),
    ],
)
def test_the_forms_of_an_old_sheet_keep_their_meaning(argument, text, order):
    own = scene(duel(), 0)
    assert SCREENS.controls.form(own, argument).title in ("Go to a hex", "Give an order")
    assert SCREENS.controls.revise(own, argument, text).given == {"Lance": order}
