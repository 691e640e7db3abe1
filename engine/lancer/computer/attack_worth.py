"""What an attack is worth with all that it sets off, and what a change to one is worth."""

from engine.core.frozen import replace
from engine.lancer.abilities.facts import Attack, Change, Facts
from engine.lancer.abilities.hooks import ability_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import aimed_at
from engine.lancer.computer import worth
from engine.lancer.computer.appraisal import Appraisal
from engine.lancer.computer.area_worth import of_body
from engine.lancer.content.abilities.steps import Alter, Step
from engine.lancer.rules.aiming import Odds, Volley, odds, volley_odds
from engine.lancer.situation import Situation
from engine.lancer.units import Unit

_TARGETS_FOLLOWED = 3
_MOST_LISTENERS = 30
"""Only homebrew has more triggers than this about its attacks, and they are not weighed."""
_PREVENTED = {"losing structure": 10, "overheating": 8, "push coming": 0.6}
_MOMENTS = ("on attacks", "on hit", "on missed", "on attacked")


def of_attack(
    appraisal: Appraisal,
    situation: Situation,
    unit: Unit,
    volley: Volley,
    rider: tuple[Scope, tuple[Step, ...]] | None = None,
) -> float:
    """To the attacker. A `rider` is what each hit does, as a scope with no target yet, and its steps."""
    chances = volley_odds(situation, unit, volley)
    total = worth.of_volley(situation, unit, volley, chances)
    is_heard = (
        not appraisal.is_ahead
        and not appraisal.depth
        and 0 < sum(len(situation.hooks.of(unit.id, key)) for key in _MOMENTS) <= _MOST_LISTENERS
    )
    for place, target in enumerate(volley.targets[:_TARGETS_FOLLOWED]):
        found = chances[target.id]
        if is_heard:
            total += _of_its_moments(appraisal, situation, unit, found, target, is_first=not place)
        if target.is_deployed and target.side is not unit.side and not appraisal.depth:
            total += found.chance * _of_breaking(appraisal, situation, unit, found, target)
        if rider:
            scope, steps = rider
            hit = scope._replace(facts=aimed_at(scope.facts, target))
            total += (
                found.chance * appraisal.of_steps(hit, steps) * (1 if scope.you.side is unit.side else -1)
            )
    return total


def _of_its_moments(
    appraisal: Appraisal, situation: Situation, unit: Unit, found: Odds, target: Unit, *, is_first: bool
) -> float:
    attack, critical = (
        replace(found.shaped.fixed(), first=is_first),
        worth.critical_chance(situation, unit, found),
    )
    hit = replace(attack, hit=True)
    moments = [
        ("attacks", 1, attack),
        ("attacked", is_first, hit),
        ("hit", found.chance - critical, hit),
        ("hit", critical, replace(hit, critical=True)),
        ("missed", 1 - found.chance, replace(attack, hit=False)),
    ]
    # What they start is weighed roughly, since every shot at every target asks again.
    with appraisal.looking_ahead():
        return sum(
            share
            * appraisal.of_moment(
                situation, unit, moment, Facts(unit.id, target.id, attack=rolled, hex=target.hex, number=4)
            )
            for moment, share, rolled in moments
            if share and situation.hooks.of(unit.id, f"on {moment}")
        )


def _of_breaking(appraisal: Appraisal, situation: Situation, unit: Unit, found: Odds, body: Unit) -> float:
    """A hit is a step toward being rid of a hostile drone or object, and of whatever it holds."""

    def work() -> float:
        freed = appraisal.of_moment(
            situation, unit, "destroyed", Facts(body.id, body.id, ("destroyed",), hex=body.hex)
        )
        return max(0, freed) + max(0, of_body(appraisal, situation, body))

    share = min(1, worth.on_hit(situation, unit, found, body) / max(1, body.hp))
    return share * situation.remembered(("breaking", unit.id, body.id), work)


def of_altering(scope: Scope, step: Alter) -> float:
    """By the moment that it answers."""
    moment = next(iter(ability_of(scope.situation.field, scope.source).on), None)
    actor, target, you = scope.unit("actor"), scope.unit("target"), scope.you
    if moment in _PREVENTED:
        return step.prevent * _PREVENTED[moment] * worth.regard(you, target or actor or you)
    if target is None:
        return 0
    if moment == "damage coming":
        return _of_lessening(scope, step, target)
    attack = scope.facts.attack
    return (
        _of_changing(scope, step, actor, attack, target)
        if actor and attack and actor.hex and target.hex
        else 0
    )


def _of_lessening(scope: Scope, step: Alter, victim: Unit) -> float:
    def loss(unit: Unit | None, amount: float) -> float:
        if unit is None:
            return 0
        return -worth.regard(scope.you, unit) * (amount + 4 * (amount >= unit.hp + unit.overshield))

    coming = scope.facts.number or 2
    left = 0 if step.prevent else max(0, coming / (1 + step.resist) - scope.formula(step.reduce).mean)
    taker = scope.unit(step.redirect) if step.redirect else victim
    return loss(taker, left) + loss(step.share and scope.unit(step.share), coming / 2) - loss(victim, coming)


def _of_changing(scope: Scope, step: Alter, actor: Unit, attack: Attack, target: Unit) -> float:
    situation = scope.situation

    def gain(made: Attack, victim: Unit | None, is_hit: bool | None) -> float:
        if victim is None or not victim.hex:
            return 0
        found = odds(situation, actor, made, victim, actor.spaces)
        chance = found.chance if is_hit is None or found.result in ("hit", "miss") else is_hit
        # A hit that deals no damage has some other effect.
        harm = worth.on_hit(situation, actor, found, victim) or worth.AN_ACTION
        return -worth.regard(scope.you, victim) * chance * harm * (1.3 if found.result == "critical" else 1)

    changed = (
        replace(attack, changes=(*attack.changes, Change(scope.source, step.attack)))
        if step.attack
        else attack
    )
    victim = scope.unit(step.redirect) if step.redirect else target
    after = (
        0 if step.prevent else gain(changed, victim, None if step.reroll else attack.hit) / (1 + step.resist)
    )
    return after + gain(changed, step.also and scope.unit(step.also), None) - gain(attack, target, attack.hit)
