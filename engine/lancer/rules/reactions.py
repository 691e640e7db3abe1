"""Brace, Overwatch and prepared actions. Each interrupts, and asks its owner unless they have a habit."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from engine.core.contract import IllegalAction
from engine.core.frozen import replace
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.agenda import Blow, FollowThrough, Notice, OfferPrepared
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.heat_risk import meltdown_chance, overheats, risk_of
from engine.lancer.play import Play
from engine.lancer.rules import action_table, weapons
from engine.lancer.rules.aiming import Volley, aim, odds
from engine.lancer.rules.damage import damage_now, taken_from
from engine.lancer.rules.readiness import can_react, spend_reaction
from engine.lancer.rules.shaping import armament, may_threaten
from engine.lancer.rules.statuses import clear, inflict
from engine.lancer.situation import Fitted, Situation
from engine.lancer.state import Prompt, Question
from engine.lancer.targeting import best_weapons
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Cost, Habit, Kind, Reaction, Status, Trigger
from engine.lancer.wreck_risk import points_lost

ONLY_FOR = {
    Habit.GRAVE: Reaction.BRACE,
    Habit.SAVING: Reaction.BRACE,
    Habit.SAFE: Reaction.OVERWATCH,
    Habit.FREE: Reaction.OVERWATCH,
}


def offer_brace(play: Play, unit: Unit) -> None:
    blow = play.agenda[0]
    assert isinstance(blow, Blow)
    may_brace = unit.kind is Kind.MECH or (unit.kind is Kind.PILOT and play.field.rules.pilots_brace)
    if (
        not may_brace
        or unit.brace is Habit.NEVER
        or Reaction.BRACE in unit.spent
        or not can_react(play, unit, Reaction.BRACE)
    ):
        return
    bare, prompt = taken_from(play, unit, blow.harm), brace_prompt(play, unit, blow)
    is_grave = prompt.loss[0] >= unit.hp or meltdown_chance(
        play, unit, overheats(unit, unit.heat + bare.heat)
    )
    if not (bare.damage or bare.burn or bare.heat) or (unit.brace is Habit.GRAVE and not is_grave):
        return
    if unit.brace in (Habit.ASK, Habit.GRAVE):
        play.field.prompt = prompt
    elif unit.brace is Habit.ALWAYS or _saves_a_point(play, unit, blow, prompt):
        brace(play, unit)


def _saves_a_point(play: Play, unit: Unit, blow: Blow, prompt: Prompt) -> bool:
    """Whether a Brace lessens the Structure or the Stress that the hit takes."""
    heat = taken_from(play, unit, blow.harm.model_copy(update={"braced": True})).heat
    bare, braced = (points_lost(unit, loss) for loss in prompt.loss)
    return braced < bare or overheats(unit, unit.heat + heat) < overheats(unit, unit.heat + prompt.heat)


def brace_prompt(play: Play, unit: Unit, blow: Blow) -> Prompt:
    bare, braced = (
        taken_from(play, unit, blow.harm.model_copy(update={"braced": braced})) for braced in (False, True)
    )
    loss = [max(0, damage_now(play, taken) - unit.overshield) for taken in (bare, braced)]
    return Prompt(
        question=Question.BRACE,
        seat=unit.seat,
        unit=unit.id,
        other=blow.harm.by,
        loss=(loss[0], loss[1]),
        burn=bare.burn,
        heat=bare.heat,
    )


def brace(play: Play, unit: Unit) -> None:
    blow = play.agenda[0]
    assert isinstance(blow, Blow)
    play.agenda[0] = blow.model_copy(update={"harm": blow.harm.model_copy(update={"braced": True})})
    spend_reaction(play, unit, Reaction.BRACE)
    play.tell(ev.Did(unit=unit.id, deed=Reaction.BRACE))
    inflict(play, unit, Status.BRACED, unit)
    clear(play, unit, Status.HIDDEN)


def watchers(situation: Situation, unit: Unit) -> list[Fitted]:
    """The weapons that it could Overwatch with."""
    return situation.remembered(("watchers", unit.id), lambda: _watchers(situation, unit))


def _watchers(situation: Situation, unit: Unit) -> list[Fitted]:
    return [
        fitted
        for fitted in armament(situation, unit)
        if (
            weapons.size_of(fitted) is not WeaponSize.SUPERHEAVY
            or weapons.allows(situation, unit, fitted, "skirmish")
        )
        and not fitted.item.tags.ordnance
        and fitted.fault is None
    ]


def may_overwatch(situation: Situation, unit: Unit) -> bool:
    return (
        unit.overwatch is not Habit.NEVER
        and unit.spent.count(Reaction.OVERWATCH) <= situation.added(unit, "overwatches")
        and can_react(situation, unit)
    )


def overwatch_shots(situation: Situation, unit: Unit, mover: Unit) -> dict[int, Volley]:
    """By the slot of each weapon that has the mover within its Threat, or of the hardest-hitting few."""
    return dict(
        _aimed_at(situation, unit, mover, best_weapons(situation, unit, _in_threat(situation, unit, mover)))
    )


def _in_threat(situation: Situation, unit: Unit, mover: Unit) -> list[Fitted]:
    distance = unit.gap(mover)
    if not may_threaten(situation, unit, distance):
        return []
    return [
        each for each in watchers(situation, unit) if each.item.weapon and distance <= each.item.weapon.threat
    ]


def _aimed_at(
    situation: Situation, unit: Unit, mover: Unit, armed: Sequence[Fitted]
) -> Iterator[tuple[int, Volley]]:
    for slot, _, _ in armed:
        with suppress(IllegalAction):
            yield slot, aim(situation, unit, act.Skirmish(weapon=slot, target=mover.id), "overwatch")


def best_overwatch(situation: Situation, unit: Unit, mover: Unit) -> int | None:
    """The hardest-hitting weapon that endangers no ally."""

    def expected(slot: int) -> float:
        chance = odds(situation, unit, shots[slot].attack, mover, shots[slot].origin).chance
        return situation.in_slot(unit, slot).item.mean_damage * chance

    shots = overwatch_shots(situation, unit, mover)
    safe = [slot for slot, volley in shots.items() if all(t.side is not unit.side for t in volley.targets)]
    allowed = [slot for slot in safe if _suits(situation, unit, act.Skirmish(weapon=slot, target=mover.id))]
    return max(allowed, key=expected, default=None)


def _suits(situation: Situation, unit: Unit, shot: act.Skirmish | act.Fire) -> bool:
    """Whether the unit's standing rule for Overwatch allows the shot."""
    if unit.overwatch not in (Habit.SAFE, Habit.FREE):
        return True
    tags = situation.in_slot(unit, shot.weapon).item.tags
    spends = (
        tags.loading or tags.limited or tags.recharge or tags.heat_self or tags.heat_dice or tags.overkill
    )
    return not (spends and unit.overwatch is Habit.FREE) and not risk_of(situation, unit, shot).overheat


