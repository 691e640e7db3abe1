"""Who can react, and what gear can be used."""

from engine.core.contract import IllegalAction
from engine.lancer import events as ev
from engine.lancer.abilities.facts import Facts
from engine.lancer.content.amounts import formula
from engine.lancer.content.weapons import Tags
from engine.lancer.play import Play
from engine.lancer.rules.cascade import ais_of, is_cascading
from engine.lancer.rules.statuses import has
from engine.lancer.situation import Fitted, Situation
from engine.lancer.units import Unit, Usage
from engine.lancer.vocabulary import Kind, Status

_AGAIN = Usage("another reaction", "turn")


def is_crewed(situation: Situation, mech: Unit) -> bool:
    pilot = situation.field.units.get(mech.driver or mech.partner or "")
    return pilot is not None and pilot.aboard == mech.id and not pilot.marked(Status.DOWN_AND_OUT)


def can_act(situation: Situation, unit: Unit) -> bool:
    """Whether it takes turns of its own."""
    if unit.fate:
        return False
    if unit.kind is Kind.MECH:
        is_due_back = any(situation.field.lasting(active).away for active in unit.effects)
        if unit.hex is None and situation.field.round and not is_due_back:
            return False
        if is_crewed(situation, unit) or any(
            ai.gear.cascading or not ai.item.tags.no_control for ai in ais_of(situation, unit)
        ):
            return True
        return situation.can(unit, "act without a pilot") is not None
    if unit.kind is Kind.PILOT:
        is_driving = unit.aboard is not None and situation.field.units[unit.aboard].driver == unit.id
        return unit.aboard != unit.partner and not is_driving and not unit.marked(Status.DOWN_AND_OUT)
    return unit.kind is Kind.NPC


def can_react(
    situation: Situation, unit: Unit, *about: str, prepared: bool = False, uncounted: bool = False
) -> bool:
    """One reaction in each turn, anyone's. While it holds a prepared action, that is its only one."""
    return (
        (
            uncounted
            or unit.reacted_in != situation.field.serial
            or unit.used.count(_AGAIN) < situation.added(unit, "reactions")
        )
        and unit.is_present
        and (unit.prepared is not None) == prepared
        and can_act(situation, unit)
        and not any(has(situation, unit, status) for status in (Status.STUNNED, Status.JAMMED, Status.BRACED))
        and not is_tied_up(situation, unit, *about)
        and not situation.cannot(unit, "react")
        and not is_cascading(situation, unit)
    )


def is_tied_up(situation: Situation, unit: Unit, *about: str) -> bool:
    """Under the core rules, nobody in a grapple can Boost or react."""
    is_held = situation.field.rules.grapples_any_size and has(situation, unit, Status.GRAPPLED)
    return is_held and not situation.can(unit, "act while grappling", Facts(unit.id, unit.id, about))


def spend_reaction(play: Play, unit: Unit, name: str | None = None) -> None:
    """A named one cannot be taken again until the start of its next turn."""
    if unit.reacted_in == play.field.serial:
        unit.used = (*unit.used, _AGAIN)
    unit.reacted_in = play.field.serial
    unit.note("reacted")
    play.announce("acted", Facts(unit.id, unit.id, ("reaction", *([name] if name else ()))))
    if name:
        unit.spent = (*unit.spent, name)


def require_usable(situation: Situation, unit: Unit, slot: int) -> Fitted:
    fitted = situation.in_slot(unit, slot)
    if fault := fitted.fault:
        raise IllegalAction(f"{fitted.item.name} {fault}.")
    return fitted


def expend(play: Play, unit: Unit, fitted: Fitted, charges: int = 1) -> None:
    gear, item = play.loadouts[unit.id][fitted.slot], fitted.item
    play.show(unit, fitted.slot, announce=False)
    if item.tags.loading or item.tags.recharge or item.once:
        play.refit(unit, fitted.slot, ready=False)
    if spent := min(gear.charges or 0, charges):
        play.refit(unit, fitted.slot, charges=(gear.charges or 0) - spent)
        play.announce("expends", Facts(unit.id, unit.id, number=spent))


def leave_to_the_table(play: Play, unit: Unit, fitted: Fitted) -> None:
    """No effect is ignored in silence."""
    if fitted.item.manual:
        play.tell(ev.Did(unit=unit.id, deed="manual", detail=fitted.item.name))


def self_heat(play: Play, tags: Tags) -> int:
    return tags.heat_self + (formula(tags.heat_dice).roll(play.dice) if tags.heat_dice else 0)


def unloaded(situation: Situation, unit: Unit) -> list[Fitted]:
    if all(gear.ready for gear in situation.loadouts.get(unit.id, ())):
        return []
    return [fitted for fitted in situation.working(unit) if fitted.is_unloaded]


def reload_all(
    play: Play, unit: Unit, most: int | None = None, slots: list[int] | None = None
) -> list[Fitted]:
    """If only so many are reloaded, they are the hardest-hitting."""
    empty = [fitted for fitted in unloaded(play, unit) if slots is None or fitted.slot in slots]
    empty = sorted(empty, key=lambda fitted: -fitted.item.mean_damage)[:most]
    for fitted in empty:
        play.refit(unit, fitted.slot, ready=True)
    if empty:
        play.announce("reloads", Facts(unit.id, unit.id))
    return empty
