"""Scenarios (9.0): who fights, where, for how long and for what."""

from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from engine.core.content import read_toml
from engine.core.hexes import Hex
from engine.core.letters import at_most
from engine.core.model import Model
from engine.ultra_warrior.charts import IMPULSES, Species
from engine.ultra_warrior.ground import SIZE, Ground, on_map

SCENARIOS = range(1, 9)
MAPS = range(1, 5)
MOST_SEATS = 4
MOST_WARRIORS = 6
TOWER = "Tower"


def _is_on_the_map(spot: Hex) -> Hex:
    if not on_map(spot):
        raise ValueError(f"{spot} is off the map, whose columns and rows run from 01 to {SIZE}")
    return spot


Name = Annotated[str, Field(min_length=1), at_most(16, marks=32)]
Place = Annotated[Hex, AfterValidator(_is_on_the_map)]


class Force(Model):
    """One warrior. He has either a `start`, or someone whom he `replaces`."""

    name: Name
    side: int = Field(ge=0, le=3)
    energy: int = Field(ge=0, le=999)
    suit: int = Field(default=30, ge=1, le=200)
    species: Species = Species.HUMAN
    start: Place | None = None
    replaces: Name | None = None
    keeps_away: int = Field(default=0, ge=0, le=10)
    """A replacement arrives at least this far from every enemy."""

    @model_validator(mode="after")
    def _has_one_way_in(self) -> Self:
        if (self.start is None) == (self.replaces is None):
            raise ValueError(f'{self.name} needs either "start" or "replaces"')
        return self


class Goal(Model):
    """A hex that one side wins by entering. That side loses if the turns run out."""

    hex: Place
    side: int


class Tower(Model):
    hex: Place
    strength: int = Field(ge=1, le=999)
    fires_on: tuple[Annotated[int, Field(ge=1, le=IMPULSES)], ...] = Field(max_length=IMPULSES)


class Scenario(Model):
    title: Annotated[str, Field(min_length=1), at_most(60, marks=60)]
    briefing: Annotated[str, at_most(1000, marks=1000)]
    objective: Annotated[str, Field(min_length=1), at_most(200, marks=200)]
    ground: Ground
    forces: tuple[Force, ...] = Field(min_length=1, max_length=MOST_WARRIORS)
    seatings: tuple[tuple[tuple[Name, ...], ...], ...] = Field(min_length=1, max_length=MOST_SEATS)
    """For each number of players, the warriors of each seat. Seats are in clockwise order."""
    sides_drawn: bool = False
    starts_drawn: bool = False
    choose_aliens: bool = False
    suit_loss_defeats: bool = False
    turns: int | None = Field(default=None, ge=1, le=30)
    goal: Goal | None = None
    tower: Tower | None = None
    energizer: Place | None = None

    @property
    def name(self) -> str:
        return self.title

    def counts(self) -> dict[str, int]:
        return {"warriors": len(self.forces), "sides": len({force.side for force in self.forces})}

    def force(self, name: str) -> Force:
        for force in self.forces:
            if force.name == name:
                return force
        raise KeyError(name)

    def seating(self, seats: int) -> tuple[tuple[str, ...], ...] | None:
        return next((seating for seating in self.seatings if len(seating) == seats), None)


class Options(Model):
    scenario: int = Field(default=1, ge=SCENARIOS[0], le=SCENARIOS[-1])
    pack: Scenario | None = None
    """It is played in place of the numbered scenario."""

    @model_validator(mode="after")
    def _has_one_scenario(self) -> Self:
        if self.pack and self.scenario != SCENARIOS[0]:
            raise ValueError("Choose a numbered scenario or a pack, not both")
        return self

    @property
    def chosen(self) -> Scenario:
        return self.pack or scenario(self.scenario)


@cache
def scenario(number: int) -> Scenario:
    fields = read_toml("ultra_warrior", "scenarios", f"{number}.toml")
    ground = read_toml("ultra_warrior", "maps", f"{fields.pop('terrain')}.toml")
    return Scenario.model_validate(fields | {"ground": ground})
