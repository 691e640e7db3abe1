"""A short account for a player who has been away. Every event is public, so it holds no secret."""

from collections.abc import Sequence

from bot.screens.lancer import labels, narration, tracks
from bot.screens.lancer.labels import LancerScene
from bot.screens.text import clip, counted, listed, plain
from engine.lancer import events as ev
from engine.lancer.game import LANCER
from engine.lancer.state import Battlefield
from engine.lancer.units import Unit
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Fate

_MOST_NAMES, _QUOTE = 5, 150


def account(scene: LancerScene) -> list[str]:
    """What matters most comes first, because a long account is cut. It is empty if nothing has happened."""
    field, events = scene.view.field, _unseen(scene)
    turns = sum(isinstance(event, ev.Did) and event.deed == "end_turn" for event in events)
    narrated = [event.text for event in events if isinstance(event, ev.Narrated)]
    if not (turns or narrated):
        return []
    own = [mech for mech in field.mechs() if mech.seat == scene.seat]
    is_cut = len(events) >= LANCER.recent_events
    moment = f"round {field.round}" if field.round else "a Rest"
    fallen = [e.unit for e in events if isinstance(e, ev.Fell) and e.fate is not Fate.WITHDRAWN]
    arrived = [event.unit for event in events if isinstance(event, ev.Arrived)]
    milestones = (ev.FightEnded, ev.Surveyed, ev.Seated)
    lines = [
        f"It is now {moment}. "
        + (f"In the last {counted(turns, 'turn')}:" if is_cut else f"{counted(turns, 'turn')} passed."),
        *(_harm(field, mech, events) for mech in own),
        *(
            f"Now: {tracks.in_full(scene.view, mech) if mech.fate else tracks.in_brief(scene.view, mech)}"
            for mech in own
        ),
        fallen and f"Fallen: {_names(field, fallen)}.",
        arrived and f"Arrived: {_names(field, arrived)}.",
        *narration.narrate(scene, [event for event in events if isinstance(event, milestones)])[-2:],
        *narration.narrate(scene, [event for event in events if isinstance(event, ev.Scored)][-1:]),
        narrated and f"🎭 *{plain(clip(narrated[-1], _QUOTE))}*",
    ]
    return [line for line in lines if isinstance(line, str) and line]


def _unseen(scene: LancerScene) -> Sequence[ev.Event]:
    """The count starts with the player's own last press, which may have been the end of their turn."""
    events = scene.events[max(0, len(scene.events) - scene.unseen) :]
    first = events[0] if events else None
    unit = scene.view.field.units.get(first.unit) if isinstance(first, ev.Did) else None
    return events[1:] if unit and unit.seat == scene.seat and scene.unseen < LANCER.recent_events else events


def _harm(field: Battlefield, mech: Unit, events: Sequence[ev.Event]) -> str:
    own = [event for event in events if field_of(event, "unit") == mech.id]
    tables = [event.track for event in own if isinstance(event, ev.TableRolled)]
    amounts = {"HP": sum(event.loss for event in own if isinstance(event, ev.Damaged))}
    amounts |= {track.title(): tables.count(track) for track in dict.fromkeys(tables)}
    lost = [f"**{amount} {what}**" for what, amount in amounts.items() if amount]
    lost += [plain(item) for event in own if isinstance(event, ev.GearLost) for item in event.items]
    hitters = [e.unit for e in events if isinstance(e, ev.Attacked) and e.target == mech.id and e.hit]
    reactions = [e.deed for e in own if isinstance(e, ev.Did) and e.deed in ("brace", "overwatch")]
    clauses = [
        f"was hit by {_names(field, hitters)}" if hitters else "",
        "Braced" * ("brace" in reactions),
        f"lost {listed(lost)}" if lost else "",
        f"fired {counted(reactions.count('overwatch'), 'Overwatch', 'Overwatches')}"
        * ("overwatch" in reactions),
    ]
    said = [clause for clause in clauses if clause]
    return f"{labels.name(field, mech.id)} {', and '.join(said)}." if said else ""


def _names(field: Battlefield, units: Sequence[str]) -> str:
    names = [labels.name(field, unit) for unit in dict.fromkeys(units)]
    more = len(names) - _MOST_NAMES
    return listed([*names[:_MOST_NAMES], *[f"{more} more"] * (more > 0)])
