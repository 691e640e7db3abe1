"""The field as a picture."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from bot.pictures import motifs
from bot.pictures.art import Art
from bot.pictures.hexmap import Arrow, HexMap, Piece
from bot.pictures.palette import Colour
from bot.pictures.terrain import Layout, Tile
from bot.screens.lancer import art
from bot.screens.lancer.labels import label
from bot.screens.lancer.surroundings import surroundings_of, threatened
from bot.screens.screen import Picture
from bot.screens.text import clip
from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.choices import reach
from engine.lancer.content.missions import Ground
from engine.lancer.rules.space import free_hexes
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Kind, Status


def map_picture(
    view: View, events: Sequence[ev.Event] = (), *, mover: Unit | None = None, whole: bool = False
) -> Picture:
    """With a `mover`, it shows where that unit can go, the cover there, and the enemy's Threat."""
    field = view.field
    present = list(field.present())
    options = list(_options(view, mover)) if mover else []
    goals = [corner for zone in field.fight.zones for corner in (zone.first, zone.last)]
    markers = [*options, *_ground(view), *_bodies(view)]
    if field.turn and (up := field.units[field.turn.unit]).hex:
        markers.append(Piece(up.hex, motifs.UP))
    essential = (
        *(space for unit in present for space in unit.spaces),
        *goals,
        *(piece.hex for piece in options),
    )
    drawing = HexMap(
        layout=_layout(field.fight.board.rows),
        changes=tuple(_changes(view)),
        markers=tuple(markers),
        tokens=tuple(Piece(unit.at, _token(unit)) for unit in present if unit.is_character),
        arrow=_arrow(events),
        essential=() if whole else essential,
    )
    places = "; ".join(f"{label(field, unit.id)} in {unit.hex}" for unit in present)
    return Picture(drawing, clip(f"The map, which /board can show as text. {places}.", 1000))


def _changes(view: View) -> Iterator[tuple[Hex, Tile]]:
    field = view.field
    for number, zone in enumerate(field.fight.zones):
        if dict(field.surveyed).get(number, True):
            yield from (
                (spot, art.ZONE) for spot in sorted(zone.hexes) if view.terrain.at[spot] is Ground.OPEN
            )
    yield from ((unit.at, art.TILES[Ground.BARRIER]) for unit in field.present() if unit.kind is Kind.COVER)


def _ground(view: View) -> Iterator[Piece]:
    field = view.field
    free = free_hexes(field)
    for zone in field.fight.zones:
        yield Piece(min(zone.hexes, key=lambda spot: (spot not in free, spot)), art.zone_sign(zone.name))
    for number, challenge in enumerate(field.fight.challenges):
        if number not in field.passed:
            yield Piece(challenge.hex, art.CHECK)
    yield from (Piece(spot, motifs.SMOKE) for cloud in field.smoke for spot in cloud.hexes)
    yield from (Piece(mine.hex, art.MINE) for mine in field.mines)
    for unit in field.units.values():
        if unit.fate is Fate.WRECKED:
            yield from (Piece(space, art.WRECK) for space in unit.spaces)


def _options(view: View, unit: Unit) -> Iterator[Piece]:
    around, ways = surroundings_of(view, unit), reach(view, unit, boost=False)
    if ways:
        foes = view.field.characters(unit.side.other)
        yield from (Piece(spot, art.THREAT) for spot in sorted(threatened(view, foes)))
    for spot in ways:
        yield Piece(spot, art.REACHABLE[around.cover(spot)])


def _bodies(view: View) -> Iterator[Piece]:
    for unit in view.field.present():
        if unit.kind is Kind.OBJECTIVE:
            yield Piece(unit.at, art.OBJECTIVE)
        elif len(unit.spaces) > 1:
            yield from (Piece(space, art.BULK[unit.side]) for space in unit.spaces)


def _token(unit: Unit) -> Art:
    faint = unit.marked(Status.HIDDEN) or unit.marked(Status.INVISIBLE)
    return art.token(unit.id, unit.side, unit.kind, -(-5 * unit.hp // unit.stats.hp), faint=faint)


def _arrow(events: Sequence[ev.Event]) -> Arrow | None:
    """The last attack, until either end of it moves."""
    moved = set()
    for event in reversed(events):
        if isinstance(event, ev.FightBegan | ev.Rested):
            break
        if isinstance(event, ev.Moved):
            moved.add(event.unit)
        if isinstance(event, ev.Attacked):
            if moved & {event.unit, event.target}:
                break
            colour = Colour.GLACIER if event.bonus == "tech" else Colour.AMBER
            return Arrow(event.origin, event.hex, colour, "", dashed=not event.hit)
    return None


@lru_cache(maxsize=64)
def _layout(rows: tuple[str, ...]) -> Layout:
    return Layout.of([art.TILES[Ground(mark)] for mark in row] for row in rows)
