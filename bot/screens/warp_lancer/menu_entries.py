"""Each action in words, for menus, autocomplete and hints."""

from typing import NamedTuple, TypeVar

from bot.screens.text import counted, joined
from bot.screens.warp_lancer import labels
from engine.core.choices import Menu, flatten
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD
from engine.warp_lancer.cards import System, Track, Weapon
from engine.warp_lancer.choices import choices
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL
from engine.warp_lancer.odds import shot_odds
from engine.warp_lancer.state import Layout, Phase, View
from engine.warp_lancer.stores import basket_total, price, sale_price, supplies
from engine.warp_lancer.voyage import explore_options

A = TypeVar("A")

_SIMPLE: dict[type, str] = {
    do.Warp: "Warp away",
    do.Bribe: "Bribe",
    do.Decline: "Decline",
    do.CeaseFire: "Done firing",
    do.EndTurn: "End turn",
    do.Flee: "Flee",
    do.Stay: "Aim by hand",
    do.Checkout: "Pay and stay",
    do.ForgetBattleLayout: "Forget the Battle layout",
}
_LAYOUTS = {Layout.OPENING: "restored at each Upkeep", Layout.BATTLE: "used by Fire all and Auto-fight"}


class MenuEntry(NamedTuple):
    label: str
    detail: str = ""


def legal(view: View) -> list[do.Action]:
    return list(flatten(choices(view)))


def legal_on_the_board(view: View) -> list[do.Action]:
    """Standing orders are on the sheet, and the board lists Crystal settings whether legal or not."""
    shown = [
        each for each in choices(view) if not (isinstance(each, Menu) and each.name in ("orders", "power"))
    ]
    return list(flatten(shown))


def only(actions: list[do.Action], kind: type[A]) -> list[A]:
    return [action for action in actions if isinstance(action, kind)]


def describe(view: View, action: do.Action) -> MenuEntry:
    """The action must be legal now."""
    match action:
        case do.Proceed() if view.store:
            total = basket_total(view)
            return MenuEntry(f"Pay {total} and leave" if total else "Leave")
        case do.Proceed():
            return MenuEntry(
                "Launch" if view.phase is Phase.LAUNCH else "To battle" if view.final else "Fly on"
            )
        case do.Engage():
            kind = view.cards.beacons[view.beacon].type if view.beacon and not view.raider else "ship"
            return MenuEntry({"ship": "Aim by hand", "event": "Explore", "store": "Dock"}[kind])
        case do.Accept():
            return MenuEntry("Take the bonus" if view.store else "Accept")
        case do.Jump():
            return MenuEntry(view.cards.quadrants[view.quadrant].sectors[action.sector].name)
        case do.Adjust():
            row = explore_options(view, view.roll or 0).get(action.result)
            return MenuEntry(
                f"Result {action.result}", labels.explore_row(view.cards, row, str) if row else ""
            )
        case do.Fire():
            return _shot(view, action)
        case do.Power():
            return _power(view, action)
        case do.PickLoot() | do.PickSupply() | do.Sell() | do.SellMissiles():
            return _trade(view, action)
        case do.Convert() | do.Install() | do.Uninstall():
            return _refit(view, action)
        case do.UseLayout():
            return MenuEntry(f"Use the {action.layout.title()} layout")
        case do.SaveLayout():
            return MenuEntry(
                f"Save this power as the {action.layout.title()} layout", f"It is {_LAYOUTS[action.layout]}"
            )
        case do.SetOrders():
            return _order(action)
    return MenuEntry(_SIMPLE.get(type(action), "Resign"))


def _shot(view: View, shot: do.Fire) -> MenuEntry:
    at = f" at {view.fight.enemies[shot.target].name}" if view.final else ""
    ammo = f", {labels.amount(Track.MISSILES, shot.dice)}" if shot.dice else ""
    odds = shot_odds(view, shot)
    kill = f"{labels.chance(odds.kill)} to destroy it" if odds.kill else None
    detail = joined(f"{float(odds.expected):.1f} Hull on average", kill)
    return MenuEntry(f"Fire {view.cards.loot[shot.weapon].name}{at}{ammo}", detail)


def _power(view: View, action: do.Power) -> MenuEntry:
    card, held = view.cards.loot[action.card], view.power[action.card]
    change = (
        f"frees {held - action.crystals}" if action.crystals < held else f"takes {action.crystals - held}"
    )
    if not action.crystals:
        return MenuEntry(f"{card.name}: off", change.capitalize())
    if isinstance(card, System):
        level = next(level for level in card.levels if level.crystals == action.crystals)
        gives = labels.effects(level.effects) or "weapons can fire"
    else:
        gives = labels.weapon(card) if isinstance(card, Weapon) else ""
    return MenuEntry(f"{card.name}: {'◆' * action.crystals}", joined(change.capitalize(), gives))


def _trade(view: View, action: do.PickLoot | do.PickSupply | do.Sell | do.SellMissiles) -> MenuEntry:
    def shards(count: int) -> str:
        return labels.amount(Track.SHARDS, count)

    if isinstance(action, do.SellMissiles):
        return MenuEntry(f"Sell {action.pairs * MISSILES_PER_SHARD} Missiles for {shards(action.pairs)}")
    if isinstance(action, do.PickSupply):
        lot, track = supplies(view)[action.supply], Track(action.supply)
        if not action.lots:
            return MenuEntry(f"Put back the {track.title()}")
        have = f"You have {view.tracks[track]} of {labels.amount(track, view.limit(track))}"
        gained = labels.amount(track, min(lot.amount * action.lots, view.room(track)))
        return MenuEntry(f"{gained} for {shards(lot.price * action.lots)}", have)
    card = view.cards.loot[action.card]
    if isinstance(action, do.Sell):
        place = "Installed" if action.card in view.installed else "In the hold"
        return MenuEntry(
            f"Sell {card.name} for {shards(min(sale_price(view, action.card), view.room(Track.SHARDS)))}",
            joined(place, labels.loot(card)),
        )
    label = f"{card.name} for {shards(price(view, action.card))}" if action.count else f"Put back {card.name}"
    return MenuEntry(label, labels.loot(card))


def _refit(view: View, action: do.Convert | do.Install | do.Uninstall) -> MenuEntry:
    if isinstance(action, do.Convert):
        return MenuEntry(
            f"Make {counted(action.crystals, 'Crystal')}", f"{action.crystals * SHARDS_PER_CRYSTAL} Shards"
        )
    card = view.cards.loot[action.card]
    if isinstance(action, do.Uninstall):
        return MenuEntry(f"Uninstall {card.name}", labels.loot(card))
    old = f" in place of {view.cards.loot[action.replacing].name}" if action.replacing else ""
    return MenuEntry(f"Install {card.name}{old}", labels.loot(card))


def _order(action: do.SetOrders) -> MenuEntry:
    if action.missiles:
        return MenuEntry(
            f"Fire missiles {labels.MISSILE_POLICIES[action.missiles]}", "For Fire all and Auto-fight"
        )
    if action.upkeep:
        return MenuEntry(f"Stop for Upkeep {labels.UPKEEP_POLICIES[action.upkeep]}")
    if not action.hull_alarm:
        return MenuEntry("Never stop Auto-fight for Hull")
    return MenuEntry(f"Stop Auto-fight at {action.hull_alarm} Hull")
