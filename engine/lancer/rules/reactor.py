"""Overcharge, Stabilize, Shut Down, Boot Up and Self-Destruct."""

from engine.core.contract import IllegalAction
from engine.lancer import actions as act
from engine.lancer import events as ev
from engine.lancer.abilities import lasting
from engine.lancer.content.amounts import formula
from engine.lancer.play import Play
from engine.lancer.rules import cascade, heat, readiness
from engine.lancer.rules.damage import set_burn, take_heat
from engine.lancer.rules.statuses import clear, clear_where, mark
from engine.lancer.situation import Situation
from engine.lancer.units import Mark, Unit
from engine.lancer.vocabulary import CLEARABLE, Kind, Status

OVERCHARGE_HEAT = ("1", "1d3", "1d6", "1d6+4")


def overcharge_heat(situation: Situation, unit: Unit) -> str:
    return OVERCHARGE_HEAT[
        min(unit.overcharges, max(0, 3 + min(0, situation.added(unit, "overcharge steps"))))
    ]


def overcharge(play: Play, unit: Unit, action: act.Overcharge) -> None:
    amount = overcharge_heat(play, unit)
    unit.overcharges += 1
    play.turn.extra += 1
    play.tell(ev.Did(unit=unit.id, deed=action.type, detail=amount))
    take_heat(play, unit, formula(amount).roll(play.dice))


def clearable(unit: Unit) -> list[Status]:
    """A condition that it brought on itself does not count, nor one that a lasting effect keeps up."""
    marked = {old.status for old in unit.marks if old.by != unit.id and old.effect is None}
    return [status for status in CLEARABLE if status in marked]


def check_stabilize(situation: Situation, unit: Unit, action: act.Stabilize) -> Unit:
    """Returns whose condition is cleared."""
    if unit.kind is Kind.NPC and (action.main, action.also) != ("cool", "reload"):
        raise IllegalAction("An enemy's Stabilize only cools and reloads.")
    if action.main == "repair" and not situation.repairs_of(unit):
        raise IllegalAction("You have no repairs left. You can still cool.")
    if action.main == "repair":
        situation.forbid(unit, "be healed")
    if action.also != "clear":
        return unit
    patient = situation.unit(action.ally or unit.id)
    if patient.side is not unit.side or not patient.is_present:
        raise IllegalAction("You can only clear a condition on yourself or on an ally in the fight.")
    if unit.gap(patient) > 1 and not situation.field.rules.stabilizes_any_ally:
        raise IllegalAction("Under the core rules that ally has to be adjacent.")
    if action.clear not in clearable(patient):
        raise IllegalAction("Stabilize clears a condition that someone else caused, and never a status.")
    return patient


def stabilize(play: Play, unit: Unit, action: act.Stabilize) -> None:
    patient = check_stabilize(play, unit, action)
    play.tell(ev.Did(unit=unit.id, deed=action.type, detail=f"{action.main} {action.also}"))
    if action.main == "cool":
        heat.cool(play, unit)
    else:
        play.spend_repairs(unit, 1)
        unit.hp = unit.stats.hp
    if action.also == "reload":
        readiness.reload_all(play, unit)
    elif action.also == "burn":
        set_burn(play, unit, 0)
    else:
        clear_where(
            play,
            patient,
            lambda old: old.status is action.clear and old.by != patient.id and old.effect is None,
        )


def shut_down(play: Play, unit: Unit, action: act.ShutDown) -> None:
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    heat.cool(play, unit)
    cascade.end(play, unit)
    lasting.end_where(play, lambda bearer, old: bearer is unit and old.tech, silent=True)
    clear_where(play, unit, lambda old: old.tech or old.status is Status.LOCK_ON)
    mark(play, unit, Mark(status=Status.SHUT_DOWN, by=unit.id))


def check_boot_up(situation: Situation, unit: Unit, action: act.BootUp) -> None:
    if not unit.marked(Status.SHUT_DOWN):
        raise IllegalAction("Your mech is not Shut Down.")
    if unit.marked(Status.STUNNED):
        raise IllegalAction("You cannot Boot Up while something else has you Stunned.")
    if unit.kind is Kind.MECH and not readiness.is_crewed(situation, unit):
        raise IllegalAction("Only a pilot inside the mech can boot it up.")


def boot_up(play: Play, unit: Unit, action: act.BootUp) -> None:
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    clear(play, unit, Status.SHUT_DOWN)


def self_destruct(play: Play, unit: Unit, action: act.SelfDestruct) -> None:
    play.tell(ev.Did(unit=unit.id, deed=action.type))
    heat.start_meltdown(play, unit, action.turns)


def check_avert(situation: Situation, unit: Unit, action: act.Avert) -> None:
    if unit.meltdown is None:
        raise IllegalAction("Your reactor is not melting down.")
    if not unit.meltdown.avertable:
        raise IllegalAction("Nothing can stop this meltdown unless you win first. Eject, and run.")


def avert(play: Play, unit: Unit, action: act.Avert) -> None:
    heat.try_to_avert(play, unit)
