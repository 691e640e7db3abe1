"""Shortcuts. Each gives the next ordinary action from the view when it was pressed and the view now."""

from collections.abc import Callable, Mapping
from enum import StrEnum

from engine.warp_lancer import actions as do
from engine.warp_lancer.battle import STALL_WARNING
from engine.warp_lancer.choices import fly_on
from engine.warp_lancer.computer.players import HARD
from engine.warp_lancer.computer.shopping import next_pick, next_trade
from engine.warp_lancer.computer.tactics import next_power, next_shot, suggested_power
from engine.warp_lancer.enemies import enemy_card
from engine.warp_lancer.legality import POWER_PHASES
from engine.warp_lancer.load_out import is_armed, layout_power
from engine.warp_lancer.nudging import sensible_options
from engine.warp_lancer.state import Battle, Layout, Phase, View

MOST_ROUNDS = 20
MOST_ACTIONS = 80
"""Of one press of Auto-fight. A pack's battle could go on for long enough to hold up other tables."""
_BEFORE_BATTLE = Battle(enemies=[])


class Alarm(StrEnum):
    BOSS = "boss"
    HULL = "hull"
    CREW = "crew"
    CONDITION = "condition"
    MISSILES = "missiles"
    UNARMED = "unarmed"
    STALL = "stall"
    LONG = "long"


def fire_all(pressed: View, now: View) -> do.Action | None:
    """One round: engage or stay, fire by the missile policy, reassign, and take the enemy's turn."""
    if now.acts != pressed.acts and (not _same_battle(pressed, now) or _between_rounds(pressed, now)):
        return None
    return _fight_on(pressed, now)


def auto_fight(pressed: View, now: View) -> do.Action | None:
    """Round after round, until the battle ends or `alarm` has a reason to stop."""
    if now.acts != pressed.acts and (not _same_battle(pressed, now) or alarm(pressed, now)):
        return None
    return _fight_on(pressed, now)


def alarm(pressed: View, now: View) -> Alarm | None:
    """What has changed in the battle since Auto-fight was pressed. Only a boss's fall cuts a round short."""
    if not _same_battle(pressed, now):
        return None
    before, battle = pressed.battle or _BEFORE_BATTLE, now.fight
    if battle.faces_destroyed > before.faces_destroyed:
        return Alarm.BOSS
    if now.phase is not Phase.RETREAT and not _between_rounds(pressed, now):
        return None
    alarms = {
        Alarm.HULL: now.hull < pressed.hull and now.hull <= now.orders.hull_alarm,
        Alarm.CREW: now.crew < pressed.crew,
        Alarm.CONDITION: battle.conditions_gained > before.conditions_gained,
        Alarm.MISSILES: pressed.missiles > 0 and not now.missiles,
        Alarm.UNARMED: now.hull < pressed.hull and not is_armed(now),
        Alarm.STALL: battle.quiet_rounds >= STALL_WARNING,
        Alarm.LONG: battle.round - before.round >= MOST_ROUNDS or now.acts - pressed.acts >= MOST_ACTIONS,
    }
    return next((reason for reason, raised in alarms.items() if raised), None)


def _same_battle(pressed: View, now: View) -> bool:
    if now.battle is None or now.phase is Phase.OVER:
        return False
    if pressed.battle:
        return now.battles == pressed.battles
    return now.battles == pressed.battles + 1 and enemy_card(pressed) is not None


def _between_rounds(pressed: View, now: View) -> bool:
    """Whether the enemy has just attacked, after a turn of yours that the shortcut played."""
    battle = now.fight
    first = pressed.battle.round + (pressed.phase is Phase.RETREAT) if pressed.battle else 1
    if now.phase is Phase.RETREAT:
        return battle.round >= first
    return battle.round > first and not battle.fired


