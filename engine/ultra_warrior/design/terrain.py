"""Laying out the ground. Nothing that harms is ever laid under a start or an objective."""

from collections.abc import Iterable, Mapping

from engine.core.dice import Stream
from engine.core.hexes import Hex
from engine.ultra_warrior.charts import ENTRY_COST, Terrain
from engine.ultra_warrior.design.revising import BadChange, revised
from engine.ultra_warrior.design.warriors import marked_hexes
from engine.ultra_warrior.ground import SIZE, Ground, all_hexes, on_map
from engine.ultra_warrior.scenarios import Scenario


def lay(scenario: Scenario, ground: Ground) -> Scenario:
    for spot in marked_hexes(scenario):
        if ground.harms(spot):
            ground = ground.changed(spot, Terrain.CLEAR)
    return revised(scenario, ground=ground)


def paint(scenario: Scenario, spots: Iterable[Hex], terrain: Terrain) -> Scenario:
    terrains = dict.fromkeys(filter(on_map, spots), terrain)
    if terrains and terrain not in ENTRY_COST and terrains.keys() <= set(marked_hexes(scenario)):
        raise BadChange(f"{terrain.title()} cannot lie under a warrior's start or the objective.")
    return _painted(scenario, terrains)


def mirror(scenario: Scenario) -> Scenario:
    """9.0 asks for an equal chance. The south becomes the north, turned half round, so both look the same."""
    north = (spot for spot in all_hexes() if spot.row <= SIZE // 2)
    return _painted(scenario, {opposite(spot): scenario.ground.at(spot) for spot in north})


def scatter(scenario: Scenario, terrain: Terrain, luck: Stream) -> Scenario:
    """Three small patches, each with its twin on the other side of the map."""
    centres = [Hex(luck.roll(SIZE), luck.roll(SIZE)) for _ in range(3)]
    spots = [spot for centre in centres for spot in centre.within(1) if spot == centre or luck.roll(4) > 1]
    return paint(scenario, (*spots, *map(opposite, spots)), terrain)


def opposite(spot: Hex) -> Hex:
    return Hex(SIZE + 1 - spot.column, SIZE + 1 - spot.row)


def _painted(scenario: Scenario, terrains: Mapping[Hex, Terrain]) -> Scenario:
    ground, marked = scenario.ground, marked_hexes(scenario)
    for spot, terrain in terrains.items():
        if ground.at(spot) is not terrain and (terrain in ENTRY_COST or spot not in marked):
            ground = ground.changed(spot, terrain)
    return revised(scenario, ground=ground)
