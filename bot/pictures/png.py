"""A palette image as a PNG file.

Pillow's own writer is bound to zlib. ISA-L deflates a map in a fifth of the time, to a smaller file, and
the rest of a PNG is four chunks.
"""

import struct
from typing import NamedTuple

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


class Rows(NamedTuple):
    """A picture's pixels as a PNG holds them, so that it is deflated where it was drawn.

    Each row starts with a zero, for no filter.
    """

    data: memoryview
    width: int
    height: int

    @classmethod
    def blank(cls, width: int, height: int, index: int) -> "Rows":
        row = bytearray(1) + bytes([index]) * width
        # Pillow wants a whole row's room after the start of an image's last, wherever in a row that is.
        return cls(memoryview(row * (height + 1)), width, height)

    def starting_at(self, x: int, y: int) -> "Rows":
        """For an image of a part of them."""
        return self._replace(data=self.data[y * (self.width + 1) + x :])

    def image(self, width: int, height: int) -> Image.Image:
        """What is drawn on it is drawn on these rows."""
        image = Image.frombuffer("L", (width, height), self.data[1:], "raw", "L", self.width + 1, 1)  # type: ignore[arg-type]
        image.readonly = False  # Or Pillow would draw on a copy.
        return image

    def png(self, palette: bytes) -> bytes:
        pixels = isal_zlib.compress(self.data[: self.height * (self.width + 1)], level=2)
        header = struct.pack(">IIBBxxx", self.width, self.height, _BITS, _INDEXED)
        chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + pixels, b"IEND")
        return _SIGNATURE + b"".join(map(_framed, chunks))


def _framed(chunk: bytes) -> bytes:
    """Its length leaves out its four-letter type, and its checksum does not."""
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
