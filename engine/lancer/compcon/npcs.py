"""A pack's NPC classes, templates and features, as enemies that the bot can field."""

from collections.abc import Mapping
from dataclasses import replace

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.frames import read_stats
from engine.lancer.compcon.gear import changed, left_to_the_table, read_part
from engine.lancer.compcon.weapons import read_weapon
from engine.lancer.content.abilities.modifiers import Profile
from engine.lancer.content.abilities.steps import Aim, AttackStep
from engine.lancer.content.catalogue import WITH, Bestiary
from engine.lancer.content.enemies import EnemyClass, PackTemplate, Role
from engine.lancer.content.items import Item, Slot
from engine.lancer.content.parts import Part
from engine.lancer.content.weapons import Weapon

MOST_FEATURES = 40
_ROLES = {"artillery": Role.ARTILLERY, "controller": Role.HACKER, "support": Role.SUPPORT}
_MISSING = "Its data is not in this pack."
Entries = Mapping[str, Entry]


def read_bestiary(classes: Entries, templates: Entries, features: Entries, tier: int) -> Bestiary:
    items = {_key(key): _feature(entry.at_tier(tier)) for key, entry in features.items()}
    origins: dict[str, list[str]] = {}
    for key, feature in features.items():
        if isinstance(feature.raw("origin"), str):
            origins.setdefault(feature.word("origin"), []).append(key)

    def loadout(key: str, entry: Entry) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """In v2 a class lists its features, and in v3 a feature names its class."""
        found = []
        for field, base in (("base_features", True), ("optional_features", False)):
            ids = [each.id.lower() for each in entry.each(field)]
            ids += [own for own in origins.get(key, ()) if features[own].flag("base") == base]
            if len(set(ids)) > MOST_FEATURES:
                raise entry.bad(field, f"there may be at most {MOST_FEATURES}.")
            for missing in (each for each in ids if _key(each) not in items):
                name = text.label(missing.replace("_", " ")) or "Unnamed"
                items[_key(missing)] = Item(name=name, slot=Slot.TRAIT, text=_MISSING, manual=True)
            found.append(tuple(dict.fromkeys(map(_key, ids))))
        return found[0], found[1]

    kinds, extras = {}, {}
    for key, entry in classes.items():
        gear, options = loadout(key, entry)
        stats = read_stats(entry.child("stats").at_tier(tier), {"grit": tier})
        kinds[_key(key)] = EnemyClass(
            name=entry.name,
            role=_role(entry, [items[item] for item in gear]),
            stats=stats.model_copy(update={"tech_attack": stats.systems}),
            gear=gear,
            options=options,
        )
    for key, entry in templates.items():
        gear, options = loadout(key, entry)
        extras[_key(key)] = PackTemplate(name=entry.name, gear=gear, options=options)
    return Bestiary(classes=kinds, items=items, templates=extras)


def _key(written: str) -> str:
    """Never that of a built-in enemy or of a player's gear."""
    return f"pack {written.replace(WITH, ' ')}"


def _role(entry: Entry, gear: list[Item]) -> Role:
    weapons = [item.weapon for item in gear if item.weapon]
    if weapons and all(weapon.melee for weapon in weapons):
        return Role.BRAWLER
    return _ROLES.get(entry.word("role"), Role.SOLDIER)


def _feature(entry: Entry) -> Item:
    kind = entry.word("type")
    # Version 2 gives changes to statistics as two tables.
    bonuses = [
        {"id": stat, "val": value, "replace": table == "override"}
        for table in ("bonus", "override")
        for stat, value in entry.child(table).fields.items()
    ]
    entry = replace(entry, fields=entry.fields | {"bonuses": [*entry.values("bonuses"), *bonuses]})
    if kind == "weapon":
        part = _weapon(entry)
    elif kind == "tech":
        part = _tech(entry)
    else:
        slot = Slot.SYSTEM if kind == "system" else Slot.TRAIT
        part = read_part(entry, slot, activation="reaction" if kind == "reaction" else "")
    return part.as_item()


def _weapon(entry: Entry) -> Part:
    part = read_weapon(entry)
    if part.weapon is None:
        return part
    bonus = entry.number("attack_bonus", least=-99, most=99, default=0)
    attacks = entry.number("attacks", least=0, most=99, default=1)
    part = changed(_aimed(entry, part), weapon=part.weapon.model_copy(update={"bonus": bonus}))
    return left_to_the_table(part, [f"It attacks {attacks} times"] if attacks > 1 else [])


def _tech(entry: Entry) -> Part:
    """One with an attack bonus is a tech attack, which is rolled. What a hit does is prose."""
    part = read_part(entry, Slot.SYSTEM, activation="full" if "full" in entry.word("tech_type") else "quick")
    if entry.value("attack_bonus") is None or not part.abilities:
        return part
    bonus = entry.number("attack_bonus", least=-99, most=99)
    attack = AttackStep(type="attack", tech=True, profile=Profile(weapon=Weapon(bonus=bonus)))
    use = part.abilities[0].model_copy(update={"tech": True, "aim": Aim(), "do": (attack,)})
    return changed(_aimed(entry, part), abilities=(use, *part.abilities[1:]))


def _aimed(entry: Entry, part: Part) -> Part:
    accuracy = entry.number("accuracy", least=-10, most=10, default=0)
    tags = {
        "accurate": max(part.tags.accurate, accuracy),
        "inaccurate": max(part.tags.inaccurate, -accuracy),
    }
    return changed(part, tags=part.tags.model_copy(update=tags))
