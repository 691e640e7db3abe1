"""What modifiers are worth in a round. Those of attacks and damage are measured by the rules' own odds."""

from collections.abc import Sequence

from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer import outlook
from engine.lancer.computer.worth import AN_ACTION, regard
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Status

_OFFENSIVE = frozenset({"attacks", "cannot attack", "cannot act"})
_DEFENSIVE = frozenset({"defence", "damage", "adds evasion", "adds e_defense"})
_PERMITS = {"fly": 0.6, "hover": 0.7, "teleport": 1, "ignore tech": 0.4, "move unanswered": 0.3}
_BANS = {
    "react": -0.5,
    "tech": -0.8,
    "hide": -0.3,
    "overcharge": -0.8,
    "be hacked": 0.4,
    "be moved": 0.2,
    "be grappled": 0.1,
    "be affected": 0.3,
}
_SHARES_OF_MOBILITY = {
    "move": 1,
    "approach": 0.8,
    "boost": 0.3,
    "retreat": 0.3,
    "sidestep": 0.2,
    "turn": 0.2,
    "stop early": 0.2,
}
_SHARES_OF_MIGHT = {"see far": 0.6, "skirmish": 0.3, "barrage": 0.3, "affect others": 0.2}
_QUANTITIES = {"speed": 0.25, "boost": 0.1, "overwatches": 0.5, "reactions": 0.4, "tech_attack": 0.1}
_A_LITTLE = 0.1
_OUT_OF_REACH = 0.2
"""With nobody to fire at, the action that gained a free Skirmish would be wasted."""
_FRIENDS_IN_PERIL = 15


def of_modifiers(before: Situation, after: Situation, hooks: Sequence[Hook], unit: Unit) -> float:
    """As they bear on one unit, and as their owner sees it."""
    then = after.unit(unit.id)
    hooks = [hook for hook in hooks if _may_affect(after, hook, then)]
    if not hooks:
        return 0
    asked = {question for hook in hooks for question in hook.ability.questions}
    gain = sum(_of_the_rest(after, hook, then) for hook in hooks)
    if asked & _OFFENSIVE:
        named = [each for hook in hooks for each in _named(after, hook) if each.side is not unit.side]
        targets = {
            each.id: each for each in (*outlook.foes_of(before, unit)[:1], *named[:2]) if each.is_present
        }
        gains = [
            outlook.offence_against(after, then, after.unit(key)).turn
            - outlook.offence_against(before, unit, before.unit(key)).turn
            for key in targets
        ]
        gain += sum(gains) / max(1, len(gains))
    if asked & _DEFENSIVE:
        # Safety alone wins no fight.
        is_disarmed = asked & _OFFENSIVE and not outlook.offence(after, then).turn
        gain += (outlook.exposure(before, unit) - outlook.exposure(after, then)) * (0.2 if is_disarmed else 1)
    return gain * regard(after.unit(hooks[0].source.you), unit)


def _named(situation: Situation, hook: Hook) -> list[Unit]:
    """Those whom an effect's conditions are likely to be about."""
    scope = Scope(situation, hook.source, Facts())
    return [
        unit for unit in (scope.unit("other"), scope.unit("bearer"), scope.you) if unit and unit.is_machine
    ]


def _may_affect(situation: Situation, hook: Hook, unit: Unit) -> bool:
    foe = next(iter(outlook.foes_of(situation, unit)), unit)
    scope, test = Scope(situation, hook.source, Facts(foe.id, unit.id)), hook.ability.affects
    if test:
        return scope.passes(unit, test)
    return hook.source.bearer == unit.id if hook.source.bearer else scope.covers(unit.spaces)


def _of_the_rest(situation: Situation, hook: Hook, unit: Unit) -> float:
    """To the unit. What holds only under a condition counts for less."""
    ability, scope = hook.ability, Scope(situation, hook.source, Facts(unit.id, unit.id))
    total = sum(_QUANTITIES.get(name, 0) * scope.value(amount) for name, amount in ability.adds.items())
    total += sum(_PERMITS.get(permit, _A_LITTLE) for permit in ability.can) + _A_LITTLE * len(ability.immune)
    total += sum(_of_ban(situation, unit, ban) for ban in ability.cannot) * (0.3 if ability.when else 1)
    if "be flown by its ai" in ability.can:
        total -= _of_running_wild(situation, unit)
    if ability.checks:
        total += 0.25 * scope.value(ability.checks.accuracy) + 0.3 * (ability.checks.result == "pass")
    return total + _of_free_actions(situation, unit, ability)


def _of_ban(situation: Situation, unit: Unit, ban: str) -> float:
    if ban in _SHARES_OF_MOBILITY:
        return -_SHARES_OF_MOBILITY[ban] * outlook.mobility(situation, unit)
    if ban in _SHARES_OF_MIGHT:
        return -_SHARES_OF_MIGHT[ban] * outlook.might(situation, unit)
    if ban == "be targeted":
        return 0.5 * outlook.exposure(situation, unit)
    return 0 if ban in ("attack", "act") else _BANS.get(ban, -_A_LITTLE)


def _of_free_actions(situation: Situation, unit: Unit, ability: Ability) -> float:
    if "skirmish" in ability.free:
        foes = outlook.foes_of(situation, unit)
        is_in_reach = foes and outlook.contact(situation, unit, foes[0]) > _OUT_OF_REACH
        return outlook.offence(situation, unit).skirmish if is_in_reach else -1
    return 0.3 * AN_ACTION * bool(ability.free)


def _of_running_wild(situation: Situation, unit: Unit) -> float:
    """An AI at the controls goes for whoever is nearest, and cares nothing for cover or the objective."""
    return 1 + outlook.mobility(situation, unit) + _FRIENDS_IN_PERIL * endangers_friends(situation, unit)


def endangers_friends(situation: Situation, unit: Unit) -> bool:
    """Whether a friend is, or could soon be, the nearest character to it."""
    foes = [foe for foe in outlook.foes_of(situation, unit) if not foe.marked(Status.HIDDEN)]
    near = max(unit.gap(foes[0]) if foes else 0, unit.stats.speed + 2)
    friends = situation.field.characters(unit.side)
    return any(each.id != unit.id and not each.is_deployed and unit.gap(each) <= near for each in friends)
