import io
import itertools
import pickle

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageChops, ImageStat

from bot.pictures import framing, lettering, terrain, tokens
from bot.pictures.canvas import Box, Canvas
from bot.pictures.hexmap import HexMap, label_of
from bot.pictures.placing import Room
from bot.pictures.shapes import Shape
from bot.pictures.themes import BLUE
from bot.pictures.tokens import Token
from bot.screens.lancer import art as lancer_art
from bot.screens.ultra_warrior import art
from bot.screens.ultra_warrior.map import hex_map, map_picture
from engine.core.hexes import Hex
from engine.lancer.units import footprint
from engine.ultra_warrior import actions as act
from tests.benchmarks.map import forget_drawings
from tests.support.arena import HIT, MISS, WAIT, Arena, duel, fire

hexes = st.builds(Hex, st.integers(1, 28), st.integers(1, 28))


def picture(arena, **options):
    return Image.open(io.BytesIO(hex_map(arena.field, **options).png()))


def pixels(arena):
    return picture(arena).tobytes()


def differ(one, other):
    return ImageStat.Stat(ImageChops.difference(one, other)).mean[0] > 4


def brightness(svg):
    backed = f'<rect x="-50" y="-50" width="100" height="100" fill="#808080"/>{svg}'
    return Shape(backed).painted(48).convert("L")


def all_differ(images):
    return all(differ(one, other) for one, other in itertools.combinations(images, 2))


def overlap(one, other):
    return one.x < other.right and other.x < one.right and one.y < other.bottom and other.y < one.bottom


def arranged(drawing):
    pane = drawing.panes()[0]
    return pane, drawing.arrange(pane, Room(pane.box.width, pane.box.height))


def crowd(*footprints):
    pieces = tuple(Token(spaces, art.HUMANS[0], BLUE, tokens.ROUND, "A") for spaces in footprints)
    layout = hex_map(duel().field).layout
    return HexMap(layout, tokens=pieces, essential=tuple(itertools.chain(*footprints)))


@pytest.mark.parametrize("tiles", [art.TILES, lancer_art.TILES])
def test_terrain_differs_by_pattern_with_colour_and_brightness_taken_away(tiles):
    assert all_differ(Shape(tile.pattern).painted(48).getchannel("A") for tile in tiles.values())


def test_sides_differ_by_outline_alone():
    arena = duel()
    warrior = arena.field.active()[0]
    plates = [art.token_of(arena.field, warrior.model_copy(update={"side": n})).plate for n in range(4)]
    assert all_differ(brightness(f'<path d="{plate}"/>') for plate in plates)


def test_every_warrior_alien_and_role_has_a_silhouette_of_its_own():
    figures = [*art.HUMANS, *art.ALIENS.values(), *lancer_art.MECHS.values()]
    figures += [lancer_art.SNIPER, lancer_art.PILOT, lancer_art.DRONE]
    assert len(set(map(repr, figures))) == len(figures)
    assert all_differ(brightness(figure.svg) for figure in figures)


@given(st.lists(hexes, min_size=1, max_size=8))
def test_every_warrior_is_in_view_on_a_picture_that_fits_a_phone(spots):
    pane = framing.frame(Hex(28, 28), spots)
    assert (pane.box.right, pane.box.bottom) == (800, 550)
    assert all(map(pane.shows, spots))


@given(st.lists(hexes | st.builds(Hex, st.integers(1, 2), st.integers(1, 2)), min_size=1, max_size=8))
def test_every_token_is_drawn_and_none_covers_another(spots):
    _, seated = arranged(crowd(*((spot,) for spot in spots)))
    assert len(seated) == len(spots)
    assert not any(overlap(a, b) for (_, a), (_, b) in itertools.combinations(seated, 2))


@pytest.mark.parametrize("size", [2, 3])
def test_a_large_mech_is_one_piece_and_its_neighbours_keep_their_hexes(size):
    spaces = footprint(Hex(8, 7), size)
    around = {near for spot in spaces for near in spot.neighbours()} - set(spaces)
    pane, seated = arranged(crowd(spaces, *((spot,) for spot in sorted(around))))
    assert len(seated) == 1 + len(around)
    assert not any(overlap(a, b) for (_, a), (_, b) in itertools.combinations(seated, 2))
    assert all(overlap(box, Box(*pane.place(token.spaces[0]), 1, 1)) for token, box in seated[1:])


