"""Gear as a catalogue lists it, before it is fitted to one pilot's mech. And the core book's catalogue."""

from functools import cache
from typing import Any, Literal

from pydantic import Field

from engine.core.content import read_toml
from engine.core.model import Model
from engine.lancer.content.amounts import Amount
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.effects import Damage
from engine.lancer.content.frames import Frame, Mount
from engine.lancer.content.items import Item, Stat, Tags
from engine.lancer.vocabulary import Harm

LEVELS = range(13)
Kind = Literal["traits", "weapons", "systems", "mods", "core_bonuses", "pilot_gear"]


class Scaling(Model):
    """A bonus that cannot be settled until the pilot and the rest of the mech are known."""

    stat: Stat
    by_level: tuple[int, ...] = Field(min_length=len(LEVELS), max_length=len(LEVELS))
    mode: Literal["add", "replace", "overwrite"] = "add"
    """Of those that overwrite, the highest counts, and no other bonus to that statistic does."""


class Refit(Model):
    """A change to weapons: to the one that it is put on, to those of one mount, or to all."""

    scope: Literal["weapon", "mount", "mech"] = "mech"
    melee: bool | None = None
    deals: tuple[Harm, ...] = ()
    """With these two, only some weapons qualify."""
    range: int = 0
    threat: int = 0
    edge: int = 0
    tags: Tags = Tags()
    damage: tuple[Damage, ...] = ()
    overpower: Amount | None = None


class Part(Item):
    scaling: tuple[Scaling, ...] = ()
    refits: tuple[Refit, ...] = ()
    profiles: tuple[Item, ...] = ()
    """Of a weapon that has several, each in full."""
    brings: tuple[str, ...] = ()
    """The ids of integrated weapons and systems."""
    exclusive: bool = False
    """A talent's rank whose integrated gear gives way to a higher rank's."""

    @property
    def has_rules(self) -> bool:
        return (
            super().has_rules or bool(self.refits or self.scaling) or any(p.has_rules for p in self.profiles)
        )

    def as_item(self) -> Item:
        return Item(**{name: getattr(self, name) for name in Item.model_fields})


class Talent(Model):
    name: str
    ranks: tuple[Part, ...]


class Catalogue(Model):
    """Keys are COMP/CON's ids in lower case. Each kind has ids of its own."""

    frames: dict[str, Frame] = Field(default_factory=dict)
    traits: dict[str, Part] = Field(default_factory=dict)
    weapons: dict[str, Part] = Field(default_factory=dict)
    systems: dict[str, Part] = Field(default_factory=dict)
    mods: dict[str, Part] = Field(default_factory=dict)
    talents: dict[str, Talent] = Field(default_factory=dict)
    core_bonuses: dict[str, Part] = Field(default_factory=dict)
    pilot_gear: dict[str, Part] = Field(default_factory=dict)

    def parts(self, kind: Kind) -> dict[str, Part]:
        found: dict[str, Part] = getattr(self, kind)
        return found


class BonusMount(Model):
    """COMP/CON saves these with every mech, and they count only with their core bonus."""

    bonus: str
    mount: Mount
    most_mounts: int | None = None
    """Of the frame's own."""
    tags_along: bool = False


class Core(Catalogue):
    bonus_mounts: dict[str, BonusMount]
    """By their key in a pilot's file."""


@cache
def core() -> Core:
    """The published numbers, then the builder's own gear in their place, then what we automate on top."""
    listed, automated = read_toml("lancer", "catalogue.toml"), read_toml("lancer", "automated.toml")
    own: dict[str, Any] = {
        key: item.model_dump(exclude_unset=True) for key, item in (armoury().items | armoury().frames).items()
    }
    for frame in armoury().frames.values():
        listed["traits"] |= {key: own[key] for key in frame.traits}
    mounts = automated.pop("bonus_mounts")
    for kind, entries in listed.items():
        entries |= {key: own[key] for key in entries.keys() & own.keys()}
        for key, changes in automated.get(kind, {}).items():
            entries[key] = _merged(entries[key], {"manual": False} | changes)
    return Core.model_validate(listed | {"bonus_mounts": mounts})


def _merged(old: Any, new: Any) -> Any:
    if isinstance(old, dict) and isinstance(new, dict):
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new
