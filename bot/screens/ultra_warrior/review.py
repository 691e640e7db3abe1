"""A finished game, looked back on: the chart of the sheets, and the film of the map."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby

from bot.pictures.chart import Chart, Panel, Series
from bot.pictures.film import Frame, animate
from bot.screens.screen import Picture
from bot.screens.ultra_warrior import art
from bot.screens.ultra_warrior.map import hex_map
from engine.core.simulation import Moment
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.state import Battlefield, Sheet, Status, View

History = Sequence[Moment[View]]

_MOST_FRAMES = 80
_STEP, _SHOT, _LAST = 0.35, 0.9, 3.0
"""Seconds on the screen."""


def chart(history: History) -> Picture | None:
    field = history[-1].views[0].field
    if not field.turn:
        return None
    # A turn's last move already shows the next turn's number, so each move goes by the turn before it.
    turns = [moment.views[0].field.turn for moment in history]
    ends = {turn: _sheets(moment) for turn, moment in zip(turns, history[1:], strict=False)}
    start = ends.get(0) or _sheets(history[0])
    columns = [start, *(ends.get(turn) or _sheets(history[-1]) for turn in range(1, field.turn + 1))]
    shields = {
        (turn, event.warrior): event.amount
        for turn, moment in zip(turns, history[1:], strict=False)
        for event in moment.events
        if isinstance(event, ev.ShieldSet)
    }
    fought = [warrior for warrior in field.warriors.values() if warrior.status is not Status.RESERVE]
    names = [warrior.name for warrior in fought]
    panels = (
        Panel("Energy left", tuple(tuple(sheets[name].energy.now for sheets in columns) for name in names)),
        Panel(
            "Shield set",
            tuple(tuple(shields.get((turn, name)) for turn in range(len(columns))) for name in names),
            bars=True,
        ),
        Panel("EC Suit left", tuple(tuple(sheets[name].suit.now for sheets in columns) for name in names)),
    )
    series = tuple(Series(art.token_of(field, warrior), art.side_colour(warrior.side)) for warrior in fought)
    drawing = Chart(("Start", *(f"Turn {turn}" for turn in range(1, len(columns)))), series, panels)
    return Picture(drawing, "Each warrior's energy, shield and suit by turn. The sheets give the numbers.")


def film(history: History) -> bytes:
    """A frame for each shot, and for each impulse. The camera holds still for a turn if it can."""
    fields = [moment.views[0].field for moment in history]
    shown = [(fields[0], fields[0], False)]
    for before, after, moment in zip(fields, fields[1:], history[1:], strict=False):
        fired = any(isinstance(event, ev.Shot | ev.GroundShot | ev.LaserStopped) for event in moment.events)
        if after.result or (before.up and (fired or after.impulse != before.impulse)):
            shown.append((before, after, fired))
    stride = -(-len(shown) // _MOST_FRAMES)
    frames = []
    for _, run in groupby([*shown[:-1:stride], shown[-1]], key=lambda scene: scene[0].turn):
        turn = list(run)
        spots = tuple({warrior.hex: 0 for _, after, _ in turn for warrior in after.active()})
        for before, after, fired in turn:
            drawn = hex_map(
                after.model_copy(update={"last_shot": after.last_shot if fired else None}), up=False
            )
            steady = replace(drawn, essential=(*spots, *drawn.essential), wanted=())
            seconds = _LAST if after.result else _SHOT if fired else _STEP
            frames.append(
                Frame((steady if len(steady.panes()) == 1 else drawn).png(), _caption(before, after), seconds)
            )
    return animate(frames)


def _sheets(moment: Moment[View]) -> dict[str, Sheet]:
    return {name: sheet for view in moment.views for name, sheet in view.sheets.items()}


def _caption(before: Battlefield, after: Battlefield) -> str:
    when = f"Turn {before.turn} · Impulse {before.impulse}" if before.up else f"Turn {max(1, before.turn)}"
    return f"{when} · Game over" if after.result else when
