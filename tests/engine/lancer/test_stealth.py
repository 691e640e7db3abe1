import pytest

from engine.lancer import actions as act
from engine.lancer.vocabulary import Status
from tests.support.hangar import (
    H,
    Hangar,
    bonus_damage,
    boost,
    foe,
    mech,
    move,
    shoot,
    weapon,
)

BRUSH = {"0505": "*", "0504": "*"}


def hidden(*gear, enemy=None, **settings):
    return Hangar(mech(*gear), enemy or foe(weapon()), ground=BRUSH, **settings).do(act.Hide())


@pytest.mark.parametrize("ground", [BRUSH, {"0506": "="}, {f"{column:02}08": "#" for column in range(1, 13)}])
def test_one_hides_in_soft_cover_behind_hard_cover_or_out_of_sight(ground):
    assert Hangar(mech(), foe(), ground=ground).do(act.Hide()).has("A", Status.HIDDEN)


@pytest.mark.parametrize("ground", [{}, {"0507": "*"}, {"0507": "="}])
def test_nobody_hides_in_the_open_or_merely_behind_soft_cover(ground):
    Hangar(mech(), foe(), ground=ground).refuses(act.Hide(), "sees you")


def test_the_invisible_hide_anywhere_unless_engaged():
    Hangar(mech(), foe()).give("A", Status.INVISIBLE).do(act.Hide())
    Hangar(mech(), foe(at="0506")).give("A", Status.INVISIBLE).refuses(act.Hide(), "Engaged")


def test_the_hidden_are_no_target_and_engage_nobody():
    t = hidden().end().refuses(shoot("A"), "Hidden").refuses(act.LockOn(target="A"), "Hidden")
    assert not t.do(move("0506")).has("1", Status.ENGAGED)


def test_an_area_still_hits_the_hidden():
    t = hidden(enemy=foe(weapon(area={"shape": "blast", "size": 1}))).end()
    assert t.do(shoot(None, hex="0506"), 15, 1)["A"].hp == 6


@pytest.mark.parametrize(
    ("action", "rolls"),
    [
        (shoot(), (1,)),
        (act.LockOn(target="1"), ()),
        (act.Activate(gear=1, hex="0510"), (1, 1)),
        (boost("0504"), ()),
        (move("0506"), ()),
    ],
)
def test_hidden_ends_with_a_hostile_act_a_boost_or_lost_cover(action, rolls):
    assert not hidden(weapon(), "ms_pattern_b_hex_charges").do(action, *rolls).has("A", Status.HIDDEN)


def test_searching_for_an_enemy_is_a_hostile_act():
    t = hidden().give("1", Status.HIDDEN, Status.INVISIBLE).do(act.Search(target="1"), 1, 20)
    assert not t.has("A", Status.HIDDEN)


def test_a_standard_move_within_cover_keeps_hidden():
    assert hidden().do(move("0504")).has("A", Status.HIDDEN)


def test_hidden_ends_only_after_the_attack_resolves():
    t = hidden(weapon(), bonus_damage(3, "hidden"))
    assert t.do(shoot(), 15)["1"].hp == 23


@pytest.mark.parametrize(("ruleset", "kept"), [("reference", True), ("core", False)])
def test_a_free_boost_keeps_hidden_only_under_reference(ruleset, kept):
    assert hidden(ruleset=ruleset).do(act.Overcharge()).do(boost("0504")).has("A", Status.HIDDEN) == kept


@pytest.mark.parametrize(("d20", "found"), [(8, True), (7, False)])
def test_search_is_systems_against_agility_and_the_searcher_wins_a_tie(d20, found):
    t = hidden(enemy=foe(systems=2)).end().do(act.Search(target="A"), d20, 10)
    assert t.has("A", Status.HIDDEN) != found


def test_search_reaches_as_far_as_sensors():
    hidden(enemy=foe(sensors=4)).end().refuses(act.Search(target="A"), "reaches 4")


def test_a_boost_from_hiding_takes_the_route_that_was_offered():
    corridor = {f"{column}{row:02}": "#" for column in ("04", "06") for row in range(4, 11)}
    t = Hangar(mech(), foe(at="0607"), ground=corridor | {"0505": "*", "0607": "."}).give("A", Status.HIDDEN)
    assert boost("0509") in t.choices()
    assert t.do(boost("0509"))["A"].hex == H("0509")
    assert not t.has("A", Status.HIDDEN)
