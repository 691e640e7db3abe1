"""The game's words."""

from enum import IntEnum, StrEnum
from typing import Literal

UnitId = str
"""A token's label: a letter for a player's mech, in lower case for its pilot, and a number for an enemy."""


class Side(IntEnum):
    PARTY = 0
    ENEMY = 1

    @property
    def other(self) -> "Side":
        return _SIDES[1 - self]


_SIDES = tuple(Side)


class Kind(StrEnum):
    MECH = "mech"
    PILOT = "pilot"
    NPC = "npc"
    DRONE = "drone"
    COVER = "cover"
    OBJECTIVE = "objective"


class Fate(StrEnum):
    WRECKED = "wrecked"
    """It stays on the map as a wreck."""
    DESTROYED = "destroyed"
    VAPORIZED = "vaporized"
    KILLED = "killed"
    WITHDRAWN = "withdrawn"


class Skill(StrEnum):
    HULL = "hull"
    AGILITY = "agility"
    SYSTEMS = "systems"
    ENGINEERING = "engineering"


class Harm(StrEnum):
    KINETIC = "kinetic"
    ENERGY = "energy"
    EXPLOSIVE = "explosive"
    BURN = "burn"
    HEAT = "heat"


class Status(StrEnum):
    """The eight statuses, the eight conditions, and other effects that last."""

    DANGER_ZONE = "danger zone"
    DOWN_AND_OUT = "down and out"
    ENGAGED = "engaged"
    EXPOSED = "exposed"
    HIDDEN = "hidden"
    INVISIBLE = "invisible"
    PRONE = "prone"
    SHUT_DOWN = "shut down"

    BURN = "burn"
    IMMOBILIZED = "immobilized"
    IMPAIRED = "impaired"
    JAMMED = "jammed"
    LOCK_ON = "lock on"
    SHREDDED = "shredded"
    SLOWED = "slowed"
    STUNNED = "stunned"

    BOLSTERED = "bolstered"
    BRACED = "braced"
    GRAPPLED = "grappled"
    SHIELDING = "shielding"
    SURGING = "surging"
    """These two are found only in stored events."""


CLEARABLE = (
    Status.STUNNED,
    Status.JAMMED,
    Status.IMMOBILIZED,
    Status.SHREDDED,
    Status.IMPAIRED,
    Status.SLOWED,
    Status.LOCK_ON,
)
"""The conditions that Stabilize can clear, worst first. Burn has an option of its own."""
DERIVED = (Status.DANGER_ZONE, Status.ENGAGED, Status.BURN, Status.GRAPPLED)
"""These follow from tracks and positions, and are never marked."""
INFLICTABLE = (*CLEARABLE, Status.PRONE, Status.EXPOSED, Status.INVISIBLE, Status.HIDDEN, Status.BOLSTERED)


class Cost(StrEnum):
    QUICK = "quick"
    FULL = "full"
    FREE = "free"
    PROTOCOL = "protocol"
    MOVE = "move"
    REACTION = "reaction"
    REST = "rest"
    """It is done between two fights."""


class Gait(StrEnum):
    WALK = "walk"
    FLY = "fly"
    JUMP = "jump"
    TELEPORT = "teleport"


class Cover(IntEnum):
    """Each is the Difficulty that it adds."""

    NONE = 0
    SOFT = 1
    HARD = 2


class Reaction(StrEnum):
    BRACE = "brace"
    OVERWATCH = "overwatch"


class Habit(StrEnum):
    """How a player answers a reaction without being asked."""

    ASK = "ask"
    ALWAYS = "always"
    NEVER = "never"
    GRAVE = "grave"
    """Brace only: ask when the hit would cost Structure or could start a meltdown, and otherwise take it."""
    SAVING = "saving"
    """Brace only: never ask, and Brace if that saves Structure or Stress."""
    SAFE = "safe"
    """Overwatch only: never ask, and fire unless the shot could overheat the mech."""
    FREE = "free"
    """Overwatch only: never ask, and fire only a weapon that spends no heat, charge or reload."""


class Trigger(StrEnum):
    """What a prepared action waits for."""

    MOVES = "moves"
    ATTACKS = "attacks"
    ACTS = "acts"


class Track(StrEnum):
    HP = "hp"
    HEAT = "heat"
    STRUCTURE = "structure"
    STRESS = "stress"
    BURN = "burn"
    OVERSHIELD = "overshield"
    REPAIRS = "repairs"


class Ending(StrEnum):
    CLEARED = "cleared"
    ROUTED = "routed"
    OBJECTIVE_MET = "objective-met"
    DEFEATED = "defeated"
    OBJECTIVE_FAILED = "objective-failed"
    OBJECTIVE_DESTROYED = "objective-destroyed"
    TIED = "tied"
    RESIGNED = "resigned"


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
