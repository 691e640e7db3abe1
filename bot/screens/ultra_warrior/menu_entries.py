"""The actions worth offering the warrior who is up, described for buttons, menus and autocomplete.

Everything here follows from the public field, so the same entries are safe on the board.
"""

from typing import NamedTuple

from bot.screens.text import percent
from bot.screens.ultra_warrior.labels import DART_WARNING, WEAPON_EMOJI, hexes, price
from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import (
    BARRIER_ENERGY,
    SMOKE_ENERGY,
    TELEPORT_RANGE,
    WEAPON_TITLES,
    Terrain,
    Weapon,
)
from engine.ultra_warrior.choices import arrival_hexes, plain_actions, teleports
from engine.ultra_warrior.combat import terrain_after
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.legality import TWO_IMPULSES, allowed
from engine.ultra_warrior.state import Battlefield, Readied, Warrior
from engine.ultra_warrior.targeting import Aim, aim, obstacle, reach, targets


class MenuEntry(NamedTuple):
    action: act.ImpulseAction
    label: str
    detail: str
    emoji: str


_PLAIN: dict[type, tuple[str, str, str]] = {
    act.Wait: ("Wait", "Do nothing. Next impulse you may step into Forest.", "⏸️"),
    act.MakeSmoke: (
        "Smoke",
        f"2 impulses, {SMOKE_ENERGY} energy. Nobody in your hex can be hit this turn.",
        "💨",
    ),
    act.RaiseBarrier: (
        "Barrier",
        f"2 impulses, {BARRIER_ENERGY} energy. Stops shots at you here this turn.",
        "🔰",
    ),
    act.LoadDart: ("Load a dart", DART_WARNING, "🎯"),
    act.UnloadDart: ("Unload", "Put the dart back.", "🎯"),
    act.BeginTeleport: (
        "Begin a teleport",
        f"Next impulse, land on Clear within {TELEPORT_RANGE} hexes.",
        "✨",
    ),
    act.PickUp: ("Pick up", "Take the Energizer.", "🔋"),
    act.Drop: ("Drop the Energizer", "Free: you still have your impulse.", "🔋"),
    act.Exit: ("Leave the map", "Escape with the Energizer, and win.", "🏁"),
}


def plain_entries(field: Battlefield, warrior: Warrior) -> list[MenuEntry]:
    entries = []
    for action in plain_actions(field, warrior):
        label, detail, emoji = _PLAIN[type(action)]
        entries.append(
            MenuEntry(action, f"Finish {label}" if finishes(warrior, action) else label, detail, emoji)
        )
    return entries


def finishes(warrior: Warrior, action: act.ImpulseAction) -> bool:
    return warrior.readied is not None and TWO_IMPULSES.get(type(action)) is warrior.readied


def shot_entry(field: Battlefield, shot: act.Fire, aimed: Aim) -> MenuEntry:
    label = f"{WEAPON_TITLES[shot.weapon]} at {shot.target}: {percent(aimed.chance)}"
    return MenuEntry(
        shot, label, f"Range {aimed.range}, {price(field.chart, shot.weapon)}", WEAPON_EMOJI[shot.weapon]
    )


def ground_entries(field: Battlefield, warrior: Warrior) -> list[MenuEntry]:
    """Shots that would change a hex that matters: under an enemy, in the line of fire, or in the way."""
    entries = []
    for spot, why in _hexes_that_matter(field, warrior).items():
        if warrior.hex.distance(spot) > reach(field, warrior, field.chart.farthest) or obstacle(
            field, warrior.hex, spot
        ):
            continue
        for weapon in Weapon:
            effect = ground_effect(field, weapon, spot)
            harms_self = spot == warrior.hex and weapon in (Weapon.HEAT, Weapon.ELECTRON)
            if (
                effect
                and not harms_self
                and allowed(field, warrior, shot := act.FireAtHex(weapon=weapon, hex=spot))
            ):
                detail = f"{effect}. Never misses, {field.chart.lines[weapon].energy} energy"
                entries.append(
                    MenuEntry(shot, f"{weapon.title()} at {spot}, {why}", detail, WEAPON_EMOJI[weapon])
                )
    return entries


def ground_effect(field: Battlefield, weapon: Weapon, spot: Hex) -> str | None:
    if weapon is Weapon.DART and spot in field.smoke:
        return "Clears the Smoke"
    after = terrain_after(field, weapon, spot)
    return after and f"{field.ground.at(spot).title()} becomes {after.title()}"


def landing_spots(field: Battlefield, warrior: Warrior) -> dict[Hex, str]:
    """Where he can teleport to or arrive, each with its distance from the enemy, nearest first."""
    spots = arrival_hexes(field, warrior) if field.arriving else [t.hex for t in teleports(field, warrior)]
    if not spots:
        return {}
    enemy = field.enemies_of(warrior)[0]
    return {
        spot: f"{hexes(spot.distance(enemy.hex))} from {enemy.name}"
        + (", in Forest" if field.ground.at(spot) is Terrain.FOREST else "")
        for spot in sorted(spots, key=enemy.hex.distance)
    }


def why_no_shot(field: Battlefield, warrior: Warrior) -> str | None:
    """What keeps the nearest enemy safe, in a few words."""
    name = next(iter(targets(field, warrior)), None)
    if name is None:
        return None
    weapon = Weapon.DART if warrior.readied is Readied.DART else field.chart.farthest
    distance = warrior.hex.distance(targets(field, warrior)[name])
    if distance > reach(field, warrior, weapon):
        return f"No shot until the range is {reach(field, warrior, weapon)}."
    try:
        aim(field, warrior, act.Fire(weapon=weapon, target=name))
    except IllegalAction as reason:
        return f"No shot at {name}: {reason}"
    return None


def _hexes_that_matter(field: Battlefield, warrior: Warrior) -> dict[Hex, str]:
    spots = {warrior.hex: "your own hex"}
    for name, spot in targets(field, warrior).items():
        if blocker := obstacle(field, warrior.hex, spot):
            spots.setdefault(blocker, f"in the way to {name}")
        spots.setdefault(spot, f"under {name}")
    goal = field.scenario.goal
    if goal and (goal.side != warrior.side or field.ground.harms(goal.hex)):
        spots.setdefault(goal.hex, "the goal")
    if field.energizer and field.ground.harms(field.energizer):
        spots.setdefault(field.energizer, "under the Energizer")
    for spot in filter(on_map, warrior.hex.neighbours()):
        if field.ground.harms(spot):
            spots.setdefault(spot, "next to you")
    return spots
