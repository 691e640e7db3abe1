"""Quick Tech and Full Tech: Bolster, Scan, Lock On and Invade."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Attack, Facts, Source, Style
from engine.lancer.agenda import Run
from engine.lancer.content.abilities.steps import DamageStep, Inflict
from engine.lancer.play import Play
from engine.lancer.rules import attacks
from engine.lancer.rules.aiming import Volley
from engine.lancer.rules.space import ANYWHERE, is_relayed, require_character, require_reach, require_target
from engine.lancer.rules.statuses import clear, forbid, inflict
from engine.lancer.situation import Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Harm, Kind, Status

INVADE_HEAT = DamageStep(type="damage", amount=2, kind=Harm.HEAT)
_FRAGMENT = (Status.IMPAIRED, Status.SLOWED)
INVADED = (INVADE_HEAT, Inflict(type="inflict", statuses=_FRAGMENT))
_INVADED_BY_AN_ENEMY = (INVADE_HEAT, Inflict(type="inflict", statuses=_FRAGMENT[:1]))
INVASION = Attack("Invade", Style.TECH, way="invade")
TechOption = act.Bolster | act.Scan | act.LockOn | act.Invade


def require_link(
    situation: Situation, unit: Unit, target_id: str | None, *, passive: bool = False, seen: bool = True
) -> Unit:
    """A pilot is flesh, and only the `passive` options, Scan and Lock On, work on one."""
    require_online(situation, unit)
    target = require_target(situation, unit, target_id, ANYWHERE, seen=False)
    if not is_relayed(situation, unit, target.spaces):
        require_reach(situation, unit, target.spaces, unit.stats.sensors, seen=seen, target=target)
    return require_hackable(situation, unit, target, passive=passive)


def require_online(situation: Situation, unit: Unit) -> None:
    forbid(situation, unit, "take a tech action", Status.JAMMED)
    situation.forbid(unit, "tech")


def require_hackable(
    situation: Situation, unit: Unit, target: Unit, *about: str, passive: bool = False
) -> Unit:
    situation.forbid(target, "be hacked", Facts(unit.id, target.id, about))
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
    unseen = bolster or situation.can(unit, "aim without sight", Facts(unit.id, about=(action.type, "tech")))
    target = require_link(situation, unit, action.target, passive=passive, seen=not unseen)
    if not isinstance(action, act.Scan):
        require_character(target)
    if isinstance(action, act.Invade):
        situation.forbid(unit, "attack", Facts(unit.id, target.id, attack=INVASION))
    if bolster:
        require_receptive(target)
    return target


def use_tech(play: Play, unit: Unit, action: TechOption) -> None:
    target = play.unit(action.target)
    hostile = target.side is not unit.side
    if isinstance(action, act.Invade) and hostile:
        source = Source(unit.id, "", INVASION.name, bearer=unit.id, tech=True)
        steps = _INVADED_BY_AN_ENEMY if unit.kind is Kind.NPC else INVADED
        rider = Run(unit=unit.id, source=source, facts=Facts(unit.id, target.id), steps=steps)
        attacks.strike(play, unit, Volley(INVASION, [target], unit.spaces), rider)
        return
    play.tell(ev.Did(unit=unit.id, deed=action.type, target=target.id))
    match action:
        case act.Invade():
            for status in _FRAGMENT:
                inflict(play, target, status, unit, tech=True)
        case act.Bolster():
            clear(play, target, Status.BOLSTERED)
            inflict(play, target, Status.BOLSTERED, unit, tech=True)
        case act.LockOn():
            inflict(play, target, Status.LOCK_ON, unit, tech=True)
        case act.Scan():
            scan(play, target)
            play.announce("scans", Facts(unit.id, target.id, hex=target.hex))
    if hostile:
        clear(play, unit, Status.HIDDEN)


def scan(play: Play, target: Unit) -> None:
    for fitted in play.fitted(target):
        play.show(target, fitted.slot, announce=False)
    target.scanned = play.revealed = True
    play.tell(ev.Learned(unit=target.id, items=tuple(fitted.item.name for fitted in play.fitted(target))))
