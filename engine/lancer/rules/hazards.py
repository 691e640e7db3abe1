"""Harm that is not an attack: saves, forced movement, dangerous ground, mines and meltdowns."""

import itertools
from collections.abc import Sequence

from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.hooks import Hook
from engine.lancer.abilities.scope import Scope
from engine.lancer.agenda import Incoming, Parts, Shove
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.weapons import Area, Damage, Shape
from engine.lancer.patterns import Pattern, covered, opposite, ray
from engine.lancer.play import Play
from engine.lancer.rules.damage import deal, suffer
from engine.lancer.rules.destruction import fall
from engine.lancer.rules.rolls import check
from engine.lancer.rules.space import is_within, places, tethers_of
from engine.lancer.situation import Situation
from engine.lancer.terrain import is_over_walls
from engine.lancer.units import Active, Unit, footprint, gap
from engine.lancer.vocabulary import Fate, Harm, Skill, UnitId

DANGER = 5
MELTDOWN_BURST = Area(shape=Shape.BURST, size=2)
_MELTDOWN_DICE = 4
_FARTHEST_PUSH = 60


def caught(
    situation: Situation, hexes: Pattern | frozenset[Hex], origin: tuple[Hex, ...], *, piercing: bool = False
) -> list[Unit]:
    """Whoever is in an area with a line of sight to its origin, Hidden or not, friend or foe."""
    landscape, found = situation.landscape, []
    for unit in situation.field.present():
        spaces = unit.spaces
        if any(map(hexes.__contains__, spaces)) and (
            not situation.field.parts(origin, spaces)
            if piercing or is_over_walls(unit)
            else landscape.sees(origin, spaces)
        ):
            found.append(unit)
    return [unit for unit in found if not situation.cannot(unit, "be affected")]


def roll_damage(play: Play, source: Unit, damage: Sequence[Damage]) -> Parts:
    parts = []
    for kind, amount in ((part.kind, part.amount) for part in damage):
        count, sides, flat = formula(amount)
        faces = tuple(play.dice.roll(sides) for _ in range(count))
        if faces:
            play.tell(ev.DamageRolled(unit=source.id, kind=kind, amount=amount, faces=faces))
        parts.append((kind, sum(faces) + flat))
    return tuple(parts)


def halve(parts: Parts) -> Parts:
    return tuple((kind, halved(amount)) for kind, amount in parts)


def push(play: Play, unit: Unit, origin: Hex, spaces: int, by: Unit, about: tuple[str, ...] = ()) -> None:
    """In a straight line away from `origin`, or towards it, until something is in the way."""
    if not spaces or not unit.is_present or unit.hex == origin:
        return
    most = min(abs(spaces), _FARTHEST_PUSH if spaces > 0 else unit.at.distance(origin))
    shove(
        play, unit, tuple(ray(unit.at, opposite(unit.at, origin) if spaces > 0 else origin, most)), by, about
    )


def holding_firm(situation: Situation, unit: Unit, facts: Facts) -> Hook | None:
    return None if "irresistible" in facts.about else situation.cannot(unit, "be moved", facts)


def shove(play: Play, unit: Unit, steps: tuple[Hex, ...], by: Unit, about: tuple[str, ...] = ()) -> None:
    facts = Facts(by.id, unit.id, about, hex=unit.hex, number=len(steps))
    if not unit.is_character:
        return
    if firm := holding_firm(play, unit, facts):
        play.reveal(firm)
        play.tell(ev.Used(unit=firm.source.you, name=firm.source.name, target=unit.id))
        return
    tethers = tethers_of(play, unit)
    steps = tuple(itertools.takewhile(lambda step: is_within(tethers, unit, step), steps))
    play.announce("push coming", facts)
    play.then(Shove(unit=unit.id, by=by.id, steps=steps, about=about))


def slide(play: Play, unit: Unit, task: Shove) -> None:
    """As far as the next hazard. A mine on the way may wreck it, or tip a pilot into its path."""
    if task.against and play.unit(task.against).fate is not Fate.WITHDRAWN:
        if task.covered:
            arrive(play, unit, ("forced", "push", *task.about), task.covered, task.by)
        return
    if not task.steps or unit.at.distance(task.steps[0]) != 1:
        return
    if holding_firm(play, unit, Facts(task.by, unit.id, task.about, hex=unit.hex, number=len(task.steps))):
        return
    free, start, about = places(play.field, unit, task.steps), unit.at, ("forced", "push", *task.about)
    levels = [unit.level, *(play.terrain.level(footprint(step, unit.stats.size)) for step in task.steps)]
    stops = (
        n
        for n, step in enumerate(task.steps)
        if step not in free or levels[n + 1] > levels[n] + unit.altitude
    )
    clear = next(stops, len(task.steps))
    count = until_eventful(play, unit, task.steps[:clear], about)
    if count:
        play.tell(ev.Moved(unit=unit.id, origin=start, hex=task.steps[count - 1], how="pushed"))
        unit.riding = None
        put(play, unit, task.steps[count - 1])
        if not unit.altitude:
            hit_the_ground(
                play, unit, max(high - low for high, low in itertools.pairwise(levels[: count + 1]))
            )
    if count and unit.is_present:
        enter(play, unit, (start, *task.steps)[count - 1], about, airborne=unit.altitude > 0)
    if count < clear:
        play.then(task.model_copy(update={"steps": task.steps[count:], "covered": task.covered + count}))
        return
    if clear < len(task.steps):
        ahead = set(footprint(task.steps[clear], unit.stats.size))
        others = (other for other in play.field.present() if other is not unit and not other.flat)
        met = next((other for other in others if ahead.intersection(other.spaces)), None)
        what = "character" if met and met.is_character else "obstruction"
        facts = Facts(task.by, unit.id, (what, *task.about), hex=unit.hex, first=met.id if met else None)
        if play.announce("collides", facts) and met and not met.is_character:
            rest = {"steps": task.steps[count:], "covered": task.covered + count, "against": met.id}
            play.then(task.model_copy(update=rest))
            return
    if task.covered + count:
        arrive(play, unit, about, task.covered + count, task.by)


