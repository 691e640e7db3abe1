"""Ultra-Warrior with no picture: the text board and `/look`."""

import random
import re

import pytest

from bot.screens.ultra_warrior.survey import bearing
from bot.tables.table import Refusal
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Terrain
from engine.ultra_warrior.ground import Ground, all_hexes
from engine.ultra_warrior.scenarios import scenario
from tests.support.arena import WAIT, Arena, H, duel, move
from tests.support.duel_scenes import SCREENS, said, scene
from tests.support.limits import check_screen


def look(arena, typed, seat=0):
    screen = SCREENS.boards.look(scene(arena, seat), typed)
    check_screen(screen)
    return "\n".join([screen.embed.description or "", *(field.value for field in screen.embed.fields)])


def jumble():
    chance = random.Random(1)
    return Ground(rows=tuple("".join(chance.choices(".FIW*L", k=28)) for _ in range(28)))


@pytest.mark.parametrize("ground", [*(scenario(number).ground for number in (1, 3, 4, 5)), jumble()])
def test_the_whole_map_can_be_rebuilt_from_the_text_board(ground):
    arena = Arena(5).shields()
    arena.field.ground = ground
    board = SCREENS.boards.text_board(scene(arena))
    check_screen(board)
    read = dict.fromkeys(all_hexes(), re.search(r"not listed is (\w+)", said(board))[1].lower())
    for field in (field for field in board.embed.fields if field.name.lower() in set(Terrain)):
        for run in field.value.split():
            first, last = H(run[:4]), H(run[-4:])
            read |= {Hex(first.column, row): field.name.lower() for row in range(first.row, last.row + 1)}
    assert read == {spot: ground.at(spot) for spot in all_hexes()}


def test_the_text_board_says_what_the_picture_shows_and_has_every_control():
    arena = duel().lay("forest", "1011").then(WAIT, act.MakeSmoke(), WAIT, act.MakeSmoke())
    words, drawn = SCREENS.boards.text_board(scene(arena)), SCREENS.boards.board(scene(arena))
    assert words.picture is None
    facts = (
        "Metlank is 5 hexes away to the south",
        "south 1011 forest",
        "Forest in 1011 blocks",
        "1015 Smoke",
    )
    assert [fact for fact in facts if fact not in said(words)] == []
    assert [[b.ref for b in row] for row in words.rows[:3]] == [
        [b.ref for b in row] for row in drawn.rows[:3]
    ]
    assert (words.rows[3], words.rows[0][1].label) == (drawn.rows[3], "North 1009 clear")
    assert said(SCREENS.boards.page(scene(arena), "text")) == said(words)


@pytest.mark.parametrize(
    ("origin", "spot", "way"),
    [
        ("1628", "1501", "north"),
        ("1501", "1628", "south"),
        ("1010", "2010", "east"),
        ("1010", "0310", "west"),
        ("1010", "1110", "north-east"),
        ("1010", "0911", "south-west"),
        ("2828", "0101", "north-west"),
        ("0101", "2828", "south-east"),
    ],
)
def test_a_direction_is_the_nearest_point_of_the_compass(origin, spot, way):
    assert bearing(H(origin), H(spot)) == way


def test_the_route_that_look_gives_can_be_walked_in_the_impulses_that_it_says():
    arena = duel(metlank="2020").lay("water", "1011", "0911").lay("forest", "1012")
    told = look(arena, "1012")
    assert "takes 4 impulses: south-east 1 to 1111, south 1 to 1112, south-west 1 to 1012." in told
    arena.then(move("1111"), WAIT, move("1112"), WAIT, WAIT, WAIT, move("1012"))
    assert (arena["Lance"].hex, arena.field.impulse) == (H("1012"), 4)


@pytest.mark.parametrize(
    ("arena", "typed", "told"),
    [
        (duel(), "met", "Frost 72%, Heat 72%, Electron 83%"),
        (duel().lay("forest", "1012"), "1015", "Forest in 1012 blocks the line of fire"),
        (duel().lay("forest", "1015"), "Metlank · 1015", "Forest hides that hex"),
        (duel().lay("lava", "1013"), "10,13", "Nobody can enter it"),
        (duel().lay("water", *map(str, H("0505").neighbours())), "0505", "No route leads there"),
        (duel().lay("forest", "1008", "2020"), "forest", "1008, 2 hexes away to the north"),
        (duel(), "lava", "none on the map"),
        (duel(Lance=7), "lance", "Energy **143** of 150"),
        (duel(Lance=7), "history", "Energy **143**, was 150"),
        (duel(), "", "Metlank is 5 hexes away to the south"),
        (Arena(3), "golbar", "arrives if Aramas falls"),
        (Arena(7), "energizer", "Here: the Energizer"),
    ],
)
def test_look_tells_what_is_there(arena, typed, told):
    assert told in look(arena, typed)


@pytest.mark.parametrize("number", [3, 5, 6, 7, 8])
@pytest.mark.parametrize("seat", [0, None])
def test_look_answers_all_that_it_suggests(number, seat):
    arena = Arena(number)
    arena.field.ground = scenario(number).ground
    assert all(look(arena, typed, seat) for typed in SCREENS.boards.sights(scene(arena, seat)))


@pytest.mark.parametrize(
    ("typed", "cause"), [("2901", "off the map"), ("123456", "not a hex"), ("zz", "cannot")]
)
def test_look_refuses_what_it_cannot_find(typed, cause):
    with pytest.raises(Refusal, match=cause):
        look(duel(), typed)
