"""What happened. An event is public unless its docstring says otherwise."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.contract import BaseEvent, Seat
from engine.core.hexes import Hex
from engine.ultra_warrior.charts import Species, Terrain, Weapon
from engine.ultra_warrior.state import Ending, Readied, Status


class AlienChosen(BaseEvent):
    """Private."""

    type: Literal["alien-chosen"] = "alien-chosen"
    warrior: str
    species: Species


class AliensRevealed(BaseEvent):
    type: Literal["aliens-revealed"] = "aliens-revealed"
    species: dict[str, Species]


class TurnBegan(BaseEvent):
    type: Literal["turn-began"] = "turn-began"
    turn: int


class Recharged(BaseEvent):
    """Private: it would show that the suit still works."""

    type: Literal["recharged"] = "recharged"
    warrior: str
    energy: int


class DrawLooms(BaseEvent):
    type: Literal["draw-looms"] = "draw-looms"
    ending: Ending
    last_turn: int


class ShieldSet(BaseEvent):
    """Private."""

    type: Literal["shield-set"] = "shield-set"
    warrior: str
    amount: int


class LockedIn(BaseEvent):
    type: Literal["locked-in"] = "locked-in"
    seat: Seat


class MarkersRemoved(BaseEvent):
    type: Literal["markers-removed"] = "markers-removed"
    smoke: tuple[Hex, ...]
    barriers: tuple[Hex, ...]
    refilled: tuple[Hex, ...]


class InitiativeRolled(BaseEvent):
    type: Literal["initiative-rolled"] = "initiative-rolled"
    rounds: tuple[dict[Seat, int], ...]
    first: Seat


class ImpulseBegan(BaseEvent):
    type: Literal["impulse-began"] = "impulse-began"
    impulse: int


class ImpulseLost(BaseEvent):
    type: Literal["impulse-lost"] = "impulse-lost"
    warrior: str


class Waited(BaseEvent):
    type: Literal["waited"] = "waited"
    warrior: str


class Moved(BaseEvent):
    type: Literal["moved"] = "moved"
    warrior: str
    hex: Hex
    teleported: bool = False


class Began(BaseEvent):
    type: Literal["began"] = "began"
    warrior: str
    what: Readied


class Unloaded(BaseEvent):
    type: Literal["unloaded"] = "unloaded"
    warrior: str


class SmokeMade(BaseEvent):
    type: Literal["smoke-made"] = "smoke-made"
    warrior: str
    hex: Hex


class BarrierRaised(BaseEvent):
    type: Literal["barrier-raised"] = "barrier-raised"
    warrior: str
    hex: Hex


class Shot(BaseEvent):
    """A rolled shot. With the Disruptor, `target` is the maker of the Barrier."""

    type: Literal["shot"] = "shot"
    shooter: str
    weapon: Weapon
    target: str
    range: int
    range_bonus: int
    needs: int
    dice: tuple[int, int]
    hit: bool


class GroundShot(BaseEvent):
    type: Literal["ground-shot"] = "ground-shot"
    shooter: str
    weapon: Weapon
    hex: Hex


class LaserStopped(BaseEvent):
    type: Literal["laser-stopped"] = "laser-stopped"
    hex: Hex
    by: Literal["forest", "smoke", "barrier"]


class TerrainChanged(BaseEvent):
    type: Literal["terrain-changed"] = "terrain-changed"
    hex: Hex
    was: Terrain
    now: Terrain
    refills: bool


class SmokeCleared(BaseEvent):
    type: Literal["smoke-cleared"] = "smoke-cleared"
    hex: Hex


class Burned(BaseEvent):
    type: Literal["burned"] = "burned"
    warrior: str
    terrain: Terrain
    damage: int


class Damaged(BaseEvent):
    """Private: what the shield and suit took, or the die rolled for a warrior with no suit."""

    type: Literal["damaged"] = "damaged"
    warrior: str
    shield: int = 0
    suit: int = 0
    suit_destroyed: bool = False
    life_die: int | None = None


class Removed(BaseEvent):
    type: Literal["removed"] = "removed"
    warrior: str
    status: Status


class Arrived(BaseEvent):
    type: Literal["arrived"] = "arrived"
    warrior: str
    hex: Hex


class TowerFell(BaseEvent):
    type: Literal["tower-fell"] = "tower-fell"


class PickedUp(BaseEvent):
    type: Literal["picked-up"] = "picked-up"
    warrior: str


class Dropped(BaseEvent):
    type: Literal["dropped"] = "dropped"
    warrior: str
    hex: Hex


class TimedOut(BaseEvent):
    type: Literal["timed-out"] = "timed-out"
    seat: Seat
    in_a_row: int


class Forfeited(BaseEvent):
    type: Literal["forfeited"] = "forfeited"
    seat: Seat


class Ended(BaseEvent):
    type: Literal["ended"] = "ended"
    ending: Ending
    winner: int | None


Event = Annotated[
    AlienChosen
    | AliensRevealed
    | TurnBegan
    | Recharged
    | DrawLooms
    | ShieldSet
    | LockedIn
    | MarkersRemoved
    | InitiativeRolled
    | ImpulseBegan
    | ImpulseLost
    | Waited
    | Moved
    | Began
    | Unloaded
    | SmokeMade
    | BarrierRaised
    | Shot
    | GroundShot
    | LaserStopped
    | TerrainChanged
    | SmokeCleared
    | Burned
    | Damaged
    | Removed
    | Arrived
    | TowerFell
    | PickedUp
    | Dropped
    | TimedOut
    | Forfeited
    | Ended,
    Field(discriminator="type"),
]
