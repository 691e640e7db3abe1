"""Changing a build one choice at a time. Each function returns a legal build, or refuses with the reason."""

from collections.abc import Sequence
from contextlib import suppress

from engine.core.contract import IllegalAction
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.weapons import WeaponSize


def made_legal(build: Build) -> Build:
    """A stored build, refitted piece by piece under today's armoury. What no longer fits is left off."""
    if build.imported:
        return build
    build = as_stocked(build)
    legal = build.model_copy(update={"mounts": ((),) * len(build.mounts), "systems": (), "pilot_gear": ()})
    for mount, held in enumerate(build.mounts):
        for key in held:
            mounts = list(legal.mounts)
            mounts[mount] += (key,)
            with suppress(IllegalAction):
                legal = _legal(legal, mounts=tuple(mounts))
    for part in ("systems", "pilot_gear"):
        for key in getattr(build, part):
            with suppress(IllegalAction):
                legal = _legal(legal, **{part: (*getattr(legal, part), key)})
    return legal


def with_skills(build: Build, skills: tuple[int, ...]) -> Build:
    """Systems that its SP no longer pay for are dropped, the last first."""
    changed, items = build.model_copy(update={"skills": skills}), armoury().items
    systems, most = list(build.systems), mech_stats(changed, armoury().frames[build.frame], items).sp
    while sum(items[key].sp for key in systems) > most:
        systems.pop()
    return with_systems(changed, systems)


def with_systems(build: Build, systems: Sequence[str]) -> Build:
    return _legal(build, systems=tuple(systems))


def with_pilot_gear(build: Build, place: int, item: str) -> Build:
    return _legal(build, pilot_gear=(*build.pilot_gear[:place], item, *build.pilot_gear[place + 1 :]))


def with_weapon(build: Build, mount: int, place: int, item: str | None) -> Build:
    """A Superheavy weapon takes over the first mount, unless another is empty."""
    mounts = list(build.mounts)
    mounts[mount] = (*mounts[mount][:place], *([item] if item else []))
    weapon = armoury().items[item].weapon if item in armoury().items else None
    if weapon and weapon.size is WeaponSize.SUPERHEAVY and all(mounts):
        mounts[0] = ()
    return _legal(build, mounts=tuple(mounts))


def _legal(build: Build, **changes: object) -> Build:
    changed = build.model_copy(update=changes)
    if fault := fault_in(changed, armoury().frames, armoury().items):
        raise IllegalAction(fault)
    return changed
