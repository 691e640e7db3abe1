"""Plays rival options out in many rollouts, and drops the worse half until one is left."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.computer.hard import stances
from engine.ultra_warrior.computer.hard.evaluation import worth
from engine.ultra_warrior.computer.hard.grid import DISTANCE
from engine.ultra_warrior.computer.hard.policy import action_for, foe_of
from engine.ultra_warrior.computer.hard.positions import Positions
from engine.ultra_warrior.computer.hard.rollout import QuickAction, Rollout, Unit
from engine.ultra_warrior.computer.hard.stances import Stance, shield_for, threat_from

_EAGERNESS = 0.0005
_MOST_COST = 48
"""A race is played out to its end. It may overspend by a fixed factor, or its trials would be too few."""
_OVERHEAD = 4
"""Setting a rollout up and judging it, in impulses' worth of work."""


class Candidate(NamedTuple):
    """A stance for this turn, begun with a shield or with an action."""

    stance: Stance
    shield: int = 0
    action: QuickAction | None = None


class Search:
    def __init__(self, positions: Positions, name: str) -> None:
        field = positions.field
        self._positions, self._me = positions, positions.names.index(name)
        self._pending = [positions.names.index(other) for other in field.pending[1:]] if field.up else None
        self._first_seat, self._played = field.first_seat, 0
        self._last_turn = field.scenario.turns or field.turn + (2 if field.energizer else 1)
        quiet = max(0, field.turn - max(field.eventful_turn, 3))
        self._eagerness = 0 if field.energizer else _EAGERNESS * (1 + quiet * quiet)
        impulses = (self._last_turn - field.turn + 1) * IMPULSES - max(0, field.impulse - 1)
        self._cost = max(1, impulses) * len(positions.names) + _OVERHEAD
        if field.scenario.turns:
            self._cost = min(self._cost, _MOST_COST)

    def best(self, options: Sequence[Candidate], budget: int) -> Candidate:
        """`budget` is the number of impulses to play, in all."""
        totals = dict.fromkeys(options, 0.0)
        rounds = (len(totals) - 1).bit_length()
        for _ in range(rounds):
            trials = self._fresh_trials(budget // (rounds * len(totals)))
            for option in totals:
                for trial in trials:
                    totals[option] += self._try(option, trial)
            kept = sorted(totals, key=totals.__getitem__, reverse=True)[: (len(totals) + 1) // 2]
            totals = {option: totals[option] for option in kept}
        return next(iter(totals))

    def _fresh_trials(self, impulses: int) -> range:
        trials = range(self._played, self._played + max(2, impulses // self._cost))
        self._played = trials.stop
        return trials

    def _try(self, option: Candidate, trial: int) -> float:
        rollout = self._positions.rollout(trial)
        me = rollout.units[self._me]
        me.stance = option.stance
        if self._pending is None:
            me.energy, me.shield = me.energy - option.shield, option.shield
            _play_turn(rollout, me)
        else:
            rollout.perform(me, option.action or action_for(rollout, me))
            _take_impulses(rollout, [rollout.units[number] for number in self._pending])
            _finish_turn(rollout, self._first_seat, rollout.impulse + 1)
        if option.stance in (stances.HIDE, stances.MELT):  # Neither wins a fight, so they last one turn.
            me.stance = stances.BRAWL
        while rollout.winner is None and rollout.turn <= self._last_turn:
            _play_turn(rollout)
        return worth(rollout, me, self._eagerness)


def _play_turn(rollout: Rollout, shielded: Unit | None = None) -> None:
    """3.2."""
    for unit in rollout.units:
        if unit.life and not unit.shield and unit is not shielded and (foe := foe_of(rollout, unit)):
            threat = threat_from(rollout.chart, foe.traits, DISTANCE[foe.cell - unit.cell])
            unit.shield = shield_for(unit.stance, unit.energy, threat)
            unit.energy -= unit.shield
    rollout.remove_markers()
    first = rollout.units[int(rollout.roll(rollout.units[0], purpose=2) * len(rollout.units))]
    _finish_turn(rollout, first.seat, 0)


def _finish_turn(rollout: Rollout, first_seat: int, first_impulse: int) -> None:
    in_order: list[Unit] = []
    for impulse in range(first_impulse, IMPULSES + 2):
        if rollout.winner is not None:
            return
        if len(in_order) != len(rollout.units):
            in_order = sorted(rollout.units, key=lambda unit: (unit.seat < first_seat, unit.seat))
        rollout.impulse = impulse
        _take_impulses(rollout, in_order)
    if rollout.winner is None:
        rollout.end_turn()


def _take_impulses(rollout: Rollout, units: list[Unit]) -> None:
    impulse = rollout.impulse
    for unit in units:
        if (
            unit.traits.impulses.start <= impulse <= unit.last_impulse
            and unit.life
            and rollout.winner is None
        ):
            rollout.perform(unit, action_for(rollout, unit))
