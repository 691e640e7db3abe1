"""What an ability is worth to its owner, in HP, by what its steps would do."""

import itertools
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Any

from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.abilities import options
from engine.lancer.abilities.aims import require_aimed
from engine.lancer.abilities.effect_steps import ended_by
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import ability_of, hooks_of
from engine.lancer.abilities.lasting import everywhere
from engine.lancer.abilities.measures import distance
from engine.lancer.abilities.scope import Scope
from engine.lancer.abilities.unit_steps import aimed_at, fail_chance
from engine.lancer.abilities.weapon_choice import volley_of
from engine.lancer.computer import action_worth, area_worth, effect_worth, outlook, supposing, worth
from engine.lancer.computer.aims import likely_aims
from engine.lancer.computer.appraisal import Appraisal, price
from engine.lancer.computer.attack_worth import of_altering, of_attack
from engine.lancer.computer.moves import of_place
from engine.lancer.computer.worth import AN_ACTION, regard, target_value
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.weapons import Damage
from engine.lancer.rules.shaping import dealt
from engine.lancer.rules.statuses import UNTIL_CLEARED, has
from engine.lancer.situation import Situation
from engine.lancer.state import Asking, Option
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Status

__all__ = ["appraisal", "of_action", "of_option", "of_steps", "price"]

_PICKS_WEIGHED = 3
_BEARERS_WEIGHED = 6
_A_STRUCTURE = 8
_A_MECH = 30
_HELD = (Status.STUNNED, Status.IMMOBILIZED, Status.SLOWED)


def appraisal() -> Appraisal:
    return Appraisal(lambda own, scope, step: _STEPS.get(type(step), _nothing)(own, scope, step))


def of_steps(scope: Scope, steps: tuple[do.Step, ...]) -> float:
    return appraisal().of_steps(scope, steps)


def of_action(situation: Situation, unit: Unit, action: act.UnitAction) -> float | None:
    """To the unit that takes it. None if it cannot be aimed."""
    with suppress(IllegalAction):
        return action_worth.of_action(appraisal(), situation, unit, action)
    return None


def of_option(situation: Situation, asking: Asking, option: Option) -> float:
    run = asking.runs[option.run]
    scope, step = Scope(situation, run.source, run.facts), next(iter(run.steps), None)
    cost = price(scope, ability_of(situation.field, run.source)) if run.moment else 0
    if not isinstance(step, options.Asks) or option == Option(run=option.run):
        return of_steps(scope, run.steps) - cost
    rest = situation.remembered(("after the answer", option.run), lambda: of_steps(scope, run.steps[1:]))
    # What follows a question that is already paid for happens whatever the answer.
    return _of_answer(scope, step, option) + (rest - cost if run.moment else 0)


def _of_answer(scope: Scope, step: options.Asks, option: Option) -> float:
    match step:
        case do.Pick():
            with suppress(IllegalAction):
                return of_steps(require_aimed(scope, step.aim, step.do, option.unit, option.hex), step.do)
        case do.Choose():
            return of_steps(scope, step.options[option.branch or 0].do)
        case do.MoveStep() if option.hex and (mover := scope.unit(step.who)):
            return _of_arriving(appraisal(), scope, mover, option.hex)
        case do.Grant() if option.action and (taker := scope.unit(step.who)):
            return regard(scope.you, taker) * (of_action(scope.situation, taker, option.action) or 0)
    return 0


def _nothing(own: Appraisal, scope: Scope, step: do.Step) -> float:
    return 0


def _at(scope: Scope, unit: Unit) -> Scope:
    return scope._replace(facts=aimed_at(scope.facts, unit))


def _of_harming(scope: Scope, step: do.DamageStep | do.Save, damage: Iterable[Damage], victim: Unit) -> float:
    damage, you = list(damage), scope.you
    if victim.id == you.id and [part.kind for part in damage] == [Harm.HEAT]:
        return -worth.heat_cost(you, scope.formula(damage[0].amount).mean)
    is_pattern = not isinstance(step.to, str) and step.to.is_pattern
    facts = Facts(you.id, victim.id, (*["pattern"] * is_pattern, *["tech"] * scope.source.tech))
    want = -1 if victim.id == you.id else target_value(you, victim)
    return want * worth.harm(scope.situation, victim, damage, facts, ap=step.ap) if want and damage else 0


