"""The map after one action against the same map drawn afresh, PNG included, over three whole games."""

import statistics
import time

from bot.pictures import cache
from bot.screens.ultra_warrior import map as uw_map
from engine.core.simulation import play_out
from engine.ultra_warrior.game import ULTRA_WARRIOR
from engine.ultra_warrior.scenarios import Options

AFRESH_EVERY = 8


def forget_drawings():
    """Fonts stay loaded: opening them is not drawing."""
    cache.clear()


def milliseconds(field):
    began = time.process_time()
    uw_map.hex_map(field).png()
    return (time.process_time() - began) * 1000


def measure():
    fields = [
        match.state.field
        for scenario in (1, 4, 5)
        for match, _ in play_out(ULTRA_WARRIOR, Options(scenario=scenario), ("normal", "easy"), "bench")
    ]
    # Nothing is warmed first, so the mean includes each first sight of a map, a scale or a changed hex.
    after_one_action = [milliseconds(field) for field in fields]
    afresh = []
    for field in fields[::AFRESH_EVERY]:
        forget_drawings()
        afresh.append(milliseconds(field))
    return {
        "boards": len(fields),
        "after_one_action_ms": round(statistics.mean(after_one_action), 2),
        "afresh_ms": round(statistics.mean(afresh), 2),
        "speedup": round(statistics.mean(afresh) / statistics.mean(after_one_action), 1),
    }
