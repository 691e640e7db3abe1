import io
import random

import pytest
from PIL import Image

from bot.pictures.png import Rows

PALETTE = random.Random(0).randbytes(768)


@pytest.mark.parametrize("size", [(1, 1), (7, 3), (800, 552), (1275, 200)])
def test_a_png_has_sound_checksums_and_reads_back_pixel_for_pixel(size):
    image = Image.new("P", size)
    image.putpalette(PALETTE)
    image.frombytes(bytes(random.Random(1).choices(range(len(PALETTE) // 3), k=size[0] * size[1])))
    rows = Rows.blank(*size, 0)
    rows.image(*size).paste(Image.frombytes("L", size, image.tobytes()))
    png = rows.png(PALETTE)
    Image.open(io.BytesIO(png)).verify()
    assert Image.open(io.BytesIO(png)).convert("RGB").tobytes() == image.convert("RGB").tobytes()


def test_drawing_on_a_part_of_the_rows_changes_that_part_alone():
    rows, wanted = Rows.blank(9, 6, 1), Image.new("L", (9, 6), 1)
    rows.starting_at(5, 4).image(4, 2).paste(7, (-3, -3, 20, 20))
    wanted.paste(7, (5, 4, 9, 6))
    assert Image.open(io.BytesIO(rows.png(PALETTE))).tobytes() == wanted.tobytes()
