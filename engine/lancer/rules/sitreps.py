"""How each sitrep is won and lost."""

from engine.lancer import events as ev
from engine.lancer.content.enemies import GRADES, Template
from engine.lancer.content.missions import Sitrep, Zone
from engine.lancer.play import Play
from engine.lancer.rules.movement import is_contested
from engine.lancer.rules.readiness import can_act
from engine.lancer.situation import Situation
from engine.lancer.state import Battlefield, Result
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Ending, Fate, Kind, Side, Status

HOLDOUT_POINTS = 4


def inside(field: Battlefield, zone: Zone, side: Side) -> list[Unit]:
    hexes = zone.hexes
    found = [
        unit
        for unit in field.characters(side)
        if unit.kind is not Kind.DRONE
        and not unit.marked(Status.DOWN_AND_OUT)
        and not unit.is_intangible
        and not hexes.isdisjoint(unit.spaces)
    ]
    # A mech and its pilot count once, or climbing out would double a side's numbers.
    counted = {unit.driver or unit.partner for unit in found if unit.kind is Kind.MECH}
    return [unit for unit in found if unit.id not in counted]


def holder(field: Battlefield, zone: Zone) -> Side | None:
    """The side that has it to itself."""
    present = [side for side in Side if inside(field, zone, side)]
    return present[0] if len(present) == 1 else None


def weight_in(field: Battlefield, zone: Zone, side: Side) -> float:
    return sum(GRADES[unit.template or Template.REGULAR].weight for unit in inside(field, zone, side))


def holdout_points(field: Battlefield) -> int:
    """How many enemies in the zone take it. A force too small to make up the usual number needs them all."""
    sent = sum(unit.kind is Kind.NPC and unit.fate is not Fate.WITHDRAWN for unit in field.units.values())
    return min(HOLDOUT_POINTS, sent + field.reserves)


def end_fight(play: Play, ending: Ending, winner: Side | None) -> None:
    field = play.field
    field.result, field.turn, field.prompt = Result(ending=ending, winner=winner), None, None
    play.agenda.clear()
    play.tell(ev.FightEnded(ending=ending, winner=winner))


def sudden_end(situation: Situation) -> tuple[Ending, Side | None] | None:
    """The ends that can come at any moment."""
    field, objective = situation.field, situation.field.objective
    party, enemy = (working_mechs(situation, side) for side in Side)
    if objective and objective.fate:
        return Ending.OBJECTIVE_DESTROYED, None
    if not party:
        return (Ending.TIED, None) if not enemy and field.house is None else (Ending.DEFEATED, Side.ENEMY)
    if not enemy and not field.reserves:
        return Ending.CLEARED, Side.PARTY
    return (Ending.ROUTED, Side.PARTY) if field.fight.sitrep is Sitrep.BASIC and _is_routed(field) else None


def working_mechs(situation: Situation, side: Side) -> list[Unit]:
    """Those with someone to fly them, aboard or not. A side with none has lost."""
    units = situation.field.units
    return [
        unit
        for unit in units.values()
        if unit.own_side is side and not unit.fate and unit.is_machine and not _has_defected(situation, unit)
        if can_act(situation, unit) or (unit.partner is not None and can_act(situation, units[unit.partner]))
    ]


def _has_defected(situation: Situation, unit: Unit) -> bool:
    """It is on the other side for the rest of the fight."""
    return any(each.until is None and situation.field.lasting(each).converts for each in unit.effects)


def leaders(field: Battlefield) -> list[Unit]:
    """The enemies that are not grunts, standing or fallen."""
    return [unit for unit in field.units.values() if unit.template not in (None, Template.GRUNT)]


def _is_routed(field: Battlefield) -> bool:
    """Grunts run once all their betters have fallen, but not before the second round."""
    betters = leaders(field)
    return bool(betters) and field.round > 1 and not field.reserves and all(unit.fate for unit in betters)


def can_extract(situation: Situation, unit: Unit) -> bool:
    objective = situation.field.objective
    return bool(
        objective
        and objective.is_present
        and objective.at in situation.field.fight.zones[0].hexes
        and unit.side is Side.PARTY
        and unit.is_present
        and unit.gap(objective) <= 1
        and not is_contested(situation)
    )


def try_to_extract(play: Play, unit: Unit) -> None:
    """A free action at the end of a turn, which nobody would decline."""
    if can_extract(play, unit):
        play.tell(ev.Did(unit=unit.id, deed="extract"))
        end_fight(play, Ending.OBJECTIVE_MET, Side.PARTY)


def _points_gained(field: Battlefield) -> tuple[int, int]:
    holders = [holder(field, zone) for zone in field.fight.zones]
    ours, theirs = (holders.count(side) + (holders.count(side) == len(holders)) for side in Side)
    return ours, theirs


def end_round(play: Play) -> bool:
    """Returns whether the fight is over."""
    field = play.field
    is_last = field.round >= field.last_round
    winner = winner_on_time(field, play.true_zone or 0) if is_last else None
    if field.fight.sitrep is Sitrep.CONTROL:
        ours, theirs = _points_gained(field)
        field.points = (field.points[0] + ours, field.points[1] + theirs)
        play.tell(ev.Scored(gained=(ours, theirs), points=field.points))
    if not is_last:
        return False
    endings = {Side.PARTY: Ending.OBJECTIVE_MET, Side.ENEMY: Ending.OBJECTIVE_FAILED, None: Ending.TIED}
    end_fight(play, endings[winner], winner)
    return True


def winner_on_time(field: Battlefield, true_zone: int) -> Side | None:
    """Who wins if the last round ends as things stand. That round has not been scored yet."""
    zones = field.fight.zones
    match field.fight.sitrep:
        case Sitrep.BASIC if field.house is None:
            return None
        case Sitrep.CONTROL:
            ours, theirs = map(sum, zip(field.points, _points_gained(field), strict=True))
            if ours == theirs:
                return None
            won = ours > theirs
        case Sitrep.GAUNTLET:
            won = weight_in(field, zones[0], Side.PARTY) > weight_in(field, zones[0], Side.ENEMY)
        case Sitrep.HOLDOUT:
            won = len(inside(field, zones[0], Side.ENEMY)) < holdout_points(field)
        case Sitrep.RECON:
            won = holder(field, zones[true_zone]) is Side.PARTY
        case _:
            won = False
    return Side.PARTY if won else Side.ENEMY
