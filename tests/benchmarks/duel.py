"""How `hard` scores at Ultra-Warrior, how the plans score against `random`, and what a duel costs."""

import statistics
import time
from collections import deque

from engine.core.simulation import play_out
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options

GAMES = 100
MIRROR_GAMES = 10
DUELS = (1, 4, 8)
OTHERS = (2, 3, 5, 7)
OTHER_GAMES = 40
TOWER = 6
POINTS = {"win": 1, "draw": 0.5, "loss": 0}


def play(scenario, levels, number):
    """The standings, and the processor time of the whole game: both sides' thinking and the rules."""
    began = time.process_time()
    [(match, _)] = deque(play_out(ULTRA_WARRIOR, Options(scenario=scenario), levels, f"duel:{number}"), 1)
    return match.outcome.standings, time.process_time() - began


def series(scenario, player, rival, games=GAMES):
    """The player's share of the points, with sides swapped after each game, and each game's seconds."""
    points, seconds = 0, []
    for number in range(games):
        seat = number % 2
        standings, spent = play(scenario, (rival, player) if seat else (player, rival), number)
        points += POINTS[standings[seat].verdict]
        seconds.append(spent)
    return points / games, seconds


def cost(seconds):
    return {"mean": round(statistics.mean(seconds), 2), "most": round(max(seconds), 2)}


def measure():
    plans = list(ULTRA_WARRIOR.plans)
    hard = {n: {rival: series(n, "hard", rival) for rival in ("normal", *plans)} for n in DUELS}
    others = {n: series(n, "hard", "normal", OTHER_GAMES) for n in OTHERS}
    towers = [play(TOWER, ["hard"], number)[0][0].verdict for number in range(GAMES)]
    mirrored = [spent for n in DUELS for spent in series(n, "hard", "hard", MIRROR_GAMES)[1]]
    return {
        "games_each": GAMES,
        "hard_against": {n: {rival: score for rival, (score, _) in row.items()} for n, row in hard.items()},
        "against_random": {n: {plan: series(n, plan, "random")[0] for plan in plans} for n in DUELS},
        "hard_against_normal_elsewhere": {
            n: {"games": OTHER_GAMES, "score": score, "cpu_seconds": cost(each)}
            for n, (score, each) in others.items()
        },
        "tower_solved": towers.count("win") / GAMES,
        "cpu_seconds_per_duel": cost([s for row in hard.values() for _, each in row.values() for s in each]),
        "cpu_seconds_hard_against_hard": cost(mirrored),
    }
