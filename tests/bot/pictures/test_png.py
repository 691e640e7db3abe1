import io
import random

import pytest
from PIL import Image

from bot.pictures.png import as_png

PALETTE = random.Random(0).randbytes(768)


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (800, 552), (1275, 200)])
def test_a_png_has_sound_checksums_and_reads_back_pixel_for_pixel(size):
    image = Image.new("P", size)
    image.putpalette(PALETTE)
    image.frombytes(bytes(random.Random(1).choices(range(len(PALETTE) // 3), k=size[0] * size[1])))
    png = as_png(image, PALETTE)
    Image.open(io.BytesIO(png)).verify()
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == image.convert("RGB").tobytes()
