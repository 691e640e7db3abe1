"""Which of the results that the Sensors can reach are worth asking about."""

from engine.warp_lancer.cards import Goods
from engine.warp_lancer.cargo import can_pay
from engine.warp_lancer.encounters import Deal, EventRow, StoreRow
from engine.warp_lancer.state import View
from engine.warp_lancer.voyage import covers, explore_options


def sensible_options(view: View, roll: int) -> dict[int, EventRow | StoreRow]:
    """Those that no other beats in every way. Of two that are as good, the one nearer the roll stays."""
    options = explore_options(view, roll)
    kept = dict(options)
    for result in sorted(options, key=lambda result: -abs(result - roll)):
        if any(_is_as_good(view, row, options[result]) for face, row in kept.items() if face != result):
            del kept[result]
    return kept


def _is_as_good(view: View, row: EventRow | StoreRow, other: EventRow | StoreRow) -> bool:
    if isinstance(row, StoreRow) or isinstance(other, StoreRow):
        return covers(row, other)
    if row.fight or other.fight:
        return row.fight is other.fight
    ours, theirs = _within_means(view, row), _within_means(view, other)
    if ours.optional and not (theirs.reward or theirs.loot):  # An offer can be declined.
        return True
    gives_as_much = ours.loot >= theirs.loot and _includes(ours.reward, theirs.reward)
    return gives_as_much and _includes(theirs.cost, ours.cost)


def _within_means(view: View, deal: Deal) -> Deal:
    """An offer that cannot be paid for comes to nothing."""
    return Deal(text=deal.text) if deal.optional and not can_pay(view, deal.cost) else deal


def _includes(goods: Goods, part: Goods) -> bool:
    return all(goods.get(track, 0) >= amount for track, amount in part.items())
