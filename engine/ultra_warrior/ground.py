"""The terrain of every hex."""

from collections.abc import Iterator
from typing import Self

from pydantic import field_validator

from engine.core.hexes import Hex
from engine.core.model import Model
from engine.ultra_warrior.charts import ENTRY_COST, Terrain

SIZE = 28
_TERRAINS = {
    ".": Terrain.CLEAR,
    "F": Terrain.FOREST,
    "I": Terrain.ICE,
    "W": Terrain.WATER,
    "*": Terrain.FIRE,
    "L": Terrain.LAVA,
}
_LETTERS = {terrain: letter for letter, terrain in _TERRAINS.items()}


def on_map(spot: Hex) -> bool:
    return 1 <= spot.column <= SIZE and 1 <= spot.row <= SIZE


def steps_to_edge(spot: Hex) -> int:
    return min(spot.column - 1, spot.row - 1, SIZE - spot.column, SIZE - spot.row)


def all_hexes() -> Iterator[Hex]:
    return (Hex(column, row) for column in range(1, SIZE + 1) for row in range(1, SIZE + 1))


class Ground(Model):
    rows: tuple[str, ...]
    """One letter per hex. Files may put spaces between the letters."""

    @field_validator("rows")
    @classmethod
    def _is_a_whole_map(cls, rows: tuple[str, ...]) -> tuple[str, ...]:
        rows = tuple(row.replace(" ", "") for row in rows)
        if len(rows) != SIZE:
            raise ValueError(f"a map has {SIZE} rows, not {len(rows)}")
        for number, row in enumerate(rows, 1):
            if len(row) != SIZE or not set(row) <= _TERRAINS.keys():
                raise ValueError(f"row {number} must be {SIZE} of these: {' '.join(_TERRAINS)}")
        return rows

    def at(self, spot: Hex) -> Terrain:
        """Beyond the edge everything is clear."""
        column, row = spot
        if 1 <= column <= SIZE and 1 <= row <= SIZE:
            return _TERRAINS[self.rows[row - 1][column - 1]]
        return Terrain.CLEAR

    def harms(self, spot: Hex) -> bool:
        """6.11: what cannot be entered hurts whoever is caught in it."""
        return self.at(spot) not in ENTRY_COST

    def changed(self, spot: Hex, terrain: Terrain) -> Self:
        rows = list(self.rows)
        row = rows[spot.row - 1]
        rows[spot.row - 1] = row[: spot.column - 1] + _LETTERS[terrain] + row[spot.column :]
        return self.model_copy(update={"rows": tuple(rows)})
