"""Maps, fights, and the missions that string them together."""

from enum import StrEnum
from functools import lru_cache
from typing import Self

from pydantic import Field, model_validator

from engine.core.hexes import Hex
from engine.core.model import Model
from engine.lancer.vocabulary import Skill

MOST_MECHS = 5


class Ground(StrEnum):
    """Each is its character in a map file."""

    OPEN = "."
    DIFFICULT = "^"
    DANGEROUS = "!"
    BRUSH = "*"
    WATER = "~"
    BARRIER = "="
    WALL = "#"
    RISE = "1"
    HILL = "2"
    HEIGHTS = "3"
    """These three are open ground, so many spaces up."""


LEVELS = {Ground.RISE: 1, Ground.HILL: 2, Ground.HEIGHTS: 3}


class Board(Model):
    name: str
    rows: tuple[str, ...]

    @model_validator(mode="after")
    def _is_a_grid(self) -> Self:
        if len({len(row) for row in self.rows}) != 1 or set("".join(self.rows)) - set(Ground):
            raise ValueError(f"a map is rows of equal length, made of {' '.join(Ground)}")
        return self


class Zone(Model):
    """The hexes between two opposite corners."""

    name: str = ""
    first: Hex
    last: Hex

    @property
    def hexes(self) -> frozenset[Hex]:
        return _between(self.first, self.last)


@lru_cache(maxsize=64)
def _between(first: Hex, last: Hex) -> frozenset[Hex]:
    columns, rows = range(first.column, last.column + 1), range(first.row, last.row + 1)
    return frozenset(Hex(column, row) for column in columns for row in rows)


class Sitrep(StrEnum):
    BASIC = "basic"
    CONTROL = "control"
    ESCORT = "escort"
    EXTRACTION = "extraction"
    GAUNTLET = "gauntlet"
    HOLDOUT = "holdout"
    RECON = "recon"


ROUNDS = {
    Sitrep.BASIC: 20,  # The rules set no limit, but every game must end.
    Sitrep.CONTROL: 6,
    Sitrep.ESCORT: 8,
    Sitrep.EXTRACTION: 10,
    Sitrep.GAUNTLET: 8,
    Sitrep.HOLDOUT: 6,
    Sitrep.RECON: 6,
}


class Reward(StrEnum):
    INTEL = "intel"
    """Every enemy on the map is scanned."""
    STATIC = "static"
    """Every enemy on the map is Impaired until the end of its next turn."""
    PLATING = "plating"
    """The mech that passes gains Overshield."""


class Challenge(Model):
    """A Skill Check on offer, from its hex or the next."""

    name: str
    hex: Hex
    skill: Skill
    reward: Reward
    fiddly: bool = False
    """+1 Difficulty for a mech that has no fine hands."""


class Fight(Model):
    title: str
    sitrep: Sitrep
    board: Board
    starts: tuple[Zone, ...] = Field(min_length=2)
    """The party's, then those of the enemy, who arrive in each by turns."""
    zones: tuple[Zone, ...] = ()
    objective: Hex | None = None
    challenges: tuple[Challenge, ...] = ()
    roster: tuple[str, ...] = ()
    boss: bool = False
    waves: tuple[float, ...] = (1,)
    """The share of the enemy that arrives in each round."""
    budgets: tuple[float, ...] = ()
    """At standard difficulty, in regular enemies, for each size of party from 1."""


class Mission(Model):
    title: str
    briefing: str
    fights: tuple[Fight, ...] = Field(min_length=1)
    versus: bool = False
