"""How Ultra-Warrior's terrain and counters look. Each differs by pattern or shape, not by colour alone."""

from functools import lru_cache

from bot.pictures.art import Art, Letters, Polygon, Shape, Stroke, circle, regular
from bot.pictures.lettering import font
from bot.pictures.motifs import flame, tree, water, wave
from bot.pictures.palette import Colour
from bot.pictures.terrain import Tile
from engine.ultra_warrior.charts import Terrain, Weapon
from engine.ultra_warrior.state import Battlefield, Warrior

_SCRATCHES = [Stroke(((x - 0.12, 0.6), (x + 0.12, 0.22)), Colour.GLACIER, 0.06) for x in (-0.25, 0, 0.25)]
_CRACKS = (
    Stroke(((-0.68, 0.2), (-0.36, 0.42), (-0.06, 0.16), (0.26, 0.44), (0.68, 0.16)), Colour.AMBER, 0.1),
    Stroke(((-0.36, 0.42), (-0.26, 0.74)), Colour.AMBER, 0.08),
    Stroke(((0.26, 0.44), (0.18, 0.74)), Colour.AMBER, 0.08),
)

TILES = {
    Terrain.CLEAR: Tile.make("Clear", Colour.SAND, Colour.DUNE, Colour.BARK),
    Terrain.FOREST: Tile.make(
        "Forest", Colour.LEAF, Colour.PINE, Colour.NIGHT, tree(-0.4, 0.3), tree(0.4, 0.3), tree(0, 0.48)
    ),
    Terrain.ICE: Tile.make("Ice", Colour.FROST, Colour.GLACIER, Colour.SEA, *_SCRATCHES),
    Terrain.WATER: water("Water"),
    Terrain.FIRE: Tile.make(
        "Fire",
        Colour.AMBER,
        Colour.FLAME,
        Colour.NIGHT,
        flame(-0.42, 0.3),
        flame(0.42, 0.3),
        flame(0, 0.46),
    ),
    Terrain.LAVA: Tile.make("Lava", Colour.BASALT, Colour.FLAME, Colour.WHITE, *_CRACKS),
}

BARRIER = Art(
    "Barrier",
    (
        Polygon(regular(6, 0.88), None, Colour.VIOLET, 0.2),
        Polygon(regular(6, 0.88), None, Colour.WHITE, 0.05),
    ),
)
REFILL = Art(
    "Floods next turn", (Polygon(regular(6, 0.88), None, Colour.SEA, 0.1), wave(0.4, 0.45, Colour.SEA))
)
GOAL = Art(
    "Goal",
    (
        Polygon(circle(0.8), Colour.GOLD, Colour.NIGHT),
        Stroke(((-0.3, 0.55), (-0.3, -0.52)), Colour.NIGHT, 0.1),
        Polygon(((-0.3, -0.52), (0.52, -0.2), (-0.3, 0.12)), Colour.NIGHT),
    ),
)
FALLEN = Art(
    "Fallen",
    tuple(
        Stroke(((-0.5, -0.5 * slope), (0.5, 0.5 * slope)), colour, width)
        for colour, width in ((Colour.WHITE, 0.32), (Colour.NIGHT, 0.18))
        for slope in (1, -1)
    ),
)
_BATTLEMENTS = ((-0.55, -0.7), (-0.3, -0.7), (-0.3, -0.5), (-0.12, -0.5), (-0.12, -0.7))
_TOWER_HALF = ((-0.5, 0.7), (-0.36, -0.15), (-0.55, -0.3), *_BATTLEMENTS)
TOWER = Art(
    "Tower",
    (
        Polygon((*_TOWER_HALF, *((-x, y) for x, y in reversed(_TOWER_HALF))), Colour.SLATE, Colour.WHITE),
        Polygon(circle(0.17, (0, -0.05)), Colour.RED, Colour.WHITE, 0.05),
    ),
)
ENERGIZER = Art(
    "Energizer",
    (
        Polygon(circle(0.68), Colour.NIGHT, Colour.GOLD, 0.1),
        Polygon(
            ((0.16, -0.52), (-0.32, 0.1), (-0.03, 0.1), (-0.16, 0.52), (0.32, -0.1), (0.03, -0.1)),
            Colour.GOLD,
        ),
    ),
)

SHOT_COLOURS = {
    Weapon.FROST: Colour.GLACIER,
    Weapon.HEAT: Colour.AMBER,
    Weapon.ELECTRON: Colour.GOLD,
    Weapon.DISK: Colour.LEAF,
    Weapon.DART: Colour.WHITE,
    Weapon.DISRUPTOR: Colour.FROST,
}

# By side: the outline and colour of its tokens, and the emoji that looks like them.
_SIDES = (
    (circle(0.66), Colour.BLUE, "🔵"),
    (regular(4, 0.78, turn=45), Colour.RED, "🟥"),
    (regular(4, 0.82), Colour.AMBER, "🔶"),
    (((-0.9, -0.58), (0.9, -0.58), (0, 0.86)), Colour.FLAME, "🔻"),
)


def side_emoji(side: int) -> str:
    return _SIDES[side][2]


def side_colour(side: int) -> Colour:
    return _SIDES[side][1]


def counter_number(field: Battlefield, warrior: Warrior) -> int | None:
    """What stands for him in pictures, if their font cannot write his name."""
    return None if _can_write(warrior.name) else list(field.warriors).index(warrior.name) + 1


def token_of(field: Battlefield, warrior: Warrior) -> Art:
    return token(str(counter_number(field, warrior) or warrior.name), warrior.side)


@lru_cache(maxsize=128)
def _can_write(name: str) -> bool:
    """The font draws every character that it lacks as the same box."""

    def drawn(char: str) -> bytes:
        return bytes(font(24).getmask(char))

    box = drawn("\N{CJK UNIFIED IDEOGRAPH-4E00}")
    return all(char.isascii() or drawn(char) != box for char in name)


@lru_cache(maxsize=128)
def token(name: str, side: int) -> Art:
    outline, colour, _ = _SIDES[side]
    shapes: tuple[Shape, ...] = (
        Polygon(outline, None, Colour.NIGHT, 0.2),
        Polygon(outline, colour, Colour.WHITE, 0.08),
        Letters(name[0], Colour.NIGHT if colour is Colour.AMBER else Colour.WHITE, 0.88),
    )
    return Art(name, shapes)
