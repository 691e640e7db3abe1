"""Pictures one after another, as an animated GIF."""

import io
from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from bot.pictures import lettering
from bot.pictures.themes import BLACK, GOLD, WHITE

_CAPTION_HEIGHT = 52


class Frame(NamedTuple):
    png: bytes
    caption: str
    seconds: float


def animate(frames: Sequence[Frame]) -> bytes:
    """The frames must share a theme."""
    pictures = [Image.open(io.BytesIO(frame.png)) for frame in frames]
    width, height = max(p.width for p in pictures), max(p.height for p in pictures)
    cels = []
    for number, (frame, picture) in enumerate(zip(frames, pictures, strict=True), 1):
        cel = Image.new("P", (width, height + _CAPTION_HEIGHT))
        cel.putpalette(picture.getpalette() or ())
        caption = _caption(frame.caption, width, number / len(frames))
        cel.paste(caption.quantize(palette=pictures[0], dither=Image.Dither.NONE))
        cel.paste(picture, ((width - picture.width) // 2, _CAPTION_HEIGHT + (height - picture.height) // 2))
        cels.append(cel)
    file = io.BytesIO()
    durations = [round(frame.seconds * 1000) for frame in frames]
    cels[0].save(
        file, "GIF", save_all=True, append_images=cels[1:], duration=durations, loop=0, optimize=False
    )
    return file.getvalue()


def _caption(text: str, width: int, progress: float) -> Image.Image:
    strip = Image.new("RGB", (width, _CAPTION_HEIGHT), BLACK)
    strip.paste(WHITE, (10, 3), lettering.coverage(lettering.fit(text, 32, "Black", width - 28)))
    strip.paste(GOLD, (0, _CAPTION_HEIGHT - 6, round(width * progress), _CAPTION_HEIGHT))
    return strip
