"""What an ability is worth, in HP, by what its steps would do."""

from dataclasses import replace

from engine.lancer.abilities import options
from engine.lancer.abilities.aims import require_aimed
from engine.lancer.abilities.effect_steps import area_of
from engine.lancer.abilities.hooks import ability_of, charges_of
from engine.lancer.abilities.scope import Scope, distance
from engine.lancer.abilities.unit_steps import aimed_at
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.agenda import Run
from engine.lancer.computer import worth
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.ability import Ability, Lasting
from engine.lancer.content.weapons import Damage
from engine.lancer.rules.aiming import volley_odds
from engine.lancer.rules.rolls import CHECK_TARGET, chance
from engine.lancer.rules.shaping import dealt
from engine.lancer.situation import Situation
from engine.lancer.state import Asking, Option
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm

AN_ACTION = 3.0


def of_run(situation: Situation, run: Run) -> float:
    """Less the heat that it costs."""
    scope, ability = Scope(situation, run.source, run.facts), ability_of(situation.field, run.source)
    return of_steps(scope, run.steps) - price(scope, ability)


def price(scope: Scope, ability: Ability) -> float:
    tags, you = scope.situation.field.item(scope.source.item).tags, scope.you
    heat = scope.value(ability.cost.heat) if ability.cost else 0
    if charges_of(scope.source, ability):
        heat += tags.heat_self + scope.value(tags.heat_dice or 0)
    return 0.3 * heat + 6 * (you.heat + heat > you.stats.heat_cap > 0)


def of_option(situation: Situation, asking: Asking, option: Option) -> float:
    run = asking.runs[option.run]
    scope, step = Scope(situation, run.source, run.facts), next(iter(run.steps), None)
    cost = price(scope, ability_of(situation.field, run.source)) if run.moment else 0
    if isinstance(step, options.Asks):
        return _of_answer(scope, step, option) + of_steps(scope, run.steps[1:]) - cost
    return of_steps(scope, run.steps) - cost


def _of_answer(scope: Scope, step: options.Asks, option: Option) -> float:
    match step:
        case do.Pick():
            return of_steps(require_aimed(scope, step.aim, step.do, option.unit, option.hex), step.do)
        case do.Choose():
            return of_steps(scope, step.options[option.branch or 0].do)
        case do.Grant():
            target = scope.situation.field.units.get(getattr(option.action, "target", None) or "")
            return AN_ACTION * worth.target_value(scope.you, target) if target else 0.5
    return 0


def of_steps(scope: Scope, steps: tuple[do.Step, ...]) -> float:
    total = 0.0
    for step in steps:
        if isinstance(step, do.RollStep):
            scope = scope._replace(facts=replace(scope.facts, number=scope.value(step.amount)))
        else:
            total += _of_step(scope, step)
    return total


def _at(scope: Scope, unit: Unit) -> Scope:
    return scope._replace(facts=aimed_at(scope.facts, unit))


def _of_step(scope: Scope, step: do.Step) -> float:
    you = scope.you

    def want(unit: Unit) -> float:
        return worth.target_value(you, unit)

    match step:
        case do.DamageStep():
            damage = [Damage(kind=step.kind, amount=scope.formula(step.amount).written)]
            return sum(want(unit) * worth.harm(unit, damage, ap=step.ap) for unit in scope.select(step.to))
        case do.Save():
            return sum(_of_save(_at(scope, unit), step, unit) for unit in scope.select(step.to))
        case do.Contest():
            return (of_steps(scope, step.won) + of_steps(scope, step.lost)) / 2
        case do.AttackStep():
            return _of_attack(scope, step)
        case do.Inflict():
            return sum(want(unit) * worth.status_value(unit, step.statuses) for unit in scope.select(step.to))
        case do.Clear():
            return sum(-want(u) * any(map(u.marked, step.statuses)) for u in scope.select(step.to))
        case do.Apply():
            return sum(_of_effect(scope, step, unit) for unit in scope.select(step.to))
        case do.Create():
            return _of_creation(scope, step)
        case do.Push():
            return sum(0.3 * want(unit) for unit in scope.select(step.to))
        case do.Restore():
            return sum(-want(unit) / 1.5 * _restored(scope, step, unit) for unit in scope.select(step.to))
        case do.Extra():
            return AN_ACTION * step.quick
        case do.Grant():
            return AN_ACTION
        case do.Alter():
            return 2
        case do.If():
            return of_steps(scope, step.then if scope.holds(step.when) else step.otherwise)
        case do.Each():
            return sum(of_steps(_at(scope, unit), step.do) for unit in scope.select(step.of)[: step.nearest])
        case do.Chance():
            passing = 1 - (step.least - 1) / step.sides
            return passing * of_steps(scope, step.passed) + (1 - passing) * of_steps(scope, step.failed)
        case do.Choose():
            return max(
                (of_steps(scope, each.do) for each in step.options if scope.holds(each.when)), default=0
            )
        case do.Pick():
            return 1
    return 0