def _of_damage(own: Appraisal, scope: Scope, step: do.DamageStep) -> float:
    damage = [Damage(kind=step.kind, amount=scope.formula(step.amount).written)]
    return sum(_of_harming(scope, step, damage, unit) for unit in scope.select(step.to)) / (1 + step.half)


def _of_save(own: Appraisal, scope: Scope, step: do.Save) -> float:
    total, damage = 0.0, dealt(scope, step.damage, Harm.KINETIC)
    for victim in scope.select(step.to):
        failing, hurt = fail_chance(scope, step, victim), _of_harming(scope, step, damage, victim)
        total += failing * (hurt + own.of_steps(_at(scope, victim), step.failed))
        total += (1 - failing) * (hurt / 2 * step.half + own.of_steps(_at(scope, victim), step.passed))
    return total


def _of_contest(own: Appraisal, scope: Scope, step: do.Contest) -> float:
    units = scope.you, scope.unit(step.against) or scope.you
    ours, theirs = (max(map(unit.stats.skill, step.skill), default=unit.stats.grit) for unit in units)
    winning = max(0.05, min(0.525 + (ours - theirs) / 20, 0.95))
    return winning * own.of_steps(scope, step.won) + (1 - winning) * own.of_steps(scope, step.lost)


def _of_attack(own: Appraisal, scope: Scope, step: do.AttackStep) -> float:
    volley, unit = volley_of(scope, step), scope.unit(step.by)
    if volley is None or unit is None:
        return 0
    own.steps_left -= len(volley.targets)
    gain = of_attack(own, scope.situation, unit, volley, (scope, step.hit))
    return gain if unit.side is scope.you.side else -gain / 1.5


def _of_inflicting(own: Appraisal, scope: Scope, step: do.Inflict) -> float:
    total, situation = 0.0, scope.situation
    for unit in scope.select(step.to):
        new = [each for each in step.statuses if not unit.marked(each)]
        rounds = 1 if set(new) <= set(UNTIL_CLEARED) else effect_worth.rounds_of(situation, step.until, unit)
        gain = -outlook.burden(situation, unit, new)
        if (
            new
            and unit.id == scope.source.you
            and situation.hooks.of(unit.id, "attacks")
            and not own.is_ahead
        ):
            after = supposing.with_status(situation, unit, new[0])
            gain += max(
                0, outlook.offence(after, after.unit(unit.id)).turn - outlook.offence(situation, unit).turn
            )
        total += regard(scope.you, unit) * gain * rounds
    return total


def _of_clearing(own: Appraisal, scope: Scope, step: do.Clear) -> float:
    total, situation = 0.0, scope.situation
    for unit in scope.select(step.to):
        had = [each for each in step.statuses if has(situation, unit, each)][: 1 if step.worst else None]
        had += [mark.status for mark in unit.marks if step.tech and mark.tech and mark.status not in had]
        burning = 1.4 * unit.burn * (Status.BURN in had)
        total += regard(scope.you, unit) * (
            outlook.burden(situation, unit, set(had) - {Status.BURN}) + burning
        )
    return total


def _of_applying(own: Appraisal, scope: Scope, step: do.Apply) -> float:
    total = 0.0
    for unit in scope.select(step.to)[:_BEARERS_WEIGHED]:
        if not unit.is_deployed:
            total += effect_worth.of_applying(own, scope, step, unit)
        elif scope.situation.field.item(scope.source.item).effects[step.effect].away and not own.is_ahead:
            total -= area_worth.of_body(own, scope.situation, unit) * (
                1 if unit.side is scope.you.side else -1
            )
    return total


def _of_ending(own: Appraisal, scope: Scope, step: do.End) -> float:
    """An effect's own end is allowed for in how long it is taken to last."""
    if own.is_ahead:
        return 0
    situation, source, total = scope.situation, scope.source, 0.0
    is_meant = ended_by(scope, step)
    for bearer, active in (pair for pair in everywhere(situation.field) if is_meant(*pair)):
        lasting, owner = situation.field.lasting(active), situation.unit(active.source)
        if bearer and not lasting.body:
            gain = -effect_worth.of_keeping(own, situation, bearer, active)
            # Whatever is spent by its own trigger was there to be spent.
            gain *= 0.3 if gain < 0 and source.active and ability_of(situation.field, source).on else 1
        else:
            gain = -area_worth.of_leaving(own, situation, bearer, active) * (0.5 if lasting.mine else 1)
        for hook in (
            () if step.silent else hooks_of(situation.field.content, active, bearer.id if bearer else None)
        ):
            gain += effect_worth.at_its_end(own, situation, hook, bearer or owner)
        total += gain if owner.side is scope.you.side else -gain
    return total


