"""How Ultra-Warrior's terrain and counters look. Each differs by pattern or shape, not by colour alone."""

from bot.pictures import motifs, terrain, themes, tokens
from bot.pictures.lettering import can_draw
from bot.pictures.motifs import EMBER, FLAME, MOSS, STEEL, TREE, placed
from bot.pictures.terrain import Tile
from bot.pictures.themes import BLACK, BLUE, GOLD, GREEN, ORANGE, PINK, RED, SKY, VIOLET, WHITE, Colour
from bot.pictures.tokens import Figure, Token, silhouette
from engine.ultra_warrior.charts import Species, Terrain, Weapon
from engine.ultra_warrior.state import Battlefield, Warrior

_SAND, _ICE, _BASALT = "#b48c54", "#bce4f4", "#401818"
THEME = themes.ULTRA_WARRIOR._replace(extras=(*terrain.shades(_SAND), _ICE, _BASALT, *motifs.COLOURS))

_CRACKS = "M-70-8-36 6-12-16 16 4 42-14 72 2M-36 6-28 46M16 4 24 46M-12-16-18-48"
TILES = {
    Terrain.CLEAR: Tile("Clear", _SAND),
    Terrain.FOREST: Tile("Forest", MOSS, placed(TREE, (-30, -6, 0.8), (30, -6, 0.8), (0, 4, 1.05))),
    Terrain.ICE: Tile(
        "Ice",
        _ICE,
        f'<path d="M-44 22-8-30M-16 28 22-28M22 24 42-6" stroke="{WHITE}" stroke-width="10"/>'
        f'<path d="M-36 24-4-22M-8 30 26-20" stroke="{SKY}" stroke-width="4"/>',
    ),
    Terrain.WATER: motifs.water("Water"),
    Terrain.FIRE: Tile("Fire", EMBER, placed(FLAME, (-34, 6, 0.7), (34, 6, 0.7), (0, 2, 1.1))),
    Terrain.LAVA: Tile(
        "Lava",
        _BASALT,
        f'<g fill="none"><path d="{_CRACKS}" stroke="{RED}" stroke-width="14"/>'
        f'<path d="{_CRACKS}" stroke="{GOLD}" stroke-width="5"/></g>',
    ),
}

BARRIER = Figure(
    "Barrier",
    f'<g fill="none"><circle r="45" stroke="{VIOLET}" stroke-width="9"/>'
    f'<circle r="45" stroke="{WHITE}" stroke-width="3" stroke-dasharray="14 6"/></g>',
)
_PUFFS = "".join(f'<circle cx="35" r="12" transform="rotate({angle})"/>' for angle in range(0, 360, 30))
SMOKE_AROUND = Figure(
    "Smoke around a warrior",
    f'<g stroke="{WHITE}" stroke-width="5">{_PUFFS}</g><g fill="{STEEL}">{_PUFFS}<circle r="35"/></g>',
)
REFILL = Figure(
    "Floods next turn",
    f'<path d="M0-28C10-10 20-2 20 10A20 19 0 0 1-20 10C-20-2-10-10 0-28Z" fill="{SKY}" stroke="{BLACK}" '
    'stroke-width="4"/>',
)
_OUTLINED = f'stroke="{BLACK}" stroke-width="7" paint-order="stroke"'
GOAL = Figure(
    "Goal",
    f'<path d="M-26-44H-17V44H-26Z" fill="{WHITE}" {_OUTLINED}/>'
    f'<path d="M-15-42C5-50 15-30 40-38L30-18 40 2C15 10 5-10-15-2Z" fill="{GOLD}" {_OUTLINED}/>',
)
TOWER = Figure(
    "Tower",
    '<path d="M-32 45-20-12-32-22V-45H-19V-35H-7V-45H7V-35H19V-45H32V-22L20-12 32 45Z" '
    f'fill="{STEEL}" {_OUTLINED}/><path d="M-9 45V28A9 9 0 0 1 9 28V45Z" fill="{BLACK}"/>'
    f'<circle cy="-10" r="11" fill="{RED}" {_OUTLINED}/><circle cy="-10" r="4" fill="{WHITE}"/>',
)
ENERGIZER = Figure(
    "Energizer",
    f'<circle r="42" fill="{BLACK}" stroke="{GOLD}" stroke-width="7"/>'
    f'<path d="M10-32-20 6H-2L-10 32 20-6H2Z" fill="{GOLD}"/>',
)
FALLEN = silhouette(
    "Fallen",
    "M0-34C34-34 36 4 18 14V30H0Z",
    dark="M5-8a9 9 0 1 0 18 0a9 9 0 1 0-18 0ZM0 2 5 12H0ZM4 20H8V30H4Z",
)

