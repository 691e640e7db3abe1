"""The computer players. Each decides from the view alone, so its advice can be given as a hint."""

from dataclasses import dataclass

from engine.core.dice import Stream
from engine.warp_lancer import actions as do
from engine.warp_lancer.cards import Track
from engine.warp_lancer.choices import fly_on
from engine.warp_lancer.computer.outfitting import next_conversion, next_install
from engine.warp_lancer.computer.shopping import next_trade
from engine.warp_lancer.computer.tactics import fight_plan, next_power, next_shot, suggested_power
from engine.warp_lancer.computer.valuation import (
    battle_worth,
    best_result,
    bribe_worth,
    deal_worth,
    sector_risk,
    worth,
)
from engine.warp_lancer.enemies import can_bribe, enemy_card
from engine.warp_lancer.load_out import layout_power
from engine.warp_lancer.state import Layout, MissilePolicy, Phase, View

UNKNOWN_BEACON = 2
"""About what the Distant Beacon is worth, in Shards."""


@dataclass(frozen=True)
class Captain:
    reassigns: bool
    """Moves Crystals to suit each battle, instead of keeping the Opening layout."""
    shops: bool
    """Buys Loot as well as supplies."""
    wary: bool
    """Weighs its route and each battle, and will warp, bribe or flee."""
    savings: int
    """The Shards that it keeps back from Crystals, for the next store."""

    def choose(self, view: View, stream: Stream) -> do.Action:
        """It launches with missiles set to always, and from then on keeps to the standing orders."""
        if view.acts == 0 and view.orders.missiles is not MissilePolicy.ALWAYS:
            return do.SetOrders(missiles=MissilePolicy.ALWAYS)
        policy = view.orders.missiles
        match view.phase:
            case Phase.ATTACK:
                return next_shot(view, policy)
            case Phase.REASSIGN:
                wanted = (
                    suggested_power(view, policy) if self.reassigns else layout_power(view, Layout.OPENING)
                )
                return next_power(view, wanted) or do.EndTurn()
            case Phase.RETREAT:
                return do.Flee() if self.wary and _should_flee(view) else do.Stay()
            case Phase.BEACON | Phase.HAIL:
                return _approach(view) if self.wary else do.Engage()
            case Phase.EXPLORE:
                assert view.roll is not None
                return do.Adjust(result=best_result(view, view.roll))
            case Phase.OFFER:
                return do.Accept() if view.offer and deal_worth(view, view.offer) > 0 else do.Decline()
            case Phase.STORE:
                return next_trade(view, self.shops)
            case Phase.SECTOR:
                links = view.sector.links
                return do.Jump(
                    sector=min(links, key=lambda key: sector_risk(view, key))
                    if self.wary
                    else stream.pick(links)
                )
        return self.refit(view, policy) or fly_on(view)

    def refit(self, view: View, policy: MissilePolicy) -> do.Action | None:
        """The next step of a launch or an Upkeep."""
        if view.phase is Phase.UPKEEP and (
            change := next_install(view) or next_conversion(view, self.savings)
        ):
            return change
        return next_power(view, suggested_power(view, policy))


def _approach(view: View) -> do.Action:
    card = enemy_card(view)
    if card is None:
        return do.Engage()
    options: list[tuple[float, do.Action]] = [(battle_worth(view, card), do.Engage())]
    if can_bribe(view):
        options.append((bribe_worth(view, card), do.Bribe()))
    if view.phase is Phase.BEACON:
        # The Distant Beacon is as likely as not to be another ship.
        elsewhere = UNKNOWN_BEACON + min(0, options[0][0]) / 3
        options.append((elsewhere + worth(view, {Track.WARPS: 1}, {}), do.Warp()))
    return max(options, key=lambda option: option[0])[1]


def _should_flee(view: View) -> bool:
    plan = fight_plan(view, view.orders.missiles)
    damage = (plan.turns - 1) * plan.incoming
    return damage > 9 or (view.hull <= plan.incoming + 2 and damage > 0.3) or 1.5 * damage > view.hull


EASY = Captain(reassigns=False, shops=False, wary=False, savings=0)
NORMAL = Captain(reassigns=True, shops=True, wary=False, savings=0)
HARD = Captain(reassigns=True, shops=True, wary=True, savings=5)
