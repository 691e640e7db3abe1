import unicodedata
from typing import Annotated

import pytest
from pydantic import TypeAdapter, ValidationError

from engine.core.letters import at_most, length, ordinary


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("１５０２", "1502"),
        ("ｎｏｒｔｈ－ｅａｓｔ", "north-east"),
        ("١٥،۰۲", "15,02"),
        ("१५、②", "15,2"),
        ("ﾑｻｼ\u3000ムーン", "ムサシ ムーン"),
        ("\u2068קמר\u2069\u202e\u200b", "קמר"),
        ("6²", "6²"),
    ],
)
def test_other_forms_of_a_character_are_read_as_the_ordinary_one(typed, meant):
    assert ordinary(typed) == meant


@pytest.mark.parametrize(
    ("text", "letters"), [("宮本武蔵", 4), ("Zoë", 3), ("한글", 2), ("ที่นี่", 2), ("מֹשֶׁה", 3)]
)
def test_a_letter_and_its_marks_count_as_one(text, letters):
    assert length(text) == length(unicodedata.normalize("NFD", text)) == letters


@pytest.mark.parametrize(
    ("text", "limit"), [("ที่" * 3 + "ก", "3 characters"), ("a" + "\u0301" * 99, "6 accents")]
)
def test_a_limit_holds_for_letters_and_for_marks(text, limit):
    short = TypeAdapter(Annotated[str, at_most(3, marks=6)])
    assert short.validate_python("ที่" * 3) == "ที่" * 3
    with pytest.raises(ValidationError, match=limit):
        short.validate_python(text)
