"""A silhouette for each hull, seen from above with its nose to the right."""

import zlib
from functools import lru_cache
from typing import NamedTuple

from bot.pictures.shapes import Shape
from bot.pictures.themes import (
    BLUE,
    GOLD,
    GREEN,
    ORANGE,
    PINK,
    RED,
    SKY,
    TEAL,
    VIOLET,
    WARP_LANCER,
    WHITE,
    Colour,
    light,
)

_STEEL, _SHADED_STEEL, _DARK_STEEL = "#dce4f8", "#a4b4d8", "#5c6c9c"
THEME = WARP_LANCER._replace(extras=(_STEEL, _SHADED_STEEL, _DARK_STEEL))

_ROOTS = "M-62 0V-22L-44-34H12L34-20V0Z"
"""Joins any wings to any body."""
_STRIPES = "M-58-7H-50V0H-58ZM-44-7H-36V0H-44Z"


class Craft(NamedTuple):
    key: str
    """A hull that has no design of its own gets one made from its name."""
    name: str
    hostile: bool = False


class _Design(NamedTuple):
    """Each path is the port half, which is mirrored. The stern is at -70 and the nose near 95."""

    colour: Colour
    wings: str
    body: str
    trim: str
    glass: str
    engines: tuple[int, ...] = (0,)


def _ring(x: int, y: int, radius: int) -> str:
    return (
        f"M{x - radius} {y}a{radius} {radius} 0 1 0 {2 * radius} 0a{radius} {radius} 0 1 0 {-2 * radius} 0Z"
    )


_OURS = {
    "anvil": _Design(
        BLUE,
        "M-70-22V-46L-58-54H-8L10-40V-20ZM-10-50H38V-44H-10Z",
        "M-70 0V-18L-56-28H-8L8-16H40L50-38H78L92-22V0Z",
        "M56-32H66V-6H56ZM-60-46H-16L-10-40H-60ZM-52-20H-44V-4H-52ZM-38-20H-30V-4H-38Z",
        "M4 0V-8H28L38 0Z",
        (0, 36),
    ),
    "needle": _Design(
        TEAL,
        "M-22-8-52-58H-70L-60-8ZM-62-60H6V-55H-62ZM-46-34H30V-29H-46ZM28-5 14-22H6L8-5Z",
        "M-70 0V-11L-40-17 10-11 99 0Z",
        "M-63-52H-52L-43-38H-60ZM-56-9-38-12V-6H-56Z",
        "M-8 0 2-7 44 0Z",
    ),
    "lantern": _Design(
        GOLD,
        "M-58-8V-30H-66V-62H-22V-30H-30V-8ZM20-30Q58-62 94-24Q60-44 34-20Z",
        "M-70 0V-14H-16C-6-44 46-44 58-10L84-5V0Z",
        "M-61-57H-47V-35H-61ZM-41-57H-27V-35H-41ZM64-8 78-5V0H64Z",
        _ring(21, 0, 17),
    ),
    "magpie": _Design(
        ORANGE,
        "M24-14 2-46-44-64-34-48-60-50-44-36-68-34-44-14ZM44-16 68-34 96-14 70-23 58-8Z",
        "M-70 0V-12L-46-14-34-26H12L26-16H52L72 0Z",
        "M-28-22H-10V-8H-28ZM-14-44-2-38 6-28H-14ZM-62-9H-50V0H-62Z",
        "M22 0V-9H44L56 0Z",
        (0, 22),
    ),
}
_THEIRS = {
    "picket": _Design(
        RED,
        "M-10-10-26-58H-42L-50-10ZM-50-62H26L40-58 26-54H-50Z",
        "M-70 0V-14L-30-24 30-18 88 0Z",
        "M-52-10-30-16-14-14V-8Z",
        _ring(18, 0, 9),
    ),
    "cinder": _Design(
        ORANGE,
        "M-58-20V-52H-38V-20ZM-26-20V-58H-6V-20ZM6-20V-52H26V-20Z",
        "M-70 0V-28L-62-34H52L86-18V0Z",
        "M-56-24H-42V-6H-56ZM-24-24H-10V-6H-24ZM8-24H22V-6H8Z",
        "M48 0V-18L72-10V0Z",
        (0, 20),
    ),
    "wraith": _Design(
        VIOLET,
        "M60-6Q20-60-78-62Q-34-46-58-34Q-26-28-50-8Z",
        "M-70 0Q-30-26 20-18Q64-12 96 0Z",
        "M14-26Q-10-46-40-52Q-14-40-4-24Z",
        "M26-3 34-11 58-3Z",
    ),
    "tithe": _Design(
        GOLD,
        "M-6-24 30-58H66L96-22 60-42H38L20-18Z" + _ring(-40, -38, 17),
        "M-70 0V-18L-44-30H14L52-14V0Z",
        "M-44-20H-34V0H-44ZM-26-20H-16V0H-26Z" + _ring(-40, -42, 6),
        _ring(18, 0, 12),
    ),
    "leech": _Design(
        GREEN,
        "M-44-12-66-48-26-18ZM-12-18-30-60 8-20ZM20-20 10-54 40-18ZM52-22Q88-36 98-6Q80-18 62-8Z",
        "M-70 0Q-62-24-40-18Q-24-34-4-24Q14-38 32-26Q66-30 70 0Z",
        "M-42-14H-37V0H-42ZM-6-19H-1V0H-6ZM28-21H33V0H28Z",
        _ring(50, -9, 6),
    ),
    "pilgrim": _Design(
        PINK,
        "M-36-30-58-62H-70L-64-16ZM-16-30V-56L-4-64 8-56V-30Z",
        "M-70 0V-20Q-30-46 24-40Q78-32 94 0Z",
        "".join(_ring(x, -22, 4) for x in range(-40, 50, 16)),
        "M50 0V-12Q72-10 80 0Z",
        (0, 15),
    ),
    "sower": _Design(
        TEAL,
        "M-4-10V-44H-66V-50H12V-10Z" + "".join(_ring(x, -48, 11) for x in (-60, -32, -4)),
        "M-70 0V-10H-18L0-26H40L78-8V0Z",
        "".join(_ring(x, -48, 4) for x in (-60, -32, -4)),
        "M24 0V-14H38L58 0Z",
    ),
    "inquisitor": _Design(
        RED,
        "M-60-10-70-44-30-66 62-48-14-42 4-12Z",
        "M-70 0V-14L-26-30 22-14 94-9 60-3V0Z",
        "M-56-42-30-56 8-50-28-47Z",
        "M-42 0Q-18-22 8 0Z",
    ),
    "pirate": _Design(
        ORANGE,
        "M-54-10-70-40-36-60 44-52-16-40 2-10ZM-30-32H50V-27H-30Z",
        "M-70 0V-16L-16-20 50-10 80 0Z",
        "M-56-40-46-46-36-20H-46ZM-38-50-30-53-22-36H-31Z",
        "M2 0 8-10 44 0Z",
        (0, 26),
    ),
    "scout": _Design(
        SKY,
        "M-30-14-56-50-34-62 30-56 70-30 24-44H-20L0-20Z",
        "M-70 0V-7H-40L-18-30H20L48 0Z",
        "M-40-52-30-56H4V-51Z",
        _ring(4, 0, 14),
    ),
    "boss-0": _Design(
        ORANGE,
        "M-44-24-72-62-22-42-10-68 12-44 44-64 42-32 90-40 56-10Z",
        "M-70 0V-14H-52C-44-58 48-58 58-12L96 0Z",
        "M-34-14-26-28-16-14ZM-8-24 2-39 12-24ZM22-14 32-28 40-14Z",
        _ring(3, 0, 16),
        (0, 24),
    ),
    "boss-1": _Design(
        VIOLET,
        "M-70-20V-54L-56-68-42-54V-44H-22V-56L-10-68 2-56V-44H22V-52L96-46 44-30V-20Z",
        "M-70 0V-26L-56-36H34L82-14V0Z",
        "M-52-5H-6V-27H6V-5H60V0H-52Z",
        "M-16 0 0-16 16 0Z",
        (0, 30),
    ),
}


