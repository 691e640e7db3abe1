"""The cards that a ship meets: events, stores, enemies, Conditions and Hazards."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Annotated, Literal, Self, TypeVar

from pydantic import AfterValidator, Field, model_validator

from engine.core.model import Model
from engine.warp_lancer.cards import (
    FACES,
    SECTORS,
    Card,
    Cost,
    Face,
    Few,
    Goods,
    Id,
    Ids,
    Positive,
    Role,
    Sentence,
    Some,
    Supply,
)


class Row(Model):
    """The Explore results above the row before, and `up_to` this one."""

    up_to: Face


RowT = TypeVar("RowT", bound=Row)


def _covers_the_die(rows: tuple[RowT, ...]) -> tuple[RowT, ...]:
    tops = [row.up_to for row in rows]
    if tops != sorted(set(tops)) or tops[-1:] != [FACES[-1]]:
        raise ValueError('"up_to" must rise from row to row and end at 6')
    return rows


def row_for(rows: Sequence[RowT], result: int) -> RowT:
    return next(row for row in rows if result <= row.up_to)


class Deal(Model):
    """A cost with a reward is an offer. Either one alone is not optional."""

    text: Sentence
    cost: Cost = Field(default_factory=dict)
    reward: Goods = Field(default_factory=dict)
    loot: Few = 0

    @property
    def optional(self) -> bool:
        return bool(self.cost and (self.reward or self.loot))


class Raider(StrEnum):
    PIRATE = "pirate"
    SCOUT = "scout"


class EventRow(Row, Deal):
    fight: Raider | None = None

    def deal(self) -> Deal:
        return Deal(text=self.text, cost=self.cost, reward=self.reward, loot=self.loot)

    @model_validator(mode="after")
    def _fights_or_deals(self) -> Self:
        if self.fight and (self.cost or self.reward or self.loot):
            raise ValueError("a fight has no cost or reward of its own")
        return self


class EventCard(Card):
    type: Literal["event"] = "event"
    rows: Annotated[tuple[EventRow, ...], AfterValidator(_covers_the_die)]


class StoreRow(Row):
    shelf: Face
    bonus: Deal | None = None


class Lot(Model):
    amount: Some = 1
    price: Some


class StoreCard(Card):
    type: Literal["store"] = "store"
    supplies: dict[Supply, Lot]
    rows: Annotated[tuple[StoreRow, ...], AfterValidator(_covers_the_die)]


class Line(Model):
    """How an enemy fights in one sector, and what beating it pays."""

    lasers: Few = 0
    missiles: Few = 0
    beam: Few = 0
    shield: Few = 0
    conditions: Ids = ()
    hazards: Ids = ()
    reward: Goods = Field(default_factory=dict)
    loot: Few = 0


class Hostile(Card):
    hull: Positive
    to_hit: Annotated[int, Field(ge=2, le=9)]
    aim: Few = 0
    """Added to each of its attack dice."""


class EnemyCard(Hostile):
    type: Literal["ship"] = "ship"
    bribe: Positive | None = None
    ambush: bool = False
    """It takes the first turn."""
    lines: tuple[Line, ...] = Field(min_length=SECTORS, max_length=SECTORS)


class BossFace(Hostile):
    line: Line


class Boss(Model):
    prime: BossFace
    wrecked: BossFace


Beacon = Annotated[EnemyCard | EventCard | StoreCard, Field(discriminator="type")]


class TroubleRow(Row):
    lose: Cost = Field(default_factory=dict)
    drain: Few = 0
    """Taken from your shield."""
    knock_out: Role | None = None
    starts: Id | None = None
    """A Condition that you get."""
    cloak: Few = 0
    """Added, for this turn, to the roll that hits the enemy who brought the card."""
    strikes: Few = 0
    """Hull that every enemy loses."""
    clears: bool = False


class Trouble(Card):
    """A Condition or a Hazard. Modifiers are added unasked, so write the better rows last."""

    rows: Annotated[tuple[TroubleRow, ...], AfterValidator(_covers_the_die)]
    copies: Annotated[int, Field(ge=1, le=5)] = 1
    at_start: bool = False
    """Rolled as your turn starts, not as it ends."""
    lingers: bool = False
    """It outlasts the ship that brought it, and gets one last roll when the battle ends."""
