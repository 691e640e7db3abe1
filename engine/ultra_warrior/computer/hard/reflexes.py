"""What a unit in a sketch does with an impulse, given his stance."""

from engine.ultra_warrior.charts import BARRIER_ENERGY, SMOKE_ENERGY
from engine.ultra_warrior.computer.hard.attacks import DART_REACH, SURE_RANGE, attack, exposed
from engine.ultra_warrior.computer.hard.errands import course_of, errand
from engine.ultra_warrior.computer.hard.footwork import HOLD, approach, hide, may_enter
from engine.ultra_warrior.computer.hard.grid import (
    DISTANCE,
    HARM,
    STEPS,
    steps_towards,
)
from engine.ultra_warrior.computer.hard.sketch import (
    DART,
    ENERGY,
    FROST,
    LOAD,
    MAKE_SMOKE,
    MOVE,
    RAISE_BARRIER,
    SHOOT,
    STRIKE,
    UNLOAD,
    Order,
    Sketch,
    Unit,
)

_TO_FINISH = {MAKE_SMOKE: SMOKE_ENERGY, RAISE_BARRIER: BARRIER_ENERGY}


def order_for(sketch: Sketch, unit: Unit) -> Order:
    foe = foe_of(sketch, unit)
    if foe is None:
        return errand(sketch, unit, None) or HOLD
    gap = DISTANCE[foe.cell - unit.cell] - unit.traits.range_bonus
    stance, begun = unit.stance, unit.begun
    if begun == LOAD:
        can_fire = gap <= DART_REACH and exposed(sketch, unit.cell, foe)
        return (SHOOT, foe.number, DART) if can_fire else (UNLOAD, 0, None)
    has_errand = sketch.objective.course and stance.on_errand
    if sketch.ground[unit.cell] & HARM:
        return _escape(sketch, unit, foe, gap)
    if begun in _TO_FINISH and unit.energy >= _TO_FINISH[begun]:
        return (begun, 0, None)
    if has_errand and (order := errand(sketch, unit, foe)):
        return order
    if stance.hides:
        return hide(sketch, unit, foe)
    if (gap <= stance.opens_at or foe.begun == LOAD) and (order := attack(sketch, unit, foe, gap)):
        return order
    return approach(sketch, unit, foe.cell)


def foe_of(sketch: Sketch, unit: Unit) -> Unit | None:
    """The Energizer's carrier, or else the nearest enemy."""
    foe, nearest = None, 99
    for other in sketch.units:
        if other.side != unit.side and other.life:
            distance = -1 if other.number == sketch.carrier else DISTANCE[other.cell - unit.cell]
            if distance < nearest:
                foe, nearest = other, distance
    return foe


def _escape(sketch: Sketch, unit: Unit, foe: Unit, gap: int) -> Order:
    """6.11: step off harmful ground, or freeze it."""
    enterable, here = may_enter(unit), unit.cell
    if course := course_of(sketch, unit):
        steps = tuple(sorted(STEPS, key=lambda step: course[here + step]))
    else:
        backs_off = unit.stance.hides or SURE_RANGE < gap < unit.stance.opens_at
        steps = steps_towards(here - foe.cell if backs_off else foe.cell - here)
    for step in steps:
        if sketch.ground[here + step] & enterable:
            return (MOVE, here + step, None)
    return (STRIKE, here, FROST) if unit.energy >= ENERGY[FROST] else HOLD
