"""The ways of fighting that a search tries for itself, and expects of others."""

from functools import lru_cache
from typing import NamedTuple

from engine.ultra_warrior.charts import Traits, Weapon
from engine.ultra_warrior.computer.hard.quick_chart import QuickChart


class Stance(NamedTuple):
    weapon: Weapon
    opens_at: int
    """He closes to this range before he fires. A Velthron adds his bonus."""
    nerve: float = 0.6
    """His shield, as a share of the damage to expect."""
    reserve: int = 40
    """Energy that he is loath to put into a shield, or to shoot away if he guards a goal."""
    melts: bool = False
    """He fires at the ground under his enemy, who must then spend his impulses on leaving it."""
    hides: bool = False
    """He keeps away and out of sight, and lets the enemy's shield go to waste."""
    pursues_objective: bool = True
    """The scenario's objective comes before an enemy who is out of range."""


RUSH = Stance(Weapon.FROST, 3)
BRAWL = Stance(Weapon.FROST, 5)
SKIRMISH = Stance(Weapon.HEAT, 8)
SNIPE = Stance(Weapon.HEAT, 15)
PIERCE = Stance(Weapon.DISK, 5)
MELT = Stance(Weapon.HEAT, 8, melts=True)
HIDE = Stance(Weapon.FROST, 0, hides=True)
DASH = Stance(Weapon.FROST, -4, nerve=0.3, reserve=20)
AMBUSH = Stance(Weapon.FROST, 5, nerve=0, reserve=14)
MOAT = Stance(Weapon.FROST, 0, nerve=0, melts=True)
HUNT = Stance(Weapon.FROST, 4, pursues_objective=False)


def shield_for(stance: Stance, energy: int, threat: float) -> int:
    return min(round(threat * stance.nerve), max(energy - stance.reserve, energy // 8))


@lru_cache(maxsize=512)
def threat_from(chart: QuickChart, enemy: Traits, gap: int) -> float:
    """The most damage that he can expect to do in a turn, by closing in and then firing."""
    impulses = len(enemy.impulses)
    return max(
        (
            chart.odds[weapon][distance] * chart.damage[weapon] * (impulses - steps)
            for steps in range(impulses)
            for weapon in chart.main_weapons
            if (distance := max(0, gap - steps - 2 - enemy.range_bonus)) <= chart.reach[weapon]
        ),
        default=0,
    )
