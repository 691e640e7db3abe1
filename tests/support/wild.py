"""Seeded content at the edges of what the formats allow, as the fields of a TOML file."""

import copy
import itertools

from engine.core.content import read_toml
from engine.warp_lancer.card_set import FILES
from engine.warp_lancer.cards import Effect, Role

MARKUP = "**@everyone[a](b:c)"
"""Wherever Markdown is shown, none of the parts of this may appear as it is."""
ABILITIES = {
    "heavy-hits": {"damage": (1, 20)},
    "brittle": {"extra": (1, 20)},
    "strikes-first": {},
    "flurry": {"attacks": (2, 3)},
    "regenerates": {},
    "drains": {},
    "enraged": {"bonus": (1, 20)},
    "no-escape": {},
    "no-criticals": {},
    "breaks-gear": {"on_roll": (1, 60)},
    "doom": {"rounds": (1, 20)},
    "explodes": {"damage": (1, 20)},
    "nourishing": {"health": (1, 20)},
}
PERKS = {
    "fight": {"dice": (0, 2), "bonus": (-20, 20)},
    "defense": {"bonus": (-20, 20)},
    "mighty": {"extra": (1, 20)},
    "restful": {"extra": (-4, 15)},
    "nourishing": {"health": (1, 20)},
}


class Wild:
    def __init__(self, rng):
        self.rng, self.serial = rng, itertools.count()

    def number(self, low, high):
        return self.rng.choice(
            [low, high, self.rng.randint(low, high), self.rng.randint(low, (low + high) // 2)]
        )

    def text(self, length):
        return f"{MARKUP}{next(self.serial)}".ljust(length, "_")

    def some(self, items, most, fewest=0):
        return self.rng.sample(list(items), min(len(items), self.number(fewest, most)))

    def flip(self, chance=0.5):
        return self.rng.random() < chance


def vorpal_deck(wild):
    def effects(kinds, most):
        chosen = wild.some(kinds, most)
        if "no-escape" in chosen and "no-criticals" in chosen:
            chosen.remove("no-escape")
        return [
            {"effect": name}
            | {key: wild.number(*span) for key, span in kinds[name].items()}
            | ({"slot": wild.rng.choice(["weapon", "armor", "relic"])} if name == "breaks-gear" else {})
            for name in chosen
        ]

    def card(kind):
        fields = {"kind": kind, "name": wild.text(48), "flavour": wild.text(160), "icon": "*" * 8}
        fight, defense = (
            f"{wild.number(1, 6)}d6{wild.rng.choice([-99, -5, 0, 0, 3, 99]):+}",
            wild.number(0, 30),
        )
        if kind == "monster":
            fields |= {"health": wild.number(1, 6), "fight": fight, "defense": defense}
            return fields | {"points": wild.number(0, 9999), "abilities": effects(ABILITIES, 13)}
        if kind == "equipment":
            slot, base = wild.rng.choice(
                [("weapon", {"fight": fight}), ("armor", {"defense": defense}), ("relic", {})]
            )
            return fields | base | {"slot": slot, "points": wild.number(0, 300), "perks": effects(PERKS, 4)}
        return fields

    kinds = wild.rng.choices(
        ["monster", "equipment", "rest", "exit"], [wild.number(0, 9), 5, 1, 1], k=wild.number(0, 119)
    )
    return {"title": wild.text(60), "cards": [card(kind) for kind in ["exit", *kinds]]}


def warp_lancer_set(wild):
    """The standard set, with every text and most numbers changed."""
    fields = {"title": wild.text(60)}
    for name in FILES:
        fields |= read_toml("warp_lancer", f"{name}.toml")
    gentle = wild.flip(0.7)  # Or few runs would get past the first enemy.

    def goods(*tracks):
        return {track: wild.number(0, 60) for track in wild.some(tracks, 6)}

    def effects(fewest=0):
        kinds = [effect.value for effect in Effect]
        return {kind: wild.number(1, 9) for kind in wild.some(kinds, 13, fewest)}

    def change(card):
        for part in card.values() if isinstance(card, dict) else card if isinstance(card, list) else ():
            change(part)
        if not isinstance(card, dict):
            return
        card |= {
            key: wild.text(size)
            for key, size in (("name", 32), ("flavour", 120), ("text", 120))
            if key in card
        }
        if "lasers" in card:
            card |= {key: wild.number(0, 1 if gentle else 9) for key in ("lasers", "beam", "shield")}
            card |= {"missiles": wild.number(1, 1 if gentle else 9), "loot": wild.number(0, 9)}
            card["reward"] = goods("hull", "crew", "shards", "missiles", "warps", "crystals")
            card |= {kind: wild.some(fields[kind], 3) for kind in ("conditions", "hazards")}
        if "to_hit" in card:
            card |= {"hull": wild.number(1, 60), "to_hit": wild.number(2, 9), "aim": wild.number(0, 9)}

    if wild.flip(0.3):
        few = wild.some(fields["beacons"].values(), 3, 1)
        fields["beacons"] = {key: copy.deepcopy(wild.rng.choice(few)) for key in fields["beacons"]}
    change(fields)
    fields["limits"] = {track: wild.number(1, 60) if not gentle else 60 for track in fields["limits"]}
    for card in fields["loot"].values():
        card["cost"] = wild.number(1, 60)
        if card["type"] == "weapon":
            card["dice"] = 0 if card["attack"] == "beam" else wild.number(1, 9)
            card["damage"] = 1 if card["attack"] == "laser" else wild.number(1, 9)
        elif card["type"] == "augment":
            card["effects"] = effects(1)
        else:
            needs = sorted({level["crystals"] for level in card["levels"]} | set(wild.some(range(6, 10), 1)))
            card["levels"] = [{"crystals": crystals, "effects": effects()} for crystals in needs]
    spares = itertools.cycle(list(fields["loot"].values()))
    for number in range(wild.number(0, 32)):
        fields["loot"][f"spare-{number}".ljust(16, "x")] = next(spares) | {"name": wild.text(32)}
    for ship in fields["ships"].values():
        ship["frame"] = {
            "hull": 60 if gentle else wild.number(1, 60),
            "systems": 6,
            "augments": 6,
            "weapons": 6,
        }
        ship["cargo"] = goods("shards", "missiles", "warps") | {"crew": 60, "crystals": wild.number(8, 60)}
    for pilot in fields["pilots"].values():
        pilot |= {"effects": effects(), "bonus": goods("shards", "crystals", "hull")}
    for card in (*fields["conditions"].values(), *fields["hazards"].values()):
        card |= {"copies": wild.number(1, 2), "at_start": wild.flip(), "lingers": wild.flip()}
        card["rows"] = [
            {
                "up_to": face,
                "lose": {track: wild.number(0, 2) for track in wild.some(["hull", "crew", "warps"], 3)},
            }
            | {key: wild.number(0, 9) for key in ("drain", "cloak", "strikes")}
            | {"knock_out": wild.rng.choice(list(Role)).value, "clears": wild.flip(0.2)}
            | {"starts": wild.rng.choice(list(fields["conditions"]))}
            for face in range(1, 7)
        ]
    return fields


def ultra_warrior_scenario(wild):
    """Some of these are unsound, and must be refused."""
    rng = wild.rng
    weights = [wild.number(0, 9) + 0.01 for _ in ".FIW*L"]
    rows = [rng.choices(".FIW*L", weights, k=28) for _ in range(28)]

    def spot():
        column, row = (rng.choice([1, 28, rng.randint(1, 28), rng.randint(12, 16)]) for _ in "cr")
        rows[row - 1][column - 1] = rng.choice("...FI")
        return f"{column:02}{row:02}"

    aim = rng.choice(["duel", "goal", "goal", "energizer", "tower"])
    sides = rng.sample(range(4), {"tower": 1, "goal": 2}.get(aim) or rng.randint(2, 4))
    forces = [
        {
            "name": f"{letter}'" * 7 + "oo",
            "side": side,
            "energy": wild.number(0, 999),
            "suit": wild.number(1, 200),
        }
        | {"species": rng.choice(["human", "velthron", "mophek", "jajoz", "wahn", "ceptel"]), "start": spot()}
        for letter, side in zip(
            "ABCDEF", sides + rng.choices(sides, k=wild.number(0, 4) * (aim != "tower")), strict=False
        )
    ]
    fields = {
        "title": wild.text(60),
        "briefing": wild.text(1000),
        "objective": wild.text(200),
        "forces": forces,
    }
    fields |= {
        flag: wild.flip(0.25)
        for flag in ("sides_drawn", "starts_drawn", "choose_aliens", "suit_loss_defeats")
    }
    if aim in ("goal", "tower") or wild.flip():
        fields["turns"] = wild.number(1, 30)
    if aim in ("goal", "tower"):
        fields["goal"] = {"hex": spot(), "side": sides[0]}
    if aim == "goal" and len(forces) > 2 and forces[-1]["side"] == sides[1]:
        del forces[-1]["start"]
        forces[-1] |= {"replaces": forces[1]["name"], "keeps_away": wild.number(0, 10)}
    if aim == "tower":
        strength, fires_on = wild.number(1, 999), wild.some(range(1, 7), 6)
        fields["tower"] = {"hex": fields["goal"]["hex"], "strength": strength, "fires_on": fires_on}
    if aim == "energizer":
        fields["energizer"] = spot()
    seats = [[force["name"] for force in forces if force["side"] == side] for side in sides]
    seats = [seat[start : start + 2] for seat in seats for start in range(0, len(seat), 2)]
    fields["seatings"] = [seats]
    if len(seats) < 4 and len(seats[0]) > 1:
        fields["seatings"].append([seats[0][:1], *seats[1:], seats[0][1:]])
    return fields | {"ground": {"rows": ["".join(row) for row in rows]}}


MAKERS = {"vorpal": vorpal_deck, "warp-lancer": warp_lancer_set, "ultra-warrior": ultra_warrior_scenario}
