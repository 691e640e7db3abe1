import io

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageColor

from bot.pictures import cache, dice, lettering, shapes, themes, widgets
from bot.pictures.canvas import Box, Canvas
from bot.pictures.themes import ACCENTS, RED, VORPAL

THEMES = [VORPAL, themes.WARP_LANCER, themes.ULTRA_WARRIOR, themes.LANCER, themes.LEAGUE]


def drawn(draw):
    canvas = Canvas(VORPAL, 120, 420)
    draw(canvas)
    return canvas.png()


BLANK = drawn(lambda canvas: None)


@pytest.mark.parametrize("name", ["Lance", "Riunite\u0301", "Ёжик", "Ωμέγα", "Việt", "−7 × 2"])
def test_latin_greek_and_cyrillic_are_drawn(name):
    assert lettering.can_draw(name)
    assert drawn(lambda canvas: canvas.text(name, 10, 60)) != BLANK


@pytest.mark.parametrize("name", ["宮本武蔵", "مرحبا", "שלום", "किरण", "Ace 😀", "a\u202eb", " ", ""])
def test_a_name_that_cannot_be_drawn_leaves_no_boxes(name):
    assert not lettering.can_draw(name)
    assert drawn(lambda canvas: canvas.text(name, 10, 60)) == BLANK
    assert drawn(lambda canvas: canvas.paragraph(name, canvas.box)) == BLANK


@given(st.text("Wil m.", max_size=600), st.integers(28, 72), st.integers(0, 400))
def test_a_line_fits_its_width_and_is_never_under_28_px(text, size, width):
    line = lettering.fit(text, size, "Bold", width)
    assert line.width <= width
    assert line.size >= 28


def test_smaller_lettering_is_refused():
    with pytest.raises(ValueError, match="at least 28 px"):
        Canvas(VORPAL, 50).text("tiny", 0, 20, 27)


def test_a_line_is_cut_only_after_shrinking_and_squeezing():
    name = "Sorcerer of the Deep"
    width = lettering.width_of(name, 28)
    assert lettering.fit(name, 40, "Bold", width - 20).text == name
    assert lettering.fit(name, 40, "Bold", width // 2).text.endswith("…")


def test_wrapping_keeps_every_word_in_order():
    text = "Explodes for two as it dies, and then again"
    lines = lettering.wrap(text, 200, 3)
    assert len(lines) == 3
    assert " ".join(lines) == text


@pytest.mark.parametrize("size", [40, 110])
def test_any_emoji_is_drawn_and_anything_else_gets_the_fallback(size):
    def icon(emoji):
        return drawn(lambda canvas: canvas.icon(emoji, 60, 60, size, fallback="🎴"))

    known = ["🦕", "❤️", "🧙‍♂️", "🧙", "👍🏽", "🇳🇿", "1️⃣", "🎴"]
    assert len({BLANK, *map(icon, known)}) == len(known) + 1
    assert {icon(other) for other in ("", "<:mine:123>", "../x", "x" * 9999)} == {icon("🎴")}


@pytest.mark.parametrize("theme", THEMES)
def test_a_palette_holds_the_accents_and_their_tints(theme):
    for colour in (*theme[:6], *ACCENTS, *(theme.tint(accent) for accent in ACCENTS)):
        canvas = Canvas(theme, 1, 1)
        canvas.fill(canvas.box, colour)
        got = Image.open(io.BytesIO(canvas.png())).convert("RGB").getpixel((0, 0))
        assert got == pytest.approx(ImageColor.getrgb(colour), abs=4)


@pytest.mark.parametrize("most", [12, 200])
def test_a_track_shows_its_value_and_what_was_just_lost_or_gained(most):
    def track(value, **change):
        return drawn(lambda canvas: widgets.track(canvas, Box(10, 10, 400, 24), value, most, RED, **change))

    assert len({track(0), track(1), track(8), track(8, lost=4), track(8, gained=4), track(most)}) == 6


def test_every_face_of_a_die_differs():
    faces = [drawn(lambda canvas, n=n: dice.d6(canvas, 60, 60, n)) for n in range(1, 9)]
    faces += [drawn(lambda canvas, n=n: dice.d20(canvas, 60, 60, n)) for n in range(1, 21)]
    assert len(set(faces)) == 28


def shade(canvas, number):
    canvas.fill(canvas.box, ACCENTS[number % len(ACCENTS)])


def test_the_cache_is_bounded_in_bytes():
    canvas = Canvas(VORPAL, 800)
    for number in range(60):
        canvas.part(canvas.box, shade, number)
    pixels = sum(sprite.image.width * sprite.image.height for sprite in cache.SPRITES.values())
    assert cache.MOST_BYTES / 2 < pixels <= cache.MOST_BYTES
    cache.clear()


def test_a_part_that_has_left_the_cache_of_pixels_comes_back_the_same_without_being_drawn(monkeypatch):
    def picture():
        canvas = Canvas(VORPAL, 200)
        canvas.icon("🐉", 100, 100, 120)
        canvas.text("Dragon", 200, 100)
        return canvas.png()

    cache.clear()
    drawn = picture()
    cache.SPRITES.clear()
    monkeypatch.delattr(shapes, "painted_emoji")
    monkeypatch.delattr(lettering, "coverage")
    assert picture() == drawn
