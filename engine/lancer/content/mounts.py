"""The mounts that a frame and its core bonuses give, and what they hold."""

from collections.abc import Sequence

from engine.lancer.content.builds import Build, Held, Mounted
from engine.lancer.content.frames import FITS, Mount
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponSize

_SIZES = list(WeaponSize)


def bare_mounts(build: Build) -> list[Mounted]:
    """The frame's own, and then those that core bonuses add."""
    own = official().frames[build.frame].mounts
    found = [Mounted(mount=mount) for mount in own]
    for key in build.core_bonuses:
        fitting = official().core_bonuses[key].fitting
        if fitting.adds_mount and (fitting.most_mounts is None or len(own) <= fitting.most_mounts):
            found.append(Mounted(mount=fitting.adds_mount, added_by=key))
    return found


def kind_with(bare: Mounted, bonuses: Sequence[str]) -> Mount:
    """What a mount is with those core bonuses on it."""
    return next(filter(None, (official().core_bonuses[key].fitting.becomes for key in bonuses)), bare.mount)


def sizes_of(weapons: Sequence[Held]) -> tuple[WeaponSize | None, ...]:
    return tuple(part.size if (part := official().weapons.get(held.id)) else None for held in weapons)


def takes(mount: Mount, weapons: Sequence[Held]) -> bool:
    return not weapons or sizes_of(weapons) in FITS[mount]


def bulk(mounted: Mounted) -> int:
    """Larger for a larger first weapon."""
    return max((_SIZES.index(size) for size in sizes_of(mounted.weapons) if size), default=0)


def braces(mounts: Sequence[Mounted]) -> tuple[int, list[int]]:
    """How many empty mounts its Superheavy weapons take up, and the places of those that can serve."""
    needed = sum(WeaponSize.SUPERHEAVY in sizes_of(mounted.weapons) for mounted in mounts)
    return needed, [place for place in possible_braces(mounts) if not mounts[place].weapons]


def possible_braces(mounts: Sequence[Mounted]) -> list[int]:
    return heavy_braces(mounts) or [n for n, each in enumerate(mounts) if each.mount is not Mount.INTEGRATED]


def heavy_braces(mounts: Sequence[Mounted]) -> list[int]:
    """A weapon on a Superheavy mount has to take up the Heavy one, if there is one."""
    is_armed = any(each.mount is Mount.SUPERHEAVY and each.weapons for each in mounts)
    return [place for place, each in enumerate(mounts) if is_armed and each.mount is Mount.HEAVY]


def remounted(build: Build) -> Build:
    """On the mounts that it should have. Weapons stay put if they can, and the largest move first."""
    bare = bare_mounts(build)
    new, free = list(bare), list(range(len(bare)))

    def is_same(old: Mounted, place: int) -> bool:
        return (old.mount, old.added_by) == (kind_with(bare[place], old.bonuses), bare[place].added_by)

    moving = []
    for place, old in enumerate(build.mounts):
        if place in free and (old.weapons or old.bonuses) and is_same(old, place):
            new[place] = old
            free.remove(place)
        elif old.weapons or old.bonuses:
            moving.append(old)
    for old in sorted(moving, key=bulk, reverse=True):
        ways = [
            (-count, not is_same(old, place), place)
            for place in free
            for count in range(1, len(old.weapons) + 1)
            if takes(kind_with(bare[place], old.bonuses), old.weapons[:count])
            and (bare[place].mount is Mount.INTEGRATED) == (old.mount is Mount.INTEGRATED)
        ]
        if ways:
            fewer, _, place = min(ways)
            held = {"weapons": old.weapons[:-fewer], "bonuses": old.bonuses}
            new[place] = bare[place].model_copy(update=held | {"mount": kind_with(bare[place], old.bonuses)})
            free.remove(place)
    return build.model_copy(update={"mounts": tuple(new)})


def with_mount(build: Build, place: int, **changes: object) -> Build:
    """Unchecked."""
    mounts = list(build.mounts)
    mounts[place] = mounts[place].model_copy(update=changes)
    return build.model_copy(update={"mounts": tuple(mounts)})
