from collections import Counter
from collections.abc import Callable
from fractions import Fraction
from itertools import product

import pytest

from engine.core.dice import ScriptedDice
from engine.warp_lancer import actions as do
from engine.warp_lancer import odds
from engine.warp_lancer.card_set import standard_cards
from engine.warp_lancer.computer.valuation import chosen_rows
from engine.warp_lancer.encounters import row_for
from engine.warp_lancer.enemies import as_it_would_begin
from engine.warp_lancer.events import ExploreSettled
from engine.warp_lancer.game import WARP_LANCER
from engine.warp_lancer.state import Run
from engine.warp_lancer.threat import turn_threat
from tests.support.voyage import Table, ship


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
    assert turn_threat(table.run).hull == average(
        enumerated(table, do.EndTurn(), 4, lambda run: 20 - run.hull)
    )


def average(spread):
    return sum(amount * chance for amount, chance in spread.items())


@pytest.mark.parametrize(
    ("line", "dice"),
    [
        ({"lasers": 1, "missiles": 1, "hazards": ["mines"]}, 3),
        ({"lasers": 2, "beam": 1, "hazards": ["ion-storm"]}, 3),
        ({"missiles": 1, "conditions": ["fire", "boarders"], "hazards": ["radiation"]}, 4),
        ({"hull": 0, "lasers": 2, "hazards": ["asteroids", "mines"]}, 4),
    ],
)
@pytest.mark.parametrize(("hull", "crew"), [(2, 1), (3, 2), (20, 4)])
def test_the_risk_of_a_turn_counts_its_conditions_and_hazards_as_every_throw_does(line, dice, hull, crew):
    table = Table().having(hull=hull, crew=crew).fitted(engine=3, deflector=1)
    table.fighting(ship(**line | {"hull": 9})).enemy.hull = line.get("hull", 9) + 1
    threat = turn_threat(table.run)
    assert threat.fatal == enumerated(table, do.EndTurn(), dice, lambda run: bool(run.ending)).get(True, 0)
    if hull == 20:
        assert threat.hull == average(enumerated(table, do.EndTurn(), dice, lambda run: 20 - run.hull))


def test_the_risk_shown_before_a_battle_is_the_risk_once_it_has_begun():
    card = ship(missiles=2, conditions=["fire", "fire", "fire"], hazards=["flare", "mines"])
    table = Table().having(hull=3).in_sector("2a").meeting(card)
    expected = as_it_would_begin(table.run, card)
    assert table.act(do.Engage()).run.fight.troubles == expected.fight.troubles
    assert turn_threat(table.run) == turn_threat(expected)


def test_a_risk_that_leaves_out_conditions_and_hazards_says_so(monkeypatch):
    run = Table().fighting(ship(missiles=1, hazards=["mines"])).run
    monkeypatch.setattr("engine.warp_lancer.threat.MOST_CASES", 2)
    assert turn_threat(run) == (Fraction(5, 6), 0, False)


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


@pytest.mark.parametrize("sensors", [0, 2, 5])
def test_explore_odds_are_what_happens_to_a_player_who_takes_the_hint(sensors):
    for card in (card for card in standard_cards().beacons.values() if card.type != "ship"):
        results = []
        for roll in range(1, 7):
            table = Table().fitted(sensors=sensors, twin_laser=2).exploring(card, roll)
            if table.run.roll:
                table.act(table.match(()).think(0, "hard"))
            results.append(row_for(card.rows, table.told(ExploreSettled)[0].result))
        run = Table().fitted(sensors=sensors, twin_laser=2).meeting(card).run
        assert chosen_rows(run) == [results.count(row) for row in card.rows]


def test_warp_odds_are_the_mix_of_the_other_beacons() -> None:
    run = Table().act(do.Proceed()).run
    assert odds.warp_odds(run) == {
        "ship": Fraction(7, 15),
        "event": Fraction(5, 15),
        "store": Fraction(3, 15),
    }
