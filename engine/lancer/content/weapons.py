"""A weapon's numbers and tags."""

from enum import StrEnum
from typing import Literal

from pydantic import Field

from engine.core.model import Model
from engine.lancer.content.amounts import Amount
from engine.lancer.content.sparse import Several, Sparse
from engine.lancer.vocabulary import Harm

LARGEST_AREA = 30


class Damage(Model):
    kind: Harm
    amount: Amount


class WeaponType(StrEnum):
    MELEE = "melee"
    CQB = "cqb"
    RIFLE = "rifle"
    CANNON = "cannon"
    LAUNCHER = "launcher"
    NEXUS = "nexus"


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
    size: int = Field(ge=1, le=LARGEST_AREA)


class Tags(Sparse):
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
    no_cascade: bool = False
    no_control: bool = False
    """An AI that cannot be handed the controls."""
    indestructible: bool = False

    @property
    def is_nhp(self) -> bool:
        return self.ai and not self.no_cascade

    def plus(self, more: "Tags") -> "Tags":
        """Accuracy, Knockback and self-heat add up. Of any other number, the higher counts."""
        changes = {}
        for name in more.model_fields_set:
            old, new = getattr(self, name), getattr(more, name)
            adds = name in ("accurate", "inaccurate", "knockback", "heat_self")
            changes[name] = old + new if adds else max(old, new) if isinstance(new, int) else new or old
        return self.model_copy(update=changes)


class Weapon(Sparse):
    """Heat and burn on a hit are kinds of damage."""

    size: WeaponSize = WeaponSize.MAIN
    types: Several[WeaponType] = ()
    melee: bool = False
    range: int = 0
    threat: int = 1
    area: Area | None = None
    damage: tuple[Damage, ...] = ()
    bonus: int | None = None
    """An enemy's attack bonus, in place of grit."""
    without: Several[Literal["talent", "core bonus", "mod"]] = ()
    """Its attacks gain nothing from these, and set none of them off."""

    @property
    def reach(self) -> int:
        """Without throwing it."""
        return self.threat if self.melee else self.range or (self.area.size if self.area else 0)
