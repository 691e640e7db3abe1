"""Where a unit would best move to, and what being somewhere else is worth to it."""

from typing import NamedTuple

from engine.core.frozen import replace
from engine.core.hexes import Hex
from engine.lancer import actions as act
from engine.lancer.computer import outlook, supposing
from engine.lancer.computer.conduct import conduct_of
from engine.lancer.computer.positions import PositionScorer
from engine.lancer.computer.worth import heat_cost
from engine.lancer.destinations import reach, step_to
from engine.lancer.rules import flight, movement
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Gait, Status

USUAL_CAUTION = 0.3
"""How much an HP that it may lose counts against one that it deals."""
_RISK = 2.5


class Candidate(NamedTuple):
    """It may yet turn out to be illegal."""

    worth: float
    action: act.UnitAction


def _scorer(situation: Situation, unit: Unit, caution: float, *, can_fire: bool) -> PositionScorer:
    caution *= conduct_of(unit).caution
    return situation.remembered(
        ("scorer", unit.id, caution, can_fire),
        lambda: PositionScorer(situation, unit, can_fire=can_fire, caution=caution),
    )


def best_move(
    situation: Situation, unit: Unit, caution: float, shots: int, *, boost: bool = False
) -> Candidate | None:
    """On its own turn, with that many weapons still to fire."""

    def work() -> Candidate | None:
        ways = reach(situation, unit, boost=boost)
        if not ways:
            return None
        scorer = _scorer(situation, unit, caution, can_fire=shots > 0)
        best, score = scorer.best(
            {spot: _RISK * route.risky + 0.01 * route.cost for spot, (_, route) in ways.items()}, shots
        )
        staying = (
            scorer.worth(unit.at, shots)
            + 1.5 * has(situation, unit, Status.ENGAGED)
            - _RISK * scorer.is_harmful(unit.at)
            - (1 + unit.altitude) * flight.stalls(situation, unit)
        )
        step = step_to(situation, unit, ways[best], boost=boost)
        return Candidate(score - staying, _flown_if_better(situation, unit, step))

    return situation.remembered(("best move", unit.id, caution, shots, boost), work)


def _flown_if_better(situation: Situation, unit: Unit, step: act.Move | act.Boost) -> act.Move | act.Boost:
    """Its abilities may make the air worth the heat, and it climbs to what it could not reach otherwise."""
    if unit.marks or not movement.flight_of(situation, unit, "staying up", boost=False):
        return step
    flown, foes = step.model_copy(update={"gait": Gait.FLY}), outlook.foes_of(situation, unit)
    reaches = [attack.weapon.reach for attack in outlook.attacks_of(situation, unit)]
    if foes and unit.rise(foes[0]) > max(reaches, default=1):
        height = max(0, min(foes[0].height - unit.level, unit.altitude + unit.stats.speed, act.CEILING))
        flown, gain = flown.model_copy(update={"altitude": height}), outlook.might(situation, unit)
    elif step.gait is Gait.WALK and not unit.altitude:
        aloft = supposing.with_units(situation, replace(unit, altitude=1))
        gain = outlook.exposure(situation, unit) - outlook.exposure(aloft, aloft.unit(unit.id))
    else:
        return step
    is_better = gain > 0.1 + heat_cost(unit, movement.flight_heat(situation, unit))
    return flown if is_better and is_legal(situation, unit, flown) else step


def worth_of_moving(situation: Situation, unit: Unit) -> float:
    """What it would give up by standing still for the whole of its turn."""
    move = best_move(situation, unit, USUAL_CAUTION, 2)
    return max(0.1, move.worth if move else 0) + 2 * unit.marked(Status.PRONE)


def of_place(situation: Situation, unit: Unit, spot: Hex) -> float:
    """To the unit, of being there in place of where it is."""
    turn = situation.field.turn
    is_acting = turn is not None and turn.unit == unit.id
    shots = min(2, turn.quick + turn.extra) if turn and is_acting else 1
    scorer = _scorer(situation, unit, USUAL_CAUTION, can_fire=True)
    gain = scorer.worth(spot, shots) - scorer.worth(unit.at, shots) - 0.01 * unit.at.distance(spot)
    # Out of its turn it will have a move of its own before it next fires.
    return gain * (1 if is_acting else 0.5) - _RISK * (scorer.is_harmful(spot) - scorer.is_harmful(unit.at))
