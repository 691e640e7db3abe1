import random

import pytest

from engine.lancer import events as ev
from engine.lancer.rules.routes import route_to, routes
from engine.lancer.rules.space import places
from engine.lancer.units import footprint
from engine.lancer.vocabulary import Cover, Gait, Habit, Status
from tests.support.hangar import (
    H,
    Hangar,
    boost,
    foe,
    mech,
    move,
    shoot,
    weapon,
)


def corridor(**marks):
    """Column 5 is the only way."""
    walls = {f"{column:02}{row:02}": "#" for column in (4, 6) for row in range(1, 16)}
    return walls | {f"05{key[1:]}": mark for key, mark in marks.items()}


def test_a_move_and_a_boost_each_cover_speed():
    t = Hangar(mech(), foe(at="0520")).refuses(move("0510"), "cannot reach").do(move("0509"))
    t.refuses(boost("0514"), "cannot reach").do(boost("0513"))


def test_difficult_terrain_costs_2():
    t = Hangar(mech(), foe(at="0520"), ground=corridor(r06="^")).refuses(move("0509"), "cannot reach")
    assert t.do(move("0508")).field.turn.moved == 4


def test_a_wreck_is_difficult_terrain_and_hard_cover():
    t = Hangar(mech(weapon(30)), foe(at="0507"), foe(key="2", at="0508"), ground=corridor()).do(shoot(), 15)
    assert t.do(move("0507")).field.turn.moved == 3
    assert t.situation.landscape.cover((H("0505"),), t["2"].spaces, 1) is Cover.HARD


@pytest.mark.parametrize(("d20", "hp"), [(9, 5), (10, 10)])
def test_dangerous_terrain_is_one_engineering_check_a_round_or_5_damage(d20, hp):
    t = Hangar(mech(), foe(at="0520"), ground=corridor(r06="!", r07="!")).do(move("0507"), d20)
    assert t.turn_of("A")["A"].hp == hp
    assert t.end(10).told(ev.Checked)


def test_a_walk_goes_round_danger_when_it_can():
    assert not Hangar(mech(), foe(at="0520"), ground={"0506": "!"}).do(move("0507")).told(ev.Checked)


def test_deep_water_slows():
    assert Hangar(mech(), foe(), ground={"0505": "~"}).has("A", Status.SLOWED)


def test_an_enemy_as_large_stops_the_move_and_a_boost_may_follow():
    t = Hangar(mech(), foe(at="0507")).do(move("0506")).refuses(move("0606"), "no movement")
    assert t.do(boost("0508"))["A"].hex == H("0508")


@pytest.mark.parametrize("other", [foe(at="0507", size=0.5), mech(key="B", at="0507")])
def test_smaller_enemies_and_allies_are_passed_but_not_stopped_on(other):
    t = Hangar(mech(), other, foe(key="2", at="0520"), ground=corridor())
    t.refuses(move("0507"), "no room").do(move("0509"))


def test_an_enemy_as_large_blocks_the_way():
    Hangar(mech(), foe(at="0506"), ground=corridor()).refuses(move("0507"), "cannot reach")


def test_forced_movement_provokes_nothing_and_passes_engagement():
    gun = weapon(tags={"knockback": 3})
    t = Hangar(mech(gun), mech("mw_shotgun", key="B", at="0611", overwatch=Habit.ASK), foe()).do(shoot(), 15)
    assert (t["1"].hex, t.asked) == (H("0513"), None)


def test_a_jump_is_half_speed_over_rough_ground_in_place_of_the_move():
    t = Hangar(mech(), foe(), ground={"0506": "!"}).refuses(move("0508", gait="jump"), "cannot reach")
    t.do(move("0507", gait="jump")).refuses(move("0506"), "no movement")
    Hangar(mech(), foe(), ground={"0506": "#"}).refuses(move("0507", gait="jump"), "cannot reach")


@pytest.mark.parametrize(("size", "spaces"), [(0.5, 1), (1, 1), (2, 3), (3, 7)])
def test_a_size_is_that_many_spaces_across(size, spaces):
    held = footprint(H("0505"), size)
    assert (len(set(held)), max(a.distance(b) for a in held for b in held) + 1) == (spaces, max(1, size))


def test_range_is_measured_from_the_edge():
    Hangar(mech(weapon(range=4)), foe(size=3)).do(shoot(), 1)
    Hangar(mech(weapon(range=4)), foe()).refuses(shoot(), "5 spaces away")


def test_a_large_unit_does_not_fit_a_narrow_way():
    Hangar(mech(size=2, at="0517"), foe(at="1020"), ground=corridor()).refuses(move("0514"), "no room")


@pytest.mark.parametrize("size", [1, 2])
@pytest.mark.parametrize("seed", range(8))
def test_a_move_takes_the_very_route_that_was_offered_and_no_other(seed, size):
    luck, around = random.Random(seed), H("0608").within(5)
    ground = {str(spot): luck.choice("........^^!!=#") for spot in around if spot.distance(H("0608")) > 1}
    t = Hangar(mech(at="0608", size=size), foe(at="0611", size=size), ground=ground)
    offered = routes(t.situation, t["A"], 5, Gait.WALK)
    assert offered
    for spot in places(t.field, t["A"], around[1:]):
        assert route_to(t.situation, t["A"], 5, Gait.WALK, spot) == offered.get(spot)
