"""What a unit is likely to deal and to take in a round, and so what a status costs it."""

from collections.abc import Callable, Iterable
from functools import lru_cache, wraps
from typing import NamedTuple, TypeVar

from engine.core.frozen import replace
from engine.lancer.abilities.facts import Attack, Facts, Style, weapon_attack
from engine.lancer.computer import worth
from engine.lancer.computer.objectives import goal_of
from engine.lancer.content.amounts import formula
from engine.lancer.content.enemies import Role
from engine.lancer.content.weapons import Damage, Weapon, WeaponSize
from engine.lancer.rules.aiming import odds
from engine.lancer.rules.shaping import shape
from engine.lancer.rules.tech import INVASION
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Status

T = TypeVar("T")
_HORIZON = 3
_WEAPONS_WEIGHED = 3
_FOES_WEIGHED = 2
_PREY_WEIGHED = 4
_OUT_OF_REACH = 0.15
_IN_MELEE = (Role.BRAWLER, Role.HUNTER, Role.BOMBER, Role.DUELLIST, Role.PHANTOM)


def _per_unit(work: Callable[[Situation, Unit], T]) -> Callable[[Situation, Unit], T]:
    @wraps(work)
    def remembered(situation: Situation, unit: Unit) -> T:
        return situation.remembered((work, unit.id), lambda: work(situation, unit))

    return remembered


def rounds_ahead(situation: Situation) -> int:
    """Those that are worth planning for."""
    field = situation.field
    return max(1, min(_HORIZON, field.last_round - field.round + 1))


@_per_unit
def foes_of(situation: Situation, unit: Unit) -> list[Unit]:
    """The machines against it, nearest first."""
    foes = situation.field.characters(unit.side.other) if unit.hex else []
    return sorted((foe for foe in foes if foe.is_machine), key=unit.gap)


@_per_unit
def attacks_of(situation: Situation, unit: Unit) -> list[Attack]:
    """Its hardest-hitting. An enemy whose weapons are not known is taken to have an ordinary one."""
    armed = sorted(
        situation.weapons(unit),
        key=lambda each: (each.fault is not None, -each.item.mean_damage),
    )
    found = [
        weapon_attack(slot, item.name, item.weapon, item.tags)
        for slot, _, item in armed[:_WEAPONS_WEIGHED]
        if item.weapon
    ]
    return found or [_ordinary(unit.stats.grit, melee=unit.role in _IN_MELEE)] * unit.is_machine


@lru_cache(maxsize=32)
def _ordinary(grit: int, *, melee: bool) -> Attack:
    damage = (Damage(kind=Harm.KINETIC, amount=str(4 + max(0, min(grit, 6)))),)
    weapon = Weapon(melee=melee, range=0 if melee else 10, damage=damage)
    return Attack("", Style.MELEE if melee else Style.RANGED, weapon, way="weapon")


def _in_a_turn(gains: Iterable[tuple[float, Attack]]) -> float:
    """Two weapons, or one that is Superheavy."""
    ranked = sorted(gains, key=lambda pair: -pair[0])
    light = [gain for gain, attack in ranked if attack.weapon.size is not WeaponSize.SUPERHEAVY]
    return max([sum(light[:2]), *(gain for gain, _ in ranked[:1])])


@_per_unit
def might(situation: Situation, unit: Unit) -> float:
    """Roughly what it deals in a turn, against nobody in particular."""
    attacks = attacks_of(situation, unit)
    return 0.65 * _in_a_turn(
        (sum(formula(part.amount).mean for part in each.weapon.damage), each) for each in attacks
    )


def closeness(situation: Situation, unit: Unit, target: Unit, reach: int) -> float:
    """How likely it is to get an attack with that reach on to the target."""
    short, turn = unit.gap(target) - reach, situation.field.turn
    if short <= 0:
        return 1
    has_moved = turn is not None and turn.unit == unit.id and not turn.steady
    return (_OUT_OF_REACH if short > unit.stats.speed else 0.8) * (0.35 if has_moved else 1)


def contact(situation: Situation, unit: Unit, target: Unit) -> float:
    """The same, for any of its weapons."""
    reach = max((attack.weapon.reach for attack in attacks_of(situation, unit)), default=0)
    return closeness(situation, unit, target, reach)


def is_barred(situation: Situation, unit: Unit, attack: Attack, target: Unit) -> bool:
    firing = Facts(unit.id, target.id, ("skirmish", "barrage", "quick"), attack, target.hex)
    return bool(situation.cannot(unit, "attack", firing) or situation.cannot(unit, "act", firing))


