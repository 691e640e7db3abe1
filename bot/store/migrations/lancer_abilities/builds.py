"""A build of format 1 as one of format 2."""

from bot.store.migrations.lancer_abilities import Json
from bot.store.migrations.lancer_abilities.imports import imported_parts

_EVEREST_MOUNTS = ("main", "flex", "heavy")
"""The hangar had no other frame."""


def new_build(old: Json) -> Json:
    if old.get("format", 1) != 1:
        raise ValueError("it is not of format 1")
    new = {name: value for name, value in old.items() if name != "imported"} | {"format": 2}
    if old.get("imported"):
        return new | imported_parts(old)
    mounts = zip(_EVEREST_MOUNTS, old["mounts"], strict=False)
    return new | {"mounts": [{"mount": mount, "weapons": weapons} for mount, weapons in mounts]}
