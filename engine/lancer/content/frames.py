"""Frames, a player's build, and the statistics that follow from them."""

import itertools
from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.core.model import Model
from engine.lancer.content.amounts import halved
from engine.lancer.content.items import Item, Slot
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.vocabulary import Skill

MOST_SKILL = 6
LONGEST_NAME = 40
Rank = Annotated[int, Field(ge=0, le=MOST_SKILL)]
_BOUNDS = {
    "hp": (1, 999),
    "armor": (0, 4),
    "heat_cap": (0, 999),
    "repair_cap": (0, 999),
    "speed": (0, 30),
    "structure": (1, 12),
    "stress": (1, 12),
    "activations": (1, 6),
    "limited": (0, 999),
}
"""Whatever the bonuses. Armor's is a rule, and the rest keep homebrew playable."""


class Stats(Model):
    size: float = 1
    hp: int
    armor: int = 0
    evasion: int
    e_defense: int = 8
    heat_cap: int = 0
    """With none, heat is taken as energy damage."""
    repair_cap: int = 0
    sensors: int = 0
    tech_attack: int = 0
    save: int = 10
    speed: int = 0
    sp: int = 0
    structure: int = 1
    stress: int = 1
    activations: int = 1
    grit: int = 0
    """For an enemy, its tier."""
    hull: int = 0
    agility: int = 0
    systems: int = 0
    engineering: int = 0
    limited: int = 0
    """Extra uses of Limited gear."""

    def skill(self, skill: Skill) -> int:
        rank: int = getattr(self, skill.value)
        return rank

    def plus(self, *bonuses: Iterable[tuple[str, int]]) -> "Stats":
        values = dict(self)
        for group in bonuses:
            for stat, bonus in group:
                values[stat] += bonus
        for stat, (least, most) in _BOUNDS.items():
            values[stat] = max(least, min(values[stat], most))
        # The step after Size 1/2 is 1, and no bonus takes anything past 3.
        return Stats(**values | {"size": max(0.5, min(int(values["size"]), max(3, self.size)))})

    def replaced(self, items: Iterable[Item]) -> "Stats":
        """With whatever that gear sets outright."""
        return Stats(**dict(self) | {stat: value for item in items for stat, value in item.sets.items()})


class Mount(StrEnum):
    MAIN = "main"
    HEAVY = "heavy"
    AUX_AUX = "aux/aux"
    MAIN_AUX = "main/aux"
    FLEX = "flex"
    AUX = "aux"
    SUPERHEAVY = "superheavy"
    INTEGRATED = "integrated"


_AUX, _MAIN = WeaponSize.AUXILIARY, WeaponSize.MAIN
FITS: Mapping[Mount, tuple[tuple[WeaponSize, ...], ...]] = {
    Mount.MAIN: ((_MAIN,), (_AUX,)),
    Mount.HEAVY: ((WeaponSize.SUPERHEAVY,), (WeaponSize.HEAVY,), (_MAIN,), (_AUX,)),
    Mount.AUX_AUX: ((_AUX,), (_AUX, _AUX)),
    Mount.MAIN_AUX: ((_MAIN,), (_AUX,), (_MAIN, _AUX), (_AUX, _AUX)),
    Mount.FLEX: ((_MAIN,), (_AUX,), (_AUX, _AUX)),
}


class Frame(Model):
    name: str
    stats: Stats
    mounts: tuple[Mount, ...]
    traits: tuple[str, ...]


class Imported(Model):
    """All that an imported mech is made of, so that it never needs its file or its packs again."""

    frame: Frame
    items: dict[str, Item]
    missing: tuple[str, ...] = ()
    """The ids of what it carries in COMP/CON and had to leave behind."""


class Build(Model):
    """A player's mech and pilot. It is stored from game to game."""

    format: Literal[1] = 1
    name: str = Field(min_length=1, max_length=LONGEST_NAME)
    role: str = ""
    frame: str
    level: int = Field(default=0, ge=0, le=12)
    skills: tuple[Rank, Rank, Rank, Rank]
    """Hull, Agility, Systems and Engineering."""
    mounts: tuple[tuple[str, ...], ...]
    systems: tuple[str, ...] = ()
    pilot_gear: tuple[str, ...] = ()
    imported: Imported | None = None

    @property
    def grit(self) -> int:
        return halved(self.level)

    def promoted(self, level: int) -> "Build":
        """At no less than that licence level. New points go round the skills, best first."""
        skills = list(self.skills)
        order = sorted(range(4), key=lambda index: -skills[index])
        for point in range(level - self.level):
            turn = order[point % 4 :] + order[: point % 4]
            for index in [index for index in turn if skills[index] < MOST_SKILL][:1]:
                skills[index] += 1
        return self.model_copy(update={"level": max(level, self.level), "skills": tuple(skills)})


