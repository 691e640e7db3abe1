import pytest

from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.weapons import Area
from engine.lancer.patterns import covered
from tests.support.hangar import (
    H,
    Hangar,
    foe,
    mech,
    shoot,
    weapon,
)


@pytest.mark.parametrize(
    ("ground", "size", "difficulty"),
    [
        ({}, 1, 0),
        ({"0510": "*"}, 1, 1),
        ({"0508": "*"}, 1, 1),
        ({"0508": "="}, 1, 1),
        ({"0509": "="}, 1, 2),
        ({"0509": "=", "0508": "*", "0510": "*"}, 1, 2),
        ({"0509": "=", "0609": "="}, 2, 1),
        ({"0511": "=", "0410": "="}, 1, 0),
        ({"0506": "="}, 1, 0),
    ],
    ids=[
        "open",
        "in brush",
        "past brush",
        "far barrier",
        "hard",
        "no stacking",
        "too large",
        "flanked",
        "own cover",
    ],
)
def test_cover_adds_its_difficulty(ground, size, difficulty):
    t = Hangar(mech(weapon()), foe(size=size), ground=ground)
    assert t.do(shoot(), 10, *[1] * difficulty).attack.roll.accuracy == -difficulty


def test_melee_and_tech_ignore_cover():
    t = Hangar(mech(weapon(melee=True, threat=2)), foe(at="0507"), ground={"0506": "="})
    assert t.do(shoot(), 10).attack.hit
    assert t.do(act.Invade(target="1"), 10).attack.hit


def test_characters_give_no_cover():
    assert Hangar(mech(weapon()), foe(), foe(key="2", at="0509", size=1)).do(shoot(), 10).attack.hit


def test_a_wall_blocks_sight_unless_a_line_reaches_some_part_of_the_target():
    landscape = Hangar(mech(), foe(), ground={"0507": "#"}).situation.landscape
    assert not landscape.sees((H("0506"),), (H("0508"),))
    assert landscape.sees((H("0505"),), (H("0610"),))


def test_sight_is_mutual():
    landscape = Hangar(mech(), foe(), ground={"0507": "#", "0606": "#", "0404": "#"}).situation.landscape
    spots = [(spot,) for spot in H("0506").within(2)]
    assert all(landscape.sees(a, b) == landscape.sees(b, a) for a in spots for b in spots)


def hexes(shape, size, aim, source=("0505",)):
    pattern = covered(Area(shape=shape, size=size), tuple(map(H, source)), H(aim))
    return {str(spot) for spot in H("0505").within(12) if spot in pattern}


def test_a_line_is_straight_and_runs_past_its_aim():
    assert hexes("line", 3, "0506") == {"0506", "0507", "0508"}
    assert hexes("line", 3, "0605") == {"0605", "0706", "0806"}


def test_a_line_along_a_hexside_takes_the_lower_numbered_hex():
    assert hexes("line", 2, "0705") == {"0604", "0705"}


def test_a_cone_widens_from_1_to_its_length():
    assert hexes("cone", 3, "0508") == {"0506", "0507", "0406", "0508", "0407", "0607"}


@pytest.mark.parametrize("shape", ["line", "cone"])
def test_a_line_or_a_cone_holds_whatever_it_is_aimed_at(shape):
    assert all(str(aim) in hexes(shape, 4, str(aim)) for aim in Hex(5, 5).within(4)[1:])


def test_a_blast_holds_its_centre_and_a_burst_does_not():
    ring = {"0504", "0604", "0605", "0506", "0405", "0404"}
    assert (hexes("blast", 1, "0505", ["0101"]), hexes("burst", 1, "0505")) == (ring | {"0505"}, ring)
    assert len(hexes("burst", 1, "0505", ["0505", "0506", "0605"])) == 9


def test_a_blast_takes_cover_and_sight_from_its_centre():
    bomb = weapon(area={"shape": "blast", "size": 2}, tags={"arcing": True})
    t = Hangar(mech(bomb), foe(), foe(key="2", at="0513"), ground={"0509": "=", "0512": "#"})
    assert [(a.target, a.roll.accuracy) for a in t.do(shoot(None, hex="0511"), 10).told(ev.Attacked)] == [
        ("1", 0)
    ]


def test_a_line_weapon_hits_everyone_along_it():
    t = Hangar(mech("mw_thermal_pistol"), foe(at="0507"), foe(key="2"), foe(key="3", at="0511")).do(
        shoot(), 10, 10
    )
    assert [t[key].hp for key in "123"] == [28, 28, 30]


def test_a_burst_spares_its_user_or_with_a_range_its_target():
    burst = {"shape": "burst", "size": 2}
    t = Hangar(mech(weapon(range=0, area=burst)), foe(at="0507")).do(shoot(None), 10)
    assert (t["A"].hp, t["1"].hp) == (10, 26)
    t = Hangar(mech(weapon(area=burst)), foe(), foe(key="2", at="0512")).do(shoot(), 10)
    assert (t["1"].hp, t["2"].hp) == (30, 26)
