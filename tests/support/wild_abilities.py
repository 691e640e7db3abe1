"""Seeded abilities that use any word of the format in any place, as long as a file may say so."""

import random
from functools import cache

from engine.core.frozen import replace
from engine.lancer.content.items import Item
from engine.lancer.homebrew.format import Automation
from engine.lancer.homebrew.reading import from_fields
from tests.support.hangar import RULESETS, Hangar, foe, mech, weapon

EFFECTS = {
    "Mark": {},
    "Aura": {"burst": 3},
    "Zone": {},
    "Drone": {"body": {}},
    "Trap": {"mine": True, "trips": {"kind": "character"}},
}
WORDS = [*EFFECTS, "prone", "slowed", "attack", "tech", "move", "kinetic", "invade", "Heap"]
NUMBERS = (-999, -3, -1, 0, 1, 1, 2, 2, 3, 5, 9, 10, 20, 30, 999)
MODIFIERS = ("attacks", "defence", "damage", "checks", "immune", "imposes", "can", "cannot", "adds", "free")
COMMON = (
    "turn starts",
    "turn ends",
    "hit",
    "damaged",
    "acted",
    "enters",
    "attacks",
    "damage coming",
    "signal",
)


@cache
def definitions():
    return Automation.model_json_schema()["$defs"]


class Author:
    def __init__(self, seed):
        self.luck = random.Random(seed)

    def value(self, schema, depth, key=""):
        luck = self.luck
        if "$ref" in schema:
            return self.value(definitions()[schema["$ref"].rpartition("/")[2]], depth, key)
        if options := schema.get("anyOf") or schema.get("oneOf"):
            return self.value(
                luck.choice([each for each in options if each.get("type") != "null"]), depth, key
            )
        if "const" in schema or "enum" in schema:
            return luck.choice(schema.get("enum") or [schema["const"]])
        match schema["type"]:
            case "boolean":
                return luck.random() < 0.8
            case "integer" | "number":
                return max(schema.get("minimum", -999), min(luck.choice(NUMBERS), schema.get("maximum", 999)))
            case "array":
                return [self.value(schema["items"], depth, key) for _ in range(luck.randint(1, 2))]
            case "string" if key in ("counter", "name"):
                return "Heap"
            case "string":
                is_word = "maxLength" in schema
                return luck.choice(
                    list(EFFECTS) if key == "effect" else WORDS if is_word else ("1d6", "20d20+999")
                )
        if "properties" not in schema:
            return {
                self.value(schema["propertyNames"], depth): self.value(schema["additionalProperties"], depth)
            }
        fields = schema["properties"]
        chosen = luck.sample(list(fields), min(len(fields), luck.randint(0, max(0, 4 - depth))))
        return {
            name: self.value(fields[name], depth + 1, name) for name in [*schema.get("required", ()), *chosen]
        }

    def ability(self):
        luck, fields = self.luck, definitions()["Ability"]["properties"]
        kind = luck.choice(["action", "action", "trigger", "trigger", "passive", "variant"])
        names = [name for name in ("when", "limit", "cost", "spends") if luck.random() < 0.15]
        found = {}
        if kind == "action":
            found = {"action": luck.choice(["quick", "free", "protocol", "full", "rest"]), "limit": "turn"}
            names += ["do", *luck.sample(["aim", "aim", "tech", "used_by", "keywords"], 1)]
        elif kind == "trigger":
            found = {"on": [luck.choice(COMMON), self.value(fields["on"]["items"], 0)][: luck.randint(1, 2)]}
            found["role"] = luck.choice(["actor", "target", "anyone"])
            names += ["do", *luck.sample(["repeats", "habit", "reaction", "quiet"], 1)]
        else:
            found = {"variant": kind == "variant"}
            names += [luck.choice(MODIFIERS), *["affects"] * (luck.random() < 0.3)]
            names += ["attacks", "do"] * (kind == "variant")
        return found | {name: self.value(fields[name], 0, name) for name in names}

    def automation(self):
        """It grows by whatever the reader accepts."""
        found = {"abilities": [], "counters": {"Heap": {}}, "effects": EFFECTS}
        for name in EFFECTS:
            step = {"type": "apply" if name in ("Mark", "Aura") else "create", "effect": name}
            aim = {"at": "unit" if step["type"] == "apply" else "space", "range": 5}
            if self.luck.random() < 0.5:
                found["abilities"].append({"action": "free", "name": name, "aim": aim, "do": step})
        lasting = definitions()["Lasting"]["properties"]
        for _ in range(14):
            name = self.luck.choice([None, None, None, None, *EFFECTS])
            if name is None:
                grown = found | {"abilities": [*found["abilities"], self.ability()]}
            else:
                old, key = found["effects"][name], self.luck.choice(list(lasting))
                more = {"abilities": [*old.get("abilities", ()), self.ability()]}
                if key not in ("abilities", "text") and self.luck.random() < 0.4:
                    more = {key: self.value(lasting[key], 1, key)}
                grown = found | {"effects": found["effects"] | {name: old | more}}
            if not from_fields("wild.toml", {"items": {"it": grown}}).faults:
                found = grown
        return found


def written(fields, item):
    read = from_fields("wild.toml", {"items": {"it": fields}})
    assert not read.faults
    return read.items["it"].laid_over(item)


def wild_fight(seed):
    """Two mechs and three enemies at close quarters, each with wild gear."""
    author = Author(seed)
    plain = Item(name="Box", slot="system"), Item(name="Quirk", slot="trait"), weapon(name="Wild gun")
    system, trait, gun = plain
    units = [
        mech(system, gun, key="A", at="0505"),
        mech(trait, weapon(), key="B", at="0606", seat=1),
        foe(system, weapon(), key="1", at="0507"),
        foe(gun, key="2", at="0707", size=2),
        foe(trait, weapon(), key="3", at="0405", hp=8),
    ]
    ground = {"0306": "#", "0608": "^", "0404": "!"}
    state = Hangar(*units, ground=ground, ruleset=RULESETS[seed % 2], fights=2, rounds=3).state
    return equipped(state, [written(author.automation(), item) for item in plain])


def equipped(state, items):
    """In place of those of the same names. A hangar has no dice for what they might do as it is set up."""
    content = state.field.content
    content = content.model_copy(update={"items": content.items | {item.name: item for item in items}})
    kits = {key: tuple(replace(each, known=True) for each in kit) for key, kit in state.kits.items()}
    return state.model_copy(update={"field": replace(state.field, content=content), "kits": kits})
