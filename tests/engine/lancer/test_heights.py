"""Raised ground, flight and falls."""

import copy

import pytest

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.rules.space import require_reach
from engine.lancer.situation import Situation
from engine.lancer.vocabulary import Status
from tests.support.hangar import H, Hangar, boost, foe, hurt, inflict, mech, move, shoot, trait, weapon

WINGS, FANS = trait(can="fly"), trait(can="hover")


def ridge(mark, row=6):
    return {f"{column:02}{row:02}": mark for column in range(1, 13)}


@pytest.mark.parametrize(
    ("mark", "gear", "cost"), [("1", (), 2), ("2", (), 4), ("2", (trait(can="climb"),), 2)]
)
def test_each_space_of_a_climb_costs_2(mark, gear, cost):
    t = Hangar(mech(*gear), foe(), ground=ridge(mark)).do(move("0506"))
    assert (t.field.turn.moved, t["A"].height) == (cost, int(mark))


def test_a_walk_takes_the_slope_that_costs_least():
    t = Hangar(mech(speed=6), foe(at="0520"), ground={"0506": "3"}).do(move("0507"))
    assert t.field.turn.moved == 3


@pytest.mark.parametrize(
    ("under", "between", "seen"), [(".", "1", True), (".", "2", False), ("1", "2", True)]
)
def test_ground_two_above_both_ends_blocks_sight(under, between, seen):
    t = Hangar(mech(weapon()), foe(), ground=ridge(between, 7) | {"0505": under})
    assert (shoot() in t.choices()) == seen


def test_a_push_stops_at_rising_ground_and_a_fall_of_3_deals_3():
    ram = weapon(0, tags={"knockback": 2})
    assert Hangar(mech(ram), foe(), ground=ridge("1", 12)).do(shoot(), 15)["1"].hex == H("0511")
    t = Hangar(mech(ram), foe(armor=2), ground={"0510": "3"}).do(shoot(), 15)
    assert (t["1"].hex, t["1"].hp, t["1"].height) == (H("0512"), 27, 0)


def test_a_flight_ends_1_up_unless_told_otherwise_and_climbs_as_it_goes():
    t = Hangar(mech(WINGS), foe()).refuses(move("0504", gait="fly", altitude=5), "up or down")
    assert t.do(move("0504", gait="fly"))["A"].altitude == 1
    assert (t.do(move("0504", gait="fly", altitude=4))["A"].altitude, t.field.turn.moved) == (4, 4)
    assert t.do(boost("0503", gait="fly", altitude=0))["A"].altitude == 0


def test_height_counts_for_range_and_engagement():
    t = Hangar(
        mech(FANS, altitude=3), foe(weapon(melee=True), weapon(name="Gun 2", range=3), at="0506"), first="1"
    )
    t.refuses(shoot("A"), "above or below").refuses(act.Ram(target="A"), "above or below")
    assert not t.has("A", Status.ENGAGED)
    assert t.do(shoot("A", 1), 15).attack.hit


def test_a_high_flyer_has_no_cover_and_sees_over_walls():
    t = Hangar(mech(FANS, weapon(), altitude=4), foe(weapon(name="Theirs")), ground=ridge("#"), first="1")
    assert t.do(shoot("A"), 1).attack.roll.accuracy == 0


@pytest.mark.parametrize(("gear", "altitude", "hp"), [(WINGS, 0, 4), (FANS, 7, 10)])
def test_a_flyer_that_stays_still_falls_unless_it_hovers(gear, altitude, hp):
    t = Hangar(mech(gear, altitude=7, armor=2), foe()).end()
    assert (t["A"].altitude, t["A"].hp) == (altitude, hp)


@pytest.mark.parametrize(("status", "altitude"), [("stunned", 0), ("immobilized", 0), ("slowed", 2)])
def test_a_flyer_falls_when_stunned_or_immobilized(status, altitude):
    t = Hangar(mech(FANS, altitude=2), foe(weapon(0, on_hit=inflict(status, "prone"))), first="1")
    assert t.do(shoot("A"), 15)["A"].altitude == altitude
    assert not t.has("A", Status.PRONE)


