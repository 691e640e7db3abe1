"""What a pick in the builder does to a mech. Its menu and its result both come from here.

A pick is a part, such as `talent` or `mount1.0`, and one or more values.
"""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.screens.contract import UNKNOWN_CONTROL
from bot.screens.text import listed, plain
from bot.tables.table import Refusal
from engine.core.contract import IllegalAction
from engine.lancer.content import refitting
from engine.lancer.content.assembly import parts_of
from engine.lancer.content.builds import Build, Held
from engine.lancer.content.items import Slot
from engine.lancer.content.legality import NUMERALS
from engine.lancer.content.supplements import official
from engine.lancer.vocabulary import Harm, Skill

FIT, ANOTHER, TAKE_OFF = "+", "*", "-"
"""One of them starts each value of a part that is a list."""
_PART = re.compile(r"([a-z]+)(\d)?(?:\.(\d))?")


def refitted(build: Build, part: str, values: Sequence[str]) -> Build:
    """Raises `IllegalAction` if the rules forbid it."""
    found = _PART.fullmatch(part)
    if found is None:
        raise Refusal(UNKNOWN_CONTROL)
    name, number, place = found[1], int(found[2] or 0), int(found[3] or 0)
    if name in ("mount", "mod", "on"):
        return _on_mount(build, name, number, place, values[0])
    if name == "pilot":
        slot, place = (Slot.WEAPON, number - 1) if number else (Slot.SUIT, 0)
        gear = refitting.carried(build, slot)
        gear[place : place + 1] = [_held_of(values[0])] if values[0] else []
        return refitting.with_pilot_gear(build, slot, gear)
    return _on_the_whole(build, name, values)


def _on_the_whole(build: Build, name: str, values: Sequence[str]) -> Build:
    match name:
        case "level":
            return refitting.with_level(build, int(values[0]))
        case "frame":
            return refitting.with_frame(build, values[0])
        case "licences" | "talents":
            return refitting.with_ranks(
                build, "talents" if name == "talents" else "licences", _numbers(values)
            )
        case "skill":
            points = _numbers(values)
            if len(points) < len(values):
                raise IllegalAction("Tick only one number for each skill.")
            return refitting.with_skills(
                build, [points.get(s, old) for s, old in zip(Skill, build.skills, strict=True)]
            )
        case "skills":  # This menu, and the next, of an earlier release name the whole set.
            return refitting.with_skills(build, list(map(int, values[0])))
        case "systems":
            return refitting.with_systems(build, values)
        case "system":
            return refitting.with_systems(build, _ticked(build.systems, values))
        case "cb":
            return refitting.with_core_bonuses(build, _ticked(build.core_bonuses, values))
        case "kit":
            keys = _ticked([held.id for held in refitting.carried(build, Slot.GEAR)], values)
            return refitting.with_pilot_gear(build, Slot.GEAR, [Held(id=key) for key in keys])
    raise Refusal(UNKNOWN_CONTROL)


def _on_mount(build: Build, name: str, mount: int, place: int, value: str) -> Build:
    if mount >= len(build.mounts):
        raise IllegalAction("This mech no longer has that mount.")
    if name == "on":
        return refitting.with_mount_bonus(build, value[1:], mount if value.startswith(FIT) else None)
    old = next(iter(build.mounts[mount].weapons[place:]), None)
    if name == "mod":
        if old is None:
            raise IllegalAction("That weapon is no longer on this mount.")
        return refitting.with_weapon(build, mount, place, old.model_copy(update={"mod": value or None}))
    new = _held_of(value) if value else None
    if old and new and old.id == new.id:
        new = new.model_copy(update={"mod": old.mod})
    return refitting.with_weapon(build, mount, place, new)


def _numbers(values: Sequence[str]) -> dict[str, int]:
    return {key: int(number) for key, _, number in (value.partition("=") for value in values)}


def _ticked(keys: Sequence[str], values: Sequence[str]) -> list[str]:
    kept = list(keys)
    for value in sorted(values, key=lambda each: not each.startswith(TAKE_OFF)):
        change, key = value[:1], value[1:]
        if change == TAKE_OFF and key in kept:
            kept.remove(key)
        elif change == ANOTHER or (change == FIT and key not in kept):
            kept.append(key)
    return kept


def value_of(held: Held) -> str:
    """Without its mod."""
    return f"{held.id}:{held.damage}" if held.damage else held.id


def _held_of(value: str) -> Held:
    key, _, damage = value.partition(":")
    return Held(id=key, damage=Harm(damage) if damage else None)


class Thing(NamedTuple):
    id: str
    name: str


def inventory(build: Build) -> Counter[Thing]:
    """All that a pick can give or take away. A frame stands for its traits."""
    parts, frames = parts_of(build), official().frames
    things = [Thing(build.frame, f"the {parts.frame.name} frame")]
    things += [
        Thing(f"{key}.{rank}", f"{frames[key].name} {NUMERALS[rank]}")
        for key, ranks in build.licences.items()
        if key in frames
        for rank in range(1, ranks + 1)
    ]
    pieces = (*parts.loadout, *parts.pilot_gear)
    things += [
        Thing(piece.id, name_of(piece.id, piece.part.name))
        for piece in pieces
        if piece.part.slot is not Slot.TRAIT
    ]
    return Counter([*things, *(Thing(key, plain(key)) for key in parts.lost)])


def name_of(key: str, name: str) -> str:
    """Players know a talent's rank as "Ace II", and not by its own name."""
    talent, _, rank = key.rpartition(".")
    return (
        f"{official().talents[talent].name} {NUMERALS[int(rank)]}" if talent in official().talents else name
    )


def names(things: Counter[Thing]) -> str:
    return listed([thing.name + f" ×{count}" * (count > 1) for thing, count in things.items()])


def skills(points: Sequence[int]) -> str:
    return listed([f"{skill.title()} {n}" for skill, n in zip(Skill, points, strict=True) if n]) or "none"


def report(before: Build, after: Build) -> str:
    old, new = inventory(before), inventory(after)
    said = [f"Level {after.level}."] * (before.level != after.level)
    said += [f"Skills: {skills(after.skills)}."] * (before.skills != after.skills)
    said += [f"Added {names(new - old)}."] * bool(new - old) + [f"Took off {names(old - new)}."] * bool(
        old - new
    )
    if before.frame == after.frame and len(before.mounts) == len(after.mounts):
        pairs = zip(before.mounts, after.mounts, strict=True)
        said += [
            f"The {b.mount.title()} mount is now empty." for a, b in pairs if a.weapons and not b.weapons
        ]
    was, now = _placed(before), _placed(after)
    for key in (key for key in after.core_bonuses if was.get(key) != now.get(key)):
        where = f"on mount {now[key] + 1}" if key in now else "on no mount"
        said.append(f"{official().core_bonuses[key].name} is {where}.")
    return " ".join(said)


def new_talents(before: Build, after: Build) -> list[str]:
    """A line for each talent's rank and each core bonus that was gained, with what it does."""
    gained = {thing.id for thing in inventory(after) - inventory(before)}
    return [
        f"**{name_of(piece.id, piece.part.name)}:** {piece.part.text}"
        for piece in parts_of(after).loadout
        if piece.id in gained and (piece.part.slot is Slot.TALENT or piece.id in after.core_bonuses)
    ]


def _placed(build: Build) -> dict[str, int]:
    return {key: place for place, mounted in enumerate(build.mounts) for key in mounted.bonuses}


def is_armed(build: Build) -> bool:
    return any(each.weapons for each in build.mounts) or any(
        piece.mount is not None for piece in parts_of(build).loadout
    )
