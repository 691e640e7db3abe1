"""Whom an attack can reach, and what it needs to hit."""

from typing import NamedTuple

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.core.lines import touched
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Attack, Facts, Style
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.conditions import Way
from engine.lancer.content.items import Item
from engine.lancer.content.weapons import Shape, Tags, Weapon
from engine.lancer.patterns import covered, opposite, ray
from engine.lancer.rules import shaping, space
from engine.lancer.rules.hazards import caught
from engine.lancer.rules.rolls import chance
from engine.lancer.rules.shaping import Shaped, facts_of, shape
from engine.lancer.rules.statuses import engages, has
from engine.lancer.situation import Situation
from engine.lancer.terrain import FAR, is_over_walls
from engine.lancer.units import TERRAIN, Unit, gap
from engine.lancer.vocabulary import Cover, Kind, Status, UnitId

STUNNED_EVASION = 5


class Volley(NamedTuple):
    """An attack, aimed."""

    attack: Attack
    targets: list[Unit]
    origin: tuple[Hex, ...]
    """Where cover and knockback are taken from."""
    aimed: Hex | None = None
    """Where a pattern is centred, or points."""


class Odds(NamedTuple):
    bonus: int
    modifiers: dict[str, int]
    """Accuracy by its cause. Difficulty is negative."""
    defence: int
    invisible: bool
    shaped: Shaped
    rolls: str | None = None
    d20: int | None = None
    result: str | None = None

    @property
    def accuracy(self) -> int:
        total = sum(self.modifiers.values())
        return max(0, total) if total < 0 and self.shaped.ignores("difficulty") else total

    @property
    def chance(self) -> float:
        if self.result in ("hit", "miss"):
            return float(self.result == "hit")
        once = chance(self.defence - self.bonus, self.accuracy, self.d20)
        return (1 - (1 - once) ** 2 if self.rolls else once) / (1 + self.invisible)


def reach_of(item: Item) -> int:
    """The farthest that it can be aimed."""
    assert item.weapon
    return _reach(item.weapon, item.tags)


def _reach(weapon: Weapon, tags: Tags) -> int:
    return max(weapon.reach, tags.thrown) if weapon.melee else weapon.reach


def aim(situation: Situation, unit: Unit, shot: act.Shot, way: Way = "weapon") -> Volley:
    def work() -> Volley:
        attack = shaping.attack_with(situation, unit, shot.weapon, shot.using)
        if way != attack.way or shot.keep_lock or shot.no_knockback:
            attack = replace(attack, way=way, keep_lock=bool(shot.keep_lock), knockback=not shot.no_knockback)
        target = situation.field.units.get(shot.target or "")
        if shot.using:
            bare = shape(situation, unit, replace(attack, changes=()), target).attack
            shaping.require_variants(situation, unit, shot.using, bare, target)
        return aim_attack(situation, unit, attack, shot)

    aimed = (shot.weapon, shot.target, shot.hex, shot.using, shot.toward, shot.keep_lock, shot.no_knockback)
    return situation.remembered(("aim", unit.id, way, *aimed), work)


