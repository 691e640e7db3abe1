import re
from dataclasses import replace

import pytest
from discord import ButtonStyle

from bot.commands.ultra_warrior import suggestions
from bot.games import GAMES
from bot.screens import sheets
from bot.screens.contract import Scene
from bot.screens.matching import read_hex
from bot.screens.refs import Verb
from bot.screens.screen import Select
from bot.screens.ultra_warrior import parsing
from bot.screens.ultra_warrior.labels import DART_WARNING
from bot.screens.ultra_warrior.orders import _warning
from bot.screens.ultra_warrior.recap import recap
from bot.tables import standing_orders, turns
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.core.simulation import play_out
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.orders.order import Order
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.scenarios import SCENARIOS, Options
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
    return "\n".join([screen.embed.description or "", *(field.value for field in screen.embed.fields)])


def offered(arena):
    rows = (
        row.options if isinstance(row, Select) else row for row in SCREENS.boards.board(scene(arena)).rows
    )
    return {
        control.label: control for row in rows for control in row if not getattr(control, "disabled", False)
    }


def buttons(screen):
    return [button for row in screen.rows if not isinstance(row, Select) for button in row]


def ending_of(arena):
    views = [GAME.view(arena.state, seat) for seat in range(arena.field.seats)]
    return SCREENS.review.ending(scene(arena), views)


def test_the_board_says_who_is_up_and_what_happened_and_the_log_has_every_die():
    public = scene(duel().do(fire("frost", "Metlank"), (3, 4)))
    board, log = said(SCREENS.boards.board(public)), said(SCREENS.boards.page(public, "log"))
    for words in ("**Metlank** (Two) is up", "Frost **hits Metlank for 10**"):
        assert words in board
    assert "**Turn 1** · Impulse 1 of 6" in said(SCREENS.boards.text_board(public))
    assert "Initiative: Lance 6, Metlank 1" in log
    assert "Frost Bolt, range 5, needs 8 or less: 3+4, **hit for 10**" in log


@pytest.mark.parametrize("number", SCENARIOS)
def test_every_board_has_at_most_four_short_rows_a_whole_arrow_pad_and_one_blue_button(number):
    options = Options(scenario=number)
    seats = GAME.seating(options).fewest
    for match, _ in play_out(GAME, options, ["normal"] * seats, "rows"):
        public = Scene(1, None, match.view(None), match.events_for(None), "ABCD", match.waiting_on, False)
        board = SCREENS.boards.board(replace(public, over=bool(match.outcome), hints=True))
        check_screen(board)
        assert len(board.rows) <= 4
        assert sum(button.style is ButtonStyle.primary for button in buttons(board)) <= 1
        if match.state.field.up:
            assert [len(row) for row in board.rows[:2]] == [4, 4]
            assert all(len(button.label) <= 2 for row in board.rows[:2] for button in row[:3])
            assert len(board.rows[2]) <= 3


def test_a_shown_chance_and_price_are_what_the_shot_then_has():
    board, hits = said(SCREENS.boards.board(scene(duel()))), 0
    for dice in ((a, b) for a in range(1, 7) for b in range(1, 7)):
        arena = duel().do(fire("frost", "Metlank"), dice)
        hits += arena["Metlank"].damage_taken > 0
    assert f"Frost {hits / 36:.0%}" in offered(duel())
    arena = duel().do(fire("frost", "Metlank"), HIT)
    assert f"Frost does {30 - arena.sheet('Metlank')[2]} for {150 - arena.sheet('Lance')[0]} energy" in board


def test_shots_show_their_chance_beforehand_whatever_the_sheet_says():
    assert {"Frost 72%", "Heat 72%"} <= offered(duel()).keys()
    assert {"Electron Bolt at Metlank: 83%", "Energy Disk at Metlank: 72%"} <= offered(duel()).keys()
    assert offered(duel(Lance=150)) == offered(duel())


