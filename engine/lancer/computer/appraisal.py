"""One valuation of an ability, which follows what it sets off as far as a fixed number of steps."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

from engine.core.frozen import replace
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import Hook, charges_of, listeners
from engine.lancer.abilities.scope import Scope
from engine.lancer.computer.worth import AN_ACTION, heat_cost
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.abilities.steps import RollStep, Step
from engine.lancer.situation import Situation
from engine.lancer.units import Unit

_MOST_STEPS = 120
_DEEPEST = 3
_MOST_TRIGGERS = 8
_A_REPAIR = 1.5
_A_COUNT = 0.4
_A_REACTION = 0.2


@dataclass
class Appraisal:
    """Every worth is in HP, as the ability's owner sees it."""

    of_step: Callable[["Appraisal", Scope, Step], float]
    steps_left: int = _MOST_STEPS
    depth: int = 0
    is_ahead: bool = False
    """It is weighing what a lasting effect may do later."""

    def of_steps(self, scope: Scope, steps: tuple[Step, ...]) -> float:
        total = 0.0
        for step in steps:
            if self.steps_left <= 0:
                break
            self.steps_left -= 1
            if isinstance(step, RollStep):
                amount = scope.formula(step.amount)
                total += self.of_steps(scope, step.matched) / max(1, amount.sides) ** max(0, amount.dice - 1)
                scope = scope._replace(facts=replace(scope.facts, number=int(amount.mean)))
            else:
                total += self.of_step(self, scope, step)
        return total

    def of_trigger(self, situation: Situation, hook: Hook, facts: Facts) -> float:
        """One that can be declined is never a loss."""
        if self.depth >= _DEEPEST:
            return 0
        scope = Scope(situation, hook.source, facts)
        self.depth += 1
        gain = self.of_steps(scope, hook.ability.do) - price(scope, hook.ability)
        self.depth -= 1
        return max(0, gain) if hook.ability.habit else gain

    def of_moment(self, situation: Situation, unit: Unit, moment: str, facts: Facts) -> float:
        """What all its triggers are worth to that unit."""
        return sum(
            self.of_trigger(situation, hook, facts)
            * (1 if situation.unit(hook.source.you).side is unit.side else -1)
            for hook in listeners(situation, moment, facts)[:_MOST_TRIGGERS]
        )

    @contextmanager
    def looking_ahead(self) -> Iterator[None]:
        was, self.is_ahead = self.is_ahead, True
        yield
        self.is_ahead = was


def price(scope: Scope, ability: Ability) -> float:
    """All that it costs but its action."""
    field, you, cost = scope.situation.field, scope.you, ability.cost
    item, heat, total = field.item(scope.source.item), 0.0, _A_REACTION * ability.reaction
    if cost:
        heat += scope.formula(cost.heat).mean
        total += (
            _A_REPAIR * cost.repairs + _A_COUNT * cost.amount * bool(cost.counter) + AN_ACTION * cost.quick
        )
    if charges := charges_of(scope.source, ability):
        heat += item.tags.heat_self + scope.value(item.tags.heat_dice or 0)
        if item.tags.limited:
            total += charges * (0.2 if is_last_fight(scope.situation) else 0.6)
    return total + heat_cost(you, heat)


def is_last_fight(situation: Situation) -> bool:
    return situation.field.stage == len(situation.field.content.mission.fights) - 1
