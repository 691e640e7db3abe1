"""Finds room on a map for tokens and labels, so that none covers another."""

from collections.abc import Iterator, Sequence

from bot.pictures.canvas import Box
from bot.pictures.framing import Pane
from bot.pictures.tokens import SMALLEST_FIGURE, Token

FAR_TOKEN = 56
"""The size of a token on a map that is seen from far off. It is larger than its hex."""
_SIZES = (88, 72, 64, 56, 48)
_UPRIGHT, _LEVEL, _CORNERS = ((0, -1), (0, 1)), ((1, 0), (-1, 0)), ((1, -1), (-1, -1), (1, 1), (-1, 1))
_SIDES = (*_UPRIGHT, *_LEVEL, *_CORNERS)


class Room:
    def __init__(self, width: int, height: int) -> None:
        self.width, self.height = width, height
        self.taken: list[Box] = []

    def is_free(self, box: Box, but: Box | None = None) -> bool:
        left, top, width, height = box
        right, bottom = left + width, top + height
        if left < 0 or top < 0 or right > self.width or bottom > self.height:
            return False
        for other in self.taken:
            x, y, across, down = other
            if x < right and left < x + across and y < bottom and top < y + down and other is not but:
                return False
        return True

    def beside(
        self, anchor: Box, width: int, height: int, gaps: Sequence[int], *, sideways: bool = False
    ) -> Box | None:
        """Takes the first free place around the anchor, at the first of those distances that has one.

        With `sideways`, left and right are tried before above and below.
        """
        x, y = anchor.centre
        for gap in gaps:
            across, down = (anchor.width + width + 1) // 2 + gap, (anchor.height + height + 1) // 2 + gap
            for right, low in (*_LEVEL, *_UPRIGHT, *_CORNERS) if sideways else _SIDES:
                left, top = x + right * across - width // 2, y + low * down - height // 2
                left = left if right else max(0, min(left, self.width - width))
                top = top if low else max(0, min(top, self.height - height))
                if self.is_free(box := Box(left, top, width, height)):
                    self.taken.append(box)
                    return box
        return None

    def grow(self, seat: Box, most: int) -> Box:
        """Swaps a box that is taken for the largest free square that still holds it."""
        for box in _squares_around(seat, most):
            if self.is_free(box, but=seat):
                self.taken[self.taken.index(seat)] = box
                return box
        return seat


def _squares_around(seat: Box, most: int) -> Iterator[Box]:
    """A token off the centre of its hex is harder to place by eye, so those come last and stay small."""
    x, y = seat.centre
    sizes = [size for size in _SIZES if seat.width < size <= most]
    yield from (Box.around(x, y, size, size) for size in sizes)
    for size in sizes[-2:] if seat.width < SMALLEST_FIGURE + 8 else ():
        slack = (size - seat.width) // 2
        yield from (Box.around(x + right * slack, y + low * slack, size, size) for right, low in _SIDES)


def seat(tokens: Sequence[Token], pane: Pane, room: Room) -> list[Box | None]:
    """A box for each token. One that is not on its hex is beside it, because the hex is crowded or shared."""
    scale = pane.scale
    homes = [[Box.around(*pane.place(spot), scale.row, scale.row) for spot in t.spaces] for t in tokens]
    boxes: list[Box | None] = [None] * len(tokens)
    for number in sorted(range(len(tokens)), key=lambda number: -len(homes[number])):
        spaces = homes[number]
        if not scale.holds_tokens:
            room.taken += spaces
        elif spaces[1:] or room.is_free(spaces[0]):
            boxes[number] = spaces[0]
            room.taken += spaces
    for number, (token, spaces) in enumerate(zip(tokens, homes, strict=True)):
        if boxes[number] and spaces[1:]:
            boxes[number] = _astride(spaces, room)
        elif boxes[number]:
            boxes[number] = room.grow(spaces[0], scale.row + (10 if token.small else 18))
    for number, spaces in enumerate(homes if not scale.holds_tokens else ()):
        boxes[number] = _over(spaces, room, min(FAR_TOKEN, max(SMALLEST_FIGURE, 2 * scale.row)))
    for number, spaces in enumerate(homes):
        if boxes[number] is None:
            size, gap = (
                (max(SMALLEST_FIGURE, scale.row), 0)
                if scale.holds_tokens
                else (FAR_TOKEN, scale.half_row + 2)
            )
            boxes[number] = room.beside(
                spaces[0], size, size, range(gap, 400, 16), sideways=scale.holds_tokens
            )
    return boxes


def _over(spaces: list[Box], room: Room, size: int) -> Box | None:
    """Centred on a small hex as far as the picture's edge allows, unless that would cover another token."""
    for space in spaces:
        room.taken.remove(space)
    x, y, *_ = Box.around(*spaces[0].centre, size, size)
    box = Box(max(0, min(x, room.width - size)), max(0, min(y, room.height - size)), size, size)
    fits = room.is_free(box)
    room.taken += [*spaces, *[box] * fits]
    return box if fits else None


def _astride(spaces: list[Box], room: Room) -> Box:
    """In the middle of a large token's hexes, or on the first of them if its neighbours leave no room."""
    for space in spaces:
        room.taken.remove(space)
    x, y = (sum(values) // len(spaces) for values in zip(*(space.centre for space in spaces), strict=True))
    row, first = spaces[0].height, spaces[0]
    most = row * (2 if len(spaces) == 3 else 3)
    choices = [Box.around(x, y, size, size) for size in range(most - 4, row, -12)]
    size = max(row, SMALLEST_FIGURE)
    choices += [
        Box.around(first.centre_x + across, y + down, size, size)
        for across in (0, 5, -5)
        for down in (0, -14, 14)
    ]
    box = next(filter(room.is_free, choices), first)
    room.taken += [box, *spaces]
    return box
