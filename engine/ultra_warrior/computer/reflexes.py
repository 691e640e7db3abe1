"""What a unit in a sketch does with an impulse, given his stance."""

from engine.ultra_warrior.charts import BARRIER_ENERGY, IMPULSES, SMOKE_ENERGY, WEAPONS, Weapon
from engine.ultra_warrior.computer.grid import (
    COVER,
    DISTANCE,
    FOREST,
    HARM,
    OPEN,
    SMOKE,
    STEPS,
    Cell,
    in_sight,
    steps_towards,
)
from engine.ultra_warrior.computer.sketch import (
    DART,
    DISK,
    DISRUPTOR,
    ELECTRON,
    ENERGY,
    EXIT,
    FROST,
    HEAT,
    LOAD,
    MAKE_SMOKE,
    MOVE,
    PICK_UP,
    RAISE_BARRIER,
    SHOOT,
    STRIKE,
    UNLOAD,
    WAIT,
    Order,
    Sketch,
    Unit,
)

HOLD: Order = (WAIT, 0, None)
_TO_FINISH = {MAKE_SMOKE: SMOKE_ENERGY, RAISE_BARRIER: BARRIER_ENERGY}
_REACH, _DART_REACH = WEAPONS[HEAT].reach, WEAPONS[DART].reach
_SURE_RANGE = 4
"""Within this, the slow and the costly weapons are likely enough to hit."""


def order_for(sketch: Sketch, unit: Unit) -> Order:
    foe = foe_of(sketch, unit)
    if foe is None:
        return _errand(sketch, unit, None) or HOLD
    gap = DISTANCE[foe.cell - unit.cell] - unit.traits.range_bonus
    stance, begun = unit.stance, unit.begun
    if begun == LOAD:
        can_fire = gap <= _DART_REACH and _exposed(sketch, unit.cell, foe)
        return (SHOOT, foe.number, DART) if can_fire else (UNLOAD, 0, None)
    has_errand = sketch.objective.course and stance.on_errand
    if sketch.ground[unit.cell] & HARM:
        return _escape(sketch, unit, foe, gap)
    if begun in _TO_FINISH and unit.energy >= _TO_FINISH[begun]:
        return (begun, 0, None)
    if has_errand and (order := _errand(sketch, unit, foe)):
        return order
    if stance.hides:
        return _hide(sketch, unit, foe)
    if (gap <= stance.opens_at or foe.begun == LOAD) and (order := _attack(sketch, unit, foe, gap)):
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


def _exposed(sketch: Sketch, origin: Cell, target: Unit) -> bool:
    cell = target.cell
    if sketch.ground[cell] & (SMOKE if cell == origin else COVER) or target.barrier == cell:
        return False
    return in_sight(sketch.ground, origin, cell)


def _attack(sketch: Sketch, unit: Unit, foe: Unit, gap: int) -> Order | None:
    energy, cell = unit.energy, foe.cell
    if gap > _REACH or not in_sight(sketch.ground, unit.cell, cell):
        return None
    under = sketch.ground[cell]
    apart = cell != unit.cell
    can_melt = apart and under & OPEN and energy >= ENERGY[HEAT]
    if under & (COVER if apart else SMOKE) or foe.barrier == cell:
        if under & FOREST and apart and energy:
            return (STRIKE, cell, ELECTRON)
        if can_melt:
            return (STRIKE, cell, HEAT)
        breaks = not under & COVER and gap <= _SURE_RANGE and energy >= ENERGY[DISRUPTOR]
        return (SHOOT, foe.number, DISRUPTOR) if breaks else None
    if can_melt and (unit.stance.melts or foe.begun == LOAD):  # With a dart loaded he cannot step away.
        return (STRIKE, cell, HEAT)
    if energy:
        return (SHOOT, foe.number, _weapon(unit, gap))
    return (LOAD, 0, None) if unit.darts and gap <= _SURE_RANGE else None


def _weapon(unit: Unit, gap: int) -> Weapon:
    weapon = unit.stance.weapon
    if weapon is HEAT and gap <= _SURE_RANGE:
        weapon = FROST
    if unit.energy >= ENERGY[weapon]:
        return weapon
    return HEAT if unit.energy >= ENERGY[HEAT] else DISK


def _enterable(unit: Unit) -> int:
    return OPEN | FOREST if unit.begun == WAIT else OPEN


def approach(sketch: Sketch, unit: Unit, cell: Cell) -> Order:
    if cell != unit.cell:
        enterable = _enterable(unit)
        for step in steps_towards(cell - unit.cell)[:3]:
            if sketch.ground[unit.cell + step] & enterable:
                return (MOVE, unit.cell + step, None)
    return HOLD


