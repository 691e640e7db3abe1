"""The emoji and colour of each card. A pack's card gets them from what it does."""

import zlib

from bot.pictures import themes
from bot.pictures.warp_lancer.ships import Craft
from engine.warp_lancer.cards import Attack, Loot, Role, Track
from engine.warp_lancer.encounters import Trouble
from engine.warp_lancer.state import View

TRACKS = {Track.HULL: "🔧", Track.CREW: "👥", Track.MISSILES: "🧨", Track.WARPS: "🌀", Track.SHARDS: "🪙"}
ATTACKS = {Attack.LASER: "⚡", Attack.LAUNCHER: "🧨", Attack.BEAM: "🔆"}
COLOURS = {"system": themes.TEAL, "weapon": themes.ORANGE, "augment": themes.VIOLET}
_ROLES = {
    Role.ENGINE: "🚀",
    Role.SENSORS: "📡",
    Role.WEAPON_CONTROL: "🎯",
    Role.SHIELDS: "🛡️",
    Role.POINT_DEFENCE: "🎇",
    Role.JAMMER: "📻",
    Role.REPAIR: "🔧",
    Role.SALVAGE: "🧲",
}
_BEACONS = {
    "derelict": "🛰️",
    "geode": "💎",
    "distress": "🆘",
    "rift": "🌀",
    "graveyard": "🪦",
    "bazaar": "🎪",
    "drydock": "🏗️",
    "smugglers": "🏴‍☠️",
}
_SIGHTS = {"event": ("🪐", "☄️", "🌑", "🛸", "🔭", "🌠", "👾"), "store": ("🛒", "🏪", "⚖️", "🏭")}


def loot(card: Loot) -> str:
    if card.type == "weapon":
        return ATTACKS[card.attack]
    return _ROLES[card.role if card.type == "system" else card.fits]


def beacon(key: str, kind: str) -> str:
    return _BEACONS.get(key) or _SIGHTS[kind][zlib.crc32(key.encode()) % len(_SIGHTS[kind])]


def trouble(card: Trouble) -> str:
    rows = card.rows
    signs = {
        "🔥": card.lingers,
        "👻": any(row.cloak for row in rows),
        "☄️": any(row.strikes for row in rows),
        "🌩️": any(row.knock_out for row in rows),
        "☀️": any(row.starts for row in rows),
        "💣": any(Track.HULL in row.lose for row in rows),
        "👾": any(row.clears for row in rows),
        "☢️": any(Track.CREW in row.lose for row in rows),
    }
    return next((icon for icon, applies in signs.items() if applies), "⚠️")


def own_craft(view: View) -> Craft:
    return Craft(view.ship, view.ship_card.name)
