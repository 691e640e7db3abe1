"""What the private sheet asks of its player now, with the controls for it."""

from discord import ButtonStyle

from bot.screens.common import more_menu, time_left
from bot.screens.refs import Verb
from bot.screens.screen import Button, Option, Row, Select
from bot.screens.text import listed
from bot.screens.ultra_warrior import labels, orders
from bot.screens.ultra_warrior.controls import arrival_rows, log_option
from bot.screens.ultra_warrior.hazards import warning
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.numbering import ref_to
from bot.screens.ultra_warrior.revising import ADVANCE, CARRY_ON, SAME_AGAIN, last_shields
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.computer.shields import sensible_shield
from engine.ultra_warrior.danger import damage_to_expect, out_of_danger
from engine.ultra_warrior.orders.order import MANUAL
from engine.ultra_warrior.orders.standing_orders import can_advance
from engine.ultra_warrior.orders.stops import Stop
from engine.ultra_warrior.state import Battlefield, Phase, Sheet, Warrior
from engine.ultra_warrior.targeting import targets

PRESETS = (0, 6, 12, 20, 30)
HISTORY = "history"


def task_of(scene: UwScene) -> tuple[str, list[Row]]:
    """Orders come above the shield, because it is the shield that locks the turn in."""
    field = scene.view.field
    if scene.over:
        return labels.verdict(scene), []
    if field.phase is Phase.ALIENS:
        return _alien_task(scene)
    if field.arriving in scene.view.sheets:
        warrior = field.warriors[field.arriving]
        gap = labels.hexes(field.scenario.force(warrior.name).keeps_away)
        task = f"📍 **Choose where {warrior.name} arrives**, at least {gap} from every enemy."
        return task, [*arrival_rows(scene, warrior), _more(scene)]
    own = orders.commanded(scene)
    if not own:
        return "You have no warrior on the map.", []
    task, buttons = _turn_task(scene)
    lines = [*orders.summary(scene), task]
    if scene.deadline and buttons:
        lines.append(time_left(scene.deadline))
    *above, last = buttons or [[]]
    menus = [*(orders.order_menu(scene, warrior) for warrior in own), _more(scene)]
    return "\n".join(lines), [*menus, *above, [*last, orders.typing_button(scene)]]


def suggested_shield(field: Battlefield, warrior: Warrior, own: Sheet) -> int:
    """The preset nearest to the damage to expect, as far as that leaves him the energy to fight."""
    wanted = 0 if out_of_danger(field, warrior) else sensible_shield(field, warrior, own, 1)
    return nearest_preset(wanted, own.energy.now)


def nearest_preset(wanted: float, energy: int) -> int:
    return min((amount for amount in PRESETS if amount <= energy), key=lambda amount: abs(amount - wanted))


def _is_asked(scene: UwScene) -> bool:
    """A warrior with no order is played on the board, so that a step does not cost an edit of each sheet."""
    up = scene.view.field.up
    return scene.seat in scene.waiting_on and not (up and orders.standing_orders(scene).of(up.name) == MANUAL)


def _more(scene: UwScene) -> Select:
    """Only a player who is asked something can turn the sheet over, or take a hint."""
    own = [log_option(scene), *orders.stop_options(scene)]
    verbs = {Verb.PAGE, Verb.ORDERS, Verb.HELP}
    if not _is_asked(scene):
        placeholder = "Stops, log and help…"
    else:
        verbs |= {Verb.HINT, Verb.MENU}
        placeholder = "Hint, history, stops…" if scene.hints else "History, stops and help…"
        if scene.menu == HISTORY:
            own.insert(0, Option("Hide the history", scene.open(""), emoji="📉"))
        else:
            own.insert(0, Option("History", scene.open(HISTORY), "Your sheet's earlier values", "📉"))
    return Select(placeholder, [each for each in more_menu(scene, *own).options if each.ref.verb in verbs])


