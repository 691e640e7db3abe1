"""What a pick in the builder does to a mech. Its menu and its result both come from here."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.text import listed
from bot.tables.table import Refusal
from engine.core.contract import IllegalAction
from engine.lancer.content import refitting
from engine.lancer.content.builds import Build
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.frames import Mount
from engine.lancer.content.items import Slot
from engine.lancer.content.weapons import WeaponSize
from engine.lancer.vocabulary import Skill

FIT, TAKE_OFF = "+", "-"
"""One of them starts each value of the part called "system"."""


def refitted(build: Build, part: str, values: Sequence[str]) -> Build:
    """Raises `IllegalAction` if the rules forbid it."""
    if part == "skills":
        return refitting.with_skills(build, tuple(map(int, values[0])))
    if part == "system":
        kept = [key for key in build.systems if TAKE_OFF + key not in values]
        added = [value[1:] for value in values if value.startswith(FIT) and value[1:] not in kept]
        return refitting.with_systems(build, [*kept, *added])
    if part == "systems":  # The menu of an earlier release names the whole set.
        return refitting.with_systems(build, values)
    if part.startswith("pilot"):
        kind = list(pilot_choices().values())[int(part[-1])]
        place = next((n for n, key in enumerate(build.pilot_gear) if key in kind), len(build.pilot_gear))
        return refitting.with_pilot_gear(build, place, values[0])
    if part.startswith("mount"):
        step, _, place_name = part.partition(".")
        return _with_weapon(build, int(step[-1]), int(place_name), values[0] or None)
    raise Refusal(UNKNOWN_CONTROL)


def _with_weapon(build: Build, mount: int, place: int, key: str | None) -> Build:
    """A second Auxiliary stays if there is still room for it."""
    changed = refitting.with_weapon(build, mount, place, key)
    if key and key not in changed.mounts[mount]:
        raise IllegalAction(f"That mount cannot take {names([key])}.")
    for second in build.mounts[mount][place + 1 :]:
        with suppress(IllegalAction):
            changed = refitting.with_weapon(changed, mount, len(changed.mounts[mount]), second)
    return changed


def taken_off(before: Build, after: Build) -> list[str]:
    """The keys of what is no longer where it was."""
    places = zip(_places(before), _places(after), strict=True)
    return [key for old, new in places for key in (Counter(old) - Counter(new)).elements()]


def emptied(before: Build, after: Build) -> list[Mount]:
    mounts = zip(armoury().frames[before.frame].mounts, before.mounts, after.mounts, strict=True)
    return [mount for mount, old, new in mounts if old and not new]


def report(before: Build, after: Build) -> str:
    fitted, lost = taken_off(after, before), taken_off(before, after)
    said = [f"Skills: {skills(after.skills)}."] * (before.skills != after.skills)
    said += [f"Fitted {names(fitted)}."] * bool(fitted) + [f"Took off {names(lost)}."] * bool(lost)
    said += [f"The {mount.title()} mount is now empty." for mount in emptied(before, after)]
    return " ".join(said)


def names(keys: Sequence[str]) -> str:
    items = armoury().items
    return listed([items[key].name + f" ×{count}" * (count > 1) for key, count in Counter(keys).items()])


def skills(ranks: Sequence[int]) -> str:
    return listed([f"{skill.title()} {rank}" for skill, rank in zip(Skill, ranks, strict=True) if rank])


def pilot_choices() -> dict[str, list[str]]:
    items = armoury().items
    arms = {
        key: item.weapon
        for key, item in items.items()
        if item.weapon and item.weapon.size is WeaponSize.PILOT
    }
    return {
        "Hardsuit": [key for key, item in items.items() if item.slot is Slot.SUIT],
        "Gun": [key for key, weapon in arms.items() if not weapon.melee],
        "Blade": [key for key, weapon in arms.items() if weapon.melee],
    }


def _places(build: Build) -> tuple[tuple[str, ...], ...]:
    return *build.mounts, build.systems, build.pilot_gear