def _of_pushing(own: Appraisal, scope: Scope, step: do.Push) -> float:
    """A push keeps a brawler off, and a pull serves one."""
    total, situation, origin = 0.0, scope.situation, scope.spaces(step.origin)
    is_brawler = any(each.weapon.melee for each in outlook.attacks_of(situation, scope.you)[:1])
    for unit in scope.select(step.to):
        spaces = min(scope.value(step.spaces), distance(origin, unit.spaces) - 1 if step.pull else 5, 5)
        total -= regard(scope.you, unit) * max(0, spaces) * (0.4 if step.pull and is_brawler else 0.15)
    return total


def _of_lifting(own: Appraisal, scope: Scope, step: do.Lift) -> float:
    """Either way, it is taken from the height that it chose."""
    return sum(
        -regard(scope.you, unit) * min(1.5, 0.5 * abs(unit.altitude - step.altitude))
        for unit in scope.select(step.to)
    )


def _of_arriving(own: Appraisal, scope: Scope, mover: Unit, spot: Hex) -> float:
    situation = scope.situation
    if not mover.is_present:
        return 0
    if mover.is_deployed:
        gain = area_worth.of_body(own, situation, mover, spot) - area_worth.of_body(own, situation, mover)
        return gain if mover.side is scope.you.side else -gain
    return regard(scope.you, mover) * of_place(situation, mover, spot)


def _of_moving(own: Appraisal, scope: Scope, step: do.MoveStep) -> float:
    """Before its hex is chosen."""
    situation, mover, spaces = scope.situation, scope.unit(step.who), min(scope.value(step.spaces), 6)
    if mover is None or not mover.is_present:
        return 0
    if not (step.forced or step.how == "slide") and any(has(situation, mover, each) for each in _HELD):
        return 0
    if mover.is_deployed:
        if own.is_ahead:
            return 0
        near = (
            unit for unit in situation.field.present() if unit.is_machine and unit.gap(mover) <= spaces + 1
        )
        return max(
            [
                0,
                *(
                    _of_arriving(own, scope, mover, unit.at)
                    for unit in itertools.islice(near, _PICKS_WEIGHED)
                ),
            ]
        )
    if mover.side is not scope.you.side:
        return 0.25 * spaces * (-1 if step.theirs else 1)
    return 0.5 * outlook.mobility(situation, mover) * min(1, spaces / max(1, mover.stats.speed))


def _of_putting(own: Appraisal, scope: Scope, step: do.Put) -> float:
    mover, place = scope.unit(step.who), scope.spaces(step.at)
    if mover is None or not place or own.is_ahead:
        return 0
    if mover.is_deployed and not mover.hex:
        return area_worth.of_body(own, scope.situation, mover, place[0])
    return _of_arriving(own, scope, mover, place[0])


def _of_restoring(own: Appraisal, scope: Scope, step: do.Restore) -> float:
    if step.what == "wreck":
        return _A_MECH / 2
    return sum(regard(scope.you, unit) * _restored(scope, step, unit) for unit in scope.select(step.to))


def _restored(scope: Scope, step: do.Restore, unit: Unit) -> float:
    situation, stats = scope.situation, unit.stats
    most = 99 if step.amount is None else scope.value(step.amount)
    match step.what:
        case "hp":
            return min(most, stats.hp - unit.hp)
        case "overshield":
            return max(0, most - unit.overshield) * min(0.8, 0.2 + outlook.exposure(situation, unit) / 6)
        case "heat":
            return 0.6 * min(most, unit.heat)
        case "loading":
            return action_worth.of_reloading(situation, unit)
        case "structure" | "stress":
            return _A_STRUCTURE * min(most, getattr(stats, step.what) - getattr(unit, step.what))
        case "repairs":
            return 1.5 * min(most, stats.repair_cap - unit.repairs)
        case "charges":
            return sum(1.6 * min(most, each.charges_short(unit)) for each in situation.fitted(unit))
    return _A_STRUCTURE * any(each.item.core and not each.gear.ready for each in situation.fitted(unit))


def _of_destroying(own: Appraisal, scope: Scope, step: do.Destroy) -> float:
    return sum(
        -regard(scope.you, unit) * (_A_MECH if unit.is_machine else 5) for unit in scope.select(step.to)
    )


