"""The questions asked before an action that would lose the run or leave the ship unarmed."""

from bot.screens.contract import Caution
from bot.screens.warp_lancer import combat, labels
from engine.warp_lancer import actions as do
from engine.warp_lancer.card_set import MISSILES_PER_SHARD
from engine.warp_lancer.cards import Track
from engine.warp_lancer.cargo import VITAL
from engine.warp_lancer.encounters import EventCard, row_for
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.legality import refusal
from engine.warp_lancer.load_out import is_armed
from engine.warp_lancer.state import View
from engine.warp_lancer.voyage import explored_card


def caution(view: View, action: do.Action) -> Caution | None:
    if refusal(view, action):
        return None
    if reason := disarms(view, action):
        return Caution(f"After that **nothing can fire**, because {reason}.", "Go unarmed")
    fights = isinstance(action, do.Stay) or (isinstance(action, do.Engage) and enemy_card(view))
    if fights and (reason := combat.unarmed(view)):
        return Caution(f"**You cannot shoot back**, because {reason}.", "Fight unarmed")
    if isinstance(action, do.Adjust) and isinstance(card := explored_card(view), EventCard):
        row = row_for(card.rows, action.result)
        if not row.optional and any(row.cost.get(track, 0) >= view.tracks[track] for track in VITAL):
            return Caution(
                f"On a {action.result} you {labels.deal(row)}, which **ends the run**.", "Take it and lose"
            )
    return None


def disarms(view: View, action: do.Action) -> str | None:
    """Why the ship could not fire after a legal action, if it can now."""
    match action:
        case do.Sell(card=gone) | do.Uninstall(card=gone):
            after = view.model_copy(update={"power": {k: n for k, n in view.power.items() if k != gone}})
        case do.Install(card=new, replacing=str(old)):
            power = {k: n for k, n in view.power.items() if k != old}
            after = view.model_copy(update={"power": power | {new: 0}})
        case do.SellMissiles(pairs=pairs):
            left = view.missiles - pairs * MISSILES_PER_SHARD
            after = view.model_copy(update={"tracks": view.tracks | {Track.MISSILES: left}})
        case _:
            return None
    return combat.unarmed(after) if is_armed(view) else None
