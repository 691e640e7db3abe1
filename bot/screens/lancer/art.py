"""How LANCER's terrain and counters look. Each differs by pattern or shape, not by colour alone."""

from functools import lru_cache

from bot.pictures.art import Art, Letters, Point, Polygon, Shape, Stroke, circle, regular
from bot.pictures.motifs import flame, tree, water
from bot.pictures.palette import Colour
from bot.pictures.terrain import Tile
from engine.lancer.content.missions import Ground
from engine.lancer.vocabulary import Cover, Kind, Side


def _box(left: float, top: float, right: float, bottom: float) -> tuple[Point, ...]:
    return (left, top), (right, top), (right, bottom), (left, bottom)


_STONES = [
    Polygon(regular(5, 0.17, at, turn), Colour.BARK)
    for at, turn in (((-0.4, 0.28), 10), ((0.36, 0.24), 40), ((0, 0.52), 0))
]
_BLOCKS = [Polygon(_box(x, 0.08, x + 0.4, 0.56), Colour.SLATE, Colour.WHITE, 0.04) for x in (-0.6, -0.2, 0.2)]
_COURSES = [Stroke(((-half, y), (half, y)), Colour.ASH, 0.05) for y, half in ((0.1, 0.85), (0.45, 0.65))]

TILES = {
    Ground.OPEN: Tile.make("", Colour.SAND, Colour.DUNE, Colour.BARK),
    Ground.DIFFICULT: Tile.make("Rubble", Colour.DUNE, Colour.BARK, Colour.NIGHT, *_STONES),
    Ground.DANGEROUS: Tile.make(
        "Dangerous", Colour.AMBER, Colour.FLAME, Colour.NIGHT, flame(-0.3, 0.36), flame(0.3, 0.36)
    ),
    Ground.BRUSH: Tile.make(
        "Brush", Colour.LEAF, Colour.PINE, Colour.NIGHT, tree(-0.32, 0.36), tree(0.32, 0.36)
    ),
    Ground.WATER: water("Deep water"),
    Ground.BARRIER: Tile.make("Barrier", Colour.ASH, Colour.SLATE, Colour.NIGHT, *_BLOCKS),
    Ground.WALL: Tile.make("Wall", Colour.SLATE, Colour.NIGHT, Colour.ASH, *_COURSES),
}

_SHIELD = ((-0.24, 0.14), (0.24, 0.14), (0.24, 0.46), (0, 0.72), (-0.24, 0.46))
REACHABLE = {
    Cover.NONE: Art("Can move", (Polygon(circle(0.17, (0, 0.42)), Colour.BLUE, Colour.WHITE, 0.06),)),
    Cover.SOFT: Art("Soft cover", (Polygon(_SHIELD, Colour.WHITE, Colour.BLUE, 0.1),)),
    Cover.HARD: Art("Hard cover", (Polygon(_SHIELD, Colour.BLUE, Colour.WHITE, 0.06),)),
}
THREAT = Art("Enemy Threat", (Polygon(regular(6, 0.9), None, Colour.RED, 0.06),))
ZONE = Tile.make(
    "Zone", Colour.WHITE, Colour.VIOLET, Colour.VIOLET, Stroke(((-0.3, 0.7), (0.3, 0.7)), Colour.VIOLET, 0.1)
)
WRECK = Art(
    "Wreck",
    (
        Polygon(
            ((-0.6, 0.6), (-0.4, 0.1), (-0.1, 0.3), (0.15, 0.02), (0.62, 0.6)),
            Colour.NIGHT,
            Colour.WHITE,
            0.05,
        ),
    ),
)
MINE = Art(
    "Mine",
    (
        Polygon(regular(8, 0.3, (0, 0.38)), Colour.NIGHT, Colour.WHITE, 0.05),
        Polygon(circle(0.1, (0, 0.38)), Colour.RED),
    ),
)
CHECK = Art(
    "Skill Check",
    (
        Polygon(_box(-0.3, 0.04, 0.3, 0.7), Colour.GOLD, Colour.NIGHT),
        Letters("?", Colour.NIGHT, 0.62, (0, 0.38)),
    ),
)
OBJECTIVE = Art(
    "Objective",
    (Polygon(regular(4, 0.85), Colour.GOLD, Colour.NIGHT, 0.1), Polygon(regular(4, 0.36), Colour.NIGHT)),
)

_COLOURS = {Side.PARTY: Colour.BLUE, Side.ENEMY: Colour.RED}
BULK = {
    side: Art("", (Polygon(regular(6, 0.86), colour, Colour.WHITE),), key=f"bulk {side}")
    for side, colour in _COLOURS.items()
}


@lru_cache(maxsize=32)
def zone_sign(name: str) -> Art:
    half = 0.16 + 0.14 * len(name)
    shapes = (
        Polygon(_box(-half, 0.04, half, 0.68), Colour.VIOLET),
        Letters(name, Colour.WHITE, 0.56, (0, 0.37)),
    )
    return Art("", shapes, key=name)


@lru_cache(maxsize=512)
def token(label: str, side: Side, kind: Kind, fifths: int, *, faint: bool) -> Art:
    """The party is round and the enemy square. A bar shows HP, and a hollow token is Hidden or Invisible."""
    radius = 0.72 if kind in (Kind.MECH, Kind.NPC) else 0.54
    outline = circle(radius) if side is Side.PARTY else regular(4, radius * 1.25, turn=45)
    fill, ink = (Colour.WHITE, _COLOURS[side]) if faint else (_COLOURS[side], Colour.WHITE)
    shapes: tuple[Shape, ...] = (
        Polygon(outline, None, Colour.NIGHT, 0.2),
        Polygon(outline, fill, ink, 0.08),
        Letters(label, ink, radius * (1.35 if len(label) == 1 else 1.1), (0, -0.05)),
        Polygon(_box(-0.6, 0.58, 0.6, 0.86), Colour.NIGHT),
        Polygon(_box(-0.55, 0.64, -0.55 + 0.22 * fifths, 0.8), Colour.LEAF if fifths > 2 else Colour.AMBER),
    )
    return Art("", shapes, key=f"{label} {fifths} {faint}")
