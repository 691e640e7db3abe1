"""Weapons, systems, traits and pilot gear."""

from enum import StrEnum
from typing import Literal, Self

from pydantic import Field, model_validator

from engine.core.model import Model
from engine.lancer.content.amounts import Amount
from engine.lancer.content.effects import BonusDamage, Damage, Effect, Knack, Payload
from engine.lancer.vocabulary import Cost, Harm, Status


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
    heat_dice: Amount | None = None
    """Self-heat that is rolled."""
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
    edge: int = 0
    """Added to the attack roll."""
    on_hit: Payload | None = None
    on_crit: Payload | None = None
    """In place of `on_hit`."""
    overpower: Amount | None = None
    """Bonus damage on its first hit of a round."""
    tags_along: bool = False
    """Once a round it may follow any other weapon, as an Auxiliary on that mount would."""

    @property
    def reach(self) -> int:
        """Without throwing it."""
        return self.threat if self.melee else self.range or (self.area.size if self.area else 0)

    @model_validator(mode="after")
    def _starts_at_the_user(self) -> Self:
        if self.area and self.area.shape in (Shape.LINE, Shape.CONE) and self.range:
            raise ValueError("a Line or a Cone starts at its user, so it takes no range")
        return self


class Use(Model):
    name: str = ""
    text: str = ""
    """Both are for an item that has several uses."""
    cost: Literal[Cost.QUICK, Cost.FULL, Cost.FREE, Cost.PROTOCOL, Cost.REACTION]
    effect: Effect
    spends: bool = True
    """Whether it takes the item's charge and self-heat. Switching something off does not."""


class Slot(StrEnum):
    WEAPON = "weapon"
    SYSTEM = "system"
    TRAIT = "trait"
    SUIT = "suit"
    MOD = "mod"
    TALENT = "talent"
    CORE_BONUS = "core bonus"
    GEAR = "gear"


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
    "size",
    "structure",
    "stress",
    "activations",
    "hull",
    "agility",
    "systems",
    "engineering",
]
Roll = Literal["hull", "agility", "systems", "engineering", "tech", "reaction"]
"""Checks and saves with a skill, tech attacks, or attacks out of turn."""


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
    sets: dict[Stat, float] = Field(default_factory=dict)
    """In place of the frame's or the class's own value."""
    accuracy: dict[Roll, int] = Field(default_factory=dict)
    immune: tuple[Status, ...] = ()
    core: bool = False
    """Using it spends the mech's core power."""
    manual: bool = False
    """Some or all of its effect is left to the table."""

    @property
    def has_rules(self) -> bool:
        """Whether the bot applies any of it."""
        passive = (self.bonuses, self.sets, self.knacks, self.resists, self.accuracy, self.immune)
        return bool(self.weapon) or any(passive) or any(use.effect.type != "manual" for use in self.uses)
