"""The attack that an `attack` step makes: with which weapon, and against whom."""

from collections.abc import Iterator
from contextlib import suppress

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.abilities.attack_conditions import fits
from engine.lancer.abilities.facts import Attack, Change, Style
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.modifiers import AttackChanges
from engine.lancer.content.abilities.steps import AttackStep
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import Tags, WeaponSize
from engine.lancer.rules import readiness, tech, weapons
from engine.lancer.rules.aiming import Volley, aim_attack, volley_odds
from engine.lancer.rules.shaping import armament, attack_with, facts_of, shape
from engine.lancer.rules.statuses import has
from engine.lancer.targeting import best_weapons
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Status

_PLAIN = AttackChanges()


def volley_of(scope: Scope, step: AttackStep) -> Volley | None:
    """None if nothing of the attacker's can reach."""
    unit, targets = scope.unit(step.by), scope.select(step.to)
    if unit is None or not unit.is_present:
        return None
    if step.reaction and not readiness.can_react(scope.situation, unit):
        return None
    mark = Change(scope.source, step.changes or _PLAIN)
    attacks = [
        replace(attack, changes=(*attack.changes, mark), way=step.way)
        for attack in _attacks(scope, step, unit)
    ]
    volleys = [volley for attack in attacks if (volley := _aimed(scope, step, unit, attack, targets))]
    return (
        max(volleys, key=lambda volley: _expected(scope, unit, volley))
        if len(volleys) > 1
        else next(iter(volleys), None)
    )


def can_reach(scope: Scope, target: Unit | None) -> bool:
    """Whether the moment's attack could be aimed at it."""
    unit, attack = scope.unit("actor"), scope.facts.attack
    if unit and attack and target:
        with suppress(IllegalAction):
            aim_attack(scope.situation, unit, attack, act.Shot(weapon=attack.slot or 0, target=target.id))
            return True
    return False


def _attacks(scope: Scope, step: AttackStep, unit: Unit) -> Iterator[Attack]:
    situation, name, earlier = scope.situation, scope.source.name, scope.facts.attack
    if step.tech:
        tags = situation.field.item(scope.source.item).tags
        attack = Attack(name, Style.TECH, tags=Tags(accurate=tags.accurate, inaccurate=tags.inaccurate))
        yield replace(attack, weapon=step.profile.weapon) if step.profile else attack
    elif step.profile:
        yield Attack(
            name,
            Style.MELEE if step.profile.weapon.melee else Style.RANGED,
            step.profile.weapon,
            step.profile.tags,
        )
    elif step.again and earlier:
        weapon, tags = earlier.bare or (earlier.weapon, earlier.tags)
        variants = tuple(c for c in earlier.changes if ability_of(situation.field, c.source).variant)
        yield Attack(
            earlier.name,
            earlier.style,
            weapon,
            tags,
            slot=earlier.slot,
            changes=variants,
            bonus=earlier.bonus,
        )
    elif step.weapon:
        is_chosen = bool(step.weapon.this or step.weapon.size)
        ready = [
            fitted
            for fitted in armament(situation, unit)
            if not fitted.fault
            and (
                is_chosen
                or (weapons.size_of(fitted) is not WeaponSize.SUPERHEAVY and not fitted.item.tags.ordnance)
            )
            and (
                not has(situation, unit, Status.JAMMED)
                or weapons.allows(situation, unit, fitted, "attack while jammed")
            )
        ]
        mine = scope._replace(facts=replace(scope.facts, actor=unit.id))
        suited = [each for each in ready if fits(mine, step.weapon, attack_with(situation, unit, each.slot))]
        yield from (attack_with(situation, unit, each.slot) for each in best_weapons(situation, unit, suited))


def _aimed(scope: Scope, step: AttackStep, unit: Unit, attack: Attack, targets: list[Unit]) -> Volley | None:
    situation, origin = scope.situation, scope.spaces(step.origin) if step.origin else unit.spaces
    if not origin:
        return None
    if step.via:
        reach = shape(situation, unit, attack, None).attack.weapon.reach
        if distance(unit.spaces, scope.spaces(step.via)) > reach:
            return None
    # A stand-in at the origin has the attacker's abilities, and measures from there.
    gunner = unit if step.origin is None else replace(unit, hex=origin[0])
    if step.single:
        attack = replace(
            attack, weapon=attack.weapon.model_copy(update={"area": None, "range": attack.weapon.reach})
        )
    if step.at:
        with suppress(IllegalAction):
            shot = act.Shot(weapon=attack.slot or 0, hex=next(iter(scope.spaces(step.at)), None))
            if targets:
                return aim_attack(situation, gunner, attack, shot, anywhere=step.reach == "any")
        return None
    found = []
    for target in targets:
        with suppress(IllegalAction):
            if step.tech:
                tech.require_hackable(situation, unit, target)
                situation.forbid(unit, "attack", facts_of(unit, attack, target))
                found.append(Volley(attack, [target], origin))
            elif target is unit and step.origin and step.again:  # Its own attack is turned back on it.
                found.append(Volley(attack, [target], origin))
            elif (
                step.reach != "threat"
                or gunner.gap(target) <= shape(situation, unit, attack, target).attack.weapon.threat
            ):
                shot = act.Shot(weapon=attack.slot or 0, target=target.id)
                found.append(aim_attack(situation, gunner, attack, shot, anywhere=step.reach == "any"))
    if not found or found[0].attack.weapon.area:
        return next(iter(found), None)
    caught = {each.id: each for volley in found for each in volley.targets}
    return found[0]._replace(targets=list(caught.values()))


def _expected(scope: Scope, unit: Unit, volley: Volley) -> float:
    """An ally who would be caught counts against it."""
    mean = sum(formula(part.amount).mean for part in volley.attack.weapon.damage)
    chances = volley_odds(scope.situation, unit, volley)
    return mean * sum(
        chances[each.id].chance * (-2 if each.side is scope.you.side else 1) for each in volley.targets
    )
