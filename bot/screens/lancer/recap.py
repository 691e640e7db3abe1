"""Which events the board tells, and a telling of them that is short enough for a phone."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate, groupby
from typing import NamedTuple

from bot.screens.lancer import labels
from bot.screens.lancer.announcements import announce
from bot.screens.lancer.by_hand import words as by_hand
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.narration import narrate, tells_anything
from bot.screens.lancer.predicates import predicate
from bot.screens.text import last_lines, listed, plain
from engine.lancer import events as ev
from engine.lancer.state import Battlefield, Question
from engine.lancer.values import field_of
from engine.lancer.vocabulary import Fate, Kind, UnitId

CUT = "… **Log** has what came before."
_MOST_CLAUSES = 16
_MOST_SUMMED = 3
_MOST_HARM_LINES = 3
_NAMES = 24
"""The room for the abilities in an attack, in characters. The log has them all."""
_SPARED = "keep structure"
_NAMED_ROWS = (ev.Row.CRUSHING_HIT, ev.Row.DIRECT_HIT)
_EFFECTS = (
    ev.DieRolled,
    ev.Damaged,
    ev.Heated,
    ev.Burning,
    ev.Marked,
    ev.TableRolled,
    ev.GearLost,
    ev.Fell,
    ev.Checked,
    ev.Altered,
    ev.Lasted,
    ev.Counted,
    ev.NumberRolled,
    ev.Restored,
)
_HARMS = (ev.Damaged, ev.DieRolled, ev.TableRolled, ev.GearLost, ev.Melting, ev.Fell)
_IN_THE_HEADING = (ev.FightBegan, ev.RoundBegan, ev.FightEnded)
_TWO_MISSES = re.compile(r"\b(misses [^,(]+?)(?:,| and) \1(?=$|,| and | but )")
_TWO_STATUSES = re.compile(r"(\bis \*\*\w+\*\*) and is \*\*")
_VERBS = {"Invade": "Invades", "Ram": "Rams", "Grapple": "Grapples"}
_HEADINGS = ("🔔", *labels.SIDE_EMOJI.values())


class _Clause(NamedTuple):
    line: int
    subject: UnitId | None
    text: str
    is_a_step: bool = False
    is_an_effect: bool = False
    """It follows from the clause before, so the telling does not start with it."""
    harm: ev.Event | None = None
    """What it tells of harm to a person's own unit, or of an escape from it. This is never cut."""
    is_minor: bool = False
    """A unit's state shows it too, so it goes before anything else does."""
    fallen: UnitId | None = None


def recap(scene: LancerScene) -> list[str]:
    """With every roll."""
    return narrate(scene, _news(scene))


def _news(scene: LancerScene) -> list[ev.Event]:
    """The turn so far once a person has acted in it, and until then all since a person's turn last ended."""
    field, events = scene.view.field, scene.events

    def is_a_persons(key: UnitId) -> bool:
        unit = field.units.get(key)
        return unit is not None and unit.seat not in scene.computers and unit.seat != field.house

    is_under_way = field.turn is None or not field.turn.opening
    start, ended, turns = 0, None, 0
    for start in reversed(range(len(events))):
        event = events[start]
        if event.type == "fight began":
            break
        if event.type == "turn began":
            turns += 1
            if turns == 1 and is_under_way and is_a_persons(event.unit):
                return list(events[start:])
            if ended is not None:
                # With nothing between two people's turns, the first is still news to the second.
                return list(events[ended if tells_anything(scene, events[ended:]) else start :])
        elif ended is None and event.type == "did" and event.deed == "end_turn" and is_a_persons(event.unit):
            ended = None if _was_lost(event.unit, events, start) else start
    return list(events[start if ended is None else ended :])


def _was_lost(unit: UnitId, events: Sequence[ev.Event], ended: int) -> bool:
    """A fallen unit's turn ends by itself, before its owner has seen why."""
    for number in reversed(range(len(events))):
        event = events[number]
        if event.type == "fight began" or (event.type == "fell" and event.unit == unit):
            return event.type == "fell" and number < ended
    return False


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


def is_told_by_the_question(field: Battlefield) -> bool:
    """Whether the open question itself starts with the latest news."""
    prompt = field.prompt
    return prompt is not None and (
        prompt.question is Question.BRACE or bool(prompt.asking and prompt.asking.runs[0].moment)
    )


def summary(scene: LancerScene, room: int) -> list[str]:
    """A line for each turn, without the dice. Minor and then old news goes, to fit `room` lines of a phone.

    Harm to the players' own units is summed up instead, so that their HP can always be followed.
    """
    return _summary(scene, _news(scene), room)


