"""What a LANCER board costs on the worst content, counted in calls and never timed."""

import sys
from dataclasses import replace

import pytest

from bot.commands.lancer import autocomplete
from bot.screens.contract import Scene
from bot.screens.lancer.screens import LANCER_SCREENS
from engine.core.match import Match
from engine.lancer import actions as act
from engine.lancer.compcon import read_lcp, read_pilot
from engine.lancer.game import LANCER
from engine.lancer.packs import CONTENT_PACKS
from tests.support import oversized

MOST_CALLS = 400_000
"""Of Python functions, with cold caches. `scripts/bench homebrew` turns it into time."""


def bounded(work, *arguments):
    calls = 0

    def count(frame, event, argument):
        nonlocal calls
        calls += event == "call"
        assert calls < MOST_CALLS

    sys.setprofile(count)
    try:
        return work(*arguments)
    finally:
        sys.setprofile(None)


@pytest.mark.parametrize(("shape", "size"), [("Blast", 2), ("Cone", 1), ("Line", 2), ("Burst", 3), (None, 1)])
def test_no_board_suggestion_or_move_does_unbounded_work(shape, size):
    build = read_pilot("pilot.json", oversized.pilot_file(shape, size=size)).mechs[0].build
    pack = read_lcp("pack.lcp", oversized.pack_file(shape, size=size, classes=1, features=80))
    options = CONTENT_PACKS.options(pack, {"mission": "skirmish", "difficulty": "hard"})
    match, _ = Match.start(LANCER, options.model_copy(update={"builds": (build,) * 5}), 6, "seed")
    match, screens, turns = replace(match, state=oversized.crowded(match.state)), LANCER_SCREENS.boards, set()
    while len(turns) < 2:
        seat = min(match.waiting_on)
        action = bounded(match.think, seat, "hard")
        if not match.state.field.prompt:
            turns.add(seat == match.state.field.house)
            for menu in ("", "skirmish", "gear"):
                view, names, orders = match.view(seat), ["Someone"] * 6, LANCER.orders_type()
                scene = Scene(1, seat, view, [], names, match.waiting_on, False, menu=menu, orders=orders)
                assert bounded(screens.sheet if seat == 5 else screens.board, scene).rows
            assert bounded(autocomplete.weapons(act.Skirmish), match.view(seat))
            bounded(autocomplete.targets, match.view(seat), act.Skirmish, "Gun 37")
            bounded(autocomplete.gear, match.view(seat))
            match, _ = bounded(match.act, seat, action)
            while match.state.field.prompt and match.state.field.turn:
                match, _ = bounded(
                    match.act, min(match.waiting_on), match.think(min(match.waiting_on), "hard")
                )
            action = act.EndTurn()
        match, _ = bounded(match.act, min(match.waiting_on), action)