def hit_the_ground(play: Play, unit: Unit, spaces: int) -> None:
    """Each whole 3 spaces of a fall deal 3 damage, up to 9."""
    amount = min(9, max(0, spaces) // 3 * 3)
    deal(play, unit, Incoming(parts=((Harm.KINETIC, amount),), ap=True, source="a fall"))


def teleport(play: Play, unit: Unit, spot: Hex, about: tuple[str, ...] = ("special",)) -> None:
    start = unit.at
    play.tell(ev.Moved(unit=unit.id, origin=start, hex=spot, how="teleport"))
    unit.riding = None
    put(play, unit, spot)
    enter(play, unit, start, ("teleport", *about))
    arrive(play, unit, ("teleport", *about), start.distance(spot))


def arrive(play: Play, unit: Unit, about: tuple[str, ...], spaces: int, pusher: UnitId | None = None) -> None:
    """The end of any movement. A teleport counts as 1 space, however far it goes."""
    spaces = 1 if "teleport" in about else spaces
    unit.note("moved", *["moved by choice"] * ("forced" not in about))
    play.announce("moved", Facts(unit.id, unit.id, about, hex=unit.hex, number=spaces, first=pusher))


def put(play: Play, unit: Unit, spot: Hex) -> None:
    unit.hex = spot
    unit.level = play.terrain.level(unit.spaces)
    carry_riders(play, unit)


def carry_riders(play: Play, unit: Unit) -> None:
    for rider in play.field.units.values():
        if rider.riding == unit.id:
            rider.hex, rider.level = unit.hex, unit.height
            carry_riders(play, rider)


def until_eventful(play: Play, unit: Unit, steps: Sequence[Hex], about: tuple[str, ...]) -> int:
    """How many of the steps it takes before `enter` would do anything, with that step."""
    start, count = unit.at, 0
    for step in steps:
        last, unit.hex, count = unit.at, step, count + 1
        facts = Facts(unit.id, unit.id, about, hex=last, number=last.distance(step))
        if _is_dangerous(play, unit, step) or _tripped(play, unit) or play.triggers("enters", facts):
            break
    unit.hex = start
    return count


def enter(play: Play, unit: Unit, last: Hex, about: tuple[str, ...], *, airborne: bool = False) -> None:
    mines = _tripped(play, unit)
    if not airborne:
        face_dangerous_terrain(play, unit)
    for mine in mines:
        lasting.end(play, None, mine, by=unit)
    if unit.is_present:
        play.announce("enters", Facts(unit.id, unit.id, about, hex=last, number=last.distance(unit.at)))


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
        and not (unit.altitude or situation.can(unit, "hover"))
        and not situation.can(unit, "ignore dangerous terrain")
    )


def would_trip(situation: Situation, unit: Unit, mine: Active) -> bool:
    test = situation.field.lasting(mine).trips
    scope = Scope(situation, Source(mine.source, mine.item, mine.name, active=mine), Facts(unit.id, unit.id))
    is_near = unit.can_touch(scope.you) and (unit.altitude <= 1 or bool(test and test.flying))
    return bool(mine.armed and is_near and test and scope.passes(unit, test)) and not situation.can(
        unit, "ignore mines"
    )


def _tripped(situation: Situation, unit: Unit) -> list[Active]:
    mines = situation.field.mines
    return [mine for mine in mines if gap(unit.spaces, mine.hexes) <= 1 and would_trip(situation, unit, mine)]


def tripped_in_the_air(situation: Situation, unit: Unit) -> list[Active]:
    """Only a mine that waits for flyers goes off as one passes."""
    field = situation.field
    return [mine for mine in _tripped(situation, unit) if (test := field.lasting(mine).trips) and test.flying]


def melt_down(play: Play, unit: Unit) -> None:
    spaces, spot = unit.spaces, unit.at
    blast = Damage(kind=Harm.EXPLOSIVE, amount=f"{_MELTDOWN_DICE + play.added(unit, 'meltdown dice')}d6")
    centre = replace(unit)
    fall(play, unit, Fate.VAPORIZED)
    victims = caught(play, covered(MELTDOWN_BURST, spaces, spot), spaces)
    victims = [
        victim
        for victim in victims
        if centre.rise(victim) <= MELTDOWN_BURST.size and centre.can_touch(victim)
    ]
    parts = roll_damage(play, unit, [blast]) if victims else ()
    for victim in victims:
        if not victim.fate:
            saved = check(play, victim, Skill.AGILITY, "save", unit.stats.save, by=unit).passed
            about = ("pattern", *["halved"] * saved)
            deal(play, victim, Incoming(parts=halve(parts) if saved else parts, by=unit.id, about=about))