def expected(situation: Situation, unit: Unit, attack: Attack, target: Unit) -> float:
    """Of one attack, with every modifier that the rules would ask."""
    if is_barred(situation, unit, attack, target):
        return 0
    found = odds(situation, unit, attack, target, unit.spaces)
    weapon, hit = found.shaped.attack.weapon, found.chance
    if attack.style is Style.TECH:
        return hit * worth.AN_ACTION * closeness(situation, unit, target, unit.stats.sensors)
    grazed = max(0, found.shaped.attack.tags.reliable - target.stats.armor)
    gain = hit * worth.on_hit(situation, unit, found, target) + (1 - hit) * grazed
    return gain * closeness(situation, unit, target, weapon.reach)


class Offence(NamedTuple):
    turn: float
    skirmish: float
    """With one quick action."""


def offence_against(situation: Situation, unit: Unit, target: Unit) -> Offence:
    def work() -> Offence:
        gains = [(expected(situation, unit, each, target), each) for each in attacks_of(situation, unit)]
        light = [gain for gain, attack in gains if attack.weapon.size is not WeaponSize.SUPERHEAVY]
        return Offence(_in_a_turn(gains), max(light, default=0))

    return situation.remembered(("offence", unit.id, target.id), work)


def offence(situation: Situation, unit: Unit) -> Offence:
    """Against the nearest enemy."""
    foes = foes_of(situation, unit)
    return offence_against(situation, unit, foes[0]) if foes else Offence(0, 0)


def attention(situation: Situation, foe: Unit, unit: Unit) -> float:
    """The share of the foe's attacks that are likely to be against the unit."""
    others = foes_of(situation, foe)[:_PREY_WEIGHED]
    weights = [1 / (1 + place) for place in range(len(others))]
    own = next((weight for weight, other in zip(weights, others, strict=True) if other.id == unit.id), 0.2)
    return own / max(1, sum(weights))


@_per_unit
def exposure(situation: Situation, unit: Unit) -> float:
    """What it is likely to take in a round."""
    return sum(
        attention(situation, foe, unit)
        * foe.stats.activations
        * (1.2 * expected(situation, foe, attacks_of(situation, foe)[0], unit))
        + (0.5 * expected(situation, foe, INVASION, unit) if foe.role is Role.HACKER else 0)
        for foe in foes_of(situation, unit)[:_FOES_WEIGHED]
    )


@_per_unit
def mobility(situation: Situation, unit: Unit) -> float:
    """What being able to move is worth to it in a round."""
    foes = foes_of(situation, unit)[:_FOES_WEIGHED]
    if not foes or not unit.stats.speed:
        return 0
    seen = next((foe for foe in foes if situation.sees(unit, foe)), None)
    is_changed = bool(situation.hooks.of(unit.id, "attacks"))
    reaches = [
        (shape(situation, unit, attack, foes[0]).attack if is_changed else attack).weapon.reach
        for attack in attacks_of(situation, unit)[:2]
    ]
    idle = sum(not seen or unit.gap(seen) > reach for reach in reaches) / max(1, len(reaches))
    goal = goal_of(situation, unit)
    errand = 0.5 * goal.pull * min(unit.stats.speed, goal.steps.get(unit.at, 0)) if goal else 0
    return 0.7 + 0.7 * idle * might(situation, unit) + errand + unit.altitude


def burden(situation: Situation, unit: Unit, statuses: Iterable[Status]) -> float:
    """What they cost the unit in a round, whether or not it has them now. Some are a help."""
    return sum(_burden(situation, unit, each) for each in statuses if not situation.is_immune(unit, each))


def _burden(situation: Situation, unit: Unit, status: Status) -> float:
    match status:
        case Status.STUNNED | Status.SHUT_DOWN:
            return 4 + might(situation, unit)
        case Status.JAMMED:
            return 1.5 + might(situation, unit)
        case Status.IMPAIRED:
            return 0.4 + 0.25 * might(situation, unit)
        case Status.IMMOBILIZED:
            return mobility(situation, unit)
        case Status.SLOWED:
            return 0.3 * mobility(situation, unit)
        case Status.PRONE:
            return 0 if unit.altitude else 1.2 + 0.5 * mobility(situation, unit)
        case Status.SHREDDED:
            return 0.3 + 1.2 * unit.stats.armor
        case Status.INVISIBLE | Status.HIDDEN:
            return -0.5 * exposure(situation, unit)
        case Status.EXPOSED:
            return 3 + exposure(situation, unit)
    return worth.status_value(replace(unit, marks=()), (status,))
