"""Where an ability may be aimed."""

from collections.abc import Iterator
from contextlib import suppress

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer.abilities.attack_conditions import fits
from engine.lancer.abilities.facts import weapon_attack
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.steps import Aim, Create, MoveStep, Put, Step
from engine.lancer.rules import space, tech
from engine.lancer.rules.routes import dash
from engine.lancer.rules.shaping import armament
from engine.lancer.state import MOST_AREAS, MOST_UNITS
from engine.lancer.units import TERRAIN, Unit, footprint
from engine.lancer.vocabulary import Status, UnitId

_NEARBY = 6
_MOST_UNITS = 8
Aimed = tuple[UnitId | None, Hex | None]


def plain_range(scope: Scope, aim: Aim) -> int:
    most = scope.you.stats.sensors if aim.range is None else scope.value(aim.range)
    if aim.weapon is None:
        return most
    reaches = [
        item.weapon.reach
        for slot, _, item in armament(scope.situation, scope.you)
        if item.weapon and fits(scope, aim.weapon, weapon_attack(slot, item.name, item.weapon, item.tags))
    ]
    return min(most, max(reaches, default=-1))


def range_of(scope: Scope, aim: Aim) -> int:
    return plain_range(scope, aim) + scope.situation.added(scope.you, "aim range", scope.facts)


def require_aimed(
    scope: Scope, aim: Aim, steps: tuple[Step, ...], target: UnitId | None, spot: Hex | None
) -> Scope:
    """Returns the scope of the steps, with its target or its hex."""
    situation, facts = scope.situation, scope.facts
    if aim.at == "unit":
        unit = _require_unit(scope, aim, target or (spot and f"{TERRAIN}{spot}"))
        first = facts.target if facts.target not in (unit.id, scope.source.you) else facts.first
        return scope._replace(facts=replace(facts, target=unit.id, first=first, hex=unit.hex))
    spot = space.require_on_map(situation.field, spot or (situation.unit(target).hex if target else None))
    if aim.at == "space":
        _require_space(scope, steps, spot)
    elif spot in situation.terrain.walls:
        raise IllegalAction(f"{spot} is inside a wall.")
    _require_reach(scope, aim, (spot,))
    if aim.who and not scope.lies((spot,), aim.who):
        raise IllegalAction(f"{scope.source.name} cannot be aimed at {spot}.")
    if aim.among and spot not in _among(scope, aim):
        raise IllegalAction(f"There is no {aim.among[0]} of yours at {spot}.")
    if aim.vacant and any(
        each.is_character
        and distance(each.spaces, (spot,)) <= aim.vacant
        and (aim.vacant_of is None or scope.passes(each, aim.vacant_of))
        for each in situation.field.present()
    ):
        nobody = f"no {aim.vacant_of.side or 'such'} character" if aim.vacant_of else "nobody"
        raise IllegalAction(f"{scope.source.name} needs an area with {nobody} in it.")
    if aim.beside:
        mover = _mover(scope, steps)
        spaces = footprint(spot, mover.stats.size if mover else 1)
        if all(distance(each.spaces, spaces) > 1 for each in scope.select(aim.beside)):
            raise IllegalAction(f"{scope.source.name} finds nobody next to {spot}.")
    for area in situation.field.areas if aim.apart else ():
        is_named = area.name in aim.apart or ("mine" in aim.apart and situation.field.lasting(area).mine)
        if is_named and distance(area.hexes, (spot,)) <= 1:
            raise IllegalAction("That cannot lie next to another.")
    return scope._replace(facts=replace(facts, hex=spot))


def _mover(scope: Scope, steps: tuple[Step, ...]) -> Unit | None:
    """Whom the first step takes to the hex."""
    step = next(iter(steps), None)
    return scope.unit(step.who) if isinstance(step, Put | MoveStep) else None


def _among(scope: Scope, aim: Aim) -> list[Hex]:
    yours = (area for area in scope.situation.field.areas if area.source == scope.source.you)
    return list(dict.fromkeys(spot for area in yours if area.name in aim.among for spot in area.hexes))


def _require_reach(scope: Scope, aim: Aim, spaces: tuple[Hex, ...], target: Unit | None = None) -> None:
    origin, most = scope.spaces(aim.of), range_of(scope, aim)
    user = scope.unit("actor") if aim.of == "actor" else scope.you if aim.of == "you" else None
    if most == 1 and user is scope.you and target and target.side is user.side and target.is_character:
        most = scope.situation.adjacency(user)
    if user and scope.source.tech and aim.range is None and space.is_relayed(scope.situation, user, spaces):
        return
    if user and user.hex:
        seen = aim.seen and not scope.situation.can(user, "aim without sight", scope.facts)
        space.require_reach(scope.situation, user, spaces, most, seen=seen, target=target)
    elif (away := distance(origin, spaces)) > most:
        raise IllegalAction(f"That is {away} spaces away, and this reaches {most}.")
    elif aim.seen and away > 1 and not scope.situation.landscape.sees(origin, spaces):
        raise IllegalAction("A wall blocks your line of sight.")


