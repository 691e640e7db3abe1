"""What just happened on a map: the way that a token came, and the last shot."""

import cmath
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

from bot.pictures import tokens
from bot.pictures.canvas import Canvas, Point
from bot.pictures.framing import STANDARD, Pane
from bot.pictures.themes import BLACK, WHITE, Colour, light
from bot.pictures.tokens import Figure
from engine.core.hexes import Hex

_DASH, _STEP = 28, 17


class Trail(NamedTuple):
    hexes: tuple[Hex, ...]
    colour: Colour


class Shot(NamedTuple):
    """A hit is a solid beam that ends in a burst. Anything else is dashed, and ends in an arrowhead."""

    origin: Hex
    target: Hex
    colour: Colour
    hit: bool


def draw_trail(canvas: Canvas, pane: Pane, trail: Trail) -> None:
    points = [complex(*pane.place(spot)) for spot in trail.hexes]
    dot, ring = (
        tokens.marker(_spot(trail.colour, hollow), size, canvas.swatch)
        for hollow, size in ((False, 12), (True, 22))
    )
    for start, end in pairwise(points):
        steps = max(1, round(abs(end - start) / _STEP))
        for step in range(1, steps + 1):
            at = start + (end - start) * step / steps
            canvas.stamp(dot, round(at.real), round(at.imag))
    canvas.stamp(ring, *pane.place(trail.hexes[0]))


def draw_shot(canvas: Canvas, pane: Pane, shot: Shot) -> None:
    start, end = complex(*pane.place(shot.origin)), complex(*pane.place(shot.target))
    if start != end:
        heading = (end - start) / abs(end - start)
        if shot.hit:
            for colour, width in ((BLACK, 15), (shot.colour, 11), (WHITE, 4)):
                canvas.line(_points(start, end), colour, width)
        else:
            tip = end - heading * (max(pane.scale.half_row, STANDARD.half_row) + 12)
            neck = tip - heading * 22
            for along in range(0, round(((neck - start) / heading).real), _DASH):
                dash = _points(neck - heading * along, neck - heading * (along + _DASH * 0.55))
                canvas.line(dash, BLACK, 10)
                canvas.line(dash, shot.colour, 6)
            for colour, spare in ((BLACK, 3), (shot.colour, 0)):
                barb, back = heading * (12 + spare) * 1j, neck - heading * spare * 0.7
                canvas.polygon(_points(tip + heading * spare, back + barb, back - barb), colour)
    if shot.hit:
        size = pane.scale.row + 72
        canvas.stamp(tokens.marker(_burst(shot.colour), size, canvas.swatch), *pane.place(shot.target))


def _points(*points: complex) -> list[Point]:
    return [(point.real, point.imag) for point in points]


@lru_cache(maxsize=32)
def _spot(colour: Colour, hollow: bool) -> Figure:
    fill, edge = (BLACK, light(colour)) if hollow else (light(colour), BLACK)
    return Figure(
        f"spot {colour} {hollow}", f'<circle r="40" fill="{fill}" stroke="{edge}" stroke-width="18"/>'
    )


@lru_cache(maxsize=16)
def _burst(colour: Colour) -> Figure:
    corners = (cmath.rect((48, 29, 41, 29)[n % 4], cmath.tau * n / 28) for n in range(28))
    path = "M" + " ".join(f"{corner.real:.1f} {corner.imag:.1f}" for corner in corners) + "Z"
    return Figure(
        f"burst {colour}",
        f'<path d="{path}" fill="{colour}" stroke="{BLACK}" stroke-width="2"/>'
        f'<path d="{path}" fill="{WHITE}" transform="scale(.74)"/>',
    )
