"""An old import as ids of the core book and its supplements, with the rest as homebrew.

It held every part as a finished item. Its `systems` also listed mods, core bonuses, talents and reserves.
"""

import re
from collections import defaultdict
from dataclasses import dataclass, field

from bot.store.migrations.lancer_abilities import Json, core_book, refits
from bot.store.migrations.lancer_abilities.items import converted, numbers_of, other_profiles, split_name

_STABILIZED, _OVERPOWER = "cb_auto_stabilizing_hardpoints", "cb_overpower_caliber"
_RETROFITTED, _ARMAMENT = "cb_mount_retrofitting", "cb_improved_armament"
_INTEGRATED, _SUPERHEAVY = "cb_integrated_weapon", "cb_superheavy_mounting"
_ONE_ACCURACY = {"tags": {"accurate": 1}}


@dataclass
class _Weapon:
    key: str
    item: Json
    entry: Json
    """Of the core book."""
    name: str
    """Without its profile and its mod."""
    mod_key: str = ""
    mod: Json = field(default_factory=dict)
    mod_entry: Json = field(default_factory=dict)
    refits: list[Json] = field(default_factory=list)
    """Those in its numbers that some other part will now give it."""

    @property
    def form(self) -> Json:
        return core_book.form_of(self.entry, self.key)

    @property
    def bare(self) -> Json:
        return refits.without(self.item, self.refits)

    @property
    def is_plain(self) -> bool:
        """Its numbers can be compared with the core book's, since no unknown mod has a part in them."""
        return bool(self.form) and (bool(self.mod_entry) if self.mod else " + " not in self.item["name"])


def imported_parts(old: Json) -> Json:
    """The fields of a build of format 2 that differ from the old one's."""
    return _Import(old).converted()


