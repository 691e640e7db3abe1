"""What the private sheet asks of its player now, with the controls for it."""

from discord import ButtonStyle

from bot.screens.common import more_menu, time_left
from bot.screens.notifications import FEATURE as NOTIFICATIONS
from bot.screens.refs import Verb, feature_ref
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import listed
from bot.screens.ultra_warrior import labels, orders
from bot.screens.ultra_warrior.board import aims_of, impulse_advice
from bot.screens.ultra_warrior.controls import ORDERS, arrival_rows, board_rows, log_option, map_option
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
_THE_OTHERS = "Waiting for the others."


def task_of(scene: UwScene) -> tuple[str, list[Row]]:
    """Orders come above the shield, because it is the shield that locks the turn in."""
    field = scene.view.field
    if scene.over:
        return labels.verdict(scene), []
    own = orders.commanded(scene)
    if field.phase is Phase.ALIENS:
        task, rows = _alien_task(scene)
    elif field.arriving in scene.view.sheets:
        warrior = field.warriors[field.arriving]
        gap = labels.hexes(field.scenario.force(warrior.name).keeps_away)
        task = f"📍 **Choose where {warrior.name} arrives**, at least {gap} from every enemy."
        rows = [*arrival_rows(scene, warrior), Select("Log and help…", _more(scene))]
    elif not own:
        return "You have no warrior on the map.", []
    elif scene.whole and field.up in own and scene.menu not in (ORDERS, HISTORY):
        task = _impulse_task(scene, field.up)[0]
        rows = board_rows(scene, aims_of(field), in_words=scene.words_only)
    else:
        task, buttons = _turn_task(scene)
        *above, last = buttons or [[]]
        back = [Button("Back", scene.open(""))] if scene.whole and field.up in own else []
        rows = [*_menus(scene, own), *above, [*last, orders.typing_button(scene), *back]]
    deadline = [time_left(scene.deadline)] if scene.deadline and _is_asked(scene) else []
    return "\n".join([*orders.summary(scene), task, *deadline]), rows


def suggested_shield(field: Battlefield, warrior: Warrior, own: Sheet) -> int:
    """The preset nearest to the damage to expect, as far as that leaves him the energy to fight."""
    wanted = 0 if out_of_danger(field, warrior) else sensible_shield(field, warrior, own, 1)
    return nearest_preset(wanted, own.energy.now)


def nearest_preset(wanted: float, energy: int) -> int:
    return min((amount for amount in PRESETS if amount <= energy), key=lambda amount: abs(amount - wanted))


def _is_asked(scene: UwScene) -> bool:
    """At the board, a warrior with no order is played there, so that a step costs no edit of a sheet."""
    up = scene.view.field.up
    by_hand = up is not None and orders.standing_orders(scene).of(up.name) == MANUAL
    in_harm = up is not None and scene.view.field.ground.harms(up.hex)  # Only his sheet knows his ways out.
    return scene.seat in scene.waiting_on and (scene.whole or in_harm or not by_hand)


def _menus(scene: UwScene, own: list[Warrior]) -> list[Select]:
    """The last warrior's orders share a menu with all the rest, to save a row."""
    *others, last = own
    more = _more(scene)
    whose = f"{last.name}'s order" if others else "Orders"
    rest = "hint" if any(option.ref.verb is Verb.HINT for option in more) else "log"
    given = orders.order_options(scene, last)[-(MOST_OPTIONS - len(more)) :]
    return [
        *(Select(f"📜 {warrior.name}'s order…", orders.order_options(scene, warrior)) for warrior in others),
        Select(f"📜 {whose}, {rest} and more…", [*given, *more]),
    ]


def _more(scene: UwScene) -> list[Option]:
    """Only a player who is asked something can turn the sheet over, or take a hint."""
    own = [log_option(scene), *orders.stop_options(scene)]
    own.append(Option("Notifications", feature_ref(NOTIFICATIONS), "By DM, or in the channel", "🔔"))
    verbs = {Verb.PAGE, Verb.ORDERS, Verb.HELP, Verb.FEATURE}
    if scene.whole:
        own.insert(1, map_option(scene))
    if _is_asked(scene):
        verbs |= {Verb.HINT, Verb.MENU}
        if scene.menu == HISTORY:
            own.insert(0, Option("Hide the history", scene.open(""), emoji="📉"))
        else:
            own.insert(0, Option("History", scene.open(HISTORY), "Your sheet's earlier values", "📉"))
    return [option for option in more_menu(scene, *own).options if option.ref.verb in verbs]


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
            _shield_task(scene, undecided[0])
            if undecided
            else (f"🔒 Locked in. {_waiting_for(scene) if scene.whole else _THE_OTHERS}", [])
        )
    if field.up and _is_asked(scene):
        return _impulse_task(scene, field.up)
    if scene.whole:
        return f"⏳ {_waiting_for(scene)}", []
    if orders.summary(scene):
        return "The turn is under way. You may change your order at any time.", []
    return "The turn is under way. Move and fire from the board, or give an order.", []


def _waiting_for(scene: UwScene) -> str:
    return f"Waiting for {listed([scene.names[seat] for seat in sorted(scene.waiting_on)])}."


def _impulse_task(scene: UwScene, warrior: Warrior) -> tuple[str, list[list[Button]]]:
    field, given = scene.view.field, orders.standing_orders(scene)
    harm, stop = warning(field, warrior, scene.view.sheets[warrior.name]), given.stopped_by(field)
    lines = [f"⚠️ {harm}"] if harm else []
    if stop and stop is not Stop.TRAPPED:
        lines.append(f"⏸️ **{warrior.name} {orders.REASONS[stop]}.** {_ranges(scene, warrior)}".strip())
    if given.of(warrior.name) == MANUAL:
        advice = [line for line in impulse_advice(field, warrior, aims_of(field)) if line.startswith("*")]
        return "\n".join([*lines, f"▶️ **{warrior.name} is up.**", *advice]), []
    if not scene.whole:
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
        is_crowded = scene.whole and len(orders.commanded(scene)) > 1
        advice = "" if is_crowded else "Each point costs 1 energy and absorbs 1 damage, this turn only."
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
    asked = f"🛡️ **Set {warrior.name}'s shield** to lock in. {_ranges(scene, warrior)}".strip()
    text = f"{asked}\n*{advice.strip()}*" if advice else asked
    if len(orders.commanded(scene)) > 1:  # A second order menu takes one of Discord's five rows.
        return text, [presets, others + typed]
    amounts = presets + typed
    return text, [*filter(None, (amounts[:3], amounts[3:])), others]


def _ranges(scene: UwScene, warrior: Warrior) -> str:
    """The map has the range on it."""
    hostile = (
        {}.items() if scene.whole and not scene.words_only else targets(scene.view.field, warrior).items()
    )
    ranges = listed([f"{name} is {labels.hexes(warrior.hex.distance(spot))} away" for name, spot in hostile])
    return ranges and f"{ranges}."