def test_a_blocked_shot_offers_the_blocker_and_loading_a_dart_warns():
    controls = offered(duel().lay("forest", "1012"))
    assert "Electron at 1012, in the way to Metlank" in controls
    assert "Frost 72%" not in controls
    assert "cannot dodge" in controls["Load a dart"].description


def test_harmful_ground_is_called_out_with_the_way_to_freeze_it():
    arena = duel().do(fire("heat", "Metlank"), MISS)
    assert "in Lava!" in said(SCREENS.boards.board(scene(arena)))
    assert "Step out now" in said(SCREENS.boards.board(scene(arena)))
    assert "Frost at 1015, your own hex" in offered(arena)


def trapped(terrain="lava"):
    return duel().lay(terrain, *map(str, H("1010").within(1)))


@pytest.mark.parametrize(("energy", "advice"), [(5, "Freeze your hex, or"), (4, "With no way out, you will")])
def test_a_trapped_warrior_is_never_told_to_step_out(energy, advice):
    arena = trapped().write("Lance", energy=energy)
    board, sheet = said(SCREENS.boards.board(scene(arena))), said(SCREENS.boards.sheet(scene(arena, 0)))
    assert "Step out" not in board + sheet
    assert "Freeze your hex, or take 12" in board
    assert f"{advice} take 12" in sheet
    assert offered(arena)["Freeze my hex"].style is ButtonStyle.primary
    assert arena.do(WAIT).sheet("Lance")[2] == 30 - 12


@pytest.mark.parametrize(
    ("arena", "action", "asked"),
    [
        (duel().lay("water", "1010"), WAIT, "drowns"),
        (duel().lay("water", "1010"), fire("frost", "Metlank"), "drowns"),
        (duel().lay("ice", "1010"), fire("heat", "1010"), "drowns"),
        (duel().lay("lava", "1010").write("Lance", suit=12), WAIT, "destroys his suit"),
        (duel().lay("fire", "1010").write("Lance", suit=0), WAIT, "Life Levels"),
        (duel().lay("lava", "1010").write("Lance", suit=13), WAIT, None),
        (duel().lay("water", "1010"), move("1011"), None),
        (duel().lay("water", "1010"), fire("frost", "1010"), None),
        (trapped("water").write("Lance", energy=0), WAIT, None),
    ],
)
def test_an_action_that_throws_a_warrior_away_asks_first_if_he_has_a_choice(arena, action, asked):
    caution = SCREENS.controls.caution(scene(arena, 0), action)
    assert asked in caution.question if asked else caution is None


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


def test_the_second_half_of_an_action_is_a_button():
    assert "Finish Smoke" in offered(duel().then(act.MakeSmoke(), WAIT))
    assert {"Dart 72%", "Unload"} <= offered(duel().then(act.LoadDart(), WAIT)).keys()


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
    ending = ending_of(arena)
    check_screen(ending, draw=True)
    assert said(ending).count("**123**") == 8
    check_screen(SCREENS.boards.sheet(replace(scene(arena, 0), menu="history")))


def test_the_ending_names_each_alien_and_the_true_reason():
    arena = Arena(8, aliens=["wahn", "jajoz"], Zenith="1010", Nadir="1012").write("Nadir", suit=2)
    ending = ending_of(arena.shields().do(fire("frost", "Nadir"), HIT))
    assert "(Zenith the Wahn) wins**: Nadir's EC Suit is destroyed." in said(ending)
    assert [field.name[2:] for field in ending.embed.fields] == ["Zenith the Wahn", "Nadir the Jajoz"]
    assert "Energy **170** · EC Suit **30**" in said(ending)
    assert "Lance is drowned" in said(ending_of(duel().lay("water", "1010").do(WAIT)))


def test_a_game_that_runs_out_of_turns_says_so_and_names_no_impulse():
    board = said(SCREENS.boards.board(scene(Arena(3).idle(7))))
    assert "**Turn 7 of 7** · Final position" in board
    assert "turn 7 ended with the goal not reached" in board
    assert "Mophek" not in board


