"""The field that everyone sees, and the secrets beside it."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache
from typing import Annotated, NamedTuple

from pydantic import Field

from engine.core.contract import Seat
from engine.core.hexes import Hex
from engine.core.model import Model
from engine.core.sharing import Shared
from engine.lancer.actions import UnitAction
from engine.lancer.agenda import Run, Task
from engine.lancer.content.abilities.ability import Lasting
from engine.lancer.content.catalogue import Content, missions
from engine.lancer.content.criteria import Criterion
from engine.lancer.content.enemies import Template
from engine.lancer.content.frames import Stats
from engine.lancer.content.items import Item
from engine.lancer.content.missions import ROUNDS, Fight, Ground, Zone
from engine.lancer.content.sparse import Sparse
from engine.lancer.events import Edited
from engine.lancer.options import TRAINING, Terms
from engine.lancer.rulesets import RULESETS, Ruleset
from engine.lancer.units import TERRAIN, Active, Gear, Unit, fresh_unit
from engine.lancer.vocabulary import Ending, Fate, Kind, Side, Skill, UnitId

MOST_UNITS = 80
MOST_AREAS = 60
_TERRAIN_STATS = {Ground.BARRIER: Stats(hp=10, evasion=5), Ground.WALL: Stats(hp=30, evasion=5)}
_TERRAIN_ID = re.compile(rf"{TERRAIN}[0-9]{{4}}")
Loadouts = dict[UnitId, tuple[Gear, ...]]


class FollowUp(Model):
    """What the action under way still allows. Doing anything else gives it up."""

    second_weapon: bool = False
    second_tech: bool = False
    mounts: tuple[int, ...] = ()
    """Those that may still fire an auxiliary weapon."""
    fired: tuple[int, ...] = ()
    steady: bool = False


@dataclass(slots=True)
class Turn:
    unit: UnitId
    """Who acts now. A pilot and a mech share one turn."""
    shared_with: UnitId | None = None
    quick: int = 2
    """A full action takes both."""
    extra: int = 0
    """Quick actions to take as free actions."""
    taken: tuple[str, ...] = ()
    moved: int = 0
    may_move: bool = True
    """False once the rest of the standard move is spent or forfeit."""
    moving: bool = False
    """In the middle of one movement, which provokes Overwatch only as it starts."""
    opening: bool = True
    """Protocols are still allowed."""
    steady: bool = True
    """Ordnance is still allowed."""
    braced: bool = False
    disengaged: bool = False
    flew: bool = False
    """It has flown by something that heats it."""
    can_haul: bool = False
    upper_hand: bool = False
    """It has won this turn's contest in a grapple of equals."""
    follow: FollowUp | None = None
    cued: UnitId | None = None
    """Whose turn comes straight after it."""
    paused: "Turn | None" = None
    """The turn that goes on once it is over."""
    ai_acts: int = 0
    """Once its player lets the AI at the controls take the rest of the turn, the most actions left to it."""


class Question(StrEnum):
    NOMINATE = "nominate"
    BRACE = "brace"
    OVERWATCH = "overwatch"
    PREPARED = "prepared"
    ABILITY = "ability"
    TRAUMA = "trauma"
    RULING = "ruling"
    REST = "rest"
    VERDICT = "verdict"
    """A game master's edit would end the fight, which could not be taken back."""


REACTIONS = (Question.BRACE, Question.OVERWATCH, Question.PREPARED)


class Option(Sparse):
    """One way to answer an ability's question."""

    run: int = 0
    """Which of the abilities on offer it takes."""
    branch: int | None = None
    unit: UnitId | None = None
    hex: Hex | None = None
    action: Annotated[UnitAction, Field(discriminator="type")] | None = None


class Asking(Model):
    runs: tuple[Run, ...]
    options: tuple[Option, ...]
    may_decline: bool


class Prompt(Model):
    """A decision that is not simply the turn's next action."""

    question: Question
    seat: Seat
    unit: UnitId
    other: UnitId | None = None
    loss: tuple[int, int] = (0, 0)
    """The HP that a hit will cost, without a Brace and with one. In a System Trauma, what is left of it."""
    burn: int = 0
    heat: int = 0
    weapons: bool = False
    skill: Skill | None = None
    text: str = ""
    asking: Asking | None = None


