"""A finished game, looked back on: the chart of the sheets, and the film of the map."""

from collections.abc import Sequence
from itertools import groupby

from bot.pictures.film import Frame, animate
from bot.screens.screen import Picture
from bot.screens.text import clip, counted, listed
from bot.screens.ultra_warrior import art, labels
from bot.screens.ultra_warrior.map import hex_map
from bot.screens.ultra_warrior.poster import Fighter, Panel, Poster
from engine.core.frozen import replace
from engine.core.playback import Moment
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.state import Battlefield, Sheet, Status, View, Warrior

History = Sequence[Moment[View]]
_Values = tuple[int | None, ...]

_DRAINED = "When a suit is destroyed, all its energy is lost"
_MOST_FRAMES = 80
_STEP, _SHOT, _LAST = 0.35, 0.9, 3.0
"""Seconds on the screen."""


def chart(unsealed: Sequence[View], *, drawn: bool = False) -> Picture | None:
    """A column for the start, and one for the end of each turn that the sheets have notes of."""
    field = unsealed[0].field
    if not field.turn:
        return None
    sheets = {name: sheet for view in unsealed for name, sheet in view.sheets.items()}
    fought = [warrior for warrior in field.warriors.values() if warrior.status is not Status.RESERVE]
    energy, shields, suits = zip(
        *(_by_turn(sheets[warrior.name], field.turn) for warrior in fought), strict=True
    )
    # A game that was saved before sheets had notes has none for its first turns.
    first_noted = field.turn + 1 - len(sheets[fought[0].name].turns)
    shield_title = "Shield set" if first_noted == 1 else f"Shield set, from turn {first_noted}"
    panels = (
        Panel("Energy left", energy),
        *([Panel(shield_title, shields, bars=True)] if first_noted <= field.turn else []),
        Panel("EC Suit left", suits),
    )
    fighters = tuple(_fighter(field, warrior, sheets[warrior.name]) for warrior in fought)
    winners = [fighter.name for fighter in fighters if fighter.won]
    if winners:
        headline = f"{listed(winners)} win{'s' * (len(winners) == 1)}"
    elif field.result and field.scenario.tower:
        headline = "The tower wins"
    else:
        headline = "A draw" if field.result or drawn else "Called off"
    caption = f"after {counted(field.turn, 'turn')}"
    by_turn = (
        f"{warrior.name}, {panel.title.lower()}: {' '.join(str(v) for v in values if v is not None)}."
        for number, warrior in enumerate(fought)
        for panel in panels
        for values in [panel.values[number]]
    )
    note = _DRAINED if any(not sheets[warrior.name].suit.now for warrior in fought) else ""
    opening = f"{headline} {caption}." + f" {note}." * bool(note)
    alt_text = clip(f"{opening} The sheets, turn by turn: {' '.join(by_turn)}", 1000)
    return Picture(Poster(headline, caption, fighters, panels, note), alt_text)


def _fighter(field: Battlefield, warrior: Warrior, own: Sheet) -> Fighter:
    won = bool(field.result and field.result.winner == warrior.side and warrior.seat not in field.forfeited)
    has_fallen = warrior.status in (Status.KILLED, Status.DROWNED, Status.WITHDRAWN)
    fate = warrior.status.title() if has_fallen else "Winner" if won else "No suit" * (not own.suit.now)
    number = art.counter_number(field, warrior)
    token = art.token_of(field, warrior)._replace(hollow=has_fallen and not won)
    return Fighter(
        token, f"Warrior {number}" if number else warrior.name, labels.species_of(warrior), fate, won
    )


def _by_turn(sheet: Sheet, last_turn: int) -> tuple[_Values, _Values, _Values]:
    """Energy, shield and suit. One turn ends as the next begins, and the last ends as the sheet is now."""
    energy = {0: sheet.energy.first, last_turn: sheet.energy.now}
    suit = {0: sheet.suit.first, last_turn: sheet.suit.now}
    shield = {}
    for note in sheet.turns:
        energy[note.turn - 1], suit[note.turn - 1], shield[note.turn] = note.energy, note.suit, note.shield
    columns = range(last_turn + 1)
    return tuple(map(energy.get, columns)), tuple(map(shield.get, columns)), tuple(map(suit.get, columns))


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


def _caption(before: Battlefield, after: Battlefield) -> str:
    when = f"Turn {before.turn} · Impulse {before.impulse}" if before.up else f"Turn {max(1, before.turn)}"
    return f"{when} · Game over" if after.result else when
