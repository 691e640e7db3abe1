"""The printed charts that no pack changes, and the aliens of 9.8."""

from enum import StrEnum
from typing import NamedTuple

IMPULSES = 6
DARTS = 6
SMOKE_ENERGY = 3
BARRIER_ENERGY = 4
TELEPORT_RANGE = 5
ENERGIZER_CHARGE = 5


class Terrain(StrEnum):
    CLEAR = "clear"
    FOREST = "forest"
    ICE = "ice"
    FIRE = "fire"
    WATER = "water"
    LAVA = "lava"


class Weapon(StrEnum):
    FROST = "frost"
    HEAT = "heat"
    ELECTRON = "electron"
    DISK = "disk"
    DART = "dart"
    DISRUPTOR = "disruptor"


class Species(StrEnum):
    HUMAN = "human"
    CEPTEL = "ceptel"
    VELTHRON = "velthron"
    MOPHEK = "mophek"
    JAJOZ = "jajoz"
    WAHN = "wahn"


# 6.3: Action Points to enter a hex. Terrain that is missing cannot be entered.
ENTRY_COST = {Terrain.CLEAR: 1, Terrain.FOREST: 2, Terrain.ICE: 1}

# 6.12: damage for ending an impulse there. Water kills outright.
TERRAIN_DAMAGE = {Terrain.FIRE: 6, Terrain.LAVA: 12}


WEAPON_TITLES = {
    Weapon.FROST: "Frost Bolt",
    Weapon.HEAT: "Heat Blast",
    Weapon.ELECTRON: "Electron Bolt",
    Weapon.DISK: "Energy Disk",
    Weapon.DART: "Implosion Dart",
    Weapon.DISRUPTOR: "Disruptor",
}

# 8.3, with the Ice row that 7.3 gives and the chart omits.
TERRAIN_CHANGE = {
    (Terrain.CLEAR, Weapon.HEAT): Terrain.LAVA,
    (Terrain.FOREST, Weapon.HEAT): Terrain.FIRE,
    (Terrain.FOREST, Weapon.ELECTRON): Terrain.FIRE,
    (Terrain.ICE, Weapon.HEAT): Terrain.WATER,
    (Terrain.FIRE, Weapon.FROST): Terrain.CLEAR,
    (Terrain.WATER, Weapon.HEAT): Terrain.CLEAR,
    (Terrain.WATER, Weapon.FROST): Terrain.ICE,
    (Terrain.LAVA, Weapon.FROST): Terrain.CLEAR,
}


class Traits(NamedTuple):
    life: int = 6
    life_per_action_point: int = 1
    impulses: range = range(1, IMPULSES + 1)
    range_bonus: int = 0
    teleports: bool = False
    reserve_energy: int = 0


TRAITS = {
    Species.HUMAN: Traits(),
    Species.CEPTEL: Traits(life=12, life_per_action_point=2),
    Species.VELTHRON: Traits(range_bonus=3),
    Species.MOPHEK: Traits(impulses=range(IMPULSES + 2)),
    Species.JAJOZ: Traits(teleports=True),
    Species.WAHN: Traits(reserve_energy=25),
}
ALIENS = tuple(species for species in Species if species is not Species.HUMAN)

_WAYS_AT_MOST = [sum(a + b <= total for a in range(1, 7) for b in range(1, 7)) for total in range(13)]


def chance(needs: int) -> float:
    """How often two dice show `needs` or less."""
    return _WAYS_AT_MOST[needs] / 36
