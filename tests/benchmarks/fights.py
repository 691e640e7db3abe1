"""LANCER fights between random legal builds, with random play. Each must end with no error."""

import traceback

from engine.lancer.abilities.asking import MOST_STEPS
from tests.support.fuzzing import at_close_quarters, play_to_the_end, random_fight

FIGHTS, ROUNDS = 2000, 3


def measure(small=False):
    chains, failed = {}, {}
    for seed in range(20 if small else FIGHTS):
        try:
            chains[seed] = play_to_the_end(at_close_quarters(random_fight(seed, ROUNDS), seed), seed)
        except Exception as error:
            failed[seed] = traceback.format_exception_only(error)[-1].strip()
    return {
        "ended": len(chains),
        "failed": failed,
        "endless": [seed for seed, chain in chains.items() if chain >= MOST_STEPS],
        "longest_chain": max(chains.values(), default=0),
    }
