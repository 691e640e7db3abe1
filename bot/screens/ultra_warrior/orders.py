"""Standing orders in words and menus. All of it is for the private sheet."""

from functools import lru_cache

from bot.screens.refs import Verb
from bot.screens.screen import Button, Option
from bot.screens.text import SMALL, clip, joined, listed, percent
from bot.screens.ultra_warrior.labels import DART_WARNING, WEAPON_EMOJI, UwScene, price
from bot.screens.ultra_warrior.numbering import number_of
from engine.ultra_warrior.charts import BARRIER_ENERGY, SMOKE_ENERGY, WEAPON_TITLES, Weapon, chance
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.orders.next_action import cannot_pay, could_drown, darts_fall_short, darts_only
from engine.ultra_warrior.orders.order import (
    ATTACK,
    MANUAL,
    SEIZE,
    Order,
    Task,
    has_objective,
    in_range,
    in_sights,
    target_of,
    within_reach,
)
from engine.ultra_warrior.orders.standing_orders import StandingOrders
from engine.ultra_warrior.orders.stops import HEAVY_DAMAGE, OPTIONAL, USUAL, Stop
from engine.ultra_warrior.state import Battlefield, Sheet, Warrior
from engine.ultra_warrior.targeting import reach, targets

REASONS = {
    Stop.TRAPPED: "is on harmful ground, and cannot step off it",
    Stop.HARM: "is on harmful ground. Carrying on steps off it",
    Stop.HIT: "is under heavy fire",
    Stop.LOST: "has lost his shot",
    Stop.SHOT: "has his first shot",
    Stop.ARRIVED: "has arrived",
}
_SETTINGS = {
    Stop.SHOT: ("first shot", "Before your first shot, if the order names no weapon."),
    Stop.HARM: ("harmful ground", "With this off, you dodge Lava, Fire and Water automatically."),
    Stop.LOST: ("target lost", "When the enemy gets out of sight, and the order has no answer."),
    Stop.HIT: ("heavy fire", f"When a turn's hits on you add up to {HEAVY_DAMAGE}."),
}
_PRESETS = (
    ATTACK,
    Order(task=Task.CLOSE, range=2, weapon=Weapon.FROST),
    Order(task=Task.CLOSE, range=8, weapon=Weapon.HEAT),
    Order(task=Task.CLOSE, range=3, weapon=Weapon.DISK),
    Order(task=Task.CLOSE, range=3, weapon=Weapon.DART),
    Order(task=Task.HOLD, weapon=Weapon.HEAT),
    Order(task=Task.HOLD, range=6),
    Order(task=Task.HOLD, range=8, first="smoke"),
    Order(task=Task.HOLD, range=8, first="barrier"),
)
_COVER = {"smoke": ("💨", SMOKE_ENERGY), "barrier": ("🔰", BARRIER_ENERGY)}
_LACKS = {None: "energy and darts", Weapon.DART: "darts"}
_TASK_EMOJI = {Task.MANUAL: "✋", Task.CLOSE: "⚔️", Task.HOLD: "🧱", Task.GO: "📍", Task.OBJECTIVE: "🏁"}


def standing_orders(scene: UwScene) -> StandingOrders:
    return scene.orders if isinstance(scene.orders, StandingOrders) else StandingOrders()


def commanded(scene: UwScene) -> list[Warrior]:
    return [warrior for warrior in scene.view.field.active() if warrior.seat == scene.seat]


def in_force(scene: UwScene, warrior: Warrior) -> Order:
    """An order outlasts its target, and is then the same as one that names none."""
    order = standing_orders(scene).of(warrior.name)
    is_gone = order.target and order.target not in targets(scene.view.field, warrior)
    return order.model_copy(update={"target": None}) if is_gone else order


def in_words(order: Order) -> str:
    weapon = WEAPON_TITLES[order.weapon] + "s" if order.weapon else "the best weapon"
    fire = f"fire {weapon}{f' at {order.target}' if order.target else ''}"
    cover = f"{order.first.title()}, then " if order.first else ""
    match order.task:
        case Task.MANUAL:
            return "Manual: ask me at every impulse"
        case Task.GO:
            return f"Go to {order.hex}{f', then {order.first.title()}' if order.first else ''}"
        case Task.OBJECTIVE:
            fight = in_words(order.model_copy(update={"task": Task.CLOSE}))
            return "Go for the objective" if order == SEIZE else f"Objective. In a fight: {fight}"
        case Task.CLOSE:
            return f"Close {'in' if order.range is None else f'to {order.range}'}, {cover}{fire}"
        case Task.HOLD:
            return f"{cover or 'Hold, '}{fire}{'' if order.range is None else f' within {order.range}'}"


def summary(scene: UwScene) -> list[str]:
    """Each order in force, and why it is holding fire or down to darts, which only its owner may know."""
    lines = []
    for warrior in commanded(scene):
        order = in_force(scene, warrior)
        if order != MANUAL:
            lines.append(f"📜 **{warrior.name}'s order:** {in_words(order)}.")
        if warning := _warning(scene.view.field, warrior, scene.view.sheets[warrior.name], order):
            lines.append(f"⚠️ {warning}")
    return lines


