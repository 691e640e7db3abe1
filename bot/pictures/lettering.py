"""Text in pictures: what can be drawn, how wide it is, and how it is made to fit."""

import unicodedata
from functools import lru_cache
from importlib.resources import files
from itertools import accumulate
from typing import Literal, NamedTuple

from PIL import Image, ImageDraw, ImageFont

from bot.pictures.cache import Sprite, kept

Weight = Literal["Regular", "Medium", "Bold", "Black", "MediumItalic", "BlackItalic"]
SMALLEST = 28
"""A phone shows a picture at a third of its size, and smaller letters cannot be read there."""
_NARROWEST = 0.8
"""How far letters may be squeezed before a line is cut."""
_MOST_CHARACTERS = 400
"""More than any picture has room for. The rest is never looked at, so a long text costs no more."""
_NO_GLYPH = "\U0010ffff"


class Line(NamedTuple):
    text: str
    size: int
    weight: Weight
    width: int
    """Less than its natural width if it is squeezed."""


@lru_cache(maxsize=48)
def font(size: int, weight: Weight = "Bold") -> ImageFont.FreeTypeFont:
    path = files("font_roboto") / "files" / f"Roboto-{weight}.ttf"
    return ImageFont.truetype(str(path), size, layout_engine=ImageFont.Layout.BASIC)


def can_draw(text: str) -> bool:
    """Latin, Greek and Cyrillic can be drawn. Emoji, and scripts that join or run leftwards, cannot."""
    tidy = _tidy(text)
    return bool(tidy) and all(map(_has_glyph, tidy))


def width_of(text: str, size: int = SMALLEST, weight: Weight = "Bold") -> int:
    return fit(text, size, weight).width


@lru_cache(maxsize=4096)
def fit(text: str, size: int = SMALLEST, weight: Weight = "Bold", width: int | None = None) -> Line:
    """Shrinks, then squeezes, and at last cuts with an ellipsis. What cannot be drawn becomes empty."""
    if size < SMALLEST:
        raise ValueError(f"Lettering must be at least {SMALLEST} px, and {size} px was asked for.")
    text = _tidy(text) if can_draw(text) else ""
    natural = _offsets(text, size, weight)[-1]
    if width is None or natural <= width:
        return Line(text, size, weight, natural)
    size = max(SMALLEST, size * width // natural // 4 * 4)
    offsets, room = _offsets(text, size, weight), width / _NARROWEST
    if offsets[-1] > room:
        room -= _advance("…", size, weight)
        length = sum(offset <= room for offset in offsets[1:])
        text = text[:length].rstrip() + "…" if length else ""
    return Line(text, size, weight, max(0, min(width, _offsets(text, size, weight)[-1])))


@lru_cache(maxsize=1024)
def wrap(text: str, width: int, most: int, size: int = SMALLEST, weight: Weight = "Bold") -> tuple[str, ...]:
    """At most that many lines. The last holds all that is left, and `fit` cuts it if it must."""
    lines: list[str] = []
    for word in _tidy(text).split() if can_draw(text) else ():
        if lines and (len(lines) >= most or _offsets(f"{lines[-1]} {word}", size, weight)[-1] <= width):
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return tuple(lines)


def coverage(line: Line) -> Image.Image:
    """The line in white on black, with `margin` on each side and its capitals centred in the height."""
    text, size, weight, width = line
    offsets, spare = _offsets(text, size, weight), margin(size)
    image = Image.new("L", (offsets[-1] + 2 * spare, _height(size)))
    for character, offset in zip(text, offsets, strict=False):
        if character != " ":
            image.paste(255, (offset, 0), _glyph(character, size, weight).image)
    return image.resize((width + 2 * spare, image.height), Image.Resampling.BILINEAR)


def margin(size: int) -> int:
    """Room for the parts of letters that overhang."""
    return size // 8


def _height(size: int) -> int:
    return size * 2 // 3 * 2


def _tidy(text: str) -> str:
    return " ".join(unicodedata.normalize("NFC", text[:_MOST_CHARACTERS]).split())


@lru_cache(maxsize=4096)
def _has_glyph(character: str) -> bool:
    if unicodedata.category(character)[0] in "CM" or unicodedata.bidirectional(character) in (
        "R",
        "AL",
        "AN",
    ):
        return False
    return character == " " or _print(character) != _print(_NO_GLYPH)


@lru_cache(maxsize=2)
def _print(character: str) -> tuple[float, bytes]:
    """Pillow does not say which characters a font has, but it draws all the others alike."""
    return font(SMALLEST).getlength(character), bytes(font(SMALLEST).getmask(character))


def _offsets(text: str, size: int, weight: Weight) -> list[int]:
    """Where each character starts, and where the last one ends."""
    return [0, *accumulate(_advance(character, size, weight) for character in text)]


@lru_cache(maxsize=4096)
def _advance(character: str, size: int, weight: Weight) -> int:
    return round(font(size, weight).getlength(character))


@kept
def _glyph(character: str, size: int, weight: Weight) -> Sprite:
    """Lines are put together from these, because FreeType takes ten times as long to set one."""
    image = Image.new("L", (_advance(character, size, weight) + 2 * margin(size), _height(size)))
    baseline = image.height // 2 + round(size * 0.355)
    ImageDraw.Draw(image).text((margin(size), baseline), character, 255, font(size, weight), "ls")
    return Sprite(image)
