"""The map in words, for the text board and `/look`. It reads the public field alone."""

import math
from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby
from textwrap import wrap

from bot.screens.text import FIELD_LIMIT, counted, listed
from bot.screens.ultra_warrior import labels
from engine.core.hexes import Hex
from engine.core.paths import cheapest_route
from engine.ultra_warrior.charts import Terrain
from engine.ultra_warrior.ground import SIZE, Ground, all_hexes, on_map
from engine.ultra_warrior.scenarios import TOWER
from engine.ultra_warrior.state import Battlefield, Warrior
from engine.ultra_warrior.targeting import obstacle

_COMPASS = ("north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west")


def bearing(origin: Hex, spot: Hex) -> str:
    """The nearest of eight compass points. A column is as wide as the root of three half rows."""
    angle = math.atan2((spot.column - origin.column) * math.sqrt(3), origin.depth - spot.depth)
    return _COMPASS[round(angle / math.tau * len(_COMPASS)) % len(_COMPASS)]


def whereabouts(origin: Hex, spot: Hex) -> str:
    if origin == spot:
        return "in the same hex"
    return f"{labels.hexes(origin.distance(spot))} away to the {bearing(origin, spot)}"


def line_of_fire(field: Battlefield, origin: Hex, spot: Hex) -> str:
    if blocker := obstacle(field, origin, spot):
        return f"{'Smoke' if blocker in field.smoke else 'Forest'} in {blocker} blocks the line of fire."
    if spot in field.smoke or (field.blocks(spot) and spot != origin):
        return (
            f"The line of fire is clear, but {'Smoke' if spot in field.smoke else 'Forest'} hides that hex."
        )
    return "The line of fire is clear."


def route(field: Battlefield, origin: Hex, spot: Hex) -> str:
    if field.entry_cost(spot) is None:
        return "Nobody can enter it."
    found = cheapest_route(origin, spot.distance, field.entry_cost)
    if found is None:
        return "No route leads there."
    legs = []
    for way, run in groupby(zip([origin, *found.steps], found.steps, strict=False), lambda s: bearing(*s)):
        steps = list(run)
        legs.append(f"{way} {len(steps)} to {steps[-1][1]}")
    return f"The route takes {counted(found.cost, 'impulse')}: {', '.join(legs)}."


def landmarks(field: Battlefield) -> dict[str, Hex]:
    """Everything on the map that has a name. A warrior keeps his, should an object have the same."""
    found = {}
    if field.tower_hex:
        found[TOWER] = field.tower_hex
    elif field.scenario.goal:
        found["Goal"] = field.scenario.goal.hex
    if field.energizer:
        found["Energizer"] = field.energizer
    return found | {warrior.name: warrior.hex for warrior in field.active()}


def condition(field: Battlefield, warrior: Warrior) -> list[str]:
    taken = [f"hit for {warrior.damage_taken} in all"] if warrior.damage_taken else []
    if not warrior.active:
        return [labels.fate(field, warrior), *taken]
    allies = [other.name for other in field.active() if other.side == warrior.side and other is not warrior]
    facts = (
        f"{warrior.hex} {field.ground.at(warrior.hex).title()}",
        allies and f"allied with {listed(allies)}",
        warrior.hex in field.smoke and "in Smoke",
        field.barrier_of(warrior) and "behind a Barrier",
        warrior.readied and labels.READIED.get(warrior.readied),
        *taken,
        f"{counted(warrior.darts, 'dart')} left",
    )
    return [fact for fact in facts if isinstance(fact, str)]


def around(field: Battlefield, warrior: Warrior) -> str:
    """Where everything else is from him, and the six hexes beside him."""
    here, hostile = warrior.hex, {TOWER, *(enemy.name for enemy in field.enemies_of(warrior))}
    lines = [
        f"{name} is {whereabouts(here, spot)}." + (f" {line_of_fire(field, here, spot)}" * (name in hostile))
        for name, spot in landmarks(field).items()
        if name != warrior.name
    ]
    return "\n".join([*lines, beside(field, here)])


def beside(field: Battlefield, here: Hex) -> str:
    spots = filter(on_map, here.neighbours())
    return f"Beside it: {', '.join(f'{bearing(here, s)} {s} {field.ground.at(s)}' for s in spots)}."


def markers(field: Battlefield) -> Iterator[tuple[Hex, str]]:
    yield from ((spot, "Smoke") for spot in field.smoke)
    yield from ((barrier.hex, f"{barrier.maker}'s Barrier") for barrier in field.barriers)
    yield from ((spot, "floods next turn") for spot in field.refills)


def whole_map(field: Battlefield) -> list[tuple[str, str]]:
    """As the names and values of an embed's fields."""
    notes = [f"{spot} {what}" for spot, what in markers(field)]
    if shot := field.last_shot:
        result = {True: ", a hit", False: ", a miss", None: ""}[shot.hit]
        notes.append(f"Last shot: {shot.weapon.title()} from {shot.origin} to {shot.target}{result}")
    return [*([("Markers", "\n".join(notes))] if notes else []), *_terrain(field.ground)]


@lru_cache(maxsize=64)
def hexes_by_terrain(ground: Ground) -> dict[Terrain, list[Hex]]:
    found: dict[Terrain, list[Hex]] = {}
    for spot in all_hexes():
        found.setdefault(ground.at(spot), []).append(spot)
    return found


@lru_cache(maxsize=64)
def _terrain(ground: Ground) -> list[tuple[str, str]]:
    """The commonest terrain needs no list."""
    kinds = hexes_by_terrain(ground)
    usual = max(kinds, key=lambda terrain: len(kinds[terrain]))
    key = (
        f"It runs from 0101 in the north-west to {SIZE}{SIZE}: column, then row. A dash joins hexes of one "
        f"column. Every hex not listed is {usual.title()}. `/look` gives routes and lines of fire."
    )
    lists = [
        (terrain.title(), part)
        for terrain, spots in kinds.items()
        if terrain is not usual
        for part in wrap(_runs(spots), FIELD_LIMIT)
    ]
    return [("The map", key), *lists]


def _runs(spots: list[Hex]) -> str:
    runs = groupby(enumerate(spots), lambda each: (each[1].column, each[1].row - each[0]))
    columns = ([spot for _, spot in run] for _, run in runs)
    return " ".join(f"{run[0]}–{run[-1]}" if run[1:] else str(run[0]) for run in columns)
