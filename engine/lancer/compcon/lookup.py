"""Finding what a pilot's file names: in our catalogue, then in a server's packs, then in the file itself."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from engine.lancer.compcon import text
from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.frames import read_frame
from engine.lancer.compcon.gear import read_talent
from engine.lancer.compcon.lcp import READERS
from engine.lancer.content.frames import Frame
from engine.lancer.content.parts import Catalogue, Kind, Part
from engine.lancer.content.supplements import official


class Lookup:
    """It keeps whatever it finds outside the built-in catalogue, for a build to carry."""

    def __init__(self, packs: Sequence[Catalogue]) -> None:
        self._packs = packs
        self.kept: defaultdict[str, dict[str, Any]] = defaultdict(dict)
        """As the fields of a catalogue."""
        self.unknown: set[str] = set()
        """The ids that were asked for in vain."""

    def continued(self) -> "Lookup":
        """A copy, for one of a pilot's mechs."""
        copy = Lookup(self._packs)
        copy.kept.update({kind: dict(entries) for kind, entries in self.kept.items()})
        copy.unknown |= self.unknown
        return copy

    def homebrew(self) -> Catalogue | None:
        return Catalogue(**self.kept) if any(self.kept.values()) else None

    def frame(self, mech: Entry) -> Frame | None:
        written = mech.child("frame").id or mech.child("frameData").id
        key = written.lower()
        if key in official().frames:
            return official().frames[key]
        if pack := next((pack for pack in self._packs if key in pack.frames), None):
            frame, traits = pack.frames[key], {each: pack.traits[each] for each in pack.frames[key].traits}
        elif data := mech.child("frameData"):
            frame, traits = read_frame(data, key)
        else:
            self.unknown.add(written)
            return None
        self.kept["frames"][key] = frame
        self.kept["traits"] |= traits
        return frame

    def listed(self, kind: Kind, key: str) -> Part | None:
        found = (catalogue.parts(kind).get(key) for catalogue in (official(), *self._packs))
        return next(filter(None, found), None) or self.kept[kind].get(key)

    def take(self, kind: Kind, saved: Entry) -> str | None:
        """The id that a build names it by, unless it is unknown."""
        key = key_of(saved)
        if key in official().parts(kind):
            return key
        part = self.listed(kind, key) or ((data := _embedded(saved)) and READERS[kind](data))
        if not part:
            self.unknown.add(_id_of(saved))
            return None
        self.kept[kind][key] = part
        return key

    def talent(self, saved: Entry, rank: int) -> str | None:
        key = key_of(saved)
        if key in official().talents:
            return key
        talent = next((pack.talents[key] for pack in self._packs if key in pack.talents), None)
        if talent is None and (data := _embedded(saved)):
            talent = read_talent(data)
        if talent is None:
            self.unknown.add(_id_of(saved))
            return None
        self.kept["talents"][key] = talent.model_copy(update={"ranks": talent.ranks[:rank]})
        return key


def key_of(saved: Entry) -> str:
    """Embedded data may have only a name."""
    data = _embedded(saved)
    return _id_of(saved).lower() or text.printable(data.name.lower() if data else "")


def _id_of(saved: Entry) -> str:
    found = saved.id or saved.child("data").id
    if not found and not _embedded(saved):
        raise saved.bad("id", "this is missing.")
    return found


def _embedded(saved: Entry) -> Entry | None:
    """Version 3 saves an item's data beside its id, or for a core bonus in place of it."""
    return saved.child("data") or (saved if saved.raw("name") and saved.raw("effect") else None)
