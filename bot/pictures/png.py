"""A palette image as a PNG file.

Pillow's own writer is bound to zlib. ISA-L deflates a map in a fifth of the time, to a smaller file, and
the rest of a PNG is four chunks.
"""

import struct

from isal import isal_zlib
from PIL import Image

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def as_png(image: Image.Image, palette: bytes) -> bytes:
    # Each row starts with a zero, for no filter. Padding a row by one byte supplies the next row's.
    padded = memoryview(image.tobytes("raw", image.mode, image.width + 1))
    deflate = isal_zlib.compressobj(level=2)
    rows = deflate.compress(b"\0") + deflate.compress(padded[:-1]) + deflate.flush()
    header = struct.pack(">IIBBxxx", *image.size, _BITS, _INDEXED)
    chunks = (b"IHDR" + header, b"PLTE" + palette, b"IDAT" + rows, b"IEND")
    return _SIGNATURE + b"".join(map(_framed, chunks))


def _framed(chunk: bytes) -> bytes:
    """Its length leaves out its four-letter type, and its checksum does not."""
    return struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
