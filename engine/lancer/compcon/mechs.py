"""One mech of a pilot's file, as a build that carries all of its own data."""

from collections.abc import Iterator
from typing import NamedTuple

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.fitting import GearFitter, learned, on_weapon
from engine.lancer.compcon.frames import read_mount
from engine.lancer.compcon.gear import MOST_RANKS, changed, read_part
from engine.lancer.compcon.lookup import Lookup, id_of
from engine.lancer.content.frames import Build, Frame, Imported, Mount
from engine.lancer.content.items import Slot
from engine.lancer.content.parts import Part, core
from engine.lancer.vocabulary import Harm

MOST_GEAR = 80
MOST_DATA = 120_000
"""In characters of JSON. A table rewrites its mechs at every move."""
_CHOSEN_HARMS = (Harm.KINETIC, Harm.ENERGY, Harm.EXPLOSIVE)


class Held(NamedTuple):
    """A weapon, with what the file says about this one."""

    part: Part
    saved: Entry
    mod: Part | None = None


class Mounted(NamedTuple):
    mount: Mount
    held: list[Held]


class Training(NamedTuple):
    """What a pilot brings to any mech."""

    parts: list[Part]
    core_bonuses: dict[str, Part | None]
    carried: list[Held]
    missing: tuple[str, ...]
    """Unknown gear that the pilot carries, which is no part of any mech."""


def read_training(pilot: Entry, lookup: Lookup) -> Training:
    bonuses = {id_of(each).lower(): lookup.part("core_bonuses", each) for each in pilot.each("core_bonuses")}
    parts = [part for part in bonuses.values() if part]
    for saved in pilot.each("talents"):
        rank = saved.number("rank", "level", least=0, most=MOST_RANKS, default=1)
        if (talent := lookup.talent(saved)) and rank:
            parts += learned(talent, rank)
    for saved in pilot.each("reserves"):
        # Other reserves are notes about the story, in the player's own words.
        if not saved.flag("used") and (saved.word("type") in ("mech", "tactical") or saved.values("bonuses")):
            reserve = read_part(saved, Slot.TRAIT, name=text.label(saved.string("name")) or "Reserve")
            parts += (
                [] if saved.word("type") == "bonus" and not reserve.bonuses else [changed(reserve, text="")]
            )
    loadout = pilot.child("loadout") or _active(pilot, "active_index")
    gear = loadout.each("armor", "weapons", "extendedWeapons", "gear", "extendedGear")
    pockets = lookup.afresh()
    carried = [Held(part, saved) for saved in gear if (part := pockets.part("pilot_gear", saved))]
    if len(parts) + len(carried) > MOST_GEAR:
        raise pilot.bad("", f"a pilot may have at most {MOST_GEAR} talents, bonuses and pieces of gear.")
    return Training(parts, bonuses, carried, tuple(sorted(pockets.unknown)))


def _active(owner: Entry, key: str) -> Entry:
    loadouts = owner.each("loadouts") or [owner.holding({})]
    index = owner.number(key, least=-1, most=999, default=0)
    return loadouts[index if 0 <= index < len(loadouts) else 0]


