"""Everything that has HP: mechs, pilots, enemies, drones and objects."""

from dataclasses import dataclass
from functools import lru_cache
from operator import attrgetter
from typing import NamedTuple

from engine.core.contract import Seat
from engine.core.hexes import Direction, Hex
from engine.core.model import Model
from engine.lancer.content.enemies import Role, Template
from engine.lancer.content.frames import Stats
from engine.lancer.content.sparse import Sparse
from engine.lancer.values import immutable
from engine.lancer.vocabulary import Fate, Habit, Kind, Side, Status, Trigger, UnitId

TERRAIN = "#"
"""With a hex after it, the id of the wall or the barrier there."""
ROUND = "round"
"""In place of the unit whose turns a duration counts, when it counts rounds."""
_OBJECTS = frozenset({Kind.COVER, Kind.OBJECTIVE})
_MACHINES = frozenset({Kind.MECH, Kind.NPC})
_DEPLOYED = frozenset({Kind.DRONE, Kind.COVER})
_STATUS, _IS_INTANGIBLE = attrgetter("status"), attrgetter("intangible")


class TurnBoundary(NamedTuple):
    """The end of one of a character's own turns, counted from its first, or the start."""

    turn: int
    at_start: bool = False

    def has_come(self, now: "TurnBoundary") -> bool:
        """A game master can bring back an effect whose moment has already passed."""
        return (self.turn, not self.at_start) <= (now.turn, not now.at_start)


class Mark(Model):
    status: Status
    until: TurnBoundary | None = None
    by: UnitId | None = None
    """Who caused it."""
    tech: bool = False
    whose: UnitId | None = None
    """Whose turns `until` counts, if not its own."""
    effect: int | None = None
    """The lasting effect that it ends with."""


class Active(Sparse):
    """A lasting effect, on a unit or on the ground. Its item says what it does."""

    id: int
    item: str
    name: str
    source: UnitId
    slot: int | None = None
    until: TurnBoundary | None = None
    whose: UnitId | None = None
    """Whose turns `until` counts."""
    outlasts: bool = False
    """A Rest does not end it."""
    other: UnitId | None = None
    hex: Hex | None = None
    """The centre of an area."""
    hexes: tuple[Hex, ...] = ()
    marked: Hex | None = None
    count: int = 0
    tech: bool = False
    armed: bool = False
    intangible: bool = False


class Usage(NamedTuple):
    """One use of an ability that has a limit."""

    key: str
    period: str


def weapon_usage(what: str, slot: int | None) -> Usage:
    """It notes that a weapon was `fired` in this turn, or reloaded by the ability of that name."""
    return Usage(f"weapon/{slot}/{what}", "turn")


class Meltdown(Model):
    at: TurnBoundary
    avertable: bool = False


class Prepared(Model):
    action: str
    trigger: Trigger
    who: UnitId | None
    """With nobody named, any hostile character."""
    steady: bool


@immutable
class Gear:
    item: str
    mount: int | None = None
    ready: bool = True
    """Loaded, recharged, or not yet used up for the fight or the mission."""
    charges: int | None = None
    rolled: int | None = None
    """The most charges that it holds, if dice decided that."""
    destroyed: bool = False
    lying_at: Hex | None = None
    known: bool = True
    """Whether the other side has learned of it."""
    cascading: bool = False
    serves: tuple[int, ...] = ()
    """The slots of the weapons that a mod or a core bonus is fitted to."""


