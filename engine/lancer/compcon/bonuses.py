"""COMP/CON's `bonuses`: changes to statistics and to weapons' reach."""

from dataclasses import dataclass, field
from typing import Literal

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.formulas import by_level
from engine.lancer.content.abilities.ability import Ability
from engine.lancer.content.abilities.conditions import AttackTest, Condition
from engine.lancer.content.abilities.modifiers import AttackChanges
from engine.lancer.content.parts import Scaling
from engine.lancer.vocabulary import Harm, Stat

SPELLINGS: dict[Stat, tuple[str, ...]] = {
    "hp": ("hp",),
    "armor": ("armor",),
    "evasion": ("evasion", "evade"),
    "e_defense": ("edef", "edefense"),
    "heat_cap": ("heatcap", "heatcapacity"),
    "repair_cap": ("repcap",),
    "sensors": ("sensor_range", "sensor", "sensorrange", "sensors"),
    "tech_attack": ("tech_attack", "techattack"),
    "save": ("save", "savetarget"),
    "speed": ("speed",),
    "sp": ("sp",),
    "limited": ("limited_bonus",),
    "size": ("size",),
    "structure": ("structure",),
    "stress": ("stress",),
    "activations": ("activations",),
    "hull": ("hull",),
    "agility": ("agility", "agi"),
    "systems": ("systems", "sys"),
    "engineering": ("engineering", "eng"),
}
"""Each statistic as frames, classes and bonuses write it, in v2 and v3."""
STATS = {spelling: stat for stat, spellings in SPELLINGS.items() for spelling in spellings}
_RANGED = {"rifle", "cannon", "launcher", "cqb", "nexus"}
_WITH_A_WEAPON = Condition(attack=AttackTest(weapon=True))
_BUILDING = ("_point", "_slots", "_cap")
"""The endings of bonuses that only matter while a mech is being built."""


@dataclass
class Bonuses:
    adds: dict[Stat, int] = field(default_factory=dict)
    sets: dict[Stat, float] = field(default_factory=dict)
    scaling: list[Scaling] = field(default_factory=list)
    abilities: list[Ability] = field(default_factory=list)
    ai_cap: int = 0
    left: list[str] = field(default_factory=list)
    """Those that are left to the table."""


def read_bonuses(entries: list[Entry], *, on_foot: bool = False) -> Bonuses:
    """A pilot's gear names its statistics `pilot_hp` and so on."""
    found = Bonuses()
    for bonus in entries:
        name, values = bonus.id.lower(), by_level(bonus.value("val"))
        stat = STATS.get(name.removeprefix("pilot_")) if name.startswith("pilot_") == on_foot else None
        if stat and values:
            _take(found, bonus, stat, values)
        elif name in ("range", "threat") and values and (refit := _reach(bonus, values)):
            found.abilities.append(refit)
        elif name == "attack" and values and len(set(values)) == 1:
            found.abilities.append(
                Ability(attacks=AttackChanges(edge=values[0]), when=_WITH_A_WEAPON, any_weapon=True)
            )
        elif name == "ai_cap" and values:
            found.ai_cap += values[0]
        elif name == "cheap_struct":
            found.abilities.append(Ability(adds={"structure price": -1}))
        elif name and not name.endswith(_BUILDING):
            found.left.append(text.label(f"{name.replace('_', ' ').title()} {bonus.value('val') or ''}"))
    return found


def _take(found: Bonuses, bonus: Entry, stat: Stat, values: tuple[int, ...]) -> None:
    mode: Literal["add", "replace", "overwrite"] = (
        "replace" if bonus.flag("replace") else "overwrite" if bonus.flag("overwrite") else "add"
    )
    is_flat = bool(bonus.tier) or len(set(values)) == 1
    if is_flat and mode == "add":
        found.adds[stat] = found.adds.get(stat, 0) + values[0]
    elif bonus.tier or (is_flat and mode == "replace"):
        found.sets[stat] = bonus.size("val") if stat == "size" else values[0]
    else:
        found.scaling.append(Scaling(stat=stat, by_level=values, mode=mode))


def _reach(bonus: Entry, values: tuple[int, ...]) -> Ability | None:
    """None if it picks its weapons more finely than by melee, ranged and kind of damage."""
    types, reaches, harms, sizes = (
        {str(each).lower() for each in bonus.values(key)} - {"any"}
        for key in ("weapon_types", "range_types", "damage_types", "weapon_sizes")
    )
    reaches = reaches or {bonus.id.lower()}
    is_plain = types in (set(), {"melee"}, _RANGED) and reaches <= {"range", "threat"} and harms <= set(Harm)
    if sizes or len(set(values)) > 1 or not is_plain:
        return None
    test = AttackTest(
        weapon=True,
        style=(("melee",) if "melee" in types else ("ranged",)) if types else (),
        deals=tuple(harm for harm in Harm if harm in harms),
    )
    changes = AttackChanges(range=values[0] * ("range" in reaches), threat=values[0] * ("threat" in reaches))
    return Ability(attacks=changes, when=Condition(attack=test), any_weapon=True)
