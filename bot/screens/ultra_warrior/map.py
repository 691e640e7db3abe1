"""The field as a picture."""

from functools import lru_cache

from bot.pictures import motifs
from bot.pictures.hexmap import Arrow, HexMap, Piece
from bot.pictures.terrain import Layout, Tile
from bot.screens.screen import Picture
from bot.screens.ultra_warrior import art
from engine.core.hexes import Hex
from engine.ultra_warrior.ground import SIZE, Ground
from engine.ultra_warrior.state import Battlefield, Status

_LINE = range(1, SIZE + 1)


def map_picture(field: Battlefield, *, whole: bool = False) -> Picture:
    places = "; ".join(f"{warrior.name} in {warrior.hex}" for warrior in field.active())
    return Picture(hex_map(field, whole=whole), f"The map. {places}. /board can show it as text.")


def hex_map(field: Battlefield, *, whole: bool = False, up: bool = True) -> HexMap:
    """`up` marks the warrior whose impulse it is."""
    goal, shot = field.scenario.goal, field.last_shot
    tokens = [Piece(warrior.hex, art.token_of(field, warrior)) for warrior in field.active()]
    if field.tower_hex:
        tokens.append(Piece(field.tower_hex, art.TOWER))
    if field.energizer:
        tokens.append(Piece(field.energizer, art.ENERGIZER))
    markers = [
        *([Piece(field.up.hex, motifs.UP)] if up and field.up else []),
        *([Piece(goal.hex, art.GOAL)] if goal and not field.tower_hex else []),
        *(Piece(spot, art.REFILL) for spot in field.refills),
        *(Piece(spot, motifs.SMOKE) for spot in field.smoke),
        *(Piece(barrier.hex, art.BARRIER) for barrier in field.barriers),
    ]
    fallen = [
        w.hex for w in field.warriors.values() if field.result and w.status in (Status.KILLED, Status.DROWNED)
    ]
    markers += [Piece(spot, art.FALLEN) for spot in fallen]
    essential = [*(token.hex for token in tokens), *([goal.hex] if goal else []), *fallen[-1:]]
    return HexMap(
        layout=_layout(field.scenario.ground),
        changes=_changes(field.scenario.ground, field.ground),
        markers=tuple(markers),
        tokens=tuple(tokens),
        arrow=_arrow(field),
        essential=() if whole else tuple(essential),
        wanted=(shot.origin, shot.target) if shot else (),
    )


def _arrow(field: Battlefield) -> Arrow | None:
    shot = field.last_shot
    if shot is None:
        return None
    result = {True: " hit", False: " missed", None: ""}[shot.hit]
    caption = shot.weapon.title() + result
    return Arrow(shot.origin, shot.target, art.SHOT_COLOURS[shot.weapon], caption, dashed=not shot.hit)


@lru_cache(maxsize=64)
def _layout(ground: Ground) -> Layout:
    return Layout.of([art.TILES[ground.at(Hex(column, row))] for column in _LINE] for row in _LINE)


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
