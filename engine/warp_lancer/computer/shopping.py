"""Advice in a store: sell what is spare, buy what is needed, then the best Loot, then comforts."""

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD
from engine.warp_lancer.cards import Supply, Track
from engine.warp_lancer.cargo import can_pay
from engine.warp_lancer.computer.outfitting import best_purchase, planned_load_out
from engine.warp_lancer.computer.valuation import fights_left, has_launcher, worth
from engine.warp_lancer.legality import refusal
from engine.warp_lancer.state import View
from engine.warp_lancer.stores import basket_total, most_lots, supplies


def next_trade(view: View, buys_loot: bool) -> do.Action:
    store = view.shop
    if store.basket or basket_total(view) > view.shards:
        return _settle_basket(view)
    if not store.lots and (sale := _next_sale(view)):
        return sale
    bonus = store.bonus
    if (
        bonus
        and not store.lots
        and can_pay(view, bonus.cost)
        and worth(view, bonus.cost, bonus.reward, bonus.loot) > 0
    ):
        return do.Accept()
    return next_pick(view, buys_loot) or do.Proceed()


def next_pick(view: View, buys_loot: bool) -> do.PickLoot | do.PickSupply | None:
    """The next thing to add to the basket."""
    hull, missiles = view.limit(Track.HULL), 14 * has_launcher(view)
    needs = {
        Supply.HULL: min(hull * 2 // 3, 5 + 3 * fights_left(view)),
        Supply.WARPS: 1,
        Supply.MISSILES: missiles / 2,
    }
    comforts = {Supply.HULL: min(hull - 1, 6 + 4 * fights_left(view)), Supply.MISSILES: missiles}
    if pick := _top_up(view, needs):
        return pick
    if buys_loot and (key := best_purchase(view, view.shards - basket_total(view))):
        return do.PickLoot(card=key)
    return _top_up(view, comforts)


def _settle_basket(view: View) -> do.Action:
    store = view.shop
    if refusal(view, do.Checkout()) is None:
        return do.Checkout()
    return (
        do.PickLoot(card=store.basket[0], count=0)
        if store.basket
        else do.PickSupply(supply=next(iter(store.lots)), lots=0)
    )


def _next_sale(view: View) -> do.Action | None:
    """What was gained in this store is never sold back to it."""
    if older := [key for key in view.hold if key not in view.new_loot]:
        wanted = dict(planned_load_out(view).cards)
        if spare := [key for key in older if key not in wanted]:
            return do.Sell(card=spare[0])
    pairs = view.missiles // MISSILES_PER_SHARD
    return do.SellMissiles(pairs=pairs) if pairs and not has_launcher(view) else None


def _top_up(view: View, targets: dict[Supply, float]) -> do.PickSupply | None:
    spare = view.shards - basket_total(view)
    for supply, target in targets.items():
        if lot := supplies(view).get(supply):
            picked = view.shop.lots.get(supply, 0)
            wanted = round((target - view.tracks[Track(supply)]) / lot.amount)
            lots = min(wanted, most_lots(view, supply), picked + spare // lot.price)
            if lots > picked:
                return do.PickSupply(supply=supply, lots=lots)
    return None
