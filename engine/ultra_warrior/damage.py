"""Shield, suit and life (4.2 to 4.4), and the ground that hurts (6.12)."""

from engine.ultra_warrior import events as ev
from engine.ultra_warrior import tally
from engine.ultra_warrior.charts import TERRAIN_DAMAGE, Terrain
from engine.ultra_warrior.play import Play
from engine.ultra_warrior.state import Hit, Status, Warrior


def take_damage(play: Play, warrior: Warrior, damage: int, *, ignores_shield: bool = False) -> None:
    """4.2 and 4.3: the shield absorbs what it can. What the suit cannot take is lost."""
    sheet = play.sheets[warrior.name]
    warrior.damage_taken += damage
    tally.note_hit(play.field, warrior, Hit(damage, ignores_shield))
    play.field.eventful_turn = play.field.turn
    if sheet.suit.now == 0:
        _lose_life(play, warrior)
        return
    absorbed = 0 if ignores_shield else min(damage, sheet.shield.now)
    torn = min(damage - absorbed, sheet.suit.now)
    sheet.shield = sheet.shield.less(absorbed)
    sheet.suit = sheet.suit.less(torn)
    destroyed = sheet.suit.now == 0
    if destroyed:
        sheet.energy = sheet.energy.to(0)
        sheet.shield = sheet.shield.to(0)
    play.tell(
        ev.Damaged(
            audience=warrior.seat, warrior=warrior.name, shield=absorbed, suit=torn, suit_destroyed=destroyed
        )
    )


def _lose_life(play: Play, warrior: Warrior) -> None:
    """4.4: with no suit, any hit costs one die of Life Levels."""
    sheet = play.sheets[warrior.name]
    die = play.dice.roll_privately(warrior.seat)
    sheet.life = sheet.life.less(die)
    play.tell(ev.Damaged(audience=warrior.seat, warrior=warrior.name, life_die=die))
    if sheet.life.now == 0:
        remove(play, warrior, Status.KILLED)


def suffer_terrain(play: Play, warrior: Warrior) -> None:
    """6.11 and 6.12, at the end of his own impulse."""
    terrain = play.field.ground.at(warrior.hex)
    if terrain is Terrain.WATER:
        sheet = play.sheets[warrior.name]
        sheet.life = sheet.life.to(0)
        remove(play, warrior, Status.DROWNED)
    elif damage := TERRAIN_DAMAGE.get(terrain):
        play.tell(ev.Burned(warrior=warrior.name, terrain=terrain, damage=damage))
        take_damage(play, warrior, damage)


def remove(play: Play, warrior: Warrior, status: Status) -> None:
    """Take a warrior off the map, whatever the cause. The Energizer falls where he stood (9.7)."""
    field = play.field
    warrior.status = status
    warrior.readied = None
    field.pending = tuple(name for name in field.pending if name != warrior.name)
    play.tell(ev.Removed(warrior=warrior.name, status=status))
    if field.carrier == warrior.name and status is not Status.ESCAPED:
        drop_energizer(play, warrior)


def drop_energizer(play: Play, warrior: Warrior) -> None:
    play.field.carrier = None
    play.tell(ev.Dropped(warrior=warrior.name, hex=warrior.hex))
