"""Stores: prices, the basket, selling and the bonus action."""

from collections.abc import Mapping, Sequence

from engine.warp_lancer import events as ev
from engine.warp_lancer.card_set import MISSILES_PER_SHARD
from engine.warp_lancer.cards import Effect, Supply, Track
from engine.warp_lancer.cargo import add, draw_loot, names, remove, settle, stow
from engine.warp_lancer.encounters import Lot, StoreCard, StoreRow
from engine.warp_lancer.load_out import effects
from engine.warp_lancer.play import Play
from engine.warp_lancer.state import Phase, Store, View
from engine.warp_lancer.upkeep import uninstall


def sale_price(view: View, key: str) -> int:
    return view.cards.loot[key].cost // 2


def price(view: View, key: str) -> int:
    """No discount goes below the sale price, so that nothing can be bought and sold at a profit."""
    return max(view.cards.loot[key].cost - effects(view)[Effect.DISCOUNT], sale_price(view, key))


def supplies(view: View) -> Mapping[Supply, Lot]:
    card = view.cards.beacons[view.beacon] if view.beacon else None
    return card.supplies if isinstance(card, StoreCard) else {}


def most_lots(view: View, supply: Supply) -> int:
    """How many lots it takes to fill the track."""
    return -(-view.room(Track(supply)) // supplies(view)[supply].amount)


def total(view: View, basket: Sequence[str], lots: Mapping[Supply, int]) -> int:
    on_sale = supplies(view)
    return sum(price(view, key) for key in basket) + sum(on_sale[s].price * n for s, n in lots.items())


def basket_total(view: View) -> int:
    return total(view, view.shop.basket, view.shop.lots)


def open_store(play: Play, card: StoreCard, row: StoreRow) -> None:
    run = play.run
    run.store, run.phase = Store(shelf=draw_loot(play, row.shelf), bonus=row.bonus), Phase.STORE
    play.tell(ev.StoreOpened(card=card.name, shelf=names(run, run.store.shelf)))


def pick_loot(play: Play, key: str, count: int) -> None:
    store = play.run.shop
    store.basket = tuple(other for other in store.basket if other != key) + (key,) * count
    play.tell(ev.BasketChanged(total=basket_total(play.run)))


def pick_supply(play: Play, supply: Supply, lots: int) -> None:
    store = play.run.shop
    store.lots = {kind: count for kind, count in (store.lots | {supply: lots}).items() if count}
    play.tell(ev.BasketChanged(total=basket_total(play.run)))


def checkout(play: Play) -> None:
    run, store = play.run, play.run.shop
    if not (store.basket or store.lots):
        return
    due = basket_total(run)
    remove(run, {Track.SHARDS: due})
    goods = add(run, {Track(kind): supplies(run)[kind].amount * lots for kind, lots in store.lots.items()})
    stow(run, store.basket)
    play.tell(ev.Bought(loot=names(run, store.basket), goods=goods, price=due))
    store.shelf = tuple(key for key in store.shelf if key not in store.basket)
    store.basket, store.lots = (), {}


def sell(play: Play, key: str) -> None:
    """The card is discarded, so it cannot be bought back."""
    run = play.run
    if key in run.installed:
        uninstall(play, key)
        run.new_crystals = True
    run.hold = tuple(other for other in run.hold if other != key)
    run.new_loot = tuple(other for other in run.new_loot if other != key)
    play.decks.loot_discards += (key,)
    paid = add(run, {Track.SHARDS: sale_price(run, key)}).get(Track.SHARDS, 0)
    play.tell(ev.Sold(card=run.cards.loot[key].name, missiles=0, price=paid))


def sell_missiles(play: Play, pairs: int) -> None:
    missiles = pairs * MISSILES_PER_SHARD
    remove(play.run, {Track.MISSILES: missiles})
    paid = add(play.run, {Track.SHARDS: pairs}).get(Track.SHARDS, 0)
    play.tell(ev.Sold(card=None, missiles=missiles, price=paid))


def take_bonus(play: Play) -> None:
    """A bonus that fills a track also takes the supplies that no longer fit out of the basket.

    One that leaves too few Shards for the basket empties it.
    """
    run, store = play.run, play.run.shop
    assert store.bonus is not None
    bonus, store.bonus = store.bonus, None
    play.tell(ev.BonusTaken(text=bonus.text))
    settle(play, ev.Cause.BONUS, bonus)
    store.lots = {
        kind: fits for kind, lots in store.lots.items() if (fits := min(lots, most_lots(run, kind)))
    }
    if basket_total(run) > run.shards:
        store.basket, store.lots = (), {}


def leave_store(play: Play) -> None:
    checkout(play)
    play.decks.loot_discards += play.run.shop.shelf
    play.run.store = None