class Reserve(Model):
    round: int
    enemy: str
    template: Template


class Arrival(Sparse):
    npc: str
    """The key of its class."""
    name: str = ""
    side: Side
    zone: Zone
    hex: Hex | None = None


class PendingWave(Sparse):
    """An encounter's wave that has not come yet. No view has it."""

    round: int | None = None
    when: Criterion | None = None
    watched: tuple[Zone, ...] = ()
    """The zone that `when` names."""
    is_needed: bool = False
    """The victory names one of its NPCs, so it comes even if it is never set off."""
    text: str = ""
    arrivals: tuple[Arrival, ...]


class NameTag(NamedTuple):
    name: str
    side: Side


class Result(Model):
    ending: Ending
    winner: Side | None


@dataclass(slots=True)
class Battlefield:
    content: Shared[Content]
    terms: Terms
    sides: tuple[Side, ...]
    """By seat."""
    units: dict[UnitId, Unit]
    names: dict[UnitId, NameTag]
    """Of every unit that the mission has had, so that old events can still be told."""
    stage: int = 0
    round: int = 0
    serial: int = 0
    """Counts turns."""
    asked: int = 0
    """Counts decisions."""
    turn: Turn | None = None
    prompt: Prompt | None = None
    next_side: Side = Side.PARTY
    last_actors: tuple[UnitId | None, UnitId | None] = (None, None)
    resting: tuple[UnitId, ...] = ()
    reserves: int = 0
    areas: tuple[Active, ...] = ()
    """The lasting effects on the ground."""
    cracks: tuple[tuple[Hex, int], ...] = ()
    """The HP left to each wall and barrier that has been damaged. At 0 it is rubble."""
    begun: int = 0
    """Counts lasting effects."""
    chain: int = 0
    """The steps that abilities have taken since a turn's last action."""
    points: tuple[int, int] = (0, 0)
    surveyed: tuple[tuple[int, bool], ...] = ()
    passed: tuple[int, ...] = ()
    """The challenges that have been passed."""
    hauled_in: int = 0
    delivered: bool = False
    held: tuple[tuple[str, Side], ...] = ()
    """A zone and its holder, for each round that has ended so."""
    met: tuple[str, ...] = ()
    """The classes of an encounter's NPCs that have come on the map."""
    decided_by: tuple[Criterion, ...] = ()
    master: Seat | None = None
    mastered: bool = False
    """A game master has had a hand in it."""
    forfeited: tuple[Seat, ...] = ()
    latecomers: int = 0
    """They have the last seats, after the house's."""
    result: Result | None = None

    @property
    def fight(self) -> Fight:
        return self.content.mission.fights[self.stage]

    @property
    def rules(self) -> Ruleset:
        return RULESETS[self.terms.ruleset]

    @property
    def last_round(self) -> int:
        return self.terms.rounds or self.fight.rounds or ROUNDS[self.fight.sitrep]

    @property
    def is_training(self) -> bool:
        """A field holds a copy of its mission, and not the mission's key."""
        mission = self.content.mission
        return mission.title == missions()[TRAINING].title and not mission.prepared

    @property
    def house(self) -> Seat | None:
        return None if self.content.mission.versus else len(self.sides) - 1 - self.latecomers

    @property
    def awaited(self) -> Seat | None:
        if self.result:
            return None
        return self.prompt.seat if self.prompt else self.units[self.turn.unit].seat if self.turn else None

    @property
    def objective(self) -> Unit | None:
        return next(iter(self.of_kind(Kind.OBJECTIVE)), None)

    @property
    def rows(self) -> tuple[str, ...]:
        """The map as it is now."""
        printed = self.fight.board.rows
        return (
            _razed(printed, frozenset(spot for spot, hp in self.cracks if not hp)) if self.cracks else printed
        )

    def find(self, key: UnitId | None) -> Unit | None:
        """A wall or a barrier is made into an object whenever it is asked for."""
        if key is None or key in self.units or not _TERRAIN_ID.fullmatch(key):
            return self.units.get(key or "")
        spot, rows = Hex(int(key[1:3]), int(key[3:])), self.fight.board.rows
        is_on_map = 1 <= spot.row <= len(rows) and 1 <= spot.column <= len(rows[0])
        if not is_on_map or (ground := Ground(rows[spot.row - 1][spot.column - 1])) not in _TERRAIN_STATS:
            return None
        unit = fresh_unit(
            key, f"{ground.name.title()} at {spot}", Kind.COVER, Side.PARTY, 0, _TERRAIN_STATS[ground]
        )
        unit.hex, unit.hp = spot, dict(self.cracks).get(spot, unit.hp)
        unit.fate = None if unit.hp else Fate.DESTROYED
        return unit

    def item(self, key: str) -> Item:
        return self.content.item(key)

    def lasting(self, active: Active) -> Lasting:
        return self.item(active.item).effects[active.name]

    @property
    def mines(self) -> list[Active]:
        return [area for area in self.areas if self.lasting(area).mine]

    def ground(self, kind: str) -> tuple[Hex, ...]:
        """The hexes that lasting effects have made so."""
        found = [spot for area in self.areas if kind in self.lasting(area).ground for spot in area.hexes]
        for unit in self.of_kind(Kind.COVER):
            if any(kind in self.lasting(each).ground for each in unit.effects):
                found += unit.spaces
        return tuple(found)

    def enclosures(self, *borders: str) -> tuple[frozenset[Hex], ...]:
        """The areas that have such a border."""
        return tuple([frozenset(area.hexes) for area in self.areas if self.lasting(area).border in borders])

    def parts(self, these: tuple[Hex, ...], those: tuple[Hex, ...]) -> bool:
        """Whether a border lies between them. Whoever straddles one is on both sides."""
        return bool(self.areas) and any(
            {spot in inside for spot in these}.isdisjoint(spot in inside for spot in those)
            for inside in self.enclosures("sealed", "solid")
        )

    def has_room_for(self, count: int) -> bool:
        """Places are kept for the enemy's reserves."""
        return len(self.units) + self.reserves + count <= MOST_UNITS

    def present(self) -> Iterator[Unit]:
        return (unit for unit in self.units.values() if unit.hex and not unit.fate)

    def characters(self, side: Side) -> list[Unit]:
        return [u for u in self.units.values() if u.side is side and u.hex and not u.fate and u.is_character]

    def mechs(self) -> list[Unit]:
        return self.of_kind(Kind.MECH)

    def of_kind(self, kind: Kind) -> list[Unit]:
        """Whether or not they are on the map."""
        return [unit for unit in self.units.values() if unit.kind is kind]