def test_a_looming_draw_stays_on_the_board_for_the_whole_turn():
    arena = Arena().idle(6).shields().then(*[WAIT] * 11)
    assert "drawn after turn 8 unless something is hit" in said(SCREENS.boards.board(scene(arena)))


def test_the_sheet_asks_for_golbar_and_initiative_never_names_the_dead():
    arena = arriving()
    sheet = SCREENS.boards.sheet(scene(arena, 1))
    assert "Choose where Golbar arrives" in said(sheet)
    arena.do(act.Arrive(hex=sheet.rows[0].options[0].label)).wait_out_the_turn()
    log = SCREENS.boards.narrate(scene(arena.shields(first=1)))
    assert log[-1] == "🎲 Initiative: Lance 1, Two 6. Two goes first."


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
        check_screen(sheets.in_dm(table, SCREENS, 0, now=0))
        if (after := standing_orders.follow(table)).new_moves != table.new_moves:
            table = after
            continue
        check_screen(sheets.in_dm(after, SCREENS, 0, now=0))
        seat = min(after.match.waiting_on)
        table = turns.act(after, seat, after.match.think(seat, "easy"))


def test_the_recap_folds_a_run_of_like_actions():
    arena = duel()
    for rolls, spot in ((HIT, "1016"), (MISS, "1017"), (HIT, "1018")):
        arena.do(fire("frost", "Metlank"), rolls).do(move(spot))
    assert recap(scene(arena), 9) == [
        "`1–3` ❄️ Lance's Frost **hits Metlank for 20**, 2 of 3 shots.",
        "`1–3` Metlank moves 3 hexes to 1018.",
    ]


def test_the_recap_is_in_time_order_and_says_when_it_is_cut():
    arena = duel().then(move("1009"), WAIT, move("1008"), move("1016"), move("1007"), WAIT)
    lines = [
        "`1–2` Lance moves 2 hexes to 1008.",
        "`1` Metlank waits.",
        "`2` Metlank moves to 1016.",
        "`3` Lance moves to 1007.",
        "`3` Metlank waits.",
    ]
    assert recap(scene(arena), 9) == lines
    assert recap(scene(arena), 2) == ["*Earlier: see the log*", *lines[-2:]]
    arena.wait_out_the_turn()
    assert recap(scene(arena), 20)[0] == "*Last turn*"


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


def test_water_that_he_can_boil_dry_is_not_called_certain_death():
    pool = duel().lay("water", "1010", *map(str, H("1010").neighbours())).write("Lance", energy=4)
    assert "Boil your hex dry, or drown" in said(SCREENS.boards.sheet(scene(pool, 0)))
    assert "where he drowns" in SCREENS.controls.caution(scene(pool, 0), act.Wait()).question
    assert pool.do(fire("heat", "1010"))["Lance"].active


def test_a_shot_whose_miss_would_drown_the_shooter_asks_first():
    arena, shot = duel("1010", "1010").lay("ice", "1010"), fire("heat", "Metlank")
    assert (
        SCREENS.controls.caution(scene(arena, 0), shot).question
        == "A miss leaves Lance in Water, where he drowns."
    )
    assert SCREENS.controls.caution(scene(arena, 0), fire("frost", "Metlank")) is None
    assert not arena.do(shot, MISS)["Lance"].active


def test_a_sheet_with_no_suit_offers_no_darts_that_cost_energy():
    arena = duel().write("Metlank", suit=2).do(fire("disk", "Metlank"), HIT)
    chart = arena.field.chart.model_dump()
    chart["dart"]["energy"] = 1
    table = FireTable.model_validate(chart)
    arena.field.scenario = arena.field.scenario.model_copy(update={"fire_table": table})
    assert "He can only move." in said(SCREENS.boards.sheet(scene(arena, 1)))


def test_the_sheet_says_why_an_order_for_heat_holds_its_fire_on_ice():
    arena = duel("1010", "1010").lay("ice", "1010")
    order = Order(task="hold", weapon="heat")
    assert "melt the Ice" in _warning(arena.field, arena["Lance"], arena.state.sheets["Lance"], order)
