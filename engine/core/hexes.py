"""A flat-topped hex grid. Hexes are numbered column then row; even columns sit half a hex lower."""

import re
from enum import Enum
from functools import lru_cache
from typing import Any, NamedTuple

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema


class Direction(Enum):
    """Clockwise from the top, as steps in columns and in half rows."""

    N = (0, -2)
    NE = (1, -1)
    SE = (1, 1)
    S = (0, 2)
    SW = (-1, 1)
    NW = (-1, -1)


_STEPS = [direction.value for direction in Direction]
_WRITTEN = re.compile(r"(\d\d|-[1-9]\d?)(\d\d|-[1-9]\d?)", re.ASCII)
"""A push or an area can run past the map's first row or column, and must still be read back once saved."""


class Hex(NamedTuple):
    column: int
    row: int

    def __str__(self) -> str:
        return _written(self)

    @classmethod
    def parse(cls, text: object) -> "Hex":
        if isinstance(text, Hex):
            return text
        return _parsed(text if isinstance(text, str) else "")

    @classmethod
    def __get_pydantic_core_schema__(cls, source: Any, handler: GetCoreSchemaHandler) -> CoreSchema:
        return core_schema.no_info_plain_validator_function(
            cls.parse, serialization=core_schema.to_string_ser_schema()
        )

    @property
    def depth(self) -> int:
        """How far down the centre lies, in half rows."""
        return 2 * self.row + 1 - self.column % 2

    def shifted(self, columns: int, half_rows: int) -> "Hex":
        column, row = self
        return Hex(column + columns, row + (half_rows + 1 - column % 2) // 2)

    def step(self, direction: Direction) -> "Hex":
        return self.shifted(*direction.value)

    def neighbours(self) -> tuple["Hex", ...]:
        return _neighbours(self)

    def distance(self, other: "Hex") -> int:
        (column, row), (far_column, far_row) = self, other
        across = abs(column - far_column)
        beyond = abs(2 * (row - far_row) - column % 2 + far_column % 2) - across
        return across + beyond // 2 if beyond > 0 else across

    def ring(self, radius: int) -> list["Hex"]:
        """Every hex at exactly that distance, whether or not it is on a map."""
        column, row = self
        return [Hex(column + across, row + down) for across, down in _ring(column % 2, radius)]

    def within(self, radius: int) -> list["Hex"]:
        """Every hex up to that distance, nearest first."""
        return [spot for distance in range(radius + 1) for spot in self.ring(distance)]


@lru_cache(maxsize=64)
def _ring(parity: int, radius: int) -> list[tuple[int, int]]:
    """In columns and rows from its centre, which differ between odd and even columns."""
    if radius == 0:
        return [(0, 0)]
    return [
        (radius * corner[0] + along * side[0], (radius * corner[1] + along * side[1] + 1 - parity) // 2)
        for corner, side in zip(_STEPS, _STEPS[2:] + _STEPS[:2], strict=True)
        for along in range(radius)
    ]


@lru_cache(maxsize=1024)
def _written(spot: Hex) -> str:
    return f"{spot.column:02}{spot.row:02}"


@lru_cache(maxsize=2048)
def _parsed(text: str) -> Hex:
    if not (found := _WRITTEN.fullmatch(text)):
        raise ValueError('a hex is four digits, column then row, such as "0412"')
    return Hex(int(found[1]), int(found[2]))


@lru_cache(maxsize=1024)
def _neighbours(spot: Hex) -> tuple[Hex, ...]:
    return tuple(spot.shifted(columns, half_rows) for columns, half_rows in _STEPS)
