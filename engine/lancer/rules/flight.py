"""Staying in the air, and falling out of it."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Drop
from engine.lancer.play import Play
from engine.lancer.rules.hazards import carry_riders, hit_the_ground
from engine.lancer.rules.rolls import check
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Situation
from engine.lancer.units import Unit, footprint
from engine.lancer.vocabulary import Gait, Skill, Status


def altitude_after(unit: Unit, step: act.Move | act.Boost, stays_up: bool) -> int:
    """`stays_up` is whether it could go on flying, which jets that serve only a Boost do not allow."""
    if step.altitude and not (step.gait is Gait.FLY and stays_up):
        raise IllegalAction("Only a flight that can be kept up ends above the ground.")
    if step.gait is not Gait.FLY or not stays_up:
        return 0
    return max(1, unit.altitude) if step.altitude is None else step.altitude


def climb_of(situation: Situation, unit: Unit, step: act.Move | act.Boost, altitude: int) -> int:
    """The spaces that a move goes up or down through the air. It covers ground meanwhile."""
    if step.gait is not Gait.FLY:
        return unit.altitude
    return abs(situation.terrain.level(footprint(step.hex, unit.stats.size)) + altitude - unit.height)


def drop(play: Play, unit: Unit, task: Drop) -> None:
    if not (unit.altitude and unit.is_present) or play.can(unit, "float"):
        return
    if task.saves and check(play, unit, Skill.AGILITY, "staying aloft").passed:
        return
    spaces, unit.altitude = unit.altitude, 0
    carry_riders(play, unit)
    play.tell(ev.Did(unit=unit.id, deed="fall", detail=str(spaces)))
    hit_the_ground(play, unit, spaces)


def stalls(situation: Situation, unit: Unit) -> bool:
    """If its turn ends now. Whatever does not hover has to keep moving."""
    if not unit.altitude:
        return False
    if has(situation, unit, Status.IMMOBILIZED):
        return True
    is_held_up = situation.can(unit, "hover") or "moved by choice" in unit.deeds
    return not is_held_up or bool(situation.cannot(unit, "fly", Facts(unit.id, unit.id, ("turn ends",))))


def keep_flying(play: Play, unit: Unit) -> None:
    if stalls(play, unit):
        drop(play, unit, Drop(unit=unit.id))
