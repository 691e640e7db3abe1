"""Events as lines. What follows from a roll joins that roll's line."""

import re
from collections.abc import Sequence

from bot.screens.lancer import labels
from bot.screens.lancer.announcements import announce
from bot.screens.lancer.by_hand import words as by_hand
from bot.screens.lancer.labels import LancerScene, name
from bot.screens.lancer.predicates import predicate
from engine.lancer import events as ev
from engine.lancer.values import field_of

_BEFORE_ANYTHING = {"end_turn": " does nothing.", "overwatch": " starts to move."}
_ALWAYS_TOLD = (ev.Moved, ev.Attacked)
_JOINS = (
    ev.DamageRolled,
    ev.Damaged,
    ev.Heated,
    ev.Burning,
    ev.Marked,
    ev.DieRolled,
    ev.GearLost,
    ev.Lasted,
    ev.Counted,
    ev.Restored,
)


def narrate(scene: LancerScene, events: Sequence[ev.Event]) -> list[str]:
    field, lines = scene.view.field, [""]
    last = owner = actor = None
    has_bare_heading = False
    for event in by_hand.without_repeats(events):
        subject = field_of(event, "unit")
        if has_bare_heading and isinstance(event, ev.Did) and event.deed in _BEFORE_ANYTHING:
            lines[-1] += _BEFORE_ANYTHING[event.deed]
            has_bare_heading = False
        if isinstance(event, ev.TurnBegan):
            last = owner = actor = subject
            has_bare_heading = True
            lines.append(labels.badge(field, event.unit))
            continue
        text = announce(scene, event) if subject is None else predicate(field, event)
        if not text:
            continue
        if isinstance(event, ev.DamageRolled):
            lines[-1] += f" {text}"
            continue
        if has_bare_heading and subject != actor:
            lines[-1] += " is up."
        joins = isinstance(event, _JOINS) and bool(lines[-1]) and not has_bare_heading
        if has_bare_heading and subject == actor:
            lines[-1] += f" {text}"
        elif joins and subject == last and lines[-1].endswith("."):
            lines[-1] = f"{lines[-1][:-1]}, {text}"
        elif joins:
            lines[-1] += f" {name(field, subject)} {text}"
        elif subject is None:
            lines.append(text)
        else:
            lines.append(
                _icon(event)
                + (_capital(text) if subject == owner == actor else f"{name(field, subject)} {text}")
            )
        owner = owner if joins else subject
        # After an attack, "takes 5" would read as the attacker's.
        last, has_bare_heading = None if isinstance(event, ev.Attacked) else subject, False
    return [line for line in lines[: -1 if has_bare_heading else None] if line]


def tells_anything(scene: LancerScene, events: Sequence[ev.Event]) -> bool:
    """It seldom has to put them into words to find out."""
    return any(type(event) in _ALWAYS_TOLD for event in events) or bool(narrate(scene, events))


def _capital(text: str) -> str:
    return re.sub(r"\w", lambda found: found[0].upper(), text, count=1)


def _icon(event: ev.Event) -> str:
    if isinstance(event, ev.Fell):
        return "💥 "
    return "⚠️ " if isinstance(event, ev.TableRolled | ev.Melting) else "↳ "
