"""What a lasting effect on a unit is worth to whoever causes it, over the time that it lasts."""

from collections.abc import Iterator, Sequence

from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, applies, hooks_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook, supposing
from engine.lancer.computer.appraisal import Appraisal, price
from engine.lancer.computer.modifier_worth import of_modifiers
from engine.lancer.computer.moves import worth_of_moving
from engine.lancer.computer.trigger_worth import of_trigger_in_a_round
from engine.lancer.computer.worth import AN_ACTION, regard
from engine.lancer.content.abilities import steps as do
from engine.lancer.content.abilities.ability import Lasting
from engine.lancer.content.abilities.conditions import Condition
from engine.lancer.situation import Situation
from engine.lancer.units import Active, Unit
from engine.lancer.vocabulary import Cost, Status

_UNITS_WEIGHED = 4
_MOST_ABILITIES = 12
_ACTIONS = {Cost.QUICK: AN_ACTION, Cost.FULL: 2 * AN_ACTION}
_UNLOCKED = 0.5
"""The least that an action or a variant is worth in a round, as it may be of use later."""


def rounds_of(situation: Situation, until: do.Until | None, unit: Unit | None) -> float:
    """The turns in which it will matter. What starts in a unit's own turn may cover its next too."""
    turn = situation.field.turn
    is_acting = unit is not None and turn is not None and turn.unit == unit.id
    if until in ("end of the scene", "full repair"):
        return outlook.rounds_ahead(situation)
    return (
        1.5
        if until == "end of next round"
        or (is_acting and (until or "end").startswith("end") and until != "end of this turn")
        else 1
    )


def imagined(scope: Scope, step: do.Apply | do.Create) -> Active:
    """The effect that the step would start."""
    source, other = scope.source, step.other and scope.unit(step.other)
    return Active(
        id=scope.situation.field.begun
        + 1
        + sum(len(unit.effects) for unit in scope.situation.field.units.values()),
        item=source.item,
        name=step.effect,
        source=source.you,
        slot=source.slot,
        other=other.id if other else None,
        marked=next(iter(scope.spaces(step.marks)), None) if step.marks else None,
        count=scope.value(step.count),
        tech=source.tech,
    )


def of_applying(appraisal: Appraisal, scope: Scope, step: do.Apply, unit: Unit) -> float:
    situation, name = scope.situation, step.effect
    lasting = situation.field.item(scope.source.item).effects[name]
    if not unit.hex or (lasting.quiet and not (lasting.abilities or lasting.statuses)):
        return 0
    rounds, active = rounds_of(situation, step.until, unit), imagined(scope, step)
    olds = [
        (bearer, old)
        for bearer in (situation.field.units.values() if lasting.unique else (unit,))
        for old in bearer.effects
        if (old.name, old.source) == (name, active.source)
    ]
    if any(bearer is unit and old.other == active.other for bearer, old in olds):
        return 0
    lost = sum(of_keeping(appraisal, situation, *pair) for pair in olds if lasting.unique)
    return of_effect(appraisal, situation, unit, active, rounds) - lost


def of_keeping(appraisal: Appraisal, situation: Situation, bearer: Unit, active: Active) -> float:
    """One that is there already."""

    def work() -> float:
        before = supposing.without_effect(situation, bearer, active)
        rounds = 1 if active.until else outlook.rounds_ahead(situation)
        return of_effect(appraisal, before, before.unit(bearer.id), active, rounds)

    return situation.remembered(("keeping", active.id), work)


def of_effect(
    appraisal: Appraisal, situation: Situation, bearer: Unit, active: Active, rounds: float
) -> float:
    def work() -> float:
        you, lasting = situation.unit(active.source), situation.field.lasting(active)
        after = supposing.with_effect(situation, bearer, active)
        borne = _of_statuses(situation, after, bearer, lasting, rounds)
        # An effect that another starts later is weighed by its statuses alone, which bounds the work.
        if appraisal.is_ahead:
            return regard(you, bearer) * borne * min(rounds, 1.5) + 0.5 * bool(
                lasting.abilities and not lasting.quiet
            )
        hooks = [*hooks_of(after.field.content, active, bearer.id)]
        unlocked = list(_unlocked(after, active, bearer))
        nearby = [bearer, you, *filter(None, [situation.field.units.get(active.other or "")])]
        if any(each.affects or each.used_by or each.role == "anyone" for _, each, *_ in (*hooks, *unlocked)):
            nearby += sorted((each for each in situation.field.present() if each.is_machine), key=bearer.gap)
        subjects = list({each.id: each for each in nearby if each.is_present}.values())[:_UNITS_WEIGHED]
        rate = regard(you, bearer) * borne + in_a_round(
            appraisal, situation, after, [*hooks, *unlocked], subjects
        )
        last = sum(at_its_end(appraisal, after, hook, bearer) for hook in hooks)
        return rate * _lifetime(lasting, rounds) + 0.6 * last

    if not bearer.hex:
        return 0
    key = (
        "effect",
        active.item,
        active.name,
        active.source,
        bearer.id,
        active.other,
        rounds,
        appraisal.is_ahead,
    )
    return situation.remembered(key, work)


