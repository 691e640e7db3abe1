from dataclasses import replace

import pytest

from bot.commands.ultra_warrior import suggestions
from bot.games import GAMES
from bot.screens import table as table_screens
from bot.screens.contract import Scene
from bot.screens.matching import read_hex
from bot.screens.refs import Verb
from bot.screens.screen import Select
from bot.screens.ultra_warrior import parsing
from bot.screens.ultra_warrior.labels import DART_WARNING
from bot.screens.ultra_warrior.recap import recap
from bot.tables import standing_orders, turns
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.orders.order import Order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.scenarios import Options
from engine.ultra_warrior.state import Track
from tests.support.arena import HIT, MISS, WAIT, Arena, H, duel, fire, move
from tests.support.limits import check_screen

GAME, SCREENS, *_ = GAMES["ultra-warrior"]


def scene(arena, seat=None):
    events = [event for event in arena.events if event.audience in (None, seat)]
    names = ["One", "Two", "Three", "Four"][: arena.field.seats]
    return Scene(
        1,
        seat,
        GAME.view(arena.state, seat),
        events,
        names,
        GAME.waiting_on(arena.state),
        bool(arena.verdicts),
    )


def said(screen):
    return "\n".join([screen.embed.description, *(field.value for field in screen.embed.fields)])


def offered(arena):
    rows = (
        row.options if isinstance(row, Select) else row for row in SCREENS.boards.board(scene(arena)).rows
    )
    return {
        control.label: control for row in rows for control in row if not getattr(control, "disabled", False)
    }


def test_the_board_shows_the_track_who_is_up_and_every_die():
    board = said(SCREENS.boards.board(scene(duel().do(fire("frost", "Metlank"), (3, 4)))))
    assert "**Turn 1** · Impulse 1 ▰▱▱▱▱▱" in board
    assert "**Metlank** (Two) is up" in board
    assert "Initiative: Lance 6, Metlank 1" in board
    assert "Frost Bolt, range 5, needs 8 or less: 3+4, **hit for 10**" in board


def test_shots_show_their_chance_beforehand_whatever_the_sheet_says():
    assert {"Frost 72%", "Heat 72%", "Electron 83%", "Disk 72%"} <= offered(duel()).keys()
    assert offered(duel(Lance=150)) == offered(duel())


def test_a_blocked_shot_offers_the_blocker_and_loading_a_dart_warns():
    controls = offered(duel().lay("forest", "1012"))
    assert "Electron at 1012, in the way to Metlank" in controls
    assert "Frost 72%" not in controls
    assert "cannot dodge" in controls["Load a dart"].description


def test_harmful_ground_is_called_out_with_the_way_to_freeze_it():
    arena = duel().do(fire("heat", "Metlank"), MISS)
    assert "in Lava!" in said(SCREENS.boards.board(scene(arena)))
    assert {"Freeze my hex", "Frost at 1015, your own hex"} <= offered(arena).keys()


def test_the_second_half_of_an_action_is_a_button():
    assert "Finish Smoke" in offered(duel().then(act.MakeSmoke(), WAIT))
    assert {"Dart 72%", "Unload"} <= offered(duel().then(act.LoadDart(), WAIT)).keys()


def test_a_sheet_strikes_out_old_values_and_tells_its_owner_what_a_hit_did():
    arena = duel(Metlank=6).do(fire("frost", "Metlank"), HIT)
    sheet = said(SCREENS.boards.sheet(scene(arena, 1)))
    assert (
        "Energy: ~~150~~ **144**\nShield: ~~0~~ ~~6~~ **0**\nEC Suit: ~~30~~ **26**"
        "\nLife Level: **6**\nDarts: **6**" in sheet
    )
    assert "shield absorbs 6 and his suit takes 4" in sheet
    assert "absorbs" not in said(SCREENS.boards.board(scene(arena))) + said(
        SCREENS.boards.sheet(scene(arena, 0))
    )


