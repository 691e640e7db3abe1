"""One mech of a pilot's file, as a build."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry, as_number
from engine.lancer.compcon.frames import read_mount
from engine.lancer.compcon.gear import MOST_RANKS, changed, read_part
from engine.lancer.compcon.lookup import Lookup, key_of
from engine.lancer.content.assembly import Shelf, assemble
from engine.lancer.content.builds import CHOSEN_HARMS, Build, Held, Mounted
from engine.lancer.content.frames import Frame, Mount
from engine.lancer.content.items import Slot
from engine.lancer.content.reserves import reserves
from engine.lancer.content.supplements import official
from engine.lancer.content.weapons import WeaponSize, WeaponType
from engine.lancer.vocabulary import Harm

_BONUS_MOUNTS = {
    "improved_armament": "cb_improved_armament",
    "superheavy_mounting": "cb_superheavy_mounting",
    "integratedWeapon": "cb_integrated_weapon",
}
"""COMP/CON saves a mount under each of these keys with every mech. It counts only with its core bonus."""
MOST_GEAR = 80
MOST_DATA = 120_000
"""In characters of JSON. A table rewrites its mechs at every move."""
_EDITS = ("customRange", "customTags")


class Training(NamedTuple):
    """What a pilot brings to any mech. The fields are a build's."""

    licences: dict[str, int]
    talents: dict[str, int]
    core_bonuses: tuple[str, ...]
    extras: tuple[str, ...]
    pilot_gear: tuple[Held, ...]
    missing: tuple[str, ...]
    """Unknown gear that the pilot carries, which is no part of any mech."""
    claimed: frozenset[str]
    """Every core bonus that the file gives the pilot, known or not."""


def read_training(pilot: Entry, lookup: Lookup) -> Training:
    claimed = {key_of(saved): lookup.take("core_bonuses", saved) for saved in pilot.each("core_bonuses")}
    talents = {
        key: rank
        for saved in pilot.each("talents")
        if (rank := _rank(saved)) and (key := lookup.talent(saved, rank))
    }
    licences = {
        saved.id.lower(): min(int(earned), MOST_RANKS)
        for saved in pilot.each("licenses")
        if saved.id and (earned := as_number(saved.value("rank", "level") or 1) or 0) >= 1
    }
    extras = tuple(_reserves(pilot, lookup))
    loadout = pilot.child("loadout") or _active(pilot, "active_index")
    known_before = set(lookup.unknown)
    carried = tuple(
        _with_choices(key, saved)
        for saved in loadout.each("armor", "weapons", "extendedWeapons", "gear", "extendedGear")
        if (key := lookup.take("pilot_gear", saved))
    )
    missing, lookup.unknown = tuple(sorted(lookup.unknown - known_before)), known_before
    bonuses = tuple(filter(None, claimed.values()))
    if max(len(licences), sum(talents.values()) + len(bonuses) + len(extras) + len(carried)) > MOST_GEAR:
        raise pilot.bad("", f"a pilot may have at most {MOST_GEAR} talents, bonuses and pieces of gear.")
    return Training(licences, talents, bonuses, extras, carried, missing, frozenset(claimed))


def _rank(saved: Entry) -> int:
    return saved.number("rank", "level", least=0, most=MOST_RANKS, default=1)


def _reserves(pilot: Entry, lookup: Lookup) -> Iterator[str]:
    for number, saved in enumerate(pilot.each("reserves"), 1):
        if saved.flag("used"):
            continue
        if saved.id.lower() in reserves():
            yield saved.id.lower()
        # Other reserves are notes about the story, in the player's own words.
        elif saved.word("type") in ("mech", "tactical") or saved.values("bonuses"):
            with saved.or_left_out():
                reserve = read_part(saved, Slot.TRAIT, name=text.label(saved.string("name")) or "Reserve")
                if saved.word("type") != "bonus" or reserve.bonuses:
                    lookup.kept["traits"][f"reserve_{number}"] = changed(reserve, text="")
                    yield f"reserve_{number}"


def _active(owner: Entry, key: str) -> Entry:
    loadouts = owner.each("loadouts") or [owner.holding({})]
    index = owner.number(key, least=-1, most=999, default=0)
    return loadouts[index if 0 <= index < len(loadouts) else 0]


def read_build(mech: Entry, bare: Build, training: Training, lookup: Lookup) -> Build | None:
    """`bare` has its name, frame and skills. None if the frame is unknown, but gear is still sought."""
    frame, loadout = lookup.frame(mech), _active(mech, "active_loadout_index")
    mounts = tuple(_mounts(loadout, frame, training, lookup))
    systems = [key for saved in loadout.each("systems") if (key := lookup.take("systems", saved))]
    too_much = mech.bad("loadouts", f"a mech may have at most {MOST_GEAR} mounts and pieces of gear.")
    if len(systems) + sum(1 + len(mounted.weapons) for mounted in mounts) > MOST_GEAR:
        raise too_much
    trained = {name: value for name, value in training._asdict().items() if name in Build.model_fields}
    build = bare.model_copy(
        update=trained | {"mounts": mounts, "systems": tuple(systems), "homebrew": lookup.homebrew()}
    )
    build = _with_integrated_gear(build, loadout, lookup)
    if frame is None:
        return None
    build = build.model_copy(
        update={
            "role": f"{frame.name}, LL{bare.level}",
            "missing": (*sorted(lookup.unknown), *training.missing),
        }
    )
    assembly = assemble(build)
    if len(assembly.loadout) + len(assembly.mounts) > MOST_GEAR:
        raise too_much
    if len(build.model_dump_json()) > MOST_DATA:
        raise mech.bad("loadouts", f"a mech's gear may come to at most {MOST_DATA // 1000} kB of data.")
    return build


