from collections import deque

import pytest

from engine.core.simulation import play_out
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import SCENARIOS, Options


def outcome(number, levels, seed):
    [(match, _)] = deque(play_out(ULTRA_WARRIOR, Options(scenario=number), levels, str(seed)), maxlen=1)
    return match.outcome


def wins(number, levels, seat, games=20):
    return sum(outcome(number, levels, seed).standings[seat].verdict == "win" for seed in range(games))


@pytest.mark.parametrize("number", SCENARIOS)
def test_200_games_of_each_scenario_all_end(number):
    seating, levels = ULTRA_WARRIOR.seating(Options(scenario=number)), ("normal", "easy", "random")
    for seed in range(200):
        seats = seating.most if seed % 10 == 0 else seating.fewest
        assert outcome(number, [levels[seed // 3**seat % 3] for seat in range(seats)], seed) is not None


@pytest.mark.parametrize("level", ["easy", "normal"])
@pytest.mark.parametrize("number", [1, 2, 3, 4, 5, 7, 8])
def test_each_side_of_each_scenario_beats_random_play(number, level):
    assert wins(number, (level, "random"), 0, games=5) + wins(number, ("random", level), 1, games=5) >= 9


@pytest.mark.parametrize("number", [1, 4, 8])
def test_normal_beats_easy_in_even_duels(number):
    assert wins(number, ("normal", "easy"), 0) + wins(number, ("easy", "normal"), 1) > 24


def test_normal_takes_the_tower_more_often_than_easy():
    assert wins(6, ["normal"], 0) > wins(6, ["easy"], 0) > 0


@pytest.mark.parametrize(("number", "ending"), [(3, "goal-reached"), (7, "escaped")])
def test_a_computer_plays_for_the_objective(number, ending):
    assert outcome(number, ("easy", "random"), 0).ending == ending
