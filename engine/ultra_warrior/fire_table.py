"""What each weapon costs, does and needs to hit (7.1 and 7.2). It is content, so a pack may bring its own."""

from bisect import bisect_left
from functools import cached_property
from itertools import pairwise
from typing import Annotated

from pydantic import Field, ValidationInfo, field_validator

from engine.core.content import read_toml
from engine.core.model import Model
from engine.ultra_warrior.charts import Weapon

MOST_BANDS = 20
LONGEST_RANGE = 41
"""From one corner of the map to the other."""
ENERGY_WEAPONS = (Weapon.HEAT, Weapon.FROST, Weapon.DISK, Weapon.ELECTRON)
"""Those that do damage and need no loading."""


class WeaponLine(Model):
    energy: int = Field(ge=0, le=99)
    damage: int = Field(ge=0, le=99)
    to_hit: tuple[Annotated[int, Field(ge=2, le=12)], ...] = Field(max_length=MOST_BANDS)
    """The most that two dice may show, for each range band that the weapon reaches."""


class FireTable(Model):
    range_bands: tuple[Annotated[int, Field(ge=1, le=LONGEST_RANGE)], ...] = Field(max_length=MOST_BANDS)
    """Each is the longest range of its column."""
    frost: WeaponLine
    heat: WeaponLine
    electron: WeaponLine
    disk: WeaponLine
    dart: WeaponLine
    disruptor: WeaponLine

    @field_validator("range_bands")
    @classmethod
    def _rises(cls, bands: tuple[int, ...]) -> tuple[int, ...]:
        if not bands or any(near >= far for near, far in pairwise(bands)):
            raise ValueError("give the longest range of each column, each longer than the one before")
        return bands

    @field_validator(*(weapon.value for weapon in Weapon))
    @classmethod
    def _fits_its_weapon(cls, line: WeaponLine, info: ValidationInfo) -> WeaponLine:
        bands = info.data.get("range_bands")
        if bands and not 1 <= len(line.to_hit) <= len(bands):
            raise ValueError(
                f"to_hit has {len(line.to_hit)} numbers, and needs from 1 to {len(bands)}: "
                "one for each of the range_bands that the weapon reaches"
            )
        if not line.energy and info.field_name != Weapon.DART:
            raise ValueError("energy is at least 1, as only a dart works without a suit")
        if info.field_name == Weapon.DISRUPTOR and line.damage:
            raise ValueError("damage is 0, as the Disruptor only breaks Barriers")
        if info.field_name != Weapon.DISRUPTOR and not line.damage:
            raise ValueError("damage is at least 1")
        return line

    @cached_property
    def lines(self) -> dict[Weapon, WeaponLine]:
        return {weapon: getattr(self, weapon.value) for weapon in Weapon}

    @cached_property
    def reaches(self) -> dict[Weapon, int]:
        return {weapon: self.range_bands[len(line.to_hit) - 1] for weapon, line in self.lines.items()}

    @cached_property
    def farthest(self) -> Weapon:
        """The energy weapon with the longest reach."""
        return max(ENERGY_WEAPONS, key=self.reaches.__getitem__)

    @cached_property
    def least_energy(self) -> int:
        """With less than this, a warrior can fire no energy weapon."""
        return min(self.lines[weapon].energy for weapon in ENERGY_WEAPONS)

    @cached_property
    def main_weapons(self) -> tuple[Weapon, ...]:
        """The two hardest hitting energy weapons, and the farthest: what a turn's danger is judged by."""
        hardest = sorted(ENERGY_WEAPONS, key=lambda weapon: -self.lines[weapon].damage)
        return tuple(dict.fromkeys((*hardest[:2], self.farthest)))

    def to_hit(self, weapon: Weapon, distance: int) -> int:
        """Past the weapon's reach this is its last column, which only the tower may use (9.6)."""
        row = self.lines[weapon].to_hit
        return row[min(bisect_left(self.range_bands, distance), len(row) - 1)]

    def laser_to_hit(self, distance: int) -> int:
        """9.6: for the tower, one column of the Heat row runs from 11 hexes to the edge of the map."""
        return self.to_hit(Weapon.HEAT, min(distance, 11))

    def worst_to_hit(self, weapon: Weapon, distance: int) -> int:
        """At that range or any shorter one."""
        return min(self.lines[weapon].to_hit[: bisect_left(self.range_bands, distance) + 1])


BUILT_IN_TABLE = FireTable.model_validate(read_toml("ultra_warrior", "fire_table.toml")["fire_table"])
