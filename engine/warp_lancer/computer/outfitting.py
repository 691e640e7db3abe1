"""Advice on the ship itself: what to install, when to make Crystals, and which Loot to buy."""

from collections.abc import Iterable
from functools import lru_cache
from operator import itemgetter
from typing import NamedTuple

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MOST_CRYSTALS, Frame
from engine.warp_lancer.cards import CORE_SYSTEMS, Augment, Effect, Loot, System
from engine.warp_lancer.computer.forecast import SCAN_WORTH, Ammo, Foe, LoadOut, battle_plan, largest_plan
from engine.warp_lancer.computer.tactics import MISSILE_WORTH, boss_foe, load_out_of, typical_foe
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, convertible
from engine.warp_lancer.state import View
from engine.warp_lancer.stores import price
from engine.warp_lancer.voyage import HEADQUARTERS_MISSILES

FIGHTS_A_SECTOR = 3
BOSS_WEIGHT = 2.5
GROWTH = 2
"""Loot is judged with the Crystals that the ship will soon have."""
LARGEST_SEARCH = 18_000
"""Beyond this `search_size`, Loot is judged by its printed cost, so that no press holds up other tables."""


class Outlook(NamedTuple):
    """What is left of the run."""

    foe: Foe
    fights: int
    boss: Foe
    boss_ammo: Ammo


class Refit(NamedTuple):
    cost: float
    load_out: LoadOut
    card: str
    replacing: str | None


def outlook(view: View) -> Outlook:
    number, last = view.sector.number, view.last_sector
    fights = 0 if view.final else FIGHTS_A_SECTOR * (last - number) + 1
    ammo = Ammo(view.missiles if view.final else HEADQUARTERS_MISSILES + 6, 0.01)
    return Outlook(typical_foe(view, min(number + 1, last)), fights, boss_foe(view), ammo)


def danger(load_out: LoadOut, crystals: int, ahead: Outlook) -> float:
    """The Hull that the rest of the run would cost this ship."""
    cost = BOSS_WEIGHT * battle_plan(load_out, crystals, ahead.boss, ahead.boss_ammo, True).cost
    if ahead.fights:
        scan = sum(card.effects.get(Effect.SCAN, 0) for _, card in load_out.cards if card.type == "augment")
        cost += ahead.fights * (
            battle_plan(load_out, crystals, ahead.foe, Ammo(4, MISSILE_WORTH), True).cost - SCAN_WORTH * scan
        )
    return cost