def aim_attack(
    situation: Situation, unit: Unit, attack: Attack, shot: act.Shot, *, anywhere: bool = False
) -> Volley:
    """At the shot's target or hex. One that reaches `anywhere` needs neither range nor sight."""
    named = situation.field.find(shot.target or f"{TERRAIN}{shot.hex}")
    shaped = shape(situation, unit, attack, named)
    attack, weapon, tags = shaped.attack, shaped.attack.weapon, shaped.attack.tags
    spot = shot.hex or (named.hex if named else None)
    situation.forbid(unit, "attack", Facts(unit.id, named.id if named else None, attack=attack, hex=spot))
    seen = not (anywhere or tags.arcing or tags.seeking or shaped.ignores("sight"))
    unit = shaping.gunner(situation, unit, shaped)
    reach = FAR if anywhere else _reach(weapon, tags)
    if ahead := max((change.changes.starts for change in shaped.changes), default=0):
        unit, reach = _farther_along(situation, unit, shot, ahead), reach - ahead * bool(weapon.range)
    if weapon.area:
        volley = _aim_pattern(situation, unit, attack, shot, reach, seen)
        highest = FAR if anywhere else weapon.range + weapon.area.size
        spared = unit.side if shaped.ignores("allies") else None
        targets = [each for each in volley.targets if unit.rise(each) <= highest and each.side is not spared]
        targets = [each for each in targets if _can_catch(situation, unit, each)]
        is_meant = weapon.area.shape is not Shape.BURST and (shot.target or not targets)
        if named and named.is_terrain and named.is_present and is_meant:
            targets.append(named)
        volley = volley._replace(targets=targets)
    else:
        key, even_hidden = named.id if named else shot.target, shaped.ignores("hidden")
        target = space.require_target(situation, unit, key, reach, seen=seen, even_hidden=even_hidden)
        if weapon.melee and unit.gap(target) > weapon.threat and tags.thrown and not anywhere:
            attack = replace(attack, style=Style.THROWN)
        is_through = any(change.changes.through for change in shaped.changes)
        passed = _between(situation, unit, target) if is_through else []
        volley = Volley(attack, [target, *passed], unit.spaces)
    if tags.ordnance and any(unit.gap(other) <= 1 and engages(unit, other) for other in volley.targets):
        raise IllegalAction(f"{attack.name} is Ordnance, so it cannot hit someone who is Engaged with you.")
    return volley


def _can_catch(situation: Situation, unit: Unit, other: Unit) -> bool:
    facts = Facts(unit.id, other.id, ("attack",))
    return unit.can_touch(other) and not situation.cannot(other, "be affected", facts)


def _farther_along(situation: Situation, unit: Unit, shot: act.Shot, spaces: int) -> Unit:
    """A stand-in for the attacker, on the line to what it aims at."""
    point = space.require_on_map(situation.field, shot.hex or situation.unit(shot.target).hex)
    if gap(unit.spaces, (point,)) <= spaces:
        raise IllegalAction(f"That attack starts {spaces} spaces from you, so aim it farther away.")
    *_, end = ray(min(unit.spaces, key=point.distance), point, spaces)
    return replace(unit, hex=end, stats=unit.stats.model_copy(update={"size": 1}))


def _between(situation: Situation, unit: Unit, target: Unit) -> list[Unit]:
    point = min(target.spaces, key=unit.at.distance)
    start = min(unit.spaces, key=point.distance)
    line = frozenset(ray(start, point, start.distance(point) - 1))
    found = caught(situation, line, unit.spaces)
    return [
        each
        for each in found
        if each.is_character and each.id not in (unit.id, target.id) and _can_catch(situation, unit, each)
    ]


def _aim_pattern(
    situation: Situation, unit: Unit, attack: Attack, shot: act.Shot, reach: int, seen: bool
) -> Volley:
    area, origin = attack.weapon.area, unit.spaces
    assert area
    if area.shape is Shape.BURST:
        if attack.weapon.range:
            origin = space.require_target(situation, unit, shot.target, reach, seen=seen).spaces
        return Volley(attack, caught(situation, covered(area, origin, origin[0]), origin), origin, origin[0])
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
    elif attack.weapon.range:
        return _aim_from_afar(situation, unit, attack, point, shot.toward)
    elif point in origin:
        raise IllegalAction(f"A {area.shape.title()} has to point away from you.")
    pierces = area.shape is not Shape.BLAST and (
        is_over_walls(unit) or (not seen and shape(situation, unit, attack, None).ignores("sight"))
    )
    targets = caught(situation, covered(area, unit.spaces, point), origin, piercing=pierces)
    return Volley(attack, [t for t in targets if t.id != unit.id or area.shape is Shape.BLAST], origin, point)


def _aim_from_afar(
    situation: Situation, unit: Unit, attack: Attack, start: Hex, toward: Hex | None
) -> Volley:
    """A Line or a Cone with a Range has its first hex at the point that is aimed at."""
    assert attack.weapon.area
    toward = toward or opposite(start, unit.at)
    if start in situation.terrain.walls or start == toward:
        raise IllegalAction("That needs a start that is not inside a wall, and somewhere else to point.")
    behind = next(ray(start, opposite(start, toward), 1))
    pattern = covered(attack.weapon.area, (behind,), toward)
    return Volley(attack, caught(situation, pattern, (start,)), (start,), start)


