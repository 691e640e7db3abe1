"""One seat's orders, and following them."""

from collections.abc import Mapping
from typing import Any, Self

from engine.core.contract import IllegalAction, Orders
from engine.core.model import Model
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.danger import out_of_danger
from engine.ultra_warrior.orders.next_action import next_action
from engine.ultra_warrior.orders.order import MANUAL, Order, Task, has_objective, usual_order
from engine.ultra_warrior.orders.stops import ALWAYS, OPTIONAL, USUAL, Stop, Watch, look
from engine.ultra_warrior.state import Battlefield, Phase, Sheet, Status, View, Warrior
from engine.ultra_warrior.targeting import check_on_map, reach, targets


class Halt(Model):
    why: Stop
    at: int
    """The field's count of acts. Once that moves on, the player has dealt with it by hand."""
    cleared: bool = False


class StandingOrders(Orders):
    given: Mapping[str, Order] = {}
    stops: tuple[Stop, ...] = USUAL
    watches: Mapping[str, Watch] = {}
    halt: Halt | None = None
    shields: Mapping[str, int] = {}
    """Chosen for this turn, and not yet submitted."""
    advancing: bool = False
    """While no shot could reach him, no shield is asked for, and even an order to hold walks on."""

    def of(self, name: str) -> Order:
        return self.given.get(name, MANUAL)

    def stopped_by(self, field: Battlefield) -> Stop | None:
        halt = self.halt
        return halt.why if halt and field.up and halt.at == field.acts and not halt.cleared else None

    def give(self, view: View, name: str, order: Order) -> Self:
        """A new order is also the answer to a stop."""
        field, warrior = view.field, view.field.warriors[name]
        _check(field, warrior, order)
        _, watch = look(field, warrior, order, self.watches.get(name, Watch(damage=warrior.damage_taken)))
        orders = self._with(
            given={**self.given, name: order},
            watches={**self.watches, name: watch},
            advancing=self.advancing and order.task is not Task.HOLD,
        )
        return orders._cleared(field) if field.up == warrior else orders

    def carry_on(self, view: View) -> Self:
        warrior = view.field.up
        if warrior is None or warrior.seat != view.seat:
            raise IllegalAction("Your orders are not waiting for you.")
        if self.of(warrior.name).task is Task.MANUAL:
            raise IllegalAction(f"{warrior.name} has no order. Give him one on **My sheet**.")
        return self._cleared(view.field)

    def auto_play(self, view: View) -> Self:
        """Carry on, with the usual order if he has none."""
        warrior = view.field.up
        if warrior and warrior.seat == view.seat and self.of(warrior.name).task is Task.MANUAL:
            return self.give(view, warrior.name, usual_order(view.field, warrior))
        return self.carry_on(view)

    def stopping(self, stop: Stop, on: bool) -> Self:
        return self._with(stops=tuple(s for s in OPTIONAL if (on if s is stop else s in self.stops)))

    def shielded(self, amounts: dict[str, int]) -> Self:
        return self._with(shields=amounts)

    def advance(self, view: View) -> Self:
        """Whoever has no order, or has arrived, gets the usual one. An order to hold waits for contact."""
        if not can_advance(view):
            raise IllegalAction(
                "You can only advance at the start of a turn in which no shot could reach you."
            )
        orders = self._with(advancing=True)
        for warrior in _undecided(view):
            if not self._moves(warrior):
                orders = orders.give(view, warrior.name, usual_order(view.field, warrior))
        return orders

    def lapsed(self) -> Self:
        return type(self)(stops=self.stops)

    def unattended(self, view: View) -> tuple[Self, str]:
        """An order would walk him into a fight with no shield, so he keeps the one that he last set."""
        field, waiting = view.field, _undecided(view)
        if field.phase is Phase.SHIELDS and all(self.of(warrior.name) != MANUAL for warrior in waiting):
            last = {warrior.name: _last_shield(view.sheets[warrior.name]) for warrior in waiting}
            return self.shielded(last), "set your last shield again and carried on with your order"
        return self._cleared(field) if self.stopped_by(field) else self, "carried on with your order"

    def follow(self, view: View) -> tuple[act.Action | None, Self]:
        if view.field.phase is Phase.SHIELDS:
            return self._shield(view)
        return self._impulse(view, view.field.up) if view.field.up else (None, self)

    def _shield(self, view: View) -> tuple[act.Action | None, Self]:
        name = _undecided(view)[0].name
        if name in self.shields:
            left = {other: amount for other, amount in self.shields.items() if other != name}
            amount = min(self.shields[name], view.sheets[name].energy.now)
            return act.SetShield(warrior=name, amount=amount), self._with(shields=left)
        if self.advancing and can_advance(view) and all(self._moves(w) for w in _undecided(view)):
            return act.SetShield(warrior=name, amount=0), self
        # He is about to read his sheet, so the hits of earlier turns are no news.
        seen = {
            own: watch.model_copy(update={"damage": view.field.warriors[own].damage_taken})
            for own, watch in self.watches.items()
        }
        return None, self._with(advancing=False, shields={}, watches=seen)

    def _impulse(self, view: View, warrior: Warrior) -> tuple[act.Action | None, Self]:
        field, order, orders = view.field, self.of(warrior.name), self
        if order.task is Task.MANUAL or self.stopped_by(field):
            return None, self
        if self.halt is None or self.halt.at != field.acts:
            news, watch = look(field, warrior, order, self.watches[warrior.name])
            orders = self._with(watches={**self.watches, warrior.name: watch})
            if why := next((stop for stop in news if stop in ALWAYS or stop in self.stops), None):
                return None, orders._with(halt=Halt(why=why, at=field.acts))
        if self.advancing and order.task is Task.HOLD:
            order = usual_order(field, warrior)
        return next_action(field, warrior, view.sheets[warrior.name], order), orders

    def _moves(self, warrior: Warrior) -> bool:
        order = self.of(warrior.name)
        return order.task is not Task.MANUAL and order.hex != warrior.hex

    def _cleared(self, field: Battlefield) -> Self:
        return self._with(halt=Halt(why=self.stopped_by(field) or Stop.SHOT, at=field.acts, cleared=True))

    def _with(self, **changes: Any) -> Self:
        return self.model_copy(update=changes)


