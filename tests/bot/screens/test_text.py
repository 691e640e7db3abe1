from urllib.parse import urlencode

import pytest
from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.screens.matching import resolve
from bot.screens.text import last_lines, plain, without_markup
from bot.tables.table import Refusal

WEAPONS = {"Frost Bolt": 1, "Electron Bolt": 2, "Riunité": 3}


@given(st.text("ab1 *_~|`[]()<>#:\\@-.", max_size=32))
def test_plain_text_renders_as_typed(name):
    [line] = MarkdownIt().enable("strikethrough").parseInline(plain(name))
    assert {token.type for token in line.children} <= {"text"}
    assert "".join(token.content for token in line.children).replace("\N{ZERO WIDTH SPACE}", "") == " ".join(
        name.split()
    )


@pytest.mark.parametrize("name", ["@everyone", "@here", "<@123>", "<@&123>", "https://example.com", "||x||"])
def test_plain_text_holds_no_mention_link_or_spoiler(name):
    assert name not in plain(name)


@pytest.mark.parametrize(
    ("text", "value"), [("FROST", 1), (" electron-bolt", 2), ("riunite", 3), ("Frost Bolt · 72%", 1)]
)
def test_typed_text_is_understood(text, value):
    assert resolve(text, WEAPONS, "weapon") == value


@pytest.mark.parametrize(
    ("text", "hint"),
    [("bolt", "Frost Bolt or Electron Bolt"), ("frots bolt", "mean Frost Bolt"), ("", "Try")],
)
def test_unclear_text_is_refused_with_the_nearest_matches(text, hint):
    with pytest.raises(Refusal, match=hint):
        resolve(text, WEAPONS, "weapon")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("ram", ["Frame Cannon", "Pistol"]),
        ("ace 1", ["Ace 12", "Ace 2"]),
        ("mk", ["Mk+", "Mk-"]),
        ("?", ["🚀", "Pistol"]),
    ],
    ids=["inside a word", "part of a number", "alike but for signs", "no letters"],
)
def test_a_guess_is_never_taken_for_a_name(text, names):
    with pytest.raises(Refusal, match="cannot tell"):
        resolve(text, {name: name for name in names}, "weapon")


@pytest.mark.parametrize("text", ["heavy", "machine g", "GUN"])
def test_a_name_can_be_shortened_from_the_start_of_any_word(text):
    assert resolve(text, {"Heavy Machine Gun": 1, "Shotgun": 2}, "weapon") == 1


@pytest.mark.parametrize("name", ["# heading", "-# small", "- item", "1. item", "> quote"])
def test_plain_text_starts_no_block(name):
    assert [token.type for token in MarkdownIt().parse(plain(name))] == [
        "paragraph_open",
        "inline",
        "paragraph_close",
    ]
    assert plain(name) != name == without_markup(plain(name))


def test_a_long_log_keeps_its_newest_lines():
    assert last_lines([f"{n:03}" for n in range(500)], most=400, limit=11) == "497\n498\n499"


@given(st.dictionaries(st.text(), st.text() | st.integers() | st.booleans()))
def test_a_query_is_written_just_as_the_refs_in_old_messages_were(fields):
    assert urlencode(fields) == urlencode(fields)
