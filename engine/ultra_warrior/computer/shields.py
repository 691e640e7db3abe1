"""How much energy a computer puts into a shield."""

from engine.ultra_warrior.charts import chance
from engine.ultra_warrior.danger import damage_to_expect
from engine.ultra_warrior.state import Battlefield, Sheet, Warrior

_ENERGY_TO_KILL = 50


def sensible_shield(field: Battlefield, warrior: Warrior, sheet: Sheet, nerve: float) -> int:
    """The damage to expect this turn, scaled by `nerve`, but never the energy needed to fight back."""
    if field.tower_hex:
        return _against_tower(field, warrior, sheet)
    goal = field.scenario.goal
    if goal and goal.side != warrior.side and not warrior.damage_taken:
        return 0  # An enemy who is racing the clock has not yet stopped to shoot.
    threat = damage_to_expect(field, warrior)
    spare = max(sheet.energy.now - _ENERGY_TO_KILL * len(field.enemies_of(warrior)), sheet.energy.now // 8)
    return min(round(threat * nerve), spare)


def _against_tower(field: Battlefield, warrior: Warrior, sheet: Sheet) -> int:
    """Whole laser hits' worth, out of what is left once the tower's destruction is paid for."""
    assert field.tower_hex is not None
    frost, laser = field.chart.frost, field.chart.heat
    spare = sheet.energy.now - round(field.tower_strength / frost.damage * frost.energy * 1.25)
    gap = max(0, warrior.hex.distance(field.tower_hex) - 3)
    hits = round(3 * chance(field.chart.laser_to_hit(gap))) if field.turn > 1 else 0
    return max(0, min(hits, spare // laser.damage)) * laser.damage