@dataclass(slots=True)
class Unit:
    """All of it is public. Its gear is kept apart, because an enemy's is not."""

    id: UnitId
    name: str
    kind: Kind
    side: Side
    seat: Seat
    stats: Stats
    hex: Hex | None
    """None inside a mech, and once nothing of it is left on the map."""
    hp: int
    structure: int
    stress: int
    heat: int = 0
    burn: int = 0
    overshield: int = 0
    repairs: int = 0
    marks: tuple[Mark, ...] = ()
    effects: tuple[Active, ...] = ()
    counters: tuple[tuple[str, int], ...] = ()
    """Those that have left their starting value."""
    level: int = 0
    """Of the ground under it."""
    altitude: int = 0
    """Above that ground. With any, it is flying."""
    fate: Fate | None = None
    flat: bool = False
    """An object that is in nobody's way."""

    turns: int = 0
    turns_left: int = 0
    reacted_in: int = -1
    spent: tuple[str, ...] = ()
    """What it can do once a round, and has."""
    used: tuple[Usage, ...] = ()
    deeds: tuple[str, ...] = ()
    """What it has done since its turn last began."""
    hazard_round: int = 0
    prepared: Prepared | None = None
    brace: Habit = Habit.NEVER
    overwatch: Habit = Habit.ALWAYS
    habits: tuple[tuple[str, Habit], ...] = ()
    """For triggers, by their name."""

    partner: UnitId | None = None
    """A mech's pilot, a pilot's mech, or a drone's owner."""
    driver: UnitId | None = None
    """Someone else's pilot, who is at a mech's controls."""
    aboard: UnitId | None = None
    riding: UnitId | None = None
    holds: UnitId | None = None
    also_holds: tuple[UnitId, ...] = ()
    """An ability can grapple more than one."""
    overcharges: int = 0
    ejected: bool = False
    meltdown: Meltdown | None = None
    rebuilt: int = 0
    """The repairs given so far to its wreck."""

    role: Role | None = None
    template: Template | None = None
    scanned: bool = False
    loyalty: tuple[Side, Seat] | None = None
    """Its own, while an effect has it fight for the other side."""

    @property
    def spaces(self) -> tuple[Hex, ...]:
        return footprint(self.hex, self.stats.size) if self.hex else ()

    @property
    def at(self) -> Hex:
        assert self.hex, "only a unit on the map has a place"
        return self.hex

    @property
    def is_present(self) -> bool:
        return self.hex is not None and self.fate is None

    @property
    def is_character(self) -> bool:
        return self.kind not in _OBJECTS

    @property
    def is_machine(self) -> bool:
        """A player's mech or an enemy's."""
        return self.kind in _MACHINES

    @property
    def is_ally(self) -> bool:
        """An NPC that an encounter puts on the party's side."""
        return self.kind is Kind.NPC and self.own_side is Side.PARTY

    @property
    def height(self) -> int:
        return self.level + self.altitude

    @property
    def is_terrain(self) -> bool:
        return self.id.startswith(TERRAIN)

    @property
    def is_deployed(self) -> bool:
        return self.kind in _DEPLOYED

    @property
    def is_intangible(self) -> bool:
        return True in map(_IS_INTANGIBLE, self.effects) if self.effects else False

    def can_touch(self, other: "Unit") -> bool:
        """Both are tangible, or neither is."""
        return not (self.effects or other.effects) or self.is_intangible == other.is_intangible

    @property
    def own_side(self) -> Side:
        return self.loyalty[0] if self.loyalty else self.side

    @property
    def held(self) -> tuple[UnitId, ...]:
        """Everyone whom it grapples."""
        return (self.holds, *self.also_holds) if self.holds else ()

    def hold(self, *held: UnitId) -> None:
        self.holds, self.also_holds = next(iter(held), None), held[1:]

    def let_go(self, key: UnitId) -> None:
        if key in self.held:
            self.hold(*(each for each in self.held if each != key))

    def change_back(self) -> None:
        if self.loyalty:
            (self.side, self.seat), self.loyalty = self.loyalty, None

    def marked(self, status: Status) -> bool:
        return status in map(_STATUS, self.marks) if self.marks else False

    def note(self, *deeds: str) -> None:
        self.deeds += tuple(deed for deed in deeds if deed not in self.deeds)

    def gap(self, other: "Unit") -> int:
        """Height counts as distance does, and the greater of the two is the range."""
        flat = gap(self.spaces, other.spaces)
        is_level = self.level + self.altitude == other.level + other.altitude
        return flat if is_level else max(flat, self.rise(other))

    def rise(self, other: "Unit") -> int:
        """From the top of the lower one to the upper one, where touching is 1."""
        above = other.height - self.height
        return above and max(0, abs(above) - max(1, int((self if above > 0 else other).stats.size)) + 1)


def fresh_unit(unit_id: UnitId, name: str, kind: Kind, side: Side, seat: Seat, stats: Stats) -> Unit:
    return Unit(
        id=unit_id,
        name=name,
        kind=kind,
        side=side,
        seat=seat,
        stats=stats,
        hex=None,
        hp=stats.hp,
        structure=stats.structure,
        stress=stats.stress,
        repairs=stats.repair_cap,
    )


@lru_cache(maxsize=2048)
def footprint(anchor: Hex, size: float) -> tuple[Hex, ...]:
    """Size 2 takes three hexes, with the anchor at the top left. Size 3 takes seven."""
    if size <= 1:
        return (anchor,)
    if size == 2:
        return anchor, anchor.step(Direction.SE), anchor.step(Direction.S)
    return tuple(anchor.within(1))


@lru_cache(maxsize=1024)
def beside(spaces: tuple[Hex, ...]) -> frozenset[Hex]:
    """Every hex within 1 of a footprint, with its own."""
    return frozenset(spaces).union(*(space.neighbours() for space in spaces))


def gap(these: tuple[Hex, ...], those: tuple[Hex, ...]) -> int:
    """Between two footprints. Range is measured between edges, so adjacent is 1."""
    if len(these) == 1 == len(those):
        return these[0].distance(those[0])
    # A footprint is convex, so the widest gap along any of the grid's three axes is the distance.
    a, b, c, far_a, far_b, far_c = _extent(these)
    d, e, f, far_d, far_e, far_f = _extent(those)
    return max(0, a - far_d, d - far_a, b - far_e, e - far_b, c - far_f, f - far_c)


@lru_cache(maxsize=1024)
def _extent(spaces: tuple[Hex, ...]) -> tuple[int, ...]:
    """The least on each axis, and then the most."""
    points = [(s.column, (s.depth + s.column) // 2, (s.depth - s.column) // 2) for s in spaces]
    axes = list(zip(*points, strict=True))
    return *map(min, axes), *map(max, axes)