def _fight_on(pressed: View, now: View) -> do.Action | None:
    match now.phase:
        case Phase.BEACON | Phase.HAIL if enemy_card(now):
            return do.Engage()
        case Phase.RETREAT:
            return do.Stay()
        case Phase.ATTACK:
            return next_shot(now, now.orders.missiles)
        case Phase.REASSIGN:
            set_by_hand = pressed.acts == now.acts and now.fight.reassigned
            return (None if set_by_hand else _battle_power(now)) or do.EndTurn()
    return None


def _battle_power(view: View) -> do.Action | None:
    """The saved Battle layout or, with none saved, the suggested power."""
    if Layout.BATTLE not in view.layouts:
        return next_power(view, suggested_power(view, view.orders.missiles))
    return do.UseLayout(layout=Layout.BATTLE) if layout_power(view, Layout.BATTLE) != view.power else None


def with_battle_power(view: View) -> View:
    """The battle as it would stand once a fighting shortcut had moved the Crystals."""
    view = view.model_copy(update={"phase": Phase.REASSIGN})
    if Layout.BATTLE in view.layouts:
        view.power = layout_power(view, Layout.BATTLE)
        return view
    wanted = suggested_power(view, view.orders.missiles)
    while step := next_power(view, wanted):
        view.power = view.power | {step.card: step.crystals}
    return view


def suggest_basket(pressed: View, now: View) -> do.Action | None:
    """Add to the basket. Nothing is paid for or sold, and the player's own picks stay."""
    return next_pick(now, buys_loot=True) if now.phase is Phase.STORE else None


def trade(pressed: View, now: View) -> do.Action | None:
    """Sell, buy and fill the basket as the `hard` computer would, and stay in the store."""
    action = next_trade(now, buys_loot=True) if now.phase is Phase.STORE else None
    return None if isinstance(action, do.Proceed) else action


def suggest_power(pressed: View, now: View) -> do.Action | None:
    """Move the Crystals to where the `hard` computer would have them."""
    return next_power(now, suggested_power(now, now.orders.missiles)) if now.phase in POWER_PHASES else None


def refit(pressed: View, now: View) -> do.Action | None:
    """Install, convert and assign as the `hard` computer would, and stay in the Upkeep."""
    return HARD.refit(now, now.orders.missiles) if now.phase in (Phase.LAUNCH, Phase.UPKEEP) else None


def refit_and_go(pressed: View, now: View) -> do.Action | None:
    """Refit, then end this Upkeep."""
    same_stop = (now.route, now.encounter, now.stranded, now.final) == (
        pressed.route,
        pressed.encounter,
        pressed.stranded,
        pressed.final,
    )
    if same_stop and now.phase in (Phase.LAUNCH, Phase.UPKEEP):
        return refit(pressed, now) or fly_on(now)
    return None


def explore(pressed: View, now: View) -> do.Action | None:
    """Take the event or store, and nudge its die if only one result is sensible."""
    if now.acts == pressed.acts:
        return do.Engage() if now.phase is Phase.BEACON and not enemy_card(now) else None
    return _plain_nudge(pressed, now)


def warp_away(pressed: View, now: View) -> do.Action | None:
    """Take the Distant Beacon, and nudge its die if only one result is sensible."""
    if now.acts == pressed.acts:
        return do.Warp() if now.phase is Phase.BEACON else None
    return _plain_nudge(pressed, now)


def _plain_nudge(pressed: View, now: View) -> do.Adjust | None:
    if now.acts != pressed.acts + 1 or now.roll is None:
        return None
    result, *others = sensible_options(now, now.roll)
    return None if others else do.Adjust(result=result)


SHORTCUTS: Mapping[str, Callable[[View, View], do.Action | None]] = {
    "fire-all": fire_all,
    "auto-fight": auto_fight,
    "suggest-power": suggest_power,
    "suggest-basket": suggest_basket,
    "suggest-purchases": trade,  # The name is in the buttons of posted boards.
    "explore": explore,
    "warp-away": warp_away,
    "refit": refit,
    "refit-and-go": refit_and_go,
}
