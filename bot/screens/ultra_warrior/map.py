"""The field as a picture. It is made from the public `Battlefield` alone, and never sees a sheet."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

from bot.pictures import motifs, widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.hexmap import HexMap, Marker, Note
from bot.pictures.terrain import Layout, Tile
from bot.pictures.themes import BLACK, GOLD, RED, WHITE
from bot.pictures.tokens import Token
from bot.pictures.traces import Shot, Trail
from bot.screens.screen import Picture
from bot.screens.text import clip
from bot.screens.ultra_warrior import art
from engine.core.hexes import Hex
from engine.ultra_warrior import events as ev
from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.ground import SIZE, Ground
from engine.ultra_warrior.state import Battlefield, LastShot, Status

_LINE = range(1, SIZE + 1)
_MARKS = {terrain: str(number) for number, terrain in enumerate(art.TILES)}
_TRAIL = 4
_RECENT_EVENTS = 60


@dataclass(frozen=True)
class Clock:
    """The strip under the map."""

    turn: int
    last_turn: int | None
    impulse: int
    distance: int | None

    def draw(self, canvas: Canvas, box: Box) -> None:
        y, muted = box.centre_y, canvas.theme.muted
        turn = f"Turn {self.turn}" + (f" of {self.last_turn}" if self.last_turn else "")
        canvas.text(turn, box.x, y, 32, weight="Black")
        canvas.text("Impulse", 348, y, colour=muted, align="right")
        widgets.track(canvas, Box(360, y - 11, 200, 22), self.impulse, IMPULSES, canvas.theme.accent)
        if self.distance is not None:
            taken = canvas.text(str(self.distance), box.right, y, 32, GOLD, weight="Black", align="right")
            canvas.text("Range", box.right - taken - 10, y, colour=muted, align="right")


def map_picture(field: Battlefield, events: Sequence[ev.Event] = (), *, whole: bool = False) -> Picture:
    """The `events` give the way that each warrior came."""
    return Picture(hex_map(field, events, whole=whole), clip(" ".join(_in_words(field)), 1000))


def _in_words(field: Battlefield) -> Iterator[str]:
    yield "The map, which /board can show as text."
    for warrior in field.active():
        hit = f", and has been hit for {warrior.damage_taken} before shields" if warrior.damage_taken else ""
        yield f"{warrior.name} is in {warrior.hex} ({field.ground.at(warrior.hex)}){hit}."
    yield from (f"The {token.figure.label} is in {token.spaces[0]}." for token in _objects(field))
    if shot := field.last_shot:
        yield f"The last shot went from {shot.origin} to {shot.target}: {_result(shot)}."
    if (distance := _range(field)) is not None:
        yield f"The range is {distance}."


def hex_map(
    field: Battlefield, events: Sequence[ev.Event] = (), *, whole: bool = False, up: bool = True
) -> HexMap:
    """`up` marks the warrior whose impulse it is, and says which impulse."""
    shot, acting = field.last_shot, field.up if up else None
    fighting = [art.token_of(field, warrior)._replace(active=warrior is acting) for warrior in field.active()]
    fallen = [
        art.token_of(field, warrior)._replace(figure=art.FALLEN, hollow=True)
        for warrior in field.warriors.values()
        if field.result and warrior.status in (Status.KILLED, Status.DROWNED)
    ]
    tokens = (*fighting, *_objects(field), *fallen)
    notes = [Note(w.hex, str(w.damage_taken), WHITE, BLACK, "💥") for w in field.active() if w.damage_taken]
    if shot:
        colour = art.SHOT_COLOURS[shot.weapon]
        notes.append(Note(shot.target, _result(shot), *((BLACK, colour) if shot.hit else (colour, BLACK))))
    clock = Clock(max(1, field.turn), field.scenario.turns, field.impulse if acting else 0, _range(field))
    return HexMap(
        layout=_layout(field.scenario.ground),
        changes=_changes(field.scenario.ground, field.ground),
        markers=(
            *(Marker(spot, art.REFILL) for spot in field.refills),
            *(Marker(spot, motifs.SMOKE) for spot in field.smoke),
        ),
        auras=(
            *(Marker(w.hex, art.SMOKE_AROUND) for w in field.active() if w.hex in field.smoke),
            *(Marker(barrier.hex, art.BARRIER) for barrier in field.barriers),
        ),
        tokens=tokens,
        trails=tuple(_trails(field, events)),
        shot=Shot(shot.origin, shot.target, colour, bool(shot.hit)) if shot else None,
        notes=tuple(notes),
        strip=clock if up and not whole and not field.result else None,
        essential=() if whole else tuple(token.spaces[0] for token in tokens),
        wanted=(shot.origin, shot.target) if shot else (),
    )


def _objects(field: Battlefield) -> Iterator[Token]:
    if field.tower_hex and (tower := field.scenario.tower):
        yield Token(
            (tower.hex,), art.TOWER, RED, label="Tower", health=(field.tower_strength, tower.strength)
        )
    elif goal := field.scenario.goal:
        yield Token((goal.hex,), art.GOAL, GOLD, label="Goal")
    if field.energizer:
        yield Token((field.energizer,), art.ENERGIZER, GOLD, small=True)


def _result(shot: LastShot) -> str:
    return shot.weapon.title() + {True: " hit", False: " missed", None: ""}[shot.hit]


def _range(field: Battlefield) -> int | None:
    """From whoever is up to his nearest enemy, or else between the two nearest enemies."""
    warriors = [field.up] if field.up else field.active()
    return min((one.hex.distance(foe.hex) for one in warriors for foe in field.enemies_of(one)), default=None)


def _trails(field: Battlefield, events: Sequence[ev.Event]) -> Iterator[Trail]:
    moves = [event for event in events[-_RECENT_EVENTS:] if event.type == "moved"]
    for warrior in field.active():
        hexes = [move.hex for move in moves if move.warrior == warrior.name][-_TRAIL:]
        if hexes[1:] and hexes[-1] == warrior.hex:
            yield Trail(tuple(hexes), art.side_colour(warrior.side))


@lru_cache(maxsize=64)
def _layout(ground: Ground) -> Layout:
    rows = tuple("".join(_MARKS[ground.at(Hex(column, row))] for column in _LINE) for row in _LINE)
    return Layout(art.THEME, rows, "".join(_MARKS.values()), tuple(art.TILES.values()))


def _changes(original: Ground, ground: Ground) -> tuple[tuple[Hex, Tile], ...]:
    return tuple((spot, art.TILES[ground.at(spot)]) for spot in changed_hexes(original, ground))


def changed_hexes(original: Ground, ground: Ground) -> list[Hex]:
    return [
        Hex(column, row)
        for row, old, new in zip(_LINE, original.rows, ground.rows, strict=True)
        if old != new
        for column, was, now in zip(_LINE, old, new, strict=True)
        if was != now
    ]
