"""Terrain and markers that every game's map can use."""

from bot.pictures.terrain import Tile
from bot.pictures.themes import BLACK, GOLD, ORANGE, SKY, WHITE
from bot.pictures.tokens import Figure

MOSS, PINE, LEAF, SEA, EMBER, STEEL = "#245434", "#389050", "#6cc464", "#2064b0", "#9c2c18", "#b4c0cc"
COLOURS = (MOSS, PINE, LEAF, SEA, EMBER, STEEL, "#183c28", "#1c4478")


def placed(svg: str, *places: tuple[float, float, float]) -> str:
    """A copy at each x, y and size."""
    return "".join(f'<g transform="translate({x} {y}) scale({size})">{svg}</g>' for x, y, size in places)


TREE = (
    '<path d="M0-40 17-14H10L25 10H15L30 32H5V42H-5V32H-30L-15 10H-25L-10-14H-17Z" '
    f'fill="{PINE}" stroke="#183c28" stroke-width="5"/>'
    f'<path d="M0-38V30H-27L-12 8H-22L-7-16H-14Z" fill="{LEAF}"/>'
)
FLAME = (
    ""
    f'<path d="M2-42C8-20 28-12 26 14'
    f'C24 44-26 44-26 14C-26 0-18-6-15-18L-8-8C-10-22-4-32 2-42Z" fill="{ORANGE}"/>'
    f'<path d="M0-4C6 8 14 12 13 22C11 38-13 38-13 22C-13 12-4 8 0-4Z" fill="{GOLD}"/>'
)
_WAVE = f'<path d="M-27 0q9 12 18 0q9 12 18 0q9 12 18 0" fill="none" stroke="{SKY}" stroke-width="6"/>'


def water(label: str) -> Tile:
    return Tile(label, SEA, placed(_WAVE, (-14, -20, 1), (14, 14, 1)))


SMOKE = Figure(
    "Smoke",
    f'<path d="M-30 28A19 19 0 0 1-33-9A20 20 0 0 1 0-22A19 19 0 0 1 32-8A18 18 0 0 1 30 28Z" fill="{STEEL}" '
    f'stroke="{WHITE}" stroke-width="4"/><path d="M-22 4q10-12 20 0M4 14q10-12 20 0" fill="none" '
    f'stroke="{BLACK}" stroke-opacity=".35" stroke-width="4"/>',
)
