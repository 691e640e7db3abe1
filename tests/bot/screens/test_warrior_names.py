"""A scenario's warriors may be named in any script."""

import pytest

from bot.games import GAMES
from bot.screens import sheets
from bot.screens import table as table_screens
from bot.screens.contract import scene_of
from bot.screens.reading_order import screen_in_order
from bot.screens.refs import Verb
from bot.screens.screen import Link, Select
from bot.screens.ultra_warrior import art, parsing
from bot.screens.ultra_warrior.order_parsing import give_typed
from bot.tables import standing_orders, turns
from bot.tables.table import Player, Refusal, Status, Table
from bot.tables.venues import Channel
from engine.core.match import Match
from engine.ultra_warrior.scenarios import Options, scenario
from tests.support.direction import escapes
from tests.support.limits import check_form, check_screen
from tests.support.packs import BUILT_IN, read

GAME, SCREENS, *_ = GAMES["ultra-warrior"]
CASTS = [
    ("宮本武蔵", "Илья Муромец", "Ηρακλής", "ジャンヌ・ダルク"),
    ("राम", "रमा", "ガン", "カン"),
    ("عنترة بن شداد", "שִׁמְשׁוֹן", "رستم", "בר־כוכבא"),
    ("ที่" * 16, "นี่" * 16, "𠮷" * 16, "Ж" * 16),
]


def table_with(names):
    """Two against two, in a DM's worth of room."""
    source = BUILT_IN["Ultra-Warrior scenario 5"].content.decode()
    for force, name in zip(scenario(5).forces, names, strict=True):
        source = source.replace(f'"{force.name}"', f'"{name}"')
    options = Options(pack=read("cast.toml", source))
    match, _ = Match.start(GAME, options, 2, "a")
    players = (Player(name="One", user_id=1), Player.of_level("easy"))
    return Table(GAME, options, Channel(1, 1), players, Status.PLAYING, id=999_999_999, match=match)


def controls(screen):
    rows = (row.options if isinstance(row, Select) else row for row in screen.rows)
    return [control for row in rows for control in row if not isinstance(control, Link)]


@pytest.mark.parametrize("names", CASTS)
def test_every_screen_fits_and_stays_in_order_and_every_control_means_its_warrior(names):
    table, pressed = table_with(names), set()
    while table.match.waiting_on and len(pressed) < 2:
        seat = min(table.match.waiting_on)
        scene = scene_of(table, seat)
        if not scene.view.field.up:
            check_form(SCREENS.controls.form(scene, "shield"))
        for screen in (
            table_screens.board(table, SCREENS),
            sheets.in_dm(table, SCREENS, seat, now=0),
        ):
            check_screen(screen)
            shown = screen_in_order(screen)
            lines = [shown.embed.description or "", *(field.value for field in shown.embed.fields)]
            assert escapes("\n".join([*lines, *(control.label for control in controls(shown))])) == []
            for control in (each for each in controls(screen) if each.ref.verb is Verb.ANSWER):
                action = SCREENS.controls.answer(scene, control.ref.argument, "")
                table.match.act(seat, action)
                pressed.add(action.type)
                if action.type == "shield":
                    assert action.warrior == scene.view.field.undecided(seat)[0].name
                elif " at " in control.label:
                    assert action.target in control.label
        table = turns.act(table, seat, table.match.think(seat, "easy"))
    assert pressed == {"shield", "fire"}


@pytest.mark.parametrize("names", CASTS)
def test_a_typed_name_means_that_warrior_and_no_other(names):
    table = table_with(names)
    scene = scene_of(table, 0)
    own, field = list(scene.view.sheets), scene.view.field
    for name in own:
        assert parsing.shield_for(scene.view, 3, name.upper()).warrior == name
        for enemy in field.enemies_of(field.warriors[name]):
            assert parsing.read_shot(field, "heat", f"\u2068{enemy.name}\u2069 · 72%").target == enemy.name
            orders = give_typed(scene, f"{name}：ｃｌｏｓｅ　１５ barrier electron {enemy.name}")
            assert {who: (o.range, o.target) for who, o in orders.given.items()} == {name: (15, enemy.name)}
            check_screen(sheets.in_dm(standing_orders.give(table, 0, orders), SCREENS, 0, now=0))


def test_a_name_that_the_font_lacks_is_a_number_on_the_map_and_the_board_says_whose():
    scene = scene_of(table_with(CASTS[0]), None)
    field, board = scene.view.field, SCREENS.boards.board(scene)
    labels = {warrior.name: art.token_of(field, warrior).label for warrior in field.active()}
    assert [labels[name].isdigit() for name in CASTS[0]] == [True, False, False, True]
    assert len(set(labels.values())) == 4
    assert f"{labels['宮本武蔵']} **宮本武蔵**" in board.embed.description
    check_screen(board, draw=True)


@pytest.mark.parametrize(
    "argument", ["fire=heat&at=9", "fire=sword&at=1", "shield=x&for=0", "shield=3", "a=b"]
)
def test_a_numbered_control_that_makes_no_sense_is_refused(argument):
    with pytest.raises(Refusal, match="no longer know"):
        SCREENS.controls.answer(scene_of(table_with(CASTS[0]), 0), argument, "")