def _of_save(scope: Scope, step: do.Save, victim: Unit) -> float:
    needed = CHECK_TARGET if step.check else scope.you.stats.save
    passing = chance(needed - victim.stats.skill(step.skill), scope.value(step.accuracy))
    damage = dealt(scope, step.damage, Harm.KINETIC)
    hurt = worth.target_value(scope.you, victim) * worth.harm(victim, damage, ap=step.ap) if damage else 0
    passed = hurt / 2 * step.half + of_steps(scope, step.passed)
    return passing * passed + (1 - passing) * (hurt + of_steps(scope, step.failed))


def _of_attack(scope: Scope, step: do.AttackStep) -> float:
    volley, unit, situation = volley_of(scope, step), scope.unit(step.by), scope.situation
    if volley is None or unit is None:
        return 0
    chances = volley_odds(situation, unit, volley)
    riders = sum(chances[each.id].chance * of_steps(_at(scope, each), step.hit) for each in volley.targets)
    return riders + worth.of_volley(situation, unit, volley, chances) * (
        1 if unit.side is scope.you.side else -1
    )


def _restored(scope: Scope, step: do.Restore, unit: Unit) -> float:
    most = 99 if step.amount is None else scope.value(step.amount)
    return unit.is_machine * {
        "hp": min(most, unit.stats.hp - unit.hp),
        "overshield": 0.6 * max(0, most - unit.overshield),
        "heat": 0.6 * min(most, unit.heat),
        "loading": AN_ACTION * any(each.is_unloaded for each in scope.situation.working(unit)),
    }.get(step.what, 0)


def _lasting(scope: Scope, step: do.Apply | do.Create) -> Lasting:
    return scope.situation.field.item(scope.source.item).effects[step.effect]


def _of_effect(scope: Scope, step: do.Apply, unit: Unit) -> float:
    """What only modifies is taken to help a friend, or to hinder a foe."""
    if any(each.name == step.effect and each.source == scope.source.you for each in unit.effects):
        return 0
    effect = _lasting(scope, step)
    statuses = worth.target_value(scope.you, unit) * worth.status_value(unit, effect.statuses)
    return statuses + bool(effect.abilities) * (3 if step.until == "end of the scene" else 1)


def _of_creation(scope: Scope, step: do.Create) -> float:
    you, effect, place = scope.you, _lasting(scope, step), scope.spaces(step.at)
    foes = scope.situation.field.characters(you.side.other)
    away = min((distance(place, foe.spaces) for foe in foes), default=0)
    if effect.mine:
        return 2 - 0.01 * away if effect.hazard and 1 < away <= 6 else 0
    if effect.body:
        return (2.5 if effect.abilities else 1.6 * (away > 1)) - 0.01 * away
    hexes = set(area_of(scope, step))
    if "soft cover" in effect.ground:
        return 1.5 * (
            you.at in hexes and you.at not in scope.situation.landscape.soft and 2 * you.hp < you.stats.hp
        )
    return sum(not hexes.isdisjoint(foe.spaces) for foe in foes)
