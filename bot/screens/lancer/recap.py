"""Which of the narrated events the board tells."""

from collections.abc import Sequence

from bot.screens.lancer import labels
from bot.screens.lancer.labels import LancerScene
from bot.screens.lancer.narration import narrate
from engine.lancer import events as ev

_BRIEF_LINES = 3
_HEADINGS = ("🔔", *labels.SIDE_EMOJI.values())


def recap(scene: LancerScene) -> list[str]:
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
    return narrate(scene, events[start:])


def brief(lines: Sequence[str]) -> list[str]:
    """The last few. They may leave out who is acting, so the heading of their turn stays above them."""
    start = max(0, len(lines) - _BRIEF_LINES)
    headings = [n for n, line in enumerate(lines[: start + 1]) if line.startswith(_HEADINGS)]
    heading = max(headings, default=start)
    above = [lines[heading] + " …" * (heading + 1 < start)] if heading < start else []
    return [*above, *lines[start:]]
