"""Keeps each warrior's public tallies, from which anyone may guess at his sheet."""

from engine.ultra_warrior.charts import Weapon
from engine.ultra_warrior.state import Battlefield, Hit, Tally, Warrior


def open_turn(field: Battlefield) -> None:
    """Once the shields are set."""
    for warrior in field.active():
        gap = min((warrior.hex.distance(enemy.hex) for enemy in field.enemies_of(warrior)), default=None)
        _write(warrior, Tally(field.turn, gap, recharged=field.carrier == warrior.name))


def note_payment(field: Battlefield, warrior: Warrior, energy: int) -> None:
    if energy:
        tally = _current(field, warrior)
        _write(warrior, tally._replace(spent=tally.spent + energy, paid_after=len(tally.hits)))


def note_shot(field: Battlefield, warrior: Warrior, weapon: Weapon, distance: int) -> None:
    tally = _current(field, warrior)
    if tally.longest_shot is None or distance > tally.longest_shot[1]:
        _write(warrior, tally._replace(longest_shot=(weapon, distance)))


def note_hit(field: Battlefield, warrior: Warrior, hit: Hit) -> None:
    tally = _current(field, warrior)
    _write(warrior, tally._replace(hits=(*tally.hits, hit)))


def _current(field: Battlefield, warrior: Warrior) -> Tally:
    """He has none yet if he arrived during this turn."""
    latest = warrior.tallies[-1] if warrior.tallies else None
    return latest if latest and latest.turn == field.turn else Tally(field.turn)


def _write(warrior: Warrior, tally: Tally) -> None:
    earlier = warrior.tallies
    warrior.tallies = (*(earlier[:-1] if earlier and earlier[-1].turn == tally.turn else earlier), tally)
