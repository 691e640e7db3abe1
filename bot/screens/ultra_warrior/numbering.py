"""Warriors by number, for refs. A `custom_id` has 100 characters, and one letter of a name can take 12."""

from urllib.parse import urlencode

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.refs import Ref, Verb
from bot.screens.ultra_warrior.labels import UwScene
from bot.tables.table import Refusal
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield


def number_of(field: Battlefield, name: str) -> int:
    return _names(field).index(name)


def name_of(field: Battlefield, number: str) -> str:
    name = {str(index): name for index, name in enumerate(_names(field))}.get(number)
    if name is None:
        raise Refusal(UNKNOWN_CONTROL)
    return name


def ref_to(scene: UwScene, action: act.ImpulseAction | act.SetShield) -> Ref:
    """An action whose name would swell in a ref goes by number, as an answer that `numbered_action` reads."""
    field, ref = scene.view.field, scene.act(action)
    fields: dict[str, object]
    match action:
        case act.Fire(target=name) if "%" in ref.argument:
            fields = {"fire": action.weapon, "at": number_of(field, name)}
        case act.SetShield(warrior=name) if "%" in ref.argument:
            fields = {"shield": action.amount, "for": number_of(field, name)}
        case _:
            return ref
    return ref._replace(verb=Verb.ANSWER, argument=urlencode(fields))


def numbered_action(field: Battlefield, fields: dict[str, str]) -> act.Fire | act.SetShield:
    try:
        if "fire" in fields:
            return act.Fire.model_validate({"weapon": fields["fire"], "target": name_of(field, fields["at"])})
        return act.SetShield(warrior=name_of(field, fields["for"]), amount=int(fields["shield"]))
    except (KeyError, ValueError):
        raise Refusal(UNKNOWN_CONTROL) from None


def _names(field: Battlefield) -> list[str]:
    return [*field.warriors, TOWER]
