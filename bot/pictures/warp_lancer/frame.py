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
_TALL_TILE, _FLAT_TILE, _GAP = 132, 72, 8
_TALL_IN_A_ROW, _FLAT_IN_A_ROW = 6, 4
_STOCK_ICON, _ARROW, _STOCK_GAP, _TILE_EDGE = 40, 22, 18, 9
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
    strength: str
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
        places = tiles(len(self.slots), top + (METER + 12 if self.gauges else 0))
        canvas = Canvas(THEME, places[-1].bottom + _CARGO + 4)
        _header(canvas, self.progress)
        self.stage.draw(canvas, Box(0, _HEADER, WIDTH, self.stage.height))
        if self.gauges:
            left, right = Box(MARGIN, top, INNER, METER).columns(2, gap=40)
            gauge(canvas, left, self.gauges[0], hull_colour(self.gauges[0]))
            gauge(canvas, right, self.gauges[1], SKY)
        for slot, box in zip(self.slots, places, strict=True):
            canvas.part(box, _tile, slot)
        shelf = Box(MARGIN, places[-1].bottom + _GAP, INNER, _CARGO - 12)
        for stock, box in zip(self.cargo, stock_boxes(shelf, self.cargo), strict=True):
            canvas.part(box, _stock, stock)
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


def tiles(count: int, top: int) -> list[Box]:
    if count <= _TALL_IN_A_ROW:
        return Box(MARGIN, top, INNER, _TALL_TILE).columns(count, _GAP)
    rows = range(-(-count // _FLAT_IN_A_ROW))
    strips = (Box(MARGIN, top + row * (_FLAT_TILE + _GAP), INNER, _FLAT_TILE) for row in rows)
    return [box for strip in strips for box in strip.columns(_FLAT_IN_A_ROW, _GAP)][:count]


def _tile(canvas: Canvas, slot: Slot) -> None:
    box, online = canvas.box, slot.crystals > 0
    canvas.panel(box, THEME.panel if online else THEME.well, slot.colour if online else THEME.edge, 14)
    ink = WHITE if online else THEME.muted
    room, is_tall = room_in(box), box.height == _TALL_TILE
    taken = lettering.width_of(slot.strength)
    lines = name_lines(slot.label, box)
    if is_tall:
        x, y, size, top = box.centre_x - taken // 2, 26, 38, 76 - 14 * (len(lines) - 1)
        crystals(canvas, box.centre_x, 116, slot.crystals, slot.most, room)
    else:
        x, y, size, top = 24, 52, 26, 21
        left = 42 + taken
        right = box.width - _TILE_EDGE - 20 * slot.augmented
        crystals(canvas, (left + right) // 2, y, slot.crystals, slot.most, right - left)
    canvas.icon(slot.icon, x, y, size, faded=not online)
    canvas.text(slot.strength, x + size // 2 + 1, y, colour=ink)
    for number, line in enumerate(lines):
        canvas.text(line, box.centre_x, top + 28 * number, colour=ink, align="centre", width=room)
    if slot.augmented:
        canvas.icon("⭐", *((18, 17) if is_tall else (box.width - 18, y)), 20, faded=not online)


def room_in(tile: Box) -> int:
    return tile.width - 2 * _TILE_EDGE


def name_lines(name: str, tile: Box) -> tuple[str, ...]:
    return lettering.wrap(name, room_in(tile), 2 if tile.height == _TALL_TILE else 1)


def crystals(canvas: Canvas, x: int, y: int, held: int, most: int, width: int) -> None:
    size = min(24, width // max(1, most))
    widgets.pips(canvas, x, y, held, most, SKY, size, align="centre")


def stock_boxes(shelf: Box, cargo: tuple[Stock, ...]) -> list[Box]:
    """Each is as wide as its words and its arrow, and the room left over goes between them."""
    widths = [_STOCK_ICON + lettering.width_of(stock.text) + _ARROW for stock in cargo]
    share = min(1, (shelf.width - _STOCK_GAP * (len(cargo) - 1)) / sum(widths))
    widths = [int(width * share) for width in widths]
    gap = (shelf.width - sum(widths)) // (len(cargo) - 1)
    return [shelf._replace(x=shelf.x + sum(widths[:n]) + n * gap, width=w) for n, w in enumerate(widths)]


def _stock(canvas: Canvas, stock: Stock) -> None:
    """What the last press changed has an arrow, up or down."""
    box = canvas.box
    left = box.x + _STOCK_ICON
    canvas.icon(stock.icon, box.x + 18, box.centre_y, 34)
    room = box.width - _STOCK_ICON - _ARROW * bool(stock.change)
    end = left + canvas.text(stock.text, left, box.centre_y, colour=RED if stock.short else WHITE, width=room)
    if stock.change:
        tip, y = (-9 if stock.change > 0 else 9), box.centre_y
        canvas.polygon(
            [(end + 4, y - tip), (end + 20, y - tip), (end + 12, y + tip)], GREEN if tip < 0 else RED
        )
