"""Harm that is not an attack: saves, forced movement, dangerous ground, mines and meltdowns."""

from collections.abc import Sequence

from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.agenda import Parts
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.effects import Damage, Payload
from engine.lancer.content.items import Area, Shape
from engine.lancer.patterns import Pattern, covered, disc, ray
from engine.lancer.play import Play
from engine.lancer.rules.damage import suffer
from engine.lancer.rules.destruction import fall
from engine.lancer.rules.rolls import check
from engine.lancer.rules.space import fits, free_hexes, places
from engine.lancer.rules.statuses import inflict, next_turn, stands_firm
from engine.lancer.situation import Situation
from engine.lancer.state import Mine, Smoke
from engine.lancer.units import Unit, footprint, gap
from engine.lancer.vocabulary import Fate, Harm, Skill, Status

DANGER = 5
MELTDOWN_BURST = Area(shape=Shape.BURST, size=2)
_MELTDOWN = Payload(save=Skill.AGILITY, damage=(Damage(kind=Harm.EXPLOSIVE, amount="4d6"),))


def caught(situation: Situation, hexes: Pattern | frozenset[Hex], origin: tuple[Hex, ...]) -> list[Unit]:
    """Whoever is in an area with a line of sight to its origin, Hidden or not, friend or foe."""
    landscape, found = situation.landscape, []
    for unit in situation.field.present():
        spaces = unit.spaces
        if any(map(hexes.__contains__, spaces)) and landscape.sees(origin, spaces):
            found.append(unit)
    return found


def deliver(
    play: Play, source: Unit, payload: Payload, victims: Sequence[Unit], origin: Hex, *, tech: bool = False
) -> None:
    """Damage is rolled once, and each victim saves apart."""
    parts = _roll(play, source, payload.damage) if victims else ()
    for victim in victims:
        if victim.fate:
            continue
        if payload.save and _saves(play, source, victim, payload, payload.save):
            if play.has_knack(victim, "heavy shielding"):
                suffer(play, victim, tuple((kind, 1) for kind, _ in parts[:1]))
            else:
                suffer(play, victim, tuple((kind, halved(amount)) for kind, amount in parts))
            continue
        suffer(play, victim, parts)
        for status in payload.inflicts:
            inflict(play, victim, status, source, tech=tech)
        push(play, victim, origin, payload.push, source)


def _roll(play: Play, source: Unit, damage: Sequence[Damage]) -> Parts:
    parts = []
    for kind, amount in ((part.kind, part.amount) for part in damage):
        count, sides, flat = formula(amount)
        faces = tuple(play.dice.roll(sides) for _ in range(count))
        if faces:
            play.tell(ev.DamageRolled(unit=source.id, kind=kind, amount=amount, faces=faces))
        parts.append((kind, sum(faces) + flat))
    return tuple(parts)


def _saves(play: Play, source: Unit, victim: Unit, payload: Payload, skill: Skill) -> bool:
    unbalancing = Status.PRONE in payload.inflicts or payload.push != 0
    steadied = unbalancing and play.has_knack(victim, "sure footing")
    return check(play, victim, skill, "save", source.stats.save, int(steadied)).passed


def push(play: Play, unit: Unit, origin: Hex, spaces: int, by: Unit) -> None:
    """In a straight line away from `origin`, or towards it, until something is in the way."""
    if not spaces or not unit.is_present or not unit.is_character or unit.hex == origin:
        return
    if stands_firm(play, unit, by):
        return
    start = unit.at
    beyond = start.shifted(start.column - origin.column, start.depth - origin.depth)
    steps, free = [], free_hexes(play.field, unit)
    for step in ray(start, beyond if spaces > 0 else origin, abs(spaces)):
        if not fits(free, step, unit.stats.size):
            break
        steps.append(step)
    if steps:
        play.tell(ev.Moved(unit=unit.id, origin=start, hex=steps[-1], how="pushed"))
    for step in steps:
        # A mine on the way may wreck it, or tip a pilot into its path.
        if not unit.is_present or not places(play.field, unit, [step]):
            break
        unit.riding = None
        put(play, unit, step)
        enter(play, unit)


def put(play: Play, unit: Unit, spot: Hex) -> None:
    unit.hex = spot
    for rider in play.field.units.values():
        if rider.riding == unit.id:
            rider.hex = spot


def is_eventful(situation: Situation, unit: Unit, spot: Hex) -> bool:
    """Whether `enter` would do anything there."""
    return _is_dangerous(situation, unit, spot) or bool(_tripped(situation, unit, spot))


def enter(play: Play, unit: Unit, *, airborne: bool = False) -> None:
    spot = unit.at
    if not airborne:
        face_dangerous_terrain(play, unit)
    for mine in _tripped(play, unit, spot):
        detonate(play, mine)


def face_dangerous_terrain(play: Play, unit: Unit) -> None:
    """Dangerous terrain asks for one check a round."""
    if unit.is_present and _is_dangerous(play, unit, unit.at):
        unit.hazard_round = play.field.round
        if not check(play, unit, Skill.ENGINEERING, "dangerous terrain").passed:
            suffer(play, unit, ((Harm.ENERGY, DANGER),))


def _is_dangerous(situation: Situation, unit: Unit, spot: Hex) -> bool:
    return (
        unit.hazard_round != situation.field.round
        and not situation.terrain.dangerous.isdisjoint(footprint(spot, unit.stats.size))
        and not situation.has_knack(unit, "hover")
    )


def _tripped(situation: Situation, unit: Unit, spot: Hex) -> list[Mine]:
    return [
        mine
        for mine in situation.field.mines
        if mine.armed
        and gap(footprint(spot, unit.stats.size), (mine.hex,)) <= 1
        and (not mine.effect.smoke or situation.field.units[mine.owner].side is unit.side)
        and not situation.has_knack(unit, "mine proof")
    ]


def detonate(play: Play, mine: Mine) -> None:
    field, owner = play.field, play.field.units[mine.owner]
    if mine not in field.mines:
        return
    field.mines = tuple(other for other in field.mines if other != mine)
    play.tell(ev.Did(unit=owner.id, deed="detonate", hex=mine.hex, detail=mine.name))
    go_off(play, owner, mine.hex, mine.effect.burst, mine.effect.payload, smoke=mine.effect.smoke)


def go_off(
    play: Play, owner: Unit, centre: Hex, radius: int, payload: Payload | None, *, smoke: bool
) -> None:
    """A grenade or a mine."""
    hexes = disc(centre, radius)
    if smoke:
        cloud = tuple(sorted(hexes & play.terrain.at.keys() - play.terrain.walls))
        play.field.smoke = (*play.field.smoke, Smoke(hexes=cloud, owner=owner.id, until=next_turn(owner)))
    if payload:
        deliver(play, owner, payload, caught(play, hexes, (centre,)), centre)


def melt_down(play: Play, unit: Unit) -> None:
    spaces, spot = unit.spaces, unit.at
    fall(play, unit, Fate.VAPORIZED)
    deliver(play, unit, _MELTDOWN, caught(play, covered(MELTDOWN_BURST, spaces, spot), spaces), spot)