def _warning(field: Battlefield, warrior: Warrior, own: Sheet, order: Order) -> str | None:
    holding = f"**{warrior.name} is holding his fire**"
    if cannot_pay(field, warrior, own, order):
        lack = "energy" if warrior.darts or order.weapon not in _LACKS else _LACKS[order.weapon]
        return f"{holding} for lack of {lack}."
    if could_drown(field, warrior, own, order):
        return f"{holding}: a miss would melt the Ice under him. Name another weapon."
    if darts_fall_short(field, warrior, own, order):
        longest = reach(field, warrior, Weapon.DART)
        return f"{holding}: he has only darts, which reach {longest}. Give a shorter range."
    if order.task not in (Task.MANUAL, Task.GO) and darts_only(field, own, order):
        return f"**{warrior.name} has no energy, and will load a dart to fire.** {DART_WARNING}"
    target = target_of(field, warrior, order) if order.task is Task.CLOSE and order.range else None
    if target and in_range(field, warrior, order, target) and not in_sights(field, warrior, order, target):
        return f"**{warrior.name} has no shot at {target}**, and his order takes him no nearer."
    return None


def report(scene: UwScene) -> str:
    """To follow the answer to a command. It is empty for someone who has never used orders."""
    orders, field = standing_orders(scene), scene.view.field
    if not orders.given and orders.stops == USUAL:
        return ""
    lines = summary(scene) or ["📜 You have no order."]
    if field.up and field.up.seat == scene.seat and (stop := orders.stopped_by(field)):
        lines.append(f"⏸️ **{field.up.name} {REASONS[stop]}.** `/uw resume` carries on.")
    return "\n".join([*lines, f"{SMALL}{_stops(orders)}"])


def order_options(scene: UwScene, warrior: Warrior) -> list[Option]:
    field, current = scene.view.field, in_force(scene, warrior)
    stopped = field.up is warrior and standing_orders(scene).stopped_by(field) is not None
    hostile = list(targets(field, warrior))
    aimed = [current.model_copy(update={"target": name}) for name in hostile if len(hostile) > 1]
    offered = [
        *([SEIZE] if has_objective(field, warrior) else []),
        *_PRESETS,
        *(aimed if current.task in (Task.CLOSE, Task.HOLD) else []),
        MANUAL,
    ]
    who = f"{warrior.name}: " if len(commanded(scene)) > 1 else ""
    options, number = [], number_of(field, warrior.name)
    for order in dict.fromkeys(within_reach(field, warrior, each) for each in offered):
        target = number_of(field, order.target) if order.target else None
        label, packed, detail, emoji = _entry(field.chart, order, target, warrior.traits.range_bonus)
        ref = scene.order(f"do=give&to={number}&order={packed}", once=stopped)
        options.append(Option(clip(who + label, 100), ref, detail, emoji))
    return options


def typing_button(scene: UwScene) -> Button:
    """For every order that the menus lack. A form cannot be opened from a menu."""
    return Button("Type order…", scene.order("do=type")._replace(verb=Verb.ASK_ORDERS))


def stop_options(scene: UwScene) -> list[Option]:
    chosen = standing_orders(scene).stops
    return [
        Option(
            f"{'Stop' if stop in chosen else 'No stop'} for {_SETTINGS[stop][0]}",
            scene.order(f"do={'skip' if stop in chosen else 'stop'}&for={stop}"),
            f"{_SETTINGS[stop][1]} Pick to switch.",
            "✅" if stop in chosen else "⬜",
        )
        for stop in OPTIONAL
    ]


def _stops(orders: StandingOrders) -> str:
    return f"Stop for {listed([_SETTINGS[stop][0] for stop in orders.stops]) or 'nothing'}"


@lru_cache(maxsize=256)
def _entry(
    chart: FireTable, order: Order, target: int | None, range_bonus: int
) -> tuple[str, str, str | None, str]:
    """Its label, its packed form, its detail and its emoji.

    A ref has 100 characters, so the order's fields go by position.
    """
    parts = (order.task, order.weapon, order.range, order.hex, target, order.first)
    packed = ".".join("" if part is None else str(part) for part in parts)
    return in_words(order), packed, _detail(chart, order, range_bonus), _emoji(order)


def _detail(chart: FireTable, order: Order, range_bonus: int) -> str | None:
    if order.task is Task.OBJECTIVE:
        return "By the cheapest path, fighting only what bars the way."
    if order.task in (Task.MANUAL, Task.GO):
        return None
    if order.first:
        return f"Stay put. The cover takes 2 impulses and {_COVER[order.first][1]} energy each turn."
    if order.weapon is None:
        return "Whatever should do the most damage. It also strips cover."
    distance = order.range or chart.reaches[order.weapon]
    odds = percent(chance(chart.worst_to_hit(order.weapon, max(0, distance - range_bonus))))
    return joined(f"{odds} or better", price(chart, order.weapon))


def _emoji(order: Order) -> str:
    if order.first:
        return _COVER[order.first][0]
    return WEAPON_EMOJI[order.weapon] if order.weapon else _TASK_EMOJI[order.task]
