"""What the last press did, in a few lines and in order. The log has every roll."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from bot.screens.text import SMALL, listed, plain
from bot.screens.warp_lancer import labels
from bot.screens.warp_lancer.face import changes
from bot.screens.warp_lancer.narration import sentence
from engine.warp_lancer import battle_events as battle
from engine.warp_lancer import events as ev
from engine.warp_lancer.cards import Role, Track
from engine.warp_lancer.load_out import system_for
from engine.warp_lancer.state import Layout, Phase, View

MOST_LINES = 4
# The board shows these, or the events that follow them do.
_SILENT = frozenset(
    {
        "launched",
        "beacon-revealed",
        "explored",
        "store-opened",
        "basket-changed",
        "shield-generated",
        "shield-drained",
    }
)
_EXCHANGE = frozenset(
    {"round-began", "fired", "enemy-fired", "trouble-rolled", "enemy-struck", "knocked-out", "trouble-began"}
)
_SAME_LINE = frozenset({"gained", "paid", "declined", "installed", "converted"})
"""These go on the line of the event that brought them about."""


def recap(view: View, events: Sequence[ev.Event], *, whole: bool = True) -> list[str]:
    """It is not `whole` if the press caused more events than are kept."""
    lines: list[str] = []
    fought = any(event.type in _EXCHANGE for event in events)
    # An Upkeep undoes the power of a battle that is over, so only later changes are worth a line.
    ended = max((n for n, event in enumerate(events) if event.type == "battle-ended"), default=0)
    told = [
        event
        for number, event in enumerate(events)
        if not (_is_silent(view, event) or (event.type == "power-changed" and number < ended))
    ]
    for is_exchange, group in groupby(told, lambda event: _is_exchange(event, fought and bool(view.battle))):
        if is_exchange:
            lines += _exchange(view, list(group))
            continue
        for is_power, run in groupby(group, lambda event: event.type == "power-changed"):
            if is_power:
                lines.append(_power(view, list(run)))
            else:
                _add(view, lines, list(run))
    cut = len(lines) > MOST_LINES
    note = "Earlier steps are in the log." if whole else "The first rounds are left out."
    return [SMALL + note] * (cut or not whole) + lines[-MOST_LINES:]


def _add(view: View, lines: list[str], events: Sequence[ev.Event]) -> None:
    first = len(lines)
    for event in events:
        if not (line := sentence(view, event)):
            continue
        if len(lines) > first and event.type in _SAME_LINE:
            lines[-1] += f" {line}"
        else:
            lines.append(line)


def _is_silent(view: View, event: ev.Event) -> bool:
    if event.type == "power-changed":
        return event.layout is Layout.OPENING and view.phase is not Phase.REASSIGN
    return event.type in _SILENT or (event.type == "sector-entered" and view.phase is Phase.LAUNCH)


def _is_exchange(event: ev.Event, in_battle: bool) -> bool:
    if event.type == "power-changed":
        return in_battle
    if event.type == "paid":
        return event.cause is ev.Cause.TROUBLE
    return event.type in _EXCHANGE


def _power(view: View, events: Sequence[ev.Event]) -> str:
    moved = {k: n for event in events if event.type == "power-changed" for k, n in event.crystals.items()}
    engine = system_for(view, Role.ENGINE)
    grounded = engine and moved.get(view.cards.loot[engine].name) == 0 and not view.final
    settings = listed([f"{plain(name)} {labels.crystals(n)}" for name, n in moved.items()])
    return f"You turn {settings}{', so you **cannot flee**' if grounded else ''}."


def _exchange(view: View, events: Sequence[ev.Event]) -> list[str]:
    """One round is told blow by blow, and several are added up."""
    lines = list(_blows(view, events))
    fighting = [event for event in events if event.type in ("round-began", "fired", "enemy-fired")]
    rounds = sum(not is_break for is_break, _ in groupby(fighting, lambda e: e.type == "round-began"))
    if len(lines) <= MOST_LINES and rounds < 2:
        return lines
    dealt = sum(event.volley.damage for event in events if event.type == "fired")
    dealt += sum(event.damage for event in events if event.type == "enemy-struck")
    lost = -changes([event for event in events if event.type != "fired"])
    when = f"In {rounds} rounds you" if rounds > 1 else "You"
    total = f"deal **{dealt}** damage{_missiles(events)} and lose **{labels.goods(lost) or 'no Hull'}**"
    moved = any(event.type == "power-changed" for event in events)
    return [f"⚔️ {when} {total}.", *([_power(view, events)] if moved else [])]


def _missiles(events: Sequence[ev.Event]) -> str:
    spent = -changes([event for event in events if event.type == "fired"])[Track.MISSILES]
    return f" ({labels.amount(Track.MISSILES, spent)})" if spent else ""


def _blows(view: View, events: Sequence[ev.Event]) -> Iterator[str]:
    """A ship's weapons count as one blow."""
    cause = "A Condition"
    for _, group in groupby(events, lambda event: (event.type, vars(event).get("enemy"))):
        same = list(group)
        if volleys := [event for event in same if isinstance(event, battle.Fired | battle.EnemyFired)]:
            yield _gunfire(volleys)
        if same[0].type == "power-changed":
            yield _power(view, same)
        for event in same:
            if event.type == "trouble-rolled":
                cause = plain(event.card)
                if event.row.clears and not event.last:
                    yield f"{cause} ends."
            elif event.type == "trouble-began":
                yield f"You now face **{plain(event.card)}**."
            elif event.type == "paid":
                yield f"{cause} costs you **{labels.goods(event.goods)}**."
            elif event.type == "knocked-out":
                yield f"{cause} knocks out your **{plain(event.card)}**."
            elif event.type == "enemy-struck":
                yield f"{cause} hits {plain(event.enemy)} for **{event.damage}**."


def _gunfire(events: Sequence[battle.Fired | battle.EnemyFired]) -> str:
    name, damage = plain(events[0].enemy), sum(event.volley.damage for event in events)
    landed = any(event.volley.hits for event in events)
    if events[0].type == "fired":
        deed = f"only hit the Shield of {name}" if landed else f"miss {name}"
        return f"You {f'hit {name} for **{damage}**' if damage else deed}{_missiles(events)}."
    if damage:
        return f"{name} hits you for **{damage}**."
    return f"{name} only hits your Shield." if landed else f"{name} misses you."
