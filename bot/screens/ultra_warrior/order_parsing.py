"""Standing orders as players type them, into a form or a command."""

import re

from bot.screens.matching import fold, read_hex
from bot.screens.text import quoted
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.orders import commanded, standing_orders
from bot.screens.ultra_warrior.parsing import read_name, spelling
from bot.tables.table import Refusal
from engine.core.letters import is_mark
from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.orders.order import MANUAL, Order, Task
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.scenarios import TOWER

_MEANINGS: dict[str, tuple[str, object]] = {
    **{task: ("task", task) for task in Task},
    **{weapon: ("weapon", weapon) for weapon in Weapon},
    **{cover: ("first", cover) for cover in ("smoke", "barrier")},
}
_FILLER = re.compile(
    "(and|at|best|blast|bolt|energy|fire|first|implosion|in|on|range|then?|to|weapon|with(in)?)s?"
)
_LONGEST = 200


def give_typed(scene: UwScene, text: str, warrior: str | None = None) -> StandingOrders:
    """To `warrior`, or else to those of the seat's own whom the text names, or else to them all."""
    orders, own = standing_orders(scene), [each.name for each in commanded(scene)]
    if not own:
        raise Refusal("You have no warrior on the map.")
    if len(text) > _LONGEST:
        raise Refusal(f"An order may be at most {_LONGEST} characters long.")
    if warrior is not None:
        own = [read_name(warrior, own, "of your warriors")]
    named, words = _split(text, [*scene.view.field.warriors, TOWER])
    order = _order(words, next((name for name in reversed(named) if name not in own), None))
    for name in [name for name in own if name in named] or own:
        orders = orders.give(scene.view, name, order)
    return orders


def _split(text: str, names: list[str]) -> tuple[list[str], list[str]]:
    """The names in it, and its other words. A name may be several words, or have no space round it."""
    spelt = {spelling(name): name for name in sorted(names, key=len, reverse=True)}
    folded = {fold(name): name for name in names}
    parts = re.split(f"(?<![a-z])({'|'.join(map(re.escape, spelt))})(?![a-z])", spelling(text))
    others = "".join(
        char if char.isalnum() or is_mark(char) else " " for char in " ".join(parts[::2])
    ).split()
    named = [spelt[name] for name in parts[1::2]]
    loosely_named = [folded[word] for word in map(fold, others) if word in folded]
    return named + loosely_named, [word for word in others if fold(word) not in folded]


def _order(words: list[str], target: str | None) -> Order:
    """Its words may come in any order, as in "smoke, then hold and fire heat within 6"."""
    parts: dict[str, object] = {"target": target} if target else {}
    for word in words:
        if re.fullmatch(r"[0-9]{1,2}", word):
            parts["range"] = int(word)
        elif re.fullmatch(r"[0-9]{4}", word):
            parts["hex"] = read_hex(word)
        elif meaning := _MEANINGS.get(fold(word)) or _MEANINGS.get(fold(word).removesuffix("s")):
            parts[meaning[0]] = meaning[1]
        elif not _FILLER.fullmatch(word):
            raise Refusal(f"I do not know {quoted(word)} in an order. Try `close 5 heat` or `smoke hold 6`.")
    if not parts:
        raise Refusal("Give an order such as `close 5 heat`, `smoke hold 6`, `go 1412` or `manual`.")
    implied = Task.GO if "hex" in parts else Task.HOLD if "first" in parts else Task.CLOSE
    order = Order.model_validate({"task": implied} | parts)
    return MANUAL if order.task is Task.MANUAL and order.hex is None else order
