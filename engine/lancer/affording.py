"""Whether an action is worth listing at all, before anything is aimed."""

from engine.lancer import actions as act
from engine.lancer.abilities.hooks import VARIANT
from engine.lancer.rules import action_table, reactions
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost

_LEAST_COSTS = {"activate": Cost.FREE, "fight": Cost.QUICK}
"""For the kinds whose cost depends on the gear."""
_OTHER_WORDS = {"stabilize": ("cool", "repair")} | dict.fromkeys(
    ("bolster", "scan", "lock_on", "invade"), ("tech",)
)
"""Beside its type, all that `action_table.facts_of` says about an action other than an ability's."""


def can_pay(situation: Situation, unit: Unit, action: act.UnitAction) -> bool:
    """From the turn's actions or, when a prepared action is set off, with that."""
    require = reactions.require_held if situation.field.prompt else action_table.require_able
    return action_table.passes(require, situation, unit, action)


def is_beyond_the_turn(situation: Situation, unit: Unit, kind: str) -> bool:
    """Whether the turn has too few actions left for any of that kind, and nothing could make one free.

    It only spares a menu from trying each in turn. What it lets through may still be refused.
    """
    turn = situation.field.turn
    if turn is None or situation.field.prompt or (turn.follow and turn.follow.second_tech):
        return False
    cost = _LEAST_COSTS.get(kind) or action_table.rule_named(kind).cost
    if not (turn.quick < 2 if cost is Cost.FULL else cost is Cost.QUICK and not turn.quick + turn.extra):
        return False
    words = {kind, *_OTHER_WORDS.get(kind, ())}
    hooks = situation.hooks.of(unit.id, "free") + situation.hooks.of(unit.id, VARIANT)
    return all(words.isdisjoint(hook.ability.free) for hook in hooks)
