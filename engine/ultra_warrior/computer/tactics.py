"""The small decisions that a computer's impulse is built from. Each gives None when it does not apply."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.core.paths import Route, cheapest_route
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import Terrain, Weapon, chance
from engine.ultra_warrior.choices import moves, teleports
from engine.ultra_warrior.combat import terrain_after
from engine.ultra_warrior.fire_table import FireTable
from engine.ultra_warrior.legality import aim_if_allowed, allowed
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, Readied, Sheet, Warrior
from engine.ultra_warrior.targeting import reach, targets

Plan = act.ImpulseAction | None
Remaining = Callable[[Hex], int]
"""Steps still to go from a hex, as the crow flies."""

_FREEZING_COST = 4


@dataclass(frozen=True)
class Tactics:
    field: Battlefield
    me: Warrior
    sheet: Sheet
    avoids: frozenset[Hex] = frozenset()
    """Hexes that he enters only if nothing else gets him out of harm."""

    def first_allowed(self, *options: act.ImpulseAction) -> Plan:
        return next((option for option in options if allowed(self.field, self.me, option, self.sheet)), None)

    def can_pay_for(self, weapon: Weapon) -> bool:
        return self.sheet.energy.now >= self.field.chart.lines[weapon].energy

    def escape_harm(self, remaining: Remaining) -> Plan:
        """Step off harmful ground, towards the objective. With nowhere to step, freeze it or boil it dry."""
        if not self.field.ground.harms(self.me.hex):
            return None
        ways_out = sorted(moves(self.field, self.me), key=lambda move: remaining(move.hex))
        welcome = [move for move in ways_out if move.hex not in self.avoids]
        return self.first_allowed(*welcome, *shots_underfoot(self.field, self.me), *ways_out)

    def use_loaded_dart(self, target: str | None) -> Plan:
        shot = [act.Fire(weapon=Weapon.DART, target=target)] if target else []
        return self.first_allowed(*shot, act.UnloadDart()) if self.me.readied is Readied.DART else None

    def could_drown(self, weapon: Weapon, target: str) -> bool:
        """Whether a miss would turn his own hex to Water, with no impulse left to leave it."""
        melts = terrain_after(self.field, weapon, self.me.hex) is Terrain.WATER
        return melts and targets(self.field, self.me).get(target) == self.me.hex

    def shoot(self, target: str, worth: float) -> Plan:
        """The shot with the most expected damage, if that is at least `worth` of its full damage."""
        field, chart = self.field, self.field.chart
        if self.me.hex.distance(targets(field, self.me)[target]) > reach(field, self.me, chart.farthest):
            return None
        rated = []
        for weapon in _worth_firing(chart, at_tower=target == TOWER):
            shot = act.Fire(weapon=weapon, target=target)
            if self.could_drown(weapon, target):
                continue
            if aimed := aim_if_allowed(field, self.me, shot, self.sheet):
                odds, line = aimed.chance, chart.lines[weapon]
                useful = min(line.damage, field.tower_strength) if target == TOWER else line.damage
                rated.append((odds * useful - line.energy / 100, odds, shot))
        if not rated:
            return None
        _, odds, shot = max(rated, key=lambda rating: rating[0])
        # On a fire table with poor odds, he must not wait for a shot that no range gives.
        return shot if odds >= worth or odds >= chance(chart.to_hit(shot.weapon, 1)) else None

    def load_dart(self, spot: Hex) -> Plan:
        """Darts are slow, so they are for a warrior who cannot pay for anything better."""
        clear = not self.field.blocks(spot) or (spot == self.me.hex and spot not in self.field.smoke)
        near = self.me.hex.distance(spot) <= min(4, reach(self.field, self.me, Weapon.DART))
        has_better = self.sheet.energy.now >= self.field.chart.least_energy
        if has_better or not (near and clear and self.can_pay_for(Weapon.DART)):
            return None
        return (
            None
            if first_blocker(self.me.hex, spot, self.field.blocks)
            else self.first_allowed(act.LoadDart())
        )

    def strip_cover(self, target: str, spot: Hex) -> Plan:
        """Break a Barrier, burn the Forest that he hides in, or melt the ground under his Smoke."""
        options: list[act.ImpulseAction] = []
        if self.me.hex.distance(spot) <= 4:
            options.append(act.Fire(weapon=Weapon.DISRUPTOR, target=target))
        if spot != self.me.hex and self.field.ground.at(spot) is Terrain.FOREST:
            options.append(act.FireAtHex(weapon=Weapon.ELECTRON, hex=spot))
        elif spot != self.me.hex and spot in self.field.smoke and not self.field.ground.harms(spot):
            options.append(act.FireAtHex(weapon=Weapon.HEAT, hex=spot))
        return self.first_allowed(*options)

    def route(self, remaining: Remaining) -> Route | None:
        """The cheapest way there, freezing Fire, Lava and Water on the way if he can pay for it."""
        field, can_freeze = self.field, self.can_pay_for(Weapon.FROST)

        def cost(spot: Hex) -> int | None:
            if spot in self.avoids:
                return None
            return field.entry_cost(spot) or (
                _FREEZING_COST if can_freeze and field.ground.harms(spot) else None
            )

        return cheapest_route(self.me.hex, remaining, cost)

    def advance(self, remaining: Remaining) -> Plan:
        return self.follow(self.route(remaining), remaining)

    def follow(self, route: Route | None, remaining: Remaining) -> Plan:
        if not route or not route.steps:
            return None
        step = route.steps[0]
        if self.field.ground.harms(step):
            return self.first_allowed(act.FireAtHex(weapon=Weapon.FROST, hex=step))
        return self._teleport(route, remaining) or self.first_allowed(act.Move(hex=step), act.Wait())

    def _teleport(self, route: Route, remaining: Remaining) -> Plan:
        if landings := [each for each in teleports(self.field, self.me) if each.hex not in self.avoids]:
            return min(landings, key=lambda landing: remaining(landing.hex))
        return self.first_allowed(act.BeginTeleport()) if route.cost > 8 else None


def shots_underfoot(field: Battlefield, warrior: Warrior) -> list[act.FireAtHex]:
    """8.3: those that make his own harmful hex safe. Heat, which costs less, works on Water alone."""
    weapons = [Weapon.FROST, Weapon.HEAT] if field.ground.at(warrior.hex) is Terrain.WATER else [Weapon.FROST]
    return [act.FireAtHex(weapon=weapon, hex=warrior.hex) for weapon in weapons]


def _worth_firing(chart: FireTable, *, at_tower: bool) -> list[Weapon]:
    """A Disk passes a shield, and a tower has none. The other light weapon must have an edge of its own."""
    light, other = (Weapon.ELECTRON, Weapon.DISK) if at_tower else (Weapon.DISK, Weapon.ELECTRON)
    has_an_edge = (
        chart.lines[other].damage > chart.lines[light].damage
        or chart.lines[other].energy < chart.lines[light].energy
        or chart.reaches[other] > chart.reaches[light]
    )
    return [Weapon.FROST, Weapon.HEAT, light, *([other] if has_an_edge else [])]
