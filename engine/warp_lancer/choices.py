"""The legal actions of each phase."""

from collections.abc import Callable, Iterable, Sequence

from engine.core.choices import Choice, Menu
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD, settings
from engine.warp_lancer.cards import Attack
from engine.warp_lancer.legality import refusal
from engine.warp_lancer.load_out import convertible, most_dice, ready_weapons
from engine.warp_lancer.state import Layout, MissilePolicy, Phase, UpkeepPolicy, View
from engine.warp_lancer.stores import most_lots, supplies
from engine.warp_lancer.voyage import explore_options


def choices(view: View) -> Sequence[Choice[do.Action]]:
    """The phase's own decision comes first, then its menus, then the standing orders."""
    if view.phase is Phase.OVER:
        return []
    menus = [_menu(view, *menu) for menu in (*_MENUS.get(view.phase, ()), ("orders", _orders))]
    return [*_legal(view, _decision(view)), *menus]


def _menu(view: View, name: str, candidates: Callable[[View], Iterable[do.Action]]) -> Menu[do.Action]:
    return Menu(name, lambda: _legal(view, candidates(view)))


def _legal(view: View, candidates: Iterable[do.Action]) -> list[do.Action]:
    return [action for action in candidates if refusal(view, action) is None]


def _decision(view: View) -> Iterable[do.Action]:
    match view.phase:
        case Phase.BEACON | Phase.HAIL:
            return do.Engage(), do.Warp(), do.Bribe()
        case Phase.EXPLORE:
            assert view.roll is not None
            return [do.Adjust(result=result) for result in explore_options(view, view.roll)]
        case Phase.OFFER:
            return do.Accept(), do.Decline()
        case Phase.STORE:
            return do.Proceed(), do.Checkout(), do.Accept()
        case Phase.ATTACK:
            return *_shots(view), do.CeaseFire()
        case Phase.REASSIGN:
            return (do.EndTurn(),)
        case Phase.RETREAT:
            return do.Stay(), do.Flee()
        case Phase.SECTOR:
            return [do.Jump(sector=key) for key in view.sector.links]
    return (fly_on(view),)


def fly_on(view: View) -> do.Proceed:
    """Leaving an Upkeep with Shards that could have been Crystals is a choice to save them."""
    return do.Proceed(saving=True) if view.phase is Phase.UPKEEP and convertible(view) else do.Proceed()


def _shots(view: View) -> Iterable[do.Action]:
    for key, weapon in ready_weapons(view).items():
        counts = range(most_dice(view, weapon), 0, -1) if weapon.attack is Attack.LAUNCHER else (None,)
        yield from (do.Fire(weapon=key, target=t, dice=dice) for t in view.fight.targets() for dice in counts)


def _power(view: View) -> Iterable[do.Action]:
    yield from (do.UseLayout(layout=layout) for layout in Layout)
    for key in view.power:
        yield from (do.Power(card=key, crystals=crystals) for crystals in settings(view.cards.loot[key]))


def _convert(view: View) -> Iterable[do.Action]:
    return (do.Convert(crystals=count) for count in range(1, convertible(view) + 1))


def _install(view: View) -> Iterable[do.Action]:
    return (do.Install(card=key, replacing=old) for key in view.hold for old in (None, *view.installed))


def _uninstall(view: View) -> Iterable[do.Action]:
    return (do.Uninstall(card=key) for key in view.installed)


def _basket(view: View) -> Iterable[do.Action]:
    yield from (do.PickLoot(card=key, count=int(key not in view.shop.basket)) for key in view.shop.shelf)
    for supply in supplies(view):
        yield from (do.PickSupply(supply=supply, lots=lots) for lots in range(most_lots(view, supply) + 1))


def _sell(view: View) -> Iterable[do.Action]:
    yield from (do.Sell(card=key) for key in (*view.hold, *view.installed))
    yield from (do.SellMissiles(pairs=pairs + 1) for pairs in range(view.missiles // MISSILES_PER_SHARD))


def _orders(view: View) -> Iterable[do.Action]:
    orders = view.orders
    yield from (do.SetOrders(missiles=policy) for policy in MissilePolicy if policy is not orders.missiles)
    yield from (do.SetOrders(upkeep=policy) for policy in UpkeepPolicy if policy is not orders.upkeep)
    alarms = {view.ship_card.frame.hull * quarters // 4 for quarters in range(5)} - {orders.hull_alarm}
    yield from (do.SetOrders(hull_alarm=hull) for hull in sorted(alarms))
    yield from (do.SaveLayout(layout=layout) for layout in Layout if view.layouts.get(layout) != view.power)
    yield do.ForgetBattleLayout()


_MENUS = {
    Phase.LAUNCH: (("power", _power),),
    Phase.REASSIGN: (("power", _power),),
    Phase.UPKEEP: (
        ("convert", _convert),
        ("install", _install),
        ("uninstall", _uninstall),
        ("power", _power),
    ),
    Phase.STORE: (("basket", _basket), ("sell", _sell)),
}