def threatens(situation: Situation, unit: Unit, mover: Unit) -> bool:
    """Whether it could Overwatch the mover now."""
    if not _is_watching(situation, unit, mover):
        return False
    return any(
        _aimed_at(situation, unit, mover, best_weapons(situation, unit, _in_threat(situation, unit, mover)))
    )


def _is_watching(situation: Situation, unit: Unit, mover: Unit) -> bool:
    both_present = mover.is_present and unit.is_present
    return both_present and bool(_in_threat(situation, unit, mover)) and may_overwatch(situation, unit)


def provoke(play: Play, unit: Unit, mover: Unit) -> None:
    if not _is_watching(play, unit, mover):
        return
    if unit.overwatch is not Habit.ASK:
        if (slot := best_overwatch(play, unit, mover)) is None:
            return
        if not _risks_a_meltdown(play, unit, shot := act.Skirmish(weapon=slot, target=mover.id)):
            overwatch(play, unit, mover, shot)
            return
    if threatens(play, unit, mover):
        play.field.prompt = Prompt(question=Question.OVERWATCH, seat=unit.seat, unit=unit.id, other=mover.id)


def _risks_a_meltdown(situation: Situation, unit: Unit, shot: act.Skirmish | act.Fire) -> bool:
    """A player's mech never fires such a shot unasked."""
    return unit.kind is Kind.MECH and risk_of(situation, unit, shot).meltdown > 0


