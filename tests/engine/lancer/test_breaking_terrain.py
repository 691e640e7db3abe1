"""Attacks on walls and barriers, and patterns that start at a distance."""

from engine.lancer import actions as act
from engine.lancer import events as ev
from tests.support.hangar import H, Hangar, foe, mech, move, shoot, system, trait, weapon

WALL = {f"{column:02}07": "#" for column in range(1, 13)}


def at(spot, slot=0, **how):
    return act.Skirmish(weapon=slot, hex=spot, **how)


def test_a_barrier_has_evasion_5_and_10_hp_and_leaves_rubble():
    t = Hangar(mech(weapon(6)), foe(), ground={"0506": "="}).do(at("0506"), 4)
    assert not t.attack.hit
    assert t.turn_of("A").do(at("0506"), 5).field.cracks == ((H("0506"), 4),)
    assert t.turn_of("A").do(at("0506"), 5).told(ev.Fell)
    assert t.do(move("0506")).field.turn.moved == 2
    assert t.field.names["#0506"].name == "Barrier at 0506"


def test_a_hole_in_a_wall_opens_the_line_of_sight():
    t = Hangar(mech(weapon(30)), foe(), ground=WALL).refuses(shoot(), "line of sight").do(at("0507"), 5)
    assert t.turn_of("A").refuses(at("0507"), "out of the fight").do(shoot(), 15).attack.hit


def test_open_ground_is_no_target():
    Hangar(mech(weapon()), foe()).refuses(at("0507"), "needs a target").refuses(
        shoot("#9999"), "no such unit"
    )


def test_a_step_reaches_terrain_only_if_it_asks_for_objects():
    def burst(**test):
        step = {"type": "damage", "amount": 10, "kind": "kinetic", "to": {"burst": 1} | test}
        return Hangar(mech(system(step)), foe(), ground={"0506": "="}).do(act.Activate(gear=0)).field.cracks

    assert (burst(), burst(kind="object")) == ((), ((H("0506"), 0),))


def test_a_line_with_a_range_starts_where_it_is_aimed_and_points_on_or_as_told():
    def fight():
        gun = weapon(range=5, area={"shape": "line", "size": 3})
        spots = ("0508", "0510", "0512", "0513")
        return Hangar(mech(gun), *(foe(key=str(n), at=spot) for n, spot in enumerate(spots, 1)))

    assert [each.target for each in fight().do(at("0510"), 1, 1).told(ev.Attacked)] == ["2", "3"]
    assert [each.target for each in fight().do(at("0510", toward="0507"), 1, 1).told(ev.Attacked)] == [
        "1",
        "2",
    ]
    fight().refuses(at("0511"), "reaches 5")


def test_a_line_that_is_aimed_at_a_wall_attacks_it():
    t = Hangar(mech(weapon(range=0, area={"shape": "line", "size": 3})), foe(), ground=WALL)
    assert t.do(at("0507"), 5).field.cracks == ((H("0507"), 26),)


def test_a_wall_is_nobodys_ally():
    shield = trait(affects={"side": "own"}, damage={"immune": "damage"})
    assert Hangar(mech(weapon(), shield), foe(), ground=WALL).do(at("0507"), 5).field.cracks
