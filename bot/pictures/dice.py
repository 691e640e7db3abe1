"""Dice as they lie on the table. Give one that did not count `faded`."""

from functools import lru_cache

from bot.pictures.canvas import Canvas
from bot.pictures.shapes import Shape
from bot.pictures.themes import BLACK, BLUE, RED, WHITE, Colour, mix

_DIAGONAL, _OTHER_DIAGONAL = ((-1, 1), (1, -1)), ((-1, -1), (1, 1))
_PIPS = {
    1: ((0, 0),),
    2: _DIAGONAL,
    3: (*_DIAGONAL, (0, 0)),
    4: (*_DIAGONAL, *_OTHER_DIAGONAL),
    5: (*_DIAGONAL, *_OTHER_DIAGONAL, (0, 0)),
    6: (*_DIAGONAL, *_OTHER_DIAGONAL, (-1, 0), (1, 0)),
}


def d6(
    canvas: Canvas, x: int, y: int, value: int, size: int = 60, colour: Colour = WHITE, *, faded: bool = False
) -> None:
    """A value that no pips can show is written as a number."""
    canvas.shape(_cube(value if value in _PIPS else 0, colour), x, y, size, faded=faded)
    if value not in _PIPS:
        canvas.text(str(value), x, y - 2, max(28, size // 2), _ink(colour), align="centre", width=size - 8)


def d20(
    canvas: Canvas, x: int, y: int, value: int, size: int = 84, colour: Colour = BLUE, *, faded: bool = False
) -> None:
    canvas.shape(_icosahedron(colour), x, y, size, faded=faded)
    ink = canvas.theme.muted if faded else _ink(colour)
    canvas.text(str(value), x, y + size // 30, max(28, size // 3), ink, weight="Black", align="centre")


def _ink(colour: Colour) -> Colour:
    return WHITE if colour in (RED, BLUE) or max(bytes.fromhex(colour[1:])) < 0xC0 else BLACK


@lru_cache(maxsize=128)
def _cube(value: int, colour: Colour) -> Shape:
    radius = 14 if value == 1 else 9.5
    pips = "".join(f'<circle cx="{x * 24}" cy="{y * 23 - 4}" r="{radius}"/>' for x, y in _PIPS.get(value, ()))
    return Shape(
        f'<rect x="-49" y="-45" width="98" height="95" rx="20" fill="{mix(colour, BLACK, 0.35)}"/>'
        f'<rect x="-49" y="-50" width="98" height="92" rx="20" fill="{colour}"/>'
        f'<g fill="{_ink(colour)}">{pips}</g>'
    )


@lru_cache(maxsize=16)
def _icosahedron(colour: Colour) -> Shape:
    return Shape(
        f'<path d="M0-48 42-24V24L0 48-42 24V-24Z" fill="{mix(colour, BLACK, 0.3)}"/>'
        f'<path d="M0-36 35 23H-35Z" fill="{colour}"/>'
        f'<path d="M0-48 42-24V24L0 48-42 24V-24ZM0-48V-36L42-24 35 23 0 48-35 23-42-24 0-36" fill="none" '
        f'stroke="{mix(colour, WHITE, 0.45)}" stroke-width="2.5"/>'
    )
