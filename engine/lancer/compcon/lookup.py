"""Finding what a pilot's file names: in the core book, then in a server's packs, then in the file itself."""

from collections.abc import Sequence

from engine.lancer.compcon.entries import Entry
from engine.lancer.compcon.frames import read_frame
from engine.lancer.compcon.gear import read_talent
from engine.lancer.compcon.lcp import READERS
from engine.lancer.content.frames import Frame
from engine.lancer.content.parts import Catalogue, Kind, Part, Talent, core


class Lookup:
    def __init__(self, packs: Sequence[Catalogue]) -> None:
        self.catalogues = (core(), *packs)
        self.unknown: set[str] = set()
        """The ids that were asked for in vain."""

    def afresh(self) -> "Lookup":
        return Lookup(self.catalogues[1:])

    def frame(self, mech: Entry, written: str) -> tuple[Frame, list[Part]] | None:
        """With its traits."""
        for catalogue in self.catalogues:
            if frame := catalogue.frames.get(written.lower()):
                return frame, [catalogue.traits[key] for key in frame.traits]
        if data := mech.child("frameData"):
            frame, traits = read_frame(data, written.lower())
            return frame, list(traits.values())
        self.unknown.add(written)
        return None

    def listed(self, kind: Kind, written: str) -> Part | None:
        found = (catalogue.parts(kind).get(written.lower()) for catalogue in self.catalogues)
        return next(filter(None, found), None)

    def part(self, kind: Kind, saved: Entry) -> Part | None:
        if found := self.listed(kind, id_of(saved)):
            return found
        if data := _embedded(saved):
            return READERS[kind](data)
        self.unknown.add(id_of(saved))
        return None

    def talent(self, saved: Entry) -> Talent | None:
        for catalogue in self.catalogues:
            if found := catalogue.talents.get(id_of(saved).lower()):
                return found
        if data := _embedded(saved):
            return read_talent(data)
        self.unknown.add(id_of(saved))
        return None


def id_of(saved: Entry) -> str:
    found = saved.id or saved.child("data").id
    if not found and not _embedded(saved):
        raise saved.bad("id", "this is missing.")
    return found


def _embedded(saved: Entry) -> Entry | None:
    """Version 3 saves an item's data beside its id, or for a core bonus in place of it."""
    return saved.child("data") or (saved if saved.raw("name") and saved.raw("effect") else None)
