"""Getting in and out of a mech, and riding someone else's."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.agenda import Incoming, Tick
from engine.lancer.play import Play
from engine.lancer.rules import hazards, space
from engine.lancer.rules.damage import deal
from engine.lancer.rules.destruction import give_back, put_down
from engine.lancer.rules.readiness import can_act, is_crewed
from engine.lancer.rules.rolls import contest
from engine.lancer.rules.statuses import clear, forbid, inflict
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Skill, Status

EJECT_RANGE = 6
_STUNT_DAMAGE = {"shred": ((Harm.HEAT, 2),), "damage": ((Harm.KINETIC, 4),)}


def check_mount(situation: Situation, unit: Unit, action: act.Mount) -> None:
    mech = space.require_target(situation, unit, action.target, 1)
    if mech.driver and mech.id == unit.partner:
        raise IllegalAction("Someone else is at the controls of your mech.")
    if mech.id == unit.partner or _is_vacant(situation, unit, mech):
        return
    if mech.side is not unit.side or not situation.can(mech, "carry a passenger"):
        raise IllegalAction(
            "You can mount your own mech, or an ally's that is empty or has room for a passenger."
        )
    if any(
        other.aboard == mech.id and other.id not in (mech.partner, mech.driver)
        for other in situation.field.units.values()
    ):
        raise IllegalAction("That mech already has a passenger.")


def _is_vacant(situation: Situation, pilot: Unit, mech: Unit) -> bool:
    is_empty = all(other.aboard != mech.id for other in situation.field.units.values())
    return mech.kind is Kind.MECH and mech.side is pilot.side and is_empty


def turn_out(play: Play, mech: Unit) -> None:
    """Whoever has borrowed it gets down."""
    put_down(play, play.unit(mech.driver), mech.at)
    give_back(play, mech)


def mount(play: Play, unit: Unit, action: act.Mount) -> None:
    mech = play.unit(action.target)
    play.tell(ev.Did(unit=unit.id, deed=action.type, target=mech.id))
    clear(play, unit, Status.HIDDEN)
    if mech.id != unit.partner and _is_vacant(play, unit, mech):
        mech.driver, mech.seat = unit.id, unit.seat
    unit.hex, unit.riding, unit.aboard, unit.altitude = None, None, mech.id, 0
    play.rehook()
    if unit.id in (mech.partner, mech.driver):
        _hand_over(play, unit, mech)


def check_exit(situation: Situation, unit: Unit, action: act.Dismount | act.Eject) -> tuple[Unit, Unit]:
    """Returns the pilot and the mech."""
    if unit.aboard and isinstance(action, act.Dismount):
        pilot, mech = unit, situation.unit(unit.aboard)
    elif unit.kind is Kind.MECH and is_crewed(situation, unit):
        pilot, mech = situation.unit(unit.driver or unit.partner), unit
    else:
        raise IllegalAction("You are not at the controls of a mech.")
    if isinstance(action, act.Eject) and mech.ejected:
        raise IllegalAction("You have already ejected once since the last Full Repair.")
    if isinstance(action, act.Dismount) and mech.altitude > 1:
        raise IllegalAction("You are too high up to Dismount. Land first, or Eject.")
    most = EJECT_RANGE if isinstance(action, act.Eject) else 1
    space.require_reach(situation, mech, (space.require_room(situation.field, action.hex),), most, seen=False)
    return pilot, mech


def exit_mech(play: Play, unit: Unit, action: act.Dismount | act.Eject) -> None:
    pilot, mech = check_exit(play, unit, action)
    pilot.aboard = None
    hazards.put(play, pilot, action.hex)
    if mech.driver == pilot.id:
        give_back(play, mech)
    play.rehook()
    mech.ejected |= isinstance(action, act.Eject)
    play.tell(ev.Did(unit=pilot.id, deed=action.type, hex=action.hex))
    if unit is mech and play.turn.unit == mech.id:
        _hand_over(play, mech, pilot)
    hazards.enter(play, pilot, mech.at, ("special",))


def climb_out(play: Play, mech: Unit) -> None:
    """Onto its back. A mech that can act alone keeps the turn, and its pilot has another."""
    pilot = play.field.find(mech.partner)
    if pilot is None or pilot.aboard != mech.id or not mech.is_present:
        return
    pilot.aboard, pilot.riding = None, mech.id
    hazards.carry_riders(play, mech)
    play.rehook()
    play.tell(ev.Did(unit=pilot.id, deed="dismount", hex=mech.hex))
    if can_act(play, mech):
        pilot.turns_left = 1
    elif play.field.turn and play.turn.unit == mech.id:
        _hand_over(play, mech, pilot)


def climb_in(play: Play, mech: Unit) -> None:
    """An idle mech has a turn left this round only if its pilot had."""
    pilot = play.field.find(mech.partner)
    if pilot is None or pilot.riding != mech.id or mech.driver:
        return
    if not can_act(play, mech):
        mech.turns_left = pilot.turns_left
    pilot.hex, pilot.riding, pilot.aboard = None, None, mech.id
    play.rehook()
    play.tell(ev.Did(unit=pilot.id, deed="mount", target=mech.id))
    if play.field.turn and play.turn.unit == pilot.id:
        _hand_over(play, pilot, mech)


def _hand_over(play: Play, old: Unit, new: Unit) -> None:
    """The turn goes on with the other of the two, with the actions and the movement that are left."""
    turn = play.turn
    if turn.shared_with != new.id:
        new.turns_left = 0
        play.then(Tick(unit=new.id, at_start=True))
    turn.unit, turn.shared_with, turn.upper_hand = new.id, old.id, False


def check_jockey(situation: Situation, unit: Unit, action: act.Jockey) -> None:
    mech = space.require_target(situation, unit, action.target, 1)
    if not mech.is_machine or mech.side is unit.side:
        raise IllegalAction("You can only Jockey a hostile mech.")
    if unit.riding != mech.id:
        forbid(situation, unit, "climb onto a mech", Status.IMMOBILIZED)


def jockey(play: Play, unit: Unit, action: act.Jockey) -> None:
    mech = play.unit(action.target)
    if unit.riding == mech.id or contest(play, unit, Skill.HULL, mech, Skill.HULL, "jockey"):
        unit.riding, unit.altitude = mech.id, 0
        hazards.carry_riders(play, mech)
        play.tell(ev.Did(unit=unit.id, deed=action.type, target=mech.id, detail=action.stunt))
        deal(play, mech, Incoming(parts=_STUNT_DAMAGE.get(action.stunt, ()), by=unit.id))
        for status in (Status.IMPAIRED, Status.SLOWED) if action.stunt == "distract" else ():
            inflict(play, mech, status, unit)
    clear(play, unit, Status.HIDDEN)


def check_buck(situation: Situation, unit: Unit, action: act.Buck) -> Unit:
    rider = next(
        (
            other
            for other in situation.field.present()
            if other.riding == unit.id and other.side is not unit.side
        ),
        None,
    )
    if rider is None:
        raise IllegalAction("Nobody is riding you.")
    return rider


def buck(play: Play, unit: Unit, action: act.Buck) -> None:
    rider = check_buck(play, unit, action)
    if contest(play, unit, Skill.HULL, rider, Skill.HULL, "buck"):
        put_down(play, rider, unit.at)
