"""Reading what a player typed."""

from bot.screens.lancer.labels import label
from bot.screens.lancer.menu_entries import use_label
from bot.screens.matching import maybe_hex, name_in, read_hex, resolve
from bot.tables.table import Refusal
from engine.core.letters import ordinary
from engine.lancer import actions as act
from engine.lancer.choices import actor, destinations
from engine.lancer.rules import movement
from engine.lancer.rules.action_table import is_legal
from engine.lancer.rules.systems import actions_of
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.vocabulary import Gait, Side, UnitId


def own_actor(view: View) -> Unit:
    if view.seat is None or view.seat != view.field.awaited:
        raise Refusal("It is not your turn.")
    return actor(view)


def read_unit(view: View, text: str) -> UnitId:
    """By its token, its hex or its name."""
    field, typed = view.field, name_in(text)
    headline = {unit.id: unit for unit in field.present()}
    for token in (ordinary(typed), ordinary(typed).upper()):
        if token in headline or (token in field.units and not token.islower()):
            return token
    if (spot := maybe_hex(text)) and (
        there := [unit.id for unit in headline.values() if spot in unit.spaces]
    ):
        return there[0]
    everyone = {label(field, unit): unit for unit in field.units}
    if exact := everyone.get(text) or everyone.get(typed):
        return exact
    return resolve(text, {label(field, unit): unit for unit in headline or field.units}, "unit")


def weapon_slots(view: View, unit: Unit, kind: type[act.Shot]) -> dict[str, int]:
    """By name. Of two alike, the one that could fire comes last, and so stands for both."""

    def could_fire(slot: int) -> bool:
        turn = view.field.turn
        fired = turn.follow.fired if turn and turn.follow and kind is act.Fire else ()
        return view.in_slot(unit, slot).fault is None and slot not in fired

    slots = [slot for slot, _, item in view.fitted(unit) if item.weapon]
    return {
        view.in_slot(unit, slot).item.name: slot
        for slot in sorted(slots, key=lambda slot: (could_fire(slot), -slot))
    }


def read_aim(view: View, text: str | None, *, at_hexes: bool) -> dict[str, object]:
    if not text:
        return {}
    spot = maybe_hex(text) if at_hexes else None
    return {"hex": spot} if spot else {"target": read_unit(view, text)}


def read_shot(
    view: View, kind: type[act.Shot], weapon: str, target: str | None, **choices: bool | None
) -> act.Shot:
    unit, prompt = own_actor(view), view.field.prompt
    slot = resolve(weapon, weapon_slots(view, unit, kind), "weapon")
    stats = view.in_slot(unit, slot).item.weapon
    aim = read_aim(view, target or (prompt.other if prompt else None), at_hexes=bool(stats and stats.area))
    return kind.model_validate({"weapon": slot} | aim | choices)


def uses(view: View, unit: Unit) -> dict[str, act.Activate]:
    return {use_label(view, unit, action): action for action, _ in actions_of(view, unit)}


def read_activation(view: View, gear: str, target: str | None) -> act.Activate:
    action = resolve(gear, uses(view, own_actor(view)), "gear")
    return action.model_copy(update=read_aim(view, target, at_hexes=True))


def read_step(
    view: View, text: str, *, boost: bool, gait: Gait | None = None, haul: bool = True
) -> act.UnitAction:
    """Unless a gait is named, it takes whichever gets there."""
    unit, spot = own_actor(view), read_hex(text)
    if gait is None:
        ways = destinations(view, unit, boost=boost) if unit.is_present else {}
        gait = ways[spot].gait if spot in ways else Gait.WALK
    if boost:
        return act.Boost(hex=spot, gait=gait)
    move = act.Move(
        hex=spot, gait=gait, haul=haul and unit.side is Side.PARTY and movement.can_haul(view, unit)
    )
    if not view.field.prompt and not is_legal(view, unit, move) and is_legal(view, unit, act.Boost(hex=spot)):
        raise Refusal(f"Your move does not reach {spot}, but a Boost would.")
    return move