class _Import:
    def __init__(self, old: Json) -> None:
        self._old, self._items = old, old["imported"]["items"]
        self._frame = core_book.frame_of(old["frame"].lower())
        self._entries = [self._frame]
        """The core book's, of its frame and of all that is not a weapon."""
        self._homebrew: dict[str, Json] = defaultdict(dict)
        self._new: Json = {"talents": {}, "core_bonuses": [], "systems": [], "extras": [], "integrated": []}

    def converted(self) -> Json:
        old, new = self._old, self._new
        for key in self._listed("talent"):
            self._talent(key)
        new["core_bonuses"] = [self._id_of("core_bonuses", key) for key in self._listed("core bonus")]
        new["extras"] = [
            self._keep("traits", key, converted(self._items[key])) for key in self._listed("trait")
        ]
        for key in self._listed("system"):
            self._system(key)
        new["mounts"] = self._mounts()
        new["pilot_gear"] = [
            self._held("pilot_gear", self._weapon("pilot_gear", k)) for k in old["pilot_gear"]
        ]
        if not self._frame:
            self._own_frame()
        return new | {
            "frame": old["frame"].lower(),
            "imported": True,
            "homebrew": dict(self._homebrew) or None,
            "missing": old["imported"]["missing"],
        }

    def _listed(self, slot: str) -> list[str]:
        return [key for key in self._old["systems"] if self._items[key]["slot"] == slot]

    def _keep(self, kind: str, key: str, part: Json) -> str:
        """Two copies of one old item may turn out to differ."""
        while self._homebrew[kind].setdefault(key, part) != part:
            key += "+"
        return key

    def _id_of(self, kind: str, key: str) -> str:
        self._entries.append(entry := core_book.entry_of(kind, key, self._items[key]))
        return entry.get("id") or self._keep(kind, key, converted(self._items[key]))

    def _is_brought(self, part_id: str) -> bool:
        return any(part_id in entry.get("brings", ()) for entry in self._entries)

    def _own_frame(self) -> None:
        frame = self._old["imported"]["frame"]
        traits = [self._keep("traits", key, converted(self._items[key])) for key in frame["traits"]]
        mounts = [each["mount"] for each in self._new["mounts"] if not each["added_by"]]
        mounts = [mount for mount in mounts if mount != "integrated"]
        self._homebrew["frames"][self._old["frame"].lower()] = frame | {"traits": traits, "mounts": mounts}

    def _talent(self, key: str) -> None:
        """Homebrew had all its ranks as one item, which becomes the highest."""
        item = self._items[key]
        name, _, written = item["name"].rpartition(" ")
        self._entries.append(entry := core_book.talent_of(key, item))
        if not entry:
            names = item["text"].split(", ")
            names = names if len(names) == int(written) else [name] * int(written)
            ranks = [{"name": each, "slot": "talent", "manual": item["manual"]} for each in names]
            ranks[-1] = converted(item) | ranks[-1] | {"text": ""}
            key = self._keep("talents", key, {"name": name, "ranks": ranks})
        self._new["talents"][entry.get("id", key)] = int(written)

    def _system(self, key: str) -> None:
        item, part_id = self._items[key], self._id_of("systems", key)
        is_built_in = part_id == key and item["tags"]["indestructible"] and not item["sp"]
        is_integrated = (is_built_in and key not in self._new["integrated"]) or self._is_brought(part_id)
        self._new["integrated" if is_integrated else "systems"].append(part_id)

    def _weapon(self, kind: str, key: str) -> _Weapon:
        item = self._items[key]
        name = split_name(item)[0] if other_profiles(item) else item["name"]
        return _Weapon(key, item, core_book.entry_of(kind, key, item), name)

    def _mounts(self) -> list[Json]:
        armed = [[self._weapon("weapons", key) for key in keys] for keys in self._old["mounts"]]
        weapons = [weapon for mount in armed for weapon in mount]
        self._fit_mods(weapons)
        everywhere = [refit for entry in self._entries for refit in entry.get("refits", ())]
        for weapon in weapons:
            weapon.refits += [refit for refit in everywhere if "scope" not in refit]
        self._keep_shared_refits(weapons)
        types, stabilized = self._old["imported"]["frame"]["mounts"], self._stabilized(armed)
        given, found = self._given_mounts(types), []
        for number, (mount, held) in enumerate(zip(types, armed, strict=True)):
            for weapon in held if number in stabilized else ():
                weapon.refits.append(_ONE_ACCURACY)
            own = self._frame.get("mounts", [])[number : number + 1]
            put_on = {
                _STABILIZED: number in stabilized,
                _OVERPOWER: any((weapon.item["weapon"] or {}).get("overpower") for weapon in held),
                _RETROFITTED: mount == "main/aux" and own not in ([], [mount]),
            }
            bonuses = [key for key, is_on in put_on.items() if is_on and key in self._new["core_bonuses"]]
            fitted = [self._held("weapons", weapon) for weapon in held]
            is_built_in = mount == "integrated" and number not in given and len(held) == 1
            if is_built_in and (not held[0].entry or self._is_brought(fitted[0]["id"])):
                self._new["integrated"] += fitted
            else:
                found.append(
                    {"mount": mount, "weapons": fitted, "bonuses": bonuses, "added_by": given.get(number)}
                )
        self._place_the_rest(found, armed)
        return found

    def _place_the_rest(self, mounts: list[Json], armed: list[list[_Weapon]]) -> None:
        """A bonus left no trace on a weapon that the table fired, so one that is nowhere else was there."""
        manual = [m for m, held in zip(mounts, armed, strict=False) if held and not held[0].item["weapon"]]
        for key in (_STABILIZED, _OVERPOWER):
            if manual and key in self._new["core_bonuses"] and not any(key in m["bonuses"] for m in mounts):
                manual[0]["bonuses"].append(key)

    def _fit_mods(self, weapons: list[_Weapon]) -> None:
        """Mods were listed in the order of their weapons, whose names then ended with theirs, or were cut."""
        for key in self._listed("mod"):
            mod = self._items[key]
            weapon = next(
                (each for each in weapons if not each.mod and _carries(each.item["name"], mod)), None
            )
            if weapon is None:
                self._new["systems"].append(self._keep("systems", key, converted(mod)))
                continue
            weapon.name, text = _weapon_and_text(mod["text"], weapon.key)
            weapon.mod_key, weapon.mod = key, mod | {"text": text}
            weapon.mod_entry = core_book.entry_of("mods", key, weapon.mod)
            weapon.refits += weapon.mod_entry.get("refits", ())

    def _keep_shared_refits(self, weapons: list[_Weapon]) -> None:
        """The item that gave them did not keep them, so they become a trait."""
        shared = refits.shared_refits([(each.bare, each.form) for each in weapons if each.is_plain])
        for weapon in weapons:
            weapon.refits += shared
        if shared:
            text = "What this mech's homebrew adds to its weapons."
            trait = {"name": "Weapon bonuses", "slot": "trait", "text": text}
            trait_with_rules = trait | {"abilities": [refits.as_ability(refit) for refit in shared]}
            self._new["extras"].append(self._keep("traits", "weapon_bonuses", trait_with_rules))

    def _stabilized(self, armed: list[list[_Weapon]]) -> list[int]:
        """A core weapon shows the mount. Failing that, it is one whose weapons all have Accuracy to spare."""
        if _STABILIZED not in self._new["core_bonuses"]:
            return []

        def has_spare(weapon: _Weapon) -> bool:
            return bool(weapon.item["tags"]["accurate"] > weapon.form.get("tags", {}).get("accurate", 0))

        attackers = {number: [w for w in held if w.item["weapon"]] for number, held in enumerate(armed)}
        likely = [number for number, held in attackers.items() if held and all(map(has_spare, held))]
        return [number for number in likely if any(w.is_plain for w in attackers[number])] or likely[:1]

    def _given_mounts(self, types: list[str]) -> dict[int, str]:
        """By number, the mounts that core bonuses gave. They came after the frame's own, in this order."""
        bonuses, given = self._new["core_bonuses"], {}
        end = types.index("integrated") if "integrated" in types else len(types)
        if _INTEGRATED in bonuses and end < len(types):
            given[end] = _INTEGRATED
        if types[end - 1 : end] == ["superheavy"] and end > len(self._frame.get("mounts", types)):
            end -= 1
            given[end] = _SUPERHEAVY
        is_extra = end > len(self._frame["mounts"]) if self._frame else 2 <= end <= 3
        if _ARMAMENT in bonuses and types[end - 1 : end] == ["flex"] and is_extra:
            given[end - 1] = _ARMAMENT
        return given

    def _held(self, kind: str, weapon: _Weapon) -> Json:
        held = {"id": weapon.entry.get("id") or self._keep(kind, weapon.key, self._own_weapon(weapon))}
        if weapon.form.get("damage"):
            chosen = weapon.item["weapon"]["damage"][0]["kind"]
            held |= {} if weapon.form["damage"][0].endswith(chosen) else {"damage": chosen}
        if weapon.mod:
            held["mod"] = weapon.mod_entry.get("id") or self._keep("mods", weapon.mod_key, _own_mod(weapon))
        return held

    def _own_weapon(self, weapon: _Weapon) -> Json:
        """Its first profile is the weapon, and the others are variants."""
        keys = sorted([weapon.key, *other_profiles(weapon.item)])
        first, *others = (refits.without(self._items[key], weapon.refits) for key in keys)
        if first["weapon"]:
            first["weapon"] |= {"overpower": None, "tags_along": False}
        part = converted(first)
        variants = [
            {"name": split_name(other)[1], "variant": True, "attacks": {"profile": numbers_of(other)}}
            for other in others
            if other["weapon"]
        ]
        # A manual mod made its weapon manual too.
        is_manual = any(form["manual"] and (form["text"] or not weapon.mod) for form in (first, *others))
        abilities = [*part.get("abilities", ()), *variants]
        return part | {"name": weapon.name, "manual": is_manual, "abilities": abilities}


def _carries(name: str, mod: Json) -> bool:
    is_cut = name.endswith("…") and mod["text"].startswith(
        f"On the {name.partition(' +')[0].split(',')[0][:20]}"
    )
    return name.endswith(f" + {mod['name']}") or is_cut


def _weapon_and_text(text: str, weapon_key: str) -> tuple[str, str]:
    """A mod's text began by naming its weapon in full. The key shows which full stop ends that name."""
    text = text.removeprefix("On the ")
    stops = [found.start() for found in re.finditer(r"\.(?: |$)", text)]
    slugs = {stop: re.sub(r"\W", "", re.sub(r"[ /-]", "_", text[:stop]), flags=re.ASCII) for stop in stops}
    stop = next((stop for stop in stops if weapon_key.startswith(f"{slugs[stop].lower()}.")), stops[0])
    return text[:stop], text[stop + 2 :]


def _own_mod(weapon: _Weapon) -> Json:
    """On a core weapon it takes over what it had added. A homebrew weapon keeps that in its own numbers."""
    part = converted(weapon.mod)
    if weapon.form and (changes := refits.all_gained(weapon.bare, weapon.form)):
        part["abilities"] = [*part.get("abilities", ()), {"attacks": changes}]
    return part