def _of_extra(own: Appraisal, scope: Scope, step: do.Extra) -> float:
    return step.quick * outlook.offence(scope.situation, scope.you).skirmish


def _of_granting(own: Appraisal, scope: Scope, step: do.Grant) -> float:
    """Before its action is chosen."""
    taker = scope.unit(step.who)
    if taker is None or not taker.is_present:
        return 0
    if taker.side is not scope.you.side:
        return -AN_ACTION if step.theirs else AN_ACTION / 2
    if "skirmish" in step.actions:
        return outlook.offence(scope.situation, taker).skirmish
    if "stabilize" in step.actions:
        ways = (act.Stabilize(), *[act.Stabilize(main="repair")] * bool(scope.situation.repairs_of(taker)))
        return max(action_worth.of_action(own, scope.situation, taker, each) for each in ways)
    return AN_ACTION / 2 if {"invade", "activate", "tech system"} & set(step.actions) else 0.8


def _of_signal(own: Appraisal, scope: Scope, step: do.Signal) -> float:
    facts = Facts(
        scope.source.you, scope.facts.target, (step.word,), hex=scope.facts.hex, number=scope.facts.number
    )
    return own.of_moment(scope.situation, scope.you, "signal", facts)


def _of_each(own: Appraisal, scope: Scope, step: do.Each) -> float:
    units, origin = scope.select(step.of), scope.spaces("you" if isinstance(step.of, str) else step.of.of)
    units.sort(key=lambda unit: distance(origin, unit.spaces))
    return sum(own.of_steps(_at(scope, unit), step.do) for unit in units[: step.nearest])


def _of_chance(own: Appraisal, scope: Scope, step: do.Chance) -> float:
    passing = max(0, 1 - (step.least - 1) / step.sides)
    return passing * own.of_steps(scope, step.passed) + (1 - passing) * own.of_steps(scope, step.failed)


def _of_choosing(own: Appraisal, scope: Scope, step: do.Choose) -> float:
    """An enemy who is given the choice takes the worst."""
    gains = [own.of_steps(scope, each.do) for each in step.options if scope.holds(each.when)]
    is_ours = (scope.unit(step.who) or scope.you).side is scope.you.side
    return (max if is_ours else min)([*gains, *[0] * step.optional], default=0)


def _of_picking(own: Appraisal, scope: Scope, step: do.Pick) -> float:
    def aimed() -> Iterator[Scope]:
        for target, spot in itertools.islice(likely_aims(scope, step.aim, step.do), 4 * _PICKS_WEIGHED):
            with suppress(IllegalAction):
                yield require_aimed(scope, step.aim, step.do, target, spot)

    own.steps_left -= _PICKS_WEIGHED
    gains = [
        own.of_steps(each, step.do)
        for each in itertools.islice(aimed(), 1 if own.is_ahead else _PICKS_WEIGHED)
    ]
    return max([*gains, *[0] * step.optional], default=0)


_STEPS: dict[type, Callable[[Appraisal, Scope, Any], float]] = {
    do.DamageStep: _of_damage,
    do.Save: _of_save,
    do.Contest: _of_contest,
    do.AttackStep: _of_attack,
    do.Inflict: _of_inflicting,
    do.Clear: _of_clearing,
    do.Apply: _of_applying,
    do.Create: area_worth.of_creating,
    do.End: _of_ending,
    do.Push: _of_pushing,
    do.MoveStep: _of_moving,
    do.Put: _of_putting,
    do.Lift: _of_lifting,
    do.Restore: _of_restoring,
    do.GearStep: lambda own, scope, step: {"destroy": -2, "spend": -0.3}.get(step.change, 0.3),
    do.Scan: lambda own, scope, step: sum(0.1 for unit in scope.select(step.to) if not unit.scanned),
    do.Destroy: _of_destroying,
    do.Extra: _of_extra,
    do.Grant: _of_granting,
    do.Alter: lambda own, scope, step: of_altering(scope, step),
    do.Signal: _of_signal,
    do.If: lambda own, scope, step: own.of_steps(
        scope, step.then if scope.holds(step.when) else step.otherwise
    ),
    do.Each: _of_each,
    do.Chance: _of_chance,
    do.Choose: _of_choosing,
    do.Pick: _of_picking,
}
"""The rest only keep count, or do nothing that can be weighed."""
