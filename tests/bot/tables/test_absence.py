"""Nobody wins against an opponent who has gone too."""

import pytest

from bot.tables import absence, clocks, lobby, turns
from bot.tables.table import Player, Status, Table
from bot.tables.timing import Clock, Timing
from bot.tables.venues import Channel
from engine.core.contract import Resign, Verdict
from engine.lancer.game import LANCER
from engine.ultra_warrior.game import ULTRA_WARRIOR

PEOPLE = tuple(Player(name=f"Player {n}", user_id=n) for n in (1, 2, 3))
DUELS = [(ULTRA_WARRIOR, {"scenario": 1}), (LANCER, {"mission": "duel"})]


def started(game, options, clock=Clock.SLOW, people=2, **fields):
    table = Table(
        game, game.options_type(**options), Channel(1, 1), PEOPLE[:people], timing=Timing(clock, **fields)
    )
    return clocks.wind(lobby.start(table, 1), now=100)


def after_next_deadline(table):
    now = clocks.next_deadline(table)
    return clocks.wind(absence.run_out(table, now), now)


def play_on(table, present=()):
    """Those who are present move at once, and the rest let their time run out."""
    while table.status is Status.PLAYING:
        if seat := next(([seat] for seat in present if seat in table.match.waiting_on), None):
            action = table.match.think(seat[0], "easy")
            table = clocks.wind(turns.act(table, seat[0], action), table.timing.active_at)
        else:
            table = after_next_deadline(table)
    return table


@pytest.mark.parametrize(("game", "options"), DUELS)
@pytest.mark.parametrize("clock", Clock)
@pytest.mark.parametrize("stand_ins", [False, True])
def test_a_game_in_which_nobody_ever_moves_has_no_result(game, options, clock, stand_ins):
    table = play_on(started(game, options, clock, stand_ins=stand_ins))
    assert (table.match.outcome, table.closure.by, len(table.people)) == (None, None, 2)


@pytest.mark.parametrize(("game", "options"), DUELS)
@pytest.mark.parametrize("present", [0, 1])
def test_whoever_keeps_playing_wins_when_the_other_stays_away(game, options, present):
    table = play_on(started(game, options), [present])
    assert table.match.outcome.standings[present].verdict is Verdict.WIN
    assert clocks.timed_out(table) == {1 - present}


def test_a_third_miss_waits_while_the_opponent_has_missed_one_and_counts_once_they_are_back():
    table = started(*DUELS[0]).with_timing(misses={0: 2, 1: 1}, yet_to_play=frozenset())
    assert absence.penalty(table, 0) is absence.Penalty.SAFE_MOVE
    assert absence.penalty(turns.note_presence(table, 1), 0) is absence.Penalty.FORFEIT


def test_someone_who_has_resigned_does_not_count_as_waiting_for_the_rest():
    options = next(o for o in ULTRA_WARRIOR.variants() if ULTRA_WARRIOR.seating(o).admits(3))
    table = started(ULTRA_WARRIOR, {"scenario": options.scenario}, people=3)
    loner = next(seat for seat in range(3) if turns.act(table, seat, Resign()).status is Status.PLAYING)
    assert play_on(clocks.wind(turns.act(table, loner, Resign()), 100)).match.outcome is None


def test_a_move_made_for_a_player_does_not_wipe_their_misses():
    table = started(*DUELS[0]).with_timing(misses={0: 2})
    assert turns.act_for(table, 0, table.game.fallback(table.match.view(0))).timing.misses == {0: 2}


@pytest.mark.parametrize(("game", "options"), DUELS)
@pytest.mark.parametrize("stays_for", range(1, 8))
def test_when_one_leaves_soon_after_the_other_nobody_wins_by_having_left_last(game, options, stays_for):
    table = started(game, options)
    while stays_for and table.status is Status.PLAYING:
        if 1 in table.match.waiting_on:
            table = clocks.wind(turns.act(table, 1, table.match.think(1, "easy")), table.timing.active_at)
            stays_for -= 1
        else:
            table = after_next_deadline(table)
    table = play_on(table)
    assert table.closure or not table.timing.misses.get(1)
