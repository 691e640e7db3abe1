"""Range and line of fire (7.2, 8.0). All of it follows from the public field."""

from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.ultra_warrior.actions import Fire, FireAtHex
from engine.ultra_warrior.charts import WEAPON_TITLES, Terrain, Weapon, chance
from engine.ultra_warrior.ground import SIZE, on_map
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, Warrior


class Aim(NamedTuple):
    """A legal shot. A shot at the ground has no target, and needs no roll."""

    hex: Hex
    range: int
    target: str | None = None
    needs: int = 12

    @property
    def chance(self) -> float:
        return chance(self.needs)


def aim(field: Battlefield, shooter: Warrior, shot: Fire | FireAtHex) -> Aim:
    if isinstance(shot, Fire):
        target, spot = shot.target, _hex_of_target(field, shooter, shot)
    elif shot.weapon is Weapon.DISRUPTOR:
        target, spot = _maker_of_barrier(field, shooter, shot.hex), shot.hex
    else:
        check_on_map(shot.hex)
        return Aim(shot.hex, _range(field, shooter, shot.weapon, shot.hex))
    distance = _range(field, shooter, shot.weapon, spot)
    _check_not_covered(field, shooter, spot)
    return Aim(spot, distance, target, needed(field, shooter, shot.weapon, distance))


def reach(field: Battlefield, shooter: Warrior, weapon: Weapon) -> int:
    return field.chart.reaches[weapon] + shooter.traits.range_bonus


def needed(field: Battlefield, shooter: Warrior, weapon: Weapon, distance: int) -> int:
    """7.2, with the Velthron's shorter range (9.8)."""
    return field.chart.to_hit(weapon, max(0, distance - shooter.traits.range_bonus))


def targets(field: Battlefield, shooter: Warrior) -> dict[str, Hex]:
    """Everything hostile on the map, nearest first."""
    return dict(sorted(_hostile(field, shooter).items(), key=lambda item: shooter.hex.distance(item[1])))


def obstacle(field: Battlefield, origin: Hex, spot: Hex) -> Hex | None:
    """8.11: the blocking hex to fire at instead. The line to a blocker may have a blocker of its own."""
    blocker = first_blocker(origin, spot, field.blocks)
    return blocker and (obstacle(field, origin, blocker) or blocker)


def check_on_map(spot: Hex) -> None:
    if not on_map(spot):
        raise IllegalAction(f"{spot} is off the map, which runs from 0101 to {SIZE}{SIZE}.")


def _hostile(field: Battlefield, shooter: Warrior) -> dict[str, Hex]:
    found = {enemy.name: enemy.hex for enemy in field.enemies_of(shooter)}
    if field.tower_hex:
        found[TOWER] = field.tower_hex
    return found


def _hex_of_target(field: Battlefield, shooter: Warrior, shot: Fire) -> Hex:
    spot = _hostile(field, shooter).get(shot.target)
    warrior = field.warriors.get(shot.target)
    if spot is None:
        if warrior and warrior.active:
            raise IllegalAction(f"{warrior.name} is on your own side.")
        raise IllegalAction("That target is not on the map.")
    barred = warrior is not None and field.barrier_of(warrior) is not None
    if barred and shot.weapon is not Weapon.DISRUPTOR:
        raise IllegalAction(
            f"{shot.target} is behind a Barrier. Use the Disruptor, or fire at the ground in {spot}."
        )
    if not barred and shot.weapon is Weapon.DISRUPTOR:
        raise IllegalAction(f"The Disruptor only breaks Barriers, and {shot.target} is not behind one.")
    return spot


def _maker_of_barrier(field: Battlefield, shooter: Warrior, spot: Hex) -> str:
    for barrier in field.barriers:
        if barrier.hex == spot and field.warriors[barrier.maker].side != shooter.side:
            return barrier.maker
    raise IllegalAction(f"The Disruptor only breaks Barriers, and no enemy has one in {spot}.")


def _range(field: Battlefield, shooter: Warrior, weapon: Weapon, spot: Hex) -> int:
    """7.14 and 8.11: the distance to a hex that is within reach and in the line of fire."""
    distance = shooter.hex.distance(spot)
    if distance > reach(field, shooter, weapon):
        raise IllegalAction(
            f"{spot} is {distance} hexes away, and your {WEAPON_TITLES[weapon]} "
            f"reaches {reach(field, shooter, weapon)}."
        )
    if blocker := obstacle(field, shooter.hex, spot):
        cover = "Smoke" if blocker in field.smoke else "Forest"
        raise IllegalAction(
            f"{cover} blocks the line of fire. The first hex in the way that you can hit is {blocker}."
        )
    return distance


def _check_not_covered(field: Battlefield, shooter: Warrior, spot: Hex) -> None:
    """7.43 and 8.1. Forest is no cover against someone in the same hex, but Smoke is."""
    if spot in field.smoke:
        raise IllegalAction(f"Smoke hides everything in {spot}. Fire at the hex itself: a dart clears Smoke.")
    if field.ground.at(spot) is Terrain.FOREST and spot != shooter.hex:
        raise IllegalAction(
            f"Forest hides everything in {spot}. Fire at the hex itself: Heat or Electron sets it alight."
        )
