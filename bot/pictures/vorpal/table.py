"""The table in play: the face-up card, the hero beside it, and below them what the last press did."""

from typing import NamedTuple

from bot.pictures import dice, lettering, widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import GOLD, GREEN, RED, VORPAL, WHITE, Colour, light
from bot.pictures.vorpal.cards import Face, Wounds, draw_card

_HEIGHT = 644
_LEFT, _WIDTH = 412, 372
_HEALTH, _POINTS = Box(_LEFT, 56, _WIDTH, 28), Box(_LEFT, 140, _WIDTH, 28)
_SLOTS = Box(_LEFT, 182, _WIDTH, 128).columns(3)
_BARE = ("👊", "👕", "💍")
_OUTLOOK = Box(_LEFT, 402, _WIDTH, 94)
_STRIP = Box(16, 508, 768, 124)
_DICE_WIDTH = 440
_NARROWEST_STEP, _WIDE_STEP = 104, 240


class Track(NamedTuple):
    value: int
    most: int
    change: int = 0


class Hero(NamedTuple):
    health: Track
    points: Track
    escapes: Track
    gear: tuple[str, ...]
    """The icons of the Weapon, the Armor and the Relic. An empty slot has none."""
    fight: str
    defense: int
    cards_left: int


class Roll(NamedTuple):
    monster: str
    """Its icon, or nothing for a roll of the hero's."""
    dice: tuple[int, ...]
    total: int
    result: str
    hit: bool


class Step(NamedTuple):
    """A card that the last press dealt with."""

    icon: str
    verb: str
    gain: str
    colour: Colour


class Tabletop(NamedTuple):
    face: Face
    wounds: Wounds | None
    hero: Hero
    outlook: tuple[tuple[str, Colour], ...]
    """One or two lines on what the decision turns on."""
    rolls: tuple[Roll, ...]
    steps: tuple[Step, ...]
    is_ambush: bool
    """Then the dice fell after the steps, and lie to their right."""

    def png(self) -> bytes:
        canvas = Canvas(VORPAL, _HEIGHT)
        canvas.part(canvas.box, _furniture, self.hero.health.most, self.hero.points.most)
        draw_card(canvas, self.face, self.wounds)
        _hero(canvas, self.hero)
        top = _OUTLOOK.centre_y - 20 * (len(self.outlook) - 1)
        for number, (line, colour) in enumerate(self.outlook):
            size = 40 if number == 0 and self.wounds else 30
            y, room = top + 42 * number, _WIDTH - 24
            canvas.text(line, _OUTLOOK.centre_x, y, size, colour, align="centre", width=room)
        if self.rolls or self.steps:
            _last_press(canvas, self.rolls, self.steps, self.is_ambush)
        else:
            canvas.part(_STRIP, _quest, self.hero.points.most)
        return canvas.png()


def _furniture(canvas: Canvas, most_health: int, goal: int) -> None:
    """All that is the same on every board."""
    for track, label, most in ((_HEALTH, "Health", most_health), (_POINTS, "Quest Points", goal)):
        canvas.text(label, _LEFT, track.y - 22, colour=VORPAL.muted)
        canvas.text(f"/ {most}", track.right, track.y - 22, colour=VORPAL.muted, align="right")
    canvas.panel(_POINTS, VORPAL.tint(GOLD), radius=6)
    canvas.text("Cards left", _LEFT, 380, colour=VORPAL.muted)
    canvas.panel(_OUTLOOK, VORPAL.well)
    canvas.panel(_STRIP)


