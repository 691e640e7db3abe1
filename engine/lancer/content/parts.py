"""Gear as a catalogue lists it, before it is fitted to one pilot's mech. And the core book's catalogue."""

from functools import cache
from typing import Any, Literal, get_args

from pydantic import Field

from engine.core.content import read_toml
from engine.core.model import Model
from engine.lancer.content.frames import Frame, Mount
from engine.lancer.content.items import Item
from engine.lancer.content.sparse import Several, Sparse
from engine.lancer.content.weapons import WeaponSize, WeaponType
from engine.lancer.vocabulary import Stat

LEVELS = range(13)
HAND_WRITTEN = ("mechs", "weapons", "systems", "pilots")
AUTOMATED = ("core_bonuses", "pilot_gear", "talents_a_to_g", "talents_h_to_w", "ipsn", "ssc", "horus", "ha")
Kind = Literal["traits", "weapons", "systems", "mods", "core_bonuses", "pilot_gear"]


class Scaling(Model):
    """A bonus that cannot be settled until the pilot and the rest of the mech are known."""

    stat: Stat
    by_level: tuple[int, ...] = Field(min_length=len(LEVELS), max_length=len(LEVELS))
    mode: Literal["add", "replace", "overwrite"] = "add"
    """Of those that overwrite, the highest counts, and no other bonus to that statistic does."""


class Fitting(Sparse):
    """What matters about a part only while a mech is put together."""

    size: WeaponSize | None = None
    types: Several[WeaponType] = ()
    """Both are for a weapon that makes no attack, and so has no numbers to say them."""
    refuses: Several[Literal["mods", "core bonuses"]] = ()
    chooses: Several[Literal["damage", "type"]] = ()
    """What its owner picks about a weapon."""
    for_types: Several[WeaponType] = ()
    for_sizes: Several[WeaponSize] = ()
    """The weapons that take a mod. With none listed, any does."""
    for_patterns: bool = True
    """Whether a mod goes on a Line, a Cone, a Blast or a Burst."""
    goes_on: Literal["mount", "weapon"] | None = None
    """A core bonus that is put on one mount, for all of its weapons or for the first."""
    becomes: Mount | None = None
    """What that mount turns into."""
    adds_mount: Mount | None = None
    most_mounts: int | None = None
    """A frame with more mounts than this gains none."""
    ai_cap: int = 0
    holds_talent: bool = False
    """Its pilot may load one more talent rank on it."""
    exotic: bool = False
    """It is a reward in a story, so no level or licence gives it."""


class Part(Item):
    fitting: Fitting = Fitting()
    scaling: tuple[Scaling, ...] = ()
    source: str = ""
    """Its manufacturer."""
    licence: str = ""
    """The id of the frame whose licence gives it."""
    licence_rank: int = 0
    exclusive: bool = False
    """A talent's rank whose integrated gear gives way to a higher rank's."""

    @property
    def has_rules(self) -> bool:
        return super().has_rules or bool(self.scaling)

    @property
    def size(self) -> WeaponSize | None:
        return self.fitting.size or (self.weapon.size if self.weapon else None)

    @property
    def types(self) -> tuple[WeaponType, ...]:
        if self.fitting.types or not self.weapon:
            return self.fitting.types
        return (WeaponType.MELEE,) if self.weapon.melee else self.weapon.types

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

    def by_id(self) -> dict[str, Part]:
        """Every part. A talent's rank has the talent's id, a dot and its number."""
        found = {key: part for kind in get_args(Kind) for key, part in self.parts(kind).items()}
        return found | {
            f"{key}.{rank}": part
            for key, talent in self.talents.items()
            for rank, part in enumerate(talent.ranks, 1)
        }


def hand_written() -> dict[str, dict[str, Any]]:
    """The GMS frame and gear whose numbers we write ourselves, by id."""
    files = [read_toml("lancer", f"{name}.toml") for name in HAND_WRITTEN]
    return {
        key: entry
        for file in files
        for kind in ("frames", "items")
        for key, entry in file.get(kind, {}).items()
    }


@cache
def core() -> Catalogue:
    """The published numbers, then our own GMS gear, then what we automate on top."""
    listed, own = read_toml("lancer", "catalogue.toml"), hand_written()
    listed["traits"] |= {key: {} for entry in own.values() for key in entry.get("traits", ())}
    for entries in listed.values():
        entries |= {key: entries[key] | own[key] for key in entries.keys() & own.keys()}
    listed = _merged(listed, read_toml("lancer", "abilities/building.toml"))
    for name in AUTOMATED:
        automate(listed, name)
    return Catalogue.model_validate(listed)


def automate(listed: dict[str, Any], name: str) -> None:
    """Lays one of our files of abilities over the published numbers."""
    for kind, entries in read_toml("lancer", f"abilities/{name}.toml").items():
        for key, changes in entries.items():
            _lay_over(listed.setdefault(kind, {}), kind, key, changes)


def _lay_over(entries: dict[str, Any], kind: str, key: str, changes: dict[str, Any]) -> None:
    """What we automate stops being manual, and has only the abilities that we give it."""
    fresh = {"manual": False, "abilities": []}
    if kind == "talents":
        ranks = entries[key]["ranks"]
        for rank, own in changes.items():
            ranks[int(rank) - 1] = _merged(ranks[int(rank) - 1], fresh | own)
    else:
        entries[key] = _merged(entries.get(key, {}), fresh | changes)


def _merged(old: Any, new: Any) -> Any:
    """An empty table clears the old one."""
    if isinstance(old, dict) and isinstance(new, dict) and new:
        return old | {key: _merged(old.get(key), value) for key, value in new.items()}
    return new
