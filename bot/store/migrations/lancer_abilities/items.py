"""An old item as one with abilities. It does what it did, so what was manual stays manual."""

from collections.abc import Iterator

from bot.store.migrations.lancer_abilities import Json, frozen
from bot.store.migrations.lancer_abilities.uses import action_of, steps_of

_KEPT = ("name", "slot", "text", "sp", "once", "bonuses", "sets", "core", "manual")
_ATTACKS = {"tech": {"style": "tech"}, "reaction": {"reaction": True}}
"""The rolls that `accuracy` could name, besides the four skills."""


def converted(old: Json) -> Json:
    """Its actions come first and in their old order, because buttons name them by their place.

    Switches between a weapon's profiles are left out. They came after its own uses.
    """
    abilities: list[Json] = []
    effects: Json = {}
    for use in own_uses(old):
        action, started = action_of(use, old["name"])
        abilities.append(action)
        effects |= started
    new = {field: old.get(field) for field in _KEPT} | numbers_of(old)
    return _filled(new | {"abilities": [*abilities, *_passives(old)], "effects": effects})


def own_uses(old: Json) -> list[Json]:
    return [use for use in old.get("uses", ()) if use["effect"]["type"] != "profile"]


def other_profiles(old: Json) -> list[str]:
    """Their keys."""
    return [use["effect"]["item"] for use in old.get("uses", ()) if use["effect"]["type"] == "profile"]


def numbers_of(old: Json) -> Json:
    """Its tags and its weapon, as an item or a profile has them."""
    found = {"tags": _filled(old.get("tags", {}))}
    if (weapon := old.get("weapon")) is not None:
        kept = ("size", "melee", "range", "threat", "area", "damage", "bonus")
        found["weapon"] = {field: weapon[field] for field in kept if weapon.get(field) is not None}
    return found


def split_name(old: Json) -> tuple[str, str]:
    """Of a weapon that has profiles: its name without the profile, and the profile's."""
    name, plus, mod = old["name"].partition(" + ")
    weapon, comma, profile = name.rpartition(", ")
    return (f"{weapon}{plus}{mod}", profile) if comma else (old["name"], "Standard")


def _passives(old: Json) -> Iterator[Json]:
    knacks = dict.fromkeys(old.get("knacks", ()))
    if "cool flight" in knacks:  # It only ever came with this one, and stands for both.
        knacks.pop("powered flight", None)
    for knack in knacks:
        yield from frozen("abilities")["knacks"][knack]
    if old.get("resists"):
        yield {"damage": {"resists": old["resists"]}}
    for status in old.get("immune", ()):
        yield {"damage": {"immune": status}} if status == "burn" else {"immune": status}
    for roll, accuracy in old.get("accuracy", {}).items():
        if roll in _ATTACKS:
            yield {"when": {"attack": _ATTACKS[roll]}, "attacks": {"accuracy": accuracy}}
        else:
            yield {"when": {"about": roll}, "checks": {"accuracy": accuracy}}
    if bonus := old.get("bonus_damage"):
        when = {"you": {"has": bonus["when"]}, "attack": {"hit": True}}
        yield {"when": when, "attacks": {"bonus": {"amount": bonus["amount"]}}}
    yield from _of_a_weapon(old.get("weapon") or {})


def _of_a_weapon(weapon: Json) -> Iterator[Json]:
    if weapon.get("edge"):
        yield {"attacks": {"edge": weapon["edge"]}}
    if weapon.get("on_hit"):
        instead = {"when": {"attack": {"critical": False}}} if weapon.get("on_crit") else {}
        yield {"on": "hit", "do": steps_of(weapon["on_hit"])} | instead
    if weapon.get("on_crit"):
        yield {"on": "hit", "do": steps_of(weapon["on_crit"]), "when": {"attack": {"critical": True}}}
    if amount := weapon.get("overpower"):
        once = {"name": "Overpower Caliber", "limit": "round", "shares": "overpower"}
        yield once | {"when": {"attack": {"hit": True}}, "attacks": {"bonus": {"amount": amount}}}
    if weapon.get("tags_along"):
        yield {"can": "follow any weapon"}


def _filled(fields: Json) -> Json:
    """For fields whose defaults are all empty, zero or false."""
    return {name: value for name, value in fields.items() if value}
