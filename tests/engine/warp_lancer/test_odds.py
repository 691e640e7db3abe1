from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

import pytest

from engine.core.dice import ScriptedDice
from engine.warp_lancer import actions as do
from engine.warp_lancer import odds
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.state import Run
from tests.support.voyage import Table, event, ship


def enumerated(table: Table, action: do.Action, dice: int, measure: Callable[[Run], int]) -> odds.Spread:
    """What the rules do with every possible throw."""
    throws = product(range(1, 7), repeat=dice)
    counts = Counter(
        measure(WARP_LANCER.apply(table.state, 0, action, ScriptedDice(t)).state.run) for t in throws
    )
    return {value: Fraction(count, 6**dice) for value, count in counts.items()}


@pytest.mark.parametrize("shield", [0, 1])
@pytest.mark.parametrize(("weapon", "dice"), [("rapid-laser", 3), ("hornet-rack", 2), ("cutting-beam", 0)])
def test_shot_odds_agree_with_every_throw(weapon: str, dice: int, shield: int) -> None:
    table = Table(laser_aim=1, beam_damage=1).fitted(rapid_laser=3, hornet_rack=2, cutting_beam=2)
    table.fighting(ship(shield=shield, conditions=["cloaking"]), 3)
    shot = do.Fire(weapon=weapon)
    assert odds.shot_odds(table.run, shot).damage == enumerated(
        table, shot, dice, lambda run: 20 - run.fight.enemies[0].hull
    )


def test_shot_odds_give_the_chance_of_a_kill_and_the_average() -> None:
    run = Table().fitted(twin_laser=2).fighting(ship(hull=1)).run
    found = odds.shot_odds(run, do.Fire(weapon="twin-laser"))
    assert (found.kill, found.expected) == (Fraction(1, 4), 1)


def test_incoming_odds_agree_with_every_throw_of_two_bosses() -> None:
    table = (
        Table()
        .fitted(engine=1, deflector=3, flak_screen=1)
        .at_bosses({"lasers": 1, "missiles": 1, "beam": 2})
    )
    assert odds.incoming_odds(table.run).damage == enumerated(
        table, do.EndTurn(), 4, lambda run: 20 - run.hull
    )


@pytest.mark.parametrize("hull", [1, 2, 3])
def test_escape_odds_agree_with_every_last_fire_roll(hull: int) -> None:
    table = (
        Table().having(hull=hull).fitted(engine=1).fighting(ship(conditions=["fire", "fire"])).end_turn(3, 3)
    )
    assert (
        odds.escape_odds(table.run) == enumerated(table, do.Flee(), 2, lambda run: run.ending is None)[True]
    )


def test_trouble_odds_agree_with_every_throw() -> None:
    table = Table(damage_control=1).fighting(ship(hazards=["mines"]))
    stated = {
        row.lose.get("hull", 0): chance for row, chance in odds.trouble_odds(table.run, "mines") if chance
    }
    assert stated == enumerated(table, do.EndTurn(), 1, lambda run: 20 - run.hull)


def test_explore_odds_count_the_rolls_that_sensors_can_move() -> None:
    run = Table().fitted(sensors=2).meeting(event({"up_to": 1}, {"up_to": 4}, {})).run
    assert [(row.rolled * 6, row.reachable * 6) for row in odds.explore_odds(run)] == [(1, 2), (3, 5), (2, 3)]


def test_warp_odds_are_the_mix_of_the_other_beacons() -> None:
    run = Table().act(do.Proceed()).run
    assert odds.warp_odds(run) == {
        "ship": Fraction(7, 15),
        "event": Fraction(5, 15),
        "store": Fraction(3, 15),
    }