def read_build(mech: Entry, bare: Build, training: Training, lookup: Lookup) -> Build | None:
    """`bare` has its name, frame and skills. None if the frame is unknown, but gear is still sought."""
    found, loadout = lookup.frame(mech, bare.frame), _active(mech, "active_loadout_index")
    frame, traits = found or (None, [])
    mounts = list(_mounts(loadout, frame, training, lookup))
    systems = [part for saved in loadout.each("systems") if (part := lookup.part("systems", saved))]
    weapons = [held for mount in mounts for held in mount.held]
    mods = [on_weapon(held.mod, held.part) for held in weapons if held.mod]
    systems += [*mods, *training.parts]
    built_in, extras = _integrated(loadout, [*traits, *systems, *(held.part for held in weapons)], lookup)
    mounts += [Mounted(Mount.INTEGRATED, [held]) for held in built_in]
    parts = [*traits, *systems, *extras, *(held.part for held in (*weapons, *built_in))]
    if len(parts) + len(mounts) > MOST_GEAR:
        raise mech.bad("loadouts", f"a mech may have at most {MOST_GEAR} mounts and pieces of gear.")
    if frame is None:
        return None
    shop, locker = (
        GearFitter(bare.level, parts),
        GearFitter(bare.level, [held.part for held in training.carried]),
    )
    fitted = {
        "mounts": tuple(tuple(shop.fit(_chosen(held)) for held in mount.held) for mount in mounts),
        "systems": tuple(shop.fit(part) for part in (*systems, *extras)),
        "pilot_gear": tuple(locker.fit(_chosen(held)) for held in training.carried),
    }
    own = {"mounts": tuple(mount.mount for mount in mounts), "traits": tuple(map(shop.fit, traits))}
    imported = Imported(
        frame=frame.model_copy(update=own),
        items=shop.items | locker.items,
        missing=(*sorted(lookup.unknown), *training.missing),
    )
    if len(imported.model_dump_json()) > MOST_DATA:
        raise mech.bad("loadouts", f"a mech's gear may come to at most {MOST_DATA // 1000} kB of data.")
    return bare.model_copy(update=fitted | {"imported": imported, "role": f"{frame.name}, LL{bare.level}"})


def _mounts(loadout: Entry, frame: Frame | None, training: Training, lookup: Lookup) -> Iterator[Mounted]:
    """The slots say what a mount holds, whatever its type: Mount Retrofitting leaves the type as it was."""

    def mounted(saved: Entry, mount: Mount) -> Mounted:
        slots = [] if saved.flag("lock") else saved.each("slots", "extra")
        held = [each for slot in slots if (each := _held(slot.child("weapon"), lookup))]
        is_retrofitted = len(saved.each("slots")) > 1 and mount not in (Mount.AUX_AUX, Mount.FLEX)
        return Mounted(Mount.MAIN_AUX if is_retrofitted else mount, held)

    for saved in loadout.each("mounts", "extraMounts"):
        yield mounted(saved, read_mount(saved.string("mount_type")))
    for key, bonus in core().bonus_mounts.items():
        has_room = frame is None or bonus.most_mounts is None or len(frame.mounts) <= bonus.most_mounts
        if bonus.bonus in training.core_bonuses and has_room:
            yield mounted(loadout.child(key), bonus.mount)


def _held(saved: Entry, lookup: Lookup) -> Held | None:
    if not saved:
        return None
    part, mod = lookup.part("weapons", saved), saved.child("mod")
    found = lookup.part("mods", mod) if mod else None
    return Held(part, saved, found) if part else None


def _integrated(loadout: Entry, parts: list[Part], lookup: Lookup) -> tuple[list[Held], list[Part]]:
    """Those that the file lists, and any that it should have: some exports lose them."""
    weapons = [mount.child("weapon") for mount in loadout.each("integratedMounts", "extraIntegratedMounts")]
    weapons, systems = [saved for saved in weapons if saved], loadout.each("integratedSystems")
    listed = {id_of(saved).lower() for saved in (*weapons, *systems)}
    for key in dict.fromkeys(
        key for part in parts for key in part.brings if key and key.lower() not in listed
    ):
        (weapons if lookup.listed("weapons", key) else systems).append(loadout.holding(key))
    found = [lookup.part("systems", saved) for saved in systems]
    return (
        [held for saved in weapons if (held := _held(saved, lookup))],
        [
            changed(part, sp=0, tags=part.tags.model_copy(update={"indestructible": True}))
            for part in found
            if part
        ],
    )


def _chosen(held: Held) -> Part:
    """With the kind of damage that the player chose."""
    chosen, weapon = held.saved.word("customDamageType"), held.part.weapon
    if not (weapon and weapon.damage and chosen in _CHOSEN_HARMS):
        return held.part
    damage = (weapon.damage[0].model_copy(update={"kind": Harm(chosen)}), *weapon.damage[1:])
    return changed(held.part, weapon=weapon.model_copy(update={"damage": damage}))
