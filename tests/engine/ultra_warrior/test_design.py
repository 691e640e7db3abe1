"""The rules of designing a scenario."""

from collections import deque

import pytest

from engine.core.dice import SeededDice, Stream
from engine.core.hexes import Hex
from engine.core.simulation import play_out
from engine.ultra_warrior.charts import Terrain
from engine.ultra_warrior.design import conditions, terrain, warriors
from engine.ultra_warrior.design.conditions import Victory
from engine.ultra_warrior.design.revising import BadChange, revised
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.ground import all_hexes
from engine.ultra_warrior.packs import scenario_file
from engine.ultra_warrior.scenarios import SCENARIOS, Options, built_in_map, scenario
from tests.support.packs import read


def test_seatings_run_from_the_fewest_players_to_one_for_each_warrior_with_sides_alternating():
    design = warriors.add(warriors.add(warriors.blank(), 0), 1)
    assert design.seatings == (
        (("Azure", "Topaz"), ("Ruby", "Ember")),
        (("Azure",), ("Ruby", "Ember"), ("Topaz",)),
        (("Azure",), ("Ruby",), ("Topaz",), ("Ember",)),
    )


def test_a_line_up_that_no_table_could_seat_is_refused():
    design = warriors.add(warriors.add(warriors.add(warriors.blank(), 2), 3), 0)
    with pytest.raises(BadChange, match="A table has 4 seats"):
        warriors.add(design, 0)
    with pytest.raises(BadChange, match="It takes two sides"):
        warriors.remove(two := warriors.blank(), two.forces[0])


def test_a_renamed_warrior_keeps_his_replacement_and_the_objective_follows_the_runners_name():
    design = warriors.change(scenario(3), scenario(3).forces[1], name="Mordred")
    assert (design.forces[2].replaces, design.objective) == ("Mordred", scenario(3).objective)
    assert warriors.change(design, design.forces[0], name="Kay").objective.startswith(
        "Kay's side must reach 1314"
    )


def test_no_terrain_that_harms_is_laid_under_a_start_or_the_objective():
    design = conditions.win_by(warriors.blank(), Victory.ENERGIZER)
    flooded = terrain.paint(design, all_hexes(), Terrain.WATER)
    assert {spot for spot in all_hexes() if not flooded.ground.harms(spot)} == set(
        warriors.marked_hexes(design)
    )
    assert terrain.lay(design, built_in_map(2)).ground.at(Hex(14, 1)) is Terrain.CLEAR
    with pytest.raises(BadChange, match="Lava cannot lie under a warrior's start"):
        terrain.paint(design, [Hex(14, 1)], Terrain.LAVA)


def test_mirrored_and_scattered_ground_is_the_same_from_both_starts():
    scattered = terrain.scatter(warriors.blank(), Terrain.FOREST, Stream(SeededDice("luck"), "s"))
    mirrored = terrain.mirror(terrain.paint(warriors.blank(), Hex(12, 5).within(2), Terrain.FOREST))
    for design in (scattered, mirrored):
        woods = [spot for spot in all_hexes() if design.ground.at(spot) is Terrain.FOREST]
        south, north = (sorted(map(force.start.distance, woods)) for force in design.forces)
        assert south == north != []


def test_a_handicap_cuts_one_sides_energy_and_suit_and_lets_the_players_choose_sides():
    options = Options(pack=conditions.handicap(scenario(1), 1, 75))
    sheets = GAME.start(options, 2, SeededDice("")).state.sheets
    assert [(sheet.energy.now, sheet.suit.now) for sheet in sheets.values()] == [(150, 30), (112, 22)]
    assert not GAME.seating(options).drawn


def test_a_scenario_that_leaves_out_players_when_starts_are_drawn_still_does_after_a_change():
    design = warriors.change(scenario(7), scenario(7).forces[0], name="Kay")
    assert [len(seating) for seating in design.seatings] == [2, 3, 4]
    assert [len(seating) for seating in revised(design, starts_drawn=False).seatings] == [4]


@pytest.mark.parametrize("number", SCENARIOS)
def test_every_scenario_can_take_every_victory_and_is_then_shared_and_played_to_an_end(number):
    for victory in Victory:
        if (number, victory) == (7, Victory.GOAL):
            continue  # A goal is between two sides, and this one has four.
        design = conditions.win_by(scenario(number), victory)
        assert conditions.victory_of(design) is victory
        assert read(*scenario_file(design)) == design
        levels = ["easy"] * len(design.seatings[0])
        assert deque(play_out(GAME, Options(pack=design), levels, "design"), maxlen=1)[0][0].outcome


def test_a_new_scenarios_prize_is_as_far_from_each_warrior():
    design = conditions.win_by(warriors.blank(), Victory.ENERGIZER)
    assert design.energizer == Hex(13, 15)
    assert len({force.start.distance(design.energizer) for force in design.forces}) == 1
