"""`hard` searches with its own quick copy of the rules, which must agree with the real ones."""

import random
from itertools import pairwise

import pytest

from engine.core.lines import first_blocker
from engine.core.simulation import play_out
from engine.ultra_warrior.computer.hard import grid
from engine.ultra_warrior.computer.hard.candidates import quick_action
from engine.ultra_warrior.computer.hard.positions import Positions
from engine.ultra_warrior.computer.hard.rollout import Rollout
from engine.ultra_warrior.game import ULTRA_WARRIOR as GAME
from engine.ultra_warrior.ground import all_hexes
from engine.ultra_warrior.scenarios import Options
from engine.ultra_warrior.state import View


def test_cells_have_the_distances_and_lines_of_fire_of_their_hexes():
    field = next(play_out(GAME, Options(scenario=5), ["easy"] * 2, "grid"))[0].state.field
    ground, hexes, rng = bytearray(grid.terrain_bytes(field.ground)), list(all_hexes()), random.Random(0)
    for _ in range(2000):
        one, other = rng.choice(hexes), rng.choice(hexes)
        cells = grid.cell_of(one), grid.cell_of(other)
        assert grid.DISTANCE[cells[1] - cells[0]] == one.distance(other)
        assert grid.in_sight(ground, *cells) == (first_blocker(one, other, field.blocks) is None)


def rollout_of(state):
    return Positions(View(field=state.field, seat=None, sheets=state.sheets), 0).rollout(0)


def facts(rollout):
    units = [
        (u.cell, u.energy, u.shield, u.suit, u.life, u.darts, u.barrier == u.cell)
        for u in rollout.units
        if u.life > 0
    ]
    return units, rollout.ground, rollout.energizer


def rolling(events):
    """Stands in for `Rollout.roll`, with the dice that the real game threw."""
    life_dice = iter([event.life_die for event in events if event.type == "damaged" and event.life_die])

    def roll(rollout, unit, purpose=0):
        if purpose:
            return (next(life_dice) - 0.5) / 6
        thrown = sum(next(event for event in events if event.type == "shot").dice)
        return (sum(a + b <= thrown for a in range(1, 7) for b in range(1, 7)) - 0.5) / 36

    return roll


@pytest.mark.parametrize("number", [1, 2, 4, 7, 8])
@pytest.mark.parametrize("levels", [("normal", "random"), ("sniper", "rusher")])
def test_an_impulse_in_a_rollout_does_what_the_rules_do(number, levels, monkeypatch):
    compared = 0
    for seed in range(3):
        for (before, _), (after, move) in pairwise(
            play_out(GAME, Options(scenario=number), levels, str(seed))
        ):
            field = before.state.field
            order = field.up and quick_action(field, move.action)
            if not order or after.state.field.turn != field.turn:
                continue
            rollout = rollout_of(before.state)
            monkeypatch.setattr(Rollout, "roll", rolling(move.events))
            rollout.perform(rollout.units[field.active().index(field.up)], order)
            if result := after.state.field.result:
                assert rollout.winner == result.winner
            else:
                assert (rollout.winner, facts(rollout)) == (None, facts(rollout_of(after.state)))
            compared += 1
    assert compared > 50
