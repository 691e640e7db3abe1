"""Each action in words, for menus, autocomplete and hints."""

from typing import NamedTuple, TypeVar

from bot.screens.text import counted, joined
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.cautions import disarms
from engine.core.choices import Menu, flatten
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD
from engine.warp_lancer.cards import Attack, Role, System, Track, Weapon
from engine.warp_lancer.cargo import can_pay
from engine.warp_lancer.choices import choices
from engine.warp_lancer.encounters import EventRow, StoreRow, row_for
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, augment_on
from engine.warp_lancer.odds import shot_odds
from engine.warp_lancer.state import Layout, Phase, View
from engine.warp_lancer.stores import basket_total, price, sale_price, supplies
from engine.warp_lancer.voyage import explored_card

A = TypeVar("A")

_SIMPLE: dict[type, str] = {
    do.Decline: "Decline",
    do.CeaseFire: "Hold fire",
    do.EndTurn: "End turn",
    do.Stay: "By hand",
    do.Checkout: "Pay and stay",
    do.ForgetBattleLayout: "Forget the Battle layout",
}
_LAYOUTS = {Layout.OPENING: "restored at each Upkeep", Layout.BATTLE: "used by One round and Auto-fight"}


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
            return MenuEntry({"ship": "By hand", "event": "Explore", "store": "Dock"}[kind])
        case do.Warp() | do.Flee():
            label = "Warp away" if isinstance(action, do.Warp) else "Flee"
            return MenuEntry(f"{label} ({'your last' if view.warps == 1 else '1'} Warp)")
        case do.Bribe():
            card = enemy_card(view)
            return MenuEntry(f"Bribe ({labels.amount(Track.SHARDS, card.bribe or 0 if card else 0)})")
        case do.Accept():
            return _acceptance(view)
        case do.Jump():
            return MenuEntry(view.cards.quadrants[view.quadrant].sectors[action.sector].name)
        case do.Adjust():
            return _result(view, action.result)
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


def _acceptance(view: View) -> MenuEntry:
    bonus = view.store.bonus if view.store else None
    if bonus is None:
        return MenuEntry("Accept")
    left = view.shards - bonus.cost.get(Track.SHARDS, 0) + bonus.reward.get(Track.SHARDS, 0)
    emptied = "It may empty the basket" if basket_total(view) > left else bonus.text
    return MenuEntry(f"Bonus: {labels.deal(bonus, view)}", emptied)


def _result(view: View, result: int) -> MenuEntry:
    rows: tuple[EventRow | StoreRow, ...] = explored_card(view).rows
    row = row_for(rows, result)
    beyond = isinstance(row, EventRow) and row.optional and not can_pay(view, row.cost)
    return MenuEntry(
        f"{result}: {'A trade that you cannot afford' if beyond else labels.result(view.cards, row, view)}"
    )


def _shot(view: View, shot: do.Fire) -> MenuEntry:
    at = f" at {view.fight.enemies[shot.target].name}" if view.final else ""
    ammo = f", {labels.amount(Track.MISSILES, shot.dice)}" if shot.dice else ""
    odds = shot_odds(view, shot)
    kill = f"{labels.chance(odds.kill)} to destroy it" if odds.kill else None
    detail = joined(f"{float(odds.expected):.1f} Hull on average", kill)
    if not odds.expected:
        is_laser = getattr(view.cards.loot[shot.weapon], "attack", None) is Attack.LASER
        detail = "It can only wear the Shield down" if is_laser else "The Shield will stop it"
    return MenuEntry(f"Fire {view.cards.loot[shot.weapon].name}{at}{ammo}", detail)


def _power(view: View, action: do.Power) -> MenuEntry:
    card, held = view.cards.loot[action.card], view.power[action.card]
    change = (
        f"frees {held - action.crystals}" if action.crystals < held else f"takes {action.crystals - held}"
    )
    if not action.crystals:
        role = card.role if isinstance(card, System) else None
        loss = {Role.WEAPON_CONTROL: "no weapon can fire", Role.ENGINE: "you cannot flee", None: None}.get(
            role
        )
        return MenuEntry(f"{card.name}: off", joined(change.capitalize(), loss))
    if isinstance(card, System):
        level = next(level for level in card.levels if level.crystals == action.crystals)
        gives = labels.effects(level.effects) or "online"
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
            joined(_loss(view, action, action.card), place, labels.loot(card)),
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
        return MenuEntry(
            f"Stow {card.name} in the hold", joined(_loss(view, action, action.card), labels.loot(card))
        )
    old = f" in place of {view.cards.loot[action.replacing].name}" if action.replacing else ""
    loss = _loss(view, action, action.replacing) if action.replacing else None
    return MenuEntry(f"Install {card.name}{old}", joined(loss, labels.loot(card)))


def _loss(view: View, action: do.Sell | do.Install | do.Uninstall, key: str) -> str | None:
    """What else goes when a card comes out of the ship."""
    if key not in view.power:
        return None
    if disarms(view, action):
        return "Leaves you unarmed"
    card, new = view.cards.loot[key], view.cards.loot[action.card]
    if not isinstance(card, System) or (
        new is not card and isinstance(new, System) and new.role is card.role
    ):
        return None
    augment = augment_on(view, card.role)
    return f"{view.cards.loot[augment].name} goes to the hold" if augment else None


def _order(action: do.SetOrders) -> MenuEntry:
    if action.missiles:
        return MenuEntry(
            f"Fire missiles {labels.MISSILE_POLICIES[action.missiles]}", "For One round and Auto-fight"
        )
    if action.upkeep:
        return MenuEntry(f"Stop for Upkeep {labels.UPKEEP_POLICIES[action.upkeep]}")
    if not action.hull_alarm:
        return MenuEntry("Never stop Auto-fight for Hull")
    return MenuEntry(f"Stop Auto-fight at {action.hull_alarm} Hull")
