"""The built-in content, and the part of it that one game carries."""

from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

from pydantic import Field, field_serializer, field_validator

from engine.core.content import read_toml
from engine.core.model import Model
from engine.lancer.content.builds import Build
from engine.lancer.content.by_hand import by_hand_item
from engine.lancer.content.enemies import EnemyClass, PackTemplate, grade_named
from engine.lancer.content.frames import Frame
from engine.lancer.content.items import Item
from engine.lancer.content.maps import our_maps
from engine.lancer.content.missions import Mission
from engine.lancer.content.supplements import official

T = TypeVar("T")

TIERS = (1, 2, 3)
WITH = "+"
"""Joins the key of a class to that of a template."""
_ENEMY_FILES = ("enemies", "bestiary/specialists", "bestiary/bosses", "bestiary/templates")


class Armoury(Model):
    frames: dict[str, Frame]
    items: dict[str, Item]
    """Every part of the built-in catalogue as a fight takes it, by id."""
    builds: tuple[Build, ...]
    """The ready-made mechs."""


class Bestiary(Model):
    classes: dict[str, EnemyClass]
    items: dict[str, Item]
    templates: dict[str, PackTemplate] = Field(default_factory=dict)


class Forces(Model):
    """A content pack's enemies, copied so that the game outlives the pack."""

    pack: str
    tiers: tuple[Bestiary, Bestiary, Bestiary]
    """The lobby can still change the tier."""

    @field_serializer("tiers")
    def _without_defaults(self, tiers: tuple[Bestiary, ...]) -> list[dict[str, Any]]:
        """Defaults would be most of a table's set-up, and of its record."""
        return [tier.model_dump(mode="json", exclude_defaults=True) for tier in tiers]


class Content(Model):
    """A game keeps it from the start, so that no later change to the data reaches the game."""

    mission: Mission
    items: dict[str, Item]
    classes: dict[str, EnemyClass]
    templates: dict[str, PackTemplate] = Field(default_factory=dict)
    unseen: tuple[str, ...] = ()
    """The classes of an encounter's NPCs. A view has only those that have come on the map."""

    @field_validator("mission")
    @classmethod
    def _share_the_mission(cls, mission: Mission) -> Mission:
        return _known(mission, missions().values())

    @field_validator("items")
    @classmethod
    def _share_items(cls, items: dict[str, Item]) -> dict[str, Item]:
        shelves = [armoury().items, *(bestiary(tier).items for tier in TIERS)]
        return {key: _known(item, [each.get(key) for each in shelves]) for key, item in items.items()}

    @field_validator("classes")
    @classmethod
    def _share_classes(cls, classes: dict[str, EnemyClass]) -> dict[str, EnemyClass]:
        shelves = [bestiary(tier).classes for tier in TIERS]
        return {key: _known(kind, [each.get(key) for each in shelves]) for key, kind in classes.items()}

    def as_seen(self, met: tuple[str, ...]) -> "Content":
        """Without the classes that are still unseen, and the gear that only they have."""
        hidden = {key: self.classes[key] for key in self.unseen if key not in met}
        classes = {key: kind for key, kind in self.classes.items() if key not in hidden}
        theirs, shown = (
            {item for kind in kinds.values() for item in (*kind.gear, *kind.options)}
            for kinds in (hidden, classes)
        )
        items = {key: item for key, item in self.items.items() if key in shown or key not in theirs}
        return self.model_copy(update={"classes": classes, "items": items, "unseen": ()})

    def item(self, key: str) -> Item:
        """The effects that are applied by hand belong to an item that every fight has."""
        return self.items.get(key) or by_hand_item()

    def enemy(self, key: str) -> EnemyClass | None:
        """A class, or a class with one of a pack's templates."""
        name, _, extra = key.partition(WITH)
        kind, template = self.classes.get(name), self.templates.get(extra)
        if kind is None or template is None:
            return None if extra else kind
        gear, options = (*kind.gear, *template.gear), (*kind.options, *template.options)
        return kind.model_copy(
            update={
                "name": f"{template.name} {kind.name}",
                "gear": gear,
                "options": options,
                "counts_as": grade_named([template]),
            }
        )

    def enemy_keys(self) -> dict[str, str]:
        """By name, every key that `enemy` knows."""
        built = {kind.called: key for key, kind in self.classes.items() if kind.called}
        plain = {kind.name: key for key, kind in self.classes.items() if not kind.called}
        joined = {
            f"{template.name} {name}": f"{key}{WITH}{extra}"
            for extra, template in self.templates.items()
            for name, key in plain.items()
        }
        return built | plain | joined


def _known(part: T, built_in: Iterable[T | None]) -> T:
    """The built-in twin of a saved part, if it still has one. A game's own copies would take 400 KB."""
    return next((twin for twin in built_in if twin is not None and (twin is part or twin == part)), part)


@cache
def armoury() -> Armoury:
    items = {key: part.as_item() for key, part in official().by_id().items()}
    return Armoury(frames=official().frames, items=items, builds=read_toml("lancer", "builds.toml")["builds"])


@cache
def bestiary(tier: int) -> Bestiary:
    return Bestiary.model_validate(_at_tier(_written_enemies(), tier))


@cache
def _written_enemies() -> dict[str, dict[str, Any]]:
    files = [read_toml("lancer", f"{name}.toml") for name in _ENEMY_FILES]
    return {
        kind: {key: entry for file in files for key, entry in file.get(kind, {}).items()}
        for kind in Bestiary.model_fields
    }


@cache
def missions() -> dict[str, Mission]:
    boards, found = our_maps(), read_toml("lancer", "missions.toml")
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
