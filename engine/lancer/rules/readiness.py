"""Who can react, and what gear can be used."""

from engine.core.contract import IllegalAction
from engine.lancer import events as ev
from engine.lancer.content.amounts import formula
from engine.lancer.content.items import Tags
from engine.lancer.play import Play
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, Situation
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Kind, Status


def is_crewed(situation: Situation, mech: Unit) -> bool:
    pilot = situation.field.units.get(mech.partner or "")
    return pilot is not None and pilot.aboard == mech.id and not pilot.marked(Status.DOWN_AND_OUT)


def can_act(situation: Situation, unit: Unit) -> bool:
    """Whether it takes turns of its own."""
    if unit.fate:
        return False
    if unit.kind is Kind.MECH:
        return is_crewed(situation, unit) or situation.has_knack(unit, "autopilot")
    if unit.kind is Kind.PILOT:
        return unit.aboard != unit.partner and not unit.marked(Status.DOWN_AND_OUT)
    return unit.kind is Kind.NPC


def can_react(situation: Situation, unit: Unit, *, prepared: bool = False) -> bool:
    """One reaction in each turn, anyone's. While it holds a prepared action, that is its only one."""
    return (
        unit.reacted_in != situation.field.serial
        and unit.is_present
        and (unit.prepared is not None) == prepared
        and can_act(situation, unit)
        and not any(has(situation, unit, status) for status in (Status.STUNNED, Status.JAMMED, Status.BRACED))
        and not (situation.field.rules.grapples_any_size and has(situation, unit, Status.GRAPPLED))
    )


def spend_reaction(play: Play, unit: Unit, name: str | None = None) -> None:
    """A named one cannot be taken again until the start of its next turn."""
    unit.reacted_in = play.field.serial
    if name:
        unit.spent = (*unit.spent, name)


def fault_of(fitted: Fitted) -> str | None:
    """Why it cannot be used now."""
    gear, item = fitted.gear, fitted.item
    if gear.destroyed:
        return "is destroyed"
    if gear.charges == 0:
        return "has no charges left"
    if gear.lying_at:
        return f"lies at {gear.lying_at}"
    if gear.ready:
        return None
    if item.once:
        return f"is used up until the next {item.once}"
    return "is recharging" if item.tags.recharge else "needs reloading"


def require_usable(situation: Situation, unit: Unit, slot: int) -> Fitted:
    fitted = situation.in_slot(unit, slot)
    if fault := fault_of(fitted):
        raise IllegalAction(f"{fitted.item.name} {fault}.")
    return fitted


def expend(play: Play, unit: Unit, fitted: Fitted) -> None:
    gear, item = fitted.gear, fitted.item
    play.show(unit, fitted.slot, announce=False)
    if item.tags.loading or item.tags.recharge or item.once:
        play.refit(unit, fitted.slot, ready=False)
    if gear.charges:
        play.refit(unit, fitted.slot, charges=gear.charges - 1)


def leave_to_the_table(play: Play, unit: Unit, fitted: Fitted) -> None:
    """No effect is ignored in silence."""
    if fitted.item.manual:
        play.tell(ev.Did(unit=unit.id, deed="manual", detail=fitted.item.name))


def self_heat(play: Play, tags: Tags) -> int:
    return tags.heat_self + (formula(tags.heat_dice).roll(play.dice) if tags.heat_dice else 0)


def unloaded(situation: Situation, unit: Unit) -> list[Fitted]:
    """A weapon stays unloaded in a profile that is not itself Loading."""
    spent = [fitted for fitted in situation.working(unit) if not fitted.gear.ready]
    return [
        each for each in spent if each.item.tags.loading or not (each.item.once or each.item.tags.recharge)
    ]


def reload_all(play: Play, unit: Unit) -> None:
    for fitted in unloaded(play, unit):
        play.refit(unit, fitted.slot, ready=True)