def test_advice_never_suggests_what_the_rules_forbid():
    loaded = said(SCREENS.boards.board(scene(duel().then(act.LoadDart(), fire("heat", "1010")))))
    assert "in Lava!" in loaded
    assert "Step out" not in loaded
    assert "To enter Forest" in said(SCREENS.boards.board(scene(duel().lay("forest", "1009"))))
    assert "To enter Forest" not in said(
        SCREENS.boards.board(
            scene(duel().lay("forest", "1009").then(*[WAIT] * 8, fire("disk", "1010"), WAIT))
        )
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
    ending = SCREENS.review.ending(scene(arena), [GAME.view(arena.state, seat) for seat in range(4)])
    check_screen(ending)
    assert said(ending).count("**123**") == 12


def test_the_text_board_says_what_the_picture_shows():
    arena = (
        duel().lay("forest", "1011").lay("lava", "1013").then(WAIT, act.MakeSmoke(), WAIT, act.MakeSmoke())
    )
    page = SCREENS.boards.page(scene(arena), "text")
    assert page.picture is None
    for fact in ("Metlank is 5 hexes away to the south", "south 1011 forest", "Lava: 1013", "1015 Smoke"):
        assert fact in said(page)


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
        check_screen(table_screens.sheet(table, SCREENS, 0, in_dm=True))
        if (after := standing_orders.follow(table)).new_moves != table.new_moves:
            table = after
            continue
        check_screen(table_screens.sheet(after, SCREENS, 0, in_dm=True))
        seat = min(after.match.waiting_on)
        table = turns.act(after, seat, after.match.think(seat, "easy"))


def test_the_recap_folds_a_run_of_like_deeds_and_keeps_their_dice():
    arena = duel()
    for rolls, spot in ((HIT, "1016"), (MISS, "1017"), (HIT, "1018")):
        arena.do(fire("frost", "Metlank"), rolls).do(move(spot))
    assert recap(scene(arena, None))[-2:] == [
        "`1–3` ❄️ Lance → Metlank: 3 Frost Bolts, **2 hit for 20** (needs 6–8 or less: **2** 12 **2**).",
        "`1–3` Metlank moves 3 hexes to 1018.",
    ]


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


def arriving():
    return (
        Arena(3, Lance="1010", Aramas="1012")
        .write("Aramas", suit=0)
        .shields()
        .do(fire("frost", "Aramas"), (*HIT, 6))
    )


@pytest.mark.parametrize(
    ("arena", "seat", "form"),
    [
        (duel(), None, "Fire at…"),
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


def selected(own):
    screen = SCREENS.boards.sheet(own)
    check_screen(screen)
    return [o for row in screen.rows if isinstance(row, Select) for o in row.options if o.selected]


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("manual", "Manual: ask me at every impulse"),
        ("manual 3 heat", "Manual: ask me at every impulse"),
        ("close 4", "Close to 4, fire the best weapon"),
        ("close 4 tower", "Close to 4, fire the best weapon at Tower"),
        ("objective 3", "Go for the objective"),
        ("objective 5 heat", "Objective. In a fight: Close to 5, fire Heat Blasts"),
        ("go 1412", "Go to 1412"),
    ],
)
def test_a_menu_selects_exactly_the_order_in_force(text, label):
    own = scene(Arena(6), 0)
    orders = SCREENS.controls.revise(own, "do=type", text)
    [option] = selected(replace(own, orders=orders))
    assert option.label == label
    assert SCREENS.controls.revise(own, option.ref.argument, "").given == orders.given


def test_an_order_is_not_shown_as_aimed_at_a_target_who_has_fallen():
    arena = Arena(2).write("Soral", suit=0)
    arena["Soral"].hex = arena["Lance"].hex
    orders = SCREENS.controls.revise(scene(arena, 0), "do=type", "close 4 soral")
    arena.shields().do(fire("frost", "Soral"), (*HIT, 6))
    own = replace(scene(arena, 0), orders=orders)
    assert [option.label for option in selected(own)] == ["Close to 4, fire the best weapon"]
    assert "order:** Close to 4, fire the best weapon." in said(SCREENS.boards.sheet(own))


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
