"""The rules of building a mech from the built-in catalogue. Points may be left unspent."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple, TypeVar

from engine.lancer.content.assembly import ai_room, mech_stats, parts_of
from engine.lancer.content.builds import CHOSEN_HARMS, Build, Held, Mounted
from engine.lancer.content.catalogue import armoury
from engine.lancer.content.frames import Mount
from engine.lancer.content.items import Slot
from engine.lancer.content.mounts import (
    bare_mounts,
    braces,
    heavy_braces,
    kind_with,
    remounted,
    sizes_of,
    takes,
    with_mount,
)
from engine.lancer.content.parts import Part
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponSize, WeaponType

T = TypeVar("T")
Subject = Literal[
    "licences", "frame", "skills", "talents", "core_bonuses", "layout", "mounts", "systems", "pilot_gear"
]

OPEN_TO_ALL = "GMS"
MOST_RANK = 3
RANKS_FOR_A_BONUS = 3
NUMERALS = ("0", "I", "II", "III", "IV", "V")
POCKETS = {
    Slot.SUIT: (1, "one hardsuit"),
    Slot.WEAPON: (2, "two weapons"),
    Slot.GEAR: (3, "three pieces of gear"),
}


class Fault(NamedTuple):
    subject: Subject
    reason: str
    mended: Build
    """With one thing given up, which may leave other faults."""


class Budget(NamedTuple):
    spent: int
    most: int

    @property
    def left(self) -> int:
        return self.most - self.spent


def budgets(build: Build) -> dict[Subject, Budget]:
    """What its licence level gives it to spend."""
    return {
        "licences": Budget(sum(build.licences.values()), build.level),
        "skills": Budget(sum(build.skills), build.level + 2),
        "talents": Budget(sum(build.talents.values()), build.level + 3),
        "core_bonuses": Budget(len(build.core_bonuses), build.level // 3),
    }


def ranks_with(build: Build, manufacturer: str) -> int:
    return sum(rank for key, rank in build.licences.items() if official().frames[key].source == manufacturer)


def is_licensed(build: Build, part: Part) -> bool:
    """Integrated gear has no manufacturer, so nobody can fit it."""
    if part.fitting.exotic:
        return False
    if part.licence in official().frames:
        return build.licences.get(part.licence, 0) >= part.licence_rank
    return part.source == OPEN_TO_ALL


def may_fly(build: Build, key: str) -> bool:
    frame = official().frames[key]
    return build.licences.get(frame.variant_of or key, 0) >= frame.licence_rank


def _type_name(kind: WeaponType) -> str:
    return kind.upper() if kind is WeaponType.CQB else kind.title()


def fault_in(build: Build) -> Fault | None:
    """The first. Each group of checks relies on those before it."""
    checks = (
        _licences,
        _skills,
        _talents,
        _core_bonuses,
        _layout,
        _weapons,
        _systems,
        _whole_mech,
        _pilot_gear,
    )
    return next((fault for check in checks for fault in check(build)), None)


def _licences(build: Build) -> Iterator[Fault]:
    frames, budget = official().frames, budgets(build)["licences"]
    for key, rank in build.licences.items():
        if key not in frames or not frames[key].has_a_licence:
            yield Fault("licences", f"There is no licence called {key}.", _lowered(build, "licences", key))
        if rank > MOST_RANK:
            yield Fault("licences", "A licence has three ranks.", _lowered(build, "licences", key))
    frame = frames.get(build.frame)
    if budget.left < 0:
        # The licence of the frame that it flies goes last.
        flown = (frame and frame.variant_of) or build.frame
        last = min(reversed(build.licences), key=lambda key: key == flown)
        yield Fault("licences", _over(build, budget, "licence rank"), _lowered(build, "licences", last))
    if frame is None or not may_fly(build, build.frame):
        whose = f"the {frames[frame.variant_of].name}" if frame and frame.variant_of else "its"
        reason = (
            f"The {frame.name} frame takes {whose} licence at rank {NUMERALS[frame.licence_rank]}."
            if frame
            else f"There is no frame called {build.frame}."
        )
        yield Fault("frame", reason, _with(build, frame=armoury().builds[0].frame))


def _skills(build: Build) -> Iterator[Fault]:
    if (budget := budgets(build)["skills"]).left < 0:
        skills = list(build.skills)
        skills[skills.index(min(filter(None, skills)))] -= 1
        yield Fault("skills", _over(build, budget, "skill point"), _with(build, skills=tuple(skills)))


def _talents(build: Build) -> Iterator[Fault]:
    for key, rank in build.talents.items():
        talent = official().talents.get(key)
        if talent is None or rank > len(talent.ranks):
            reason = (
                f"{talent.name} has {len(talent.ranks)} ranks."
                if talent
                else f"There is no talent called {key}."
            )
            yield Fault("talents", reason, _lowered(build, "talents", key))
    if (budget := budgets(build)["talents"]).left < 0:
        last = next(reversed(build.talents))
        yield Fault("talents", _over(build, budget, "talent rank"), _lowered(build, "talents", last))
    # From level 1 a pilot may move ranks from one talent to another, so any spread can be reached.
    if not build.level and budget.spent > len(build.talents):
        last = next(key for key, rank in reversed(build.talents.items()) if rank > 1)
        reason = "At level 0 a pilot has three different talents, each at rank I."
        yield Fault("talents", reason, _lowered(build, "talents", last))


def _core_bonuses(build: Build) -> Iterator[Fault]:
    taken: Counter[str] = Counter()
    for place, key in enumerate(build.core_bonuses):
        part, reason = official().core_bonuses.get(key), ""
        if part is None:
            reason = f"There is no core bonus called {key}."
        elif key in build.core_bonuses[:place]:
            reason = f"You already have {part.name}."
        elif part.fitting.exotic:
            reason = _exotic(part)
        elif part.source != OPEN_TO_ALL:
            taken[part.source] += 1
            needed, ranks = taken[part.source] * RANKS_FOR_A_BONUS, ranks_with(build, part.source)
            if ranks < needed:
                reason = f"Each takes 3 {part.source} licence ranks: you need {needed} and have {ranks}."
        if not reason and place >= (most := build.level // 3):
            reason = (
                f"A core bonus comes with every third level, so level {build.level} has {most or 'none'}."
            )
        if reason:
            yield Fault(
                "core_bonuses", reason, _with(build, core_bonuses=_without(build.core_bonuses, place))
            )


def _layout(build: Build) -> Iterator[Fault]:
    placed: set[str] = set()
    for place, mounted in enumerate(build.mounts):
        for number, key in enumerate(mounted.bonuses):
            if reason := _misplaced(build, mounted, key, placed):
                yield Fault(
                    "mounts", reason, with_mount(build, place, bonuses=_without(mounted.bonuses, number))
                )
            placed.add(key)
    bare = bare_mounts(build)
    if len(bare) != len(build.mounts) or any(
        (mounted.mount, mounted.added_by) != (kind_with(empty, mounted.bonuses), empty.added_by)
        for empty, mounted in zip(bare, build.mounts, strict=True)
    ):
        kinds = ", ".join(empty.mount.title() for empty in bare)
        yield Fault("layout", f"The mounts of this mech are {kinds}.", remounted(build))


def _misplaced(build: Build, mounted: Mounted, key: str, placed: set[str]) -> str:
    if key not in build.core_bonuses:
        return "You do not have that core bonus."
    part = official().core_bonuses[key]
    if not part.fitting.goes_on or key in placed:
        return f"{part.name} goes on {'only one' if part.fitting.goes_on else 'no'} mount."
    return "An integrated mount takes no core bonus." * (mounted.mount is Mount.INTEGRATED)


def _weapons(build: Build) -> Iterator[Fault]:
    for place, mounted in enumerate(build.mounts):
        for number, held in enumerate(mounted.weapons):
            before, after = mounted.weapons[:number], mounted.weapons[number + 1 :]
            if reason := _unavailable(build, official().weapons, held.id, "weapon"):
                yield Fault("mounts", reason, with_mount(build, place, weapons=(*before, *after)))
            weapon = official().weapons[held.id]
            if not takes(mounted.mount, (*before, held)):
                names = " and ".join(official().weapons[each.id].name for each in (*before, held))
                reason = f"{_a(mounted.mount.title())} mount cannot take {names}."
                yield Fault("mounts", reason, with_mount(build, place, weapons=(*before, *after)))
            if reason := _unfit_mod(build, mounted, weapon, held.mod):
                plain = held.model_copy(update={"mod": None})
                yield Fault("mounts", reason, with_mount(build, place, weapons=(*before, plain, *after)))
            if reason := _unfit_choice(weapon, held):
                plain = Held(id=held.id, mod=held.mod)
                yield Fault("mounts", reason, with_mount(build, place, weapons=(*before, plain, *after)))
    needed, empty = braces(build.mounts)
    if needed > len(empty):
        place = max(
            n for n, each in enumerate(build.mounts) if WeaponSize.SUPERHEAVY in sizes_of(each.weapons)
        )
        second = "the Heavy" if heavy_braces(build.mounts) else "a second"
        reason = f"A Superheavy weapon takes up {second} mount, which stays empty."
        yield Fault("mounts", reason, with_mount(build, place, weapons=()))


def _unfit_mod(build: Build, mounted: Mounted, weapon: Part, key: str | None) -> str:
    if key is None:
        return ""
    mod = official().mods.get(key)
    return (mod and _unsuited(mod, mounted, weapon)) or _unavailable(build, official().mods, key, "mod")


def _unsuited(mod: Part, mounted: Mounted, weapon: Part) -> str:
    if mounted.mount is Mount.INTEGRATED or "mods" in weapon.fitting.refuses:
        return f"{'An integrated weapon' if mounted.mount is Mount.INTEGRATED else weapon.name} takes no mod."
    if (types := mod.fitting.for_types) and set(types).isdisjoint(weapon.types):
        return f"{mod.name} goes only on {' or '.join(_type_name(kind) for kind in types)} weapons."
    if weapon.size and (sizes := mod.fitting.for_sizes) and weapon.size not in sizes:
        return f"{mod.name} does not go on {_a(weapon.size.title()).replace('A', 'a', 1)} weapon."
    if weapon.weapon and weapon.weapon.area and not mod.fitting.for_patterns:
        return f"{mod.name} does not go on a {weapon.weapon.area.shape.title()} weapon."
    return ""


def _unfit_choice(weapon: Part, held: Held) -> str:
    if held.damage and ("damage" not in weapon.fitting.chooses or held.damage not in CHOSEN_HARMS):
        return f"{weapon.name} cannot be made to deal {held.damage} damage."
    return f"The type of {weapon.name} is fixed." * bool(held.type and "type" not in weapon.fitting.chooses)


def _systems(build: Build) -> Iterator[Fault]:
    for place, key in enumerate(build.systems):
        if reason := _unavailable(build, official().systems, key, "system"):
            yield Fault("systems", reason, _with(build, systems=_without(build.systems, place)))


def _whole_mech(build: Build) -> Iterator[Fault]:
    """Unique gear, AIs and SP, which weapons, mods and systems share."""
    parts = parts_of(build)
    fitted = [piece for piece in parts.loadout if not piece.is_brought]
    seen: set[str] = set()
    for piece in (piece for piece in fitted if piece.part.tags.unique):
        if piece.id in seen:
            reason = f"{piece.part.name} is Unique, so a mech takes only one."
            yield Fault("systems", reason, _less(build, piece.id))
        seen.add(piece.id)
    if ai_room(fitted) < 0:
        ais = [piece for piece in fitted if piece.part.tags.ai]
        most = len(ais) + ai_room(fitted)
        reason = f"This mech takes {'one AI' if most == 1 else f'{most} AIs'}, and has {ais[0].part.name}."
        yield Fault("systems", reason, _less(build, ais[-1].id))
    gear = [piece.part for piece in parts.loadout]
    spent, most = sum(part.sp for part in gear), mech_stats(build, parts.frame, gear).sp
    if spent > max(most, 0):
        last = next(piece for piece in reversed(fitted) if piece.part.sp > 0)
        yield Fault("systems", f"That comes to {spent} SP, and this mech has {most}.", _less(build, last.id))


def _pilot_gear(build: Build) -> Iterator[Fault]:
    carried: Counter[Slot] = Counter()
    for place, held in enumerate(build.pilot_gear):
        if part := official().pilot_gear.get(held.id):
            carried[part.slot] += 1
            most, words = POCKETS[part.slot]
            reason = (
                f"A pilot takes at most {words}." if carried[part.slot] > most else _unfit_choice(part, held)
            )
            reason = _exotic(part) or reason
        else:
            reason = f"There is no pilot gear called {held.id}."
        if reason:
            yield Fault("pilot_gear", reason, _with(build, pilot_gear=_without(build.pilot_gear, place)))


def _unavailable(build: Build, shelf: Mapping[str, Part], key: str, noun: str) -> str:
    part = shelf.get(key)
    if part is None:
        return f"There is no {noun} called {key}."
    if is_licensed(build, part):
        return ""
    if part.licence not in official().frames:
        return _exotic(part) or f"{part.name} comes only with its own frame or talent."
    licence = official().frames[part.licence].name
    return f"{part.name} takes the {licence} licence at rank {NUMERALS[part.licence_rank]}."


def _exotic(part: Part) -> str:
    return f"{part.name} is exotic gear, which only an imported mech can have." * part.fitting.exotic


def _over(build: Build, budget: Budget, noun: str) -> str:
    plural = "s" * (budget.most != 1)
    return f"Level {build.level} gives {budget.most} {noun}{plural}, and that takes {budget.spent}."


def _a(word: str) -> str:
    return f"{'An' if word[0] in 'AEIOU' else 'A'} {word}"


def _with(build: Build, **changes: object) -> Build:
    return build.model_copy(update=changes)


def _without(entries: Sequence[T], place: int) -> tuple[T, ...]:
    return *entries[:place], *entries[place + 1 :]


def _lowered(build: Build, field: Literal["licences", "talents"], key: str) -> Build:
    ranks = getattr(build, field)
    lower = ranks | {key: ranks[key] - 1}
    return _with(build, **{field: {each: rank for each, rank in lower.items() if rank}})


def _less(build: Build, key: str) -> Build:
    """Without the last system, mod or weapon of that id."""
    if key in build.systems:
        last = max(place for place, each in enumerate(build.systems) if each == key)
        return _with(build, systems=_without(build.systems, last))
    place, number, held = [
        (place, number, held)
        for place, mounted in enumerate(build.mounts)
        for number, held in enumerate(mounted.weapons)
        if key in (held.id, held.mod)
    ][-1]
    weapons = list(build.mounts[place].weapons)
    weapons[number : number + 1] = [held.model_copy(update={"mod": None})] * (held.mod == key)
    return with_mount(build, place, weapons=tuple(weapons))
