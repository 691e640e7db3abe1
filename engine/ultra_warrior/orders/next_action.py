"""The action that an order calls for in one impulse."""

from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Terrain, Weapon
from engine.ultra_warrior.combat import terrain_after
from engine.ultra_warrior.computer.tactics import Plan, Remaining, Tactics
from engine.ultra_warrior.ground import steps_to_edge
from engine.ultra_warrior.orders.approach import Approach
from engine.ultra_warrior.orders.order import Order, Task, in_sights, target_of
from engine.ultra_warrior.state import Battlefield, Sheet, Warrior
from engine.ultra_warrior.targeting import obstacle, reach


def next_action(field: Battlefield, warrior: Warrior, sheet: Sheet, order: Order) -> act.ImpulseAction:
    """Always a legal action. An order that cannot be carried out holds, for a stop would show why."""
    tactics, target = Tactics(field, warrior, sheet), target_of(field, warrior, order)
    plan = _fight(tactics, order, target) if target else _travel(tactics, order)
    return plan or act.Wait()


def cannot_pay(field: Battlefield, warrior: Warrior, sheet: Sheet, order: Order) -> bool:
    """Whether he is going to hold his fire for lack of energy or darts."""
    if order.task in (Task.MANUAL, Task.GO):
        return False
    weapon = Weapon.DART if darts_only(field, sheet, order) else order.weapon
    if weapon is Weapon.DART and not warrior.darts:
        return True
    return weapon is not None and sheet.energy.now < field.chart.lines[weapon].energy


def darts_fall_short(field: Battlefield, warrior: Warrior, sheet: Sheet, order: Order) -> bool:
    """Whether he has only darts to fire, and an order that stops him beyond their reach."""
    stops_at = order.range if order.task in (Task.CLOSE, Task.OBJECTIVE) else None
    return darts_only(field, sheet, order) and (stops_at or 0) > reach(field, warrior, Weapon.DART)


def could_drown(field: Battlefield, warrior: Warrior, sheet: Sheet, order: Order) -> bool:
    """Whether he is going to hold his fire because a miss with the order's weapon would drown him."""
    target = target_of(field, warrior, order)
    return bool(order.weapon and target and Tactics(field, warrior, sheet).could_drown(order.weapon, target))


def darts_only(field: Battlefield, sheet: Sheet, order: Order) -> bool:
    return order.weapon is None and sheet.energy.now < field.chart.least_energy


def _fight(tactics: Tactics, order: Order, target: str) -> Plan:
    field, me = tactics.field, tactics.me
    weapon = Weapon.DART if darts_only(field, tactics.sheet, order) else order.weapon
    longest = reach(field, me, weapon or field.chart.farthest)
    approach = Approach.of(tactics, order, target, longest)
    if urgent := tactics.use_loaded_dart(target) or approach.escape_harm():
        return urgent
    near = me.hex.distance(approach.spot) <= min(approach.stops_at, longest)
    if near and in_sights(field, me, order, target):
        return _take_cover(tactics, order) or _fire(tactics, weapon, target)
    if near and order.weapon is None and (strip := tactics.strip_cover(target, approach.spot)):
        return strip
    if order.task is Task.HOLD:
        return _take_cover(tactics, order)
    strip = _strip_from_afar(tactics, order, target, approach.spot) if near else None
    return strip or approach.step() or _take_cover(tactics, order)


def _strip_from_afar(tactics: Tactics, order: Order, target: str, spot: Hex) -> Plan:
    """He may go no nearer, so he burns Forest or tries a Barrier from here, if his weapon can."""
    field, me = tactics.field, tactics.me
    cover = obstacle(field, me.hex, spot) or spot
    weapon = order.weapon or Weapon.ELECTRON
    has_a_friend = any(other.hex == cover and other.side == me.side for other in field.active())
    options: list[act.ImpulseAction] = []
    if terrain_after(field, weapon, cover) is Terrain.FIRE and not has_a_friend:
        options.append(act.FireAtHex(weapon=weapon, hex=cover))
    if order.weapon is None:
        options.append(act.Fire(weapon=Weapon.DISRUPTOR, target=target))
    return tactics.first_allowed(*options)


def _fire(tactics: Tactics, weapon: Weapon | None, target: str) -> Plan:
    if weapon is None:
        return tactics.shoot(target, 0)
    if weapon is Weapon.DART:
        return tactics.first_allowed(act.LoadDart()) if tactics.can_pay_for(weapon) else None
    if tactics.could_drown(weapon, target):
        return None
    return tactics.first_allowed(act.Fire(weapon=weapon, target=target))


def _travel(tactics: Tactics, order: Order) -> Plan:
    remaining, on_arrival = _destination(tactics.field, tactics.me, order)
    arrived = remaining(tactics.me.hex) == 0
    return (
        tactics.use_loaded_dart(None)
        or (tactics.first_allowed(on_arrival) if arrived and on_arrival else None)
        or tactics.escape_harm(remaining)
        or tactics.advance(remaining)
        or _take_cover(tactics, order)
    )


def _destination(field: Battlefield, warrior: Warrior, order: Order) -> tuple[Remaining, Plan]:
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
