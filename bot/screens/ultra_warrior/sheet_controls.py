"""What the private sheet asks of its player now, with the controls for it."""

from discord import ButtonStyle

from bot.screens.common import hint_button, time_left
from bot.screens.screen import Button, Row
from bot.screens.text import listed
from bot.screens.ultra_warrior import labels, orders
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.numbering import ref_to
from bot.screens.ultra_warrior.revising import ADVANCE, CARRY_ON, SAME_AGAIN, last_shields
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.orders.standing_orders import can_advance
from engine.ultra_warrior.state import Battlefield, Phase, Warrior
from engine.ultra_warrior.targeting import targets

PRESETS = (0, 6, 12, 20, 30)


def task_of(scene: UwScene) -> tuple[str, list[Row]]:
    """Orders come above the shield, because it is the shield that locks the turn in."""
    if scene.over:
        return labels.verdict(scene), []
    if scene.view.field.phase is Phase.ALIENS:
        return _alien_task(scene)
    task, buttons = _turn_task(scene)
    lines = [task, *orders.summary(scene)]
    if scene.deadline and buttons:
        lines.append(time_left(scene.deadline))
    menus: list[Row] = [orders.order_menu(scene, warrior) for warrior in orders.commanded(scene)]
    if menus:
        menus.append(orders.stops_menu(scene))
        *above, last = buttons or [[]]
        buttons = [*above, [*last, orders.typing_button(scene)]]
    return "\n".join(lines), [*menus, *buttons]


def _alien_task(scene: UwScene) -> tuple[str, list[Row]]:
    if alien := next((own.alien for own in scene.view.sheets.values() if own.alien), None):
        return f"🔒 Locked in as a **{alien.title()}**. Waiting for the others.", []
    gifts = "\n".join(f"**{alien.title()}**: {gift}" for alien, gift in labels.ALIEN_GIFTS.items())
    picks = [
        Button(alien.title(), scene.act(act.ChooseAlien(species=alien)), ButtonStyle.primary)
        for alien in labels.ALIEN_GIFTS
    ]
    return f"**Choose your alien.** Nobody sees it until both have chosen.\n{gifts}", [picks[:3], picks[3:]]


def _turn_task(scene: UwScene) -> tuple[str, list[list[Button]]]:
    field = scene.view.field
    assert scene.seat is not None
    if field.phase is Phase.SHIELDS:
        undecided = field.undecided(scene.seat)
        return (
            _shield_task(scene, undecided[0]) if undecided else ("🔒 Locked in. Waiting for the others.", [])
        )
    if field.up and field.up.seat == scene.seat and (stop := orders.standing_orders(scene).stopped_by(field)):
        task = f"⏸️ **{field.up.name} {orders.REASONS[stop]}.** {_ranges(field, field.up)}"
        carry_on = Button("Carry on", scene.order(CARRY_ON, once=True), ButtonStyle.success)
        return f"{task}\n*Carry on, change the order, or take this impulse on the board.*", [
            [carry_on, *hint_button(scene)]
        ]
    if orders.summary(scene):
        return "The turn is under way. You may change your order at any time.", []
    return "The turn is under way. Move and fire from the board, or give an order.", []


def _shield_task(scene: UwScene, warrior: Warrior) -> tuple[str, list[list[Button]]]:
    field, energy = scene.view.field, scene.view.sheets[warrior.name].energy.now
    presets = [
        Button(
            f"Shield {amount}",
            ref_to(scene, act.SetShield(warrior=warrior.name, amount=amount)),
            ButtonStyle.primary,
        )
        for amount in PRESETS
        if amount <= energy
    ]
    others = []
    if can_advance(scene.view):
        others.append(Button("Advance until contact", scene.order(ADVANCE, once=True), ButtonStyle.success))
    elif last := last_shields(scene):
        label = f"Same again ({listed([str(amount) for amount in last.values()])})"
        others.append(Button(label, scene.order(SAME_AGAIN, once=True), ButtonStyle.success))
    if energy:
        others.append(Button("Other…", scene.ask("shield")))
    if out_of_danger(field, warrior):
        advice = "Nobody can hit you this turn, so 0 is enough."
    else:
        advice = "Each point costs 1 energy and absorbs 1 damage, this turn only."
        if threat := round(damage_to_expect(field, warrior)):
            advice += f" An all-out attack would do about {threat}."
    text = f"🛡️ **Set {warrior.name}'s shield** to lock in. {_ranges(field, warrior)}\n*{advice}*"
    return text, [presets, others + hint_button(scene)]


def _ranges(field: Battlefield, warrior: Warrior) -> str:
    hostile = targets(field, warrior).items()
    ranges = listed([f"{name} is {labels.hexes(warrior.hex.distance(spot))} away" for name, spot in hostile])
    return ranges and f"{ranges}."
