"""How a unit in a sketch plays for a goal (9.3) or the Energizer (9.7)."""

from engine.ultra_warrior.charts import IMPULSES
from engine.ultra_warrior.computer.hard.attacks import REACH, attack
from engine.ultra_warrior.computer.hard.footwork import HOLD, approach, follow
from engine.ultra_warrior.computer.hard.grid import (
    DISTANCE,
    OPEN,
    Cell,
    in_sight,
    steps_towards,
)
from engine.ultra_warrior.computer.hard.sketch import (
    ENERGY,
    EXIT,
    HEAT,
    PICK_UP,
    STRIKE,
    Order,
    Sketch,
    Unit,
)

_MOAT_RANGE = 7


def course_of(sketch: Sketch, unit: Unit) -> bytes | None:
    if not unit.stance.on_errand or sketch.carrier not in (None, unit.number):
        return None
    return sketch.objective.course if sketch.carrier is None else sketch.objective.way_out


def errand(sketch: Sketch, unit: Unit, foe: Unit | None) -> Order | None:
    """9.3 and 9.7. None leaves him free to fight."""
    objective, course = sketch.objective, course_of(sketch, unit)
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
        if gap <= unit.stance.opens_at and unit.energy and (order := attack(sketch, unit, foe, gap)):
            return order
    return follow(sketch, unit, course)


def _has_time(sketch: Sketch, needed: int) -> bool:
    last_turn = sketch.objective.last_turn
    return not last_turn or (last_turn - sketch.turn + 1) * IMPULSES - sketch.impulse > needed


def _guard(sketch: Sketch, unit: Unit, runner: Unit) -> Order:
    """Keep Lava on the goal while he is next to it, and shoot with what that leaves."""
    goal, ground = sketch.objective.goal, sketch.ground
    if unit.energy >= ENERGY[HEAT] and DISTANCE[goal - unit.cell] < REACH:
        for cell in _to_foul(goal, runner.cell, moat=unit.stance.melts):
            if ground[cell] & OPEN and cell != unit.cell and in_sight(ground, unit.cell, cell):
                return (STRIKE, cell, HEAT)
    gap = DISTANCE[runner.cell - unit.cell]
    shoots = gap <= unit.stance.opens_at and not 0 < unit.energy <= unit.stance.reserve
    if shoots and (order := attack(sketch, unit, runner, gap)):
        return order
    return follow(sketch, unit, sketch.objective.course) if DISTANCE[goal - unit.cell] > 1 else HOLD


def _to_foul(goal: Cell, runner: Cell, *, moat: bool) -> list[Cell]:
    """Two impulses in a row (3.25) will freeze one hex and enter it, but not cross a moat as well."""
    distance = DISTANCE[goal - runner]
    if not moat or distance == 1:
        return [goal] if distance <= 2 else []
    if distance > _MOAT_RANGE:
        return []
    banks = [goal + step for step in steps_towards(runner - goal)]
    return [*(cell for cell in banks if DISTANCE[cell - runner] <= distance), goal]
