"""Hints, and the coach of a guided duel."""

from bot.screens.text import percent
from bot.screens.ultra_warrior import labels, menu_entries
from bot.screens.ultra_warrior.art import side_emoji
from bot.screens.ultra_warrior.controls import AUTO_PLAY
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.orders import commanded, standing_orders
from bot.screens.ultra_warrior.sheet_controls import nearest_preset, suggested_shield
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import WEAPON_TITLES
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.orders.order import MANUAL
from engine.ultra_warrior.orders.stops import Stop
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import aim, targets

_AT_A_STOP = {
    Stop.SHOT: "He is in range. Your order picks the weapon, and a miss costs energy too.",
    Stop.HIT: "A hit drains your shield, then your EC Suit. Only you know which it was.",
    Stop.HARM: "Heat that misses melts the ground, and your order will step off it.",
    Stop.TRAPPED: "No step is open. Your order will freeze or dry your hex if it can.",
    Stop.LOST: "Forest and Smoke block a shot. Another order may find a way.",
    Stop.ARRIVED: "He stays here until you pick another order.",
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
            way, arrow = next(w for d, w in labels.DIRECTIONS.items() if warrior.hex.step(d) == action.hex)
            return f"Step **{arrow}** {way} to {action.hex}{gap}."
        case act.Fire():
            odds, price = (
                percent(aim(field, warrior, action).chance),
                labels.price(field.chart, action.weapon),
            )
            return f"Fire **{action.weapon.title()}** at {action.target}: {odds}, {price}."
        case act.FireAtHex():
            effect = menu_entries.ground_effect(field, action.weapon, action.hex)
            shot = f"Fire **{WEAPON_TITLES[action.weapon]}** at hex **{action.hex}**"
            return f"{shot}{f': {effect}' if effect else ''}. Look in the board's menu, or use `/uw fire`."
    entry = next(entry for entry in menu_entries.plain_entries(field, warrior) if entry.action == action)
    return f"**{entry.label}**. {entry.detail}"


def coach(scene: UwScene) -> str:
    """The board only points the way to the sheet, where the whole duel can be played."""
    if scene.over:
        return "" if scene.seat is not None else _last_words()
    if scene.seat is None:
        return "Press **My sheet**, and I will guide you there."
    field, own = scene.view.field, commanded(scene)
    if scene.seat not in scene.waiting_on or not own:
        return ""
    if not field.up:
        return _before_a_turn(scene, own[0])
    if stop := standing_orders(scene).stopped_by(field):
        return f"{_AT_A_STOP[stop]} Press **Carry on**."
    if standing_orders(scene).of(field.up.name) == MANUAL:
        where = "" if scene.whole else " on the board"
        return f"An impulse is one step or shot. Press **{AUTO_PLAY}**{where} to have them played."
    return ""


def _before_a_turn(scene: UwScene, me: Warrior) -> str:
    field, sheet = scene.view.field, scene.view.sheets[me.name]
    if out_of_danger(field, me):
        return (
            f"You are {side_emoji(me.side)} **{me.name}**. A turn is a secret shield, then six steps or "
            "shots. Press **Advance until contact**."
        )
    amount, threat = suggested_shield(field, me, sheet), round(damage_to_expect(field, me))
    if not sheet.suit.now:
        why = "With no suit you have no energy, and each hit may kill"
        why += "" if field.chart.dart.energy else ". Darts are free"
    elif amount < nearest_preset(threat, threat * 2):
        why = f"He could do about {threat}, but energy is short, and you need some to fire"
    elif not threat:
        why = "He is unlikely to get a shot this turn"
    elif not sheet.shield.struck:
        why = f"Shields and weapons share your energy, which never comes back. He could do about {threat}"
    else:
        why = f"He cannot see your shield, and it lasts one turn. He could do about {threat}"
    return f"{why}: press **Shield {amount}**."


def _last_words() -> str:
    return "That is the game. **Rematch** is a real one, which has no coach and can be ranked."
