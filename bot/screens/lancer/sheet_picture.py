"""A mech's sheet, drawn: its portrait, its tracks, a few figures and its loadout."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from bot.pictures import lettering, widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.shapes import Shape
from bot.pictures.themes import BLACK, GOLD, GREEN, ORANGE, RED, SKY, VIOLET, WHITE, Colour, light
from bot.pictures.tokens import Figure
from bot.screens.lancer.art import THEME

MOST_ARMS, _MOST_CHIP_LINES, _MOST_ROWS = 5, 4, 7
"""A client shrinks a tall picture, so weapons and lines of chips share their room."""
_MARGIN, _INNER = 20, WIDTH - 40
_TITLE_HEIGHT, _BAY_HEIGHT, _FIGURES_HEIGHT, _SKILLS_HEIGHT = 122, 250, 90, 44
_ARM_HEIGHT, _CHIP_HEIGHT = 80, 44
_ARM_NAME_WIDTH = 470
_MOST_PIPS = 6


class Track(NamedTuple):
    now: int
    most: int


class Arm(NamedTuple):
    name: str
    icon: str
    damage: str
    kind: str
    detail: str
    fault: str = ""
    """Why it cannot be fired now."""


class Chip(NamedTuple):
    text: str
    colour: Colour
    spent: bool = False

    @property
    def width(self) -> int:
        return lettering.width_of(self.text) + 24


def shows_whole(text: str, width: int) -> bool:
    return lettering.can_draw(text) and lettering.fit(text, width=width).text == " ".join(text.split())


def arm_fits(name: str) -> bool:
    return shows_whole(name, _ARM_NAME_WIDTH)


def title_fits(name: str) -> bool:
    return shows_whole(name, _INNER)


def chips_that_fit(chips: Sequence[Chip], arms: int) -> list[Chip]:
    """In their order. The message has to name the rest."""
    whole = [chip for chip in chips if lettering.can_draw(chip.text) and chip.width <= _INNER]
    return [chip for chip, _, line in _flowed(whole) if line < min(_MOST_CHIP_LINES, _MOST_ROWS - arms)]


@dataclass(frozen=True)
class SheetPicture:
    title: str
    subtitle: str
    figure: Figure
    colour: Colour
    size: float
    hp: Track
    heat: Track
    structure: Track
    stress: Track
    figures: tuple[tuple[str, str], ...]
    skills: tuple[tuple[str, str], ...]
    arms: tuple[Arm, ...]
    chips: tuple[Chip, ...]
    banner: str = ""
    """What became of a mech that is out of the fight."""

    def png(self) -> bytes:
        figures_top = _TITLE_HEIGHT + _BAY_HEIGHT + 12
        arms_top = figures_top + _FIGURES_HEIGHT + _SKILLS_HEIGHT
        chips_top = arms_top + _ARM_HEIGHT * len(self.arms)
        chips = list(_flowed(self.chips))
        canvas = Canvas(THEME, chips_top + _CHIP_HEIGHT * (chips[-1][2] + 1 if chips else 0) + 14)
        canvas.fill(Box(0, 0, WIDTH, 6), self.colour)
        canvas.text(self.title, _MARGIN, 50, 48, weight="Black", width=_INNER)
        canvas.text(self.subtitle, _MARGIN, 95, colour=light(self.colour), width=_INNER)
        bay = Box(_MARGIN, _TITLE_HEIGHT, 300, _BAY_HEIGHT)
        canvas.part(bay, _bay, self.figure, self.colour, min(self.size, 2), bool(self.banner))
        if self.banner:
            widgets.badge(canvas, self.banner, *bay.centre, fill=BLACK, edge=RED, size=36, width=bay.width)
        self._tracks(canvas, Box(bay.right + 24, bay.y, _INNER - bay.width - 24, bay.height))
        canvas.part(
            Box(_MARGIN, figures_top, _INNER, arms_top - figures_top), _figures, self.figures, self.skills
        )
        for number, arm in enumerate(self.arms):
            canvas.part(Box(_MARGIN, arms_top + number * _ARM_HEIGHT, _INNER, _ARM_HEIGHT - 6), _arm, arm)
        for chip, x, line in chips:
            canvas.part(Box(_MARGIN + x, chips_top + line * _CHIP_HEIGHT, chip.width, 38), _chip, chip)
        return canvas.png()

    def _tracks(self, canvas: Canvas, box: Box) -> None:
        is_hurt, is_hot = 2 * self.hp.now <= self.hp.most, 2 * self.heat.now >= self.heat.most
        bars = (("HP", self.hp, RED if is_hurt else GREEN), ("Heat", self.heat, RED if is_hot else ORANGE))
        for number, (label, track, colour) in enumerate(bars):
            top = box.y + 80 * number
            taken = canvas.text(str(track.now), box.x, top + 20, 52, weight="Black") + 8
            canvas.text(f"/ {track.most}", box.x + taken, top + 27, 32, THEME.muted)
            canvas.text(label, box.right, top + 27, 32, light(colour), align="right")
            widgets.track(canvas, Box(box.x, top + 46, box.width, 24), *track, colour)
        pips = (
            ("Structure", self.structure, SKY, widgets.DIAMOND),
            ("Stress", self.stress, VIOLET, widgets.HEXAGON),
        )
        for number, (label, track, colour, outline) in enumerate(pips):
            y = box.y + 183 + 46 * number
            taken = canvas.text(str(track.now), box.x, y, 44, weight="Black") + 10
            if track.most > _MOST_PIPS:
                canvas.text(f"/ {track.most}", box.x + taken, y + 4, 32, THEME.muted)
            else:
                size = 44 if track.most < _MOST_PIPS else 38
                widgets.pips(canvas, box.x + taken, y, *track, colour, size, outline=outline)
            canvas.text(label, box.right, y + 2, 32, light(colour), align="right")


def _flowed(chips: Sequence[Chip]) -> Iterator[tuple[Chip, int, int]]:
    """Each with its left edge and the number of its line."""
    x = line = 0
    for chip in chips:
        if x + chip.width > _INNER:
            x, line = 0, line + 1
        yield chip, x, line
        x += chip.width + 8


def _bay(canvas: Canvas, figure: Figure, colour: Colour, size: float, is_out: bool) -> None:
    box, theme = canvas.box, canvas.theme
    widgets.rays(canvas, box, theme.edge if is_out else colour)
    floor = f'<ellipse rx="48" ry="7" fill="{theme.back}" stroke="{theme.edge if is_out else colour}"/>'
    canvas.shape(Shape(floor, 100, 16), box.centre_x, box.bottom - 28, 250)
    width = 168 if size < 1 else 216 if size < 2 else 240
    canvas.shape(Shape(figure.svg), box.centre_x, box.bottom - 26 - width * 42 // 100, width, faded=is_out)


def _figures(canvas: Canvas, figures: Sequence[tuple[str, str]], skills: Sequence[tuple[str, str]]) -> None:
    tiles = canvas.box._replace(height=_FIGURES_HEIGHT - 8).columns(len(figures), gap=8)
    for (label, value), box in zip(figures, tiles, strict=True):
        canvas.panel(box, radius=12)
        canvas.text(value, box.centre_x, 27, 44, weight="Black", align="centre", width=box.width - 12)
        canvas.text(label, box.centre_x, 63, colour=THEME.muted, align="centre", width=box.width - 10)
    widths = [lettering.width_of(label) + 10 + lettering.width_of(value, 32) for label, value in skills]
    x, y, gap = 12, _FIGURES_HEIGHT + 15, (canvas.box.width - 24 - sum(widths)) // (len(skills) - 1)
    for label, value in skills:
        x += canvas.text(label, x, y, colour=THEME.muted) + 10
        x += canvas.text(value, x, y - 1, 32, THEME.muted if value == "0" else WHITE) + gap


def _arm(canvas: Canvas, arm: Arm) -> None:
    box, muted = canvas.box, THEME.muted
    canvas.panel(box, THEME.well if arm.fault else None, RED if arm.fault else None, radius=12, line=2)
    canvas.icon(arm.icon, 42, box.centre_y, 48, faded=bool(arm.fault))
    canvas.text(arm.name, 84, 22, 32, muted if arm.fault else WHITE, width=_ARM_NAME_WIDTH)
    below, ink = (arm.fault, light(RED)) if arm.fault else (arm.detail, muted)
    canvas.text(below, 84, 54, colour=ink, weight="Medium", width=_ARM_NAME_WIDTH + 30)
    right = box.right - 16
    canvas.text(
        arm.damage, right, 23, 36, muted if arm.fault else GOLD, weight="Black", align="right", width=176
    )
    canvas.text(arm.kind, right, 54, colour=muted, weight="Medium", align="right", width=150)


def _chip(canvas: Canvas, chip: Chip) -> None:
    box = canvas.box
    if chip.spent:
        canvas.panel(box, THEME.well, THEME.edge, radius=12, line=2)
    else:
        canvas.panel(box, THEME.tint(chip.colour), radius=12)
    canvas.text(
        chip.text, *box.centre, colour=THEME.muted if chip.spent else light(chip.colour), align="centre"
    )
