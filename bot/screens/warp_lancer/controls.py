"""The buttons and menus of each phase."""

from collections.abc import Sequence

from discord import ButtonStyle

from bot.screens import common
from bot.screens.screen import MOST_OPTIONS, Button, Option, Row, Select
from bot.screens.text import clip, joined
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.labels import WarpScene
from bot.screens.warp_lancer.menu_entries import describe, legal, legal_on_the_board, only
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import Length, settings
from engine.warp_lancer.cards import SECTORS
from engine.warp_lancer.computer.outfitting import search_size
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.legality import POWER_PHASES, refusal
from engine.warp_lancer.shortcuts import SHORTCUTS
from engine.warp_lancer.state import HALF_RUN_SECTORS, Layout, Phase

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
_LARGEST_SEARCH = 5000
"""Beyond this, a board offers its shortcuts without the slow check that they have something to do."""
_FIGHTING = {"auto-fight": "Auto-fight", "fire-all": "Fire all"}
_SHORTCUTS = {
    Phase.UPKEEP: {"refit-and-go": "Refit and go", "refit": "Refit"},
    Phase.STORE: {"suggest-purchases": "Suggest purchases"},
    Phase.REASSIGN: {"auto-fight": "Auto-fight", "suggest-power": "Suggest power"},
}


def board_rows(scene: WarpScene) -> list[Row]:
    view, actions = scene.view, legal_on_the_board(scene.view)
    buttons = _shortcut_buttons(scene) + [
        Button(describe(view, action).label, scene.act(action))
        for action in actions
        if isinstance(action, _BUTTONS)
    ]
    if view.phase not in (Phase.EXPLORE, Phase.SECTOR, Phase.OFFER):
        buttons[0] = buttons[0]._replace(
            style=ButtonStyle.danger if view.battle or enemy_card(view) else ButtonStyle.primary
        )
    if view.phase is Phase.LAUNCH and view.acts == 0:
        return [[*buttons, common.help_button(scene)], *_set_up_menus(scene), *_power_menu(scene)]
    aids = common.aid_buttons(scene, sheet="Ship and orders")
    return [*(buttons[n : n + 3] for n in range(0, len(buttons), 3)), *_menus(scene, actions), aids]


def orders_menu(scene: WarpScene) -> list[Row]:
    kinds = (do.SetOrders, do.SaveLayout, do.ForgetBattleLayout)
    return _menu(
        scene, "Change an order…", [action for action in legal(scene.view) if isinstance(action, kinds)]
    )


def _shortcut_buttons(scene: WarpScene) -> list[Button]:
    view = scene.view
    offered = _SHORTCUTS.get(view.phase, _FIGHTING)
    if scene.custom and view.phase in (Phase.UPKEEP, Phase.STORE) and search_size(view) > _LARGEST_SEARCH:
        return [Button(label, scene.shortcut(name)) for name, label in offered.items()]
    if view.phase is Phase.UPKEEP:  # Both of its shortcuts begin with the same refit.
        has_refit = SHORTCUTS["refit"](view, view) is not None
        return [Button(label, scene.shortcut(name)) for name, label in offered.items() if has_refit]
    return [
        Button(label, scene.shortcut(name)) for name, label in offered.items() if SHORTCUTS[name](view, view)
    ]


def _menus(scene: WarpScene, actions: list[do.Action]) -> list[Row]:
    pairs = only(actions, do.SellMissiles)
    sales: list[do.Action] = [*only(actions, do.Sell), *dict.fromkeys(pairs[:1] + pairs[-1:])]
    installs = only(actions, do.Install)[::-1]  # Newest first, in case they do not all fit.
    has_room = {install.card for install in installs if install.replacing is None}
    refits: list[do.Action] = [
        *only(actions, do.Convert)[:4],
        *(install for install in installs if install.replacing is None or install.card not in has_room),
    ]
    return [
        *_menu(scene, "Fire one weapon…", only(actions, do.Fire)),
        *_menu(scene, "Fill the basket…", _basket(actions), several=True),
        *_menu(scene, "Sell…", sales),
        *_menu(scene, "Install, or make Crystals…", refits),
        *_menu(scene, "Uninstall…", only(actions, do.Uninstall)),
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
    title = (
        f"Move Crystals: {view.reserve} spare…" if view.reserve else "Move Crystals: tick one down, one up…"
    )
    layouts = [use for layout in Layout if refusal(view, use := do.UseLayout(layout=layout)) is None]
    return _menu(scene, title, [*layouts, *changes], several=True)


def _menu(scene: WarpScene, title: str, actions: Sequence[do.Action], *, several: bool = False) -> list[Row]:
    options = []
    for action in actions[:MOST_OPTIONS]:
        label, detail = describe(scene.view, action)
        options.append(Option(clip(label, 100), scene.act(action), clip(detail, 100) or None))
    if len(actions) > MOST_OPTIONS:
        title += " (/warp has the rest)"
    return [Select(title, options, several)] if options else []


def _set_up_menus(scene: WarpScene) -> list[Row]:
    view, cards = scene.view, scene.view.cards
    sectors = {Length.HALF: HALF_RUN_SECTORS, Length.FULL: SECTORS}
    menus = {
        "ship": (
            view.ship,
            {k: (s.name, joined(f"{s.frame.hull} Hull", s.flavour)) for k, s in cards.ships.items()},
        ),
        "pilot": (
            view.pilot,
            {
                k: (
                    p.name,
                    joined(
                        labels.effects(p.effects),
                        labels.goods(p.bonus) and f"starts with {labels.goods(p.bonus)} more",
                    ),
                )
                for k, p in cards.pilots.items()
            },
        ),
        "run": (
            view.length,
            {k.value: (name, f"{sectors[k]} sectors") for k, name in labels.LENGTHS.items()},
        ),
    }
    return [
        Select(
            name.title(),
            [
                Option(label, scene.option(name, key), clip(text, 100) or None, selected=key == chosen)
                for key, (label, text) in values.items()
            ],
        )
        for name, (chosen, values) in menus.items()
    ]