def _mounts(loadout: Entry, frame: Frame | None, training: Training, lookup: Lookup) -> Iterator[Mounted]:
    for saved in loadout.each("mounts", "extraMounts"):
        yield _mounted(saved, Mounted(mount=read_mount(saved.string("mount_type"))), training, lookup)
    for key, bonus in _BONUS_MOUNTS.items():
        fitting = official().core_bonuses[bonus].fitting
        has_room = frame is None or fitting.most_mounts is None or len(frame.mounts) <= fitting.most_mounts
        if bonus in training.claimed and fitting.adds_mount and has_room:
            empty = Mounted(mount=fitting.adds_mount, added_by=bonus)
            yield _mounted(loadout.child(key), empty, training, lookup)


def _mounted(saved: Entry, empty: Mounted, training: Training, lookup: Lookup) -> Mounted:
    """The slots say what a mount holds, whatever its type: Mount Retrofitting leaves the type as it was."""
    slots = saved.each("slots")
    if empty.mount is Mount.INTEGRATED:
        weapons = _weapons(slots, lookup, with_mods=False)
        return empty.model_copy(update={"weapons": weapons})
    weapons = () if saved.flag("lock") else _weapons(slots, lookup)
    # COMP/CON keeps a Flex mount's second weapon after the first has left no room for it.
    sizes = {part.size for held in weapons if (part := lookup.listed("weapons", held.id))}
    if len(slots) < 2 and sizes <= {WeaponSize.AUXILIARY} and not saved.flag("lock"):
        weapons += _weapons(saved.each("extra"), lookup)
    bonuses = [
        key for key in dict.fromkeys(map(key_of, saved.each("bonus_effects"))) if key in training.core_bonuses
    ]
    made = (part.fitting.becomes for key in bonuses if (part := lookup.listed("core_bonuses", key)))
    is_retrofitted = len(slots) > 1 and empty.mount not in (Mount.AUX_AUX, Mount.FLEX)
    mount = next(filter(None, made), Mount.MAIN_AUX if is_retrofitted else empty.mount)
    return empty.model_copy(update={"mount": mount, "weapons": weapons, "bonuses": tuple(bonuses)})


def _weapons(slots: Sequence[Entry], lookup: Lookup, *, with_mods: bool = True) -> tuple[Held, ...]:
    found = []
    for saved in filter(None, (slot.child("weapon") for slot in slots)):
        key, mod = lookup.take("weapons", saved), saved.child("mod")
        mod_key = lookup.take("mods", mod) if mod and with_mods else None
        found += [_with_choices(key, saved, mod_key)] if key else []
        for edit in filter(saved.raw, _EDITS):
            saved.titled("a weapon").warn(edit, "a weapon's own edits are not imported, so it is as printed.")
    return tuple(found)


def _with_choices(key: str, saved: Entry, mod: str | None = None) -> Held:
    damage, kind = saved.word("customDamageType"), saved.word("customWeaponType")
    return Held(
        id=key,
        mod=mod,
        damage=Harm(damage) if damage in CHOSEN_HARMS else None,
        type=WeaponType(kind) if kind in set(WeaponType) else None,
    )


def _with_integrated_gear(build: Build, loadout: Entry, lookup: Lookup) -> Build:
    """The parts say what they bring: some exports lose that gear, and some keep a lower rank's."""
    brought = [key for piece in assemble(build).loadout for key in piece.part.brings]
    shelf = Shelf(build.homebrew)
    of_talents = {
        key
        for talent, rank in build.talents.items()
        for lower in range(1, rank + 1)
        for piece in shelf.ranks(talent, lower)
        for key in piece.part.brings
    }
    weapons = [mount.child("weapon") for mount in loadout.each("integratedMounts", "extraIntegratedMounts")]
    listed = {key_of(saved): ("weapons", saved) for saved in weapons if saved}
    listed |= {key_of(saved): ("systems", saved) for saved in loadout.each("integratedSystems")}
    for key in (key for key in brought if key and key not in listed):
        listed[key] = "weapons" if lookup.listed("weapons", key) else "systems", loadout.holding(key)
    integrated = []
    for key, (kind, saved) in listed.items():
        is_outgrown = key in of_talents and key not in brought
        if not is_outgrown and lookup.take("weapons" if kind == "weapons" else "systems", saved):
            held = _with_choices(key, saved)
            if key in lookup.kept[kind] or (key in brought and held != Held(id=key)):
                integrated.append(held)
    # COMP/CON has a talent's NHP installed like any system.
    integrated += [Held(id=key) for key in of_talents.intersection(brought, build.systems)]
    systems = tuple(key for key in build.systems if key not in of_talents)
    return build.model_copy(
        update={"integrated": tuple(integrated), "systems": systems, "homebrew": lookup.homebrew()}
    )
