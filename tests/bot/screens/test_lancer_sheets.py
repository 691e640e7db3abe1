"""A mech's drawn sheet."""

import pytest

from bot.screens.contract import Scene
from bot.screens.lancer.hangar import hangar_screen
from bot.screens.lancer.map import map_picture
from bot.screens.lancer.mech_sheet import mech_sheet
from engine.core.dice import SeededDice
from engine.lancer.content.catalogue import armoury
from engine.lancer.game import LANCER
from engine.lancer.options import Options
from engine.lancer.units import Gear
from tests.support.hangar import Hangar, cloak, foe, hurt, mech, shoot, weapon
from tests.support.limits import check_screen


def sheet(state, **fields):
    return mech_sheet(Scene(1, 0, LANCER.view(state, 0), (), ["Ann", "GM"], {}, over=False, **fields))


def test_the_sheet_shows_the_tracks_and_gear_as_they_now_are():
    t = Hangar(mech(weapon(tags={"loading": True}), "ms_pattern_a_smoke_charges"), foe())
    fresh = sheet(t.state).picture
    hurt_one = sheet(t.do(shoot(), 1).edit(hurt("A", 13), 6).edit(hurt("A", 2, "heat")).state).picture
    assert "HP 7 of 10, Heat 2 of 6, Structure 3 of 4, Stress 4 of 4" in hurt_one.alt_text
    assert "Gun: 4 kinetic, Needs reloading" in hurt_one.alt_text
    assert "Smoke Charges: 3 left" in hurt_one.alt_text
    assert fresh.drawing.png() != hurt_one.drawing.png()


@pytest.mark.parametrize("build", armoury().builds)
def test_a_mech_has_the_same_silhouette_and_figures_in_the_hangar_and_in_a_fight(build):
    state = LANCER.start(Options(builds=(build,)), 2, SeededDice("a")).state
    kept, flown = hangar_screen(0, [build]).picture.drawing, sheet(state).picture.drawing
    token = next(token for token in map_picture(LANCER.view(state, 0)).drawing.tokens if token.letter == "A")
    assert kept.figure == flown.figure
    assert (kept.figure, kept.hp.most, kept.figures) == (token.figure, flown.hp.most, flown.figures)


@pytest.mark.parametrize("name", ["破壊者", "المدمر", "W" * 48])
def test_a_name_that_cannot_be_drawn_whole_is_in_the_text(name):
    t = Hangar(mech(weapon(name=f"{name}1"), cloak(name=f"{name}2")), foe())
    t.field.names["A"] = t.field.names["A"]._replace(name=name)
    screen = sheet(t.state)
    check_screen(screen, draw=True)
    assert screen.embed.description.count(name) == 3
    assert name not in repr(screen.picture.drawing)


def test_gear_past_the_pictures_room_is_named_or_counted():
    guns = [weapon(name=f"Gun {number}") for number in range(8)]
    gadgets = [cloak(name=f"Long gadget number {number}") for number in range(40)]
    screen = sheet(Hangar(mech(*guns, *gadgets), foe()).state)
    drawing, (named, _, more) = screen.picture.drawing, screen.embed.description.partition(", and ")
    assert len(drawing.arms) + len(drawing.chips) + named.count(",") + 1 + int(more.split()[0]) == 48
    check_screen(screen, draw=True)


def test_a_player_who_chose_text_boards_gets_the_whole_sheet_in_words():
    screen = sheet(Hangar(mech("mw_pistol", heat=2), foe()).state, words_only=True)
    assert screen.picture is None
    assert all(
        said in screen.embed.description for said in ("HP 10/10", "Heat 2/6", "Structure 4/4", "1d3 kinetic")
    )


@pytest.mark.parametrize("words_only", [False, True])
def test_a_sheet_and_its_picture_give_away_no_enemy_gear_or_true_zone(words_only):
    state = LANCER.start(Options(mission="recon"), 2, SeededDice("a")).state
    kits = {
        key: kit if all(gear.known for gear in kit) else (Gear(item="flak_cannon", known=False),)
        for key, kit in state.kits.items()
    }
    assert kits != state.kits
    twin = state.model_copy(update={"kits": kits, "true_zone": (state.true_zone + 1) % 4})
    one, other = (sheet(each, words_only=words_only) for each in (state, twin))
    assert one.digest == other.digest
    assert words_only or one.picture.drawing.png() == other.picture.drawing.png()
