"""Leaving the fight. Every way of it comes through here, so that all tracks and statuses agree."""

from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Melt
from engine.lancer.content.enemies import Template
from engine.lancer.play import Play
from engine.lancer.rules.space import nearest_place
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Kind


def destroy(play: Play, unit: Unit) -> None:
    """At 0 HP or Structure."""
    if unit.kind is Kind.PILOT:
        fall(play, unit, Fate.KILLED)
    elif unit.is_present and play.can(unit, "melt down when destroyed"):
        play.then(Melt(unit=unit.id))
    else:
        leaves_wreck = unit.is_machine and unit.template is not Template.GRUNT and unit.stats.size >= 1
        fall(play, unit, Fate.WRECKED if leaves_wreck else Fate.DESTROYED)


def fall(play: Play, unit: Unit, fate: Fate) -> None:
    spot, shelters = unit.hex, play.can(unit, "protect the pilot")
    if fate is not Fate.WITHDRAWN and not unit.fate:
        play.announce("destroyed", Facts(unit.id, unit.id, (fate,), hex=spot))
    unit.fate, unit.hex = fate, spot if fate is Fate.WRECKED else None
    unit.hp = unit.structure = unit.stress = unit.heat = unit.burn = unit.overshield = 0
    unit.marks, unit.meltdown, unit.prepared = (), None, None
    unit.holds = unit.riding = unit.aboard = None
    unit.effects, unit.altitude = (), 0
    unit.change_back()
    play.rehook()
    play.tell(ev.Fell(unit=unit.id, fate=fate))
    for other in play.field.units.values():
        other.let_go(unit.id)
        if other.aboard == unit.id and fate is Fate.VAPORIZED and not shelters:
            fall(play, other, Fate.KILLED)
        elif unit.id in (other.aboard, other.riding) and spot:
            if other.aboard and other.id == (unit.driver or unit.partner):
                other.turns_left = unit.turns_left
            put_down(play, other, spot)
    unit.turns_left = 0
    give_back(play, unit)


def give_back(play: Play, mech: Unit) -> None:
    """A borrowed mech is its own player's again."""
    if mech.driver:
        mech.driver, mech.seat = None, play.unit(mech.partner).seat


def vanish(play: Play, unit: Unit) -> None:
    """A mech leaves the map with its pilot until the next fight. Anything else is gone for good."""
    if unit.kind is not Kind.MECH or unit.hex is None:
        fall(play, unit, Fate.WITHDRAWN)
        return
    spot, unit.hex, unit.holds, unit.riding, unit.meltdown = unit.hex, None, None, None, None
    play.tell(ev.Fell(unit=unit.id, fate=Fate.WITHDRAWN))
    for other in play.field.units.values():
        other.let_go(unit.id)
        if other.riding == unit.id or (other.aboard == unit.id and other.id != (unit.driver or unit.partner)):
            put_down(play, other, spot)


def put_down(play: Play, pilot: Unit, near: Hex) -> None:
    """Out of a wreck, or off a mech's back."""
    pilot.aboard = pilot.riding = None
    ground = [spot for spot in near.ring(1) if nearest_place(play.field, pilot, spot) == spot]
    pilot.hex = ground[0] if ground else nearest_place(play.field, pilot, near) or near
    pilot.level, pilot.altitude = play.terrain.level(pilot.spaces), 0
    play.tell(ev.Moved(unit=pilot.id, origin=near, hex=pilot.hex, how="bailed"))
