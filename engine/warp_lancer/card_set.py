"""A whole set of cards, the checks that keep it playable, and the options that choose from it."""

from collections.abc import Iterator, Mapping
from enum import StrEnum
from functools import cache
from typing import Annotated, Any, Self

from pydantic import Field, ValidationInfo, field_validator, model_validator

from engine.core.content import read_toml
from engine.core.model import Model
from engine.warp_lancer.cards import (
    CORE_SYSTEMS,
    SECTORS,
    Augment,
    Card,
    Effect,
    Effects,
    Goods,
    Id,
    Loot,
    Name,
    Positive,
    Role,
    Supply,
    System,
    Track,
    Weapon,
)
from engine.warp_lancer.encounters import Beacon, Boss, EnemyCard, Line, Raider, StoreCard, Trouble

BEACONS = 16
MOST_CRYSTALS = 25
MISSILES_PER_SHARD = 2
FILES = ("ships", "loot", "beacons", "bosses", "troubles", "quadrants")

Slots = Annotated[int, Field(ge=0, le=6)]


class Frame(Model):
    hull: Positive
    systems: Slots
    augments: Slots
    weapons: Slots

    def slots(self, card: Loot) -> int:
        return {"system": self.systems, "augment": self.augments, "weapon": self.weapons}[card.type]


class Ship(Card):
    frame: Frame
    cargo: Goods
    load_out: dict[Id, Annotated[int, Field(ge=0, le=9)]] = Field(max_length=18)
    """The cards installed at launch, each with its suggested Crystals."""


class Pilot(Card):
    effects: Effects
    bonus: Goods


NO_PILOT = "none"
"""The choice of no pilot, unless a pack has a pilot with this id."""
_EMPTY_SEAT = Pilot(name="No pilot", flavour="The crew take turns at the helm.", effects={}, bonus={})


class Sector(Model):
    name: Name
    number: int = Field(ge=1, le=SECTORS)
    hazard: Id | None = None
    links: tuple[Id, ...] = Field(default=(), max_length=3)


class Quadrant(Card):
    sectors: dict[Id, Sector] = Field(max_length=3 * SECTORS)
    """Listed top to bottom within each number."""

    @property
    def start(self) -> str:
        return next(key for key, sector in self.sectors.items() if sector.number == 1)

    @model_validator(mode="after")
    def _leads_forward(self) -> Self:
        if sum(sector.number == 1 for sector in self.sectors.values()) != 1:
            raise ValueError("a Quadrant has one sector numbered 1")
        for key, sector in self.sectors.items():
            ahead = {other for other, found in self.sectors.items() if found.number == sector.number + 1}
            if not ahead >= set(sector.links) or (sector.number < SECTORS and not sector.links):
                raise ValueError(f"sector {key} must link to sectors of the next number")
            if len(set(sector.links)) < len(sector.links):
                raise ValueError(f"sector {key} has the same link twice")
        return self


class Limits(Model):
    """Where the cargo tracks end."""

    crew: Positive
    shards: Positive
    missiles: Positive
    warps: Positive


