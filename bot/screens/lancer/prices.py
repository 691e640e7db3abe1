"""What an ability costs and what it says of itself, for its entry in a menu."""

from bot.screens.lancer import labels
from bot.screens.text import counted, joined
from engine.lancer import actions as act
from engine.lancer.abilities.facts import Facts, Source
from engine.lancer.abilities.hooks import ability_of, charges_of
from engine.lancer.abilities.scope import Scope
from engine.lancer.rules.action_table import is_quick_tech, making_free
from engine.lancer.situation import View
from engine.lancer.units import Unit
from engine.lancer.values import field_of

_ONCE = {"fight": "once a fight", "full repair": "once a mission"}
_PAID = ("Quick", "Full")


def price(view: View, source: Source) -> str:
    """Beyond the action that it takes."""
    ability, item = ability_of(view.field, source), view.field.item(source.item)
    scope, cost, parts = Scope(view, source, Facts()), ability.cost, []
    if ability.reaction or (cost and cost.overwatch):
        parts.append("your Overwatch" if cost and cost.overwatch else "reaction")
    heats = [scope.formula(cost.heat).written] if cost else []
    if charges := charges_of(source, ability):
        heats += [str(item.tags.heat_self), item.tags.heat_dice or "0"]
        left = next((gear.charges for _, gear, each in view.fitted(scope.you) if each is item), None)
        parts += [f"{charges} of {counted(left, 'charge')}"] if left else []
        parts += ["core power" if item.core else _ONCE[item.once]] if item.once else []
    if heats := [heat for heat in heats if heat != "0"]:
        parts.append(f"{' + '.join(heats)} heat")
    if cost:
        parts += ["a quick action"] * cost.quick + [counted(cost.repairs, "repair")] * bool(cost.repairs)
        parts += [f"{cost.amount} {cost.counter}"] * bool(cost.counter)
    if ability.limit in ("scene", "mission") and ability.times == 1 and not ability.each:
        parts.append(_ONCE["fight" if ability.limit == "scene" else "full repair"])
    return ", ".join(dict.fromkeys(parts))


def own_text(view: View, source: Source) -> str:
    """After whether the table has to apply it."""
    field = view.field
    ability, item = ability_of(field, source), field.item(source.item)
    text = ability.text or (source.active and field.lasting(source.active).text) or item.text
    return joined("manual" if ability.manual and not item.manual else labels.manual(item), text)


def free_by(view: View, unit: Unit, action: act.Action) -> str:
    """Such as "Free (Core power)", for an action on its own turn that would usually cost one."""
    turn = view.field.turn
    if turn is None or view.field.prompt or not isinstance(action, act.UnitAction):
        return ""
    if turn.follow and turn.follow.second_tech and is_quick_tech(view, unit, action):
        return "Free (Full Tech)"
    if isinstance(action, act.Move | act.Fire) or field_of(action, "full"):
        return ""
    if not (field_of(action, "using") or view.hooks.of(unit.id, "free")):
        return ""
    giver = making_free(view, unit, turn, action)
    return "" if giver is None else "Free" if giver.ability.variant else f"Free ({giver.source.name})"


def repriced(detail: str, free: str) -> str:
    """A detail that may start with its usual cost."""
    usual, _, rest = detail.partition(" · ")
    return joined(free, rest if usual in _PAID else detail) if free else detail
