"""Why an action is refused. `choices` offers only what passes here."""

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD, MOST_CRYSTALS, settings
from engine.warp_lancer.cards import Attack, Augment, Role, System, Track, Weapon
from engine.warp_lancer.cargo import can_pay
from engine.warp_lancer.enemies import can_bribe, enemy_card
from engine.warp_lancer.load_out import (
    SHARDS_PER_CRYSTAL,
    augment_on,
    convertible,
    free_slots,
    is_core,
    layout_power,
    most_dice,
    online,
    system_for,
)
from engine.warp_lancer.state import Layout, Phase, View
from engine.warp_lancer.stores import basket_total, most_lots, supplies, total
from engine.warp_lancer.voyage import within_reach

POWER_PHASES = (Phase.LAUNCH, Phase.UPKEEP, Phase.REASSIGN)

_TIMING: tuple[tuple[tuple[type, ...], tuple[Phase, ...], str], ...] = (
    ((do.Proceed,), (Phase.LAUNCH, Phase.UPKEEP, Phase.STORE), "There is a decision to make first."),
    ((do.Engage,), (Phase.BEACON, Phase.HAIL), "There is nothing waiting to be engaged."),
    ((do.Warp,), (Phase.BEACON,), "Warping takes a Warp, and a Direct Beacon that you have not engaged."),
    ((do.Bribe,), (Phase.BEACON, Phase.HAIL), "A bribe can only be paid before a fight begins."),
    ((do.Jump,), (Phase.SECTOR,), "You choose the next sector after this one's last Beacon."),
    ((do.Adjust,), (Phase.EXPLORE,), "There is no Explore Die to adjust."),
    ((do.Accept,), (Phase.OFFER, Phase.STORE), "There is no offer to accept."),
    ((do.Decline,), (Phase.OFFER,), "There is no offer to decline."),
    (
        (do.PickLoot, do.PickSupply, do.Checkout, do.Sell, do.SellMissiles),
        (Phase.STORE,),
        "You can only trade in a store.",
    ),
    ((do.Convert,), (Phase.UPKEEP,), "Shards only become Crystals during Upkeep."),
    ((do.Install, do.Uninstall), (Phase.UPKEEP,), "The load-out only changes during Upkeep."),
    ((do.Power, do.UseLayout), POWER_PHASES, "Crystals only move during Upkeep, or after your attack."),
    ((do.Fire, do.CeaseFire), (Phase.ATTACK,), "It is not your turn to attack."),
    ((do.EndTurn,), (Phase.REASSIGN,), "Your turn in a battle ends after you have fired or ceased fire."),
    (
        (do.Flee, do.Stay),
        (Phase.RETREAT,),
        "You can flee after an enemy attacks, with an online Engine and a Warp, but not from a boss.",
    ),
)
_WHEN = {kind: (phases, reason) for kinds, phases, reason in _TIMING for kind in kinds}


def refusal(view: View, action: do.Action) -> str | None:
    if view.phase is Phase.OVER:
        return "The run is over."
    if (when := _WHEN.get(type(action))) and view.phase not in when[0]:
        return when[1]
    match action:
        case do.Fire():
            return _fire(view, action)
        case do.Power():
            return _power(view, action)
        case do.Proceed() if view.store:
            return _afford(view, basket_total(view))
        case do.Bribe() if not can_bribe(view):
            card = enemy_card(view)
            return _afford(view, card.bribe) if card and card.bribe else "Nobody here takes a bribe."
        case do.Jump() if action.sector not in view.sector.links:
            return "That sector is not connected to this one."
        case do.Adjust() if view.roll and action.result not in within_reach(view, view.roll):
            return f"Your Sensors cannot move a {view.roll} as far as {action.result}."
        case do.Accept() if view.store:
            return _bonus(view)
        case do.PickLoot():
            return _pick_loot(view, action)
        case do.PickSupply():
            return _pick_supply(view, action)
        case do.Checkout():
            return (
                _afford(view, basket_total(view))
                if view.shop.basket or view.shop.lots
                else "The basket is empty."
            )
        case do.Sell():
            return _part_with(view, action.card, (*view.installed, *view.hold), "You do not have that card.")
        case do.SellMissiles() if action.pairs * MISSILES_PER_SHARD > view.missiles:
            return f"Missiles sell in pairs, and you have {view.missiles}."
        case do.Convert() if action.crystals > convertible(view):
            return (
                _afford(view, action.crystals * SHARDS_PER_CRYSTAL)
                or f"No ship holds more than {MOST_CRYSTALS} Crystals."
            )
        case do.Install():
            return _install(view, action)
        case do.Uninstall():
            return _part_with(view, action.card, view.installed, "That card is not installed.")
        case do.UseLayout() if action.layout not in view.layouts:
            return "You have not saved that layout."
        case do.UseLayout() if layout_power(view, action.layout) == view.power:
            return "The Crystals are already in that layout."
        case do.ForgetBattleLayout() if Layout.BATTLE not in view.layouts:
            return "You have not saved that layout."
        case do.SetOrders() if (action.hull_alarm or 0) > view.limit(Track.HULL):
            return f"Your Hull never exceeds {view.limit(Track.HULL)}."
    return None


