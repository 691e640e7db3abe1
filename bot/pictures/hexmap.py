"""A hex map: its ground, its pieces, what just happened on it, and the numbers of its columns and rows."""

from dataclasses import dataclass
from typing import NamedTuple, Protocol

from bot.pictures import framing, lettering, placing, terrain, tokens, traces
from bot.pictures.cache import Sprite, kept
from bot.pictures.canvas import Box, Canvas
from bot.pictures.framing import Pane
from bot.pictures.placing import Room
from bot.pictures.terrain import Layout, Tile
from bot.pictures.themes import BLACK, GOLD, WHITE, Colour, Theme, light
from bot.pictures.tokens import Figure, Token
from bot.pictures.traces import Shot, Trail
from engine.core.hexes import Hex

STRIP = 58
_LEGEND_ROW = 46
_NUMBER = 36
_WIDEST_NOTE = 280
_WIDEST_NAME = 150
_LENS, _CAPTION = (212, 160), 34
_NUMBERED_COLUMN = 44
"""Narrower columns are numbered by twos, or their numbers would run together."""


class Marker(NamedTuple):
    hex: Hex
    figure: Figure


class Wash(NamedTuple):
    """Hexes in a colour. A later wash replaces an earlier one."""

    label: str
    colour: Colour
    hexes: tuple[Hex, ...]


class Note(NamedTuple):
    """A few words beside a hex, or beside the token on it."""

    hex: Hex
    text: str
    colour: Colour = WHITE
    fill: Colour = BLACK
    icon: str = ""


class Strip(Protocol):
    """A frozen value that is drawn under the map."""

    def draw(self, canvas: Canvas, box: Box) -> None: ...


