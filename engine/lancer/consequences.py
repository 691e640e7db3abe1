"""What a choice will cost, worked out beforehand by the rules that then apply it."""

from itertools import islice
from typing import NamedTuple

from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts
from engine.lancer.abilities.hooks import listeners
from engine.lancer.content.abilities.steps import Restore
from engine.lancer.content.amounts import halved
from engine.lancer.rules import action_table, reactions, sitreps, stealth, turns
from engine.lancer.rules.damage import damage_taken
from engine.lancer.situation import Situation
from engine.lancer.state import Prompt
from engine.lancer.units import TurnBoundary, Unit
from engine.lancer.vocabulary import Harm, Kind, Status
from engine.lancer.wreck_risk import points_lost


class Hit(NamedTuple):
    loss: int
    burn: int
    heat: int
    structure: int
    """The points that the loss takes, unless a paint job or the table has the last word."""


class Watchers(NamedTuple):
    known: list[Unit]
    suspected: list[Unit]
    """They are adjacent, so any weapon that has not been seen yet would reach."""


def hit_of(situation: Situation, prompt: Prompt, *, braced: bool) -> Hit:
    """The one that a Brace is being asked about."""
    unit, loss = situation.unit(prompt.unit), prompt.loss[braced]

    def after(kind: Harm, amount: int) -> int:
        if not (amount and braced):
            return amount
        bare, chosen = (damage_taken(situation, unit, ((kind, 2),), braced=b) for b in (False, braced))
        return amount if bare == chosen else halved(amount)

    return Hit(loss, after(Harm.BURN, prompt.burn), after(Harm.HEAT, prompt.heat), points_lost(unit, loss))


def heat_after(situation: Situation, unit: Unit, hit: Hit) -> int:
    """Before any overheating. A hit takes Structure first, which an emergency vent answers."""
    hooks = listeners(situation, "structure lost", Facts(unit.id, unit.id)) if hit.structure else []
    is_vented = any(
        isinstance(step, Restore) and step.what == "heat" for hook in hooks for step in hook.ability.do
    )
    return hit.heat + (0 if is_vented else unit.heat)


def ends_hidden(situation: Situation, unit: Unit, step: act.Move | act.Boost) -> bool:
    if not unit.marked(Status.HIDDEN):
        return False
    if isinstance(step, act.Boost) and action_table.boost_ends_hidden(situation, unit, step):
        return True
    return stealth.spotter(situation, replace(unit, hex=step.hex)) is not None


def runs_out_of_time(situation: Situation, unit: Unit) -> bool:
    """Whether this is its side's last turn, and would leave the fight lost whichever zone is the true one."""
    field = situation.field
    if field.round < field.last_round or turns.waiting(situation, unit.side):
        return False
    if sitreps.can_extract(situation, unit):
        return False
    surveyed = dict(field.surveyed)
    found = [number for number, is_true in field.surveyed if is_true]
    possible = found or [number for number in field.fight.searched if number not in surveyed]
    return all(sitreps.end_on_time(situation, zone).winner is unit.side.other for zone in possible or [0])


def melts_as_turn_ends(situation: Situation) -> Unit | None:
    """A pilot who has climbed out during the turn still shares it with the mech."""
    turn = situation.field.turn
    units = [situation.unit(key) for key in (turn.unit, turn.shared_with) if key] if turn else []
    return next((u for u in units if u.meltdown and u.meltdown.at.has_come(TurnBoundary(u.turns))), None)


def watchers_of(situation: Situation, unit: Unit) -> Watchers:
    """Who may take an Overwatch if it starts to move, whichever way it goes. Two known ones are enough."""
    foes = situation.field.characters(unit.side.other)
    near = sorted(((unit.gap(foe), foe) for foe in foes), key=lambda pair: pair[0])
    known = (foe for _, foe in near if reactions.threatens(situation, foe, unit))
    unseen = (foe for distance, foe in near if distance <= 1 and foe.kind is Kind.NPC and not foe.scanned)
    return Watchers(
        list(islice(known, 2)), [foe for foe in unseen if reactions.may_overwatch(situation, foe)]
    )