def _afford(view: View, shards: int) -> str | None:
    return f"That costs {shards} Shards, and you have {view.shards}." if shards > view.shards else None


def _fire(view: View, action: do.Fire) -> str | None:
    weapon = view.cards.loot.get(action.weapon)
    if not isinstance(weapon, Weapon) or action.weapon not in view.power:
        return "That weapon is not installed."
    if not view.power[action.weapon] or not online(view, Role.WEAPON_CONTROL):
        return f"{weapon.name} needs its own Crystals and an online Weapon Control."
    if action.weapon in view.fight.fired:
        return f"{weapon.name} has already fired this turn."
    if action.target not in view.fight.targets():
        return "There is no such ship to fire at."
    if weapon.attack is not Attack.LAUNCHER:
        return (
            None if action.dice in (None, weapon.dice) else "Only a launcher chooses how many dice to roll."
        )
    if not view.missiles:
        return "You have no Missiles left."
    if (action.dice or 0) > most_dice(view, weapon):
        return f"{weapon.name} can roll at most {most_dice(view, weapon)} now, at one Missile a die."
    return None


def _power(view: View, action: do.Power) -> str | None:
    if action.card not in view.power:
        return "Only installed systems and weapons take Crystals."
    card, held = view.cards.loot[action.card], view.power[action.card]
    if action.crystals not in settings(card):
        return f"{card.name} takes {' or '.join(map(str, settings(card)))} Crystals."
    if action.crystals == held:
        return f"{card.name} is already set to {held}."
    if action.crystals - held > view.reserve:
        return f"The reserve has only {view.reserve}, so turn something else down with it, or first."
    return None


def _bonus(view: View) -> str | None:
    if view.shop.bonus is None:
        return "This store has no bonus action left."
    return None if can_pay(view, view.shop.bonus.cost) else "You cannot spare the whole cost."


def _pick_loot(view: View, action: do.PickLoot) -> str | None:
    store = view.shop
    if action.card not in store.shelf:
        return "That card is not for sale here."
    if action.card in store.basket:
        return "That card is already in the basket." if action.count else None
    if not action.count:
        return "That card is not in the basket."
    return _afford(view, total(view, (*store.basket, action.card), store.lots))


def _pick_supply(view: View, action: do.PickSupply) -> str | None:
    store = view.shop
    if action.supply not in supplies(view):
        return "That is not for sale here."
    picked = store.lots.get(action.supply, 0)
    if action.lots <= picked:
        return "The basket already holds that many." if action.lots == picked else None
    if action.lots > most_lots(view, action.supply):
        return "Your ship has no room for that many."
    return _afford(view, total(view, store.basket, store.lots | {action.supply: action.lots}))


def _part_with(view: View, key: str, among: tuple[str, ...], missing: str) -> str | None:
    if key not in among:
        return missing
    return f"{view.cards.loot[key].name} is a core system, so it stays." if is_core(view, key) else None


def _install(view: View, action: do.Install) -> str | None:
    if action.card not in view.hold:
        return "That card is not in your hold."
    card, old = view.cards.loot[action.card], action.replacing
    if old:
        if reason := _part_with(view, old, view.installed, "The card to replace is not installed."):
            return reason
        if view.cards.loot[old].type != card.type:
            return f"{card.name} can only replace another {card.type}."
    if isinstance(card, System) and system_for(view, card.role) not in (None, old):
        return f"You already have a system that does the job of {card.name}."
    if isinstance(card, Augment) and not system_for(view, card.fits):
        return f"{card.name} fits a system that you have not installed."
    if isinstance(card, Augment) and augment_on(view, card.fits) not in (None, old):
        return "That system already has an augment."
    if not old and free_slots(view, action.card) < 1:
        return f"Your frame has no room for another {card.type}, so replace one."
    return None