def _hero(canvas: Canvas, hero: Hero) -> None:
    for box, (value, most, _) in ((_HEALTH, hero.health), (_POINTS, hero.points)):
        x = box.right - lettering.width_of(f"/ {most}") - 8
        canvas.text(str(value), x, box.y - 24, 36, weight="Black", align="right", width=112)
    health, most, change = hero.health
    widgets.track(canvas, _HEALTH, health, most, RED, lost=max(0, -change), gained=max(0, change))
    # A rounded bar would be a new sprite for nearly every score.
    (points, goal, gained), bar = hero.points, _POINTS.inset(4)
    for amount, colour in ((points, WHITE), (points - gained, GOLD)):
        canvas.fill(Box(bar.x, bar.y, -(-bar.width * min(amount, goal) // goal), bar.height), colour)
    captions = (hero.fight, f"Def {hero.defense}", "")
    for box, icon, bare, caption in zip(_SLOTS, hero.gear, _BARE, captions, strict=True):
        canvas.part(box, _slot, icon, bare, caption)
    canvas.part(Box(_LEFT, 314, _WIDTH, 48), _escapes, hero.escapes.value, hero.escapes.most)
    canvas.text(str(hero.cards_left), _LEFT + _WIDTH, 380, 32, weight="Black", align="right")


def _slot(canvas: Canvas, icon: str, bare: str, caption: str) -> None:
    box, ink = canvas.box, WHITE if icon or caption else VORPAL.muted
    canvas.panel(box, VORPAL.panel if icon else VORPAL.well, VORPAL.muted if icon else VORPAL.panel)
    canvas.icon(icon or bare, box.centre_x, 47, 68, faded=not icon)
    canvas.text(
        caption or "Relic", box.centre_x, box.bottom - 24, colour=ink, align="centre", width=box.width - 14
    )


def _escapes(canvas: Canvas, left: int, most: int) -> None:
    canvas.text("Runs left", 0, 24, colour=VORPAL.muted)
    for number in range(most):
        canvas.icon("🏃", _WIDTH - 20 - 48 * (most - 1 - number), 24, 46, faded=number >= left)


def _last_press(canvas: Canvas, rolls: tuple[Roll, ...], steps: tuple[Step, ...], is_ambush: bool) -> None:
    room = _STRIP.inset(8)
    if rolls:
        spare = room.width - _DICE_WIDTH
        x = room.x + (spare * is_ambush if steps else spare // 2)
        for number, roll in enumerate(rolls):
            _roll(canvas, x, room.centre_y + 56 * number - 28 * (len(rolls) - 1), roll)
        room = Box(room.x if is_ambush else room.right - spare, room.y, spare, room.height)
    most = room.width // _NARROWEST_STEP
    if len(steps) > most:
        steps = (*steps[: most - 1], Step("🃏", "", f"{len(steps) - most + 1} more", VORPAL.muted))
    for box, step in zip(room.columns(len(steps), gap=0), steps, strict=False):
        if box.x > _STRIP.x + 8:
            canvas.fill(Box(box.x - 1, box.y + 8, 3, box.height - 16), VORPAL.edge)
        _step(canvas, box, step)


def _quest(canvas: Canvas, goal: int) -> None:
    canvas.panel(canvas.box)
    for x, icon, first, second in (
        (24, "⭐", f"Gather {goal}", "Quest Points"),
        (420, "🚪", "Then get", "out alive"),
    ):
        canvas.icon(icon, x + 48, 62, 72)
        canvas.text(first, x + 104, 42, 36, GOLD, weight="Black")
        canvas.text(second, x + 104, 84, 32)


def _roll(canvas: Canvas, x: int, y: int, roll: Roll) -> None:
    if roll.monster:
        canvas.icon(roll.monster, x + 32, y, 48)
    else:
        canvas.text("You", x + 32, y, align="centre")
    pitch = min(54, 180 // len(roll.dice))
    for number, value in enumerate(roll.dice):
        dice.d6(
            canvas, x + 66 + pitch * number + pitch // 2, y, value, pitch - 4, RED if roll.monster else WHITE
        )
    canvas.text(str(roll.total), x + 280, y, 36, weight="Black", align="centre", width=60)
    colour = (light(RED) if roll.monster else GREEN) if roll.hit else VORPAL.muted
    canvas.text(roll.result, x + 322, y, 32, colour, weight="Black", width=108)


def _step(canvas: Canvas, box: Box, step: Step) -> None:
    if box.width < _WIDE_STEP:
        canvas.icon(step.icon, box.centre_x, box.y + 36, 60)
        caption, y = step.gain or step.verb, box.bottom - 20
        canvas.text(caption, box.centre_x, y, colour=step.colour, align="centre", width=box.width - 12)
        return
    x = box.centre_x - 70
    canvas.icon(step.icon, x, box.centre_y, 68)
    canvas.text(step.verb, x + 50, box.centre_y - 20 * bool(step.gain), 32, width=132)
    canvas.text(step.gain, x + 50, box.centre_y + 22, 32, step.colour, weight="Black", width=132)
