"""What every board shares: the way through the sector above the stage, and the ship's state below it."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.pictures import lettering, widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.themes import BLUE, GOLD, GREEN, ORANGE, PINK, RED, SKY, TEAL, VIOLET, WHITE, Colour
from bot.pictures.warp_lancer.ships import THEME

MARGIN = 16
INNER = WIDTH - 2 * MARGIN
METER = 62
_HEADER, _HORIZON, _CARGO = 60, 60, 60
_TALL_TILE, _FLAT_TILE, _GAP = 124, 72, 8
_TALL_IN_A_ROW, _FLAT_IN_A_ROW = 6, 4
_SKIES = (BLUE, TEAL, VIOLET, PINK, ORANGE, RED)


class Stage(Protocol):
    @property
    def height(self) -> int: ...

    def draw(self, canvas: Canvas, box: Box) -> None: ...


class Progress(NamedTuple):
    place: str
    beacon: int
    beacons: int
    note: str


class Gauge(NamedTuple):
    label: str
    value: int
    most: int
    lost: int = 0
    gained: int = 0


class Slot(NamedTuple):
    """An installed card, and the Crystals on it."""

    icon: str
    label: str
    crystals: int
    most: int
    colour: Colour
    augmented: bool = False


class Stock(NamedTuple):
    icon: str
    text: str
    change: int
    short: bool


@dataclass(frozen=True)
class Board:
    progress: Progress
    stage: Stage
    gauges: tuple[Gauge, Gauge] | None
    """Hull and Crystals, unless the stage shows the Hull itself."""
    slots: tuple[Slot, ...]
    cargo: tuple[Stock, ...]

    def png(self) -> bytes:
        top = _HEADER + self.stage.height + _GAP
        tiles = _tiles(len(self.slots), top + (METER + 12 if self.gauges else 0))
        canvas = Canvas(THEME, tiles[-1].bottom + _CARGO + 4)
        _header(canvas, self.progress)
        self.stage.draw(canvas, Box(0, _HEADER, WIDTH, self.stage.height))
        if self.gauges:
            left, right = Box(MARGIN, top, INNER, METER).columns(2, gap=40)
            gauge(canvas, left, self.gauges[0], hull_colour(self.gauges[0]))
            gauge(canvas, right, self.gauges[1], SKY)
        for slot, box in zip(self.slots, tiles, strict=True):
            canvas.part(box, _tile, slot)
        shelf = Box(MARGIN, tiles[-1].bottom + _GAP, INNER, _CARGO - 12)
        for stock, box in zip(self.cargo, shelf.columns(len(self.cargo), gap=4), strict=True):
            _stock(canvas, box, stock)
        return canvas.png()


def gauge(canvas: Canvas, box: Box, shown: Gauge, colour: Colour) -> None:
    label, value, most, lost, gained = shown
    widgets.meter(canvas, box, label, value, most, colour, lost=lost, gained=gained)


def hull_colour(hull: Gauge) -> Colour:
    return GREEN if hull.value * 2 > hull.most else GOLD if hull.value * 4 > hull.most else RED


def drawable(name: str, otherwise: str) -> str:
    return name if lettering.can_draw(name) else otherwise


def sky(canvas: Canvas, box: Box, sector: int) -> None:
    """Each sector has its own stars, and its own world on the horizon."""
    canvas.part(Box(0, box.bottom - _HORIZON, WIDTH, _HORIZON), _horizon, sector)
    widgets.stars(canvas, box._replace(height=box.height - _HORIZON), sector)


def _horizon(canvas: Canvas, sector: int) -> None:
    box, colour = canvas.box, _SKIES[(sector - 1) % len(_SKIES)]
    for rise, strength in ((58, 0.12), (40, 0.22), (34, 0.12)):
        arc = [(x, box.bottom - rise + (x - 400) ** 2 / 2700) for x in range(0, WIDTH + 1, 20)]
        canvas.polygon([(0, box.bottom + 40), *arc, (WIDTH, box.bottom + 40)], THEME.tint(colour, strength))


def _header(canvas: Canvas, progress: Progress) -> None:
    y = _HEADER // 2
    left = MARGIN + canvas.text(progress.place, MARGIN, y, 30) + 30
    right = left + 34 * (progress.beacons - 1)
    if progress.beacons:
        canvas.part(
            Box(left - 16, y - 16, right - left + 32, 32), _beacons, progress.beacon, progress.beacons
        )
    room = WIDTH - MARGIN - right - 24
    canvas.text(progress.note, WIDTH - MARGIN, y, colour=THEME.muted, align="right", width=room)


def _beacons(canvas: Canvas, reached: int, count: int) -> None:
    canvas.fill(Box(16, 14, 34 * (count - 1), 4), THEME.edge)
    canvas.fill(Box(16, 14, 34 * max(0, reached - 1), 4), SKY)
    for number in range(1, count + 1):
        x = 16 + 34 * (number - 1)
        if number == reached:
            canvas.disc(x, 16, 28, WHITE, SKY, 5)
        else:
            canvas.disc(x, 16, 16, SKY if number < reached else THEME.back, THEME.edge, 2)


def _tiles(count: int, top: int) -> list[Box]:
    if count <= _TALL_IN_A_ROW:
        return Box(MARGIN, top, INNER, _TALL_TILE).columns(count, _GAP)
    rows = range(-(-count // _FLAT_IN_A_ROW))
    strips = (Box(MARGIN, top + row * (_FLAT_TILE + _GAP), INNER, _FLAT_TILE) for row in rows)
    return [box for strip in strips for box in strip.columns(_FLAT_IN_A_ROW, _GAP)][:count]


def _tile(canvas: Canvas, slot: Slot) -> None:
    box, online = canvas.box, slot.crystals > 0
    canvas.panel(box, THEME.panel if online else THEME.well, slot.colour if online else THEME.edge, 14)
    ink = WHITE if online else THEME.muted
    if box.height == _TALL_TILE:
        canvas.icon(slot.icon, box.centre_x, 34, 46, faded=not online)
        words = Box(6, 76, box.width - 12, 28)
    else:
        canvas.icon(slot.icon, 28, box.centre_y, 38, faded=not online)
        words = Box(50, 22, box.width - 56, 29)
    canvas.text(slot.label, words.centre_x, words.y, colour=ink, align="centre", width=words.width)
    crystals(canvas, words.centre_x, words.bottom, slot.crystals, slot.most, words.width)
    if slot.augmented:
        canvas.icon("⭐", 18, 17, 20, faded=not online)


def crystals(canvas: Canvas, x: int, y: int, held: int, most: int, width: int) -> None:
    size = min(24, width // max(1, most))
    widgets.pips(canvas, x, y, held, most, SKY, size, align="centre")


def _stock(canvas: Canvas, box: Box, stock: Stock) -> None:
    """What the last press changed has an arrow, up or down."""
    left = box.x + 40
    canvas.icon(stock.icon, box.x + 18, box.centre_y, 34)
    room = box.width - 42 - 20 * bool(stock.change)
    end = left + canvas.text(stock.text, left, box.centre_y, colour=RED if stock.short else WHITE, width=room)
    if stock.change:
        tip, y = (-9 if stock.change > 0 else 9), box.centre_y
        canvas.polygon(
            [(end + 4, y - tip), (end + 20, y - tip), (end + 12, y + tip)], GREEN if tip < 0 else RED
        )
