from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.core.dice import ScriptedDice, SeededDice
from engine.core.notation import MAX_TOTAL, NotationError, roll
from engine.core.rolls import Thrown


@pytest.mark.parametrize(
    ("text", "rolls", "total"),
    [
        ("3d6+2", [1, 2, 3], 8),
        ("4d6kh3", [2, 5, 1, 6], 13),
        ("d20-1d6", [15, 4], 11),
        (" 2 D 20 KL 1 − 3 ", [18, 7], 4),
        ("2d20k", [3, 9], 9),
        ("-d%+1", [100], -99),
        ("+d20+5", [7], 12),
        ("-d20+5", [7], -2),
        ("2d20 + 5 d 2", [1, 2, 1, 1, 1, 1, 1], 8),
        ("6 d6", [1] * 6, 6),
        ("4d6dl1", [2, 5, 1, 6], 13),
        ("4d6d1", [2, 5, 1, 6], 13),
        ("4d6 d1 + 2", [2, 5, 1, 6], 15),
        ("4d6dh", [2, 5, 1, 6], 8),
        ("adv", [3, 9], 9),
        ("ADV+2", [3, 9], 11),
        ("1d20+5 adv", [3, 9], 14),
        ("d4+d20+5 with advantage", [1, 3, 9], 15),
        ("d20 dis", [3, 9], 3),
        ("d20 disadvantage - 1", [3, 9], 2),
        ("2*(1d6+1)", [6], 14),
        ("(1d6+1)", [6], 7),
        ("1+2d6*2", [1, 2], 7),
        ("2d6 × -2", [1, 2], -6),
        ("10-(d6-(d4+1))", [6, 1], 6),
        ("1d6/2", [5], 2),
        ("3d6!", [6, 6, 1, 2, 3], 18),
        ("3d6 e6", [6, 6, 1, 2, 3], 18),
        ("2d6 ! + 1", [6, 1, 2], 10),
        ("2d6!kh1", [6, 1, 6, 3], 9),
        ("2d6ro1", [1, 1, 4], 5),
        ("2d6ro<3", [2, 6, 3], 9),
        ("1d20+-5", [9], 4),
        ("1d20--5", [9], 14),
        ("1d20 – 1", [9], 8),
        ("`1d20+3`", [9], 12),
        ("1d8[fire]+2", [3], 5),
        ("4dF+1", [1, 1, 1, 1], -3),
        ("4dF+1", [3, 3, 3, 3], 5),
        ("5d10>7", [7, 8, 10, 1, 2], 2),
        ("5d10>=7", [7, 8, 10, 1, 2], 3),
        ("3d6<=2", [1, 2, 3], 2),
        ("2d10>7!", [10, 8, 1], 2),
        ("２ｄ６　＋　３", [1, 2], 6),
        ("２Ｄ６ー１", [1, 2], 2),
        ("٢d٦+۳", [1, 2], 6),
        ("\u200f1d20\u200e+5", [9], 14),
    ],
)
def test_totals(text, rolls, total):
    dice = ScriptedDice(rolls)
    assert [(rolled.total, rolled.label) for rolled in roll(text, dice)] == [(total, "")]
    assert dice.counters["script"] == len(rolls)


@pytest.mark.parametrize(
    ("text", "label"),
    [
        ("1d20+5 stealth", "stealth"),
        ("1d20+5 # Kick, then 2 more", "Kick, then 2 more"),
        ("1d20+5 ! attack", "attack"),
        ("1d20 ! attack", "attack"),
        ("d20 disarm", "disarm"),
        ("d20 Dex save", "Dex save"),
        ("d20 evade", "evade"),
        ("d20 knowledge", "knowledge"),
        ("1d20+5隠密", "隠密"),
    ],
)
def test_a_label_is_kept_and_changes_no_die(text, label):
    [rolled] = roll(text, ScriptedDice([20]))
    assert (rolled.total, rolled.label) == (20 + 5 * ("+5" in text), label)