def _summary(scene: LancerScene, news: Sequence[ev.Event], room: int) -> list[str]:
    field, clauses = scene.view.field, _clauses(scene, news)
    major = [clause for clause in clauses if not clause.is_minor]
    if len(clauses) > _MOST_CLAUSES or (
        len(major) < len(clauses) and labels.height(_lines(field, clauses)) > room
    ):
        clauses = major
    starts = range(max(0, len(clauses) - _MOST_CLAUSES), len(clauses))
    causes = [start for start in starts if not (start and clauses[start].is_an_effect)]
    effects = [start for start in starts if start > max(causes, default=-1)]
    may_cut_all = is_told_by_the_question(field) or any(clause.harm for clause in clauses)
    tries = [*causes, *effects, *[len(clauses)] * may_cut_all]
    for start in tries:
        # A game master's edit is always seen, however much it sets off.
        is_kept = start == tries[-1] or ([start] == causes[-1:] and clauses[start].subject is None)
        # Each line takes at least one of a phone's, which rules out most starts before anything is worded.
        if not is_kept and bool(start) + len({clause.line for clause in clauses[start:]}) > room:
            continue
        lines = ([_in_place_of(field, clauses[:start])] if start else []) + _lines(field, clauses[start:])
        if is_kept or labels.height(lines) <= room:
            return lines
    return []


def _in_place_of(field: Battlefield, cut: Sequence[_Clause]) -> str:
    return _harms(field, [clause.harm for clause in cut if clause.harm]) or _falls(field, cut) or CUT


def summary_with_narration(scene: LancerScene, room: int) -> list[str]:
    """A game master's words are not cut from the news, though a whole enemy turn may have followed them."""
    news = _news(scene)
    narrated = [announce(scene, event) for event in news if event.type == "narrated"]
    lines = _summary(scene, news, room)
    return [*(said for said in narrated[-1:] if said not in lines), *lines]


def _harms(field: Battlefield, events: Sequence[ev.Event]) -> str:
    """It stands in for `CUT`. Several units, or one whose harm is too long to tell, get only their totals."""
    by_unit: dict[UnitId, list[ev.Event]] = {}
    for event in events:
        by_unit.setdefault(field_of(event, "unit"), []).append(event)
    sentences = [f"{labels.name(field, u)} {listed(_summed(field, own))}." for u, own in by_unit.items()]
    if len(by_unit) > 1 or labels.height(sentences) > _MOST_HARM_LINES:
        sentences = [f"{unit} {told}." for unit, own in by_unit.items() if (told := _tallied(own))]
    return f"… {' '.join(sentences)} See **Log**." if sentences else ""


def _falls(field: Battlefield, clauses: Sequence[_Clause]) -> str:
    """It stands in for `CUT`, and is no taller."""
    fallen = [clause.fallen for clause in clauses if clause.fallen]
    if not fallen:
        return ""
    said = f"… {listed([labels.name(field, unit) for unit in fallen])} **fell**. See **Log**."
    return said if labels.height([said]) == 1 else f"… **{len(fallen)} fell**. See **Log**."


def _tallied(events: Sequence[ev.Event]) -> str:
    if any(isinstance(event, ev.Fell) for event in events):
        return "**falls**"
    lost = Counter({"HP": sum(event.loss for event in events if isinstance(event, ev.Damaged))})
    lost.update(event.track.title() for event in events if isinstance(event, ev.TableRolled))
    saves = ["saved by paint" for e in events if isinstance(e, ev.DieRolled) and e.purpose == "paint"]
    saves += [f"saved by {plain(e.detail)}" for e in events if isinstance(e, ev.Did) and e.deed == _SPARED]
    return ", ".join([*(f"**−{amount}** {track}" for track, amount in lost.items() if amount), *saves])


def _summed(field: Battlefield, events: Sequence[ev.Event]) -> list[str]:
    found = []
    for is_damage, run in groupby(events, key=lambda event: isinstance(event, ev.Damaged)):
        if not is_damage:
            found += [_briefly(field, event) for event in run]
            continue
        hits = [event for event in run if isinstance(event, ev.Damaged)]
        losses = [hit.loss for hit in hits]
        total = " + ".join(map(str, losses)) if len(losses) <= _MOST_SUMMED else sum(losses)
        found.append(f"takes **{total}**{_shielded(sum(hit.absorbed for hit in hits))}")
    return found


def _shielded(absorbed: int) -> str:
    return f" after Overshield stops {absorbed}" if absorbed else ""


def _is_own_harm(scene: LancerScene, event: ev.Event) -> bool:
    unit = scene.view.field.units.get(field_of(event, "unit"))
    if unit is None or unit.kind not in (Kind.MECH, Kind.PILOT) or unit.seat in scene.computers:
        return False
    if isinstance(event, ev.Did):
        return event.deed in ("brace", _SPARED)
    return type(event) in _HARMS