def can_advance(view: View) -> bool:
    field = view.field
    if field.phase is not Phase.SHIELDS or not _undecided(view):
        return False
    return all(out_of_danger(field, warrior) for warrior in field.active() if warrior.seat == view.seat)


def _last_shield(own: Sheet) -> int:
    return next((note.shield for note in reversed(own.turns) if note.shield is not None), 0)


def _undecided(view: View) -> list[Warrior]:
    return [] if view.seat is None else view.field.undecided(view.seat)


def _check(field: Battlefield, warrior: Warrior, order: Order) -> None:
    if warrior.status is not Status.ACTIVE:
        raise IllegalAction(f"{warrior.name} is not on the map.")
    if (order.task is Task.GO) != (order.hex is not None):
        raise IllegalAction("A hex goes with the order to go there, and that order needs one.")
    if order.hex:
        check_on_map(order.hex)
        if field.entry_cost(order.hex) is None:
            raise IllegalAction(f"Nobody can enter {order.hex} as it is now.")
    if order.task is Task.OBJECTIVE and not has_objective(field, warrior):
        raise IllegalAction(f"{warrior.name} has no objective but to fight.")
    if order.weapon is Weapon.DISRUPTOR:
        raise IllegalAction(
            "The Disruptor only breaks Barriers. An order with the best weapon uses it on one."
        )
    longest = reach(field, warrior, order.weapon or field.chart.farthest)
    if order.range is not None and not 0 <= order.range <= longest:
        raise IllegalAction(f"The range for that weapon is from 0 to {longest}.")
    if order.target and order.target not in targets(field, warrior):
        raise IllegalAction(f"{order.target} is not an enemy on the map.")
