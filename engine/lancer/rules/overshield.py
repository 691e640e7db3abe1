"""Gaining and losing Overshield."""

from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.play import Play
from engine.lancer.units import Unit
from engine.lancer.vocabulary import UnitId


def grant(play: Play, unit: Unit, amount: int, by: UnitId, *, adds: bool = False) -> int:
    """Returns the change. One that is no lower takes the place of the old, unless the two add up."""
    old, cap = unit.overshield, play.added(unit, "stacked overshield")
    adds = adds or cap > 0
    new = max(0, old + amount) if adds else max(old, amount)
    unit.overshield = min(new, cap) if cap else new
    if old and (not unit.overshield or (not adds and amount >= old)):
        announce_loss(play, unit)
    if amount > 0:
        play.announce("shields", Facts(by, unit.id, hex=unit.hex, number=amount))
    return unit.overshield - old


def announce_loss(play: Play, unit: Unit) -> None:
    play.announce("unshielded", Facts(unit.id, unit.id, hex=unit.hex))


def absorb(play: Play, unit: Unit, amount: int) -> int:
    """Losing Structure may give some, for the damage that spills over. Returns what is left of that."""
    if absorbed := min(unit.overshield, amount):
        play.tell(ev.Restored(unit=unit.id, what="overshield", amount=-absorbed))
        grant(play, unit, -absorbed, unit.id, adds=True)
    return amount - absorbed
