"""The items that a fight carries, and those of a pack's enemies."""

from bot.store.migrations.lancer_abilities import Json
from bot.store.migrations.lancer_abilities.items import (
    converted,
    numbers_of,
    other_profiles,
    own_uses,
    split_name,
)


def with_new_items(holder: Json) -> Json:
    """Of a fight's content, or of one tier of a pack's enemies."""
    return holder | {"items": {key: fighting_item(holder["items"], key) for key in holder["items"]}}


def fighting_item(items: Json, key: str, mark: str = "") -> Json:
    """`mark` sets its lasting effects apart from those of a twin on the same mech."""
    old = items[key]
    new = converted(old)
    if new.get("tags", {}).get("ai"):  # A cascade was the table's to apply.
        new["tags"]["no_cascade"] = True
    others = [items[other] for other in other_profiles(old)]
    return _with_switches(old, new, others, mark) if others else new


def _with_switches(old: Json, new: Json, others: list[Json], mark: str) -> Json:
    """Each switch keeps its place, and starts a lasting effect that holds the other profile."""
    name, own = split_name(old)
    switches = old["uses"][len(own_uses(old)) :]
    effects = {
        f"{split_name(other)[0]}{mark}: {use['name'].removeprefix('switch to ')}"[-80:]: _profile(other)
        for use, other in zip(switches, others, strict=True)
    }
    free, back = {"action": "free", "spends": 0}, {"type": "end", "effect": list(effects)}
    actions = [
        free
        | {"name": use["name"], "when": {"you": {"lacks": effect}}}
        | {"do": [back, {"type": "apply", "effect": effect, "to": "you", "until": "full repair"}]}
        for use, effect in zip(switches, effects, strict=True)
    ]
    actions.append(free | {"name": f"switch to {own}", "when": {"you": {"has": list(effects)}}, "do": back})
    abilities, place = new.get("abilities", []), len(own_uses(old))
    return new | {
        "name": name,
        "manual": any(form.get("manual") for form in (old, *others)),
        "abilities": [*abilities[:place], *actions, *abilities[place:]],
        "effects": new.get("effects", {}) | effects,
    }


def _profile(form: Json) -> Json:
    text = form.get("text") or "The weapon fires with this profile."
    if form.get("weapon") is None:
        return {"text": text, "abilities": {"when": {"attack": {"this": True}}, "cannot": "attack"}}
    changes = {"profile": numbers_of(form)}
    return {"text": text, "abilities": {"when": {"attack": {"this": True}}, "attacks": changes}}
