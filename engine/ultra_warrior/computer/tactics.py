"""The small decisions that a computer's impulse is built from. Each gives None when it does not apply."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.core.paths import Route, cheapest_route
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import WEAPONS, Terrain, Weapon
from engine.ultra_warrior.choices import moves, teleports
from engine.ultra_warrior.legality import allowed
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, Readied, Sheet, Warrior
from engine.ultra_warrior.targeting import aim, reach, targets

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

    def escape_harm(self, remaining: Remaining) -> Plan:
        """Step off harmful ground, towards the objective. Freeze it if there is nowhere to step."""
        if not self.field.ground.harms(self.me.hex):
            return None
        ways_out = sorted(moves(self.field, self.me), key=lambda move: remaining(move.hex))
        welcome = [move for move in ways_out if move.hex not in self.avoids]
        return self.first_allowed(*welcome, act.FireAtHex(weapon=Weapon.FROST, hex=self.me.hex), *ways_out)

    def use_loaded_dart(self, target: str | None) -> Plan:
        shot = [act.Fire(weapon=Weapon.DART, target=target)] if target else []
        return self.first_allowed(*shot, act.UnloadDart()) if self.me.readied is Readied.DART else None

    def shoot(self, target: str, worth: float) -> Plan:
        """The shot with the most expected damage, if that is at least `worth` of its full damage."""
        if self.me.hex.distance(targets(self.field, self.me)[target]) > reach(self.me, Weapon.HEAT):
            return None
        weapons = [Weapon.FROST, Weapon.HEAT, Weapon.ELECTRON if target == TOWER else Weapon.DISK]
        rated = []
        for weapon in weapons:
            shot = act.Fire(weapon=weapon, target=target)
            if self.first_allowed(shot):
                odds, damage = aim(self.field, self.me, shot).chance, WEAPONS[weapon].damage
                useful = min(damage, self.field.tower_strength) if target == TOWER else damage
                rated.append((odds * useful - WEAPONS[weapon].energy / 100, odds, shot))
        if not rated:
            return None
        _, odds, shot = max(rated, key=lambda rating: rating[0])
        return shot if odds >= worth else None

    def load_dart(self, spot: Hex) -> Plan:
        """Darts are slow, so they are for a warrior who cannot pay for anything better."""
        clear = not self.field.blocks(spot) or (spot == self.me.hex and spot not in self.field.smoke)
        if self.sheet.energy.now or self.me.hex.distance(spot) > 4 or not clear:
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
        field, can_freeze = self.field, self.sheet.energy.now >= WEAPONS[Weapon.FROST].energy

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
