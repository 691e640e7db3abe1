"""Places in words, for a player who cannot see the map."""

import math
from collections.abc import Iterable

from bot.screens.lancer import areas, labels, tracks
from bot.screens.text import plain
from engine.core.hexes import Hex
from engine.lancer.content.missions import LEVELS, Ground
from engine.lancer.situation import View
from engine.lancer.units import Unit, gap
from engine.lancer.vocabulary import Fate, Kind

GROUND = {
    Ground.OPEN: ("open ground", ""),
    Ground.WALL: ("wall", "blocks movement and sight, and gives hard cover"),
    Ground.BARRIER: ("barrier", "blocks Size 1 or less, and gives it hard cover"),
    Ground.BRUSH: ("brush", "gives soft cover"),
    Ground.DIFFICULT: ("rubble", "costs 2 to enter"),
    Ground.DANGEROUS: ("dangerous ground", "deals 5 on a failed Engineering check"),
    Ground.WATER: ("deep water", "Slows"),
    **{
        ground: (f"ground {level} up", "has to be climbed, and hides what is behind")
        for ground, level in LEVELS.items()
    },
}
_WINDS = ("east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east")


def compass(start: Hex, end: Hex) -> str:
    """The nearest of eight points to the bearing as it is on the ground."""
    angle = math.atan2((start.depth - end.depth) * math.sqrt(3) / 2, (end.column - start.column) * 1.5)
    return _WINDS[round(angle / (math.pi / 4)) % 8]


def bearing(viewer: Unit, spaces: tuple[Hex, ...]) -> str:
    distance = gap(viewer.spaces, spaces)
    return f"{distance} {compass(viewer.at, spaces[0])}" if distance else "here"


def viewpoint(view: View) -> Unit | None:
    """The seat's unit that is up, or else its first. An onlooker stands with whichever player is up."""
    field = view.field
    about = field.prompt or field.turn
    units = [unit for unit in field.present() if unit.is_machine or unit.kind is Kind.PILOT]
    own = [unit for unit in units if unit.seat == view.seat] or [u for u in units if u.kind is not Kind.NPC]
    return next((unit for unit in own if about and unit.id == about.unit), own[0] if own else None)


def runs(hexes: Iterable[Hex]) -> str:
    """Three or more down one column are given by their ends."""
    groups: list[list[Hex]] = []
    for spot in sorted(hexes):
        if groups and groups[-1][-1] == Hex(spot.column, spot.row - 1):
            groups[-1].append(spot)
        else:
            groups.append([spot])
    return ", ".join(f"{g[0]} to {g[-1]}" if len(g) > 2 else ", ".join(map(str, g)) for g in groups)


def things(view: View) -> dict[str, set[Hex]]:
    """What lies on the ground, apart from units."""

    def work() -> dict[str, set[Hex]]:
        wrecks = {s for unit in view.field.units.values() if unit.fate is Fate.WRECKED for s in unit.spaces}
        found = {"wreck": wrecks} if wrecks else {}
        for patch in areas.patches(view):
            found.setdefault(plain(patch.name), set()).update(patch.hexes)
        return found

    return view.remembered("things", work)


def contents(view: View, spot: Hex) -> str:
    field = view.field
    if spot not in view.terrain.at:
        return "the map's edge"
    found = [GROUND[view.terrain.at[spot]][0], *(name for name, at in things(view).items() if spot in at)]
    found += [f"zone {zone.name}" for zone in field.fight.zones if spot in zone.hexes]
    found += [labels.name(field, unit.id) for unit in field.present() if spot in unit.spaces]
    return ", ".join(found[1:] if found[1:] and view.terrain.at[spot] is Ground.OPEN else found)


def around(view: View, unit: Unit) -> str:
    """Open ground is left out."""
    ring = sorted({near for space in unit.spaces for near in space.neighbours()}.difference(unit.spaces))
    found = [(spot, contents(view, spot)) for spot in ring]
    said = [
        f"{compass(unit.at, spot)}, {spot}: {what}" for spot, what in found if what != GROUND[Ground.OPEN][0]
    ]
    return "; ".join(said) or "open ground on every side"


def shelter(view: View, viewer: Unit, target: Unit | Hex) -> str:
    spaces, size = (target.spaces, target.stats.size) if isinstance(target, Unit) else ((target,), 1)
    if not (
        view.sees(viewer, target) if isinstance(target, Unit) else view.landscape.sees(viewer.spaces, spaces)
    ):
        return "out of sight"
    is_aloft = isinstance(target, Unit) and target.altitude > 1
    cover = None if is_aloft else view.landscape.cover(viewer.spaces, spaces, size)
    return f"{cover.name.lower()} cover" if cover else "no cover"


def unit_line(view: View, unit: Unit, viewer: Unit | None) -> str:
    """In plain figures, because a screen reader spells out the signs that a track is drawn with."""
    stats, who = unit.stats, f"**{labels.name(view.field, unit.id)}**"
    if unit.fate:
        return f"{who}: {unit.fate}"
    place = []
    if unit.hex:
        ground = view.terrain.at[unit.hex]
        place.append(f"at {unit.hex}" + (f" in {GROUND[ground][0]}" if ground is not Ground.OPEN else ""))
        if viewer and viewer is not unit:
            place.append(bearing(viewer, unit.spaces))
            place += [shelter(view, viewer, unit)] if unit.side is not viewer.side else []
    is_mech = unit.kind is Kind.MECH
    facts = [
        *place,
        f"Size {labels.size(stats.size)}" if stats.size > 1 else "",
        f"HP {unit.hp} of {stats.hp}",
        f"armor {stats.armor}" if stats.armor else "",
        f"Structure {unit.structure} of {stats.structure}" if stats.structure > 1 else "",
        f"heat {unit.heat} of {stats.heat_cap}" if unit.heat or is_mech else "",
        f"Stress {unit.stress} of {stats.stress}" if unit.stress < stats.stress else "",
        tracks.states(view, unit),
    ]
    return f"{who}: {', '.join(filter(None, facts))}"
