"""The ships face to face, with the dice and the shots of the last round."""

import cmath
from typing import NamedTuple

from bot.pictures import dice, widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.themes import GOLD, GREEN, ORANGE, RED, SKY, WHITE, Colour, light
from bot.pictures.warp_lancer import frame
from bot.pictures.warp_lancer.frame import MARGIN, METER, Gauge
from bot.pictures.warp_lancer.ships import THEME, Craft, silhouette

_SPACE, _CROWDED_SPACE, _FACTS = 226, 156, 42
_SIDE = 364
_DIE, _LARGE_DICE, _MOST_DICE = 44, 5, 8

_CIRCLE = [cmath.rect(1, cmath.tau * step / 48) for step in range(49)]


class Salvo(NamedTuple):
    rolls: tuple[tuple[int, bool], ...]
    """Each die, and whether it hit."""
    damage: int
    verdict: str


class Fighter(NamedTuple):
    craft: Craft
    hull: Gauge
    shield: int
    facts: tuple[tuple[str, str], ...]
    """An icon or none, and a few words."""


class Duel(NamedTuple):
    sector: int
    ours: Fighter
    theirs: tuple[Fighter, ...]
    target: int = 0
    fired: Salvo | None = None
    taken: Salvo | None = None
    troubles: tuple[str, ...] = ()
    """Their icons."""
    prize: tuple[str, ...] = ()

    @property
    def height(self) -> int:
        return len(self.theirs) * (self._space + METER + _FACTS)

    @property
    def _space(self) -> int:
        return _SPACE if len(self.theirs) == 1 else _CROWDED_SPACE

    def draw(self, canvas: Canvas, box: Box) -> None:
        view = box._replace(height=box.height - METER - _FACTS - 4)
        frame.sky(canvas, view, self.sector)
        blocks, width = box.rows(len(self.theirs), gap=0), 250 if len(self.theirs) == 1 else 170
        centres = [(650, block.y + self._space // 2) for block in blocks]
        ours = (150, view.centre_y)
        _ship(canvas, self.ours, ours, 250)
        for fighter, centre, block in zip(self.theirs, centres, blocks, strict=True):
            _ship(canvas, fighter, centre, width)
            _state(canvas, fighter, WIDTH - MARGIN - _SIDE, block.y + self._space, RED)
        _state(canvas, self.ours, MARGIN, view.bottom + 4, frame.hull_colour(self.ours.hull))
        x, y = centres[self.target]
        if self.fired:
            _shot(canvas, (ours[0] + 120, ours[1] - 8), (x - width // 3, y - 8), self.fired, GREEN)
        if self.taken:
            x, y = next((at for at, foe in zip(centres, self.theirs, strict=True) if foe.hull.value), (x, y))
            _shot(canvas, (x - width // 2, y + 10), (ours[0] + 84, ours[1] + 12), self.taken, RED)
        middle = 400 if len(self.theirs) == 1 else 330
        if self.fired:
            _dice(canvas, middle, view.y + 28, self.fired, WHITE, GREEN, 1)
        if self.taken:
            _dice(canvas, middle, view.bottom - 30, self.taken, RED, light(RED), -1)
        if self.prize and not (self.fired or self.taken):
            canvas.text("Win for", 400, view.y + 40, colour=THEME.muted, align="centre")
            for number, gain in enumerate(self.prize[:4]):
                canvas.text(gain, 400, view.y + 80 + 36 * number, 32, GOLD, align="centre", width=200)
        for number, icon in enumerate(self.troubles[:5]):
            canvas.disc(40 + 52 * number, view.y + 26, 48, THEME.tint(ORANGE), ORANGE)
            canvas.icon(icon, 40 + 52 * number, view.y + 26, 30)


def _ship(canvas: Canvas, fighter: Fighter, at: tuple[int, int], width: int) -> None:
    alive = fighter.hull.value > 0
    canvas.shape(silhouette(fighter.craft), *at, width, faded=not alive)
    if not alive:
        canvas.icon("💥", *at, 72)
    elif fighter.shield:
        canvas.line([(at[0] + p.real * width * 0.55, at[1] + p.imag * width * 0.41) for p in _CIRCLE], SKY)
        x, y = (at[0], at[1] + 88) if width > 200 else (at[0] - 120, at[1] + 50)
        widgets.badge(canvas, str(fighter.shield), x, y, icon="🛡️", edge=SKY)


def _state(canvas: Canvas, fighter: Fighter, x: int, y: int, colour: Colour) -> None:
    frame.gauge(canvas, Box(x, y, _SIDE, METER), fighter.hull, colour)
    canvas.part(Box(x, y + METER + 4, _SIDE, _FACTS - 4), _facts, fighter.facts)


def _facts(canvas: Canvas, facts: tuple[tuple[str, str], ...]) -> None:
    x, y = 0, canvas.box.centre_y + 2
    for icon, text in facts:
        if icon:
            canvas.icon(icon, x + 14, y, 28)
            x += 32
        x += canvas.text(text, x, y, width=max(28, canvas.box.width - x)) + 14


def _shot(canvas: Canvas, start: tuple[int, int], end: tuple[int, int], salvo: Salvo, colour: Colour) -> None:
    canvas.line([start, end], THEME.tint(colour, 0.35), 11 if salvo.damage else 4)
    if salvo.damage:
        canvas.line([start, end], light(colour), 4)
        canvas.icon("💥", *end, 56)


def _dice(canvas: Canvas, x: int, y: int, salvo: Salvo, colour: Colour, ink: Colour, down: int) -> None:
    """Many dice are drawn smaller, and if they still do not fit, the hits come first."""
    rolls = salvo.rolls
    if len(rolls) > _MOST_DICE:
        rolls = tuple(sorted(rolls, key=lambda roll: not roll[1])[:_MOST_DICE])
    size = _DIE if len(rolls) <= _LARGE_DICE else 32
    left = x - (len(rolls) - 1) * (size + 3) // 2
    for number, (face, hit) in enumerate(rolls):
        dice.d6(canvas, left + number * (size + 3), y, face, size, colour, faded=not hit)
    canvas.text(salvo.verdict, x, y + down * 44, colour=ink, align="centre", width=240)
