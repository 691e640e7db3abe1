"""Whom an attack can reach, and what it needs to hit."""

from enum import StrEnum
from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.core.lines import touched
from engine.lancer import actions as act
from engine.lancer.content.items import Item, Shape, Tags, Weapon
from engine.lancer.patterns import covered
from engine.lancer.rules import space
from engine.lancer.rules.hazards import caught
from engine.lancer.rules.rolls import chance, own_accuracy
from engine.lancer.rules.statuses import engages, has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cover, Kind, Status, UnitId

STUNNED_EVASION = 5


class Style(StrEnum):
    MELEE = "melee"
    THROWN = "thrown"
    RANGED = "ranged"
    TECH = "tech"


class Attack(NamedTuple):
    name: str
    style: Style
    weapon: Weapon = Weapon()
    tags: Tags = Tags()


class Volley(NamedTuple):
    """An attack, aimed."""

    attack: Attack
    targets: list[Unit]
    origin: tuple[Hex, ...]
    """Where cover and knockback are taken from."""


class Odds(NamedTuple):
    bonus: int
    modifiers: dict[str, int]
    """Accuracy by its cause. Difficulty is negative."""
    defence: int
    invisible: bool

    @property
    def accuracy(self) -> int:
        return sum(self.modifiers.values())

    @property
    def chance(self) -> float:
        return chance(self.defence - self.bonus, self.accuracy) / (1 + self.invisible)


def reach_of(item: Item) -> int:
    """The farthest that it can be aimed."""
    weapon = item.weapon
    assert weapon
    return max(weapon.reach, item.tags.thrown) if weapon.melee else weapon.reach


def aim(situation: Situation, unit: Unit, item: Item, shot: act.Shot) -> Volley:
    """`item` is the weapon in the shot's slot."""
    key = ("aim", unit.id, shot.weapon, shot.target, shot.hex)
    return situation.remembered(key, lambda: _aim(situation, unit, item, shot))


def _aim(situation: Situation, unit: Unit, item: Item, shot: act.Shot) -> Volley:
    weapon, tags = item.weapon, item.tags
    assert weapon
    seen = not (tags.arcing or tags.seeking)
    attack = Attack(item.name, Style.MELEE if weapon.melee else Style.RANGED, weapon, tags)
    if weapon.area:
        volley = _aim_pattern(situation, unit, attack, shot, reach_of(item), seen)
    else:
        target = space.require_target(situation, unit, shot.target, reach_of(item), seen=seen)
        if weapon.melee and unit.gap(target) > weapon.threat:
            attack = attack._replace(style=Style.THROWN)
        volley = Volley(attack, [target], unit.spaces)
    if tags.ordnance and any(unit.gap(other) <= 1 and engages(unit, other) for other in volley.targets):
        raise IllegalAction(f"{item.name} is Ordnance, so it cannot hit someone who is Engaged with you.")
    return volley


def _aim_pattern(
    situation: Situation, unit: Unit, attack: Attack, shot: act.Shot, reach: int, seen: bool
) -> Volley:
    area, origin = attack.weapon.area, unit.spaces
    assert area
    if area.shape is Shape.BURST:
        if attack.weapon.range:
            origin = space.require_target(situation, unit, shot.target, reach, seen=seen).spaces
        return Volley(attack, caught(situation, covered(area, origin, origin[0]), origin), origin)
    if shot.hex is None:
        point = min(
            space.require_target(situation, unit, shot.target, reach, seen=seen).spaces, key=unit.at.distance
        )
    else:
        point = space.require_on_map(situation.field, shot.hex)
        space.require_reach(situation, unit, (point,), reach, seen=seen)
    if area.shape is Shape.BLAST:
        if point in situation.terrain.walls:
            raise IllegalAction(f"{point} is inside a wall.")
        origin = (point,)
    elif point in origin:
        raise IllegalAction(f"A {area.shape.title()} has to point away from you.")
    targets = caught(situation, covered(area, unit.spaces, point), origin)
    return Volley(attack, [t for t in targets if t is not unit or area.shape is Shape.BLAST], origin)


