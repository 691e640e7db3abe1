"""What a turn can pay for: a move, and a full action or two different quick ones."""

from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.lancer.state import Turn
from engine.lancer.vocabulary import Cost


class Price(NamedTuple):
    cost: Cost
    key: str = ""
    """No two actions of a turn may share one, unless the later is a free action."""


def require_affordable(turn: Turn, price: Price) -> None:
    cost, repeated = price.cost, price.key in turn.taken
    if turn.braced and cost is not Cost.QUICK and not (cost is Cost.FULL and turn.quick > 1):
        raise IllegalAction("After a Brace, your turn is one quick action and nothing else.")
    if cost is Cost.PROTOCOL and not turn.opening:
        raise IllegalAction("A protocol comes at the very start of your turn.")
    if cost is Cost.QUICK and turn.extra:
        return
    if cost is Cost.QUICK and not turn.quick:
        raise IllegalAction("You have no actions left this turn.")
    if cost is Cost.FULL and turn.quick < 2:
        raise IllegalAction("That is a full action, and you have already used an action this turn.")
    if repeated:
        again = " An Overcharge would let you repeat it." if cost is Cost.QUICK else ""
        raise IllegalAction(f"You have already done that this turn.{again}")


def is_free(turn: Turn, price: Price) -> bool:
    """An extra action is always the next quick one."""
    return price.cost is Cost.FREE or (price.cost is Cost.QUICK and turn.extra > 0)


def pay(turn: Turn, price: Price) -> None:
    turn.opening &= price.cost is Cost.PROTOCOL
    turn.moving &= price.cost is Cost.MOVE
    if price.cost is Cost.QUICK and turn.extra:
        turn.extra -= 1
        return
    turn.quick -= {Cost.QUICK: 1, Cost.FULL: 2}.get(price.cost, 0)
    if price.key:
        turn.taken = (*turn.taken, price.key)