class CardSet(Model):
    limits: Limits
    ships: dict[Id, Ship] = Field(min_length=1, max_length=12)
    pilots: dict[Id, Pilot] = Field(min_length=1, max_length=12)
    loot: dict[Id, Loot] = Field(max_length=64)
    beacons: dict[Id, Beacon] = Field(min_length=BEACONS, max_length=BEACONS)
    raiders: dict[Raider, EnemyCard] = Field(min_length=len(Raider))
    bosses: tuple[Boss, Boss]
    conditions: dict[Id, Trouble] = Field(max_length=10)
    hazards: dict[Id, Trouble] = Field(max_length=10)
    quadrants: dict[Id, Quadrant] = Field(min_length=1, max_length=12)

    def pilot(self, key: str) -> Pilot:
        return self.pilots.get(key, _EMPTY_SEAT)

    def pilot_choices(self) -> dict[str, Pilot]:
        return {key: self.pilot(key) for key in (*self.pilots, NO_PILOT)}

    def trouble(self, key: str) -> Trouble:
        return self.conditions.get(key) or self.hazards[key]

    def lines(self) -> Iterator[tuple[str, Line]]:
        """Every way that any enemy fights, with its name."""
        for card in (*self.beacons.values(), *self.raiders.values()):
            if isinstance(card, EnemyCard):
                yield from ((card.name, line) for line in card.lines)
        for boss in self.bosses:
            yield from ((face.name, face.line) for face in (boss.prime, boss.wrecked))

    @model_validator(mode="after")
    def _names_only_its_own_cards(self) -> Self:
        if shared := self.conditions.keys() & self.hazards.keys():
            raise ValueError(f"{min(shared)} is both a Condition and a Hazard")
        troubles = (*self.conditions.values(), *self.hazards.values())
        conditions = {row.starts for card in troubles for row in card.rows if row.starts}
        hazards = {s.hazard for face in self.quadrants.values() for s in face.sectors.values() if s.hazard}
        for _, line in self.lines():
            conditions.update(line.conditions)
            hazards.update(line.hazards)
        loot = {key for ship in self.ships.values() for key in ship.load_out}
        for kind, missing in (
            ("Condition", conditions - self.conditions.keys()),
            ("Hazard", hazards - self.hazards.keys()),
            ("Loot card", loot - self.loot.keys()),
        ):
            if missing:
                raise ValueError(f"there is no {kind} {min(missing)}")
        return self

    @model_validator(mode="after")
    def _ships_can_launch(self) -> Self:
        for ship in self.ships.values():
            if fault := self._launch_fault(ship):
                raise ValueError(f"{ship.name} {fault}")
        return self

    def _launch_fault(self, ship: Ship) -> str | None:
        cards = [self.loot[key] for key in ship.load_out]
        roles = [card.role for card in cards if isinstance(card, System)]
        fitted = [card.fits for card in cards if isinstance(card, Augment)]
        if not CORE_SYSTEMS | {Role.WEAPON_CONTROL} <= set(roles) or len(set(roles)) < len(roles):
            return "needs an Engine, Sensors and Weapon Control, and no system twice"
        if not set(fitted) <= set(roles) or len(set(fitted)) < len(fitted):
            return "needs a separate system for each augment"
        if any(sum(other.type == card.type for other in cards) > ship.frame.slots(card) for card in cards):
            return "carries more than its frame allows"
        if not ship.cargo.get(Track.CREW) or not ship.cargo.get(Track.CRYSTALS):
            return "needs Crew and Crystals"
        if sum(ship.load_out.values()) > min(ship.cargo[Track.CRYSTALS], MOST_CRYSTALS) or any(
            crystals not in settings(self.loot[key]) for key, crystals in ship.load_out.items()
        ):
            return "cannot assign its Crystals as suggested"
        return None

    @model_validator(mode="after")
    def _stores_give_no_profit(self) -> Self:
        for card in self.beacons.values():
            lot = card.supplies.get(Supply.MISSILES) if isinstance(card, StoreCard) else None
            if lot and lot.amount > lot.price * MISSILES_PER_SHARD:
                raise ValueError(f"{card.name} sells Missiles for less than it pays for them")
        return self

    @model_validator(mode="after")
    def _enemies_can_hurt_a_shielded_ship(self) -> Self:
        best = self._best_shield()
        for name, line in self.lines():
            rows = [row for key in line.hazards for row in self.hazards[key].rows]
            breaks_through = line.lasers + bool(line.beam) > best
            if not (line.missiles or breaks_through or any(row.lose.get(Track.HULL) for row in rows)):
                raise ValueError(f"{name} cannot hurt a ship with a shield of {best}")
        return self

    def _best_shield(self) -> int:
        best: dict[tuple[str, Role], int] = {}
        for card in self.loot.values():
            if isinstance(card, System):
                slot, shield = card.role, max(level.effects.get(Effect.SHIELD, 0) for level in card.levels)
            elif isinstance(card, Augment):
                slot, shield = card.fits, card.effects.get(Effect.SHIELD, 0)
            else:
                continue
            best[card.type, slot] = max(shield, best.get((card.type, slot), 0))
        return sum(best.values()) + max(pilot.effects.get(Effect.SHIELD, 0) for pilot in self.pilots.values())


def settings(card: Loot) -> tuple[int, ...]:
    """The numbers of Crystals that a card can hold."""
    if isinstance(card, System):
        return (0, *[level.crystals for level in card.levels])
    return (0, card.crystals) if isinstance(card, Weapon) else (0,)


class CardPack(CardSet):
    """A set that a user brought."""

    title: str = Field(min_length=1, max_length=60)

    @property
    def name(self) -> str:
        return self.title

    def counts(self) -> dict[str, int]:
        kinds = ("ships", "pilots", "beacons", "raiders", "bosses", "conditions", "hazards", "quadrants")
        return {"loot_cards": len(self.loot)} | {kind: len(getattr(self, kind)) for kind in kinds}

    def card_set(self) -> CardSet:
        return CardSet.model_construct(**{name: getattr(self, name) for name in CardSet.model_fields})


@cache
def standard_cards() -> CardSet:
    fields: dict[str, Any] = {}
    for name in FILES:
        fields |= read_toml("warp_lancer", f"{name}.toml")
    return CardSet.model_validate(fields)


class Length(StrEnum):
    HALF = "half"
    FULL = "full"


def _cards_of(options: Mapping[str, Any]) -> CardSet:
    return options.get("pack") or standard_cards()


class Options(Model):
    pack: CardPack | None = None
    """It comes first, because the ship and the pilot are chosen from it."""
    run: Length = Length.HALF
    ship: Id = Field(default_factory=lambda options: next(iter(_cards_of(options).ships)))
    pilot: Id = Field(default_factory=lambda options: next(iter(_cards_of(options).pilots)))

    @field_validator("ship", "pilot")
    @classmethod
    def _is_in_the_set(cls, key: str, info: ValidationInfo) -> str:
        cards = _cards_of(info.data)
        known = cards.ships if info.field_name == "ship" else cards.pilot_choices()
        if key not in known:
            raise ValueError(f"choose from {', '.join(known)}")
        return key
