"""COMP/CON's tags."""

from typing import Any

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.formulas import amount
from engine.lancer.content.weapons import Damage, Tags
from engine.lancer.vocabulary import Harm

_FLAGS = {name for name, field in Tags.model_fields.items() if field.annotation is bool}
_MOST = {
    "accurate": 10,
    "inaccurate": 10,
    "reliable": 99,
    "knockback": 30,
    "thrown": 99,
    "heat_self": 99,
    "recharge": 6,
}
_HARMS = {"burn": Harm.BURN, "heat_target": Harm.HEAT}
ACTIONS = {
    "quick_action": "quick",
    "full_action": "full",
    "free_action": "free",
    "quick_tech": "quick tech",
    "full_tech": "full tech",
    "protocol": "protocol",
    "reaction": "reaction",
    "invade": "invade",
}
"""Tags that say what using the item takes."""
_LABELS = {"pilot_weapon", "personal_armor", "gear", "mod", "exotic", "set_damage_type", "set_max_uses"}
"""These change nothing in a fight."""


def name_of(tag: Entry) -> str:
    return tag.id.lower().removeprefix("tg_")


def read_tags(entries: list[Entry]) -> tuple[Tags, tuple[Damage, ...], list[str]]:
    """Our tags, the damage that some of COMP/CON's stand for, and those that are left to the table."""
    found: dict[str, Any] = {}
    damage, left = [], []
    for tag in entries:
        name, written = name_of(tag), tag.value("val")
        value = amount(1 if written is None else written)
        if name in _FLAGS:
            found[name] = True
        elif name in _MOST and value and value.isdigit() and int(value) <= _MOST[name]:
            found[name] = int(value)
        elif name in ("limited", "heat_self") and value:
            found["limited" if name == "limited" else "heat_dice"] = value
        elif name in _HARMS and value:
            damage.append(Damage(kind=_HARMS[name], amount=value))
        elif name and name not in _LABELS and name not in ACTIONS:
            left.append(text.label(f"{name.replace('_', ' ').title()} {written or ''}"))
    return Tags(**found), tuple(damage), left