@lru_cache(maxsize=128)
def silhouette(craft: Craft) -> Shape:
    """An enemy faces left."""
    design = _design(craft)
    colour = design.colour
    if craft.hostile:
        port = (THEME.tint(colour, 0.72), colour, THEME.tint(colour, 0.22), WHITE)
        starboard = (THEME.tint(colour, 0.5), THEME.tint(colour, 0.72), THEME.tint(colour, 0.22), GOLD)
    else:
        port = (_SHADED_STEEL, _STEEL, colour, light(SKY))
        starboard = (_DARK_STEEL, _SHADED_STEEL, THEME.tint(colour, 0.72), SKY)
    flame = RED if craft.hostile else ORANGE
    flames = "".join(
        f'<path d="M-68 {y - 9}Q-84 {y - 8}-99 {y}Q-84 {y + 8}-68 {y + 9}Z" fill="{flame}"/>'
        f'<path d="M-68 {y - 5}L-87 {y}L-68 {y + 5}Z" fill="{GOLD}"/>'
        for y in sorted({side * y for y in design.engines for side in (1, -1)})
    )
    paths = (design.wings, design.body, design.trim, design.glass)
    layers = "".join(
        f'<path d="{piece}Z" fill="{low}" transform="scale(1 -1)"/><path d="{piece}Z" fill="{high}"/>'
        for path, high, low in zip(paths, port, starboard, strict=True)
        for piece in path.split("Z")[:-1]  # In one path, pieces that overlap could leave a hole.
    )
    shape = Shape(flames + layers, 200, 140)
    return shape.mirrored() if craft.hostile else shape


def _design(craft: Craft) -> _Design:
    known = _THEIRS if craft.hostile else _OURS
    if craft.key in known:
        return known[craft.key]
    designs = list(known.values())
    body, wings, paint, _ = (designs[n % len(designs)] for n in zlib.crc32(craft.name.encode()).to_bytes(4))
    return body._replace(colour=paint.colour, wings=wings.wings + _ROOTS, trim=_STRIPES)