def _crystals_with(view: View, shards: int) -> int:
    return min(MOST_CRYSTALS, view.crystals + shards // SHARDS_PER_CRYSTAL + GROWTH * (not view.final))


def _places(load_out: LoadOut, frame: Frame, card: Loot) -> list[str | None]:
    """What a card could replace, with None for an empty slot."""
    peers = [(key, other) for key, other in load_out.cards if other.type == card.type]
    if isinstance(card, System):
        rivals = [key for key, other in peers if isinstance(other, System) and other.role is card.role]
    elif isinstance(card, Augment):
        if not any(isinstance(other, System) and other.role is card.fits for _, other in load_out.cards):
            return []
        rivals = [key for key, other in peers if isinstance(other, Augment) and other.fits is card.fits]
    else:
        rivals = []
    if not rivals and len(peers) < frame.slots(card):
        return [None]
    spare = [key for key, other in peers if not (isinstance(other, System) and other.role in CORE_SYSTEMS)]
    return [key for key in spare if key in rivals or not rivals]


@lru_cache(256)
def _best_refit(
    load_out: LoadOut, frame: Frame, key: str, card: Loot, crystals: int, ahead: Outlook
) -> Refit | None:
    fits = ((_with(load_out, key, card, old), old) for old in _places(load_out, frame, card))
    refits = (Refit(danger(fitted, crystals, ahead), fitted, key, old) for fitted, old in fits)
    return min(refits, key=lambda refit: refit.cost, default=None)


def _with(load_out: LoadOut, key: str, card: Loot, old: str | None) -> LoadOut:
    """An augment goes with its system."""
    cards = sorted([(key, card), *(pair for pair in load_out.cards if pair[0] != old)], key=itemgetter(0))
    roles = {other.role for _, other in cards if other.type == "system"}
    kept = (pair for pair in cards if pair[1].type != "augment" or pair[1].fits in roles)
    return LoadOut(tuple(kept), load_out.pilot)


def _next_refit(view: View, load_out: LoadOut, hold: list[str], ahead: Outlook) -> Refit | None:
    """The best card of the hold to install. A replacement must be a real gain, so this cannot cycle."""
    crystals, frame = _crystals_with(view, view.shards), view.ship_card.frame
    now = danger(load_out, crystals, ahead)
    refits = (_best_refit(load_out, frame, key, view.cards.loot[key], crystals, ahead) for key in hold)
    gains = [refit for refit in refits if refit and (refit.replacing is None or refit.cost < now - 0.1)]
    return min(gains, key=lambda refit: refit.cost, default=None)


def _dearest_refit(view: View, load_out: LoadOut, keys: Iterable[str]) -> Refit | None:
    """The dearest card that fills an empty slot, or replaces a cheaper one that does the same job."""
    loot, ruled_out = view.cards.loot, set()
    for key in sorted(keys, key=lambda key: (-loot[key].cost, key)):
        card = loot[key]
        if _job(card) in ruled_out:
            continue
        ruled_out.add(_job(card))
        places = _places(load_out, view.ship_card.frame, card)
        worse = [old for old in places if old is None or _is_upgrade(loot[old], card)]
        if worse:
            old = min(worse, key=lambda old: loot[old].cost if old else 0)
            return Refit(0, _with(load_out, key, card, old), key, old)
    return None


def _is_upgrade(old: Loot, new: Loot) -> bool:
    return _job(old) == _job(new) and old.cost < new.cost


def _job(card: Loot) -> tuple[str, str]:
    if card.type == "weapon":
        return card.type, card.attack
    return card.type, card.role if card.type == "system" else card.fits


def search_size(view: View) -> int:
    """About how much work it is to forecast a whole refit, with any store's shelf.

    No install raises it, so a refit cannot go back and forth between the two ways of judging. That is why
    installed augments count: one may fall into the hold.
    """
    loot, shelf = view.cards.loot, view.store.shelf if view.store else ()
    loose = len(view.hold) + len(shelf) + sum(loot[key].type == "augment" for key in view.installed)
    cards = [loot[key] for key in (*view.installed, *view.hold, *shelf)]
    return loose * (loose + 2) * largest_plan(cards, view.ship_card.frame.weapons)


def next_install(view: View) -> do.Install | None:
    if not view.hold:
        return None
    load_out = load_out_of(view, view.installed)
    if search_size(view) > LARGEST_SEARCH:
        refit = _dearest_refit(view, load_out, view.hold)
    else:
        refit = _next_refit(view, load_out, list(view.hold), outlook(view))
    return do.Install(card=refit.card, replacing=refit.replacing) if refit else None


def planned_load_out(view: View) -> LoadOut:
    """The ship as the next Upkeep will leave it, with whatever is in the basket."""
    load_out, hold = load_out_of(view, view.installed), [*view.hold, *view.shop.basket]
    ahead = outlook(view) if search_size(view) <= LARGEST_SEARCH else None
    while hold and (
        refit := _next_refit(view, load_out, hold, ahead) if ahead else _dearest_refit(view, load_out, hold)
    ):
        load_out = refit.load_out
        hold.remove(refit.card)
    return load_out


def next_conversion(view: View, savings: int) -> do.Convert | None:
    """Make Crystals from the Shards above `savings`, if the ship has a use for more."""
    count = min(convertible(view), (view.shards - (0 if view.final else savings)) // SHARDS_PER_CRYSTAL)
    if count < 1:
        return None
    load_out, ahead = load_out_of(view, view.installed), outlook(view)
    useful = (
        view.final
        or danger(load_out, view.crystals + 3, ahead) < danger(load_out, view.crystals, ahead) - 0.1
    )
    return do.Convert(crystals=count) if useful else None


def best_purchase(view: View, budget: int) -> str | None:
    """The card on the shelf that does the most more than its price in Crystals would, if any does."""
    shelf = [key for key in view.shop.shelf if key not in view.shop.basket and price(view, key) <= budget]
    if not shelf:
        return None
    load_out = planned_load_out(view)
    if search_size(view) > LARGEST_SEARCH:
        dearest = _dearest_refit(view, load_out, shelf)
        return dearest.card if dearest else None
    ahead, frame, richest = outlook(view), view.ship_card.frame, _crystals_with(view, budget)
    now = danger(load_out, richest, ahead)
    gains = {}
    for key in shelf:
        crystals = richest - (richest < MOST_CRYSTALS) * round(price(view, key) / SHARDS_PER_CRYSTAL)
        refit = _best_refit(load_out, frame, key, view.cards.loot[key], crystals, ahead)
        if refit and refit.cost < now - 1:
            gains[key] = now - refit.cost
    return max(gains, key=gains.__getitem__, default=None)
