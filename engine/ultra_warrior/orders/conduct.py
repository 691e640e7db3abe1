"""The action that an order calls for in one impulse."""

from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import WEAPONS, Weapon
from engine.ultra_warrior.computer.tactics import Plan, Remaining, Tactics
from engine.ultra_warrior.ground import steps_to_edge
from engine.ultra_warrior.orders.order import Order, Task, in_range, in_sights, quarry
from engine.ultra_warrior.state import Field, Sheet, Warrior
from engine.ultra_warrior.targeting import reach, targets


def conduct(field: Field, warrior: Warrior, sheet: Sheet, order: Order) -> act.ImpulseAction:
    """Always a legal action. An order that cannot be carried out holds, for a stop would show why."""
    tactics, target = Tactics(field, warrior, sheet), quarry(field, warrior, order)
    plan = _fight(tactics, order, target) if target else _travel(tactics, order)
    return plan or act.Wait()


def cannot_pay(warrior: Warrior, sheet: Sheet, order: Order) -> bool:
    """Whether he is going to hold his fire for lack of energy or darts."""
    if order.task in (Task.MANUAL, Task.GO):
        return False
    if order.weapon is None:
        return not sheet.energy.now and not warrior.darts
    if order.weapon is Weapon.DART:
        return not warrior.darts
    return sheet.energy.now < WEAPONS[order.weapon].energy


def _fight(tactics: Tactics, order: Order, target: str) -> Plan:
    field, me = tactics.field, tactics.me
    spot, closes = targets(field, me)[target], order.task is not Task.HOLD

    def remaining(here: Hex) -> int:
        return max(0, here.distance(spot) - 1)

    if urgent := tactics.use_loaded_dart(target) or tactics.escape_harm(remaining):
        return urgent
    near = in_range(field, me, order, target)
    darts_only = order.weapon is None and not tactics.sheet.energy.now
    if darts_only and me.hex.distance(spot) > reach(me, Weapon.DART):
        near = False
    if near and in_sights(field, me, order, target):
        return _take_cover(tactics, order) or _fire(
            tactics, Weapon.DART if darts_only else order.weapon, target
        )
    if near and order.weapon is None and (strip := tactics.strip_cover(target, spot)):
        return strip
    if closes:
        return tactics.advance(remaining) or tactics.advance(spot.distance)
    return _take_cover(tactics, order)


def _fire(tactics: Tactics, weapon: Weapon | None, target: str) -> Plan:
    if weapon is None:
        return tactics.shoot(target, 0)
    return tactics.first_allowed(
        act.LoadDart() if weapon is Weapon.DART else act.Fire(weapon=weapon, target=target)
    )


def _travel(tactics: Tactics, order: Order) -> Plan:
    remaining, deed = _destination(tactics.field, tactics.me, order)
    arrived = remaining(tactics.me.hex) == 0
    return (
        tactics.use_loaded_dart(None)
        or (tactics.first_allowed(deed) if arrived and deed else None)
        or tactics.escape_harm(remaining)
        or tactics.advance(remaining)
        or _take_cover(tactics, order)
    )


def _destination(field: Field, warrior: Warrior, order: Order) -> tuple[Remaining, Plan]:
    """How far there is to go, and what to do on getting there."""
    if order.task is Task.OBJECTIVE:
        if field.carrier == warrior.name:
            return steps_to_edge, act.Exit()
        if field.energizer:
            return field.energizer.distance, act.PickUp()
        if field.scenario.goal:
            return field.scenario.goal.hex.distance, None
    return (order.hex or warrior.hex).distance, None


def _take_cover(tactics: Tactics, order: Order) -> Plan:
    if order.first is None:
        return None
    return tactics.first_allowed(act.MakeSmoke() if order.first == "smoke" else act.RaiseBarrier())
