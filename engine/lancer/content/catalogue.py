"""The built-in content, and the part of it that one game carries."""

from functools import cache
from typing import Any

from engine.core.content import read_toml
from engine.core.model import Model
from engine.lancer.content.enemies import EnemyClass
from engine.lancer.content.frames import Build, Frame
from engine.lancer.content.items import Item
from engine.lancer.content.missions import Mission


class Armoury(Model):
    frames: dict[str, Frame]
    items: dict[str, Item]
    builds: tuple[Build, ...]
    """The ready-made mechs."""


class Bestiary(Model):
    classes: dict[str, EnemyClass]
    items: dict[str, Item]


class Content(Model):
    """A game keeps it from the start, so that no later change to the data reaches the game."""

    mission: Mission
    items: dict[str, Item]
    classes: dict[str, EnemyClass]


@cache
def armoury() -> Armoury:
    parts = [read_toml("lancer", f"{name}.toml") for name in ("mechs", "weapons", "systems", "pilots")]
    items = {key: item for part in parts for key, item in part["items"].items()}
    return Armoury.model_validate(parts[0] | {"items": items})


@cache
def bestiary(tier: int) -> Bestiary:
    return Bestiary.model_validate(_at_tier(read_toml("lancer", "enemies.toml"), tier))


@cache
def missions() -> dict[str, Mission]:
    boards, found = read_toml("lancer", "maps.toml"), read_toml("lancer", "missions.toml")
    for board in boards.values():
        board["rows"] = [row.replace(" ", "") for row in board["rows"].strip().splitlines()]
    for mission in found.values():
        for fight in mission["fights"]:
            fight["board"] = boards[fight["board"]]
    return {name: Mission.model_validate(mission) for name, mission in found.items()}


def _at_tier(value: Any, tier: int) -> Any:
    """In the enemies' file, any list of three numbers gives one for each tier."""
    if isinstance(value, dict):
        return {key: _at_tier(part, tier) for key, part in value.items()}
    if not isinstance(value, list):
        return value
    if len(value) == 3 and all(isinstance(part, int) for part in value):
        return value[tier - 1]
    return [_at_tier(part, tier) for part in value]
