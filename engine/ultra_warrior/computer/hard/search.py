"""Plays rival options out in many sketches, and drops the worse half until one is left."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.computer.hard import stances
from engine.ultra_warrior.computer.hard.grid import DISTANCE
from engine.ultra_warrior.computer.hard.judgement import worth
from engine.ultra_warrior.computer.hard.reflexes import foe_of, order_for
from engine.ultra_warrior.computer.hard.sketch import Order, Sketch, Unit
from engine.ultra_warrior.computer.hard.stances import Stance, shield_for, threat_from
from engine.ultra_warrior.computer.hard.worlds import Worlds

_EAGERNESS = 0.0005
_MOST_COST = 48
"""A race is played out to its end. It may overspend by a fixed factor, or its trials would be too few."""
_OVERHEAD = 4
"""Setting a sketch up and judging it, in impulses' worth of work."""


class Option(NamedTuple):
    """A stance for this turn, begun with a shield or with an order."""

    stance: Stance
    shield: int = 0
    order: Order | None = None


class Search:
    def __init__(self, worlds: Worlds, name: str) -> None:
        field = worlds.field
        self._worlds, self._me = worlds, worlds.names.index(name)
        self._pending = [worlds.names.index(other) for other in field.pending[1:]] if field.up else None
        self._first_seat, self._played = field.first_seat, 0
        self._last_turn = field.scenario.turns or field.turn + (2 if field.energizer else 1)
        quiet = max(0, field.turn - max(field.eventful_turn, 3))
        self._eagerness = 0 if field.energizer else _EAGERNESS * (1 + quiet * quiet)
        impulses = (self._last_turn - field.turn + 1) * IMPULSES - max(0, field.impulse - 1)
        self._cost = max(1, impulses) * len(worlds.names) + _OVERHEAD
        if field.scenario.turns:
            self._cost = min(self._cost, _MOST_COST)

    def best(self, options: Sequence[Option], budget: int) -> Option:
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

    def _try(self, option: Option, trial: int) -> float:
        sketch = self._worlds.sketch(trial)
        me = sketch.units[self._me]
        me.stance = option.stance
        if self._pending is None:
            me.energy, me.shield = me.energy - option.shield, option.shield
            _play_turn(sketch, me)
        else:
            sketch.perform(me, option.order or order_for(sketch, me))
            _take_impulses(sketch, [sketch.units[number] for number in self._pending])
            _finish_turn(sketch, self._first_seat, sketch.impulse + 1)
        if option.stance in (stances.HIDE, stances.MELT):  # Neither wins a fight, so they last one turn.
            me.stance = stances.BRAWL
        while sketch.winner is None and sketch.turn <= self._last_turn:
            _play_turn(sketch)
        return worth(sketch, me, self._eagerness)


def _play_turn(sketch: Sketch, shielded: Unit | None = None) -> None:
    """3.2."""
    for unit in sketch.units:
        if unit.life and not unit.shield and unit is not shielded and (foe := foe_of(sketch, unit)):
            threat = threat_from(foe.traits, DISTANCE[foe.cell - unit.cell])
            unit.shield = shield_for(unit.stance, unit.energy, threat)
            unit.energy -= unit.shield
    sketch.remove_markers()
    first = sketch.units[int(sketch.roll(sketch.units[0], purpose=2) * len(sketch.units))]
    _finish_turn(sketch, first.seat, 0)


def _finish_turn(sketch: Sketch, first_seat: int, first_impulse: int) -> None:
    in_order: list[Unit] = []
    for impulse in range(first_impulse, IMPULSES + 2):
        if sketch.winner is not None:
            return
        if len(in_order) != len(sketch.units):
            in_order = sorted(sketch.units, key=lambda unit: (unit.seat < first_seat, unit.seat))
        sketch.impulse = impulse
        _take_impulses(sketch, in_order)
    if sketch.winner is None:
        sketch.end_turn()


def _take_impulses(sketch: Sketch, units: list[Unit]) -> None:
    impulse = sketch.impulse
    for unit in units:
        if unit.traits.impulses.start <= impulse <= unit.last_impulse and unit.life and sketch.winner is None:
            sketch.perform(unit, order_for(sketch, unit))
