"""What a turn could cost a warrior, judged from the public field."""

from engine.core.lines import first_blocker
from engine.ultra_warrior.charts import TELEPORT_RANGE, chance
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import needed, reach


def out_of_danger(field: Battlefield, warrior: Warrior) -> bool:
    """Whether no shot could reach him this turn, however he and his enemies move."""

    def stride(mover: Warrior, impulses: int) -> int:
        return impulses // 2 * TELEPORT_RANGE + impulses % 2 if mover.traits.teleports else impulses

    def threat_range(enemy: Warrior) -> int:
        closing = stride(warrior, len(warrior.traits.impulses)) + stride(
            enemy, len(enemy.traits.impulses) - 1
        )
        return max(field.chart.reaches.values()) + enemy.traits.range_bonus + closing

    if field.tower_hex or field.ground.harms(warrior.hex):
        return False
    return all(warrior.hex.distance(enemy.hex) > threat_range(enemy) for enemy in field.enemies_of(warrior))


def damage_to_expect(field: Battlefield, warrior: Warrior) -> float:
    """A rule of thumb, if every enemy has the energy to go all out."""
    return sum(_threat(field, enemy, warrior) for enemy in field.enemies_of(warrior))


def _threat(field: Battlefield, enemy: Warrior, victim: Warrior) -> float:
    """The most that an enemy can expect to do by closing in for some impulses, then firing."""
    distance, impulses = enemy.hex.distance(victim.hex), len(enemy.traits.impulses)
    best, chart = 0.0, field.chart
    for steps in range(impulses):
        gap = max(0, distance - steps - 2)  # The victim is usually closing in as well.
        for weapon in chart.main_weapons:
            if gap <= reach(field, enemy, weapon):
                each = chance(needed(field, enemy, weapon, gap)) * chart.lines[weapon].damage
                best = max(best, each * (impulses - steps))
    covered = first_blocker(enemy.hex, victim.hex, field.blocks) or field.blocks(victim.hex)
    return best * (0.6 if covered else 1)