def _lifetime(lasting: Lasting, rounds: float) -> float:
    """Shorter, if a trigger or its victim can end it."""
    if lasting.once:
        return 0.6
    ends_early = any(
        (ability.on or ability.used_by)
        and "destroyed" not in ability.on
        and any(isinstance(step, do.End) for step in do.every_step(ability.do))
        for ability in lasting.abilities
    )
    return 1 + (rounds - 1) * (0.4 if ends_early else 1)


def _of_statuses(before: Situation, after: Situation, bearer: Unit, lasting: Lasting, rounds: float) -> float:
    """To the bearer, in a round."""
    new, turn = [each for each in lasting.statuses if not bearer.marked(each)], before.field.turn
    total = 0.0
    if Status.IMMOBILIZED in new and rounds <= 1 and turn and turn.unit == bearer.id and turn.opening:
        new.remove(Status.IMMOBILIZED)
        total -= worth_of_moving(before, bearer)
    is_lost = lasting.away + 2 * lasting.converts
    return (
        total
        - is_lost * outlook.might(before, bearer) * 0.6
        - outlook.burden(after, after.unit(bearer.id), new)
    )


def _unlocked(after: Situation, active: Active, bearer: Unit) -> Iterator[Hook]:
    """Its owner's other abilities that wait for it."""
    if bearer.id == active.source:
        everything = (
            hook
            for index in (after.hooks.own.get(bearer.id, {}), after.hooks.shared)
            for hooks in index.values()
            for hook in hooks
        )
        own = {
            hook.source.key: hook
            for hook in everything
            if hook.source.you == bearer.id and not hook.source.active
        }
        yield from (hook for hook in own.values() if _waits_for(hook.ability.when, active.name))


def _waits_for(when: Condition | None, name: str) -> bool:
    if when is None:
        return False
    tests = (test for test in (when.you, when.bearer) if test)
    return any(name in (*test.has, *test.has_yours) for test in tests) or any(
        _waits_for(each, name) for each in (*when.any, *when.all)
    )


def in_a_round(
    appraisal: Appraisal, before: Situation, after: Situation, hooks: Sequence[Hook], subjects: Sequence[Unit]
) -> float:
    """What those abilities do to those units, or for them. They are in the fight `after` and not `before`."""
    hooks = hooks[:_MOST_ABILITIES]
    total = sum(
        of_modifiers(before, after, [h for h in hooks if h.ability.questions and not h.ability.variant], each)
        for each in subjects
    )
    with appraisal.looking_ahead():
        for hook in hooks:
            if hook.ability.on:
                total += of_trigger_in_a_round(appraisal, after, hook, subjects)
            elif hook.ability.action or hook.ability.variant:
                total += _of_offering(appraisal, after, hook, subjects)
    return total


def _of_offering(appraisal: Appraisal, after: Situation, hook: Hook, subjects: Sequence[Unit]) -> float:
    """An action counts by how much better it is than any other."""
    ability, you = hook.ability, after.unit(hook.source.you)
    if not hook.source.active:
        return _UNLOCKED * (ability.times if ability.action is Cost.FREE else 1)
    if ability.aim or not ability.action:
        return 0
    takers = [each for each in subjects if each.side is you.side] if ability.used_by else [you]
    scopes = [Scope(after, hook.source, Facts(each.id, each.id)) for each in takers[:2]]
    gains = [appraisal.of_steps(scope, ability.do) - price(scope, ability) for scope in scopes]
    return max(0, max(gains, default=0) - _ACTIONS.get(ability.action, 0))


def at_its_end(appraisal: Appraisal, after: Situation, hook: Hook, party: Unit) -> float:
    facts = Facts(party.id, party.id, hex=party.hex)
    if "ends" not in hook.ability.on or not applies(Scope(after, hook.source, facts), hook):
        return 0
    with appraisal.looking_ahead():
        return appraisal.of_trigger(after, hook, facts)
