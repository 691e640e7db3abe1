"""Scenarios (9.0): who fights, where, for how long and for what."""

from functools import cache
from typing import Annotated, Self

from pydantic import Field, model_validator

from engine.core.content import read_toml
from engine.core.hexes import Hex
from engine.core.model import Model
from engine.ultra_warrior.charts import Species
from engine.ultra_warrior.ground import Ground

SCENARIOS = range(1, 9)
TOWER = "Tower"

Name = Annotated[str, Field(min_length=1, max_length=16)]


class Options(Model):
    scenario: int = Field(default=1, ge=SCENARIOS[0], le=SCENARIOS[-1])


class Force(Model):
    """One warrior. He has either a `start`, or someone whom he `replaces`."""

    name: Name
    side: int = Field(ge=0, le=3)
    energy: int = Field(ge=0)
    suit: int = Field(default=30, ge=1)
    species: Species = Species.HUMAN
    start: Hex | None = None
    replaces: Name | None = None
    keeps_away: int = 0
    """A replacement arrives at least this far from every enemy."""

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if (self.start is None) == (self.replaces is None):
            raise ValueError(f'{self.name} needs either "start" or "replaces"')
        return self


class Goal(Model):
    """A hex that one side wins by entering. That side loses if the turns run out."""

    hex: Hex
    side: int


class Tower(Model):
    hex: Hex
    strength: int = Field(ge=1)
    fires_on: tuple[int, ...]


class Scenario(Model):
    title: str
    briefing: str
    objective: str
    ground: Ground
    forces: tuple[Force, ...]
    seatings: tuple[tuple[tuple[Name, ...], ...], ...]
    """For each number of players, the warriors of each seat. Seats are in clockwise order."""
    sides_drawn: bool = False
    starts_drawn: bool = False
    choose_aliens: bool = False
    suit_loss_defeats: bool = False
    turns: int | None = None
    goal: Goal | None = None
    tower: Tower | None = None
    energizer: Hex | None = None

    def force(self, name: str) -> Force:
        return next(force for force in self.forces if force.name == name)

    def seating(self, seats: int) -> tuple[tuple[str, ...], ...] | None:
        return next((seating for seating in self.seatings if len(seating) == seats), None)


@cache
def scenario(number: int) -> Scenario:
    fields = read_toml("ultra_warrior", "scenarios", f"{number}.toml")
    ground = read_toml("ultra_warrior", "maps", f"{fields.pop('terrain')}.toml")
    return Scenario.model_validate(fields | {"ground": ground})
