"""Frames, their mounts, and the statistics of anything that fights."""

from collections.abc import Iterable, Mapping, Sequence
from enum import StrEnum

from engine.core.model import Model
from engine.lancer.content.items import Item
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.vocabulary import Skill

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
    Mount.AUX: ((_AUX,),),
    Mount.SUPERHEAVY: ((WeaponSize.SUPERHEAVY,),),
    Mount.INTEGRATED: ((_AUX,),),
}
"""The sizes of weapon that a player may put on each mount, the largest first."""


class Frame(Model):
    name: str
    stats: Stats
    mounts: tuple[Mount, ...]
    traits: tuple[str, ...]
    source: str = ""
    """Its manufacturer."""
    licence_rank: int = 0
    """The rank of the licence that gives it."""
    variant_of: str = ""
    """The id of the frame whose licence gives it, if it has none of its own."""

    @property
    def has_a_licence(self) -> bool:
        return bool(self.licence_rank) and not self.variant_of


def pilot_stats_with(gear: Sequence[Item], grit: int) -> Stats:
    """A pilot adds grit to every roll, and searches within 5."""
    bare = Stats(size=0.5, hp=6, evasion=10, e_defense=10, speed=4, sensors=5)
    trained = [(stat, grit) for stat in ("hp", "grit", "save", *Skill)]
    return bare.replaced(gear).plus(trained, *(item.bonuses.items() for item in gear))
