"""Three scripted duellists, each true to one range. They play an objective as `normal` does."""

from dataclasses import dataclass

from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Species, Weapon
from engine.ultra_warrior.computer.heuristics import Player
from engine.ultra_warrior.computer.tactics import Plan, Tactics
from engine.ultra_warrior.scenarios import TOWER


@dataclass(frozen=True)
class Duellist(Player):
    weapon: Weapon
    opens_at: int
    """He closes to this range before he fires. A Velthron adds his bonus."""
    prefers: int
    """When the ground makes him move, he steps towards this range."""

    def _fight(self, tactics: Tactics, target: str, spot: Hex) -> Plan:
        if target == TOWER or tactics.sheet.energy.now < tactics.field.chart.least_energy:
            return super()._fight(tactics, target, spot)
        bonus = tactics.me.traits.range_bonus
        in_range = tactics.me.hex.distance(spot) <= self.opens_at + bonus
        return (
            tactics.escape_harm(lambda here: abs(here.distance(spot) - self.prefers - bonus))
            or (self._attack(tactics, target, spot) if in_range else None)
            or tactics.advance(lambda here: max(0, here.distance(spot) - 1))
            or tactics.advance(spot.distance)
        )

    def _attack(self, tactics: Tactics, target: str, spot: Hex) -> Plan:
        """The hardest shot if it is likely to hit, and otherwise his own weapon."""
        return (
            tactics.shoot(target, self.worth)
            or tactics.first_allowed(act.Fire(weapon=self.weapon, target=target))
            or tactics.strip_cover(target, spot)
        )


SNIPER = Duellist(
    aliens=(Species.VELTHRON,),
    nerves=(0.3, 0.5, 0.7),
    worth=0.8,
    cunning=True,
    weapon=Weapon.HEAT,
    opens_at=15,
    prefers=13,
)
SKIRMISHER = Duellist(
    aliens=(Species.VELTHRON, Species.MOPHEK),
    nerves=(0.4, 0.6, 0.8),
    worth=0.55,
    cunning=True,
    weapon=Weapon.HEAT,
    opens_at=6,
    prefers=6,
)
RUSHER = Duellist(
    aliens=(Species.MOPHEK, Species.VELTHRON),
    nerves=(0.5, 0.7, 0.9),
    worth=0.8,
    cunning=True,
    weapon=Weapon.FROST,
    opens_at=4,
    prefers=1,
)
