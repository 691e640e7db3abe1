"""The chance that heat overheats a reactor, and that the overheat table then starts a meltdown."""

from collections.abc import Sequence
from functools import lru_cache
from itertools import accumulate
from math import prod
from typing import NamedTuple

from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, ability_of, charges_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.content.abilities.steps import DamageStep
from engine.lancer.content.amounts import formula, halved
from engine.lancer.content.weapons import Tags
from engine.lancer.rules import attacks, movement, reactor, systems, weapons
from engine.lancer.rules.aiming import aim, volley_odds
from engine.lancer.rules.damage import damage_taken
from engine.lancer.rules.damage_dice import portions
from engine.lancer.rules.heat import only_exposes, table_dice
from engine.lancer.rules.rolls import CHECK_TARGET, chance, skill_accuracy
from engine.lancer.rules.shaping import as_fitted, chosen_variants, on_a_hit
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Situation
from engine.lancer.state import Asking
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Skill, Status

_MOST_HEAT = 128
"""More counts as this much, which bounds the work. It is enough to melt any published frame down."""
_SLIGHT = 0.005
"""Overkill has no upper limit, so without a floor every shot of such a weapon would be a risk."""

Spread = tuple[float, ...]
"""The chance of each amount of heat, from 0. What is missing from its sum is the chance of `_MOST_HEAT`."""


class Risk(NamedTuple):
    overheat: float = 0
    repeat: float = 0
    """That it overheats more than once."""
    meltdown: float = 0
    """That one starts, whether or not it can be averted."""


def risk_of(situation: Situation, unit: Unit, action: act.Action) -> Risk:
    """From the heat that a legal action gives the one who takes it."""
    spread = _heat_of(situation, unit, action) if unit.stats.heat_cap else ()
    if not spread:
        return Risk()
    resists = damage_taken(situation, unit, ((Harm.HEAT, 2),)).heat == 1
    by_times: dict[int, float] = {}
    for amount, share in (*enumerate(spread), (_MOST_HEAT, 1 - sum(spread))):
        times = overheats(unit, unit.heat + (halved(amount) if resists else amount))
        by_times[times] = by_times.get(times, 0) + share
    chances = (
        sum(share for times, share in by_times.items() if times),
        sum(share for times, share in by_times.items() if times > 1),
        sum(share * meltdown_chance(situation, unit, times) for times, share in by_times.items()),
    )
    return Risk(*(round(each, 9) if each >= _SLIGHT else 0 for each in chances))


