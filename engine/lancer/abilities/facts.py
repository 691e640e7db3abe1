"""What an ability is told as it is asked or set off. All of it can be stored while a question waits."""

from enum import StrEnum

from engine.core.hexes import Hex
from engine.lancer.content.abilities.conditions import Way
from engine.lancer.content.abilities.modifiers import AttackChanges
from engine.lancer.content.weapons import Tags, Weapon
from engine.lancer.units import Active
from engine.lancer.values import immutable
from engine.lancer.vocabulary import Cover, UnitId

NO_ITEM = ""
"""The item of steps that the rules themselves give, as those of a plain Invade."""


@immutable
class Source:
    """Where an ability comes from."""

    you: UnitId
    item: str
    name: str
    use: int = 0
    """Its place among the abilities of the item, or of the lasting effect."""
    slot: int | None = None
    bearer: UnitId | None = None
    """None for an effect on the ground."""
    active: Active | None = None
    tech: bool = False

    @property
    def key(self) -> str:
        return f"{self.item}/{self.active.name if self.active else self.slot}/{self.use}"


class Style(StrEnum):
    MELEE = "melee"
    THROWN = "thrown"
    RANGED = "ranged"
    TECH = "tech"


@immutable
class Change:
    """One that belongs to a single attack."""

    source: Source
    changes: AttackChanges


NO_WEAPON, NO_TAGS = Weapon(), Tags()


@immutable
class Attack:
    name: str
    style: Style
    weapon: Weapon = NO_WEAPON
    tags: Tags = NO_TAGS
    way: Way = "ability"
    slot: int | None = None
    changes: tuple[Change, ...] = ()
    bonus: bool = True
    """Whether it may deal bonus damage."""
    keep_lock: bool = False
    knockback: bool = True
    first: bool = True
    lock: bool = False
    cover: Cover | None = None
    hit: bool | None = None
    """None until it has been rolled."""
    critical: bool = False
    d20: int = 0
    total: int = 0
    defence: int = 0
    shift: int = 0
    """What a trigger has added to the total since it was rolled."""
    invisible: bool = False
    bare: tuple[Weapon, Tags] | None = None
    """The weapon and its tags before any ability changed them."""
    settled: bool = False
    """Every modifier that applies is among its `changes` already."""


@immutable
class Facts:
    actor: UnitId | None = None
    target: UnitId | None = None
    about: tuple[str, ...] = ()
    attack: Attack | None = None
    hex: Hex | None = None
    """Where it happened. As a unit enters a hex, the one that it came from."""
    number: int = 0
    first: UnitId | None = None


def weapon_attack(slot: int, name: str, weapon: Weapon, tags: Tags, way: Way = "weapon") -> Attack:
    return Attack(name, Style.MELEE if weapon.melee else Style.RANGED, weapon, tags, way, slot)