def _alien_task(scene: UwScene) -> tuple[str, list[Row]]:
    if alien := next((own.alien for own in scene.view.sheets.values() if own.alien), None):
        return f"🔒 Locked in as a **{alien.title()}**. Waiting for the others.", []
    gifts = "\n".join(f"**{alien.title()}**: {gift}" for alien, gift in labels.ALIEN_GIFTS.items())
    picks = [Button(alien.title(), scene.act(act.ChooseAlien(species=alien))) for alien in labels.ALIEN_GIFTS]
    return f"**Choose your alien.** Nobody sees it until all have chosen.\n{gifts}", [picks[:3], picks[3:]]


def _turn_task(scene: UwScene) -> tuple[str, list[list[Button]]]:
    field = scene.view.field
    assert scene.seat is not None
    if field.phase is Phase.SHIELDS:
        undecided = field.undecided(scene.seat)
        return (
            _shield_task(scene, undecided[0]) if undecided else ("🔒 Locked in. Waiting for the others.", [])
        )
    if field.up and _is_asked(scene):
        return _impulse_task(scene, field.up)
    if orders.summary(scene):
        return "The turn is under way. You may change your order at any time.", []
    return "The turn is under way. Move and fire from the board, or give an order.", []


def _impulse_task(scene: UwScene, warrior: Warrior) -> tuple[str, list[list[Button]]]:
    field, given = scene.view.field, orders.standing_orders(scene)
    harm, stop = warning(field, warrior, scene.view.sheets[warrior.name]), given.stopped_by(field)
    lines = [f"⚠️ {harm}"] if harm else []
    if stop and stop is not Stop.TRAPPED:
        lines.append(f"⏸️ **{warrior.name} {orders.REASONS[stop]}.** {_ranges(field, warrior)}")
    lines.append("*Carry on, change the order, or take this impulse on the board.*")
    return "\n".join(lines), [[Button("Carry on", scene.order(CARRY_ON, once=True), ButtonStyle.primary)]]


def _shield_task(scene: UwScene, warrior: Warrior) -> tuple[str, list[list[Button]]]:
    field, own = scene.view.field, scene.view.sheets[warrior.name]
    advancing = can_advance(scene.view)
    suggested = None if advancing else suggested_shield(field, warrior, own)
    presets = [
        Button(
            f"Shield {amount}",
            ref_to(scene, act.SetShield(warrior=warrior.name, amount=amount)),
            ButtonStyle.primary if amount == suggested else ButtonStyle.secondary,
        )
        for amount in PRESETS
        if amount <= own.energy.now
    ]
    typed = [Button("Other…", scene.ask("shield"))] if own.energy.now else []
    others: list[Button] = []
    if out_of_danger(field, warrior):
        advice = "Nobody can hit you this turn, so 0 is enough."
    else:
        advice = "Each point costs 1 energy and absorbs 1 damage, this turn only."
        if threat := round(damage_to_expect(field, warrior)):
            advice += f" An all-out attack would do about {threat}."
    if advancing:
        others.insert(
            0, Button("Advance until contact", scene.order(ADVANCE, once=True), ButtonStyle.primary)
        )
        has_order = orders.standing_orders(scene).of(warrior.name) != MANUAL
        then = "keeps your order" if has_order else f"then {labels.usual(field, warrior)}"
        advice += f" Advance walks on with no shield while that lasts, and {then}."
    elif last := last_shields(scene):
        label = f"Same again ({listed([str(amount) for amount in last.values()])})"
        others.insert(0, Button(label, scene.order(SAME_AGAIN, once=True)))
    text = f"🛡️ **Set {warrior.name}'s shield** to lock in. {_ranges(field, warrior)}\n*{advice}*"
    if len(orders.commanded(scene)) > 1:  # A second order menu takes one of Discord's five rows.
        return text, [presets, others + typed]
    amounts = presets + typed
    return text, [*filter(None, (amounts[:3], amounts[3:])), others]


def _ranges(field: Battlefield, warrior: Warrior) -> str:
    hostile = targets(field, warrior).items()
    ranges = listed([f"{name} is {labels.hexes(warrior.hex.distance(spot))} away" for name, spot in hostile])
    return ranges and f"{ranges}."