def mech_stats(build: Build, frame: Frame, items: Mapping[str, Item]) -> Stats:
    hull, agility, systems, engineering = build.skills
    training = {
        "hp": build.grit + 2 * hull,
        "repair_cap": hull // 2,
        "evasion": agility,
        "speed": agility // 2,
        "e_defense": systems,
        "tech_attack": systems,
        "sp": build.grit + systems // 2,
        "heat_cap": engineering,
        "limited": engineering // 2,
        "save": build.grit,
        "grit": build.grit,
    } | dict(zip(Skill, build.skills, strict=True))
    gear = [items[item] for item in itertools.chain(frame.traits, build.systems, *build.mounts)]
    return frame.stats.replaced(gear).plus(training.items(), *(item.bonuses.items() for item in gear))


def pilot_stats(build: Build, items: Mapping[str, Item]) -> Stats:
    return pilot_stats_with([items[item] for item in build.pilot_gear], build.grit)


def pilot_stats_with(gear: Sequence[Item], grit: int) -> Stats:
    """A pilot adds grit to every roll, and searches within 5."""
    bare = Stats(size=0.5, hp=6, evasion=10, e_defense=10, speed=4, sensors=5)
    trained = [(stat, grit) for stat in ("hp", "grit", "save", *Skill)]
    return bare.replaced(gear).plus(trained, *(item.bonuses.items() for item in gear))


def fault_in(build: Build, frames: Mapping[str, Frame], items: Mapping[str, Item]) -> str | None:
    """Why a build breaks the rules, if it does."""
    if build.imported:
        return fault_in_import(build, build.imported)
    weapons = [item for mount in build.mounts for item in mount]
    unknown = [item for item in (*weapons, *build.systems, *build.pilot_gear) if item not in items]
    if build.frame not in frames or unknown:
        return f"I know no frame or gear called {(unknown or [build.frame])[0]}."
    if sum(build.skills) != build.level + 2:
        return f"At licence level {build.level}, the four skills total {build.level + 2}."
    frame = frames[build.frame]
    return (
        _fault_in_mounts(build, frame, items)
        or _fault_in_systems(build, frame, items)
        or _fault_in_pilot_gear(build, items)
    )


def fault_in_import(build: Build, imported: Imported) -> str | None:
    """COMP/CON has the last word on what may be fitted, so it only has to be whole."""
    named = itertools.chain(*build.mounts, build.systems, build.pilot_gear, imported.frame.traits)
    return next(
        (f"{build.name} lacks the data of {key}." for key in named if key not in imported.items), None
    )


def _fault_in_pilot_gear(build: Build, items: Mapping[str, Item]) -> str | None:
    carried = [items[item] for item in build.pilot_gear]
    suits = sum(item.slot is Slot.SUIT for item in carried)
    arms = sum(item.weapon is not None and item.weapon.size is WeaponSize.PILOT for item in carried)
    if suits > 1 or arms > 2 or suits + arms < len(carried):
        return "A pilot takes at most one hardsuit and two pilot weapons, and nothing else."
    return None


def _fault_in_mounts(build: Build, frame: Frame, items: Mapping[str, Item]) -> str | None:
    if len(build.mounts) != len(frame.mounts):
        return f"The {frame.name} has {len(frame.mounts)} mounts."
    for mount, held in zip(frame.mounts, build.mounts, strict=True):
        sizes = tuple(weapon.size if (weapon := items[item].weapon) else None for item in held)
        if held and sizes not in FITS[mount]:
            return f"A {mount.title()} mount cannot take {' and '.join(items[item].name for item in held)}."
        if WeaponSize.SUPERHEAVY in sizes and all(build.mounts):
            return "A Superheavy weapon takes up a second mount, so leave one empty."
    return None


def _fault_in_systems(build: Build, frame: Frame, items: Mapping[str, Item]) -> str | None:
    systems = [items[item] for item in build.systems]
    spent, most = sum(system.sp for system in systems), mech_stats(build, frame, items).sp
    for system in systems:
        if system.slot is not Slot.SYSTEM:
            return f"{system.name} is not a system."
        if system.tags.unique and systems.count(system) > 1:
            return f"{system.name} is Unique, so a mech takes only one."
    if sum(system.tags.ai for system in systems) > 1:
        return "A mech takes only one AI."
    return f"Those systems cost {spent} SP, and this mech has {most}." if spent > most else None