@dataclass(frozen=True)
class HexMap:
    """Everything that decides the picture, so equal maps draw the same."""

    layout: Layout
    changes: tuple[tuple[Hex, Tile], ...] = ()
    washes: tuple[Wash, ...] = ()
    markers: tuple[Marker, ...] = ()
    """They lie on their hex, under the tokens."""
    auras: tuple[Marker, ...] = ()
    """They are large enough to show around a token."""
    tokens: tuple[Token, ...] = ()
    numbered: tuple[Hex, ...] = ()
    """They are marked 1, 2, 3 and so on."""
    trails: tuple[Trail, ...] = ()
    shot: Shot | None = None
    notes: tuple[Note, ...] = ()
    strip: Strip | None = None
    essential: tuple[Hex, ...] = ()
    """The hexes that must be in view. With none, the whole map is drawn, with a legend."""
    wanted: tuple[Hex, ...] = ()

    def panes(self) -> list[Pane]:
        """The map and, if that is seen from far off, a close-up of the active token in an empty corner."""
        if not self.essential:
            return [framing.whole(self.layout.size)]
        pane = framing.frame(self.layout.size, self.essential, self.wanted)
        active = next((token for token in self.tokens if token.active), None)
        if pane.scale.holds_tokens or active is None:
            return [pane]
        room = Room(pane.box.width, pane.box.height)
        room.taken = [Box.around(*pane.place(spot), 170, 130) for spot in (*self.essential, *self.wanted)]
        (x, y), (width, height) = pane.place(active.spaces[0]), _LENS
        corners = [
            Box(left, top, width, height + _CAPTION)
            for left in (10, room.width - width - 10)
            for top in (10, room.height - height - _CAPTION - 10)
        ]
        corners.sort(key=lambda box: abs(box.centre_x - x) + 2 * abs(box.centre_y - y))
        return [
            pane,
            *(
                framing.close_up(self.layout.size, active.spaces[0], box._replace(height=height))
                for box in corners
                if room.is_free(box)
            ),
        ][:2]

    def png(self) -> bytes:
        pane, *lenses = self.panes()
        legend = [] if self.essential else self._legend(pane.box.right)
        below = (
            max((y for *_, y in legend), default=-_LEGEND_ROW) + _LEGEND_ROW + (STRIP if self.strip else 0)
        )
        canvas = Canvas(self.layout.theme, pane.box.bottom + below, pane.box.right)
        frames = [lens.box._replace(height=lens.box.height + _CAPTION).inset(-5) for lens in lenses]
        view = canvas.window(pane.box)
        self._draw_view(view, pane, frames)
        for lens, frame in zip(lenses, frames, strict=True):
            view.panel(frame, GOLD, BLACK, radius=10)
            view.text("Close-up", frame.centre_x, frame.bottom - 20, colour=BLACK, align="centre")
            self._draw_view(view.window(lens.box), lens, [], is_lens=True)
        self._rulers(canvas, pane)
        for entry, x, y in legend:
            _draw_entry(canvas, self.layout, entry, x, pane.box.bottom + y + _LEGEND_ROW // 2)
        if self.strip:
            box = Box(0, canvas.box.height - STRIP, canvas.box.width, STRIP)
            canvas.fill(box, canvas.theme.well)
            self.strip.draw(canvas, box.inset(14, 0))
        return canvas.png()

    def arrange(self, pane: Pane, room: Room) -> list[tuple[Token, Box]]:
        """The tokens in view, each with the box that it is drawn in."""
        room.taken += [Box.around(*pane.place(spot), _NUMBER, _NUMBER) for spot in self.numbered]
        shown = [token for token in self.tokens if pane.shows(token.spaces[0])]
        return [
            (token, box) for token, box in zip(shown, placing.seat(shown, pane, room), strict=True) if box
        ]

    def _draw_view(self, canvas: Canvas, pane: Pane, covered: list[Box], *, is_lens: bool = False) -> None:
        terrain.draw_ground(canvas, self.layout, pane)
        self._draw_ground(canvas, pane)
        room = Room(pane.box.width, pane.box.height)
        room.taken += covered
        seated = self.arrange(pane, room)
        for trail in self.trails:
            traces.draw_trail(canvas, pane, trail)
        for token, _ in seated:
            if len(token.spaces) > 1:
                tokens.draw_base(canvas, token, pane.scale, *pane.place(token.spaces[0]))
        if self.shot:
            traces.draw_shot(canvas, pane, self.shot)
        for token, box in seated:
            x, y = pane.place(token.spaces[0])
            if len(token.spaces) == 1 and not (box.x <= x < box.right and box.y <= y < box.bottom):
                canvas.line([(x, y), box.centre], BLACK, 8)
                canvas.line([(x, y), box.centre], WHITE, 4)
                _draw_home(canvas, pane, token)
        for token, box in seated:
            tokens.draw(canvas, token, box)
        for number, spot in enumerate(self.numbered, 1):
            x, y = pane.place(spot)
            canvas.disc(x, y, _NUMBER, WHITE, BLACK, 2)
            canvas.text(str(number), x, y, colour=BLACK, weight="Black", align="centre", width=_NUMBER - 6)
        if not is_lens:
            self._draw_notes(canvas, pane, room, seated)

    def _is_upright(self, pane: Pane) -> bool:
        """Whether the fight runs up and down the picture, so that labels there would hide it."""
        places = [pane.place(token.spaces[0]) for token in self.tokens] or [(0, 0)]
        across, down = (max(values) - min(values) for values in zip(*places, strict=True))
        return bool(down > across)

    def _draw_ground(self, canvas: Canvas, pane: Pane) -> None:
        layout, scale, changes = self.layout, pane.scale, dict(self.changes)
        washes = {spot: wash for wash in self.washes for spot in wash.hexes}
        sprites = {}
        for spot in changes.keys() | washes.keys():
            tile, wash = changes.get(spot) or layout.at(spot), washes.get(spot)
            colour, striped = (
                wash.colour if wash else None,
                spot.row % 2 == 0 and tile.label == layout.tiles[0].label,
            )
            if (key := (tile.label, colour, striped)) not in sprites:
                sprites[key] = terrain.hex_sprite(tile, colour, striped, scale, layout.theme)
            canvas.stamp(sprites[key], *pane.place(spot))
        for spot, figure in self.markers:
            canvas.stamp(tokens.marker(figure, scale.row * 5 // 4, canvas.swatch), *pane.place(spot))
        for spot, figure in self.auras:
            size = scale.row + 64
            canvas.stamp(tokens.marker(figure, size, canvas.swatch), *pane.place(spot))

    def _draw_notes(self, canvas: Canvas, pane: Pane, room: Room, seated: list[tuple[Token, Box]]) -> None:
        anchors = {spot: box for token, box in reversed(seated) for spot in token.spaces}
        names, sideways = [], self._is_upright(pane)
        for token, seat in seated:
            if token.label:
                names.append((Note(token.spaces[0], label_of(token, pane), light(token.colour)), seat))
        for note, box in (*names, *((note, anchors.get(note.hex)) for note in self.notes)):
            line = lettering.fit(note.text, width=_WIDEST_NOTE)
            if line.text and pane.shows(note.hex):
                anchor = box or Box.around(*pane.place(note.hex), 0, 0)
                width = line.width + (50 if note.icon else 16)
                if place := room.beside(anchor, width, 34, (1, 10, 20, 38), sideways=sideways):
                    _draw_leader(canvas, anchor, place)
                    canvas.panel(place, note.fill, radius=9)
                    if note.icon:
                        canvas.icon(note.icon, place.x + 21, place.centre_y, 28)
                    canvas.text(
                        note.text,
                        place.right - 8,
                        place.centre_y,
                        colour=note.colour,
                        align="right",
                        width=_WIDEST_NOTE,
                    )

    def _rulers(self, canvas: Canvas, pane: Pane) -> None:
        """A hex's number is its column's and then its row's. Those of the active token are gold."""
        scale, box, size = pane.scale, pane.box, self.layout.size
        here = next((token.spaces[0] for token in self.tokens if token.active), Hex(0, 0))
        (left, top), theme = pane.place(Hex(1, 1)), canvas.theme
        for column in pane.columns:
            x = left + (column - 1) * scale.column
            is_shown = scale.column >= _NUMBERED_COLUMN or (column - here.column) % 2 == 0
            if is_shown and 0 < column <= size.column and 8 <= x <= box.width - 15:
                canvas.stamp(_number(column, column == here.column, theme), box.x + x, 19)
        top, pitch = top + (scale.half_row // 2 if pane.left > 0 else 0), scale.row
        for row in pane.rows:
            y = top + (row - 1) * pitch
            is_shown = pitch >= 30 or (row - here.row) % 2 == 0
            if is_shown and 0 < row <= size.row and 4 <= y <= box.height - 11:
                canvas.stamp(_number(row, row == here.row, theme), 20, box.y + y)

    def _legend(self, width: int) -> list[tuple[Tile | Wash | Figure, int, int]]:
        """Each entry, with its place below the map."""
        layout, used = self.layout, set("".join(self.layout.rows))
        tiles = [tile for mark, tile in zip(layout.marks[1:], layout.tiles[1:], strict=True) if mark in used]
        entries: list[Tile | Wash | Figure] = [*tiles, *(tile for _, tile in self.changes)]
        entries += [
            *(wash for wash in self.washes if wash.hexes),
            *(figure for _, figure in (*self.markers, *self.auras)),
        ]
        placed, x, y = [], 12, 4
        for entry in {entry.label: entry for entry in entries}.values():
            needed = 76 + lettering.width_of(entry.label, weight="Medium")
            if x + needed > width + 12:
                x, y = 12, y + _LEGEND_ROW
            placed.append((entry, x, y))
            x += needed
        return placed


def label_of(token: Token, pane: Pane) -> str:
    """From far off the rulers are hard to follow, so the label gives the hex, even after a long name."""
    if pane.scale.holds_tokens:
        return token.label
    return f"{lettering.fit(token.label, width=_WIDEST_NAME).text}, hex {token.spaces[0]}"


def _draw_home(canvas: Canvas, pane: Pane, token: Token) -> None:
    """Marks the hex of a token that had to be drawn beside it."""
    (x, y), scale = pane.place(token.spaces[0]), pane.scale
    if scale.holds_tokens:  # Another token is on that hex, and is drawn over this mark.
        canvas.disc(x, y, 20, token.colour, WHITE)
        return
    for colour, spare in ((WHITE, 1), (token.colour, -2)):
        across, down = scale.radius + spare, scale.half_row + spare
        corners = ((-1, 0), (-0.5, -1), (0.5, -1), (1, 0), (0.5, 1), (-0.5, 1))
        canvas.polygon([(x + right * across, y + low * down) for right, low in corners], colour)


def _draw_leader(canvas: Canvas, anchor: Box, label: Box) -> None:
    """Ties a label that found no room close by to what it speaks of."""

    def nearest(box: Box, x: int, y: int) -> tuple[int, int]:
        return min(max(x, box.x + 5), box.right - 5), min(max(y, box.y + 5), box.bottom - 5)

    end = nearest(label, *anchor.centre)
    start = nearest(anchor, *end)
    if anchor.width and abs(start[0] - end[0]) + abs(start[1] - end[1]) > 16:
        canvas.line([start, end], BLACK, 6)


@kept
def _number(number: int, is_active: bool, theme: Theme) -> Sprite:
    canvas = Canvas(theme, 24, 34)
    if is_active:
        canvas.panel(canvas.box, GOLD, radius=5)
    canvas.text(
        f"{number:02}", 17, 12, colour=BLACK if is_active else theme.muted, weight="Medium", align="centre"
    )
    return Sprite(canvas.image)


def _draw_entry(canvas: Canvas, layout: Layout, entry: Tile | Wash | Figure, x: int, y: int) -> None:
    tile = entry if isinstance(entry, Tile) else layout.tiles[0]
    wash = entry.colour if isinstance(entry, Wash) else None
    canvas.stamp(terrain.hex_sprite(tile, wash, False, framing.STANDARD, layout.theme), x + 28, y)
    if isinstance(entry, Figure):
        canvas.stamp(tokens.marker(entry, framing.STANDARD.row * 5 // 4, canvas.swatch), x + 28, y)
    canvas.text(entry.label, x + 61, y, colour=canvas.theme.muted, weight="Medium")
