"""Events as lines, with every roll."""

from collections.abc import Sequence
from typing import Any, assert_never

from bot.screens.text import counted, joined, listed, plain
from bot.screens.warp_lancer import icons, labels
from bot.screens.warp_lancer.labels import goods
from engine.warp_lancer import battle_events as battle
from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Track
from engine.warp_lancer.gunnery import Volley
from engine.warp_lancer.state import View

_SPENT_ON = {
    ev.Cause.WARP: "You spend {} and warp away.",
    ev.Cause.JUMP: "You spend {} on the jump.",
    ev.Cause.FLEE: "You spend {}.",
    ev.Cause.BRIBE: "You pay {}.",
    ev.Cause.BONUS: "You pay {}.",
}


def narrate(view: View, events: Sequence[ev.Event]) -> list[str]:
    return [line for event in events if (line := sentence(view, event))]


def _escaped(value: Any) -> Any:
    """Every string in an event is a card's text, which may be from a pack. Enums are ours."""
    if type(value) is str:
        return plain(value)
    if type(value) is tuple:
        return tuple(map(_escaped, value))
    return {_escaped(key): item for key, item in value.items()} if type(value) is dict else value


def sentence(view: View, event: ev.Event) -> str | None:
    event = event.model_copy(update={name: _escaped(value) for name, value in vars(event).items()})
    if isinstance(event, battle.BattleEvent):
        return _battle_sentence(view, event)
    match event:
        case ev.Launched():
            return joined(f"{event.ship} enters {event.quadrant}", event.pilot)
        case ev.SectorEntered():
            hazard = f" ⚠️ {event.hazard} in every battle here." if event.hazard else ""
            return f"🌌 You enter sector {event.number}, **{event.sector}**.{hazard}"
        case ev.HeadquartersReached():
            return "🏛️ You reach Federation Headquarters."
        case ev.BeaconRevealed():
            return f"Beacon {event.encounter}: **{event.card}**."
        case ev.Explored():
            return f"The Explore Die shows {event.roll}."
        case ev.ExploreSettled():
            moved = f", nudged to {event.result}" if event.result != event.roll else ""
            return f"🎲 You roll {event.roll}{moved}. {event.text or ''}".strip()
        case ev.Declined():
            return "You decline." if event.affordable else "You cannot spare the cost."
        case ev.Paid():
            return _SPENT_ON.get(event.cause, "You lose **{}**.").format(goods(event.goods))
        case ev.Gained():
            return _gain(event)
        case ev.StoreOpened():
            return f"For sale: {listed(event.shelf) or 'supplies only'}."
        case ev.BonusTaken():
            return event.text
        case ev.BasketChanged():
            return f"The basket comes to {labels.amount(Track.SHARDS, event.total)}."
        case ev.Bought():
            bought = [*event.loot, *(labels.amount(track, count) for track, count in event.goods.items())]
            return f"You buy {listed(bought)} for {labels.amount(Track.SHARDS, event.price)}."
        case ev.Sold():
            sold = event.card or labels.amount(Track.MISSILES, event.missiles)
            return f"You sell {sold} for {labels.amount(Track.SHARDS, event.price)}."
        case ev.Converted():
            return f"You turn {event.shards} Shards into {labels.amount(Track.CRYSTALS, event.crystals)}."
        case ev.Installed():
            return f"You install **{event.card}**."
        case ev.Uninstalled():
            return f"You stow {event.card}."
        case ev.PowerChanged():
            changes = ", ".join(
                f"{name} {count}◆" if count else f"{name} off" for name, count in event.crystals.items()
            )
            return f"{'Power' if event.layout is None else f'Back to your {event.layout} power'}: {changes}."
        case ev.LayoutChanged():
            return f"The {event.layout.title()} layout is {'saved' if event.saved else 'forgotten'}."
        case ev.OrdersChanged():
            return "Your standing orders are changed."
        case ev.Intercepted():
            return f"{'You have no Warp to jump with. ' * event.stranded}The **{event.enemy}** finds you."
        case ev.Bribed():
            return f"The {event.enemy} looks the other way."
        case ev.RunEnded():
            return None
        case _:
            assert_never(event)


def _battle_sentence(view: View, event: battle.BattleEvent) -> str | None:
    match event:
        case battle.BattleBegan():
            return "**Ambush!** The enemy fires first." if event.ambush else None
        case battle.EnemyAppeared():
            return f"It comes back as **{event.enemy}**, with {event.hull} Hull!" if event.wrecked else None
        case battle.TroubleBegan():
            return f"⚠️ You now face **{event.card}**."
        case battle.RoundBegan():
            return f"**Round {event.round}**"
        case battle.Fired():
            at = f" at {event.enemy}" if view.final else ""
            return f"{icons.ATTACKS[event.attack]} Your {event.weapon}{at}{_volley(event.volley, 'it')}"
        case battle.EnemyFired():
            mark = "💥" if event.volley.damage else "💨"
            return (
                f"{mark} {event.enemy}'s {labels.ENEMY_WEAPONS[event.attack]}{_volley(event.volley, 'you')}"
            )
        case battle.TroubleRolled():
            moved = f", raised to {event.result}" if event.result != event.roll else ""
            unseen = event.row.model_copy(
                update={"lose": {}, "drain": 0, "knock_out": None, "starts": None, "strikes": 0}
            )
            result = "" if event.last else labels.trouble_row(view.cards, unseen)
            result = result if labels.trouble_row(view.cards, event.row) else "no effect"
            return f"⚠️ {event.card} rolls {event.roll}{moved}{f': {result}' if result else ''}."
        case battle.ShieldGenerated():
            return None
        case battle.ShieldDrained():
            return f"You lose {event.amount} Shield."
        case battle.KnockedOut():
            return f"**{event.card} is knocked out.**"
        case battle.EnemyStruck():
            return f"{event.enemy} loses {event.damage} Hull."
        case battle.EnemyDestroyed():
            return f"💥 **{event.enemy} is destroyed!**"
        case battle.StallLooms():
            return f"⏳ No damage done. {counted(event.rounds_left, 'more round')} like this lose the run."
        case battle.BattleEnded():
            return "You flee." if event.fled else None
        case _:
            assert_never(event)


def _volley(volley: Volley, victim: str) -> str:
    dice = f" [{' '.join(map(str, volley.rolls))}] on {volley.needs}+" if volley.rolls else ""
    losses = [f"{volley.shield_lost} Shield"] * bool(volley.shield_lost) + [
        f"**{volley.damage} Hull**"
    ] * bool(volley.damage)
    if losses:
        return f"{dice}: {victim} {'lose' if victim == 'you' else 'loses'} {listed(losses)}"
    return f"{dice}: {'miss' if volley.rolls else 'stopped by the Shield'}"


def _gain(event: ev.Gained) -> str:
    gains = [labels.amount(track, count) for track, count in event.goods.items()] + [
        f"**{name}**" for name in event.loot
    ]
    source = "Your ship adds" if event.cause is ev.Cause.EFFECTS else "You gain"
    wasted = f"There is no room for {goods(event.excess)}{' more' if gains else ''}." if event.excess else ""
    return f"{f'{source} {listed(gains)}. ' if gains else ''}{wasted}".strip()