@lru_cache(maxsize=64)
def _razed(rows: tuple[str, ...], fallen: frozenset[Hex]) -> tuple[str, ...]:
    return tuple(
        "".join(Ground.DIFFICULT if (column, row) in fallen else mark for column, mark in enumerate(line, 1))
        for row, line in enumerate(rows, 1)
    )


def is_reaction(field: Battlefield, prompt: Prompt) -> bool:
    """It interrupts someone else's turn, and can be passed up."""
    if prompt.asking:
        return prompt.asking.may_decline and not (
            field.turn and field.units[field.turn.unit].seat == prompt.seat
        )
    return prompt.question in REACTIONS


class Edit(Model):
    """A game master's change, as the units were on both sides of it. None is a unit that did not exist."""

    units: tuple[tuple[Unit | None, Unit], ...]
    kits: Loadouts
    prompt: Prompt | None
    kits_after: Loadouts | None = None
    seat: Seat | None = None
    """The player who made it, by hand for a manual item."""
    told: Edited | None = None
    """How it was announced."""


class State(Model):
    field: Battlefield
    kits: Loadouts
    """Each unit's gear. Saved games fix the name of this field."""
    agenda: tuple[Task, ...] = ()
    reserves: tuple[Reserve, ...] = ()
    waves: tuple[PendingWave, ...] = ()
    true_zone: int | None = None
    edits: tuple[Edit, ...] = ()