_HELMET = "M0-28C16-28 23-17 23-4V10L10 24H0ZM0 28H12L22 19 36 26 30 38 14 43H0Z"
_VISOR, _EYES = "M0-5 19-11V1L6 6V19H0Z", "M3-2 16-6V-1L3 3Z"
_CRESTS = {
    "plume": "M0-47H5L8-26H0Z",
    "horns": "M20-20C30-22 33-32 31-44C44-30 41-10 22-5Z",
    "wings": "M22-14 44-36 42-18 35-14 39-8 22 4Z",
    "crown": "M0-46 8-33 20-43 20-18H0Z",
    "aerials": "M24-8V-44H28L32-8V8H24Z",
    "halo": "M0-46C20-46 36-32 37-12H31C30-28 18-39 0-39Z",
}
HUMANS = [silhouette(name, _HELMET + crest, _EYES, dark=_VISOR) for name, crest in _CRESTS.items()]
"""Each warrior of a scenario has a helmet of his own."""
ALIENS = {
    Species.CEPTEL: silhouette(
        "Ceptel",
        "M0-40C26-40 34-14 24 6C30 18 34 22 43 18C40 34 22 30 17 16C16 28 22 34 26 40C10 42 7 30 6 20L0 42Z",
        "M9-11a5 5 0 1 0 10 0a5 5 0 1 0-10 0Z",
        dark="M4-11a10 10 0 1 0 20 0a10 10 0 1 0-20 0Z",
    ),
    Species.VELTHRON: silhouette(
        "Velthron",
        "M0-26 10-28 16-45 23-24 42-32 32-8 42 2 24 12 14 40H0Z",
        "M8-4 21-12 18-2Z",
        dark="M4-2 26-18 22 2ZM0 16 16 12 11 30 7 20 3 32 0 22Z",
    ),
    Species.MOPHEK: silhouette(
        "Mophek",
        "M0-20 6-22C8-36 20-45 36-44L36-39C22-38 15-32 13-21C40-24 40 8 20 14"
        "C30 26 22 40 6 43C14 32 12 26 0 22Z",
        "M17-8a4 4 0 1 0 8 0a4 4 0 1 0-8 0Z",
        dark="M6-8C12-20 32-16 29-2C26 10 8 6 6-8Z",
    ),
    Species.JAJOZ: silhouette(
        "Jajoz",
        "M0-36H18L30-24V-8L42-2V26L26 40H0Z",
        "M0-17H7V-7H0Z",
        dark="M0-21H22V-3H0ZM0 12H26V28H20V19H13V28H6V19H0Z",
    ),
    Species.WAHN: silhouette(
        "Wahn",
        "M0-44C30-44 40-20 30 0C24 14 10 34 0 40Z",
        "M0-32 5-25 0-18Z",
        dark="M5 8C5-6 16-12 28-12C28 2 18 10 5 8ZM0 22H6V25H0ZM0-36 8-25 0-14Z",
    ),
}

SHOT_COLOURS = {
    Weapon.FROST: SKY,
    Weapon.HEAT: ORANGE,
    Weapon.ELECTRON: GOLD,
    Weapon.DISK: GREEN,
    Weapon.DART: PINK,
    Weapon.DISRUPTOR: VIOLET,
}

# By side: the outline and colour of its tokens, and the emoji that looks like them.
_SIDES = (
    (tokens.ROUND, BLUE, "🔵"),
    (tokens.SQUARE, RED, "🟥"),
    (tokens.DIAMOND, ORANGE, "🔶"),
    (tokens.TRIANGLE, PINK, "🔻"),
)


def side_emoji(side: int) -> str:
    return _SIDES[side][2]


def side_colour(side: int) -> Colour:
    return _SIDES[side][1]


def counter_number(field: Battlefield, warrior: Warrior) -> int | None:
    """What stands for him in pictures, if their font cannot write his name."""
    return None if can_draw(warrior.name) else list(field.warriors).index(warrior.name) + 1


def token_of(field: Battlefield, warrior: Warrior) -> Token:
    plate, colour, _ = _SIDES[warrior.side]
    figure = ALIENS.get(warrior.species) or HUMANS[list(field.warriors).index(warrior.name)]
    label = str(counter_number(field, warrior) or warrior.name)
    return Token((warrior.hex,), figure, colour, plate, label=label)
