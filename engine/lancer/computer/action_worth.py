"""What one action is worth to the unit that takes it, with the triggers that it sets off."""

from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook, worth
from engine.lancer.computer.appraisal import Appraisal, price
from engine.lancer.computer.attack_worth import of_attack
from engine.lancer.computer.moves import of_place
from engine.lancer.content.abilities.steps import Alter
from engine.lancer.content.enemies import Role
from engine.lancer.rules import brawling, readiness, systems, tech
from engine.lancer.rules.action_table import facts_of
from engine.lancer.rules.aiming import Volley, aim, odds
from engine.lancer.rules.shaping import chosen_variants
from engine.lancer.rules.statuses import brawling_size
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Status

_A_LOCK = 0.9


def of_action(appraisal: Appraisal, situation: Situation, unit: Unit, action: act.UnitAction) -> float:
    """It raises IllegalAction for one that cannot be aimed."""
    total = _by_itself(appraisal, situation, unit, action)
    if situation.hooks.of(unit.id, "on acted") and not appraisal.is_ahead:
        total += appraisal.of_moment(situation, unit, "acted", facts_of(situation, unit, action))
    return total


def _by_itself(appraisal: Appraisal, situation: Situation, unit: Unit, action: act.UnitAction) -> float:
    match action:
        case act.Shot():
            return of_shot(appraisal, situation, unit, action, aim(situation, unit, action))
        case act.Activate():
            run = systems.check_activate(situation, unit, action)
            scope, ability = (
                Scope(situation, run.source, run.facts),
                systems.hook_of(situation, unit, action).ability,
            )
            gain = appraisal.of_steps(scope, run.steps) - price(scope, ability)
            return gain if scope.you.side is unit.side else -gain
        case act.Boost():
            return of_place(situation, unit, action.hex)
        case act.Ram() | act.Grapple() | act.Improvise():
            return _of_brawling(appraisal, situation, unit, action)
        case act.Tech() | act.Search():
            return _of_tech(appraisal, situation, unit, action, situation.unit(action.target))
        case act.Hide():
            gain = 2.5 if unit.role is Role.AMBUSHER else 0.25 * outlook.exposure(situation, unit)
            return gain + _of_marking(appraisal, situation, unit, unit, Status.HIDDEN)
        case act.Reload():
            return of_reloading(situation, unit)
        case act.Stabilize():
            return _of_stabilizing(situation, unit, action)
    return 0


def of_shot(appraisal: Appraisal, situation: Situation, unit: Unit, shot: act.Shot, volley: Volley) -> float:
    total, is_made = 0.0, True
    for source, ability, *_ in chosen_variants(situation, unit, shot.using):
        first = next(iter(volley.targets), None)
        facts = Facts(
            unit.id,
            first.id if first else None,
            attack=volley.attack,
            hex=volley.aimed or (first.hex if first else None),
        )
        scope = Scope(situation, source, facts)
        # The plain shot is preferred to a variant that does no better.
        total += appraisal.of_steps(scope, ability.do) - price(scope, ability) - 0.05
        is_made &= not any(isinstance(step, Alter) and step.prevent for step in ability.do)
    return total + (of_attack(appraisal, situation, unit, volley) if is_made else 0)


def _of_marking(
    appraisal: Appraisal, situation: Situation, unit: Unit, target: Unit, status: Status
) -> float:
    return appraisal.of_moment(
        situation, unit, "inflicted", Facts(unit.id, target.id, (status,), hex=target.hex)
    )


def _of_tech(
    appraisal: Appraisal, situation: Situation, unit: Unit, action: act.Tech | act.Search, target: Unit
) -> float:
    want = -worth.regard(unit, target)
    match action:
        case act.Invade() if want > 0:
            scope = Scope(situation, Source(unit.id, "", "", tech=True), Facts(unit.id, target.id))
            return of_attack(
                appraisal,
                situation,
                unit,
                Volley(tech.INVASION, [target], unit.spaces),
                (scope, tech.INVADED),
            )
        case act.LockOn() if not target.marked(Status.LOCK_ON):
            return want * _A_LOCK + _of_marking(appraisal, situation, unit, target, Status.LOCK_ON)
        case act.Search():
            return want * 1.5
        case act.Scan():
            return want * 0.2 * (not target.scanned)
        case act.Bolster():
            return -want * 0.2 * (not target.marked(Status.BOLSTERED))
    return -0.1


def _of_brawling(
    appraisal: Appraisal, situation: Situation, unit: Unit, action: act.Ram | act.Grapple | act.Improvise
) -> float:
    volley, target = brawling.check_brawl(situation, unit, action), situation.unit(action.target)
    held = 0.0
    if isinstance(action, act.Ram) and not target.marked(Status.PRONE):
        held = outlook.burden(situation, target, (Status.PRONE,)) + (unit.role is Role.BRAWLER)
    elif isinstance(action, act.Grapple):
        is_larger = brawling_size(situation, unit, target) > brawling_size(situation, target, unit)
        is_melee = outlook.attacks_of(situation, unit)[0].weapon.melee
        held = outlook.mobility(situation, target) + 0.5 * is_melee - (0 if is_larger else 1.5)
    hit = odds(situation, unit, volley.attack, target, unit.spaces).chance
    return of_attack(appraisal, situation, unit, volley) - hit * held * worth.regard(unit, target)


def of_reloading(situation: Situation, unit: Unit) -> float:
    return 0.5 * sum(fitted.item.mean_damage for fitted in readiness.unloaded(situation, unit))


def _of_stabilizing(situation: Situation, unit: Unit, action: act.Stabilize) -> float:
    stats = unit.stats
    also = {"reload": of_reloading(situation, unit), "burn": 1.4 * unit.burn, "clear": 0.5}[action.also]
    if action.main == "cool":
        return also + 0.6 * unit.heat + 8 * unit.marked(Status.EXPOSED)
    # The last Structure is worth far more than the first.
    return also + (stats.hp - unit.hp) * (0.5 + 0.25 * (stats.structure - unit.structure))