@pytest.mark.parametrize(("d20", "altitude"), [(9, 0), (10, 2)])
def test_a_flyer_that_loses_structure_saves_or_falls(d20, altitude):
    t = Hangar(mech(FANS, altitude=2), foe()).edit(hurt("A", 10), 6, d20 + 1, 1)
    assert (t["A"].altitude, t.told(ev.Checked)[0].skill) == (altitude, "agility")


def test_tech_counts_height_and_sees_a_high_flyer_over_walls():
    t = Hangar(mech(sensors=5), foe(altitude=3), foe(key="2", at="0504", altitude=6), ground=ridge("#"))
    assert (
        t.refuses(act.LockOn(target="2"), "above or below")
        .do(act.LockOn(target="1"))
        .has("1", Status.LOCK_ON)
    )


@pytest.mark.parametrize(("start", "end", "stopped"), [(0, 4, False), (4, 0, True)])
def test_a_flight_is_engaged_at_the_height_where_it_ends(start, end, stopped):
    t = Hangar(mech(WINGS, altitude=start, speed=8), foe()).do(move("0509", gait="fly", altitude=end))
    assert t.field.turn.may_move != stopped


def test_a_walk_is_engaged_by_someone_whom_it_climbs_up_to():
    t = Hangar(mech(speed=12), foe(), ground=ridge("2", 9) | ridge("2", 10)).do(move("0509"))
    assert not t.field.turn.may_move


def test_a_walk_passes_under_a_high_flyer():
    assert Hangar(mech(), foe(at="0506", altitude=2)).do(move("0507")).field.turn.moved == 2


def test_a_teleport_ignores_engagement():
    t = Hangar(mech(trait(can="teleport"), speed=8), foe()).do(move("0509", gait="teleport"))
    assert t.field.turn.may_move


def test_nobody_jumps_down_a_drop_that_would_hurt():
    Hangar(mech(), foe(), ground={"0505": "3"}).refuses(move("0506", gait="jump"), "cannot reach")


def test_a_high_flyer_cannot_hide_in_the_brush_below_it_or_dismount():
    t = Hangar(mech(FANS, altitude=2), foe(), ground={"0505": "*"})
    t.refuses(act.Hide(), "sees you").refuses(act.Dismount(hex="0504"), "too high")


def test_a_hovering_unit_that_a_grapple_holds_falls_as_its_turn_ends():
    t = Hangar(mech(FANS, altitude=1), foe(at="0506", size=2), first="1").do(act.Grapple(target="A"), 15)
    assert t.turn_of("A").end()["A"].altitude == 0


def test_a_meltdown_does_not_reach_a_high_flyer():
    t = Hangar(mech(), mech(key="B", at="1020"), foe(FANS, at="0507", altitude=3))
    assert t.do(act.SelfDestruct()).turn_of("A").end()["A"].fate
    assert t["1"].hp == 30


def test_nothing_is_in_reach_of_a_unit_that_is_off_the_map():
    t = Hangar(mech(), foe())
    gone = replace(t["A"], hex=None)
    with pytest.raises(IllegalAction, match="not on the map"):
        require_reach(Situation(t.field, t.state.kits), gone, t["1"].spaces, 99)


@pytest.mark.parametrize("altitude", [1, 3, 6])
def test_every_move_that_a_flyer_is_offered_is_within_its_climb_and_its_descent(altitude):
    t = Hangar(mech(FANS, speed=2), foe(at="0520"), ground={"0505": "3", "0506": "3", "0605": "2"})
    t["A"].altitude = altitude
    offered = [choice for choice in t.choices() if isinstance(choice, act.Move)]
    assert {str(choice.hex) for choice in offered if choice.gait == "fly"} == {"0506", "0605"}
    for choice in offered:
        copy.deepcopy(t).do(choice)
