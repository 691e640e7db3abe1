"""What happened. Every event is public."""

from typing import Annotated, Literal

from pydantic import Field

from engine.core.contract import BaseEvent
from engine.vorpal.cards import CardId
from engine.vorpal.combat import Blow
from engine.vorpal.state import Ending


class Met(BaseEvent):
    """A card that waits for a decision."""

    type: Literal["met"] = "met"
    card: CardId


class Attacked(BaseEvent):
    type: Literal["attacked"] = "attacked"
    round: int
    dice: tuple[int, ...]
    bonus: int
    blow: Blow
    damage: int
    regained: int


class Struck(BaseEvent):
    """The monster's attack. Round 0 is a first strike."""

    type: Literal["struck"] = "struck"
    round: int
    dice: tuple[int, ...]
    bonus: int
    defense: int
    damage: int
    regained: int


class Broke(BaseEvent):
    type: Literal["broke"] = "broke"
    card: CardId


class Exploded(BaseEvent):
    type: Literal["exploded"] = "exploded"
    card: CardId
    damage: int


class Slew(BaseEvent):
    type: Literal["slew"] = "slew"
    card: CardId
    rounds: int
    health_lost: int
    healed: int


class RanAway(BaseEvent):
    type: Literal["ran-away"] = "ran-away"
    card: CardId


class Deadlocked(BaseEvent):
    """The fight went on for so long that it counts as running away."""

    type: Literal["deadlocked"] = "deadlocked"
    card: CardId
    rounds: int


class Equipped(BaseEvent):
    type: Literal["equipped"] = "equipped"
    card: CardId
    replaced: CardId | None


class Discarded(BaseEvent):
    type: Literal["discarded"] = "discarded"
    card: CardId


class Rested(BaseEvent):
    type: Literal["rested"] = "rested"
    card: CardId
    healed: int


class PassedExit(BaseEvent):
    type: Literal["passed-exit"] = "passed-exit"
    card: CardId


class Emptied(BaseEvent):
    """Only Exits and Rest Areas were left."""

    type: Literal["emptied"] = "emptied"


class Ended(BaseEvent):
    type: Literal["ended"] = "ended"
    ending: Ending
    points: int


Event = Annotated[
    Met
    | Attacked
    | Struck
    | Broke
    | Exploded
    | Slew
    | RanAway
    | Deadlocked
    | Equipped
    | Discarded
    | Rested
    | PassedExit
    | Emptied
    | Ended,
    Field(discriminator="type"),
]