def _require_unit(scope: Scope, aim: Aim, key: UnitId | None) -> Unit:
    situation, who, you = scope.situation, aim.who, scope.you
    unit = situation.unit(key)
    may_be_you = aim.yourself or (who is not None and (who.side == "own" or "you" in who.same))
    if not situation.field.round:
        if unit.side is not you.side or not unit.is_machine:
            raise IllegalAction("Between fights that needs a mech of your side.")
    elif unit.id != you.id or not may_be_you:
        if not (unit.fate and unit.hex and who and who.wrecked):
            space.require_target(situation, you, key, space.ANYWHERE, seen=False)
        _require_reach(scope, aim, unit.spaces, unit)
    elif aim.yourself:
        _require_reach(scope, aim, unit.spaces)
    if not (who and who.kind):
        space.require_character(unit)
    if (who and not scope.passes(unit, who)) or scope.is_withheld_from(unit):
        raise IllegalAction(f"{scope.source.name} cannot be used on that.")
    if scope.source.tech and unit.id != you.id:
        tech.require_hackable(situation, you, unit, scope.source.name)
        if unit.side is you.side and unit.marked(Status.JAMMED):
            tech.require_receptive(unit)
    return unit


def _require_space(scope: Scope, steps: tuple[Step, ...], spot: Hex) -> None:
    """It has to hold whatever the first step puts there."""
    field, step = scope.situation.field, next(iter(steps), None)
    space.require_room(field, spot, mover := _mover(scope, steps))
    spaces = scope.value(step.spaces) if isinstance(step, MoveStep) and step.how == "dash" else None
    if mover and spaces is not None and not dash(scope.situation, mover, spaces, spot):
        raise IllegalAction(f"You have no straight, clear way to {spot}.")
    if isinstance(step, Create) and (body := field.item(scope.source.item).effects[step.effect].body):
        if not space.fits(space.free_hexes(field), spot, body.size):
            raise IllegalAction(f"There is no room at {spot}.")
        if len(sections(scope, spot)) < step.copies:
            raise IllegalAction(f"That needs {step.copies} free spaces in a row next to you.")


def require_room_for(scope: Scope, steps: tuple[Step, ...]) -> None:
    field = scope.situation.field
    for step in (step for step in steps if isinstance(step, Create)):
        if field.item(scope.source.item).effects[step.effect].body is None:
            if len(field.areas) >= MOST_AREAS:
                raise IllegalAction(f"A fight holds {MOST_AREAS} mines and areas in all.")
        elif not field.has_room_for(step.copies):
            raise IllegalAction(f"A fight holds {MOST_UNITS} units in all.")


def sections(scope: Scope, spot: Hex) -> list[Hex]:
    """The chosen hex, then its free neighbours that are no farther from you."""
    free, you = space.free_hexes(scope.situation.field), scope.you.spaces
    away = distance(you, (spot,))
    return [spot, *(near for near in spot.neighbours() if near in free and distance(you, (near,)) <= away)]


def every_aim(scope: Scope, aim: Aim, steps: tuple[Step, ...]) -> Iterator[Aimed]:
    """The legal ones among those worth listing. Any other hex is legal for a player who types it."""
    for target, spot in _candidates(scope, aim, steps):
        with suppress(IllegalAction):
            require_aimed(scope, aim, steps, target, spot)
            yield target, spot


def _candidates(scope: Scope, aim: Aim, steps: tuple[Step, ...]) -> Iterator[Aimed]:
    """Hexes matter on or beside a character, except for someone who is to be put there."""
    field, origin, most = scope.situation.field, scope.spaces(aim.of), range_of(scope, aim)
    if aim.at == "unit":
        yield from ((unit.id, None) for unit in field.units.values() if unit.hex or not field.round)
        walls = (
            sorted(scope.terrain(aim.who), key=lambda wall: distance(origin, wall.spaces)) if aim.who else []
        )
        yield from ((wall.id, None) for wall in walls[:_MOST_UNITS])
        return
    if aim.among or not origin:
        yield from ((None, spot) for spot in _among(scope, aim))
        return
    spots = origin[0].within(
        min(most, _NEARBY if steps and isinstance(steps[0], Put) else 1) + (len(origin) > 1)
    )
    foes = sorted(field.characters(scope.you.side.other), key=lambda foe: distance(origin, foe.spaces))
    friends = field.characters(scope.you.side)
    spots = [*(friend.at for friend in friends), *spots] if aim.at == "hex" else list(spots)
    for unit in [*foes[:_MOST_UNITS], *(friends[:_MOST_UNITS] if aim.at == "space" else ())]:
        spots += unit.at.within(1 + aim.vacant + bool(aim.beside))
    yield from ((None, spot) for spot in dict.fromkeys(spots) if distance(origin, (spot,)) <= most)
