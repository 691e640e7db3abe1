"""Changing a build one choice at a time.

Each function returns a legal build, or refuses with the reason. Whatever depended on something that the
change takes away goes with it, so callers compare the two builds and say so.
"""

from collections.abc import Mapping, Sequence
from typing import Literal

from engine.core.contract import IllegalAction
from engine.lancer.content.builds import Build, Held
from engine.lancer.content.frames import Mount
from engine.lancer.content.items import Slot
from engine.lancer.content.legality import Subject, fault_in
from engine.lancer.content.mounts import (
    bare_mounts,
    braces,
    bulk,
    kind_with,
    possible_braces,
    sizes_of,
    takes,
    with_mount,
)
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponSize


def made_legal(build: Build, *insisted: Subject) -> Build:
    """Without what does not fit. A fault in one of the `insisted` subjects is refused instead."""
    while not build.imported and (fault := fault_in(build)):
        if fault.subject in insisted:
            raise IllegalAction(fault.reason)
        build = fault.mended
    return build


def with_level(build: Build, level: int) -> Build:
    return made_legal(build.model_copy(update={"level": level}))


def with_frame(build: Build, frame: str) -> Build:
    return made_legal(build.model_copy(update={"frame": frame}), "frame")


def with_skills(build: Build, skills: Sequence[int]) -> Build:
    return made_legal(build.model_copy(update={"skills": tuple(skills)}), "skills")


def with_ranks(build: Build, subject: Literal["licences", "talents"], ranks: Mapping[str, int]) -> Build:
    """Rank 0 gives one up."""
    kept = {key: rank for key, rank in (getattr(build, subject) | dict(ranks)).items() if rank}
    return made_legal(build.model_copy(update={subject: kept}), subject)


def with_core_bonuses(build: Build, bonuses: Sequence[str]) -> Build:
    return made_legal(build.model_copy(update={"core_bonuses": tuple(bonuses)}), "core_bonuses")


def with_systems(build: Build, systems: Sequence[str]) -> Build:
    return made_legal(build.model_copy(update={"systems": tuple(systems)}), "systems")


def with_weapon(build: Build, mount: int, place: int, held: Held | None) -> Build:
    """A second Auxiliary stays if it still has room. A Superheavy empties the least of the other mounts."""
    mounted = build.mounts[mount]
    first, rest = (*mounted.weapons[:place], *filter(None, [held])), mounted.weapons[place + 1 :]
    changed = with_mount(build, mount, weapons=first + rest if takes(mounted.mount, first + rest) else first)
    needed, empty = braces(changed.mounts)
    others = [other for other in possible_braces(changed.mounts) if other != mount]
    if needed > len(empty) and others and WeaponSize.SUPERHEAVY in sizes_of(first):
        least = min(others, key=lambda n: (bulk(build.mounts[n]), len(build.mounts[n].weapons)))
        changed = with_mount(changed, least, weapons=())
    return made_legal(changed, "mounts", "systems")


def with_mount_bonus(build: Build, bonus: str, mount: int | None) -> Build:
    """On that mount and no other."""
    if bonus not in build.core_bonuses:
        raise IllegalAction("You do not have that core bonus.")
    changed = build
    for place, (bare, mounted) in enumerate(zip(bare_mounts(build), build.mounts, strict=True)):
        bonuses = (*(key for key in mounted.bonuses if key != bonus), *[bonus] * (place == mount))
        changed = with_mount(changed, place, bonuses=bonuses, mount=kind_with(bare, bonuses))
    if mount is not None and build.mounts[mount].mount is Mount.INTEGRATED:
        raise IllegalAction("An integrated mount takes no core bonus.")
    return made_legal(changed)


def carried(build: Build, slot: Slot) -> list[Held]:
    return [held for held in build.pilot_gear if official().pilot_gear[held.id].slot is slot]


def with_pilot_gear(build: Build, slot: Slot, gear: Sequence[Held]) -> Build:
    """In place of all that the pilot has of that kind."""
    kinds = [gear if each is slot else carried(build, each) for each in (Slot.SUIT, Slot.WEAPON, Slot.GEAR)]
    whole = tuple(held for kind in kinds for held in kind)
    return made_legal(build.model_copy(update={"pilot_gear": whole}), "pilot_gear")