def odds(situation: Situation, unit: Unit, attack: Attack, target: Unit, origin: tuple[Hex, ...]) -> Odds:
    shaped = shape(situation, unit, attack, target)
    cover = _cover(situation, shaped, target, origin)
    if shaped.attack.cover is not cover:
        shaped = Shaped(replace(shaped.attack, cover=cover), shaped.hooks, shaped.found)
    shaped = shaping.further(situation, unit, shaped, target, shaping.WITH_COVER)
    attack = shaped.attack
    tags, style = attack.tags, attack.style
    modifiers = {
        "Accurate": tags.accurate,
        "Inaccurate": -tags.inaccurate,
        "Impaired": -has(situation, unit, Status.IMPAIRED),
        "Lock On": attack.lock,
    }
    if target.marks:
        modifiers |= {"Prone": target.marked(Status.PRONE), "Braced": -target.marked(Status.BRACED)}
    if style is Style.RANGED and not shaped.ignores("engaged"):
        modifiers["Engaged"] = -situation.remembered(
            ("engaged", unit.id), lambda: has(situation, unit, Status.ENGAGED)
        )
    modifiers["hard cover" if cover is Cover.HARD else "soft cover"] = -cover
    return _changed(situation, unit, shaped, target, modifiers)


def _changed(
    situation: Situation, unit: Unit, shaped: Shaped, target: Unit, modifiers: dict[str, int]
) -> Odds:
    """By each of the attack's changes in turn."""
    attack = shaped.attack
    is_tech = attack.style is Style.TECH
    trained = unit.stats.tech_attack + situation.added(unit, "tech_attack") if is_tech else unit.stats.grit
    bonus = trained if attack.weapon.bonus is None else attack.weapon.bonus
    defence = e_defense(situation, target) if is_smart(attack) else evasion(situation, target)
    invisible, rolls, d20, result = has(situation, target, Status.INVISIBLE), None, None, None
    facts = facts_of(unit, attack, target)
    for change in shaped.changes:
        changes, name = change.changes, change.source.name
        value = Scope(situation, change.source, facts).value
        modifiers[name] = modifiers.get(name, 0) + value(changes.accuracy)
        bonus += value(changes.edge)
        defence = defence if changes.defence is None else value(changes.defence)
        invisible = invisible or changes.invisible
        rolls = rolls if rolls == "twice" else changes.roll or rolls
        d20 = d20 if changes.d20 is None else max(1, min(value(changes.d20), 20))
        result = result if result == "miss" else changes.result or result
    causes = {cause: int(amount) for cause, amount in modifiers.items() if amount}
    invisible = invisible and not shaped.ignores("invisible")
    return Odds(bonus, causes, defence, invisible, shaped, rolls, d20, result)


def _cover(situation: Situation, shaped: Shaped, target: Unit, origin: tuple[Hex, ...]) -> Cover:
    attack = shaped.attack
    if attack.style not in (Style.RANGED, Style.THROWN) or attack.tags.seeking or shaped.ignores("cover"):
        return Cover.NONE
    given = [Cover[change.changes.cover.upper()] for change in shaped.changes if change.changes.cover]
    if target.altitude > 1 or target.is_terrain:
        return max([Cover.NONE, *given])
    cover = max([situation.landscape.cover(origin, target.spaces, target.stats.size), *given])
    if cover is not Cover.HARD and _is_guarded(situation, origin, target):
        return Cover.HARD
    return Cover.NONE if cover is Cover.SOFT and shaped.ignores("soft cover") else cover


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
        and ally.can_touch(target)
        and ally.gap(target) <= situation.adjacency(ally)
        and ally.stats.size >= target.stats.size
        and situation.can(ally, "give cover")
        and all(
            not set(ally.spaces).isdisjoint(touched(one, other)) for one in origin for other in target.spaces
        )
        for ally in situation.remembered("mechs", situation.field.mechs)
    )


def is_smart(attack: Attack) -> bool:
    return attack.style is Style.TECH or attack.tags.smart


def evasion(situation: Situation, unit: Unit) -> int:
    own = unit.stats.evasion + situation.added(unit, "evasion")
    return min(own, STUNNED_EVASION) if unit.marks and has(situation, unit, Status.STUNNED) else own


def e_defense(situation: Situation, unit: Unit) -> int:
    return unit.stats.e_defense + situation.added(unit, "e_defense")
