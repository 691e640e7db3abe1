"""Firing (7.0), what it does to the ground (8.3), and the tower's laser (9.6)."""

from engine.core.hexes import Hex
from engine.core.lines import first_blocker
from engine.ultra_warrior import events as ev
from engine.ultra_warrior import tally
from engine.ultra_warrior.actions import Fire, FireAtHex
from engine.ultra_warrior.charts import TERRAIN_CHANGE, Terrain, Weapon
from engine.ultra_warrior.damage import take_damage
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Barrier, Battlefield, LastShot, Warrior
from engine.ultra_warrior.targeting import Aim


def fire(play: Play, shooter: Warrior, shot: Fire | FireAtHex, aimed: Aim) -> None:
    """7.11 and 7.14."""
    sheet, energy = play.sheets[shooter.name], play.field.chart.lines[shot.weapon].energy
    sheet.energy = sheet.energy.less(energy)
    tally.note_payment(play.field, shooter, energy)
    if shot.weapon is Weapon.DART:
        shooter.darts -= 1
    if aimed.target is None:
        play.field.last_shot = LastShot(origin=shooter.hex, target=aimed.hex, weapon=shot.weapon, hit=None)
        play.tell(ev.GroundShot(shooter=shooter.name, weapon=shot.weapon, hex=aimed.hex))
        _strike_ground(play, shot.weapon, aimed.hex)
    else:
        tally.note_shot(play.field, shooter, shot.weapon, aimed.range)
        _roll_to_hit(play, shooter.name, shooter.hex, shot.weapon, aimed, shooter.traits.range_bonus)


def fire_laser(play: Play, origin: Hex, victim: Warrior) -> None:
    """9.6: a Heat Blast of unlimited range that lands in the first cover on its way."""
    field = play.field
    cover = first_blocker(origin, victim.hex, field.blocks)
    if cover is None and field.blocks(victim.hex):
        cover = victim.hex
    if cover:
        field.last_shot = LastShot(origin=origin, target=cover, weapon=Weapon.HEAT, hit=None)
        play.tell(ev.LaserStopped(hex=cover, by="smoke" if cover in field.smoke else "forest"))
        _strike_ground(play, Weapon.HEAT, cover)
    elif field.barrier_of(victim):
        field.last_shot = LastShot(origin=origin, target=victim.hex, weapon=Weapon.HEAT, hit=None)
        play.tell(ev.LaserStopped(hex=victim.hex, by="barrier"))
    else:
        distance = origin.distance(victim.hex)
        aimed = Aim(victim.hex, distance, victim.name, field.chart.laser_to_hit(distance))
        _roll_to_hit(play, TOWER, origin, Weapon.HEAT, aimed)


def terrain_after(field: Battlefield, weapon: Weapon, spot: Hex) -> Terrain | None:
    """8.3: what a shot would turn a hex into. The tower's hex never changes."""
    if field.scenario.tower and spot == field.scenario.tower.hex:
        return None
    return TERRAIN_CHANGE.get((field.ground.at(spot), weapon))


def _roll_to_hit(play: Play, shooter: str, origin: Hex, weapon: Weapon, aimed: Aim, bonus: int = 0) -> None:
    """7.13: a hit spares the ground, and a miss spares everyone in the hex."""
    assert aimed.target is not None
    dice = (play.dice.roll(), play.dice.roll())
    hit = sum(dice) <= aimed.needs
    play.field.last_shot = LastShot(origin=origin, target=aimed.hex, weapon=weapon, hit=hit)
    play.tell(
        ev.Shot(
            shooter=shooter,
            weapon=weapon,
            target=aimed.target,
            range=aimed.range,
            range_bonus=bonus,
            needs=aimed.needs,
            dice=dice,
            hit=hit,
        )
    )
    if hit:
        _strike_target(play, weapon, aimed.target, aimed.hex)
    else:
        _strike_ground(play, weapon, aimed.hex)


def _strike_target(play: Play, weapon: Weapon, target: str, spot: Hex) -> None:
    """7.34, 7.41 and 9.6."""
    field, damage = play.field, play.field.chart.lines[weapon].damage
    if weapon is Weapon.DISRUPTOR:
        broken = Barrier(hex=spot, maker=target)
        field.barriers = tuple(barrier for barrier in field.barriers if barrier != broken)
        field.eventful_turn = field.turn
    elif target == TOWER:
        field.tower_strength = max(0, field.tower_strength - damage)
        if field.tower_strength == 0:
            play.tell(ev.TowerFell())
    else:
        take_damage(play, field.warriors[target], damage, ignores_shield=weapon is Weapon.DISK)


def _strike_ground(play: Play, weapon: Weapon, spot: Hex) -> None:
    """7.3, 7.33 and 8.3."""
    field = play.field
    if weapon is Weapon.DART and spot in field.smoke:
        field.smoke = tuple(cloud for cloud in field.smoke if cloud != spot)
        play.tell(ev.SmokeCleared(hex=spot))
    was, now = field.ground.at(spot), terrain_after(field, weapon, spot)
    if now is None:
        return
    boiled = was is Terrain.WATER and now is Terrain.CLEAR
    refills = boiled and any(field.ground.at(near) is Terrain.WATER for near in spot.neighbours())
    field.refills = (*field.refills, spot) if refills else tuple(dry for dry in field.refills if dry != spot)
    field.ground = field.ground.changed(spot, now)
    play.tell(ev.TerrainChanged(hex=spot, was=was, now=now, refills=refills))
