"""LANCER's balance: how often a party of `normal` computers wins at standard difficulty."""

import itertools
from collections import defaultdict
from statistics import mean

from engine.core.simulation import play_out
from engine.lancer.content.catalogue import TIERS, missions
from engine.lancer.content.missions import MOST_MECHS
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.rulesets import RulesetName

GAMES = 3
"""Of each mission, in each cell."""
SEED = 7927
"""Never tune a budget on this seed, or the figures would flatter it."""
CELLS = list(itertools.product(TIERS, RulesetName, range(1, MOST_MECHS + 1)))


def is_won(options, level, seed):
    """It ends, or this does not return."""
    *_, (match, _) = play_out(LANCER, options, [level, "normal"], seed)
    return match.outcome.standings[0].verdict == "win"


def results(cell, games, level="normal"):
    """By mission. No two games share a seed."""
    tier, ruleset, party = cell
    return {
        name: [
            is_won(
                Options(mission=name, party=party, tier=tier, ruleset=ruleset),
                level,
                f"{SEED}:{name}:{tier}:{ruleset}:{party}:{n}",
            )
            for n in range(games)
        ]
        for name, mission in missions().items()
        if not mission.versus
    }


def figures(by_cell):
    """Percentages: for each tier and ruleset by the number of mechs, and for each mission."""
    cells, by_mission = defaultdict(list), defaultdict(list)
    for (tier, ruleset, _), found in by_cell.items():
        cells[f"tier {tier} {ruleset}"].append(round(100 * mean(itertools.chain(*found.values()))))
        for name, wins in found.items():
            by_mission[name] += wins
    every = list(itertools.chain(*cells.values()))
    return {
        **cells,
        "lowest": min(every),
        "highest": max(every),
        "missions": {name: round(100 * mean(wins)) for name, wins in by_mission.items()},
    }


def random_wins():
    """Of a party of three that plays at random, in one game of each mission at each tier."""
    cells = [(tier, RulesetName.REFERENCE, 3) for tier in TIERS]
    return sum(sum(wins) for cell in cells for wins in results(cell, 1, "random").values())


def measure(games=GAMES):
    return figures({cell: results(cell, games) for cell in CELLS}) | {"random_wins": random_wins()}