def overwatch(play: Play, unit: Unit, mover: Unit, shot: act.Shot) -> None:
    chosen = [fitted for fitted in _in_threat(play, unit, mover) if fitted.slot == shot.weapon]
    if not any(_aimed_at(play, unit, mover, chosen)) or shot.target != mover.id or shot.hex:
        raise IllegalAction(
            "An Overwatch is a Skirmish against the mover, with a weapon whose Threat reaches it."
        )
    fitted, volley = play.in_slot(unit, shot.weapon), aim(play, unit, shot, "overwatch")
    spend_reaction(play, unit, Reaction.OVERWATCH)
    play.tell(ev.Did(unit=unit.id, deed=Reaction.OVERWATCH, target=mover.id, detail=fitted.item.name))
    weapons.discharge(play, unit, volley, shot.using)
    play.then(FollowThrough(unit=unit.id, weapon=shot.weapon, target=mover.id, way="overwatch"))
    play.then(Notice(unit=unit.id, trigger=Trigger.ACTS))
    play.announce_later("acted", Facts(unit.id, mover.id, ("skirmish",)))


def follow_through(play: Play, unit: Unit, task: FollowThrough) -> None:
    """As a reaction, a Skirmish fires its mount's auxiliary weapon at the same target, if that is safe."""
    mount = play.in_slot(unit, task.weapon).gear.mount
    for fitted in watchers(play, unit):
        is_auxiliary = weapons.size_of(fitted) is WeaponSize.AUXILIARY and fitted.gear.mount == mount
        if is_auxiliary and fitted.slot != task.weapon:
            shot = act.Fire(weapon=fitted.slot, target=task.target)
            try:
                volley = aim(play, unit, shot, task.way)
            except IllegalAction:
                continue
            spares_allies = all(target.side is not unit.side for target in volley.targets)
            is_allowed = task.way != "overwatch" or _suits(play, unit, shot)
            if spares_allies and is_allowed and not _risks_a_meltdown(play, unit, shot):
                volley = volley._replace(attack=replace(volley.attack, changes=task.changes))
                weapons.discharge(play, unit, weapons.without_bonus(volley))
                return


def notice(play: Play, unit: Unit, task: Notice) -> None:
    for other in play.field.present():
        held = other.prepared
        if held is None or held.trigger is not task.trigger or not unit.is_present:
            continue
        watched = held.who == unit.id if held.who else unit.side is not other.side
        if watched and not unit.marked(Status.HIDDEN) and play.sees(other, unit):
            play.then(OfferPrepared(unit=other.id, other=unit.id))


def require_held(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    is_held = unit.prepared is not None and action.type == unit.prepared.action
    if not is_held or action_table.listed_price(situation, unit, action).cost is not Cost.QUICK:
        raise IllegalAction("That is not the quick action that you prepared.")


def require_prepared(situation: Situation, unit: Unit, action: act.UnitAction) -> None:
    require_held(situation, unit, action)
    if check := action_table.RULES[type(action)].check:
        check(situation, unit, action)


def take_prepared(play: Play, unit: Unit, action: act.UnitAction) -> None:
    unit.prepared = None
    spend_reaction(play, unit)
    action_table.perform(play, unit, action)
    if isinstance(action, act.Skirmish) and action.target and play.turn.unit != unit.id:
        play.then(FollowThrough(unit=unit.id, weapon=action.weapon, target=action.target))
    elif not isinstance(action, act.Hide | act.Shot):
        clear(play, unit, Status.HIDDEN)