def overheats(unit: Unit, heat: int) -> int:
    """How many times it overheats when its heat reaches that total."""
    cap = unit.stats.heat_cap
    return min((heat - 1) // cap, unit.stress) if heat > cap > 0 else 0


def meltdown_chance(situation: Situation, unit: Unit, times: int) -> float:
    if not times or only_exposes(unit):
        return 0
    if times >= unit.stress:
        return 1
    # An Emergency Shunt Impairs it, which makes the Engineering check of a later roll harder.
    impairs = not (has(situation, unit, Status.IMPAIRED) or situation.is_immune(unit, Status.IMPAIRED))
    needed = CHECK_TARGET - unit.stats.skill(Skill.ENGINEERING)
    accuracy = skill_accuracy(situation, unit, Skill.ENGINEERING)
    sound, shunted = 1.0, 0.0
    for left in range(unit.stress - 1, unit.stress - 1 - times, -1):
        dice = table_dice(unit, left)
        shunt, no_1, one_1 = (2 / 6) ** dice, (5 / 6) ** dice, dice * 5 ** (dice - 1) / 6**dice
        holds, holds_shunted = (
            no_1 + one_1 * (chance(needed, accuracy - penalty) if left == 2 else left > 2)
            for penalty in (0, impairs)
        )
        sound, shunted = sound * (holds - shunt), shunted * holds_shunted + sound * shunt
    return round(1 - sound - shunted, 12)


def _heat_of(situation: Situation, unit: Unit, action: act.Action) -> Spread:
    """Empty for an action that gives none."""
    match action:
        case act.Overcharge():
            return _rolled(reactor.overcharge_heat(situation, unit))
        case act.Activate():
            return _sum(_prices(situation, [systems.hook_of(situation, unit, action)]))
        case act.Choose() if (prompt := situation.field.prompt) and prompt.asking:
            return _of_an_answer(situation, unit, prompt.asking, action.option)
        case act.Shot():
            tags = as_fitted(situation, unit, situation.in_slot(unit, action.weapon), action.using).item.tags
            spread = _sum(
                [*_self_heat(tags), *_prices(situation, chosen_variants(situation, unit, action.using))]
            )
            return _with_overkill(situation, unit, action, spread or (1,)) if tags.overkill else spread
        case act.Move() | act.Boost() if movement.heats_by_flying(situation, unit, action):
            return _rolled("0", movement.flight_heat(situation, unit))
    return ()


def _of_an_answer(situation: Situation, unit: Unit, asking: Asking, number: int) -> Spread:
    """A trigger is paid for as it is taken."""
    run = asking.runs[asking.options[number].run]
    is_its_cost = run.moment is not None and run.source.you == unit.id
    return _sum(_prices(situation, [Hook(run.source, ability_of(situation.field, run.source))] * is_its_cost))


def _self_heat(tags: Tags) -> list[str]:
    return [str(tags.heat_self), tags.heat_dice or "0"]


def _prices(situation: Situation, hooks: Sequence[Hook]) -> list[str]:
    found = []
    for source, ability, *_ in hooks:
        if charges_of(source, ability):
            found += _self_heat(situation.field.item(source.item).tags)
        amounts = [ability.cost.heat] if ability.cost else []
        amounts += (
            step.amount
            for step in ability.do
            if isinstance(step, DamageStep) and step.kind is Harm.HEAT and step.to == "you"
        )
        found += (Scope(situation, source, Facts()).formula(amount).written for amount in amounts)
    return found


def _sum(amounts: Sequence[str]) -> Spread:
    total: Spread = ()
    for spread in (_rolled(amount) for amount in amounts if amount != "0"):
        pairs = [(a + b, p * q) for a, p in enumerate(total or (1,)) for b, q in enumerate(spread) if p and q]
        shares = [0.0] * min(_MOST_HEAT, len(total) + len(spread))
        for amount, share in pairs:
            if amount < len(shares):
                shares[amount] += share
        total = tuple(shares)
    return total


@lru_cache(maxsize=128)
def _rolled(amount: str, extra: int = 0) -> Spread:
    dice, sides, flat = formula(amount)
    spread = [0.0] * min(flat + extra, _MOST_HEAT) + [1.0]
    for _ in range(dice):
        below = [0, *accumulate([*spread, *[0] * sides])]
        totals = range(min(len(below) - 1, _MOST_HEAT))
        spread = [(below[total] - below[max(0, total - sides)]) / sides for total in totals]
    return tuple(spread)


def _with_overkill(situation: Situation, unit: Unit, shot: act.Shot, spread: Spread) -> Spread:
    """Damage is rolled once if anyone is hit, with twice the dice if any hit is critical."""
    fitted = situation.in_slot(unit, shot.weapon)
    volley = aim(situation, unit, shot)
    odds, target = volley_odds(situation, unit, volley).values(), next(iter(volley.targets), None)
    attack = on_a_hit(situation, unit, volley.attack, target)
    attack = replace(attack, bonus=weapons.deals_bonus(situation, unit, fitted, shot))
    amounts = (formula(portion.damage.amount) for portion in portions(situation, unit, attack, target))
    sides = tuple(amount.sides for amount in amounts for _ in range(amount.dice))
    miss = prod(1 - each.chance for each in odds)
    no_critical = prod(1 - each._replace(defence=max(each.defence, attacks.CRITICAL)).chance for each in odds)
    if not attacks.scores_criticals(situation, unit, attack):
        no_critical = 1
    missed = (*spread, *[0] * (_MOST_HEAT - len(spread)))
    hit = _rerolled(missed, sides)
    return tuple(
        miss * a + (no_critical - miss) * b + (1 - no_critical) * c
        for a, b, c in zip(missed, hit, _rerolled(hit, sides), strict=True)
    )


@lru_cache(maxsize=128)
def _rerolled(spread: Spread, dice: tuple[int, ...]) -> Spread:
    """Each die, given by its sides, adds 1 heat and is rolled again for as long as it shows a 1."""
    shares = list(spread)
    for sides in dice:
        carried = 0.0
        for amount, share in enumerate(shares):
            carried = shares[amount] = (share * (sides - 1) + carried) / sides
    return tuple(shares)
