"""Quick Tech and Full Tech: Bolster, Scan, Lock On and Invade."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.effects import Damage, Payload
from engine.lancer.play import Play
from engine.lancer.rules import attacks, hazards
from engine.lancer.rules.aiming import Attack, Style, Volley
from engine.lancer.rules.space import require_character, require_target
from engine.lancer.rules.statuses import clear, forbid, inflict
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status

_HEAT = (Damage(kind=Harm.HEAT, amount="2"),)
_FRAGMENT = (Status.IMPAIRED, Status.SLOWED)
INVADED = Payload(damage=_HEAT, inflicts=_FRAGMENT)
INVASION = Attack("Invade", Style.TECH)
TechOption = act.Bolster | act.Scan | act.LockOn | act.Invade


def require_link(
    situation: Situation, unit: Unit, target_id: str | None, *, passive: bool = False, seen: bool = True
) -> Unit:
    """A pilot is flesh, and only the `passive` options, Scan and Lock On, work on one."""
    forbid(situation, unit, "take a tech action", Status.JAMMED)
    target = require_target(situation, unit, target_id, unit.stats.sensors, seen=seen)
    if target.marked(Status.SHUT_DOWN):
        raise IllegalAction("A mech that is Shut Down is immune to tech.")
    if target.kind is Kind.PILOT and not passive:
        raise IllegalAction("Only Scan and Lock On work on a pilot.")
    return target


def require_receptive(target: Unit) -> None:
    if target.marked(Status.JAMMED):
        raise IllegalAction("A Jammed character cannot benefit from tech actions.")


def check_tech(situation: Situation, unit: Unit, action: TechOption) -> Unit:
    passive, bolster = isinstance(action, act.Scan | act.LockOn), isinstance(action, act.Bolster)
    target = require_link(situation, unit, action.target, passive=passive, seen=not bolster)
    if not isinstance(action, act.Scan):
        require_character(target)
    if bolster:
        require_receptive(target)
    return target


def use_tech(play: Play, unit: Unit, action: TechOption) -> None:
    target = play.unit(action.target)
    hostile = target.side is not unit.side
    if isinstance(action, act.Invade) and hostile:
        fragment = _FRAGMENT[:1] if unit.kind is Kind.NPC else _FRAGMENT
        hack(play, unit, INVASION, target, Payload(damage=_HEAT, inflicts=fragment))
        return
    play.tell(ev.Did(unit=unit.id, deed=action.type, target=target.id))
    match action:
        case act.Invade():
            hazards.deliver(play, unit, Payload(inflicts=_FRAGMENT), [target], unit.at, tech=True)
        case act.Bolster():
            clear(play, target, Status.BOLSTERED)
            inflict(play, target, Status.BOLSTERED, unit, tech=True)
        case act.LockOn():
            inflict(play, target, Status.LOCK_ON, unit, tech=True)
        case act.Scan():
            scan(play, target)
    if hostile:
        clear(play, unit, Status.HIDDEN)


def hack(play: Play, unit: Unit, attack: Attack, target: Unit, payload: Payload) -> None:
    if attacks.roll_to_hit(play, unit, Volley(attack, [target], unit.spaces), target).hit:
        hazards.deliver(play, unit, payload, [target], unit.at, tech=True)
        attacks.call_turrets(play, unit, target)
    attacks.follow_through(play, unit)


def scan(play: Play, target: Unit) -> None:
    for fitted in play.fitted(target):
        play.show(target, fitted.slot, announce=False)
    target.scanned = play.revealed = True
    play.tell(ev.Learned(unit=target.id, items=tuple(fitted.item.name for fitted in play.fitted(target))))
