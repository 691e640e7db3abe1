"""Repair as suggested says what it will spend, and what it spent."""

import pytest

from bot.screens.contract import Scene
from bot.screens.lancer import rest
from bot.screens.lancer.screens import LANCER_SCREENS
from engine.core.dice import SeededDice
from engine.lancer import actions as act
from engine.lancer.computer.players import repair_as_suggested
from engine.lancer.game import LANCER
from engine.lancer.vocabulary import Fate
from tests.support.hangar import Hangar, foe, mech, shoot, trait, weapon


def resting(*gear, wrecked=False, **tracks):
    t = Hangar(mech(weapon(30), *gear), mech(key="B", at="0905", seat=1, repair_cap=1), foe(), fights=2)
    for name, value in tracks.items():
        setattr(t["A"], name, value)
    if wrecked:
        t["B"].fate, t["b"].aboard, t["b"].hex = Fate.WRECKED, None, t["B"].hex
    return t.do(shoot(), 15)


def scene(t):
    return Scene(
        1, None, LANCER.view(t.state, None), t.history, "XYZ", LANCER.waiting_on(t.state), over=False
    )


def board(t):
    return str(LANCER_SCREENS.boards.board(scene(t)).embed.to_dict())


def press(t):
    pressed = scene(t).view
    while action := repair_as_suggested(pressed, scene(t).view):
        t._apply(action, SeededDice("rest"))
    return t


@pytest.mark.parametrize(
    ("gear", "tracks", "bill", "spent"),
    [
        ((), {"hp": 2}, "full HP (1)", 1),
        ((), {"hp": 2, "structure": 2}, "2 Structure (4) and full HP (1)", 5),
        (
            ("everest_replaceable_parts",),
            {"structure": 2, "stress": 2},
            "2 Structure (2) and 1 Stress (2)",
            4,
        ),
    ],
)
def test_the_suggestion_and_the_receipt_both_equal_what_is_spent(gear, tracks, bill, spent):
    t = resting(*gear, **tracks)
    assert f"{bill}, which leaves {5 - spent}" in board(t)
    assert rest.rows(scene(t), t["A"], [])[0][0].label == f"Repair as suggested ({spent}), then Ready"
    press(press(t))
    assert (t["A"].repairs, t.field.round) == (5 - spent, 1)
    assert f"spent repairs on {bill}, and has {5 - spent} left" in board(t)


def test_the_suggestion_counts_repairs_that_an_ally_shares():
    lender = mech(trait("Spares", can="share repairs"), key="B", at="0905", seat=1)
    t = Hangar(mech(weapon(30)), lender, foe(), fights=2)
    t["A"].hp, t["A"].repairs = 2, 0
    assert "0 repairs and 5 shared" in board(t.do(shoot(), 15))
    assert "full HP (1), which leaves 4" in board(t)
    assert press(t)["B"].repairs == 4


def test_repairs_that_go_to_a_wreck_are_listed():
    t = resting(wrecked=True)
    assert "its own wreck (1), which leaves 0" in board(t)
    assert "the wreck of B B (3), which leaves 2" in board(press(t))
    assert "the wreck of B B (3), and has 2 left" in rest.receipts(scene(press(t)))[1]
    assert (t["A"].repairs, t["B"].fate) == (2, None)


def test_the_receipt_goes_once_a_player_has_acted():
    t = press(press(resting(hp=2)))
    while t.field.prompt or t.field.awaited == t.house:
        t._apply(t.choices()[0] if t.field.prompt else act.EndTurn(), SeededDice("rest"))
    assert rest.receipts(scene(t))
    assert not rest.receipts(scene(t.do(act.Overcharge())))


def test_a_large_party_gets_one_line_of_totals():
    others = [mech(key=key, at=at) for key, at in (("B", "0905"), ("C", "0105"))]
    t = Hangar(mech(weapon(30)), *others, foe(), fights=2)
    t["A"].hp, t["B"].structure, t["C"].hp = 1, 3, 1
    press(press(press(t.do(shoot(), 15))))
    assert rest.receipts(scene(t)) == [
        "🛠️ Repairs spent: 1 by A A, 2 by B B and 1 by C C. **Log** lists them."
    ]
    assert [t[key].repairs for key in "ABC"] == [4, 3, 4]
