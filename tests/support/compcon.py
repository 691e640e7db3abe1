"""Small COMP/CON files, written for these tests."""

import io
import json
import zipfile

from engine.lancer.compcon import read_lcp, read_pilot
from engine.lancer.content.assembly import assemble

EVEREST = "mf_standard_pattern_i_everest"
MANIFEST = {"name": "Scrapyard", "author": "Nobody", "version": "1.0", "item_prefix": "sy"}
FRAME = {
    "name": "Tin Crab",
    "mechtype": ["Defender"],
    "mounts": ["Main", "Heavy"],
    "stats": {"size": 2, "armor": 1, "hp": 12, "evasion": 7, "edef": 9, "heatcap": 5, "speed": 3, "sp": 6},
    "traits": [
        {
            "name": "Thick Shell",
            "description": "It is <b>hard</b> to crack.",
            "bonuses": [{"id": "hp", "val": 1}],
        }
    ],
    "core_system": {
        "name": "Furnace",
        "active_name": "Boil",
        "active_effect": "Steam.",
        "activation": "Quick",
    },
}
WEAPON = {
    "name": "Rivet Cannon",
    "mount": "Heavy",
    "type": "Cannon",
    "damage": [{"type": "Kinetic", "val": "2d6+1"}],
    "range": [{"type": "Range", "val": 8}],
    "tags": [{"id": "tg_knockback", "val": 2}],
}
SYSTEM = {
    "name": "Fog Horn",
    "sp": 2,
    "tags": [{"id": "tg_limited", "val": 2}],
    "actions": [{"name": "Sound", "activation": "Full", "detail": "Everyone hears it."}],
}
CLASS = {
    "id": "npcc_welder",
    "name": "WELDER",
    "role": "striker",
    "stats": {
        "hp": [10, 12, 14],
        "evade": [8, 9, 10],
        "heatcap": [6, 6, 6],
        "speed": [4, 4, 5],
        "size": [[1, 2]] * 3,
    },
    "base_features": ["npcf_torch"],
    "optional_features": ["npcf_mask"],
}
TEMPLATE = {"id": "npct_rusty", "name": "RUSTY", "base_features": ["npcf_rust"]}
FEATURES = [
    {
        "id": "npcf_torch",
        "name": "TORCH",
        "type": "Weapon",
        "weapon_type": "Heavy CQB",
        "attack_bonus": [1, 2, 3],
        "accuracy": [0, 0, -1],
        "damage": [{"type": "Energy", "damage": [4, 6, 8]}],
        "range": [{"type": "Range", "val": 6}],
        "tags": [{"id": "tg_reliable", "val": "{1/2/3}"}],
    },
    {
        "id": "npcf_mask",
        "name": "MASK",
        "type": "Reaction",
        "trigger": "A flash.",
        "effect": "It sees {1/2/3}.",
    },
    {"id": "npcf_rust", "name": "RUST", "type": "Trait", "bonus": {"armor": 1}, "override": {"evade": 5}},
]
PACK = {
    "lcp_manifest": MANIFEST,
    "frames": [FRAME],
    "weapons": [WEAPON],
    "systems": [SYSTEM],
    "npc_classes": [CLASS],
    "npc_features": FEATURES,
    "npc_templates": [TEMPLATE],
}


def encoded(value):
    return value if isinstance(value, bytes) else json.dumps(value).encode()


def zipped(files):
    stream = io.BytesIO()
    with zipfile.ZipFile(stream, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, encoded(content))
    return stream.getvalue()


def lcp_file(**files):
    """The whole pack, with these files in place of its own. None leaves one out."""
    return zipped(
        {f"{name}.json": content for name, content in (PACK | files).items() if content is not None}
    )


def lcp(**files):
    return read_lcp("scrapyard.lcp", lcp_file(**files))


def mount(*weapons, **fields):
    slots = [{"size": "Main", "weapon": {"id": each} if isinstance(each, str) else each} for each in weapons]
    return {"mount_type": "Main", "slots": slots[:1], "extra": slots[1:]} | fields


def saved_mech(frame=EVEREST, *mounts, name="Biscuit", systems=(), fields=None, **loadout):
    systems = [{"id": each} if isinstance(each, str) else each for each in systems]
    loadouts = [{"mounts": list(mounts), "systems": systems} | loadout]
    return {"id": name, "name": name, "frame": frame, "current_hp": 1, "loadouts": loadouts} | (fields or {})


def saved_pilot(*mechs, **fields):
    personal = {
        "callsign": "SECRET",
        "name": "Secret Person",
        "player_name": "Secret",
        "notes": "<p>Secret</p>",
    }
    return personal | {"level": 0, "mechSkills": [0, 0, 0, 0], "mechs": list(mechs)} | fields


def pilot(*mechs, packs=(), **fields):
    return read_pilot("pilot.json", encoded(saved_pilot(*mechs, **fields)), packs)


def build(*mechs, **fields):
    return pilot(*mechs, **fields).mechs[0].build


def gear(build):
    """All that the mech itself carries, by name."""
    assembly = assemble(build)
    return {piece.part.name: assembly.items[piece.key] for piece in assembly.loadout}
