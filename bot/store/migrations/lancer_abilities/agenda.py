"""What a saved fight had left to resolve. Only a blow has changed its shape."""

from bot.store.migrations.lancer_abilities import Json
from bot.store.migrations.lancer_abilities.uses import steps_of


def new_task(task: Json, state: Json, items: Json, recent: list[Json]) -> Json:
    """The attack names no slot, so the weapon's own triggers leave what the hit does to the rider."""
    if task["type"] != "blow":
        return task
    by, target, hit = task["attacker"], task["unit"], task["hit"]
    rolls = [e for e in recent if e["type"] == "attacked" and (e["unit"], e["target"]) == (by, target)]
    name = rolls[-1]["weapon"] if rolls else "Attack"
    carried = (items[gear["item"]] for gear in state["kits"].get(by, ()))
    weapon = next((item["weapon"] for item in carried if item["name"] == name and item.get("weapon")), None)
    style = "ranged" if weapon and not weapon["melee"] else "melee"
    harm = {
        "parts": task["parts"],
        "ap": task["ap"],
        "braced": task["braced"],
        "source": "" if hit else "Reliable",
        "by": by,
        "attack": {"name": name, "style": style, "way": "weapon", "hit": hit},
        "about": ["attack"],
    }
    blow = {field: task[field] for field in ("type", "unit", "origin", "knockback")} | {"harm": harm}
    if steps := steps_of(task["on_hit"]):
        source = {"you": by, "item": "", "name": name, "bearer": by}
        blow["rider"] = {
            "unit": by,
            "source": source,
            "facts": {"actor": by, "target": target},
            "steps": steps,
        }
    return blow
