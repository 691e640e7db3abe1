"""`/look`: a hex, a warrior or a kind of terrain, as the caller's own warriors find it."""

from discord import Embed

from bot.screens.fitting import fitted
from bot.screens.matching import maybe_hex, read_hex
from bot.screens.screen import Screen
from bot.screens.text import joined, listed, percent
from bot.screens.ultra_warrior import labels, survey, tracks
from bot.screens.ultra_warrior.labels import UwScene
from bot.screens.ultra_warrior.parsing import read_name
from bot.tables.table import Refusal
from engine.core.contract import IllegalAction
from engine.core.hexes import Hex
from engine.ultra_warrior import actions as act
from engine.ultra_warrior.charts import TERRAIN_DAMAGE, Terrain, Weapon
from engine.ultra_warrior.ground import on_map
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import aim, targets

_HISTORY = "My history"
_NEAREST = 8
_EFFECTS = {
    Terrain.CLEAR: "Entering takes one impulse. Heat turns it to Lava.",
    Terrain.ICE: "Entering takes one impulse. Heat turns it to Water.",
    Terrain.FOREST: "Entering takes two impulses of one turn. It blocks shots, and hides whoever is in it.",
    Terrain.WATER: "Whoever ends his impulse in it drowns. Frost turns it to Ice.",
    **{
        terrain: f"Whoever ends his impulse in it takes {damage} damage. Frost clears it."
        for terrain, damage in TERRAIN_DAMAGE.items()
    },
}


def sights(scene: UwScene) -> dict[str, str]:
    field = scene.view.field
    found = {terrain.title(): joined(terrain.title(), "the nearest hexes") for terrain in _terrains(field)}
    named = {name: joined(name, str(spot)) for name, spot in survey.landmarks(field).items()}
    own = {_HISTORY: joined(_HISTORY, "your sheet's earlier values")} if scene.view.sheets else {}
    return named | {text: label for text, label in (own | found).items() if text not in named}


def look(scene: UwScene, typed: str) -> Screen:
    field, embed = scene.view.field, Embed(colour=labels.COLOUR)
    if not typed.strip():
        embed.title = "Around you" if scene.view.sheets else "On the field"
        for warrior in _viewers(scene):
            value = f"{joined(*survey.condition(field, warrior))}\n{survey.around(field, warrior)}"
            embed.add_field(name=warrior.name, value=value, inline=False)
    elif maybe_hex(typed) or typed.strip().isdigit():
        _hex(scene, embed, read_hex(typed))
    else:
        names = {*field.warriors, *sights(scene), *(terrain.title() for terrain in Terrain)}
        _named(scene, embed, read_name(typed, sorted(names), "hex, warrior or terrain"))
    return Screen(embed=fitted(embed))


def _viewers(scene: UwScene) -> list[Warrior]:
    """Someone with no warrior on the map looks through everyone's eyes."""
    active = scene.view.field.active()
    return [warrior for warrior in active if warrior.seat == scene.seat] or active


def _terrains(field: Battlefield) -> list[Terrain]:
    return [terrain for terrain in survey.hexes_by_terrain(field.ground) if terrain is not Terrain.CLEAR]


def _named(scene: UwScene, embed: Embed, name: str) -> None:
    field = scene.view.field
    if spot := survey.landmarks(field).get(name):
        _hex(scene, embed, spot)
    elif warrior := field.warriors.get(name):
        embed.title, embed.description = name, _about(scene, warrior)
    elif name == _HISTORY:
        embed.title = "Your sheet's history"
        for own, sheet in scene.view.sheets.items():
            embed.add_field(name=own, value=tracks.history(sheet, in_words=True), inline=False)
    else:
        _terrain(scene, embed, Terrain(name.lower()))


def _terrain(scene: UwScene, embed: Embed, terrain: Terrain) -> None:
    spots = survey.hexes_by_terrain(scene.view.field.ground).get(terrain, [])
    embed.title = terrain.title()
    embed.description = _EFFECTS[terrain] + ("" if spots else " There is none on the map.")
    for viewer in _viewers(scene) if spots else ():
        nearest = sorted(spots, key=viewer.hex.distance)[:_NEAREST]
        lines = (f"{spot}, {survey.whereabouts(viewer.hex, spot)}" for spot in nearest)
        embed.add_field(name=f"Nearest to {viewer.name}", value="\n".join(lines), inline=False)


def _hex(scene: UwScene, embed: Embed, spot: Hex) -> None:
    field = scene.view.field
    if not on_map(spot):
        raise Refusal(f"{spot} is off the map, which runs from 0101 to 2828.")
    terrain, here = field.ground.at(spot), [n for n, at in survey.landmarks(field).items() if at == spot]
    things = [f"the {name}" for name in here if name not in field.warriors]
    if spot == field.tower_hex:
        things[0] += f", with {field.tower_strength} strength left"
    things += [what for at, what in survey.markers(field) if at == spot]
    lines = [
        *(_about(scene, field.warriors[name]) for name in here if name in field.warriors),
        *([f"Here: {listed(things)}."] if things else []),
        "This ground never changes." if spot == field.tower_hex else _EFFECTS[terrain],
        survey.beside(field, spot),
    ]
    embed.title, embed.description = joined(f"Hex {spot}", terrain.title()), "\n".join(lines)
    for viewer in _viewers(scene):
        if viewer.hex != spot or len(here) > 1:
            embed.add_field(name=f"From {viewer.name}", value=_from(field, viewer, spot), inline=False)


def _about(scene: UwScene, warrior: Warrior) -> str:
    who = f"**{warrior.name}**{labels.species_of(warrior)} ({scene.names[warrior.seat]})"
    gift, own = labels.ALIEN_GIFTS.get(warrior.species, ""), scene.view.sheets.get(warrior.name)
    public = joined(who, gift.partition(":")[0], *survey.condition(scene.view.field, warrior))
    return f"{public}\n{tracks.current(warrior, own, in_words=True)}" if own else public


def _from(field: Battlefield, viewer: Warrior, spot: Hex) -> str:
    lines = [f"It is {survey.whereabouts(viewer.hex, spot)}. {survey.line_of_fire(field, viewer.hex, spot)}"]
    for name in (name for name, at in targets(field, viewer).items() if at == spot):
        odds = [text for weapon in Weapon if (text := _odds(field, viewer, weapon, name))]
        lines.append(f"Chance to hit {name}: {', '.join(odds)}." if odds else f"No weapon can hit {name}.")
    if viewer.hex != spot:
        lines.append(survey.route(field, viewer.hex, spot))
    return "\n".join(lines)


def _odds(field: Battlefield, viewer: Warrior, weapon: Weapon, target: str) -> str | None:
    try:
        aimed = aim(field, viewer, act.Fire(weapon=weapon, target=target))
    except IllegalAction:
        return None
    return f"{weapon.title()} {percent(aimed.chance)}" if weapon is not Weapon.DART or viewer.darts else None
