"""Skirmish, Barrage, Fight, auxiliary weapons and Reload."""

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts, Style
from engine.lancer.abilities.paying import use_up
from engine.lancer.agenda import Run
from engine.lancer.content.abilities.modifiers import Permit
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.play import Play
from engine.lancer.rules import readiness
from engine.lancer.rules.aiming import Volley, aim
from engine.lancer.rules.attacks import strike
from engine.lancer.rules.shaping import armament, as_fitted, attack_with, chosen_variants, facts_of
from engine.lancer.rules.space import around
from engine.lancer.rules.statuses import forbid
from engine.lancer.situation import Fitted, Situation
from engine.lancer.state import FollowUp
from engine.lancer.units import Unit, weapon_usage
from engine.lancer.vocabulary import Kind, Status

_TAGGED_ALONG = "tagged along"


def size_of(fitted: Fitted) -> WeaponSize | None:
    return fitted.item.weapon.size if fitted.item.weapon else None


def require_weapon(situation: Situation, unit: Unit, shot: act.Shot) -> Fitted:
    """All that a shot needs but a target."""
    fitted = as_fitted(situation, unit, readiness.require_usable(situation, unit, shot.weapon), shot.using)
    name, size = fitted.item.name, size_of(fitted)
    if size is None:
        raise IllegalAction(f"{name} is not a weapon.")
    if unit.marked(Status.JAMMED) and not allows(situation, unit, fitted, "attack while jammed"):
        forbid(situation, unit, "use a weapon", Status.JAMMED)
    is_too_big = size is WeaponSize.SUPERHEAVY and not allows(situation, unit, fitted, "skirmish")
    if is_too_big and not isinstance(shot, act.Barrage):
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


def allows(situation: Situation, unit: Unit, fitted: Fitted, permit: Permit) -> bool:
    """Whether the unit can do that with this weapon."""
    if not situation.hooks.of(unit.id, f"can {permit}"):
        return False
    return bool(situation.can(unit, permit, Facts(unit.id, attack=attack_with(situation, unit, fitted.slot))))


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


def deals_bonus(situation: Situation, unit: Unit, fitted: Fitted, shot: act.Shot) -> bool:
    """A weapon that can follow any other makes a free attack of its own, and is no mere auxiliary."""
    is_auxiliary = fires_as_auxiliary(situation, unit, fitted, shot)
    return not is_auxiliary or allows(situation, unit, fitted, "follow any weapon")


def may_follow(shot: act.Shot, fired: Fitted, other: Fitted) -> bool:
    """Whether the other weapon can be fired as a part of the action that starts with that shot."""
    if isinstance(shot, act.Barrage) and WeaponSize.SUPERHEAVY not in (size_of(fired), size_of(other)):
        return True
    return size_of(other) is WeaponSize.AUXILIARY and other.gear.mount == fired.gear.mount


def check_shot(situation: Situation, unit: Unit, shot: act.Shot) -> Volley:
    require_weapon(situation, unit, shot)
    return aim(situation, unit, shot)


def shoot(play: Play, unit: Unit, shot: act.Skirmish | act.Barrage | act.Fire | act.Fight) -> None:
    fitted = play.in_slot(unit, shot.weapon)
    volley, auxiliary = aim(play, unit, shot), fires_as_auxiliary(play, unit, fitted, shot)
    mounts = () if fitted.gear.mount is None else (fitted.gear.mount,)
    volley = volley if deals_bonus(play, unit, fitted, shot) else without_bonus(volley)
    if isinstance(shot, act.Fire):
        old = _follow_up(play)
        if auxiliary and allows(play, unit, fitted, "follow any weapon"):
            play.turn.taken = (*play.turn.taken, _TAGGED_ALONG)
        play.turn.follow = FollowUp(
            second_weapon=old.second_weapon and auxiliary,
            mounts=tuple(m for m in old.mounts if m not in mounts) if auxiliary else old.mounts + mounts,
            fired=(*old.fired, fitted.slot),
            steady=old.steady,
        )
    elif play.turn.unit == unit.id and not isinstance(shot, act.Fight):
        second = isinstance(shot, act.Barrage) and volley.attack.weapon.size is not WeaponSize.SUPERHEAVY
        play.turn.follow = FollowUp(
            second_weapon=second,
            mounts=mounts + _tagging_along(play, unit),
            fired=(fitted.slot,),
            steady=play.turn.steady,
        )
    play.tell(ev.Did(unit=unit.id, deed=shot.type, hex=shot.hex, detail=fitted.item.name))
    discharge(play, unit, volley, shot.using)


def _tagging_along(play: Play, unit: Unit) -> tuple[int, ...]:
    """The mounts whose weapon may still follow any other this turn."""
    if _TAGGED_ALONG in play.turn.taken or not play.hooks.of(unit.id, "can follow any weapon"):
        return ()
    along = [each for each in armament(play, unit) if allows(play, unit, each, "follow any weapon")]
    return tuple(each.gear.mount for each in along if each.gear.mount is not None)


def discharge(
    play: Play, unit: Unit, volley: Volley, using: str | None = None, rider: Run | None = None
) -> None:
    """It spends the weapon and any variants, and makes the attack."""
    attack, first = volley.attack, next(iter(volley.targets), None)
    assert attack.slot is not None
    fitted = play.in_slot(unit, attack.slot)
    as_fired = fitted._replace(item=fitted.item.model_copy(update={"tags": attack.tags}))
    readiness.expend(play, unit, as_fired, int(not fitted.item.spare_charges))
    unit.used += (weapon_usage("fired", attack.slot),)
    if attack.style is Style.THROWN and first:
        beside = [spot for spot in around(first, 1) if spot in play.terrain.at]
        play.refit(unit, fitted.slot, lying_at=min(beside, key=unit.at.distance))
    facts = replace(facts_of(unit, attack, first), hex=volley.aimed or (first.hex if first else None))
    variants = chosen_variants(play, unit, using)
    for source, ability, *_ in variants:
        play.tell(ev.Used(unit=unit.id, name=source.name))
        play.then(*[Run(unit=unit.id, source=source, facts=facts, steps=ability.do)] * bool(ability.do))
    strike(play, unit, volley, rider)
    use_up(play, variants, facts)
    readiness.leave_to_the_table(play, unit, fitted)


def without_bonus(volley: Volley) -> Volley:
    return volley._replace(attack=replace(volley.attack, bonus=False))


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
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    readiness.reload_all(play, unit)
