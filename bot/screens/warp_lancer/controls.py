"""The buttons and menus of each phase."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens import common
from bot.screens.refs import Ref, Verb
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import clip, joined
from bot.screens.warp_lancer import icons, labels, previews
from bot.screens.warp_lancer.labels import WarpScene
from bot.screens.warp_lancer.menu_entries import describe, legal, legal_on_the_board, only
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Length, settings
from engine.warp_lancer.cards import SECTORS
from engine.warp_lancer.computer.valuation import best_result, deal_worth, sector_risk
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.legality import POWER_PHASES, refusal
from engine.warp_lancer.load_out import convertible, is_armed
from engine.warp_lancer.nudging import sensible_options
from engine.warp_lancer.shortcuts import SHORTCUTS
from engine.warp_lancer.state import HALF_RUN_SECTORS, Layout, Phase, View

_BUTTONS = (
    do.Proceed,
    do.Engage,
    do.Stay,
    do.Accept,
    do.Decline,
    do.Adjust,
    do.Jump,
    do.Checkout,
    do.CeaseFire,
    do.EndTurn,
    do.Warp,
    do.Bribe,
    do.Flee,
)
_FIGHTING = {"auto-fight": "Auto-fight", "fire-all": "One round"}
_SHORTCUTS = {
    Phase.UPKEEP: {"refit-and-go": "Refit and go", "refit": "Refit"},
    Phase.STORE: {"suggest-purchases": previews.TRADE, "suggest-basket": "Suggest"},
    Phase.REASSIGN: {"auto-fight": "Auto-fight", "suggest-power": "Auto-power"},
}
_MOST_ROWS = 4
_WIDEST_ROW = 44
_BUTTON_PADDING = 5
"""These two are in characters, on a phone."""


def board_rows(scene: WarpScene, trade_label: str) -> list[Row]:
    view, actions = scene.view, legal_on_the_board(scene.view)
    if view.roll:
        actions = [do.Adjust(result=result) for result in sensible_options(view, view.roll)]
    pressable: list[do.Action] = [
        a for a in actions if isinstance(a, _BUTTONS) and not (view.store and isinstance(a, do.Accept))
    ]
    shortcuts = _shortcut_buttons(scene, trade_label)
    if view.phase is Phase.UPKEEP and convertible(view) == 1 and not shortcuts:
        pressable.append(do.Convert())
    buttons = shortcuts + [
        Button(clip(_button_label(view, action), 80), _ref(scene, action)) for action in pressable
    ]
    usual = _usual(view)
    blue = _ref(scene, usual) if usual and usual in pressable else buttons[0].ref
    buttons = [each._replace(style=ButtonStyle.primary) if each.ref == blue else each for each in buttons]
    if view.phase is Phase.LAUNCH and view.acts == 0:
        return [buttons, _set_up_menu(scene), *_power_menu(scene)]
    menus = _menus(scene, [action for action in actions if action not in pressable])
    return [*_wrapped(buttons, _MOST_ROWS - 1 - len(menus)), *menus]


def more(scene: WarpScene) -> Select:
    return common.more_menu(
        scene,
        Option("Log", scene.ref(Verb.PAGE, "log"), "What happened, with every roll", "📜"),
        Option("Ship and orders", scene.ref(Verb.SHEET), "Your cards in full, and standing orders", "🚀"),
        Option("Route", scene.ref(Verb.PAGE, "full"), "The sectors ahead, and their Hazards", "🌌"),
    )


def _ref(scene: WarpScene, action: do.Action) -> Ref:
    """The buttons that can roll the Explore Die also nudge it, when there is nothing to ask."""
    for name in ("explore", "warp-away"):
        if SHORTCUTS[name](scene.view, scene.view) == action:
            return scene.shortcut(name)
    return scene.act(action)


def _button_label(view: View, action: do.Action) -> str:
    label, detail = describe(view, action)
    return f"{label} ({detail})" if isinstance(action, do.Convert) else label


def _usual(view: View) -> do.Action | None:
    """What a sensible player would press, where that is not simply the first button."""
    if view.roll:
        return do.Adjust(result=best_result(view, view.roll))
    if view.offer:
        return do.Accept() if deal_worth(view, view.offer) > 0 else do.Decline()
    if view.phase is Phase.SECTOR:
        return do.Jump(sector=min(view.sector.links, key=lambda key: sector_risk(view, key)))
    if enemy_card(view) and not is_armed(view):
        ways_out: tuple[do.Action, ...] = (do.Flee(), do.Warp(), do.Bribe())
        return next((way for way in ways_out if refusal(view, way) is None), None)
    return None


def _wrapped(buttons: list[Button], most_rows: int) -> list[list[Button]]:
    """Rows that a phone need not wrap again, unless there is no room for that many."""
    rows: list[list[Button]] = [[]]
    for button in buttons:
        width = sum(len(each.label) + _BUTTON_PADDING for each in (*rows[-1], button))
        if rows[-1] and width > _WIDEST_ROW and len(rows) < most_rows:
            rows.append([])
        rows[-1].append(button)
    return rows


def orders_menu(scene: WarpScene) -> list[Row]:
    kinds = (do.SetOrders, do.SaveLayout, do.ForgetBattleLayout)
    return _menu(
        scene, "Change an order…", [action for action in legal(scene.view) if isinstance(action, kinds)]
    )


def _shortcut_buttons(scene: WarpScene, trade_label: str) -> list[Button]:
    view = scene.view
    offered = _SHORTCUTS.get(view.phase, _FIGHTING)
    if view.store and (view.store.basket or view.store.lots):  # The buttons are then for paying.
        return []
    if view.store:
        offered = offered | {"suggest-purchases": clip(trade_label, 80)}
    if view.phase is Phase.UPKEEP:  # Both of its shortcuts begin with the same refit.
        has_refit = SHORTCUTS["refit"](view, view) is not None
        return [Button(label, scene.shortcut(name)) for name, label in offered.items() if has_refit]
    return [
        Button(label, scene.shortcut(name)) for name, label in offered.items() if SHORTCUTS[name](view, view)
    ]


def _menus(scene: WarpScene, actions: list[do.Action]) -> list[Row]:
    pairs = only(actions, do.SellMissiles)
    bonus = only(actions, do.Accept)
    sales: list[do.Action] = [*bonus, *only(actions, do.Sell), *dict.fromkeys(pairs[:1] + pairs[-1:])]
    installs = only(actions, do.Install)[::-1]  # Newest first, in case they do not all fit.
    has_room = {install.card for install in installs if install.replacing is None}
    refits: list[do.Action] = [
        *only(actions, do.Convert)[:4],
        *(install for install in installs if install.replacing is None or install.card not in has_room),
        *only(actions, do.Uninstall),
    ]
    return [
        *_menu(scene, "Fire one weapon…", only(actions, do.Fire)),
        *_menu(scene, "Fill the basket…", _basket(actions), several=True),
        *_menu(scene, "Take the bonus, or sell…" if bonus else "Sell…", sales),
        *_menu(scene, "Install, stow, make Crystals…", refits),
        *_power_menu(scene),
    ]


def _basket(actions: list[do.Action]) -> list[do.Action]:
    """Of each supply: the smallest few amounts, and the most that fits."""
    picks: list[do.Action] = list(only(actions, do.PickLoot))
    lots = only(actions, do.PickSupply)
    for supply in dict.fromkeys(pick.supply for pick in lots):
        amounts = [pick for pick in lots if pick.supply is supply]
        picks += dict.fromkeys(amounts[:4] + amounts[-1:])
    return picks


def _power_menu(scene: WarpScene) -> list[Row]:
    """It lists settings that the reserve cannot pay for yet, as one pick may free what another takes."""
    view = scene.view
    if view.phase not in POWER_PHASES:
        return []
    changes = [
        do.Power(card=key, crystals=crystals)
        for key, held in view.power.items()
        for crystals in settings(view.cards.loot[key])
        if crystals != held and crystals <= view.crystals
    ]
    title = f"Move Crystals: {view.reserve} spare…" if view.reserve else "Move Crystals…"
    layouts = [use for layout in Layout if refusal(view, use := do.UseLayout(layout=layout)) is None]
    return _menu(scene, title, [*layouts, *changes], several=True)


def _menu(scene: WarpScene, title: str, actions: Sequence[do.Action], *, several: bool = False) -> list[Row]:
    options = []
    for action in actions[:MOST_OPTIONS]:
        label, detail = describe(scene.view, action)
        card = scene.view.cards.loot.get(vars(action).get("card") or vars(action).get("weapon") or "")
        icon = icons.loot(card) if card else None
        options.append(Option(clip(label, 100), scene.act(action), clip(detail, 100) or None, icon))
    if len(actions) > MOST_OPTIONS:
        title += " (/warp has the rest)"
    return [Select(title, options, several)] if options else []


def _set_up_menu(scene: WarpScene) -> Select:
    """Every choice but the present ones, which for the largest pack is just what a menu holds."""
    view, sectors = scene.view, {Length.HALF: HALF_RUN_SECTORS, Length.FULL: SECTORS}
    options = [
        Option(name, scene.option("run", length.value), f"{sectors[length]} sectors", "🌌")
        for length, name in labels.LENGTHS.items()
        if length is not view.length
    ]
    options += [
        Option(
            ship.name,
            scene.option("ship", key),
            clip(joined(f"{ship.frame.hull} Hull", ship.flavour), 100),
            "🚀",
        )
        for key, ship in view.cards.ships.items()
        if key != view.ship
    ]
    for key, pilot in view.cards.pilot_choices().items():
        bonus = labels.goods(pilot.bonus)
        gift = joined(labels.effects(pilot.effects), bonus and f"starts with {bonus} more")
        if key != view.pilot:
            options.append(
                Option(pilot.name, scene.option("pilot", key), clip(gift, 100) or "No ability", "👤")
            )
    return Select("Change ship, pilot or length…", options)
