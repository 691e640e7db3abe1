"""LANCER's balance: a party's wins in each mission at standard difficulty, against the `normal` enemy."""

from engine.core.simulation import play_out
from engine.lancer.content.catalogue import missions
from engine.lancer.game import LANCER
from engine.lancer.options import Options

GAMES = 100
PARTIES = (1, 3, 5)


def wins(mission, party, level):
    """The same games as `gamewarden simulate lancer --seed 0`. Each one ends, or this does not return."""
    total = 0
    for number in range(1, GAMES + 1):
        *_, (match, _) = play_out(
            LANCER, Options(mission=mission, party=party), [level, "normal"], f"0:{number}"
        )
        total += match.outcome.standings[0].verdict == "win"
    return total


def measure():
    return {
        f"{mission} {level}": [wins(mission, party, level) for party in PARTIES]
        for mission in missions()
        for level in ("normal", "random")
    }
