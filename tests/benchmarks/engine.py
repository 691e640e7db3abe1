"""How fast each game applies recorded actions, beside random play of OpenSpiel's Python tic-tac-toe."""

import random
import time
from functools import partial

import pyspiel
from open_spiel.python.games import tic_tac_toe  # noqa: F401  Importing it registers the game.

from bot.games import GAMES
from engine.core.match import Match
from engine.core.simulation import play_out

RECORDED_ACTIONS = 3000
BASELINE_GAMES = 600
ROUNDS = 15


def record(game):
    """Whole games between `normal` computers, of every variant in turn, until there are enough actions."""
    games, count = [], 0
    while count < RECORDED_ACTIONS:
        for options in game.variants():
            seats, seed = game.seating(options).fewest, f"engine:{len(games)}"
            _, *moves = (move for _, move in play_out(game, options, ["normal"] * seats, seed))
            games.append((Match.start(game, options, seats, seed)[0], moves))
            count += len(moves)
    return games


def replay(games):
    """Through `Match.act`, as the bot does: the rules, the dice, recent events and the undo checkpoint."""
    for match, moves in games:
        for move in moves:
            match, _ = match.act(move.seat, move.action)
        assert match.outcome
    return sum(len(moves) for _, moves in games)


def play_randomly(game, luck):
    steps = 0
    for _ in range(BASELINE_GAMES):
        state = game.new_initial_state()
        while not state.is_terminal():
            state.apply_action(luck.choice(state.legal_actions()))
            steps += 1
    return steps


def measure():
    baseline = partial(play_randomly, pyspiel.load_game("python_tic_tac_toe"), random.Random(0))
    ratios, rates = {}, {}
    for name, plugin in GAMES.items():
        ours, theirs = by_turns(partial(replay, record(plugin.rules)), baseline)
        ratios[name] = round(ours / theirs, 3)
        rates[name] = {"actions_per_second": round(ours), "baseline_steps_per_second": round(theirs)}
    return ratios | {"rates": rates}


def by_turns(*runs):
    """Each one's steps per second of processor time. They alternate, so that noise falls on all alike."""
    steps, seconds = [0] * len(runs), [0.0] * len(runs)
    for _ in range(ROUNDS):
        for index, run in enumerate(runs):
            began = time.process_time()
            steps[index] += run()
            seconds[index] += time.process_time() - began
    return [count / spent for count, spent in zip(steps, seconds, strict=True)]
