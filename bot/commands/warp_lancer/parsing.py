"""Reading the options of `/warp` commands, and their autocomplete lists, as labels by value."""

from collections.abc import Iterable

from bot.commands.autocomplete import Labels
from bot.screens.matching import fold, name_in, resolve
from bot.screens.text import joined
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.menu_entries import describe, legal, only
from bot.tables.table import Refusal
from engine.core.letters import ordinary
from engine.warp_lancer import actions as do
from engine.warp_lancer.cards import Supply, Track
from engine.warp_lancer.state import View
from engine.warp_lancer.stores import price, sale_price, supplies

MISSILES = "missiles"


def card(view: View, text: str) -> str:
    """Any Loot card, so that the rules can say why it will not do. The cards in sight are tried first."""
    in_sight = (*view.installed, *view.hold, *(view.store.shelf if view.store else ()))
    for key in (text, ordinary(text)):
        if key in view.cards.loot:
            return key
    named = [key for key, loot in view.cards.loot.items() if fold(loot.name) == fold(name_in(text))]
    named.sort(key=lambda key: view.cards.loot[key].name != name_in(text))  # Some differ only in their marks.
    return named[0] if named else resolve(text, {view.cards.loot[key].name: key for key in in_sight}, "card")


def shot(view: View, weapon: str, target: str | None, dice: int | None) -> do.Fire:
    enemies = {view.fight.enemies[i].name: i for i in view.fight.targets()} if view.battle else {"": 0}
    index = resolve(target, enemies, "ship") if target and view.battle else min(enemies.values())
    return do.Fire(weapon=card(view, weapon), target=index, dice=dice)


def jump(view: View, text: str) -> do.Jump:
    sectors = view.cards.quadrants[view.quadrant].sectors
    return do.Jump(sector=resolve(text, {sector.name: key for key, sector in sectors.items()}, "sector"))


def pick(view: View, text: str, count: int) -> do.PickLoot | do.PickSupply:
    if view.store is None:
        raise Refusal("You can only trade in a store.")
    wares: dict[str, str | Supply] = {view.cards.loot[key].name: key for key in view.store.shelf}
    chosen = resolve(text, wares | {supply.title(): supply for supply in supplies(view)}, "item")
    if isinstance(chosen, Supply):
        return do.PickSupply(supply=chosen, lots=count)
    return do.PickLoot(card=chosen, count=min(count, 1))


def sale(view: View, text: str, pairs: int) -> do.Sell | do.SellMissiles:
    is_missiles = fold(name_in(text)) in (MISSILES, MISSILES[:-1])
    return do.SellMissiles(pairs=pairs) if is_missiles else do.Sell(card=card(view, text))


def weapons(view: View) -> Labels:
    labels: Labels = {}
    for action in only(legal(view), do.Fire):
        labels.setdefault(
            action.weapon, joined(view.cards.loot[action.weapon].name, describe(view, action).detail)
        )
    return labels


def targets(view: View) -> Labels:
    enemies = [view.fight.enemies[index] for index in view.fight.targets()] if view.battle else []
    return {
        enemy.name: joined(enemy.name, f"{enemy.hull} Hull", f"Shield {enemy.shield}") for enemy in enemies
    }


def sectors(view: View) -> Labels:
    names = (describe(view, action).label for action in only(legal(view), do.Jump))
    return {name: name for name in names}


def wares(view: View) -> Labels:
    if view.store is None:
        return {}
    loot = {view.cards.loot[key]: price(view, key) for key in view.store.shelf}
    return {
        card.name: joined(card.name, f"{cost} Shards", labels.loot(card)) for card, cost in loot.items()
    } | {
        kind.value: joined(kind.title(), f"a lot is {labels.amount(Track(kind), lot.amount)} for {lot.price}")
        for kind, lot in supplies(view).items()
    }


def for_sale(view: View) -> Labels:
    actions = legal(view)
    labels = {
        a.card: joined(view.cards.loot[a.card].name, f"{sale_price(view, a.card)} Shards")
        for a in only(actions, do.Sell)
    }
    return labels | (
        {MISSILES: joined("Missiles", "1 Shard a pair")} if only(actions, do.SellMissiles) else {}
    )


def held(view: View) -> Labels:
    return _cards(view, view.hold)


def installed(view: View) -> Labels:
    return _cards(view, view.installed)


def powered(view: View) -> Labels:
    return _cards(view, view.power)


def _cards(view: View, keys: Iterable[str]) -> Labels:
    return {key: joined(view.cards.loot[key].name, labels.loot(view.cards.loot[key])) for key in keys}
