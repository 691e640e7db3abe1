"""The route map's colours, and their 8-bit palette."""

from enum import Enum

from PIL import Image

Rgb = tuple[int, int, int]


class Colour(Enum):
    NIGHT = (28, 32, 40)
    WHITE = (252, 252, 252)
    SAND = (232, 224, 200)
    DUNE = (196, 184, 152)
    BARK = (104, 92, 68)
    LEAF = (140, 192, 120)
    PINE = (36, 96, 56)
    FROST = (220, 240, 248)
    GLACIER = (132, 188, 216)
    SEA = (44, 104, 176)
    AMBER = (252, 176, 64)
    FLAME = (212, 60, 24)
    BASALT = (92, 24, 24)
    GOLD = (252, 220, 48)
    ASH = (148, 152, 160)
    SLATE = (76, 80, 92)
    VIOLET = (140, 64, 200)
    BLUE = (24, 88, 224)
    RED = (208, 32, 48)


_RGBS: list[Rgb] = [colour.value for colour in Colour]
# Smooth edges need the shades between two colours that touch.
_NEIGHBOURS = [
    *((colour, edge) for colour in Colour for edge in (Colour.NIGHT, Colour.WHITE)),
    (Colour.SAND, Colour.BARK),
    (Colour.SAND, Colour.DUNE),
    (Colour.LEAF, Colour.PINE),
    (Colour.FROST, Colour.GLACIER),
    (Colour.FROST, Colour.SEA),
    (Colour.SEA, Colour.GLACIER),
    (Colour.AMBER, Colour.FLAME),
    (Colour.BASALT, Colour.AMBER),
    (Colour.ASH, Colour.SLATE),
]
_SHADES = [
    tuple(low + (high - low) * fifths // 5 for low, high in zip(one.value, other.value, strict=True))
    for one, other in _NEIGHBOURS
    for fifths in range(1, 5)
    if one is not other
]
PALETTE = bytes(channel for rgb in (*_RGBS, *_SHADES) for channel in rgb)
# Always the same image, because Pillow keeps its table of nearest colours there.
_SWATCH = Image.new("P", (1, 1))
_SWATCH.putpalette(PALETTE)


def to_palette(image: Image.Image) -> Image.Image:
    opaque = image if image.mode == "RGB" else image.convert("RGB")
    return opaque.quantize(palette=_SWATCH, dither=Image.Dither.NONE)
