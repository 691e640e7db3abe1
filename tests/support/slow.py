"""Work that a worker process can import."""

import time
from pathlib import Path

from engine.ultra_warrior.game import UltraWarrior


def stall(view, stream):
    """Thinks until the test lets it go."""
    while not Path("go").exists():
        Path("thinking").touch()
        time.sleep(0.01)
    return UltraWarrior.computers["normal"](view, stream)


class Pondering(UltraWarrior):
    computers = UltraWarrior.computers | {"slow": stall}
    slow_computers = frozenset({"slow"})
