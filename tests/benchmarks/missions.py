"""LANCER's balance: a party's wins in each mission at standard difficulty, against the `normal` enemy."""

from engine.core.simulation import play_out
from engine.lancer.content.catalogue import missions
from engine.lancer.game import LANCER
from engine.lancer.options import Options

GAMES = 39
PARTIES = (1, 3, 5)
SEED = 7919
"""Never tune a budget on this seed, or the figures would flatter it."""


def is_won(mission, party, level, number):
    """The same game as `gamewarden simulate lancer --seed SEED` plays. It ends, or this does not return."""
    options = Options(mission=mission, party=party)
    *_, (match, _) = play_out(LANCER, options, [level, "normal"], f"{SEED}:{number}")
    return match.outcome.standings[0].verdict == "win"


def measure(games=GAMES):
    return {
        f"{mission} {level}": [
            sum(is_won(mission, party, level, number) for number in range(1, games + 1)) for party in PARTIES
        ]
        for mission in missions()
        for level in ("normal", "random")
    }
