"""Weapons, systems, traits and pilot gear."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, model_validator

from engine.core.model import Model
from engine.lancer.content.amounts import Amount
from engine.lancer.content.effects import BonusDamage, Damage, Effect, Knack, Payload
from engine.lancer.terms import Cost, Harm


class WeaponSize(StrEnum):
    PILOT = "pilot"
    AUXILIARY = "auxiliary"
    MAIN = "main"
    HEAVY = "heavy"
    SUPERHEAVY = "superheavy"


class Shape(StrEnum):
    LINE = "line"
    CONE = "cone"
    BLAST = "blast"
    BURST = "burst"


class Area(Model):
    shape: Shape
    size: int = Field(ge=1, le=30)


class Tags(Model):
    accurate: int = 0
    inaccurate: int = 0
    ap: bool = False
    arcing: bool = False
    seeking: bool = False
    smart: bool = False
    reliable: int = 0
    overkill: bool = False
    knockback: int = 0
    loading: bool = False
    ordnance: bool = False
    thrown: int = 0
    heat_self: int = 0
    limited: Amount | None = None
    recharge: int = 0
    sidearm: bool = False
    archaic: bool = False
    unique: bool = False
    ai: bool = False
    indestructible: bool = False


class Weapon(Model):
    """Heat and burn on a hit are kinds of damage."""

    size: WeaponSize = WeaponSize.MAIN
    melee: bool = False
    range: int = 0
    threat: int = 1
    area: Area | None = None
    damage: tuple[Damage, ...] = ()
    bonus: int | None = None
    """An enemy's attack bonus, in place of grit."""
    on_hit: Payload | None = None

    @model_validator(mode="after")
    def _starts_at_the_user(self) -> Self:
        if self.area and self.area.shape in (Shape.LINE, Shape.CONE) and self.range:
            raise ValueError("a Line or a Cone starts at its user, so it takes no range")
        return self


class Use(Model):
    name: str = ""
    text: str = ""
    """Both are for an item that has several uses."""
    cost: Literal[Cost.QUICK, Cost.FULL, Cost.FREE, Cost.PROTOCOL]
    effect: Effect


class Slot(StrEnum):
    WEAPON = "weapon"
    SYSTEM = "system"
    TRAIT = "trait"
    SUIT = "suit"


Stat = Literal[
    "hp",
    "armor",
    "evasion",
    "e_defense",
    "heat_cap",
    "repair_cap",
    "sensors",
    "tech_attack",
    "save",
    "speed",
    "sp",
    "limited",
]


class Item(Model):
    name: str
    slot: Slot
    text: str = ""
    sp: int = 0
    tags: Tags = Tags()
    weapon: Weapon | None = None
    uses: tuple[Use, ...] = ()
    once: Literal["fight", "full repair"] | None = None
    bonuses: dict[Stat, int] = Field(default_factory=dict)
    knacks: tuple[Knack, ...] = ()
    resists: tuple[Harm, ...] = ()
    bonus_damage: BonusDamage | None = None