def odds(
    situation: Situation,
    unit: Unit,
    attack: Attack,
    target: Unit,
    origin: tuple[Hex, ...],
    *,
    keep_lock: bool = False,
) -> Odds:
    tags, style = attack.tags, attack.style
    modifiers = {
        "Accurate": tags.accurate,
        "Inaccurate": -tags.inaccurate,
        "core power" if unit.marked(Status.SURGING) else "Impaired": own_accuracy(situation, unit),
    }
    if target.marks or unit.marks:
        modifiers |= {
            "Prone": target.marked(Status.PRONE),
            "Lock On": uses_lock(unit, target) and not keep_lock,
            "Braced": -target.marked(Status.BRACED),
            "shield": 0 if style is Style.TECH else -2 * (_shields(unit, target) or _shields(target, unit)),
        }
    if style is Style.RANGED:
        modifiers["Engaged"] = -situation.remembered(
            ("engaged", unit.id), lambda: has(situation, unit, Status.ENGAGED)
        )
    if style in (Style.RANGED, Style.THROWN) and not tags.seeking:
        cover = situation.landscape.cover(origin, target.spaces, target.stats.size)
        if cover is not Cover.HARD and _is_guarded(situation, origin, target):
            cover = Cover.HARD
        blends_in = cover is Cover.SOFT and situation.has_knack(target, "chameleon")
        modifiers["hard cover" if cover is Cover.HARD else "soft cover"] = -cover - blends_in
    acting = situation.field.turn and situation.field.turn.unit
    if style is Style.TECH:
        modifiers["gear"] = situation.gear_accuracy(unit, "tech")
    if acting and acting != unit.id and unit.kind is Kind.MECH:
        modifiers["reaction"] = situation.gear_accuracy(unit, "reaction")
    trained = unit.stats.tech_attack if style is Style.TECH else unit.stats.grit
    return Odds(
        bonus=(trained if attack.weapon.bonus is None else attack.weapon.bonus) + attack.weapon.edge,
        modifiers={cause: int(amount) for cause, amount in modifiers.items() if amount},
        defence=target.stats.e_defense if is_smart(attack) else evasion(situation, target),
        invisible=target.marked(Status.INVISIBLE)
        or (acting == target.id and situation.has_knack(target, "cloaked turn")),
    )


def volley_odds(situation: Situation, unit: Unit, volley: Volley) -> dict[UnitId, Odds]:
    return {
        target.id: odds(situation, unit, volley.attack, target, volley.origin) for target in volley.targets
    }


def _is_guarded(situation: Situation, origin: tuple[Hex, ...], target: Unit) -> bool:
    """A guardian is hard cover like any other: next to the target, no smaller, and across every line."""
    if target.kind is Kind.NPC:
        return False
    return any(
        ally.side is target.side
        and ally is not target
        and ally.is_present
        and ally.gap(target) <= 1
        and ally.stats.size >= target.stats.size
        and situation.has_knack(ally, "guardian")
        and all(
            not set(ally.spaces).isdisjoint(touched(one, other)) for one in origin for other in target.spaces
        )
        for ally in situation.remembered("mechs", situation.field.mechs)
    )


def is_smart(attack: Attack) -> bool:
    return attack.style is Style.TECH or attack.tags.smart


def evasion(situation: Situation, unit: Unit) -> int:
    stunned = unit.marks and has(situation, unit, Status.STUNNED)
    return min(unit.stats.evasion, STUNNED_EVASION) if stunned else unit.stats.evasion


def uses_lock(unit: Unit, target: Unit) -> bool:
    return unit.side is not target.side and target.marked(Status.LOCK_ON)


def _shields(unit: Unit, other: Unit) -> bool:
    return any(mark.status is Status.SHIELDING and mark.by == other.id for mark in unit.marks)
