"""Skirmish, Barrage, Fight, auxiliary weapons and Reload."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.content.items import WeaponSize
from engine.lancer.play import Play
from engine.lancer.rules import readiness
from engine.lancer.rules.aiming import Style, Volley, aim
from engine.lancer.rules.attacks import strike
from engine.lancer.rules.space import around
from engine.lancer.rules.statuses import forbid
from engine.lancer.situation import Fitted, Situation
from engine.lancer.state import FollowUp
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status

_TAGGED_ALONG = "tagged along"


def size_of(fitted: Fitted) -> WeaponSize | None:
    return fitted.item.weapon.size if fitted.item.weapon else None


def require_weapon(situation: Situation, unit: Unit, shot: act.Shot) -> Fitted:
    """All that a shot needs but a target."""
    if unit.marked(Status.JAMMED) and not _fires_while_jammed(situation, unit, shot):
        forbid(situation, unit, "use a weapon", Status.JAMMED)
    fitted = readiness.require_usable(situation, unit, shot.weapon)
    name, size = fitted.item.name, size_of(fitted)
    if size is None:
        raise IllegalAction(f"{name} is not a weapon.")
    if size is WeaponSize.SUPERHEAVY and not isinstance(shot, act.Barrage):
        raise IllegalAction(f"{name} is Superheavy, so it takes a whole Barrage.")
    follow = _follow_up(situation) if isinstance(shot, act.Fire) else None
    if follow and not (
        _is_auxiliary(follow, fitted) or (follow.second_weapon and fitted.slot not in follow.fired)
    ):
        raise IllegalAction(
            "Only a Barrage's second weapon, or an Auxiliary on a mount that fired, can follow."
        )
    if fitted.item.tags.ordnance and not (follow.steady if follow else is_steady(situation, unit)):
        raise IllegalAction(f"{name} is Ordnance: fire it before you move or act, and never as an Overwatch.")
    return fitted


def _fires_while_jammed(situation: Situation, unit: Unit, shot: act.Shot) -> bool:
    weapon = situation.has_knack(unit, "shielded guns") and situation.in_slot(unit, shot.weapon).item.weapon
    return bool(weapon and not weapon.melee)


def is_steady(situation: Situation, unit: Unit) -> bool:
    field = situation.field
    if field.prompt:
        return unit.prepared is not None and unit.prepared.steady
    return field.turn is not None and field.turn.steady


def _follow_up(situation: Situation) -> FollowUp:
    turn = situation.field.turn
    if turn is None or turn.follow is None or not turn.follow.fired:
        raise IllegalAction("There is no attack to follow up. Start with a Skirmish or a Barrage.")
    return turn.follow


def _is_auxiliary(follow: FollowUp, fitted: Fitted) -> bool:
    return (
        size_of(fitted) is WeaponSize.AUXILIARY
        and fitted.gear.mount in follow.mounts
        and fitted.slot not in follow.fired
    )


def fires_as_auxiliary(situation: Situation, unit: Unit, fitted: Fitted, shot: act.Shot) -> bool:
    """With no attack of its own turn to follow up, the shot follows a reaction, as only an auxiliary can."""
    turn = situation.field.turn
    follow = turn.follow if turn and turn.unit in (unit.id, unit.partner) else None
    return isinstance(shot, act.Fire) and (not (follow and follow.fired) or _is_auxiliary(follow, fitted))


def may_follow(shot: act.Shot, fired: Fitted, other: Fitted) -> bool:
    """Whether the other weapon can be fired as a part of the action that starts with that shot."""
    if isinstance(shot, act.Barrage) and WeaponSize.SUPERHEAVY not in (size_of(fired), size_of(other)):
        return True
    return size_of(other) is WeaponSize.AUXILIARY and other.gear.mount == fired.gear.mount


def check_shot(situation: Situation, unit: Unit, shot: act.Shot) -> Volley:
    return aim(situation, unit, require_weapon(situation, unit, shot).item, shot)


def shoot(play: Play, unit: Unit, shot: act.Skirmish | act.Barrage | act.Fire | act.Fight) -> None:
    fitted = play.in_slot(unit, shot.weapon)
    volley, auxiliary = aim(play, unit, fitted.item, shot), fires_as_auxiliary(play, unit, fitted, shot)
    mounts = () if fitted.gear.mount is None else (fitted.gear.mount,)
    if isinstance(shot, act.Fire):
        old = _follow_up(play)
        if auxiliary and fitted.item.weapon and fitted.item.weapon.tags_along:
            play.turn.taken = (*play.turn.taken, _TAGGED_ALONG)
        play.turn.follow = FollowUp(
            second_weapon=old.second_weapon and auxiliary,
            mounts=tuple(m for m in old.mounts if m not in mounts) if auxiliary else old.mounts + mounts,
            fired=(*old.fired, fitted.slot),
            steady=old.steady,
        )
    elif play.turn.unit == unit.id and not isinstance(shot, act.Fight):
        second = isinstance(shot, act.Barrage) and size_of(fitted) is not WeaponSize.SUPERHEAVY
        play.turn.follow = FollowUp(
            second_weapon=second,
            mounts=mounts + _tagging_along(play, unit),
            fired=(fitted.slot,),
            steady=play.turn.steady,
        )
    play.tell(ev.Did(unit=unit.id, deed=shot.type, hex=shot.hex, detail=fitted.item.name))
    discharge(play, unit, fitted, volley, shot, bonus=not auxiliary)


def _tagging_along(play: Play, unit: Unit) -> tuple[int, ...]:
    """The mounts whose weapon may still follow any other this turn."""
    return tuple(
        gear.mount
        for _, gear, item in play.working(unit)
        if item.weapon
        and item.weapon.tags_along
        and gear.mount is not None
        and _TAGGED_ALONG not in play.turn.taken
    )


def discharge(play: Play, unit: Unit, fitted: Fitted, volley: Volley, shot: act.Shot, *, bonus: bool) -> None:
    readiness.expend(play, unit, fitted)
    if volley.attack.style is Style.THROWN:
        beside = [spot for spot in around(volley.targets[0], 1) if spot in play.terrain.at]
        play.refit(unit, fitted.slot, lying_at=min(beside, key=unit.at.distance))
    strike(play, unit, volley, bonus=bonus, keep_lock=bool(shot.keep_lock), knockback=not shot.no_knockback)
    readiness.leave_to_the_table(play, unit, fitted)


def retrieve(play: Play, unit: Unit) -> None:
    """Picking up a thrown weapon is free, so it is done for the player."""
    for slot, gear in enumerate(play.loadouts[unit.id]):
        if gear.lying_at and any(gear.lying_at.distance(space) <= 1 for space in unit.spaces):
            play.refit(unit, slot, lying_at=None)
            play.tell(ev.Did(unit=unit.id, deed="retrieve", detail=play.in_slot(unit, slot).item.name))


def require_reload_action(situation: Situation, unit: Unit) -> None:
    if unit.kind is not Kind.PILOT and not situation.field.rules.mechs_reload:
        raise IllegalAction("Under the core rules a mech reloads by Stabilizing.")


def check_reload(situation: Situation, unit: Unit, action: act.Reload) -> None:
    require_reload_action(situation, unit)
    if not readiness.unloaded(situation, unit):
        raise IllegalAction("Nothing needs reloading.")


def reload(play: Play, unit: Unit, action: act.Reload) -> None:
    readiness.reload_all(play, unit)
    play.tell(ev.Did(unit=unit.id, deed=action.type))
