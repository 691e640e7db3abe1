"""Panels of lines or bars over the same columns. Each series has a marker, so colour is never needed."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.pictures import lettering, widgets
from bot.pictures.canvas import WIDTH, Box, Canvas
from bot.pictures.shapes import Shape
from bot.pictures.themes import BLACK, GOLD, GREEN, LEAGUE, PINK, RED, SKY, VIOLET, Colour, Theme

_LEFT, _RIGHT = 88, 24
_LEGEND_ROW, _PANEL, _TITLE, _AXIS = 46, 200, 68, 44
_MARKER = 28
_LOOKS = (
    (SKY, widgets.ROUND),
    (RED, "M-32-32H32V32H-32Z"),
    (GOLD, widgets.DIAMOND),
    (PINK, "M-40-32H40L0 40Z"),
    (GREEN, widgets.STAR),
    (VIOLET, widgets.HEXAGON),
)


class Labelled(Protocol):
    @property
    def label(self) -> str: ...


class Series(NamedTuple):
    subject: Labelled
    colour: object = None


class Panel(NamedTuple):
    title: str
    values: tuple[tuple[int | None, ...], ...]
    """For each series, for each column."""
    bars: bool = False
    from_zero: bool = True


@dataclass(frozen=True)
class Chart:
    columns: tuple[str, ...]
    series: tuple[Series, ...]
    panels: tuple[Panel, ...]
    theme: Theme = LEAGUE

    def png(self) -> bytes:
        legend = self._legend()
        top = legend[-1][1] + _LEGEND_ROW // 2 + 6
        canvas = Canvas(self.theme, top + _PANEL * len(self.panels) + _AXIS)
        for number, (x, y) in enumerate(legend):
            canvas.shape(_look(number)[1], x + 16, y, 34)
            canvas.text(self._names[number], x + 42, y, width=WIDTH - 90)
        for number, panel in enumerate(self.panels):
            self._draw(canvas, panel, top + number * _PANEL)
        widest = max(lettering.width_of(label, weight="Medium") for label in self.columns) + 16
        for column, label in list(enumerate(self.columns))[:: int(widest // self._pitch) + 1]:
            half = lettering.width_of(label, weight="Medium") // 2
            x, y = min(self._x(column), WIDTH - half - 4), canvas.box.height - 26
            canvas.text(label, x, y, colour=self.theme.muted, weight="Medium", align="centre")
        return canvas.png()

    @property
    def _names(self) -> list[str]:
        return [series.subject.label for series in self.series]

    def _legend(self) -> list[tuple[int, int]]:
        places: list[tuple[int, int]] = []
        x, y = 18, 30
        for name in self._names:
            width = 66 + lettering.width_of(name)
            if places and x + width > WIDTH:
                x, y = 18, y + _LEGEND_ROW
            places.append((x, y))
            x += width
        return places

    @property
    def _pitch(self) -> float:
        return (WIDTH - _LEFT - _RIGHT) / len(self.columns)

    def _x(self, column: int) -> int:
        return round(_LEFT + (column + 0.5) * self._pitch)

    def _draw(self, canvas: Canvas, panel: Panel, top: int) -> None:
        theme, floor = self.theme, top + _PANEL - 30
        known = [value for values in panel.values for value in values if value is not None]
        unit = 10 if panel.from_zero else 20
        least = 0 if panel.from_zero else min(known) // unit * unit
        most = max(least + unit, -(-max(known, default=0) // unit) * unit)

        def y(value: int) -> int:
            return round(floor - (value - least) / (most - least) * (floor - top - _TITLE))

        canvas.panel(Box(8, top, WIDTH - 16, _PANEL - 8))
        canvas.text(panel.title, 22, top + 26, weight="Black", width=WIDTH - 44)
        for level in (least, (least + most) // 2, most):
            canvas.fill(Box(_LEFT, y(level), WIDTH - _LEFT - _RIGHT, 2), theme.edge)
            canvas.text(str(level), _LEFT - 8, y(level), colour=theme.muted, weight="Medium", align="right")
        # Side by side within a column, so that equal values do not hide each other.
        lane = min(_MARKER if panel.bars else _MARKER // 2, self._pitch * 0.85 / len(self.series))
        size = _MARKER if self._pitch > 44 else 18
        markers = []
        for number, values in enumerate(panel.values):
            colour, marker = _look(number)
            shift = round((number - (len(self.series) - 1) / 2) * lane)
            points = [(self._x(c) + shift, y(value)) for c, value in enumerate(values) if value is not None]
            if not panel.bars:
                canvas.line(points, colour, 5)
            for across, down in points:
                if panel.bars:
                    half = max(1, round(lane * 0.3))
                    canvas.fill(Box(across - half, down, 2 * half, floor - down), colour)
                markers.append((marker, across, down))
        for marker, across, down in markers:  # Last, so that no line crosses one.
            canvas.shape(marker, across, down, size)


def _look(number: int) -> tuple[Colour, Shape]:
    colour, path = _LOOKS[number % len(_LOOKS)]
    return colour, Shape(f'<path d="{path}" fill="{colour}" stroke="{BLACK}" stroke-width="9"/>')
