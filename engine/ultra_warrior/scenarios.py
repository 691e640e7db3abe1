"""Scenarios (9.0): who fights, where, for how long and for what."""

from functools import cache
from typing import Annotated, Self

from pydantic import AfterValidator, Field, field_validator, model_validator

from engine.core.content import read_toml
from engine.core.hexes import Hex
from engine.core.letters import at_most
from engine.core.model import Model
from engine.ultra_warrior.charts import IMPULSES, Species
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.ground import SIZE, Ground, on_map

SCENARIOS = range(1, 9)
MAPS = range(1, 5)
MOST_SEATS = 4
MOST_WARRIORS = 6
TOWER = "Tower"
NO_PACK = "none"
"""What a lobby sets the `pack` option to, to leave it."""


def _is_on_the_map(spot: Hex) -> Hex:
    if not on_map(spot):
        raise ValueError(f"{spot} is off the map, whose columns and rows run from 01 to {SIZE}")
    return spot


Name = Annotated[str, Field(min_length=1), at_most(16, marks=32)]
Title = Annotated[str, Field(min_length=1), at_most(60, marks=60)]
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


class Handicap(Model):
    """One side starts with only a share of its energy and suits."""

    side: int = Field(ge=0, le=3)
    percent: int = Field(ge=10, le=99)

    def on(self, force: Force) -> Force:
        if force.side != self.side:
            return force
        energy, suit = force.energy * self.percent // 100, max(1, force.suit * self.percent // 100)
        return force.model_copy(update={"energy": energy, "suit": suit})


class Ruleset(Model):
    """A pack with no scenario of its own, which applies to all the built-in ones."""

    title: Title
    fire_table: FireTable | None = None
    house_draws: bool = True

    @property
    def name(self) -> str:
        return self.title

    def counts(self) -> dict[str, int]:
        return {"fire_tables": int(self.fire_table is not None), "draw_settings": int(not self.house_draws)}


class Scenario(Model):
    title: Title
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
    # A record names its content by a hash, so these are written only when they are used.
    handicap: Handicap | None = Field(default=None, exclude_if=lambda handicap: handicap is None)
    fire_table: FireTable | None = Field(default=None, exclude_if=lambda table: table is None)
    house_draws: bool = Field(default=True, exclude_if=bool)

    @property
    def name(self) -> str:
        return self.title

    @property
    def ruleset(self) -> Ruleset | None:
        """What it changes in the rules, if anything."""
        if self.fire_table is None and self.house_draws:
            return None
        return Ruleset(title=self.title, fire_table=self.fire_table, house_draws=self.house_draws)

    def counts(self) -> dict[str, int]:
        counts = {"warriors": len(self.forces), "sides": len({force.side for force in self.forces})}
        return counts | (self.ruleset.counts() if self.ruleset else {})

    def force(self, name: str) -> Force:
        """As he starts the game, after any handicap."""
        for force in self.forces:
            if force.name == name:
                return self.handicap.on(force) if self.handicap else force
        raise KeyError(name)

    def seating(self, seats: int) -> tuple[tuple[str, ...], ...] | None:
        return next((seating for seating in self.seatings if len(seating) == seats), None)


class Options(Model):
    scenario: int = Field(default=1, ge=SCENARIOS[0], le=SCENARIOS[-1])
    pack: Scenario | Ruleset | None = None
    """A scenario is played in place of the numbered one, and a ruleset applies to the numbered one."""

    @field_validator("pack", mode="before")
    @classmethod
    def _may_be_left(cls, pack: object) -> object:
        return None if isinstance(pack, str) and pack == NO_PACK else pack

    @model_validator(mode="after")
    def _has_one_scenario(self) -> Self:
        if isinstance(self.pack, Scenario) and self.scenario != SCENARIOS[0]:
            raise ValueError("Choose a numbered scenario or a pack, not both")
        return self

    @property
    def chosen(self) -> Scenario:
        if isinstance(self.pack, Ruleset):
            rules = {"fire_table": self.pack.fire_table, "house_draws": self.pack.house_draws}
            return scenario(self.scenario).model_copy(update=rules)
        return self.pack or scenario(self.scenario)


@cache
def scenario(number: int) -> Scenario:
    fields = read_toml("ultra_warrior", "scenarios", f"{number}.toml")
    ground = built_in_map(fields.pop("terrain"))
    return Scenario.model_validate(fields | {"ground": ground})


@cache
def built_in_map(number: int) -> Ground:
    return Ground.model_validate(read_toml("ultra_warrior", "maps", f"{number}.toml"))
