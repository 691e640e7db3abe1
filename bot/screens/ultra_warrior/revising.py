"""From a click on the sheet, or a typed order, to the seat's new standing orders."""

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.matching import read_hex
from bot.screens.refs import unpack
from bot.screens.screen import Form
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.numbering import name_of
from bot.screens.ultra_warrior.order_parsing import give_typed
from bot.screens.ultra_warrior.orders import commanded, standing_orders
from bot.tables.table import Refusal
from engine.core.letters import ordinary
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.orders.order import Order, Task
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.orders.stops import OPTIONAL, Stop
from engine.ultra_warrior.state import Battlefield

CARRY_ON, AUTO, SAME_AGAIN, ADVANCE = "do=on", "do=auto", "do=again", "do=advance"
_EXAMPLES = "close 5 heat · smoke hold 6 · go 1412"


def order_form(scene: UwScene, argument: str) -> Form | None:
    """A sheet offers "type" alone, but an old message may still ask for the other two."""
    own = commanded(scene)
    match unpack(argument).get("do"):
        case "type" if len(own) > 1:
            return Form("Give an order", "For both, unless you name one", f"{own[0].name} {_EXAMPLES}")
        case "type" | "order":
            return Form("Give an order", "A range and a weapon, or a hex to go to", _EXAMPLES)
        case "go":
            return Form("Go to a hex", "The hex's four digits", "1412")
    return None


def revise(scene: UwScene, argument: str, text: str) -> StandingOrders:
    orders, view = standing_orders(scene), scene.view
    match unpack(argument):
        case {"do": "on"}:
            return orders.carry_on(view)
        case {"do": "auto"}:
            return orders.auto_play(view)
        case {"do": "again"}:
            return orders.shielded(last_shields(scene))
        case {"do": "advance"}:
            return orders.advance(view)
        case {"do": "stop" | "skip" as do, "for": stop} if stop in OPTIONAL:
            return orders.stopping(Stop(stop), on=do == "stop")
        case {"do": "give", "to": number, "order": packed}:
            return orders.give(view, _own(scene, number), _unpacked(view.field, packed))
        case {"do": "go", "to": number}:
            return orders.give(view, _own(scene, number), Order(task=Task.GO, hex=read_hex(ordinary(text))))
        case {"do": "order", "to": number}:
            return give_typed(scene, text, _own(scene, number))
        case {"do": "type"}:
            return give_typed(scene, text)
    raise Refusal(UNKNOWN_CONTROL)


def last_shields(scene: UwScene) -> dict[str, int]:
    """For those who still need one this turn, as far as they can pay for it."""
    view = scene.view
    last = {event.warrior: event.amount for event in scene.events if isinstance(event, ev.ShieldSet)}
    return {
        name: min(last[name], view.sheets[name].energy.now) for name in last if name in view.field.pending
    }


def _own(scene: UwScene, number: str) -> str:
    name = name_of(scene.view.field, number)
    if name not in scene.view.sheets:
        raise Refusal(UNKNOWN_CONTROL)
    return name


def _unpacked(field: Battlefield, packed: str) -> Order:
    try:
        parts = {name: part for name, part in zip(Order.model_fields, packed.split("."), strict=True) if part}
        if "target" in parts:
            parts["target"] = name_of(field, parts["target"])
        return Order.model_validate(parts)
    except ValueError:
        raise Refusal(UNKNOWN_CONTROL) from None
