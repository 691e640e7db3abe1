"""Panels of lines or bars over the same columns. Each series has a marker, so colour is never needed."""

from dataclasses import dataclass
from typing import NamedTuple

from PIL import Image, ImageDraw

from bot.pictures.art import Art, blend
from bot.pictures.lettering import font, write
from bot.pictures.palette import Colour, to_palette
from bot.pictures.png import as_png

_WIDTH, _LEFT, _RIGHT = 800, 70, 16
_LEGEND, _PANEL, _TITLE, _AXIS = 56, 210, 66, 44
_MOST_LABELS = 8
_MARKER = 15


class Series(NamedTuple):
    marker: Art
    """Its label names the series."""
    colour: Colour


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

    def png(self) -> bytes:
        height = _LEGEND + _PANEL * len(self.panels) + _AXIS
        picture = Image.new("RGB", (_WIDTH, height), Colour.WHITE.value)
        x = 30.0
        for marker, _ in self.series:
            blend(picture, marker, 20, x, 30)
            write(picture, (x + 26, 30), marker.label, Colour.NIGHT, font(26), "lm")
            x += 76 + font(26).getlength(marker.label)
        for number, panel in enumerate(self.panels):
            self._draw(picture, panel, _LEGEND + number * _PANEL)
        stride = -(-len(self.columns) // _MOST_LABELS)
        for column, label in list(enumerate(self.columns))[::stride]:
            write(picture, (self._x(column), height - 18), label, Colour.SLATE, font(22, "Medium"), "mm")
        return as_png(to_palette(picture))

    @property
    def _pitch(self) -> float:
        return (_WIDTH - _LEFT - _RIGHT) / len(self.columns)

    def _x(self, column: int) -> float:
        return _LEFT + (column + 0.5) * self._pitch

    def _draw(self, picture: Image.Image, panel: Panel, top: int) -> None:
        pen, floor = ImageDraw.Draw(picture), top + _PANEL - 6
        known = [value for values in panel.values for value in values if value is not None]
        unit = 10 if panel.from_zero else 20
        least = 0 if panel.from_zero else min(known) // unit * unit
        most = max(least + unit, -(-max(known, default=0) // unit) * unit)

        def y(value: int) -> float:
            return floor - (value - least) / (most - least) * (_PANEL - _TITLE - 6)

        write(picture, (12, top + 26), panel.title, Colour.NIGHT, font(26), "lm")
        for level in (least, (least + most) // 2, most):
            pen.line(
                (_LEFT, y(level), _WIDTH - _RIGHT, y(level)), Colour.ASH.value, 1 if level > least else 2
            )
            write(picture, (_LEFT - 10, y(level)), str(level), Colour.SLATE, font(22, "Medium"), "rm")
        # Side by side within a column, so that equal values do not hide each other.
        lane = min(2 * _MARKER if panel.bars else _MARKER, self._pitch * 0.85 / len(self.series))
        size = round(min(_MARKER, max(8, self._pitch / 3)))
        markers = []
        for number, ((marker, colour), values) in enumerate(zip(self.series, panel.values, strict=True)):
            shift = (number - (len(self.series) - 1) / 2) * lane
            points = [(self._x(c) + shift, y(value)) for c, value in enumerate(values) if value is not None]
            if not panel.bars:
                pen.line(points, colour.value, 4, "curve")
            for across, down in points:
                if panel.bars:
                    pen.rectangle((across - lane * 0.3, down, across + lane * 0.3, floor), colour.value)
                markers.append((marker, across, down))
        for marker, across, down in markers:  # Last, so that no line crosses one.
            blend(picture, marker, size, across, down)
