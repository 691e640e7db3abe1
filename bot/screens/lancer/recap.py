"""Which events the board tells, and a telling of them that is short enough for a phone."""

import re
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from bot.screens.lancer import labels
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.narration import announce, narrate, predicate
from bot.screens.text import last_lines, listed
from engine.lancer import events as ev
from engine.lancer.state import Battlefield
from engine.lancer.vocabulary import UnitId

CUT = "… **Log** has what came before."
_MOST_CLAUSES = 16
_EFFECTS = (ev.Damaged, ev.Heated, ev.Burning, ev.Marked, ev.TableRolled, ev.GearLost, ev.Fell, ev.Checked)
_VERBS = {"Invade": "Invades", "Ram": "Rams", "Grapple": "Grapples"}
_HEADINGS = ("🔔", *labels.SIDE_EMOJI.values())


class _Clause(NamedTuple):
    line: int
    subject: UnitId | None
    text: str
    is_a_step: bool = False
    is_an_effect: bool = False
    """It follows from the clause before, so the telling does not start with it."""


def recap(scene: LancerScene) -> list[str]:
    """With every roll."""
    return narrate(scene, _news(scene))


def _news(scene: LancerScene) -> list[ev.Event]:
    """The turn so far once a person has acted in it, and until then all since a person's turn last ended."""
    field = scene.view.field
    fights = [n for n, event in enumerate(scene.events) if isinstance(event, ev.FightBegan)]
    events = list(scene.events[max(fights, default=0) :])

    def is_a_persons(event: ev.Event) -> bool:
        unit = field.units.get(getattr(event, "unit", ""))
        return unit is not None and unit.seat not in scene.computers

    marks = [
        n for n, e in enumerate(events) if isinstance(e, ev.Did) and e.deed == "end_turn" and is_a_persons(e)
    ]
    began = [n for n, e in enumerate(events) if isinstance(e, ev.TurnBegan)]
    start = max(marks, default=0)
    own = bool(began) and is_a_persons(events[began[-1]])
    if own and (field.turn is None or not field.turn.opening):
        start = began[-1]
    elif marks and (before := [n for n in began if n < start]):
        # With nothing between two people's turns, the first is still news to the second.
        start = start if narrate(scene, events[start:]) else before[-1]
    return events[start:]


def latest(lines: Sequence[str], most: int, limit: int) -> str:
    """The newest narrated lines that fit. They may leave out who acts, so their turn's heading stays."""
    kept = last_lines(lines, most, limit)
    start = len(lines) - len(kept.splitlines())
    if start <= 0:
        return kept
    headings = [n for n, line in enumerate(lines[: start + 1]) if line.startswith(_HEADINGS)]
    heading = max(headings, default=start)
    above = [lines[heading] + " …" * (heading + 1 < start)] if heading < start else []
    return "\n".join([CUT, *above, kept])


def summary(scene: LancerScene, room: int) -> list[str]:
    """A line for each turn, without the dice. The oldest news goes first, to fit `room` lines of a phone."""
    clauses = _clauses(scene, _news(scene))
    lines: list[str] = []
    starts = range(max(0, len(clauses) - _MOST_CLAUSES), len(clauses))
    causes = [start for start in starts if not (start and clauses[start].is_an_effect)]
    for start in [*causes, *(start for start in starts if start > max(causes, default=-1))]:
        lines = [CUT] * (start > 0) + _lines(scene.view.field, clauses[start:])
        # A game master's edit is always seen, however much it sets off.
        is_pinned = [start] == causes[-1:] and clauses[start].subject is None
        if is_pinned or labels.height(lines) <= room:
            break
    return lines


def _clauses(scene: LancerScene, events: Sequence[ev.Event]) -> list[_Clause]:
    field, line, last = scene.view.field, 0, None
    found: list[_Clause] = []
    for event in events:
        subject = getattr(event, "unit", None)
        line += subject is None or isinstance(event, ev.TurnBegan)
        if isinstance(event, ev.FightBegan | ev.RoundBegan | ev.FightEnded):
            continue  # The board's heading tells these.
        text = announce(scene, event) if subject is None else _briefly(field, event)
        if not text:
            continue
        if isinstance(event, ev.Damaged) and isinstance(last, ev.Attacked) and last.target == subject:
            ending = f" for **{event.loss}**" if last.hit else f" but deals **{event.loss}**"
            found[-1] = found[-1]._replace(text=found[-1].text + ending)
        else:
            is_a_step = isinstance(event, ev.Moved) and event.how in ("walk", "fly", "jump", "boost")
            found.append(_Clause(line, subject, text, is_a_step, isinstance(event, _EFFECTS)))
        line, last = line + (subject is None), event
    return found


def _briefly(field: Battlefield, event: ev.Event) -> str:
    match event:
        case ev.Attacked():
            verb = _VERBS.get(event.weapon, "**crits**" if event.critical else "hits")
            return f"{verb if event.hit else 'misses'} {labels.name(field, event.target)}"
        case ev.Damaged():
            return f"takes **{event.loss}**"
        case ev.Heated():
            return f"takes {event.amount} heat"
        case ev.TableRolled():
            return f"**loses 1 {event.track.title()}**"
        case ev.Checked():
            what = "save" if event.purpose == "save" else "check"
            return f"{'passes' if event.passed else 'fails'} its {event.skill.title()} {what}"
        case ev.Contested():
            return f"{'wins' if event.won else 'loses'} a contest with {labels.name(field, event.other)}"
        case ev.Learned() if event.items:
            return f"reveals {listed(event.items)}"
        case ev.DamageRolled() | ev.DieRolled():
            return ""
    return predicate(field, event).removesuffix(".")


def _lines(field: Battlefield, clauses: Sequence[_Clause]) -> list[str]:
    lines = []
    for _, together in groupby(clauses, key=lambda clause: clause.line):
        sentences: list[str] = []
        for subject, group in groupby(together, key=lambda clause: clause.subject):
            said = list(group)
            # The map shows a move, so it is told only if the unit has done nothing since.
            text = listed([clause.text for clause in said if not clause.is_a_step or clause is said[-1]])
            text = re.sub(r"(\bis \*\*\w+\*\*) and is \*\*", r"\1 and **", text)
            who = subject and (labels.name if sentences else labels.badge)(field, subject)
            sentences.append(f"{who} {text}." if who else text)
        lines.append(" ".join(sentences))
    return lines
