"""How a unit in a rollout attacks."""

from engine.ultra_warrior.charts import WEAPONS, Weapon
from engine.ultra_warrior.computer.hard.grid import (
    COVER,
    FOREST,
    OPEN,
    SMOKE,
    Cell,
    in_sight,
)
from engine.ultra_warrior.computer.hard.rollout import (
    DART,
    DISK,
    DISRUPTOR,
    ELECTRON,
    ENERGY,
    FROST,
    HEAT,
    LOAD,
    SHOOT,
    STRIKE,
    QuickAction,
    Rollout,
    Unit,
)

REACH, DART_REACH = WEAPONS[HEAT].reach, WEAPONS[DART].reach
SURE_RANGE = 4
"""Within this, the slow and the costly weapons are likely enough to hit."""


def exposed(rollout: Rollout, origin: Cell, target: Unit) -> bool:
    cell = target.cell
    if rollout.ground[cell] & (SMOKE if cell == origin else COVER) or target.barrier == cell:
        return False
    return in_sight(rollout.ground, origin, cell)


def attack(rollout: Rollout, unit: Unit, foe: Unit, gap: int) -> QuickAction | None:
    energy, cell = unit.energy, foe.cell
    if gap > REACH or not in_sight(rollout.ground, unit.cell, cell):
        return None
    under = rollout.ground[cell]
    apart = cell != unit.cell
    can_melt = apart and under & OPEN and energy >= ENERGY[HEAT]
    if under & (COVER if apart else SMOKE) or foe.barrier == cell:
        if under & FOREST and apart and energy:
            return (STRIKE, cell, ELECTRON)
        if can_melt:
            return (STRIKE, cell, HEAT)
        breaks = not under & COVER and gap <= SURE_RANGE and energy >= ENERGY[DISRUPTOR]
        return (SHOOT, foe.number, DISRUPTOR) if breaks else None
    if can_melt and (unit.stance.melts or foe.begun == LOAD):  # With a dart loaded he cannot step away.
        return (STRIKE, cell, HEAT)
    if energy:
        return (SHOOT, foe.number, _weapon(unit, gap))
    return (LOAD, 0, None) if unit.darts and gap <= SURE_RANGE else None


def _weapon(unit: Unit, gap: int) -> Weapon:
    weapon = unit.stance.weapon
    if weapon is HEAT and gap <= SURE_RANGE:
        weapon = FROST
    if unit.energy >= ENERGY[weapon]:
        return weapon
    return HEAT if unit.energy >= ENERGY[HEAT] else DISK
