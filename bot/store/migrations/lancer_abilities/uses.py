"""An old item's uses as actions, and its payloads as steps."""

from bot.store.migrations.lancer_abilities import Json, frozen

SMOKE, COVER, TURRET, SURGE, SHIELD = "Smoke", "Cover", "Turret", "Core power", "Projected Shield"
_BESIDE = {"at": "space", "range": 1}


def steps_of(payload: Json | None, to: Json | str = "target", origin: str = "you") -> list[Json]:
    """`origin` is what a push goes away from."""
    if not payload:
        return []
    damage, statuses, push = payload.get("damage", []), payload.get("inflicts"), payload.get("push")
    rest: list[Json] = [{"type": "inflict", "statuses": statuses}] if statuses else []
    rest += [{"type": "push", "spaces": abs(push), "pull": push < 0, "origin": origin}] if push else []
    if payload.get("save"):
        return [{"type": "save", "to": to, "skill": payload["save"], "damage": damage, "failed": rest}]
    return [step | {"to": to} for step in [*({"type": "damage"} | part for part in damage), *rest]]


def action_of(use: Json, item_name: str) -> tuple[Json, Json]:
    """With the lasting effects that it starts."""
    action = {"action": use["cost"]} | {field: use[field] for field in ("name", "text") if use.get(field)}
    if not use.get("spends", True):
        action["spends"] = 0
    # A reaction was only ever announced, whatever its effect.
    effect = {"type": "manual"} if use["cost"] == "reaction" else use["effect"]
    own, effects = _doing(effect, item_name)
    return action | own, effects


def _doing(effect: Json, item_name: str) -> tuple[Json, Json]:
    payload = effect.get("payload")
    match effect["type"]:
        case "grenade":
            steps, effects = _going_off(effect, effect["blast"], "hex")
            aim = {"at": "hex", "range": effect["range"]}
            return {"keywords": "grenade", "aim": aim, "do": steps}, effects
        case "mine":
            steps, effects = _going_off(effect, effect["burst"], "here")
            trips = (
                {"trips": {"side": "own"}} if effects else {"trips": {"kind": "character"}, "hazard": "all"}
            )
            mine = {"mine": True, "abilities": {"on": "ends", "do": steps}} | trips
            laying = {"type": "create", "effect": item_name}
            action = {"keywords": "mine", "aim": _BESIDE | {"apart": "mine"}, "do": laying}
            return action, effects | {item_name: mine}
        case "shockwave":
            return {"do": steps_of(payload, {"burst": effect["burst"]})}, {}
        case "cover":
            setting = {"type": "create", "effect": COVER, "copies": effect["sections"]}
            return {"aim": _BESIDE, "do": setting}, fixed_effect(COVER)
        case "turret":
            placing = {"type": "create", "effect": TURRET}
            return {"keywords": "drone", "aim": {"at": "space"}, "do": placing}, {TURRET: _turret(effect)}
        case "shield":
            linked = {"to": "you", "other": "target", "until": "start of your next turn"}
            raising = {"type": "apply", "effect": SHIELD} | linked
            return {"aim": {"range": 99}, "do": raising}, fixed_effect(SHIELD)
        case "hack" if effect.get("invade"):  # An Invade makes its own attack, and deals its own heat.
            return {"counts_as": "invade", "manual": True}, {}
        case "hack":
            attack: Json = {"type": "attack", "tech": True, "hit": steps_of(payload)}
            if effect.get("bonus") is not None:
                attack["profile"] = {"weapon": {"bonus": effect["bonus"]}}
            return {"tech": True, "aim": {"at": "unit"}, "do": attack, "manual": not attack["hit"]}, {}
        case "mend":
            tracks = [track for track in ("hp", "overshield") if effect.get(track)]
            steps = [{"type": "restore", "to": "target", "what": t, "amount": effect[t]} for t in tracks]
            return {"tech": True, "aim": {"at": "unit"}, "do": steps}, {}
        case "cloak":
            until = "end of the scene" if effect.get("lasting") else "start of your next turn"
            return {"do": {"type": "inflict", "to": "you", "statuses": "invisible", "until": until}}, {}
        case "teleport":
            return {
                "aim": {"at": "space", "range": effect["range"], "seen": False},
                "do": {"type": "put"},
            }, {}
        case "surge":
            return {"do": {"type": "apply", "effect": SURGE, "to": "you"}}, fixed_effect(SURGE)
        case "extra action":
            return {"do": {"type": "extra"}}, {}
        case "manual":
            return {"manual": True}, {}
    raise ValueError("no release had that effect")


def fixed_effect(name: str) -> Json:
    return {name: frozen("abilities")["effects"][name]}


def _going_off(effect: Json, radius: int, centre: str) -> tuple[list[Json], Json]:
    """A grenade or a mine."""
    steps = steps_of(effect.get("payload"), {"blast": radius, "of": centre}, centre)
    if not effect.get("smoke"):
        return steps, {}
    cloud = {
        "type": "create",
        "effect": SMOKE,
        "at": centre,
        "size": radius,
        "until": "end of your next turn",
    }
    return [cloud, *steps], fixed_effect(SMOKE)


def _turret(effect: Json) -> Json:
    damage = "{amount} {kind}".format_map(effect["damage"])
    seen = {"side": "hostile", "seen": True, "within": 99, "lacks": "hidden"}
    shot = {
        "text": f"Add {damage} to your ally's hit.",
        "on": "hit",
        "role": "anyone",
        "reaction": True,
        "habit": "always",
        "limit": "round",
        "each": "bearer",
        "shares": "turret",
        "when": {
            "you": {"lacks": "hidden"},
            "actor": {"side": "allied", "within": effect["range"]},
            "target": seen,
        },
        "do": {"type": "damage"} | effect["damage"],
    }
    text = f"Once a round it deals {damage} to an enemy that an ally within {effect['range']} hits."
    return {"text": text, "body": {"kind": "drone"}, "abilities": shot}
