"""The one cache of drawn parts. It is bounded in bytes, and drops what was used longest ago."""

from collections.abc import Callable, Hashable
from typing import NamedTuple, TypeVarTuple

from cachetools import LRUCache
from PIL import Image

MOST_BYTES = 22 * 2**20
_OVERHEAD = 1500
"""What an entry's key and objects take besides their pixels."""

_Args = TypeVarTuple("_Args")


class Sprite(NamedTuple):
    image: Image.Image
    mask: Image.Image | None = None


def _weight(sprite: Sprite) -> int:
    """Pillow keeps a pointer for each row, and four bytes a pixel for anything in full colour."""
    images = (image for image in sprite if image)
    return _OVERHEAD + sum(i.height * (8 + i.width * (4 if i.mode == "RGBA" else 1)) for i in images)


SPRITES: LRUCache[Hashable, Sprite] = LRUCache(MOST_BYTES, _weight)


def kept(draw: Callable[[*_Args], Sprite]) -> Callable[[*_Args], Sprite]:
    """Caches by the arguments. `cachetools.cached` would take twice as long, many times a picture."""

    def cached(*args: *_Args) -> Sprite:
        try:
            return SPRITES[draw, args]
        except KeyError:
            sprite = SPRITES[draw, args] = draw(*args)
            return sprite

    return cached
