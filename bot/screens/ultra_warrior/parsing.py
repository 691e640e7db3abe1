"""Reading what players type into a form or a command."""

import re
from collections.abc import Sequence

from bot.screens.matching import fold, name_in, read_hex, resolve
from bot.screens.text import SEPARATOR, quoted
from bot.screens.ultra_warrior.labels import DIRECTIONS
from bot.tables.table import Refusal
from engine.core.hexes import Direction, Hex
from engine.core.letters import ordinary
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import WEAPON_TITLES, Weapon
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, View
from engine.ultra_warrior.targeting import targets

_WAYS = {
    **{name: direction for direction, (name, _) in DIRECTIONS.items()},
    **{direction.name: direction for direction in Direction},
    "up": Direction.N,
    "down": Direction.S,
}


def spelling(text: str) -> str:
    """What two ways of typing one name have in common. It keeps the marks that tell some names apart."""
    return " ".join(ordinary(text).casefold().replace("’", "'").split())


def read_name(text: str, names: Sequence[str], what: str) -> str:
    spelt = {spelling(name): name for name in names}
    exact = spelt.get(spelling(text)) or spelt.get(spelling(text.partition(SEPARATOR)[0]))
    return exact or resolve(text, {name: name for name in names}, what)


def read_step(field: Battlefield, text: str) -> act.Move:
    """A neighbouring hex, or a direction."""
    if _has_digit(text):
        return act.Move(hex=read_hex(ordinary(text)))
    direction = resolve(text, _WAYS, "direction")
    return act.Move(hex=field.up.hex.step(direction) if field.up else Hex(0, 0))


def read_weapon(text: str) -> Weapon:
    return resolve(text, {title: weapon for weapon, title in WEAPON_TITLES.items()}, "weapon")


def read_shot(field: Battlefield, weapon: Weapon, text: str | None) -> act.Fire | act.FireAtHex:
    """At a warrior, the tower or a hex. With no text, at the nearest enemy."""
    if text is None:
        nearest = next(iter(targets(field, field.up)), "") if field.up else ""
        return act.Fire(weapon=weapon, target=nearest)
    if _has_digit(text):
        return act.FireAtHex(weapon=weapon, hex=read_hex(ordinary(text)))
    names = [*field.warriors, *([TOWER] if field.scenario.tower else [])]
    return act.Fire(weapon=weapon, target=read_name(text, names, "target"))


def read_ground_shot(text: str) -> act.FireAtHex:
    """A weapon and a hex, in either order."""
    text = ordinary(text)
    weapon = " ".join(
        word for word in re.findall(r"[^\W\d]+", text) if fold(word) not in ("at", "hex", "fire")
    )
    spot = re.search(r"\d.*\d", text)
    if not weapon or not spot:
        raise Refusal(f"Give a weapon and a hex, such as `heat 1412`, not {quoted(text)}.")
    return act.FireAtHex(weapon=read_weapon(weapon), hex=read_hex(spot[0]))


def read_amount(text: str) -> int:
    number = ordinary(text).strip()
    if not re.fullmatch(r"[+-]?\d{1,9}", number):
        raise Refusal(f"A shield is a whole number, such as 12, and {quoted(text)} is not.")
    return int(number)


def shield_for(view: View, amount: int, name: str | None = None) -> act.SetShield:
    """For the named warrior, or else the first of this seat's that still needs one."""
    own = list(view.sheets)
    if name is not None:
        return act.SetShield(warrior=read_name(name, own, "of your warriors"), amount=amount)
    return act.SetShield(
        warrior=next((name for name in own if name in view.field.pending), own[0]), amount=amount
    )


def _has_digit(text: str) -> bool:
    return any(char.isdigit() for char in name_in(text))
