"""When an order stops to ask its player.

A stop may keep the other players waiting for a day, so it comes only when the order does not already say
what to do. Everyone sees whom the game is waiting for, so nothing here is given a sheet.
"""

from enum import StrEnum

from engine.core.model import Model
from engine.ultra_warrior.choices import moves
from engine.ultra_warrior.orders.order import Order, Task, in_range, in_sights, target_of
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import targets


class Stop(StrEnum):
    """The most pressing first."""

    TRAPPED = "trapped"
    HARM = "harm"
    """With this one off, he dodges by himself."""
    HIT = "hit"
    LOST = "lost"
    SHOT = "shot"
    ARRIVED = "arrived"


ALWAYS = frozenset({Stop.TRAPPED, Stop.ARRIVED})
OPTIONAL = (Stop.SHOT, Stop.HARM, Stop.LOST, Stop.HIT)
USUAL = (Stop.HARM, Stop.LOST, Stop.HIT)
"""Those that start on. The first shot is what the order was given for."""
HEAVY_DAMAGE = 15
"""In one turn, before his shield takes any. Less than this can wait until he sets his next shield."""


class Watch(Model):
    """What a warrior's player already knows, so that nothing stops him twice."""

    damage: int = 0
    """What he had taken when he last read his sheet."""
    hit_in_turn: int = 0
    """Damage stops him once in a turn, or a firefight would stop at every impulse."""
    contact: bool = False
    firing_at: str | None = None
    arrived: bool = False


def look(field: Battlefield, warrior: Warrior, order: Order, before: Watch) -> tuple[list[Stop], Watch]:
    """What is new since he last looked."""
    target = target_of(field, warrior, order)
    fires = bool(
        target and in_sights(field, warrior, order, target) and in_range(field, warrior, order, target)
    )
    harmed = field.ground.harms(warrior.hex)
    hit = warrior.damage_taken - before.damage >= HEAVY_DAMAGE and before.hit_in_turn < field.turn
    arrived = order.task is Task.GO and warrior.hex == order.hex
    lost = before.firing_at is not None and not (
        before.firing_at in targets(field, warrior) and in_sights(field, warrior, order, before.firing_at)
    )
    finds_a_way = order.weapon is None and order.task is not Task.HOLD
    news = {
        Stop.TRAPPED: harmed and not moves(field, warrior),
        Stop.HARM: harmed,
        Stop.HIT: hit,
        Stop.LOST: lost and not finds_a_way,
        Stop.SHOT: fires and order.weapon is None and not before.contact,
        Stop.ARRIVED: arrived and not before.arrived,
    }
    watch = Watch(
        damage=warrior.damage_taken if hit else before.damage,
        hit_in_turn=field.turn if hit else before.hit_in_turn,
        contact=before.contact or fires,
        firing_at=target if fires else None,
        arrived=arrived,
    )
    return [stop for stop in Stop if news[stop]], watch
