"""The Quadrant from left to right: where the ship has been, where it is, and where it can go."""

from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from bot.pictures import widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import GOLD, ORANGE, SKY, WHITE
from bot.pictures.warp_lancer.ships import THEME, Craft, silhouette

_ROW = 112


class Reach(Enum):
    PASSED = auto()
    HERE = auto()
    NEXT = auto()
    AHEAD = auto()
    MISSED = auto()


class Stop(NamedTuple):
    key: str
    column: int
    name: str
    icon: str
    dangerous: bool
    reach: Reach
    links: tuple[str, ...]


class Route(NamedTuple):
    craft: Craft
    stops: tuple[Stop, ...]
    """In the order of their columns, and then from top to bottom."""

    @property
    def height(self) -> int:
        return max(3, *map(len, self._columns())) * _ROW

    def _columns(self) -> list[list[Stop]]:
        return [list(stops) for _, stops in groupby(self.stops, lambda stop: stop.column)]

    def draw(self, canvas: Canvas, box: Box) -> None:
        widgets.stars(canvas, box)
        columns = self._columns()
        strips = box.inset(8, 0).columns(len(columns), gap=0)
        places = {
            stop.key: (cell.centre_x, cell.centre_y - 18)
            for column, strip in zip(columns, strips, strict=True)
            for stop, cell in zip(column, strip.rows(len(column), gap=0), strict=True)
        }
        reaches = {stop.key: stop.reach for stop in self.stops}
        for stop in self.stops:
            for link in stop.links:
                flown = stop.reach is Reach.PASSED and reaches[link] in (Reach.PASSED, Reach.HERE)
                colour = GOLD if stop.reach is Reach.HERE else SKY if flown else THEME.edge
                canvas.line([places[stop.key], places[link]], colour, 3 if colour == THEME.edge else 7)
        for stop in self.stops:
            self._stop(canvas, stop, *places[stop.key], strips[0].width)

    def _stop(self, canvas: Canvas, stop: Stop, x: int, y: int, width: int) -> None:
        missed = stop.reach is Reach.MISSED
        edge = {Reach.NEXT: GOLD, Reach.HERE: WHITE, Reach.PASSED: SKY}.get(stop.reach, THEME.edge)
        fill = THEME.tint(ORANGE, 0.35) if stop.dangerous and not missed else THEME.panel
        canvas.panel(Box.around(x, y, 68, 68), fill, edge, 10 if stop.dangerous else 34, 4)
        if stop.reach is Reach.HERE:
            canvas.shape(silhouette(self.craft), x, y, 96)
        else:
            canvas.icon(stop.icon, x, y, 42, faded=missed)
        ink = GOLD if stop.reach is Reach.NEXT else THEME.muted if missed else WHITE
        canvas.text(stop.name, x, y + 54, colour=ink, align="centre", width=width - 4)
