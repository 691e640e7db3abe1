"""What happened on the voyage. Every event is public, and calls cards by their printed names."""

from enum import StrEnum
from typing import Annotated, Literal

from pydantic import Field

from engine.core.contract import BaseEvent
from engine.warp_lancer.battle_events import BattleEvent
from engine.warp_lancer.card_set import Length
from engine.warp_lancer.cards import Goods
from engine.warp_lancer.state import Ending, Layout, Orders


class Cause(StrEnum):
    EVENT = "event"
    BONUS = "bonus"
    WARP = "warp"
    JUMP = "jump"
    FLEE = "flee"
    BRIBE = "bribe"
    TROUBLE = "trouble"
    REWARD = "reward"
    EFFECTS = "effects"
    HEADQUARTERS = "headquarters"


class Launched(BaseEvent):
    type: Literal["launched"] = "launched"
    ship: str
    pilot: str
    quadrant: str
    length: Length


class SectorEntered(BaseEvent):
    type: Literal["sector-entered"] = "sector-entered"
    sector: str
    number: int
    hazard: str | None


class HeadquartersReached(BaseEvent):
    type: Literal["headquarters-reached"] = "headquarters-reached"


class BeaconRevealed(BaseEvent):
    type: Literal["beacon-revealed"] = "beacon-revealed"
    card: str
    encounter: int
    distant: bool


class Explored(BaseEvent):
    type: Literal["explored"] = "explored"
    card: str
    roll: int


class ExploreSettled(BaseEvent):
    """`text` is the event's line for this result. A store has none."""

    type: Literal["explore-settled"] = "explore-settled"
    card: str
    roll: int
    result: int
    text: str | None


class Declined(BaseEvent):
    type: Literal["declined"] = "declined"
    affordable: bool


class Paid(BaseEvent):
    """What was really taken, which may be less than a forced cost."""

    type: Literal["paid"] = "paid"
    cause: Cause
    goods: Goods


class Gained(BaseEvent):
    """What was really added, and the `excess` that the tracks had no room for."""

    type: Literal["gained"] = "gained"
    cause: Cause
    goods: Goods
    excess: Goods
    loot: tuple[str, ...]


class StoreOpened(BaseEvent):
    type: Literal["store-opened"] = "store-opened"
    card: str
    shelf: tuple[str, ...]


class BonusTaken(BaseEvent):
    type: Literal["bonus-taken"] = "bonus-taken"
    text: str


class BasketChanged(BaseEvent):
    type: Literal["basket-changed"] = "basket-changed"
    total: int


class Bought(BaseEvent):
    type: Literal["bought"] = "bought"
    loot: tuple[str, ...]
    goods: Goods
    price: int


class Sold(BaseEvent):
    """Either a card or Missiles."""

    type: Literal["sold"] = "sold"
    card: str | None
    missiles: int
    price: int


class Converted(BaseEvent):
    type: Literal["converted"] = "converted"
    shards: int
    crystals: int


class Installed(BaseEvent):
    type: Literal["installed"] = "installed"
    card: str


class Uninstalled(BaseEvent):
    type: Literal["uninstalled"] = "uninstalled"
    card: str


class PowerChanged(BaseEvent):
    """The new Crystals of each card that changed."""

    type: Literal["power-changed"] = "power-changed"
    crystals: dict[str, int]
    layout: Layout | None


class LayoutChanged(BaseEvent):
    type: Literal["layout-changed"] = "layout-changed"
    layout: Layout
    saved: bool


class OrdersChanged(BaseEvent):
    type: Literal["orders-changed"] = "orders-changed"
    orders: Orders


class Intercepted(BaseEvent):
    """The Pirate Fighter or the A.I. Scout appears."""

    type: Literal["intercepted"] = "intercepted"
    enemy: str
    stranded: bool


class Bribed(BaseEvent):
    type: Literal["bribed"] = "bribed"
    enemy: str


class RunEnded(BaseEvent):
    type: Literal["run-ended"] = "run-ended"
    ending: Ending


Event = Annotated[
    Launched
    | SectorEntered
    | HeadquartersReached
    | BeaconRevealed
    | Explored
    | ExploreSettled
    | Declined
    | Paid
    | Gained
    | StoreOpened
    | BonusTaken
    | BasketChanged
    | Bought
    | Sold
    | Converted
    | Installed
    | Uninstalled
    | PowerChanged
    | LayoutChanged
    | OrdersChanged
    | Intercepted
    | Bribed
    | RunEnded
    | BattleEvent,
    Field(discriminator="type"),
]
