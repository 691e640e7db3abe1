"""Hints, and the coach of a guided duel."""

from bot.screens.text import percent
from bot.screens.ultra_warrior import labels, menu_entries
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.orders import commanded, standing_orders
from engine.ultra_warrior import actions as act
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import WEAPONS
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.orders.order import MANUAL
from engine.ultra_warrior.orders.stops import Stop
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import aim, targets

_AT_A_STOP = {
    Stop.SHOT: "Your order stops when something matters. You could fire from the board now, but closer is "
    "surer, and a miss costs energy too. Press **Carry on**.",
    Stop.HIT: "A hit drains your shield, then your EC Suit. Only you know which it was. Press **Carry on**.",
    Stop.HARM: "Heat that misses melts the ground, and staying there hurts. Press **Carry on** to step off.",
    Stop.LOST: "Forest and Smoke block a shot. Press **Carry on** to try for another.",
}


def hint(scene: UwScene, action: act.Action) -> str:
    field = scene.view.field
    match action:
        case act.SetShield():
            threat = round(damage_to_expect(field, field.warriors[action.warrior]))
            why = f" An all-out attack would do about {threat}." if threat else ""
            return f"Set {action.warrior}'s shield to **{action.amount}**.{why}"
        case act.ChooseAlien():
            return f"Choose the **{action.species.title()}**: {labels.ALIEN_GIFTS[action.species]}."
        case act.Arrive() | act.Teleport():
            return f"{action.type.title()} in **{action.hex}**."
    assert field.up is not None
    return _impulse_hint(field, field.up, action)


def _impulse_hint(field: Battlefield, warrior: Warrior, action: act.Action) -> str:
    match action:
        case act.Move():
            name, spot = next(iter(targets(field, warrior).items()), (None, action.hex))
            gap = f", {labels.hexes(action.hex.distance(spot))} from {name}" if name else ""
            return f"Move to **{action.hex}**{gap}."
        case act.Fire():
            odds = percent(aim(field, warrior, action).chance)
            return (
                f"Fire **{action.weapon.title()}** at {action.target}: {odds}, {labels.price(action.weapon)}."
            )
        case act.FireAtHex():
            effect = menu_entries.ground_effect(field, action.weapon, action.hex)
            shot = f"Fire **{WEAPONS[action.weapon].title}** at hex **{action.hex}**"
            offered = any(entry.action == action for entry in menu_entries.ground_entries(field, warrior))
            where = "More actions…" if offered else labels.ANY_HEX
            return f"{shot}{f': {effect}' if effect else ''}. It is under **{where}**"
    entry = next(entry for entry in menu_entries.plain_entries(field, warrior) if entry.action == action)
    return f"**{entry.label}**. {entry.detail}"


def coach(scene: UwScene) -> str:
    """The board only points the way to the sheet, where the whole duel can be played."""
    if scene.over:
        return "" if scene.seat is not None else _last_words()
    if scene.seat is None:
        return "Your first duel takes about two minutes. Press **My sheet**: I will guide you there."
    field, me = scene.view.field, commanded(scene)[0]
    if field.up:
        stop = standing_orders(scene).stopped_by(field)
        by_hand = "It is your impulse: step or fire from the board, or pick an order below."
        return _AT_A_STOP.get(stop, by_hand) if stop else by_hand
    return _before_a_turn(scene, me)


def _before_a_turn(scene: UwScene, me: Warrior) -> str:
    field, sheet = scene.view.field, scene.view.sheets[me.name]
    if out_of_danger(field, me):
        return (
            f"You are {side_emoji(me.side)} **{me.name}**. A turn is a secret shield, then six impulses of "
            "moving or firing, which an order can play for you. Press **Advance until contact**."
        )
    if standing_orders(scene).of(me.name) == MANUAL:
        return "Pick an order from the first menu, and then a shield."
    if not sheet.suit.now:
        return "With no suit you have no energy, and each hit may kill. Darts are free: press **Shield 0**."
    if not sheet.shield.struck and not any(isinstance(event, ev.Shot) for event in scene.events):
        return (
            "Shots can reach you now. Shields and weapons share your energy, which never comes back, and a "
            "shield lasts one turn. Hits are rare this far off, so press **Shield 6**."
        )
    amount = 30 if damage_to_expect(field, me) > 25 else 12
    if sheet.energy.now < amount + 20:
        return "Energy is short, and you need some to fire. Press **Shield 0**, and finish him."
    return (
        "He cannot see your shield, nor you his. About 30 damage past it destroys a suit, and a few more "
        f"hits kill. Match yours to the attack that you expect: press **Shield {amount}**."
    )


def _last_words() -> str:
    return (
        "That is the game. The chart shows what each of you hid. **Rematch** plays again with no coach, and "
        "`/play ultra-warrior` opens a table for a friend."
    )