def _clauses(scene: LancerScene, events: Sequence[ev.Event]) -> list[_Clause]:
    field, line, last = scene.view.field, 0, None
    found: list[_Clause] = []
    for event in _without_passing_effects([*by_hand.without_repeats(events)]):
        subject = field_of(event, "unit")
        line += subject is None or isinstance(event, ev.TurnBegan)
        if type(event) in _IN_THE_HEADING:
            continue
        text = announce(scene, event) if subject is None else _briefly(field, event)
        if not text or _repeats(event, last):
            continue
        if isinstance(last, ev.Learned) and isinstance(event, ev.Used) and last.items == (event.name,):
            found.pop()
        harm = event if _is_own_harm(scene, event) else None
        if isinstance(event, ev.Damaged) and isinstance(last, ev.Attacked) and last.target == subject:
            ending = f" for **{event.loss}**" if last.hit else f" but deals **{event.loss}**"
            found[-1] = found[-1]._replace(
                text=found[-1].text + ending + _shielded(event.absorbed), harm=harm
            )
        else:
            is_a_step = isinstance(event, ev.Moved) and event.how in ("walk", "fly", "jump", "boost")
            is_an_effect, is_minor = type(event) in _EFFECTS, _is_minor(field, event)
            found.append(
                _Clause(line, subject, text, is_a_step, is_an_effect, harm, is_minor, _fallen(field, event))
            )
        line, last = line + (subject is None), event
    return found


def _without_passing_effects(events: Sequence[ev.Event]) -> list[ev.Event]:
    """An effect that began and ended within the news leaves nothing to know."""
    begun: dict[tuple[UnitId, str], int] = {}
    passing: set[int] = set()
    for number, event in enumerate(events):
        if isinstance(event, ev.Lasted) and not event.hex:
            key = event.unit, event.name
            if event.on:
                begun[key] = number
            elif key in begun:
                passing |= {begun.pop(key), number}
    return [event for number, event in enumerate(events) if number not in passing]


def _is_minor(field: Battlefield, event: ev.Event) -> bool:
    """Counters, the end of an effect, and an effect that a unit has put on itself."""
    if not isinstance(event, ev.Lasted) or event.hex:
        return isinstance(event, ev.Counted)
    unit = field.units.get(event.unit)
    own = (each.name for each in (unit.effects if unit else ()) if each.source == event.unit)
    return not event.on or event.name in own


def _fallen(field: Battlefield, event: ev.Event) -> UnitId | None:
    if not isinstance(event, ev.Fell) or event.fate is Fate.WITHDRAWN:
        return None
    unit = field.units.get(event.unit)
    return unit.id if unit and unit.is_machine else None


def _repeats(event: ev.Event, last: ev.Event | None) -> bool:
    """An ability's effect on its own user often has its name, which has just been said."""
    name = last.name if isinstance(last, ev.Used) else last.detail if isinstance(last, ev.Did) else ""
    is_own = isinstance(event, ev.Lasted) and event.on and event.unit == field_of(last, "unit")
    return is_own and isinstance(event, ev.Lasted) and event.name in name


def _briefly(field: Battlefield, event: ev.Event) -> str:
    match event:
        case ev.Attacked():
            verb = _VERBS.get(event.weapon, "**crits**" if event.critical else "hits")
            others = [by_hand.cause(name) for name in event.abilities if name != event.weapon]
            lengths = accumulate(map(len, others))
            names = [plain(name) for name, length in zip(others, lengths, strict=True) if length <= _NAMES]
            helped = f" ({', '.join(names)})" if names else ""
            miss = f"fails to {event.weapon}" if event.weapon in _VERBS else "misses"
            return f"{verb if event.hit else miss} {labels.name(field, event.target)}{helped}"
        case ev.Damaged():
            return f"takes **{event.loss}**{_shielded(event.absorbed)}"
        case ev.Heated():
            return f"takes {event.amount} heat"
        case ev.TableRolled():
            row = f" to a **{event.row.title()}**" if event.row and event.row in _NAMED_ROWS else ""
            return f"**loses {1 if event.left else 'its last'} {event.track.title()}**{row}"
        case ev.DieRolled(purpose="paint", faces=(6,)):
            return "is left on **1 HP** by its paint job"
        case ev.DieRolled(purpose="down", faces=(6,)):
            return "stays up on **1 HP**"
        case ev.Checked():
            what = "save" if event.purpose == "save" else "check"
            return f"{'passes' if event.passed else 'fails'} its {event.skill.title()} {what}"
        case ev.Contested():
            return f"{'wins' if event.won else 'loses'} a contest with {labels.name(field, event.other)}"
        case ev.Learned() if event.items:
            return f"reveals {listed(event.items)}"
        case ev.NumberRolled(passed=False):
            return f"has no luck with {plain(event.name)}"
        case ev.DamageRolled() | ev.DieRolled() | ev.NumberRolled():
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
            text = _TWO_STATUSES.sub(r"\1 and **", text) if " and is " in text else text
            text = _TWO_MISSES.sub(r"\1 twice", text) if text.count("misses ") > 1 else text
            who = subject and (labels.name if sentences else labels.badge)(field, subject)
            sentences.append(f"{who} {text}." if who else text)
        lines.append(" ".join(sentences))
    return lines
