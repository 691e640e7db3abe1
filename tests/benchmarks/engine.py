"""The microseconds of processor time that each game takes to apply an action, and to turn it into JSON."""

import statistics
import time

from bot.games import GAMES
from engine.core import snapshots
from engine.core.records import entry_text
from engine.core.simulation import play_out

RECORDED_ACTIONS = 3000
ROUNDS = 5


def record(game):
    """Whole games between `normal` computers, of every variant in turn, until there are enough actions."""
    games, count = [], 0
    while count < RECORDED_ACTIONS:
        for options in game.variants():
            levels = ["normal"] * game.seating(options).fewest
            games.append(list(play_out(game, options, levels, f"engine:{len(games)}")))
            count += len(games[-1]) - 1
    return games


def apply(steps):
    """Through `Match.act`, as the bot does: the rules, the dice, recent events and the undo checkpoint."""
    match = steps[0][0]
    for _, move in steps[1:]:
        match, _ = match.act(move.seat, move.action)
    assert match.outcome


def save(steps):
    """The snapshot and the log entry that the bot stores after an action."""
    for match, move in steps[1:]:
        snapshots.save(match)
        entry_text(move)


def microseconds(work, games):
    """The mean for an action, in the median round."""
    rounds = []
    for _ in range(ROUNDS):
        began = time.process_time()
        for steps in games:
            work(steps)
        rounds.append(time.process_time() - began)
    return round(1e6 * statistics.median(rounds) / sum(len(steps) - 1 for steps in games), 1)


def measure():
    figures = {"apply_us": {}, "save_us": {}}
    for name, plugin in GAMES.items():
        games = record(plugin.rules)
        figures["apply_us"][name] = microseconds(apply, games)
        figures["save_us"][name] = microseconds(save, games)
    return figures
