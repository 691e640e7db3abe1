from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from engine.core.dice import ScriptedDice, SeededDice
from engine.core.notation import NotationError, roll


@pytest.mark.parametrize(
    ("text", "rolls", "total"),
    [
        ("3d6+2", [1, 2, 3], 8),
        ("4d6kh3", [2, 5, 1, 6], 13),
        ("d20-1d6", [15, 4], 11),
        (" 2 D 20 KL 1 − 3 ", [18, 7], 4),
        ("2d20k", [3, 9], 9),
        ("-d%+1", [100], -99),
    ],
)
def test_totals(text, rolls, total):
    assert sum(rolled.value for rolled in roll(text, ScriptedDice(rolls))) == total


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1d1!", 'cannot read "!"'),
        ("999999999d6", "at most 200 dice"),
        ("150d6+51d4", "at most 200 dice"),
        ("(" * 900, "at most 200 characters"),
        ("9" * 400, "at most 200 characters"),
        ("d6+" + "9" * 190, "at most 1,000,000"),
        ("d1001", "1 to 1,000 sides"),
        ("d0", "1 to 1,000 sides"),
        ("2d6kh3", "no more than you roll"),
        ("2d6 3", "no \\+ or - between"),
        ("d6d6", "cannot read"),
        ("d6+", "cannot read"),
        ("", "no dice"),
    ],
)
def test_bad_notation_is_refused_before_any_roll_and_names_the_limit(text, limit):
    with pytest.raises(NotationError, match=limit):
        roll(text, ScriptedDice([]))


@given(st.text("0123456789dDkhl+-% !(٣²", max_size=12))
def test_any_text_is_rolled_within_its_dice_or_refused(text):
    with suppress(NotationError):
        assert all(1 <= face <= r.term.sides for r in roll(text, SeededDice("seed")) for face in r.faces)