@pytest.mark.parametrize(
    ("text", "same_as"),
    [
        ("6x 4d6kh3", ";".join(["4d6kh3"] * 6)),
        ("6 4d6 k3", ";".join(["4d6kh3"] * 6)),
        ("6#4d6kh3", ";".join(["4d6kh3"] * 6)),
        ("1d20+5 hit, 1d8+3 damage", "1d20+5 # hit; 1d8+3 # damage"),
        ("１ｄ２０、２ｄ６；", "1d20; 2d6"),
    ],
)
def test_each_of_several_totals_has_dice_of_its_own(text, same_as):
    dice = SeededDice("seed")
    apart = [rolled for part in same_as.split(";") for rolled in roll(part, dice)]
    assert roll(text, SeededDice("seed")) == apart


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("1d1!", "at least 2 sides"),
        ("999999999d6", "at most 200 dice"),
        ("150d6+51d4", "at most 200 dice"),
        ("(" * 900, "at most 200 characters"),
        ("9" * 400, "at most 200 characters"),
        ("d6+" + "9" * 190, "at most 1,000,000"),
        ("d1001", "1 to 1,000 sides"),
        ("d0", "1 to 1,000 sides"),
        ("2d6kh3", "no more than you roll"),
        ("2d6 3", "no \\+ or - between"),
        ("d6d6", "put \\+ between"),
        ("d6+", "stops short"),
        ("2d20+5 d1", "more dice, or drop some"),
        ("2d20+5 k1", "cannot read"),
        ("2d20+5 kh", "cannot read"),
        ("1d20 stealth +5", "put # before it"),
        ("1d20 no advantage", "before the label"),
        ("2d6+1 adv", "single d20"),
        ("3d6!!", "cannot read"),
        ("3d6!>4", "cannot read"),
        ("3d6e5", "highest face"),
        ("2d6r1", "cannot read"),
        ("d6>6", "No face"),
        ("d6²", "cannot read"),
        ("d6/0", "above 0"),
        ("d6/(d2-1)", "above 0"),
        ("d6/-2", "above 0"),
        ("(d6", "still open"),
        ("d6)", "not opened"),
        ("d6*1000000*1000000", "at most 100,000,000"),
        ("21x d6", "1 to 20 totals"),
        ("15x d6; 6x d6", "1 to 20 totals"),
        ("20x 11d6", "at most 200 dice"),
        ("d6+1,5", "no dice in a part"),
        ("", "no dice"),
    ],
)
def test_bad_notation_is_refused_before_any_roll_and_names_the_limit(text, limit):
    with pytest.raises(NotationError, match=limit):
        roll(text, ScriptedDice([]))


def test_the_deepest_brackets_that_fit_are_rolled():
    assert roll("(" * 99 + "d6" + ")" * 99, ScriptedDice([4]))[0].total == 4


PIECES = [*"0126dDkhlefx+-*/% !()[],;#<>=٣²６", "d6", "2d20", "ro", "adv", "4dF"]


@settings(max_examples=500, derandomize=True)
@given(st.lists(st.sampled_from(PIECES), max_size=9).map("".join))
def test_any_text_is_rolled_within_its_dice_or_refused(text):
    with suppress(NotationError):
        for rolled in roll(text, SeededDice("seed")):
            assert abs(rolled.total) <= MAX_TOTAL
            for pool, dice in (piece for piece in rolled.pieces if isinstance(piece, Thrown)):
                assert all(face in pool.faces for die in dice for face in die.faces)


ARITHMETIC = st.recursive(
    st.sampled_from(["2", "3", "7"]),
    lambda inner: (
        st.tuples(inner, st.sampled_from(["+", "-", "*", "+-", "--", "*-", "*--"]), inner).map("".join)
        | inner.map("({})".format)
        | inner.map("-{}".format)
    ),
    max_leaves=4,
)


@settings(derandomize=True)
@given(ARITHMETIC)
def test_signs_and_brackets_mean_what_they_do_in_arithmetic(text):
    assert roll(f"{text}+d1", ScriptedDice([1]))[0].total == eval(text) + 1
