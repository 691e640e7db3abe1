"""The chart at the end of an Ultra-Warrior game, which is drawn from the final sheets alone."""

import itertools
from dataclasses import replace

import pytest

from bot.screens.ultra_warrior.review import chart
from engine.core.contract import Resign
from engine.core.simulation import play_out
from engine.ultra_warrior.events import ShieldSet
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import SCENARIOS, Options
from engine.ultra_warrior.state import Status


def played(scenario):
    options = Options(scenario=scenario)
    return list(play_out(ULTRA_WARRIOR, options, ["normal"] * ULTRA_WARRIOR.seating(options).most, "chart"))


def panels(match):
    drawing = chart([match.view(seat) for seat in range(match.state.field.seats)]).drawing
    assert drawing.png()
    return {panel.title: panel.values for panel in drawing.panels}


def without_notes(match):
    """As a game was saved before sheets had notes of their turns."""
    sheets = {name: sheet.model_copy(update={"turns": ()}) for name, sheet in match.state.sheets.items()}
    return replace(match, state=match.state.model_copy(update={"sheets": sheets}))


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_the_chart_shows_each_sheet_as_every_turn_left_it(scenario):
    steps = played(scenario)
    ends, shields = {0: steps[0][0].state.sheets}, {}
    for (before, _), (after, move) in itertools.pairwise(steps):
        turn = before.state.field.turn
        ends[turn] = after.state.sheets
        shields |= {(turn, e.warrior): e.amount for e in move.events if isinstance(e, ShieldSet)}
    last = steps[-1][0]
    names = [name for name, each in last.state.field.warriors.items() if each.status is not Status.RESERVE]
    assert panels(last) == {
        "Energy left": tuple(tuple(sheets[name].energy.now for sheets in ends.values()) for name in names),
        "Shield set": tuple(tuple(shields.get((turn, name)) for turn in ends) for name in names),
        "EC Suit left": tuple(tuple(sheets[name].suit.now for sheets in ends.values()) for name in names),
    }


def test_turns_that_were_saved_without_notes_are_left_blank_and_the_rest_are_right():
    steps = played(1)
    saved_at = next(at for at, (match, _) in enumerate(steps) if match.state.field.turn == 3)
    match = without_notes(steps[saved_at][0])
    for _, move in steps[saved_at + 1 :]:
        match, _ = match.act(move.seat, move.action)
    whole = panels(steps[-1][0])
    assert panels(match) == {
        "Energy left": tuple((each[0], None, None, *each[3:]) for each in whole["Energy left"]),
        "Shield set, from turn 4": tuple((None,) * 4 + each[4:] for each in whole["Shield set"]),
        "EC Suit left": tuple((each[0], None, None, *each[3:]) for each in whole["EC Suit left"]),
    }


def test_a_game_with_no_notes_at_all_charts_its_start_and_end_and_claims_no_shields():
    match = without_notes(next(match for match, _ in played(1) if match.state.field.turn == 3))
    sheets = match.state.sheets.values()
    assert panels(match.act(0, Resign())[0]) == {
        "Energy left": tuple((150, None, None, sheet.energy.now) for sheet in sheets),
        "EC Suit left": tuple((30, None, None, sheet.suit.now) for sheet in sheets),
    }


def test_the_chart_says_why_a_warrior_whose_suit_was_destroyed_has_no_energy():
    matches = [match for match, _ in play_out(ULTRA_WARRIOR, Options(), ["easy", "easy"], "a")]
    early, last = (chart([match.view(0), match.view(1)]) for match in (matches[20], matches[-1]))
    assert not early.drawing.note
    assert "suit is destroyed, all its energy is lost" in last.drawing.note
    assert last.drawing.note in last.alt_text
