import sys
import unicodedata
from unittest.mock import Mock

import pytest
from discord import Embed
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.delivery.payloads import for_editing
from bot.screens.direction import in_order
from bot.screens.reading_order import form_in_order, screen_in_order
from bot.screens.refs import Ref, Verb
from bot.screens.screen import Button, Form, Link, Option, Picture, Screen, Select
from bot.screens.text import plain
from tests.support.direction import escapes
from tests.support.limits import check_form, check_screen
from tests.support.world import text

ARABIC, HEBREW = "قمر", "ירח"
ANY_NAME = st.text("aא ق1٣.*\n\u05b9\u200f\u202b\u202c\u202e\u2066\u2067\u2068\u2069", max_size=12)


def alone(name):
    return f"\u2068{name}\u2069"


@settings(derandomize=True)
@given(ANY_NAME)
def test_no_name_reaches_the_rest_of_its_line(name):
    assert escapes(f"{plain(name)} 1500") == []
    assert escapes(line := in_order(f"{name} 1500 {plain(name)}")) == []
    assert in_order(line) == line


def test_every_right_to_left_character_is_isolated():
    every = map(chr, range(sys.maxunicode + 1))
    turning = [char for char in every if unicodedata.bidirectional(char) in ("R", "AL", "AN")]
    assert escapes("\n".join(map(plain, turning))) == []


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("Zoë 宮本", "Zoë 宮本"),
        ("evil\u202ename", "evilname"),
        ("\u202e# big", "\\# big"),
        (f"{HEBREW} 2, {HEBREW}!", alone(f"{HEBREW} 2, {HEBREW}!")),
        (f"{HEBREW} is 6 hexes from {ARABIC}.", f"{alone(HEBREW)} is 6 hexes from {alone(ARABIC)}."),
    ],
)
def test_plain_text_still_reads_as_it_was_typed(typed, shown):
    assert plain(typed) == shown


def test_two_names_in_a_line_keep_their_places():
    assert (
        in_order(f"{ARABIC} {ARABIC} → {HEBREW}: 6") == f"{alone(f'{ARABIC} {ARABIC}')} → {alone(HEBREW)}: 6"
    )


def everywhere(line):
    """Each part of a message, filled to its limit."""
    ref = Ref(Verb.BOARD, 1)
    embed = (
        Embed(title=line(256), description=line(4096)).set_author(name=line(256)).set_footer(text=line(99))
    )
    rows = [
        [Button(line(80), ref), Link(line(80), "https://example.com")],
        Select(line(150), [Option(line(100), ref, line(100))]),
    ]
    return Screen(
        line(2000), embed.add_field(name=line(256), value=line(1024)), rows, Picture(None, line(1024))
    )


def test_every_part_of_a_screen_is_put_in_order_within_its_limit():
    def line(limit):
        return (f"{HEBREW} 12\u202e " * limit)[:limit]

    screen = everywhere(line)
    shown = screen_in_order(screen)
    check_screen(shown)
    check_form(form := form_in_order(Form(line(45), line(45), line(100))))
    embed, (buttons, menu), (option,) = shown.embed, shown.rows, shown.rows[1].options
    parts = [shown.content, embed.title, embed.description, embed.author.name, embed.footer.text]
    parts += [form.title, form.label, form.placeholder]
    parts += [embed.fields[0].name, embed.fields[0].value, shown.picture.alt_text, menu.placeholder]
    for part in (*parts, *(button.label for button in buttons), option.label, option.description):
        assert part.startswith(f"{alone(HEBREW)} 12 {alone(HEBREW)}")
        assert "\u202e" not in part
    assert screen.digest == everywhere(line).digest


def test_a_picture_is_drawn_once_though_its_screen_is_put_in_order():
    drawing = Mock(**{"png.return_value": b"drawn"})
    screen = Screen(HEBREW, Embed(title="Board"), picture=Picture(drawing, HEBREW))
    assert screen.png == for_editing(screen)["attachments"][0].fp.read()
    assert drawing.png.call_count == 1


def test_a_screen_with_nothing_to_reorder_is_left_alone():
    screen = everywhere(lambda limit: "宮" * limit)
    assert screen_in_order(screen) is screen


async def test_right_to_left_nicknames_leave_a_board_and_a_leaderboard_in_order(world):
    winner, loser = world.person(ARABIC), world.person(f"{HEBREW}\u202e")
    await winner.slash("play ultra-warrior", scenario=1)
    await loser.press(world.board(), "Join")
    await loser.press(world.board(), "Start")
    await loser.slash("uw shield", amount=0)
    await loser.confirm("Resign", "resign")
    leaderboard = (await winner.slash("leaderboard", game="ultra-warrior")).response
    for shown in (text(world.board()), text(leaderboard)):
        assert ARABIC in shown
        assert escapes(shown) == []
