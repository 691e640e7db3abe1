"""A fire table laid out for the quickest look-ups."""

from dataclasses import dataclass
from functools import lru_cache

from engine.ultra_warrior.charts import Weapon, chance
from engine.ultra_warrior.fire_table import LONGEST_RANGE, FireTable


@dataclass(frozen=True, slots=True, eq=False)
class QuickChart:
    """It is compared by identity, so that it costs nothing as the key of a cache."""

    energy: dict[Weapon, int]
    damage: dict[Weapon, int]
    reach: dict[Weapon, int]
    odds: dict[Weapon, list[float]]
    """By range, and 0 beyond the weapon's reach."""
    longest: int
    main_weapons: tuple[Weapon, ...]


@lru_cache(maxsize=32)
def quick_chart(table: FireTable) -> QuickChart:
    return QuickChart(
        energy={weapon: line.energy for weapon, line in table.lines.items()},
        damage={weapon: line.damage for weapon, line in table.lines.items()},
        reach=table.reaches,
        odds={
            weapon: [
                chance(table.to_hit(weapon, distance)) if distance <= reach else 0
                for distance in range(LONGEST_RANGE + 1)
            ]
            for weapon, reach in table.reaches.items()
        },
        longest=table.reaches[table.farthest],
        main_weapons=table.main_weapons,
    )