def test_a_label_covers_nothing_that_is_already_placed():
    room = Room(400, 300)
    room.taken.append(anchor := Box(170, 120, 60, 60))
    assert all(room.beside(anchor, 110, 34, (1, 38)) for _ in range(5))
    assert not any(overlap(a, b) for a, b in itertools.combinations(room.taken, 2))


def test_the_map_and_its_alt_text_tell_of_a_hit():
    field = duel().then(WAIT, WAIT).do(fire("frost", "Metlank"), HIT).field
    damage, shown = field.warriors["Metlank"].damage_taken, map_picture(field)
    assert [note.text for note in shown.drawing.notes] == [str(damage), "Frost hit"]
    assert f"hit for {damage} before shields" in shown.alt_text
    assert all(str(warrior.hex) in shown.alt_text for warrior in field.active())


def test_a_map_draws_the_same_after_pickling():
    drawing = hex_map(Arena(3).field)
    copy = pickle.loads(pickle.dumps(drawing))
    assert (repr(copy), copy.png()) == (repr(drawing), drawing.png())


def test_every_marker_and_the_last_shot_change_the_picture():
    def after(action, rolls=()):
        return duel().then(action if not rolls else WAIT, WAIT).do(action, rolls).do(WAIT)

    arenas = [
        after(WAIT),
        after(act.MakeSmoke()),
        after(act.RaiseBarrier()),
        after(fire("frost", "Metlank"), HIT),
        after(fire("frost", "Metlank"), MISS),
        after(WAIT).lay("lava", "1012"),
    ]
    assert (
        len({pixels(arena) for arena in arenas})
        == len({repr(hex_map(arena.field)) for arena in arenas})
        == len(arenas)
    )


@pytest.mark.parametrize("scenario", [3, 6, 7])
def test_a_cached_picture_equals_one_drawn_afresh(scenario):
    pixels(Arena(scenario))
    cached = pixels(Arena(scenario).lay("lava", "1415"))
    forget_drawings()
    assert pixels(Arena(scenario).lay("lava", "1415")) == cached


def test_the_full_map_holds_all_28_columns_and_rows():
    width, height = picture(duel(), whole=True).size
    x, y = framing.STANDARD.centre(Hex(28, 28))
    assert x < width
    assert y < height


@pytest.mark.parametrize("scale", framing.SCALES)
def test_the_repeating_ground_joins_without_a_seam(scale):
    layout = hex_map(duel().field).layout
    layout = layout._replace(rows=(layout.marks[0] * 28,) * 28)
    pane = framing.Pane(scale, Box(0, 0, 500, 300), 61, 47)
    one_by_one = Canvas(layout.theme, 300, 500)
    for row, column in itertools.product(pane.rows, pane.columns):
        sprite = terrain.hex_sprite(layout.tiles[0], None, row % 2 == 0, scale, layout.theme)
        one_by_one.stamp(sprite, *pane.place(Hex(column, row)))
    tiled = Canvas(layout.theme, 300, 500)
    terrain.draw_ground(tiled, layout, pane)
    assert tiled.image.tobytes() == one_by_one.image.tobytes()


@given(
    st.builds(Hex, st.integers(1, 28), st.integers(1, 6)),
    st.builds(Hex, st.integers(1, 28), st.integers(21, 28)),
)
def test_a_token_seen_from_far_off_stands_on_its_own_hex(north, south):
    pane, seated = arranged(crowd((north,), (south,)))
    assert not pane.scale.holds_tokens
    for token, box in seated:
        x, y = pane.place(token.spaces[0])
        assert overlap(box, Box(x, y, 1, 1))
        assert box.centre == (x, y) or not (30 < x < pane.box.width - 30 and 30 < y < pane.box.height - 30)


@pytest.mark.parametrize("name", ["Lance", "Maximilian the Unreasonably Tall"])
def test_a_far_label_says_that_its_number_is_a_hex_and_never_loses_it(name):
    pane, [(token, _), _] = arranged(crowd((Hex(16, 28),), (Hex(15, 1),)))
    shown = lettering.fit(label_of(token._replace(label=name), pane), width=280).text
    assert shown.startswith(name[:5])
    assert shown.endswith(", hex 1628")
