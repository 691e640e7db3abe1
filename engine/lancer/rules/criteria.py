"""Whether a criterion is met. The sitreps, an encounter's conditions and its waves' triggers all ask here."""

from collections.abc import Sequence
from enum import IntEnum
from typing import NamedTuple

from engine.lancer.content.criteria import ENEMY, PARTY, Criterion
from engine.lancer.content.enemies import GRADES, Template
from engine.lancer.content.missions import Zone
from engine.lancer.rules.readiness import can_act
from engine.lancer.situation import Situation
from engine.lancer.state import Battlefield, PendingWave
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Fate, Kind, Side, Status

HOLDOUT_POINTS = 4
SIDES = {PARTY: Side.PARTY, ENEMY: Side.ENEMY}


class Clock(IntEnum):
    IN_PLAY = 0
    ROUND_ENDS = 1
    """The round has not been scored yet."""
    TIME_IS_UP = 2


class Judging(NamedTuple):
    clock: Clock = Clock.IN_PLAY
    true_zone: int = 0
    ties_count: bool = False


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
    sent = sum(unit.fate is not Fate.WITHDRAWN for unit in meant_by(field, ENEMY))
    return max(1, min(HOLDOUT_POINTS, sent + field.reserves))


def meant_by(field: Battlefield, who: str) -> list[Unit]:
    """Standing or fallen. The party is the players' mechs, without their allies."""
    if who == PARTY:
        return field.mechs()
    npcs = field.of_kind(Kind.NPC)
    return [u for u in npcs if (u.own_side is Side.ENEMY if who == ENEMY else is_named(u, who))]


def is_named(unit: Unit, who: str) -> bool:
    return unit.name.casefold() == who.casefold()


def working_mechs(situation: Situation, side: Side) -> list[Unit]:
    """Those with someone to fly them, aboard or not. A side with none has lost, whatever allies it has."""
    units = situation.field.units
    return [
        unit
        for unit in units.values()
        if not unit.fate and unit.is_machine and unit.own_side is side and not unit.is_ally
        if not (unit.effects and _has_defected(situation, unit))
        if can_act(situation, unit) or (unit.partner is not None and can_act(situation, units[unit.partner]))
    ]


def _has_defected(situation: Situation, unit: Unit) -> bool:
    """It is on the other side for the rest of the fight."""
    return any(each.until is None and situation.field.lasting(each).converts for each in unit.effects)


def leaders(field: Battlefield) -> list[Unit]:
    """The enemies that are not grunts, standing or fallen."""
    return [unit for unit in meant_by(field, ENEMY) if unit.template not in (None, Template.GRUNT)]


def is_routed(field: Battlefield) -> bool:
    """Grunts run once all their betters have fallen, but not before the second round."""
    betters = leaders(field)
    return bool(betters) and field.round > 1 and all(unit.fate for unit in betters)


def points_gained(field: Battlefield, zones: Sequence[Zone]) -> tuple[int, int]:
    """One for each zone that a side has to itself, and one more for all of several."""
    holders = [holder(field, zone) for zone in zones]
    ours, theirs = (holders.count(side) + (holders.count(side) == len(holders) > 1) for side in Side)
    return ours, theirs


def rounds_held(field: Battlefield, zone: Zone, side: Side) -> int:
    return field.held.count((zone.name, side))


def fallen(field: Battlefield, who: str) -> int:
    return sum(unit.fate not in (None, Fate.WITHDRAWN) for unit in meant_by(field, who))


def arrived(field: Battlefield, who: str, zone: Zone) -> int:
    """A pilot on foot counts for the party, and an ally does not."""
    if who in SIDES:
        return sum(not unit.is_ally for unit in inside(field, zone, SIDES[who]))
    return sum(is_named(unit, who) for side in Side for unit in inside(field, zone, side))


def needed_in_zone(situation: Situation, criterion: Criterion) -> int:
    """A party that is smaller than the count needs all that it has left."""
    count = criterion.count or 1
    return max(1, min(count, len(working_mechs(situation, Side.PARTY)))) if criterion.who == PARTY else count


def has_happened(situation: Situation, criterion: Criterion, zones: Sequence[Zone]) -> bool:
    """For the types that can set off a wave. Whoever has not arrived does not count."""
    field, who = situation.field, criterion.who
    match criterion.type:
        case "destroy" if criterion.count:
            return fallen(field, who) >= criterion.count
        case "destroy" if who == ENEMY and is_routed(field):
            return True
        case "destroy" if who in SIDES:
            return bool(meant_by(field, who)) and not working_mechs(situation, SIDES[who])
        case "destroy":
            named = meant_by(field, who)
            return bool(named) and all(unit.fate or _has_defected(situation, unit) for unit in named)
        case "reach":
            return arrived(field, who, zones[0]) >= needed_in_zone(situation, criterion)
        case _:
            return any(field.fight.challenges[number].name == criterion.name for number in field.passed)


def is_set_off(situation: Situation, wave: PendingWave) -> bool:
    return wave.when is not None and has_happened(situation, wave.when, wave.watched)


def is_sure_to_come(situation: Situation, wave: PendingWave) -> bool:
    return wave.round is not None or wave.is_needed or is_set_off(situation, wave)


def more_to_come(situation: Situation, who: str = ENEMY) -> bool:
    """A view holds no hidden wave, so it answers as the players would."""
    field = situation.field
    if who == ENEMY and (field.reserves or (field.content.mission.prepared and not meant_by(field, who))):
        return True
    return any(
        each.side is Side.ENEMY if who == ENEMY else each.name.casefold() == who.casefold()
        for wave in situation.waves
        if is_sure_to_come(situation, wave)
        for each in wave.arrivals
    )


def is_met(situation: Situation, criterion: Criterion, side: Side, judging: Judging) -> bool:
    """`side` is the one that it would win the fight for."""
    field, zones = situation.field, situation.field.fight.zones_of(criterion)
    if criterion.waits_for_the_end and judging.clock is not Clock.TIME_IS_UP:
        return False
    round_ends = judging.clock is not Clock.IN_PLAY
    match criterion.type:
        case "destroy" if not criterion.count:
            return has_happened(situation, criterion, zones) and not more_to_come(situation, criterion.who)
        case "destroy" | "reach" | "check":
            return has_happened(situation, criterion, zones)
        case "survive":
            return field.round + round_ends > (criterion.rounds or field.last_round)
        case "hold":
            holds_now = round_ends and holder(field, zones[0]) is side
            if criterion.rounds is None:
                return holds_now
            return rounds_held(field, zones[0], side) + holds_now >= criterion.rounds
        case "outnumber":
            return weight_in(field, zones[0], side) > weight_in(field, zones[0], side.other)
        case "defend":
            return len(inside(field, zones[0], side.other)) < (criterion.count or holdout_points(field))
        case "score":
            gained = points_gained(field, zones) if round_ends else (0, 0)
            ours, theirs = (field.points[each] + gained[each] for each in (side, side.other))
            return ours >= criterion.points if criterion.points else ours + judging.ties_count > theirs
        case "recon":
            return holder(field, field.fight.zones[judging.true_zone]) is side
        case "deliver":
            return field.delivered
