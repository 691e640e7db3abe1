"""Advice on the ship itself: what to install, when to make Crystals, and which Loot to buy."""

from functools import lru_cache
from typing import NamedTuple

from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MOST_CRYSTALS, Frame
from engine.warp_lancer.cards import CORE_SYSTEMS, Augment, Effect, Loot, System
from engine.warp_lancer.computer.forecast import SCAN_WORTH, Ammo, Foe, LoadOut, battle_plan, plan_size
from engine.warp_lancer.computer.tactics import MISSILE_WORTH, boss_foe, load_out_of, typical_foe
from engine.warp_lancer.load_out import SHARDS_PER_CRYSTAL, convertible
from engine.warp_lancer.state import View
from engine.warp_lancer.stores import price
from engine.warp_lancer.voyage import HEADQUARTERS_MISSILES

FIGHTS_A_SECTOR = 3
BOSS_WEIGHT = 2.5
GROWTH = 2
"""Loot is judged with the Crystals that the ship will soon have."""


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
    refits = []
    for old in _places(load_out, frame, card):
        cards = sorted(
            [(key, card), *(pair for pair in load_out.cards if pair[0] != old)], key=lambda pair: pair[0]
        )
        roles = {other.role for _, other in cards if isinstance(other, System)}
        kept = LoadOut(
            tuple(pair for pair in cards if not isinstance(pair[1], Augment) or pair[1].fits in roles),
            load_out.pilot,
        )
        refits.append(Refit(danger(kept, crystals, ahead), kept, key, old))
    return min(refits, key=lambda refit: refit.cost, default=None)


def _next_refit(view: View, load_out: LoadOut, hold: list[str], ahead: Outlook) -> Refit | None:
    """The best card of the hold to install. A replacement must be a real gain, so this cannot cycle."""
    crystals, frame = _crystals_with(view, view.shards), view.ship_card.frame
    now = danger(load_out, crystals, ahead)
    refits = (_best_refit(load_out, frame, key, view.cards.loot[key], crystals, ahead) for key in hold)
    gains = [refit for refit in refits if refit and (refit.replacing is None or refit.cost < now - 0.1)]
    return min(gains, key=lambda refit: refit.cost, default=None)


def search_size(view: View) -> int:
    """About how many settings the next piece of advice on the hold, or on a store's shelf, would compare."""
    load_out, frame = load_out_of(view, view.installed), view.ship_card.frame
    cards = (*view.hold, *(view.store.shelf if view.store else ()))
    plans = sum(max(1, len(_places(load_out, frame, view.cards.loot[key]))) for key in cards)
    passes = 1 + len(view.hold) if view.store else 1  # A store's advice first plans the whole next refit.
    return plans * passes * plan_size(load_out)


def next_install(view: View) -> do.Install | None:
    refit = view.hold and _next_refit(view, load_out_of(view, view.installed), list(view.hold), outlook(view))
    return do.Install(card=refit.card, replacing=refit.replacing) if refit else None


def planned_load_out(view: View) -> LoadOut:
    """The ship as the next Upkeep will leave it."""
    load_out, hold, ahead = load_out_of(view, view.installed), list(view.hold), outlook(view)
    while hold and (refit := _next_refit(view, load_out, hold, ahead)):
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
    load_out, ahead, frame = planned_load_out(view), outlook(view), view.ship_card.frame
    richest = _crystals_with(view, budget)
    now = danger(load_out, richest, ahead)
    gains = {}
    for key in view.shop.shelf:
        cost = price(view, key)
        if cost <= budget:
            crystals = richest - (richest < MOST_CRYSTALS) * round(cost / SHARDS_PER_CRYSTAL)
            refit = _best_refit(load_out, frame, key, view.cards.loot[key], crystals, ahead)
            if refit and refit.cost < now - 1:
                gains[key] = now - refit.cost
    return max(gains, key=gains.__getitem__, default=None)
