"""The old importer wrote mods and bonuses into each weapon's numbers. This reads them out again.

A refit is such a change, as the old catalogue wrote it.
"""

from bot.store.migrations.lancer_abilities import Json

_REACH = ("range", "threat", "edge")


def without(item: Json, refits: list[Json]) -> Json:
    """A flag stays, since the weapon may have had it anyway and the refit would set it again."""
    if not item.get("weapon"):
        return item
    weapon, tags = dict(item["weapon"]), dict(item["tags"])
    for refit in refits:
        kinds = {part["kind"] for part in weapon["damage"]}
        is_of_its_kind = not refit.get("deals") or not kinds.isdisjoint(refit["deals"])
        if refit.get("melee", weapon["melee"]) == weapon["melee"] and is_of_its_kind:
            weapon["range"] = weapon["range"] and max(1, weapon["range"] - refit.get("range", 0))
            weapon["threat"] = max(1, weapon["threat"] - refit.get("threat", 0))
            weapon["edge"] -= refit.get("edge", 0)
            tags["accurate"] -= refit.get("tags", {}).get("accurate", 0)
    return item | {"weapon": weapon, "tags": tags}


def reach_gained(item: Json, form: Json) -> Json:
    """Range, Threat and a bonus to hit, beyond those of the core book's form of that weapon."""
    return {field: gain for field in _REACH if (gain := item["weapon"][field] - form.get(field, 0))}


def all_gained(item: Json, form: Json) -> Json:
    """As changes to its attacks."""
    tags = {
        name: value - form["tags"].get(name, 0) if type(value) is int else value
        for name, value in item["tags"].items()
        if value and value != form["tags"].get(name) and name != "indestructible"
    }
    gained = {"tags": tags, "extra": item["weapon"]["damage"][len(form["damage"]) :]}
    return reach_gained(item, form) | {name: value for name, value in gained.items() if value}


def shared_refits(weapons: list[tuple[Json, Json]]) -> list[Json]:
    """What homebrew gave to whole classes of weapons, as far as these core weapons and their forms show it.

    It could pick them by melee or ranged, and by a kind of damage.
    """
    found = []
    for melee in (True, False):
        by_kind: dict[str, Json] = {}
        for item, form in weapons:
            if item["weapon"]["melee"] == melee:
                kind = next((part["kind"] for part in item["weapon"]["damage"]), "")
                by_kind[kind] = by_kind.get(kind, {}) | reach_gained(item, form)
        gains = list(by_kind.values())
        if gains and all(gain == gains[0] for gain in gains):
            found += [gains[0] | {"melee": melee}] * bool(gains[0])
        else:
            found += [
                gain | {"melee": melee, "deals": [kind]} for kind, gain in by_kind.items() if gain and kind
            ]
    return found


def as_ability(refit: Json) -> Json:
    test = {"weapon": True, "style": "melee" if refit["melee"] else "ranged", "deals": refit.get("deals", [])}
    return {"when": {"attack": test}, "attacks": {field: refit[field] for field in _REACH if field in refit}}
