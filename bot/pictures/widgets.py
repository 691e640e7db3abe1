"""The furniture that all boards share: tracks, pips, badges and backdrops."""

import cmath
import random
from functools import lru_cache

from bot.pictures import lettering
from bot.pictures.canvas import Align, Box, Canvas
from bot.pictures.shapes import Shape
from bot.pictures.themes import WHITE, Colour, light

DIAMOND = "M0-44 34 0 0 44-34 0Z"
HEXAGON = "M0-43 37-21V21L0 43-37 21V-21Z"
HEART = "M0 40C-62-2-34-56 0-22C34-56 62-2 0 40Z"
_NARROWEST_SEGMENT = 11


def track(
    canvas: Canvas, box: Box, value: int, most: int, colour: Colour, *, lost: int = 0, gained: int = 0
) -> None:
    """A segment for each point, or a `bar` if they would be too thin.

    What was just `lost` is hollow and lies beyond the value. What was just `gained` is the value's pale end.
    """
    if not 0 < most <= box.width // _NARROWEST_SEGMENT:
        bar(canvas, box, value, most, colour, lost=lost, gained=gained)
    else:
        canvas.part(box, _segments, max(0, value), most, colour, lost + min(0, value), gained)


def _segments(canvas: Canvas, value: int, most: int, colour: Colour, lost: int, gained: int) -> None:
    gap = 3 if canvas.box.width < 20 * most else 5
    pitch = (canvas.box.width + gap) / most
    for number in range(most):
        box = Box(round(number * pitch), 0, round(pitch) - gap, canvas.box.height)
        if number < value:
            canvas.panel(box, light(colour) if number >= value - gained else colour, radius=5)
        elif number < value + lost:
            canvas.panel(box, canvas.theme.well, light(colour), radius=5, line=2)
        else:
            canvas.panel(box, canvas.theme.tint(colour), radius=5)


def bar(
    canvas: Canvas, box: Box, value: int, most: int, colour: Colour, *, lost: int = 0, gained: int = 0
) -> None:
    """Anything above nothing shows, however little."""

    def up_to(amount: int) -> Box:
        width = max(8, box.width * min(amount, most) // most) if amount > 0 and most > 0 else 0
        return box._replace(width=width)

    canvas.panel(box, canvas.theme.tint(colour), radius=6)
    if lost > 0:
        canvas.panel(up_to(value + lost), canvas.theme.well, light(colour), radius=6, line=2)
    if gained > 0:
        canvas.panel(up_to(value), light(colour), radius=6)
    canvas.panel(up_to(value - max(0, gained)), colour, radius=6)


def meter(
    canvas: Canvas,
    box: Box,
    label: str,
    value: int,
    most: int,
    colour: Colour,
    *,
    lost: int = 0,
    gained: int = 0,
) -> None:
    """A label and "11 / 20" above a track. The box should be about 66 px high."""
    y = box.y + 16
    taken = canvas.text(f"/ {most}", box.right, y + 2, colour=canvas.theme.muted, align="right") + 8
    taken += canvas.text(str(value), box.right - taken, y, 36, weight="Black", align="right") + 12
    canvas.text(label, box.x, y + 2, colour=canvas.theme.muted, width=box.width - taken)
    track(
        canvas,
        Box(box.x, box.y + 40, box.width, box.height - 40),
        value,
        most,
        colour,
        lost=lost,
        gained=gained,
    )


def pips(
    canvas: Canvas,
    x: int,
    y: int,
    value: int,
    most: int,
    colour: Colour,
    size: int = 30,
    *,
    outline: str = DIAMOND,
    lost: int = 0,
    align: Align = "left",
) -> int:
    """`value` solid pips, and hollow ones up to `most`, of which the `lost` are struck. Returns the width."""
    most = min(most, canvas.box.width // size)
    left = _left(x, most * size, align) + size // 2
    for number in range(most):
        edge = colour if number < value + lost else canvas.theme.tint(colour, 0.5)
        pip = _pip(outline, colour if number < value else "none", edge, value <= number < value + lost)
        canvas.shape(pip, left + number * size, y, size)
    return most * size


@lru_cache(maxsize=128)
def _pip(outline: str, fill: Colour, edge: Colour, struck: bool) -> Shape:
    stroke = f'<path d="M-34 34 34-34" stroke="{WHITE}" stroke-width="11"/>' if struck else ""
    return Shape(f'<path d="{outline}" fill="{fill}" stroke="{edge}" stroke-width="9"/>{stroke}')


def badge(
    canvas: Canvas,
    text: str,
    x: int,
    y: int,
    colour: Colour = WHITE,
    fill: Colour | None = None,
    *,
    icon: str = "",
    edge: Colour | None = None,
    size: int = 28,
    align: Align = "centre",
    width: int | None = None,
) -> Box:
    """Text, and perhaps an emoji, on a pill no wider than `width`. Returns where it went."""
    padding, lead = size * 3 // 7, size + 10 if icon else 0
    room = None if width is None else width - 2 * padding - lead
    whole = lettering.fit(text, size, "Bold", room).width + 2 * padding + lead
    box = Box(_left(x, whole, align), y - size * 3 // 4, whole, size * 3 // 2)
    canvas.panel(box, fill or canvas.theme.well, edge, radius=size // 2, line=2)
    if icon:
        canvas.icon(icon, box.x + padding + size // 2, y, size + 2)
    canvas.text(text, box.x + padding + lead, y, size, colour, width=room)
    return box


def rays(canvas: Canvas, box: Box, colour: Colour, radius: int = 14) -> None:
    """A sunburst in tints of the colour, to stand behind a portrait or a trophy."""
    canvas.part(box, _rays, colour, radius)


def _rays(canvas: Canvas, colour: Colour, radius: int) -> None:
    theme, box = canvas.theme, canvas.box
    canvas.panel(box, theme.tint(colour, 0.35), radius=radius)
    burst = Canvas(theme, box.height, box.width)
    burst.fill(box, theme.tint(colour, 0.35))
    centre, reach, count = complex(*box.centre), box.width + box.height, 14
    for ray in range(count):
        ends = (centre + cmath.rect(reach, cmath.tau * (ray + side) / count) for side in (0.25, 0.75))
        burst.polygon([box.centre, *((end.real, end.imag) for end in ends)], theme.tint(colour, 0.5))
    inside = canvas.swatch.index(theme.tint(colour, 0.35))
    canvas.image.paste(burst.image, mask=canvas.image.point(lambda index: 255 * (index == inside)))


def stars(canvas: Canvas, box: Box, seed: int = 0) -> None:
    """A night sky. The same seed gives the same one."""
    for x, y, size, strength in _sky(box.width, box.height, seed):
        canvas.fill(Box(box.x + x, box.y + y, size, size), canvas.theme.tint(WHITE, strength))


@lru_cache(maxsize=32)
def _sky(width: int, height: int, seed: int) -> list[tuple[int, int, int, float]]:
    chance = random.Random(seed)
    return [
        (
            chance.randrange(width - 3),
            chance.randrange(height - 3),
            chance.choice((2, 2, 3)),
            chance.choice((0.25, 0.5, 0.75)),
        )
        for _ in range(width * height // 5000)
    ]


def _left(x: int, width: int, align: Align) -> int:
    return x - {"left": 0, "centre": width // 2, "right": width}[align]
