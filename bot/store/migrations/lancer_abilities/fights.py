"""A saved fight. Its dice, its counters, its prompt and the slots of its gear stay as they are."""

from bot.store.migrations.lancer_abilities import Json
from bot.store.migrations.lancer_abilities.agenda import new_task
from bot.store.migrations.lancer_abilities.contents import fighting_item, with_new_items
from bot.store.migrations.lancer_abilities.items import other_profiles
from bot.store.migrations.lancer_abilities.uses import COVER, SHIELD, SMOKE, SURGE, TURRET, fixed_effect

_MARKS = {"surging": SURGE, "shielding": SHIELD}
_DEPLOYED = {"drone": TURRET, "cover": COVER}
_LIMITS = ("overpower", "shredding lock")
_FREE_BOOST = "free boost"


def new_fight(snapshot: Json, content: Json) -> tuple[Json, Json]:
    """The snapshot, with its undo checkpoint, and its content."""
    new_content = with_new_items(content)

    def with_new_state(holder: Json) -> Json:
        state = _State(holder["state"], content["items"], new_content["items"])
        return holder | {"state": state.converted(holder["recent"])}

    checkpoint = snapshot["checkpoint"] and with_new_state(snapshot["checkpoint"])
    return with_new_state(snapshot) | {"checkpoint": checkpoint}, new_content


class _State:
    def __init__(self, old: Json, old_items: Json, items: Json) -> None:
        """It adds to `items` whatever the fight turns out to need."""
        self._old, self._old_items, self._items = old, old_items, items
        self._ids: dict[str, int] = {}

    def converted(self, recent: list[Json]) -> Json:
        old, field = self._old, dict(self._old["field"])
        kits = self._kits(old["kits"])
        areas = [*map(self._mine, field.pop("mines")), *map(self._smoke, field.pop("smoke"))]
        units = {key: self._unit(unit) for key, unit in field["units"].items()}
        for unit in field["units"].values():
            if unit["kind"] == "drone" and unit["spent"]:
                units[unit["partner"]]["used"].append([f"turret/{unit['id']}", "round"])
        if turn := field["turn"]:
            units[turn["unit"]]["used"] += [[_FREE_BOOST, "turn"]] * (_FREE_BOOST in turn["taken"])
            field["turn"] = turn | {"taken": self._taken(turn, kits[turn["unit"]])}
        edits = [self._edit(edit) for edit in old["edits"]]
        return old | {
            "field": field | {"units": units, "areas": areas, "begun": len(self._ids)},
            "kits": kits,
            "agenda": [new_task(task, old, self._old_items, recent) for task in old["agenda"]],
            "edits": edits,
        }

    def _kits(self, kits: Json) -> Json:
        """A turret carried a copy of its system, and is now a unit with a lasting effect."""
        units = self._old["field"]["units"]
        return {key: [] if units[key]["kind"] == "drone" else self._kit(kit) for key, kit in kits.items()}

    def _kit(self, kit: list[Json]) -> list[Json]:
        """A twin of a weapon with profiles gets an item of its own, so that each switches alone."""
        found, seen = [], set()
        for slot, gear in enumerate(kit):
            old = self._old_items[gear["item"]]
            name = old["name"].partition(", ")[0]
            if other_profiles(old) and name in seen:
                key = f"{gear['item']}.{slot}"
                self._items[key] = fighting_item(self._old_items, gear["item"], f" {slot + 1}")
                gear = gear | {"item": key}
            seen.add(name)
            found.append(gear)
        return found

    def _taken(self, turn: Json, kit: list[Json]) -> list[str]:
        """An item was activated once a turn. Its protocols, free and tech actions now each have a key."""
        taken = [key for key in turn["taken"] if key != _FREE_BOOST]
        for slot, gear in enumerate(kit):
            if f"activate {slot}" in taken:
                abilities = enumerate(self._items[gear["item"]].get("abilities", ()))
                is_alone = len(self._old_items.get(gear["item"], {}).get("uses", ())) == 1
                taken += [
                    f"activate {slot} {use}" for use, each in abilities if is_alone and "action" in each
                ]
        return taken

    def _edit(self, edit: Json) -> Json:
        units = [[before and self._unit(before), self._unit(after)] for before, after in edit["units"]]
        kits = {name: self._kits(edit[name]) for name in ("kits", "kits_after") if edit.get(name)}
        return edit | kits | {"units": units}

    def _unit(self, old: Json) -> Json:
        effects = {}
        if old["kind"] in _DEPLOYED and not old["fate"]:
            name = _DEPLOYED[old["kind"]]
            effects[name] = self._effect(name, old["partner"], old["id"])
        for mark in old["marks"]:
            if name := _MARKS.get(mark["status"], ""):
                other = mark["by"] if name == SHIELD else None
                timed = {"until": mark["until"], "whose": old["id"]} if mark["until"] else {}
                label = f"{name} {other}"
                effects[label] = self._effect(name, old["id"], label) | timed | {"other": other}
        return old | {
            "marks": [mark for mark in old["marks"] if mark["status"] not in _MARKS],
            "effects": list(effects.values()),
            "spent": [each for each in old["spent"] if each not in (*_LIMITS, "turret")],
            "used": [[each, "round"] for each in old["spent"] if each in _LIMITS],
        }

    def _mine(self, mine: Json) -> Json:
        place = {"hex": mine["hex"], "hexes": [mine["hex"]], "armed": mine["armed"]}
        return self._effect(mine["name"], mine["owner"], mine["hex"]) | place

    def _smoke(self, smoke: Json) -> Json:
        place = {"hex": _middle(smoke["hexes"]), "hexes": smoke["hexes"]}
        timed = {"until": smoke["until"], "whose": smoke["owner"]}
        return self._effect(SMOKE, smoke["owner"], f"cloud {len(self._ids)}") | place | timed

    def _effect(self, name: str, owner: str, label: str) -> Json:
        """One effect has one id wherever it appears, because taking back an edit compares them."""
        number = self._ids.setdefault(f"{name} {owner} {label}", len(self._ids) + 1)
        effect = {"id": number, "name": name, "source": owner}
        for slot, gear in enumerate(self._old["kits"][owner]):
            if name in self._items[gear["item"]].get("effects", ()):
                return effect | {"item": gear["item"], "slot": slot}
        # A game master could give core power to anyone.
        self._items[name] = {"name": name, "slot": "trait", "effects": fixed_effect(name)}
        return effect | {"item": name}


def _middle(hexes: list[str]) -> str | None:
    """A cloud did not keep its centre."""
    points = {spot: complex(int(spot[:2]), int(spot[2:])) for spot in hexes}
    return min(
        hexes, key=lambda spot: sum(abs(points[spot] - each) for each in points.values()), default=None
    )
