"""The one cache of drawn parts. It is bounded in bytes, and drops what was used longest ago.

The four games together have far more parts than are worth the memory. But a part deflates to about a
fifteenth, and inflating it is many times quicker than drawing it, so only the latest are kept as pixels.
"""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache
from isal import isal_zlib
from PIL import Image

from engine.core.pausing import may_pause

MOST_BYTES, MOST_DEFLATED_BYTES = 18 * 2**20, 8 * 2**20
_OVERHEAD, _DEFLATED_OVERHEAD = 1500, 700
"""What an entry's key and objects take besides their pixels."""

_Args = TypeVarTuple("_Args")


class Sprite:
    """It keeps what pasting needs at hand, since asking Pillow for that takes longer than the paste."""

    __slots__ = ("height", "images", "mask_pixels", "pixels", "width")

    def __init__(self, *images: Image.Image) -> None:
        """A picture, and perhaps the mask of its shape."""
        self.images = images
        self.width, self.height = images[0].size
        self.pixels, *self.mask_pixels = (image.im for image in images)

    @property
    def image(self) -> Image.Image:
        return self.images[0]


class _Deflated(NamedTuple):
    mode: str
    size: tuple[int, int]
    data: bytes

    @classmethod
    def of(cls, image: Image.Image) -> "_Deflated":
        return cls(image.mode, image.size, isal_zlib.compress(image.tobytes(), 1))

    def inflated(self) -> Image.Image:
        return Image.frombytes(self.mode, self.size, isal_zlib.decompress(self.data))


def _weight(sprite: Sprite) -> int:
    """Pillow keeps a pointer for each row, and four bytes a pixel for anything in full colour."""
    return _OVERHEAD + sum(i.height * (8 + i.width * (4 if i.mode == "RGBA" else 1)) for i in sprite.images)


SPRITES: LRUCache[Hashable, Sprite] = LRUCache(MOST_BYTES, _weight)
DEFLATED: LRUCache[Hashable, tuple[_Deflated, ...]] = LRUCache(
    MOST_DEFLATED_BYTES, lambda images: _DEFLATED_OVERHEAD + sum(len(image.data) for image in images)
)


def kept(draw: Callable[[*_Args], Sprite]) -> Callable[[*_Args], Sprite]:
    """Caches by the arguments. `cachetools.cached` would take twice as long, many times a picture."""

    def cached(*args: *_Args) -> Sprite:
        key = draw, args
        try:
            return SPRITES[key]
        except KeyError:
            deflated = DEFLATED.get(key)
        if deflated:
            sprite = Sprite(*(image.inflated() for image in deflated))
        else:
            may_pause()
            sprite = draw(*args)
            DEFLATED[key] = tuple(map(_Deflated.of, sprite.images))
        SPRITES[key] = sprite
        return sprite

    return cached


def clear() -> None:
    SPRITES.clear()
    DEFLATED.clear()
