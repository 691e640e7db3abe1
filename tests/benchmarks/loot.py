"""How often `hard` installs each Warp-Lancer Loot card, and what each ship ends up carrying.

The cards were not tuned on these seeds.
"""

from collections import Counter

from engine.core.simulation import play_out
from engine.warp_lancer.card_set import Options, standard_cards
from engine.warp_lancer.game import WARP_LANCER

RUNS = 200


def measure():
    cards = standard_cards()
    on_every_ship = set.intersection(*(set(ship.load_out) for ship in cards.ships.values()))
    installs, builds = Counter(dict.fromkeys(cards.loot.keys() - on_every_ship, 0)), {}
    for ship in cards.ships:
        aboard = Counter()
        for number in range(1, RUNS + 1):
            steps = list(play_out(WARP_LANCER, Options(ship=ship), ["hard"], f"report:{number}"))
            installs.update(
                {move.action.card for _, move in steps[1:] if move.action.type == "install"} - on_every_ship
            )
            aboard.update(set(steps[-1][0].state.run.installed) - on_every_ship)
        builds[ship] = {
            card: count / RUNS for card, count in sorted(aboard.items(), key=lambda c: (-c[1], c[0]))[:3]
        }
    return {
        "runs": RUNS * len(cards.ships),
        "installs": dict(sorted(installs.items(), key=lambda c: (-c[1], c[0]))),
        "builds": builds,
    }
