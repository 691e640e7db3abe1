"""What one warrior has been told to do, and what that means on the public field."""

from enum import StrEnum
from typing import Literal

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.core.model import Model
from engine.ultra_warrior.actions import Fire
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import aim, reach, targets


class Task(StrEnum):
    MANUAL = "manual"
    CLOSE = "close"
    """Close to the range, then fire."""
    HOLD = "hold"
    """Stay put, and fire at whatever comes within the range."""
    GO = "go"
    OBJECTIVE = "objective"
    """Head for the goal or the Energizer. While the tower or a rival stands in the way of it, fight."""


class Order(Model):
    task: Task = Task.MANUAL
    weapon: Weapon | None = None
    """None is whichever he can pay for that should do the most damage."""
    range: int | None = None
    """None is as far as the weapon reaches."""
    hex: Hex | None = None
    target: str | None = None
    """None is the Energizer's carrier, or else the nearest enemy."""
    first: Literal["smoke", "barrier"] | None = None
    """Cover to make wherever he stops, before he fires."""


MANUAL = Order()
ATTACK = Order(task=Task.CLOSE, range=4)
SEIZE = Order(task=Task.OBJECTIVE, range=3)


def has_objective(field: Battlefield, warrior: Warrior) -> bool:
    goal = field.scenario.goal
    return field.energizer is not None or (goal is not None and goal.side == warrior.side)


def usual_order(field: Battlefield, warrior: Warrior) -> Order:
    return within_reach(field, warrior, SEIZE if has_objective(field, warrior) else ATTACK)


def within_reach(field: Battlefield, warrior: Warrior, order: Order) -> Order:
    """A ready-made order, with its range cut to what the weapon reaches on this game's fire table."""
    longest = reach(field, warrior, order.weapon or field.chart.farthest)
    return order.model_copy(update={"range": longest}) if (order.range or 0) > longest else order


def target_of(field: Battlefield, warrior: Warrior, order: Order) -> str | None:
    """Whom the order has him fight. None while it has him run."""
    hostile = targets(field, warrior)
    in_the_way = field.tower_hex is not None or field.carrier in hostile
    if order.task is Task.GO or (order.task is Task.OBJECTIVE and not in_the_way):
        return None
    return next((name for name in (order.target, field.carrier, *hostile) if name in hostile), None)


def in_sights(field: Battlefield, warrior: Warrior, order: Order, target: str) -> bool:
    """Whether the weapon could hit from here. It asks neither what he can pay for nor what is loaded."""
    try:
        aim(field, warrior, Fire(weapon=order.weapon or field.chart.farthest, target=target))
    except IllegalAction:
        return False
    return True


def in_range(field: Battlefield, warrior: Warrior, order: Order, target: str) -> bool:
    return order.range is None or warrior.hex.distance(targets(field, warrior)[target]) <= order.range