def _escape(sketch: Sketch, unit: Unit, foe: Unit, gap: int) -> Order:
    """6.11: step off harmful ground, or freeze it."""
    enterable, here = _enterable(unit), unit.cell
    if course := _course(sketch, unit):
        steps = tuple(sorted(STEPS, key=lambda step: course[here + step]))
    else:
        backs_off = unit.stance.hides or _SURE_RANGE < gap < unit.stance.opens_at
        steps = steps_towards(here - foe.cell if backs_off else foe.cell - here)
    for step in steps:
        if sketch.ground[here + step] & enterable:
            return (MOVE, here + step, None)
    return (STRIKE, here, FROST) if unit.energy >= ENERGY[FROST] else HOLD


def _hide(sketch: Sketch, unit: Unit, foe: Unit) -> Order:
    """Back away, out of his sight if a step can do that."""
    ground, enterable, fallback = sketch.ground, _enterable(unit), HOLD
    for step in steps_towards(unit.cell - foe.cell)[:5]:
        cell = unit.cell + step
        if ground[cell] & enterable:
            if ground[cell] & COVER or not in_sight(ground, foe.cell, cell):
                return (MOVE, cell, None)
            if fallback is HOLD:
                fallback = (MOVE, cell, None)
    return fallback if _exposed(sketch, foe.cell, unit) else HOLD


def _course(sketch: Sketch, unit: Unit) -> bytes | None:
    if not unit.stance.on_errand or sketch.carrier not in (None, unit.number):
        return None
    return sketch.objective.course if sketch.carrier is None else sketch.objective.way_out


def _errand(sketch: Sketch, unit: Unit, foe: Unit | None) -> Order | None:
    """9.3 and 9.7. None leaves him free to fight."""
    objective, course = sketch.objective, _course(sketch, unit)
    if not course:
        return None
    if unit.number == sketch.carrier and not course[unit.cell]:
        return (EXIT, 0, None)
    if sketch.carrier is None and sketch.energizer:
        if unit.cell == sketch.energizer:
            return (PICK_UP, 0, None)
        if objective.course[sketch.energizer]:  # It has been dropped somewhere new.
            return approach(sketch, unit, sketch.energizer)
    if foe and objective.goal and unit.side != objective.runner_side:
        return _guard(sketch, unit, foe)
    if foe and foe.suit and course[unit.cell] > 1 and _has_time(sketch, course[unit.cell]):
        gap = DISTANCE[foe.cell - unit.cell] - unit.traits.range_bonus
        if gap <= unit.stance.opens_at and unit.energy and (order := _attack(sketch, unit, foe, gap)):
            return order
    return _follow(sketch, unit, course)


def _has_time(sketch: Sketch, needed: int) -> bool:
    last_turn = sketch.objective.last_turn
    return not last_turn or (last_turn - sketch.turn + 1) * IMPULSES - sketch.impulse > needed


def _guard(sketch: Sketch, unit: Unit, runner: Unit) -> Order:
    """Keep Lava on the goal while he is next to it, and shoot with what that leaves."""
    goal, ground = sketch.objective.goal, sketch.ground
    can_foul = ground[goal] & OPEN and unit.energy >= ENERGY[HEAT] and DISTANCE[goal - unit.cell] <= _REACH
    if can_foul and DISTANCE[goal - runner.cell] <= 2 and in_sight(ground, unit.cell, goal):
        return (STRIKE, goal, HEAT)
    gap = DISTANCE[runner.cell - unit.cell]
    shoots = gap <= unit.stance.opens_at and not 0 < unit.energy <= unit.stance.reserve
    if shoots and (order := _attack(sketch, unit, runner, gap)):
        return order
    return _follow(sketch, unit, sketch.objective.course) if DISTANCE[goal - unit.cell] > 1 else HOLD


def _follow(sketch: Sketch, unit: Unit, course: bytes) -> Order:
    """One impulse along a course, round or through whatever has been melted since it was laid."""
    best, least, ground = 0, 999, sketch.ground
    enterable = _enterable(unit)
    for step in STEPS:
        cell = unit.cell + step
        impulses = 2 * course[cell] + (0 if ground[cell] & enterable else 2 if ground[cell] & FOREST else 3)
        if impulses < least:
            best, least = cell, impulses
    if ground[best] & enterable:
        return (MOVE, best, None)
    return (STRIKE, best, FROST) if ground[best] & HARM and unit.energy >= ENERGY[FROST] else HOLD
